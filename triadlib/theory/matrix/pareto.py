"""Pareto-optimal outcomes: no other cell is better for someone and worse for no one."""

from collections.abc import Sequence

import numpy as np

from triadlib.core.errors import TooLarge
from triadlib.core.progress import progress
from triadlib.theory.matrix.payoff_table import Cell, Payoffs
from triadlib.theory.matrix.responses import integer_array

MOST_CELLS = 50_000  # for three players or more, where each cell may meet every other


def pareto_cells(payoffs: Payoffs) -> list[Cell]:
    if len(payoffs) > 2 and payoffs[0].size > MOST_CELLS:
        raise TooLarge(
            f"With three players or more, Pareto outcomes are found in up to {MOST_CELLS:,} cells, "
            f"and this game has {payoffs[0].size:,}. Leave out some strategies."
        )
    columns = (integer_array(own).ravel().tolist() for own in payoffs)
    outcomes = list(zip(*columns, strict=True))
    # In this order, an outcome can be beaten only by an earlier one.
    best = _maximal(sorted(set(outcomes), reverse=True))
    cells = np.ndindex(payoffs[0].shape)
    return [cell for cell, outcome in zip(cells, outcomes, strict=True) if outcome in best]


def _maximal(ordered: Sequence[tuple[int, ...]]) -> set[tuple[int, ...]]:
    kept = [ordered[0]]
    if len(ordered[0]) <= 2:  # the first payoff falls, so the second must rise
        for outcome in ordered:
            if outcome[-1] > kept[-1][-1]:
                kept.append(outcome)
        return set(kept)
    ranks = [np.unique(each, return_inverse=True)[1] for each in np.array(ordered, dtype=object).T]
    beaten = np.zeros(len(ordered), dtype=bool)
    for k in progress("Comparing outcomes", range(len(ordered))):
        if not beaten[k]:
            kept.append(ordered[k])
            beaten[k:] |= np.logical_and.reduce([rank[k:] <= rank[k] for rank in ranks[1:]])
    return set(kept)
