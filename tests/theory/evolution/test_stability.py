import random
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest

import triadlib as tl
from tests.theory.matrix.oracles import candidates, only_solution, table

m = tl.matrices
HALF, THIRD = Fraction(1, 2), Fraction(1, 3)


def symmetric(text, names=None):
    a = np.array(table(text) if isinstance(text, str) else text)
    return tl.MatrixGame(a, a.T, strategies=names)


def gain(a, x, y):
    """How much more than the residents x a rare mutant y earns, in Maynard Smith's first form."""
    x, y, rare = np.array(x), np.array(y), Fraction(1, 10**9)
    return (y - x) @ a @ ((1 - rare) * x + rare * y)


def stationary_points(a, x):
    """On each face of the simplex, where the mutants' lead against themselves levels out."""
    lead = a - np.array(x) @ a
    for size in range(1, len(a) + 1):
        for face in combinations(range(len(a)), size):
            rows = [[*(lead[i, j] + lead[j, i] for j in face), -1, 0] for i in face]
            answer = only_solution([*rows, [1] * size + [0, 1]])
            if answer and min(answer[:size]) >= 0:
                chances = dict(zip(face, answer, strict=False))
                yield tuple(chances.get(i, Fraction(0)) for i in range(len(a)))


def brute_force(a, x):
    """Whether x is stable, and whether neutrally so."""
    best = max((gain(a, x, y) for y in stationary_points(a, x) if y != x), default=-1)
    return best < 0, best <= 0


@pytest.mark.parametrize(
    ("game", "stable"),
    [
        (m.hawk_dove(value=2, cost=6), [(THIRD, 2 * THIRD)]),
        (m.hawk_dove(value=2, cost=2), [(1, 0)]),
        (m.stag_hunt(), [(1, 0), (0, 1)]),
        (m.prisoners_dilemma(), [(0, 1)]),
        (m.rock_paper_scissors(win=2), [(THIRD,) * 3]),
        (m.rock_paper_scissors(), []),
        (m.rock_paper_scissors(loss=-2), []),
        # Hawk, dove and retaliator; then with retaliators who do a little better against doves.
        (symmetric("-1 2 -1; 0 1 1; -1 1 1"), [(HALF, HALF, 0)]),
        (symmetric("-1 2 -1; 0 1 0.9; -1 1.1 1"), [(0, 0, 1), (HALF, HALF, 0)]),
        (symmetric("5"), [(1,)]),
        (symmetric("1 1; 1 1"), []),
        (symmetric("2 2 0; 2 2 0; 0 0 1"), [(0, 0, 1)]),  # twins keep each other from being stable
    ],
)
def test_the_books_answers(game, stable):
    found = game.stable_strategies()
    assert found == stable
    assert all(type(chance) is Fraction for mix in found for chance in mix)


def test_plain_rock_paper_scissors_is_neutral_and_the_bad_one_is_not():
    (plain,) = m.rock_paper_scissors().stable_strategies().candidates
    (bad,) = m.rock_paper_scissors(loss=-2).stable_strategies().candidates
    assert (plain.neutrally_stable, bad.neutrally_stable) == (True, False)


def test_cooperators_drift_in_among_tit_for_tat():
    game = symmetric("30 30 9; 30 30 0; 14 50 10", ["Tit for tat", "Cooperate", "Defect"])
    verdict = game.stability("Tit for tat")
    assert (bool(verdict), verdict.neutrally_stable, verdict.invader) == (False, True, (0, 1, 0))
    assert "Cooperate can drift in" in verdict.reason
    assert game.stable_strategies() == [(0, 0, 1)]


def test_only_a_mix_may_invade():
    verdict = symmetric("0 0 0; 0 -1 3; 0 3 -1").stability(0)
    assert (verdict.neutrally_stable, verdict.invader) == (False, (0, HALF, HALF))
    assert "(1 > 0)" in verdict.reason
    assert symmetric("0 0 0; 0 -1 1; 0 1 -1").stability(0).neutrally_stable


def test_stability_needs_copositivity_and_not_definiteness():
    # Shifting from the third strategy to the second would gain, but no resident plays the third.
    assert symmetric("0 0 0; 0 -1 -3; 0 -3 -1").stability(0)


