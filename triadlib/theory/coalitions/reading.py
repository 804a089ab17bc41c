"""Players, coalitions, worths, weights and splits, as people type them."""

import re
from collections.abc import Hashable, Iterable, Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from triadlib.core.errors import GameError, TooLarge
from triadlib.core.labels import as_dict, in_order, is_frame, is_numbered, is_series
from triadlib.core.rounding import finite, unrounded
from triadlib.core.words import clipped, counted, did_you_mean, listed, quoted
from triadlib.theory.coalitions.worths import coalition_text, members

Players = tuple[Any, ...]

MOST_PLAYERS = 16
_BETWEEN_NAMES = re.compile(r"[\s,+{}]*")


def read_players(given: Any) -> Players:
    if not isinstance(given, Iterable):
        raise GameError(
            f"List the players, as in ['A', 'B', 'C'] or [1, 2, 3], rather than {quoted(given)}."
        )
    if isinstance(given, str) and not given.isalnum():
        raise GameError(f"Give the players as a list, as in ['A', 'B'], not as {quoted(given)}.")
    if isinstance(given, set | frozenset):  # in the same order in each run, with 2 before 10
        given = sorted(given, key=lambda p: (len(repr(p)) * isinstance(p, int), repr(p)))
    try:
        players = tuple(in_order(given, "the players", MOST_PLAYERS))
    except TooLarge:
        raise TooLarge(
            f"A coalition game may have up to {MOST_PLAYERS} players, since each one more doubles "
            "the number of coalitions. Give fewer."
        ) from None
    if not players:
        raise GameError("A coalition game needs at least one player.")
    for place, player in enumerate(players):
        if not isinstance(player, Hashable):
            raise GameError(f"{quoted(player)} cannot name a player. Use a word or a number.")
        if player in players[:place]:
            raise GameError(f"The player {quoted(player)} is there twice. Give each its own name.")
    return players


def read_worths(players: Players, worth: Any) -> tuple[list[Fraction], int]:
    """The worth of every coalition, and how many of them were left out."""
    if is_series(worth):
        worth = as_dict(worth)
    if isinstance(worth, Mapping):
        table = _from_table(players, worth)
    elif callable(worth):
        table = {S: _from_function(players, worth, S) for S in range(1, 2 ** len(players))}
    else:
        raise GameError(
            "worth must be a function of a set of players, or a dict such as "
            f"{{('A', 'B'): 5, ('A', 'B', 'C'): 8}}, not {quoted(worth)}."
        )
    left_out = 2 ** len(players) - len(table.keys() | {0})
    return unrounded(table.get(S, 0) for S in range(2 ** len(players))), left_out


def _from_function(players: Players, worth: Any, coalition: int) -> Any:
    try:
        given = worth(frozenset(members(coalition, players)))
    except Exception as error:
        raise GameError(
            f"The worth function failed on the coalition {_text(coalition, players)}, with "
            f"{type(error).__name__}: {clipped(error, 200)}. It is given one frozenset of players."
        ) from error
    return _worth(given, coalition, players)


def _from_table(players: Players, worth: Mapping[Any, Any]) -> dict[int, Any]:
    table: dict[int, Any] = {}
    for key, given in worth.items():
        coalition = read_coalition(players, key)
        number = _worth(given, coalition, players)
        if table.setdefault(coalition, number) != number:
            raise GameError(
                f"{_text(coalition, players)} is there twice, worth {clipped(table[coalition])} "
                f"and then, as {quoted(key)}, {clipped(number)}. Keep one."
            )
    if table.get(0):
        raise GameError(f"The empty coalition must be worth 0, not {clipped(table[0])}.")
    if 2 ** len(players) - 1 not in table:
        raise GameError(
            f"The table does not say what all the players are worth together. Add {quoted(players)}"
            ". Any other coalition that is left out is worth 0."
        )
    return table


def read_coalition(players: Players, key: Any) -> int:
    """From a collection of players, a lone player, or names run together as in "AB"."""
    readings = set() if (lone := _find(key, players)) is None else {1 << lone}
    if isinstance(key, str):
        readings |= _spelled(players, key)
    elif isinstance(key, Iterable):
        try:
            readings.add(_gathered(players, key))
        except GameError:
            if not readings:  # or it is a player whose name is a tuple
                raise
    if len(readings) > 1:
        one, other = (f"frozenset({quoted(members(S, players))})" for S in sorted(readings)[:2])
        raise GameError(f"{quoted(key)} could mean {one} or {other}. Write the one that you mean.")
    if not readings:
        raise GameError(
            f"{quoted(key)} is neither a player nor a coalition of {_names(players)}."
            f"{_hint(key, players)} Write a coalition as a tuple, such as {quoted(players[:2])}."
        )
    return readings.pop()


