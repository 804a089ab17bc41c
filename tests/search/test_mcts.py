from dataclasses import dataclass
from itertools import permutations

import pytest

import triadlib as tl
from tests.search.games import TEXTBOOK, Endless, Maze, Sticks, plain
from triadlib.games import classics, cove, macao
from triadlib.search.engine import simulations


def test_it_wins_and_blocks_at_tic_tac_toe():
    for seed in range(5):
        assert tl.mcts(classics.tic_tac_toe().play(1, 4, 2, 5), 300, seed=seed).move == 3
        assert tl.mcts(classics.tic_tac_toe().play(1, 5, 2), 1000, seed=seed).move == 3


@pytest.mark.parametrize("seats", [2, 3])
def test_it_nears_plain_recursion_with_chance_and_extra_turns(seats):
    losses = []
    for seed in range(30):
        game = Maze(seed, seats)
        if game.to_move != tl.CHANCE:
            move = tl.mcts(game, 1000).move
            losses.append(plain(game)[0][game.to_move] - plain(game.after(move))[0][game.to_move])
    assert sum(loss == 0 for loss in losses) >= 0.85 * len(losses)


def test_it_weighs_chance_by_its_odds():
    gamble = tl.node(tl.CHANCE, {"win": 10, "lose": 0}, odds={"win": 0.2, "lose": 0.8})
    assert tl.mcts(tl.TreeGame({"gamble": gamble, "keep": 4})).move == "keep"
    result = tl.mcts(tl.TreeGame(gamble), 4000)
    assert result.move is None and result.value[0] == pytest.approx(2, abs=0.25)
    assert result.moves.empty


def test_the_scale_of_each_players_payoffs_does_not_matter():
    class Scaled(Sticks):
        def payoffs(self):
            ann, bob = super().payoffs()
            return (ann * 2**20, bob / 2**20)

    visits = [list(tl.mcts(game, 500).moves.visits) for game in (Sticks(10), Scaled(10))]
    assert visits[0] == visits[1]


def test_the_result():
    result = tl.mcts(TEXTBOOK, 3000, seed=3)
    assert result == tl.mcts(TEXTBOOK, 3000, seed=3) and not result.exact
    assert (result.move, result.line, result.leaves) == (0, (0, 0), 3000)
    assert list(result.moves.index) == ["0", "1", "2"] and result.moves.visits.sum() == 3000
    assert result._root[0] == (result.moves.visits.iloc[0], pytest.approx(result.value[0]))
    assert result.value[0] == pytest.approx(3, abs=0.3)
    assert tl.mcts(Sticks(), 1).moves.visits.sum() == 1


def test_a_finished_game():
    result = tl.mcts(Sticks(0))
    assert (result.move, result.value, result.exact) == (None, (-1, 1), True)


def test_seconds():
    assert tl.mcts(Sticks(), 10**9, seconds=1e-9).leaves == 1
    assert tl.mcts(Sticks(), 5, seconds=60).leaves == 5


def test_rollouts_end_in_an_estimate_when_asked_or_when_the_game_is_long():
    def lengths(game, **options):
        events = tl.mcts(game, 10, trace=True, **options)._trace.events
        return {(len(e.moves), e.guessed) for e in events if e.kind == "rollout"}

    assert lengths(Sticks(50), rollout=3) == {(3, True)}
    assert lengths(Sticks(500), estimate=lambda state: (0, 0)) == {(16, True)}
    assert not any(guessed for _, guessed in lengths(Sticks(500)))
    assert not any(guessed for _, guessed in lengths(classics.connect_four()))


def test_a_long_games_rollouts_follow_the_estimate():
    events = tl.mcts(
        Sticks(500), 10, trace=True, estimate=lambda s: (s.left, -s.left)
    )._trace.events
    assert {e.moves for e in events if e.kind == "rollout"} == {(1, 3) * 8, (3, 1) * 8}


def test_a_game_that_never_ends_does_not_hang():
    with pytest.raises(tl.TooLarge, match="None of 20 random games ended"):
        tl.mcts(Endless())
    assert tl.mcts(Endless(), 100, rollout=10).value == (0, 0)


def test_a_view_that_comes_round_again_does_not_hang():
    class Foggy(Endless):
        def after(self, move):
            return self

        def view(self, player):
            return "fog"

        def resample(self, player, rng):
            return self

    assert tl.mcts(Foggy(), 100, rollout=1).leaves == 100


def test_the_answer_does_not_depend_on_what_the_player_cannot_see():
    for mine, first, second in permutations("JQK"):
        hands = [classics.kuhn_poker().play(theirs, mine, "bet") for theirs in (first, second)]
        one, other = (tl.mcts(hand, 200, trace=True) for hand in hands)
        assert one == other and one.trace.equals(other.trace)
        assert one.move == {"J": "fold", "K": "call"}.get(mine, one.move)


def test_nor_does_it_at_leduc():
    start = classics.leduc_poker()
    mine, *others = start.moves()
    assert len({tl.mcts(start.play(mine, theirs), 200) for theirs in others}) == 1


def test_an_opponent_does_not_peek_either():
    """After "play", chance hides a coin. An opponent who saw it would always guess right."""
    coin = {
        "heads": tl.node(1, {"heads": -1, "tails": 1}, info="?"),
        "tails": tl.node(1, {"heads": 1, "tails": -1}, info="?"),
    }
    result = tl.mcts(tl.TreeGame({"leave": -0.5, "play": tl.node(tl.CHANCE, coin)}), 2000)
    assert result.move == "play" and result.value[0] == pytest.approx(0, abs=0.1)


@dataclass(frozen=True)
class Secret(Sticks):
    def view(self, player):
        return self.left


@pytest.mark.parametrize("search", [tl.minimax, tl.alphabeta])
def test_minimax_would_be_peeking(search):
    for game in Secret(), classics.kuhn_poker(), classics.kuhn_poker().play("J", "Q"):
        with pytest.raises(tl.GameError, match=r"would be peeking.*tl\.mcts"):
            search(game)


def test_secrets_without_resample_are_refused():
    with pytest.raises(tl.GameError, match="Write resample"):
        tl.mcts(Secret())


@pytest.mark.parametrize("game", [classics.connect_four(), classics.pig(12), Maze(3, 3)], ids=repr)
def test_keeping_positions_changes_nothing(game, monkeypatch):
    kept = tl.mcts(game, 200)
    for most in 0, 5:
        monkeypatch.setattr(simulations, "MOST_KEPT", most)
        assert tl.mcts(game, 200) == kept


@pytest.mark.parametrize(
    ("game", "visits", "nodes"),
    [
        (classics.tic_tac_toe(), [7, 10, 7, 6, 6, 5, 12, 27, 20], 869),
        (classics.connect_four(), [5, 13, 9, 26, 18, 23, 6], 2158),
        (classics.pig(20), [100], 2652),
        (classics.leduc_poker().play("Ks", "Jh"), [50, 50], 587),
        (macao.new_game(2, 1), [36, 19, 26, 19], 1992),
        (cove.new_game(2, 1), [74, 7, 6, 13], 452),
    ],
    ids=lambda given: type(given).__name__,
)
def test_a_seed_gives_what_it_gave_in_the_first_release(game, visits, nodes):
    result = tl.mcts(game, 100, seed=3)
    assert (list(result.moves.visits), result.nodes) == (visits, nodes)
