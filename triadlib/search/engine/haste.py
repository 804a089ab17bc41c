"""Alpha-beta for a bot: of equal moves, the one that wins soonest or loses latest.

To the textbook's search all wins are alike, so a bot that follows it may never finish a won game.
Here a score is a pair: MAX's payoff, and then haste, which only breaks ties. Haste is the depth
that is left when the game ends, for MAX if MAX is ahead and against MAX if behind.
"""

from math import inf
from typing import Any

from triadlib.core.state import CHANCE, State
from triadlib.search.engine.depth_first import visiting
from triadlib.search.engine.pruning import Pruning
from triadlib.search.result import Path

LOWEST, HIGHEST = (-inf, 0), (inf, 0)


class Hasty(Pruning):
    """It needs a finite depth, and keeps no trace. A value holds only the score."""

    whole_window: Any = (LOWEST, HIGHEST)

    @visiting
    def search(self, state: State, path: Path, depth: float, alpha: Any, beta: Any) -> Any:
        if state.is_over:
            first, second = self.utility(state)
            haste = 0 if first == second else depth + 1 if first > second else -depth - 1
            return ((first, haste),), ()
        if depth == 0:
            return ((self.evaluation(state)[0], 0),), ()
        if state.to_move == CHANCE:
            return self.average(state, path, depth)
        is_max = state.to_move == 0
        best: Any = LOWEST if is_max else HIGHEST
        for move in self.ordered(state) if self.order else state.moves():
            (score,), _ = self.search(state.after(move), (path, move), depth - 1, alpha, beta)
            if is_max and score > best:
                best, best_move, alpha = score, move, max(alpha, score)
            elif not is_max and score < best:
                best, best_move, beta = score, move, min(beta, score)
            if alpha >= beta:
                break
        return (best,), (best_move, ())

    def average(self, state: State, path: Path, depth: float) -> Any:
        payoff = haste = 0
        for move, p in self.outcomes(state):
            answer: Any = self.search(state.after(move), (path, move), depth, LOWEST, HIGHEST)
            ((outcome, hurry),), _ = answer
            payoff, haste = payoff + p * outcome, haste + p * hurry
        return ((payoff, haste),), (move, ())