def test_horns_matrix_is_neutral_until_it_is_nudged():
    """It is copositive, though no sum of a semidefinite matrix and a non-negative one."""
    horn = np.array([np.roll([1, -1, 1, 1, -1], n) for n in range(5)])
    for nudge, verdict in [(1, (True, True)), (0, (False, True)), (-1, (False, False))]:
        found = symmetric(np.pad(-1000 * horn - nudge, (1, 0))).stability(0)
        assert (found.stable, found.neutrally_stable) == verdict


def test_against_a_brute_force_in_games_full_of_ties():
    rng, seen = random.Random(0), set()
    for number in range(50):
        size = rng.choice([2, 3, 3, 4, 4])
        a = np.array([[Fraction(rng.randrange(4)) for _ in range(size)] for _ in range(size)])
        if number % 2:  # all are best replies to the first, and none invades it alone
            a[0] = a[:, 0] = Fraction(2)
            a[range(1, size), range(1, size)] = Fraction(1)
        game = symmetric(a)
        verdicts = {x: brute_force(a, x) for x in candidates(a.tolist())}
        assert set(game.stable_strategies()) == {x for x in verdicts if verdicts[x][0]}
        for x, verdict in verdicts.items():
            found = game.stability(x)
            assert (found.stable, found.neutrally_stable) == verdict
            if not found:
                lead = gain(a, x, found.invader)
                assert found.invader != x and sum(found.invader) == 1
                assert lead == 0 if found.neutrally_stable else lead > 0
                seen.add((found.neutrally_stable, 1 in found.invader))
    assert len(seen) == 4  # invaders that win and that tie, pure and mixed


def test_the_search_for_large_games_finds_the_same(monkeypatch):
    rng = np.random.default_rng(0)
    games = [
        symmetric(rng.integers(0, 4, (5, 5)) - n % 4 * np.eye(5, dtype=int)) for n in range(24)
    ]
    listed = [game.stable_strategies() for game in games]
    assert {5 - mix.count(0) for found in listed for mix in found} == {1, 2, 3, 4, 5}
    monkeypatch.setattr("triadlib.theory.evolution.stability.MOST_LISTING", 0)
    assert [game.stable_strategies() for game in games] == listed
    assert m.travellers_dilemma(highest=40).stable_strategies() == [(1,) + (0,) * 38]


def test_the_answer_goes_by_name():
    game = symmetric("4 0; 3 3", ["<i>Stag", "Hare"])
    found = game.stable_strategies()
    assert found.to_frame().to_dict("list") == {"<i>Stag": [1, 0], "Hare": [0, 1]}
    mixed = found.candidates[-1]
    assert mixed.to_frame()["Hare"].to_dict() == {"resident": Fraction(1, 4), "invader": 1}
    for thing in found, mixed:
        assert "3/4 (<i>Stag) + 1/4 Hare is not stable" in repr(thing)
        assert "&lt;i&gt;Stag" in thing._repr_html_() and "<i>" not in thing._repr_html_()
    assert m.rock_paper_scissors().stable_strategies().to_frame().shape == (0, 3)


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (m.matching_pennies(), "Row gets 1 for Heads against Heads, and Column gets −1 for Heads"),
        (m.public_goods(), "has 3 players"),
        (tl.MatrixGame([[1, 2, 3]]), "is 1×3"),
        (symmetric("1 0; 0 1", [["L", "R"], ["R", "L"]]), "different orders"),
    ],
)
def test_a_game_that_is_not_symmetric_is_refused_with_the_cause(game, words):
    with pytest.raises(tl.GameError, match=words):
        game.stable_strategies()


def test_too_much_work_is_refused(monkeypatch):
    with pytest.raises(tl.TooLarge, match="100 strategies"):
        symmetric(np.eye(101, dtype=int)).stable_strategies()
    for limit in "MOST_LISTING", "MOST_WORK":
        monkeypatch.setattr(f"triadlib.theory.evolution.stability.{limit}", 1000)
    game = symmetric(-np.eye(12, dtype=int))
    for call in game.stable_strategies, lambda: game.stability([Fraction(1, 12)] * 12):
        with pytest.raises(tl.TooLarge, match="could coexist"):
            call()
