"""A set of discount factors: those at which some polynomials are all 0 or more."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from triadlib.core.numbers import share
from triadlib.theory.automata.polynomials import Primitive, sign_at
from triadlib.theory.automata.roots import ONE, ZERO, Irrational, Point, between, roots
from triadlib.theory.linear.equations import Spend
from triadlib.theory.matrix.words import number_text

Interval = tuple[Point, Point]


@dataclass(frozen=True, repr=False)
class Discounts:
    """The discount factors at which something holds. `0.9 in discounts` is decided exactly."""

    _intervals: tuple[Interval, ...]

    @property
    def intervals(self) -> tuple[tuple[Fraction | float, Fraction | float], ...]:
        """Each `(low, high)`, in order. Both ends belong to it, but 1 never does.

        An end is a Fraction if it is rational, and a float if not. A single point has equal ends.
        """
        return tuple((_number(low), _number(high)) for low, high in self._intervals)

    def __contains__(self, discount: object) -> bool:
        x = share("A discount", discount)
        return x < 1 and any(low <= x <= high for low, high in self._intervals)

    def __bool__(self) -> bool:
        return bool(self._intervals)

    def __str__(self) -> str:
        return " or ".join(_inequality(*each) for each in self._intervals) or "no discount"

    def __repr__(self) -> str:
        return f"<Discounts: {self}>"


def where_all_hold(conditions: Iterable[Primitive], spend: Spend) -> Discounts:
    """Each condition says that a polynomial is not negative."""
    held: list[Interval] = [(ZERO, ONE)]
    for condition in conditions:
        own = _not_negative(condition, spend)
        overlaps = ((max(a, c), min(b, d)) for a, b in held for c, d in own)
        if not (held := [(low, high) for low, high in overlaps if low <= high]):
            break
    return Discounts(tuple(held))


def _not_negative(polynomial: Primitive, spend: Spend) -> list[Interval]:
    intervals: list[Interval] = []
    for low, high in pairwise([ZERO, *roots(polynomial, spend), ONE]):
        end = high if sign_at(polynomial, between(low, high)) >= 0 else low
        if intervals and intervals[-1][1] == low:
            intervals[-1] = intervals[-1][0], end
        elif end != ZERO or sign_at(polynomial, ZERO) == 0:
            intervals.append((low, end))
    return intervals


def _number(point: Point) -> Fraction | float:
    return float(point) if isinstance(point, Irrational) else point


def _inequality(low: Point, high: Point) -> str:
    if low == high:
        return f"δ = {_text(low)}"
    return f"{_text(low)} ≤ δ {'<' if high == 1 else '≤'} {_text(high)}"


def _text(point: Point) -> str:
    """The dots say that an irrational number's digits go on, so they are cut and not rounded."""
    if isinstance(point, Fraction):
        return number_text(point)
    places = 4
    while not 100 <= (digits := int(point.low * 10**places)) < 10**places - 10:
        places += 1
    return f"0.{digits:0{places}}…"
