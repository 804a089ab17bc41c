"""A tree too large to take in, drawn around the way to one node.

A tidy layout would put a node's children thousands of pixels apart. Here each level is packed
tight, and slid along until the children of the node on the way stand before it. Their edges are
drawn in full ink, and all others faintly.
"""

from collections import Counter
from itertools import accumulate, pairwise

from triadlib.core.words import clipped
from triadlib.drawing.tree.layout import levels_of
from triadlib.drawing.tree.painter import LABEL, Painter, _arrowhead, captions, spot
from triadlib.drawing.tree.scene import Edge, Scene, SceneNode
from triadlib.drawing.tree.shapes import (
    Drawing,
    Point,
    Polyline,
    Words,
    around,
    avoiding,
    between,
    curve,
    width_of,
)

FAINT_PEN = "unseen"
_MOST_ABREAST = 40  # nodes of one level
_MOST_LANES = 60  # edges, where states are merged and each edge needs a lane


def is_crowded(scene: Scene) -> bool:
    levels = levels_of(scene.root)
    edges = sum(len(node.edges) for node in levels)
    tangled = edges >= len(levels) and edges > _MOST_LANES
    return tangled or max(Counter(levels.values()).values()) > _MOST_ABREAST


def fold_off_the_way(scene: Scene) -> None:
    """For a picture that cannot be scrolled: keep only the way, and the moves that leave it."""
    for node in scene.nodes():
        if node.edges and node not in scene.way:
            node.edges, node.folded = [], "…"
    scene.remarks = [*scene.remarks, "…: open, but left out"]


