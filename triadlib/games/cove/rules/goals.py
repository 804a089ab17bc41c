"""What a scenario may ask for (S16)."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from triadlib.core.words import listed, quoted
from triadlib.games.cove.rules.board import Board
from triadlib.games.cove.rules.challenges import SOLO, progress
from triadlib.games.cove.rules.effects import parts


class Measure(NamedTuple):
    label: str
    read: Callable[[Board, Sequence[float]], float]  # from the game and the final scores


MEASURES = {
    "lead": Measure("lead over the Peddler", lambda game, totals: totals[0] - totals[1]),
    "gold": Measure("final score", lambda game, totals: totals[SOLO]),
    "shields": Measure("shields", lambda game, _: len(game.merchants[SOLO].shields)),
    "staff": Measure("staff", lambda game, _: sum(map(bool, game.merchants[SOLO].staff))),
    "goods": Measure("goods left", lambda game, _: len(game.merchants[SOLO].goods)),
    "corruption": Measure("corruption cards", lambda g, _: len(g.merchants[SOLO].corruption)),
    "challenges": Measure("challenges met in time", lambda game, _: progress(game).met),
}


class Goal(NamedTuple):
    measure: str
    bound: str  # "least" or "most"
    number: int

    def margin(self, game: Board, totals: Sequence[float]) -> float:
        """By how much it is met. Below 0, it is not."""
        excess = MEASURES[self.measure].read(game, totals) - self.number
        return excess if self.bound == "least" else -excess

    def __str__(self) -> str:
        return f"{MEASURES[self.measure].label} at {self.bound} {self.number}"


def goals_of(text: str) -> tuple[Goal, ...]:
    goals = []
    for part in parts(text) or [""]:
        found = re.fullmatch(rf"({'|'.join(MEASURES)}) at (least|most) (-?\d{{1,4}})", part)
        if not found:
            raise ValueError(
                f"{quoted(part)} is not a goal. Write such as 'lead at least 1' or 'corruption at "
                f"most 2', of {listed(MEASURES, 'or')}."
            )
        goals.append(Goal(found[1], found[2], int(found[3])))
    return tuple(goals)
