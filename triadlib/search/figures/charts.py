"""What MCTS shows beside its tree: its phases, the terms of UCB, and the root's moves over time."""

from collections.abc import Callable, Sequence
from itertools import count

from triadlib.core.markup import Html, joined, tag
from triadlib.core.numbers import shown
from triadlib.core.words import clipped, counted
from triadlib.drawing.palette import GREY, colour
from triadlib.search.engine.trace import Event, TraceNode
from triadlib.search.figures.reading import TraceReader, chooser

_PHASES = {"select": "Selection", "expand": "Expansion", "rollout": "Rollout", "backup": "Backup"}
_DASHES = (None, "7 3", "2 2", "9 3 2 3", "4 4", "12 3")  # so that colour is not the only sign
_LEFT, _TOP, _RIGHT, _BOTTOM = 46, 22, 330, 122
_ROWS = 9


def phases(event: Event) -> Html:
    now = "select" if event.kind == "roll" else event.kind
    names = (
        tag("li", name, aria_current="step" if kind == now else None)
        for kind, name in _PHASES.items()
    )
    return tag(
        "div.tl-row", tag("b", f"Simulation {event.simulation:,}"), tag("ol.tl-phases", names)
    )


def ucb_table(reading: TraceReader, event: Event, *, answers: bool = True) -> Html:
    """Each move's two terms. Without `answers`, their sum and the choice are left out."""
    assert event.child
    decimal = reading.decimal
    best = sorted(event.candidates, key=lambda each: -each.mean - each.bonus)[:_ROWS]
    top = {str(each.move) for each in best}
    listed = [each for each in event.candidates if str(each.move) in top or not answers]
    rows = [
        tag(
            "tr.taken" if answers and str(each.move) == str(event.child.move) else "tr",
            tag("td", clipped(each.move, 44)),
            (tag("td", text) for text in (each.visits, decimal(each.mean), decimal(each.bonus))),
            tag("td", decimal(each.mean + each.bonus) if answers else "?"),
        )
        for each in listed
    ]
    heads = tag("tr", (tag("th", head) for head in ("move", "n", "mean", "bonus", "UCB")))
    total, rest = sum(each.visits for each in event.candidates), len(event.candidates) - len(listed)
    formula = (
        f"bonus = {shown(reading.trace.exploration)} × {shown(event.spread)} × √(ln {total} / n)"
    )
    return joined(
        tag("table.tl-sheet.tl-ucb", heads, rows),
        rest > 0 and tag("p.tl-faint", f"and {counted(rest, 'move')} with a lower UCB"),
        tag("p.tl-faint", formula, title="exploration × the range of payoffs seen × √(ln N / n)"),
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

    def place(simulation: int, value: float) -> tuple[float, float]:
        x = _LEFT + (_RIGHT - _LEFT) * simulation / span
        return x, _BOTTOM - (_BOTTOM - _TOP) * (value - low) / (high - low)

    words = [
        (written(high), _LEFT - 5, _TOP + 6, "end"),
        (written(low), _LEFT - 5, _BOTTOM + 2, "end"),
        ("0", _LEFT, _BOTTOM + 15, "middle"),
        ("simulations", (_LEFT + _RIGHT) / 2, _BOTTOM + 15, "middle"),
        (f"{span:,}", _RIGHT, _BOTTOM + 15, "end"),
    ]
    return tag(
        "svg",
        tag("text", title, x=_LEFT, y=12, font_weight="bold"),
        (tag("text", text, x=x, y=y, text_anchor=anchor) for text, x, y, anchor in words),
        tag("path", d=f"M{_LEFT},{_TOP}V{_BOTTOM}H{_RIGHT}", fill="none", stroke=GREY),
        (_line([place(*point) for point in points], pens[n]) for n, points in series.items()),
        viewBox=f"0 0 {_RIGHT + 6} {_BOTTOM + 20}",
        font_size=12,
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
