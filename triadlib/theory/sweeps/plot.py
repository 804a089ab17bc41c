"""The equilibria against the parameter."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

import plotly.graph_objects as go

from triadlib.drawing.palette import GREY, colour
from triadlib.drawing.plotly_style import label
from triadlib.theory.matrix.figures.marks import (
    DASHES,
    MOST_LABELS,
    Point,
    Trace,
    dots,
    framed,
    lines,
    short,
)
from triadlib.theory.matrix.game import MatrixGame
from triadlib.theory.sweeps.changes import Change
from triadlib.theory.sweeps.snapshots import CONTINUUM, Outline, Snapshot

Branch = list[tuple[Fraction, Outline]]  # one equilibrium, along the values where it lasts

SYMBOLS = ("circle-open", "x-thin-open", "square-open", "cross-thin-open", "diamond-open")


def sweep_plot(
    solved: Mapping[Fraction, Snapshot],
    changes: Mapping[Change, str],
    name: str,
    payoffs: bool,
    whole: bool,
) -> go.Figure:
    """`changes` has the label of each. An equilibrium that joins no other is a dot."""
    outlines = [each for snapshot in solved.values() for each in snapshot.outlines]
    payoffs = payoffs or (bool(outlines) and not outlines[0].strategies)
    branches = [
        [(value, each.payoffs if payoffs else each.strategies) for value, each in branch]
        for branch in _branches(solved, list(changes), joined=not whole)
    ]
    names = list(dict.fromkeys(n for branch in branches for _, numbers in branch for n in numbers))
    game, up = solved[min(solved)].game, "Payoff" if payoffs else "Strategy"
    if isinstance(game, MatrixGame) and not payoffs:
        names, up = _worth_a_line(names, game, outlines), "Probability"
    traces = []
    for n, line in enumerate(names):
        paths = [[(v, numbers[line]) for v, numbers in b if line in numbers] for b in branches]
        traces += _traces(n, short(line), paths)
    low, high = float(min(solved)), float(max(solved))
    ends = [low - (high - low) / 50, high + (high - low) / 50]
    ticks = 1 if whole and len(solved) <= 2 * MOST_LABELS else None
    across = {"title": {"text": short(name)}, "range": ends, "dtick": ticks, "zeroline": False}
    if any(each.kind == CONTINUUM for each in outlines):
        up += "<br>(of a continuum, only examples)"
    plot = framed("", traces, xaxis=across, yaxis={"title": {"text": up}})
    for change, text in list(changes.items())[:MOST_LABELS]:
        at = {"x": float(change.value), "y": 1, "yref": "paper", "yanchor": "bottom"}
        plot.add_annotation(text=label(text), showarrow=False, font={"size": 13}, **at)
        plot.add_shape(upright(change.value, color=GREY, dash="dot", width=1.5))
    return plot.update_layout(margin={"t": 50})


def upright(x: Fraction | float, **line: object) -> dict[str, object]:
    """A line from the foot of the plot to its top."""
    ends = {"x0": float(x), "x1": float(x), "y0": 0, "y1": 1, "yref": "paper"}
    return {"type": "line", "line": line, "layer": "below", **ends}


def _worth_a_line(names: list[str], game: MatrixGame, outlines: list[Outline]) -> list[str]:
    """Of two strategies, the first. Of more, those that are ever played."""
    wanted = {n for each in outlines for n, chance in each.strategies.items() if chance}
    for who, own in zip(game.players, game.strategies, strict=True):
        if len(own) == 2:
            wanted = wanted - {f"{who}: {own[1]}"} | {f"{who}: {own[0]}"}
    return [name for name in names if name in wanted]


def _traces(n: int, name: str, paths: Sequence[Sequence[Point]]) -> list[Trace]:
    """Later lines are thinner, so that one which lies under another still shows."""
    long, lone = [p for p in paths if len(p) > 1], [p[0] for p in paths if len(p) == 1]
    width = 5 if n == 0 else 3 if n < len(DASHES) else 1.5
    line = lines(name, long, color=colour(n), dash=DASHES[n % len(DASHES)], width=width)
    symbol = SYMBOLS[n % len(SYMBOLS)]
    marks = dots(name, lone, color=colour(n), symbol=symbol, size=11, line={"width": 2})
    both = {"legendgroup": str(n), "hoverinfo": "x+y+name"}
    return [line | both, marks | both | {"showlegend": not long}]


def _branches(
    solved: Mapping[Fraction, Snapshot], changes: Sequence[Change], joined: bool
) -> list[Branch]:
    """No branch runs across a change, and examples from a continuum join nothing."""
    branches: list[Branch] = []
    running: dict[int, Branch] = {}  # by the equilibrium's place among those at its value
    for value in sorted(v for v in solved if not any(c.below < v < c.above for c in changes)):
        if not joined or any(change.above == value for change in changes):
            running = {}
        for place, each in enumerate(solved[value].outlines):
            if each.kind == CONTINUUM or place not in running:
                running[place] = []
                branches.append(running[place])
            running[place].append((value, each))
    for below, above, at, _ in changes:
        if isinstance(at, Fraction) and below < at < above:  # what exists at a threshold only
            lasting = solved[below].kinds + solved[above].kinds
            branches += [[(at, each)] for each in solved[at].outlines if each.kind not in lasting]
    return branches
