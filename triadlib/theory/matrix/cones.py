"""Homogeneous linear inequalities, solved exactly by the simplex method."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from triadlib.core.errors import TooLarge
from triadlib.theory.linear.equations import Terms, whole
from triadlib.theory.matrix.tableau import Tableau
from triadlib.theory.matrix.work_limit import BRIEF, MOST_CELLS, work_limit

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


def lies_between(point: Sequence[Fraction], others: Sequence[Sequence[Fraction]]) -> bool:
    """Whether the point is a mix of some of the others."""
    offsets = [
        {n: other[axis] - x for n, other in enumerate(others)} for axis, x in enumerate(point)
    ]
    opposite = [{n: -c for n, c in row.items()} for row in offsets]
    return bool(others and ray(offsets + opposite, [1] * len(others)))
