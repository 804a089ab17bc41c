from fractions import Fraction

import numpy as np
import pytest

import triadlib as tl
from tests.theory.matrix.oracles import tied_games
from triadlib.core.contract.checks import fingerprint
from triadlib.lab.identity import Digester

pytestmark = pytest.mark.filterwarnings("error")  # pandas warns of look-ups in unsorted labels

m = tl.matrices
SEXES = tl.MatrixGame(
    [[3, 0], [0, 2]], [[2, 0], [0, 3]], players=["Zoe", "<i>Al"], strategies=["Opera", "Football"]
)


def test_a_game_of_two_is_the_books_table_and_comes_back():
    frame = m.prisoners_dilemma().to_frame()
    assert frame.loc["Defect", "Cooperate"] == (5, 0)
    assert (frame.index.name, frame.columns.name) == ("Row", "Column")
    numbered = tl.MatrixGame.from_function(lambda a, b: (a / 3, b), [1, 0], range(3))
    for game in [SEXES, numbered, *tied_games(0, 12)]:
        assert tl.MatrixGame(game.to_frame()) == game


def test_any_other_game_has_a_row_for_each_cell():
    game = tl.MatrixGame.from_function(lambda *cell: cell, [2, 1], [4, 3, 5], [7, 6])
    frame = game.to_frame()
    assert frame.shape == (12, 3)
    assert frame.index.names == list(frame.columns) == list(game.players)
    assert all(tuple(map(str, paid)) == cell for cell, paid in frame.iterrows())
    alone = tl.MatrixGame.from_function(lambda q: -q, [2, 1], players=["Me"]).to_frame()
    assert alone["Me"].to_dict() == {"2": -2, "1": -1}


def test_three_players_are_not_mistaken_for_two_and_the_remedy_works():
    game = m.public_goods()
    frame = game.to_frame()
    with pytest.raises(tl.GameError, match="a row for each cell") as caught:
        tl.MatrixGame(frame)
    remedy = str(caught.value).partition("Write ")[2].rstrip(".")
    assert eval(remedy, {"MatrixGame": tl.MatrixGame, "frame": frame}) == game


def test_equilibria_go_by_name_and_stay_exact():
    for found in SEXES.equilibria(), SEXES.find_equilibria():
        frame = found.to_frame()
        assert list(frame["Zoe", "Opera"]) == [1, 0, Fraction(3, 5)]
        assert list(frame["<i>Al"]["Opera"]) == [1, 0, Fraction(2, 5)]
        assert list(frame["payoff", "<i>Al"]) == [2, 3, Fraction(6, 5)]
        assert found[-1].to_frame().loc[("<i>Al", "Football"), "probability"] == Fraction(3, 5)
    assert SEXES.pure_equilibria().to_frame().equals(SEXES.equilibria().to_frame()[:2])
    keep = m.public_goods().find_equilibria().to_frame()["Player 3", "Keep"]
    assert (list(keep), keep.dtype) == ([1], float)


def test_no_equilibria_keep_their_columns():
    pennies = m.matching_pennies()
    none = pennies.pure_equilibria().to_frame()
    assert none.empty and none.columns.equals(pennies.equilibria().to_frame().columns)


def test_too_many_entries_are_refused():
    with pytest.raises(tl.TooLarge, match="3,200 rows and 3,203 columns"):
        tl.MatrixGame(np.zeros((1, 3200), int)).pure_equilibria().to_frame()


def test_one_equilibrium_shows_who_plays_what():
    for one in SEXES.equilibria()[0], SEXES.pure_equilibria()[0], SEXES.find_equilibria()[0]:
        page = one._repr_html_()
        assert all(text in page for text in ("Zoe", "&lt;i&gt;Al", "Opera", "3, 2"))


def test_a_checkpoint_knows_equilibria_as_it_did_before_they_had_players():
    game = m.chicken()
    held = game.equilibria(), game.pure_equilibria(), game.find_equilibria()
    digests = ["e6d2a4e80635de7f", "9c8c57a65b0485fc", "ece60885a7a4b8da"]
    assert [Digester().digest(each) for each in held] == digests
    assert "Row" not in fingerprint(held[0]) and "Dare" not in fingerprint(held[0])


def test_correlated_advice_and_elimination_steps():
    advice = SEXES.correlated_equilibrium(weights=(0, 1)).to_frame()
    assert advice.loc["Football", "Football"] == pytest.approx(1)
    advice = m.public_goods().correlated_equilibrium().to_frame()
    assert advice.loc[("Keep",) * 3, "probability"] == pytest.approx(1)
    steps = tl.MatrixGame([[3, 0], [0, 3], [1, 1]], [[1, 0], [2, 1], [0, 9]]).eliminate().to_frame()
    assert list(steps.loc[1]) == ["Row", "R3", {"R1": 0.5, "R2": 0.5}, True]
    assert list(SEXES.eliminate().to_frame().columns) == list(steps.columns)
