"""Whether a profile is an equilibrium: every answer must pass here, however it was found."""

from collections.abc import Callable
from itertools import pairwise
from math import inf, remainder

from triadlib.theory.continuous.formula import UNDEFINED, Formula, Interval, Profile, replaced
from triadlib.theory.continuous.responses import COARSE, options
from triadlib.theory.continuous.simple_numbers import simplified

ERROR = 1e-9  # that a strategy may have, as a share of its scale
JUMP = 1000  # a gain so many times what errors could explain is no near miss
SHORT = 2**24  # a short number is a multiple of so many last bits
ALIKE = 1e-7  # two players' strategies that are as near as this are taken to be equal


def is_equilibrium(game: Formula, profile: Profile, steps: int = COARSE) -> bool:
    return all(_temptation(game, player, profile, steps) <= 1 for player in game.players)


def confirmed(game: Formula, candidate: Profile) -> Profile | None:
    """The candidate in simple numbers, if it is an equilibrium on the coarse grid.

    To price a hair below a rival is a best response among floats, but not among real numbers.
    So it is the simple profile, with the two prices equal, that has to pass.
    """
    simple = _tidied(game, candidate)
    worst = 0.0
    for player in game.players:
        if (worst := max(worst, _temptation(game, player, simple, COARSE))) > JUMP:
            return None
    # If it fails narrowly, and not at a jump, the answer may just lie near a simple number.
    if worst > 1 and not is_equilibrium(game, candidate):
        return None
    answer = simple if worst <= 1 else candidate
    return None if _leans_on_rounding(game, answer) else answer


def _tidied(game: Formula, profile: Profile) -> Profile:
    tidy: list[float] = []
    for interval, x in zip(game.intervals, profile, strict=True):
        alike = [y for y in (*interval, *tidy) if abs(x - y) <= ALIKE * interval.scale(x)]
        alike += [0.0] * (abs(x) <= ERROR * interval.width)
        tidy.append(interval.clip(alike[0] if alike else simplified(x, interval.width)))
    return tuple(tidy)


def _leans_on_rounding(game: Formula, profile: Profile) -> bool:
    """Whether only rounding puts a player on the good side of a jump: in floats, 11/6 < 5/6 + 1."""
    bits = [game.last_bit(player, profile) for player in game.players]
    rounded = (x - remainder(x, bit * SHORT) for x, bit in zip(profile, bits, strict=True))
    exact = tuple(map(Interval.clip, game.intervals, rounded))
    for player in game.players:
        # Short numbers add up exactly. Would the player be on the bad side there?
        (left, *_, right), here, jump = _close_up(game, player, exact)
        if max(left, right) > here + jump:
            return True
        # A payoff unlike that on either side is a tie's. Does the player miss it by a last bit?
        (left, *between, right), here, jump = _close_up(game, player, profile)
        ties = [u for u in between if min(abs(u - left), abs(u - here), abs(u - right)) > jump]
        if ties and profile[player]:  # 0 has no rounding error
            return True
    return False


def _close_up(game: Formula, player: int, profile: Profile) -> tuple[list[float], float, float]:
    """The payoffs at the nearest floats, that at the profile, and how large a jump must be."""
    earns, clip = game.line(player, profile), game.intervals[player].clip
    x, bit = profile[player], game.last_bit(player, profile)
    steps = (-SHORT, -16, -2, -1, -0.5, 0.5, 1, 2, 16, SHORT)
    far_left, *near, far_right = (earns(clip(x + step * bit)) for step in steps)
    slope = abs(far_left - near[0]) + abs(far_right - near[-1])
    return near, earns(x), JUMP * (slope + game.noise(player, profile))


def _temptation(game: Formula, player: int, profile: Profile, steps: int) -> float:
    """The gain from the best deviation, as a multiple of what small errors could explain.

    No fixed tolerance would do, since payoffs may be in millions or in millionths.
    """
    now = game.pay(profile)[player]
    if now == UNDEFINED:
        return inf
    paid = options(game, player, profile, steps)
    blur = 4 * game.last_bit(player, profile)  # in floats 1 + 1e-17 <= 1, but that is no move
    moves = (x for x in paid if abs(x - profile[player]) > blur)
    best = max(moves, key=paid.__getitem__)
    if paid[best] <= now:
        return 0

    def gain(at: Profile) -> float:
        return game.pay(replaced(at, player, best))[player] - game.pay(at)[player]

    explained = game.noise(player, profile) + game.noise(player, replaced(profile, player, best))
    explained += sum(_drift(game, gain, profile, each) for each in game.players)
    return (paid[best] - now) / explained if explained else inf


def _drift(game: Formula, gain: Callable[[Profile], float], profile: Profile, player: int) -> float:
    """How much an error in this player's strategy changes the gain, leaving out any jump."""
    drifts = [0.0]
    for side in (-ERROR, ERROR):
        gains = [gain(game.moved(profile, player, k * side)) for k in (1, 2, 3)]
        drifts.append(min(abs(b - a) for a, b in pairwise(gains)))
    return max(drift for drift in drifts if drift < inf)
