"""The extensive form: any `State`, walked once into a plain table of nodes and information sets.

Nodes are listed depth first, so a loop over `tree.nodes` meets parents before their children, and
a loop over `reversed(tree.nodes)` children before their parents. Nothing needs recursion.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, TypeAlias

from triadlib.core.contract.checks import checked_after, checked_moves
from triadlib.core.errors import GameError, TooLarge
from triadlib.core.progress import progress
from triadlib.core.rounding import Reading, unrounded
from triadlib.core.state import CHANCE, Move, State
from triadlib.core.tree_size import ASK_AT, is_too_large
from triadlib.core.words import clipped, listed, quoted
from triadlib.theory.matrix.game import MatrixGame

MOST_NODES = 1_000_000
MOST_DEPTH = 2_000
MOST_STEPS = 30_000_000  # the depths of all nodes together: keys take memory in proportion
_WATCHED = 50  # nodes whose after() is watched for changing its state, which is slow to check
_LISTS = (tuple, list, range)
ADVICE = "Start from a position nearer the end, or use a search such as tl.mcts."
ENDLESS = (
    f"This game can last more than {MOST_DEPTH:,} moves, and may never end, so its whole tree "
    "cannot be listed. Limit its turns, or use a search such as tl.mcts."
)

Key: TypeAlias = tuple[int, Hashable]  # (player, their view), or (player, the move texts so far)


@dataclass(slots=True, eq=False, repr=False)
class InfoSet:
    """The nodes that a player cannot tell apart."""

    number: int  # its place in `ExtensiveForm.sets`
    key: Key
    player: int
    moves: tuple[Move, ...]
    nodes: list[GameNode] = field(default_factory=list)


@dataclass(slots=True, eq=False, repr=False)
class GameNode:
    """A player's node has `info`, chance's has `odds`, and a leaf has `payoffs`."""

    number: int  # its place in `ExtensiveForm.nodes`
    state: State
    parent: GameNode | None
    branch: int  # which of its parent's moves leads here
    depth: int
    chance_reach: Fraction  # the probability that chance does its part on the way here
    moves: tuple[Move, ...] = ()
    children: list[GameNode] = field(default_factory=list)  # one for each move
    info: InfoSet | None = None
    odds: tuple[Fraction, ...] = ()  # one for each move; they add up to exactly 1
    payoffs: tuple[Fraction, ...] = ()

    def path(self) -> list[tuple[GameNode, int]]:
        """The nodes on the way here, each with the branch that was taken."""
        steps, node = [], self
        while node.parent:
            steps.append((node.parent, node.branch))
            node = node.parent
        return steps[::-1]

    def history(self) -> tuple[str, ...]:
        """The texts of the moves that lead here, chance's included."""
        return tuple([str(node.moves[branch]) for node, branch in self.path()])

    def place(self) -> str:
        """'after a, b', for a message."""
        return place_of(self.history())


def place_of(history: Sequence[str]) -> str:
    return f"after {clipped(', '.join(history), 200)}" if history else "at the start"


class Sequences:
    """One player's sequences: each is a list of their own choices on the way to some node.

    They are numbered, each after the one that it extends. Number 0 is the empty sequence.
    """

    def __init__(self, tree: ExtensiveForm, player: int) -> None:
        self.to_node = [0] * len(tree.nodes)  # the sequence that leads to each node
        self.count = 1
        # A sequence and the set met next, to the first of its extensions: one for each move.
        self.extensions: dict[tuple[int, InfoSet], int] = {}
        for node in tree.nodes:
            sequence, step = self.to_node[node.number], 0
            if node.info and node.info.player == player:
                if (sequence, node.info) not in self.extensions:
                    self.extensions[sequence, node.info] = self.count
                    self.count += len(node.moves)
                sequence, step = self.extensions[sequence, node.info], 1
            for child in node.children:
                self.to_node[child.number] = sequence + step * child.branch


