"""Matrix games to and from Nashpy, an optional package."""

from collections.abc import Iterable
from typing import Any

from triadlib.core.errors import GameError
from triadlib.core.words import counted, quoted
from triadlib.interop.extras import optional
from triadlib.theory.matrix.game import MatrixGame
from triadlib.theory.matrix.responses import floats


def to_nashpy(game: MatrixGame) -> Any:
    """A `nashpy.Game`. It has no names, and its payoffs are floats."""
    if not isinstance(game, MatrixGame):
        raise GameError(
            f"to_nashpy needs a MatrixGame, not {quoted(game)}. tl.normal_form makes one of a tree."
        )
    if len(game.players) != 2:
        raise GameError(f"Nashpy takes two players, not {counted(len(game.players), 'player')}.")
    return optional("nashpy", "Nashpy").Game(*map(floats, game.payoffs))


def from_nashpy(
    game: Any,
    *,
    players: Iterable[object] | None = None,
    strategies: Iterable[Any] | None = None,
    title: str = "",
) -> MatrixGame:
    """The same game in exact fractions, with the names that you give it."""
    if not hasattr(game, "payoff_matrices"):
        raise GameError(f"from_nashpy needs a nashpy.Game, not {quoted(game)}.")
    return MatrixGame(*game.payoff_matrices, players=players, strategies=strategies, title=title)
