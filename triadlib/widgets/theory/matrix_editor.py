"""`tl.explore(game)`: edit a game's payoffs, and its equilibria and pictures follow."""

from typing import Any

import ipywidgets

from triadlib.theory.matrix.figures.plots import kind_of
from triadlib.theory.matrix.figures.tables import STYLES, payoff_tables, standalone
from triadlib.theory.matrix.game import MatrixGame
from triadlib.widgets.panel import Part, styles
from triadlib.widgets.plot import Plot
from triadlib.widgets.theory.matrix_model import EditorModel


class MatrixEditor(ipywidgets.Box):
    """What `tl.explore(game)` opens: edit the payoffs, and the equilibria and pictures follow.

    Parameters
    ----------
    game : MatrixGame
        The game to start from, of up to 150 cells.
    picture : str, optional
        The one to show first: any kind that `game.plot` takes. By default, the first that suits.

    Attributes
    ----------
    game : MatrixGame
        The game as it has been edited.
    """

    def __init__(self, game: MatrixGame, *, picture: str | None = None) -> None:
        self._model = EditorModel(game)
        if picture is not None:
            self._model.do_picture(kind_of(game, picture))
        self._table, self._switches = (_Part(self._model, self._draw) for _ in range(2))
        self._plot = Plot()
        self._drawn: object = None
        self._side = ipywidgets.VBox([self._switches, self._plot]).add_class("tl-pictures")
        super().__init__([self._table.add_class("tl-edited"), self._side])
        self.add_class("tl-editor")
        self._draw()

    @property
    def game(self) -> MatrixGame:
        """The game as it has been edited."""
        return self._model.game

    def _draw(self) -> None:
        model = self._model
        self._table._html, self._switches._html = model.html(), model.pictures_html()
        self._table._error = self._switches._error = ""
        self._side.layout.display = None if model.kind else "none"
        if model.kind and self._drawn != (model.game, model.kind):
            figure = self._drawn = None
            try:
                figure = self.game.plot(model.kind)
                figure.update_layout(width=460, height=440, font_size=13)
                self._drawn = model.game, model.kind
            finally:
                self._plot.show(figure)  # if drawing fails, no stale picture is left

    def _repr_mimebundle_(self, **options: Any) -> Any:
        still = standalone(payoff_tables(self.game), self._model.answers())
        return {**super()._repr_mimebundle_(**options), "text/html": str(still)}

    def __repr__(self) -> str:
        return f"<MatrixEditor of {repr(self.game)[1:-1]}>"


class _Part(Part):
    _css = styles(STYLES, "theory/matrix.css")
