"""Alpha-beta: minimax's answer, without the moves that cannot change it (Knuth and Moore, 1975)."""

from math import inf

from triadlib.core.state import CHANCE, Number, State
from triadlib.search.engine.depth_first import Answer, visiting
from triadlib.search.engine.pruning import Order, Pruning
from triadlib.search.engine.trace import Estimate, Value
from triadlib.search.result import Path, SearchResult

MAX = 0  # the first player, whose payoff α and β bound. The other is MIN.


def alphabeta(
    state: State,
    depth: int | None = None,
    table: bool = False,
    trace: bool = False,
    *,
    estimate: Estimate | None = None,
    seconds: float | None = None,
    limit: int | None = None,
    order: Order = False,
    prune_ties: bool = True,
) -> SearchResult:
    """Alpha-beta pruning: what `minimax` finds, with less work, in a two-player constant-sum game.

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
    order : bool or callable, default False
        Move ordering. `True` tries first the moves that are best by the evaluation function. A
        function from a state to its moves gives any order.
    prune_ties : bool, default True
        Cut off when α ≥ β. With `False`, only when α > β.

    Returns
    -------
    SearchResult
        As from `minimax`. Its `pruned` lists the moves that were skipped.

    Raises
    ------
    GameError
        If there are not two players, or the leaves that are read have different sums.
    TooLarge
        If the search passes `limit`, or a line of play passes 300 moves.

    Examples
    --------
    >>> import triadlib as tl
    >>> result = tl.alphabeta(tl.TreeGame([[3, 12, 8], [2, 4, 6], [14, 5, 2]]))
    >>> result.value, result.leaves, result.pruned
    ((3, -3), 7, [('1', '1'), ('1', '2')])
    """
    return AlphaBeta(state, table, trace, estimate, limit, order, prune_ties).run(depth, seconds)


class AlphaBeta(Pruning):
    @visiting
    def search(self, state: State, path: Path, depth: float, alpha: Number, beta: Number) -> Answer:
        """MAX can already make sure of alpha, and MIN can hold MAX to beta."""
        if state.is_over:
            return self.utility(state), ()
        if depth == 0:
            return self.evaluation(state), ()
        if state.to_move == CHANCE:
            return self.average(state, path, depth)
        moves = self.ordered(state) if self.order else state.moves()
        if state.to_move == MAX:
            best: Value = (-inf, inf)
            for move in moves:
                value, line = self.search(state.after(move), (path, move), depth - 1, alpha, beta)
                if value[MAX] > best[MAX]:
                    best, best_line = value, (move, line)
                    alpha = max(alpha, value[MAX])
                if self.trace:
                    self.trace.update(best, alpha, beta)
                if alpha >= beta and (self.prune_ties or alpha > beta):
                    self.prune(path, moves, move)
                    break
        else:
            best = (inf, -inf)
            for move in moves:
                value, line = self.search(state.after(move), (path, move), depth - 1, alpha, beta)
                if value[MAX] < best[MAX]:
                    best, best_line = value, (move, line)
                    beta = min(beta, value[MAX])
                if self.trace:
                    self.trace.update(best, alpha, beta)
                if alpha >= beta and (self.prune_ties or alpha > beta):
                    self.prune(path, moves, move)
                    break
        return best, best_line
