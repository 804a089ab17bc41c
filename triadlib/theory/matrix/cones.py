"""Homogeneous linear inequalities, solved exactly by the simplex method."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from triadlib.core.errors import TooLarge
from triadlib.core.progress import progress
from triadlib.theory.linear.equations import Terms, whole
from triadlib.theory.matrix.tableau import Tableau
from triadlib.theory.matrix.work_limit import BRIEF, MOST_CELLS, work_limit

Point = tuple[Fraction, ...]

_REFUSAL = "There are too many inequalities to solve."


def ray(rows: Iterable[Terms], gains: Sequence[int]) -> dict[int, int]:
    """The positive parts of an x ≥ 0 that gains, and makes no row positive. Empty if none does."""
    size = len(gains)
    matrix = [[row.get(v, 0) for v in range(size)] for row in map(whole, rows) if row]
    if len(matrix) * size > 4 * MOST_CELLS:
        raise TooLarge(_REFUSAL)
    with work_limit("Solving inequalities", 4 * BRIEF, _REFUSAL) as watch:
        best = Tableau.origin([*matrix, [1] * size], [0] * len(matrix) + [1], gains).best(watch)
    return {v: x for v, x in best.positive().items() if v < size and best.value}


def positive_ray(rows: Iterable[Terms], size: int) -> dict[int, int]:
    """The same, with all `size` parts positive. A row that has 1 at `size` must be negative."""
    margins = ({v: -1, size: 1} for v in range(size))
    return ray([*rows, *margins], [0] * size + [1])


def hull_corners(points: frozenset[Point]) -> set[Point]:
    """Those that are no mix of the others."""
    kept = sorted(points)
    for point in progress("Finding corners", list(kept)):
        if _lies_between(point, [other for other in kept if other != point]):
            kept.remove(point)
    return set(kept)


def _lies_between(point: Point, others: list[Point]) -> bool:
    for axis, x in enumerate(point):  # where the point is at an end, so is all that goes into it
        if all(other[axis] <= x for other in others) or all(other[axis] >= x for other in others):
            others = [other for other in others if other[axis] == x]
    offsets = {tuple(other[axis] - x for other in others) for axis, x in enumerate(point)}
    rows = (dict(enumerate(sign * c for c in row)) for row in sorted(offsets) for sign in (1, -1))
    return bool(others and ray(rows, [1] * len(others)))
