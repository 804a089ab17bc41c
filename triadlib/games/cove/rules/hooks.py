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
        """Hook: the table is laid out, and the first Arrival comes next.

        Parameters
        ----------
        game : Draft
            The game in mid-move, which the hook may read and change.
        """

    def arrived(self, game: Draft) -> None:
        """Hook: Arrival has seated its passengers, and Production is about to begin.

        Parameters
        ----------
        game : Draft
            The game in mid-move, which the hook may read and change.
        """

    def drawn(self, game: Draft, seat: int, figure: str) -> None:
        """Hook: a figure was drawn in Production. If it stays in the "hand", it is seated next.

        Parameters
        ----------
        game : Draft
            The game in mid-move, which the hook may read and change.
        seat : int
            The seat of the merchant who drew it.
        figure : str
            A colour such as "red", "grey" for a rogue, or a leader such as "red-leader".
        """

    def seating(self, game: Board, seat: int, figure: str, boats: list[str]) -> list[str]:
        """Hook: narrow down the boats in which a figure may be seated.

        Parameters
        ----------
        game : Draft
            The game, to be read only: this hook may be called again and again.
        seat : int
            The seat of the merchant who is to choose.
        figure : str
            A colour such as "red", "grey" for a rogue, or a leader such as "red-leader".
        boats : list of str
            The boats that are allowed so far, such as "boat 2".

        Returns
        -------
        list of str
            Those that the figure must go to. An empty list allows them all, as does the default.
        """
        return boats

    def seated(self, game: Draft, seat: int, figure: str, boat: str) -> None:
        """Hook: a figure was seated in Production. If the boat is still full afterwards, it docks.

        Parameters
        ----------
        game : Draft
            The game in mid-move, which the hook may read and change.
        seat : int
            The seat of the merchant who seated it.
        figure : str
            A colour such as "red", "grey" for a rogue, or a leader such as "red-leader".
        boat : str
            Where it sits, such as "boat 2".
        """

    def docked(self, game: Draft, seat: int, passengers: Names) -> None:
        """Hook: a merchant has docked a boat.

        Parameters
        ----------
        game : Draft
            The game in mid-move, which the hook may read and change.
        seat : int
            The seat of that merchant.
        passengers : tuple of str
            The figures that were aboard, who are now on the pier.
        """

    def unloading(self, figure: str, passengers: Names, place: str) -> str:
        """Hook: say where a passenger goes from a boat that was left at sea.

        Parameters
        ----------
        figure : str
            A colour such as "red", "grey" for a rogue, or a leader such as "red-leader".
        passengers : tuple of str
            All who were aboard, this figure included.
        place : str
            Where it would go: its hall, such as "red hall", or for a rogue the "lair".

        Returns
        -------
        str
            Where it goes. By default, `place`.
        """
        return place

    def selling(self, colour: str, pier: Names, buyers: int) -> int:
        """Hook: say how many of the figures on a pier buy a good.

        Parameters
        ----------
        colour : str
            The good's colour. Contraband's is "grey".
        pier : tuple of str
            The figures on the pier.
        buyers : int
            How many would buy it: those of its colour, with a leader as two.

        Returns
        -------
        int
            How many buy it. By default, `buyers`.
        """
        return buyers

    def scoring(self, game: Draft) -> None:
        """Hook: the last Market is over, and final scoring comes next.

        Parameters
        ----------
        game : Draft
            The game in mid-move, which the hook may read and change.
        """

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

    def _markers_reset(self, game: Draft) -> None:
        """A new round has begun, with the markers back on 1."""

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
    """A rogue card. Subclass it, set the three numbers, and write the hooks that it needs.

    The first paragraph of your class's docstring is the card's text on the table. The hooks are
    `setup`, `arrived`, `drawn`, `seating`, `seated`, `docked`, `unloading`, `selling` and
    `scoring`. A method `do_heat(self, game, seat, *words)` makes "heat" an effect. Keep what
    changes in `game.remember`, never in `self`.

    Attributes
    ----------
    name : str
        What the table and saved matches call it. By default it follows the class: "tax-collectors"
        for `TaxCollectors`.
    bag : int, default 4
        How many rogues start in the bag, up to 40.
    lair : int, default 2
        How many start in the Lair, up to 40.
    arrival : bool, default True
        Whether a rogue that is drawn during Arrival is seated. If not, another figure is drawn.

    Examples
    --------
    >>> from triadlib.games import cove
    >>> class Spendthrifts(cove.Rogue):
    ...     "They buy any good."
    ...
    ...     bag = 6
    ...
    ...     def selling(self, colour, pier, buyers):
    ...         return buyers if colour == "grey" else buyers + pier.count("grey")
    >>> cove.sale_value("small red", ["red", "grey"], rogue=Spendthrifts, value=3)
    6
    """

    bag = 4
    lair = 2
    arrival = True
    _pack = ""  # that the rulebook advises
    _returns = ""  # the figure that goes back in the bag when a rogue is drawn; "itself" for it

    def _numbers(self, numbers: Mapping[str, Any]) -> tuple[int, int, bool]:
        return self.bag, self.lair, self.arrival

    @staticmethod
    def is_rogue(figure: str) -> bool:
        """Whether a figure is a rogue, or their leader.

        Parameters
        ----------
        figure : str
            A colour such as "red", "grey" for a rogue, or a leader such as "red-leader".
        """
        return is_rogue(figure)
