"""How exploitability fell as CFR went on."""

from collections import Counter
from collections.abc import Mapping, Sequence

import plotly.graph_objects as go

from triadlib.drawing.plotly_style import figure, label
from triadlib.theory.matrix.figures.marks import DASHES

_NOISE = 1e-15  # a logarithmic axis has no place for 0


def convergence(runs: Sequence[tuple[str, Mapping[int, float]]]) -> go.Figure:
    """A line for each run, given as its name and its exploitability by iteration."""
    numbers = [number for _, curve in runs for number in curve.values()]
    is_wide = _NOISE < min(numbers) < max(numbers) / 20
    logarithmic = {"type": "log", "dtick": 1}
    scale = {**logarithmic, "exponentformat": "power"} if is_wide else {"rangemode": "tozero"}
    plot = figure(
        title="How far the average policy is from an equilibrium",
        xaxis={"title": "iteration", "exponentformat": "none", **logarithmic},
        yaxis={"title": "exploitability", **scale},
        showlegend=True,
        height=400,
    )
    uses = Counter(name for name, _ in runs)
    for number, (name, curve) in enumerate(runs):
        plot.add_scatter(
            x=list(curve),
            y=list(curve.values()),
            name=label(name if uses[name] == 1 else f"{name}, run {number + 1}"),
            mode="lines" if len(curve) > 10 else "lines+markers",
            line={"dash": DASHES[number % len(DASHES)], "width": 3},
            hovertemplate="%{y:.3g} after iteration %{x:,}",
        )
    return plot
