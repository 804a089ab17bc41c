"""Final scoring (C1, C14). Both the game and `cove.score_pad` fill in a `Pad`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from triadlib.games.cove.rules.pieces import CORRUPTION, HALLS, Merchant, heads

if TYPE_CHECKING:
    import pandas as pd

    from triadlib.games.cove.rules.board import Board

TIE_BREAKS: dict[str, Callable[[Merchant], int]] = {  # C1: the higher wins
    "goods": lambda merchant: len(merchant.goods),
    "corruption": lambda merchant: -len(merchant.corruption),
    "shields": lambda merchant: len(merchant.shields),
    "staff": lambda merchant: sum(map(bool, merchant.staff)),
}


@dataclass
class Tally:
    """What one merchant brings to final scoring."""

    gold: int
    icons: Mapping[str, int]
    corruption: int  # icons, not cards
    challenges_left: int = 0
    challenges_set_aside: int = 0


class Pad:
    """`lines` has, for each merchant, the gold that each step adds, and the "total"."""

    def __init__(
        self,
        tallies: Sequence[Tally],
        halls: Mapping[str, int],
        lair: int,
        numbers: Mapping[str, Any],
        hooks: Iterable[Callable[[Pad], None]],
    ) -> None:
        self.tallies, self.halls, self.lair, self.numbers = tallies, halls, lair, numbers
        self.lines = [{"gold": tally.gold} for tally in tallies]
        self.corruption = [0] * len(tallies)  # the icons so far
        self.add_icons("faction icons", [tally.icons for tally in tallies])
        self.add_corruption("corruption", [tally.corruption for tally in tallies])
        for hook in hooks:
            hook(self)
        for line in self.lines:
            line["total"] = sum(line.values())

    def add_icons(self, step: str, icons: Sequence[Mapping[str, int]]) -> None:
        for line, own in zip(self.lines, icons, strict=True):
            members = sum(count * self.halls[colour] for colour, count in own.items())
            line[step] = members * self.numbers["faction rate"]

    def add_corruption(self, step: str, icons: Sequence[int]) -> None:
        for seat, count in enumerate(icons):
            self.corruption[seat] += count
            self.lines[seat][step] = -count * self.lair * self.numbers["corruption rate"]


def icons_of(game: Board, seat: int) -> Counter[str]:
    """Those on staff and on corruption cards. Shields are not icons."""
    tables, merchant = game._box.tables, game.merchants[seat]
    icons = [icon for card in merchant.staff if card for icon in tables._townsfolk[card].icons]
    return Counter(icons + [i for c in merchant.corruption for i in tables._corruption[c].icons])


def pad_of(game: Board) -> Pad:
    box, tallies = game._box, []
    for seat, merchant in enumerate(game.merchants):
        icons = icons_of(game, seat)
        corruption = icons.pop(CORRUPTION, 0)
        tallies.append(Tally(merchant.gold, icons, corruption))
        for hook in box.hooks["_tally"]:
            hook(game, seat, tallies[-1])
    halls = {colour: heads(game.at(hall)) for colour, hall in HALLS.items()}
    return Pad(tallies, halls, heads(game.at("lair")), box.numbers, box.hooks["_score"])


def totals(game: Board) -> list[int]:
    return [line["total"] for line in pad_of(game).lines]


def shares(game: Board) -> list[int | Fraction]:
    """C1: each merchant's share of the win, the Peddler's included."""
    ranks = [
        (total, *(TIE_BREAKS[name](merchant) for name in game._box.numbers["ties"]))
        for total, merchant in zip(totals(game), game.merchants, strict=True)
    ]
    winners = ranks.count(max(ranks))
    return [
        0 if rank < max(ranks) else 1 if winners == 1 else Fraction(1, winners) for rank in ranks
    ]


def frame(pad: Pad, names: Iterable[object]) -> pd.DataFrame:
    import pandas as pd

    return pd.DataFrame(pad.lines, index=pd.Index(list(names), tupleize_cols=False))
