"""A payment as a flow: from the sources, through substitutions, to the price."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from math import prod
from typing import NamedTuple

import plotly.graph_objects as go

from triadlib.core.words import clipped, listed
from triadlib.drawing.palette import BLUE, GREEN, GREY, ORANGE, PURPLE, RED, SKY, translucent
from triadlib.drawing.plotly_style import TOOLBAR, figure, label
from triadlib.payments.matching import Cover, taken_by
from triadlib.payments.parts import ANY, Saved, Units, options


class Stop(NamedTuple):
    """A box."""

    text: str
    colour: str
    takes: int = 1  # units in, for each that comes out


def payment_flow(saved: Saved, covers: Sequence[Cover], unpaid: Units) -> go.Figure:
    given = Counter((cover.source, cover.gives) for cover in covers)
    paths = [(_route(cover, given[cover.source, cover.gives]), cover.unit) for cover in covers]
    paths += [((Stop(f"{clipped(name, 30)} (discount)", GREEN),), unit) for name, unit in saved]
    paths += [((Stop("missing", GREY),), unit) for unit in unpaid]
    needed: defaultdict[str, Fraction] = defaultdict(Fraction)
    for stops, unit in paths:
        needed[unit] += Fraction(1, prod(stop.takes for stop in stops))
    links: defaultdict[tuple[Stop, Stop], Fraction] = defaultdict(Fraction)
    for stops, unit in paths:
        width = Fraction(1)
        for start, end in pairwise([*stops, Stop(f"{needed[unit]} {clipped(unit, 30)}", ORANGE)]):
            width /= start.takes
            links[start, end] += width
    boxes = list(dict.fromkeys(stop for link in links for stop in link))
    margin = {"l": 10, "r": 10, "t": TOOLBAR, "b": 10}
    return figure(
        margin=margin, height=90 + 45 * min((len(paths) + 2 * len(set(paths))) // 3, 12)
    ).add_sankey(
        arrangement="fixed",
        valueformat="d",
        valuesuffix=" unit(s)",
        textfont={"size": 15, "shadow": "none"},
        node={
            "label": [label(box.text) for box in boxes],
            "color": [box.colour for box in boxes],
            "pad": 18,
            "line": {"width": 0},
        },
        link={
            "source": [boxes.index(start) for start, _ in links],
            "target": [boxes.index(end) for _, end in links],
            "value": list(map(int, links.values())),
            "color": [translucent(start.colour, 0.16) for start, _ in links],
        },
    )


def _route(cover: Cover, count: int) -> tuple[Stop, ...]:
    fate, colour = ("spent", BLUE) if cover.source.spent else ("kept", RED)
    amount = "" if cover.source.count is None else f"{count} "
    source = f"{clipped(cover.source.name, 30)} ({fate}): {amount}{clipped(_chosen(cover), 30)}"
    wild = [Stop("★ stands for any", SKY)] * (cover.gives == ANY)
    return Stop(source, colour), *wild, *map(_trade, cover.through)


def _chosen(cover: Cover) -> str:
    """What the source puts in, and if that was a choice, what it passes over."""
    if cover.gives in cover.source.gives:
        return cover.gives
    choice = next(unit for unit in cover.source.gives if cover.gives in options([unit]))
    others = (name for name in options([choice]) if name != cover.gives)
    return f"{cover.gives}, not {listed(others, 'or')}"


def _trade(trade: str) -> Stop:
    takes = taken_by(trade)
    return Stop(f"⇄ {clipped(trade, 30)}" + f" ({takes} for 1)" * (takes > 1), PURPLE, takes)
