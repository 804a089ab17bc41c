"""Profiles that may be equilibria. Each way of finding them covers what another misses."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import pairwise, product
from math import isclose
from typing import TypeVar

import numpy as np
from scipy.optimize import brentq, root

from triadlib.theory.continuous.formula import (
    UNDEFINED,
    Formula,
    Interval,
    Profile,
    grid,
    scattered,
)
from triadlib.theory.continuous.responses import COARSE, best_response, best_responses
from triadlib.theory.matrix.responses import best_cells

T = TypeVar("T")

MOST_CELLS = 7_000  # of the table in which pure equilibria are looked up
MOST_TRIED = 24  # of that table's equilibria
STARTS = 48


def candidates(game: Formula) -> Iterator[Profile]:
    """The most precise come first."""
    if len(game.players) == 1:
        yield from lone_best(game, game.steps)
        return
    cells = thinned(_table_equilibria(game), MOST_TRIED)
    yield from cells
    is_pair = len(game.players) == 2  # then the crossings of the curves do most of the work
    starts = scattered(game.intervals, STARTS // 3 if is_pair else STARTS)
    for start in (*diagonal(game), *starts, *cells):
        yield from stationary(game, start)
    if is_pair:
        yield from _crossings(game, 0)
        yield from _crossings(game, 1)
    for alike in (*_symmetric(game, 0), *(() if is_pair else _symmetric(game, 1))):
        yield alike
        yield from (best_response(game, player, alike) for player in game.players)  # all but one
    for start in diagonal(game) + thinned(cells, 2):
        yield settled(game, start)


def thinned(items: Sequence[T], most: int) -> list[T]:
    """Evenly spread, with the first and the last."""
    if len(items) <= most:
        return list(items)
    return [items[round(k * (len(items) - 1) / (most - 1))] for k in range(most)]


def lone_best(game: Formula, steps: int) -> list[Profile]:
    """The best strategies in a game of one player."""
    tried = best_responses(game, 0, (game.intervals[0].low,), steps)
    return [(x,) for x, is_best in tried.items() if is_best]


def diagonal(game: Formula) -> list[Profile]:
    return [tuple(each.at(share) for each in game.intervals) for share in (0.5, 0, 1)]


def stationary(game: Formula, start: Profile) -> Iterator[Profile]:
    """Solve the first-order conditions. That finds unstable equilibria as easily as stable ones."""

    def slope(player: int, profile: Profile) -> float:
        below, above = (game.moved(profile, player, share) for share in (-1e-5, 1e-5))
        rise = game.pay(above)[player] - game.pay(below)[player]
        return rise / (above[player] - below[player]) * game.intervals[player].width

    steepness = [abs(slope(player, start)) or 1 for player in game.players]

    def conditions(shares: list[float]) -> list[float]:
        """Past an end of the interval, the overshoot stands in for the slope that is left."""
        profile = _at(game, shares)
        overshoot = [share - min(max(share, 0), 1) for share in shares]
        return [slope(p, profile) / steepness[p] - overshoot[p] for p in game.players]

    end, error = _root(game, conditions, start)
    if error < 1e-8:
        yield end


def settled(game: Formula, start: Profile) -> Profile:
    """Let the players respond in turn, and then solve for where that would end. Kinks are fine."""

    def after_a_round(profile: Profile) -> Profile:
        for player in game.players:
            profile = best_response(game, player, profile)
        return profile

    def change(shares: list[float]) -> list[float]:
        after = _shares(game, after_a_round(_at(game, shares)))
        return [new - old for new, old in zip(after, shares, strict=True)]

    for _ in range(3):
        start, before = after_a_round(start), start
        if game.distance(start, before) < 1e-10:
            return start
    return after_a_round(_root(game, change, start, rounds=12)[0])


def _table_equilibria(game: Formula) -> list[Profile]:
    """The pure equilibria on a coarse grid. They include corners, and ties at simple fractions."""
    count = len(game.players)
    steps = next(n for n in (24, 12, 8, 4, 2, 1) if (n + 1) ** count <= MOST_CELLS)
    cells = list(product(*([i.at(k / steps) for k in range(steps + 1)] for i in game.intervals)))
    tables = np.array(list(map(game.pay, cells))).T.reshape(count, *[steps + 1] * count)
    is_best = np.array(best_cells(list(tables))) & (tables > UNDEFINED)
    return [cells[k] for k in np.flatnonzero(is_best.all(axis=0))]


def _crossings(game: Formula, first: int) -> Iterator[Profile]:
    """Where two curves cross, x is the best response to the best response to x."""

    def answered(x: float) -> Profile:
        return best_response(game, 1 - first, (x, x))

    return _fixed_points(game, first, game.intervals[first], answered)


def _symmetric(game: Formula, player: int) -> Iterable[Profile]:
    """Where x is the best response when all choose x, as in Bertrand's and Hotelling's games."""
    lows, highs = zip(*game.intervals, strict=True)
    shared = Interval(max(lows), min(highs))
    if shared.width <= 0:
        return []
    return thinned(list(_fixed_points(game, player, shared, lambda x: (x,) * len(lows))), 8)


def _fixed_points(
    game: Formula, player: int, interval: Interval, profile_at: Callable[[float], Profile]
) -> Iterator[Profile]:
    """Along a line of profiles, where the player turns from wanting more to wanting less."""

    @cache
    def pull(x: float) -> float:
        here = profile_at(x)
        there = best_response(game, player, here)
        is_same = isclose(game.pay(here)[player], game.pay(there)[player])
        return 0 if is_same and game.distance(here, there) < 1e-11 else there[player] - x

    points = grid(interval, COARSE)
    yield from (profile_at(x) for x in points if not pull(x))
    solve = partial(brentq, pull, xtol=1e-15 * interval.width, disp=False)
    turns = [(a, b) for a, b in pairwise(points) if np.sign(pull(a)) * np.sign(pull(b)) < 0]
    yield from (profile_at(solve(a, b)) for a, b in turns)


def _root(
    game: Formula, errors: Callable[[list[float]], list[float]], start: Profile, rounds: int = 60
) -> tuple[Profile, float]:
    """SciPy works on each strategy's share of its interval. Gives the end, and its error."""

    def defined(shifted: np.ndarray) -> list[float]:
        return [error if abs(error) < 1e100 else 1e100 for error in errors((shifted - 1).tolist())]

    # Shifted by 1, since SciPy's steps are in proportion to the numbers, and stall near 0.
    limits = {"xtol": 1e-13, "maxfev": rounds + 2 * len(start)}
    found = root(defined, np.add(_shares(game, start), 1), options=limits)
    return _at(game, np.nan_to_num(found.x - 1).tolist()), max(abs(found.fun))


def _at(game: Formula, shares: Sequence[float]) -> Profile:
    return tuple(map(Interval.at, game.intervals, shares))


def _shares(game: Formula, profile: Profile) -> list[float]:
    return [(x - each.low) / each.width for each, x in zip(game.intervals, profile, strict=True)]
