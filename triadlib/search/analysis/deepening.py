"""Each move's value by alpha-beta, deeper and deeper, for two players who win, draw or lose."""

from collections.abc import Callable, Sequence
from math import inf, sqrt
from typing import NamedTuple

from triadlib.core.state import CHANCE, Move, State
from triadlib.search.analysis.proof import LONGEST_LINE, OtherPayoffs
from triadlib.search.analysis.survey import is_win_or_loss
from triadlib.search.analysis.values import MoveValue, Scale
from triadlib.search.analysis.work import Steps, Work

SURE = 0.999  # no estimate may pass for a win
LEAST_ERROR = 0.05


class _Known(NamedTuple):
    depth: float  # infinite if no estimate went into it
    low: float
    high: float
    best: int  # the place of the move to try first


class _OutOfWork(Exception):
    pass


class Deepening:
    """Values are the first player's, from -1 to 1."""

    def __init__(
        self, estimate: Callable[[State], Sequence[float]], scale: Scale, work: Work
    ) -> None:
        self.estimate, self.scale, self.work = estimate, scale, work
        self.table: dict[State, _Known] = {}
        self.limit = inf
        self.guesses = 0

    def run(self, state: State, limit: float) -> Steps[list[MoveValue]]:
        moves = state.moves()
        values: list[list[float]] = [[] for _ in moves]  # at each depth
        proved: dict[int, int] = {}  # by the move's place, the depth that settled it
        for depth in range(LONGEST_LINE):
            found = {}
            try:
                for place in (place for place in range(len(moves)) if place not in proved):
                    self.guesses, self.work.line = 0, []
                    found[place] = self.below(state, moves[place], depth, -1, 1)
                    if abs(found[place]) == 1 or not self.guesses:
                        proved[place] = depth + 1
                        values[place].append(found.pop(place))
                    yield
            except _OutOfWork:
                break
            for place, value in found.items():
                values[place].append(value)
            if not found:
                break
            self.limit = limit if depth >= 2 else inf
        player = state.to_move
        return [self.row(m, player, values[n], proved.get(n, 0)) for n, m in enumerate(moves)]

    def row(self, move: Move, player: int, values: list[float], length: int) -> MoveValue:
        """A value's error is judged by how far the last few depths have moved it."""
        half = self.scale.span / 2
        first = self.scale.low + (values[-1] + 1) * half
        payoffs = (first, self.scale.low + self.scale.high - first)
        if length:
            return MoveValue(move, payoffs, payoffs[player], exact=True, length=length)
        shifts = [values[-1] - earlier for earlier in values[-4:-1]]
        error = LEAST_ERROR + 2 * sqrt(sum(shift**2 for shift in shifts) / len(shifts))
        return MoveValue(move, payoffs, payoffs[player], error * half)

    def below(self, state: State, move: Move, depth: int, alpha: float, beta: float) -> float:
        try:
            return self.search(state.after(move), depth, alpha, beta)
        except Exception:
            self.work.line.insert(0, move)
            raise

    def search(self, state: State, depth: int, alpha: float, beta: float) -> float:
        self.work.done += 1
        if not (moves := state.moves()):
            if not is_win_or_loss(payoffs := state.payoffs(), self.scale.low):
                raise OtherPayoffs
            return self.rescaled(float(payoffs[0]))
        if depth == 0 or state.to_move == CHANCE:
            self.guesses += 1
            return min(max(self.rescaled(self.estimate(state)[0]), -SURE), SURE)
        if self.work.done > self.limit:
            raise _OutOfWork
        known = self.table.get(state)
        if known and known.depth >= depth:
            if known.low >= beta or known.high <= alpha or known.low == known.high:
                self.guesses += known.depth < inf
                return known.low if known.low >= beta else known.high
        order = sorted(range(len(moves)), key=lambda place: not known or place != known.best)
        guesses, low, high = self.guesses, alpha, beta
        sign = -1 if state.to_move else 1
        best, best_place = -sign * inf, 0
        for place in order:
            value = self.below(state, moves[place], depth - 1, low, high)
            if sign * value > sign * best:
                best, best_place = value, place
                low, high = (max(low, best), high) if sign > 0 else (low, min(high, best))
                if low >= high:
                    break
        self.table[state] = _Known(
            depth if self.guesses > guesses else inf,
            best if best > alpha else -1,
            best if best < beta else 1,
            best_place,
        )
        return best

    def rescaled(self, payoff: float) -> float:
        return 2 * (payoff - self.scale.low) / self.scale.span - 1
