"""A drawing as a plotly figure: a few traces, however large the tree is."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from triadlib.drawing.palette import ORANGE
from triadlib.drawing.plotly_style import figure, label
from triadlib.drawing.tree.crowded import FAINT_PEN
from triadlib.drawing.tree.scene import Act
from triadlib.drawing.tree.shapes import FAINT, FONT, INK, PENS, Drawing, Pen, Spot, Words

# Readable on any page as it is. trees.css knows this very grey, and swaps in the theme's ink.
_INK = "#777777"
_FAINT = Pen("rgba(140, 140, 140, 0.35)", 0.8)  # hundreds of long dotted lines are slow to paint
_POSITIONS = {"start": "middle right", "middle": "middle center", "end": "middle left"}
# plotly sizes and centres a symbol by its own rule: (its size per radius, its shift downwards).
_SYMBOLS = {"triangle-up": (2.3, 0.29), "triangle-down": (2.3, -0.29), "diamond": (1.55, 0)}


def tree_plot(drawing: Drawing, position: int = 0, focus: Sequence[Act] = ()) -> dict[str, Any]:
    """As plain dicts, which are quick to make. A node's `customdata` is `position` and its act.

    It has the drawing's own size. The page scales it, and brings the nodes with the acts in
    `focus` into sight: the first of them, if not all fit.
    """
    left, top, right, bottom = map(round, drawing.box())
    places = {spot.act: [spot.x - left, spot.y - top] for spot in drawing.spots}
    traces = [_lines(drawing, pen) for pen in PENS if any(x.pen == pen for x in drawing.lines)]
    traces += [
        _rings([spot for spot in drawing.spots if spot.current]),
        _nodes(drawing.spots, position),
        _words(drawing.words),
    ]
    axis = {"visible": False, "fixedrange": True, "automargin": False}
    layout = {
        **_look(),
        "width": right - left,
        "height": bottom - top,
        "meta": {"focus": [places[act] for act in focus], "first": next(iter(focus), None)},
        "xaxis": {**axis, "range": [left, right]},
        "yaxis": {**axis, "range": [bottom, top]},
    }
    shared = {"type": "scatter", "hoverinfo": "skip", "cliponaxis": False}
    return {"data": [shared | trace for trace in traces], "layout": layout}


@cache
def _look() -> dict[str, Any]:
    empty = figure(
        margin={"l": 0, "r": 0, "t": 0, "b": 0},
        autosize=False,
        showlegend=False,
        dragmode=False,
        hovermode="closest",
        font={"family": FONT},
    )
    return dict(empty.layout.to_plotly_json())


def _lines(drawing: Drawing, pen: str) -> dict[str, Any]:
    colour, width, dashes = _FAINT if pen == FAINT_PEN else PENS[pen]
    pieces = [piece for line in drawing.lines if line.pen == pen for piece in line.pieces]
    dash = ",".join(f"{length}px" for length in dashes.split()) or "solid"
    return {
        "name": pen,
        "mode": "lines",
        "x": [x for piece in pieces for x in [*(round(x, 1) for x, _ in piece), None]],
        "y": [y for piece in pieces for y in [*(round(y, 1) for _, y in piece), None]],
        "line": {"color": _colour(colour), "width": width, "dash": dash, "simplify": False},
    }


def _rings(spots: list[Spot]) -> dict[str, Any]:
    return {
        "name": "current",
        "mode": "markers",
        "x": [spot.x for spot in spots],
        "y": [spot.y for spot in spots],
        "marker": {
            "size": [2 * spot.radius + 16 for spot in spots],
            "color": "rgba(230, 159, 0, 0.3)",
            "opacity": 1,
            "line": {"color": ORANGE, "width": 2},
        },
    }


def _nodes(spots: list[Spot], position: int) -> dict[str, Any]:
    fits = [(spot, *_SYMBOLS.get(spot.shape, (2, 0))) for spot in spots]
    return {
        "name": "nodes",
        "mode": "markers",
        "x": [spot.x for spot in spots],
        "y": [spot.y + spot.radius * shift for spot, _, shift in fits],
        # The current node's tip would lie over the children that a click has just opened.
        "hoverinfo": ["none" if spot.current else "text" for spot in spots],
        "hovertext": [label(spot.tip) for spot in spots],
        "customdata": [spot.act and [position, *spot.act] for spot in spots],
        "marker": {
            "symbol": [spot.shape for spot in spots],
            "size": [spot.radius * size for spot, size, _ in fits],
            "color": [_colour(spot.fill) for spot in spots],
            "opacity": 1,
            "line": {"color": [FAINT if s.fill == "none" else _INK for s in spots], "width": 1},
        },
    }


def _words(words: list[Words]) -> dict[str, Any]:
    return {
        "name": "words",
        "mode": "text",
        "x": [round(each.x, 1) for each in words],
        "y": [round(each.y + 1, 1) for each in words],
        "text": [f"<b>{label(w.text)}</b>" if w.bold else label(w.text) for w in words],
        "textposition": [_POSITIONS[each.anchor] for each in words],
        "textfont": {
            "size": [each.size for each in words],
            "color": [_colour(each.colour) for each in words],
        },
    }


def _colour(colour: str) -> str:
    return {INK: _INK, "none": "rgba(0, 0, 0, 0)"}.get(colour, colour)
