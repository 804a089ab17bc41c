"""`hall.can_pay`, made quick enough for a game's `moves()`, and the search for ways built on it.

Hall's condition compares two counts for every group of resources: the units that can pay for
something in the group, and the units that the price asks of it. We keep one counter per group, all
side by side in one integer, called a *supply*. Adding a source is then one addition, and testing
every group at once is one more and a mask.
"""

from bisect import bisect
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from typing import Any, NamedTuple

from triadlib.core.errors import TooLarge
from triadlib.payments.parts import ANY, Choice, Substitution, Units

MOST_KINDS = 10
MOST_TRIES = 200_000
_BITS = 12  # of a counter. The top one stays set for as long as the counter has not gone short.


class PackedSource(NamedTuple):
    name: str
    supply: int  # of all its units
    once: int  # of whichever one of its units is wanted


@dataclass(frozen=True, slots=True)
class PackedPrice:
    size: int
    deficit: int  # adding enough supply to this sets every counter's top bit


class HallCounters:
    """Packs sources and prices in these kinds of resource, under these substitutions."""

    _stored_name = "Till"

    def __init__(self, kinds: Units, substitutions: Iterable[Substitution], chains: bool) -> None:
        if len(kinds) > MOST_KINDS:
            raise TooLarge(
                f"A price may name at most {MOST_KINDS} different resources. With a trade of "
                "several for one, all that can be traded towards it count too."
            )
        self.kinds, self.chains = kinds, chains
        self.arrows = [(a, b, each.name) for each in substitutions for (a,), b in each._arrows()]
        self.wild = self._token(kinds)
        self.top_bits = self.wild << _BITS - 1

    def routes(self, have: str) -> dict[str, tuple[str, ...]]:
        """All that a unit can pay for, each with the fewest substitutions that get it there."""
        frontier = list(have.options) if isinstance(have, Choice) else [have]
        if ANY in frontier:
            return dict.fromkeys(self.kinds, ())
        routes: dict[str, tuple[str, ...]] = dict.fromkeys(frontier, ())
        for resource in frontier:  # breadth first: the list grows as we go
            for start, end, name in self.arrows:
                if start == resource and end not in routes:
                    routes[end] = (*routes[start], name)
                    frontier += [end] if self.chains else []
        return {**routes, ANY: ()}

    def source(self, name: str, gives: Units) -> PackedSource:
        reach = [self.routes(unit) for unit in gives]
        either = {resource for routes in reach for resource in routes}
        return PackedSource(name, sum(map(self._token, reach)), self._token(either))

    def price(self, units: Units) -> PackedPrice:
        return PackedPrice(len(units), self.top_bits - self.demand(units))

    def demand(self, units: Units) -> int:
        return sum(self._token([unit]) * units.count(unit) for unit in set(units))

    def is_enough(self, supply: int, demand: int) -> bool:
        return (self.top_bits + supply - demand) & self.top_bits == self.top_bits

    def can_pay(self, supply: int, prices: Iterable[PackedPrice]) -> bool:
        """Whether this much is enough for any one of the prices."""
        for price in prices:  # noqa: SIM110 (a loop is twice as quick as any(), and this is hot)
            if (price.deficit + supply) & self.top_bits == self.top_bits:
                return True
        return False

    def ways(
        self, prices: list[PackedPrice], kept: int, sources: list[PackedSource], wasteful: bool
    ) -> list[tuple[str, ...]]:
        """Each set of the sorted sources that pays with what is kept, and none of which is spare.

        If `wasteful`, it is enough that each one covers some unit of the price.

        Sets grow one source at a time, and equal sources are taken in order, so a heap costs a step
        for each count. A set stays open for a price while the sources after it could complete it,
        and each of its own has taken the place of a wild unit that was lent at the start.
        """
        found, top_bits, wild = [], self.top_bits, self.wild
        rest = [*accumulate(source.supply for source in reversed(sources))][::-1]
        firsts = [n for n, source in enumerate(sources) if not n or source != sources[n - 1]]
        lent = [(p, p.deficit + p.size * wild + (0 if wasteful else kept)) for p in prices]
        waiting: list[tuple[tuple[PackedSource, ...], int, int, list[tuple[PackedPrice, int]]]]
        waiting = [((), kept, 0, lent)]
        for chosen, supply, start, unsettled in waiting:  # it grows as we go: small sets first
            enough, open_for = False, []
            for price, balance in unsettled:
                enough = enough or (price.deficit + supply) & top_bits == top_bits
                if len(chosen) < price.size:
                    while (balance - wild) & top_bits == top_bits:
                        balance -= wild
                    open_for.append((price, balance - wild))
            if enough and (wasteful or not self._has_spare(chosen, supply, prices)):
                found.append(tuple([source.name for source in chosen]))
            if (enough and not wasteful) or start == len(sources):
                continue
            for place in (start, *firsts[bisect(firsts, start) :]):
                source, most = sources[place], supply + rest[place]
                gain = source.once if wasteful else source.supply
                still = [
                    (price, balance + gain)
                    for price, balance in open_for
                    if (balance + gain) & (price.deficit + most) & top_bits == top_bits
                ]
                if still:
                    waiting.append(((*chosen, source), supply + source.supply, place + 1, still))
            if len(waiting) > MOST_TRIES:
                raise TooLarge("There are too many ways to try. Use fewer sources that are spent.")
        return found

    def uses_each(self, chosen: Sequence[PackedSource], supply: int, price: PackedPrice) -> bool:
        """Whether the price can be paid so that each chosen source covers one of its units."""
        rest = price.size - len(chosen)
        one_each = sum(source.once for source in chosen) + rest * self.wild
        # Two matchings can be joined into one that does both jobs (Mendelsohn and Dulmage, 1958).
        return rest >= 0 and self.can_pay(supply, [price]) and self.can_pay(one_each, [price])

    def _has_spare(
        self, chosen: Sequence[PackedSource], supply: int, prices: list[PackedPrice]
    ) -> bool:
        return any(self.can_pay(supply - source.supply, prices) for source in set(chosen))

    def _token(self, resources: Iterable[str]) -> int:
        """The supply of one unit that can pay for any of these resources."""
        bits = sum(1 << self.kinds.index(name) for name in resources if name in self.kinds)
        return _ones(len(self.kinds), bits)

    def _stored(self) -> dict[str, Any]:
        return {"paid" if name == "top_bits" else name: v for name, v in vars(self).items()}


@cache
def _ones(kinds: int, resources: int) -> int:
    """A 1 in the counter of every group that holds one of the resources. Both are sets of bits."""
    return sum(1 << _BITS * (group - 1) for group in range(1, 2**kinds) if group & resources)
