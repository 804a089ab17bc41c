"""A scene as SVG: live inside a widget, or as a plain file that any program can open."""

import math
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from textwrap import wrap
from typing import Any, NamedTuple, TypeAlias

from triadlib.core.markup import Html, joined, tag
from triadlib.core.state import CHANCE
from triadlib.core.words import clipped
from triadlib.drawing.palette import GREY, ORANGE
from triadlib.drawing.tree.draw import draw
from triadlib.drawing.tree.painter import LABEL, NOTE, spot
from triadlib.drawing.tree.scene import END, MORE, Act, Scene
from triadlib.drawing.tree.shapes import (
    FAINT,
    FONT,
    INK,
    PENS,
    Drawing,
    Point,
    Polyline,
    Spot,
    Words,
    width_of,
)

_Sign: TypeAlias = int | str | None  # in a legend: a mover, a pen, or nothing

_SMALLEST_PRINT = 11.1  # pixels
_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")
_CORNERS: dict[str, list[Point]] = {
    "triangle-up": [(0, -1), (1.1, 1), (-1.1, 1)],
    "triangle-down": [(0, 1), (1.1, -1), (-1.1, -1)],
    "diamond": [(0, -1), (1, 0), (0, 1), (-1, 0)],
    "square": [(-1, -1), (1, -1), (1, 1), (-1, 1)],
    "pentagon": [(math.sin(k * math.tau / 5), -math.cos(k * math.tau / 5)) for k in range(5)],
    "hexagon": [(math.sin(k * math.tau / 6), -math.cos(k * math.tau / 6)) for k in range(6)],
}
_MEANINGS = {
    "best": "best line",
    "cut": "pruned",
    "first": "only A",
    "second": "only B",
    "random": "random play",
    "information": "same information set",
}


def live_svg(scene: Scene, title: str, *, steady: bool = True) -> Html:
    """In the page's own colours. It shrinks while it can be read, and beyond that it scrolls.

    A `steady` tree, whose layout will not change, is marked if it is "wide".
    """
    drawing = draw(scene)
    left, top, right, bottom = drawing.box()
    wide, high = right - left, bottom - top
    least = _SMALLEST_PRINT / NOTE
    most = max(min(1.7, 510 / high), least)
    style = (
        f"min-width:{wide * least:.0f}px;min-height:{high * least:.0f}px;"
        f"max-width:{wide * most:.0f}px"
    )
    picture = _svg(drawing, _Painter(live=True), style=style, role="group", aria_label=title)
    return tag("div.tl-view" + ".wide" * (steady and wide > 750), picture)


def plain_svg(scene: Scene, title: str) -> Html:
    """In the page's own colours. It shrinks while it can be read, and is never enlarged."""
    drawing = draw(scene)
    left, _, right, _ = drawing.box(2)
    style = (
        f"width:clamp({(right - left) * _SMALLEST_PRINT / NOTE:.0f}px,100%,{right - left:.0f}px)"
    )
    return _svg(drawing, _Painter(live=True), margin=2, style=style, role="group", aria_label=title)


def file_svg(scene: Scene, *, caption: str = "", greyscale: bool = False) -> Html:
    """Black on white, with its legend. It has no style sheet, script or link."""
    drawing = draw(scene)
    left, _, right, y = drawing.box(0)
    right, x, y = max(right, left + 500), left, y + 26
    for sign, text in _legend(scene):
        wide = _room_for(sign) + width_of(text, LABEL)
        if x > left and x + wide > right:
            x, y = left, y + 24
        _add_sign(drawing, sign, x, y)
        drawing.words.append(Words(x + _room_for(sign), y, text, LABEL, "start"))
        x += wide + 16
    for number, line in enumerate(wrap(caption, int((right - left) / (LABEL * 0.56)))):
        drawing.words.append(Words(left, y + 30 + number * 19, line, LABEL, "start"))
    left, top, right, bottom = drawing.box()
    size = {"width": round(right - left), "height": round(bottom - top)}
    ground = tag("rect", x=round(left), y=round(top), fill="#ffffff", **size)
    painter = _Painter(live=False, greyscale=greyscale)
    picture = _svg(drawing, painter, ground, xmlns="http://www.w3.org/2000/svg", **size)
    return Html(_NOT_XML.sub("\ufffd", picture))


def legend_html(scene: Scene) -> Html:
    return tag("div.tl-legend", (tag("span", _icon(sign), text) for sign, text in _legend(scene)))


def _legend(scene: Scene) -> Iterator[tuple[_Sign, str]]:
    nodes = scene.nodes()
    movers = {node.mover for node in nodes} - {MORE}
    for mover in sorted(movers, key=lambda mover: (mover == END, mover == CHANCE, mover)):
        yield mover, clipped(scene.name(mover), 30)
    marks = {edge.mark for node in nodes for edge in node.edges}
    known = [node.information for node in nodes if node.information is not None]
    if len(set(known)) < len(known):
        marks.add("information")
    yield from ((mark, meaning) for mark, meaning in _MEANINGS.items() if mark in marks)
    yield from ((None, remark) for remark in scene.remarks)


