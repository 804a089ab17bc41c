"""All that a position consists of, and the questions that can be asked of it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from triadlib.core import revisions
from triadlib.core.errors import GameError
from triadlib.core.state import CHANCE
from triadlib.core.tuples import minus
from triadlib.core.words import did_you_mean, quoted
from triadlib.games.cove.rules import pieces
from triadlib.games.cove.rules.pieces import AT_SEA, CONTRABAND, PLACES, Boat, Merchant, Names
from triadlib.games.cove.rules.steps import Step

if TYPE_CHECKING:
    from triadlib.games.cove.rules.box import Box

ARRIVAL, PRODUCTION, MARKET = "Arrival", "Production", "Market"
SCORING, OVER = "Final scoring", "over"


# The hash is safe in a state, which is frozen, and no draft is hashed.
@dataclass(unsafe_hash=True, repr=False, kw_only=True)
class Board:
    """The part that a frozen state and a draft of the next one have in common.

    It never holds the order of the bag or of a deck: every draw is a move of chance.
    """

    round: int = 1
    phase: str = ARRIVAL
    merchants: tuple[Merchant, ...] = ()  # by seat. Solo, the Peddler has seat 1.
    market: int = 0  # the hour of the market marker
    boats: tuple[Boat, ...] = ()
    square: Names = ("",) * pieces.SPACES  # by place, with "" for an empty one
    _box: Box
    _figures: tuple[Names, ...]  # by place
    _marker_order: tuple[int, ...] = ()  # the seats, the marker that was moved last first
    _unseen_cards: Names = ()  # the deck's cards that nobody has seen
    _under_deck: Names = ()  # under those, in this order (R8)
    _discards: Names = ()
    _unplaced_cards: Names = ()  # taken from the square, and not yet put anywhere
    _notes: tuple[tuple[str, Any], ...] = ()  # what rogues, modules and shops remember
    _pending: tuple[Step, ...] = ()  # the next step last; none once the game is over
    _revision: int = revisions.LATEST  # of the rules. The first had another order of markers (C11).

    def at(self, place: str) -> Names:
        """The figures in a place.

        Parameters
        ----------
        place : str
            "bag", "lair", a hall such as "red hall", a boat such as "boat 2", "bazaar", "plaza",
            "black market", "island", "hand" (drawn, and not yet seated) or "box" (out of the game).

        Returns
        -------
        tuple of str
            In alphabetical order. Each is a colour, "grey" for a rogue, or such as "red-leader".

        Raises
        ------
        GameError
            If there is no such place.
        """
        try:
            return self._figures[PLACES[place]]
        except KeyError:
            hint = did_you_mean(str(place), PLACES)
            raise GameError(f"There is no place {quoted(place)} in the cove.{hint}") from None

    def rogues(self, place: str) -> int:
        """How many rogues are in a place. Their leader counts as two.

        Parameters
        ----------
        place : str
            As for `at`, such as "lair" or "boat 2".
        """
        return pieces.heads(self.at(place), pieces.GREY)

    def is_peddler(self, seat: int) -> bool:
        """Whether a merchant is the Peddler, the opponent in a solo game.

        Parameters
        ----------
        seat : int
            The merchant's seat, from 0.
        """
        return seat == len(self._box.players)

    def recall(self, name: str, default: Any = None) -> Any:
        """The value that a rogue or a shop has kept with `remember`.

        Parameters
        ----------
        name : str
            The name under which it was kept.
        default : optional
            What to give if nothing was. By default, None.
        """
        for key, value in self._notes:
            if key == name:
                return value
        return default

    def _name(self, seat: int) -> str:
        return "Chance" if seat == CHANCE else self._box.names[seat]

    def _hides(self, seat: int, viewer: int | None) -> bool:
        """C13: corruption cards are secret until the end."""
        return viewer not in (None, seat) and bool(self._pending)

    def _at_sea(self) -> list[Boat]:
        return [boat for boat in self.boats if boat.place == AT_SEA]

    def _free_seats(self, boat: Boat) -> int:
        return boat.seats - len(self.at(boat.name))

    def _boat(self, name: str) -> Boat:
        return self.boats[pieces.BOATS.index(name)]

    def _in_order(self) -> list[int]:
        """C4: the seats, the furthest back first, and the top of a stack before the rest."""
        return sorted(self._marker_order, key=lambda seat: self.merchants[seat].hour)

    def _supply(self, seat: int, good: str) -> int:
        """S6: contraband comes from a common supply, and other goods from one's own."""
        if good == CONTRABAND:
            return self._box.contraband - sum([m.goods.count(good) for m in self.merchants])
        held = self.merchants[seat].goods.count(good)
        return self._box.numbers[f"{pieces.SIZE_OF[good]} supply"] - held

    def _corruption_deck(self) -> Names:
        held = [card for merchant in self.merchants for card in merchant.corruption]
        return minus(self._box.corruption, *held)
