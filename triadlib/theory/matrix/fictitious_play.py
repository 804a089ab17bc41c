"""Fictitious play: each player best responds to all that the other has played so far.

Brown, "Iterative solution of games by fictitious play" (1951).
"""

from triadlib.theory.matrix.payoff_table import Cell, Payoffs
from triadlib.theory.matrix.responses import integer_array, own_rows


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
