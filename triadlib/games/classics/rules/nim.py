"""Nim: a move with two parts, and its own text."""

from dataclasses import dataclass
from typing import NamedTuple

from triadlib import State, TooLarge
from triadlib.core.words import whole_number
from triadlib.games.classics import pictures

MOST_STICKS = 10_000


class Take(NamedTuple):
    sticks: int
    heap: int  # counted from 1

    def __repr__(self) -> str:
        return f"take {self.sticks} from {self.heap}"


@dataclass(frozen=True, slots=True)
class Nim(State):
    heaps: tuple[int, ...]
    to_move: int = 0
    players = ("Ann", "Bob")

    def moves(self) -> list[Take]:
        return [Take(n + 1, heap) for heap, size in enumerate(self.heaps, 1) for n in range(size)]

    def after(self, move: Take) -> "Nim":
        heaps = list(self.heaps)
        heaps[move.heap - 1] -= move.sticks
        return Nim(tuple(heaps), 1 - self.to_move)

    def payoffs(self) -> tuple[int, int]:
        return (-1, 1) if self.to_move == 0 else (1, -1)  # whoever took the last stick has won

    def picture(self, viewer: int | None = None) -> str:
        return pictures.nim(self, len(self.heaps))


def nim(*heaps: int) -> Nim:
    """Nim: take any number of sticks from one heap. Whoever takes the last stick wins.

    Parameters
    ----------
    *heaps : int
        The sticks in each heap, 10,000 in all at most. By default, 3, 4 and 5.

    Examples
    --------
    >>> from triadlib.games import classics
    >>> classics.nim(1, 2).moves()
    [take 1 from 1, take 1 from 2, take 2 from 2]
    """
    sizes = tuple(whole_number("Each heap, as in nim(3, 4, 5),", size, 0) for size in heaps)
    if max(sum(sizes), len(sizes)) > MOST_STICKS:
        raise TooLarge(f"Nim may have at most {MOST_STICKS:,} sticks, and as many heaps.")
    return Nim(sizes or (3, 4, 5))