class ExtensiveForm:
    """The whole game from a state on. It raises `GameError` or `TooLarge` if it cannot be had."""

    _stored_name = "Tree"

    def __init__(
        self, start: State, most_nodes: int = MOST_NODES, read: Reading = unrounded
    ) -> None:
        require_tree(start)
        self.start, self._read = start, read
        self.players = tuple(map(str, start.players))
        self.has_secrets = bool(start.has_secrets)
        self.nodes: list[GameNode] = []
        self.leaves: list[GameNode] = []
        self.sets: list[InfoSet] = []  # in the order in which they are first met
        self.by_key: dict[Key, InfoSet] = {}
        self._outcomes: dict[Any, tuple[Any, ...]] = {}  # equal leaves share one tuple
        self._checked_moves: set[tuple[Move, ...]] = set()
        self._sequences: dict[int, Sequences] = {}
        self._walk(most_nodes)
        self._make_exact()

    def sets_of(self, player: int) -> list[InfoSet]:
        return [info for info in self.sets if info.player == player]

    def decisions_of(self, player: int) -> list[InfoSet]:
        """The player's sets with more than one move, from the top of the tree down."""
        sets = [info for info in self.sets_of(player) if len(info.moves) > 1]
        return sorted(sets, key=lambda info: info.nodes[0].depth)

    def sequences(self, player: int) -> Sequences:
        if player not in self._sequences:
            self._sequences[player] = Sequences(self, player)
        return self._sequences[player]

    def is_constant_sum(self) -> bool:
        """Whether the payoffs always add up to the same, up to the rounding of floats."""
        sums = [sum(payoffs) for payoffs in self._outcomes.values()]
        return (max(sums) - min(sums)) * 10**12 <= self.largest_payoff()

    def largest_payoff(self) -> Fraction:
        """In size, whatever its sign."""
        return max(abs(payoff) for payoffs in self._outcomes.values() for payoff in payoffs)

    def why_not_perfect_recall(self, player: int | None = None) -> str | None:
        """What this player, or any player, forgets. `None` if they have perfect recall."""
        for info in self.sets if player is None else self.sets_of(player):
            to_node, first = self.sequences(info.player).to_node, info.nodes[0]
            for other in info.nodes:
                if to_node[other.number] != to_node[first.number]:
                    return (
                        f"{self.players[info.player]} has the same view, {quoted(info.key[1])}, "
                        f"{first.place()} and {other.place()}, and so has forgotten "
                        f"{_forgotten(info.player, first, other)}."
                    )
        return None

    def require_perfect_recall(self, tool: str, player: int | None = None) -> None:
        if reason := self.why_not_perfect_recall(player):
            raise GameError(
                f"{tool} needs perfect recall, and this game lacks it. {reason} "
                "Let view(player) hold all that the player has seen and done."
            )

    def _walk(self, most_nodes: int) -> None:
        waiting = [GameNode(0, self.start, None, 0, 0, Fraction(1))]
        steps = 0
        with progress("Walking the tree") as bar:
            while waiting:
                node = waiting.pop()
                node.number = walked = len(self.nodes)
                self.nodes.append(node)
                try:
                    self._fill_in(node)
                    self._grow(node)
                except GameError as error:
                    raise GameError(f"{error} This was {node.place()}.") from None
                waiting += reversed(node.children)
                if node.depth > MOST_DEPTH:
                    raise TooLarge(ENDLESS)
                if (steps := steps + node.depth) > MOST_STEPS:
                    raise TooLarge(f"This game has too many long lines of play to list. {ADVICE}")
                is_check = walked % 1000 == 0
                if walked + len(waiting) >= most_nodes or (
                    walked in ASK_AT and is_too_large(self.start, most_nodes, walked)
                ):
                    raise TooLarge(f"This game's tree has over {most_nodes:,} nodes. {ADVICE}")
                if is_check:
                    bar.update(1000)

    def _fill_in(self, node: GameNode) -> None:
        """Only what is new goes through `checked_moves`: that is slow, and most nodes repeat."""
        state = node.state
        moves = state.moves() if callable(state.moves) else None
        if not isinstance(moves, _LISTS):
            moves = checked_moves(state)
        if not moves:
            node.payoffs = self._payoffs(state)
            self.leaves.append(node)
        elif state.to_move == CHANCE:
            node.moves = tuple(checked_moves(state))
            node.odds = exact_odds(state, moves, self._read)
        else:
            node.info = self._info_set(node, tuple(moves))
            node.info.nodes.append(node)
            node.moves = node.info.moves

    def _grow(self, node: GameNode) -> None:
        for branch, move in enumerate(node.moves):
            state = watched_after(node.state, move, node.number)
            reach = node.chance_reach * node.odds[branch] if node.odds else node.chance_reach
            node.children.append(GameNode(0, state, node, branch, node.depth + 1, reach))

    def _payoffs(self, state: State) -> tuple[Any, ...]:
        given = state.payoffs()
        if isinstance(given, _LISTS):
            try:
                return self._outcomes[tuple(given)]
            except (KeyError, TypeError):
                pass
        checked_moves(state)
        return self._outcomes.setdefault(tuple(given), tuple(given))

    def _make_exact(self) -> None:
        """After the walk, since a float is judged beside all of that player's payoffs."""
        by_player = map(self._read, zip(*self._outcomes, strict=True))
        self._outcomes = dict(zip(self._outcomes, zip(*by_player, strict=True), strict=True))
        for leaf in self.leaves:
            leaf.payoffs = self._outcomes[leaf.payoffs]

    def _info_set(self, node: GameNode, moves: tuple[Move, ...]) -> InfoSet:
        state = node.state
        if not hasattr(state.to_move, "__index__") or not 0 <= state.to_move < len(self.players):
            checked_moves(state)
        player = int(state.to_move)
        key = (player, state.view(player) if self.has_secrets else node.history())
        try:
            info = self.by_key.get(key)
        except TypeError:
            raise GameError(
                f"view({player}) returned {quoted(key[1])}, which is unhashable. "
                "Use a tuple in place of a list or a dict, and a frozenset in place of a set."
            ) from None
        if info is None:
            self._check_if_new(state, moves)
            info = self.by_key[key] = InfoSet(len(self.sets), key, player, moves)
            self.sets.append(info)
        elif moves != info.moves and set(checked_moves(state)) != set(info.moves):
            raise GameError(
                f"{self.players[player]} has the same view, {quoted(key[1])}, in two places with "
                f"different moves: {_texts(info.moves)} {info.nodes[0].place()}, but "
                f"{_texts(moves)} here. Players know their own moves, so put what makes the "
                "difference into view(player)."
            )
        return info

    def _check_if_new(self, state: State, moves: tuple[Move, ...]) -> None:
        try:
            hash((state, moves))
        except TypeError:
            checked_moves(state)
        if moves not in self._checked_moves:
            self._checked_moves.add(tuple(checked_moves(state)))

    def __reduce__(self) -> tuple[Any, ...]:
        return ExtensiveForm, (self.start,)  # walked again: pickle would recurse along the links

    def __repr__(self) -> str:
        return (
            f"<ExtensiveForm of {len(self.nodes):,} nodes and {len(self.sets):,} information sets>"
        )


