"""Two quick ways to see that a tree is too large, without walking all that the limit allows."""

from random import Random
from statistics import median

from triadlib.core.state import State

_LINES = 25
_MOST_STATES = 10_000


def is_too_large(start: State, most_nodes: int, most_depth: int, walked: int) -> bool:
    """Each test is tried once, when the walk has already cost about as much as the test will."""
    try:
        if walked == 1_000:
            return _by_guessing(start, most_nodes, most_depth)
        return walked == 20_000 and _by_counting(start, most_nodes)
    except Exception:  # the game is broken: the walk will get there too, and can say where
        return False


def _by_guessing(start: State, most_nodes: int, most_depth: int) -> bool:
    """Knuth's estimate (1975): multiply the numbers of moves along a random line of play.

    That is on average the number of leaves, so at most one line in ten can give ten times too
    much. The chance that most of 25 lines do is less than one in a million.
    """
    rng, far_too_many = Random(0), 10 * most_nodes
    guesses = []
    for _ in range(_LINES):
        state, guess = start, 1
        for _ in range(most_depth + 1):
            if guess > far_too_many or not (moves := state.moves()):
                break
            guess *= len(moves)
            state = state.after(rng.choice(moves))
        else:
            return False  # the walk has better words for a game that may never end
        guesses.append(guess)
    return median(guesses) > far_too_many


def _by_counting(start: State, most_nodes: int) -> bool:
    """Count the nodes under each different state once. In Nim, a few states make a huge tree."""
    sizes: dict[State, int] = {}
    waiting: list[tuple[State, list[State] | None]] = [(start, None)]
    opened = 0
    while waiting and opened < _MOST_STATES:
        state, children = waiting.pop()
        if children is not None:
            sizes[state] = 1 + sum(sizes[child] for child in children)
            if sizes[state] > most_nodes:
                return True
        elif state not in sizes:
            children = [state.after(move) for move in state.moves()]
            opened += 1
            waiting += [(state, children), *((child, None) for child in children)]
    return False
