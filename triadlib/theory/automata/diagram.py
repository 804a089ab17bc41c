"""An automaton's diagram, as SVG: its states in a row, with arcs ahead above and back below."""

from __future__ import annotations

from collections.abc import Sequence
from math import atan2, degrees

import networkx as nx

from triadlib.core.markup import Html, tag
from triadlib.core.words import clipped
from triadlib.drawing.palette import PAGE, colour

MOST_DRAWN = 30  # states
LETTER, LINE = 8, 16  # the width and the height of text, in pixels
HALF_HEIGHT = 24  # of a state's box
MARGIN = 60  # on the left, for the arrow to the start
KEY = (
    "Each state shows its move. In a round such as (a, b), its own move comes first. "
    "If no arrow fits, it stays."
)

Spot = tuple[float, float]


def diagram(graph: nx.DiGraph[str]) -> Html:
    places = {name: place for place, name in enumerate(nx.dfs_preorder_nodes(graph))}
    moves = {name: clipped(node["move"], 36) for name, node in graph.nodes.items()}
    hues = {move: colour(n) for n, move in enumerate(dict.fromkeys(moves.values()))}
    labels = {ends: _lines(edge["after"]) for ends, edge in graph.edges.items()}
    letters = max(len(text) for name in graph for text in (clipped(name, 20), moves[name]))
    half = 12 + max(letters, 6) * LETTER / 2  # of a box's width
    widths = {ends: LETTER * max(map(len, lines)) for ends, lines in labels.items()}
    widest = max(widths.values(), default=0)
    gap = max([40, *(width for (a, b), width in widths.items() if places[b] == places[a] + 1)])
    step = max(2 * half + gap, widest) + 16
    room = 14 + LINE * max(map(len, labels.values()), default=0)  # for an arc and its label
    xs = {name: MARGIN + half + place * step for name, place in places.items()}

    parts = [_arrow([(4, 0)] * 3 + [(MARGIN, 0)]), _text((24, -12), ["start"])]
    texts, levels = [], list[float]([-HALF_HEIGHT, HALF_HEIGHT])
    for (a, b), lines in labels.items():
        span, tall = places[b] - places[a], LINE * len(lines) / 2 + 3
        if span == 1:
            parts.append(_arrow([(xs[a] + half, 0)] * 3 + [(xs[b] - half, 0)]))
            texts.append(_text(((xs[a] + xs[b]) / 2, -tall), lines))
            levels.append(-2 * tall)
            continue
        side, apex, inset = _arc(span, places, labels, room)
        x1, x2 = xs[a] + inset * half, xs[b] - inset * half
        edge, pull = side * HALF_HEIGHT, side * (HALF_HEIGHT + apex * 4 / 3)
        bulge = (x2 - x1) / 6 if span else -14
        parts.append(_arrow([(x1, edge), (x1 + bulge, pull), (x2 - bulge, pull), (x2, edge)]))
        texts.append(_text(((x1 + x2) / 2, side * (HALF_HEIGHT + apex + tall)), lines))
        levels.append(side * (HALF_HEIGHT + apex + 2 * tall))
    parts += [_box(xs[name], half, name, moves[name], hues[moves[name]]) for name in graph]

    overhang = max(half, widest / 2)
    left, right = min(0, MARGIN + half - overhang) - 4, max(xs.values()) + overhang + 4
    top, height = min(levels) - 4, max(levels) - min(levels) + 8
    size = {"viewBox": f"{left:.0f} {top:.0f} {right - left:.0f} {height:.0f}"}
    style = f"width:{right - left:.0f}px;min-width:{0.75 * (right - left):.0f}px;max-width:100%"
    svg = tag("svg", parts, texts, role="img", aria_label="An automaton", style=style, **size)
    return tag(
        "div",
        tag("div", svg, style="overflow-x:auto"),
        tag("div", KEY, style="font-size:12px;opacity:0.75"),
        style="font:13px var(--jp-ui-font-family, system-ui, sans-serif)",
    )


def _arc(
    span: int, places: dict[str, int], labels: dict[tuple[str, str], list[str]], room: float
) -> tuple[int, float, float]:
    """Its side, its height, and how far from the middle of a box it begins.

    A longer arc goes round the shorter ones, and a loop is the shortest of those above.
    """
    spans = {places[b] - places[a] for a, b in labels} - {1}
    shorter = sum((other < 0) == (span < 0) and abs(other) < abs(span) for other in spans)
    if span < 0:
        return 1, 22 + room * shorter, -0.7 / (1 + shorter)
    return -1, 30 + room * shorter, 0.65 if span else -0.3


def _lines(after: tuple[str, ...]) -> list[str]:
    lines = [clipped(words, 44) for words in after]
    return lines if len(lines) <= 4 else [*lines[:3], f"and {len(lines) - 3} more"]


def _arrow(curve: Sequence[Spot]) -> Html:
    """Along a cubic Bézier curve."""
    start, *rest = (f"{x:.0f} {y:.0f}" for x, y in curve)
    (x1, y1), (x2, y2) = curve[-2:]
    turn = f"translate({rest[-1]}) rotate({degrees(atan2(y2 - y1, x2 - x1)):.0f})"
    line = tag("path", d=f"M{start}C{' '.join(rest)}", fill="none", stroke="currentColor")
    return tag("g", line, tag("path", d="M0 0l-10 4v-8z", transform=turn, fill="currentColor"))


def _box(x: float, half: float, name: str, move: str, hue: str) -> Html:
    place = {"x": round(x - half), "y": -HALF_HEIGHT, "width": round(2 * half)}
    look = {"rx": 14, "fill": hue, "fill_opacity": 0.15, "stroke": hue, "stroke_width": 2}
    return tag(
        "g",
        tag("rect", height=2 * HALF_HEIGHT, **place, **look),
        _text((x, -9), [clipped(name, 20)], "opacity:0.75"),
        _text((x, 9), [move], "font-weight:bold"),
        tag("title", name),
    )


def _text(middle: Spot, lines: list[str], style: str = "") -> list[Html]:
    """Without a style, it has a rim of the page's colour, to be read where an arc crosses it."""
    style = style or f"stroke:{PAGE};stroke-width:4px;paint-order:stroke"
    x, top = round(middle[0]), round(middle[1] + 4 - LINE * (len(lines) - 1) / 2)
    look = {"text_anchor": "middle", "fill": "currentColor", "style": style}
    return [tag("text", line, x=x, y=top + LINE * n, **look) for n, line in enumerate(lines)]
