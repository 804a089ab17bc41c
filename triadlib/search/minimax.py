"""Minimax, for any number of players (max-n) and with chance (expectiminimax)."""

from __future__ import annotations

from triadlib.core.state import CHANCE, State
from triadlib.search.engine.depth_first import Answer, DepthFirst
from triadlib.search.engine.guards import Estimate
from triadlib.search.result import Path, SearchResult


def minimax(
    state: State,
    depth: int | None = None,
    table: bool = False,
    trace: bool = False,
    *,
    estimate: Estimate | None = None,
    seconds: float | None = None,
    limit: int | None = None,
) -> SearchResult:
    """The value of a state and its best move, found by trying everything.

    Each player takes the move that is best for them, the first of equals. Chance is averaged.

    | option | meaning |
    |---|---|
    | `depth` | stop after this many players' moves, and use `estimate()` |
    | `table` | remember each position's value, so that none is searched twice |
    | `trace` | record each step, for `tl.explore(result)` and `result.trace` |
    | `estimate` | a function from a state to one number per player, in place of the game's |
    | `seconds` | search to depth 1, 2, 3 and so on, until the time is up |
    | `limit` | the most positions to visit before `TooLarge`; by default a million |
    """
    kind = MinimaxWithTable if table else Minimax
    return kind(state, trace, estimate, limit).run(depth, seconds)


class Minimax(DepthFirst):
    name = "minimax"
    advice = ("tl.alphabeta",)

    def search(self, state: State, path: Path, depth: float) -> Answer:
        moves = self.visit(state, path, depth)
        if not moves:
            return self.score(state, depth), ()
        player = state.to_move
        if player == CHANCE:
            return self.average(state, path, depth)
        best = None
        for move in moves:
            value, line = self.search(state.after(move), (path, move), depth - 1)
            if best is None or value[player] > best[player]:
                best, best_line = value, (move, line)
            if self.trace:
                self.trace.update(best)
        if self.trace:
            self.trace.leave()
        assert best
        return best, best_line


class MinimaxWithTable(Minimax):
    """Behind a transposition table. A value that was found at another depth is no use."""

    uses_table = True

    def search(self, state: State, path: Path, depth: float) -> Answer:
        if (state, depth) in self.table:
            return self.recall(state, path, depth)
        answer = super().search(state, path, depth)
        self.remember((state, depth), answer)
        return answer
