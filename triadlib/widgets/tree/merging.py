"""Turning an open tree into one whose equal states are merged, and back, with nothing lost."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from triadlib.core.state import State
from triadlib.widgets.tree.open_tree import MOST_NODES, OpenNode, OpenTree


def merged(plain: OpenTree) -> OpenTree:
    """A state shows each move that any of its copies showed."""
    tree, shown = OpenTree(plain.root.state, merge=True), _shown_by_state(plain)
    for place in tree.walk():
        tree.show(place, *sorted(shown[place.state]))
    return tree


def unmerged(graph: OpenTree, earlier: OpenTree | None, way: Sequence[int]) -> OpenTree:
    """The tree as it was `earlier`, with what has been opened and folded since.

    Each move that the graph shows is kept at one copy of its state at least. One that is new goes
    to every copy, as far as there is room and short of going round a cycle.
    """
    tree, shown = OpenTree(graph.root.state, merge=False), _shown_by_state(graph)
    old: dict[OpenNode, set[int]] = {}  # the moves that a copy had the choice of showing
    if earlier:
        shown_earlier, twins = _shown_by_state(earlier), {tree.root: earlier.root}
        for place in tree.walk():
            twin, old[place] = twins[place], shown_earlier[place.state]
            tree.show(place, *sorted(twin.shown & shown[place.state]))
            twins |= {place.children[index]: twin.children[index] for index in place.shown}
    line = tree.show_way(way)

    kept = _shown_by_state(tree)
    for places in (reversed(line), tree.walk()):
        for place in places:
            tree.show(place, *sorted(shown[place.state] - kept[place.state]))
            kept[place.state] |= place.shown

    room = MOST_NODES - len(tree.visible())
    for place in tree.walk():
        new = shown[place.state] - place.shown - old.get(place, set())
        if 0 < len(new) <= room and place.state not in _states_above(place):
            tree.show(place, *sorted(new))
            room -= len(new)
    return tree


def _shown_by_state(tree: OpenTree) -> dict[State, set[int]]:
    shown: dict[State, set[int]] = defaultdict(set)
    for place in tree.walk():
        shown[place.state] |= place.shown
    return shown


def _states_above(place: OpenNode) -> Iterator[State]:
    while place.parent:
        place = place.parent
        yield place.state
