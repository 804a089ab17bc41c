"""Each move's value by alpha-beta, deeper and deeper, for two players who win, draw or lose."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import inf, sqrt
from typing import NamedTuple

from triadlib.core.state import CHANCE, Move, State
from triadlib.search.analysis.proof import LONGEST_LINE, OtherPayoffs
from triadlib.search.analysis.survey import is_win_or_loss
from triadlib.search.analysis.values import MoveValue, Scale
from triadlib.search.analysis.work import Steps, Work

SURE = 0.999  # no estimate may pass for a win
# Set so that in Connect Four, 95% of values lie within their error of ten times the effort's.
LEAST_ERROR, UNSEEN, SWAY = 0.02, 0.3, 1.5
LEAST_DEPTH = 2  # beyond the move itself, however little the effort
GROWTH = 1.5  # of the work from one depth to the next, at the least
STEP = 3000  # positions between two pauses


class _Known(NamedTuple):
    depth: float  # infinite if no estimate went into it
    low: float
    high: float
    best: int | None  # the place of the move to try first

    def settles(self, depth: int, alpha: float, beta: float) -> bool:
        is_enough = self.low >= beta or self.high <= alpha or self.low == self.high
        return is_enough and self.depth >= depth


class _Pause(Exception):
    """All that was finished is in the table, so the search can start again at little cost."""


class Deepening:
    """Values are the first player's, from -1 to 1."""

    def __init__(
        self, estimate: Callable[[State], Sequence[float]], scale: Scale, work: Work
    ) -> None:
        self.estimate, self.scale, self.work = estimate, scale, work
        self.table: dict[State, _Known] = {}
        self.history: list[Counter[Move]] = [Counter(), Counter()]  # by player
        self.pause_at = inf
        self.guesses = 0

    def run(self, state: State, limit: float) -> Steps[list[MoveValue]]:
        moves = state.moves()
        values: list[list[float]] = [[] for _ in moves]  # at each depth
        proved: dict[int, int] = {}  # by the move's place, the depth that settled it
        for depth in range(LONGEST_LINE):
            found, start = dict[int, float](), self.work.done
            until = limit if depth > LEAST_DEPTH else inf
            for place in (place for place in range(len(moves)) if place not in proved):
                value = yield from self.value(state, moves[place], depth, until)
                if value is None:
                    break
                if abs(value) == 1 or not self.guesses:
                    proved[place] = depth + 1
                    values[place].append(value)
                else:
                    found[place] = value
            if not found or len(found) + len(proved) < len(moves):
                break
            for place, value in found.items():
                values[place].append(value)
            # A depth that is not finished is thrown away, so none is begun without hope.
            if depth >= LEAST_DEPTH and limit - self.work.done < GROWTH * (self.work.done - start):
                break
        player = state.to_move
        return [self.row(m, player, values[n], proved.get(n, 0)) for n, m in enumerate(moves)]

    def value(self, state: State, move: Move, depth: int, limit: float) -> Steps[float | None]:
        """That of a move, unless the work passes `limit`."""
        while self.work.done < limit:
            self.guesses, self.work.line = 0, []
            self.pause_at = min(limit, self.work.done + STEP) if limit < inf else inf
            try:
                value = self.below(state, move, depth, -1, 1)
            except _Pause:
                yield
            else:
                yield
                return value
        return None

    def row(self, move: Move, player: int, values: list[float], length: int) -> MoveValue:
        """A value's error is judged by how far the last few depths have moved it, and by what may
        lie just beyond them. Both count for less as the value nears a win or a loss."""
        half = self.scale.span / 2
        first = self.scale.low + (values[-1] + 1) * half
        payoffs = (first, self.scale.low + self.scale.high - first)
        if length:
            return MoveValue(move, payoffs, payoffs[player], exact=True, length=length)
        shifts = [values[-1] - earlier for earlier in values[-4:-1]]
        swing = sqrt(sum(shift**2 for shift in shifts) / len(shifts))
        error = LEAST_ERROR + (UNSEEN + SWAY * swing) * sqrt(1 - values[-1] ** 2)
        return MoveValue(move, payoffs, payoffs[player], error * half)

    def below(self, state: State, move: Move, depth: int, alpha: float, beta: float) -> float:
        try:
            return self.search(state.after(move), depth, alpha, beta)
        except Exception:
            self.work.line.insert(0, move)
            raise

    def search(self, state: State, depth: int, alpha: float, beta: float) -> float:
        self.work.done += 1
        known = self.table.get(state)
        if known and known.settles(depth, alpha, beta):
            self.guesses += known.depth < inf
            return known.low if known.low >= beta else known.high
        guesses, moves, place = self.guesses, state.moves(), None
        if not moves or depth == 0 or state.to_move == CHANCE:
            low = high = value = self.guess(state) if moves else self.result(state)
        elif self.work.done > self.pause_at:
            raise _Pause
        else:
            value, place = self.best(
                state, moves, known.best if known else None, depth, alpha, beta
            )
            low, high = value if value > alpha else -1, value if value < beta else 1
        is_proved = self.guesses == guesses or low == 1 or high == -1
        self.table[state] = _Known(inf if is_proved else depth, low, high, place)
        return value

    def best(
        self,
        state: State,
        moves: Sequence[Move],
        first: int | None,
        depth: int,
        alpha: float,
        beta: float,
    ) -> tuple[float, int]:
        """The best move's value and place. After the one that was best here before, those that
        were best elsewhere are tried first (the history heuristic)."""
        sign, history = -1 if state.to_move else 1, self.history[state.to_move]
        merits = [inf if n == first else history.get(move, 0) for n, move in enumerate(moves)]
        best, best_place = -sign * inf, 0
        for place in sorted(range(len(moves)), key=merits.__getitem__, reverse=True):
            value = self.below(state, moves[place], depth - 1, alpha, beta)
            if sign * value > sign * best:
                best, best_place = value, place
                alpha, beta = (max(alpha, best), beta) if sign > 0 else (alpha, min(beta, best))
                if alpha >= beta:
                    break
        history[moves[best_place]] += depth
        return best, best_place

    def guess(self, state: State) -> float:
        self.guesses += 1
        return min(max(self.rescaled(self.estimate(state)[0]), -SURE), SURE)

    def result(self, state: State) -> float:
        if not is_win_or_loss(payoffs := state.payoffs(), self.scale.low):
            raise OtherPayoffs
        return self.rescaled(float(payoffs[0]))

    def rescaled(self, payoff: float) -> float:
        return 2 * (payoff - self.scale.low) / self.scale.span - 1
