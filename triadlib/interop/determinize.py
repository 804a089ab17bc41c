"""Determinization for a game with no `resample`: find another line that looks the same."""

from collections.abc import Hashable, Iterator, Sequence
from random import Random
from typing import TypeVar

from triadlib.core.errors import GameError
from triadlib.core.state import CHANCE, Move, State

S = TypeVar("S", bound=State)

MOST_TRIES = 20_000


def determinize(states: Sequence[S], moves: Sequence[Move], player: int, rng: Random) -> S:
    """A random state that looks to the player like the last of `states`, to which `moves` led.

    Of the true line it uses only what the player knows: their views and their own moves. It backs
    out of dead ends, so its answers need not come up exactly as often as Bayes' rule says.
    """
    start, goal = states[0], states[-1]
    views = {state.view(player) for state in states}
    steps = zip(states, moves, strict=False)
    own_moves = {(state.view(player), move) for state, move in steps if state.to_move == player}
    wanted = (goal.view(player), goal.to_move, goal.is_over)

    def branches(state: S, view: Hashable) -> Iterator[S]:
        """In random order. Sorting by exponential draws orders chance's moves by their odds."""
        if state.to_move == CHANCE and not state.is_over:
            draws = {move: rng.expovariate(float(p)) for move, p in state.odds().items() if p}
        else:
            is_free = state.to_move != player
            draws = {m: rng.random() for m in state.moves() if is_free or (view, m) in own_moves}
        return map(state.after, sorted(draws, key=draws.__getitem__))

    waiting: list[Iterator[S]] = [iter([start])]
    for _ in range(MOST_TRIES):
        if not waiting:
            break
        if (state := next(waiting[-1], None)) is None:
            waiting.pop()
        elif (view := state.view(player)) in views:
            if (view, state.to_move, state.is_over) == wanted:
                return state
            waiting.append(branches(state, view))
    raise GameError(
        "This game has secrets, and a bot or a hint must not peek at them. OpenSpiel cannot deal "
        f"them anew here, and {MOST_TRIES:,} tries found no other game that looks the same. "
        "People can still play it without bots or hints."
    )
