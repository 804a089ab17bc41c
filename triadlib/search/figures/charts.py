"""What MCTS shows beside its tree: its phases, and the root's moves over time."""

from collections.abc import Callable, Sequence
from itertools import count

from triadlib.core.markup import Html, tag
from triadlib.core.numbers import shown
from triadlib.core.words import clipped
from triadlib.drawing.palette import GREY, colour
from triadlib.drawing.tree.shapes import width_of
from triadlib.search.engine.trace import Event, TraceNode
from triadlib.search.figures.reading import TraceReader, chooser

_PHASES = {"select": "Selection", "expand": "Expansion", "rollout": "Rollout", "backup": "Backup"}
_DASHES = (None, "7 3", "2 2", "9 3 2 3", "4 4", "12 3")  # so that colour is not the only sign
_LEFT, _TOP, _RIGHT, _BOTTOM = 46, 22, 280, 122
_PRINT = 12


def phases(event: Event) -> Html:
    now = "select" if event.kind == "roll" else event.kind
    names = (
        tag("li", name, aria_current="step" if kind == now else None)
        for kind, name in _PHASES.items()
    )
    return tag(
        "div.tl-row", tag("b", f"Simulation {event.simulation:,}"), tag("ol.tl-phases", names)
    )


def root_plots(reading: TraceReader, step: int) -> Html:
    """The visits and the mean of the root's most visited moves, up to this step."""
    trace, done = reading.trace, reading.scored(step)
    born = trace.children(trace.nodes[0], step)
    if not born or not done:
        return Html("")
    leaders = sorted(born, key=lambda node: -trace.tally(node, step)[0])[: len(_DASHES)]
    # A move keeps its colour for as long as it stays among the leaders of the whole search.
    final = sorted(trace.nodes[0].children, key=lambda node: -len(node.steps))[: len(_DASHES)]
    spare = (
        number
        for number in range(len(_DASHES))
        if final[number : number + 1] not in ([n] for n in leaders)
    )
    pens = {node: final.index(node) if node in final else next(spare) for node in leaders}
    span = min(_round_up(done), len(reading.scores))
    samples = [*range(0, done, max(span // 40, 1))[1:], done]
    tallies = {n: [(s, *trace.tally(n, reading.scores[s - 1])) for s in samples] for n in leaders}
    visits = {node: [(0, 0.0), *((s, n) for s, n, _ in rows)] for node, rows in tallies.items()}
    means = {
        node: [(s, float(mean[chooser(node)])) for s, _, mean in rows if mean]
        for node, rows in tallies.items()
    }
    seen = [mean for points in means.values() for _, mean in points]
    most = _round_up(max(int(points[-1][1]) for points in visits.values()))
    key = (
        tag(
            "span",
            tag("svg", _line([(0, 6), (26, 6)], pens[n]), width=26, height=12),
            clipped(n.move, 44),
        )
        for n in leaders
    )
    others = len(born) - len(leaders)
    return tag(
        "div.tl-plots",
        _plot("Visits of the root’s moves", visits, pens, span, (0, most), shown),
        _plot("Their mean payoffs", means, pens, span, (min(seen), max(seen)), reading.decimal),
        tag("div.tl-legend", key, others > 0 and tag("span.tl-faint", f"{others} less visited")),
    )


def _round_up(number: int) -> int:
    """An axis ends at 10, 20, 50, 100 and so on, so that it seldom changes."""
    return next(end for power in count(1) for k in (1, 2, 5) if (end := k * 10**power) >= number)


def _plot(
    title: str,
    series: dict[TraceNode, list[tuple[int, float]]],
    pens: dict[TraceNode, int],
    span: int,
    limits: tuple[float, float],
    written: Callable[[float], str],
) -> Html:
    low, high = limits if limits[0] < limits[1] else (limits[0] - 1, limits[1] + 1)
    left = max(_LEFT, *(round(width_of(written(end), _PRINT)) + 7 for end in (low, high)))

    def place(simulation: int, value: float) -> tuple[float, float]:
        x = left + (_RIGHT - left) * simulation / span
        return x, _BOTTOM - (_BOTTOM - _TOP) * (value - low) / (high - low)

    words = [
        (written(high), left - 5, _TOP + 6, "end"),
        (written(low), left - 5, _BOTTOM + 2, "end"),
        ("0", left, _BOTTOM + 15, "middle"),
        ("simulations", (left + _RIGHT) / 2, _BOTTOM + 15, "middle"),
        (f"{span:,}", _RIGHT, _BOTTOM + 15, "end"),
    ]
    return tag(
        "svg",
        tag("text", title, x=_LEFT, y=12, font_weight="bold"),
        (tag("text", text, x=x, y=y, text_anchor=anchor) for text, x, y, anchor in words),
        tag("path", d=f"M{left},{_TOP}V{_BOTTOM}H{_RIGHT}", fill="none", stroke=GREY),
        (_line([place(*point) for point in points], pens[n]) for n, points in series.items()),
        viewBox=f"0 0 {_RIGHT + 6} {_BOTTOM + 20}",
        font_size=_PRINT,
        fill="currentColor",
        role="img",
        aria_label=title,
    )


def _line(points: Sequence[tuple[float, float]], pen: int) -> Html:
    return tag(
        "polyline",
        points=" ".join(f"{x:.0f},{y:.0f}" for x, y in points),
        fill="none",
        stroke=colour(pen),
        stroke_width=2,
        stroke_dasharray=_DASHES[pen],
    )
