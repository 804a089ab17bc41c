"""Searches that are too large, games that are broken, and options that make no sense."""

import sys
from dataclasses import dataclass
from itertools import count
from math import inf
from random import Random

import pytest

import triadlib as tl
from tests.search.games import Endless, Maze, Sticks
from triadlib.games import classics, macao
from triadlib.search import result
from triadlib.search.engine import depth_first

BOTH = pytest.mark.parametrize("search", [tl.minimax, tl.alphabeta])
ALL = pytest.mark.parametrize("search", [tl.minimax, tl.alphabeta, tl.mcts])


@BOTH
@pytest.mark.parametrize("options", [{}, {"table": True}, {"table": True, "trace": True}])
def test_deep_and_circular_games_are_too_large(search, options):
    with pytest.raises(tl.TooLarge, match=r"too deep to search\. Try a small depth="):
        search(Sticks(5000), **options)
    for game in classics.pig(), Endless():
        with pytest.raises(tl.TooLarge, match="A position repeats"):
            search(game, **options)
    assert not search(Endless(), 4, **options).exact


@BOTH
def test_a_nearly_full_stack_is_too_large_too(search):
    def nested(levels):
        return nested(levels - 1) if levels else search(Sticks(250), table=True)

    with pytest.raises(tl.TooLarge, match="too deep"):
        nested(sys.getrecursionlimit() - 300)


@BOTH
def test_the_limit_is_exact_and_can_be_raised(search, monkeypatch):
    nodes = search(Sticks(12)).nodes
    monkeypatch.setattr(depth_first, "MOST_NODES", nodes - 1)
    with pytest.raises(tl.TooLarge, match=r"table=True.*tl\.mcts.*limit="):
        search(Sticks(12))
    assert search(Sticks(12), limit=nodes).exact


@BOTH
@pytest.mark.parametrize("table", [False, True])
def test_a_hopeless_search_gives_up_early(search, table, monkeypatch):
    monkeypatch.setattr(depth_first, "PATIENCE", 1000)
    with pytest.raises(tl.TooLarge, match="barely begun after 1,000 positions"):
        search(classics.connect_four(), table=table)
    with pytest.raises(tl.TooLarge, match=r"barely begun|too deep"):
        search(macao.new_game(players=2, seed=1), table=table)


def test_a_huge_tree_that_pruning_or_a_table_makes_small_is_searched(monkeypatch):
    monkeypatch.setattr(depth_first, "PATIENCE", 100)
    assert tl.minimax(classics.nim(6, 7, 8), table=True).value == (1, -1)  # 6 ^ 7 ^ 8 is not 0
    assert tl.alphabeta(classics.connect_four(), depth=7, order=True).nodes > 1000
    with pytest.raises(tl.TooLarge, match="barely begun"):
        tl.minimax(classics.connect_four(), depth=9)


@dataclass(frozen=True)
class OneAtATime(tl.State):
    """Take one stick from any heap. Whoever takes the last wins."""

    heaps: tuple
    to_move: int = 0
    players = ("Ann", "Bob")

    def moves(self):
        return [heap for heap, sticks in enumerate(self.heaps) if sticks]

    def after(self, move):
        heaps = tuple(sticks - (heap == move) for heap, sticks in enumerate(self.heaps))
        return OneAtATime(heaps, 1 - self.to_move)

    def payoffs(self):
        return (1, 0) if self.to_move else (0, 1)


def test_a_search_goes_on_while_its_table_answers_most_positions(monkeypatch):
    monkeypatch.setattr(depth_first, "PATIENCE", 2000)
    # 45 sticks, an odd number, in 45! / 15!³ = 5 × 10¹⁹ orders, through 4,096 positions
    assert tl.minimax(OneAtATime((15, 15, 15)), table=True).value == (1, 0)


def test_too_many_cuts_to_list(monkeypatch):
    monkeypatch.setattr(result, "MOST_CUTS", 10)
    with pytest.raises(tl.TooLarge, match="too many to list"):
        _ = tl.alphabeta(classics.tic_tac_toe()).pruned


def test_alpha_beta_declines_other_games():
    with pytest.raises(tl.GameError, match="needs two players, and this game has 3"):
        tl.alphabeta(Maze(0, seats=3))
    with pytest.raises(tl.GameError, match=r"constant sum.*tl\.minimax"):
        tl.alphabeta(classics.centipede(4))
    with pytest.raises(tl.GameError, match="an estimate= with the same sum"):
        tl.alphabeta(Sticks(3), 1, estimate=lambda state: (1, 1))


def test_a_constant_sum_may_be_off_by_rounding():
    def tenths(state):
        return (state.left * 0.1, 0.7 - state.left * 0.1)

    assert tl.alphabeta(Sticks(30), 3, estimate=tenths).move == 1


class Mutating(Sticks):
    def after(self, move):
        object.__setattr__(self, "left", self.left - move)
        return self


@dataclass(frozen=True)
class Unhashable(Sticks):
    taken: object = ()

    def after(self, move):
        return Unhashable(self.left - move, 1 - self.to_move, [move])


class BadOdds(Sticks):
    def after(self, move):
        return BadOdds(self.left - move, tl.CHANCE if self.to_move == 0 else 0)

    def odds(self):
        return dict.fromkeys(self.moves(), 0.3)


def broken(**methods):
    return type("Broken", (Sticks,), methods)()


