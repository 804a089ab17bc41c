"""`MatrixGame.from_function`: a table of payoffs from a formula, and names for its strategies."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
from fractions import Fraction
from itertools import product
from math import isfinite, prod
from typing import Any

import numpy as np

from triadlib.core.errors import GameError, TooLarge
from triadlib.core.labels import as_dict, in_order, in_seats, is_frame, is_series
from triadlib.core.progress import progress
from triadlib.core.rounding import finite, unrounded
from triadlib.core.words import clipped, counted, listed, quoted
from triadlib.theory.matrix import parsing
from triadlib.theory.matrix.payoff_table import Names

_USAGE = "as in MatrixGame.from_function(payoffs, range(6), range(6))"


def tabulated(
    payoffs: Callable[..., Any], strategies: Sequence[Any], players: Any
) -> tuple[list[np.ndarray], Names, list[Names]]:
    """Each player's table; the players' names; their strategies' names."""
    if not callable(payoffs):
        raise GameError(f"Give a function first, {_USAGE}, not {quoted(payoffs)}.")
    if not strategies:
        raise GameError(f"After the function, give a list of strategies for each player, {_USAGE}.")
    if players is None:
        players = parsing.default_players(len(strategies), [])
    players = parsing.checked_names(players, "players")
    if len(players) != len(strategies):
        raise GameError(
            f"There are strategies for {counted(len(strategies), 'player')}, but players has "
            f"{counted(len(players), 'name')}. Give a list of strategies for each player, {_USAGE}."
        )
    given = [as_dict(each) if _has_names(each) else each for each in strategies]
    values = list(map(_values, given, players))
    shape = list(map(len, values))
    parsing.check_size(shape)
    names = [
        parsing.checked_names(
            _names(list(each) if isinstance(each, Mapping) else own), f"{who}'s strategies"
        )
        for each, own, who in zip(given, values, players, strict=True)
    ]
    cells = zip(product(*values), product(*names), strict=True)
    with progress("Filling the table", cells, prod(shape)) as steps:
        paid = [_cell(payoffs, chosen, named, players) for chosen, named in steps]
    return [own.reshape(shape) for own in np.array(paid, dtype=object).T], players, names


def _has_names(given: Any) -> bool:
    return is_series(given) and all(isinstance(label, str) for label in given.index)


def _values(given: Any, who: str) -> list[Any]:
    if isinstance(given, str | bytes) or is_frame(given) or not np.iterable(given):
        raise GameError(
            f"Give {who}'s strategies as a list, such as range(6) or ['Left', 'Right'], "
            f"not {quoted(given)}."
        )
    own = given.values() if isinstance(given, Mapping) else given
    if values := in_order(own, f"{who}'s strategies", parsing.MOST_CELLS):
        return values
    raise GameError(f"{who} has no strategies. Each player needs at least one.")


def _cell(
    payoffs: Callable[..., Any], chosen: Sequence[Any], names: Names, players: Names
) -> list[Any]:
    def where() -> str:
        plays = (f"{who} plays {clipped(name)}" for who, name in zip(players, names, strict=True))
        return f"Where {listed(plays)}, the function"

    try:
        answer = payoffs(*chosen)
    except Exception as error:
        raise GameError(
            f"{where()} raised {type(error).__name__}: {clipped(error, 200).rstrip('.')}. "
            f"It is called with {counted(len(players), 'strategy', 'strategies')}, and must give "
            "payoffs for every cell."
        ) from error
    numbers = in_seats(answer, players)
    if len(numbers) != len(players):
        hint = " Is a return missing?" if answer is None else ""
        raise GameError(
            f"{where()} gave {quoted(answer)}. It must give {counted(len(players), 'number')}: "
            f"a payoff for {listed(players)}.{hint}"
        )
    try:
        return [finite(number) for number in numbers]
    except ValueError as error:
        kind = TooLarge if isinstance(error, TooLarge) else GameError
        raise kind(f"{where()} gave {quoted(answer)}, but {error}") from None


def _names(values: Iterable[Any]) -> list[str]:
    """Floats go without their rounding errors, unless two would then be called alike."""
    values = list(values)
    floats = [each for each in values if _is_float(each)]
    tidy = dict(zip(floats, map(_decimal, unrounded(floats)), strict=True))
    if len(set(tidy.values())) < len(tidy):
        tidy = {each: str(each) for each in floats}
    return [tidy[each] if _is_float(each) else _name(each) for each in values]


def _is_float(value: Any) -> bool:
    return isinstance(value, float | np.floating) and isfinite(value)


def _decimal(number: Fraction) -> str:
    """'0.3', '1/3' or '3.14159', with a minus sign that can be typed."""
    if Fraction(text := f"{float(number):.12g}") == number:
        return text
    return str(number) if number.denominator < 1000 else f"{float(number):.6g}"


def _name(value: Any) -> str:
    if isinstance(value, Enum):
        return value.name
    if isinstance(value, set | frozenset):
        return "{" + ", ".join(sorted(_names(value))) + "}"
    if isinstance(value, tuple | list | np.ndarray) and np.iterable(value):
        return "(" + ", ".join(_names(value)) + ")"
    return str(getattr(value, "__name__", value))
