"""Replicator dynamics: a strategy's share of a population grows as it outearns the average.

Taylor and Jonker, "Evolutionarily stable strategies and game dynamics" (1978).
"""

import numpy as np

from triadlib.theory.matrix.payoff_table import Mix, Payoffs
from triadlib.theory.matrix.responses import expectation, normalised
from triadlib.theory.matrix.vertex_enumeration import corners


def is_symmetric(payoffs: Payoffs) -> bool:
    """Whether two players could swap seats and notice nothing."""
    return len(payoffs) == 2 and np.array_equal(payoffs[0], payoffs[1].T)


def fitness(payoffs: Payoffs, populations: int) -> np.ndarray:
    """The matrix that turns the shares of all strategies into what each earns.

    Two populations have their shares side by side. The payoffs are scaled to span 1, which
    changes the speed of the motion but not its paths.
    """
    a, b = normalised(np.array([each - each.min() for each in payoffs]))
    if populations == 1:
        return a
    m, n = a.shape
    return np.block([[np.zeros((m, m)), a], [b.T, np.zeros((n, n))]])


def velocity(matrix: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """The replicator equation: each share grows at the rate at which it beats the average.

    `shares` is indexed by point, population and strategy.
    """
    earned = (shares.reshape(len(shares), -1) @ matrix.T).reshape(shares.shape)
    return shares * (earned - (shares * earned).sum(axis=-1, keepdims=True))


def trajectories(matrix: np.ndarray, starts: np.ndarray, times: np.ndarray) -> np.ndarray:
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
    solved = solve_ivp(earning, (0, times[-1]), nothing, t_eval=times, rtol=1e-8, atol=1e-8)
    return np.array([shares(earned) for earned in solved.y.T])


def symmetric_equilibria(a: np.ndarray) -> list[Mix]:
    """The extreme mixes that are best responses to themselves, in a small symmetric game."""
    return [x for x in corners(a) if expectation(a, [x, x]) == expectation(a, [x]).max()]
