"""The roots of a polynomial between 0 and 1, in a form that can be compared exactly."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import total_ordering
from itertools import dropwhile, pairwise
from math import ceil
from operator import not_

from triadlib.theory.automata.polynomials import (
    Polynomial,
    Primitive,
    added,
    common_factor,
    sign_at,
    square_free,
    times,
)
from triadlib.theory.linear.equations import Spend, arithmetic_cost

ZERO, ONE = Fraction(0), Fraction(1)


@total_ordering
@dataclass(frozen=True, eq=False)
class Irrational:
    """The only root between `low` and `high`. The polynomial changes sign there."""

    polynomial: Primitive
    low: Fraction
    high: Fraction

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Irrational):
            return False
        low, high = max(self.low, other.low), min(self.high, other.high)
        if low >= high:
            return False
        shared = common_factor(self.polynomial, other.polynomial)
        return sign_at(shared, low) != sign_at(shared, high)

    def __hash__(self) -> int:
        return 0  # equal roots may have different polynomials and bounds

    def __lt__(self, other: Point) -> bool:
        if isinstance(other, Fraction):
            if not self.low < other < self.high:
                return self.high <= other
            return sign_at(self.polynomial, other) != sign_at(self.polynomial, self.low)
        if self == other:
            return False
        low, high = other.low, other.high
        while self > low and self < high:  # close in on the other, until this one is outside
            middle = (low + high) / 2
            low, high = (low, middle) if other < middle else (middle, high)
        return self < low

    def __float__(self) -> float:
        return float(self.low)


Point = Fraction | Irrational


def roots(polynomial: Primitive, spend: Spend) -> list[Point]:
    """Those strictly between 0 and 1, in order. Intervals are halved until each has one or none."""
    polynomial = tuple(dropwhile(not_, polynomial))  # so that 0 is no root
    size, found = len(polynomial), list[Point]()
    spend(3 * size**2)
    if not (most := _most_roots(polynomial, ZERO, ONE)):
        return []
    cost = 10 * size**2 * arithmetic_cost((2 * max(map(abs, polynomial))) ** size)
    spend(cost)
    if most > 1:
        polynomial = square_free(polynomial)
    waiting = [(ZERO, ONE)]
    while waiting:
        low, high = waiting.pop()
        spend(3 * size**2 * arithmetic_cost((high - low).denominator ** size))
        if (most := _most_roots(polynomial, low, high)) == 1:
            found.append(_only_root(polynomial, low, high))
        elif most:
            middle = (low + high) / 2
            while not sign_at(polynomial, middle):  # a root at an end would be in neither half
                middle = (low + middle) / 2
            waiting += [(middle, high), (low, middle)]
    return found


def between(low: Point, high: Point) -> Fraction:
    """A short fraction strictly between two different points from 0 to 1."""
    x, step = Fraction(1, 2), Fraction(1, 4)
    while not low < x < high:
        x, step = x + step if x <= low else x - step, step / 2
    return x


def _most_roots(polynomial: Primitive, low: Fraction, high: Fraction) -> int:
    """Descartes' rule of signs, with (low + high·x) / (1 + x) put in. 0 and 1 are exact."""
    unit = low.denominator * high.denominator
    top, bottom = [int(low * unit), int(high * unit)], [unit, unit]
    moved: Polynomial = []
    power: Polynomial = [1]
    for c in reversed(polynomial):
        moved, power = added([times(top, moved), times([c], power)]), times(bottom, power)
    return sum(a != b for a, b in pairwise(c > 0 for c in moved if c))


def _only_root(polynomial: Primitive, low: Fraction, high: Fraction) -> Point:
    """A rational root is a multiple of 1 / the top coefficient, so at last only one can be it."""
    top, sign = abs(polynomial[-1]), sign_at(polynomial, low)
    while high == 1 or (high - low) * max(top, 2**60) > low:  # 60 bits are enough for a float
        middle = (low + high) / 2
        if not (there := sign_at(polynomial, middle)):
            return middle
        low, high = (middle, high) if there == sign else (low, middle)
    fraction = Fraction(ceil(low * top), top)
    if fraction < high and not sign_at(polynomial, fraction):
        return fraction
    return Irrational(polynomial, low, high)
