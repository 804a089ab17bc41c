"""A state's parts are tuples, so a move makes changed copies of them."""

from typing import TypeVar

T = TypeVar("T")


def replaced(things: tuple[T, ...], place: int, thing: T) -> tuple[T, ...]:
    changed = list(things)
    changed[place] = thing
    return tuple(changed)


def plus(names: tuple[str, ...], *more: str) -> tuple[str, ...]:
    """Sorted, so that equal hands are equal tuples."""
    return tuple(sorted(names + more))


def minus(names: tuple[str, ...], *fewer: str) -> tuple[str, ...]:
    left = list(names)
    for name in fewer:
        left.remove(name)
    return tuple(left)
