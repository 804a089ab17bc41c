"""The answers of `paying.bill_for`, many times faster. Nothing here is a rule.

Listing the payments is most of a search's work. So the red cards, which change rarely, are added
up once, in the packed integers of `payments/coverage.py`.
"""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from itertools import combinations

from triadlib.games.macao.rules.box import Box
from triadlib.games.macao.rules.cards import BUSINESS
from triadlib.games.macao.rules.paying import parts_of
from triadlib.games.macao.rules.pieces import Cards
from triadlib.payments import ANY, Discount, Source, Substitution
from triadlib.payments.coverage import Offer, Price, Till
from triadlib.payments.parts import Units, discounted

SMALL_HAND = 7  # blue cards, of which it is quickest simply to try every set


class Purse:
    """What a set of red cards comes to."""

    __slots__ = ("kept", "prices", "till", "units", "wasteful", "worths")

    def __init__(self, box: Box, red: Cards) -> None:
        units: Units = ()
        traders: Cards = ()
        discounts: tuple[Discount, ...] = ()
        for card in red:
            gives, trades, takes_off = _effects(box, card)
            units += gives
            traders += (card,) if trades else ()
            discounts += takes_off
        self.till, unit_worths, self.worths = _exchange(box, traders)
        self.units, self.kept = len(units), sum([unit_worths[unit] for unit in units])
        self.prices = _prices(box, discounts)
        self.wasteful = box.rules.wasteful_payments

    def total(self, blue: Cards) -> int:
        """The worth of every card together."""
        total, worths = self.kept, self.worths
        for card in blue:
            total += worths[card]
        return total

    def within_reach(self, blue: Cards, businesses: Cards) -> Iterable[str]:
        """Each of these cards whose price the others can pay, once. A condition is no price."""
        total, paid, worths, prices = self.total(blue), self.till.paid, self.worths, self.prices
        return {
            card: None
            for card in blue + businesses
            for _, debt in prices[card]
            if (debt + total - worths[card]) & paid == paid  # as in Till.covers
        }

    def ways(self, card: str, blue: Cards) -> Iterable[Cards]:
        """Each set of these blue cards that may be spent on the card."""
        prices, worths, kept, paid = self.prices[card], self.worths, self.kept, self.till.paid
        if self.wasteful or len(blue) > SMALL_HAND:
            offers = [Offer(held, worths[held], worths[held]) for held in blue]
            return self.till.spendings(prices, kept, offers, self.wasteful)
        # A blue card gives one unit, so the ways from which none can be left out are all of one
        # size: they are the bases of a matroid. The first size that pays therefore has them all.
        found: dict[Cards, None] = {}
        size = max(0, prices[0].size - self.units)
        while not found and size <= len(blue):
            for spent in combinations(blue, size):
                worth = kept
                for held in spent:
                    worth += worths[held]
                for _, debt in prices:
                    if (debt + worth) & paid == paid:
                        found[spent] = None
            size += 1
        return found


purse_of = lru_cache(maxsize=20_000)(Purse)


@lru_cache(maxsize=1000)
def _effects(box: Box, card: str) -> tuple[Units, list[Substitution], tuple[Discount, ...]]:
    """A red card's parts by kind. Discounts lose their names, so that equal ones share prices."""
    parts = parts_of(box, card, red=True)
    return (
        tuple(unit for part in parts if isinstance(part, Source) for unit in part.gives),
        [part for part in parts if isinstance(part, Substitution)],
        tuple(replace(part, name="") for part in parts if isinstance(part, Discount)),
    )


@lru_cache(maxsize=500)
def _exchange(box: Box, traders: Cards) -> tuple[Till, dict[str, int], dict[str, int]]:
    """With these red Traders: the till, and the worth of each resource and of each blue card."""
    trades = [trade for card in traders for trade in _effects(box, card)[1]]
    till = Till(box.deck._resources, trades, box.rules.trader_chains)
    units = {unit: till.offer("", (unit,)).worth for unit in (*till.kinds, ANY)}
    return till, units, {card.id: units.get(card.produces, 0) for card in box.deck}


@lru_cache(maxsize=500)
def _prices(box: Box, discounts: tuple[Discount, ...]) -> dict[str, list[Price]]:
    till = _exchange(box, ())[0]
    return {
        card.id: [
            till.price(price)
            for price in discounted(card.price, () if card.role == BUSINESS else discounts)
        ]
        for card in box.deck
    }
