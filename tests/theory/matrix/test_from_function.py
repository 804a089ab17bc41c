from enum import Enum
from fractions import Fraction
from itertools import count, product

import numpy as np
import pandas as pd
import pytest

import triadlib as tl

make = tl.MatrixGame.from_function


def never(*_):
    pytest.fail("The function was called.")


def test_each_cell_has_what_the_function_gives():
    game = make(lambda a, b: (10 * a + b, a - b), [1, 2], (n for n in (3, 4, 5)), title="Sums")
    tables = [[13, 14, 15], [23, 24, 25]], [[-2, -3, -4], [-1, -2, -3]]
    assert game == tl.MatrixGame(*tables, strategies=[[1, 2], [3, 4, 5]])
    assert game.title == "Sums"


def test_the_travellers_dilemma_and_public_goods_are_the_classics():
    def claims(a, b):
        return [min(a, b) + 2 * np.sign(other - own) for own, other in [(a, b), (b, a)]]

    def gifts(*given):
        return (1 - own + Fraction(2 * sum(given), 3) for own in given)

    dilemma = make(claims, range(2, 7), range(2, 7))
    assert np.array_equal(dilemma.payoffs, tl.matrices.travellers_dilemma().payoffs)
    assert make(gifts, *[{"Give": 1, "Keep": 0}] * 3) == tl.matrices.public_goods()


def test_one_player_may_be_paid_a_bare_number():
    (best,) = make(lambda q: q * (6 - q), range(7)).pure_equilibria()
    assert str(best) == "3 pays 9"


def test_the_function_is_given_the_very_values_once_each():
    rows, columns, calls = [0.1 + 0.2, [1, 2]], [None, "x"], []
    make(lambda *cell: calls.append(cell) or (0, 0), rows, columns)
    assert [tuple(map(id, cell)) for cell in calls] == list(
        product(*(map(id, rows), map(id, columns)))
    )


def test_payoffs_that_tie_on_paper_tie_in_a_grid_of_floats():
    def profits(a, b):
        return a * (1 - a - b), b * (1 - a - b)

    floats, tenths = np.linspace(0, 1, 11), {n / 10: Fraction(n, 10) for n in range(11)}
    assert make(profits, floats, floats) == make(profits, tenths, tenths)


@pytest.mark.parametrize(
    ("values", "names"),
    [
        (np.linspace(0, 0.4, 5), "0 0.1 0.2 0.3 0.4"),
        (np.linspace(0, 0.4, 5, dtype=np.float32), "0 0.1 0.2 0.3 0.4"),
        (np.arange(-0.3, 0.15, 0.1), "-0.3 -0.2 -0.1 0 0.1"),
        (np.linspace(0, 1, 4), "0 1/3 2/3 1"),
        ([np.pi, np.inf, Fraction(1, 2), np.int64(7)], "3.14159 inf 1/2 7"),
        ([0.3, 0.1 + 0.2], "0.3 0.30000000000000004"),
        (np.array([[0.1 + 0.2, 1], [2, 0]]), "(0.3,1) (2,0)"),
        ([frozenset("cab"), min, Enum("Side", "LEFT").LEFT], "{a,b,c} min LEFT"),
        (pd.Series({"Low": 1, "High": 4}), "Low High"),
        (pd.Series([5, 6], index=[8, 9]), "5 6"),
    ],
)
def test_strategies_get_readable_names(values, names):
    (own,) = make(lambda _: 0, values).strategies
    assert [name.replace(" ", "") for name in own] == names.split()


@pytest.mark.parametrize(
    "answer",
    [
        {"Bob": 1, "Ann": 2},
        pd.Series({"Bob": 1, "Ann": 2}),
        pd.Series([2, 1]),
        np.array([2.0, 1.0]),
        (np.where(True, 2, 0), np.True_),
    ],
)
def test_the_payoffs_may_come_in_any_usual_form(answer):
    assert make(lambda a, b: answer, [0], [0], players=["Ann", "Bob"]).expected_payoffs(0, 0) == (
        2,
        1,
    )


@pytest.mark.parametrize("strategies", [[range(1001)] * 2, [count(), [1]], [[0]] * 33])
def test_too_many_cells_are_refused_before_any_call(strategies):
    with pytest.raises(tl.TooLarge):
        make(never, *strategies)


def test_an_error_names_the_cell_and_keeps_its_cause():
    words = "Where Row plays 2 and Column plays 0.3, the function raised ZeroDivisionError"
    with pytest.raises(tl.GameError, match=words) as caught:
        make(lambda a, b: (1 / (a - 2), b), range(4), [0.1 + 0.2])
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (3, "gave 3. It must give 2 numbers: a payoff for Row and Column"),
        (None, "Is a return missing"),
        ((1, 2, 3), "must give 2 numbers"),
        ({1, 2}, "must give 2 numbers"),
        ("12", "must give 2 numbers"),
        ({"Row": 1}, "must give 2 numbers"),
        ((1, float("nan")), "nan is not a finite number"),
        ((1, [2]), "not a finite number"),
    ],
)
def test_a_wrong_answer_names_the_cell(answer, words):
    with pytest.raises(tl.GameError, match=f"Where Row plays 1 and Column plays y.*{words}"):
        make(lambda a, b: answer if (a, b) == (1, "y") else (0, 0), range(3), ["x", "y"])


@pytest.mark.parametrize(
    ("arguments", "players", "words"),
    [
        (([[1, 2]], [1], [1]), None, "Give a function first"),
        ((never,), None, "a list of strategies for each player"),
        ((never, [1]), ["Ann", "Bob"], "strategies for 1 player, but players has 2"),
        ((never, 6, 6), None, "Row's strategies as a list"),
        ((never, [1], "HT"), None, "Column's strategies as a list"),
        ((never, [1], {1, 2}), None, "A set has no order"),
        ((never, [1], []), None, "Column has no strategies"),
        ((never, [1, 1.0], [1]), None, "Two of Row's strategies are called '1'"),
    ],
)
def test_bad_arguments_are_refused_before_any_call(arguments, players, words):
    with pytest.raises(tl.GameError, match=words):
        make(*arguments, players=players)
