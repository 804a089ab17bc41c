"""Finding a player or a strategy that a user gives by name or by number."""

from collections.abc import Sequence
from numbers import Integral, Real
from typing import Any

from triadlib.core.errors import GameError
from triadlib.core.words import clipped, did_you_mean, listed, quoted


def index_of(given: Any, names: Sequence[str], complaint: str) -> int:
    """The place, from 0, that a name or a number means. An error opens with `complaint`."""
    if isinstance(given, str) and given in names:
        return names.index(given)
    if isinstance(given, Integral) and given in range(len(names)):
        return int(given)
    places = f" Places count from 0 to {len(names) - 1}."
    hint = did_you_mean(given, map(str, names)) if isinstance(given, str) else places
    raise GameError(f"{complaint}: {clipped(listed(names), 200)}.{hint}")


def player_index(given: Any, players: Sequence[str], complaint: str = "") -> int:
    """The same for a player. 1.0 will do here, where it cannot be meant as a probability."""
    is_seat = isinstance(given, Real) and given in range(len(players))
    complaint = complaint or f"{quoted(given)} is not one of the players"
    return index_of(int(given) if is_seat else given, players, complaint)
