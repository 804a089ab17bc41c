"""A rogue card, a module or a shop is one `Piece`, which writes some of the hooks named here."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar
from warnings import warn

from triadlib.core.stored import is_ours
from triadlib.core.words import nearest
from triadlib.games.cove.rules.board import Board
from triadlib.games.cove.rules.draft import Draft
from triadlib.games.cove.rules.pieces import Fleet, Names, is_rogue
from triadlib.games.cove.rules.score_pad import ScorePad, Tally
from triadlib.games.cove.rules.steps import Menu, Step

if TYPE_CHECKING:
    from triadlib.games.cove.rules.tables import Tables

# Users' own classes by name, the newest of each: a saved match names one, and never imports it.
OWN: dict[str, type[Piece]] = {}


class Piece:
    """Write the hooks that you need. Keep what changes in `game.remember`, never in `self`."""

    name: ClassVar[str]  # which files hold: ours spell it out; a user's may go by its class
    _stored_name: ClassVar[str]
    _rule: ClassVar[str] = "your own rule"

    def __init_subclass__(cls) -> None:
        if "name" not in vars(cls):
            cls.name = re.sub(r"(?<=[a-z])(?=[A-Z])", "-", cls.__name__).lower()
        if is_ours(cls):
            cls._stored_name = cls.name.title().replace("-", "")
        else:
            OWN[cls.name] = cls
            _warn_of_slips(cls)

    def setup(self, game: Draft) -> None:
        """The game begins."""

    def arrived(self, game: Draft) -> None:
        """Arrival has seated its passengers, and Production is about to begin."""

    def drawn(self, game: Draft, seat: int, figure: str) -> None:
        """A figure was drawn in Production. If it stays in the "hand", it is seated next."""

    def seating(self, game: Board, seat: int, figure: str, boats: list[str]) -> list[str]:
        """The boats that the figure must go to, if possible: an empty list allows them all."""
        return boats

    def seated(self, game: Draft, seat: int, figure: str, boat: str) -> None:
        """A figure was seated in Production. If the boat is still full after this, it docks."""

    def docked(self, game: Draft, seat: int, passengers: Names) -> None:
        """A merchant has docked a boat."""

    def unloading(self, figure: str, passengers: Names, place: str) -> str:
        """The place where a passenger of a boat that was left at sea goes."""
        return place

    def selling(self, colour: str, pier: Names, buyers: int) -> int:
        """How many of the figures on a pier buy a good of this colour. Contraband's is "grey"."""
        return buyers

    def scoring(self, game: Draft) -> None:
        """The last Market is over, and final scoring comes next."""

    # The hooks below serve the expansion's modules.

    def _bag(self, bag: Names) -> Names:
        return bag

    def _corruption_cards(self, cards: Names, tables: Tables) -> Names:
        return cards

    def _fleet(self, fleet: Fleet) -> Fleet:
        return fleet

    def _boats_launched(self, game: Draft) -> None:
        """The boats are at sea, and empty."""

    def _turn_begins(self, game: Draft, seat: int) -> None: ...

    def _add_moves(self, game: Board, menu: Menu, before: str, again: Step) -> None:
        """Add moves before an "action", a "draw", a "sale" or "scoring". `again` asks anew."""

    def _marker_moved(self, game: Draft, seat: int, hours: int) -> None: ...

    def _market_moved(self, game: Draft, was: int) -> None: ...

    def _cleaning_up(self, game: Draft) -> None: ...

    def _tally(self, game: Board, seat: int, tally: Tally) -> None: ...

    def _score(self, pad: ScorePad) -> None: ...

    @property
    def _text(self) -> str:
        """The first paragraph of the docstring, which the table shows as the card's text."""
        return " ".join((type(self).__doc__ or "").split("\n\n")[0].split())

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(type(self))

    def __repr__(self) -> str:
        return f"<{self.name}>"


HOOKS = {name: hook for name, hook in vars(Piece).items() if callable(hook) and name[:2] != "__"}


def _warn_of_slips(kind: type[Piece]) -> None:
    """A hook with a misspelled name would never be called, and nothing would say so."""
    hooks = [name for name in (*HOOKS, "actions") if not name.startswith("_")]
    for name, member in vars(kind).items():
        if callable(member) and name not in hooks and not name.startswith(("_", "do_")):
            for close in nearest(name, hooks, cutoff=0.75):
                warn(f"{kind.__name__}.{name} is no hook. Did you mean {close!r}?", stacklevel=3)


def hooks_of(pieces: tuple[Piece, ...]) -> dict[Callable[..., Any], list[Any]]:
    """For each hook, such as `Piece.docked`, the methods of those pieces that have written it."""
    return {
        hook: [getattr(piece, name) for piece in pieces if getattr(type(piece), name) != hook]
        for name, hook in HOOKS.items()
    }


class Rogue(Piece):
    """A rogue card. Subclass it, set the three numbers, and write the hooks that it needs."""

    bag = 4  # rogues that start in the bag
    lair = 2  # and in the Lair
    arrival = True  # whether one that is drawn during Arrival is seated
    _pack = ""  # that the rulebook advises
    _returns = ""  # the figure that goes back in the bag when a rogue is drawn; "itself" for it

    def _numbers(self, numbers: Mapping[str, Any]) -> tuple[int, int, bool]:
        return self.bag, self.lair, self.arrival

    @staticmethod
    def is_rogue(figure: str) -> bool:
        """Whether a figure is a rogue, or their leader."""
        return is_rogue(figure)
