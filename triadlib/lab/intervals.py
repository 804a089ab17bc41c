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
    values: ArrayLike,
    deals: ArrayLike,
    bounds: tuple[float, float] | None = None,
    pairings: ArrayLike = 0,
) -> Interval:
    """The mean of values that come in deals, with Student's interval. NaNs are left out.

    A game that repeats another has that one's deal, and so is no new sample. Each value is compared
    with others of its pairing, since who plays whom is no matter of luck.

    With `bounds` on the values, the interval also allows for an outcome so rare that no deal of any
    pairing has shown it. Otherwise 10 wins in 10 would prove 100%.
    """
    numbers = np.asarray(values, dtype=float)
    kept = ~np.isnan(numbers)
    if not kept.any():
        return Interval(np.nan, np.nan, np.nan)
    numbers, deal, pairing = numbers[kept], _numbered(deals, kept), _numbered(pairings, kept)
    mean = float(numbers.mean())
    usual = np.bincount(pairing, numbers) / np.bincount(pairing)
    influences = np.bincount(deal, numbers - usual[pairing]) / len(numbers)  # each deal's
    margin = float(margins(influences @ influences, len(influences)))
    low, high = mean - margin, mean + margin
    if bounds:
        least, most = bounds
        _, weights = np.unique(pairing * len(influences) + deal, return_counts=True)
        trials = weights.sum() ** 2 / (weights @ weights)  # Kish's effective sample size
        unseen = 1 - TAIL ** (1 / trials)  # Clopper and Pearson's bound for no successes
        low = max(least, min(low, mean - unseen * (mean - least)))
        high = min(most, max(high, mean + unseen * (most - mean)))
    return Interval(mean, float(low), float(high))


def margins(squares: ArrayLike, deals: int) -> np.ndarray:
    """Half an interval's width, from the summed squares of the deals' influences on an estimate."""
    if deals < 2:
        return np.full_like(squares, np.inf, dtype=float)
    return stdtrit(deals - 1, 1 - TAIL) * np.sqrt(np.asarray(squares) * deals / (deals - 1))


def _numbered(labels: ArrayLike, kept: np.ndarray) -> np.ndarray:
    return np.unique(np.broadcast_to(labels, kept.shape)[kept], return_inverse=True)[1]


def columns(name: str, found: Interval) -> dict[str, float]:
    return {name: found.mean, f"{name}_low": found.low, f"{name}_high": found.high}
