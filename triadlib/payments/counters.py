"""`hall.can_pay`, made quick enough for a game's `moves()`, and the search for ways built on it.

Hall's condition compares two counts for every group of resources: the units that can pay for
something in the group, and the units that the price asks of it. We keep one counter per group, all
side by side in one integer, called a *supply*. Adding a source is then one addition, and testing
every group at once is one more and a mask.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from triadlib.core.errors import TooLarge
from triadlib.payments.parts import ANY, Substitution, Units

MOST_KINDS = 10
MOST_TRIES = 200_000
_BITS = 12  # of a counter. The top one stays set for as long as the counter has not gone short.
_FULL = (1 << _BITS - 1) - 1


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
            raise TooLarge(f"A price may name at most {MOST_KINDS} different resources.")
        self.kinds, self.chains = kinds, chains
        self.arrows = [(a, b, each.name) for each in substitutions for a, b in each._arrows()]
        self.wild = self._token(kinds)
        self.top_bits = self.wild << _BITS - 1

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

    def source(self, name: str, gives: Units) -> PackedSource:
        reach = [self.routes(unit) for unit in gives]
        either = {resource for routes in reach for resource in routes}
        return PackedSource(name, sum(map(self._token, reach)), self._token(either))

    def price(self, units: Units) -> PackedPrice:
        return PackedPrice(len(units), self.top_bits - sum(self._token([unit]) for unit in units))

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
        """
        found, top_bits = [], self.top_bits
        waiting: list[tuple[tuple[PackedSource, ...], int, int]] = [((), kept, 0)]
        for chosen, supply, start in waiting:  # it grows as we go: small sets first
            enough, short = False, 0  # short: the counters that one more source could mend
            for price in prices:
                lacking = ~(price.deficit + supply) & top_bits
                enough = enough or not lacking
                if len(chosen) < price.size:
                    short |= top_bits if wasteful else lacking
            if enough and self._all_of_use(chosen, supply, prices, wasteful):
                found.append(tuple([source.name for source in chosen]))
            if enough and not wasteful:
                continue
            wanted, previous = (short >> _BITS - 1) * _FULL, None
            for place, source in enumerate(sources[start:], start + 1):
                if source.supply & wanted and source != previous:
                    waiting.append(((*chosen, source), supply + source.supply, place))
                previous = source
            if len(waiting) > MOST_TRIES:
                raise TooLarge("There are too many ways to try. Use fewer sources that are spent.")
        return found

    def uses_each(self, chosen: Sequence[PackedSource], supply: int, price: PackedPrice) -> bool:
        """Whether the price can be paid so that each chosen source covers one of its units."""
        rest = price.size - len(chosen)
        one_each = sum(source.once for source in chosen) + rest * self.wild
        # Two matchings can be joined into one that does both jobs (Mendelsohn and Dulmage, 1958).
        return rest >= 0 and self.can_pay(supply, [price]) and self.can_pay(one_each, [price])

    def _all_of_use(
        self, chosen: Sequence[PackedSource], supply: int, prices: list[PackedPrice], wasteful: bool
    ) -> bool:
        if wasteful:
            return any(self.uses_each(chosen, supply, price) for price in prices)
        others = chosen[:-1]  # without the last it was too little
        return not any(self.can_pay(supply - source.supply, prices) for source in others)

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
