"""From candidates to equilibria, and whether each stands alone or lies in a continuum."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from triadlib.theory.continuous.candidates import candidates, settled, thinned
from triadlib.theory.continuous.checking import confirmed, is_equilibrium
from triadlib.theory.continuous.formula import Formula, Profile, dropped, inserted, replaced
from triadlib.theory.continuous.responses import GOLDEN

SAME = 1e-4  # equilibria that are nearer than this count as one
STRIDE = 0.01  # how far a continuum must reach, to be seen
EXAMPLES = 3


class Found(NamedTuple):
    isolated: list[Profile]
    examples: list[Profile]  # of those that lie in a continuum


def search(game: Formula) -> Found:
    isolated: list[Profile] = []
    joined: list[Profile] = []
    for profile in _passing(game):
        if _in_continuum(game, profile):
            joined.append(profile)
        # Rounding blurs a very flat peak into a small patch of equilibria, which is one answer.
        elif not any(_are_one(game, profile, other) for other in isolated):
            isolated.append(profile)
    examples = {*joined[: 3 * EXAMPLES], *thinned(sorted(joined), 2)}  # the simplest, and the ends
    isolated, joined = (
        [profile for profile in sorted(group) if is_equilibrium(game, profile, game.steps)]
        for group in (isolated, examples)
    )
    return Found(isolated, thinned(joined, EXAMPLES))


def _passing(game: Formula) -> list[Profile]:
    """The different candidates that pass on the coarse grid, the simplest to read first."""
    passed: list[Profile] = []
    for candidate in dict.fromkeys(candidates(game)):
        is_new = all(game.distance(candidate, each) > SAME for each in passed)
        if is_new and (profile := confirmed(game, candidate)):
            passed.append(profile)
    return sorted(dict.fromkeys(passed), key=lambda profile: len(str(profile)))


def _are_one(game: Formula, one: Profile, other: Profile) -> bool:
    between = tuple(x + GOLDEN * (y - x) for x, y in zip(one, other, strict=True))
    return game.distance(one, other) < STRIDE and is_equilibrium(game, between)


def _in_continuum(game: Formula, profile: Profile) -> bool:
    """Whether a half stride and a whole one, by one player or by all, each lead to another."""

    def leads_on(movers: Sequence[int], stride: float) -> bool:
        there = profile
        for player in movers:
            interval, x = game.intervals[player], profile[player]
            x += stride * (interval.scale(x) if x else interval.width)
            if x != interval.clip(x):
                return False
            there = replaced(there, player, x)
        if is_equilibrium(game, there):
            return True
        if len(movers) == len(profile):
            return False
        [mover] = movers
        others = settled(game.without(mover, there[mover]), dropped(there, mover))
        there = inserted(others, mover, there[mover])
        moves = zip(game.intervals, profile, there, strict=True)
        is_near = all(abs(a - b) < 10 * STRIDE * each.width for each, a, b in moves)
        return is_near and confirmed(game, there) is not None

    # To solve the others' game takes long when they are many, so only a few are tried.
    groups = [game.players, *([player] for player in thinned(game.players, 3))]
    strides = product(groups, (STRIDE, -STRIDE))
    return any(leads_on(movers, side) and leads_on(movers, side / 2) for movers, side in strides)
