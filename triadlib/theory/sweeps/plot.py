"""The equilibria against the parameter."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

import plotly.graph_objects as go

from triadlib.drawing.palette import GREY, colour
from triadlib.drawing.plotly_style import label
from triadlib.theory.matrix.figures.marks import DASHES, MOST_LABELS, dots, framed, lines, short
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
        # A strategy that is never played needs no line, and nor does the second of two.
        choices = zip(game.players, game.strategies, strict=True)
        implied = {f"{who}: {own[1]}" for who, own in choices if len(own) == 2}
        played = {n for each in outlines for n, chance in each.strategies.items() if chance}
        names, up = (
            [n for n in names if (n in played or len(names) <= 4) and n not in implied],
            "Probability",
        )
    traces = []
    for n, line in enumerate(names):
        paths = [[(v, numbers[line]) for v, numbers in b if line in numbers] for b in branches]
        long, lone = [p for p in paths if len(p) > 1], [p[0] for p in paths if len(p) == 1]
        look = {"color": colour(n), "dash": DASHES[n % len(DASHES)], "width": 3 if n else 5}
        mark: dict[str, Any] = {
            "color": colour(n),
            "symbol": SYMBOLS[n % len(SYMBOLS)],
            "size": 11,
            "line": {"width": 2},
        }
        both = {"legendgroup": str(n), "hoverinfo": "x+y+name"}
        traces.append(lines(short(line), long, **look) | both)
        traces.append(dots(short(line), lone, **mark) | both | {"showlegend": not long})
    across: dict[str, object] = {"title": {"text": short(name)}, "zeroline": False}
    if whole and len(solved) <= 2 * MOST_LABELS:
        across["dtick"] = 1
    plot = framed("Equilibria", traces, xaxis=across, yaxis={"title": {"text": up}})
    for change, text in list(changes.items())[:MOST_LABELS]:
        at = {"x": float(change.value), "y": 1, "yref": "paper", "yanchor": "bottom"}
        plot.add_annotation(text=label(text), showarrow=False, font={"size": 13}, **at)
        plot.add_shape(upright(change.value, color=GREY, dash="dot", width=1.5))
    return plot.update_layout(title=None, margin={"t": 50})


def upright(x: Fraction | float, **line: object) -> dict[str, object]:
    """A line from the foot of the plot to its top."""
    ends = {"x0": float(x), "x1": float(x), "y0": 0, "y1": 1, "yref": "paper"}
    return {"type": "line", "line": line, "layer": "below", **ends}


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
