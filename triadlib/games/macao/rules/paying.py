"""Paying (M13 to M18, M22 to M28): what cards add to a bill."""

from triadlib.games.macao.rules.box import Box
from triadlib.games.macao.rules.cards import BUSINESS
from triadlib.games.macao.rules.pieces import Cards, minus
from triadlib.games.macao.rules.roles import ROLES
from triadlib.payments import Bill, Discount, Part, Source


def parts_of(box: Box, card_id: str, red: bool) -> list[Part]:
    """M13: each card gives its resource once. Red cards stay, and only they have effects."""
    card = box.cards[card_id]
    effects = ROLES[card.role].in_paying(card, box.rules) if red else []
    return [Source(card.id, [card.produces], spent=not red), *effects]


def bill_for(box: Box, blue: Cards, red: Cards, card: str) -> Bill:
    """The price of a card, against a player's cards."""
    recruiting = box.cards[card].role != BUSINESS
    if recruiting and card in blue:
        blue = minus(blue, card)  # M10: with your *other* cards
    parts = [part for held in red for part in parts_of(box, held, red=True)]
    parts += [part for held in blue for part in parts_of(box, held, red=False)]
    return Bill(
        box.cards[card].price,
        [part for part in parts if recruiting or not isinstance(part, Discount)],  # M22
        chains=box.rules.trader_chains,  # M25
        wasteful=box.rules.wasteful_payments,  # M18
    )
