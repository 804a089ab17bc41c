"""What minimax and alpha-beta share: leaves, chance, deepening, and knowing when to stop."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from itertools import count
from math import fsum, inf
from time import monotonic, process_time
from typing import Any, TypeAlias

from triadlib.core.contract.checks import checked_moves
from triadlib.core.errors import GameError, TooLarge
from triadlib.core.state import CHANCE, Move, Number, State, place_of
from triadlib.core.words import whole_number
from triadlib.search.engine.guards import (
    CHECKED_STATES,
    Estimate,
    check_amount,
    check_estimate,
    check_start,
    check_state,
    explain,
    worth,
)
from triadlib.search.engine.recorders import Bound, DepthFirstRecorder
from triadlib.search.engine.trace import Trace, Value
from triadlib.search.result import Cut, Line, Path, SearchResult, line_moves, path_moves

Answer: TypeAlias = tuple[Value, Line]  # a value, and the line of play that earns it

MOST_NODES = 1_000_000  # unless the caller gives a limit or a time
MOST_ENTRIES = 500_000  # in a table; after that it learns no more
LONGEST_LINE = 300  # moves, chance's included: Python allows 1,000 calls inside one another
SAMPLE = 8_000  # after the first few positions, about one in so many is checked in full
PATIENCE = 4  # seconds of work, after which a search that has barely begun gives up


def check_limits(depth: object, seconds: object, limit: object, least_depth: int = 0) -> None:
    if depth is not None:
        whole_number("depth", depth, least_depth)
    if seconds is not None:
        check_amount("seconds", seconds)
    if limit is not None:
        whole_number("limit", limit, 1)


class DepthFirst:
    """One run of a depth-first search. A subclass writes `search`."""

    name: str
    advice: tuple[str, ...] = ()
    whole_window: tuple[Number, ...] = ()
    uses_table = False
    search: Callable[..., Answer]

    def __init__(
        self, start: State, trace: bool, estimate: Estimate | None, limit: int | None
    ) -> None:
        check_start(start)
        check_estimate(estimate)
        self.start = start
        self.estimate = estimate
        self.limit = limit
        self.table: dict[Hashable, Any] = {}
        self.trace = DepthFirstRecorder(Trace(self.name, estimate)) if trace else None
        self.cuts: list[Cut] = []
        self.nodes = self.leaves = self.next_check = self.last_sample = 0
        self.guessed = False
        self.path: Path = ()
        self.deadline = inf
        self.began = process_time()

    def run(self, depth: int | None, seconds: float | None) -> SearchResult:
        check_limits(depth, seconds, self.limit)
        self.check_suits()
        try:
            if seconds is None or depth == 0:
                return self.one_pass(depth)
            return self.deepen(depth, monotonic() + seconds)
        except Exception as error:
            played = path_moves(self.path)
            if isinstance(error, RecursionError) and len(played) > CHECKED_STATES:
                raise self.too_deep(played) from None
            explain(error, self.start, played)
        finally:  # a notebook keeps the last traceback, and with it all that this object holds
            self.table, self.cuts, self.trace = {}, [], None

    def one_pass(self, depth: int | None) -> SearchResult:
        self.table, self.cuts, self.guessed = {}, [], False
        start = self.start
        value, line = self.search(start, (), inf if depth is None else depth, *self.whole_window)
        return SearchResult(
            move=line[0] if line and start.to_move != CHANCE else None,
            value=value,
            line=line_moves(line),
            leaves=self.leaves,
            nodes=self.nodes,
            exact=not self.guessed,
            depth=depth,
            _algorithm=self.name,
            _state=start,
            _trace=self.trace.trace if self.trace else None,
            _cuts=self.cuts,
        )

    def deepen(self, deepest: int | None, deadline: float) -> SearchResult:
        """Iterative deepening: search to depth 1, 2, 3 and so on, and keep the last to finish."""
        result = None
        for depth in count(1):
            if self.trace:
                self.trace.deepen(self.start, depth)
            try:
                result = self.one_pass(depth)
            except TooLarge:
                if result is None:
                    raise
                if self.trace:
                    self.trace.trace.drop_last_pass()
                break
            if result.exact or depth == deepest or monotonic() > deadline:
                break
            self.deadline = deadline  # only now: the first pass must finish, to have a move
        assert result
        return result

    def visit(
        self, state: State, path: Path, depth: float, alpha: Bound = None, beta: Bound = None
    ) -> Sequence[Move]:
        """Count a position, and give the moves to search there: none at a leaf or the limit."""
        self.path = path
        self.nodes += 1
        if self.nodes >= self.next_check:
            self.check(state)
        moves = state.moves() if depth else ()
        if self.trace:
            self.arrival = self.trace.arrive(state, path, depth, alpha, beta)
            if moves:
                self.trace.enter(self.arrival)
        return moves

    def score(self, state: State, depth: float) -> Value:
        """The payoffs at the end of the game, or the estimate at the depth limit."""
        over = depth > 0 or state.is_over
        value = worth(state, over, self.estimate)
        self.leaves += 1
        if not over:
            self.guessed = True
        if self.trace:
            self.trace.score(self.arrival, value, guessed=not over)
        return value

    def average(self, state: State, path: Path, depth: float) -> Answer:
        """At chance: each outcome's value, weighted by its odds. No depth is used up."""
        odds, moves = state.odds(), state.moves()
        if not self.sound_odds(odds, moves):
            checked_moves(state)
        total: Value = (0,) * len(state.players)
        likeliest: Number = 0
        for move in moves:
            if p := odds[move]:
                value, line = self.search(
                    state.after(move), (path, move), depth, *self.whole_window
                )
                total = tuple([t + p * v for t, v in zip(total, value, strict=True)])
                if p > likeliest:
                    likeliest, best_line = p, (move, line)
                if self.trace:
                    self.trace.weigh(p, value, total)
        if self.trace:
            self.trace.leave()
        return total, best_line

    @staticmethod
    def sound_odds(odds: Any, moves: Sequence[Move]) -> bool:
        chances = list(map(float, odds.values()))
        return len(odds) == len(moves) and min(chances) >= 0 and abs(fsum(chances) - 1) <= 1e-9

    def remember(self, key: Hashable, answer: Answer, *window: Number) -> None:
        value, line = answer
        if line and len(self.table) < MOST_ENTRIES:  # a leaf is not worth it
            self.table[key] = (value, line, *window)
            if self.trace:
                self.trace.store(key)

    def recall(self, state: State, path: Path, depth: float, *window: Number) -> Answer:
        self.path = path
        self.nodes += 1
        if self.nodes >= self.next_check:
            self.check(state)
        if self.trace:
            self.trace.recall(self.trace.arrive(state, path, depth, *window), (state, depth))
        return self.table[state, depth][:2]

    def ordered(self, state: State, moves: Sequence[Move]) -> Sequence[Move]:
        return moves

    def check_suits(self) -> None:
        if self.start.has_secrets:
            raise GameError(
                f"{type(self.start).__name__} has secrets, so tl.{self.name} would be peeking: it "
                "would choose by what the player cannot see. Use tl.mcts, which searches what the "
                "player knows, or tl.cfr."
            )

    def check(self, state: State) -> None:
        """Now and then: is the game keeping its promises, and is it time to stop?"""
        nodes, timed, played = self.nodes, self.deadline < inf, path_moves(self.path)
        limit = self.limit or (inf if timed else MOST_NODES)
        if len(played) > LONGEST_LINE:
            raise self.too_deep(played)
        # A line grows by at most one move for each position, so no limit is passed unseen.
        wait = 1 if nodes < CHECKED_STATES else LONGEST_LINE + 1 - len(played)
        self.next_check = int(min(nodes + wait, limit + 1))
        if nodes > limit:
            raise self.too_large(f"has passed its limit of {limit:,} positions", limit)
        if monotonic() > self.deadline:
            raise TooLarge("The time is up.")
        if nodes <= CHECKED_STATES or nodes >= self.last_sample + SAMPLE:
            self.last_sample = nodes
            if self.path and state.moves() not in ([], ()):  # a leaf is checked as it is scored
                check_state(state)
            if not (timed or self.limit) and self.is_hopeless(played):
                raise self.too_large(f"has barely begun after {PATIENCE} seconds", limit)

    def is_hopeless(self, played: Sequence[Move]) -> bool:
        if process_time() - self.began < PATIENCE:
            return False
        done, share, state = 0.0, 1.0, self.start
        for move in played:  # as if the branches of each node were of one size
            moves = state.moves()
            if state.to_move != CHANCE:
                moves = self.ordered(state, moves)
            share /= len(moves)
            done += share * place_of(move, moves)
            state = state.after(move)
        return done < 0.001

    def too_large(self, what: str, limit: float) -> TooLarge:
        ideas = ["a small depth=", "seconds=1"]
        ideas += [] if self.uses_table else ["table=True"]
        return TooLarge(
            f"This search {what}. Try {', '.join([*ideas, *self.advice])} or tl.mcts. "
            f"To let it go on longer, pass limit={int(limit) * 10:_}."
        )

    def too_deep(self, played: Sequence[Move]) -> TooLarge:
        state, seen, cause = self.start, set(), ""
        for move in played:
            seen.add(state)
            state = state.after(move)
            if state in seen:
                cause = " A position repeats on it, so the game may never end."
        return TooLarge(
            f"A line of play goes on for {len(played):,} moves, which is too deep to search."
            f"{cause} Try a small depth=, seconds=1 or tl.mcts. If the game should have ended, "
            "make moves() return an empty list when it is over."
        )
