"""The small immutable parts of a position. A card is its id."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

Cards: TypeAlias = tuple[str, ...]


class Triad(NamedTuple):
    """All that lies before one player. Each group is sorted, so that equal hands are equal."""

    blue: Cards = ()
    red: Cards = ()
    dead_widows: int = 0
    reserved: Cards = ()
    opened: Cards = ()

    def _with_blue(self, blue: Cards) -> "Triad":
        """As `_replace(blue=blue)`, which most moves need, at four times the speed."""
        return tuple.__new__(Triad, (blue, self.red, self.dead_widows, self.reserved, self.opened))


class Step(NamedTuple):
    """Something that is still to happen in this turn.

    Its kind is "take" (M19), "trim" (M9), "discard" (M20), "reserve" (M21), "bury" (M17) or "end".
    """

    kind: str
    player: int
    cards: Cards = ()  # those waiting to be buried
    stack: int | None = None  # where they go, once that is settled


def plus(cards: Cards, card: str) -> Cards:
    more = [*cards, card]
    more.sort()
    return tuple(more)


def minus(cards: Cards, card: str) -> Cards:
    rest = list(cards)
    rest.remove(card)
    return tuple(rest)


def showing(stacks: Sequence[Cards], card: str) -> int:
    """The number, from 1, of the first stack with this card on top, or else 0."""
    for stack in stacks:
        if stack and stack[0] == card:
            return stacks.index(stack) + 1
    return 0
