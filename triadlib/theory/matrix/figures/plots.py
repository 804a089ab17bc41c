"""`game.plot`: which picture suits which game, and the three that involve no motion."""

from collections.abc import Callable
from fractions import Fraction
from inspect import signature
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import plotly.graph_objects as go

from triadlib.core.errors import GameError, TooLarge
from triadlib.core.lookup import player_index
from triadlib.core.words import counted, did_you_mean, listed, quoted
from triadlib.drawing.palette import BLUE, GREEN, GREY, colour
from triadlib.theory.matrix.figures import marks
from triadlib.theory.matrix.figures.dynamics import fictitious_play_plot, replicator_plot
from triadlib.theory.matrix.figures.marks import dots, framed, lines, short
from triadlib.theory.matrix.game import MatrixGame
from triadlib.theory.matrix.learning import is_symmetric
from triadlib.theory.matrix.polygons import Pair, left_turns
from triadlib.theory.matrix.responses import averaged, own_rows
from triadlib.theory.matrix.vertex_enumeration import corners, whole
from triadlib.theory.matrix.words import in_a_row, size_in_words

MOST_CELLS = 10_000
MOST_LINES = 100  # under an envelope
MOST_LABELS = 12
SMALL = 150  # cells, within which a payoff region is worth the wait for its equilibria


def best_response_plot(game: MatrixGame) -> go.Figure:
    """Equilibria lie where the two curves meet."""
    curves = []
    for player, (dash, width) in enumerate([("solid", 6), ("dash", 4)]):
        rows = own_rows(game.payoffs[player], player)
        path = [point[:: 1 if player == 0 else -1] for point in _responses(*rows[0] - rows[1])]
        name = f"{short(game.players[player])}'s best response"
        curves.append(lines(name, [path], color=colour(player), dash=dash, width=width))
        if path[0] == path[-1]:
            curves[-1] |= {"fill": "toself", "fillcolor": _faint(colour(player))}
    points = [[mix[0] for mix in each.strategies] for each in game.equilibria()]
    band, stars = marks.equilibrium_marks(game, points)
    return marks.square(game, "Best responses", [band, *curves, stars], "chance")


def _responses(gain_at_1: Fraction, gain_at_0: Fraction) -> list[tuple[int, Fraction | int]]:
    """Points (my chance, their chance), from my first strategy's lead at their two ends."""
    if gain_at_0 == gain_at_1 == 0:
        return [(0, 0), (0, 1), (1, 1), (1, 0), (0, 0)]  # anything is best, everywhere
    if gain_at_0 * gain_at_1 > 0:
        return [(int(gain_at_0 > 0), 0), (int(gain_at_0 > 0), 1)]
    turn, before = gain_at_0 / (gain_at_0 - gain_at_1), int(gain_at_0 > gain_at_1)
    return [(before, 0), (before, turn), (1 - before, turn), (1 - before, 1)]


def envelope_plot(game: MatrixGame, *, player: int | str | None = None) -> go.Figure:
    """What each reply earns as `player` shifts between two strategies. The top line is the best."""
    mixer = player_index(game.shape.index(2) if player is None else player, game.players)
    other = 1 - mixer
    if game.shape[mixer] != 2:
        raise GameError(
            f"The envelope needs a player with two strategies, unlike {game.players[mixer]}."
        )
    if game.shape[other] > MOST_LINES:
        raise TooLarge(f"An envelope may have {MOST_LINES} lines. Try eliminate().game.plot().")
    rows = own_rows(game.payoffs[other], other)
    replies = []
    for n, (name, (first, second)) in enumerate(zip(game.strategies[other], rows, strict=True)):
        look = {"color": colour(n), "dash": marks.DASHES[n % len(marks.DASHES)], "width": 2.5}
        replies.append(lines(short(name), [[(0, second), (1, first)]], **look))
    bends = [(mix[0], averaged(rows, [mix]).max()) for mix in corners(whole(rows.tolist()))]
    top = lines("Upper envelope", [bends], color=_faint(GREY, 0.4), width=13)
    points = [(each.strategies[mixer][0], each.payoffs[other]) for each in game.equilibria()]
    return framed(
        f"{short(game.players[other])}'s replies",
        [top, *replies, marks.stars(points, game.equilibria())],
        xaxis={**marks.UNIT, "title": {"text": marks.chance_of(game, mixer)}},
        yaxis={"title": {"text": f"{short(game.players[other])}'s payoff"}},
    )


