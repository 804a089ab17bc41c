"""What kind of game this is. One that has no guide is played at random a few times, to see."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import isclose
from random import Random
from statistics import median
from typing import NamedTuple

from triadlib.core.guide import Guide
from triadlib.core.state import CHANCE, Number, State, random_move
from triadlib.search.analysis.values import Scale
from triadlib.search.analysis.work import Work
from triadlib.search.engine.guards import determinize, leaf_value

WORK = 25_000  # positions for an effort of 1, where no guide says otherwise
GAMES, LONGEST = 16, 300
FEW_LEAVES = 10**9  # many lines lead to equal states, so such a tree may still be solved


class Survey(NamedTuple):
    scale: Scale
    guide: Guide | None
    may_be_small: bool = False
    # If alpha-beta suits the game: the evaluation function for it.
    estimate: Callable[[State], Sequence[float]] | None = None

    @property
    def work(self) -> int:
        return self.guide.work if self.guide else WORK


def survey(start: State, work: Work) -> Survey:
    if guide := start._guide():
        scale = Scale(guide.loss, 1, win_or_lose=True)
        return Survey(scale, guide, estimate=None if guide.horizon else guide.estimate)
    rng, ends, sizes = Random(0), [], []
    met: Counter[State] = Counter()
    hidden = start.has_secrets and start.to_move != CHANCE and not start.is_over
    for _ in range(GAMES):
        state, leaves = determinize(start, start.to_move, rng) if hidden else start, 1
        work.line = []
        while len(work.line) < LONGEST and (moves := state.moves()):
            met[state] += len(work.line) > 8  # the first few moves are bound to meet
            leaves *= len(moves)
            work.line.append(random_move(state, rng))
            state = state.after(work.line[-1])
        ends.append(leaf_value(state, state.is_over, None))
        sizes.append(min(leaves, FEW_LEAVES))
    work.line = []
    scale = scale_of(ends)
    is_small = median(sizes) < FEW_LEAVES or sum(times > 1 for times in met.values()) > 2
    suits = scale.win_or_lose and _suits_alpha_beta(start, list(met), scale)
    return Survey(scale, None, is_small, _estimate if suits else None)


def scale_of(ends: Sequence[Sequence[Number]]) -> Scale:
    for loss in (-1, 0):
        if all(is_win_or_loss(payoffs, loss) for payoffs in ends):
            return Scale(loss, 1, win_or_lose=True)
    return Scale(float(min(map(min, ends))), float(max(map(max, ends))), win_or_lose=False)


def is_win_or_loss(payoffs: Sequence[Number], loss: float) -> bool:
    """With a loss of 0, shares of one win. With -1, two players' 1, 0 or -1."""
    if loss:
        return len(payoffs) == 2 and payoffs[0] == -payoffs[1] and payoffs[0] in (-1, 0, 1)
    if len(payoffs) == 1:
        return payoffs[0] in (0, 1)
    return isclose(sum(payoffs), 1) and len(set(payoffs) - {0}) == 1


def _suits_alpha_beta(start: State, states: list[State], scale: Scale) -> bool:
    """Two players, no chance or secrets, and an estimate in the same units as the payoffs."""
    if len(start.players) != 2 or start.has_secrets or type(start).estimate is State.estimate:
        return False
    if any(state.to_move == CHANCE for state in states):
        return False
    return all(scale.low <= _estimate(state)[0] <= scale.high for state in states[:100])


def _estimate(state: State) -> list[float]:
    return [float(value) for value in leaf_value(state, False, None)]
