"""Order in what users hand over: pandas objects go by their labels, and a set has no order.

Nothing here loads pandas.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

from triadlib.core.errors import GameError, TooLarge, warn
from triadlib.core.lookup import index_of
from triadlib.core.words import clipped, listed, quoted


def is_frame(given: object) -> bool:
    return hasattr(given, "iloc") and getattr(given, "ndim", 0) == 2


def is_series(given: object) -> bool:
    return hasattr(given, "iloc") and getattr(given, "ndim", 0) == 1


def is_numbered(labels: Any) -> bool:
    """Whether they are 0, 1, 2 and so on, which pandas puts where there are no labels."""
    return list(labels) == list(range(len(labels)))


def as_dict(table: Any) -> dict[Any, Any]:
    """A Series by label, or a DataFrame by row and then column. A float32 stays one."""
    if table.index.has_duplicates:
        twice = table.index[table.index.duplicated()][0]
        raise GameError(f"the label {quoted(str(twice))} is there twice. Give each its own label.")
    if is_series(table):
        return dict(zip(table.index, table.to_numpy(), strict=True))
    places = as_dict(table.iloc[:0].T.assign(place=range(table.shape[1])).place)
    columns = {label: as_dict(table.iloc[:, place]) for label, place in places.items()}
    return {row: {label: cells[row] for label, cells in columns.items()} for row in table.index}


def in_order(given: Iterable[Any], what: str, most: int) -> list[Any]:
    """As a list, where order matters. No more is read than shows that there are too many."""
    if isinstance(given, set | frozenset) and len(given) > 1:
        raise GameError(
            f"A set has no order, and the order of {what} matters. "
            "Give a list, in [ ] rather than { }."
        )
    items = list(islice(given, most + 1))
    if len(items) > most:
        raise TooLarge(f"There are too many of {what}: over {most:,}. Give fewer.")
    return items


def seat_names(players: Iterable[object]) -> tuple[str, ...]:
    return tuple(map(str, in_order(players, "the players", most=1000)))


def lined_up(given: Any, names: Sequence[str], what: str, owners: str) -> list[Any]:
    """The numbers of a list, a dict or a Series, in the order of the names. One left out is 0.

    For messages, `what` says what the numbers are, and `owners` what the names are.
    """
    if is_frame(given):
        raise GameError(f"A DataFrame has too many numbers for {what}. Give one row or column.")
    if is_series(given):
        given = _by_label(given, names, what, owners)
    if not isinstance(given, Mapping):
        return in_order(given, what, most=len(names) + 1000)
    by_place: dict[int, Any] = {}
    for key, number in given.items():
        place = index_of(key, names, f"{quoted(key)} is not one of {owners}")
        if place in by_place:
            raise GameError(f"{quoted(names[place])} is in {what} twice, by name and by place.")
        by_place[place] = number
    return [by_place.get(place, 0) for place in range(len(names))]


def in_seats(answer: Any, players: Sequence[str]) -> list[Any]:
    """The payoffs that a user's function gave, in the players' order. Empty if that is unclear."""
    if is_series(answer) and not is_numbered(answer.index):
        answer = as_dict(answer)
    if isinstance(answer, Mapping):
        by_name = {str(who): number for who, number in answer.items()}
        answer = [by_name[who] for who in players] if by_name.keys() == set(players) else []
    if isinstance(answer, set | frozenset):
        return []
    if isinstance(answer, str | bytes) or not isinstance(answer, Iterable) or _is_lone(answer):
        answer = [answer]
    return list(map(_scalar, in_order(answer, "the payoffs", 1000)))


def _is_lone(given: object) -> bool:
    return getattr(given, "shape", None) == ()


def _scalar(number: Any) -> Any:
    """For one number, `np.where` gives an array with no axes, and a comparison gives `np.True_`."""
    if not _is_lone(number):
        return number
    return int(number) if number.dtype == bool else number[()]


def _by_label(series: Any, names: Sequence[str], what: str, owners: str) -> Any:
    """A dict by name or by place, or a list if the labels say nothing."""
    texts, values = list(map(str, series.index)), list(series.to_numpy())
    are_names = set(texts) <= set(names)
    if is_numbered(series.index) and not are_names:
        return values
    if is_numbered(series.index) and len(texts) == len(names):
        return dict(enumerate(values))  # as places, which warn where they are other names too
    if are_names:
        return as_dict(series.set_axis(texts))
    if set(texts) & set(names) or all(label in range(len(names)) for label in series.index):
        return as_dict(series)
    if len(values) == len(names):
        warn(
            f"The labels of {what}, {clipped(listed(texts))}, are not {owners}, "
            f"{clipped(listed(names))}. So the numbers are taken in order. Correct the labels, "
            "or give a list."
        )
    return values
