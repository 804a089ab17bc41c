from dataclasses import dataclass, replace
from functools import reduce
from operator import xor
from random import Random

import pytest

import triadlib as tl
from benchmarks.analysis import forced, played
from tests.search.games import Endless, Maze, Sticks, plain
from triadlib.games import classics, cove, macao
from triadlib.search.analysis.evaluate import analyse


def test_tic_tac_toe_is_exact_from_the_start_at_any_effort():
    values = tl.evaluate(classics.tic_tac_toe(), effort=0.01)
    assert list(values.columns) == ["value", "error", "exact"]
    assert values.to_dict("index") == {
        str(cell): {"value": 0, "error": 0, "exact": True} for cell in range(1, 10)
    }
    replies = tl.evaluate(classics.tic_tac_toe().play(1))["value"]
    assert replies.index[0] == "5" and replies.tolist() == [0] + [-1] * 7


@pytest.mark.parametrize(("seats", "constant"), [(1, None), (2, 0), (2, None), (3, None)])
def test_small_games_with_chance_and_ties_agree_with_plain_recursion(seats, constant):
    starts = [Maze(seed, seats, constant) for seed in range(40)]
    for state in (start for start in starts if start.to_move != tl.CHANCE):
        values = tl.evaluate(state)
        truth = {m: float(plain(state.after(m))[0][state.to_move]) for m in state.moves()}
        assert values["value"].to_dict() == truth and values["exact"].all()
        assert values["value"].is_monotonic_decreasing


def test_nim_has_a_huge_tree_and_few_states_and_follows_boutons_rule():
    state = classics.nim(1, 3, 5, 8)
    for move, row in tl.evaluate(state).iterrows():
        assert row["exact"] and row["value"] == (-1 if reduce(xor, state.play(move).heaps) else 1)


def test_of_equal_moves_the_first_wins_soonest_or_loses_latest():
    wins = tl.evaluate(classics.connect_four().play(4, 4, 5, 5, 3, 3))
    assert set(wins.index[:2]) == {"2", "6"} and wins["exact"].iloc[:2].all()
    lost = tl.evaluate(classics.tic_tac_toe().play(9, 6, 8))
    assert lost.index[0] == "7" and set(lost["value"]) == {-1}
    assert tl.bots.expert()(classics.tic_tac_toe().play(9, 6, 8), Random(0)) == 7


@dataclass(frozen=True)
class Row(tl.State):
    """A student's game, far too large to solve: the first to hold three cells in a row wins."""

    cells: str = "." * 30
    players = ("X", "O")

    @property
    def to_move(self):
        return (30 - self.cells.count(".")) % 2

    def moves(self):
        over = "XXX" in self.cells or "OOO" in self.cells
        return [] if over else [n for n, cell in enumerate(self.cells) if cell == "."]

    def after(self, n):
        return replace(self, cells=self.cells[:n] + "XO"[self.to_move] + self.cells[n + 1 :])

    def payoffs(self):
        won = ("XXX" in self.cells) - ("OOO" in self.cells)
        return won, -won


def test_in_a_large_game_of_ones_own_a_forced_win_is_proved_and_the_rest_is_sampled():
    values = tl.evaluate(Row().play(10, 29), effort=0.3)
    assert set(values.index[:2]) == {"9", "11"}
    assert values.iloc[:2].to_numpy().tolist() == [[1, 0, True]] * 2
    assert (values.loc[~values["exact"], "error"] > 0).all() and not values["exact"].all()


def test_a_rare_larger_prize_stops_a_win_from_passing_for_the_best_there_is():
    class Jackpot(Row):
        def payoffs(self):
            return (
                (5, -5) if self.cells[9:12] == "XXX" and self.cells[0] == "O" else Row.payoffs(self)
            )

    state = Jackpot().play(10, 0, 11, 20)
    values = tl.evaluate(state, effort=0.2)
    assert values.index[0] == "9" and values.loc[["9", "12"], "value"].tolist() == [5, 1]


@dataclass(frozen=True)
class Coins(tl.State):
    """Pick a coin and toss it 30 times, for 1 a head. No two lines meet, so it must be sampled."""

    coin: float = 0
    tosses: str = ""
    players = ("Ann",)

    @property
    def to_move(self):
        return tl.CHANCE if self.coin else 0

    def moves(self):
        return [] if len(self.tosses) == 30 else ["H", "T"] if self.coin else [0.3, 0.5, 0.6]

    def odds(self):
        return {"H": self.coin, "T": 1 - self.coin}

    def after(self, move):
        return Coins(self.coin, self.tosses + move) if self.coin else Coins(move)

    def payoffs(self):
        return (self.tosses.count("H"),)


def test_a_sampled_error_covers_the_truth_and_is_no_wider_than_it_need_be():
    tables = [tl.evaluate(Coins(), effort=0.2, seed=seed) for seed in range(12)]
    rows = [(float(coin), row) for table in tables for coin, row in table.iterrows()]
    assert sum(abs(row["value"] - 30 * coin) <= row["error"] for coin, row in rows) >= 32
    assert not any(row["exact"] for _, row in rows) and max(row["error"] for _, row in rows) < 6
    assert tl.evaluate(Coins(), effort=2)["error"].iloc[0] < tables[0]["error"].iloc[0] / 2


