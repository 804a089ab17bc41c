"""The principal branch of logit equilibria, as a line for each strategy."""

import numpy as np
import plotly.graph_objects as go

from triadlib.drawing.palette import colour
from triadlib.theory.matrix.figures.marks import DASHES, UNIT, framed, lines, short
from triadlib.theory.matrix.payoff_table import PayoffTable

MOST_LINES = 12


def branch_plot(table: PayoffTable, precisions: np.ndarray, profiles: np.ndarray) -> go.Figure:
    """Of a player's two strategies the first says it all. Of too many, the likeliest are drawn."""
    strategies = [(p, s) for p, size in enumerate(table.shape) for s in range(size)]
    telling = [n for n, (p, s) in enumerate(strategies) if s == 0 or table.shape[p] > 2]
    drawn = sorted(sorted(telling, key=lambda n: -profiles[:, n].max())[:MOST_LINES])
    traces = []
    for number, column in enumerate(drawn):
        player, place = strategies[column]
        name = f"{short(table.players[player])}: {short(table.strategies[player][place])}"
        path = np.column_stack([precisions, profiles[:, column]])
        # Later players' lines are thinner, so that equal ones do not hide each other.
        look = {"dash": DASHES[number % len(DASHES)], "width": max(5 - 1.5 * player, 2)}
        traces.append(lines(name, [path], color=colour(player), **look) | {"hoverinfo": "x+y+name"})
    part = f": the likeliest {len(drawn)} strategies" * (len(drawn) < len(telling))
    return framed(
        f"Logit equilibria{part}",
        traces,
        xaxis={"title": {"text": "Precision λ"}},
        yaxis={**UNIT, "title": {"text": "Probability"}},
    )
