"""How moves are written. Outside the rules a move is its text, and inside it is a `Move`."""

from collections.abc import Container
from dataclasses import dataclass
from functools import cached_property, lru_cache

from triadlib.core.errors import IllegalMove
from triadlib.core.words import did_you_mean, quoted, tidied
from triadlib.games.macao.rules.cards import Cards
from triadlib.payments.bill import move_text

FORMS = {  # how each move is written, and its rule
    "take": ("take 2", "M8"),
    "recruit": ("recruit CARD with CARD CARD", "M10"),
    "open": ("open BUSINESS with CARD CARD", "M11"),
    "discard": ("discard CARD", "M9"),
    "reserve": ("reserve BUSINESS", "M21"),
    "bury": ("bury CARD under 2", "M17"),
    "reveal": ("reveal CARD", "M8"),
    "pass": ("pass", "M12"),
}


@dataclass(frozen=True)
class Move:
    verb: str
    card: str = ""
    spent: Cards = ()  # the blue cards that pay for it
    stack: str = ""  # its number as written, which in a legal move is "1" to "4"

    @cached_property
    def stack_index(self) -> int:
        return int(self.stack) - 1


@lru_cache(maxsize=10_000)  # a search meets the same few texts again and again
def parsed(text: str) -> Move:
    """The parts of a well-formed move, whether or not it is legal."""
    match text.split():
        case ["take", stack]:
            return Move("take", stack=stack)
        case ["recruit" | "open" as verb, card, "with", *spent] if spent:
            return Move(verb, card, tuple(spent))
        case ["recruit" | "open" | "discard" | "reserve" | "reveal" as verb, card]:
            return Move(verb, card)
        case ["bury", card, "under", stack]:
            return Move("bury", card, stack=stack)
        case ["pass"]:
            return Move("pass")
    first, _, _ = text.partition(" ")
    if first in FORMS:
        raise IllegalMove("That move is written as '{}' ({}).".format(*FORMS[first]))
    reason = f"{quoted(first)} is no move: a turn is take, recruit or open (M8, M10, M11)."
    raise IllegalMove(reason + did_you_mean(first, FORMS))


def normalized(text: str, card_ids: Container[str]) -> str:
    """Typed text as a move is printed: in lower case, with the spent cards in order."""
    words = []
    for word in tidied(text).casefold().split():
        words += [word] if word in card_ids else word.replace(",", " ").split()
    match words:
        case [verb, card, "with", *spent] if spent:
            return move_text(f"{verb} {card}", sorted(spent))
    return " ".join(words)
