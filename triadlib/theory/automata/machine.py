"""A strategy for one seat of one stage game, as a table: a Moore machine."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from triadlib.theory.matrix.payoff_table import Mix, Names, PayoffTable


class Machine(NamedTuple):
    """Its states are numbered, and it starts in 0."""

    mixes: list[Mix]  # what it plays in each state
    transitions: np.ndarray  # the next state, by the present one and then by each player's move

    def state_after(self, game: PayoffTable, rounds: Iterable[Names], state: int = 0) -> int:
        for played in rounds:
            state = self.transitions.item(state, *map(tuple.index, game.strategies, played))
        return state
