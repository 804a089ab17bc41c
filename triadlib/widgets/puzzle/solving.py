"""What a puzzle knows about any game: exact values, best play, and a line of it in words."""

from collections.abc import Sequence
from typing import NamedTuple

from triadlib.core.errors import GameError
from triadlib.core.numbers import shown
from triadlib.core.state import CHANCE, Move, Number, State
from triadlib.core.words import listed
from triadlib.search.alphabeta import alphabeta
from triadlib.search.minimax import minimax
from triadlib.search.result import SearchResult
from triadlib.search.solver import Solver
from triadlib.widgets.table.score_sheet import verdict
from triadlib.widgets.table.view import sentence

MOST_POSITIONS = 200_000  # in one search


class Continuation(NamedTuple):
    sentences: list[str]
    end: State


class PuzzleSolver(Solver):
    def __init__(self) -> None:
        super().__init__(
            _search,
            "A puzzle is solved to the end of the game, and this one has endless lines or "
            f"more than {MOST_POSITIONS:,} positions. Choose a position nearer to the end.",
        )

    def best(self, state: State, _rng: object = None) -> Move:
        """A best move. Of equals, the one that looks best, so that a lost side still fights."""
        moves = sorted(state.moves(), key=lambda move: _looks(state, move), reverse=True)
        return next(move for move in moves if self.is_best(state, move))

    def line(self, state: State, move: Move) -> Continuation:
        """A move, and best play from there to the end. Chance takes its likeliest turn."""
        sentences = []
        while True:
            sentences.append(sentence(state, move, None))
            state = state.after(move)
            if state.is_over:
                return Continuation(sentences, state)
            odds = state.odds() if state.to_move == CHANCE else None
            move = max(odds, key=odds.__getitem__) if odds else self.best(state)


def outcome(end: State) -> str:
    payoffs, result = list(end.payoffs()), verdict(end.players, end.payoffs())
    if len(payoffs) == 1:
        return f"The payoff is {shown(payoffs[0])}."
    if not hasattr(end, "scores"):
        return f"{result}. The payoffs: {listed(_each(end, payoffs))}."
    second, first = sorted(end.scores())[-2:]
    tie_break = " on the tie-break" if first == second and payoffs.count(max(payoffs)) == 1 else ""
    return f"{result}{tie_break}: {', '.join(_each(end, end.scores()))}."


def _each(state: State, numbers: Sequence[Number]) -> list[str]:
    return [f"{name} {shown(n)}" for name, n in zip(state.players, numbers, strict=True)]


def _search(state: State) -> SearchResult:
    if len(state.players) == 2:
        try:
            return alphabeta(state, table=True, order=True, limit=MOST_POSITIONS)
        except GameError:  # the sum is not constant; minimax will report any other fault
            pass
    return minimax(state, table=True, limit=MOST_POSITIONS)


def _looks(state: State, move: Move) -> tuple[Number, ...]:
    """The guessed worth after the reply, then at once, and then the score, if the game has one."""
    after, player = state.after(move), state.to_move
    score = after.scores()[player] if hasattr(after, "scores") else 0
    return minimax(after, depth=1).value[player], after.estimate()[player], score
