"""Minimax and alpha-beta against published figures and plain recursion."""

import pickle
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import ceil

import pytest

import triadlib as tl
from tests.search.games import TEXTBOOK, Maze, Sticks, plain
from triadlib.games import classics
from triadlib.search.engine import depth_first

BOTH = pytest.mark.parametrize("search", [tl.minimax, tl.alphabeta])
DEPTHS = (0, 1, 2, 3, 4, 5, 6, None)


@pytest.fixture(autouse=True)
def these_games_are_sound(monkeypatch):
    """Checking the first states is most of the work of a tiny search, and here are thousands."""
    monkeypatch.setattr(depth_first, "check_state", lambda state: None)


def test_tic_tac_toe_has_its_published_size_and_is_a_draw():
    result = tl.minimax(classics.tic_tac_toe())
    assert (result.value, result.nodes, result.leaves) == ((0, 0), 549_946, 255_168)
    assert result.exact and result.move == 1 and len(result.line) == 9


def test_alpha_beta_visits_what_open_spiel_does_on_tic_tac_toe():
    pyspiel = pytest.importorskip("pyspiel")
    from open_spiel.python.algorithms import minimax

    calls, inner = [], minimax._alpha_beta
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(minimax, "_alpha_beta", lambda *a, **k: calls.append(1) or inner(*a, **k))
        value, action = minimax.alpha_beta_search(pyspiel.load_game("tic_tac_toe"))
    result = tl.alphabeta(classics.tic_tac_toe())
    assert (result.value[0], result.move, result.nodes) == (value, action + 1, len(calls))


def test_the_textbook_tree():
    result = tl.alphabeta(TEXTBOOK)
    assert (result.value, result.move, result.line, result.leaves) == ((3, -3), 0, (0, 0), 7)
    assert result.pruned == [("1", "1"), ("1", "2")]
    assert repr(result) == "<alphabeta: move 0, value (3, −3), exact, 7 leaves>"
    assert (tl.minimax(TEXTBOOK).leaves, tl.minimax(TEXTBOOK).pruned) == (9, [])


def uniform(branching, depth, sign, ply=0, score=0):
    """With sign 1 each move is worse than the one before, and with -1 better."""
    if ply == depth:
        return score
    step = -sign * (-1) ** ply * branching ** (depth - ply)
    return [uniform(branching, depth, sign, ply + 1, score + n * step) for n in range(branching)]


