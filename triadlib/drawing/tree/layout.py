"""A tidy layout: parents centred over their children, and subtrees as close as they can stand.

The idea is Reingold and Tilford's: slide each subtree along until its outline meets the last.
"""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import TypeAlias

from triadlib.drawing.tree.scene import SceneNode

Outline: TypeAlias = list[tuple[float, float]]  # how far a subtree reaches each way, by level


def levels_of(root: SceneNode) -> dict[SceneNode, int]:
    """Each node's level, parents first. It lies below all its parents, unless they make a cycle."""
    finished, seen, stack = [], {root}, [(root, reversed(root.edges))]
    while stack:
        edge = next(stack[-1][1], None)
        if edge is None:
            finished.append(stack.pop()[0])
        elif edge.child not in seen:
            seen.add(edge.child)
            stack.append((edge.child, reversed(edge.child.edges)))
    rank = {node: number for number, node in enumerate(reversed(finished))}
    levels = dict.fromkeys(rank, 0)
    for node in rank:
        for child in (edge.child for edge in node.edges if rank[edge.child] > rank[node]):
            levels[child] = max(levels[child], levels[node] + 1)
    return levels


def tidy(nodes: Sequence[SceneNode], own: Mapping[SceneNode, Outline]) -> dict[SceneNode, float]:
    """Each node's place across the tree, with the root at 0. `nodes` lists parents first."""
    outlines: dict[SceneNode, Outline] = {}
    from_parent: dict[SceneNode, float] = {}
    for node in reversed(nodes):
        children = [edge.child for edge in node.edges]
        subtrees = [outlines.pop(child) for child in children]
        below: Outline = []
        for child, subtree, place in zip(children, subtrees, _side_by_side(subtrees), strict=True):
            from_parent[child] = place
            below = _united(below, subtree, place)
        outlines[node] = own[node] + below
    places = {nodes[0]: 0.0}
    for node in nodes:
        places.update({edge.child: places[node] + from_parent[edge.child] for edge in node.edges})
    return places


def _side_by_side(subtrees: list[Outline]) -> list[float]:
    """Pack from each end and take the mean, so that small subtrees spread between large ones."""
    if len(subtrees) < 2:
        return [0.0] * len(subtrees)
    mirrored = [[(-high, -low) for low, high in subtree] for subtree in reversed(subtrees)]
    places = [(a - b) / 2 for a, b in zip(_packed(subtrees), _packed(mirrored)[::-1], strict=True)]
    middle = (places[0] + places[-1]) / 2
    return [place - middle for place in places]


def _packed(subtrees: list[Outline]) -> list[float]:
    places: list[float] = []
    so_far: Outline = []
    for subtree in subtrees:
        gaps = (high - low for (_, high), (low, _) in zip(so_far, subtree, strict=False))
        places.append(max(gaps, default=0.0))
        so_far = _united(so_far, subtree, places[-1])
    return places


def _united(outline: Outline, other: Outline, shift: float) -> Outline:
    shifted = [(low + shift, high + shift) for low, high in other]
    return [
        (min(a[0], b[0]), max(a[1], b[1])) if a and b else a or b
        for a, b in zip_longest(outline, shifted)
    ]
