"""`tl.explore(game)`: edit a game's payoffs, and its equilibria and pictures follow."""

from triadlib.core.markup import Html
from triadlib.theory.matrix.figures.plots import kind_of
from triadlib.theory.matrix.figures.tables import STYLES, payoff_tables, standalone
from triadlib.theory.matrix.game import MatrixGame
from triadlib.widgets.panel import Panel, styles
from triadlib.widgets.theory.matrix_model import EditorModel


class MatrixEditor(Panel[EditorModel]):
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

    _css = styles(STYLES, "theory/matrix.css")

    def __init__(self, game: MatrixGame, *, picture: str | None = None) -> None:
        model = EditorModel(game)
        if picture is not None:
            model.do_picture(kind_of(game, picture))
        super().__init__(model)
        self.add_class("tl-editor")

    @property
    def game(self) -> MatrixGame:
        """The game as it has been edited."""
        return self._model.game

    def _still(self) -> Html:
        return standalone(payoff_tables(self.game), self._model.answers())

    def __repr__(self) -> str:
        return f"<MatrixEditor of {repr(self.game)[1:-1]}>"
