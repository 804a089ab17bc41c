import numpy as np
import pytest

import triadlib as tl
from tests.theory.matrix.oracles import table, tied_games

GAME = tl.MatrixGame(table("3 3; 2 5; 0 6"), table("3 2; 2 6; 3 1"))


def test_the_path_is_the_one_in_von_stengels_book():
    model = tl.explore(GAME.find_equilibrium(1))._model
    points = ["0 1 0; 0 0", "0 1 0; 0 1", "0 1/3 2/3; 0 1", "0 1/3 2/3; 1/3 2/3"]
    assert [list(map(list, mixes)) for mixes in model.mixes[1:]] == list(map(table, points))
    assert [pivot.picked_up for pivot in model.pivots] == [4, 2, 3, 1]
    model.act("by", "1")
    assert model.explanation() == (
        "Row begins to play 1 (R2), until 4 (C2) is a best response. "
        "Label 4 is now held twice, so Column drops it."
    )
    assert model.html().count("tl-twice") == model.html().count("tl-missing") == 1
    model.act("go", "99")
    assert "this is an equilibrium" in model.html() and "tl-missing" not in model.html()
    model.act("label", "0")
    assert model.done == 0 and model.mixes[-1] == ((1, 0, 0), (1, 0))


def test_every_step_of_games_with_ties_is_drawn():
    for game in tied_games(seed=3, count=30):
        found = game.find_equilibrium()
        model = tl.explore(found)._model
        for step in range(len(model.mixes)):
            model.act("go", str(step))
            assert model.html().count("<svg") == 2 * (max(game.shape) <= 3)
        assert model.mixes[-1] == found.strategies


def test_names_stay_text_and_other_answers_are_refused():
    game = tl.MatrixGame([[1, -1], [-1, 1]], players=["<i>", "<u>"], strategies=["<s>", "x"])
    html = tl.explore(game.find_equilibrium())._model.html()
    assert not any(name in html for name in ("<i>", "<u>", "<s>")) and "&lt;s&gt;" in html
    with pytest.raises(tl.GameError, match="found by the logit path"):
        tl.explore(tl.matrices.public_goods(players=3).find_equilibrium())
    with pytest.raises(tl.TooLarge, match="40 strategies"):
        tl.explore(tl.MatrixGame(np.eye(21), np.eye(21)).find_equilibrium())
