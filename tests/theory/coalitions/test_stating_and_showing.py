import pickle
from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest

import triadlib as tl

Game = tl.CoalitionGame
GAME = Game("ABC", {"AB": 60, "AC": 40, "BC": 20, "ABC": 72})


@pytest.mark.parametrize("key", [(1, 2), (2, 1), frozenset({1, 2}), "12", "2, 1", "{1,2}", "1+2"])
def test_a_coalition_may_be_typed_in_many_ways(key):
    for players in [1, 2, 3], {3, 2, 1}, np.arange(1, 4):
        game = Game(players, {key: 5, 3: 1, (): 0, (1, 2, 3): 9})
        assert list(game.to_frame().worth) == [0, 0, 1, 5, 0, 0, 9]
        assert list(game.shapley()) == [1, 2, 3] and game.worth([2, 1]) == 5
    assert "worth 0: 4 coalitions" in game._repr_html_()


def test_names_may_be_long_or_be_tuples():
    game = Game(["Ann", "Ann Lee", (0, 1)], {"Ann Lee": 1, (0, 1): 2, "Ann, Ann Lee, (0, 1)": 6})
    assert list(game.to_frame().worth) == [0, 1, 2, 0, 0, 0, 6]
    assert (
        list(game.nucleolus().to_frame().index) == list(game.core().to_frame()) == [*game.players]
    )


def test_numpy_pandas_and_floats_mean_what_they_say():
    assert Game("ABC", GAME.to_frame().worth).shapley() == GAME.shapley()
    assert GAME.check(pd.Series({"C": 6, "B": 23, "A": 43})) and GAME.check(pd.Series([43, 23, 6]))
    assert Game("ABC", lambda S: 0.1 * len(S)).core() == (dict.fromkeys("ABC", F(1, 10)),)
    assert Game("AB", lambda S: np.int8(len(S)) > 1).worth("AB") == 1
    assert Game.weighted_vote(pd.Series({"x": 0.7, "y": 0.1, "z": 0.2}), 0.8).worth("xy") == 1


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: Game(3, len), "List the players"),
        (lambda: Game("A, B", len), "as a list"),
        (lambda: Game([], len), "at least one"),
        (lambda: Game("AA", len), "'A' is there twice"),
        (lambda: Game([["A"]], len), "cannot name a player"),
        (lambda: Game("AB", [1, 2, 3]), "must be a function"),
        (lambda: Game("AB", {"A": 1}), "all the players are worth together"),
        (lambda: Game("AB", {"AB": 1, "BA": 2}), "twice, worth 1 and then, as 'BA', 2"),
        (lambda: Game("AB", {"AB": 1, "": 2}), "empty coalition"),
        (lambda: Game("AB", {"AC": 1}), "'AC' is neither"),
        (lambda: Game("AB", {("A", "A"): 1}), "twice"),
        (lambda: Game(["Ann", "Bob"], {("Ann", "Bop"): 1}), "Did you mean 'Bob'"),
        (lambda: Game(["A", "B", "AB"], {"AB": 1}), "could mean"),
        (lambda: Game(range(1, 13), {"12": 1}), "could mean"),
        (lambda: Game("AB", {"AB": float("nan")}), "{A, B} must be a number"),
        (lambda: Game("AB", lambda S: None), "{A} must be a number, not None"),
        (lambda: Game("AB", lambda S: 1 / (len(S) - 2)), "{A, B}, with ZeroDivisionError"),
        (lambda: Game.weighted_vote(3, [2, 1]), "the weights as a list"),
        (lambda: Game.weighted_vote([2, -1], 1), "2 is negative"),
        (lambda: Game.weighted_vote([2, 1], 4), "total weight, 3, not 4"),
        (lambda: GAME.check([1, 2]), "has 2 shares"),
        (lambda: GAME.check({"A": 1, "B": 1, "D": 1}), "'D', in the split"),
        (lambda: GAME.check({1, 2, 3}), "no order"),
        (lambda: Game("AB", len).plot(), "three players, not 2"),
    ],
)
def test_bad_input_is_refused_with_the_cause(attempt, cause):
    with pytest.raises(tl.GameError) as refusal:
        attempt()
    assert cause in str(refusal.value)


def test_the_shapley_value_shows_its_orders():
    html = GAME.shapley()._repr_html_()
    assert "<td>B, C, A</td><td>52</td><td>0</td><td>20</td>" in html
    assert "<td>Average</td><td>34</td><td>24</td><td>14</td>" in html
    assert "<td>1/5</td><td>0.2</td>" in Game.weighted_vote([1] * 5, 3).shapley()._repr_html_()


def test_names_stay_text_and_results_can_be_stored():
    game = Game(["<i>", "$x$", "C"], lambda S: len(S) ** 2)
    for result in game, game.shapley(), game.banzhaf(), game.core(), game.check([0, 0, 9]):
        assert "<i>" not in result._repr_html_() and "&lt;i&gt;" in result._repr_html_()
        assert repr(pickle.loads(pickle.dumps(result))) == repr(result)
    words = str(game.plot().to_dict())
    assert "<i>" not in words and "$x$" not in words


def test_the_triangle_puts_each_point_at_its_shares():
    traces = {trace.name: trace for trace in GAME.plot().data}

    def splits(name):
        points = zip(traces[name].x, np.array(traces[name].y) / (3**0.5 / 2), strict=True)
        return {(round(72 * up), round(72 * (x - up / 2))) for x, up in points}  # A's and C's

    assert splits("Core") == {(52, 0), (52, 12), (40, 0), (28, 12)}
    assert splits("Shapley value (34, 24, 14)") == {(34, 14)}
    assert splits("Nucleolus (43, 23, 6)") == {(43, 6)}
    assert splits("x(A, B) ≥ 60") == {(60, 12), (0, 12)}


@pytest.mark.parametrize(
    ("game", "title", "drawn"),
    [
        (Game.weighted_vote([1, 1, 1], 2), "empty", "Nucleolus (1/3, 1/3, 1/3)"),
        (Game.weighted_vote([2, 1, 1], 3), "one point", "Core (1, 0, 0)"),
        (Game.weighted_vote([2, 2, 1], 4), "a segment", "Core"),
        (Game("ABC", len), "one point", "Core (1, 1, 1)"),
        (Game("ABC", {"AB": 9, "ABC": 6}), "empty", "x(A, B) ≥ 9"),
        (Game("ABC", lambda S: 2), "empty, and there is no imputation", "x(A) ≥ 2"),
    ],
)
def test_the_triangle_copes_with_thin_cores(game, title, drawn):
    plot = game.plot()
    assert plot.layout.title.text == f"The core is {title}"
    assert drawn in [trace.name for trace in plot.data]
