"""What one state promises, and what to tell an author whose state breaks a promise."""

import math
import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sized
from dataclasses import FrozenInstanceError, fields, is_dataclass
from functools import cached_property
from inspect import isfunction
from numbers import Rational, Real
from typing import Any

from triadlib.core.errors import GameError
from triadlib.core.labels import is_series
from triadlib.core.state import CHANCE, Move, State
from triadlib.core.stored import stored_attributes, stored_name
from triadlib.core.words import counted, listed, quoted


def require_state(state: object) -> None:
    if isinstance(state, type) and issubclass(state, State):
        raise GameError(f"{state.__name__} is a class. Give a state of it: {state.__name__}().")
    if not isinstance(state, State):
        raise GameError(f"Expected a game state (a subclass of tl.State), {in_its_place(state)}")


def in_its_place(given: object) -> str:
    """The end of a complaint that something is no state, with how to get one from it."""
    if isfunction(given):
        return f"not the function {given.__name__}. Call it: {given.__name__}(...)."
    holder = isinstance(getattr(given, "state", None), State)
    return f"not {quoted(given)}.{' Give its .state.' * holder}"


def checked_moves(state: State) -> list[Move]:
    """The state's moves, once all that can be seen without moving is found in order."""
    require_state(state)
    _check_players(state)
    _check_hashable(state)
    moves = _listed_moves(state)
    if type(state).is_over is not State.is_over and state.is_over != (not moves):
        raise GameError(
            "is_over does not agree with moves(). Leave is_over out, "
            "and make moves() return an empty list when the game is over."
        )
    if not moves:
        check_numbers(state, state.payoffs(), "payoffs()")
    elif state.to_move == CHANCE:
        _check_odds(state, moves)
    elif not hasattr(state.to_move, "__index__") or state.to_move not in range(len(state.players)):
        raise GameError(
            f"to_move is {quoted(state.to_move)}. It must be an index into players, "
            f"from 0 to {len(state.players) - 1}, or tl.CHANCE."
        )
    return moves


def checked_after(state: State, move: Move) -> State:
    """The next state, once it is seen that making it left this one alone."""
    before = fingerprint(state)
    try:
        following = state.after(move)
    except FrozenInstanceError as error:
        raise changed_by(f"after({quoted(move)})", "tried to change") from error
    if fingerprint(state) != before:
        raise changed_by(f"after({quoted(move)})")
    if not isinstance(following, State):
        raise GameError(
            f"after({quoted(move)}) returned {quoted(following)}. It must return the next state."
        )
    return following


def checked_picture(state: State, viewer: int | None) -> str:
    return _checked_text("picture(self, viewer=None)", "HTML as text", state.picture, viewer)


def checked_words(state: State, move: Move, viewer: int | None) -> str:
    return _checked_text("describe(self, move, viewer=None)", "text", state.describe, move, viewer)


def _checked_text(heading: str, kind: str, method: Callable[..., object], *given: object) -> str:
    name = heading.partition("(")[0]
    try:
        text = method(*given)
    except TypeError as error:
        if error.__traceback__ and error.__traceback__.tb_next:  # raised inside the method
            raise
        raise GameError(f"{name}() could not be called. Write it as def {heading}.") from error
    if not isinstance(text, str):
        raise GameError(f"{name}() returned {quoted(text)}. It must return {kind}.")
    return text


def changed_by(call: str, verb: str = "changed") -> GameError:
    return GameError(
        f"{call} {verb} the state it was called on. Leave self as it is, "
        "and return a new state, for example with dataclasses.replace(self, ...)."
    )


def check_numbers(state: State, numbers: object, source: str) -> None:
    players = len(state.players)
    if not (
        isinstance(numbers, Sized)
        and isinstance(numbers, Iterable)
        and not isinstance(numbers, Mapping | set | frozenset)
        and len(numbers) == players
        and all(map(_is_number, numbers))
    ):
        raise GameError(
            f"{source} returned {quoted(numbers)}. It must return a tuple of "
            f"{counted(players, 'finite number')}, one per player."
        )
    labels = list(numbers.index) if is_series(numbers) else []  # type: ignore[attr-defined]
    if labels != list(state.players) and set(labels) == set(state.players):
        raise GameError(
            f"{source} returned a Series in the order {listed(labels)}. Return a tuple in the "
            f"order of the players: {listed(state.players)}."
        )


