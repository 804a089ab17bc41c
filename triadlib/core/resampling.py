"""Determinization for a small game that has `view` but no `resample`.

A state does not know how it came about, but a match knows its start. From there every state is
listed, and those that look the same to the player to move stand in for each other.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from itertools import accumulate
from random import Random

from triadlib.core.contract.checks import checked_view
from triadlib.core.errors import warn
from triadlib.core.state import CHANCE, RESAMPLER, State, needs_resample
from triadlib.core.words import clipped

MOST_STATES = 200_000

# By the player to move and their view: the states, and the running total of their weights.
InformationSets = dict[tuple[int, Hashable], tuple[list[State], list[float]]]


@contextmanager
def resampling_from(start: State | None) -> Iterator[None]:
    """Within this, `State.resample` draws from the game that begins at `start`."""
    token = RESAMPLER.set(None if start is None else partial(_resampled, start))
    try:
        yield
    finally:
        RESAMPLER.reset(token)


def is_opening(start: State) -> bool:
    """Whether nothing seems to be dealt yet: chance is about to, or all is as in the class."""
    try:
        return start.to_move == CHANCE or start == type(start)()
    except TypeError:
        return False


@lru_cache(maxsize=2)
def information_sets(start: State) -> InformationSets:
    """Weighted by Bayes' rule, supposing that players move at random."""
    sets: dict[tuple[int, Hashable], dict[State, float]] = defaultdict(lambda: defaultdict(float))
    level, count = {start: 1.0}, 0
    while level:
        following: dict[State, float] = defaultdict(float)
        for state, reach in level.items():
            if not (moves := state.moves()):
                continue
            if state.to_move == CHANCE:
                odds = {move: float(p) for move, p in state.odds().items() if p}
            else:
                odds = dict.fromkeys(moves, 1 / len(moves))
                sets[state.to_move, checked_view(state, state.to_move)][state] += reach
            for move, probability in odds.items():
                following[state.after(move)] += reach * probability
            if count + len(following) > MOST_STATES:
                raise needs_resample(
                    start,
                    f"It has over {MOST_STATES:,} states to guess among. If only sealed moves are "
                    "secret, subclass tl.SimultaneousState. ",
                )
        level, count = following, count + len(following)
    if all(len(states) == 1 for states in sets.values()):
        raise needs_resample(start, "No move hides anything, so they must be in its start. ")
    if not is_opening(start):
        warn(
            f"Bots take the start, {clipped(repr(start), 100)}, as known to all. If it holds a "
            "secret, such as a shuffled deck, let chance deal that, or write resample()."
        )
    return {key: (list(own), list(accumulate(own.values()))) for key, own in sets.items()}


def _resampled(start: State, state: State, player: int, rng: Random) -> State:
    is_choosing = state.to_move == player and not state.is_over  # no other views are listed
    if not (found := is_choosing and information_sets(start).get((player, state.view(player)))):
        raise needs_resample(state)
    states, totals = found
    return rng.choices(states, cum_weights=totals)[0]
