import pickle
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random

import pytest

import triadlib as tl
from tests.core.secret_games import Bidding
from tests.widgets.explorers import click


@dataclass(frozen=True)
class Goofspiel(tl.SimultaneousState):
    hands: tuple = ((1, 2, 3), (1, 2, 3))
    prizes: tuple = (1, 2, 3)
    prize: int = 0
    lead: int = 0
    players = ("Ann", "Bob")

    def chance_moves(self):
        return [] if self.prize else self.prizes

    def after_chance(self, prize):
        return replace(self, prize=prize, prizes=tuple(p for p in self.prizes if p != prize))

    def moves_of(self, player):
        return self.hands[player]

    def after_round(self, bids):
        hands = tuple(tuple(c for c in self.hands[p] if c != bids[p]) for p in (0, 1))
        won = (bids[0] > bids[1]) - (bids[0] < bids[1])
        return replace(self, hands=hands, prize=0, lead=self.lead + won * self.prize)

    def payoffs(self):
        return self.lead, -self.lead


@dataclass(frozen=True, slots=True)
class Rounds(tl.SimultaneousState):
    seats: tuple  # who plays in each round that is left
    played: tuple = ()
    players = ("Ann", "<b>Bob", "Cy")

    def moves_of(self, player):
        return ["a", "b"] if self.seats and player in self.seats[0] else []

    def after_round(self, moves):
        return Rounds(self.seats[1:], (*self.played, moves))

    def payoffs(self):
        return 0, 0, 0


def test_it_has_the_tree_and_information_sets_of_goofspiel_written_by_hand():
    pairs, waiting = set(), [(Goofspiel(), Bidding())]
    while waiting:
        ours, theirs = waiting.pop()
        assert list(ours.moves()) == theirs.moves()
        if ours.is_over:
            assert ours.payoffs() == theirs.payoffs()
        elif (player := theirs.to_move) != tl.CHANCE:
            pairs.add(((ours.to_move, ours.view(player)), (player, theirs.view(player))))
        waiting += [(ours.after(move), theirs.after(move)) for move in ours.moves()]
    assert len(pairs) == len(dict(pairs)) == len({theirs for _, theirs in pairs}) == 2 * 273


def test_it_keeps_the_contract_and_is_solved():
    assert tl.check_game(Goofspiel(), games=20) and tl.check_game(Rounds(((0, 1, 2), (1,))))
    assert tl.solve(Goofspiel()).value == (0, 0)

    @dataclass(frozen=True)
    class Morra(tl.SimultaneousState):
        """Odds and evens for the sum of the fingers, which is worth 1/12 to the odd player."""

        total: int = 0
        players = ("Odd", "Even")

        def moves_of(self, player):
            return [] if self.total else [1, 2]

        def after_round(self, moves):
            return Morra(sum(moves))

        def payoffs(self):
            return (self.total, -self.total) if self.total % 2 else (-self.total, self.total)

    assert tl.solve(Morra()).value[0] == Fraction(1, 12)


def test_a_player_with_no_moves_sits_the_round_out():
    start = Rounds(((1, 2), (0,), (0, 2)))
    states = [start.play(*"abbab"[:n]) for n in range(6)]
    assert [state.to_move for state in states[:5]] == [1, 2, 0, 0, 2] and states[5].is_over
    assert states[5].played == ((None, "a", "b"), ("b", None, None), ("a", None, "b"))


def test_resampling_keeps_ones_own_move_and_ignores_the_others():
    one, other = (Rounds(((0, 1, 2),)).play(first, "b") for first in "ab")
    assert [one.resample(1, Random(seed)) for seed in range(9)] == [
        other.resample(1, Random(seed)) for seed in range(9)
    ]
    rng = Random(0)
    assert {one.resample(1, rng) for _ in range(50)} == {one, other}
    assert len({one.resample(2, rng) for _ in range(50)}) == 4


