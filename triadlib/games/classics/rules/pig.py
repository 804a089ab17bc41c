"""Pig: a die, several moves in one turn, and positions that can come round again."""

import math
from dataclasses import dataclass

from triadlib import CHANCE, State
from triadlib.core.words import whole_number
from triadlib.games.classics import pictures


@dataclass(frozen=True, slots=True)
class Pig(State):
    goal: int
    scores: tuple[int, int] = (0, 0)
    turn: int = 0  # whose turn it is, even while the die rolls
    at_stake: int = 0
    rolling: bool = False
    players = ("Ann", "Bob")

    @property
    def to_move(self) -> int:
        return CHANCE if self.rolling else self.turn

    def moves(self) -> tuple[int | str, ...]:
        if self.scores[self.turn] + self.at_stake >= self.goal:
            return ()
        if self.rolling:
            return (1, 2, 3, 4, 5, 6)  # equally likely, so there is no need to write odds()
        return ("roll", "hold") if self.at_stake else ("roll",)

    def after(self, move: int | str) -> "Pig":
        if move == "roll":
            return Pig(self.goal, self.scores, self.turn, self.at_stake, rolling=True)
        if move == "hold":
            return Pig(self.goal, self._banked(), 1 - self.turn)
        if move == 1:
            return Pig(self.goal, self.scores, 1 - self.turn)
        return Pig(self.goal, self.scores, self.turn, self.at_stake + int(move))

    def payoffs(self) -> tuple[int, int]:
        return (1, -1) if self.turn == 0 else (-1, 1)

    def estimate(self) -> tuple[float, float]:
        if self.is_over:
            return self.payoffs()
        # The points at stake count as held; the turn is worth less the more of it is spent.
        ann, bob = self._banked()
        turn = max(4 - self.at_stake * 0.4, -4) * (1 if self.turn == 0 else -1)
        lead = ann - bob + turn
        guess = lead / math.hypot(lead, 4 * math.sqrt(2 * self.goal - ann - bob))
        return (guess, 0 - guess)

    def describe(self, move: int | str, viewer: int | None = None) -> str:
        if move == 1 and self.at_stake:
            return f"1, and {self.players[self.turn]} loses {self.at_stake}"
        return f"hold {self.at_stake}" if move == "hold" else str(move)

    def label(self, move: int | str) -> str:
        if self.rolling:
            return f"rolls {move}"
        return f"hold {self.at_stake}" if move == "hold" else str(move)

    def picture(self, viewer: int | None = None) -> str:
        return pictures.pig(self, viewer, self.goal, self.scores, self._banked())

    def _banked(self) -> tuple[int, int]:
        ann, bob = self.scores
        return (ann + self.at_stake, bob) if self.turn == 0 else (ann, bob + self.at_stake)


def pig(goal: int = 100) -> Pig:
    """Pig, a dice game: roll, and roll again or hold. A 1 loses the turn's points.

    Parameters
    ----------
    goal : int, default 100
        The first player to reach this score wins.
    """
    return Pig(whole_number("goal", goal, 1))
