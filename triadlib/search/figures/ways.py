"""Every way to pay in one picture, laid out as an UpSet plot.

A way is a column: its value on top, then a mark for each thing that it spends, and for each that it
leaves within reach. So the words go by rows, and are as few with a hundred ways as with three.
"""

from collections import Counter
from collections.abc import Sequence
from textwrap import wrap
from typing import Any, NamedTuple

import plotly.graph_objects as go

from triadlib.core.words import clipped, listed
from triadlib.drawing.palette import BLUE, GREEN, GREY, ORANGE, RED, translucent
from triadlib.drawing.plotly_style import figure, label
from triadlib.search.analysis.values import MoveValue, Scale
from triadlib.search.ways import Way

MOST_WAYS = 400  # a column must be a pixel wide
FEW, SOME = 8, 30  # up to so many columns have room for a number, and for a round mark
VALUES, ROW, HEADING, FOOT = 150, 22, 34, 52  # heights, in pixels
WIDTH = 480  # of all the columns, in a figure of 700 pixels


class Band(NamedTuple):
    """A part of the figure with named rows."""

    title: str
    marks: list[Counter[str]]  # for each way
    symbol: str
    colour: str

    @property
    def rows(self) -> list[str]:
        return sorted({name for marks in self.marks for name in marks})


def ways_figure(
    ways: Sequence[Way],
    scale: Scale | None,
    reach_title: str,
    chosen: int | None = None,
    position: int = 0,
) -> go.Figure:
    """`chosen` is shaded. In a widget, a click on a mark chooses its way."""
    total, ways = len(ways), ways[:MOST_WAYS]
    scale = scale if any(way.value for way in ways) else None
    bands = [Band("Spends", [Counter(way.spent) for way in ways], "circle", BLUE)]
    if any(way.reach is not None for way in ways):
        bands.append(Band(reach_title, [Counter(way.reach) for way in ways], "diamond", GREEN))
    heights = [VALUES] * bool(scale) + [ROW * max(len(band.rows), 1) for band in bands]
    titles = ([scale.title] if scale else []) + [band.title for band in bands]
    plot = _frame(titles, heights)
    points = [
        {"hovertext": _in_words(way, scale, reach_title), "customdata": [position, "choose", n]}
        for n, way in enumerate(ways)
    ]
    if scale:
        _add_values(plot, ways, scale, points)
    warned = {name for way in ways for name in way.spent if _is_warned_of(name, way)}
    for number, band in enumerate(bands, 1 + bool(scale)):
        _add_band(plot, number, band, warned, points)
    title = "Ways, best first" if scale else "Ways"
    spare = max(0, 3 - len(ways)) / 2  # so that one way is not as wide as the page
    plot.update_xaxes(
        anchor=f"y{len(heights)}".removesuffix("1"),
        title={"text": title + f" ({len(ways)} of {total:,})" * (total > len(ways)), "standoff": 4},
        range=[0.5 - spare, len(ways) + spare + 0.5],
        tickvals=[n for n in range(1, len(ways) + 1) if n == 1 or n % _step(len(ways)) == 0],
    )
    if chosen is not None and 1 < len(ways) > chosen:
        fill = translucent(ORANGE, 0.12 if len(ways) <= FEW else 0.3)
        shade = {"fillcolor": fill, "line_width": 0, "layer": "below"}
        plot.add_shape(x0=chosen + 0.5, x1=chosen + 1.5, y0=0, y1=1, yref="paper", **shade)
    return plot


def _frame(titles: list[str], heights: list[int]) -> go.Figure:
    """An axis for each part, one below the other, each under its title."""
    whole = sum(heights) + HEADING * len(heights)
    plot = figure(
        height=whole + FOOT,
        margin={"l": 10, "r": 10, "t": 0, "b": FOOT},
        font_size=13,
        showlegend=False,
        hovermode="closest",
        hoverlabel={"align": "left"},
        xaxis={"showgrid": False, "zeroline": False, "fixedrange": True},
    )
    top = whole
    for number, (title, height) in enumerate(zip(titles, heights, strict=True), 1):
        top -= HEADING
        domain = [(top - height) / whole, top / whole]
        axis = {"domain": domain, "zeroline": False, "fixedrange": True, "ticklabelstandoff": 6}
        plot.update_layout({f"yaxis{number}": axis})
        place = {"x": 0, "y": domain[1], "xref": "paper", "yref": "paper", "yanchor": "bottom"}
        plot.add_annotation(text=f"<b>{title}</b>", showarrow=False, xanchor="left", **place)
        top -= height
    return plot


