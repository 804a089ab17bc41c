"""Showing a student the very code that runs, or a game that does not give its answer away."""

import inspect
import textwrap
from typing import Any

from triadlib.core.markup import tag
from triadlib.core.words import did_you_mean, listed, quoted
from triadlib.payments.hall import can_pay
from triadlib.search.alphabeta import AlphaBeta
from triadlib.search.mcts import Mcts, ucb
from triadlib.search.minimax import Minimax
from triadlib.theory.cfr import vanilla
from triadlib.theory.matrix.game import MatrixGame

# A lesson asks by name, so that it outlives a move of these private methods.
_ALGORITHMS: dict[str, list[Any]] = {
    "minimax": [Minimax.search],
    "chance": [Minimax.average],
    "alphabeta": [AlphaBeta.search],
    "mcts": [
        Mcts.iterate,
        Mcts.select,
        Mcts.expand,
        Mcts.simulate,
        Mcts.backpropagate,
        Mcts.best_child,
        ucb,
    ],
    "cfr": [vanilla.regret_matching, vanilla.Learner, vanilla.walk, vanilla.vanilla_cfr],
    "paying": [can_pay],
}


class Listing:
    def __init__(self, text: str) -> None:
        self._text = text

    def __repr__(self) -> str:
        return self._text

    def _repr_markdown_(self) -> str:
        return f"````python\n{self._text}\n````"


def source(*things: Any) -> Listing:
    """Source code, in colour when a cell shows it.

    Parameters
    ----------
    *things : function, method, class or str
        What to show. A name gives the heart of one of the library's algorithms: "minimax",
        "chance" (expectiminimax), "alphabeta", "mcts", "cfr" or "paying".
    """
    return Listing("\n\n".join(map(_text, things)))


def _text(thing: Any) -> str:
    if isinstance(thing, str):
        if thing not in _ALGORITHMS:
            raise ValueError(
                f"No algorithm is called {quoted(thing)}.{did_you_mean(thing, _ALGORITHMS)} "
                f"Give {listed(map(repr, _ALGORITHMS), 'or')}, or a function without quotes."
            )
        return "\n\n".join(map(_text, _ALGORITHMS[thing]))
    try:
        return textwrap.dedent(inspect.getsource(thing)).rstrip()
    except (TypeError, OSError):
        raise ValueError(
            f"Python has no source for {quoted(thing)}. Give a function, a method or a class "
            "that was written in a file, and do not call it."
        ) from None


class Unmarked:
    def __init__(self, game: MatrixGame) -> None:
        self._game = game

    def __repr__(self) -> str:
        return repr(self._game)

    def _repr_html_(self) -> str:
        from triadlib.theory.matrix.figures.tables import grid, payoffs_in, standalone

        game, marks = self._game, [False] * len(self._game.players)
        return standalone(grid(game, lambda cell: tag("td", payoffs_in(game, cell, marks, "u"))))


def unmarked(game: MatrixGame) -> Unmarked:
    """A matrix game's table for a cell to show, with no best response or equilibrium marked.

    Parameters
    ----------
    game : MatrixGame
        The game that a question is about.
    """
    if not isinstance(game, MatrixGame):
        raise TypeError(f"unmarked needs a MatrixGame, not {quoted(game)}.")
    return Unmarked(game)
