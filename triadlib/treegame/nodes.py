"""A typed tree, checked and laid out as a flat list, so that no depth needs recursion."""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple

from triadlib.core.errors import GameError, TooLarge
from triadlib.core.lookup import player_index
from triadlib.core.rounding import finite, has_floats, unrounded, with_errors
from triadlib.core.state import CHANCE, Move
from triadlib.core.words import clipped, counted, quoted
from triadlib.treegame.branches import (
    Branching,
    branches_of,
    branches_out,
    first_leaf,
    has_more_nodes,
    odds_of,
)
from triadlib.treegame.stages import is_stage, size_of, spelled_out

MOST_NODES = 1_000_000


class TypedNode(NamedTuple):
    """Nodes are numbered depth first, from the root at 0."""

    parent: int
    text: str  # of the move that leads here
    mover: int  # at a leaf, whoever would have been next
    children: dict[Move, int]
    info: Hashable = None
    odds: tuple[Fraction, ...] = ()
    payoffs: tuple[int | Fraction, ...] = ()


Typed = dict[int, TypedNode]  # by number, before any rounding errors were taken out


def with_rounding_errors(nodes: list[TypedNode], typed: Typed) -> list[TypedNode]:
    """As the first release read the tree."""
    first = list(nodes)
    for number, node in typed.items():
        first[number] = node._replace(payoffs=tuple(map(_plain, with_errors(node.payoffs))))
    return first


def path_to(nodes: Sequence[TypedNode], number: int) -> list[int]:
    """The nodes on the way to this one, leaving out the root."""
    path = []
    while number:
        path.append(number)
        number = nodes[number].parent
    return path[::-1]


def place(texts: Sequence[str]) -> str:
    """'In → Fight', with the middle of a long path left out."""
    steps = [clipped(text, 30) for text in texts]
    if len(steps) > 10:
        steps[4:-4] = [f"({len(steps) - 8:,} more)"]
    return " → ".join(steps) or "the root"