def payoff_plot(game: MatrixGame) -> go.Figure:
    """All that the players could get by agreeing on a lottery over the cells."""
    cells: dict[Pair, list[str]] = {}
    for cell in np.ndindex(game.shape):
        pair = game.payoffs[0].item(cell), game.payoffs[1].item(cell)
        cells.setdefault(pair, []).append(", ".join(map(short, game._names(cell))))
    ordered = sorted(cells)
    upper, lower = left_turns(ordered[::-1]), left_turns(ordered)
    region = lines("Agreed lotteries", [lower + upper], color=BLUE, width=1)
    traces = [region | {"fill": "toself", "fillcolor": _faint(BLUE)}]
    if game.shape == (2, 2):
        traces.append(lines("Independent mixes", _threads(game), color=_faint(BLUE, 0.5), width=1))
    frontier = upper[:1] + [there for here, there in pairwise(upper) if there[1] > here[1]]
    traces.append(lines("Pareto frontier", [frontier], color=GREEN, width=5))
    if len(frontier) == 1:
        traces[-1] = dots("Pareto frontier", frontier, color=GREEN, size=26, symbol="circle-open")
    hover = [f"{'<br>'.join(names[:MOST_LABELS])}<br>{in_a_row(at)}" for at, names in cells.items()]
    traces.append(dots("", list(cells), hover, color=GREY, size=9))
    if game.payoffs[0].size <= SMALL:
        traces.append(marks.stars((each.payoffs for each in game.equilibria()), game.equilibria()))
        safe = [level.value for level in game.security_levels()]
        cross = {"symbol": "x-thin", "size": 12, "line": {"color": GREY, "width": 2.5}}
        traces.append(dots("Security levels", [safe], [in_a_row(safe)], **cross))
    axes = ({"title": {"text": f"{short(who)}'s payoff"}} for who in game.players)
    plot = framed("Payoffs", traces, **dict(zip(("xaxis", "yaxis"), axes, strict=True)))
    return plot.update_layout(annotations=_labels(cells) if len(cells) <= MOST_LABELS else [])


def _threads(game: MatrixGame) -> list[list[tuple[Fraction, ...]]]:
    """While one player's mix is fixed, the other's moves the payoffs along a straight line."""
    mixes = [(Fraction(n, 16), 1 - Fraction(n, 16)) for n in range(17)]
    across = [[game.expected_payoffs(mix, end) for end in (0, 1)] for mix in mixes]
    return across + [[game.expected_payoffs(end, mix) for end in (0, 1)] for mix in mixes]


def _labels(cells: dict[Pair, list[str]]) -> list[dict[str, object]]:
    """Each goes above or below its point, whichever is likelier to be outside the region."""
    middle, top = sum(y for _, y in cells) / len(cells), max(y for _, y in cells)
    right = max(x for x, _ in cells)
    above = {(x, y) for x, y in cells if y == top or (y >= middle and x < right)}
    return [
        {
            "text": "<br>".join(names[:3] + ["…"] * (len(names) > 3)),
            "x": float(x),
            "y": float(y),
            "yshift": 10 if (x, y) in above else -10,
            "yanchor": "bottom" if (x, y) in above else "top",
            "showarrow": False,
            "font": {"size": 13},
        }
        for (x, y), names in cells.items()
    ]


def _faint(hex_colour: str, opacity: float = 0.15) -> str:
    red, green, blue = bytes.fromhex(hex_colour[1:])
    return f"rgba({red}, {green}, {blue}, {opacity})"


class Picture(NamedTuple):
    draw: Callable[..., go.Figure]
    needs: str = ""
    suits: Callable[[MatrixGame], bool] = lambda game: True


PICTURES = {
    "best responses": Picture(best_response_plot, "a 2×2 game", lambda game: game.shape == (2, 2)),
    "envelope": Picture(envelope_plot, "a player with two strategies", lambda g: 2 in g.shape),
    "payoffs": Picture(payoff_plot),
    "replicator": Picture(
        replicator_plot,
        "a 2×2 game, or a symmetric 3×3 one (the second table is the first, transposed)",
        lambda game: game.shape == (2, 2) or (game.shape == (3, 3) and is_symmetric(game)),
    ),
    "fictitious play": Picture(fictitious_play_plot),
}


def kinds_for(game: MatrixGame) -> list[str]:
    return [kind for kind, each in PICTURES.items() if len(game.shape) == 2 and each.suits(game)]


def kind_of(game: MatrixGame, kind: str | None) -> str:
    """The picture that was asked for, if it can be drawn."""
    size, suitable = size_in_words(game.shape), kinds_for(game)
    if not suitable:
        raise GameError(f"The pictures need two players, not {counted(len(game.shape), 'player')}.")
    if game.payoffs[0].size > MOST_CELLS:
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


def plot(game: MatrixGame, kind: str | None, **options: object) -> go.Figure:
    kind = kind_of(game, kind)
    picture = PICTURES[kind]
    known = list(signature(picture.draw).parameters)[1:]
    if unknown := [name for name in options if name not in known]:
        raise TypeError(
            f"The picture {kind!r} has no option {unknown[0]}. It takes {listed(known)}."
        )
    return picture.draw(game, **options)
