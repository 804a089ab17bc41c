"""What the searches and bots check: their options, and the game that they are given.

Checking every state would cost more than the search. So a search checks its first states and a
few later ones, and when anything goes wrong it walks that line again with every check.
"""

from collections.abc import Sequence
from math import inf
from numbers import Rational, Real
from random import Random
from typing import NoReturn

from triadlib.core.contract.blame import crash_in_words, line_in_words
from triadlib.core.contract.checks import (
    check_numbers,
    checked_after,
    checked_moves,
    checked_view,
    require_state,
)
from triadlib.core.errors import GameError, TooLarge
from triadlib.core.numbers import PAST_FLOATS
from triadlib.core.state import Move, Number, State
from triadlib.core.words import quoted
from triadlib.search.engine.trace import Estimate, Value

CHECKED_STATES = 20  # the first ones, which in most games reach from the root to a leaf


def check_amount(name: str, amount: object, zero: bool = False) -> None:
    least = "0 or more" if zero else "above 0"
    number = isinstance(amount, Real) and not isinstance(amount, bool)
    if not (number and (0 < amount < inf or (zero and amount == 0))):  # type: ignore[operator]
        raise ValueError(f"{name} must be a number, {least}, not {quoted(amount)}.")
    if isinstance(amount, Rational) and amount > 10**308:  # type: ignore[operator]
        raise TooLarge(f"{name} may be at most 1e308, not {quoted(amount)}.")


def check_estimate(estimate: object) -> None:
    if estimate is not None and not callable(estimate):
        raise ValueError(
            "estimate must be a function that takes a state and returns one number per player, "
            f"not {quoted(estimate)}."
        )


def check_state(state: State) -> list[Move]:
    """The state's moves, once it and its first move are seen to keep their promises."""
    moves = checked_moves(state)
    if moves:
        checked_after(state, moves[0])
    return moves


def check_start(state: State) -> list[Move]:
    """The same for the state that a tool is given, with whatever goes wrong explained."""
    require_state(state)
    try:
        return check_state(state)
    except Exception as error:
        explain(error, state, ())


def determinize(state: State, player: int, rng: Random) -> State:
    """A guess at the secrets: a state that the player cannot tell from this one."""
    guess = state.resample(player, rng)
    if guess is not state and not (
        isinstance(guess, State)
        and (state._shares_view(guess, player) or guess.view(player) == checked_view(state, player))
    ):
        raise GameError(
            f"resample({player}, rng) returned {quoted(guess)}. It must return a state with the "
            f"same view({player}): change only what that player cannot see."
        )
    return guess


def leaf_value(state: State, over: bool, estimate: Estimate | None) -> Value:
    """The payoffs if the game is over, and otherwise a guess at them."""
    if over:
        return checked_value(state, state.payoffs(), "payoffs()")
    if estimate:
        return checked_value(state, estimate(state), "Your estimate= function")
    return checked_value(state, state.estimate(), "estimate()")


def checked_value(state: State, value: Sequence[Number], source: str) -> Value:
    """The value, once it is seen to be one finite number per player."""
    try:  # a quick look: x - x is 0 unless x is infinite, NaN or no number
        sound = type(value) is tuple and len(value) == len(state.players)
        for number in value:
            if number - number:
                sound = False
    except TypeError:
        sound = False
    if not sound:
        check_numbers(state, value, source)
    return tuple(value)


def one_step_value(state: State, move: Move, estimate: Estimate | None) -> Number:
    """What a move seems to be worth to its maker, looking no further."""
    after = state.after(move)
    return leaf_value(after, after.is_over, estimate)[state.to_move]


def explain(error: Exception, start: State, path: Sequence[Move]) -> NoReturn:
    """Raise the broken promise behind an error that a search met at or near the end of a path."""
    line = list(path)
    if isinstance(error, TooLarge):
        raise error
    if isinstance(error, GameError):
        raise GameError(f"{error}\n{line_in_words(line)}") from None
    state, tried = start, []
    try:
        for length in range(len(line) + 1):
            tried = line[:length]
            for move in checked_moves(state):
                checked_after(state, move)
            state = state.after(line[length]) if length < len(line) else state
        state.estimate()
    except GameError as broken:
        raise GameError(f"{broken}\n{line_in_words(tried)}") from None
    except Exception as crash:
        assert crash.__traceback__
        crash.__traceback__ = crash.__traceback__.tb_next  # so that the game's method comes first
        raise GameError(f"{crash_in_words(crash)}\n{line_in_words(tried)}") from crash
    if isinstance(error, OverflowError):
        raise TooLarge(PAST_FLOATS) from error
    # Not the game's fault: an estimate= function's, for example.
    error.add_note(line_in_words(line))
    raise error
