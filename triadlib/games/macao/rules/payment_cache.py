"""The answers of `paying.bill_for`, many times faster. Nothing here is a rule.

Listing the payments is most of a search's work. So the red cards, which change rarely, are added
up once, in the packed integers of `payments/counters.py`.
"""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache, partial
from itertools import combinations

from triadlib.games.macao.rules.box import Box
from triadlib.games.macao.rules.cards import BUSINESS, Cards
from triadlib.games.macao.rules.paying import parts_of
from triadlib.payments import ANY, Discount, Source, Substitution
from triadlib.payments.counters import HallCounters, PackedPrice, PackedSource
from triadlib.payments.parts import discounted

SMALL_HAND = 7  # blue cards, of which it is quickest simply to try every set
Supplies = dict[str, int]  # by the name of a resource, or of a card


class Payer:
    """Says what a player with these red cards can pay for, and how, given any blue ones."""

    __slots__ = (
        "any_supply",
        "counters",
        "prices",
        "red_supply",
        "red_units",
        "supplies",
        "wasteful",
    )

    def __init__(self, box: Box, red: Cards) -> None:
        parts = [part for card in red for part in parts_of(box, card, True)]
        units = [unit for part in parts if isinstance(part, Source) for unit in part.gives]
        trades = [part for part in parts if isinstance(part, Substitution)]
        discounts = [_unnamed(part) for part in parts if isinstance(part, Discount)]
        self.counters, by_unit, self.supplies = _supplies(box, *trades)
        self.red_units, self.red_supply = len(units), sum([by_unit[unit] for unit in units])
        self.any_supply = by_unit[ANY]
        self.prices, self.wasteful = _prices(box, *discounts), box.rules.wasteful_payments

    def affordable(self, blue: Cards, businesses: Cards) -> Iterable[str]:
        """Each of these cards whose price the others can pay, once. A condition is no price."""
        total, top_bits, found = self.red_supply, self.counters.top_bits, {}
        for card in blue:
            total += self.supplies[card]
        for card in blue + businesses:
            for price in self.prices[card]:  # `counters.can_pay`, without a call for every card
                if (price.deficit + total - self.supplies[card]) & top_bits == top_bits:
                    found[card] = True
        return found

    def shortfall(self, card: str, blue: Cards) -> int:
        """The fewest further units with which these blue cards would pay for the card."""
        supply, short = self.red_supply + sum([self.supplies[held] for held in blue]), 0
        while not self.counters.can_pay(supply, self.prices[card]):
            supply, short = supply + self.any_supply, short + 1
        return short

    def ways(self, card: str, blue: Cards) -> Iterable[Cards]:
        """Each set of these blue cards that may be spent on the card."""
        prices, supplies = self.prices[card], self.supplies
        if self.wasteful or len(blue) > SMALL_HAND:
            sources = [PackedSource(held, supplies[held], supplies[held]) for held in blue]
            return self.counters.ways(prices, self.red_supply, sources, self.wasteful)
        # A blue card gives one unit, so the ways from which none can be left out are all of one
        # size: they are the bases of a matroid. The first size that pays therefore has them all.
        found: dict[Cards, bool] = {}
        size = max(0, prices[0].size - self.red_units)
        while not found and size <= len(blue):
            for spent in combinations(blue, size):
                supply = self.red_supply
                for held in spent:  # not sum(), which is slower on so few
                    supply += supplies[held]
                if self.counters.can_pay(supply, prices):
                    found[spent] = True
            size += 1
        return found


payer_with = lru_cache(maxsize=20_000)(Payer)
_unnamed = lru_cache(partial(replace, name=""))  # so that equal discounts share their prices


@lru_cache(maxsize=500)
def _supplies(box: Box, *trades: Substitution) -> tuple[HallCounters, Supplies, Supplies]:
    """With these trades: the counters, and the supply of each resource and each blue card."""
    counters = HallCounters(box.deck._resources, trades, box.rules.trader_chains)
    by_unit = {unit: counters.source("", (unit,)).supply for unit in (*counters.kinds, ANY)}
    return counters, by_unit, {card.id: by_unit.get(card.produces, 0) for card in box.deck}


@lru_cache(maxsize=500)
def _prices(box: Box, *discounts: Discount) -> dict[str, list[PackedPrice]]:
    """Every price that these discounts can leave, for each card."""
    counters, _, _ = _supplies(box)
    prices = {}
    for card in box.deck:
        lowered = discounted(card.price, () if card.role == BUSINESS else discounts)
        prices[card.id] = [counters.price(price) for price in lowered]
    return prices
