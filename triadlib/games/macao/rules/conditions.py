"""M30: the conditions on which a business opens with nothing spent."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from triadlib.games.macao.rules.pieces import Triad
from triadlib.games.macao.rules.roles import WIDOW

if TYPE_CHECKING:
    from triadlib.games.macao.rules.box import Box


class Condition(NamedTuple):
    needed: int
    tally: Callable[[Box, Triad], int]
    text: str
    short: str  # for the face of the card


def counted_dead(box: Box, triad: Triad) -> int:
    """M15: a dead widow counts for nothing, or by a house rule as a blue Widow."""
    return triad.dead_widows if box.rules.dead_widows_count else 0


def blue_characters(box: Box, triad: Triad) -> int:
    return len(triad.blue) + counted_dead(box, triad)


def by_role(box: Box, triad: Triad) -> dict[str, int]:
    """How many characters the player has of each role. Blue and red both count."""
    counts = {WIDOW: dead} if (dead := counted_dead(box, triad)) else {}
    cards = box.cards
    for card in triad.blue + triad.red:
        role = cards[card].role
        counts[role] = counts.get(role, 0) + 1
    return counts


def colours(box: Box, triad: Triad) -> int:
    """M31: the business being opened counts too, if it is reserved."""
    blue = blue_characters(box, triad)
    return bool(blue) + bool(triad.red) + bool(triad.reserved) + bool(triad.opened)


CONDITIONS = {
    "four-alike": Condition(
        4,
        lambda box, triad: max(by_role(box, triad).values() or [0]),
        "4 characters of one role",
        "4 of one role",
    ),
    "six-different": Condition(
        6,
        lambda box, triad: len(by_role(box, triad)),
        "6 characters of different roles",
        "6 different roles",
    ),
    "six-blue": Condition(6, blue_characters, "6 blue characters", "6 blue cards"),
    "all-colours": Condition(
        4,
        colours,
        "4 colours: a blue and a red character, a reserved and an opened business",
        "all 4 colours",
    ),
}


def is_met(box: Box, triad: Triad, business: str) -> bool:
    condition = CONDITIONS[box.cards[business].effect[0]]
    return condition.tally(box, triad) >= condition.needed
