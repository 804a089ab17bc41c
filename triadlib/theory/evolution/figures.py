"""Pictures of replicator dynamics on the line, square and simplex, fictitious play and fixation."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import islice, pairwise, product
from numbers import Real
from typing import Any

import numpy as np
import plotly.graph_objects as go

from triadlib.core.errors import GameError, TooLarge
from triadlib.core.labels import lined_up
from triadlib.core.numbers import exact
from triadlib.core.words import quoted, whole_number
from triadlib.drawing.palette import BLUE, GREY
from triadlib.drawing.plotly_style import label
from triadlib.theory.evolution import replicator
from triadlib.theory.evolution.fictitious_play import checked_play, shares_so_far
from triadlib.theory.matrix.figures import marks
from triadlib.theory.matrix.figures.marks import Solver, Trace, dots, framed, lines, short
from triadlib.theory.matrix.payoff_table import PayoffTable
from triadlib.theory.matrix.responses import floats, mix_of, mixes_of
from triadlib.theory.matrix.symmetry import is_symmetric
from triadlib.theory.matrix.vertex_enumeration import symmetric_equilibria
from triadlib.theory.matrix.words import mix_in_words

MOST_TIME, MOST_STARTS = 1000, 100
MOST_POINTS = 1000  # in a line of fictitious play

# What each share adds to a point's place: in the triangle, and in the square.
_TRIANGLE = np.array([[0.5, 3**0.5 / 2], [0, 0], [1, 0]])
_SQUARE = np.array([[1, 0], [0, 0], [0, 1], [0, 0]])
_TRIANGLE_STARTS = [(0.8, 0.12, 0.08), (0.15, 0.6, 0.25), (0.3, 0.22, 0.48)]
_SQUARE_STARTS = [(0.1, 0.8), (0.95, 0.3), (0.35, 0.4), (0.6, 0.8)]


def replicator_plot(
    table: PayoffTable,
    equilibria: Solver,
    *,
    populations: int | None = None,
    starts: Any = None,
    time: float = 40,
) -> go.Figure:
    """One population plays itself, which needs a symmetric game. Two play each other."""
    symmetric = is_symmetric(table.payoffs)
    if populations is None:
        populations = 1 if symmetric else 2
    if populations not in (1, 2):
        raise GameError(f"populations must be 1 or 2, not {quoted(populations)}.")
    if populations == 1 and not symmetric:
        raise GameError("One population needs a symmetric game, such as MatrixGame(A, A.T).")
    if populations == 2 and table.shape != (2, 2):
        raise GameError("Two populations can be drawn only for a 2×2 game. Try populations=1.")
    if not isinstance(time, Real) or not 0 < time <= MOST_TIME:
        raise GameError(f"time must be above 0 and at most {MOST_TIME:,}, not {quoted(time)}.")
    if populations == 2:
        return _square(table, equilibria, _starts(table, 2, starts), time)
    if table.shape == (3, 3):
        return _simplex(table, _starts(table, 1, starts), time)
    if starts is not None:
        raise GameError("The line shows every start at once. For paths, pass populations=2.")
    return _line(table)


def _starts(table: PayoffTable, populations: int, given: Any) -> np.ndarray:
    if given is None:
        given = _SQUARE_STARTS if populations == 2 else _TRIANGLE_STARTS
    starts = list(islice(given, MOST_STARTS + 1)) if isinstance(given, Iterable) else []
    if not starts or any(isinstance(s, str) or not isinstance(s, Iterable) for s in starts):
        example = "[(0.2, 0.7)]" if populations == 2 else "[(0.5, 0.3, 0.2)]"
        raise GameError(f"starts must be a list of points like {example}, not {quoted(given)}.")
    if len(starts) > MOST_STARTS:
        raise TooLarge(f"A picture may have {MOST_STARTS} starts, and no more.")
    if populations == 1:
        return floats([[mix_of(table, 0, start)] for start in starts])
    # In the square, one number is enough for a mix.
    points = [lined_up(start, table.players, "a start's shares", "the players") for start in starts]
    mixes = [[(exact(p), 1 - exact(p)) if isinstance(p, Real) else p for p in at] for at in points]
    return floats([mixes_of(table, (0, 1), pair) for pair in mixes])


def _line(table: PayoffTable) -> go.Figure:
    lead_at_1, lead_at_0 = table.payoffs[0][0] - table.payoffs[0][1]

    def growth(share: Fraction) -> Fraction:
        return share * (1 - share) * (lead_at_1 * share + lead_at_0 * (1 - share))

    rests = [Fraction(0), Fraction(1)]
    if lead_at_0 * lead_at_1 < 0:
        rests.insert(1, lead_at_0 / (lead_at_0 - lead_at_1))
    # The direction of motion before the first rest point, between them, and after the last.
    flows = [Fraction(1), *(growth((a + b) / 2) for a, b in pairwise(rests)), Fraction(-1)]
    stable = [rest for n, rest in enumerate(rests) if flows[n] > 0 > flows[n + 1]]
    shares = [Fraction(n, 100) for n in range(101)]
    arrows = [x for x in shares[5::10] if growth(x) and min(abs(x - r) for r in rests) > 0.03]
    turns = [90 if growth(x) > 0 else -90 for x in arrows]
    traces = [
        lines("", [[(0, 0), (1, 0)]], color=GREY, width=2),
        lines("", [[(x, growth(x)) for x in shares]], color=BLUE, width=3),
        dots("", [(x, 0) for x in arrows], symbol="triangle-up", angle=turns, size=13, color=GREY),
    ]
    for name, symbol, points in [
        ("Stable", "circle", stable),
        ("At rest, but not stable", "circle-open", [x for x in rests if x not in stable]),
    ]:
        hover = [label(mix_in_words((x, 1 - x), table.strategies[0])) for x in points]
        look = {"symbol": symbol, "size": 17, "color": BLUE, "line": {"color": BLUE, "width": 3}}
        traces.append(dots(name, [(x, 0) for x in points], hover, **look))
    across = {**marks.UNIT, "title": {"text": f"Share of {short(table.strategies[0][0])}"}}
    return framed("Replicator dynamics", traces, xaxis=across, yaxis={"title": {"text": "Growth"}})


def _square(table: PayoffTable, equilibria: Solver, starts: np.ndarray, time: float) -> go.Figure:
    steps = np.linspace(0, 1, 11)
    grid = np.array([[(p, 1 - p), (q, 1 - q)] for p, q in product(steps, steps)])
    traces = _motion(replicator.fitness(table.payoffs, 2), grid, starts, time, _SQUARE)
    traces += marks.equilibrium_marks(equilibria())
    return marks.square(table, "Replicator dynamics", traces, "share")


def _simplex(table: PayoffTable, starts: np.ndarray, time: float) -> go.Figure:
    grid = np.array([[(i, j, 12 - i - j)] for i in range(13) for j in range(13 - i)]) / 12
    found = sorted(symmetric_equilibria(table.payoffs[0], lambda _: None))
    hover = [mix_in_words(mix, table.strategies[0]) for mix in found]
    names = [
        {"text": short(name), "x": x, "y": y, "yshift": 22 if y else -22, "showarrow": False}
        for name, (x, y) in zip(table.strategies[0], _TRIANGLE, strict=True)
    ]
    traces = [
        lines("", [_TRIANGLE[[0, 1, 2, 0]].tolist()], color=GREY, width=1),
        *_motion(replicator.fitness(table.payoffs, 1), grid, starts, time, _TRIANGLE),
        marks.stars((floats(found) @ _TRIANGLE).tolist(), hover),
    ]
    across, up = {"visible": False}, {"visible": False, "scaleanchor": "x"}
    return framed(
        "Replicator dynamics", traces, width=560, xaxis=across, yaxis=up, annotations=names
    )


def _motion(
    fitness: np.ndarray, grid: np.ndarray, starts: np.ndarray, time: float, places: np.ndarray
) -> list[Trace]:
    """An arrow at each point of the grid, larger where the motion is faster, and some paths."""

    def placed(shares: np.ndarray) -> np.ndarray:
        return shares.reshape(*shares.shape[:-2], -1) @ places

    dx, dy = placed(replicator.velocity(fitness, grid)).T
    speed = np.hypot(dx, dy)
    moving = speed > 1e-12
    sizes = 6 + 7 * speed[moving] / (speed.max() or 1)
    angles = np.degrees(np.arctan2(dx, dy))[moving]
    look = {"angle": angles.round(1).tolist(), "size": sizes.round(1).tolist(), "opacity": 0.7}
    tails = placed(grid)[moving].tolist()
    times = np.linspace(0, float(time), max(200, int(5 * time)))
    paths = placed(replicator.trajectories(fitness, starts, times)).round(5).swapaxes(0, 1)
    return [
        dots("", tails, symbol="arrow", color=GREY, line={"width": 0}, **look),
        lines("Path", paths.tolist(), color=BLUE, width=2.5),
        dots("Start", placed(starts).tolist(), color=BLUE, size=10),
    ]


def fictitious_play_plot(
    table: PayoffTable, _: Solver, *, rounds: int = 300, start: Any = None
) -> go.Figure:
    """How often each strategy has been played so far. One that never is has no line."""
    played = checked_play(table, whole_number("rounds", rounds, 2), start)
    drawn = np.unique(np.linspace(1, rounds, MOST_POINTS).round().astype(int))
    traces, axes = [], {}
    for player, (axis, domain) in enumerate([("y", (0.54, 1)), ("y2", (0, 0.46))]):
        who = short(table.players[player])
        for n in np.unique(played[:, player]).tolist():
            shares = shares_so_far(played[:, player], n)[drawn - 1]
            path = np.column_stack([drawn, shares]).tolist()
            line = marks.nth_line(n, f"{who}: {short(table.strategies[player][n])}", path)
            traces.append(line | {"yaxis": axis, "hoverinfo": "x+y+name"})
        side = {**marks.UNIT, "domain": domain, "dtick": 0.5, "title": {"text": who}}
        axes[axis.replace("y", "yaxis")] = side
    across = {"title": {"text": "Round"}, "anchor": "y2", "zeroline": False}
    return framed("Fictitious play: shares so far", traces, xaxis=across, **axes)


def fixation_plot(names: Sequence[str], chances: Sequence[float]) -> go.Figure:
    """The chance that 0, 1, …, N mutants take over. Above the diagonal, selection favours them."""
    mutant, resident = map(short, names)
    size = len(chances) - 1
    curve = lines("With selection", [list(enumerate(chances))], color=BLUE, width=3)
    curve |= {"mode": "lines+markers" if size <= 30 else "lines", "hoverinfo": "x+y"}
    drift = lines("Neutral drift", [[(0, 0), (size, 1)]], color=GREY, dash="dash", width=2)
    across = {"title": {"text": f"How many of {size:,} start as {mutant}"}, "zeroline": False}
    return framed(
        f"{mutant} among {resident}",
        [drift, curve | {"marker": {"size": 9}}],
        width=560,
        xaxis=across | ({"dtick": 1} if size <= 10 else {}),
        yaxis={**marks.UNIT, "title": {"text": "Fixation probability"}},
    )
