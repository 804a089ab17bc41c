"""`table.plot`: which picture suits which game, and those that involve no motion."""

from collections.abc import Callable
from fractions import Fraction
from inspect import signature
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import plotly.graph_objects as go

from triadlib.core.errors import GameError, TooLarge
from triadlib.core.lookup import player_index
from triadlib.core.words import counted, did_you_mean, listed, quoted
from triadlib.drawing.palette import BLUE, GREEN, GREY, colour, translucent
from triadlib.theory.evolution.figures import fictitious_play_plot, replicator_plot
from triadlib.theory.matrix import correlated_payoffs
from triadlib.theory.matrix.figures import marks
from triadlib.theory.matrix.figures.marks import MOST_LABELS, Solver, dots, framed, lines, short
from triadlib.theory.matrix.payoff_table import Payoffs, PayoffTable
from triadlib.theory.matrix.polygons import hull, left_turns
from triadlib.theory.matrix.responses import expectation, own_rows
from triadlib.theory.matrix.security import security_level
from triadlib.theory.matrix.symmetry import is_symmetric
from triadlib.theory.matrix.vertex_enumeration import corners
from triadlib.theory.matrix.words import numbers_text, size_in_words

MOST_CELLS = 10_000
MOST_LINES = 100  # under an envelope
SMALL = 150  # cells, within which a payoff region is worth the wait for its equilibria


def best_response_plot(table: PayoffTable, equilibria: Solver) -> go.Figure:
    """Equilibria lie where the two curves meet."""
    curves = []
    for player, (dash, width) in enumerate([("solid", 6), ("dash", 4)]):
        rows = own_rows(table.payoffs[player], player)
        path = [point[:: 1 if player == 0 else -1] for point in _response_curve(*rows[0] - rows[1])]
        name = f"{short(table.players[player])}'s best response"
        curves.append(lines(name, [path], color=colour(player), dash=dash, width=width))
        if path[0] == path[-1]:
            curves[-1] |= {"fill": "toself", "fillcolor": translucent(colour(player))}
    band, stars = marks.equilibrium_marks(equilibria())
    return marks.square(table, "Best responses", [band, *curves, stars], "chance")


def _response_curve(gain_at_1: Fraction, gain_at_0: Fraction) -> list[tuple[int, Fraction | int]]:
    """Points (my chance, their chance), from my first strategy's lead at their two ends."""
    if gain_at_0 == gain_at_1 == 0:
        return [(0, 0), (0, 1), (1, 1), (1, 0), (0, 0)]  # anything is best, everywhere
    if gain_at_0 * gain_at_1 > 0:
        return [(int(gain_at_0 > 0), 0), (int(gain_at_0 > 0), 1)]
    turn, before = gain_at_0 / (gain_at_0 - gain_at_1), int(gain_at_0 > gain_at_1)
    return [(before, 0), (before, turn), (1 - before, turn), (1 - before, 1)]


def envelope_plot(
    table: PayoffTable, equilibria: Solver, *, player: int | str | None = None
) -> go.Figure:
    """What each reply earns as `player` shifts between two strategies. The top line is the best."""
    mixer = table.shape.index(2) if player is None else player_index(player, table.players)
    other = 1 - mixer
    if table.shape[mixer] != 2:
        raise GameError(
            f"The envelope needs a player with two strategies, unlike {table.players[mixer]}."
        )
    if table.shape[other] > MOST_LINES:
        raise TooLarge(f"An envelope may have {MOST_LINES} lines. Try eliminate().game.plot().")
    rows = own_rows(table.payoffs[other], other)
    names = enumerate(map(short, table.strategies[other]))
    replies = [marks.nth_line(n, name, [(0, rows[n, 1]), (1, rows[n, 0])]) for n, name in names]
    bends = [(mix[0], expectation(rows, [mix]).max()) for mix in corners(rows)]
    top = lines("Upper envelope", [bends], color=translucent(GREY, 0.4), width=13)
    points = [(each.strategies[mixer][0], each.payoffs[other]) for each in equilibria()]
    return framed(
        f"{short(table.players[other])}'s replies",
        [top, *replies, marks.stars(points, equilibria())],
        xaxis={**marks.UNIT, "title": {"text": marks.chance_of(table, mixer)}},
        yaxis={"title": {"text": f"{short(table.players[other])}'s payoff"}},
    )


