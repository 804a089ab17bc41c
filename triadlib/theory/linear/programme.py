"""A linear programme: floats find the best corner, and fractions then say exactly where it is.

SciPy's HiGHS tells which variables are above 0 and which constraints are tight. Those make a
system of equations. The idea is that of Applegate, Cook, Dash and Espinoza, "Exact solutions to
linear programming problems" (2007).
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from triadlib.theory.linear.equations import CONSTANT, Row, Spend, solution, whole

TOLERANCE = 1e-10


class Programme:
    """Make Σ gains[v] · v greatest, where no variable is negative and the rows hold."""

    def __init__(self, gains: Sequence[int], at_most: list[Row], equal: list[Row]) -> None:
        from scipy.optimize import linprog

        self.size, self.at_most, self.equal = len(gains), at_most, equal
        self._answer = linprog(
            [-gain for gain in gains],
            *_as_floats(at_most, self.size),
            *_as_floats(equal, self.size),
            method="highs-ds",  # the simplex method, which ends at a corner
            options={f"{side}_feasibility_tolerance": TOLERANCE for side in ("primal", "dual")},
        )

    def floats(self) -> list[float] | None:
        return self._answer.x.clip(0).tolist() if self._answer.success else None

    def fractions(self, spend: Spend) -> list[Fraction] | None:
        """The same corner, if it truly meets every constraint. It is not proved to be the best."""
        if not (floats := self.floats()):
            return None
        kept = {CONSTANT, *(v for v, x in enumerate(floats) if x > TOLERANCE)}
        slacks = zip(self.at_most, self._answer.slack, strict=True)
        tight = self.equal + [row for row, slack in slacks if slack < TOLERANCE]
        values = solution(({v: c for v, c in row.items() if v in kept} for row in tight), spend)
        if any(x < 0 for x in values.values()):
            return None
        scaled = whole({**values, CONSTANT: -1})  # whole numbers add up far faster than fractions
        rows = self.equal + self.at_most
        excess = [sum(c * scaled.get(v, 0) for v, c in row.items()) for row in rows]
        if any(excess[: len(self.equal)]) or max(excess) > 0:
            return None
        return [values.get(v, Fraction(0)) for v in range(self.size)]


def _as_floats(rows: Sequence[Row], size: int) -> tuple[Any, Any]:
    """A sparse matrix and its bounds. Each row is scaled, so that one tolerance suits them all."""
    from scipy.sparse import coo_array

    if not rows:
        return None, None
    tops = [max(map(abs, row.values())) for row in rows]
    entries = ((c / tops[r], r, v) for r, row in enumerate(rows) for v, c in row.items() if v >= 0)
    numbers, *places = zip(*entries, strict=True)
    bounds = [row.get(CONSTANT, 0) / top for row, top in zip(rows, tops, strict=True)]
    return coo_array((numbers, tuple(places)), (len(rows), size)), bounds
