"""Stackelberg's game: one player moves first, and the others see the move and then play."""

from functools import cache
from itertools import chain, islice

from triadlib.theory.continuous.candidates import (
    candidates,
    diagonal,
    lone_best,
    settled,
    stationary,
)
from triadlib.theory.continuous.checking import confirmed, is_equilibrium
from triadlib.theory.continuous.formula import (
    UNDEFINED,
    Formula,
    Profile,
    dropped,
    inserted,
    scattered,
)
from triadlib.theory.continuous.responses import COARSE
from triadlib.theory.continuous.search import Found, search

LEADER_STEPS = 80  # fewer than usual, since at each the followers' game is solved


class NoReply(Exception):
    """After the leader's strategy in `args`, no pure equilibrium of the followers was found."""


def search_with_leader(game: Formula, leader: int) -> Found:
    """Backward induction: the leader plays alone, against the followers' replies."""
    latest: list[Profile] = []  # the last replies, from which the next are soonest found

    @cache
    def outcome(x: float) -> Profile | None:
        followers = game.without(leader, x)
        if all(UNDEFINED in followers.pay(start) for start in scattered(followers.intervals, 200)):
            return None
        latest[:] = _replies(followers, latest[:1])
        if not latest:
            raise NoReply(x)
        outcomes = (inserted(reply, leader, x) for reply in latest)
        return max(outcomes, key=lambda profile: game.pay(profile)[leader])

    def pay(choice: Profile) -> Profile:
        profile = outcome(choice[0])
        return (game.pay(profile)[leader] if profile else UNDEFINED,)

    def checked(choices: list[Profile]) -> list[Profile]:
        profiles = []
        for (x,) in choices:
            followers = game.without(leader, x)
            reply = confirmed(followers, dropped(outcome(x) or (), leader))
            if reply and is_equilibrium(followers, reply, followers.steps):
                profiles.append(inserted(reply, leader, x))
        return profiles

    alone = Formula(pay, (game.intervals[leader],), LEADER_STEPS, roughness=1e-7)
    return Found(*map(checked, search(alone)))


def _replies(followers: Formula, latest: list[Profile]) -> list[Profile]:
    """Some of the followers' equilibria. To search for all, after every move, would take long."""
    if len(followers.players) == 1:
        return lone_best(followers, COARSE)
    smooth: list[Profile] = []
    for end in (end for start in diagonal(followers) for end in stationary(followers, start)):
        is_new = all(followers.distance(end, each) > 1e-6 for each in smooth)
        if is_new and is_equilibrium(followers, end):
            smooth.append(end)
    others = chain((settled(followers, start) for start in latest), candidates(followers))
    return smooth or list(islice(filter(None, (confirmed(followers, each) for each in others)), 1))
