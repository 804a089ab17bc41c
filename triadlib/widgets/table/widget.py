"""`tl.table`: play any game by clicking."""

from collections.abc import Mapping
from typing import Any

from triadlib.core.match import Match
from triadlib.core.seats import Bot
from triadlib.core.state import State
from triadlib.widgets.panel import Panel, styles
from triadlib.widgets.table.model import TableModel
from triadlib.widgets.table.view import TableView


def table(
    match: Match | State, bots: Mapping[Any, Bot] | None = None, viewer: int | str | None = None
) -> "Table":
    """Play any game by clicking.

    Parameters
    ----------
    match : Match or State
        The match to play, or the state from which to start a new one.
    bots : dict, optional
        A bot, `(state, rng) -> move`, by seat or by player's name. People play the other seats.
    viewer : int or str, optional
        Under imperfect information, whose view to show. By default, that of the human to move.

    Returns
    -------
    Table
        The widget. Its `match` follows the clicks.

    Examples
    --------
    >>> import triadlib as tl
    >>> from triadlib.games import classics
    >>> tl.table(classics.tic_tac_toe(), bots={"O": tl.bots.mcts(100)})
    <Table for Match of TicTacToe after 0 moves: X to move>
    """
    match = match if isinstance(match, Match) else Match(match)
    return Table(TableView(match, {} if bots is None else bots, viewer))


class Table(Panel[TableModel]):
    """The widget that `tl.table` returns."""

    _css = styles("table/table.css")

    def __init__(self, model: TableModel) -> None:
        super().__init__(model)
        model.on_move = self._follow

    @property
    def match(self) -> Match:
        """The match on the table. "New game" puts another there, and leaves the old one whole."""
        return self._model.match

    def _viewer(self) -> int | None:
        return self._model.viewer

    def __repr__(self) -> str:
        return f"<{type(self).__name__} for {repr(self.match)[1:]}"