def _room_for(sign: _Sign) -> int:
    return 0 if sign is None else 34 if isinstance(sign, str) else 22


def _add_sign(drawing: Drawing, sign: _Sign, x: float, y: float) -> None:
    if isinstance(sign, str):
        drawing.lines.append(
            Polyline([[(x + 2, y), (x + 28, y)]], "pruned" if sign == "cut" else sign)
        )
    elif sign is not None:
        drawing.spots.append(spot(sign, x + 9, y, 7))
    if sign == "cut":
        drawing.lines.append(Polyline([[(x + d, y - 6), (x + d, y + 6)] for d in (12, 17)], "cut"))


@cache
def _icon(sign: _Sign) -> Html | None:
    drawing, wide = Drawing(), _room_for(sign) - 4
    _add_sign(drawing, sign, 0, 0)
    size = {"width": wide, "height": 18, "viewBox": f"0 -9 {wide} 18"}
    return None if sign is None else tag("svg", _Painter(live=True).paint(drawing), **size)


def _svg(
    drawing: Drawing, painter: "_Painter", *first: Html, margin: int = 10, **attributes: Any
) -> Html:
    left, top, right, bottom = drawing.box(margin)
    frame = f"{left:.0f} {top:.0f} {right - left:.0f} {bottom - top:.0f}"
    return tag("svg", first, painter.paint(drawing), viewBox=frame, font_family=FONT, **attributes)


class _Painter(NamedTuple):
    live: bool
    greyscale: bool = False

    def paint(self, drawing: Drawing) -> Html:
        order = list(PENS)
        lines = sorted(drawing.lines, key=lambda line: order.index(line.pen))
        return joined(
            tag("g", map(self.line, lines), fill="none", stroke_linejoin="round"),
            tag("g", (_spot(self, spot) for spot in drawing.spots)),
            tag("g", (_words(self, words) for words in drawing.words)),
        )

    def ink(self, colour: str) -> str:
        if self.greyscale:
            return {FAINT: "#808080", GREY: "#555555"}.get(colour, "#000000")
        return "#111111" if colour == INK and not self.live else colour

    def action(self, act: Act | None) -> dict[str, object]:
        return {"data_act": act[0], "data_value": act[1]} if act and self.live else {}

    def line(self, line: Polyline) -> Html:
        colour, width, dashes = PENS[line.pen]
        route = "".join("M" + " ".join(f"{x:.0f},{y:.0f}" for x, y in p) for p in line.pieces)
        drawn = tag(
            f"path.{line.pen}",
            d=route,
            stroke=self.ink(colour),
            stroke_width=width,
            stroke_dasharray=dashes or None,
        )
        if action := self.action(line.act):  # a thin line is hard to hit
            return tag(
                "g", drawn, tag("path", d=route, stroke="transparent", stroke_width=14), **action
            )
        return drawn

    def spot(self, spot: Spot) -> Html:
        x, y, radius = round(spot.x), round(spot.y), spot.radius
        if spot.fill == "none":
            paint = {"fill": "transparent" if self.live else "#ffffff", "stroke": self.ink(FAINT)}
        elif spot.fill == INK:
            paint = {"fill": self.ink(INK)}
        else:
            paint = {"fill": "#d9d9d9" if self.greyscale else spot.fill, "stroke": self.ink(INK)}
        if spot.shape == "circle":
            shape = tag("circle", cx=x, cy=y, r=round(radius, 1), **paint)
        else:
            shape = tag("path", d=f"M{x},{y}{_outline(spot.shape, radius)}", **paint)
        ring = spot.current and tag(
            "circle.current",
            cx=x,
            cy=y,
            r=round(radius + 7, 1),
            fill="none" if self.greyscale else ORANGE,
            fill_opacity=0.3,
            stroke=self.ink(ORANGE),
            stroke_width=2,
        )
        tip = self.live and spot.tip and tag("title", spot.tip)
        node = tag("g.node", tip or None, ring, shape, **self.action(spot.act))
        if not (spot.current and self.live):
            return node
        # Scroll to more than the node: to its numbers too, and to what lies just below it.
        near = {"x": x - 70, "y": y - 10, "width": 160, "height": 110}
        return joined(node, tag("rect", fill="none", data_reveal=True, **near))

    def words(self, words: Words) -> Html:
        return tag(
            "text",
            words.text,
            x=round(words.x),
            y=round(words.y + words.size * 0.35),  # not every program knows dominant-baseline
            font_size=words.size,
            font_weight="bold" if words.bold else None,
            text_anchor=None if words.anchor == "start" else words.anchor,
            fill=self.ink(words.colour),
            **self.action(words.act),
        )


# From one step of a search to the next, most of a picture stays as it was.
_spot = lru_cache(maxsize=2048)(_Painter.spot)
_words = lru_cache(maxsize=2048)(_Painter.words)


def _outline(shape: str, radius: float) -> str:
    """A shape's path, from wherever its centre is."""
    corners = [(0, 0), *_CORNERS[shape]]
    hops = (
        f"{(b[0] - a[0]) * radius:.3g},{(b[1] - a[1]) * radius:.3g}" for a, b in pairwise(corners)
    )
    return f"m{' '.join(hops)}z"
