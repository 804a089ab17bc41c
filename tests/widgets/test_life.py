"""What every widget does, whatever it shows."""

import gc
import sys
import weakref
from types import SimpleNamespace

import ipywidgets
import pytest

import triadlib as tl
from tests.core.games import Sticks
from tests.widgets.explorers import TEXTBOOK, press, shown
from triadlib.games import classics, macao
from triadlib.widgets import still

VIEW = "application/vnd.jupyter.widget-view+json"


def editor_with_a_table():
    editor = tl.position_editor()
    press(editor.children[0], "hand", "table")
    return editor


WIDGETS = {
    "Table": lambda: tl.table(Sticks()),
    "TreeExplorer": lambda: tl.explore(tl.Match(Sticks())),
    "SearchExplorer": lambda: tl.explore(tl.alphabeta(TEXTBOOK, trace=True)),
    "PaymentExplorer": lambda: tl.explore_payments(tl.Match(macao.new_game(seed=1))),
    "MatrixEditor": lambda: tl.explore(tl.matrices.prisoners_dilemma()),
    "EliminationStepper": lambda: tl.explore(tl.matrices.prisoners_dilemma().eliminate()),
    "InductionStepper": lambda: tl.explore(tl.subgame_perfect(TEXTBOOK)),
    "PolicyEditor": lambda: tl.policy_editor(tl.textbook.entry_deterrence()),
    "RegretExplorer": lambda: tl.explore(tl.cfr(classics.kuhn_poker(), 3)),
    "PuzzleTable": lambda: tl.puzzle(Sticks()),
    "PositionEditor": editor_with_a_table,
    "HouseRules": tl.house_rules,
    "CoveSetup": tl.cove_setup,
    "CoveSale": tl.cove_sale,
    "CoveScorePad": tl.cove_score_pad,
}


@pytest.fixture
def outputs(monkeypatch):
    published = []
    monkeypatch.setattr(
        still,
        "publish_display_data",
        lambda data, metadata=None, **more: published.append((data, metadata, more)),
    )
    return published


def alive():
    gc.collect()
    return sum(isinstance(thing, ipywidgets.Widget) for thing in gc.get_objects())


def test_closing_frees_a_widget_and_all_its_parts(outputs):
    before, widgets = alive(), [make() for make in WIDGETS.values()]
    assert [type(widget).__name__ for widget in widgets] == list(WIDGETS)
    models = [weakref.ref(widget._model) for widget in widgets]
    while widgets:
        widgets[-1]._ipython_display_()
        widgets.pop().close()
    assert alive() <= before and not any(model() for model in models)


@pytest.mark.parametrize("name", WIDGETS)
def test_it_carries_what_colab_needs_and_leaves_a_still_picture(name, outputs, monkeypatch):
    colab = SimpleNamespace(
        enable_custom_widget_manager=lambda: None, _widgets=SimpleNamespace(_installed_url="here")
    )
    monkeypatch.setitem(sys.modules, "google.colab.output", colab)
    WIDGETS[name]()._ipython_display_()
    (widget, metadata, _), (picture, _, _) = outputs
    assert metadata == {VIEW: {"colab": {"custom_widget_manager": {"url": "here"}}}}
    assert VIEW in widget and list(picture) == ["text/html"]
    assert "Run the cell to use it" in picture["text/html"]


def test_the_still_picture_is_renewed_in_place_when_it_has_changed(outputs):
    table = tl.table(Sticks())
    table._ipython_display_()
    table._answer({"event": "rest"})
    press(table, "move", 3)
    table._answer({"event": "rest"})
    _, (first, _, named), (last, _, renamed) = outputs
    assert renamed == {**named, "update": True}
    assert "Ann: 3" in last["text/html"] and "Ann: 3" not in first["text/html"]


@pytest.mark.parametrize("follower", [tl.table, tl.explore, tl.explore_payments])
def test_a_widget_on_no_screen_does_no_work_and_catches_up_when_shown(follower, monkeypatch):
    match = tl.Match(macao.new_game(seed=1), seed=1)
    widget, witness = shown(follower(match)), shown(follower(match))
    widget._answer({"event": "hidden"})
    before, calls = widget._html, []
    for method in ("html", "figure", "start", "show_state"):
        monkeypatch.setattr(widget._model, method, lambda *_: calls.append(1), raising=False)
    match.play("take 1")
    monkeypatch.undo()
    assert not calls and widget._html == before != witness._html
    assert shown(widget)._html == witness._html
