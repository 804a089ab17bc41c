"""Seeing that a game's tree is too large, without walking all that a limit allows.

It goes by counts and not by time, so a game is refused alike on every machine.
"""

from collections.abc import Sequence
from math import inf
from random import Random
from statistics import median

from triadlib.core.state import CHANCE, Move, State

# Nodes after which a walk has cost about as much as sampling will, and then as counting will.
ASK_AT = (1_000, 20_000)
_LINES = 25
_LONGEST_LINE = 2_000
_MOST_STATES = 10_000


def is_too_large(start: State, most_nodes: int, walked: int = 0, depth: float = inf) -> bool:
    """Whether the tree, to `depth` players' moves, all but surely has more than `most_nodes`.

    The more nodes the caller has `walked`, the more work the answer is worth.
    """
    try:
        return _by_sampling(start, most_nodes, depth) or (
            walked >= ASK_AT[-1] and _by_counting(start, most_nodes, depth)
        )
    except Exception:  # the game is broken: the walk will get there too, and can say where
        return False


def _by_sampling(start: State, most_nodes: int, depth: float) -> bool:
    """Knuth's estimate (1975): multiply the numbers of moves along a random line of play.

    That is on average the number of leaves, so at most one line in ten can give ten times too
    much. The chance that most of 25 lines do is less than one in a million.
    """
    rng, far_too_many = Random(0), 10 * most_nodes
    estimates = []
    for _ in range(_LINES):
        state, left, leaves = start, depth, 1
        for _ in range(_LONGEST_LINE + 1):
            if leaves > far_too_many or not (moves := _possible_moves(state, left)):
                break
            leaves *= len(moves)
            left -= state.to_move != CHANCE
            state = state.after(rng.choice(moves))
        else:
            return False  # the walk has better words for a game that may never end
        estimates.append(leaves)
    return median(estimates) > far_too_many


def _by_counting(start: State, most_nodes: int, depth: float) -> bool:
    """Count the nodes under each different state once. In Nim, a few states make a huge tree."""
    sizes: dict[tuple[State, float], int] = {}
    waiting: list[tuple[State, float, list[tuple[State, float]] | None]] = [(start, depth, None)]
    opened = 0
    while waiting and opened < _MOST_STATES:
        state, left, children = waiting.pop()
        if children is not None:
            sizes[state, left] = 1 + sum(sizes[child] for child in children)
            if sizes[state, left] > most_nodes:
                return True
        elif (state, left) not in sizes:
            moves = _possible_moves(state, left)
            children = [(state.after(move), left - (state.to_move != CHANCE)) for move in moves]
            opened += 1
            waiting += [(state, left, children), *((*child, None) for child in children)]
    return False


def _possible_moves(state: State, depth_left: float) -> Sequence[Move]:
    moves = state.moves() if depth_left else ()
    if moves and state.to_move == CHANCE:  # a search skips what cannot happen
        return [move for move, probability in state.odds().items() if probability]
    return moves