class Builder:
    """Turns lists, dicts, tuples, `node`s and stages into `players` and `nodes`."""

    def __init__(self, tree: object, players: Sequence[str] | int | None) -> None:
        if has_more_nodes(tree, MOST_NODES, size_of):
            raise TooLarge(
                f"The tree has more than {MOST_NODES:,} nodes. "
                "Write so large a game as a subclass of tl.State."
            )
        self.players = player_names(_usual_names(tree) if players is None else players)
        self.nodes: list[TypedNode] = []
        self.typed: Typed = {}
        self._first_with: dict[tuple[int, Hashable], int] = {}  # by mover and info
        above: dict[int, object] = {}  # what the present node lies inside, by id
        waiting: list[tuple[object, int, Move, int, int]] = [(tree, -1, "", 0, 0)]
        while waiting:
            typed, parent, move, due, depth = waiting.pop()
            while len(above) > depth:
                above.popitem()
            number = len(self.nodes)
            if number:
                self.nodes[parent].children[move] = number
            self.nodes.append(TypedNode(parent, str(move), due, {}))
            try:
                if id(typed) in above:
                    raise ValueError("the tree contains itself, so it never ends.")
                branches = self._fill(typed)
            except ValueError as error:
                kind = TooLarge if isinstance(error, TooLarge) else GameError
                raise kind(f"At {self._place(number)}: {error}") from None
            above[id(typed)] = typed
            mover = self.nodes[number].mover
            due = due if mover == CHANCE else (mover + 1) % len(self.players)
            waiting += [(branches[m], number, m, due, depth + 1) for m in reversed(branches)]
        self._make_exact()

    def _make_exact(self) -> None:
        """Last, since a float is judged beside all of that player's payoffs."""
        leaves = {number: node.payoffs for number, node in enumerate(self.nodes) if node.payoffs}
        if all(type(payoff) is int for payoffs in leaves.values() for payoff in payoffs):
            return
        self.typed |= {n: self.nodes[n] for n, payoffs in leaves.items() if has_floats(payoffs)}
        by_player = [map(_plain, unrounded(own)) for own in zip(*leaves.values(), strict=True)]
        for number, payoffs in zip(leaves, zip(*by_player, strict=True), strict=True):
            self.nodes[number] = self.nodes[number]._replace(payoffs=payoffs)

    def _fill(self, typed: object) -> dict[Move, object]:
        """Complete the newest node, and give what its moves lead to."""
        parent, text, due, children = self.nodes[-1][:4]
        if is_stage(typed):
            typed = spelled_out(typed, self.players, self._texts(len(self.nodes) - 1))
        if not isinstance(typed, Branching):
            if not branches_out(typed):
                self.nodes[-1] = TypedNode(
                    parent, text, due, children, payoffs=self._payoffs(typed)
                )
                return {}
            typed = Branching(None, typed)
        branches = branches_of(typed.branches)
        mover = due if typed.player is None else self._mover(typed.player)
        if mover == CHANCE and typed.info is not None:
            raise ValueError("chance has no info. Give it to the nodes of the player who moves.")
        if mover != CHANCE and typed.odds is not None:
            raise ValueError("only chance has odds. Write tl.node(tl.CHANCE, ..., odds=...).")
        odds = odds_of(typed.odds, list(branches)) if mover == CHANCE else ()
        self.nodes[-1] = TypedNode(parent, text, mover, children, typed.info, odds)
        if typed.odds is not None:
            with suppress(ValueError):  # odds that were refused then are in no file
                first = odds_of(typed.odds, list(branches), with_errors)
                self.typed[len(self.nodes) - 1] = self.nodes[-1]._replace(odds=first)
        if typed.info is not None:
            branches = self._as_in_its_set(branches, mover, typed.info)
        children.update(dict.fromkeys(branches, -1))
        return branches

    def _as_in_its_set(self, branches: dict[Move, object], mover: int, info: Hashable) -> Any:
        """The branches, in the order of the first node with this info: order must tell nothing."""
        try:
            first = self._first_with.setdefault((mover, info), len(self.nodes) - 1)
        except TypeError:
            raise ValueError(f"info must be text, a number or a tuple: {quoted(info)}.") from None
        moves = self.nodes[first].children or branches
        if set(moves) != set(branches):
            raise ValueError(
                f"the moves are {quoted(list(branches))}, but at {self._place(first)}, which has "
                f"the same info, {quoted(info)}, they are {quoted(list(moves))}. "
                "Give both nodes the same moves, or different info."
            )
        return {move: branches[move] for move in moves}

    def _mover(self, player: Any) -> int:
        if hasattr(player, "__index__") and player == CHANCE:
            return CHANCE
        complaint = f"there is no player {quoted(player)}. Give tl.CHANCE, or one of the players"
        return player_index(player, self.players, complaint)

    def _payoffs(self, leaf: object) -> tuple[Any, ...]:
        count = len(self.players)
        if isinstance(leaf, tuple) and any(map(_has_parts, leaf)):
            raise ValueError("a tuple is a leaf, and holds only numbers. Put moves in [ ] or { }.")
        try:
            numbers = [finite(n) for n in (leaf if isinstance(leaf, tuple) else [leaf])]
        except TooLarge:
            raise
        except ValueError as error:
            raise ValueError(
                f"{error} A leaf is a number or a tuple of numbers; "
                "a choice is a list, a dict or a tl.node; a stage is a MatrixGame or a TreeGame."
            ) from None
        if not isinstance(leaf, tuple) and count == 2:
            numbers.append(-numbers[0])
        if len(numbers) != count:
            raise ValueError(
                f"the leaf {quoted(leaf)} has {counted(len(numbers), 'payoff')}, but the game has "
                f"{counted(count, 'player')}. Give a tuple with one number per player."
            )
        return tuple(numbers)

    def _place(self, number: int) -> str:
        return place(self._texts(number))

    def _texts(self, number: int) -> tuple[str, ...]:
        return tuple(self.nodes[step].text for step in path_to(self.nodes, number))


def _plain(payoff: Fraction) -> int | Fraction:
    """Whole payoffs print better as ints, and add up faster."""
    return payoff.numerator if payoff.denominator == 1 else payoff


def _has_parts(typed: object) -> bool:
    return type(typed) is not int and (isinstance(typed, tuple | Branching) or branches_out(typed))


def _usual_names(tree: object) -> tuple[str, ...] | int:
    """The first leaf says how many players there are, or the first stage who they are."""
    leaf = first_leaf(tree)
    if is_stage(leaf):
        return tuple(getattr(leaf, "players", ())) or 2
    return (len(leaf) or 2) if isinstance(leaf, tuple) else ("Max", "Min")


def player_names(players: object) -> tuple[str, ...]:
    if type(players) is int and 0 < players <= MOST_NODES:
        return tuple(f"Player {number + 1}" for number in range(players))
    if isinstance(players, list | tuple) and players and all(isinstance(p, str) for p in players):
        return tuple(players)
    raise GameError(f'players must be names, such as ("Ann", "Bob"), not {quoted(players)}.')
