"""Whether a matching is stable, and all that is wrong with it if not."""

from collections.abc import Iterator
from itertools import islice
from math import inf
from typing import Any

from triadlib.core.words import clipped, counted
from triadlib.theory.extensive.figures.verdict_tables import MOST_SHOWN, in_lines, report
from triadlib.theory.matching.market import Market, Pairs
from triadlib.theory.matrix.figures.tables import standalone


def blocking_pairs(market: Market, pairs: Pairs) -> Iterator[tuple[Any, Any]]:
    """Each proposer and receiver who would both rather have each other than what they have."""
    to_beat = {}  # the rank of each receiver's worst partner, or inf if it would take anyone listed
    for receiver, held in market.partners(pairs).items():
        ranks = (market.receivers[receiver].get(proposer, inf) for proposer in held)
        has_room = len(held) < market.capacities[receiver]
        to_beat[receiver] = inf if has_room else max(ranks, default=0)
    for proposer, choices in market.proposers.items():
        for receiver in choices:
            if receiver == pairs.get(proposer):
                break
            if market.receivers[receiver].get(proposer, inf) < to_beat[receiver]:
                yield proposer, receiver


class StabilityVerdict:
    """Whether a matching is stable, with every fault in it. It is true if the matching is stable.

    Attributes
    ----------
    stable : bool
        Whether the three below are all empty.
    blocking : tuple of (proposer, receiver)
        The blocking pairs: both would rather have each other than what they have.
    unacceptable : tuple of (proposer, receiver)
        The matched pairs in which one is not on the other's list.
    overfull : tuple
        The receivers that have more partners than their capacity.
    """

    def __init__(self, market: Market, pairs: Pairs) -> None:
        self._market, self._pairs, self._held = market, pairs, market.partners(pairs)
        self.overfull = tuple(
            r for r, held in self._held.items() if len(held) > market.capacities[r]
        )
        self.unacceptable = tuple(
            (p, r)
            for p, r in pairs.items()
            if r not in market.proposers[p] or p not in market.receivers[r]
        )
        self.blocking = tuple(blocking_pairs(market, pairs))
        self._count = len(self.overfull) + len(self.unacceptable) + len(self.blocking)
        self.stable = not self._count

    def to_frame(self) -> Any:
        """A DataFrame with a row for each "fault", its "proposer", "receiver" and "reason"."""
        import pandas as pd

        columns = ["fault", "proposer", "receiver", "reason"]
        return pd.DataFrame(list(self._faults()), columns=columns, dtype=object)

    def __bool__(self) -> bool:
        return self.stable

    def __repr__(self) -> str:
        heading = f"{'Stable' if self else 'Not stable'}: {self._summary()}"
        return in_lines(heading, self._reasons(), self._count)

    def _repr_html_(self) -> str:
        more = [f"… and {self._count - MOST_SHOWN:,} more"] * (self._count > MOST_SHOWN)
        return standalone(
            report({"Stable": (self.stable, self._summary())}, self._reasons() + more)
        )

    def _summary(self) -> str:
        kinds = {
            "overfull receiver": self.overfull,
            "unacceptable pair": self.unacceptable,
            "blocking pair": self.blocking,
        }
        faults = [counted(len(found), kind) for kind, found in kinds.items() if found]
        return ", ".join(faults) or "no pair blocks it, and everyone accepts their partner"

    def _reasons(self) -> list[str]:
        return [reason for *_, reason in islice(self._faults(), MOST_SHOWN)]

    def _faults(self) -> Iterator[tuple[str, Any, Any, str]]:
        for r in self.overfull:
            has, room = counted(len(self._held[r]), "partner"), self._market.capacities[r]
            yield "overfull", None, r, f"{clipped(r)} has {has}, but room for {room}."
        for p, r in self.unacceptable:
            who, whom = map(clipped, (r, p) if r in self._market.proposers[p] else (p, r))
            yield "unacceptable", p, r, f"{who} is matched with {whom}, who is not on {who}'s list."
        for p, r in self.blocking:
            yield "blocking", p, r, self._why_they_block(p, r)

    def _why_they_block(self, proposer: Any, receiver: Any) -> str:
        rank, held = self._market.receivers[receiver], self._held[receiver]
        p, r = clipped(proposer), clipped(receiver)
        has = clipped(self._pairs.get(proposer, "being alone"))
        if len(held) < self._market.capacities[receiver]:
            gives_up = "an empty place" if self._market.capacities[receiver] > 1 else "being alone"
        else:
            gives_up = clipped(max(held, key=lambda each: rank.get(each, inf)))
        return f"{p} and {r} block it: {p} prefers {r} to {has}, and {r} prefers {p} to {gives_up}."
