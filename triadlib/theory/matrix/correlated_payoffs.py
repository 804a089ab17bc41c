"""All that correlated equilibria (Aumann, 1974) can pay two players: a polygon, found exactly.

A linear programme finds the corner that lies furthest in any direction. Looking outwards from each
side of the polygon so far either shows a new corner, or proves that side.
"""

from fractions import Fraction
from operator import mul

import numpy as np

from triadlib.core.errors import TooLarge
from triadlib.theory.matrix.payoff_table import PayoffTable
from triadlib.theory.matrix.polygons import Pair, hull
from triadlib.theory.matrix.responses import as_integers, integer_array, own_rows
from triadlib.theory.matrix.tableau import Tableau, Watcher
from triadlib.theory.matrix.words import size_in_words
from triadlib.theory.matrix.work_limit import LONG, work_limit

MOST_STRATEGIES = 12  # of both players together


def correlated_corners(table: PayoffTable) -> list[Pair]:
    refusal = (
        f"This {size_in_words(table.shape)} game is too large for the corners of its correlated "
        f"payoffs: the limit is {MOST_STRATEGIES} strategies in all, as in 6×6. Try "
        "eliminate().game, or correlated_equilibrium(weights=...) for one corner."
    )
    if sum(table.shape) > MOST_STRATEGIES:
        raise TooLarge(refusal)
    obedience = _obedience(table)
    with work_limit("Finding corners", LONG, refusal) as watch:
        ways = [(1, 0), (0, 1), (-1, 0), (0, -1)]
        corners = hull(_furthest(table, obedience, way, watch) for way in ways)
        proved: set[tuple[Pair, Pair]] = set()
        while sides := set(zip(corners, [*corners[1:], corners[0]], strict=True)) - proved:
            (x0, y0), (x1, y1) = side = min(sides)
            x, y = _furthest(table, obedience, (y1 - y0, x0 - x1), watch)
            if (x - x0) * (y1 - y0) > (y - y0) * (x1 - x0):
                corners = hull([*corners, (x, y)])
            else:
                proved.add(side)
    return corners


def _obedience(table: PayoffTable) -> list[list[int]]:
    """A row for each player, advice and way to disobey it: the gain in each cell."""
    constraints = []
    for player, payoffs in enumerate(table.payoffs):
        rows = own_rows(integer_array(payoffs), player)
        for advised, instead in np.argwhere(~np.eye(len(rows), dtype=bool)):
            gains = np.zeros_like(rows)
            gains[advised] = rows[instead] - rows[advised]
            constraints.append((gains.T if player else gains).ravel().tolist())
    return constraints


def _furthest(
    table: PayoffTable, obedience: list[list[int]], way: tuple[Fraction | int, ...], watch: Watcher
) -> Pair:
    a, b = (payoffs.reshape(1, -1) for payoffs in table.payoffs)
    (worth,) = as_integers(way[0] * a + way[1] * b)  # all positive, so the chances add up to 1
    start = Tableau.origin([*obedience, [1] * a.size], [0] * len(obedience) + [1], worth)
    best = start.best(watch)
    weights = best.positive()
    chances = [Fraction(weights.get(cell, 0), best.scale) for cell in range(a.size)]
    if sum(chances) != 1 or any(sum(map(mul, row, chances)) > 0 for row in obedience):
        raise AssertionError("What was found is no correlated equilibrium.")
    return a[0] @ np.array(chances), b[0] @ np.array(chances)
