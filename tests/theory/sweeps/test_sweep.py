import math
from fractions import Fraction

import pytest

import triadlib as tl
from tests.treegame.test_bayesian import ACTIONS, unsure_battle


def hunt(hare):
    cells = [[(4, 4), (0, hare)], [(hare, 0), (hare, hare)]]
    return tl.MatrixGame(cells, strategies=["Stag", "Hare"], players=["<i>", "B"])


def alone(payoff):
    return tl.ContinuousGame(payoff, (-2, 2))


def test_hawks_stop_fighting_where_the_cost_passes_the_prize():
    found = tl.sweep(lambda cost: tl.matrices.hawk_dove(value=7 / 3, cost=cost), 1, 6)
    [(value, words)] = found.changes.items()
    assert value == Fraction(7, 3)
    assert words.startswith("loses (Hawk | Hawk); gains (Dove | Hawk), (Hawk | Dove) and (mix")
    mixed = found.to_frame().query("0 < `Row: Hawk` < 1")
    assert len(mixed) == 15
    assert mixed["Row: Hawk"].tolist() == pytest.approx((7 / 3 / mixed["cost"]).tolist())


def test_a_threshold_is_a_fraction_only_if_it_is_simple():
    [root] = tl.sweep(lambda x: hunt(2 * x * x), 1, 2).changes
    assert isinstance(root, float) and root == pytest.approx(math.sqrt(2), abs=1e-10)
    assert list(tl.sweep(lambda x: hunt(x * 3e9), 1e-10, 1e-8).changes) == [Fraction(4, 3 * 10**9)]
    assert list(tl.sweep(hunt, -1, 6, steps=1).changes) == [0, 4]
    touching = tl.sweep(lambda x: hunt(4 + abs(x)), -1, 1)
    assert touching.changes == {0: "gains (Stag | Stag) at this value only"}


def test_a_formula_reaches_a_corner_and_its_plot_breaks_at_a_jump():
    corner = tl.sweep(lambda k: alone(lambda x: -((x - 3 * k) ** 2)), 0, 1)
    assert list(corner.changes) == [Fraction(2, 3)]
    assert "gains a corner with Player 1 at the highest" in repr(corner)
    jump = tl.sweep(lambda k: alone(lambda x: (k - 1 / 3) * x - (x * x - 1) ** 2), 0, 1)
    assert jump.changes == {Fraction(1, 3): "has an equilibrium that jumps"}
    heights = jump.plot().data[0].y
    gap = heights.index(None)
    assert max(heights[:gap]) < -0.9 and min(heights[gap + 1 :]) > 0.9


def test_a_threat_becomes_credible_in_a_tree():
    def entry(fight):
        return tl.TreeGame({"Out": (0, 2), "In": {"Fight": (-1, fight), "Yield": (1, 1)}})

    found = tl.sweep(entry, -1, 2.5)
    assert found.changes == {1: "loses (In → Yield); gains (Out)"}
    assert set(found.plot().data[1].y) == {1, None, 2}


def test_whole_numbers_are_given_as_ints_with_nothing_between():
    given = []
    found = tl.sweep(lambda n: given.append(n) or hunt(n + 0.5), 1.5, 6, whole=True, name="<i>")
    assert repr(given) == "[2, 3, 4, 5, 6]" and list(found.changes) == [4]
    assert "<i>" not in found._repr_html_()
    assert {trace.mode for trace in found.plot(payoffs=True).data} == {"markers"}


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        ((hunt(1), 0, 1), {}, "needs a function"),
        ((hunt, 1, 1), {}, "nothing to sweep"),
        ((hunt, 0, math.inf), {}, "not a finite number"),
        ((hunt, 0, 1), {"leader": 0}, "Only a ContinuousGame"),
        ((lambda x: x, 0, 1), {}, "must return a MatrixGame"),
        ((lambda x: hunt(1 / x), -1, 1), {}, "At x = 0: ZeroDivisionError"),
        ((lambda n: range(n), 1, 3), {}, "whole=True"),
        ((hunt, 0, 10**9), {"whole": True}, "500 steps"),
    ],
)
def test_bad_input_is_refused_with_the_cause(arguments, options, cause):
    with pytest.raises((tl.GameError, tl.TooLarge), match=cause):
        tl.sweep(*arguments, **options)


def test_a_bayesian_games_equilibria_go_by_what_each_type_plays():
    def unsure(p):
        return tl.bayesian({("a", "meet"): p, ("a", "avoid"): 1 - p}, ACTIONS, unsure_battle)

    changes = tl.sweep(unsure, 0.2, 0.5, steps=2).changes
    assert list(changes) == [Fraction(1, 3)]  # where 2p, from B, passes 1 - p, from S
    assert "gains (B | B if meet, S if avoid)" in changes[Fraction(1, 3)]
