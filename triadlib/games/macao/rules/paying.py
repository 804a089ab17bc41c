"""Paying (M13 to M18, M22 to M28): what cards add to a bill."""

from functools import lru_cache

from triadlib.games.macao.rules.box import Box
from triadlib.games.macao.rules.cards import BUSINESS, Cards
from triadlib.games.macao.rules.roles import ROLES
from triadlib.payments import Bill, Discount, Part, Source


@lru_cache(maxsize=2000)
def parts_of(box: Box, card_id: str, red: bool) -> tuple[Part, ...]:
    """M13: each card gives its resource once. Red cards stay, and only they have effects."""
    card = box.cards[card_id]
    effects = ROLES[card.role].in_paying(card, box.rules) if red else []
    return Source(card.id, [card.produces], spent=not red), *effects


def bill_for(box: Box, blue: Cards, red: Cards, card: str, always_discount: bool = False) -> Bill:
    """The price of a card, against these blue and red cards."""
    parts = [part for held in red for part in parts_of(box, held, red=True)]
    parts += [part for held in blue for part in parts_of(box, held, red=False)]
    if box.cards[card].role == BUSINESS and not always_discount:  # M22
        parts = [part for part in parts if not isinstance(part, Discount)]
    chains, wasteful = box.rules.trader_chains, box.rules.wasteful_payments  # M25, M18
    return Bill(box.cards[card].price, parts, chains=chains, wasteful=wasteful)


def is_enough(box: Box, blue: Cards, red: Cards, card: str) -> bool:
    return bill_for(box, blue, red, card)._is_payable()
