"""An OpenSpiel game as a `State`."""

from collections.abc import Sequence
from typing import Any

from triadlib.core.errors import GameError
from triadlib.core.state import State
from triadlib.core.words import clipped, counted, did_you_mean, quoted
from triadlib.interop.extras import optional
from triadlib.interop.openspiel_state import WrappedGame


def from_openspiel(game: Any, *, players: Sequence[str] | None = None) -> State:
    """Wrap an OpenSpiel game as a `State`, for the table, the explorer, the searches and CFR.

    Moves are OpenSpiel's texts for its actions. Where players move simultaneously, they take turns
    here, and no one sees another's choice until all have chosen.

    Parameters
    ----------
    game : str, pyspiel.Game or pyspiel.State
        A name such as "kuhn_poker" or "goofspiel(num_cards=3)", a game, or a state to go on from.
    players : list or tuple of str, optional
        A different name for each player; by default "Player 0", "Player 1" and so on.

    Returns
    -------
    State

    Raises
    ------
    GameError
        If OpenSpiel has no such game, or it cannot be a `State`, as a mean-field game cannot.
    ImportError
        If OpenSpiel is not installed.

    Examples
    --------
    >>> from triadlib.interop import from_openspiel
    >>> from_openspiel("kuhn_poker").play("Deal:2", "Deal:0", "Bet").moves()
    ['Pass', 'Bet']
    """
    pyspiel = optional("pyspiel", "OpenSpiel")
    position = None
    if isinstance(game, str):
        game = _load(pyspiel, game.strip())
    elif isinstance(game, pyspiel.State):
        game, position = game.get_game(), game
    if not isinstance(game, pyspiel.Game):
        raise GameError(
            'from_openspiel needs a name such as "kuhn_poker", a pyspiel.Game or a pyspiel.State, '
            f"not {quoted(game)}."
        )
    if reason := _why_not(game.get_type()):
        raise GameError(f"{game.get_type().short_name} cannot be a State: {reason}")
    source = WrappedGame(game, _names(players, game.num_players()))
    try:
        state = source.replay(position.history() if position else ())
        state.moves()
    except pyspiel.SpielError as error:
        raise GameError(f"{source.name} cannot be a State. OpenSpiel says: {error}") from None
    if position and str(state._raw) != str(position):
        raise GameError(
            "This position was not reached by moves from the game's start. Give the game, and "
            "say where it starts in its parameters."
        )
    return state


def _load(pyspiel: Any, text: str) -> Any:
    name = text.partition("(")[0]
    if name not in pyspiel.registered_names():
        raise GameError(
            f"OpenSpiel has no game {quoted(name)}.{did_you_mean(name, pyspiel.registered_names())}"
            " pyspiel.registered_names() lists them."
        )
    try:
        return pyspiel.load_game(text)
    except (RuntimeError, ValueError, LookupError) as error:
        raise GameError(f"OpenSpiel cannot load {quoted(text)}: {clipped(error, 400)}") from None


def _why_not(kind: Any) -> str | None:
    if kind.dynamics.name == "MEAN_FIELD":
        return "it is a mean-field game, played by a population and not by a list of players."
    if kind.chance_mode.name == "SAMPLED_STOCHASTIC":
        return "it rolls its dice in private, and a State lists chance's moves with their odds."
    if kind.information.name == "IMPERFECT_INFORMATION" and not (
        kind.provides_information_state_string or kind.provides_observation_string
    ):
        return "it has secrets, but no text for what a player sees."
    return None


def _names(players: Sequence[str] | None, count: int) -> tuple[str, ...]:
    if players is None:
        return tuple(f"Player {number}" for number in range(count))  # as OpenSpiel's texts count
    if not isinstance(players, tuple | list) or not len(players) == len(set(players)) == count:
        raise GameError(f"players must be {counted(count, 'different name')}: {quoted(players)}.")
    return tuple(map(str, players))