def payoff_plot(table: PayoffTable, equilibria: Solver) -> go.Figure:
    """All that the players could get by agreeing on a lottery over the cells."""
    cells = marks.cells_by_payoff(table)
    ordered = sorted(cells)
    upper, lower = left_turns(ordered[::-1]), left_turns(ordered)
    traces = [marks.area("Agreed lotteries", lower + upper, BLUE, width=1, opacity=0.15)]
    if table.shape == (2, 2):
        mesh = _independent_mixes(table.payoffs)
        traces.append(lines("Independent mixes", mesh, color=translucent(BLUE, 0.5), width=1))
    frontier = upper[:1] + [there for here, there in pairwise(upper) if there[1] > here[1]]
    traces.append(lines("Pareto frontier", [frontier], color=GREEN, width=5))
    if len(frontier) == 1:
        traces[-1] = dots("Pareto frontier", frontier, color=GREEN, size=26, symbol="circle-open")
    hover = ["<br>".join([*names[:MOST_LABELS], numbers_text(at)]) for at, names in cells.items()]
    traces.append(dots("", list(cells), hover, color=GREY, size=9))
    if table.payoffs[0].size <= SMALL:
        traces.append(marks.stars((each.payoffs for each in equilibria()), equilibria()))
        safe = [security_level(table.payoffs, player)[0] for player in (0, 1)]
        cross = {"symbol": "x-thin", "size": 12, "line": {"color": GREY, "width": 2.5}}
        traces.append(dots("Security levels", [safe], [numbers_text(safe)], **cross))
    return marks.payoff_plane(table, "Payoffs", traces, cells, "payoff")


def correlated_plot(table: PayoffTable, equilibria: Solver) -> go.Figure:
    """What a referee's advice can pay, beside what the Nash equilibria do."""
    cells, found = marks.cells_by_payoff(table), correlated_payoffs.correlated_corners(table)
    feasible = hull(cells)
    traces = [
        marks.area("Agreed lotteries", feasible + feasible[:1], GREY, width=1, opacity=0.08),
        marks.area("Correlated equilibria", found + found[:1], GREEN, width=3, opacity=0.3),
        dots("", list(cells), list(map(numbers_text, cells)), color=GREY, size=9),
        dots(
            "Corner", found, list(map(numbers_text, found)), color=GREEN, size=11, symbol="square"
        ),
        marks.stars((each.payoffs for each in equilibria()), equilibria()) | {"name": "Nash"},
    ]
    return marks.payoff_plane(table, "Correlated payoffs", traces, cells, "payoff")


def _independent_mixes(payoffs: Payoffs) -> list[np.ndarray]:
    """While one player's mix is fixed, the other's moves the payoffs along a straight line."""
    mixes = np.array([(Fraction(n, 16), 1 - Fraction(n, 16)) for n in range(17)])
    cells = np.stack(payoffs, axis=-1)  # by row, column and player
    return [np.tensordot(mix, cells, (0, fixed)) for fixed in (0, 1) for mix in mixes]


class Picture(NamedTuple):
    draw: Callable[..., go.Figure]
    needs: str = ""
    suits: Callable[[PayoffTable], bool] = lambda table: True


PICTURES = {
    "best responses": Picture(best_response_plot, "a 2×2 game", lambda t: t.shape == (2, 2)),
    "envelope": Picture(envelope_plot, "a player with two strategies", lambda t: 2 in t.shape),
    "payoffs": Picture(payoff_plot),
    "replicator": Picture(
        replicator_plot,
        "a 2×2 game, or a symmetric 3×3 one (the second table is the first, transposed)",
        lambda t: t.shape == (2, 2) or (t.shape == (3, 3) and is_symmetric(t.payoffs)),
    ),
    "fictitious play": Picture(fictitious_play_plot),
    "correlated": Picture(
        correlated_plot,
        f"at most {correlated_payoffs.MOST_STRATEGIES} strategies in all",
        lambda t: sum(t.shape) <= correlated_payoffs.MOST_STRATEGIES,
    ),
}


def kinds_for(table: PayoffTable) -> list[str]:
    return [kind for kind, each in PICTURES.items() if len(table.shape) == 2 and each.suits(table)]


def kind_of(table: PayoffTable, kind: str | None) -> str:
    """The picture that was asked for, if it can be drawn."""
    size, suitable = size_in_words(table.shape), kinds_for(table)
    if not suitable:
        raise GameError(
            f"The pictures need two players, not {counted(len(table.shape), 'player')}."
        )
    if table.payoffs[0].size > MOST_CELLS:
        raise TooLarge(f"A {size} game is too large to draw: the limit is {MOST_CELLS:,} cells.")
    kind = suitable[0] if kind is None else str(kind).lower().replace("_", " ").replace("-", " ")
    advice = f"For this {size} game, try {listed(map(repr, suitable), 'or')}."
    if kind not in PICTURES:
        raise GameError(
            f"There is no picture {quoted(kind)}.{did_you_mean(kind, PICTURES)} {advice}"
        )
    if kind not in suitable:
        raise GameError(f"The picture {kind!r} needs {PICTURES[kind].needs}. {advice}")
    return kind


def plot(table: PayoffTable, equilibria: Solver, kind: str | None, options: Any) -> go.Figure:
    kind = kind_of(table, kind)
    picture = PICTURES[kind]
    known = list(signature(picture.draw).parameters)[2:]
    if unknown := [name for name in options if name not in known]:
        raise TypeError(
            f"The picture {kind!r} has no option {unknown[0]}. It takes {listed(known)}."
        )
    return picture.draw(table, equilibria, **options)
