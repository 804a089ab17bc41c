"""`resample` for a game that has none: search for another line of play that looks the same."""

from collections.abc import Hashable, Iterator, Sequence
from random import Random
from typing import TypeVar

from triadlib.core.errors import GameError
from triadlib.core.state import CHANCE, Move, State

S = TypeVar("S", bound=State)

MOST_TRIES = 20_000


def determinize(start: S, line: Sequence[Move], player: int, rng: Random) -> S:
    """A random state with the view that `line` gives the player.

    Of the true line it uses only what the player knows: their views and their own moves. It backs
    out of dead ends, so its answers need not come up exactly as often as Bayes' rule says.
    """
    views, own_moves = {start.view(player)}, set()
    goal = start
    for move in line:
        if goal.to_move == player:
            own_moves.add((goal.view(player), move))
        goal = goal.after(move)
        views.add(goal.view(player))
    wanted = (goal.view(player), goal.to_move, goal.is_over)

    def branches(state: S, view: Hashable) -> Iterator[S]:
        if state.to_move == CHANCE and not state.is_over:
            race = {move: rng.expovariate(float(p)) for move, p in state.odds().items() if p}
        else:
            moves = state.moves()
            race = {
                m: rng.random() for m in moves if state.to_move != player or (view, m) in own_moves
            }
        return map(state.after, sorted(race, key=race.__getitem__))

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
