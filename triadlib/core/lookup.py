"""Finding a player or a strategy that a user gives by name or by number."""

from collections.abc import Sequence
from numbers import Integral, Real
from typing import Any

from triadlib.core.errors import GameError, warn
from triadlib.core.words import clipped, did_you_mean, listed, quoted


class Place(int):
    """A number from the library itself, and so a place for certain, whatever the names are."""


def index_of(given: Any, names: Sequence[str], complaint: str) -> int:
    """The place, from 0, that a name or a number means. An error opens with `complaint`."""
    if isinstance(given, str) and given in names:
        return names.index(given)
    if isinstance(given, Integral) and given in range(len(names)):
        name = names[int(given)]
        if not isinstance(given, Place) and str(given) != name and str(given) in names:
            warn(
                f"The number {given} is taken as a place, counting from 0, so it means "
                f"{quoted(name)}, and not the one named '{given}'. Give the name in quotes: "
                f"{quoted(name)} or '{given}'."
            )
        return int(given)
    places = f" Places count from 0 to {len(names) - 1}."
    if isinstance(given, Real) and (text := clipped(given)) in names:
        places += f" A name goes in quotes: '{text}'."
    hint = did_you_mean(given, map(str, names)) if isinstance(given, str) else places
    raise GameError(f"{complaint}: {clipped(listed(names), 200)}.{hint}")


def player_index(given: Any, players: Sequence[str], complaint: str = "") -> int:
    """The same for a player. 1.0 will do here, where it cannot be meant as a probability."""
    if isinstance(given, Real) and not isinstance(given, Place) and given in range(len(players)):
        given = round(given)
    complaint = complaint or f"{quoted(given)} is not one of the players"
    return index_of(given, players, complaint)
