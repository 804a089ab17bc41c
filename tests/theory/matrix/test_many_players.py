"""The logit path and support enumeration, against Gambit and published answers."""

from fractions import Fraction
from itertools import product
from math import sqrt

import numpy as np
import pygambit
import pytest
from scipy.special import softmax

import triadlib as tl
from tests.theory import gambit
from tests.theory.matrix.oracles import table, tied_games


def random_games(seed, count, *shape):
    rng = np.random.default_rng(seed)
    payoffs = rng.integers(10**4, size=(count, len(shape), *shape)) * Fraction(1, 1000)
    return [tl.MatrixGame(*tables) for tables in payoffs]


def earnings(game, mixes, player):
    """In exact fractions, cell by cell."""
    earned = [Fraction(0)] * game.shape[player]
    for cell in np.ndindex(game.shape):
        odds = [Fraction(mix[i]) for p, (mix, i) in enumerate(zip(mixes, cell, strict=True))]
        earned[cell[player]] += game.payoffs[player][cell] * np.prod(np.delete(odds, player))
    return np.array(earned, float)


def most_gained(game, mixes):
    earned = [earnings(game, mixes, player) for player in range(len(mixes))]
    return max(each.max() - each @ mix for each, mix in zip(earned, mixes, strict=True))


def flat(mixes):
    return [p for mix in mixes for p in mix]


def test_all_nine_of_mckelvey_and_mclennans_game():
    payoffs = np.zeros((2, 2, 2, 3), int)
    payoffs[0, 0, 0], payoffs[1, 1, 0] = (9, 8, 12), (9, 8, 2)
    payoffs[0, 1, 1] = payoffs[1, 0, 1] = (3, 4, 6)
    found = tl.MatrixGame(*np.moveaxis(payoffs, -1, 0)).find_equilibria()
    mixed = "1/3 1 1/4; 1/2 1/2 1; 0 1/4 1/3; 2/5 1/2 1/3; 1/2 2/5 1/4"
    known = np.array(table(f"1 1 1; 1 0 0; 0 1 0; 0 0 1; {mixed}"), float)
    assert np.allclose([[mix[0] for mix in each.strategies] for each in found], known, atol=1e-12)
    assert found.complete and not found.exact and found.method == "support enumeration"
    assert "In floats" in repr(found) and "gain more than 1e−9" in found._repr_html_()


def test_an_irrational_equilibrium():
    """Nau, Gomez Canovas and Hansen (2004), section 4."""
    cells = [[[(3, 0, 2), (1, 0, 0)], [(0, 2, 0), (0, 1, 0)]]]
    cells += [[[(0, 1, 0), (0, 3, 0)], [(1, 0, 0), (2, 0, 3)]]]
    game = tl.MatrixGame(cells)
    known = [(53 - sqrt(601)) / 46, (sqrt(601) - 13) / 24, (sqrt(601) - 23) / 4]
    (only,) = game.find_equilibria()
    for found in (only, game.find_equilibrium()):
        assert [mix[0] for mix in found.strategies] == pytest.approx(known, abs=1e-12)
        assert not found.exact and found.max_gain < 1e-12 and "In floats" in repr(found)


@pytest.mark.parametrize(("count", "shape"), [(25, (2, 2, 2)), (4, (3, 2, 3)), (3, (2, 2, 2, 2))])
def test_every_support_gives_what_gambit_finds(count, shape):
    shortfalls = []
    for game in random_games(1, count, *shape):
        found = game.find_equilibria()
        theirs = pygambit.nash.enumpoly_solve(gambit.matrix(game)).equilibria
        assert found.complete and len(found) % 2  # Wilson's theorem
        assert all(most_gained(game, each.strategies) < 1e-9 for each in found)
        shortfalls.append(len(found) - len(theirs))
        ours = np.array([flat(each.strategies) for each in found])
        for each in theirs:
            assert abs(ours - flat(gambit.mixes(each, float))).max(axis=1).min() < 1e-5
    assert min(shortfalls) == 0  # Gambit loses some: in one of these games, all three


def test_the_logit_path_ends_where_gambits_does():
    for game in random_games(2, 10, 2, 3, 2) + random_games(3, 3, 4, 4, 4):
        found, theirs = game.find_equilibrium(), pygambit.nash.logit_solve(gambit.matrix(game))
        expected = flat(gambit.mixes(theirs.equilibrium, float))
        assert flat(found.strategies) == pytest.approx(expected, abs=1e-4)
        assert most_gained(game, found.strategies) == pytest.approx(found.max_gain, abs=1e-10)
        assert found.payoffs == pytest.approx(game.expected_payoffs(*found.strategies))


