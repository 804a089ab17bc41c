"""`tl.explore(state)`: a game's tree, drawn with plotly and opened by clicks."""

from typing import Any

import ipywidgets

from triadlib.core.contract.checks import checked_moves
from triadlib.core.files import FilePath
from triadlib.core.markup import Html, tag
from triadlib.core.match import Match
from triadlib.core.state import State
from triadlib.core.words import counted
from triadlib.drawing.tree.draw import draw
from triadlib.drawing.tree.plot import tree_plot
from triadlib.drawing.tree.shapes import Drawing
from triadlib.drawing.tree.svg import file_svg
from triadlib.widgets.exports import is_svg, write_page, write_svg
from triadlib.widgets.panel import Part, styles
from triadlib.widgets.plot import Plot
from triadlib.widgets.tree.model import TreeModel
from triadlib.widgets.tree.solution import Solution


class TreeExplorer(ipywidgets.VBox):
    """The game tree of a state, opened by clicks. `tl.explore` makes it, and lists its options."""

    def __init__(
        self,
        subject: Any,
        *,
        depth: int | None = None,
        merge: bool = False,
        sideways: bool | None = None,
    ) -> None:
        self._model = TreeModel(depth, merge, sideways)
        self._table = None if isinstance(subject, State | Match) else subject
        if isinstance(subject, State):
            checked_moves(subject)
            self._model.start(subject)
        else:
            match = subject if self._table is None else subject.match
            self._start_from(match)
        self._toolbar, self._pointer, self._side = (_Part(self._model, self._draw) for _ in "123")
        self._plot = Plot(self._clicked)
        window = _box("tl-plot", self._plot, self._pointer.add_class("tl-pointer"))
        halves = _box("tl-halves", window, self._side.add_class("tl-side"))
        super().__init__([self._toolbar, halves])
        self.add_class("tl-panel").add_class("tl-explorer")
        self._draw()
        if not isinstance(subject, State):
            match._watch(self._follow)

    @property
    def state(self) -> Any:
        """The state at the chosen node. It is `None` where that would give a secret away."""
        return None if self._model.locked else self._model.chosen.state

    def choose(self, *moves: object) -> None:
        """Open the nodes along a line of play, and choose the last.

        Parameters
        ----------
        *moves : hashable or str
            The moves from the root, or their texts.
        """
        try:
            self._model.do_open("0")
            for move in moves:
                self._model.follow(move)
        finally:
            self._draw()

    def save(
        self, path: FilePath, *, solution: bool | None = None, greyscale: bool = False
    ) -> None:
        """Write the tree, as far as it is open, to a file.

        Parameters
        ----------
        path : str or path-like
            An .svg or .html file.
        solution : bool, optional
            Give each node its minimax value, and mark the best line. By default, as on the screen.
        greyscale : bool, default False
            Use only black, white and grey.
        """
        model, as_svg = self._model, is_svg(path)
        solved = None if solution is False else model.solution
        if solution and not solved:
            solved = Solution(model.tree.root.state)
        picture = file_svg(model.scene(solved, still=True), greyscale=greyscale)
        if as_svg:
            write_svg(path, picture)
        else:
            write_page(path, "Game tree", picture)

    def _start_from(self, match: Match) -> None:
        state = match.state
        if self._table is None:  # a match alone is seen as its own picture is
            self._model.start(state, None if state.is_over else state.to_move)
        else:
            self._model.start(state, self._table._viewer())

    def _follow(self, match: Match) -> None:
        if self.comm is not None:  # or else it has been closed
            self._toolbar._attempt(lambda: self._start_from(match))

    def _clicked(self, point: list[Any] | None) -> None:
        if point:
            position, act, value = point
            self._toolbar._attempt(lambda: self._model.act(act, str(value), position))

    def _draw(self) -> None:
        scene = self._model.scene(self._model.solution)
        drawing = draw(scene)
        figure = tree_plot(drawing, self._model.position)
        self._plot.show(figure)
        self._pointer._html = _pointer(drawing, figure["layout"]["width"], scene.sideways)
        self._toolbar._html = self._model.toolbar(scene)
        self._side._html = self._model.html()
        self._toolbar._error = self._side._error = ""

    def _repr_mimebundle_(self, **options: Any) -> Any:
        still = file_svg(self._model.scene(self._model.solution, still=True))
        return {**super()._repr_mimebundle_(**options), "image/svg+xml": str(still)}

    def __repr__(self) -> str:
        kind = type(self._model.tree.root.state).__name__
        return f"<TreeExplorer of {kind}: {counted(len(self._model.tree.visible()), 'position')}>"


class _Part(Part):
    _css = styles("tree/trees.css")


def _box(name: str, *children: Any) -> Any:
    return ipywidgets.Box(children).add_class(name)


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
