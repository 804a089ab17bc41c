"""Two players' best-response curves."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from math import copysign, inf
from typing import Any

import plotly.graph_objects as go

from triadlib.drawing.palette import GREEN, GREY, ORANGE, colour, translucent
from triadlib.drawing.plotly_style import label
from triadlib.theory.continuous.equilibria import ContinuousEquilibria, ContinuousEquilibrium
from triadlib.theory.continuous.formula import Formula, Profile, inserted
from triadlib.theory.continuous.responses import COARSE, best_responses
from triadlib.theory.matrix.figures.marks import Trace, dots, framed, lines, short, stars

STEPS = 100
JUMP = 0.005  # as a share of the interval: a smaller one cannot be seen
HALVINGS = 12


def response_plot(
    game: Formula, found: ContinuousEquilibria, led: Sequence[ContinuousEquilibrium]
) -> go.Figure:
    names = [short(who) for who in found._players]
    ties, curves = zip(*(_Curve(game, p).traces(name) for p, name in enumerate(names)), strict=True)
    examples = [each for each in found if not each.isolated]
    alone = [each for each in found if each.isolated]
    marks = [
        stars([each.strategies for each in alone], alone),
        _marks("Example from a continuum", examples, symbol="circle", size=12, color=ORANGE),
        _marks("With the leader", led, symbol="diamond", size=15, color=GREEN),
    ]
    across, up = (
        {"title": {"text": name}, "range": [i.low - i.width / 30, i.high + i.width / 30]}
        for name, i in zip(names, game.intervals, strict=True)
    )
    traces = [*ties, *curves, *marks]
    plot = framed("Best responses", traces, width=600, xaxis=across, yaxis=up)
    return plot.update_layout(height=560)


def _marks(name: str, group: Sequence[ContinuousEquilibrium], **look: Any) -> Trace:
    points, edge = [each.strategies for each in group], {"color": GREY, "width": 1}
    return dots(name, points, list(map(label, group)), line=edge, **look)


class _Curve:
    """One player's best responses to each strategy of the other."""

    def __init__(self, game: Formula, player: int) -> None:
        self.game, self.player = game, player
        self.small = JUMP * game.intervals[player].width
        self.best: dict[float, float | None] = {}  # None where there is no one best response
        self.ties: list[tuple[Profile, Profile]] = []
        self.jumps: set[float] = set()  # where a new piece of the curve begins
        steps = [game.intervals[1 - player].at(step / STEPS) for step in range(STEPS + 1)]
        for theirs in steps:
            self.ties += [
                (self._point(theirs, a), self._point(theirs, b)) for a, b in self._add(theirs)
            ]
        for left, right in pairwise(steps):
            self._refine(left, right)

    def traces(self, name: str) -> tuple[Trace, Trace]:
        hue = colour(self.player)
        dash, width = [("solid", 5), ("dash", 4)][self.player]
        shade = lines(f"{name}: all equally good", self.ties, color=translucent(hue, 0.4), width=2)
        return shade, lines(
            f"{name}'s best response", self._pieces(), color=hue, dash=dash, width=width
        )

    def _point(self, theirs: float, mine: float) -> Profile:
        return inserted((theirs,), self.player, mine)

    def _add(self, theirs: float) -> list[tuple[float, float]]:
        """Note the best response. Give the stretches in which all responses are best."""
        start = self._point(theirs, self.game.intervals[self.player].low)
        tried = best_responses(self.game, self.player, start, COARSE)
        runs = [list(run) for is_best, run in groupby(tried, tried.get) if is_best]
        stretches = [(run[0], run[-1]) for run in runs if run[-1] - run[0] > self.small]
        mine = runs[0][0] if runs and not stretches else None
        if (
            mine is not None
            and abs(mine - theirs) < 1e-6 * self.small
            and tried.get(theirs) is False
        ):
            # Books draw undercutting beside the diagonal, or two curves would seem to meet there.
            mine += copysign(2 * self.small, mine - theirs)
        self.best[theirs] = mine
        return stretches

    def _gap(self, left: float, right: float) -> float:
        one, other = self.best[left], self.best[right]
        if one is None or other is None:
            return 0 if one is other else inf
        return abs(one - other)

    def _refine(self, left: float, right: float) -> None:
        """Follow the steeper half. A slope soon gives a small gap, and a jump never does."""
        for _ in range(HALVINGS):
            if self._gap(left, right) <= self.small:
                return
            self._add(middle := (left + right) / 2)
            left, right = max((left, middle), (middle, right), key=lambda half: self._gap(*half))
        self.jumps.add(right)

    def _pieces(self) -> list[list[Profile]]:
        pieces: list[list[Profile]] = [[]]
        for theirs, mine in sorted(self.best.items()):
            if mine is None or theirs in self.jumps:
                pieces.append([])
            if mine is not None:
                pieces[-1].append(self._point(theirs, mine))
        return [piece for piece in pieces if piece]
