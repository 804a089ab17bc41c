"""M30: the conditions on which a business opens with nothing spent."""

from collections.abc import Callable
from typing import NamedTuple

from triadlib.games.macao.rules.cards import WIDOW, Card
from triadlib.games.macao.rules.pieces import Triad


class Condition(NamedTuple):
    needed: int
    # How many a triad has, given the cards by id, and how many dead widows count (M15).
    tally: Callable[[dict[str, Card], Triad, int], int]
    text: str
    short: str  # for the face of the card


def _by_role(cards: dict[str, Card], triad: Triad, dead: int) -> dict[str, int]:
    """How many characters the player has of each role. Blue and red both count."""
    counts = {WIDOW: dead} if dead else {}
    for card in triad.blue + triad.red:  # a Counter would be much slower, and this is hot
        role = cards[card].role
        counts[role] = counts.get(role, 0) + 1
    return counts


def _alike(cards: dict[str, Card], triad: Triad, dead: int) -> int:
    return max(_by_role(cards, triad, dead).values() or [0])


def _roles(cards: dict[str, Card], triad: Triad, dead: int) -> int:
    return len(_by_role(cards, triad, dead))


def _blue(cards: dict[str, Card], triad: Triad, dead: int) -> int:
    return len(triad.blue) + dead


def _colours(cards: dict[str, Card], triad: Triad, dead: int) -> int:
    """M31: the business being opened counts too, if it is reserved."""
    return bool(triad.blue or dead) + bool(triad.red) + bool(triad.reserved) + bool(triad.opened)


_ALL_COLOURS = "4 colours: a blue and a red character, a reserved and an opened business"
CONDITIONS = {
    "four-alike": Condition(4, _alike, "4 characters of one role", "4 of one role"),
    "six-different": Condition(6, _roles, "6 characters of different roles", "6 different roles"),
    "six-blue": Condition(6, _blue, "6 blue characters", "6 blue cards"),
    "all-colours": Condition(4, _colours, _ALL_COLOURS, "all 4 colours"),
}
