"""`tl.position_editor`: set up any position of Shadows of Macao by clicking."""

from pathlib import Path
from typing import Any

import ipywidgets

from triadlib.games.macao import new_game, to_dict
from triadlib.games.macao.state import Macao
from triadlib.games.macao.widgets.editor_model import Editing
from triadlib.search import bots
from triadlib.widgets.explore import explore
from triadlib.widgets.panel import Panel, styles
from triadlib.widgets.table.widget import table


def position_editor(state: Macao | None = None) -> "PositionEditor":
    """An editor that starts from this state, with its deck and its rules, or from a deal."""
    state = new_game(seed=0) if state is None else state
    to_dict(state)  # refuses another game, and the middle of a turn
    return PositionEditor(Editing(state))


class PositionEditor(ipywidgets.VBox):
    """The editor, and below it the table or the tree that it was last handed to."""

    children: Any

    def __init__(self, model: Editing) -> None:
        self._model, self._panel = model, _EditorPanel(model)
        super().__init__([self._panel])
        model.on_hand_over = self._hand_over

    @property
    def state(self) -> Macao:
        """The position as it now stands."""
        return self._model.state

    def _hand_over(self, where: str) -> None:
        state = self.state
        others = [seat for seat in range(len(state.players)) if seat != state._turn]
        seated = dict.fromkeys(others, bots.mcts(500)) if where == "bots" else None
        old = self.children[1:]
        self.children = [self._panel, explore(state) if where == "tree" else table(state, seated)]
        _close(old)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        still, _ = self._panel._repr_mimebundle_(**options)
        return {**super()._repr_mimebundle_(**options), "text/html": still["text/html"]}

    def __repr__(self) -> str:
        return f"<PositionEditor of {repr(self.state)[1:]}"


class _EditorPanel(Panel[Editing]):
    _css = styles(Path(__file__).with_name("panels.css"))


def _close(widgets: Any) -> None:
    for widget in widgets:
        _close(getattr(widget, "children", ()))
        widget.close()
