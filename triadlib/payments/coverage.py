"""Which sources are enough for a price: the quick test that a game's `moves()` lives on.

Paying is matching units to a price. By Hall's theorem a matching exists exactly when, for every
group of resources, at least as many units can pay for something in the group as the price asks of
it. We keep one counter per group, all side by side in one integer. Adding a source is then one
addition, and testing every group at once is one more and a mask.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from triadlib.core.errors import TooLarge
from triadlib.payments.parts import ANY, Substitution, Units

MOST_KINDS = 10
MOST_TRIES = 200_000
_BITS = 12  # of a counter. The top one stays set for as long as the counter has not gone short.
_FULL = (1 << _BITS - 1) - 1


class Offer(NamedTuple):
    """A source that may be spent."""

    name: str
    worth: int  # of all its units
    once: int  # of whichever one of its units is wanted


class Price(NamedTuple):
    size: int
    debt: int  # adding enough worth to this sets every counter's top bit


class Till:
    """Takes payments in these kinds of resource, under these substitutions."""

    def __init__(self, kinds: Units, substitutions: Iterable[Substitution], chains: bool) -> None:
        if len(kinds) > MOST_KINDS:
            raise TooLarge(f"A price may name at most {MOST_KINDS} different resources.")
        self.kinds, self.chains = kinds, chains
        self.arrows = [(a, b, each.name) for each in substitutions for a, b in each._arrows()]
        self.wild = self._touching(kinds)
        self.paid = self.wild << _BITS - 1

    def routes(self, have: str) -> dict[str, tuple[str, ...]]:
        """All that a unit can pay for, each with the fewest substitutions that get it there."""
        if have == ANY:
            return dict.fromkeys(self.kinds, ())
        routes: dict[str, tuple[str, ...]] = {have: ()}
        frontier = [have]
        for resource in frontier:  # breadth first: the list grows as we go
            for start, end, name in self.arrows:
                if start == resource and end not in routes:
                    routes[end] = (*routes[start], name)
                    frontier += [end] if self.chains else []
        return {**routes, ANY: ()}

    def offer(self, name: str, gives: Units) -> Offer:
        reach = [self.routes(unit) for unit in gives]
        either = {resource for routes in reach for resource in routes}
        return Offer(name, sum(map(self._touching, reach)), self._touching(either))

    def price(self, units: Units) -> Price:
        return Price(len(units), self.paid - sum(self._touching([unit]) for unit in units))

    def covers(self, worth: int, prices: Iterable[Price]) -> bool:
        """Whether this much is enough for any one of the prices."""
        paid = self.paid
        for _, debt in prices:  # noqa: SIM110 (a loop is twice as quick as any(), and this is hot)
            if (debt + worth) & paid == paid:
                return True
        return False

    def spendings(
        self, prices: Sequence[Price], kept: int, offers: Sequence[Offer], wasteful: bool
    ) -> list[tuple[str, ...]]:
        """Each set of the sorted offers that pays with what is kept, and none of which is spare.

        If `wasteful`, it is enough that each one covers some unit of the price.
        """
        found, paid = [], self.paid
        waiting: list[tuple[tuple[Offer, ...], int, int]] = [((), kept, 0)]
        for chosen, worth, start in waiting:  # it grows as we go: small sets first
            enough, short = False, 0  # short: the counters that one more offer could mend
            for size, debt in prices:
                lacking = ~(debt + worth) & paid
                enough = enough or not lacking
                if len(chosen) < size:
                    short |= paid if wasteful else lacking
            if enough and self._all_of_use(chosen, worth, prices, wasteful):
                found.append(tuple([offer.name for offer in chosen]))
            if enough and not wasteful:
                continue
            wanted, previous = (short >> _BITS - 1) * _FULL, None
            for place, offer in enumerate(offers[start:], start + 1):
                if offer.worth & wanted and offer != previous:
                    waiting.append(((*chosen, offer), worth + offer.worth, place))
                previous = offer
            if len(waiting) > MOST_TRIES:
                raise TooLarge("There are too many ways to try. Use fewer sources that are spent.")
        return found

    def uses_each(self, chosen: Sequence[Offer], worth: int, price: Price) -> bool:
        """Whether the price can be paid so that each chosen offer covers one of its units."""
        rest = price.size - len(chosen)
        one_each = sum(offer.once for offer in chosen) + rest * self.wild
        # Two matchings can be joined into one that does both jobs (Mendelsohn and Dulmage, 1958).
        return rest >= 0 and self.covers(worth, [price]) and self.covers(one_each, [price])

    def _all_of_use(
        self, chosen: Sequence[Offer], worth: int, prices: Sequence[Price], wasteful: bool
    ) -> bool:
        if wasteful:
            return any(self.uses_each(chosen, worth, price) for price in prices)
        others = chosen[:-1]  # without the last it was too little
        return not (others and any(self.covers(worth - each.worth, prices) for each in others))

    def _touching(self, resources: Iterable[str]) -> int:
        bits = sum(1 << self.kinds.index(name) for name in resources if name in self.kinds)
        return _ones(len(self.kinds), bits)


@cache
def _ones(kinds: int, resources: int) -> int:
    """A 1 in the counter of every group that holds one of the resources. Both are sets of bits."""
    return sum(1 << _BITS * (group - 1) for group in range(1, 2**kinds) if group & resources)
