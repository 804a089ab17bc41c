"""What each strategy earns against a mixed profile, and Newton's method for making them tie.

A profile is one array, with the first player's probabilities, then the second's, and so on.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, pairwise, permutations
from typing import Any

import numpy as np

TOLERANCE = 1e-10  # the most that a player may gain in an equilibrium, if payoffs span 1


class Earnings:
    def __init__(self, payoffs: Sequence[np.ndarray]) -> None:
        shape = payoffs[0].shape
        self.payoffs, self.size = payoffs, sum(shape)
        self.blocks = [slice(*ends) for ends in pairwise([0, *accumulate(shape)])]
        self.owner = np.repeat(range(len(shape)), shape)  # of each strategy
        self._pairs = {
            (me, you): np.moveaxis(payoffs[me], (me, you), (0, 1))
            for me, you in permutations(range(len(shape)), 2)
        }

    def at(self, profile: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """What each strategy earns, and how that changes with each probability."""
        mixes, slopes = self.mixes(profile), np.zeros((self.size, self.size))
        if not self._pairs:
            return self.payoffs[0], slopes
        for (me, you), table in self._pairs.items():
            for other in reversed(range(len(mixes))):
                if other not in (me, you):
                    table = table @ mixes[other]
            slopes[self.blocks[me], self.blocks[you]] = table
        # Earnings are linear in each other player's mix, so each of those gives them once.
        return slopes @ profile / (len(mixes) - 1), slopes

    def mixes(self, profile: np.ndarray) -> list[np.ndarray]:
        return [profile[block] for block in self.blocks]

    def totals(self, numbers: np.ndarray) -> np.ndarray:
        """For each strategy, the sum over all of its owner's."""
        return np.bincount(self.owner, numbers)[self.owner]

    def measured(self, profile: np.ndarray) -> tuple[Any, Any, float]:
        """As users are given them: the mixes, the payoffs, and the most that anyone could gain."""
        mixes = tuple(tuple(mix.tolist()) for mix in self.mixes(profile))
        return mixes, self._expected(profile), max(self.gains(profile))

    def _expected(self, profile: np.ndarray) -> tuple[float, ...]:
        """Each player's payoff. A rounding error alone is 0, or a fair game would pay 1e-17."""
        paid = np.bincount(self.owner, self.at(profile)[0] * profile)
        sizes = np.bincount(self.owner, self._absolute.at(profile)[0] * profile)
        return tuple(np.where(abs(paid) > 1e-12 * sizes, paid, 0.0).tolist())

    @cached_property
    def _absolute(self) -> "Earnings":
        return Earnings([abs(payoffs) for payoffs in self.payoffs])

    def gains(self, profile: np.ndarray) -> list[float]:
        """What each player would gain by a best response."""
        earned, _ = self.at(profile)
        return [float((earned[own].max() - earned[own]) @ profile[own]) for own in self.blocks]

    def indifference(self, profile: np.ndarray, used: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """What each strategy in use earns over its owner's first, and the Jacobian of that."""
        owner = self.owner[used]
        first = used[np.searchsorted(owner, owner)]
        earned, slopes = self.at(profile)
        errors, jacobian = earned[used] - earned[first], (slopes[used] - slopes[first])[:, used]
        heads = used == first  # whose equation says instead that a mix adds up to 1
        errors[heads] = self.totals(profile)[used[heads]] - 1
        jacobian[heads] = owner[heads, None] == owner
        return errors, jacobian

    def newton(self, start: np.ndarray) -> np.ndarray | None:
        """Near `start` and on its support: where all of each player's strategies earn alike."""
        used, profile = np.flatnonzero(start), start.copy()
        for _ in range(60):  # a double root gains only a bit at each step
            errors, jacobian = self.indifference(profile, used)
            step = np.linalg.lstsq(jacobian, errors, rcond=1e-13)[0]
            profile[used] -= step
            if abs(step).max() < 1e-13 or abs(profile).max() > 100:
                break
        return profile if abs(errors).max() < TOLERANCE / 100 else None

    def as_equilibrium(self, profile: np.ndarray | None) -> np.ndarray | None:
        """The profile, rid of specks of probability, if nobody gains by leaving it."""
        if profile is None or profile.min() < -1e-7:
            return None
        for speck in (1e-7, 0):
            kept = np.where(profile > speck, profile, 0)
            kept /= self.totals(kept)
            if max(self.gains(kept)) <= TOLERANCE:
                return kept
        return None
