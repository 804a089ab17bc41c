"""What the tree explorer looks like: the tools, the plot, and the chosen node beside it."""

from typing import Any

from triadlib.core.markup import Html, tag
from triadlib.drawing.tree.draw import draw
from triadlib.drawing.tree.plot import tree_plot
from triadlib.drawing.tree.shapes import Drawing
from triadlib.widgets.model import plot_box
from triadlib.widgets.tree.model import TreeModel


class TreeView(TreeModel):
    def html(self) -> Html:
        scene = self.scene(self.solution)
        drawing = draw(scene)
        self._plot = tree_plot(drawing, self.position)
        pointer = _pointer(drawing, self._plot["layout"]["width"], scene.sideways)
        window = tag("div.tl-plot", plot_box(clickable=True), tag("div.tl-pointer", pointer))
        halves = tag("div.tl-halves", window, tag("div.tl-side", self.side()))
        return tag("div.tl-explorer", tag("div", self.toolbar(scene)), halves)

    def figure(self) -> Any:
        return self._plot


def _pointer(drawing: Drawing, width: float, sideways: bool) -> Html:
    """An unseen box over the chosen node and its children, for the page to scroll into view."""
    left, top, right, bottom = drawing.box()
    zoom = width / (right - left)
    x, y = next(((spot.x, spot.y) for spot in drawing.spots if spot.current), (left, top))
    west, north, east, south = (40, 170, 540, 170) if sideways else (200, 30, 200, 170)
    x0, y0 = max(x - west, left), max(y - north, top)
    x1, y1 = min(x + east, right), min(y + south, bottom)
    sizes = {"left": x0 - left, "top": y0 - top, "width": x1 - x0, "height": y1 - y0}
    style = ";".join(f"{name}:{int(size * zoom)}px" for name, size in sizes.items())
    return tag("div", style=style, data_reveal=True)