def require_tree(start: State) -> None:
    if isinstance(start, MatrixGame):
        raise GameError(
            "A MatrixGame has no tree. It has its own find_equilibrium() and equilibria(), and "
            "tl.repeated(game) plays it once, as a State."
        )
    checked_moves(start)


def watched_after(state: State, move: Move, walked: int) -> State:
    following = state.after(move) if walked >= _WATCHED else None
    return following if isinstance(following, State) else checked_after(state, move)


def exact_odds(
    state: State, moves: Sequence[Move], read: Reading = unrounded
) -> tuple[Fraction, ...]:
    given = state.odds()
    odds = read(given[move] for move in moves)
    total = sum(odds)  # floats may miss 1 by a hair
    return tuple(odds) if total == 1 else tuple(p / total for p in odds)


def _texts(moves: tuple[Move, ...]) -> str:
    return clipped(listed(quoted(str(move)) for move in moves), 120)


def _forgotten(player: int, one: GameNode, other: GameNode) -> str:
    ours, theirs = _own_choices(player, one), _own_choices(player, other)
    for (info, branch), (other_info, other_branch) in zip(ours, theirs, strict=False):
        if info is not other_info:
            views = (quoted(earlier.key[1]) for earlier in (info, other_info))
            return f"whether an earlier view was {listed(views, 'or')}"
        if branch != other_branch:
            moves = (quoted(str(info.moves[b])) for b in (branch, other_branch))
            return f"whether they played {listed(moves, 'or')}"
    return "how many moves they have made"


def _own_choices(player: int, node: GameNode) -> list[tuple[InfoSet, int]]:
    return [(n.info, branch) for n, branch in node.path() if n.info and n.info.player == player]