BROKEN = {
    "changed the state": Mutating,
    "'taken' is unhashable": Unhashable,
    "not 1": BadOdds,
    r"payoffs\(\) returned \(1,\)": lambda: broken(payoffs=lambda self: (1,)),
    r"payoffs\(\) returned 1\.": lambda: broken(payoffs=lambda self: 1),
    r"payoffs\(\) returned \(nan": lambda: broken(payoffs=lambda self: (float("nan"), 0)),
    "same text": lambda: broken(moves=lambda self: [1, "1"]),
    r"moves\(\) returned None": lambda: broken(moves=lambda self: [1] if self.left else None),
    "must return the next state": lambda: broken(
        after=lambda self, move: Sticks.after(self, move) if move < 3 else None
    ),
    "raised ZeroDivisionError": lambda: broken(payoffs=lambda self: (1 / self.left, 0)),
    "raised RecursionError": lambda: broken(moves=lambda self: [] if self.is_over else [1]),
    "is a class": lambda: Sticks,
}


@ALL
@pytest.mark.parametrize("message", BROKEN)
def test_a_broken_game_is_explained(search, message):
    with pytest.raises(tl.GameError, match=message):
        search(BROKEN[message]())


@ALL
def test_a_fault_far_down_is_named_with_the_moves_that_lead_there(search):
    class Late(Sticks):
        def after(self, move):
            return None if (self.left, move) == (9, 3) else super().after(move)

    with pytest.raises(tl.GameError, match=r"after\(3\) returned None") as caught:
        search(Late(12), **({"prune_ties": False} if search is tl.alphabeta else {}))
    call = str(caught.value).rpartition("moves: ")[2]
    assert eval(call, {"state": Late(12)}).left == 9


def test_greedy_explains_a_broken_game():
    with pytest.raises(tl.GameError, match="changed the state"):
        tl.bots.greedy(Mutating(), Random(0))
    with pytest.raises(tl.GameError, match=r"estimate\(\) returned 5"):
        tl.bots.greedy(broken(estimate=lambda self: 5), Random(0))


def test_a_view_that_hides_the_legal_moves_and_a_resample_that_changes_the_view():
    def keep(self, player, rng):
        return self

    with pytest.raises(tl.GameError, match="hides which moves are legal"):
        tl.mcts(broken(view=lambda self, player: self.left > 5, resample=keep))
    with pytest.raises(tl.GameError, match="same view"):
        tl.mcts(broken(view=lambda self, player: self.left, resample=lambda *_: Sticks(3)))


@ALL
def test_a_students_estimate_is_checked(search):
    options = {"rollout": 0} if search is tl.mcts else {"depth": 1}
    with pytest.raises(tl.GameError, match=r"Your estimate= function returned 6\.|returned [45]\."):
        search(Sticks(), estimate=lambda state: state.left, **options)
    with pytest.raises(ZeroDivisionError):
        search(Sticks(), estimate=lambda state: 1 / 0, **options)


@ALL
def test_an_interrupt_passes_through_and_the_next_search_works(search):
    def interrupted(self):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        search(broken(payoffs=interrupted), trace=True)
    assert search(Sticks()).move == 3


@pytest.mark.parametrize(
    ("search", "options"),
    [
        (tl.minimax, {"depth": -1}),
        (tl.minimax, {"depth": 2.5}),
        (tl.minimax, {"seconds": 0}),
        (tl.minimax, {"limit": "many"}),
        (tl.minimax, {"estimate": (0, 0)}),
        (tl.alphabeta, {"order": "best"}),
        (tl.alphabeta, {"order": lambda state: [1]}),
        (tl.mcts, {"simulations": 0}),
        (tl.mcts, {"simulations": 10**9}),
        (tl.mcts, {"seconds": float("nan")}),
        (tl.mcts, {"exploration": -1}),
        (tl.mcts, {"rollout": -1}),
        (tl.mcts, {"seed": "seven"}),
    ],
)
def test_a_bad_option_is_named(search, options):
    with pytest.raises(ValueError, match=next(iter(options))):
        search(Sticks(), **options)


@BOTH
@pytest.mark.parametrize("wide", [0, 5, 9])
def test_the_longest_line_is_exact_wherever_it_lies(search, wide):
    @dataclass(frozen=True)
    class Corridor(Sticks):
        """A first move of 0 leads to a small tree, and one of 1 to a single long line."""

        length: int = 0

        def moves(self):
            return [0, 1] if self.length else [1] * (self.left > 0)

        def after(self, move):
            return Corridor(self.length - 1 if self.length else self.left - 1) if move else small

    small = Sticks(wide)
    assert search(Corridor(length=300)).exact
    with pytest.raises(tl.TooLarge, match="goes on for 301 moves"):
        search(Corridor(length=301))


@ALL
@pytest.mark.parametrize("late", [(1, -1, 0), (None, 0), (inf, -inf), {0: 1, 1: -1}, "ab"])
def test_the_payoffs_of_a_late_leaf_are_checked_too(search, late):
    leaves = count()
    game = broken(payoffs=lambda self: (0, 0) if next(leaves) < 6 else late)
    with pytest.raises(tl.GameError, match=r"payoffs\(\) returned"):
        search(game)


def test_the_first_options_may_be_given_in_order():
    game = Sticks(12)
    for search in tl.minimax, tl.alphabeta:
        assert search(game, 6, True, False) == search(game, depth=6, table=True) != search(game, 6)
        assert search(game, 2, False, True).trace is not None
    assert tl.mcts(game, 50, None, 3) == tl.mcts(game, 50, seed=3) != tl.mcts(game, 50)
    assert tl.mcts(game, 5, 60, 0, True).trace is not None
