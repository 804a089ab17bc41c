"""Three players' imputations as a triangle, with the core, the Shapley value and the nucleolus."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import plotly.graph_objects as go

from triadlib.core.numbers import as_float
from triadlib.core.words import clipped
from triadlib.drawing.palette import BLUE, GREEN, GREY, ORANGE, PURPLE, RED
from triadlib.drawing.plotly_style import label
from triadlib.theory.coalitions.core import corners
from triadlib.theory.coalitions.nucleolus import nucleolus
from triadlib.theory.coalitions.results import core_in_words, in_words
from triadlib.theory.coalitions.values import shapley
from triadlib.theory.coalitions.worths import Shares, Worths, members
from triadlib.theory.matrix.figures import marks
from triadlib.theory.matrix.polygons import hull
from triadlib.theory.matrix.words import number_text, numbers_text

_PAIRS = {0b011: (BLUE, "dash"), 0b101: (RED, "dot"), 0b110: (PURPLE, "dashdot")}


class Triangle:
    """The splits in which each gets their floor or more. At a tip, one player has all the rest."""

    def __init__(self, game: Worths) -> None:
        # The floors are what each gets alone. They are lowered if that leaves nothing to draw, or
        # if some coalition blocks every imputation, so that its line would be out of sight.
        shortfall = Fraction(max(game.gains()), game.scale) - game.surplus
        self.margin = shortfall or Fraction(game.surplus == 0)
        self.floors = [alone - self.margin for alone in game.alone]
        self.size = game.surplus + 3 * self.margin
        self.tips = [self.split({i: self.size}) for i in range(3)]

    def split(self, above_floor: dict[int, Fraction]) -> Shares:
        return [floor + above_floor.get(i, 0) for i, floor in enumerate(self.floors)]

    def place(self, split: Shares) -> tuple[float, float]:
        """The first player's tip is at the top, and the second's on the left."""
        top, _, right = (
            as_float((share - floor) / self.size)
            for share, floor in zip(split, self.floors, strict=True)
        )
        return right + top / 2, top * 3**0.5 / 2

    def level(self, player: int, share: Fraction) -> list[tuple[float, float]]:
        """The ends of the line on which a player gets this share, if it crosses the triangle."""
        own = share - self.floors[player]
        ends = (self.split({player: own, i: self.size - own}) for i in range(3) if i != player)
        return list(map(self.place, ends)) if 0 <= own < self.size else []


def triangle_plot(game: Worths) -> go.Figure:
    triangle, core = Triangle(game), corners(game)

    def dots(name: str, splits: Sequence[Shares], **marker: Any) -> marks.Trace:
        hover = [label(in_words(game.players, split)) for split in splits]
        named = f"{name} ({numbers_text(splits[0])})" if name and len(splits) == 1 else name
        return marks.dots(named, list(map(triangle.place, splits)), hover, **marker)

    around = [(a, b, game.of(game.everyone) - a - b) for a, b in hull((a, b) for a, b, _ in core)]
    outline = list(map(triangle.place, around + around[:1]))
    frame = list(map(triangle.place, triangle.tips + triangle.tips[:1]))
    middle = [nucleolus(game)] if game.surplus >= 0 else []
    edge = {"color": GREY, "width": 1}
    traces = [
        marks.lines("", [frame], color=GREY, width=1.5),
        marks.area("Core" * (len(core) > 1), outline, GREEN, 8 if len(core) == 2 else 3, 0.3),
        *_demands(game, triangle),
        dots("Core" * (len(core) == 1), core, color=GREEN, size=35 if len(core) == 1 else 9),
        dots("Nucleolus", middle, symbol="diamond", size=23, color=BLUE, line=edge),
        dots("Shapley value", [shapley(game)], symbol="star", size=15, color=ORANGE, line=edge),
    ]
    title = core_in_words(len(core)) + ", and there is no imputation" * (game.surplus < 0)
    across, up = {"visible": False}, {"visible": False, "scaleanchor": "x"}
    plot = marks.framed(title, traces, xaxis=across, yaxis=up, annotations=_tips(game, triangle))
    return plot.update_layout(width=600, height=640 if triangle.margin else 540)


def _demands(game: Worths, triangle: Triangle) -> list[marks.Trace]:
    """A line where each coalition gets just its worth. A lone player's is usually an edge."""
    traces = []
    for i, alone in enumerate(game.alone if triangle.margin else []):
        line = triangle.level(i, alone)
        traces.append(marks.lines(_demand(game, 1 << i), [line], color=GREY, dash="longdash"))
    for pair, (hue, dash) in _PAIRS.items():
        third = (game.everyone - pair).bit_length() - 1
        if line := triangle.level(third, game.of(game.everyone) - game.of(pair)):
            traces.append(marks.lines(_demand(game, pair), [line], color=hue, dash=dash, width=2))
    return traces


def _demand(game: Worths, coalition: int) -> str:
    names = (label(clipped(player, 14)) for player in members(coalition, game.players))
    return f"x({', '.join(names)}) ≥ {number_text(game.of(coalition))}"


def _tips(game: Worths, triangle: Triangle) -> list[dict[str, Any]]:
    return [
        {
            "text": f"<b>{marks.short(str(player))}</b><br>({numbers_text(tip)})",
            **dict(zip("xy", triangle.place(tip), strict=True)),
            "yshift": shift,
            "showarrow": False,
        }
        for player, tip, shift in zip(game.players, triangle.tips, (40, -40, -40), strict=True)
    ]
