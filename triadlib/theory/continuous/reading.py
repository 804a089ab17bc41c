"""Checking what a user gives to `ContinuousGame`, and what their function gives back."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from inspect import signature
from math import inf, isfinite
from numbers import Complex, Real
from typing import Any

from triadlib.core.errors import GameError, TooLarge
from triadlib.core.labels import is_series, lined_up, seat_names
from triadlib.core.numbers import as_float
from triadlib.core.words import counted, quoted
from triadlib.theory.continuous.formula import UNDEFINED, Interval, Profile
from triadlib.theory.continuous.simple_numbers import float_text

MOST_PLAYERS = 12
MOST_CALLS = 4_000_000  # of the function, in one search: some tens of seconds


def read_intervals(given: Sequence[Any]) -> tuple[Interval, ...]:
    if not given:
        raise GameError(
            "Give an interval for each player: ContinuousGame(payoffs, (0, 1), (0, 1))."
        )
    if len(given) > MOST_PLAYERS:
        raise TooLarge(f"The limit is {MOST_PLAYERS} players, and this game has {len(given)}.")
    return tuple(map(_interval, given))


def _interval(given: Any) -> Interval:
    is_pair = isinstance(given, tuple | list) or getattr(given, "ndim", 0) == 1
    if not is_pair or len(given) != 2 or not all(isinstance(x, Real | Decimal) for x in given):
        raise GameError(
            f"{quoted(given)} is not an interval. Give each player's lowest and highest strategy, "
            "as in ContinuousGame(payoffs, (0, 12), (0, 12)). For a list of strategies, use "
            "MatrixGame.from_function."
        )
    interval = Interval(*map(as_float, given))
    if not isfinite(interval.width):
        raise GameError(
            f"The interval {quoted(given)} needs two finite ends. Choose an end that no player "
            "would want to pass."
        )
    if interval.width <= 1e-9 * abs(interval.low):
        raise GameError(
            f"The interval {quoted(given)} leaves no room to choose. The lower end comes first, "
            "and the two must differ within their first nine digits."
        )
    return interval


def read_players(given: Any, count: int) -> tuple[str, ...]:
    if given is None:
        return tuple(f"Player {n + 1}" for n in range(count))
    names = () if isinstance(given, str) or not isinstance(given, Iterable) else seat_names(given)
    if not len(names) == len(set(names)) == count:
        raise GameError(
            f"players needs a list of {counted(count, 'different name')}, one for each interval, "
            f"not {quoted(given)}."
        )
    return names


class Payoffs:
    """The user's function, made to give a float for each player wherever it is called."""

    def __init__(self, function: Callable[..., Any], players: Sequence[str]) -> None:
        self.function, self.players = function, players
        self.gap = ""  # the first place where it had no value, and why
        self.calls = 0
        if not callable(function):
            raise GameError(
                "The payoffs come first, as a function such as lambda a, b: (a * b, -a * b), not "
                f"{quoted(function)}."
            )
        try:
            signature(function).bind(*players)
        except TypeError:
            raise GameError(
                f"The game has {counted(len(players), 'interval')}, so the payoff function must "
                f"take {counted(len(players), 'number')}, one for each player. It takes "
                f"{signature(function)}."
            ) from None
        except ValueError:  # a built-in function may have no signature
            pass

    def __call__(self, profile: Profile) -> Sequence[float]:
        self.calls += 1
        if self.calls > MOST_CALLS:
            raise TooLarge(
                f"The search stopped after {MOST_CALLS:,} calls of the payoff function. Try fewer "
                "players, or put the game on a grid with MatrixGame.from_function."
            )
        try:
            given = self.function(*profile)
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            if type(error) is ValueError or isinstance(error, ArithmeticError):
                return [self._undefined(profile, type(error).__name__)] * len(profile)
            raise GameError(f"{_call(profile)} failed with {cause}") from error
        if type(given) in (tuple, list) and len(given) == len(profile):
            for payoff in given:  # the usual case, kept quick: a search makes 100,000 calls
                if type(payoff) not in (float, int) or not -1e300 < payoff < 1e300:
                    break
            else:
                return given
        return [self._number(payoff, profile) for payoff in self._listed(given, profile)]

    def _listed(self, given: Any, profile: Profile) -> list[Any]:
        if isinstance(given, Mapping) or is_series(given):
            if len(given) == len(profile):
                return lined_up(given, self.players, "the payoffs", "the players")
        elif isinstance(given, Iterable) and not isinstance(given, str | set):
            if len(given := list(given)) == len(profile):
                return given
        elif len(profile) == 1:
            return [given]
        raise GameError(
            f"{_call(profile)} gave {quoted(given)}. It must return "
            f"{counted(len(profile), 'number')}: a payoff for each player, in order."
        )

    def _number(self, payoff: Any, profile: Profile) -> float:
        if isinstance(payoff, float | Real | Decimal) or getattr(payoff, "shape", None) == ():
            if -inf < (number := as_float(payoff)) < inf:
                return number
            return self._undefined(profile, str(number))
        if isinstance(payoff, Complex):  # as (-1) ** 0.5 is
            return self._undefined(profile, "a complex number")
        raise GameError(f"{_call(profile)} gave {quoted(payoff)} as a payoff. Give a number.")

    def _undefined(self, profile: Profile, cause: str) -> float:
        self.gap = self.gap or f"{_call(profile)} gave {cause}"
        return UNDEFINED


def _call(profile: Profile) -> str:
    return f"payoffs({', '.join(map(float_text, profile))})"
