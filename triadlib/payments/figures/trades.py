"""What turns into what, as SVG: resources on a ring, joined by their substitutions."""

from __future__ import annotations

from math import atan2, cos, degrees, sin
from typing import Any

import networkx as nx

from triadlib.core.markup import Html, tag
from triadlib.core.words import clipped, listed
from triadlib.drawing.palette import ORANGE, PAGE, PURPLE
from triadlib.payments.parts import ANY, Units, options

WIDE, TALL = 135, 85  # the ring's radii
HALF_WIDTH, HALF_HEIGHT = 42, 14  # of a resource's oval


def trade_graph(trades: nx.DiGraph[str], wanted: tuple[str, ...]) -> Html:
    """The `wanted` resources, those of the price, get a thick border."""
    is_hub = ANY in trades and trades.degree[ANY] > 2  # as a bank is, so it goes in the middle
    order = nx.dfs_preorder_nodes(trades.to_undirected())  # neighbours side by side
    ring = nx.path_graph(name for name in order if not (is_hub and name == ANY))
    has_rates = bool(nx.get_edge_attributes(trades, "takes"))
    scale = 1.3 if has_rates else 1
    places: dict[str, Any] = {**nx.circular_layout(ring), **({ANY: (0, 0)} if is_hub else {})}
    at = {name: (x * WIDE * scale, y * TALL * scale) for name, (x, y) in places.items()}
    lines, labels = [], []
    for have, need in (edge for edge in trades.edges if edge[0] != edge[1]):
        through = _names(have, trades[have][need])
        (x1, y1), (x2, y2) = at[have], at[need]
        lines.append(_arrow(x1, y1, x2, y2))
        back = _names(need, trades[need][have]) if trades.has_edge(need, have) else []
        if have < need or not back:
            names = list(dict.fromkeys(through + back))
            rows = names if has_rates else [", ".join(names)]
            for row, words in enumerate(rows):
                y = (y1 + y2) / 2 - 10 + 12 * row - 9 * (len(rows) - 1)
                labels.append(_text((x1 + x2) / 2, y, clipped(words, 28), 11))
    ovals = [_oval(x, y, name, name in wanted) for name, (x, y) in at.items()]
    top = min(y for _, y in at.values()) - 25
    height = max(y for _, y in at.values()) + 25 - top
    width = round(2 * WIDE * scale) + 110
    box = f"{-width // 2} {top:.0f} {width} {height:.0f}"
    size = {"viewBox": box, "width": width, "style": "max-width:100%"}
    return tag("svg", lines, ovals, labels, role="img", aria_label="What turns into what", **size)


def _names(have: str, edge: dict[str, Any]) -> list[str]:
    takes = edge.get("takes", [(have,)] * len(edge["through"]))
    return [name + _rate(have, taken) for name, taken in zip(edge["through"], takes, strict=True)]


def _rate(have: str, taken: Units) -> str:
    """As in "bank 4:1", or "kiln 2:1, with clay" if other resources must go in too."""
    others = [unit for unit in dict.fromkeys(taken) if have not in options([unit])]
    return f" {len(taken)}:1" * (len(taken) > 1) + f", with {listed(others)}" * bool(others)


def _arrow(x1: float, y1: float, x2: float, y2: float) -> Html:
    angle = atan2(y2 - y1, x2 - x1)
    rim = 2 + ((cos(angle) / HALF_WIDTH) ** 2 + (sin(angle) / HALF_HEIGHT) ** 2) ** -0.5
    tip = f"{x2 - rim * cos(angle):.0f} {y2 - rim * sin(angle):.0f}"
    head = f"translate({tip}) rotate({degrees(angle):.0f})"
    return tag(
        "g",
        tag("path", d=f"M{x1:.0f} {y1:.0f}L{tip}", stroke=PURPLE, stroke_width=2),
        tag("path", d="M2 0l-12 6v-12z", transform=head, fill=PURPLE),
    )


def _oval(x: float, y: float, name: str, wanted: bool) -> Html:
    border = {"stroke": ORANGE if wanted else "currentColor", "stroke_width": 3 if wanted else 1}
    shape = {"cx": round(x), "cy": round(y), "rx": HALF_WIDTH, "ry": HALF_HEIGHT}
    oval = tag("ellipse", style=f"fill:{PAGE}", **shape, **border)
    return tag("g", oval, _text(x, y, clipped(name, 10), 13), tag("title", name))


def _text(x: float, y: float, words: str, size: int) -> Html:
    halo = f"stroke:{PAGE};stroke-width:3px;paint-order:stroke;fill:currentColor"
    place = {"x": round(x), "y": round(y + size / 3), "text_anchor": "middle"}
    return tag("text", words, font_size=size, style=halo, **place)
