"""The Shapley and Banzhaf values: two averages of what a player adds to a coalition."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import permutations
from math import factorial

from triadlib.theory.coalitions.worths import Worths


def orders(game: Worths) -> Iterator[tuple[tuple[int, ...], list[Fraction]]]:
    """Each order in which the players can arrive, with each one's marginal contribution."""
    for order in permutations(range(len(game.players))):
        present, adds = 0, {}
        for i in order:
            adds[i] = game.of(present | 1 << i) - game.of(present)
            present |= 1 << i
        yield order, [adds[i] for i in sorted(adds)]


def shapley(game: Worths) -> list[Fraction]:
    """The average over `orders`. In k! (n − k − 1)! of them, a player finds a given k present."""
    n = len(game.players)
    ways = [factorial(k) * factorial(n - k - 1) for k in range(n)]
    sums = (sum(ways[S.bit_count()] * adds for S, adds in _joining(game, i)) for i in range(n))
    return [Fraction(total, factorial(n) * game.scale) for total in sums]


def banzhaf(game: Worths) -> list[Fraction]:
    """The raw value, in which each coalition of the others counts alike."""
    n = len(game.players)
    sums = (sum(adds for _, adds in _joining(game, i)) for i in range(n))
    return [Fraction(total, 2 ** (n - 1) * game.scale) for total in sums]


def _joining(game: Worths, player: int) -> Iterator[tuple[int, int]]:
    """Each coalition of the others, with the units that the player adds to it."""
    v, bit = game.units, 1 << player
    return ((S, v[S | bit] - v[S]) for S in range(len(v)) if not S & bit)