@pytest.mark.parametrize(("b", "d"), [*product((2, 3), range(1, 7)), (40, 1), (40, 2)])
def test_knuth_and_moore(b, d):
    least = b ** ceil(d / 2) + b ** (d // 2) - 1
    worst = tl.TreeGame(uniform(b, d, -1))
    assert tl.alphabeta(tl.TreeGame(uniform(b, d, 1))).leaves == least
    assert tl.alphabeta(worst).leaves == b**d
    assert tl.alphabeta(worst, order=lambda state: state.moves()[::-1]).leaves == least


@pytest.mark.parametrize(("depth", "leaves"), [(3, 1639), (4, 3199), (5, 65_599)])
def test_knuth_and_moore_with_forty_equal_moves(depth, leaves):
    wide = classics.random_tree(40, 9)
    assert tl.alphabeta(wide, depth, estimate=lambda state: (0, 0)).leaves == leaves


def test_prune_ties():
    tree = tl.TreeGame([[3, 5], [3, 1]])
    assert tl.alphabeta(tree).pruned == [("1", "1")]
    assert tl.alphabeta(tree, prune_ties=False).pruned == []


@pytest.mark.parametrize("seats", [1, 2, 3, 4])
def test_minimax_agrees_with_plain_recursion(seats):
    for seed, depth in product(range(24), DEPTHS):
        game = Maze(seed, seats, constant=None)
        value, move, leaves, exact = plain(game, depth)
        bare, tabled = tl.minimax(game, depth), tl.minimax(game, depth, table=True)
        assert (bare.value, bare.move, bare.leaves, bare.exact) == (value, move, leaves, exact)
        assert (tabled.value, tabled.line, tabled.exact) == (value, bare.line, exact)


@pytest.mark.parametrize("prune_ties", [True, False])
def test_alpha_beta_agrees_with_minimax_and_its_table_changes_nothing(prune_ties):
    saved = 0
    for seed, depth in product(range(250), DEPTHS):
        game = Maze(seed, constant=seed % 3 * 5)
        full = tl.minimax(game, depth, table=True)
        bare = tl.alphabeta(game, depth, prune_ties=prune_ties)
        tabled = tl.alphabeta(game, depth, prune_ties=prune_ties, table=True)
        for result in bare, tabled:
            assert (result.value, result.move, result.line) == (full.value, full.move, full.line)
        assert tabled.exact == bare.exact >= full.exact
        assert not bare.exact or bare.value == tl.minimax(game, table=True).value
        saved += bare.leaves - tabled.leaves
    assert saved > 1000


def test_a_table_entry_from_a_narrow_window_does_not_hide_an_estimate():
    """Both times "shared" is worth at least 6, which is enough. Only the second sees "deep"."""
    rooms = {
        "top": (1, ["high", "low"]),
        "high": (0, [4, "gate"]),
        "low": (0, [0, "gate"]),
        "gate": (1, [5, "shared"]),
        "shared": (0, ["inner", 6]),
        "inner": (1, [3, "deep"]),
        "deep": (0, [9]),
    }

    @dataclass(frozen=True)
    class Rooms(tl.State):
        here: object = "top"
        players = ("Max", "Min")
        to_move = property(lambda self: rooms.get(self.here, (0,))[0])

        def moves(self):
            return rooms.get(self.here, (0, []))[1]

        def after(self, move):
            return Rooms(move)

        def payoffs(self):
            return (self.here, -self.here)

    assert not tl.alphabeta(Rooms(), 5).exact
    assert not tl.alphabeta(Rooms(), 5, table=True).exact


def test_ordering_keeps_the_value_and_saves_work():
    for seed, depth in product(range(30), DEPTHS):
        result = tl.alphabeta(Maze(seed), depth, order=True, table=seed > 15)
        assert result.value == plain(Maze(seed), depth)[0]
    game = classics.random_tree(5, 5, seed=1)
    assert tl.alphabeta(game, order=True).leaves < tl.alphabeta(game).leaves / 2


@BOTH
def test_the_line_leads_to_the_value(search):
    for seed in range(0, 40, 2):  # even seeds have no chance
        result = search(Maze(seed), table=True)
        assert Maze(seed).play(*result.line).payoffs() == result.value


@BOTH
def test_chance_is_exact_and_costs_no_depth(search):
    dice = tl.node(tl.CHANCE, {"low": [1, 2], "high": [0, 4]}, odds={"low": "2/3", "high": "1/3"})
    result = search(tl.TreeGame(dice), depth=1)
    assert result.value == (Fraction(8, 3), Fraction(-8, 3)) and result.exact
    assert (result.move, result.line) == (None, ("low", 1))


@BOTH
def test_a_finished_game_and_depth_zero_have_no_move(search):
    assert (search(Sticks(0)).move, search(Sticks(0)).value) == (None, (-1, 1))
    assert search(Sticks(0), 0).exact and not search(Sticks(), 0).exact
    assert search(Sticks(), 0).move is None


@BOTH
def test_a_students_estimate_replaces_the_games_but_not_the_payoffs(search):
    def fours(state):
        won = (state.left % 4 != 0) == (state.to_move == 0)
        return [0.5, -0.5] if won else [-0.5, 0.5]

    assert search(Sticks(30), 1, estimate=fours).move == 2
    assert search(Sticks(3), 1, estimate=fours).value == (1, -1)


@BOTH
def test_deepening_gives_what_its_last_depth_gives(search):
    game = classics.connect_four()
    timed = search(game, seconds=0.05)
    fixed = search(game, timed.depth)
    assert (timed.value, timed.line, timed.pruned) == (fixed.value, fixed.line, fixed.pruned)
    assert search(game, seconds=1e-9).depth == 1
    assert search(game, 2, seconds=60).depth == 2
    assert search(game, seconds=60, limit=100).depth in (2, 3)
    solved = search(Sticks(), seconds=60)
    assert solved.exact and solved.move == 3 and solved.depth <= 7


@BOTH
def test_a_table_solves_what_is_too_large_without(search):
    assert search(Sticks(250), table=True).move == 2
    assert search(classics.nim(3, 4, 5), table=True).value == (1, -1)  # 3 ^ 4 ^ 5 is not 0


def test_results_pickle():
    result = tl.alphabeta(TEXTBOOK)
    assert pickle.loads(pickle.dumps(result)) == result


def test_moves_that_cannot_be_compared_with_each_other_are_still_pruned():
    import numpy as np

    tree = {"a": [3], "b": {np.int64(1): 5, (1, 2): 2, None: 9}}
    assert tl.alphabeta(tl.TreeGame(tree)).pruned == [("b", "None")]
