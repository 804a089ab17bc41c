"""The values of an open tree's nodes under best play, as minimax finds them."""

from collections.abc import Iterable, Sequence
from typing import Any

from triadlib.core.errors import TooLarge
from triadlib.core.state import CHANCE, Number, State
from triadlib.widgets.tree.open_tree import Place


class Solution:
    def __init__(self, root: State) -> None:
        self._results: dict[State, Any] = {}
        try:
            self._solve(root)
        except TooLarge:
            raise TooLarge(
                "This game is too large to solve from here. For the best line to some depth, try "
                "tl.explore(tl.minimax(state, depth=2, trace=True))."
            ) from None

    def _solve(self, state: State) -> Any:
        from triadlib.search.minimax import minimax

        if state not in self._results:
            self._results[state] = minimax(state, table=True)
        return self._results[state]

    def values(self, places: Iterable[Place]) -> dict[Place, Sequence[Number]]:
        return {place: self._solve(place.state).value for place in places}

    def best_line(self, root: Place) -> list[tuple[Place, Place]]:
        """The visible edges that best play takes. After chance, every outcome has its own line."""
        edges, reached = [], [root]
        for place in reached:
            by_chance = place.state.to_move == CHANCE
            for index in place.shown:
                child = place.children[index]
                if by_chance or str(place.moves[index]) == str(self._solve(place.state).move):
                    edges += [] if by_chance else [(place, child)]
                    reached += [] if child in reached else [child]
        return edges
