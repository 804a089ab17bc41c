"""The things on the table, and their names."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

Names: TypeAlias = tuple[str, ...]  # of figures, goods or cards; sorted, where order means nothing

ROUNDS = 3  # C1
DIAL = 12  # C4
CUSTOMERS = {"red": 13, "green": 13, "blue": 9, "yellow": 9}  # C2
COLOURS = tuple(CUSTOMERS)
GREY = "grey"
LEADERS = {colour: f"{colour}-leader" for colour in (*COLOURS, GREY)}  # S13
COLOUR_OF = {figure: colour for colour in LEADERS for figure in (colour, LEADERS[colour])}
HEADS = {figure: 1 if figure == colour else 2 for figure, colour in COLOUR_OF.items()}

SIZES = ("small", "large")  # C8
CONTRABAND = "contraband"  # S6
WARES = tuple(f"{size}-{colour}" for size in SIZES for colour in COLOURS)
GOODS = (*WARES, CONTRABAND)
SIZE_OF = {good: good.partition("-")[0] for good in GOODS}
BUYER_OF = {good: good.partition("-")[2] or GREY for good in GOODS}
# The words by which a price or an effect may name goods.
KINDS = {
    "any": GOODS,
    **{word: tuple(g for g in WARES if word in g.split("-")) for word in (*SIZES, *COLOURS)},
    **{good: (good,) for good in GOODS},
}

CORRUPTION = "corruption"  # the icon
SPACES = 4  # C12: in the town square, and for each merchant's staff
UNSEEN = "?"

PIERS = BAZAAR, PLAZA, BLACK_MARKET = ("bazaar", "plaza", "black market")  # C6
BERTHS = {"left": (BAZAAR, PLAZA), "right": (PLAZA, BLACK_MARKET), "": PIERS}  # C6, S7
HALLS = {colour: f"{colour} hall" for colour in COLOURS}
BOATS = tuple(f"boat {number}" for number in range(1, 10))
# A figure is in the "hand" from being drawn to being seated, and in the "box" once out of the game.
PLACES = {
    name: index
    for index, name in enumerate(
        ("bag", "hand", "lair", "island", "box", *HALLS.values(), *PIERS, *BOATS)
    )
}
AT_SEA, UNLOADED = "sea", "unloaded"


class Merchant(NamedTuple):
    """What one player has, or the Peddler.

    Attributes
    ----------
    gold : int
        Before final scoring.
    hour : int
        Where the time marker stands. Each round begins at 1.
    goods : tuple of str
        Such as "small-red" or "contraband".
    shields : tuple of str
        For each sponsorship, the colour of its hall.
    staff : tuple of str
        The townsfolk on the four staff spaces, with "" for an empty one.
    corruption : tuple of str
        The corruption cards, which are secret from the others.
    last_action : str
        The action that may not be taken next, or "" at the start.
    """

    gold: int = 0
    hour: int = 1
    goods: Names = ()
    shields: Names = ()
    staff: Names = ("",) * SPACES
    corruption: Names = ()
    last_action: str = ""


Merchant._stored_name = "Merchant"  # type: ignore[attr-defined]


class Boat(NamedTuple):
    """A boat. Its passengers are `state.at(boat.name)`.

    Attributes
    ----------
    name : str
        Such as "boat 2".
    seats : int
        How many figures fill it: 2, 4 or 5.
    side : str
        "left", "right", or "" for the 2-seat boat.
    place : str
        "sea", the pier at which it has docked, or "unloaded".
    """

    name: str
    seats: int
    side: str
    place: str = AT_SEA


Boat._stored_name = "Boat"  # type: ignore[attr-defined]


class Fleet(NamedTuple):
    """The seats of each side's boats (C3), and what the expansion adds (S7, S8)."""

    left: tuple[int, ...] = (4, 4, 4)
    right: tuple[int, ...] = (4, 4, 4)
    two_seater: bool = False
    light: bool = False


def is_rogue(figure: str) -> bool:
    return COLOUR_OF[figure] == GREY


def heads(figures: Iterable[str], colour: str | None = None) -> int:
    """How many adventurers these count as, or those of one colour. S13: a leader is two."""
    return sum([HEADS[f] for f in figures if colour is None or COLOUR_OF[f] == colour])


def spoken(name: str) -> str:
    """'small-red' as it is said."""
    return name.replace("-", " ")
