"""A payoff function with an interval for each player: all that the search knows of a game."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from math import inf, ulp
from random import Random
from typing import NamedTuple

Profile = tuple[float, ...]  # a strategy for each player

UNDEFINED = -inf  # the payoff where the formula has none, as at 0/0: nobody would move there
FINE = 400  # steps of the grid on which an answer is checked
ROUNDING = 2e-15  # the error in a computed payoff, as a share of its size


class Interval(NamedTuple):
    low: float
    high: float

    @property
    def width(self) -> float:
        return self.high - self.low

    def at(self, share: float) -> float:
        return self.clip(self.low + share * self.width)

    def clip(self, x: float) -> float:
        return min(max(x, self.low), self.high)

    def scale(self, x: float) -> float:
        """What counts as a long way from x. Small steps are shares of it, so units don't matter."""
        return max(min(abs(x), self.width), 1e-4 * self.width, 1e-5 * abs(x))


@cache
def grid(interval: Interval, steps: int) -> list[float]:
    """Even steps, and ever shorter ones near the ends, where a wide interval hides its answer."""
    near = [10.0**-power for power in range(2, 9)]
    shares = [*(step / steps for step in range(steps)), *near, *(1 - share for share in near[:2])]
    return sorted({*map(interval.at, shares), interval.high})


def scattered(intervals: Sequence[Interval], count: int) -> Iterator[Profile]:
    """Profiles from all over the game, its edges included, and the same in every run."""
    rng = Random(0)
    return (
        tuple(each.at(rng.randrange(-20, 120) / 100) for each in intervals) for _ in range(count)
    )


@dataclass(frozen=True)
class Formula:
    pay: Callable[[Profile], Sequence[float]]
    intervals: tuple[Interval, ...]
    steps: int = FINE
    roughness: float = 0  # the error in payoffs that come from a search, as a share of their spread
    fixed: Profile = ()  # the strategies of those who have chosen already

    @property
    def players(self) -> range:
        return range(len(self.intervals))

    def line(self, player: int, profile: Profile) -> Callable[[float], float]:
        """What the player earns by each strategy, while the others keep to theirs."""
        before, after, pay = profile[:player], profile[player + 1 :], self.pay
        return lambda x: pay((*before, x, *after))[player]

    def without(self, player: int, x: float) -> "Formula":
        """The game of the others, once this player has chosen x."""

        def pay(others: Profile) -> Sequence[float]:
            return dropped(self.pay(inserted(others, player, x)), player)

        intervals = self.intervals[:player] + self.intervals[player + 1 :]
        return Formula(pay, intervals, fixed=(*self.fixed, x))

    def last_bit(self, player: int, profile: Profile) -> float:
        """The least move that shows in a sum with the other strategies, if they are of its size."""
        largest = max(map(abs, profile + self.fixed))
        return ulp(min(largest, 1e5 * self.intervals[player].scale(profile[player])))

    def moved(self, profile: Profile, player: int, share: float) -> Profile:
        """With one strategy moved by this share of its scale."""
        interval, x = self.intervals[player], profile[player]
        return replaced(profile, player, interval.clip(x + share * interval.scale(x)))

    def distance(self, one: Profile, other: Profile) -> float:
        """The largest difference in a strategy, as a share of its scale."""
        pairs = zip(self.intervals, one, other, strict=True)
        return max(abs(x - y) / max(each.scale(x), each.scale(y)) for each, x, y in pairs)

    def noise(self, player: int, profile: Profile) -> float:
        """How far to trust a payoff. A 0 may be what is left of large terms, so look around it."""
        around = [self.moved(profile, p, share) for p in self.players for share in (-0.9, 0.9)]
        payoffs = (self.pay(each)[player] for each in (profile, *around))
        paid = [payoff for payoff in payoffs if payoff > UNDEFINED] or [0]
        return ROUNDING * max(map(abs, paid)) + self.roughness * (max(paid) - min(paid))


def replaced(profile: Profile, player: int, x: float) -> Profile:
    return (*profile[:player], x, *profile[player + 1 :])


def inserted(others: Profile, player: int, x: float) -> Profile:
    return (*others[:player], x, *others[player:])


def dropped(numbers: Sequence[float], player: int) -> Profile:
    return (*numbers[:player], *numbers[player + 1 :])
