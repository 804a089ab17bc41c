import copy
import pickle
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import triadlib as tl

A, B = [[3, 0], [5, 1]], [[3, 5], [0, 1]]


@pytest.mark.parametrize(
    "tables",
    [
        (np.array(A), np.array(B, dtype=np.uint8)),
        (pd.DataFrame(A), pd.DataFrame(B, dtype="Int64")),
        ([["3", "0"], ["10/2", "1.0"]], [np.array(row) for row in B]),
        ([[(3, 3), (0, 5)], [(5, 0), (1, 1)]],),
        (pd.DataFrame([[(3, 3), (0, 5)], [(5, 0), (1, 1)]]),),
    ],
)
def test_every_way_of_typing_a_table_gives_the_same_game(tables):
    game = tl.MatrixGame(*tables)
    assert game == tl.MatrixGame(A, B)
    assert hash(game) == hash(tl.MatrixGame(A, B))
    assert [each.tolist() for each in game.payoffs] == [A, B]
    assert {type(payoff) for each in game.payoffs for payoff in each.flat} == {Fraction}


def test_numbers_mean_what_was_typed():
    frame = pd.DataFrame({"a": [2**60 + 1], "b": np.float32([0.1]), "c": [1 / 3]})
    first, second = tl.MatrixGame(frame).payoffs
    assert first.tolist() == (-second).tolist() == [[2**60 + 1, Fraction(1, 10), Fraction(1, 3)]]


def test_dataframes_name_things_and_are_lined_up_by_label():
    a = pd.DataFrame(A, index=["up", "down"], columns=["left", "right"])
    a = a.rename_axis(index="Ann", columns="Bob")
    game = tl.MatrixGame(a, pd.DataFrame(B, index=a.index, columns=a.columns).iloc[::-1, ::-1])
    assert game == tl.MatrixGame(A, B, players=["Ann", "Bob"], strategies=a.axes)
    with pytest.raises(tl.GameError, match="labelled"):
        tl.MatrixGame(a, a.T)


def test_names_count_in_equality_but_the_title_does_not():
    game = tl.MatrixGame(A, B, strategies=["Cooperate", "Defect"])
    assert game == tl.matrices.prisoners_dilemma() != tl.MatrixGame(A, B)
    assert game != tl.MatrixGame(B, A, strategies=game.strategies)