class Crowded(Painter):
    """Along the tree, each level has a slope for its edges, their labels, nodes and captions."""

    radius = 10

    def __init__(self, scene: Scene) -> None:
        self.drawing, self.sideways = Drawing(), scene.sideways
        self.way = list(dict.fromkeys(scene.way))
        self.chosen = scene.way[-1]
        self.parents = _parents(self.way, self.chosen)
        self.rows = [[scene.root]]
        while row := [child for node in self.rows[-1] for child in self._children(node)]:
            self.rows.append(row)
        self.levels = {node: level for level, row in enumerate(self.rows) for node in row}
        self.labels = self._labels()
        self.across = self._packed()
        self.entries, self.columns, self.exits = zip(*self._stops(), strict=True)
        self.places = {
            node: self._point(self.columns[level], node) for node, level in self.levels.items()
        }
        for node, (x, y) in self.places.items():
            shape = spot(node.mover, x, y, self.radius)
            self.drawing.spots.append(
                shape._replace(current=node.current, tip=node.tip, act=node.act)
            )
            self.annotate(node, x, y)
            self.fan_out(node)
        self.join_information_sets(scene.sideways)

    def join_information_sets(self, sideways: bool) -> None:
        """Hundreds of bows would be one band. Only the chosen node's stay, and all the numbers."""
        edges = len(self.drawing.lines)
        super().join_information_sets(sideways)
        known, axis = self.chosen.information, 0 if sideways else 1
        own = {at for node, at in self.places.items() if node.information == known}
        self.drawing.lines[edges:] = [
            line
            for line in self.drawing.lines[edges:]
            if line.pieces[0][0] in own
            or len({round(point[axis]) for piece in line.pieces for point in piece}) == 1
        ]

    def _children(self, node: SceneNode) -> list[SceneNode]:
        return [edge.child for edge in node.edges if self.parents.get(edge.child) is node]

    def _labels(self) -> dict[SceneNode, str]:
        """The move into each node. Of several, only one that leaves the way is named."""
        ways_in = Counter(edge.child for node in self.levels for edge in node.edges)
        return {
            edge.child: f"{clipped(edge.label, 60)}  {edge.odds}".strip()
            for node in self.levels
            for edge in node.edges
            if self.parents.get(edge.child) is node
            and (ways_in[edge.child] == 1 or node in self.way)
        }

    def _room(self, node: SceneNode) -> tuple[float, float]:
        """How far a node reaches across the tree, each way."""
        if self.sideways:
            return 16, 10
        half = max([16, *(line.box(4)[2] for line in captions(node))])
        return half, max(half, width_of(self.labels.get(node, ""), LABEL) - 4)

    def _packed(self) -> dict[SceneNode, float]:
        across: dict[SceneNode, float] = {self.rows[0][0]: 0}
        for above, row in pairwise(self.rows):
            rooms = pairwise(map(self._room, row))
            steps = (before[1] + after[0] for before, after in rooms)
            places = dict(zip(row, accumulate(steps, initial=0.0), strict=True))
            parents = [node for node in above if self._children(node)]
            parents = [node for node in parents if node in self.way] or parents
            first, last = self._children(parents[0])[0], self._children(parents[-1])[-1]
            shift = (across[parents[0]] + across[parents[-1]] - places[first] - places[last]) / 2
            across |= {node: round(place + shift) for node, place in places.items()}
        return across

    def _stops(self) -> list[tuple[float, float, float]]:
        """For each level, along the tree: where edges arrive, its nodes, and where edges leave."""
        stops, along = [], 0.0
        for row in self.rows:
            if self.sideways:
                label = max(width_of(self.labels.get(node, ""), LABEL) for node in row)
                written = max(sum(2 * line.box(4)[2] for line in captions(node)) for node in row)
            else:
                label = LABEL
                written = max(sum(line.size + 3 for line in captions(node)) for node in row)
            entry = along + min(40 + len(row), 150 if self.sideways else 90)
            column = entry + label + self.radius + 14
            along = column + self.radius + 8 + written
            stops.append((entry, column, along))
        return stops

    def _point(self, along: float, node: SceneNode) -> Point:
        return (along, self.across[node]) if self.sideways else (self.across[node], along)

    def annotate(self, node: SceneNode, x: float, y: float) -> None:
        left, top = self._point(self.entries[self.levels[node]], node)
        at = (left + 2, top - 9) if self.sideways else (left + 5, top + 9)
        self.write(Words(*at, self.labels.get(node, ""), LABEL, "start"))
        beyond = self.radius + 8.0
        for line in captions(node):
            if self.sideways:
                self.write(line._replace(x=x + beyond, y=y, anchor="start"))
                beyond += 2 * line.box(4)[2]
            else:
                self.write(line._replace(x=x, y=y + beyond + line.size / 2))
                beyond += line.size + 3

    def fan_out(self, node: SceneNode) -> None:
        start = [self._point(self.exits[self.levels[node]], node)]
        if not captions(node):
            start.insert(0, self.places[node])
        for edge in node.edges:
            arrives = edge.child is self.chosen and self.levels[node] < self.levels[edge.child]
            gathered = node in self.way and self.parents.get(edge.child) is node
            own = node is self.chosen or arrives or gathered
            pen = edge.mark or ("plain" if own else FAINT_PEN)
            self.drawing.lines.append(Polyline(self._route(node, start, edge), pen))

    def _route(self, node: SceneNode, start: list[Point], edge: Edge) -> list[list[Point]]:
        level, end = self.levels[edge.child], self.places[edge.child]
        if level > self.levels[node]:
            return [[*start, self._point(self.entries[level], edge.child), end]]
        x, y = between(start[-1], end, 0.5)
        bow = curve(start[-1], (x + 50, y + 50), end, steps=8)
        pieces = avoiding([*start[:-1], *bow], [around(*end, self.radius + 3)])
        return [*pieces, _arrowhead(*pieces[-1][-2:])]


def _parents(way: list[SceneNode], chosen: SceneNode) -> dict[SceneNode, SceneNode]:
    """The one parent by which each node is placed: on the way if it can be, and best the chosen."""
    parents: dict[SceneNode, SceneNode] = {}
    for number, node in enumerate(way[1:], 1):
        parents[node] = next(
            above for above in reversed(way[:number]) if any(e.child is node for e in above.edges)
        )
    waiting = [chosen, *reversed(way)]
    for node in waiting:
        for child in (edge.child for edge in node.edges):
            if child not in parents and child is not way[0]:
                parents[child] = node
                waiting.append(child)
    return parents
