"""The characteristic function as a table, which is all that the solvers need.

A coalition is a whole number with a bit for each player: 0b101 is the first and the third.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from math import lcm
from typing import Any

from triadlib.core.errors import TooLarge, warn
from triadlib.core.numbers import MOST_DIGITS, shown
from triadlib.core.words import clipped

Shares = Sequence[Fraction]  # one for each player, in order


@dataclass(frozen=True)
class Worths:
    """Coalition S is worth `units[S] / scale`. Whole numbers add up far faster than fractions."""

    players: tuple[Any, ...]
    units: Sequence[int]
    scale: int

    @property
    def everyone(self) -> int:
        return len(self.units) - 1

    @property
    def alone(self) -> list[Fraction]:
        return [self.of(1 << i) for i in range(len(self.players))]

    @property
    def surplus(self) -> Fraction:
        """What all gain by working together."""
        return self.of(self.everyone) - sum(self.alone)

    def of(self, coalition: int) -> Fraction:
        return Fraction(self.units[coalition], self.scale)

    def warn_if_rounding_decides(self, margin: Fraction) -> None:
        """An answer is exact for the numbers as given, but floats such as √2 were not exact."""
        largest = Fraction(max(map(abs, self.units)), self.scale)
        if largest / 10**30 < abs(margin) < largest / 10**12:
            warn(
                f"This answer turns on a difference of {shown(abs(margin))}. If the numbers are "
                "floats, that is only their rounding error: round them, or give Fractions."
            )

    def gains(self) -> list[int]:
        """The 0-normalised game, in units: what each coalition gets beyond its members alone."""
        apart = totals(self.units[1 << i] for i in range(len(self.players)))
        return [together - alone for together, alone in zip(self.units, apart, strict=True)]

    def from_gains(self, gains: Shares) -> list[Fraction]:
        """The shares that a split of the 0-normalised game stands for."""
        return [alone + gain / self.scale for alone, gain in zip(self.alone, gains, strict=True)]

    def coalitions(self) -> Iterator[int]:
        """All but the empty one, in a textbook's order: the small ones first."""
        bits = [1 << i for i in range(len(self.players))]
        return (sum(some) for size in range(len(bits)) for some in combinations(bits, size + 1))

    def text(self, coalition: int) -> str:
        return coalition_text(members(coalition, self.players))


def members(coalition: int, each: Sequence[Any]) -> list[Any]:
    """Of a list with an item for each player, the items of the coalition's members."""
    return [item for i, item in enumerate(each) if coalition >> i & 1]


def coalition_text(players: Iterable[object]) -> str:
    return "{" + ", ".join(clipped(player, 30) for player in players) + "}"


def totals(shares: Iterable[int]) -> list[int]:
    """What the members of each coalition get together."""
    sums = [0]
    for share in shares:
        sums += [total + share for total in sums]
    return sums


def excesses(worths: Sequence[int], shares: Sequence[int], scale: int) -> list[int]:
    """Each coalition's worth less what it gets of `shares / scale`, all times `scale`."""
    return [worth * scale - gets for worth, gets in zip(worths, totals(shares), strict=True)]


def in_units(numbers: Sequence[Fraction | int]) -> tuple[list[int], int]:
    """The numerators over the least common denominator, and that denominator."""
    scale, too_long = 1, 10**MOST_DIGITS
    for denominator in {number.denominator for number in numbers}:
        if (scale := lcm(scale, denominator)) > too_long:
            raise TooLarge(
                f"The fractions are too fine: their common denominator has over {MOST_DIGITS:,} "
                "digits. Round the numbers."
            )
    return [number.numerator * (scale // number.denominator) for number in numbers], scale
