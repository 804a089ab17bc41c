"""From what a user hands to `MatrixGame` to checked arrays of fractions, and names."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from math import prod
from typing import Any

import numpy as np

from triadlib.core.errors import GameError, TooLarge
from triadlib.core.labels import in_order, is_frame, is_numbered, is_series
from triadlib.core.rounding import Reading, finite, unrounded
from triadlib.core.words import counted, listed, quoted
from triadlib.theory.matrix.frames import cells, check_layout, check_seats, places_of
from triadlib.theory.matrix.payoff_table import Names, Payoffs
from triadlib.theory.matrix.words import size_in_words

MOST_CELLS = 1_000_000
MOST_PLAYERS = 32
_USAGE = (
    "Give one table for each player, as in MatrixGame([[3, 0], [5, 1]], [[3, 5], [0, 1]]), "
    "or a single table for a zero-sum game."
)


def read(
    tables: Sequence[Any], players: Any, strategies: Any
) -> tuple[Payoffs, Names, tuple[Names, ...]]:
    """The payoffs, with any floats still in them; the players' names; their strategies' names."""
    if not tables:
        raise GameError(f"A game needs payoffs. {_USAGE}")
    if players is not None:
        players = checked_names(players, "players")
    frames = [table for table in tables if is_frame(table) or is_series(table)]
    for frame in frames:
        check_size(frame.shape)
        check_layout(frame)
    tables = [cells(each, frames[0]) if is_frame(each) else each for each in tables]
    arrays = [
        _array(table, f"Table {n}" if tables[1:] else "The table")
        for n, table in enumerate(tables, 1)
    ]
    if len(arrays) == 1 and not (players and len(players) == arrays[0].ndim == 1):
        arrays = _from_one(arrays[0], tables[0])
    shape = _common_shape(arrays)
    axes = frames[0].axes if frames and frames[0].ndim == len(shape) else []
    if players is None:
        players = default_players(len(shape), [axis.name for axis in axes])
    if len(players) != len(shape):
        raise GameError(
            f"The payoffs are for {counted(len(shape), 'player')}, "
            f"but players has {counted(len(players), 'name')}."
        )
    if strategies is None:
        strategies = _default_strategies(shape, axes)
    strategies = _strategies(strategies, players, shape)
    check_seats(axes, players)
    for player, (axis, names) in enumerate(zip(axes, strategies, strict=False)):
        arrays = [array.take(places_of(names, axis), player) for array in arrays]
    return arrays, players, strategies


def frozen(array: np.ndarray) -> np.ndarray:
    own = array.copy()
    own.flags.writeable = False
    return own.view()  # a view of a locked array cannot be unlocked


def _is_list(value: Any) -> bool:
    if isinstance(value, np.ndarray):
        return value.ndim > 0
    return isinstance(value, Sequence) and not isinstance(value, str | bytes)


def _array(table: Any, name: str) -> np.ndarray:
    if hasattr(table, "__array__"):
        table = np.asarray(table)
    if not _is_list(table):
        raise GameError(f"{name} must be a list of rows, not {quoted(table)}. {_USAGE}")
    shape: list[int] = []
    first = table
    while _is_list(first) and len(shape) <= MOST_PLAYERS:
        if not len(first):
            raise GameError(f"{name} is empty. Each player needs at least one strategy.")
        shape.append(len(first))
        first = first[0]
    check_size(shape)
    parts = [table]
    for depth, size in enumerate(shape):
        for number, part in enumerate(parts):
            if not _is_list(part) or len(part) != size:
                raise GameError(
                    f"{name} is uneven: {_place(number, shape[:depth])} should have "
                    f"{counted(size, 'entry', 'entries')}, like the first, but is {quoted(part)}."
                )
        parts = [entry for part in parts for entry in part]
    numbers: list[Any] = []
    try:
        numbers.extend(map(finite, parts))
    except ValueError as error:
        kind = TooLarge if isinstance(error, TooLarge) else GameError
        raise kind(f"{name}, {_place(len(numbers), shape)}: {error}") from None
    return np.fromiter(numbers, dtype=object).reshape(shape)


def made_exact(array: np.ndarray, reading: Reading = unrounded) -> np.ndarray:
    """One player's payoffs, since a float is judged beside those."""
    return frozen(np.fromiter(reading(array.flat), dtype=object).reshape(array.shape))


