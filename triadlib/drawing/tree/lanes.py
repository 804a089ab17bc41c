"""The layout of a tree whose equal states are merged, which is no longer a tree.

As in Sugiyama's method, an edge gets a lane of its own wherever it passes a level or a gap
between levels. Each row is then sorted by where its neighbours are, which untangles it.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from itertools import accumulate, pairwise
from statistics import fmean
from typing import NamedTuple

from triadlib.drawing.tree.layout import Outline
from triadlib.drawing.tree.scene import Edge, SceneNode

_BARE = (-5.0, 5.0)  # the room for a lane with no label


class Lane(NamedTuple):
    level: int  # it runs between this level and the next
    across: float


def layered(
    levels: Mapping[SceneNode, int],
    outlines: Mapping[SceneNode, Outline],
    label_room: Callable[[Edge], tuple[float, float]],
) -> tuple[dict[SceneNode, float], dict[Edge, list[Lane]]]:
    """Each node's place across, and each edge's lanes from its start. The first has its label."""
    rows: dict[float, list[Hashable]] = defaultdict(list)  # a gap's row is numbered x.5
    room: dict[Hashable, tuple[float, float]] = {}
    above: dict[Hashable, list[Hashable]] = defaultdict(list)
    below: dict[Hashable, list[Hashable]] = defaultdict(list)
    crossings: dict[Edge, list[float]] = {}
    for node, level in levels.items():
        rows[level].append(node)
        room[node] = outlines[node][0]
        for edge in node.edges:
            span = levels[edge.child] - level
            step = -0.5 if span < 0 else 0.5
            crossings[edge] = [level + step * k for k in range(1, max(2 * abs(span), 2))]
            stops: list[Hashable] = [(edge, row) for row in crossings[edge]]
            for stop, row in zip(stops, crossings[edge], strict=True):
                rows[row].append(stop)
                room[stop] = _BARE
            room[stops[0]] = label_room(edge)
            chain = [node, *stops, edge.child] if span else [node, *stops]
            for upper, lower in pairwise(chain[::-1] if span < 0 else chain):
                above[lower].append(upper)
                below[upper].append(lower)

    places: dict[Hashable, float] = {}
    order = sorted(rows)
    for neighbours, sweep in [(above, order), (below, order[::-1])] * 3 + [(above, order)]:
        for row in sweep:
            wanted = {
                each: fmean(map(places.__getitem__, neighbours[each]))
                if neighbours[each]
                else places.get(each, 0.0)
                for each in rows[row]
            }
            rows[row].sort(key=wanted.__getitem__)
            places.update(_spread(rows[row], wanted, room))
    lanes = {
        edge: [Lane(int(row), places[edge, row]) for row in crossed if row % 1]
        for edge, crossed in crossings.items()
    }
    return {node: places[node] for node in levels}, lanes


def _spread(
    row: list[Hashable],
    wanted: Mapping[Hashable, float],
    room: Mapping[Hashable, tuple[float, float]],
) -> dict[Hashable, float]:
    """The places nearest to those wanted at which nothing overlaps: crowds move as one block."""
    packed = list(accumulate((room[a][1] - room[b][0] for a, b in pairwise(row)), initial=0.0))
    blocks: list[list[float]] = []
    for each, place in zip(row, packed, strict=True):
        blocks.append([wanted[each] - place])
        while len(blocks) > 1 and fmean(blocks[-2]) > fmean(blocks[-1]):
            blocks[-2:] = [blocks[-2] + blocks[-1]]
    shifts = [shift for block in blocks for shift in [fmean(block)] * len(block)]
    return {each: place + shift for each, place, shift in zip(row, packed, shifts, strict=True)}
