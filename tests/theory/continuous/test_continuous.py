import math
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

import triadlib as tl
from tests.theory.continuous.books import (
    bertrand,
    contest,
    cournot,
    entry,
    hotelling,
    quadratic,
    symmetric,
    wins,
)
from triadlib.theory.continuous import reading
from triadlib.theory.continuous.simple_numbers import float_text, simplified

UNIT = (0, 1)
ROOT = math.sqrt(2)


def pair(payoffs, interval=UNIT, **options):
    return tl.ContinuousGame(payoffs, interval, interval, **options)


def better_goods(edge):
    return pair(lambda p, q: ((p - 1) * wins(q + edge, p), (q - 1) * wins(p, q + edge)), (0, 10))


def strategies(game, leader=None):
    found = game.equilibria(leader)
    assert not found.continuum
    return [each.strategies for each in found]


SIMPLE = {
    "three firms, and one stays out": (cournot(0, 1, 7), [(13 / 3, 10 / 3, 0)]),
    "a wide interval and a large fixed sum": (
        cournot(1, 2, floor=0, most=1e6, bonus=1e6),
        [(4, 3)],
    ),
    "unlike scales": (
        tl.ContinuousGame(
            lambda a, b: (a * (12 - a * 1e9 - b / 1e9), 1e6 * b * (12 - a * 1e9 - b / 1e9)),
            (0, 12e-9),
            (0, 12e9),
        ),
        [(4e-9, 4e9)],
    ),
    "Bertrand, unequal costs": (bertrand(2, 3), []),
    "Bertrand, an edge that adds up exactly": (
        pair(lambda p, q: ((p - 1) * (p < q + 1), (q - 1) * (p >= q + 1)), (0, 10)),
        [],
    ),
    "Bertrand, an edge that does not": (better_goods(0.66), []),
    "Hotelling": (hotelling(2), [(0.5, 0.5)]),
    "Hotelling with three": (hotelling(3), []),
    "the commons": (symmetric(lambda a, b: a * math.sqrt(100 - a - b), (0, 100)), [(40, 40)]),
    "public goods": (symmetric(lambda a, b: 10 - a + 0.7 * (a + b), (0, 10)), [(0, 0)]),
    "an all-pay auction": (symmetric(lambda a, b: wins(a, b) - a), []),
    "matching pennies": (pair(lambda a, b: (-((a - b) ** 2), (a - b) ** 2)), []),
    "the battle of the sexes, mixed": (
        pair(lambda p, q: (2 * p * q + (1 - p) * (1 - q), p * q + 2 * (1 - p) * (1 - q))),
        [(0, 0), (2 / 3, 1 / 3), (1, 1)],
    ),
    "unstable, at kinks": (
        symmetric(lambda a, b: -abs(a - 3.9 * b * (1 - b))),
        [(0, 0), (14 / 39, 35 / 39), (29 / 39, 29 / 39), (35 / 39, 14 / 39)],
    ),
    "a monopoly": (tl.ContinuousGame(lambda q: q * (10 - q), (0, 10)), [(5,)]),
}


@pytest.mark.parametrize("name", SIMPLE)
def test_the_answer_is_the_books_to_the_last_bit(name):
    game, answers = SIMPLE[name]
    assert strategies(game) == answers


def test_answers_that_are_not_simple_are_precise():
    assert strategies(bertrand(math.pi, math.pi)) == [pytest.approx((math.pi,) * 2, abs=1e-9)]
    efforts = np.array([ROOT, 2]) / (1 + ROOT) ** 2
    found = contest(1, ROOT).equilibria()
    assert [each.strategies for each in found] == [pytest.approx(efforts, abs=1e-9)]
    assert "payoffs(0, 0) gave ZeroDivisionError" in repr(found)


def test_a_random_game_agrees_with_linear_algebra():
    game, answers = quadratic(np.random.default_rng(1), 3)
    assert len(answers) == 3
    assert np.array(strategies(game)) == pytest.approx(np.array(answers), abs=1e-8)


def test_a_deviation_that_the_search_steps_over_is_still_seen():
    game = pair(lambda a, b: (-a + 2 * (abs(a - 0.611) < 0.002), -b))
    assert (0, 0) not in [each.strategies for each in game.equilibria()]


