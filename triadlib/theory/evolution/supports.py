"""Candidates for an ESS, where a game has too many symmetric equilibria to list.

A stable mix x beats every other mix y of its own strategies, so z·Az < 0 for each shift z = y − x
of weight among them (Haigh, "Game theory and evolution", 1975). That is a test of the support
alone. If a set of strategies fails it, so does every larger set, and most games have few that pass.
"""

from collections.abc import Iterator

import numpy as np

from triadlib.theory.linear.equations import CONSTANT, Spend, arithmetic_cost, solution, whole
from triadlib.theory.matrix.payoff_table import Mix
from triadlib.theory.matrix.responses import as_integers
from triadlib.theory.matrix.vertex_enumeration import as_mix

Support = tuple[int, ...]


def internally_stable(payoffs: np.ndarray, spend: Spend) -> list[Mix]:
    """The symmetric equilibria that beat all other mixes of their own strategies."""
    a = np.array(as_integers(payoffs), dtype=object)
    found = []
    for support in _supports(a, spend):
        # The variable after the strategies is what each of them earns.
        alike = ({**{j: a[i, j] for j in support}, len(a): -1} for i in support)
        solved = solution([*alike, {**dict.fromkeys(support, 1), CONSTANT: 1}], spend)
        if all(solved[i] > 0 for i in support):
            weights = whole({i: solved[i] for i in support})
            earned = a[:, support] @ np.array(list(weights.values()), dtype=object)
            if earned[support[0]] == earned.max():
                found.append(tuple(weights.items()))
    return [as_mix(weights, len(a)) for weights in sorted(found, key=len)]


def _supports(a: np.ndarray, spend: Spend) -> Iterator[Support]:
    """Each set of strategies on whose shifts of weight z·Az is negative definite."""

    def grown(
        support: Support, later: np.ndarray, form: np.ndarray, scale: int
    ) -> Iterator[Support]:
        """`form` is −z·Az on the strategies that may join, once Bareiss's method has run so far."""
        yield support
        for k in range(len(later)):
            pivot, row = form[k, k], form[k]
            rest = [j for j in range(k + 1, len(later)) if pivot * form[j, j] > row[j] ** 2]
            spend(3 * (len(later) + len(rest) ** 2) * arithmetic_cost(scale))
            left = pivot * form[np.ix_(rest, rest)] - np.outer(row[rest], row[rest])
            yield from grown((*support, int(later[k])), later[rest], left // scale, pivot)

    both = a + a.T
    for first in range(len(a)):  # every shift is made of shifts from the first strategy to others
        form = both[:, [first]] + both[first] - both - both[first, first]
        later = np.array([j for j in range(first + 1, len(a)) if form[j, j] > 0], dtype=int)
        yield from grown((first,), later, form[np.ix_(later, later)], 1)