def _gathered(players: Players, some: Iterable[Any]) -> int:
    coalition = 0
    for player in some:
        bit = 1 << _place(player, players, f"the coalition {quoted(some)}")
        if coalition & bit:
            raise GameError(f"{quoted(player)} is in the coalition {quoted(some)} twice.")
        coalition |= bit
    return coalition


def _spelled(players: Players, text: str) -> set[int]:
    """Every coalition whose members' names, each used once, make up the text."""
    names, found = [str(player) for player in players], set()
    partial = {(0, text)}  # who is named so far, and the text that is left
    while partial:
        partial |= {(S, _BETWEEN_NAMES.sub("", rest, count=1)) for S, rest in partial}
        found |= {S for S, rest in partial if not rest}
        partial = {
            (S | 1 << i, rest.removeprefix(name))
            for S, rest in partial
            for i, name in enumerate(names)
            if rest.startswith(name) and not S >> i & 1
        }
    return found


def read_vote(weights: Any, quota: Any) -> tuple[Players, list[Fraction], Fraction]:
    if is_series(weights):
        weights = as_dict(weights)
    if not isinstance(weights, Mapping):
        weights = dict(enumerate(_row(weights, "the weights"), start=1))
    players = read_players(weights)
    given = [_number(weights[player], f"The weight of {quoted(player)}") for player in players]
    *votes, needed = unrounded([*given, _number(quota, "The quota")])
    for player, vote in zip(players, votes, strict=True):
        if vote < 0:
            raise GameError(f"The weight of {quoted(player)} is negative. Give 0 or more.")
    if not 0 < needed <= sum(votes):
        raise GameError(
            f"The quota is the weight that a coalition needs to win. It must be above 0 and at "
            f"most the total weight, {clipped(sum(votes))}, not {clipped(quota)}."
        )
    return players, votes, needed


def read_split(players: Players, split: Any) -> list[Fraction]:
    if is_series(split):
        is_bare = is_numbered(split.index) and set(split.index) != set(players)
        split = split.to_numpy() if is_bare else as_dict(split)
    if isinstance(split, Mapping):
        given = {_place(player, players, "the split"): share for player, share in split.items()}
    else:
        given = dict(enumerate(_row(split, "the split")))
    if len(given) != len(players):
        raise GameError(
            f"The split has {counted(len(given), 'share')}. Give one for each of {_names(players)}."
        )
    return unrounded(_number(given[i], f"The share of {quoted(p)}") for i, p in enumerate(players))


def _row(given: Any, what: str) -> list[Any]:
    if not isinstance(given, Iterable) or isinstance(given, str) or is_frame(given):
        raise GameError(
            f"Give {what} as a list or a dict, with a number for each player, not {quoted(given)}."
        )
    return in_order(given, what, most=1000)


def _place(player: Any, players: Players, where: str) -> int:
    if (place := _find(player, players)) is None:
        raise GameError(
            f"{quoted(player)}, in {where}, is not one of the players, {_names(players)}."
            + _hint(player, players)
        )
    return place


def _find(player: Any, players: Players) -> int | None:
    """By hash, since a NumPy number's == would turn a tuple into an array."""
    try:
        return {each: place for place, each in enumerate(players)}.get(player)
    except TypeError:  # a list, say
        return None


def _number(given: Any, what: str) -> Any:
    try:
        return finite(given)
    except TooLarge:
        raise
    except ValueError:
        raise GameError(f"{what} must be a number, not {quoted(given)}.") from None


def _worth(given: Any, coalition: int, players: Players) -> Any:
    try:
        return finite(int(given) if isinstance(given, bool | np.bool_) else given)
    except ValueError:  # only now is the coalition put into words, since there may be 65,535
        return _number(given, f"The worth of {_text(coalition, players)}")


def _text(coalition: int, players: Players) -> str:
    return coalition_text(members(coalition, players))


def _names(players: Players) -> str:
    return clipped(listed(map(quoted, players)), 200)


def _hint(given: object, players: Players) -> str:
    words = [player for player in players if isinstance(player, str) and len(player) > 1]
    return did_you_mean(given, words) if isinstance(given, str) else ""
