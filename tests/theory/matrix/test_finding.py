"""One equilibrium of a two-player game, trembling hands, and correlated payoffs."""

import pickle
from fractions import Fraction
from itertools import combinations, permutations

import numpy as np
import pygambit
import pytest
from scipy.optimize import linprog

import triadlib as tl
from tests.theory import gambit
from tests.theory.matrix.oracles import brute_force, is_equilibrium, table, tied_games
from triadlib.theory.matrix import finding

# The running example of von Stengel, "Equilibrium computation for two-player games" (2007).
THREE_BY_TWO = tl.MatrixGame(table("3 3; 2 5; 0 6"), table("3 2; 2 6; 3 1"))


def random_game(seed, *shape, top=1000):
    return tl.MatrixGame(*np.random.default_rng(seed).integers(top, size=(2, *shape)))


def test_every_label_of_a_game_full_of_ties_leads_to_an_extreme_equilibrium():
    for game in tied_games(seed=1, count=120):
        extreme = brute_force(game)
        for label in [None, *range(sum(game.shape))]:
            found = game.find_equilibrium(label)
            assert found.strategies in extreme
            assert found.payoffs == game.expected_payoffs(*found.strategies)
            assert found in game.equilibria() and found in set(game.equilibria())


def test_the_paths_miss_the_equilibrium_that_the_textbook_says_they_do():
    ends = {THREE_BY_TWO.find_equilibrium(label).strategies for label in range(5)}
    assert ends == {tuple(map(tuple, table(end))) for end in ("1 0 0; 1 0", "0 1/3 2/3; 1/3 2/3")}


@pytest.mark.parametrize("shape", [(20, 20), (7, 30), (25, 4)])
def test_the_first_label_ends_where_gambits_does(shape):
    for seed in range(3):
        game = random_game(seed, *shape, top=10**6)
        (theirs,) = pygambit.nash.lcp_solve(gambit.matrix(game), stop_after=1).equilibria
        assert game.find_equilibrium(0).strategies == gambit.mixes(theirs)


def test_a_large_game_with_no_pure_equilibrium():
    game = next(g for seed in range(99) if not (g := random_game(seed, 60, 60)).pure_equilibria())
    found = game.find_equilibrium()
    assert is_equilibrium(game, *found.strategies) and found.exact and found.max_gain == 0
    with pytest.raises(tl.TooLarge, match=r"find_equilibrium\(\) finds one"):
        random_game(0, 101, 101).equilibria()


def test_past_the_limit_of_listing_some_are_found_and_the_list_says_so():
    game = random_game(3, 20, 20)
    found = game.find_equilibria()
    assert not found.complete and found.exact and "There may be more" in repr(found)
    assert len(set(found)) == len(found) > 1 and set(game.pure_equilibria()) <= set(found)
    assert all(is_equilibrium(game, *each.strategies) for each in found)
    small = THREE_BY_TWO.find_equilibria()
    assert small.complete and small.exact and small == THREE_BY_TWO.equilibria()
    assert small[0].method == "vertex enumeration" and "There are no others" in repr(small)
    assert not tl.MatrixGame([[0, 0]]).find_equilibria().complete


@pytest.mark.parametrize("top", [2, 3, 1000])
def test_a_large_zero_sum_game_is_proved_in_fractions(top):
    game = tl.MatrixGame(np.random.default_rng(top).integers(top, size=(31, 33)))
    found = game.find_equilibrium()
    assert found.method == "linear programming" and is_equilibrium(game, *found.strategies)
    assert all(type(p) is Fraction for mix in found.strategies for p in mix)


def test_a_zero_sum_value_is_gambits(monkeypatch):
    monkeypatch.setattr(finding, "FEW_CELLS", 0)
    game = tl.MatrixGame(np.random.default_rng(0).integers(-99, 99, size=(15, 15)))
    theirs = pygambit.nash.lp_solve(gambit.matrix(game)).equilibrium
    assert game.find_equilibrium().strategies == gambit.mixes(theirs)


def test_payoffs_that_mislead_floats_are_still_solved_exactly(monkeypatch):
    monkeypatch.setattr(finding, "FEW_CELLS", 0)
    game = tl.MatrixGame([[1, 0, 10**30], [0, 2, 10**30], [-(10**30), -(10**30), 0]])
    found = game.find_equilibrium()
    assert found.payoffs[0] == Fraction(2, 3) and found.method.startswith("Lemke")


