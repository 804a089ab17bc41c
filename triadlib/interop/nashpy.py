"""Matrix games to and from Nashpy, an optional package."""

from collections.abc import Iterable
from typing import Any

from triadlib.core.errors import GameError
from triadlib.core.words import counted, quoted
from triadlib.interop.extras import optional
from triadlib.theory.matrix.game import MatrixGame
from triadlib.theory.matrix.responses import floats


def to_nashpy(game: MatrixGame) -> Any:
    """Convert a two-player game in strategic form (a matrix game) to Nashpy's.

    Parameters
    ----------
    game : MatrixGame
        A game of two players.

    Returns
    -------
    nashpy.Game
        It has no names, and its payoffs are floats.

    Raises
    ------
    GameError
        If the game is not a `MatrixGame` of two players.
    ImportError
        If Nashpy is not installed.

    Examples
    --------
    >>> import triadlib as tl
    >>> from triadlib.interop import to_nashpy
    >>> to_nashpy(tl.MatrixGame([[1, -1], [-1, 1]])).payoff_matrices[1].tolist()
    [[-1.0, 1.0], [1.0, -1.0]]
    """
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
    """Convert a Nashpy game to our strategic form (a matrix game), in exact fractions.

    Parameters
    ----------
    game : nashpy.Game
        The game to convert.
    players : iterable of str, optional
        The two players' names, as for `tl.MatrixGame`.
    strategies : iterable, optional
        The names of each player's strategies, as for `tl.MatrixGame`.
    title : str, default ""
        The game's title.

    Returns
    -------
    MatrixGame

    Examples
    --------
    >>> import nashpy
    >>> from triadlib.interop import from_nashpy
    >>> from_nashpy(nashpy.Game([[1, -1], [-1, 1]]), players=["Even", "Odd"]).players
    ('Even', 'Odd')
    """
    if not hasattr(game, "payoff_matrices"):
        raise GameError(f"from_nashpy needs a nashpy.Game, not {quoted(game)}.")
    return MatrixGame(*game.payoff_matrices, players=players, strategies=strategies, title=title)
