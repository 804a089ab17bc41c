"""The lines, marks and frames that the pictures of matrix games share."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Any

import plotly.graph_objects as go

from triadlib.core.words import clipped
from triadlib.drawing.palette import GREY, ORANGE
from triadlib.drawing.plotly_style import figure, label
from triadlib.theory.matrix.game import MatrixGame
from triadlib.theory.matrix.responses import floats

Point = Sequence[Any]
Trace = dict[str, Any]

DASHES = ("solid", "dash", "dot", "dashdot", "longdash")  # five, against the palette's six
UNIT = {"range": [-0.05, 1.05], "zeroline": False, "constrain": "domain", "dtick": 0.25}


def short(name: str) -> str:
    return label(clipped(name, 24))


def chance_of(game: MatrixGame, player: int, word: str = "chance") -> str:
    return f"{short(game.players[player])}'s {word} of {short(game.strategies[player][0])}"


def framed(title: str, traces: Iterable[Trace], **layout: Any) -> go.Figure:
    legend = {"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom", "x": 0}
    plot = figure(title={"text": title}, height=480, legend=legend, showlegend=True, **layout)
    return plot.add_traces([trace for trace in traces if trace["x"]])


def square(game: MatrixGame, title: str, traces: Iterable[Trace], word: str) -> go.Figure:
    """Each player's mix along one side."""
    across, up = ({**UNIT, "title": {"text": chance_of(game, p, word)}} for p in (0, 1))
    return framed(title, traces, width=560, xaxis=across, yaxis={**up, "scaleanchor": "x"})


def lines(name: str, paths: Iterable[Sequence[Point]], **line: Any) -> Trace:
    """Any number of separate paths in one trace. With no name, it stays out of the legend."""
    points = [point for path in paths for point in (*floats(path).tolist(), (None, None))]
    return _trace(name, points[:-1], mode="lines", line=line, hoverinfo="skip")


def dots(name: str, points: Sequence[Point], hover: Sequence[str] = (), **marker: Any) -> Trace:
    words = {"hovertext": list(hover), "hoverinfo": "text" if hover else "skip"}
    at = floats(points).tolist()
    return _trace(name, at, mode="markers", marker=marker, cliponaxis=False, **words)


def stars(points: Iterable[Point], equilibria: Iterable[object]) -> Trace:
    """Where several equilibria fall on one point, the first is the one that it names."""
    first: dict[Point, object] = {}
    for point, each in zip(points, equilibria, strict=True):
        first.setdefault(tuple(point), each)
    hover = [label(each) for each in first.values()]
    edge = {"color": GREY, "width": 1}
    return dots("Equilibrium", list(first), hover, symbol="star", size=19, color=ORANGE, line=edge)


def equilibrium_marks(game: MatrixGame, points: Sequence[Point]) -> list[Trace]:
    """Stars at these points, one for each of `game.equilibria()`, and the lines between them."""
    found = game.equilibria()
    joined = [
        (here, there)
        for (one, here), (other, there) in combinations(zip(found, points, strict=True), 2)
        if here != there and any(map(tuple.__eq__, one.strategies, other.strategies))
    ]
    band = lines("More equilibria", joined, color=ORANGE, width=13) | {"opacity": 0.5}
    return [band, stars(points, found)]


def _trace(name: str, points: Sequence[Point], **more: Any) -> Trace:
    xs, ys = ([point[axis] for point in points] for axis in (0, 1))
    return {"type": "scatter", "name": name, "showlegend": bool(name), "x": xs, "y": ys, **more}
