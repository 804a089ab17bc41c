"""Gale and Shapley's deferred acceptance, one proposal at a time."""

from bisect import insort
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from triadlib.theory.matching.market import Market, Pairs


class Proposal(NamedTuple):
    round: int
    proposer: Any
    receiver: Any
    rejected: Any  # the proposer, or one who was held until now, or None


def deferred_acceptance(market: Market) -> Iterator[Proposal]:
    """In each round, every free proposer asks the best receiver that has not yet rejected them."""
    untried = {proposer: iter(choices) for proposer, choices in market.proposers.items()}
    held: dict[Any, list[Any]] = {receiver: [] for receiver in market.receivers}  # best first
    free, round_number = list(market.proposers), 1
    while free:
        turned_away = []
        for proposer in free:
            receiver = next(untried[proposer], None)
            if receiver is None:  # nobody is left to ask
                continue
            rank, rejected = market.receivers[receiver], None
            if proposer not in rank:
                rejected = proposer
            else:
                insort(held[receiver], proposer, key=rank.__getitem__)
                if len(held[receiver]) > market.capacities[receiver]:
                    rejected = held[receiver].pop()
            if rejected is not None:
                turned_away.append(rejected)
            yield Proposal(round_number, proposer, receiver, rejected)
        free, round_number = turned_away, round_number + 1


def held_after(proposals: Iterable[Proposal]) -> Pairs:
    """Who is held by whom. After the last proposal, that is the matching."""
    pairs = {}
    for _, proposer, receiver, rejected in proposals:
        pairs[proposer] = receiver
        pairs.pop(rejected, None)
    return pairs
