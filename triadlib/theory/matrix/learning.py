"""Two ways to reach an equilibrium, or to miss it: fictitious play and replicator dynamics."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

import numpy as np

from triadlib.theory.matrix.responses import from_0_to_1, in_whole_numbers, own_rows
from triadlib.theory.matrix.vertex_enumeration import Mix, corners, whole

if TYPE_CHECKING:
    from triadlib.theory.matrix.game import MatrixGame


def fictitious_play(game: "MatrixGame", start: Sequence[int], rounds: int) -> list[tuple[int, ...]]:
    """What two players play in each round, if each answers the other's whole past as best they
    can. Of equally good answers, they take the first."""
    tables = [own_rows(in_whole_numbers(game.payoffs[p]), p).T.tolist() for p in (0, 1)]
    earned = [[0] * size for size in game.shape]  # by each strategy, had it been played throughout
    played = [tuple(start)]
    while len(played) < rounds:
        for player in (0, 1):
            latest = tables[player][played[-1][1 - player]]
            earned[player] = [a + b for a, b in zip(earned[player], latest, strict=True)]
        played.append(tuple(totals.index(max(totals)) for totals in earned))
    return played


def is_symmetric(game: "MatrixGame") -> bool:
    """Whether two players could swap seats and notice nothing."""
    return len(game.players) == 2 and np.array_equal(game.payoffs[0], game.payoffs[1].T)


def fitness(game: "MatrixGame", populations: int) -> np.ndarray:
    """The matrix that turns the shares of all strategies into what each earns.

    Two populations have their shares side by side. The payoffs are scaled to span 1, which
    changes the speed of the motion but not its paths.
    """
    a, b = from_0_to_1(np.array([each - each.min() for each in game.payoffs]))
    if populations == 1:
        return a
    m, n = game.shape
    return np.block([[np.zeros((m, m)), a], [b.T, np.zeros((n, n))]])


def velocity(matrix: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """The replicator equation: each share grows at the rate at which it beats the average.

    `shares` is indexed by point, population and strategy.
    """
    earned = (shares.reshape(len(shares), -1) @ matrix.T).reshape(shares.shape)
    return shares * (earned - (shares * earned).sum(axis=-1, keepdims=True))


def replicator(matrix: np.ndarray, starts: np.ndarray, times: np.ndarray) -> np.ndarray:
    """Where the replicator equation has carried these starts, at each of the times."""
    from scipy.integrate import solve_ivp

    def shares(earned: np.ndarray) -> np.ndarray:
        # A share is its start times e to the power of all that it has earned. Followed in this
        # form, the shares stay positive and add up to 1 whatever the rounding.
        powers = np.where(starts > 0, earned.reshape(starts.shape), -np.inf)
        sizes = starts * np.exp(powers - powers.max(axis=-1, keepdims=True))
        return sizes / sizes.sum(axis=-1, keepdims=True)

    def earning(_time: float, earned: np.ndarray) -> np.ndarray:
        return (shares(earned).reshape(len(starts), -1) @ matrix.T).ravel()

    nothing = np.zeros(starts.size)
    solved = solve_ivp(earning, (0, times[-1]), nothing, t_eval=times, rtol=1e-8, atol=1e-8)
    return np.array([shares(earned) for earned in solved.y.T])


def symmetric_equilibria(game: "MatrixGame") -> list[Mix]:
    """The extreme mixes that are best responses to themselves, in a small symmetric game."""
    a = game.payoffs[0]
    return [x for x in corners(whole(a.tolist())) if _answers_itself(a @ np.array(x), x)]


def _answers_itself(earnings: np.ndarray, mix: Sequence[Fraction]) -> bool:
    return all(
        earned == max(earnings) for earned, share in zip(earnings, mix, strict=True) if share
    )
