"""Support enumeration: for each choice of the strategies in use, every equilibrium that uses them.

The mixes on a support fill a product of simplices. What a player gains by a switch is linear in
each other player's mix, so over such a region it lies between its values at the corners. A region
is dropped if some switch gains all over it. It is settled by Newton's method if it can hold only
one root. Otherwise it is cut in two.

Porter, Nudelman and Shoham, "Simple search methods for finding a Nash equilibrium" (2008). The
cutting follows Mourrain and Pavone, "Subdivision methods for solving polynomial equations" (2009).
"""

from collections import deque
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, islice, product
from math import prod
from typing import NamedTuple

import numpy as np

from triadlib.core.progress import progress
from triadlib.theory.matrix.many_players.earnings import Earnings
from triadlib.theory.matrix.vertex_enumeration import corners

MOST_SUPPORTS = 3_500  # as in 4×4×4, or seven players with two strategies
MOST_REGIONS = 20_000  # on one support
_MOST_IF_SINGULAR = 500
_LOOK_EVERY = 100  # regions, for a line of equilibria, which no cutting would settle
_MARGIN = 1e-12  # for rounding errors

Support = Sequence[tuple[int, ...]]  # for each player, the strategies in use


class Region(NamedTuple):
    corners: list[np.ndarray]  # for each player, a row for each corner of their simplex
    gains: np.ndarray  # by switch, and then by each player's corner


def count_supports(shape: Sequence[int]) -> int:
    return prod(2**size - 1 for size in shape)


def all_equilibria(game: Earnings) -> tuple[list[np.ndarray], bool]:
    """Those found, and whether every region was settled, so that there can be no other."""
    shape = game.payoffs[0].shape
    subsets = [[s for k in range(n) for s in combinations(range(n), k + 1)] for n in shape]
    supports = sorted(product(*subsets), key=lambda support: sum(map(len, support)))
    found: list[np.ndarray] = []
    complete = True
    for support in progress("Trying supports", supports):
        search = SupportSearch(game, support)
        for profile in search.equilibria():
            if not found or abs(np.array(found) - profile).max(axis=1).min() > 1e-6:
                found.append(profile)
        complete &= search.settled
    return found, complete


