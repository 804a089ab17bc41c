from fractions import Fraction

import numpy as np
import pytest

import triadlib as tl
from tests.widgets.explorers import figure

m = tl.matrices


def act(editor, name, value="", position=None):
    editor._receive(None, {"act": name, "value": value, "position": position}, None)
    return editor._error


def test_an_edit_changes_the_game_its_equilibria_and_its_picture():
    editor = tl.explore(m.prisoners_dilemma())
    assert act(editor, "payoff", "0 0 0:6") == act(editor, "payoff", "1 0 0: 11/2 ") == ""
    assert editor.game.expected_payoffs(0, 0) == (6, Fraction(11, 2))
    assert "2/3 Cooperate" in editor._html
    assert figure(editor).data[-1].x == (1, 0, 2 / 3)
    act(editor, "undo"), act(editor, "undo"), act(editor, "undo")
    assert editor.game.title == "Prisoner's dilemma"


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("payoff", "0 0 0:lots", "not a number"),
        ("payoff", "0 0 0:1e999999999", "too long"),
        ("rename", "0 0:Dare", "its own name"),
        ("rename", "0 0: ", "needs a name"),
    ],
)
def test_a_bad_edit_is_explained_and_changes_nothing(name, value, words):
    editor = tl.explore(m.chicken())
    assert words in act(editor, name, value)
    assert editor.game == m.chicken()


def test_linked_edits_keep_a_game_symmetric_or_zero_sum():
    editor = tl.explore(m.chicken())
    for name, value in [
        ("link", "symmetric"),
        ("add", "0"),
        ("payoff", "0 2 0:9"),
        ("rename", "1 2:a:b"),
    ]:
        assert act(editor, name, value) == ""
    assert editor.game.payoffs[1].T.tolist() == [[6, 2, 0], [7, 0, 0], [9, 0, 0]]
    assert editor.game.strategies == (("Swerve", "Dare", "a:b"),) * 2
    for name, value in [
        ("classic", "matching_pennies"),
        ("link", "zero-sum"),
        ("payoff", "1 0 1:4"),
    ]:
        act(editor, name, value)
    assert editor.game.expected_payoffs(0, 1) == (-4, 4)


def test_the_picture_gives_way_while_it_does_not_suit_the_game():
    editor = tl.explore(m.chicken(), picture="replicator")
    act(editor, "add", "1")
    assert figure(editor).layout.title.text == "Column's replies"
    act(editor, "drop", "1")
    assert figure(editor).layout.title.text == "Replicator dynamics"
    act(editor, "payoff", "0 0 2:5", position=1)  # typed into the column that has gone
    assert editor.game == m.chicken()


def test_no_stale_picture_stays_when_a_new_one_cannot_be_drawn():
    editor = tl.explore(m.chicken(), picture="payoffs")
    assert "Scale them down" in act(editor, "payoff", "0 0 0:1e400")
    assert figure(editor).data == ()
    assert 'value="1e400"' in editor._html


def test_three_players_get_pure_equilibria_and_are_told_so():
    editor = tl.explore(m.public_goods())
    assert act(editor, "payoff", "2 1 1 0:5") == ""
    assert "1 pure equilibrium" in editor._html
    assert "not computed" in editor._html
    assert editor.game.pure_equilibria()[0].payoffs[2] == 5


def test_games_too_large_for_the_widgets_are_refused():
    game = tl.MatrixGame(np.zeros((21, 21)))
    with pytest.raises(tl.TooLarge, match="150 cells"):
        tl.explore(game)
    with pytest.raises(tl.TooLarge, match="print"):
        tl.explore(game.eliminate())


def test_the_stepper_proves_each_step_against_what_is_left():
    game = tl.MatrixGame([[3, 0, 0], [0, 3, 0], [1, 1, 9]], [[1, 2, 0], [2, 1, 0], [1, 1, 0]])
    stepper = tl.explore(game.eliminate())
    model = stepper._model
    assert "For Column, C3 is strictly dominated by C1." in model.html()
    model.act("by", "1")
    assert stepper.game.shape == (3, 2)
    assert all(
        f"<td>1</td><td>&lt;</td><td>1/2 × {a} + 1/2 × {b} = 3/2</td>" in model.html()
        for a, b in [(3, 0), (0, 3)]
    )
    model.act("go", "99")
    assert stepper.game == game.eliminate().game
    assert "no strategy is strictly dominated" in model.html()


def test_the_stepper_can_take_another_order():
    game = tl.MatrixGame([[3, 2], [1, 0], [0, 1]], [[2, 2], [1, 0], [0, 1]])
    model = tl.explore(game.eliminate(weak=True))._model
    model.act("by", "1")
    assert [step.strategy for step in model.choices()] == ["C1"]
    model.act("instead", "0")
    model.act("go", "3")
    assert model.game.strategies == (("R1",), ("C2",))