def test_the_table_shows_the_prize_and_then_the_bids():
    match = tl.Match(Goofspiel(), seed=1)
    table = tl.table(match, bots={0: lambda state, rng: max(state.moves())})
    assert not click(table, "think")
    assert f"Chance: {match.state.prize}" in table._html
    assert "Ann has chosen" in table._html and "Ann chose" not in table._html
    assert not click(table, "move", 1)
    assert "Bob: 1, while Ann chose 3" in table._html and "Ann chose 2" not in table._html
    assert "<b>Bob" not in Rounds(((1, 2),)).play("a").picture(1)


def test_a_match_is_saved_and_pickled_in_mid_round(tmp_path):
    match = tl.Match(Goofspiel(), seed=1)
    match.play(1, 2, 3)
    match.save(tmp_path / "match.json")
    assert tl.Match.load(tmp_path / "match.json", start=Goofspiel()).state == match.state
    assert pickle.loads(pickle.dumps(match.state)) == match.state != match.states()[-2]
    start = "Goofspiel(_past=(), _sealed=(), hands=((1, 2, 3), (1, 2, 3)), prizes=(1, 2, 3), "
    assert start in (tmp_path / "match.json").read_text()


@dataclass(frozen=True)
class BlindGoofspiel(Goofspiel):
    def view(self, player):
        return self.hands[player]


def test_with_a_view_of_its_own_nothing_is_taken_to_be_public():
    state = BlindGoofspiel().play(2, 1)
    assert [BlindGoofspiel().describe(2, 1), state.describe(3, 0)] == ["(hidden)"] * 2
    assert "prize" not in state.picture(1) and tl.check_game(BlindGoofspiel(), games=5)
    with pytest.raises(tl.GameError, match="Write resample"):
        state.resample(1, Random(0))
    seen = set()

    def spy(state, rng):
        seen.add((match.state.prize, state.prize))
        return state.moves()[0]

    for seed in range(20):
        match = tl.Match(BlindGoofspiel(), seed=seed)
        match.play_out(spy)
    assert len(seen) == 9


@dataclass(frozen=True)
class Auction(tl.SimultaneousState):
    values: tuple = ()
    bids: tuple = ()
    players = ("Ann", "Bob")

    def chance_moves(self):
        return [1, 2] if len(self.values) < 2 else []

    def after_chance(self, value):
        return Auction((*self.values, value))

    def moves_of(self, player):
        return [] if self.bids else range(self.values[player] + 1)

    def after_round(self, bids):
        return Auction(self.values, bids)

    def payoffs(self):
        return [(self.values[p] - self.bids[p]) * (self.bids[p] > self.bids[1 - p]) for p in (0, 1)]

    def view(self, player):
        return self.values[player], self.bids

    def resample(self, player, rng):
        values = tuple(v if p == player else rng.choice([1, 2]) for p, v in enumerate(self.values))
        return tl.SimultaneousState.resample(replace(self, values=values), player, rng)


def test_a_resample_of_ones_own_leaves_the_sealed_moves_to_the_class():
    assert tl.check_game(Auction(), games=20)
    state, rng = Auction().play(1, 2, 0), Random(0)
    guesses = {state.resample(1, rng).after(0) for _ in range(100)}
    assert {(g.values[0], g.bids[0]) for g in guesses} == {(1, 0), (1, 1), (2, 0), (2, 1), (2, 2)}


@pytest.mark.parametrize(
    ("members", "words"),
    [
        ({"moves_of": tl.SimultaneousState.moves_of}, r"needs a method moves_of\(self, player\)"),
        ({"after_round": tl.SimultaneousState.after_round}, "needs a method after_round"),
        ({"after_chance": tl.SimultaneousState.after_chance}, "needs a method after_chance"),
        ({"after_round": lambda self, moves: None}, r"after_round\(\(\d, \d\)\) returned None"),
        ({"after_round": lambda self, moves: moves[2]}, r"<lambda>\(\) raised IndexError"),
        ({"moves_of": lambda self, player: {1, 2}}, "returned a set"),
    ],
)
def test_a_mistake_is_named(members, words):
    with pytest.raises(tl.GameError, match=words):
        tl.check_game(type("Careless", (Goofspiel,), members)())
