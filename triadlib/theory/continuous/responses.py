"""Best responses: look along a grid, and then climb its highest peaks."""

from bisect import bisect
from collections.abc import Callable

from triadlib.theory.continuous.formula import (
    ROUNDING,
    UNDEFINED,
    Formula,
    Interval,
    Profile,
    grid,
    replaced,
)

Line = Callable[[float], float]

COARSE = 40  # steps of the grid while searching
MOST_PEAKS = 4
HAIR = 1e-12  # by which a rival is undercut or outbid
GOLDEN = 0.382


def options(game: Formula, player: int, profile: Profile, steps: int) -> dict[float, float]:
    """The payoff of each strategy that was tried, from the lowest strategy up."""
    interval, earns = game.intervals[player], game.line(player, profile)
    least = 8 * game.last_bit(player, profile)

    def hair(x: float) -> float:
        return max(HAIR * interval.scale(x), least)

    # Payoffs often jump where two players choose alike, so try just beside everyone.
    beside = {interval.clip(x + side * hair(x)) for x in profile for side in (-1, 0, 1)}
    tried = sorted({*grid(interval, steps), *beside})
    paid = list(map(earns, tried))
    found = dict(zip(tried, paid, strict=True))
    around = zip([paid[0], *paid[:-1]], paid, [*paid[1:], paid[-1]], strict=True)
    peaks = [k for k, (a, b, c) in enumerate(around) if a <= b >= c and (a < b or c < b)]
    for k in sorted(peaks, key=paid.__getitem__)[-MOST_PEAKS:]:
        # Rounding can make a peak of points that are a hair apart, so look past those.
        reach = 4 * hair(tried[k])
        left = tried[max(bisect(tried, tried[k] - reach) - 1, 0)]
        right = tried[min(bisect(tried, tried[k] + reach), len(tried) - 1)]
        top = _climb(earns, interval, left, tried[k], right)
        if tried[k] not in beside:  # or it might tie with the top, which is more precise
            found.pop(tried[k], None)
        found[top] = earns(top)
    return dict(sorted(found.items()))


def best_response(game: Formula, player: int, profile: Profile) -> Profile:
    """The profile after the player's best response. One who cannot gain stays put."""
    paid = options(game, player, profile, COARSE)
    most = max(paid.values())
    best = [x for x, payoff in paid.items() if payoff == most]
    return profile if profile[player] in best else replaced(profile, player, best[len(best) // 2])


def best_responses(game: Formula, player: int, profile: Profile, steps: int) -> dict[float, bool]:
    """For each strategy that was tried, whether it ties for best."""
    paid = options(game, player, profile, steps)
    best = max(paid, key=paid.__getitem__)
    enough = paid[best] - game.noise(player, replaced(profile, player, best))
    return {x: payoff >= enough > UNDEFINED for x, payoff in paid.items()}


def _climb(earns: Line, interval: Interval, left: float, top: float, right: float) -> float:
    """Golden-section search. SciPy's stops at 8 digits, and a kink or a jump needs them all."""
    height, scale = earns(top), interval.scale(top)
    for precision in (1e-4, 1e-15):
        while right - left > precision * scale:
            x = top + GOLDEN * ((left if top - left > right - top else right) - top)
            if x == top:
                break
            if (payoff := earns(x)) > height:
                left, right = (left, top) if x < top else (top, right)
                top, height = x, payoff
            else:
                left, right = (x, right) if x < top else (left, x)
        if (summit := _newton(earns, interval, top)) is not None:
            return _newton(earns, interval, summit) or summit
    return top


def _newton(earns: Line, interval: Interval, x: float) -> float | None:
    """A smooth peak is too flat to place by comparing heights, so take a step of Newton's."""
    height = earns(x)
    noise = 4 * ROUNDING * abs(height)
    for share in (1e-3, 1e-2, 1e-1):
        step = share * interval.scale(x)
        if x - 2 * step < interval.low or x + 2 * step > interval.high:
            return None
        far_left, left, right, far_right = (earns(x + k * step) - height for k in (-2, -1, 1, 2))
        bend = -(left + right)
        if not -noise <= bend < 1e6 * noise:  # else rounding blurs the curve: take longer steps
            break
    # The third and fourth differences are 0 on a parabola, and large at a kink.
    third, fourth = far_right - far_left - 2 * (right - left), far_left + far_right + 4 * bend
    slope = (right - left) / 2 - third / 12
    if not (abs(third) + 20 * abs(fourth) < 0.02 * bend + 20 * noise and abs(slope) < bend):
        return None
    summit = x + step * slope / bend
    return summit if earns(summit) >= height - 1e-3 * bend - noise else None
