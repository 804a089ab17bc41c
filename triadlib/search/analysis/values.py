"""What an evaluation finds: each move's value and error, on the scale of the game's payoffs."""

from __future__ import annotations

from collections.abc import Sequence
from math import hypot
from typing import TYPE_CHECKING, NamedTuple

from triadlib.core.numbers import shown
from triadlib.core.state import Move, Number, place_of

if TYPE_CHECKING:
    from pandas import DataFrame

LARGE = 0.08  # of the range of payoffs: what a mistake loses at least, with its error taken off


class Scale(NamedTuple):
    """The range of payoffs. In a game that is won or lost it is known, and otherwise as seen."""

    low: float
    high: float
    win_or_lose: bool

    @property
    def span(self) -> float:
        return self.high - self.low or 1.0

    @property
    def is_chances(self) -> bool:
        return self.win_or_lose and self.low == 0

    @property
    def title(self) -> str:
        return "Chance of winning" if self.is_chances else "Expected payoff"

    def text(self, value: Number, exact: bool = False) -> str:
        if self.is_chances:  # only a proof reaches certainty
            return f"{float(value) if exact else min(max(float(value), 0.01), 0.99):.0%}"
        if self.win_or_lose and not exact:
            value = min(max(float(value), -0.99), 0.99)
        return shown(round(float(value), 3 if self.span < 1 else 2 if self.span < 50 else 1))

    def gap(self, difference: float) -> str:
        """A difference between two values, without its sign."""
        if self.is_chances:
            points = round(100 * abs(difference))
            return f"{points} percentage point{'s' * (points != 1)}"
        return self.text(abs(difference), exact=True)


class MoveValue(NamedTuple):
    move: Move
    payoffs: tuple[Number, ...]  # what each player can expect after it
    value: float  # the mover's
    error: float = 0.0  # half a 95% interval
    exact: bool = False
    length: int = 0  # if it is exact: players' moves, this one first, until the result is fixed
    # The error of its distance from the best move. Moves meet the same luck, so it may be small.
    gap_error: float | None = None


class Evaluation(NamedTuple):
    player: int
    scale: Scale
    moves: list[MoveValue]  # best first

    @classmethod
    def ranking(cls, player: int, scale: Scale, rows: Sequence[MoveValue]) -> Evaluation:
        """Of equal moves, the one that wins soonest or loses latest comes first.

        If they are equal for the mover alone, the first stays first, as it does in a proof.
        """
        firsts = {row.payoffs: place for place, row in reversed(list(enumerate(rows)))}

        def rank(row: MoveValue) -> tuple[Number, bool, float, int]:
            haste = 1 if is_ahead(row.payoffs, player) else -1
            among_equals = firsts[row.payoffs] if row.exact else row.error
            # A proved win is better than a likely one, and a proved loss worse.
            is_later = row.exact == (row.value <= scale.low)
            return -row.payoffs[player], is_later, among_equals, haste * row.length

        return cls(player, scale, sorted(rows, key=rank))

    @property
    def best(self) -> MoveValue:
        return self.moves[0]

    @property
    def exact(self) -> bool:
        """Whether the position's value is proved."""
        is_won = self.scale.win_or_lose and self.best.value == self.scale.high
        return self.best.exact and (is_won or all(row.exact for row in self.moves))

    def of(self, move: Move) -> MoveValue:
        return self.moves[place_of(move, [row.move for row in self.moves])]

    def loss(self, move: Move) -> tuple[float, float]:
        """The best move's value less this one's, and the error of that."""
        row, best = self.of(move), self.best
        if row is best:
            return 0.0, 0.0
        paired = row.gap_error if best.gap_error == 0 else None
        return best.value - row.value, hypot(best.error, row.error) if paired is None else paired

    def is_mistake(self, move: Move) -> bool:
        loss, error = self.loss(move)
        return loss - error > LARGE * self.scale.span

    def frame(self) -> DataFrame:
        from pandas import DataFrame

        rows = [(str(row.move), row.value, row.error, row.exact) for row in self.moves]
        return DataFrame(rows, columns=["move", "value", "error", "exact"]).set_index("move")


def is_ahead(payoffs: Sequence[Number], player: int) -> bool:
    """Whether the player would like the game to end. A lone player would, unless it is lost."""
    if len(payoffs) == 1:
        return payoffs[0] > 0
    return payoffs[player] * len(payoffs) >= sum(payoffs)
