"""The record of a search, step by step: `result._trace`, or `None` if it was not traced.

A `Trace` has `nodes` and `events`. A step is an index into `events`. Any step can be drawn
without replaying those before it:

- a node is there once `node.born <= step`, and `trace.children(node, step)` lists those below it;
- `trace.latest(node, step)` is the last event that changed the node, and holds all that is known
  of it by then (for MCTS, `trace.tally(node, step)` gives its visits and means);
- `trace.root(step)` is the top of the tree, and `trace.line(node)` the nodes down to this one;
- `trace.cuts` and `trace.passes` are the sorted steps of the "cut" and "deepen" events.

A `value` is always a tuple, one number per player. In alpha-beta, player 0 maximises `value[0]`
and player 1 minimises it; `alpha`, `beta` and `bound` speak of `value[0]`. A `bound` is a true
statement about the node: "=", "≥", "≤", or "" while the value is only the best or the sum so far.
After an update with no `bound` in alpha-beta, `best` is only the child with the best bound.

Minimax and alpha-beta. Every event has the node's `alpha` and `beta` (`None` in minimax), the
`depth` that is left (`None` for no limit), and its `value`, `bound`, `best` and `terms` so far.

| kind | what happened at `node` |
|---|---|
| deepen | A pass of iterative deepening begins, to `depth`. `node` is its own, new root. |
| enter | The search arrived at a node that it will look below. `value` is `None`. |
| leaf | It arrived where the game is over. `value` is the payoffs. There is no enter or return. |
| estimate | It arrived at the depth limit. `value` is a guess. There is no enter or return. |
| table | It arrived at a position in the table. `source` is the node where that was worked out. |
| update | `child` has answered. It is the best so far if `best is child`. α and β are new. |
| weigh | At chance, `child` has answered. `terms`: each (odds, value) so far. `value`: their sum. |
| cut | α and β have met, so the nodes in `pruned` (never none) are born greyed, and not searched. |
| return | The node is finished. Following `best` down from the root gives the principal line. |

MCTS. A simulation is any number of selects and rolls, an expand (unless it came to the end of the
game first), a rollout and a backup. Every event has the number of its `simulation`, from 1, and
the `state` at `node` in this simulation. With secrets, states are the searcher's guesses: draw them
for `trace.viewer`. The candidates' figures are then those of the mover's information set.

| kind | what happened |
|---|---|
| select | At `node`, the best of the `candidates` was taken, and led to `child`. |
| roll | At `node`, chance drew the move to `child`, which may be born now. |
| expand | At `node`, a move was tried for the first time, and led to `child`. |
| rollout | From `node`, random `moves` led to `end`, worth `value` (a guess, if `guessed`). |
| backup | `value` was added to each node from `node` up to the root. |

If `trace.greedy`, the players' moves in a rollout are not random: each is the best by the estimate.

A candidate's `mean` is the mover's mean payoff, and its UCB is `mean + bonus`, where
`bonus = exploration × spread × √(ln visits of all the candidates / visits of this one)`.
`exploration` is `result._trace.exploration`; `spread`, on the event, is the range of payoffs seen.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from triadlib.core.errors import TooLarge
from triadlib.core.state import Move, Number, State

if TYPE_CHECKING:
    from pandas import DataFrame

Value: TypeAlias = tuple[Number, ...]
Estimate: TypeAlias = Callable[[State], Sequence[Number]]  # an evaluation function

MOST_EVENTS = 200_000


@dataclass(slots=True, eq=False, repr=False)
class TraceNode:
    index: int  # in trace.nodes
    parent: TraceNode | None
    move: Move  # from the parent
    state: State
    odds: Number | None  # of that move, if it was chance's
    born: int
    pruned: bool = False
    children: list[TraceNode] = field(default_factory=list)  # in the order of their birth
    steps: list[int] = field(default_factory=list)  # of the events that changed it
    means: list[Value] = field(default_factory=list)  # in MCTS: after each of those steps

    def __repr__(self) -> str:
        return f"<Node {self.index}>"


class Candidate(NamedTuple):
    move: Move
    visits: int
    mean: float
    bonus: float


class Event(NamedTuple):
    kind: str
    node: TraceNode
    value: Value | None = None
    child: TraceNode | None = None
    # Minimax and alpha-beta:
    bound: str = ""
    alpha: Number | None = None
    beta: Number | None = None
    depth: int | None = None
    best: TraceNode | None = None
    terms: tuple[tuple[Number, Value], ...] = ()
    pruned: tuple[TraceNode, ...] = ()
    source: TraceNode | None = None
    # MCTS:
    simulation: int = 0
    state: State | None = None
    candidates: tuple[Candidate, ...] = ()
    spread: float = 0.0
    moves: tuple[Move, ...] = ()
    end: State | None = None
    guessed: bool = False


class Trace:
    def __init__(self, algorithm: str, estimate: Estimate | None = None) -> None:
        self.algorithm = algorithm  # "minimax", "alphabeta" or "mcts"
        self.estimate = estimate  # so that a picture can give the leaves that were pruned
        self.nodes: list[TraceNode] = []
        self.events: list[Event] = []
        self.cuts: list[int] = []
        self.passes: list[int] = []
        self.prune_ties = True
        self.exploration = 0.0
        self.greedy = False  # whether rollouts follow the estimate, and not the dice
        self.viewer: int | None = None

    def root(self, step: int) -> TraceNode:
        begun = bisect_right(self.passes, step)
        return self.events[self.passes[begun - 1]].node if begun else self.nodes[0]

    def children(self, node: TraceNode, step: int) -> list[TraceNode]:
        return [child for child in node.children if child.born <= step]

    def latest(self, node: TraceNode, step: int) -> Event | None:
        count = bisect_right(node.steps, step)
        return self.events[node.steps[count - 1]] if count else None

    def tally(self, node: TraceNode, step: int) -> tuple[int, Value | None]:
        """In MCTS: the node's visits, and each player's mean payoff over them."""
        visits = bisect_right(node.steps, step)
        return visits, node.means[visits - 1] if visits else None

    def line(self, node: TraceNode) -> list[TraceNode]:
        nodes = [node]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    def path(self, node: TraceNode) -> tuple[str, ...]:
        return tuple(str(step.move) for step in self.line(node)[1:])

    def add_node(
        self, parent: TraceNode | None, move: Move, state: State, odds: Number | None = None
    ) -> TraceNode:
        """A node that is born with the next event."""
        node = TraceNode(len(self.nodes), parent, move, state, odds, len(self.events))
        self.nodes.append(node)
        if parent:
            parent.children.append(node)
        return node

    def add(self, event: Event) -> None:
        if max(len(self.events), len(self.nodes)) >= MOST_EVENTS:
            smaller = "fewer simulations" if self.algorithm == "mcts" else "a smaller depth="
            raise TooLarge(
                f"A trace holds at most {MOST_EVENTS:,} steps, and this search takes more. "
                f"Try {smaller}, start later in the game, or leave out trace=True."
            )
        if event.kind == "cut":
            self.cuts.append(len(self.events))
        self.events.append(event)

    def drop_last_pass(self) -> None:
        step = self.passes.pop()
        del self.nodes[self.events[step].node.index :]
        del self.events[step:]
        del self.cuts[bisect_right(self.cuts, step) :]

    def frame(self) -> DataFrame:
        """A row per step. Numbers stay as they are, so that a `Fraction` is still exact."""
        from pandas import DataFrame

        paths: list[tuple[str, ...]] = []
        for node in self.nodes:
            paths.append((*paths[node.parent.index], str(node.move)) if node.parent else ())
        events, mcts = self.events, self.algorithm == "mcts"
        pruning = self.algorithm == "alphabeta"
        columns: dict[str, list[object]] = {
            "path": [paths[((mcts and e.child) or e.node).index] for e in events],
            "event": [e.kind for e in events],
            "alpha": [e.alpha for e in events],
            "beta": [e.beta for e in events],
            "value": [e.value[0] if pruning and e.value else e.value for e in events],
        }
        if pruning:
            columns["bound"] = [e.bound for e in events]
        if mcts:
            columns["simulation"] = [e.simulation for e in events]
        return DataFrame(columns, dtype=object).rename_axis("step")

    def __repr__(self) -> str:
        return f"<Trace of {self.algorithm}: {len(self.events):,} steps>"
