"""Games from textbooks, written as a lecturer would write them."""

import math
from itertools import product
from operator import mul

import numpy as np

import triadlib as tl


def cournot(*costs, demand=12, most=12, floor=-math.inf, unit=1, bonus=0):
    def profits(*quantities):
        price = max(floor, demand - sum(quantities))
        return [unit * (price - c) * q + bonus for q, c in zip(quantities, costs, strict=True)]

    return tl.ContinuousGame(profits, *[(0, most)] * len(costs))


def bertrand(*costs):
    def profits(*prices):
        low = min(prices)
        sales = max(0, 10 - low) / prices.count(low)
        return [(p - c) * sales if p == low else 0 for p, c in zip(prices, costs, strict=True)]

    return tl.ContinuousGame(profits, *[(0, 10)] * len(costs))


def hotelling(count, voters_below=lambda x: x):
    def share(x, places):
        left = max((voters_below((x + y) / 2) for y in places if y < x), default=0)
        right = min((voters_below((x + y) / 2) for y in places if y > x), default=1)
        return (right - left) / places.count(x)

    return tl.ContinuousGame(lambda *xs: [share(x, xs) for x in xs], *[(0, 1)] * count)


def contest(*prizes, most=10):
    def payoffs(*efforts):
        return [v * x / sum(efforts) - x for x, v in zip(efforts, prizes, strict=True)]

    return tl.ContinuousGame(payoffs, *[(0, most)] * len(prizes))


def symmetric(payoff, interval=(0, 1)):
    return tl.ContinuousGame(lambda a, b: (payoff(a, b), payoff(b, a)), interval, interval)


def wins(a, b):
    return 1 if a > b else 0.5 if a == b else 0


def entry(fixed_cost):
    """The second firm pays a fixed cost if it produces at all."""

    def profits(a, b):
        return a * (12 - a - b), b * (12 - a - b) - fixed_cost if b > 0 else 0

    return tl.ContinuousGame(profits, (0, 12), (0, 12))


def quadratic(rng, count):
    """A random game on the unit cube, and all its equilibria, by trying each set of corners."""
    slopes, shifts = rng.uniform(-2, 2, (count, count)), rng.uniform(-0.5, 1.5, count)
    np.fill_diagonal(slopes, 0)
    shifts -= slopes.sum(axis=1) / 2
    answers = []
    for ends in product((0, None, 1), repeat=count):
        free = np.array([end is None for end in ends])
        x = np.linalg.solve(
            np.eye(count) - slopes * free[:, None], np.where(free, shifts, [e or 0 for e in ends])
        )
        if np.allclose(x, np.clip(slopes @ x + shifts, 0, 1), atol=1e-12):
            answers.append(tuple(x))
    rows = list(zip(slopes.tolist(), shifts.tolist(), strict=True))

    def payoffs(*xs):
        return [
            x * (sum(map(mul, row, xs)) + b - x / 2) for x, (row, b) in zip(xs, rows, strict=True)
        ]

    return tl.ContinuousGame(payoffs, *[(0, 1)] * count), sorted(
        answers, key=lambda x: np.round(x, 9).tolist()
    )