def test_a_continuum_is_called_one_and_kept_apart_from_the_rest():
    found = symmetric(lambda a, b: a if a + b <= 1 else 0).equilibria()
    apart, *examples = found
    assert found.continuum and repr(found).startswith("A continuum of pure equilibria")
    assert apart.isolated and apart.strategies == (1, 1)
    assert [sum(each.strategies) for each in examples if not each.isolated] == [1, 1, 1]
    assert found.to_frame()["isolated"].tolist() == [True, False, False, False]


@pytest.mark.parametrize(
    ("game", "leader", "answer"),
    [
        (cournot(0, 0, floor=0), "Player 2", (3, 6)),
        (cournot(0, 0, 0), 0, (6, 2, 2)),
        (entry(4), 0, (8, 0)),  # at the limit quantity, the entrant is indifferent
        (pair(lambda offer, yes: ((1 - offer) * yes, offer * yes)), 0, (0, 1)),
    ],
)
def test_a_leader_moves_first(game, leader, answer):
    assert strategies(game, leader) == [answer]


def test_followers_with_no_equilibrium_are_reported():
    game = tl.ContinuousGame(lambda x, a, b: (x, -((a - b) ** 2), (a - b) ** 2), UNIT, UNIT, UNIT)
    found = game.equilibria(leader=0)
    assert not found and "for the followers after the leader's 0" in repr(found)


def test_curves_are_the_best_responses_and_break_at_a_jump():
    curves = {trace.name: trace for trace in entry(4).plot().data}
    entrant = curves["Player 2's best response"]
    gap = entrant.x.index(None)
    assert entrant.x.count(None) == 1
    assert entrant.x[gap - 1 : gap + 2 : 2] == pytest.approx((8, 8), abs=1e-3)
    assert entrant.y[:gap] == pytest.approx([6 - x / 2 for x in entrant.x[:gap]])
    assert set(entrant.y[gap + 1 :]) == {0}
    assert (curves["Equilibrium"].x, curves["Equilibrium"].y) == ((4,), (4,))


def test_names_stay_text_and_any_kind_of_number_will_do():
    def payoffs(a, b):
        return {"b": Fraction(b), "<i>": np.float32(-a)}

    game = tl.ContinuousGame(payoffs, np.array([0, 1]), [0, Decimal(2)], players=["<i>", "b"])
    found = game.equilibria(leader="<i>")
    assert found.to_frame().iloc[0].tolist() == [0, 2, 0, 2, True]
    assert "<i>" not in found._repr_html_() and "numerical search" in found._repr_html_()


def test_numbers_are_simplified_only_if_they_are_near():
    assert [simplified(x) for x in (3.99999999, 2.6666666701e-9, ROOT)] == [4, 8 / 3e9, ROOT]
    texts = ["4", "8/3", "−0.25", "1.414214", "4e−9"]
    assert list(map(float_text, (4.0, 8 / 3, -0.25, ROOT, 4e-9))) == texts


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: pair(3), "as a function"),
        (lambda: pair(lambda a: (a, a)), "must take 2 numbers"),
        (lambda: pair(lambda a, b: a), "must return 2 numbers"),
        (lambda: pair(lambda a, b: (a, "1")), "'1' as a payoff"),
        (lambda: pair(lambda a, b: {}[a]), "failed with KeyError"),
        (lambda: pair(lambda a, b: (math.log(-a), b)), "no value at any point"),
        (lambda: pair(divmod, range(2)), "not an interval"),
        (lambda: pair(divmod, (1, 0)), "lower end comes first"),
        (lambda: pair(divmod, (0, math.inf)), "finite ends"),
        (lambda: pair(divmod, players=["A", "A"]), "2 different names"),
        (lambda: pair(divmod).equilibria("player 1"), "Did you mean 'Player 1'"),
        (lambda: pair(divmod).equilibria(True), "Say who leads"),
        (lambda: cournot(0, 0, 0).plot(), "two players"),
    ],
)
def test_bad_input_is_refused_with_the_cause(make, cause):
    with pytest.raises(tl.GameError, match=cause):
        make()


def test_the_limits(monkeypatch):
    with pytest.raises(tl.TooLarge, match="12 players"):
        cournot(*[0] * 13)
    monkeypatch.setattr(reading, "MOST_CALLS", 500)
    with pytest.raises(tl.TooLarge, match="500 calls"):
        cournot(0, 0).equilibria()
