"""The folk theorem's region, inside all that is feasible."""

from collections.abc import Sequence

import plotly.graph_objects as go

from triadlib.drawing.palette import BLUE, GREEN, GREY, RED
from triadlib.theory.matrix.figures import marks
from triadlib.theory.matrix.payoff_table import PayoffTable
from triadlib.theory.matrix.polygons import Pair
from triadlib.theory.matrix.words import numbers_text


def folk_plot(
    table: PayoffTable, minmax: marks.Point, feasible: Sequence[Pair], corners: Sequence[Pair]
) -> go.Figure:
    is_small = table.payoffs[0].size <= marks.MOST_LABELS
    cells = marks.cells_by_payoff(table, only=() if is_small else feasible)
    (x, y), (right, top) = minmax, map(max, zip(*feasible, strict=True))
    traces = [
        marks.area("Feasible", [*feasible, *feasible[:1]], BLUE, width=1, opacity=0.12),
        marks.area("Folk theorem", [*corners, *corners[:1]], GREEN, width=3, opacity=0.45),
        marks.lines("Minmax", [[(x, top), (x, y), (right, y)]], color=RED, dash="dash", width=2),
        marks.dots("", list(cells), list(map(numbers_text, cells)), color=GREY, size=9),
        marks.dots("", corners, list(map(numbers_text, corners)), color=GREEN, size=8),
    ]
    title = "What patient players can keep to"
    return marks.payoff_plane(table, title, traces, cells, "payoff per round")
