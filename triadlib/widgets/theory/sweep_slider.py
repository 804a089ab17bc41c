"""`tl.explore(tl.sweep(...))`: a slider for the parameter, with the game and its equilibria."""

from typing import Any

from triadlib.core.markup import Html, tag
from triadlib.core.words import clipped
from triadlib.drawing.palette import ORANGE, translucent
from triadlib.theory.matrix.figures.tables import FRAME, STYLES, payoff_tables
from triadlib.theory.matrix.game import MatrixGame
from triadlib.theory.sweeps.plot import upright
from triadlib.theory.sweeps.sweep import Sweep, value_text
from triadlib.widgets.model import Stepper, button, plot_box, slider
from triadlib.widgets.panel import Panel, styles


class SweepModel(Stepper):
    """The value shown is number `done` of those in the sweep."""

    def __init__(self, sweep: Sweep) -> None:
        self.sweep = sweep
        look = {"height": 380, "margin": {"t": 26}, "dragmode": False}
        self.plot = sweep.plot().update_layout(**look).to_plotly_json()

    @property
    def last(self) -> int:
        return len(self.sweep._values) - 1

    def html(self) -> str:
        value, name = self.sweep._values[self.done], clipped(self.sweep._name)
        controls = tag(
            "div.tl-row",
            button("← Less", "by", -1, data_key="ArrowLeft", disabled=self.done == 0),
            button("More →", "by", 1, data_key="ArrowRight", disabled=self.done == self.last),
            slider("go", self.done, self.last, name),
            tag("output", f"{name} = {value_text(value)}"),
        )
        game, answer = self.sweep._snapshots[self.done][:2]
        table = isinstance(game, MatrixGame) and payoff_tables(game)
        here = tag("div.tl-here", table, Html(answer._repr_html_()))
        note = tag("div.tl-note", self.explanation(), role="status")
        return tag(f"{FRAME}.tl-sweep", controls, note, tag("div.tl-sides", plot_box(), here))

    def explanation(self) -> str:
        value = self.sweep._values[self.done]
        for at, words in self.sweep.changes.items():
            if at >= value:
                where = "Here" if at == value else f"Next, at {value_text(at)},"
                return f"{where} the game {clipped(words, 240)}."
        return "From here on, no change was found."

    def figure(self) -> Any:
        here = upright(self.sweep._values[self.done], color=translucent(ORANGE, 0.6), width=8)
        layout = self.plot["layout"]
        return {**self.plot, "layout": {**layout, "shapes": [*layout.get("shapes", ()), here]}}


class SweepSlider(Panel[SweepModel]):
    """What `tl.explore(tl.sweep(...))` opens: a slider that moves along the plot of equilibria.

    Parameters
    ----------
    sweep : Sweep
        The slider stops at each of its steps, and at each threshold that is a simple fraction.
        There are no options.
    """

    _css = styles(STYLES, "theory/sweep.css")

    def __init__(self, sweep: Sweep) -> None:
        super().__init__(SweepModel(sweep))
