"""`tl.analysis_board`: play a game or step through it, and see why it is won."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from triadlib.core.files import FilePath
from triadlib.core.match import Match
from triadlib.core.seats import Bot
from triadlib.core.state import State
from triadlib.lab.review import curve
from triadlib.lab.review.review import Review
from triadlib.widgets.analyst import OPENING, Urgency
from triadlib.widgets.board.view import BoardView
from triadlib.widgets.panel import styles
from triadlib.widgets.table.widget import Table


def analysis_board(
    match: Match | State | Review,
    bots: Mapping[Any, Bot] | None = None,
    viewer: int | str | None = None,
) -> "AnalysisBoard":
    """The table, the tree, the ways to pay and the chance of winning, on one screen.

    Play on it, or step through a game and try its mistakes again. Values come from `tl.evaluate`:
    rough ones at once, and better ones while the board is left alone.

    Parameters
    ----------
    match : Match, State or Review
        The match, or the state from which to start one. A review brings its match and its values.
    bots : dict, optional
        A bot, `(state, rng) -> move`, by seat or by player's name. People play the other seats.
    viewer : int or str, optional
        Under imperfect information, whose view to show. By default, that of the human to move,
        and once the game is over, that of each move's maker.

    Returns
    -------
    AnalysisBoard
        The widget. Its `match` follows the clicks, and it can stand wherever a table can.

    Examples
    --------
    >>> import triadlib as tl
    >>> from triadlib.games import classics
    >>> tl.analysis_board(classics.tic_tac_toe(), bots={"O": tl.bots.expert()})
    <AnalysisBoard for Match of TicTacToe after 0 moves: X to move>
    """
    review = match if isinstance(match, Review) else None
    played = review._match if review else getattr(match, "match", match)
    played = played if isinstance(played, Match) else Match(played)  # type: ignore[arg-type]
    model = BoardView(played, {} if bots is None else bots, viewer)
    if review:
        model.learn_from(review._story, review._effort)
    # So that even a still picture has a tree.
    model.analyst.finish(model.html, Urgency.AHEAD, OPENING)
    return AnalysisBoard(model)


class AnalysisBoard(Table):
    """The widget that `tl.analysis_board` returns."""

    _model: BoardView
    _css = styles(
        "table/table.css",
        "tree/trees.css",
        Path(curve.__file__).with_suffix(".css"),
        "board/board.css",
    )
    _esm = f"{Table._esm}\n{Path(__file__).with_name('board.js').read_text(encoding='utf-8')}"

    def save(self, path: FilePath) -> None:
        """Finish the review, and write it as one page that needs no kernel and no network.

        Parameters
        ----------
        path : str or path-like
            An .html file.
        """
        self._model.save(path)
        self._redraw()
