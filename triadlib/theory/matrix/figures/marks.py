"""The lines, marks and frames that the pictures of matrix games share."""

from collections.abc import Callable, Container, Iterable, Sequence
from itertools import combinations
from typing import Any

import numpy as np
import plotly.graph_objects as go

from triadlib.core.words import clipped
from triadlib.drawing.palette import GREY, ORANGE, colour, translucent
from triadlib.drawing.plotly_style import figure, label
from triadlib.theory.matrix.equilibrium import Equilibrium
from triadlib.theory.matrix.payoff_table import PayoffTable
from triadlib.theory.matrix.polygons import Pair
from triadlib.theory.matrix.responses import floats

Point = Sequence[Any]
Trace = dict[str, Any]
Solver = Callable[[], Sequence[Equilibrium]]  # called only if a picture marks the equilibria

MOST_LABELS = 12
DASHES = ("solid", "dash", "dot", "dashdot", "longdash")  # five, against the palette's six
UNIT = {"range": [-0.05, 1.05], "zeroline": False, "constrain": "domain", "dtick": 0.25}


def short(name: str) -> str:
    return label(clipped(name, 24))


def chance_of(table: PayoffTable, player: int, word: str = "chance") -> str:
    return f"{short(table.players[player])}'s {word} of {short(table.strategies[player][0])}"


def framed(title: str, traces: Iterable[Trace], **layout: Any) -> go.Figure:
    legend = {"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom", "x": 0}
    plot = figure(title={"text": title}, height=480, legend=legend, showlegend=True, **layout)
    return plot.add_traces([trace for trace in traces if trace["x"]])


def square(table: PayoffTable, title: str, traces: Iterable[Trace], word: str) -> go.Figure:
    """Each player's mix along one side."""
    across, up = ({**UNIT, "title": {"text": chance_of(table, p, word)}} for p in (0, 1))
    return framed(title, traces, width=560, xaxis=across, yaxis={**up, "scaleanchor": "x"})


def lines(name: str, paths: Iterable[Sequence[Point] | np.ndarray], **line: Any) -> Trace:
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


def equilibrium_marks(found: Sequence[Equilibrium]) -> list[Trace]:
    """In the square of a 2×2 game: the lines between joined equilibria, and a star for each."""
    points = [[mix[0] for mix in each.strategies] for each in found]
    joined = [
        (here, there)
        for (one, here), (other, there) in combinations(zip(found, points, strict=True), 2)
        if here != there and any(map(tuple.__eq__, one.strategies, other.strategies))
    ]
    band = lines("More equilibria", joined, color=ORANGE, width=13) | {"opacity": 0.5}
    return [band, stars(points, found)]


def nth_line(n: int, name: str, path: Sequence[Point]) -> Trace:
    """One of several lines, which differ in both colour and dashes."""
    return lines(name, [path], color=colour(n), dash=DASHES[n % len(DASHES)], width=2.5)


def area(name: str, outline: Sequence[Point], hue: str, width: int, opacity: float) -> Trace:
    fill = {"fill": "toself", "fillcolor": translucent(hue, opacity)}
    return lines(name, [outline], color=hue, width=width) | fill


def _trace(name: str, points: Sequence[Point], **more: Any) -> Trace:
    xs, ys = ([point[axis] for point in points] for axis in (0, 1))
    return {"type": "scatter", "name": name, "showlegend": bool(name), "x": xs, "y": ys, **more}


def cells_by_payoff(table: PayoffTable, only: Container[Pair] = ()) -> dict[Pair, list[str]]:
    """The names of the cells that give each pair of payoffs, or `only` each of those."""
    cells: dict[Pair, list[str]] = {}
    for cell in np.ndindex(table.shape):
        pair = table.payoffs[0].item(cell), table.payoffs[1].item(cell)
        if not only or pair in only:
            cells.setdefault(pair, []).append(", ".join(map(short, table._names_at(cell))))
    return cells


def payoff_plane(
    table: PayoffTable, title: str, traces: Iterable[Trace], cells: dict[Pair, list[str]], word: str
) -> go.Figure:
    """Each player's payoff along one axis, with the cells' names if they are few."""
    across, up = ({"title": {"text": f"{short(who)}'s {word}"}} for who in table.players)
    plot = framed(title, traces, xaxis=across, yaxis=up)
    return plot.update_layout(annotations=_labels(cells) if len(cells) <= MOST_LABELS else [])


def _labels(cells: dict[Pair, list[str]]) -> list[dict[str, object]]:
    """Each goes above or below its point, whichever is likelier to be outside the region."""
    middle, top = sum(y for _, y in cells) / len(cells), max(y for _, y in cells)
    right = max(x for x, _ in cells)
    above = {(x, y) for x, y in cells if y == top or (y >= middle and x < right)}
    return [
        {
            "text": "<br>".join(names[:3] + ["…"] * (len(names) > 3)),
            "x": float(x),
            "y": float(y),
            "yshift": 10 if (x, y) in above else -10,
            "yanchor": "bottom" if (x, y) in above else "top",
            "showarrow": False,
            "font": {"size": 13},
        }
        for (x, y), names in cells.items()
    ]
