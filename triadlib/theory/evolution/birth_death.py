"""The births and deaths of the Moran process, in whole numbers."""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate
from math import prod
from operator import mul
from random import Random

Fitness = Sequence[Sequence[int]]  # what each strategy gains from meeting each, in any one unit


def fitnesses(fitness: Fitness, counts: Sequence[int]) -> list[int]:
    """Of a member of each strategy, who meets everyone but itself."""
    own = [sum(map(mul, row, counts)) - row[i] for i, row in enumerate(fitness)]
    # If nobody has any fitness, all are alike, as they are at any lower intensity of selection.
    return own if any(map(mul, own, counts)) else [1] * len(own)


def fixation_weights(fitness: Fitness, mutant: int, resident: int, population: int) -> list[int]:
    """For 0, 1, …, N mutants, numbers in proportion to the chance that they take over.

    With j mutants, let their fitness be f_j and the residents' g_j. Then the weight of i mutants
    is the sum, over k < i, of (g_1 / f_1) × … × (g_k / f_k).
    """
    pair = [[fitness[i][j] for j in (mutant, resident)] for i in (mutant, resident)]
    states = [fitnesses(pair, (j, population - j)) for j in range(1, population)]
    terms = [prod(f for f, _ in states if f)]  # in place of 1, so that every term is whole
    for f, g in states:
        if f:
            terms.append(terms[-1] * g // f)
        else:  # the mutants cannot grow from here, so with this many or fewer they have no chance
            terms = [0] * len(terms) + [terms[-1] * g]
    return list(accumulate(terms, initial=0))


def simulated(fitness: Fitness, start: Sequence[int], steps: int, rng: Random) -> list[list[int]]:
    """How many play each strategy, at the start and after each step."""
    path = [list(start)]
    while len(path) <= steps and max(path[-1]) < sum(start):
        counts = path[-1].copy()
        born = _drawn(list(map(mul, counts, fitnesses(fitness, counts))), rng)
        counts[_drawn(counts, rng)] -= 1
        counts[born] += 1
        path.append(counts)
    return path


def _drawn(weights: Sequence[int], rng: Random) -> int:
    """A place, in proportion to its weight. `rng.choices` would round the weights to floats."""
    return bisect(list(accumulate(weights)), rng.randrange(sum(weights)))
