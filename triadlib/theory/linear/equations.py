"""Sparse linear equations in whole numbers, and Gauss's elimination on them."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from math import gcd, lcm

CONSTANT = -1

Row = dict[int, int]  # says Σ row[v] · v = row[CONSTANT], over the variables v = 0, 1, 2, …
Terms = Mapping[int, Fraction | int]  # the same, in fractions
Spend = Callable[[int], None]  # is told of the work done, and may raise to stop it


def whole(terms: Terms) -> Row:
    """The same equation without fractions or zeros."""
    unit = lcm(*{c.denominator for c in terms.values()})
    return {v: c.numerator * (unit // c.denominator) for v, c in terms.items() if c}


def arithmetic_cost(number: int) -> int:
    """In operations on small numbers. Long ones cost the square of their length."""
    words = number.bit_length() // 200
    return 1 + words + words**2 // 4


def without(variable: int, row: Row, pivot: Row, spend: Spend) -> Row:
    """The row less a multiple of `pivot`, in lowest terms. If pivot[variable] > 0, signs stay."""
    common = gcd(pivot[variable], row[variable])
    ours, theirs = pivot[variable] // common, row[variable] // common
    new = {v: ours * c for v, c in row.items()}
    for v, c in pivot.items():
        new[v] = new.get(v, 0) - theirs * c
    spend(3 * len(new) * arithmetic_cost(ours))
    common = gcd(*new.values())
    return {v: c // common for v, c in new.items() if c}


def solution(equations: Iterable[Row], spend: Spend) -> dict[int, Fraction]:
    """What they leave open is 0. Contradictions are passed over, so check the answer."""
    rows, pivots = list(equations), []
    uses = Counter(v for row in rows for v in row)
    while rows := [row for row in rows if len(row) > (CONSTANT in row)]:
        # A short row and a rare variable keep the other rows short.
        rows.remove(pivot := min(rows, key=len))
        variable = min((v for v in pivot if v != CONSTANT), key=uses.__getitem__)
        rows = [without(variable, row, pivot, spend) if variable in row else row for row in rows]
        pivots.append((variable, pivot))
    values: dict[int, Fraction] = {}
    for variable, row in reversed(pivots):
        known = sum(c * values[v] for v, c in row.items() if v in values)
        values[variable] = Fraction(row.get(CONSTANT, 0) - known, row[variable])
    return values
