"""The part of a game's tree that has been opened. States are made only when they are shown."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from triadlib.core.contract.blame import located
from triadlib.core.contract.checks import checked_after, checked_moves
from triadlib.core.numbers import shown
from triadlib.core.state import CHANCE, State, label_of
from triadlib.drawing.tree.scene import MORE, Edge, SceneNode, node_of

FEW = 12  # moves that a node shows at first, and adds each time that more are asked for
MOST_NODES = 400  # that are opened wholesale
_FULL = 600  # nodes, beyond which a click folds others to make room
_FITS = 32  # leaves that fit across a screen


class OpenNode:
    """A node of the tree. Where states are merged, `parent` is only the first of its parents."""

    def __init__(self, state: State, number: int, parent: OpenNode | None) -> None:
        self.state, self.number, self.parent = state, number, parent
        self.moves = located(checked_moves, state)
        self.depth: int = parent.depth + (parent.state.to_move != CHANCE) if parent else 0
        self.shown: set[int] = set()  # the indexes of the moves that are drawn; none when folded
        self.children: dict[int, OpenNode] = {}

    @property
    def way(self) -> list[int]:
        """The index of each move from the root, through the first parents."""
        if not self.parent:
            return []
        index = next(n for n, child in self.parent.children.items() if child is self)
        return [*self.parent.way, index]

    @cached_property
    def odds(self) -> list[str]:
        if not self.moves or self.state.to_move != CHANCE:
            return [""] * len(self.moves)
        odds = self.state.odds()
        return [shown(odds[move]) for move in self.moves]


class OpenTree:
    def __init__(self, state: State, merge: bool) -> None:
        self.root = OpenNode(state, 0, None)
        self.places = [self.root]
        self._by_state = {state: self.root} if merge else None

    def child(self, place: OpenNode, index: int) -> OpenNode:
        if index not in place.children:
            state = located(checked_after, place.state, place.moves[index])
            child = OpenNode(state, len(self.places), place)
            if self._by_state is not None:
                child = self._by_state.setdefault(child.state, child)
            if child.number == len(self.places):
                self.places.append(child)
            place.children[index] = child
        return place.children[index]

    def show(self, place: OpenNode, *indexes: int) -> None:
        for index in indexes:
            self.child(place, index)  # first, so that a broken game leaves the picture whole
        place.shown.update(indexes)

    def show_more(self, place: OpenNode) -> None:
        hidden = [index for index in range(len(place.moves)) if index not in place.shown]
        self.show(place, *(hidden if len(hidden) <= FEW + 1 else hidden[:FEW]))

    def show_way(self, way: Sequence[int]) -> list[OpenNode]:
        """Show a line of play, given as the index of each move. Gives its nodes, root first."""
        line = [self.root]
        for index in way:
            self.show(line[-1], index)
            line.append(line[-1].children[index])
        return line

    def walk(self) -> Iterator[OpenNode]:
        """Each visible node once, nearest first, with what is opened under it along the way."""
        found, seen = [self.root], {self.root}
        for place in found:
            yield place
            for child in (place.children[index] for index in sorted(place.shown)):
                if child not in seen:
                    seen.add(child)
                    found.append(child)

    def visible(self) -> list[OpenNode]:
        return list(self.walk())

    def way_to(self, goal: OpenNode, way: Sequence[int]) -> list[int]:
        """A visible way to a node, which keeps to the given one for as long as it can."""
        line = self.show_way(way)
        if goal in line:
            return list(way[: line.index(goal)])
        seen = set(line)
        for kept in reversed(range(len(line))):
            found = [(line[kept], list(way[:kept]))]
            for place, moves in found:
                for index in sorted(place.shown):
                    child = place.children[index]
                    if child is goal:
                        return [*moves, index]
                    if child not in seen:
                        seen.add(child)
                        found.append((child, [*moves, index]))
        raise ValueError("That position has been folded away.")

    def make_room(self, line: Sequence[OpenNode], before: int) -> None:
        """If a full picture has grown from `before` nodes, fold as many again, off this line."""
        most = max(before, _FULL)
        spare = [place for place in self.walk() if place.shown and place not in line]
        while spare and len(self.visible()) > most:
            spare.pop().shown.clear()

    def open_level(self, depth: int | None = None) -> bool:
        """Open every folded node above `depth`, as far as there is room. Say whether any was."""
        visible = self.visible()
        room, opened = MOST_NODES - len(visible), False
        for place in self._folded(visible):
            if room > 0 and (depth is None or place.depth < depth):
                self.show_more(place)
                room, opened = room - len(place.shown), True
        return opened

    def open_what_fits(self) -> None:
        """The first level, and then each further one for as long as the picture stays small."""
        self.show_more(self.root)
        for _ in range(11):
            visible = self.visible()
            if sum(len(place.moves) or 1 for place in visible if not place.shown) > _FITS:
                return
            self.open_level()

    def nodes(self, decorate: Callable[[OpenNode, SceneNode], None]) -> dict[OpenNode, SceneNode]:
        """What is visible, as the nodes of a scene. Moves that reach one state share an edge."""
        nodes = {place: node_of(place.state, not place.moves) for place in self.visible()}
        for place, node in nodes.items():
            edges: dict[OpenNode, list[int]] = {}
            for index in sorted(place.shown):
                edges.setdefault(place.children[index], []).append(index)
            node.edges = [_edge(place, indexes, nodes[child]) for child, indexes in edges.items()]
            node.act = ("open", place.number)
            hidden = len(place.moves) - len(place.shown)
            if hidden and place.shown:
                more = SceneNode(MORE, folded=f"{hidden:,} more", act=("more", place.number))
                more.tip = "Show more moves"
                node.edges.append(Edge(more))
            elif hidden:
                node.folded = f"+{hidden:,}"
            decorate(place, node)
        return nodes

    @staticmethod
    def _folded(places: list[OpenNode]) -> Iterator[OpenNode]:
        return (place for place in places if place.moves and not place.shown)


def _edge(place: OpenNode, indexes: list[int], child: SceneNode) -> Edge:
    moves = [place.moves[index] for index in indexes]
    odds = place.odds[indexes[0]]
    if odds and len(moves) > 1:
        odds = shown(sum(place.state.odds()[move] for move in moves))
    return Edge(child, ", ".join(label_of(place.state, move) for move in moves), odds)
