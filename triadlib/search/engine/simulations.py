"""Around MCTS's four phases: its options, its nodes, the loop of simulations and the result."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from math import inf, log
from random import Random
from time import monotonic
from typing import TypeAlias

from triadlib.core.contract.checks import checked_after, checked_moves, checked_view
from triadlib.core.errors import GameError, TooLarge
from triadlib.core.state import CHANCE, Move, State, random_move
from triadlib.core.words import checked_seed, quoted, whole_number
from triadlib.search.engine.guards import (
    CHECKED_STATES,
    check_amount,
    check_estimate,
    check_start,
    determinize,
    explain,
    leaf_value,
    one_step_value,
)
from triadlib.search.engine.recorders import SimulationRecorder
from triadlib.search.engine.trace import Candidate, Estimate, Trace, Value
from triadlib.search.result import MctsResult

MOST_SIMULATIONS = 2_000_000  # each adds a node of about 300 bytes
MOST_KEPT = 10_000  # states, which may be large. The earliest are met most often.
LONGEST = 2_000  # moves in a rollout: some games never end
LONG_GAME = 60  # moves of random play. After more, its result says less than an estimate does.
CHECKED_SIMULATIONS = frozenset({1, 16, 256, 4096})
GREEDY_ROLLOUT = 16  # moves, chance's included, in the rollouts of such a long game
TRIAL = 20  # simulations, of which one must reach an end if the game has no estimate


@dataclass(frozen=True)
class Settings:
    """The options of `mcts` that a bot shares, checked."""

    simulations: int | None
    seconds: float | None
    exploration: float
    rollout: int | None
    estimate: Estimate | None

    def __post_init__(self) -> None:
        if self.simulations is not None:
            many = whole_number("simulations", self.simulations, 1) > MOST_SIMULATIONS
            if many and self.seconds is None:
                raise TooLarge(
                    f"MCTS runs at most {MOST_SIMULATIONS:,} simulations, since its tree must fit "
                    "in memory. Ask for fewer, or give seconds=."
                )
        if self.seconds is not None:
            check_amount("seconds", self.seconds)
        if self.rollout is not None and whole_number("rollout", self.rollout, 0) > 50 * LONGEST:
            raise TooLarge(f"A rollout may have at most {50 * LONGEST:,} moves. Ask for fewer.")
        check_amount("exploration", self.exploration, zero=True)
        check_estimate(self.estimate)


class MctsNode:
    """A move in the tree, and the position that it leads to."""

    __slots__ = (
        *("move", "visits", "total", "mean"),
        *("state", "player", "is_over", "untried", "children", "choices"),
    )
    # These are filled in when a simulation first enters the node, which most never see.
    player: int
    is_over: bool
    untried: list[Move]

    def __init__(self, move: Move = None) -> None:
        self.move, self.visits = move, 0
        self.total = self.mean = 0.0  # what the maker of the move earned over its visits
        self.state: State | None = None  # if it is kept
        self.children: dict[Move, MctsNode] = {}
        self.choices = 0  # the children's visits, added up


Choices: TypeAlias = list[tuple[MctsNode, MctsNode]]


class Simulations:
    """One run of MCTS. A subclass writes `iterate` and `ucb`."""

    iterate: Callable[[MctsNode, State], Value]
    ucb: Callable[[float, int, float, float], float]

    def __init__(self, start: State, settings: Settings, seed: int, trace: bool) -> None:
        self.over = not check_start(start)
        self.start = self.origin = start  # the origin is where this simulation starts
        self.settings = settings
        self.exploration = float(settings.exploration)
        self.estimate = settings.estimate
        self.rng = Random(checked_seed(seed))
        self.trace = SimulationRecorder(Trace("mcts"), start) if trace else None
        self.root = MctsNode()
        self.sets: dict[tuple[int, Hashable], tuple[MctsNode, set[Move]]] = {}
        self.played: list[Move] = []
        self.totals: dict[Move, list[float]] = {}  # every player's payoffs, by the first move
        self.met: set[MctsNode] = set()  # the information sets of this simulation
        self.count = self.visited = self.chance_nodes = self.kept = 0
        self.has_ended = False

    def run(self) -> MctsResult:
        simulations, seconds = self.settings.simulations, self.settings.seconds
        most = min(simulations or (MOST_SIMULATIONS if seconds else 1000), MOST_SIMULATIONS)
        deadline = monotonic() + seconds if seconds else inf
        try:
            self.prepare()
            while self.count < (1 if self.over else most):
                self.once()
                if seconds and (monotonic() > deadline or (self.trace and self.trace.is_full())):
                    break
            return self.result()
        except Exception as error:
            explain(error, self.origin, self.played)
        finally:  # a notebook keeps the last traceback, and with it all that this object holds
            self.root, self.sets, self.trace = MctsNode(), {}, None

    def prepare(self) -> None:
        start = self.start
        self.mover = None if self.over or start.to_move == CHANCE else start.to_move
        self.secrets = start.has_secrets
        if self.secrets and not self.over:
            # Always drawn, since it refuses a game that has no resample().
            self.origin = determinize(start, self.mover or 0, self.rng)
            if self.mover is None:  # nobody is choosing, so there is nobody to hide things from
                self.origin = start
            else:
                self.root = self.information_set(start, start.moves())
        self.lowest = [inf] * len(start.players)
        self.highest = [-inf] * len(start.players)
        self.spreads = [1.0] * len(start.players)
        self.can_guess = bool(self.estimate) or type(start).estimate is not State.estimate
        self.rollout, self.greedy = self.settings.rollout or 0, False
        if self.settings.rollout is None:
            if not (self.can_guess and (start._is_long() or self.is_long())):
                self.rollout = LONGEST
            elif not self.secrets:  # an estimate may know what the player to move does not
                self.rollout, self.greedy = GREEDY_ROLLOUT, True
        if self.trace:
            self.trace.trace.greedy = self.greedy
            self.trace.trace.exploration = self.exploration
            self.trace.trace.viewer = self.mover if self.secrets else None

    def is_long(self) -> bool:
        """Whether a random game from here has more than `LONG_GAME` moves."""
        state, rng = self.origin, self.rng
        for _ in range(LONG_GAME):
            if not state.moves():
                return False
            self.played.append(random_move(state, rng))
            state = state.after(self.played[-1])
        return True

    def once(self) -> None:
        self.played = []
        if self.secrets:
            self.met.clear()
            if self.mover is not None:
                self.origin = determinize(self.start, self.mover, self.rng)
        if self.trace:
            self.trace.begin(self.origin)
        value = self.iterate(self.enter(self.root, self.origin), self.origin)
        first = None if self.mover is None else self.played[0]
        totals = self.totals.get(first) or self.totals.setdefault(first, [0.0] * len(value))
        for player, payoff in enumerate(value):
            totals[player] += payoff
            if not self.lowest[player] <= payoff <= self.highest[player]:
                self.widen(player, float(payoff))
        self.count += 1
        self.visited += len(self.played) + 1
        if self.count <= TRIAL:
            self.check_ends()
        if self.count in CHECKED_SIMULATIONS:
            self.check_line()

    def widen(self, player: int, payoff: float) -> None:
        low = self.lowest[player] = min(self.lowest[player], payoff)
        high = self.highest[player] = max(self.highest[player], payoff)
        self.spreads[player] = high - low or 1.0

    def descend(self, node: MctsNode, child: MctsNode, state: State) -> tuple[MctsNode, State]:
        """Go along a move that is in the tree. Its state is kept, to be quick the next time."""
        if child.state is not None:
            self.played.append(child.move)
            return child, child.state
        state = self.play(node, child, state)
        if self.kept < MOST_KEPT and not (self.secrets or self.trace):
            child.state = state
            self.kept += 1
        return self.enter(child, state), state

    def play(self, node: MctsNode, child: MctsNode, state: State) -> State:
        self.played.append(child.move)
        following = state.after(child.move)
        if self.trace:
            selected = node.player != CHANCE and child.visits
            spread = self.spreads[node.player] if selected else 0.0
            candidates = self.candidates(node, spread) if selected else {}
            self.trace.move(child.move, following, candidates, spread)
        return following

    def candidates(self, node: MctsNode, spread: float) -> dict[Move, Candidate]:
        """The two terms of each move's UCB. The bonus is all that is left with nothing earned."""
        c, log_n = self.exploration * spread, log(node.choices)
        return {
            move: Candidate(move, child.visits, child.mean, self.ucb(0, child.visits, log_n, c))
            for move, child in node.children.items()
        }

    def enter(self, node: MctsNode, state: State) -> MctsNode:
        """The node that holds the figures for this state. With secrets, its information set's."""
        if self.secrets or not hasattr(node, "untried"):
            moves = state.moves()
            is_choice = bool(moves) and state.to_move != CHANCE
            if is_choice and self.secrets:  # a player must choose alike in states that look alike
                node = self.information_set(state, moves)
            node.player, node.is_over = state.to_move if moves else CHANCE, not moves
            node.untried = list(moves) if is_choice else []
            if node.children:  # an information set that was met before
                node.untried = [move for move in node.untried if move not in node.children]
        return node

    def informed_move(self, state: State, moves: Sequence[Move]) -> Move:
        """In a rollout: chance's move by its odds, or a player's best by the estimate."""
        if state.to_move == CHANCE:
            return state._roll(self.rng)
        if len(moves) == 1:
            return moves[0]
        return max(moves, key=lambda move: one_step_value(state, move, self.estimate))

    def score(self, end: State) -> Value:
        value = leaf_value(end, end.is_over, self.estimate)
        if self.trace:
            self.trace.finish(self.played, end, value)
        return value

    def check_line(self) -> None:
        state, line, self.played = self.origin, self.played, []
        for move in line[:CHECKED_STATES]:
            state = checked_after(state, move)
            self.played.append(move)
            checked_moves(state)

    def check_ends(self) -> None:
        self.has_ended |= len(self.played) < LONGEST
        blind = not self.can_guess and self.settings.rollout is None
        if blind and self.count == TRIAL and not self.has_ended:
            raise TooLarge(
                f"None of {TRIAL} random games ended within {LONGEST:,} moves, so MCTS learns "
                "nothing from them. If the game should have ended, make moves() return an empty "
                "list when it is over. If it is that long, write estimate(), or pass a larger "
                "rollout=."
            )

    def roll(self, node: MctsNode, state: State) -> MctsNode:
        """The node below chance's, for an outcome that is drawn by its odds."""
        if not node.children and self.chance_nodes < CHECKED_STATES:
            self.chance_nodes += 1
            checked_moves(state)
        if len(self.played) > 50 * LONGEST:
            raise GameError(
                "Chance keeps on moving, so this game may never end. "
                "Make after() hand the turn to a player."
            )
        move = state._roll(self.rng)
        if move not in node.children:
            node.children[move] = MctsNode(move)
        node.children[move].visits += 1
        return node.children[move]

    def information_set(self, state: State, moves: Sequence[Move]) -> MctsNode:
        """The one node for all the states that look like this one to the player to move."""
        player = state.to_move
        view = checked_view(state, player)
        node, known = self.sets.setdefault((player, view), (MctsNode(), set(moves)))
        if known != set(moves):
            raise GameError(
                f"view({player}) hides which moves are legal: two states have the view "
                f"{quoted(view)}, but not the same moves. Add to the view what the moves depend on."
            )
        if node in self.met:
            # The view has come round again. Its figures do not change until the backup, so the
            # same choices would follow for ever: a fresh node ends the descent.
            return MctsNode()
        self.met.add(node)
        return node

    def result(self) -> MctsResult:
        root = {}
        if self.mover is not None:
            for move in self.start.moves():
                if child := self.root.children.get(move):
                    root[move] = (child.visits, child.mean)
        best = max(root, key=root.__getitem__, default=None)  # by visits, and then by mean
        total, visits = self.totals[best], root[best][0] if root else self.count
        return MctsResult(
            move=best,
            value=tuple(self.start.payoffs() if self.over else (float(t) / visits for t in total)),
            line=self.principal_line(best),
            leaves=self.count,
            nodes=self.visited,
            exact=self.over,
            _algorithm="mcts",
            _state=self.start,
            _trace=self.trace.trace if self.trace else None,
            _root=root,
        )

    def principal_line(self, best: Move) -> tuple[Move, ...]:
        """The most visited moves. With secrets only the first is sure to be legal."""
        if self.mover is None:
            return ()
        line, node = [best], self.root.children[best]
        while node.children and not self.secrets:
            node = max(node.children.values(), key=lambda child: (child.visits, child.total))
            line.append(node.move)
        return tuple(line)
