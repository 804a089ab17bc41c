"""`tl.position_editor`: set up any position of Shadows of Macao by clicking."""

from pathlib import Path
from typing import Any

import ipywidgets

from triadlib.core.markup import Html, joined
from triadlib.games.macao import new_game, to_dict
from triadlib.games.macao.state import Macao
from triadlib.games.macao.widgets.editor_view import EditorView
from triadlib.search import bots
from triadlib.widgets.explore import explore
from triadlib.widgets.panel import Panel, styles
from triadlib.widgets.still import HasStill
from triadlib.widgets.table.widget import table


def position_editor(state: Macao | None = None) -> "PositionEditor":
    """A widget for setting up any state of Shadows of Macao by clicking.

    Click a card, and then a place. The position can be copied as text, played, or explored.

    Parameters
    ----------
    state : Macao, optional
        The start of a turn to begin from, with its deck and its rules. By default, a deal for two.

    Returns
    -------
    PositionEditor
        Its `.state` is the position as it stands.

    Raises
    ------
    ValueError
        If the state is of another game, or is in the middle of a turn.

    Examples
    --------
    >>> import triadlib as tl
    >>> from triadlib.games import macao
    >>> tl.position_editor(macao.new_game(players=3, seed=1)).state
    <Macao, round 1, Ann to move; coins 0 : 0 : 0>
    """
    state = new_game(seed=0) if state is None else state
    to_dict(state)  # refuses another game, and the middle of a turn
    return PositionEditor(EditorView(state))


class PositionEditor(HasStill, ipywidgets.VBox):
    """The widget that `tl.position_editor` gives. End a cell with it, and later read `state`.

    Attributes
    ----------
    children : tuple of widgets
        The editor, and below it the table or the tree that its position was last handed to.
    """

    children: Any

    def __init__(self, model: EditorView) -> None:
        self._model, self._panel = model, _EditorPanel(model)
        super().__init__([self._panel])
        self._panel._host, self._still_number = self, self._panel._still_number
        model.on_hand_over = self._hand_over

    @property
    def state(self) -> Macao:
        """The position as it now stands."""
        return self._model.state

    def _hand_over(self, where: str) -> None:
        state = self.state
        others = [seat for seat in range(len(state.players)) if seat != state._position.turn]
        seated = dict.fromkeys(others, bots.mcts(500)) if where == "bots" else None
        below = explore(state) if where == "tree" else table(state, seated)
        below._host = self
        old, self.children = self.children[1:], [self._panel, below]
        for widget in old:
            widget.close()

    def _will_be_shown(self) -> None:
        for panel in self.children:
            panel._will_be_shown()

    def _still(self) -> Html:
        return joined(panel._still() for panel in self.children)

    def __repr__(self) -> str:
        return f"<PositionEditor of {repr(self.state)[1:]}"


class _EditorPanel(Panel[EditorView]):
    _css = styles(Path(__file__).with_name("panels.css"))