def test_a_security_level_past_the_limit_of_the_simplex_method():
    game = tl.MatrixGame(np.random.default_rng(0).integers(100, size=(20, 520)))
    row, column = game.security_levels()
    assert row.value == -column.value and is_equilibrium(game, row.strategy, column.strategy)


def test_labels_go_by_number_name_or_pair_and_mistakes_are_explained():
    by_number = THREE_BY_TWO.find_equilibrium(4)
    for label in ["C2", ("Column", "C2"), (1, 1)]:
        assert THREE_BY_TWO.find_equilibrium(label).method == by_number.method
    assert "from C2, in" in by_number.method and pickle.loads(pickle.dumps(by_number)) == by_number
    for label, words in [(5, "0 to 4"), (-1, "0 to 4"), (1.5, "not a label"), ("C22", "mean 'C2'")]:
        with pytest.raises(tl.GameError, match=words):
            THREE_BY_TWO.find_equilibrium(label)
    with pytest.raises(tl.GameError, match=r"Both players .*\('Row', 'Heads'\)"):
        tl.matrices.matching_pennies().find_equilibrium("Heads")
    with pytest.raises(tl.GameError, match="needs two players"):
        tl.matrices.public_goods(players=3).find_equilibrium(0)
    with pytest.raises(tl.TooLarge, match="90,000 cells"):
        tl.MatrixGame(np.zeros((301, 300), int)).find_equilibrium()


def is_best_against_a_full_mix(rows, mix):
    """Selten's definition, as SciPy's programme: the least probability is made greatest."""
    gains = (rows - np.array(mix) @ rows).astype(float)
    size = gains.shape[1]
    bounds = np.block([[gains, np.zeros((len(gains), 1))], [-np.eye(size), np.ones((size, 1))]])
    best = linprog([0] * size + [-1], bounds, np.zeros(len(bounds)), [[1] * size + [0]], [1])
    return best.success and best.x[-1] > 1e-7


def test_perfect_equilibria_are_best_against_some_trembles():
    answers = set()
    for game in tied_games(seed=4, count=40):
        a, b = game.payoffs
        for each in game.equilibria()[:6]:
            x, y = each.strategies
            expected = is_best_against_a_full_mix(a, x) and is_best_against_a_full_mix(b.T, y)
            answers.add(answer := bool(game.trembling_hand(each)))
            assert answer == expected
        assert any(map(game.trembling_hand, game.equilibria()))  # Selten's theorem
    assert answers == {True, False}


def test_a_trembling_hand_gives_its_reason():
    entry = tl.normal_form(tl.textbook.entry_deterrence())
    assert "Fight is weakly dominated by Yield" in entry.trembling_hand("Out", "Fight").reason
    assert "not even Nash: Entrant gains 1" in entry.trembling_hand("In", "Fight").reason
    assert entry.trembling_hand("In", "Yield").perfect
    with pytest.raises(tl.GameError, match="two players only"):
        tl.matrices.public_goods(players=3).trembling_hand(0, 0, 0)


def test_correlated_payoffs_reach_as_far_in_every_direction_as_scipys():
    ways = [*permutations([-3, -1, 0, 1, 2], 2), (1, 1), (-1, -1)]
    games = [*tied_games(seed=5, count=12), tl.matrices.shapley(), random_game(2, 4, 4, top=9)]
    for game in games:
        corners = game.correlated_payoffs()
        for x, y in ways:
            furthest = np.dot(game.correlated_equilibrium(weights=(x, y)).payoffs, (x, y))
            assert max(x * u + y * v for u, v in corners) == pytest.approx(furthest, abs=1e-7)
        for (x0, y0), (x1, y1), (x2, y2) in combinations(corners, 3):
            assert (x1 - x0) * (y2 - y0) > (y1 - y0) * (x2 - x0)  # anticlockwise, and all corners


def test_the_correlated_payoffs_of_aumanns_chicken_are_drawn():
    chicken = tl.matrices.chicken()
    corners = [tuple(row) for row in table("2 7; 18/5 18/5; 7 2; 21/4 21/4")]
    assert chicken.correlated_payoffs() == corners
    (drawn,) = chicken.plot("correlated").select_traces({"name": "Corner"})
    assert list(zip(drawn.x, drawn.y, strict=True)) == [tuple(map(float, c)) for c in corners]
    with pytest.raises(tl.TooLarge, match="6×6"):
        random_game(0, 7, 6).correlated_payoffs()
