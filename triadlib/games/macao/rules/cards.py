"""Cards (M1, M2). In a position and in a move, a card is its id."""

from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

from triadlib.core.tuples import minus
from triadlib.core.words import tidied

BUSINESS, WIDOW = "Business", "Widow"  # the two roles that the rules single out
UNSEEN = "?"

Cards: TypeAlias = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Card:
    """One kind of card: a row of the deck table.

    Attributes
    ----------
    id : str
        Its name in moves and positions, such as "singer-jade".
    role : str
        One of the nine roles of a character, such as "Singer", or else "Business".
    copies : int
        How many the deck holds.
    produces : str
        Its resource. A Widow's is "any", and a business's is "".
    price : tuple of str
        A resource for each unit, sorted. It is empty for a business that has a condition.
    coins : int or Fraction
        What it scores once it is recruited or opened.
    effect : tuple of str
        A Trader's pair, a Sailor's second resource or a business's condition, or else empty.
    """

    id: str
    role: str
    copies: int
    produces: str
    price: tuple[str, ...]
    coins: int | Fraction
    effect: tuple[str, ...]


def card_id(name: str) -> str:
    """Ids are case-folded, and spaces inside them become hyphens."""
    return "-".join(tidied(name).casefold().split())


def other_than(cards: Cards, card: str) -> Cards:
    """The cards with one copy of this card left out, if it is among them."""
    return minus(cards, card) if card in cards else cards
