import pickle
from fractions import Fraction
from itertools import combinations

import networkx as nx
import numpy as np
import pytest

import triadlib as tl
from benchmarks.equilibria import VON_STENGEL, VON_STENGEL_COLUMN
from tests.theory.matrix.oracles import brute_force, is_equilibrium, table, tied_games
from triadlib.core import progress
from triadlib.theory.matrix import vertex_enumeration, work_limit
from triadlib.theory.matrix.tableau import Tableau

# Kinds of game on which users of other solvers have reported wrong answers.
REPORTED = {
    "ties lose equilibria": (
        "0 0 -6 0 0; 0 0 -3 -2 -1; -4 -3 0 0 -1",
        "-3 0 -2 -1 0; 0 -2 0 0 -4; -4 0 -2 -4 -4",
        "1 0 0; 0 1 0 0 0 | 1 0 0; 0 0 0 0 1 | 2/3 1/3 0; 0 1 0 0 0 | 0 1 0; 1 0 0 0 0 |"
        "0 1 0; 3/7 0 4/7 0 0 | 0 1 0; 3/8 0 1/4 3/8 0 | 0 1/2 1/2; 0 1/2 1/2 0 0 |"
        "1/3 1/2 1/6; 0 4/9 2/9 1/3 0",
    ),
    "one end of a segment is lost": ("-3 3; -3 5", "2 7; 4 2", "0 1; 1 0 | 2/7 5/7; 1 0"),
    "nothing is found": (
        "0 -1 -1 -1 1 -1; 1 0 1 -1 -1 -1; 1 -1 0 -1 -1 1; 1 1 1 0 -1 -1; -1 1 1 1 0 -1;"
        "1 1 -1 1 1 0",
        None,
        "0 0 1/3 0 1/3 1/3; 0 0 1/3 0 1/3 1/3",
    ),
    "path following misses one": (
        "3 3; 2 5; 0 6",
        "3 2; 2 6; 3 1",
        "1 0 0; 1 0 | 0 1/3 2/3; 1/3 2/3 | 4/5 1/5 0; 2/3 1/3",
    ),
}


def mixes(game):
    return sorted(each.strategies for each in game.equilibria())


@pytest.mark.parametrize(("a", "b", "answer"), REPORTED.values(), ids=REPORTED)
def test_games_that_other_solvers_get_wrong(a, b, answer):
    game = tl.MatrixGame(*(table(each) for each in (a, b) if each))
    assert mixes(game) == sorted(tuple(map(tuple, table(pair))) for pair in answer.split("|"))


def test_von_stengels_game_has_75_equilibria():
    game = tl.MatrixGame(VON_STENGEL, VON_STENGEL_COLUMN)
    assert len(set(mixes(game))) == len(game.equilibria().components) == 75
    assert all(is_equilibrium(game, *pair) for pair in mixes(game))


@pytest.mark.parametrize(("seed", "count", "longest"), [(0, 300, 4), (1, 40, 5), (2, 6, 6)])
def test_games_full_of_ties_agree_with_brute_force(seed, count, longest):
    for game in tied_games(seed, count, longest=longest):
        assert mixes(game) == sorted(brute_force(game)), str(game)
        for each in game.equilibria():
            x, y = map(np.array, each.strategies)
            assert each.payoffs == tuple(x @ payoffs @ y for payoffs in game.payoffs)
            assert {type(number) for number in (*x, *y, *each.payoffs)} == {Fraction}


def test_components_are_the_equilibria_that_lines_of_equilibria_join():
    for game in tied_games(3, 120):
        found = game.equilibria()
        graph = nx.empty_graph(found)
        for one, other in combinations(found, 2):
            (x, y), (u, v) = one.strategies, other.strategies
            if is_equilibrium(game, x, v) and is_equilibrium(game, u, y):
                graph.add_edge(one, other)
        expected = set(map(frozenset, nx.connected_components(graph)))
        assert set(map(frozenset, found.components)) == expected
        assert sum(map(len, found.components)) == len(found)