def test_games_full_of_ties():
    grid = [(p, 1 - p) for p in (0, 0.25, 0.5, 1)]
    whole = 0
    for game in tied_games(seed=6, count=25, players=3, longest=3):
        found = game.find_equilibria()
        assert set(game.pure_equilibria()) <= set(found)
        for each in (*found, last := game.find_equilibrium()):
            assert most_gained(game, each.strategies) < 1e-8
        if found.complete:
            whole += 1
            ours = np.array([flat(each.strategies) for each in found])
            tried = product(grid, repeat=3) if game.shape == (2, 2, 2) else []
            for mixes in [last.strategies, *(m for m in tried if most_gained(game, m) <= 0)]:
                assert abs(ours - flat(mixes)).max(axis=1).min() < 1e-4
    assert 0 < whole < 25


def test_a_line_of_equilibria_is_not_called_whole():
    found = tl.normal_form(tl.textbook.seltens_horse()).find_equilibria()
    assert not found.complete and "whole lines" in repr(found)
    firsts = sorted([mix[0] for mix in each.strategies] for each in found)
    assert np.allclose(firsts, [[0, 0, 0], [0, 0, 1 / 4], [1, 0, 1], [1, 2 / 3, 1]])


def test_the_volunteers_dilemma_has_its_symmetric_equilibrium():
    """Diekmann (1985): each of n stays out with probability (cost / benefit) ** (1 / (n − 1))."""
    cells = np.indices((2,) * 5)
    game = tl.MatrixGame(*(np.where(own == 0, 3, 4 * (cells.min(axis=0) == 0)) for own in cells))
    assert [mix[1] for mix in game.find_equilibrium().strategies] == pytest.approx([0.25**0.25] * 5)
    assert len(found := game.find_equilibria()) == 31 and found.complete


def test_past_the_limit_of_supports_the_list_says_so():
    (game,) = random_games(4, 1, 5, 5, 5)
    found = game.find_equilibria()
    assert not found.complete and "too many to try" in repr(found)
    expected = (game.find_equilibrium(), *game.pure_equilibria())
    assert {each.strategies for each in found} == {each.strategies for each in expected}
    with pytest.raises(tl.TooLarge, match="200 strategies"):
        tl.MatrixGame(*np.zeros((3, 200, 1, 1), int)).find_equilibrium()


def test_one_player_and_payoffs_of_very_different_sizes():
    assert tl.MatrixGame(np.array([1, 3, 2]), players=["Solo"]).find_equilibrium().strategies == (
        (0, 1, 0),
    )
    (game,) = random_games(5, 1, 2, 2, 2)
    a, b, c = game.payoffs
    scaled = tl.MatrixGame(a * 10**15, b / 10**9, c + 10**12)
    assert most_gained(game, scaled.find_equilibrium().strategies) < 1e-6


@pytest.mark.parametrize("precision", [0, 0.5, 3, 40])
def test_a_quantal_response_is_its_own_logit_response_and_gambits(precision):
    for game in random_games(7, 3, 3, 3) + random_games(8, 3, 2, 2, 3):
        found = game.quantal_response(precision)
        for player, mix in enumerate(found.strategies):
            response = softmax(precision * earnings(game, found.strategies, player))
            assert mix == pytest.approx(response, abs=1e-8)
        assert found.max_gain == pytest.approx(most_gained(game, found.strategies), abs=1e-9)
        if precision:
            (theirs,) = pygambit.qre.logit_solve_lambda(gambit.matrix(game), [precision])
            expected = flat(gambit.mixes(theirs.profile, float))
            assert flat(found.strategies) == pytest.approx(expected, abs=1e-5)


def test_the_branch_comes_as_a_table_and_a_plot():
    game = tl.MatrixGame([[9, 0], [0, 1]], [[0, 1], [1, 0]], strategies=["<b>Up", "Down"])
    found = game.quantal_response(50)
    branch = found.to_frame()
    assert list(branch.iloc[0]) == [0.5] * 4 and list(branch.iloc[-1]) == flat(found.strategies)
    assert (branch.index[0], branch.index[-1]) == (0, 50) and abs(branch.diff()).max().max() <= 0.02
    row, _ = found.plot().data
    assert list(row.y) == list(branch["Row", "<b>Up"]) and "<b>" not in row.name
    assert "<b>Up" not in found._repr_html_()
    assert flat(game.quantal_response(10**6).strategies) == pytest.approx(
        [0.5, 0.5, 0.1, 0.9], abs=1e-5
    )
    for bad in (-1, "high", float("inf"), None):
        with pytest.raises(ValueError, match="precision must be a number from 0 up"):
            game.quantal_response(bad)
    with pytest.raises(tl.GameError, match="Give a lower one"):
        game.quantal_response(1e300)


def test_one_huge_penalty_does_not_hide_the_other_payoffs():
    a, b, c = np.indices((2, 2, 2))
    game = tl.MatrixGame(np.where(a & b & c, -(10**12), a), 1 - b, 1 - c)
    assert game.find_equilibrium().strategies == ((0, 1), (1, 0), (1, 0))
    found = game.find_equilibria()
    assert game.find_equilibrium() in found and not found.complete
