"""The nucleolus, by a sequence of exact linear programmes.

Make the largest excess as small as it can be. Settle the coalitions that have that excess in
*every* best split, and do the same again with the rest, until only one split is left.

All here is in the 0-normalised game, where an imputation is a split with no negative share.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from fractions import Fraction
from heapq import nlargest
from typing import NamedTuple

from triadlib.theory.coalitions.worths import Shares, Worths, excesses, in_units, members, totals
from triadlib.theory.matrix.tableau import Tableau

# The ways to move a split that change no settled coalition's total. Each is under a player whose
# share it raises by 1, and whose share the other directions leave alone.
Directions = dict[int, list[Fraction]]
Settled = dict[int, Fraction]  # what each of those coalitions gets


class Stage(NamedTuple):
    excess: Fraction  # the least that the largest unsettled excess can be
    split: Shares  # one that makes it so
    directions: Directions  # those that the earlier stages left


def nucleolus(game: Worths) -> list[Fraction]:
    """The game must have an imputation."""
    last = deque(stages(game.gains()), maxlen=1)
    return game.from_gains(last[0].split) if last else game.alone


def stages(gains: Sequence[int]) -> Iterator[Stage]:
    everyone, n = len(gains) - 1, (len(gains) - 1).bit_length()
    settled = {everyone: Fraction(gains[everyone])}
    directions = _keeping(everyone, {i: [Fraction(i == j) for j in range(n)] for i in range(n)})
    watched: list[int] = []
    while directions:
        moves = zip(*(totals(in_units(d)[0]) for d in directions.values()), strict=True)
        unsettled = {S for S, changes in enumerate(moves) if any(changes)}
        watched = [S for S in watched if S in unsettled]
        # Few coalitions matter. Solve for those watched, and watch any that then fare worse.
        while True:
            excess, split, binding = _least_excess(gains, settled, watched)
            (*shares, bound), scale = in_units([*split, excess])
            found = excesses(gains, shares, scale)
            if not (worse := [S for S in range(everyone) if found[S] > bound and S in unsettled]):
                break
            watched += nlargest(n, worse, key=found.__getitem__)
        yield Stage(excess, split, directions)
        for S in binding:
            settled[S] = gains[S] - excess
            directions = _keeping(S, directions)


def _least_excess(
    gains: Sequence[int], settled: Settled, watched: list[int]
) -> tuple[Fraction, Shares, list[int]]:
    """The least largest excess, a split that has it, and coalitions that have it in all such.

    This solves the dual programme, which puts a weight on each coalition. By complementary
    slackness, one with a positive weight is tight in every optimum, and not just in this one.
    Any other that is always tight turns up at the next stage, with the same excess.
    """
    n = (len(gains) - 1).bit_length()
    floor = min(gains) - gains[-1] - 1  # below every excess: the tableau has no negative variables
    # Each says: sign · (the coalition's total) + slack · (excess − floor) ≥ bound.
    demands: list[tuple[int, int, int, Fraction | int]]
    demands = [(S, 1, 1, gains[S] - floor) for S in watched]
    demands += [(S, sign, 0, sign * gets) for S, gets in settled.items() for sign in (1, -1)]
    rows = [[sign * (S >> i & 1) for S, sign, _, _ in demands] for i in range(n)]
    rows.append([slack for _, _, slack, _ in demands])
    bounds, scale = in_units([bound for *_, bound in demands])
    best = Tableau.origin(rows, [0] * n + [1], bounds).best(lambda _: None)
    prices = dict(zip(best.free, best.rows[-1], strict=False))
    split = [Fraction(prices.get(len(demands) + i, 0), best.scale * scale) for i in range(n)]
    binding = [watched[column] for column in best.positive() if column < len(watched)]
    return floor + best.value / scale, split, binding


def _keeping(coalition: int, directions: Directions) -> Directions:
    """The directions that also keep this coalition's total: one step of Gauss's elimination."""
    change = {i: sum(members(coalition, d)) for i, d in directions.items()}
    pivot = next((i for i in directions if change[i]), None)
    if pivot is None:
        return directions
    return {
        i: [a - b * change[i] / change[pivot] for a, b in zip(d, directions[pivot], strict=True)]
        for i, d in directions.items()
        if i != pivot
    }
