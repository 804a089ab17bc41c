"""`tl.table`: play any game by clicking."""

from collections.abc import Mapping
from typing import Any

from triadlib.core.match import Match
from triadlib.core.state import State
from triadlib.widgets.panel import Panel, styles
from triadlib.widgets.table.model import Bot, TableModel


def table(
    match: Match | State, bots: Mapping[Any, Bot] | None = None, viewer: int | str | None = None
) -> "Table":
    """A table for a match, or for a new match from a state.

    `bots` maps seats or names to functions `(state, rng) -> move`; people play the other seats.
    In a game with secrets it shows what `viewer` may see: by default, the human to move.
    """
    match = match if isinstance(match, Match) else Match(match)
    return Table(TableModel(match, {} if bots is None else bots, viewer))


class Table(Panel[TableModel]):
    _css = styles("table/table.css")

    def __init__(self, model: TableModel) -> None:
        super().__init__(model)
        model.on_move = self._redraw

    @property
    def match(self) -> Match:
        """The match on the table. "New game" puts another there, and leaves the old one whole."""
        return self._model.match

    def _viewer(self) -> int | None:
        return self._model.viewer

    def __repr__(self) -> str:
        return f"<Table for {repr(self.match)[1:]}"
