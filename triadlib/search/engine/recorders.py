"""What turns the calls that a search makes into the events of `trace.py`."""

from collections.abc import Hashable, Mapping, Sequence
from math import inf
from typing import Any, TypeAlias

from triadlib.core.state import CHANCE, Move, Number, State
from triadlib.search.engine.trace import MOST_EVENTS, Candidate, Event, Trace, TraceNode, Value
from triadlib.search.result import Path

Bound: TypeAlias = Number | None  # α or β, which minimax does without


def _odds(state: State, move: Move) -> Number | None:
    return state.odds()[move] if state.to_move == CHANCE else None


class DepthFirstRecorder:
    """For minimax and alpha-beta. It keeps the latest event of each node that is still open."""

    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self.open: list[Event] = []
        self.arrival: Event  # at the newest node. Its kind is not yet known.
        self.answer: Event  # the last event of the node that finished last
        self.sources: dict[Hashable, Event] = {}  # the same, for each entry of the table
        self.root: TraceNode | None = None

    def deepen(self, state: State, depth: int) -> None:
        self.root = self.trace.add_node(None, None, state)
        self.trace.passes.append(self.root.born)
        # Not `add`: even at the limit the pass must begin, so that it can be dropped whole.
        self.trace.events.append(Event("deepen", self.root, depth=depth))

    def arrive(self, state: State, path: Path, depth: float, alpha: Bound, beta: Bound) -> None:
        if path:
            parent, (_, move) = self.open[-1].node, path
            node = self.trace.add_node(parent, move, state, _odds(parent.state, move))
        else:
            node = self.root or self.trace.add_node(None, None, state)
        left = None if depth == inf else int(depth)
        self.arrival = Event("enter", node, alpha=alpha, beta=beta, depth=left)

    def enter(self) -> None:
        self.open.append(self._add(self.arrival))

    def score(self, value: Value, guessed: bool) -> None:
        kind = "estimate" if guessed else "leaf"
        self.answer = self._add(self.arrival._replace(kind=kind, value=value, bound="="))

    def store(self, key: Hashable) -> None:
        self.sources[key] = self.answer

    def recall(self, key: Hashable) -> None:
        old = self.sources[key]
        self.answer = self._add(
            self.arrival._replace(kind="table", value=old.value, bound=old.bound, source=old.node)
        )

    def update(self, best: Value, alpha: Bound = None, beta: Bound = None) -> None:
        now, child = self.open[-1], self.answer.node
        if best != now.value:
            now = now._replace(value=best, best=child, bound="")
        if alpha is not None:
            # The best so far bounds the node only if that child is really worth so much.
            # Such a child also replaces one that tied with it, but may be worth less.
            sure = "≥" if now.node.state.to_move == 0 else "≤"
            if self.answer.value == best and self.answer.bound in ("=", sure):
                now = now._replace(bound=sure, best=now.best if now.bound else child)
            now = now._replace(alpha=alpha, beta=beta)
        self.open[-1] = self._add(now._replace(kind="update", child=child))

    def weigh(self, odds: Number, value: Value, total: Value) -> None:
        now, child = self.open[-1], self.answer.node
        likeliest = child if all(odds > earlier for earlier, _ in now.terms) else now.best
        terms = (*now.terms, (odds, value))
        now = now._replace(kind="weigh", child=child, value=total, terms=terms, best=likeliest)
        self.open[-1] = self._add(now)

    def cut(self, moves: Sequence[Move]) -> None:
        now = self.open[-1]
        pruned = [self.trace.add_node(now.node, move, now.node.state.after(move)) for move in moves]
        for node in pruned:
            node.pruned = True
        self.open[-1] = self._add(now._replace(kind="cut", pruned=tuple(pruned)))

    def leave(self) -> None:
        now = self.open.pop()
        bound = self._final_bound(now)
        self.answer = self._add(now._replace(kind="return", bound=bound, child=None, pruned=()))

    def _final_bound(self, now: Event) -> str:
        if now.alpha is None or now.node.state.to_move == CHANCE:
            return "="
        sure, other = ("≥", "≤") if now.node.state.to_move == 0 else ("≤", "≥")
        if now.kind == "cut" or self.answer.bound == sure:
            return sure
        return "=" if now.bound == sure else other

    def _add(self, event: Event) -> Event:
        self.trace.add(event)
        event.node.steps.append(len(self.trace.events) - 1)
        return event


class SimulationRecorder:
    """For MCTS. It follows each simulation down a tree with a node for each line of moves."""

    def __init__(self, trace: Trace, start: State) -> None:
        self.trace = trace
        self.node = trace.add_node(None, None, start)
        self.below: dict[tuple[int, Move], TraceNode] = {}
        self.state = start  # at that node, in this simulation
        self.simulation = self.ply = 0

    def begin(self, state: State) -> None:
        self.node, self.state, self.ply = self.trace.nodes[0], state, 0
        self.simulation += 1

    def move(
        self, move: Move, after: State, candidates: Mapping[Move, Candidate], spread: float
    ) -> None:
        key = (self.node.index, move)
        if key not in self.below:
            self.below[key] = self.trace.add_node(self.node, move, after, _odds(self.state, move))
        child = self.below[key]
        if candidates:
            in_order = tuple(candidates[move] for move in self.state.moves())
            self._add("select", child=child, candidates=in_order, spread=spread)
        else:
            self._add("roll" if self.state.to_move == CHANCE else "expand", child=child)
        self.node, self.state = child, after
        self.ply += 1

    def finish(self, played: Sequence[Move], end: State, value: Value) -> None:
        moves = tuple(played[self.ply :])
        self._add("rollout", moves=moves, end=end, value=value, guessed=not end.is_over)
        self._add("backup", value=value)
        for node in self.trace.line(self.node):
            node.steps.append(len(self.trace.events) - 1)
            means, visits = node.means[-1] if node.means else value, len(node.steps)
            node.means.append(
                tuple(float(m + (v - m) / visits) for m, v in zip(means, value, strict=True))
            )

    def is_full(self) -> bool:
        """Whether there may be no room for another simulation."""
        return len(self.trace.events) > MOST_EVENTS * 0.9

    def _add(self, kind: str, **details: Any) -> None:
        now = Event(kind, self.node, simulation=self.simulation, state=self.state, **details)
        self.trace.add(now)
