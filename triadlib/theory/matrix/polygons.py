"""Convex polygons of payoffs, in exact fractions. One may shrink to a line or a point."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

Pair = tuple[Fraction, Fraction]


def hull(points: Iterable[Pair]) -> list[Pair]:
    """The corners of the convex hull, anticlockwise from the leftmost."""
    ordered = sorted(set(points))
    return left_turns(ordered)[:-1] + left_turns(ordered[::-1])[:-1] or ordered


def at_least(polygon: Sequence[Pair], axis: int, floor: Fraction) -> list[Pair]:
    """The part of a convex polygon where one coordinate is `floor` or more."""
    kept = [corner for corner in polygon if corner[axis] >= floor]
    for a, b in zip(polygon, [*polygon[1:], *polygon[:1]], strict=True):
        if (a[axis] < floor) != (b[axis] < floor):
            along = (floor - a[axis]) / (b[axis] - a[axis])
            kept.append((a[0] + along * (b[0] - a[0]), a[1] + along * (b[1] - a[1])))
    return hull(kept)


def left_turns(points: Sequence[Pair]) -> list[Pair]:
    """Half of the convex hull of sorted points, by Andrew's chain. It is exact, and unlike
    SciPy's it copes with a zero-sum game, whose points are all in a line."""
    chain: list[Pair] = []
    for x, y in points:
        while len(chain) > 1:
            (x0, y0), (x1, y1) = chain[-2:]
            if (x1 - x0) * (y - y0) > (y1 - y0) * (x - x0):
                break
            chain.pop()
        chain.append((x, y))
    return chain
