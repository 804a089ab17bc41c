"""What is kept of one game."""

from array import array
from collections.abc import Sequence
from typing import NamedTuple


class GameRecord(NamedTuple):
    number: int
    choices: Sequence[int]  # each player's move as its place in moves(); the seed gives chance's
    payoffs: Sequence[float]  # none after a forfeit
    forfeit: int | None = None  # the seat at fault
    reason: str = ""  # for a forfeit or a cut-off
    clocks: Sequence[float] = ()  # for each seat in turn: its moves, their seconds, the longest
    measures: dict[str, float] | None = None  # in a study
    holdings: Sequence[Sequence[str]] | None = None  # in a study, for each seat

    def compact(self) -> "GameRecord":
        """The same in less memory: mostly a byte for each move."""
        small = max(self.choices, default=0) < 256
        return self._replace(
            choices=bytes(list(self.choices)) if small else array("I", self.choices),
            payoffs=tuple(self.payoffs),
            clocks=array("f", self.clocks),
        )
