"""`tl.review`, and what it returns."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from contextlib import closing
from functools import cached_property
from typing import TYPE_CHECKING

from triadlib.core.errors import GameError
from triadlib.core.files import FilePath
from triadlib.core.match import Match
from triadlib.core.progress import progress
from triadlib.core.state import mover_name
from triadlib.core.turns import Turn
from triadlib.core.words import checked_seed, counted, quoted, whole_number
from triadlib.lab.review.page import write_review
from triadlib.lab.review.running import Finding, Task, findings
from triadlib.lab.review.story import Story, rolls
from triadlib.search.analysis.evaluate import check_effort

if TYPE_CHECKING:
    from pandas import DataFrame
    from plotly.graph_objects import Figure

_COLUMNS = {"player": str, "move": str, "best": str}
_NUMBERS = {"value": float, "loss": float, "error": float, "mistake": bool}


def review(match: Match, effort: float = 1, seed: int = 0, workers: int | None = None) -> Review:
    """Go through a game, and find where it was won and lost, by skill and by luck.

    A long review shows its progress. Interrupt it, and it returns the moves that are done.

    Parameters
    ----------
    match : Match
        The game, up to its cursor. A table or an analysis board stands for its match.
    effort : float, default 1
        For each move, as in `tl.evaluate`.
    seed : int, default 0
        The same seed and effort give the same review, with any number of workers.
    workers : int, optional
        How many processes share the moves. By default a long review uses every core.

    Returns
    -------
    Review
        Give it to `tl.analysis_board` to step through it.

    Examples
    --------
    >>> import triadlib as tl
    >>> from triadlib.games import classics
    >>> match = tl.Match(classics.tic_tac_toe())
    >>> match.play(1, 2, 5, 9, 4, 6, 7)
    >>> moves = tl.review(match).moves
    >>> moves.loc[moves["mistake"], ["player", "move", "best", "loss"]].to_dict("index")
    {2: {'player': 'O', 'move': '2', 'best': '5', 'loss': 1.0}}
    """
    match = getattr(match, "match", match)
    if not isinstance(match, Match):
        raise GameError(f"tl.review needs a Match whose moves were played, not {quoted(match)}.")
    check_effort(effort)
    seed = checked_seed(seed)
    workers = None if workers is None else whole_number("workers", workers, least=1)
    turns = match._turn.line()
    played = [[turn.steps[0][1]] for turn in turns[1:]] + [[]]
    tasks = [
        Task(t.state, m, rolls(t), effort, seed, match.start)
        for t, m in zip(turns, played, strict=True)
    ]
    found: list[Finding] = []
    try:
        with closing(findings(tasks, workers)) as each, progress("Review", each, len(tasks)) as bar:
            found.extend(bar)
    except KeyboardInterrupt:
        done = f"the first {min(len(found), len(turns) - 1)} of {counted(len(turns) - 1, 'move')}"
        print(f"Interrupted: this review covers {done}.", file=sys.stderr)
    return Review(match, turns, found, effort)


class Review:
    """What `tl.review` found. In a cell it shows its summary."""

    def __init__(
        self, match: Match, turns: Sequence[Turn], found: list[Finding], effort: float
    ) -> None:
        self._match, self._effort = match, effort
        found = [*found, (None, None)][: len(turns)]  # where an interrupt left off
        self._story = Story(turns[: len(found)], *zip(*found, strict=True))

    @cached_property
    def moves(self) -> DataFrame:
        """A row per player's move, numbered from 1.

        "player" made the "move", which had that "value" to them, where the "best" was worth "loss"
        more. "error" is half a 95% interval for the loss. A move is a "mistake" if its loss, less
        the error, is over 0.08 of the range of payoffs.
        """
        from pandas import DataFrame, RangeIndex

        rows = []
        for moment in self._story.moments:
            if (found := moment.evaluation) and (played := moment.played):
                loss, error = found.loss(played.move)
                best = found.best if loss else played
                texts = mover_name(moment.state), str(played.move), str(best.move)
                rows.append((*texts, played.value, loss, error, moment.is_mistake))
        index = RangeIndex(1, len(rows) + 1, name="number")
        return DataFrame(rows, index, [*_COLUMNS, *_NUMBERS]).astype(_COLUMNS | _NUMBERS)

    def summary(self) -> DataFrame:
        """Each player's result, split into luck and skill.

        Returns
        -------
        pandas.DataFrame
            A row per player, in which the first five columns add up to the "end". From the value
            at the "start", "luck" is what chance's moves changed, and "own_moves" and
            "other_moves" what the players' did. "revised" is what is left when the search changes
            its mind from one move to the next, which is 0 where all is exact.
        """
        from pandas import DataFrame, Index

        return DataFrame(self._story.accounts(), Index(self._story.players, name="player"))

    def plot(self) -> Figure:
        """The chance of winning through the game, with the mistakes and the luck marked.

        Returns
        -------
        plotly.graph_objects.Figure
            In a game whose payoffs are not shares of a win, it shows the expected payoff.
        """
        from triadlib.lab.review.figure import review_figure

        return review_figure(self._story)

    def save(self, path: FilePath) -> None:
        """Write one page on which to step through the game, with no kernel and no network.

        Parameters
        ----------
        path : str or path-like
            An .html file. Under imperfect information it shows each move as its maker saw it.
        """
        write_review(path, self._story)

    def __repr__(self) -> str:
        story = self._story
        moves, mistakes = len(story.moments) - 1, len(story.mistakes)
        game = type(story.moments[0].state).__name__
        return f"<Review of {game}: {counted(moves, 'move')}, {counted(mistakes, 'mistake')}>"

    def _repr_html_(self) -> str:
        return self.summary().to_html(float_format="{:.2f}".format)
