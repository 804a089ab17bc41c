"""The right values come from the same formula, worked out in fractions."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import triadlib as tl
from triadlib.core.rounding import unrounded


def profit(a, b):
    return a * (1 - a - b)


def table(formula, quantities):
    return formula(quantities[:, None], quantities[None, :])


def fractions(steps):
    return np.array([Fraction(n, steps) for n in range(steps + 1)])


@pytest.mark.parametrize("steps", [10, 12, 30])
@pytest.mark.parametrize(
    "formula",
    [
        profit,
        lambda a, b: 1 - a * b,
        lambda a, b: -((1 - a - b) ** 2),
        lambda a, b: (100 - 100 * a - 100 * b) * 100 * a - 1000 * a,
        lambda a, b: a / 3 - (a - b) ** 2,
    ],
)
def test_a_formula_in_floats_gives_the_table_in_fractions(formula, steps):
    floats = table(formula, np.linspace(0, 1, steps + 1))
    assert unrounded(floats.flat) == list(table(formula, fractions(steps)).flat)


@pytest.mark.parametrize("unit", [Fraction(1, 10**20), 10**9])
def test_the_scale_is_the_tables_own(unit):
    floats = table(profit, np.linspace(0, 1, 11)) * float(unit)
    assert unrounded(floats.flat) == list((table(profit, fractions(10)) * unit).flat)


@pytest.mark.parametrize("kind", [np.float64, np.float32])
@pytest.mark.parametrize("holder", [np.array, pd.DataFrame])
def test_cournot_on_a_grid_keeps_its_three_equilibria(kind, holder):
    floats = table(profit, np.linspace(0, 1, 11, dtype=kind))
    game = tl.MatrixGame(holder(floats), holder(floats.T))
    played = [tuple(mix.index(1) for mix in each.strategies) for each in game.pure_equilibria()]
    assert played == [(3, 3), (3, 4), (4, 3)]
    right = table(profit, fractions(10))
    assert game == tl.MatrixGame(right, right.T)


@pytest.mark.parametrize("kind", [np.float64, np.float32])
def test_a_constant_sum_stays_constant(kind):
    scored = np.array([[0.58, 0.95], [0.93, 0.7]], dtype=kind)
    game = tl.MatrixGame(scored, 1 - scored)
    assert (game.payoffs[0] + game.payoffs[1] == 1).all()
    assert game.equilibria()[0].strategies[0] == (Fraction(23, 60), Fraction(37, 60))


@pytest.mark.parametrize(
    "numbers",
    [
        [0, 1e-9, 1, 1 + 1e-9, 1 + 1e-13, 1 + 1e-14, 1000],
        [0, 1e-9, 1, 1 + 1e-9, 1 + 1e-12, 0.1 + 0.2],
        [0, 1e-20, 3 * 1e-20, 1.602176634e-19, 1],
        [0, 1e-300, 1e-300 / 7, 5e-324],
        [1e15, 1e15 + 1, 1e15 + 0.5, 1e16, 1e16 + 2],
        [-1e18, 0, 1 / 3, 1 / 3 + 1e-9, 0.5488135039273248, 0.7151893663724195],
        [10**400, 0, math.pi, 1.7976931348623157e308],
        [0, *(math.exp(-n) for n in range(100))],
        [0, *(0.5**n for n in range(100))],
        np.float32([0, 1e-9, 1, 1.00001, 1.000001, 100]),
        np.float32([1_000_000, 1_000_001, 16_777_215, 16_777_216]),
    ],
)
def test_payoffs_that_were_meant_to_differ_still_do(numbers):
    meant = unrounded(sorted(numbers))
    assert meant == sorted(set(meant))


@pytest.mark.parametrize("kind", [np.float64, np.float32])
@pytest.mark.parametrize("scale", [1e-12, 1, 1e12])
def test_random_floats_are_what_they_print(kind, scale):
    floats = (np.random.default_rng(0).normal(size=400) * scale).astype(kind)
    meant = unrounded(floats)
    assert [kind(number) for number in meant] == list(floats)


def test_an_error_beside_a_typed_tiny_number_is_zero():
    assert unrounded([1, 1e-9, 0.1 + 0.2 - 0.3]) == [1, Fraction(1, 10**9), 0]


def test_each_player_has_their_own_scale():
    game = tl.MatrixGame([[(1, math.pi * 1e-20), (2, math.e * 1e-20)]])
    assert game.best_responses(1, 0) == ("C1",)


@dataclass(frozen=True)
class Stackelberg(tl.State):
    made: tuple = ()
    players = ("Leader", "Follower")

    @property
    def to_move(self):
        return len(self.made) % 2

    def moves(self):
        return range(11) if len(self.made) < 2 else []

    def after(self, move):
        return Stackelberg((*self.made, move))

    def payoffs(self):
        a, b = (0.1 * tenths for tenths in self.made)
        return profit(a, b), profit(b, a)


def typed(quantities):
    return tl.TreeGame([[(profit(a, b), profit(b, a)) for b in quantities] for a in quantities])


@pytest.mark.parametrize("kind", [np.float64, np.float32])
def test_a_typed_tree_of_floats_is_the_tree_of_fractions(kind):
    assert typed(np.linspace(0, 1, 11, dtype=kind)) == typed(fractions(10))


def test_the_exact_solvers_keep_the_ties_of_any_state():
    # After 1, 3, 5, 7 or 9 tenths, the follower has two best replies.
    found, right = map(tl.subgame_perfect, [Stackelberg(), typed(fractions(10))])
    assert found.total == right.total >= 2**5


def test_the_options_of_named_games_and_probabilities_lose_their_errors():
    assert tl.textbook.cournot(np.linspace(0, 1, 11)) == tl.textbook.cournot(fractions(10))
    assert tl.textbook.job_market(high=1 - 0.9) == tl.textbook.job_market(high="1/10")
    assert tl.matrices.hawk_dove(value=0.1 * 3) == tl.matrices.hawk_dove(value="3/10")
    assert tl.matrices.public_goods(factor=1.1 * 3) == tl.matrices.public_goods(factor="33/10")
    game = tl.matrices.rock_paper_scissors()
    assert game.expected_payoffs([0.9, 0.1, 1 - 0.9 - 0.1], "Rock")[0] == Fraction(1, 10)
    assert len(game.best_responses(0, np.ones(3, dtype=np.float32) / 3)) == 3
