"""The test of evolutionary stability, in exact fractions.

Maynard Smith and Price, "The logic of animal conflict" (1973). A mix x is stable if, for every
other mix y, either y earns less than x against x, or it earns as much and less against y.
"""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from triadlib.theory.matrix.payoff_table import Mix
from triadlib.theory.matrix.tableau import Watcher
from triadlib.theory.matrix.vertex_enumeration import as_mix, symmetric_equilibria


def against(a: np.ndarray, x: Mix) -> np.ndarray:
    """What each strategy earns against a mix."""
    used = np.flatnonzero(np.array(x))
    return a[:, used] @ np.array(x)[used]


def earns(a: np.ndarray, mine: Mix, theirs: Mix) -> Fraction:
    return against(a, theirs) @ np.array(mine)


def best_replies(a: np.ndarray, x: Mix) -> list[int]:
    earned = against(a, x)
    return np.flatnonzero(earned == earned.max()).tolist()


def strongest_rival(a: np.ndarray, x: Mix, watch: Watcher) -> Mix | None:
    """A mix that invades x, or failing that, ties with it. There is none just when x is stable."""
    replies = best_replies(a, x)
    if any(chance and i not in replies for i, chance in enumerate(x)):  # x is no equilibrium
        return as_mix(((replies[0], 1),), len(x))
    # Every mix y of the best replies earns as much as x against x. Against y, it earns y·leads·y
    # more than x does.
    among = a[np.ix_(replies, replies)]
    leads = among - np.array(x)[replies] @ among
    rivals = {_widened(y, replies, len(x)): earns(leads, y, y) for y in _peaks(leads, watch)}
    rivals.pop(x, None)
    return max((y for y in rivals if rivals[y] >= 0), key=rivals.__getitem__, default=None)


def _peaks(leads: np.ndarray, watch: Watcher) -> list[Mix]:
    """A mix y with y·leads·y > 0, or else mixes that include all corners of where it is greatest.

    Where y·leads·y is greatest, no shift of weight can raise it, so y is a best reply to itself
    in the game leads + leadsᵀ. Such mixes make up polytopes, with one value of y·leads·y on each.
    So the corners are enough, even where payoffs tie. This decides strict copositivity.
    """
    if leads.diagonal().max() > 0:  # a single strategy is quicker to find, and plainer to read
        return [as_mix(((int(leads.diagonal().argmax()), 1),), len(leads))]
    return symmetric_equilibria(leads + leads.T, watch)


def _widened(mix: Mix, places: Sequence[int], size: int) -> Mix:
    chances = dict(zip(places, mix, strict=True))
    return tuple(chances.get(place, Fraction(0)) for place in range(size))
