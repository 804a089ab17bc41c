"""The paths of replicator dynamics and of fictitious play, as DataFrames."""

from collections.abc import Sequence
from fractions import Fraction
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from triadlib.core.errors import GameError, TooLarge
from triadlib.core.numbers import exact, shown
from triadlib.core.words import quoted, whole_number
from triadlib.theory.evolution import replicator
from triadlib.theory.evolution.fictitious_play import checked_play, shares_so_far
from triadlib.theory.matrix.payoff_table import PayoffTable
from triadlib.theory.matrix.responses import floats, mixes_of
from triadlib.theory.matrix.symmetry import require_symmetric
from triadlib.theory.matrix.to_frames import by_strategy, check_entries, labels_then

MOST_STRATEGIES, MOST_STEPS = 1000, 100_000
MOST_TIME = 10_000  # with payoffs that span 1


def replicator_frame(
    table: PayoffTable, start: Sequence[Any], time: Any, steps: int
) -> pd.DataFrame:
    if len(start) not in (1, 2) or any(_is_no_start(each, table) for each in start):
        raise GameError(
            "Give the shares to start from: one list, such as [0.1, 0.9], for a population that "
            "plays itself, or a list for each of two players. For the time, write time=100."
        )
    if len(start) == 1:
        advice = "Give a start for each player, for two populations that play each other."
        require_symmetric(table, "One population", advice)
    mixes = mixes_of(table, range(len(start)), start)
    if max(table.shape) > MOST_STRATEGIES or whole_number("steps", steps, 1) > MOST_STEPS:
        raise TooLarge(
            f"A path may have {MOST_STRATEGIES:,} strategies a player, and {MOST_STEPS:,} steps."
        )
    check_entries(steps + 1, sum(map(len, mixes)), "Give fewer steps.")
    end, span = _checked_time(time), replicator.span(table.payoffs)
    if end * span > MOST_TIME:
        raise TooLarge(
            f"With payoffs that differ by as much as {shown(span)}, time may be at most "
            f"{shown(MOST_TIME / span)}. Give a shorter time: large payoffs move the shares fast."
        )
    shares = np.zeros((1, len(mixes), max(table.shape)))
    for own, mix in zip(shares[0], mixes, strict=True):
        own[: len(mix)] = mix
    # The payoffs are divided by their span, so the same motion takes that many times as long.
    times = np.linspace(0, max(float(end * span), 1e-100), steps + 1)
    matrix = replicator.fitness(table.payoffs, len(mixes))
    path = replicator.trajectories(matrix, shares, times, tolerance=1e-12)[:, 0]
    rows = np.hstack([path[:, p, : len(mix)] for p, mix in enumerate(mixes)])
    index = pd.Index(floats([end * n / steps for n in range(steps + 1)]), name="time")
    if len(mixes) == 1:
        return pd.DataFrame(rows, index, list(table.strategies[0]))
    return pd.DataFrame(rows, index, by_strategy(table.players, table.strategies))


def _is_no_start(given: Any, table: PayoffTable) -> bool:
    """A whole number may be a strategy's place."""
    return isinstance(given, float) or (isinstance(given, int) and given >= max(table.shape))


def _checked_time(time: Any) -> Fraction:
    if not (isinstance(time, Real) and time < np.inf) or time <= 0:
        raise GameError(f"time must be a number above 0, such as 10, not {quoted(time)}.")
    return exact(time)


def fictitious_play_frame(table: PayoffTable, rounds: int, start: Any) -> pd.DataFrame:
    check_entries(whole_number("rounds", rounds, 1), sum(table.shape), "Give fewer rounds.")
    played = checked_play(table, rounds, start)
    shares = [shares_so_far(played[:, p], n) for p in (0, 1) for n in range(table.shape[p])]
    names = [np.array(table.strategies[p], dtype=object)[played[:, p]] for p in (0, 1)]
    frame = pd.DataFrame(
        dict(enumerate([*shares, *names])), pd.RangeIndex(1, rounds + 1, name="round")
    )
    return frame.set_axis(labels_then(table.players, table.strategies, "played"), axis=1)
