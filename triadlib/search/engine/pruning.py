"""Beneath alpha-beta: move ordering, cut-offs, bounds in the table, and the constant sum."""

from collections.abc import Callable, Sequence
from math import inf
from operator import le, lt
from typing import Any, TypeAlias

from triadlib.core.errors import GameError
from triadlib.core.state import Move, Number, State
from triadlib.core.words import counted, quoted
from triadlib.search.engine.depth_first import DepthFirst, Entry
from triadlib.search.engine.guards import checked_value, one_step_value
from triadlib.search.engine.trace import Estimate, Value
from triadlib.search.result import MOST_CUTS, Path, skipped

Order: TypeAlias = bool | Callable[[State], Sequence[Move]]


def check_order(order: object) -> None:
    if not (order is None or isinstance(order, bool) or callable(order)):
        raise ValueError(
            "order must be True, False, or a function that takes a state and returns its moves "
            f"in the order to try them, not {quoted(order)}."
        )


class Pruning(DepthFirst):
    name = "alphabeta"
    whole_window = (-inf, inf)

    def __init__(
        self,
        start: State,
        table: bool,
        trace: bool,
        estimate: Estimate | None,
        limit: int | None,
        order: Order,
        prune_ties: bool,
    ) -> None:
        check_order(order)
        super().__init__(start, table, trace, estimate, limit)
        self.order, self.prune_ties = order, prune_ties
        self.first_leaf: Value = ()
        self.constant: Number | None = None
        if self.trace:
            self.trace.trace.prune_ties = prune_ties

    def ordered(self, state: State) -> Sequence[Move]:
        moves = state.moves()
        if not callable(self.order):
            return sorted(moves, key=lambda move: -one_step_value(state, move, self.estimate))
        chosen = self.order(state)
        given = list(chosen) if hasattr(chosen, "__iter__") else []
        if len(given) != len(moves) or set(given) != set(moves):
            raise GameError(
                f"Your order= function returned {quoted(given or chosen)}. It must return "
                f"each of the state's moves once: {quoted(list(moves))}."
            )
        return given

    def prune(self, path: Path, moves: Sequence[Move], last_tried: Move) -> None:
        """Note the moves that a cut-off skips, if it skips any."""
        if last_tried != moves[-1]:
            if len(self.cuts) <= MOST_CUTS:
                self.cuts.append((path, moves, last_tried))
            if self.trace:
                self.trace.cut(skipped(moves, last_tried))

    def settles(self, entry: Entry, depth: float, alpha: Any, beta: Any) -> bool:
        """A value outside the window in which it was found is only a bound."""
        v, low, high = entry.value[0], entry.alpha, entry.beta
        below = le if self.prune_ties else lt
        at_most, at_least = below(v, low), below(high, v)
        suffices = below(v, alpha) if at_most else below(beta, v) if at_least else True
        # A wider window might reach the depth limit where the old one did not, and the table
        # must not change `exact`.
        return suffices and (depth == inf or self.guessed or (low <= alpha and beta <= high))

    def utility(self, state: State) -> Value:
        self.leaves += 1
        payoffs = state.payoffs()
        # Two payoffs with the right sum need no other check, and most leaves are such.
        if (
            type(payoffs) is tuple
            and len(payoffs) == 2
            and payoffs[0] + payoffs[1] == self.constant
        ):
            return payoffs
        return self.with_constant_sum(checked_value(state, payoffs, "payoffs()"))

    def evaluation(self, state: State) -> Value:
        return self.with_constant_sum(super().evaluation(state))

    def with_constant_sum(self, value: Value) -> Value:
        first, total = self.first_leaf, value[0] + value[1]
        if not first:
            self.first_leaf, self.constant = value, total
        elif total != self.constant and not _is_rounding(total - sum(first), *first, *value):
            cure = ", or give an estimate= with the same sum as the payoffs" * self.guessed
            raise GameError(
                "Alpha-beta needs a constant sum: what one player gains, the other must lose. "
                f"But ({first[0]}, {first[1]}) adds up to {sum(first)}, and "
                f"({value[0]}, {value[1]}) adds up to {total}. Use tl.minimax{cure}."
            )
        return value

    def check_suits(self) -> None:
        super().check_suits()
        if len(self.start.players) != 2:
            raise GameError(
                "Alpha-beta needs two players, and this game has "
                f"{counted(len(self.start.players), 'player')}. Use tl.minimax or tl.mcts."
            )


def _is_rounding(gap: Number, *numbers: Number) -> bool:
    return isinstance(gap, float) and abs(gap) <= 1e-9 * max(abs(float(n)) for n in numbers)