def fingerprint(value: object) -> str:
    """A value as text that is the same in every run: no addresses, and sets in order."""
    if isinstance(value, State) or (is_dataclass(value) and not isinstance(value, type)):
        attributes = stored_attributes(value) or _attributes(value)
        inside = ", ".join(f"{name}={fingerprint(v)}" for name, v in attributes.items())
        return f"{stored_name(type(value), type(value).__name__)}({inside})"
    if isinstance(value, tuple | list):
        return f"({', '.join(map(fingerprint, value))})"
    if isinstance(value, set | frozenset):
        return f"{{{', '.join(sorted(map(fingerprint, value)))}}}"
    if isinstance(value, str | int):
        return repr(value)
    return re.sub(r" at 0x[0-9a-fA-F]+", "", repr(value))


def _attributes(value: Any) -> dict[str, object]:
    if is_dataclass(value):
        return {f.name: getattr(value, f.name) for f in fields(value) if f.compare}
    names = [*getattr(value, "__dict__", ()), *getattr(value, "__slots__", ())]
    return {
        name: getattr(value, name, None)
        for name in names
        if not name.startswith("_")
        and not isinstance(getattr(type(value), name, None), cached_property)
    }


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and -math.inf < value < math.inf  # type: ignore[operator]


def _check_players(state: State) -> None:
    kind = type(state).__name__
    players = getattr(state, "players", None)
    if not isinstance(players, tuple | list) or not players:
        raise GameError(f'{kind} needs the names of its players, such as players = ("Ann", "Bob").')
    if not hasattr(state, "to_move"):
        raise GameError(f"{kind} needs to_move: an index into players, or tl.CHANCE.")
    if callable(state.to_move):
        raise GameError("to_move is a method. Put @property above it, or make it a field.")


def checked_view(state: State, player: int) -> Hashable:
    view = state.view(player)
    if not _hashable(view):
        raise GameError(
            f"view({player}) returned {quoted(view)}, which is unhashable. "
            "Return text, or a tuple with no list, dict or set in it."
        )
    return view


def _check_hashable(state: State) -> None:
    if _hashable(state):
        return
    for name, value in _attributes(state).items():
        if not _hashable(value):
            raise GameError(
                f"The field {name!r} is unhashable: it holds {quoted(value)}. "
                "Use a tuple in place of a list or a dict, and a frozenset in place of a set."
            )
    raise GameError(
        f"{type(state).__name__} is unhashable. Put @dataclass(frozen=True) above the class."
    )


def _hashable(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True


def _listed_moves(state: State) -> list[Move]:
    if not callable(state.moves):
        raise GameError("A field named 'moves' hides the method moves(). Rename the field.")
    moves = state.moves()
    if not isinstance(moves, list | tuple | range):
        found = "None" if moves is None else f"a {type(moves).__name__}"
        raise GameError(
            f"moves() returned {found}. It must return a list or a tuple, in a fixed order, "
            "and an empty one when the game is over."
        )
    for move in moves:
        if not _hashable(move):
            raise GameError(f"The move {quoted(move)} is unhashable. Use a tuple, text or number.")
    for text, count in Counter(map(str, moves)).items():
        if count > 1:
            raise GameError(
                f"{count} moves have the same text, {quoted(text)}. "
                "List each move once, and give different moves different text."
            )
    return list(moves)


def _check_odds(state: State, moves: list[Move]) -> None:
    odds = state.odds()
    if not isinstance(odds, Mapping) or set(odds) != set(moves):
        raise GameError(
            f"odds() returned {quoted(odds)}. It must return a dict with a probability for each "
            f"of chance's moves, and for no other: {listed(map(quoted, moves[:6]))}."
        )
    if not all(_is_number(p) and p >= 0 for p in odds.values()):
        raise GameError(f"odds() returned {quoted(odds)}. A probability is a number from 0 to 1.")
    precise = all(isinstance(p, float | Rational) for p in odds.values())  # NumPy's float32 is not
    if abs(math.fsum(odds.values()) - 1) > (1e-9 if precise else 1e-6):
        raise GameError(
            f"The odds add up to {sum(odds.values())}, not 1. "
            "Divide each by their sum; Fraction(1, 3) is exact where 0.33 is not."
        )
