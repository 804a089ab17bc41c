"""Plots of tournaments and studies."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from triadlib.core.words import clipped
from triadlib.drawing.palette import BLUE, GREY, ORANGE, SKY
from triadlib.drawing.plotly_style import figure, label

_ROW_PIXELS = 28
_MOST_WRITTEN_COLUMNS = 14  # of a heat map; past that, its numbers show only under the pointer


def intervals(
    table: pd.DataFrame,
    column: str,
    title: str | None = None,
    *,
    is_share: bool,
    mark_zero: bool = False,
) -> go.Figure:
    """A dot for each row's `column`, on a bar from its `_low` to its `_high`."""
    mean, low, high = (table[column + end].to_numpy(float) for end in ("", "_low", "_high"))
    form = ".1%" if is_share else ".4g"
    plot = figure(
        title=label(clipped(_capitalised(title or column.replace("_", " ")), 70)),
        xaxis={
            "title": "mean, with its 95% interval",
            "tickformat": ".1~%" if is_share else "",
            "zeroline": False,
        },
        yaxis=_names_axis(table.index, downwards=True),
        height=170 + _ROW_PIXELS * max(len(table), 3),
    )
    plot.add_scatter(
        x=mean.tolist(),
        y=list(range(len(table))),
        mode="markers",
        marker={"size": 11, "color": BLUE, "line": {"color": SKY, "width": 1}},
        error_x={"array": _finite(high - mean), "arrayminus": _finite(mean - low), "thickness": 2},
        hovertext=[
            f"{label(name)}: {middle:{form}} ({least:{form}} to {most:{form}})"
            for name, middle, least, most in zip(table.index, mean, low, high, strict=True)
        ],
        hoverinfo="text",
    )
    if mark_zero:
        plot.add_vline(0, line={"color": GREY, "dash": "dash"})
    return plot


def heat_map(table: pd.DataFrame, score: str, *, is_share: bool) -> go.Figure:
    """A cross table. Its colours are light, so that black numbers can be read in both themes."""
    values, form = table.to_numpy(float), ".0%" if is_share else ".4g"
    texts = [["" if np.isnan(value) else f"{value:{form}}" for value in row] for row in values]
    plot = figure(
        title=f"{_capitalised(score.replace('_', ' '))} of the row against the column",
        xaxis=_names_axis(table.columns, downwards=False) | {"showgrid": False},
        yaxis=_names_axis(table.index, downwards=True) | {"showgrid": False},
        height=240 + _ROW_PIXELS * max(len(table), 4),
    )
    plot.add_heatmap(
        z=[_finite(row) for row in values],
        text=texts,
        texttemplate="%{text}" if len(table.columns) <= _MOST_WRITTEN_COLUMNS else "",
        textfont={"color": "black", "size": 14},
        hovertext=[
            [
                f"{label(bot)} against {label(opponent)}: {text}"
                for opponent, text in zip(table.columns, row, strict=True)
            ]
            for bot, row in zip(table.index, texts, strict=True)
        ],
        hoverinfo="text",
        hoverongaps=False,
        colorscale=[ORANGE, "#f2f2f2", SKY],
        colorbar={"tickformat": ".0%" if is_share else "", "thickness": 15},
        xgap=2,
        ygap=2,
        **({"zmin": 0, "zmax": 1} if is_share else {}),
    )
    return plot


def _names_axis(names: Iterable[object], downwards: bool) -> dict[str, Any]:
    """Names as labels of numbered places: plotly would take "007" or "2024-01" for a value."""
    labels = [label(clipped(name, 32)) for name in names]
    ends = [-0.5, len(labels) - 0.5]
    return {
        "tickvals": list(range(len(labels))),
        "ticktext": labels,
        "range": ends[::-1] if downwards else ends,
        "zeroline": False,
        "ticklabelstandoff": 6,
    }


def _finite(values: np.ndarray) -> list[float | None]:
    return [float(value) if np.isfinite(value) else None for value in values]


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