def test_the_simplest_come_first_and_then_the_tables_order():
    assert repr(tl.matrices.stag_hunt().equilibria()) == (
        "[<Stag | Stag pays 4, 4>,\n <Hare | Hare pays 3, 3>,\n"
        " <3/4 Stag + 1/4 Hare | 3/4 Stag + 1/4 Hare pays 3, 3>]"
    )
    assert [each.is_pure for each in tl.matrices.stag_hunt().equilibria()] == [True, True, False]


@pytest.mark.parametrize("shape", [(1, 1), (1, 7), (7, 1), (30, 40)])
def test_when_nothing_matters_each_cell_is_a_corner_of_one_component(shape):
    game = tl.MatrixGame(np.zeros(shape), np.zeros(shape))
    assert game.equilibria() == game.pure_equilibria()
    assert [len(group) for group in game.equilibria().components] == [np.prod(shape)]


def test_a_coordination_game_has_one_equilibrium_for_each_support():
    assert len(tl.MatrixGame(np.eye(8), np.eye(8)).equilibria()) == 2**8 - 1


def test_copies_of_strategies_multiply_the_corners():
    pennies = np.kron([[1, -1], [-1, 1]], np.ones((5, 6), dtype=int))
    found = tl.MatrixGame(pennies).equilibria()
    assert len(set(found)) == len(found) == 5 * 5 * 6 * 6
    assert len(found.components) == 1


def test_the_size_of_payoffs_changes_nothing():
    for game in tied_games(4, 30):
        a, b = game.payoffs
        assert mixes(tl.MatrixGame(a * 10**400 - 1, b / 10**400 + 10**30)) == mixes(game)


def test_huge_and_tiny_payoffs_side_by_side():
    (only,) = tl.MatrixGame([[1e300, 0], [0, 1e-300]]).equilibria()
    assert only.strategies[0][0] == Fraction(1, 10**600 + 1)
    assert repr(only).startswith("<≈1e−600 R1 + ≈1 R2")


def test_a_long_thin_game_and_a_large_zero_sum_one_are_within_reach():
    rng = np.random.default_rng(0)
    for tables in (rng.integers(10**6, size=(2, 400, 2)), rng.integers(100, size=(1, 40, 40))):
        game = tl.MatrixGame(*tables)
        assert len(game.equilibria()) % 2 == 1
        assert all(is_equilibrium(game, *pair) for pair in mixes(game))


def test_past_the_limits_a_game_is_refused_with_advice(monkeypatch):
    monkeypatch.setattr(vertex_enumeration, "BRIEF", 100_000)
    with pytest.raises(tl.TooLarge, match=r"18×18.*pure_equilibria"):
        tl.MatrixGame(*np.random.default_rng(0).integers(100, size=(2, 19, 19))).equilibria()
    with pytest.raises(tl.TooLarge, match="100,000 equilibria"):
        tl.MatrixGame(np.kron([[1, -1], [-1, 1]], np.ones((20, 20), dtype=int))).equilibria()


def test_the_sizes_that_the_refusal_names_are_the_limits():
    for within, past in [((18, 18), (19, 19)), ((10, 60), (10, 65))]:
        assert (
            vertex_enumeration._most_corners(*within)
            <= vertex_enumeration.MOST_CORNERS
            < vertex_enumeration._most_corners(*past)
        )


def test_long_work_shows_progress_and_survives_an_interrupt(monkeypatch, capsys):
    game, pivot, pivots = tl.MatrixGame(VON_STENGEL, VON_STENGEL_COLUMN), Tableau.pivot, []

    def interrupted(*arguments):
        pivots.append(None)
        if len(pivots) == 100:
            raise KeyboardInterrupt
        return pivot(*arguments)

    monkeypatch.setattr(Tableau, "pivot", interrupted)
    monkeypatch.setattr(work_limit, "BRIEF", 0)
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    with pytest.raises(KeyboardInterrupt):
        game.equilibria()
    assert "Finding equilibria" in capsys.readouterr().err
    assert len(game.equilibria()) == 75


def test_three_players_are_told_what_is_not_computed():
    with pytest.raises(tl.GameError, match=r"two players only.*has 3 players.*pure_equilibria"):
        tl.matrices.public_goods().equilibria()


def test_answers_pickle_with_their_components():
    found = tl.MatrixGame(table("-3 3; -3 5"), table("2 7; 4 2")).equilibria()
    assert pickle.loads(pickle.dumps(found)).components == (tuple(found),)
