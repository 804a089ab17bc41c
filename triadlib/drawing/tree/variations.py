"""A few long lines of play. A node's first move goes straight down, and the others beside it."""

from typing import Any

from triadlib.core.words import clipped
from triadlib.drawing.palette import GREY
from triadlib.drawing.tree.painter import LABEL, NOTE, spot
from triadlib.drawing.tree.scene import MORE, Edge, Scene, SceneNode
from triadlib.drawing.tree.shapes import Drawing, Polyline, Words, width_of

RADIUS = 8
LONGEST_LABEL = 28  # letters. A node's tip has the whole of it.
BESIDE = 16  # from a line to the words on its right
GAP = 10  # between two lines of play


class Variations:
    def __init__(self, scene: Scene) -> None:
        self.drawing = Drawing()
        self.place(scene.root, 0, 0)

    def place(self, node: SceneNode, x: float, y: float) -> float:
        """Draw a node and all below it. Gives how far to the right they reach."""
        shape = spot(node.mover, x, y, RADIUS)
        self.drawing.spots.append(shape._replace(current=node.current, tip=node.tip, act=node.act))
        after = self.write(x + BESIDE, y, node.value, LABEL, bold=True, act=node.act)
        for note in (*node.notes, node.folded):
            after = self.write(after, y, note, NOTE, colour=GREY, act=node.act)
        edges = [edge for edge in node.edges if edge.child.mover != MORE]
        for more in (edge.child for edge in node.edges if edge not in edges):
            after = self.place(more, after + BESIDE, y)  # beside the node, where there is room
        is_fork = len(edges) > 1
        bar, left, right = y + 14 * is_fork, x, after
        for edge in edges:
            below = bar + (34 if edge.label else 19)
            route = [(x, y), (x, bar), (left, bar), (left, below)]
            self.drawing.lines.append(Polyline([route], edge.mark or "plain"))
            reach = self.label(edge, left, (bar + below) / 2 - 2 * is_fork)
            right = max(right, reach := max(reach, self.place(edge.child, left, below)))
            left = reach + GAP
        return right

    def label(self, edge: Edge, x: float, y: float) -> float:
        text = clipped(edge.label, LONGEST_LABEL)
        after = self.write(x + BESIDE, y, text, LABEL, act=edge.child.act)
        return self.write(after, y, edge.odds, NOTE, colour=GREY)

    def write(self, x: float, y: float, text: str, size: float, **look: Any) -> float:
        """Gives where the next words may start."""
        if not text:
            return x
        self.drawing.words.append(Words(x, y, text, size, "start", **look))
        return x + width_of(text, size, look.get("bold", False)) + 5
