"""The two sides' lists and the capacities, checked as they are read."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from numbers import Integral
from typing import Any

from triadlib.core.errors import GameError, TooLarge
from triadlib.core.labels import as_dict, in_order, is_series
from triadlib.core.words import clipped, did_you_mean, listed, quoted

Side = dict[Any, dict[Any, int]]  # for each name, the rank from 1 of all it accepts, best first
Pairs = dict[Any, Any]  # each matched proposer's receiver

MOST_ENTRIES = 1_000_000  # in all the lists of one side


@dataclass(frozen=True)
class Market:
    proposers: Side
    receivers: Side
    capacities: dict[Any, int]

    def partners(self, pairs: Pairs) -> dict[Any, list[Any]]:
        """The same matching as the receivers see it."""
        held: dict[Any, list[Any]] = {receiver: [] for receiver in self.receivers}
        for proposer, receiver in pairs.items():
            held[receiver].append(proposer)
        return held


def read_market(proposers: Any, receivers: Any, capacities: Any) -> Market:
    proposers, receivers = _table(proposers, "proposer"), _table(receivers, "receiver")
    return Market(
        _ranked(proposers, receivers, "receiver"),
        _ranked(receivers, proposers, "proposer"),
        _capacities(capacities, receivers),
    )


def read_pairs(market: Market, given: Any) -> Pairs:
    """A dict or a list of (proposer, receiver). A proposer left out, or with `None`, is alone."""
    if is_series(given):
        given = as_dict(given.dropna())
    shape = f"Give the matching as a dict, {{proposer: receiver}}, not as {quoted(given)}."
    if not isinstance(given, Iterable):
        raise GameError(shape)
    pairs: Pairs = {}
    for pair in given.items() if isinstance(given, Mapping) else given:
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise GameError(shape)
        proposer, receiver = pair
        if _is_in(proposer, market.receivers) and not _is_in(proposer, market.proposers):
            raise GameError(f"{quoted(proposer)} is a receiver. Put each pair's proposer first.")
        _require(proposer, market.proposers, "proposer", "the matching")
        if receiver is not None:
            _require(receiver, market.receivers, "receiver", "the matching")
        if proposer in pairs:
            raise GameError(f"{quoted(proposer)} is in two pairs. A proposer has one partner.")
        pairs[proposer] = receiver
    return {proposer: receiver for proposer, receiver in pairs.items() if receiver is not None}


def _table(given: Any, role: str) -> Mapping[Any, Any]:
    if is_series(given):
        given = as_dict(given)
    if not isinstance(given, Mapping):
        raise GameError(
            f"Give the {role}s as a dict, {{name: [names, best first]}}, not as a "
            f"{type(given).__name__}."
        )
    if None in given:
        raise GameError(f"None stands for having no partner, so it cannot name a {role}.")
    return given


def _ranked(side: Mapping[Any, Any], others: Collection[Any], role: str) -> Side:
    """`role` is that of the others."""
    ranks, room = {}, MOST_ENTRIES
    own = {other: other for other in others}  # so that 1 stays 1, where a list has NumPy's 1
    for name, given in side.items():
        where = f"the list of {quoted(name)}"
        if isinstance(given, str | Mapping) or not isinstance(given, Iterable):
            raise GameError(
                f"{quoted(name)} needs a list of names, best first, in [ ], not {quoted(given)}."
            )
        choices = in_order(given, f"the names in {where}", MOST_ENTRIES)
        if (room := room - len(choices)) < 0:
            raise TooLarge(f"One side's lists may have {MOST_ENTRIES:,} names in all. Give fewer.")
        rank: dict[Any, int] = {}
        for choice in choices:
            _require(choice, others, role, where)
            if choice in rank:
                raise GameError(f"{quoted(choice)} is in {where} twice. Keep one.")
            rank[own[choice]] = len(rank) + 1
        ranks[name] = rank
    return ranks


def _capacities(given: Any, receivers: Collection[Any]) -> dict[Any, int]:
    if is_series(given):
        given = as_dict(given)
    if not isinstance(given, Mapping):
        given = dict.fromkeys(receivers, 1 if given is None else given)
    for name, places in given.items():
        _require(name, receivers, "receiver", "the capacities")
        if not isinstance(places, Integral) or int(places) < 0:
            raise GameError(
                f"The capacity of {quoted(name)} must be a whole number, 0 or more, not "
                f"{quoted(places)}. Give capacities as {{receiver: number}}."
            )
    return {name: int(given.get(name, 1)) for name in receivers}


def _is_in(name: Any, side: Collection[Any]) -> bool:
    try:
        return name in side
    except TypeError:  # a list, say
        return False


def _require(name: Any, side: Collection[Any], role: str, where: str) -> None:
    if _is_in(name, side):
        return
    hint = (
        did_you_mean(name, (n for n in side if isinstance(n, str))) if isinstance(name, str) else ""
    )
    if isinstance(name, list | tuple | set | frozenset):
        hint = " Give one name at a time: ties are not allowed."
    raise GameError(
        f"{quoted(name)}, in {where}, is not one of the {role}s: "
        f"{clipped(listed(map(quoted, side)), 200)}.{hint}"
    )