class SupportSearch:
    def __init__(self, game: Earnings, support: Support) -> None:
        self.game, self.support, self.settled = game, support, True
        self.sizes = tuple(map(len, support))
        self.ties = sum(self.sizes) - len(support)  # so many of the gains, the first, must be 0

    def equilibria(self) -> Iterator[np.ndarray]:
        gains = self._gains()
        flat = gains.reshape(len(gains), -1)
        if ((flat.min(axis=1) >= 0) & (flat.max(axis=1) > 0)).any():
            return  # against this support, a strategy in use is weakly dominated
        whole = Region([np.eye(size) for size in self.sizes], gains)
        is_linear = sum(size > 1 for size in self.sizes) == 1
        yield from self._corners(whole) if is_linear else self._by_cutting(whole)

    def _corners(self, whole: Region) -> list[np.ndarray]:
        """Where just one player mixes, the equilibria make a polytope."""
        used, found = np.flatnonzero(self._centre(whole)), []
        mixed = used[np.repeat(self.sizes, self.sizes) > 1]
        for mix in corners(np.vectorize(Fraction)(whole.gains.reshape(len(whole.gains), -1))):
            profile = np.zeros(self.game.size)
            profile[used], profile[mixed] = 1, mix
            if (equilibrium := self.game.as_equilibrium(profile)) is not None:
                found.append(equilibrium)
        self.settled = all(np.allclose(each, found[0]) for each in found)
        return found

    def _by_cutting(self, whole: Region) -> Iterator[np.ndarray]:
        waiting = deque([whole])
        for done in range(1, MOST_REGIONS + 1):
            region = waiting.popleft()
            if (most := self._most_roots(region)) == 1 and (root := self._root(region)) is not None:
                if (found := self.game.as_equilibrium(root)) is not None:
                    yield found
            elif most:
                waiting += _halves(region)
            if not waiting:
                return
            if done % _LOOK_EVERY == 0 and (roots := list(self._singular_roots(waiting))):
                samples = [e for e in map(self.game.as_equilibrium, roots) if e is not None]
                yield from samples[:1]
                if samples or done >= _MOST_IF_SINGULAR:
                    break
        self.settled = False

    def _gains(self) -> np.ndarray:
        """What each switch from a strategy in use gains, at each cell of the support."""
        ties, others = [], []
        for player, used in enumerate(self.support):
            payoffs = self.game.payoffs[player]
            places = [*self.support[:player], range(payoffs.shape[player])]
            lines = np.moveaxis(payoffs[np.ix_(*places, *self.support[player + 1 :])], player, 0)
            lines = np.expand_dims(lines, player + 1).repeat(len(used), player + 1)
            ties.append(lines[list(used[1:])] - lines[used[0]])
            others += [lines - lines[strategy] for strategy in used]
        gains = np.concatenate(ties + others)
        tops = abs(gains).max(axis=tuple(range(1, gains.ndim)), keepdims=True)
        return gains / np.where(tops > 0, tops, 1)

    def _most_roots(self, region: Region) -> float:
        """How many equilibria the region can hold: 0, 1, or for all we know any number."""
        flat = region.gains.reshape(len(region.gains), -1)
        if (flat.min(axis=1) > _MARGIN).any():
            return 0
        if not self.ties:
            return 1
        slopes = _slopes(region.gains[: self.ties])
        left, stretch, _ = np.linalg.svd(jacobian := slopes.mean(axis=0))
        singular = stretch[-1] <= 1e-9 * stretch[0]
        # Any blend of the equations is 0 at a root too. The inverse Jacobian makes each nearly one
        # coordinate less the root's, which has one sign if the root lies outside.
        blends = inverse = left.T if singular else np.linalg.inv(jacobian)
        if not singular:
            owner = np.repeat(range(len(self.sizes)), np.subtract(self.sizes, 1))
            blends = np.vstack([inverse, (np.unique(owner)[:, None] == owner) @ inverse])
        values, margin = blends @ flat[: self.ties], _MARGIN * abs(blends).sum(axis=1)
        if ((values.min(axis=1) > margin) | (values.max(axis=1) < -margin)).any():
            return 0
        # Where Newton's step draws any two points closer together, both cannot be roots.
        drift = abs(np.eye(self.ties) - inverse @ slopes).sum(axis=2).max()
        return 1 if not singular and drift < 0.99 else np.inf

    def _centre(self, region: Region) -> np.ndarray:
        centre = np.zeros(self.game.size)
        for mix, used, simplex in self._parts(centre, region):
            mix[used] = simplex.mean(axis=0)
        return centre

    def _root(self, region: Region) -> np.ndarray | None:
        """One that lies in the region, if Newton's method finds it."""
        if (root := self.game.newton(self._centre(region))) is None:
            return None
        weights = (
            np.linalg.lstsq(at.T, mix[used])[0] for mix, used, at in self._parts(root, region)
        )
        return root if min(map(min, weights)) > -1e-9 else None

    def _singular_roots(self, regions: deque[Region]) -> Iterator[np.ndarray]:
        """Some at which the equations are dependent, as they are along a line of roots."""
        for region in islice(regions, 0, None, 1 + len(regions) // 4):
            used = np.flatnonzero(centre := self._centre(region))
            if (root := self.game.newton(centre)) is not None and root.min() > -1e-7:
                jacobian = self.game.indifference(root, used)[1]
                if np.linalg.matrix_rank(jacobian, tol=1e-6) < len(used):
                    yield root

    def _parts(self, profile: np.ndarray, region: Region) -> Iterator[tuple[np.ndarray, ...]]:
        used = map(np.array, self.support)
        return zip(self.game.mixes(profile), used, region.corners, strict=True)


def _slopes(equations: np.ndarray) -> np.ndarray:
    """The Jacobian at each corner. The coordinates are the weights of all corners but the last."""
    columns = [
        np.broadcast_to(equations.take([n], axis) - equations.take([-1], axis), equations.shape)
        for axis in range(1, equations.ndim)
        for n in range(equations.shape[axis] - 1)
    ]
    return np.reshape(columns, (len(columns), len(equations), -1)).T


def _halves(region: Region) -> Iterator[Region]:
    """Cut at the middle of the edge along which the gains change most."""

    def change(edge: tuple[int, int, int]) -> float:
        player, a, b = edge
        return float(abs(region.gains.take(a, player + 1) - region.gains.take(b, player + 1)).sum())

    players = enumerate(region.corners)
    edges = [(player, *ends) for player, at in players for ends in combinations(range(len(at)), 2)]
    player, a, b = max(edges, key=change)
    for moved in (a, b):
        simplices, gains = [each.copy() for each in region.corners], region.gains.copy()
        for array in (simplices[player], np.moveaxis(gains, player + 1, 0)):
            array[moved] = (array[a] + array[b]) / 2
        yield Region(simplices, gains)
