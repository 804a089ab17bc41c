"""Fictitious play: each player best responds to all that the other has played so far.

Brown, "Iterative solution of games by fictitious play" (1951).
"""

from typing import Any

import numpy as np

from triadlib.core.errors import GameError, TooLarge
from triadlib.core.lookup import Place
from triadlib.core.words import clipped
from triadlib.theory.matrix.payoff_table import Cell, Payoffs, PayoffTable
from triadlib.theory.matrix.responses import integer_array, mixes_of, own_rows

MOST_ROUNDS = 100_000


def fictitious_play(payoffs: Payoffs, start: Cell, rounds: int) -> list[Cell]:
    """What two players play in each round. Of equally good responses, they take the first."""
    against = [own_rows(integer_array(payoffs[p]), p).T.tolist() for p in (0, 1)]
    earned = [[0] * size for size in payoffs[0].shape]  # by each strategy, if played throughout
    played = [start]
    while len(played) < rounds:
        for player in (0, 1):
            latest = against[player][played[-1][1 - player]]
            earned[player] = [a + b for a, b in zip(earned[player], latest, strict=True)]
        played.append(tuple(totals.index(max(totals)) for totals in earned))
    return played


def checked_play(table: PayoffTable, rounds: int, start: Any) -> np.ndarray:
    """The same from what a user gives, with a row for each round and a column for each player."""
    if rounds > MOST_ROUNDS:
        raise TooLarge(f"Fictitious play may have {MOST_ROUNDS:,} rounds, not {clipped(rounds)}.")
    start = (Place(0), Place(0)) if start is None else start
    first = mixes_of(table, (0, 1), start if isinstance(start, tuple | list) else [start])
    if not all(1 in mix for mix in first):
        raise GameError("start is what is played in the first round: one strategy for each player.")
    return np.array(fictitious_play(table.payoffs, tuple(mix.index(1) for mix in first), rounds))


def shares_so_far(played: np.ndarray, strategy: int) -> np.ndarray:
    """After each round, the share of the rounds in which one player has played this strategy."""
    return np.cumsum(played == strategy) / np.arange(1, len(played) + 1)
