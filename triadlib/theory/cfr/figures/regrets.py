"""A small SVG chart with a line for each move of one information set."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from triadlib.core.markup import Html, tag
from triadlib.core.numbers import shown
from triadlib.drawing.palette import GREY, colour
from triadlib.drawing.tree.shapes import width_of

_WIDTH, _HEIGHT = 340, 170
_LEFT, _RIGHT, _TOP, _BOTTOM = 52, 318, 10, 128
_DASHES = (None, "7 4", "2 4", "9 3 2 3", "14 4")
_STRIPS = 200
_PRINT = 14


def swatch(move: int) -> Html:
    """A piece of a move's line, for a legend."""
    line = tag("line", x1=1, y1=5, x2=29, y2=5, **_stroke(move))
    return tag("svg", line, width=30, height=10, aria_hidden="true")


def chart(title: str, rows: np.ndarray, now: int, span: Sequence[float] = (0,)) -> Html:
    """`rows` has a row per iteration. The y axis covers `span` too, and `now` counts from 1."""
    last = len(rows)
    low, high = min(rows.min(), *span), max(rows.max(), *span)
    if low == high:
        high += 1
    written = {level: shown(float(f"{level:.3g}")) for level in (0.0, low, high)}
    left = max(_LEFT, *(round(width_of(text, _PRINT)) + 9 for text in written.values()))
    right = min(_RIGHT, round(_WIDTH - width_of(f"{last:,}", _PRINT) / 2 - 1))

    def x(iteration: int) -> float:  # logarithmic, since most happens early
        return round(left + (right - left) * math.log(iteration) / math.log(max(last, 2)), 1)

    def y(number: float) -> float:
        return round(float(_BOTTOM - (_BOTTOM - _TOP) * (number - low) / (high - low)), 1)

    parts = []
    for level in (0.0, *(end for end in (low, high) if abs(y(end) - y(0)) > 14)):
        parts.append(_rule(left, y(level), right, y(level), opacity=0.3 if level else 0.8))
        parts.append(_text(written[level], left - 7, y(level) + 4, "end"))
    for power in range(len(str(last))):
        parts.append(_rule(x(10**power), _TOP, x(10**power), _BOTTOM, opacity=0.3))
        parts.append(_text(f"{10**power:,}", x(10**power), _BOTTOM + 17, "middle"))
    parts.append(_text("iteration", (left + right) / 2, _HEIGHT - 4, "middle"))
    for move, column in enumerate(rows.T):
        points = " ".join(f"{x(row + 1)},{y(column[row])}" for row in _outline(column))
        parts.append(tag("polyline", points=points, fill="none", **_stroke(move)))
    parts.append(_rule(x(now), _TOP, x(now), _BOTTOM, opacity=1))
    for move, number in enumerate(rows[now - 1]):
        parts.append(tag("circle", cx=x(now), cy=y(number), r=4.5, fill=colour(move)))
    return tag("svg", parts, viewBox=f"0 0 {_WIDTH} {_HEIGHT}", role="img", aria_label=title)


def _outline(column: np.ndarray) -> list[int]:
    """The lowest and highest row of each narrow strip. Every nth row would show false waves."""
    edges = np.unique(np.geomspace(1, len(column), _STRIPS).round().astype(int)).tolist()
    rows = {0, len(column) - 1}
    for start, end in pairwise(edges):
        rows |= {start + int(pick(column[start:end])) for pick in (np.argmin, np.argmax)}
    return sorted(rows)


def _stroke(move: int) -> dict[str, object]:
    dashes = _DASHES[move % len(_DASHES)]
    return {"stroke": colour(move), "stroke_width": 2.5, "stroke_dasharray": dashes}


def _rule(x1: float, y1: float, x2: float, y2: float, opacity: float) -> Html:
    return tag("line", x1=x1, y1=y1, x2=x2, y2=y2, stroke=GREY, opacity=opacity)


def _text(words: str, x: float, y: float, anchor: str) -> Html:
    return tag("text", words, x=x, y=y, text_anchor=anchor, font_size=_PRINT, fill="currentColor")
