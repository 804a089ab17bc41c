"""The arithmetic of final scoring (C14), which the game and `cove.score_pad` share."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd


@dataclass
class Tally:
    """What one merchant brings to final scoring."""

    gold: int
    icons: Mapping[str, int]
    corruption: int  # icons, not cards
    challenges_left: int = 0
    challenges_set_aside: int = 0


class ScorePad:
    """`lines` has, for each merchant, the gold that each step adds, and the "total"."""

    def __init__(
        self,
        tallies: Sequence[Tally],
        halls: Mapping[str, int],
        lair: int,
        numbers: Mapping[str, Any],
        hooks: Iterable[Callable[[ScorePad], None]],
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

    def frame(self, names: Iterable[object]) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(self.lines, index=pd.Index(list(names), tupleize_cols=False))
