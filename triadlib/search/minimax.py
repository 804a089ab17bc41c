"""Minimax, for any number of players (max-n) and with chance (expectiminimax)."""

from math import inf

from triadlib.core.state import CHANCE, State
from triadlib.search.engine.depth_first import Answer, DepthFirst, visiting
from triadlib.search.engine.trace import Estimate, Value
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
    """Minimax: the value of a state and its best move, found by trying everything.

    Each player takes the move that is best for them, the first of equals. With more than two
    players that is max-n, and with chance, which is averaged, expectiminimax.

    Parameters
    ----------
    state : State
        Where to search from. The game must have perfect information: no secrets.
    depth : int, optional
        Stop after this many players' moves, and use the evaluation function there. By default,
        search to the end of the game.
    table : bool, default False
        Keep a transposition table, so that no position is searched twice.
    trace : bool, default False
        Record each step, for `tl.explore(result)` and `result.trace`.
    estimate : callable, optional
        The evaluation function, from a state to one number per player. By default, the game's
        own `estimate()`.
    seconds : float, optional
        Deepen iteratively: search to depth 1, 2, 3 and so on, until this time is up.
    limit : int, optional
        The most positions to visit. By default a million, or no limit with `seconds`.

    Returns
    -------
    SearchResult
        It has the best `move`, the `value` to each player, and the principal `line`.

    Raises
    ------
    TooLarge
        If the search passes `limit`, or a line of play passes 300 moves.

    Examples
    --------
    >>> import triadlib as tl
    >>> tl.minimax(tl.TreeGame([[3, 12, 8], [2, 4, 6], [14, 5, 2]]))
    <minimax: move 0, value (3, −3), exact, 9 leaves>
    """
    return Minimax(state, table, trace, estimate, limit).run(depth, seconds)


class Minimax(DepthFirst):
    name = "minimax"
    advice = ("tl.alphabeta",)

    @visiting
    def search(self, state: State, path: Path, depth: float) -> Answer:
        """A value for each player, and the line of play that earns it."""
        if state.is_over:
            return self.utility(state), ()
        if depth == 0:
            return self.evaluation(state), ()
        if state.to_move == CHANCE:
            return self.average(state, path, depth)
        player = state.to_move
        best: Value = (-inf,) * len(state.players)
        for move in state.moves():
            value, line = self.search(state.after(move), (path, move), depth - 1)
            if value[player] > best[player]:
                best, best_line = value, (move, line)
            if self.trace:
                self.trace.update(best)
        return best, best_line
