"""Checks on the options of the named games, kept apart so that each game can be copied whole."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import wraps
from inspect import signature
from itertools import islice
from typing import Any

from triadlib.core.errors import TooLarge
from triadlib.core.numbers import share
from triadlib.core.rounding import Reading, unrounded, with_errors
from triadlib.core.state import State
from triadlib.core.words import quoted, whole_number
from triadlib.theory.extensive.bargaining import AlternatingOffers
from triadlib.treegame.game import TreeGame

MOST_OFFERS = 100_000  # lines of them
MOST_ROUNDS = 500
MOST_LISTED = {"quantities": 300, "values": 15, "bids": 20}


def with_checked_options(game: Callable[..., TreeGame]) -> Callable[..., Any]:
    """The same function, given exact numbers, and only ones that make a tree of sensible size."""

    @wraps(game)
    def checked(*arguments: Any, **keywords: Any) -> State:
        given = signature(game).bind(*arguments, **keywords)
        given.apply_defaults()
        typed = {name: _rereadable(name, value) for name, value in given.arguments.items()}
        options = {name: _checked(name, value, unrounded) for name, value in typed.items()}
        rounds = options.get("rounds", 1)
        offers = options.get("pie", 0) + 1
        if rounds > 20 or offers**rounds > MOST_OFFERS:
            if "rounds" in options and rounds <= MOST_ROUNDS and offers * rounds <= 20_000:
                return AlternatingOffers(**options)
            raise TooLarge("There are too many offers. Make the game smaller.")
        state = game(**options)
        first = {name: _checked(name, value, with_errors) for name, value in typed.items()}
        if first != options:
            state._began_as(game(**first))
        return state

    return checked


def _rereadable(name: str, value: Any) -> Any:
    is_read_once = name in MOST_LISTED and isinstance(value, Iterator)
    return list(islice(value, MOST_LISTED[name] + 1)) if is_read_once else value


def _checked(name: str, value: Any, read: Reading) -> Any:
    if name in ("pie", "rounds"):
        return whole_number(name, value, 1)
    if name in ("discount", "strong", "high"):
        share(name, value)
    if name in MOST_LISTED:
        return _numbers(name, value, read)
    if name != "price":
        return read([value])[0]
    if not callable(value):
        raise ValueError(f"price must be a function of two bids, such as max, not {quoted(value)}.")
    return value


def _numbers(name: str, given: Any, read: Reading) -> list[int | Fraction]:
    problem = ValueError(f"{name} must list different numbers, as (1, 2, 3), not {quoted(given)}.")
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise problem
    numbers = read(islice(given, MOST_LISTED[name] + 1))
    if len(numbers) > MOST_LISTED[name]:
        raise TooLarge(f"There may be at most {MOST_LISTED[name]} {name}.")
    if not numbers or len(set(numbers)) < len(numbers):
        raise problem
    # A long int stays a Fraction: halving it, for a tie, would make a float that loses digits.
    return [int(n) if n.denominator == 1 and abs(n) < 10**13 else n for n in numbers]