def _add_values(
    plot: go.Figure, ways: Sequence[Way], scale: Scale, points: list[dict[str, Any]]
) -> None:
    rows = {n: way.value for n, way in enumerate(ways) if way.value}
    lows, highs = zip(*(_interval(row, scale) for row in rows.values()), strict=True)
    values = [row.value for row in rows.values()]
    few, some = len(ways) <= FEW, len(ways) <= SOME
    plot.add_scatter(
        **_columns(list(rows), points),
        y=values,
        name=scale.title,
        mode="markers+text" if few else "markers",
        text=[f" {scale.text(row.value, row.exact)}" for row in rows.values()],
        textposition="middle right",
        textfont={"color": RED, "size": 15, "weight": "bold"},
        marker={"color": RED, "size": 11 if some else 4},
        error_y={
            "array": [high - value for value, high in zip(values, highs, strict=True)],
            "arrayminus": [value - low for value, low in zip(values, lows, strict=True)],
            "color": RED if some else translucent(RED, 0.45),
            "thickness": 2 if some else 1,
            "width": 4 if few else 0,
        },
    )
    room = max(0.12 * (max(highs) - min(lows)), 0.02 * scale.span)
    axis: dict[str, Any] = {"range": [min(lows) - room, max(highs) + room], "nticks": 5}
    if scale.is_chances:  # no tick beyond certainty
        step = next(s for s in (2, 5, 10, 25) if 5 * s >= 100 * (max(highs) - min(lows) + 2 * room))
        axis |= {"tickformat": ".0%", "tickvals": [n / 100 for n in range(0, 101, step)]}
    plot.update_layout(yaxis=axis)


def _add_band(
    plot: go.Figure, number: int, band: Band, warned: set[str], points: list[dict[str, Any]]
) -> None:
    rows, count = band.rows, len(band.marks)
    marks = [(n, name, k) for n, each in enumerate(band.marks) for name, k in each.items()]
    marker: dict[str, Any] = {"symbol": band.symbol, "size": 13, "color": band.colour}
    if count > SOME:  # a stroke, which is taller for several copies
        stroke = {"color": band.colour, "width": min(max(0.7 * WIDTH / count, 1), 6)}
        sizes = [min(5 + 4 * copies, 15) for _, _, copies in marks]
        marker = {"symbol": "line-ns", "size": sizes, "line": stroke, "opacity": 1}
    plot.add_scatter(
        **_columns([n for n, _, _ in marks], points),
        y=[rows.index(name) for _, name, _ in marks],
        yaxis=f"y{number}",
        name=band.title,
        mode="markers+text" if count <= SOME else "markers",
        text=[str(copies) if copies > 1 else "" for _, _, copies in marks],
        textfont={"color": "white", "size": 11},
        marker=marker,
    )
    names = [label("⚠ " * (name in warned) + clipped(name, 28)) for name in rows] or ["nothing"]
    axis = {"range": [len(names) - 0.5, -0.5], "tickvals": list(range(len(names)))}
    plot.update_layout({f"yaxis{number}": {**axis, "ticktext": names, "showgrid": bool(rows)}})
    if not rows:  # plotly draws no axis that has no point
        plot.add_scatter(x=[1], y=[0], yaxis=f"y{number}", mode="none", hoverinfo="skip")


def _columns(numbers: list[int], points: list[dict[str, Any]]) -> dict[str, Any]:
    data = {key: [points[n][key] for n in numbers] for key in ("hovertext", "customdata")}
    hover = {"bgcolor": "white", "bordercolor": GREY, "font_color": "black"}
    return {"x": [n + 1 for n in numbers], **data, "hoverinfo": "text", "hoverlabel": hover}


def _interval(row: MoveValue, scale: Scale) -> tuple[float, float]:
    low, high = row.value - row.error, row.value + row.error
    return (max(low, scale.low), min(high, scale.high)) if scale.win_or_lose else (low, high)


def _step(count: int) -> int:
    return next(step for step in (1, 5, 10, 20, 50) if count <= 15 * step)


def _is_warned_of(name: str, way: Way) -> bool:
    return any(warning.startswith(f"⚠ {name} ") for warning in way.warnings)


def value_in_words(row: MoveValue, scale: Scale) -> str:
    if row.exact:
        return f"{scale.text(row.value, exact=True)} (proved)"
    return f"{scale.text(row.value)} ±\N{NO-BREAK SPACE}{scale.gap(row.error)}"


def _in_words(way: Way, scale: Scale | None, reach_title: str) -> str:
    lines = [f"Spend {way.payment._spent_in_words}", *way.warnings]
    if scale and way.value:
        lines.append(f"{scale.title}: {value_in_words(way.value, scale)}")
    if way.reach is not None:
        lines.append(f"{reach_title}: {listed(way.reach)}")
    pieces = (wrap(clipped(line, 300), 50, break_on_hyphens=False) for line in lines)
    return "<br>".join(label(piece) for each in pieces for piece in each)
