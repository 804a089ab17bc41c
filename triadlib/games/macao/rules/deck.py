"""A deck (M3, M4), and what makes it playable."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any
from zlib import crc32

from triadlib.core.errors import TooLarge
from triadlib.core.words import counted, did_you_mean, listed, nearest, quoted
from triadlib.games.macao.rules.cards import BUSINESS, UNSEEN, WIDOW, Card, Cards, card_id
from triadlib.games.macao.rules.conditions import CONDITIONS
from triadlib.games.macao.rules.roles import ROLES
from triadlib.payments import ANY

FEWEST = ((BUSINESS, "businesses", 4), (WIDOW, "widows", 3))  # M7 and M5, for two players
MOST_CARDS = 1000
MOST_RESOURCES = 10
MOST_PRICE = 10
MOST_COINS = 1000
MOST_LETTERS = 60
STANDIN_CHECKSUM = 0xD6E34757  # of the cards in data/standin.csv


class DeckError(ValueError):
    """A deck that cannot be played. `index` and `column` say where, if one card is at fault."""

    def __init__(self, cause: str, index: int | None = None, column: str | None = None) -> None:
        super().__init__(cause)
        self.index, self.column = index, column


class DeckTooLarge(DeckError, TooLarge):
    """A deck that is past one of the limits."""


class Deck:
    """The cards of a game: one `Card` for each kind, which says how many copies there are.

    Get one from `macao.load_deck`, or as `state.deck`. Loop over it, or look a card up by its id.

    Examples
    --------
    >>> from triadlib.games import macao
    >>> deck = macao.new_game().deck
    >>> deck["croupier-jade"].price
    ('cash', 'cash')
    >>> sum(card.copies for card in deck if card.role == "Widow")
    7
    """

    def __init__(self, cards: Iterable[Card]) -> None:
        self._cards = tuple(cards)
        self._by_id = {card.id: card for card in self._cards}
        self._resources = tuple(sorted({card.produces for card in self._cards} - {"", ANY}))
        _check(self)

    def _copies(self, *roles: str) -> Cards:
        """The id of every card of these roles, once per copy, sorted."""
        return tuple(sorted(c.id for c in self if c.role in roles for _ in range(c.copies)))

    @cached_property
    def _is_standin(self) -> bool:
        """M4: whether these are our own cards, from whichever file they were read."""
        return crc32(repr(sorted(map(repr, self))).encode()) == STANDIN_CHECKSUM

    def __getitem__(self, card_id: str) -> Card:
        return self._by_id[card_id]

    def __contains__(self, card_id: object) -> bool:
        return card_id in self._by_id

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards)

    def __len__(self) -> int:
        return len(self._cards)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Deck) and self._by_id == other._by_id

    def __hash__(self) -> int:
        return hash(frozenset(self._by_id))

    def __reduce__(self) -> Any:
        return Deck, (self._cards,)

    def __repr__(self) -> str:
        name = "Stand-in deck" if self._is_standin else "Deck"
        characters = counted(len(self._copies(*ROLES)), "character")
        return f"<{name}: {characters}, {len(self._copies(BUSINESS))} businesses>"


def no_such_card(deck: Deck, name: str) -> str:
    """The end of a sentence that begins "The deck has"."""
    closest = nearest(card_id(name), deck._by_id)[0]
    return f"no card {quoted(name)}, and the nearest is {closest!r} (M4)."


def check_resources(names: Iterable[str]) -> None:
    if len(resources := sorted(set(names) - {"", ANY})) > MOST_RESOURCES:
        raise DeckTooLarge(
            f"The deck has more than the limit of {MOST_RESOURCES} resources: "
            f"{listed(map(quoted, resources[:15]))}."
        )


def _check(deck: Deck) -> None:
    seen: set[str] = set()
    for index, card in enumerate(deck):
        for column, cause in _excesses(card):
            raise DeckTooLarge(cause, index, column)
        for column, cause in _faults(card, deck._resources):
            raise DeckError(cause, index, column)
        if card.id in seen:
            raise DeckError(f"The id {quoted(card.id)} is used twice.", index, "id")
        seen.add(card.id)
    if sum(card.copies for card in deck) > MOST_CARDS:
        raise DeckTooLarge(f"The deck has more than the limit of {MOST_CARDS:,} cards.")
    check_resources(deck._resources)
    for role, plural, fewest in FEWEST:
        if (found := len(deck._copies(role))) < fewest:
            raise DeckError(
                f"Too few {plural}: the deck has {found}, and two players need {fewest}."
            )


def _excesses(card: Card) -> Iterator[tuple[str, str]]:
    """Each column of a card that is past its limit, with the cause."""
    for column, name in (("id", card.id), ("produces", card.produces)):
        if len(name) > MOST_LETTERS:
            yield column, f"{quoted(name)} is longer than the limit of {MOST_LETTERS} letters."
    if card.copies > MOST_CARDS:
        yield "copies", f"The deck has more than the limit of {MOST_CARDS:,} cards."
    if not -MOST_COINS <= card.coins <= MOST_COINS:
        yield "coins", f"A card's coins must be from -{MOST_COINS:,} to {MOST_COINS:,}."
    if len(card.price) > MOST_PRICE:
        yield "price", f"The price has more than the limit of {MOST_PRICE} units."


def _faults(card: Card, resources: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """Each column of a card that is wrong, with the cause."""
    if card.id in ("", UNSEEN) or card.id != card_id(card.id):
        yield "id", f"{quoted(card.id)} cannot be a card's id."
    if card.role not in (roles := (*ROLES, BUSINESS)):
        likely = did_you_mean(card.role, roles) or f" Choose {listed(roles, 'or')}."
        yield "role", f"{quoted(card.role)} is an unknown role.{likely}"
    if card.copies < 0:
        yield "copies", "The number of copies cannot be negative."
    has_resources = card.role in ROLES and ROLES[card.role].effect_resources
    named = {"price": card.price, "effect": card.effect if has_resources else ()}
    for column, units in named.items():
        for unit in units:
            if unit not in resources:
                known = f" The cards produce {listed(map(quoted, resources[:MOST_RESOURCES]))}."
                likely = did_you_mean(unit, resources) or known
                yield column, f"Nothing produces {quoted(unit)}.{likely}"
    yield from _business_faults(card) if card.role == BUSINESS else _character_faults(card)


def _business_faults(card: Card) -> Iterator[tuple[str, str]]:
    if card.produces:
        yield "produces", "A business produces nothing. Leave this empty."
    if bool(card.price) == bool(card.effect):
        yield "price", "A business has either a price or, under effect, a condition."
    if card.effect and (condition := " ".join(card.effect)) not in CONDITIONS:
        likely = did_you_mean(condition, CONDITIONS) or f" Choose {listed(CONDITIONS, 'or')}."
        yield "effect", f"{quoted(condition)} is an unknown condition.{likely}"


def _character_faults(card: Card) -> Iterator[tuple[str, str]]:
    if not card.produces:
        yield "produces", "A character must produce a resource."
    if (card.role == WIDOW) != (card.produces == ANY):
        yield "produces", f"A Widow, and no other card, produces {ANY!r}."
    if not card.price:
        yield "price", "A character must have a price."
    wanted = ROLES[card.role].effect_resources
    if len(set(card.effect)) != wanted or len(card.effect) != wanted:
        names = counted(wanted, "resource", "different resources") if wanted else "nothing"
        yield "effect", f"The effect of a {card.role} must name {names}."
