"""Alpha-beta: minimax's answer, without the moves that cannot change it (Knuth and Moore, 1975)."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import inf
from typing import TypeAlias

from triadlib.core.errors import GameError
from triadlib.core.state import CHANCE, Move, Number, State
from triadlib.core.words import counted, quoted
from triadlib.search.engine.depth_first import Answer, DepthFirst
from triadlib.search.engine.guards import Estimate, outlook, vetted
from triadlib.search.engine.trace import Value
from triadlib.search.result import MOST_CUTS, Path, SearchResult, skipped

Order: TypeAlias = bool | Callable[[State], Sequence[Move]]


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
    """What `minimax` finds, with less work, when two players' payoffs have a constant sum.

    It takes the options of `minimax`, and two more:

    | option | meaning |
    |---|---|
    | `order` | `True`: try the best moves by `estimate()` first; or a function `state -> moves` |
    | `prune_ties` | cut when α ≥ β; with `False`, only when α > β |
    """
    check_order(order)
    search = (AlphaBetaWithTable if table else AlphaBeta)(state, trace, estimate, limit)
    search.order, search.prune_ties = order, prune_ties
    if search.trace:
        search.trace.trace.prune_ties = prune_ties
    return search.run(depth, seconds)


def check_order(order: object) -> None:
    if not (order is None or isinstance(order, bool) or callable(order)):
        raise ValueError(
            "order must be True, False, or a function that takes a state and returns its moves "
            f"in the order to try them, not {quoted(order)}."
        )


class AlphaBeta(DepthFirst):
    """Player 0 is MAX and player 1 is MIN. α and β are bounds on player 0's payoff, `value[0]`."""

    name = "alphabeta"
    whole_window = (-inf, inf)
    order: Order = False
    prune_ties = True
    first_leaf: Value | None = None
    constant: Number | None = None

    def search(self, state: State, path: Path, depth: float, alpha: Number, beta: Number) -> Answer:
        moves = self.visit(state, path, depth, alpha, beta)
        if not moves:
            return self.score(state, depth), ()
        if state.to_move == CHANCE:
            return self.average(state, path, depth)
        if self.order:
            moves = self.ordered(state, moves)
        maximising = state.to_move == 0
        best: Value = ()
        for move in moves:
            value, line = self.search(state.after(move), (path, move), depth - 1, alpha, beta)
            if not best or (value[0] > best[0] if maximising else value[0] < best[0]):
                best, best_line = value, (move, line)
                if maximising and value[0] > alpha:
                    alpha = value[0]
                elif not maximising and value[0] < beta:
                    beta = value[0]
            if self.trace:
                self.trace.update(best, alpha, beta)
            if alpha >= beta and (self.prune_ties or alpha > beta):
                if move != moves[-1]:
                    self.cut(path, moves, move)
                break
        if self.trace:
            self.trace.leave()
        return best, best_line

    def cut(self, path: Path, moves: Sequence[Move], last_tried: Move) -> None:
        if len(self.cuts) <= MOST_CUTS:
            self.cuts.append((path, moves, last_tried))
        if self.trace:
            self.trace.cut(skipped(moves, last_tried))

    def ordered(self, state: State, moves: Sequence[Move]) -> Sequence[Move]:
        if callable(self.order):
            chosen = self.order(state)
            given = list(chosen) if hasattr(chosen, "__iter__") else []
            if len(given) != len(moves) or set(given) != set(moves):
                raise GameError(
                    f"Your order= function returned {quoted(given or chosen)}. It must return "
                    f"each of the state's moves once: {quoted(list(moves))}."
                )
            return given
        if self.order:
            return sorted(moves, key=lambda move: -outlook(state, move, self.estimate))
        return moves

    def score(self, state: State, depth: float) -> Value:
        if self.trace or not depth:
            value = super().score(state, depth)
        else:  # the usual leaf, made quick: two payoffs with the right sum need no other check
            self.leaves += 1
            payoffs = state.payoffs()
            pair = type(payoffs) is tuple and len(payoffs) == 2
            if pair and payoffs[0] + payoffs[1] == self.constant:
                return tuple(payoffs)
            value = vetted(state, payoffs, "payoffs()")
        if value[0] + value[1] != self.constant:
            self.check_sum(value)
        return value

    def check_sum(self, value: Value) -> None:
        first, total = self.first_leaf, value[0] + value[1]
        if first is None:
            self.first_leaf, self.constant = value, total
        elif not _is_rounding(total - sum(first), *first, *value):
            cure = ", or give an estimate= with the same sum as the payoffs" * self.guessed
            raise GameError(
                "Alpha-beta needs a constant sum: what one player gains, the other must lose. "
                f"But ({first[0]}, {first[1]}) adds up to {sum(first)}, and "
                f"({value[0]}, {value[1]}) adds up to {total}. Use tl.minimax{cure}."
            )

    def check_suits(self) -> None:
        super().check_suits()
        if len(self.start.players) != 2:
            raise GameError(
                "Alpha-beta needs two players, and this game has "
                f"{counted(len(self.start.players), 'player')}. Use tl.minimax or tl.mcts."
            )


class AlphaBetaWithTable(AlphaBeta):
    """Behind a transposition table, which holds each value with its α and β."""

    uses_table = True

    def search(self, state: State, path: Path, depth: float, alpha: Number, beta: Number) -> Answer:
        if entry := self.table.get((state, depth)):
            value, _, low, high = entry
            v, below = value[0], self.below
            at_most, at_least = below(v, low), below(high, v)  # then v is only a bound
            settles = below(v, alpha) if at_most else below(beta, v) if at_least else True
            # A wider window might reach the depth limit where the old one did not, and the
            # table must not change `exact`.
            same_exact = depth == inf or self.guessed or (low <= alpha and beta <= high)
            if settles and same_exact:
                return self.recall(state, path, depth, alpha, beta)
        answer = super().search(state, path, depth, alpha, beta)
        self.remember((state, depth), answer, alpha, beta)
        return answer

    def below(self, a: Number, b: Number) -> bool:
        return a <= b if self.prune_ties else a < b


def _is_rounding(gap: Number, *numbers: Number) -> bool:
    return isinstance(gap, float) and abs(gap) <= 1e-9 * max(abs(float(n)) for n in numbers)
