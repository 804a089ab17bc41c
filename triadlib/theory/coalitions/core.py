"""The corners of the core, by the double description method.

Start with a simplex around the core. While some corner is blocked by a coalition, cut off all that
this coalition blocks. The new corners lie where the cut crosses an edge.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from math import gcd

from triadlib.core.errors import TooLarge
from triadlib.theory.coalitions.nucleolus import Stage, stages
from triadlib.theory.coalitions.worths import Shares, Worths, excesses, in_units, members
from triadlib.theory.linear.equations import Spend, arithmetic_cost
from triadlib.theory.matrix.work_limit import BRIEF, work_meter

Corner = tuple[int, ...]  # the shares' numerators, and last their common denominator
Polytope = dict[Corner, frozenset[int]]  # each corner, with the numbers of the faces that it is on

MOST_CORNERS = 6000  # at any time. Seven players can have 7! = 5,040.
_REFUSAL = (
    "This core is not empty, but it has too many corners to list. game.nucleolus() is a point in "
    "it, and game.check(split) says whether any other is."
)


def corners(game: Worths) -> Sequence[Shares]:
    """Those best for the first player come first."""
    game.warn_if_rounding_decides(game.surplus)
    if game.surplus < 0:
        return []
    gains = game.gains()
    splits: list[Shares] = [[Fraction(0)] * len(game.players)]
    # The stages at excess 0 settle what is the same all over the core, and so find its dimension.
    for stage in stages(gains):
        game.warn_if_rounding_decides(stage.excess / game.scale)
        if stage.excess > 0:
            return []
        if stage.excess < 0:
            splits = _carved(gains, stage)
            break
        splits = [stage.split]
    return sorted(map(game.from_gains, splits), reverse=True)


def _carved(gains: Sequence[int], inside: Stage) -> list[Shares]:
    polytope, unblocked = _simplex(inside, gains[-1]), set()
    with work_meter("Finding corners", 2 * BRIEF, _REFUSAL) as spend:
        while doubtful := [corner for corner in polytope if corner not in unblocked]:
            for corner in reversed(doubtful):  # the newest are the likeliest to be blocked
                spend(len(gains) * arithmetic_cost(max(corner)))
                found = excesses(gains, corner[:-1], corner[-1])
                if (worst := max(found)) > 0:
                    S = found.index(worst)
                    polytope = _cut(polytope, S, gains[S], len(inside.directions), spend)
                    break
                unblocked.add(corner)
    return [[Fraction(share, corner[-1]) for share in corner[:-1]] for corner in polytope]


def _simplex(inside: Stage, surplus: int) -> Polytope:
    """At one corner the directions' players get nothing. At each other, one gets the surplus."""
    base = inside.split
    for i, direction in inside.directions.items():
        base = [x - inside.split[i] * d for x, d in zip(base, direction, strict=True)]
    tips = (
        [x + surplus * d for x, d in zip(base, direction, strict=True)]
        for direction in inside.directions.values()
    )
    points = [(*shares, scale) for shares, scale in map(in_units, [base, *tips])]
    faces = frozenset(range(-len(points), 0))  # a later face has its coalition's number
    return {point: faces - {~k} for k, point in enumerate(points)}


def _cut(polytope: Polytope, coalition: int, gain: int, dimension: int, spend: Spend) -> Polytope:
    """The part where the coalition gets its worth or more."""
    spare = {corner: sum(members(coalition, corner)) - gain * corner[-1] for corner in polytope}
    kept = {
        corner: faces if spare[corner] else faces | {coalition}
        for corner, faces in polytope.items()
        if spare[corner] >= 0
    }
    for lost, other in _crossed_edges(polytope, spare, dimension, spend):
        crossing = [spare[other] * a - spare[lost] * b for a, b in zip(lost, other, strict=True)]
        common = gcd(*crossing)
        kept[tuple(x // common for x in crossing)] = polytope[lost] & polytope[other] | {coalition}
        if len(kept) > MOST_CORNERS:
            raise TooLarge(_REFUSAL)
    return kept


def _crossed_edges(
    polytope: Polytope, spare: dict[Corner, int], dimension: int, spend: Spend
) -> Iterator[tuple[Corner, Corner]]:
    """Two corners have an edge between them if no third is on all the faces that they share."""
    places = list(polytope)
    on: dict[int, int] = defaultdict(int)  # for each face, a bit for each corner on it
    for place, faces in enumerate(polytope.values()):
        spend(4 * len(faces))
        for face in faces:
            on[face] |= 1 << place
    safe = sum(1 << place for place, corner in enumerate(places) if spare[corner] > 0)
    for lost in (corner for corner in places if spare[corner] < 0):
        # An edge lies on at least dimension − 1 faces. `sharing[k]` has the corners that share k.
        sharing = [safe] + [0] * (dimension - 1)
        for face in polytope[lost]:
            sharing[1:] = [more | fewer & on[face] for fewer, more in pairwise(sharing)]
        near = sharing[-1]
        spend(2 * len(polytope[lost]) * (dimension + 4 * near.bit_count()))
        while near:
            near ^= 1 << (place := near.bit_length() - 1)
            on_all = (1 << len(places)) - 1
            for face in polytope[lost] & polytope[places[place]]:
                on_all &= on[face]
            if on_all.bit_count() == 2:
                yield lost, places[place]
