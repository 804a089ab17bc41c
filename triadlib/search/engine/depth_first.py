"""What minimax and alpha-beta share: leaves, chance, the table, deepening, and when to stop."""

from collections.abc import Callable, Sequence
from functools import wraps
from itertools import count
from math import fsum, inf
from time import monotonic
from typing import Any, NamedTuple, TypeAlias

from triadlib.core.contract.checks import checked_moves
from triadlib.core.errors import GameError, TooLarge
from triadlib.core.state import CHANCE, Move, Number, State
from triadlib.core.tree_size import is_too_large
from triadlib.core.words import whole_number
from triadlib.search.engine.guards import (
    CHECKED_STATES,
    check_amount,
    check_estimate,
    check_start,
    check_state,
    checked_value,
    explain,
    leaf_value,
)
from triadlib.search.engine.recorders import Bound, DepthFirstRecorder
from triadlib.search.engine.trace import Estimate, Trace, Value
from triadlib.search.result import Cut, Line, Path, SearchResult, line_moves, path_moves

Answer: TypeAlias = tuple[Value, Line]  # a value, and the line of play that earns it

MOST_NODES = 1_000_000  # unless the caller gives a limit or a time
MOST_ENTRIES = 500_000  # in a table; after that it learns no more
LONGEST_LINE = 300  # moves, chance's included: Python allows 1,000 calls inside one another
SAMPLE = 8_000  # after the first few positions, about one in so many is checked in full
PATIENCE = 200_000  # positions, table hits aside, before a search asks whether it is hopeless


class Entry(NamedTuple):
    """What the transposition table holds for a state and a depth."""

    value: Value
    line: Line
    alpha: Any
    beta: Any


def check_limits(depth: object, seconds: object, limit: object, least_depth: int = 0) -> None:
    if depth is not None:
        whole_number("depth", depth, least_depth)
    if seconds is not None:
        check_amount("seconds", seconds)
    if limit is not None:
        whole_number("limit", limit, 1)


def visiting(search: Callable[..., Answer]) -> Callable[..., Answer]:
    """Put the bookkeeping around each call of a search: its counts, checks, table and trace."""

    @wraps(search)
    def visit(
        self: DepthFirst,
        state: State,
        path: Path,
        depth: float,
        alpha: Bound = None,
        beta: Bound = None,
    ) -> Answer:
        self.path = path
        self.nodes += 1
        if self.nodes >= self.next_check:
            self.check(state)
        if self.keeps_notes and (known := self.arrive(state, depth, alpha, beta)):
            return known
        if alpha is None:  # spelled out, since a call with *window is far slower
            answer = search(self, state, path, depth)
        else:
            answer = search(self, state, path, depth, alpha, beta)
        if self.keeps_notes:
            self.leave(state, depth, Entry(*answer, alpha, beta))
        return answer

    return visit


class DepthFirst:
    """One run of a depth-first search. A subclass writes `search`."""

    name: str
    advice: tuple[str, ...] = ()
    whole_window: tuple[Number, ...] = ()
    search: Callable[..., Answer]

    def __init__(
        self, start: State, table: bool, trace: bool, estimate: Estimate | None, limit: int | None
    ) -> None:
        check_start(start)
        check_estimate(estimate)
        self.start = start
        self.estimate = estimate
        self.limit = limit
        self.uses_table, self.keeps_notes = table, table or trace
        self.table: dict[tuple[State, float], Entry] = {}
        self.trace = DepthFirstRecorder(Trace(self.name, estimate)) if trace else None
        self.cuts: list[Cut] = []
        self.nodes = self.leaves = self.hits = self.next_check = self.last_sample = 0
        self.guessed = False
        self.path: Path = ()
        self.deadline = inf
        self.depth = inf
        self.patience: float = PATIENCE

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
        start, self.depth = self.start, inf if depth is None else depth
        value, line = self.search(start, (), self.depth, *self.whole_window)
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

    def utility(self, state: State) -> Value:
        """The payoffs, where the game is over."""
        self.leaves += 1
        return checked_value(state, state.payoffs(), "payoffs()")

    def evaluation(self, state: State) -> Value:
        """The estimate, at the depth limit."""
        self.leaves += 1
        self.guessed = True
        return leaf_value(state, False, self.estimate)

    def average(self, state: State, path: Path, depth: float) -> Answer:
        """Expectiminimax: each outcome's value, weighted by its odds. No depth is used up."""
        expected: Value = (0,) * len(state.players)
        likeliest: Number = 0
        for move, p in self.outcomes(state):
            value, line = self.search(state.after(move), (path, move), depth, *self.whole_window)
            expected = tuple([e + p * v for e, v in zip(expected, value, strict=True)])
            if p > likeliest:
                likeliest, best_line = p, (move, line)
            if self.trace:
                self.trace.weigh(p, value, expected)
        return expected, best_line

    def outcomes(self, state: State) -> list[tuple[Move, Number]]:
        """Chance's moves that can happen, with their probabilities."""
        odds, moves = state.odds(), state.moves()
        chances = list(map(float, odds.values()))
        if len(odds) != len(moves) or not (min(chances) >= 0 and abs(fsum(chances) - 1) <= 1e-9):
            checked_moves(state)
        return [(move, odds[move]) for move in moves if odds[move]]

    def arrive(self, state: State, depth: float, alpha: Bound, beta: Bound) -> Answer | None:
        """The table's answer, if it has one that will do."""
        if self.trace:
            self.trace.arrive(state, self.path, depth, alpha, beta)
        entry = self.table.get((state, depth)) if self.uses_table else None
        if entry and self.settles(entry, depth, alpha, beta):
            self.hits += 1
            if self.trace:
                self.trace.recall((state, depth))
            return entry.value, entry.line
        if self.trace and depth and not state.is_over:
            self.trace.enter()
        return None

    def settles(self, entry: Entry, depth: float, alpha: Bound, beta: Bound) -> bool:
        return True

    def leave(self, state: State, depth: float, entry: Entry) -> None:
        if not entry.line:  # a leaf, which is not worth a place in the table
            if self.trace:
                self.trace.score(entry.value, guessed=not state.is_over)
            return
        if self.trace:
            self.trace.leave()
        if self.uses_table and len(self.table) < MOST_ENTRIES:
            self.table[state, depth] = entry
            if self.trace:
                self.trace.store((state, depth))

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
        # Where the table answers most positions, the size of the tree says nothing.
        if self.hits < self.patience <= nodes - self.hits and not (timed or self.limit):
            self.patience = inf
            # Pruning can at best bring a tree down to its square root. So may a table.
            reach = MOST_NODES ** (2 if self.whole_window or self.uses_table else 1)
            if is_too_large(self.start, reach, nodes, self.depth):
                raise self.too_large(f"has barely begun after {PATIENCE:,} positions", limit)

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
