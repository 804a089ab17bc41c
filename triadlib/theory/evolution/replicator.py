"""Replicator dynamics: a strategy's share of a population grows as it outearns the average.

Taylor and Jonker, "Evolutionarily stable strategies and game dynamics" (1978).
"""

from fractions import Fraction

import numpy as np

from triadlib.theory.matrix.payoff_table import Payoffs
from triadlib.theory.matrix.responses import floats


def span(payoffs: Payoffs) -> Fraction:
    """The most by which two of one player's payoffs differ, or 1 if none do."""
    return max(each.max() - each.min() for each in payoffs) or Fraction(1)


def fitness(payoffs: Payoffs, populations: int) -> np.ndarray:
    """The matrix that turns the shares of all strategies into what each earns.

    Two populations have their shares side by side, the shorter list filled up with zeros. The
    payoffs are divided by their `span`, which changes the speed of the motion but not its paths.
    """
    a, b = (floats((each - each.min()) / span(payoffs)) for each in payoffs)
    if populations == 1:
        return a
    (m, n), size = a.shape, max(a.shape)
    matrix = np.zeros((2 * size, 2 * size))
    matrix[:m, size : size + n], matrix[size : size + n, :m] = a, b.T
    return matrix


def velocity(matrix: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """The replicator equation: each share grows at the rate at which it beats the average.

    `shares` is indexed by point, population and strategy.
    """
    earned = (shares.reshape(len(shares), -1) @ matrix.T).reshape(shares.shape)
    return shares * (earned - (shares * earned).sum(axis=-1, keepdims=True))


def trajectories(
    matrix: np.ndarray, starts: np.ndarray, times: np.ndarray, tolerance: float = 1e-8
) -> np.ndarray:
    """Where the replicator equation has carried these starts, at each of the times."""
    from scipy.integrate import solve_ivp
    from scipy.special import softmax, xlogy

    logs = xlogy(1, starts)  # −∞ for a share of 0, without NumPy's warning

    def shares(earned: np.ndarray) -> np.ndarray:
        # A share is its start times e to the power of all that it has earned. Followed in this
        # form, the shares stay positive and add up to 1 whatever the rounding.
        return softmax(logs + earned.reshape(starts.shape), axis=-1)

    def earning(_time: float, earned: np.ndarray) -> np.ndarray:
        return (shares(earned).reshape(len(starts), -1) @ matrix.T).ravel()

    nothing = np.zeros(starts.size)
    solved = solve_ivp(
        earning, (0, times[-1]), nothing, t_eval=times, rtol=tolerance, atol=tolerance
    )
    return np.array([shares(earned) for earned in solved.y.T])
