"""All that a position consists of, and the questions that can be asked of it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from triadlib.core.errors import GameError
from triadlib.core.words import did_you_mean, quoted
from triadlib.games.cove.rules import pieces
from triadlib.games.cove.rules.pieces import (
    AT_SEA,
    CONTRABAND,
    PLACES,
    SIZE_OF,
    Boat,
    Merchant,
    Names,
)

if TYPE_CHECKING:
    from triadlib.games.cove.rules.box import Box
    from triadlib.games.cove.rules.steps import Step

ARRIVAL, PRODUCTION, MARKET, SCORING, OVER = (
    "Arrival",
    "Production",
    "Market",
    "Final scoring",
    "over",
)


@dataclass(unsafe_hash=True, repr=False)  # safe in a state, which is frozen; no draft is hashed
class Board:
    """The part that a frozen state and a draft of the next one have in common.

    It never holds the order of the bag or of a deck: every draw is a move of chance.
    """

    round: int
    phase: str
    merchants: tuple[Merchant, ...]  # by seat. Solo, the Peddler has seat 1.
    market: int  # the hour of the market marker
    boats: tuple[Boat, ...]
    square: Names  # by place, with "" for an empty one
    _box: Box
    _figures: tuple[Names, ...]  # by place
    _stack: tuple[int, ...]  # the seats, the marker that was moved last first
    _townsfolk: Names  # not yet seen
    _under: Names  # under those, in this order (R8)
    _discards: Names
    _visitors: Names  # taken from the square, and not yet put anywhere
    _notes: tuple[tuple[str, Any], ...]  # what rogues, modules and shops remember
    _pending: tuple[Step, ...]  # the next step last

    def at(self, place: str) -> Names:
        """The figures in the "bag", the "lair", the "red hall", the "plaza", "boat 2" and so on."""
        try:
            return self._figures[PLACES[place]]
        except KeyError:
            hint = did_you_mean(str(place), PLACES)
            raise GameError(f"There is no place {quoted(place)} in the cove.{hint}") from None

    def rogues(self, place: str) -> int:
        """How many rogues are in a place. Their leader counts as two."""
        return pieces.heads(self.at(place), pieces.GREY)

    def is_peddler(self, seat: int) -> bool:
        return seat == len(self._box.players)

    def recall(self, name: str, default: Any = None) -> Any:
        """What was given to `remember` under this name."""
        for key, value in self._notes:
            if key == name:
                return value
        return default

    def _at_sea(self) -> list[Boat]:
        return [boat for boat in self.boats if boat.place == AT_SEA]

    def _free_seats(self, boat: Boat) -> int:
        return boat.seats - len(self.at(boat.name))

    def _boat(self, name: str) -> Boat:
        return self.boats[pieces.BOATS.index(name)]

    def _in_order(self) -> list[int]:
        """C4: the seats, the furthest back first, and the top of a stack before the rest."""
        return sorted(self._stack, key=lambda seat: self.merchants[seat].hour)

    def _supply(self, seat: int, good: str) -> int:
        """S6: contraband comes from a common supply, and other goods from one's own."""
        if good == CONTRABAND:
            return self._box.contraband - sum([m.goods.count(good) for m in self.merchants])
        return self._box.numbers[f"{SIZE_OF[good]} supply"] - self.merchants[seat].goods.count(good)

    def _corruption_deck(self) -> Names:
        held = [card for merchant in self.merchants for card in merchant.corruption]
        return pieces.minus(self._box.corruption, *held)
