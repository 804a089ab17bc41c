"""Lemke's algorithm: find z ≥ 0 with w = Mz + q ≥ 0, where in each place z or w is 0.

An extra variable z₀ is added to every w, so that z = 0 will do at first. Then each pivot raises
the partner of the variable that has just reached 0, until z₀ itself does. Lemke, "Bimatrix
equilibrium points and mathematical programming" (1965).
"""

from collections.abc import Sequence
from fractions import Fraction

from triadlib.theory.linear.equations import CONSTANT, Row, Spend, Terms, whole, without


def lemke(affine: Sequence[Terms], spend: Spend) -> list[Fraction]:
    """`affine[i]` is row i of M, with q at CONSTANT. Some q must be negative."""
    n = len(affine)  # the variables are numbered: first z, then w, then z₀
    extra = 2 * n
    rows = {
        n + i: whole({v: c if v == CONSTANT else -c for v, c in w.items()} | {n + i: 1, extra: -1})
        for i, w in enumerate(affine)
    }  # each under its basic variable
    entering, leaving = extra, _first_to_zero(rows, extra, n)
    rows[leaving] = {v: -c for v, c in rows[leaving].items()}
    while True:
        pivot = rows.pop(leaving)
        for basic, row in rows.items():
            if entering in row:
                rows[basic] = without(entering, row, pivot, spend)
        rows[entering] = pivot
        if leaving == extra:
            values = {v: Fraction(row.get(CONSTANT, 0), row[v]) for v, row in rows.items()}
            return [values.get(v, Fraction(0)) for v in range(n)]
        entering = (leaving + n) % extra
        falling = {basic: row for basic, row in rows.items() if row.get(entering, 0) > 0}
        leaving = _first_to_zero(falling, entering, n)


def _first_to_zero(rows: dict[int, Row], entering: int, n: int) -> int:
    """The least ratio. Ties are broken lexicographically, so that the path never circles."""
    tied = list(rows)
    for column in (CONSTANT, *range(n, 2 * n)):
        if len(tied) > 1 and any(column in rows[basic] for basic in tied):
            ratios = [Fraction(rows[b].get(column, 0), abs(rows[b][entering])) for b in tied]
            least = min(ratios)
            tied = [basic for basic, ratio in zip(tied, ratios, strict=True) if ratio == least]
    return tied[0]
