"""Means with 95% intervals. Games of one deal share their luck, so each deal is one sample."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtrit

TAIL = 0.025  # on each side


class Interval(NamedTuple):
    mean: float
    low: float
    high: float


def mean_interval(
    values: ArrayLike, deals: ArrayLike, bounds: tuple[float, float] | None = None, trials: int = 0
) -> Interval:
    """The mean of values that come in deals, with Student's interval. NaNs are left out.

    With `bounds` on the values, the interval also allows for an outcome so rare that none of the
    `trials` (by default, the deals) has shown it. Otherwise 10 wins in 10 would prove 100%.
    """
    numbers, groups = np.asarray(values, dtype=float), np.asarray(deals)
    kept = ~np.isnan(numbers)
    if not kept.any():
        return Interval(np.nan, np.nan, np.nan)
    numbers, (_, groups) = numbers[kept], np.unique(groups[kept], return_inverse=True)
    mean = float(numbers.mean())
    influences = np.bincount(groups, numbers - mean) / len(numbers)  # each deal's, on the mean
    margin = float(margins(influences @ influences, len(influences)))
    low, high = mean - margin, mean + margin
    if bounds:
        least, most = bounds
        # Clopper and Pearson's bound for no successes, in closed form.
        unseen = 1 - TAIL ** (1 / max(trials, len(influences)))
        low = max(least, min(low, mean - unseen * (mean - least)))
        high = min(most, max(high, mean + unseen * (most - mean)))
    return Interval(mean, float(low), float(high))


def margins(squares: ArrayLike, deals: int) -> np.ndarray:
    """Half an interval's width, from the summed squares of the deals' influences on an estimate."""
    if deals < 2:
        return np.full_like(squares, np.inf, dtype=float)
    return stdtrit(deals - 1, 1 - TAIL) * np.sqrt(np.asarray(squares) * deals / (deals - 1))


def columns(name: str, found: Interval) -> dict[str, float]:
    return {name: found.mean, f"{name}_low": found.low, f"{name}_high": found.high}