def _place(number: int, shape: Sequence[int]) -> str:
    words = ["row", "column", *["entry"] * len(shape)]
    places = np.unravel_index(number, shape)
    return ", ".join(f"{word} {place + 1}" for word, place in zip(words, places, strict=False))


def check_size(shape: Sequence[int]) -> None:
    if prod(shape) > MOST_CELLS or len(shape) > MOST_PLAYERS:
        raise TooLarge(
            f"A table of {size_in_words(shape)} payoffs is too large. The limits are "
            f"{MOST_CELLS:,} cells and {MOST_PLAYERS} players. Leave out some strategies."
        )


def _from_one(array: np.ndarray, table: Any) -> list[np.ndarray]:
    """One table is a zero-sum game, unless its cells are tuples, as in a textbook."""
    if array.ndim == 2:
        return [array, -array]
    cell = table
    for _ in range(array.ndim - 1):
        cell = cell[0]
    # [A, B] for a 2×2 game has the shape of a table of pairs, so insist that pairs are tuples.
    if array.ndim > 2 and isinstance(cell, tuple) and len(cell) == array.ndim - 1:
        return list(np.moveaxis(array, -1, 0))
    raise GameError(
        f"A single table must have rows and columns, with a number or a pair like (3, 1) in each "
        f"cell, but this one's size is {size_in_words(array.shape)}. {_USAGE}"
    )


def _common_shape(arrays: Sequence[np.ndarray]) -> tuple[int, ...]:
    shapes = [array.shape for array in arrays]
    if len(set(shapes)) > 1:
        raise GameError(
            f"The tables must be the same size, but are {listed(map(size_in_words, shapes))}. "
            "In every table, the rows are the first player's and the columns the second's."
        )
    if len(shapes[0]) != len(arrays):
        raise GameError(
            f"With {len(arrays)} players, each table needs {len(arrays)} dimensions, one for each "
            f"player's choice, but these have {len(shapes[0])}. {_USAGE}"
        )
    return shapes[0]


def default_players(count: int, labels: Sequence[Any]) -> Names:
    if labels and all(labels) and len(set(map(str, labels))) == count:
        return checked_names(labels, "players")
    return ("Row", "Column") if count == 2 else tuple(f"Player {n + 1}" for n in range(count))


def _default_strategies(shape: Sequence[int], axes: Sequence[Any]) -> list[Iterable[object]]:
    letters = "RC" if len(shape) == 2 else "S" * len(shape)
    return [
        axes[p]
        if axes and not is_numbered(axes[p])
        else [f"{letters[p]}{n + 1}" for n in range(size)]
        for p, size in enumerate(shape)
    ]


def _strategies(given: Any, players: Names, shape: Sequence[int]) -> tuple[Names, ...]:
    lists = _in_order(given, "strategies")
    if all(isinstance(each, str) or not isinstance(each, Iterable) for each in lists):
        lists = [lists] * len(players)  # one list of names serves everyone
    if len(lists) != len(players):
        raise GameError(
            f"strategies needs a list of names for each of the {len(players)} players, "
            f"but has {len(lists)}."
        )
    named = [
        checked_names(each, f"{who}'s strategies") for each, who in zip(lists, players, strict=True)
    ]
    for who, names, size in zip(players, named, shape, strict=True):
        if len(names) != size:
            raise GameError(
                f"{who} has {counted(size, 'strategy', 'strategies')} in the payoffs, but "
                f"{counted(len(names), 'name')} for them: {quoted(names)}."
            )
    return tuple(named)


def _in_order(given: Any, what: str) -> list[Any]:
    if isinstance(given, str | set | frozenset | Mapping) or not isinstance(given, Iterable):
        raise GameError(f"Give {what} as a list of names, not {quoted(given)}.")
    return in_order(given, what, MOST_CELLS)


def checked_names(given: Any, what: str) -> Names:
    names = tuple(map(str, _in_order(given, what)))
    if twice := [name for name, count in Counter(names).items() if count > 1]:
        raise GameError(f"Two of {what} are called {quoted(twice[0])}. Give each its own name.")
    return names