def test_macao_endgames_agree_with_brute_force():
    late = [state for seed in range(6) for state in played(seed).states()[-4:-1]]
    proved = [(state, truth) for state in late if (truth := forced(state, 3))]
    assert len(proved) >= 12
    for state, truth in proved:
        best = tl.evaluate(state, effort=0.3).iloc[0]
        assert best["value"] == pytest.approx(float(truth[state.to_move]), abs=1e-9)


def test_each_puzzles_answer_is_proved():
    for puzzle in macao.puzzles():
        values = tl.evaluate(puzzle.state)
        assert values.index[0] == puzzle.answer and values.iloc[0].tolist() == [1, 0, True]
        assert values.loc[puzzle.tempting, "value"] < 0.5


@pytest.mark.parametrize("players", [2, 4])
def test_a_seed_fixes_the_answer_and_more_effort_narrows_it(players):
    state = macao.new_game(players, seed=3)
    rough, again, other = (tl.evaluate(state, 0.1, seed) for seed in (1, 1, 2))
    fine = tl.evaluate(state, 1, 1)
    assert rough.equals(again) and not rough.equals(other)
    assert fine["error"].iloc[0] < rough["error"].iloc[0] / 2
    assert abs(fine["value"].iloc[0] - 1 / players) < 0.12


def test_the_played_move_is_sampled_as_often_as_the_best():
    state = macao.new_game(seed=3)
    worst = max(analyse(state, 0.5).moves, key=lambda row: row.error)
    assert analyse(state, 0.5, focus=[worst.move]).loss(worst.move)[1] < worst.gap_error


@dataclass(frozen=True)
class Shell(tl.State):
    """Guess the top card. Its `resample` shuffles the true order, as an author's well may."""

    cards: tuple = (1, 2, 3)
    guess: int = 0
    to_move = 0
    players = ("Ann",)

    def moves(self):
        return [] if self.guess else [1, 2, 3]

    def after(self, move):
        return Shell(self.cards, move)

    def payoffs(self):
        return (int(self.guess == self.cards[0]),)

    def view(self, player):
        return self.guess

    def resample(self, player, rng):
        return Shell(tuple(rng.sample(self.cards, 3)), self.guess)


def test_the_answer_does_not_depend_on_what_the_player_cannot_see():
    one, other = (tl.evaluate(Shell(cards), 0.1) for cards in [(1, 2, 3), (3, 1, 2)])
    assert one.equals(other) and not one["exact"].any()
    assert ((one["value"] - 1 / 3).abs() < 2 * one["error"]).all()
    kings = [classics.kuhn_poker().play(card, "K", "bet") for card in "JQ"]
    one, other = (tl.evaluate(state, 0.1) for state in kings)
    assert one.equals(other) and one["value"].to_dict() == {"call": 2, "fold": -1}


def test_nor_does_it_in_cove():
    match, rng = tl.Match(cove.new_game(2, 1), 1), Random(0)
    while match.state.to_move or not match.state.merchants[1].corruption:
        match.play(rng.choice(match.state.moves()))
    twin = match.state.resample(0, Random(1))
    assert twin != match.state and tl.evaluate(twin, 0.1).equals(tl.evaluate(match.state, 0.1))


def test_a_field_named_label_is_still_the_authors_own():
    @dataclass(frozen=True)
    class Named(tl.State):
        label: str
        left: int
        to_move = 0
        players = ("Ann",)

        def moves(self):
            return ["take"][: self.left]

        def after(self, move):
            return Named(self.label, self.left - 1)

        def payoffs(self):
            return (1,)

    assert "“take”" in tl.analysis_board(Named("mine", 1))._html


class Broken(Sticks):
    def after(self, move):
        return Broken(self.left - move + 0 // (self.left - 5), 1 - self.to_move)


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda: tl.evaluate(Sticks(0)), tl.GameError, "the game is over"),
        (lambda: tl.evaluate(classics.kuhn_poker()), tl.GameError, "chance's move"),
        (lambda: tl.evaluate(tl.Match(Sticks())), tl.GameError, "Give its .state"),
        (lambda: tl.evaluate(Sticks(), effort=0), ValueError, "effort must be a number"),
        (lambda: tl.evaluate(Sticks(), effort="hard"), ValueError, "effort must be a number"),
        (lambda: tl.evaluate(Sticks(), effort=1e9), tl.TooLarge, "at most 100"),
        (lambda: tl.evaluate(Sticks(), seed=0.5), ValueError, "seed must be a whole number"),
        (lambda: tl.evaluate(Broken(9)), tl.GameError, r"after\(\) raised ZeroDivisionError"),
        (lambda: tl.evaluate(Endless(), 0.1), tl.TooLarge, "games ended within"),
    ],
)
def test_what_cannot_be_evaluated_is_refused_with_the_cause(call, kind, words):
    with pytest.raises(kind, match=words):
        call()


def test_of_very_many_moves_only_the_likeliest_are_sampled():
    blue = "widow singer-cash singer-dice singer-jade trader-dice trader-jade sailor-cash".split()  # noqa: SIM905
    red = ["bartender-cash", "bartender-dice", "bartender-jade", "trader-cash"]
    rules = macao.Rules(wasteful_payments=True, red_to_end=12)
    centre = ["harbour", "casino", "black-market", "distillery", "brothel"]
    state = macao.position([{"blue": blue, "red": red}, {}], centre=centre, rules=rules)
    values = tl.evaluate(state, effort=0.05)
    assert sorted(values.index) == sorted(state.moves()) and len(values) > 48
    assert (values["error"] == 1).sum() == len(values) - 48 and values["error"].iloc[0] < 1
