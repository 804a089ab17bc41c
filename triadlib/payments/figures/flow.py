"""A payment as a flow: from the sources, through substitutions, to the price."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import plotly.graph_objects as go

from triadlib.core.words import clipped
from triadlib.drawing.palette import BLUE, GREEN, GREY, ORANGE, PURPLE, RED, SKY, translucent
from triadlib.drawing.plotly_style import TOOLBAR, figure, label
from triadlib.payments.matching import Cover
from triadlib.payments.parts import ANY, Saved, Units

Stop = tuple[str, str]  # a box's label and colour


def payment_flow(saved: Saved, covers: Sequence[Cover], unpaid: Units) -> go.Figure:
    paths = [(_route(cover), cover.unit) for cover in covers]
    paths += [([(f"{clipped(name, 30)} (discount)", GREEN)], unit) for name, unit in saved]
    paths += [([("missing", GREY)], unit) for unit in unpaid]
    needed = Counter(unit for _, unit in paths)
    links: Counter[tuple[Stop, Stop]] = Counter()
    for stops, unit in paths:
        stops = [*stops, (f"{needed[unit]} {clipped(unit, 30)}", ORANGE)]
        links.update(pairwise(stops))
    boxes = list(dict.fromkeys(stop for link in links for stop in link))
    margin = {"l": 10, "r": 10, "t": TOOLBAR, "b": 10}
    return figure(margin=margin, height=90 + 45 * min(len(paths), 12)).add_sankey(
        arrangement="fixed",
        valueformat="d",
        valuesuffix=" unit(s)",
        textfont={"size": 15, "shadow": "none"},
        node={
            "label": [label(text) for text, _ in boxes],
            "color": [colour for _, colour in boxes],
            "pad": 18,
            "line": {"width": 0},
        },
        link={
            "source": [boxes.index(start) for start, _ in links],
            "target": [boxes.index(end) for _, end in links],
            "value": list(links.values()),
            "color": [translucent(start[1], 0.16) for start, _ in links],
        },
    )


def _route(cover: Cover) -> list[Stop]:
    fate, colour = ("spent", BLUE) if cover.source.spent else ("kept", RED)
    source = f"{clipped(cover.source.name, 30)} ({fate}): {clipped(cover.gives, 30)}"
    trades = [(f"⇄ {clipped(name, 30)}", PURPLE) for name in cover.through]
    return [(source, colour), *trades, *[("★ stands for any", SKY)] * (cover.gives == ANY)]
