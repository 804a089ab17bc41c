"""`tl.puzzle`: find the best move on the table, in any game without secrets."""

from collections.abc import Iterable, Mapping
from typing import Any

from triadlib.core.state import State
from triadlib.core.words import counted, quoted
from triadlib.widgets.panel import Panel, styles
from triadlib.widgets.puzzle.model import Problem, PuzzleModel, checked


def puzzle(puzzles: Any) -> "PuzzleTable":
    """A table at which a student looks for the best move, and exact search judges each try.

    Parameters
    ----------
    puzzles : State, dict, record or iterable of these
        One puzzle, or several in turn, such as `macao.puzzles()`. A dict or record has a `state`
        and any of `title`, `question`, `hint` and `explanation`. The student plays the side to
        move, in a game of perfect information.

    Returns
    -------
    PuzzleTable
        The widget. Its `solved` lists the puzzles that were solved.
    """
    several = isinstance(puzzles, Iterable) and not _is_one(puzzles)
    problems = [_problem(given) for given in (puzzles if several else [puzzles])]
    if not problems:
        raise ValueError("Give at least one puzzle.")
    return PuzzleTable(PuzzleModel(problems))


class PuzzleTable(Panel[PuzzleModel]):
    """The widget that `tl.puzzle` returns."""

    _css = styles("table/table.css", "puzzle/puzzle.css")

    @property
    def solved(self) -> list[str]:
        """The titles of the puzzles whose best move has been found."""
        return [self._model.problems[number].title for number in sorted(self._model.solved)]

    def __repr__(self) -> str:
        return f"<{counted(len(self._model.problems), 'puzzle')}, {len(self.solved)} solved>"


def _is_one(given: object) -> bool:
    return isinstance(given, State | Mapping | str) or hasattr(given, "state")


def _problem(given: Any) -> Problem:
    if isinstance(given, State):
        return checked(Problem(given))
    if not isinstance(given, Mapping):
        given = {
            key: getattr(given, key) for key in Problem._fields if hasattr(given, key)
        } or given
    if not isinstance(given, Mapping) or "state" not in given:
        raise ValueError(
            'A puzzle is a state, or a dict such as {"state": state, "question": "Win."}, or one '
            f"of macao.puzzles(), not {quoted(given)}."
        )
    return checked(Problem(**{key: given[key] for key in Problem._fields if key in given}))
