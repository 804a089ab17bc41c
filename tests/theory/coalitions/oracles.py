"""Slow, plain answers that share no code with the solvers."""

import random
from fractions import Fraction
from itertools import combinations

import numpy as np
from scipy.optimize import linprog


def coalitions(players):
    return [frozenset(c) for k in range(len(players)) for c in combinations(players, k + 1)]


def tied_games(seed, count, sizes):
    """Players and worths. The numbers are small, so most games are degenerate."""
    rng = random.Random(seed)
    for _ in range(count):
        players, top = range(rng.choice(sizes)), rng.choice([1, 2, 6])
        worth = {S: rng.randint(-1, top * (len(S) - 1) + 1) for S in coalitions(players)}
        apart = sum(worth[frozenset([p])] for p in players)
        worth[frozenset(players)] = max(apart, rng.randint(0, (top + 1) * len(players)))
        yield players, worth


def meets_kohlbergs_criterion(players, worth, split):
    """The coalitions at or above each excess are balanced, helped by players who get no extra."""
    excess = {S: worth[S] - sum(split[p] for p in S) for S in coalitions(players)}
    alone = [S for S in excess if len(S) == 1]
    if excess.pop(frozenset(players)) or any(excess[S] > 0 for S in alone):
        return False
    helpers = [S for S in alone if excess[S] == 0]
    for level in sorted(set(excess.values()), reverse=True):
        above = [S for S in excess if excess[S] >= level]
        rows = np.array([[p in S for S in above + helpers] + [-1] for p in players])
        bounds = [(1, None)] * len(above) + [(0, None)] * (len(helpers) + 1)
        if not linprog([0] * len(bounds), A_eq=rows, b_eq=[0] * len(rows), bounds=bounds).success:
            return False
        if np.linalg.matrix_rank(rows[:, : len(above)]) == len(players):
            break  # whatever is added to a balanced collection of full rank leaves it balanced
    return True


def core_corners(players, worth):
    """Solve every choice of tight coalitions, and keep the points that nobody blocks."""
    every = coalitions(players)
    rows = np.array([[p in S for p in players] for S in every], float)
    bounds = np.array([worth[S] for S in every], float)
    choices = np.array([(*c, -1) for c in combinations(range(len(every) - 1), len(players) - 1)])
    choices = choices[abs(np.linalg.det(rows[choices])) > 0.5]
    points = np.linalg.solve(rows[choices], bounds[choices][..., None])[..., 0]
    kept = points[(points @ rows.T > bounds - 1e-9).all(axis=1)]
    return {tuple(Fraction(x).limit_denominator(100) for x in point) for point in kept}
