"""The folk theorem's region, inside all that is feasible."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import plotly.graph_objects as go

from triadlib.drawing.palette import BLUE, GREEN, GREY, RED
from triadlib.theory.matrix.figures.marks import dots, framed, lines, short
from triadlib.theory.matrix.figures.plots import MOST_LABELS, _faint, _labels
from triadlib.theory.matrix.polygons import Pair
from triadlib.theory.matrix.words import in_a_row

if TYPE_CHECKING:
    from triadlib.theory.repeated.folk import FolkRegion


def folk_plot(region: FolkRegion) -> go.Figure:
    game, (x, y) = region._game, region.minmax
    cells: dict[Pair, list[str]] = {}
    for cell in np.ndindex(game.shape):
        pair = game.payoffs[0].item(cell), game.payoffs[1].item(cell)
        if game.payoffs[0].size <= MOST_LABELS or pair in region.feasible:
            cells.setdefault(pair, []).append(", ".join(map(short, game._names(cell))))
    right, top = map(max, zip(*region.feasible, strict=True))
    traces = [
        _area("Feasible", region.feasible, BLUE, width=1, opacity=0.12),
        _area("Folk theorem", region.corners, GREEN, width=3, opacity=0.45),
        lines("Minmax", [[(x, top), (x, y), (right, y)]], color=RED, dash="dash", width=2),
        dots("", list(cells), list(map(in_a_row, cells)), color=GREY, size=9),
        dots("", region.corners, list(map(in_a_row, region.corners)), color=GREEN, size=8),
    ]
    across, up = ({"title": {"text": f"{short(who)}'s payoff per round"}} for who in game.players)
    plot = framed("What patient players can keep to", traces, xaxis=across, yaxis=up)
    return plot.update_layout(annotations=_labels(cells) if len(cells) <= MOST_LABELS else [])


def _area(name: str, corners: Sequence[Pair], colour: str, width: int, opacity: float) -> Any:
    outline = lines(name, [[*corners, *corners[:1]]], color=colour, width=width)
    return outline | {"fill": "toself", "fillcolor": _faint(colour, opacity)}
