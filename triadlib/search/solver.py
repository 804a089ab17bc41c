"""Exact values for a widget that asks about the same positions again and again."""

from collections.abc import Callable
from math import isclose

from triadlib.core.errors import TooLarge
from triadlib.core.state import Move, Number, State
from triadlib.search.engine.trace import Value
from triadlib.search.result import SearchResult


class Solver:
    """Searches each state once. `refusal` is what to say of one that is too large."""

    def __init__(self, search: Callable[[State], SearchResult], refusal: str) -> None:
        self._search, self._refusal = search, refusal
        self._solved: dict[State, tuple[Value, Move]] = {}

    def solve(self, state: State) -> tuple[Value, Move]:
        """The value and a best move."""
        if state not in self._solved:
            try:
                result = self._search(state)
            except TooLarge:
                raise TooLarge(self._refusal) from None
            self._solved[state] = result.value, result.move
        return self._solved[state]

    def value(self, state: State) -> Value:
        return self.solve(state)[0]

    def move_value(self, state: State, move: Move) -> Number:
        """To the player who makes the move."""
        return self.value(state.after(move))[state.to_move]

    def is_best(self, state: State, move: Move) -> bool:
        value, most = self.move_value(state, move), self.value(state)[state.to_move]
        return value >= most or (isinstance(value, float) and isclose(value, most))
