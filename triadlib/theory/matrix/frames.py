"""Payoffs in DataFrames, which are lined up by their labels."""

from collections.abc import Sequence
from typing import Any

from triadlib.core.errors import GameError, warn
from triadlib.core.labels import is_numbered
from triadlib.core.words import quoted
from triadlib.theory.matrix.payoff_table import Names

_LAYOUT = "In every table, the rows are the first player's and the columns the second's."


def cells(frame: Any, first: Any) -> list[list[Any]]:
    """A DataFrame's cells, in the order of the first one's labels."""
    rows, columns = map(_order, frame.axes, [first.axes[0], first.axes[-1]])
    # MatrixGame(A, A.T) swaps the axes' names too, and rightly: that is a symmetric game.
    if _is_swapped(frame.axes, [axis.name for axis in first.axes]) and not frame.equals(first.T):
        warn(
            f"One table's rows are headed {quoted(first.index.name)}, and another's "
            f"{quoted(frame.index.name)}. {_LAYOUT} If the second is the wrong way round, "
            "give its .T instead."
        )
    arrays = [frame.iloc[:, j].to_numpy() for j in columns]  # each keeps its own kind of number
    return [[array[i] for array in arrays] for i in rows]


def places_of(names: Sequence[str], axis: Any) -> list[int]:
    """Where each name is among the labels. Names that are not just those labels rename them."""
    places = [] if is_numbered(axis) else _found(names, list(map(str, axis)))
    return places or list(range(len(axis)))


def check_layout(frame: Any) -> None:
    """What `to_frame()` gives for three players would pass for a zero-sum game of two."""
    if frame.ndim == 2 and frame.index.nlevels > 2 and frame.index.names == list(frame.columns):
        raise GameError(
            "This table has a row for each cell, and not for each strategy of the first player. "
            "Write MatrixGame.from_function(lambda *cell: frame.loc[cell], *frame.index.levels, "
            "players=frame.columns)."
        )


def check_seats(axes: Sequence[Any], players: Names) -> None:
    if _is_swapped(axes, players):
        warn(
            f"The table's rows are headed {quoted(axes[0].name)}, but players gives them to "
            f"{quoted(players[0])}. {_LAYOUT} Name the players in that order."
        )


def _order(axis: Any, wanted: Any) -> Sequence[int]:
    if places := _found(wanted, axis):
        return places
    if list(axis) == list(wanted) or is_numbered(axis) or is_numbered(wanted):
        return range(len(axis))
    raise GameError(
        f"One table is labelled {quoted(list(wanted))} and another {quoted(list(axis))}. {_LAYOUT}"
    )


def _found(wanted: Any, labels: Any) -> list[int]:
    """The place of each among the labels, or nothing unless they are the same but for order."""
    places = {label: place for place, label in enumerate(labels)}
    if len(places) == len(labels) == len(wanted) and set(places) == set(wanted):
        return [places[label] for label in wanted]
    return []


def _is_swapped(axes: Sequence[Any], players: Sequence[object]) -> bool:
    headings = [str(axis.name) for axis in axes]
    return len(set(headings)) == 2 and headings[::-1] == list(map(str, players))
