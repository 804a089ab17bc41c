"""Checks on the options of the named games, kept apart so that each game can be copied whole."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import wraps
from inspect import signature
from itertools import islice
from typing import Any

from triadlib.core.errors import TooLarge
from triadlib.core.numbers import share
from triadlib.core.rounding import unrounded
from triadlib.core.state import State
from triadlib.core.words import quoted, whole_number

MOST_OFFERS = 100_000  # lines of them
MOST_LISTED = {"quantities": 300, "values": 15, "bids": 20}


def with_checked_options(game: Callable[..., State]) -> Callable[..., State]:
    """The same function, given exact numbers, and only ones that make a tree of sensible size."""

    @wraps(game)
    def checked(*arguments: Any, **keywords: Any) -> State:
        given = signature(game).bind(*arguments, **keywords)
        given.apply_defaults()
        options = {name: _checked(name, value) for name, value in given.arguments.items()}
        rounds = options.get("rounds", 1)
        if rounds > 20 or (options.get("pie", 0) + 1) ** rounds > MOST_OFFERS:
            raise TooLarge(f"There are over {MOST_OFFERS:,} lines of offers. Make it smaller.")
        return game(**options)

    return checked


def _checked(name: str, value: Any) -> Any:
    if name in ("pie", "rounds"):
        return whole_number(name, value, 1)
    if name in ("discount", "strong", "high"):
        share(name, value)
    if name in MOST_LISTED:
        return _numbers(name, value)
    if name != "price":
        return unrounded([value])[0]
    if not callable(value):
        raise ValueError(f"price must be a function of two bids, such as max, not {quoted(value)}.")
    return value


def _numbers(name: str, given: Any) -> list[int | Fraction]:
    problem = ValueError(f"{name} must list different numbers, as (1, 2, 3), not {quoted(given)}.")
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise problem
    numbers = unrounded(islice(given, MOST_LISTED[name] + 1))
    if len(numbers) > MOST_LISTED[name]:
        raise TooLarge(f"There may be at most {MOST_LISTED[name]} {name}.")
    if not numbers or len(set(numbers)) < len(numbers):
        raise problem
    # A long int stays a Fraction: halving it, for a tie, would make a float that loses digits.
    return [int(n) if n.denominator == 1 and abs(n) < 10**13 else n for n in numbers]