@pytest.mark.parametrize(
    "again", [copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
def test_a_game_and_its_copies_cannot_be_changed(again):
    given = np.array(A, dtype=object)
    game = tl.MatrixGame(given, B)
    given[0, 0] = 99
    for each in (game, again(game)):
        with pytest.raises(ValueError, match="read-only"):
            each.payoffs[0][0, 0] = 99
        with pytest.raises(AttributeError):
            each.title = "new"
        assert each == tl.MatrixGame(A, B)


@pytest.mark.parametrize(
    ("tables", "names", "words"),
    [
        ((), {}, "needs payoffs"),
        ((5,), {}, "list of rows"),
        (([],), {}, "empty"),
        (([[]],), {}, "empty"),
        (([1, 2],), {}, "rows and columns"),
        (([A, B],), {}, "one table for each player"),
        (([[1, 2], [3]],), {}, "row 2 should have 2 entries"),
        ((A, [[1, 2], [3, "x"]]), {}, "Table 2, row 2, column 2: 'x' is not a number"),
        (([[1, float("nan")]],), {}, "row 1, column 2: nan"),
        (([[1, None]],), {}, "row 1, column 2"),
        ((A, [[1, 2, 3]]), {}, "2×2 and 1×3"),
        ((A, B, A), {}, "3 dimensions"),
        ((A, B), {"players": ["Ann"]}, "2 players"),
        ((A, B), {"players": "AB"}, "list of names"),
        ((A, B), {"players": ["Ann", "Ann"]}, "called 'Ann'"),
        ((A, B), {"strategies": ["a", "b", "c"]}, "2 strategies.*3 names"),
        ((A, B), {"strategies": [["a", "b"]]}, "each of the 2 players"),
        ((A, B), {"strategies": {"a", "b"}}, "list of names"),
        ((A, B), {"strategies": [["a", "b"], [1, "1"]]}, "Column's strategies"),
    ],
)
def test_a_bad_table_is_explained(tables, names, words):
    with pytest.raises(tl.GameError, match=words):
        tl.MatrixGame(*tables, **names)


@pytest.mark.parametrize("table", [[[0] * 10**4] * 10**4, [["1e999999999"]]], ids=["wide", "long"])
def test_a_huge_table_or_number_is_refused(table):
    with pytest.raises(tl.TooLarge):
        tl.MatrixGame(table)


def test_expected_payoffs_and_best_responses():
    game = tl.matrices.battle_of_the_sexes()
    assert game.expected_payoffs("Opera", "Opera") == (3, 2)
    assert game.expected_payoffs([0.6, 0.4], {"Opera": 0.4, 1: "3/5"}) == (Fraction(6, 5),) * 2
    assert game.best_responses("Row", [0.4, 0.6]) == ("Opera", "Football")
    assert tl.matrices.chicken().best_responses(0, [1 - 1 / 3, 1 / 3]) == ("Swerve", "Dare")
    assert game.best_responses(1, [0.5, 0.5]) == ("Football",)
    assert tl.matrices.public_goods().best_responses(1, "Give", "Keep") == ("Keep",)
    for choices, words in [
        (["Opra", 0], "Did you mean 'Opera'"),
        ([[0.5, 0.4], 0], "add up to 1, not 9/10"),
        ([[2, -1], 0], "negative"),
        ([[1], 0], "needs 2 probabilities"),
        ([0], "2 choices, not 1"),
    ]:
        with pytest.raises(tl.GameError, match=words):
            game.expected_payoffs(*choices)


def test_a_game_may_have_one_player():
    game = tl.MatrixGame([1, 3, 3], players=["Solo"], strategies=[["a", "b", "c"]])
    assert game.eliminate().game.strategies == (("b", "c"),)
    assert len(game.pure_equilibria()) == len(game.pareto_outcomes()) == 2
    assert game.security_levels()[0].value == 3 == game.correlated_equilibrium().payoffs[0]
    assert "3*" in str(game)


def test_the_classics_have_their_textbook_answers():
    def rows(game):
        return [" ".join(map(str, each.strategies[0])) for each in game.equilibria()]

    m = tl.matrices
    assert rows(m.prisoners_dilemma()) == ["0 1"]
    assert rows(m.prisoners_dilemma(temptation=2)) == ["1 0", "0 1", "1/2 1/2"]
    assert rows(m.chicken())[-1] == "2/3 1/3"
    assert rows(m.battle_of_the_sexes())[-1] == "3/5 2/5"
    assert rows(m.hawk_dove(value=1, cost=5))[-1] == "1/5 4/5"
    assert rows(m.matching_pennies()) == rows(m.coordination())[-1:] == ["1/2 1/2"]
    assert rows(m.rock_paper_scissors(win=2)) == rows(m.shapley()) == ["1/3 1/3 1/3"]
    assert m.travellers_dilemma(highest=20).eliminate().game.strategies == (("Claim 2",),) * 2
    assert m.public_goods(players=4).expected_payoffs(0, 0, 0, 1) == (1.5, 1.5, 1.5, 2.5)


def test_latex_underlines_best_responses_and_keeps_names_as_text():
    game = tl.MatrixGame([["-1/2", 2]], players=["A&B", "C"], strategies=[["[x]"], ["5%", r"\y_"]])
    assert game.to_latex().splitlines() == [
        r"\begin{tabular}{rr|c|c|}",
        r"\multicolumn{2}{c}{} & \multicolumn{2}{c}{C} \\",
        r"\multicolumn{2}{c}{} & \multicolumn{1}{c}{5\%} & "
        r"\multicolumn{1}{c}{\textbackslash{}y\_} \\ \cline{3-4}",
        r"A\&B & {[}x{]} & $\underline{-1/2}, \underline{1/2}$ & "
        r"$\underline{2}, -2$ \\ \cline{3-4}",
        r"\end{tabular}",
    ]
    assert "underline" not in game.to_latex(best_responses=False)
    assert tl.matrices.public_goods(players=4).to_latex().count(r"\begin") == 4
