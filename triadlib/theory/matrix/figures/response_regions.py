"""The best-response diagram: one player's mixes, divided by the other's best responses.

The circled numbers are Lemke–Howson's labels, as in von Stengel, "Game Theory Basics" (2022).
"""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from fractions import Fraction

import numpy as np

from triadlib.core.markup import Html, tag
from triadlib.core.words import clipped
from triadlib.drawing.palette import colour
from triadlib.theory.matrix.payoff_table import Mix, PayoffTable
from triadlib.theory.matrix.polygons import Pair, hull
from triadlib.theory.matrix.responses import own_rows
from triadlib.theory.matrix.vertex_enumeration import corners_by_reply

MOST_STRATEGIES = 3

_SIZE = 340, 290
_START = 170, 272  # the artificial point, where nothing is played
# By the number of strategies: where each is played for sure, its name, and its label if unplayed.
_PURE = {1: [(170, 130)], 2: [(50, 130), (290, 130)], 3: [(170, 28), (55, 215), (285, 215)]}
_NAMES = {1: [(170, 75)], 2: [(50, 75), (290, 75)], 3: [(170, 16), (45, 238), (295, 238)]}
_UNPLAYED = {1: [], 2: [(314, 130), (26, 130)], 3: [(140, 234), (247, 112), (93, 112)]}


class Diagram:
    def __init__(self, table: PayoffTable, player: int) -> None:
        self.table, self.player, self.size = table, player, table.shape[player]
        replies = own_rows(table.payoffs[1 - player], 1 - player)
        self.regions = [hull(map(self._at, mixes)) for mixes in corners_by_reply(replies)]

    def _at(self, mix: Mix) -> Pair:
        """The start for a mix of zeros."""
        x, y = np.array(mix) @ _PURE[self.size] if any(mix) else map(Fraction, _START)
        return x, y

    def drawn(self, trail: Sequence[Mix], held: Container[int]) -> Html:
        """With the path so far, and the labels of its last point filled in."""
        points, who = list(map(self._at, trail)), self.table.players[self.player]
        shaded = (
            tag("polygon.region", points=_text(self._thick(region)), fill_opacity=n % 3 / 8 + 0.06)
            for n, region in enumerate(self.regions)
            if region
        )
        ways_in = (tag("polyline.way-in", points=_text([_START, at])) for at in _PURE[self.size])
        named = zip(self.table.strategies[self.player], _NAMES[self.size], strict=True)
        x, y = map(float, points[-1])
        return tag(
            "svg.tl-regions",
            ways_in,
            tag("g", shaded, fill=colour(1 - self.player)),
            (tag("text", clipped(name, 11), x=at[0], y=at[1]) for name, at in named),
            tag("text.faint", "start", x=_START[0] + 32, y=_START[1] + 10),
            tag("polyline.trail.first", points=_text(list(dict.fromkeys(points))[:2])),
            tag("polyline.trail", points=_text([at for at in points if at != _START])),
            self._labels(held),
            tag("circle.point", cx=round(x, 1), cy=round(y, 1), r=7),
            viewBox="0 0 {} {}".format(*_SIZE),
            role="img",
            aria_label=f"{who}'s mixes, by the best response to them",
        )

    def _thick(self, region: list[Pair]) -> list[Pair]:
        """A stretch of a line is drawn as a band."""
        return region if self.size == 3 else hull((x, y + d) for x, y in region for d in (-9, 9))

    def _labels(self, held: Container[int]) -> Iterator[Html]:
        firsts = 0, self.table.shape[0]
        own, other = firsts[self.player], firsts[1 - self.player]
        places = [(own + n, self.player, at) for n, at in enumerate(_UNPLAYED[self.size])]
        taken: Counter[Pair] = Counter()  # replies that are best in the very same places
        for reply, region in enumerate(self.regions):
            if region:
                x, y = middle = tuple(np.array(region).mean(axis=0))
                at = x + 23 * taken[middle], y - 26 * (self.size < 3)
                places.append((other + reply, 1 - self.player, at))
                taken[middle] += 1
        for label, owner, (x, y) in places:
            yield tag(
                f"g.label{'.held' * (label in held)}",
                tag("circle", r=11),
                tag("text", label, y=5),
                transform=f"translate({float(x):.1f} {float(y):.1f})",
                style=f"--own:{colour(owner)}",
            )


def _text(points: Sequence[tuple[Fraction | int, Fraction | int]]) -> str:
    return " ".join(f"{float(x):.1f},{float(y):.1f}" for x, y in points)
