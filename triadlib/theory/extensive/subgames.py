"""Subgames. One begins at a node whose subtree cuts no information set."""

from collections.abc import Iterator

from triadlib.core.state import State
from triadlib.theory.extensive.tree import ExtensiveForm, GameNode

MOST_NODES = 200_000


def tree_of(state: State) -> ExtensiveForm:
    return ExtensiveForm(state, MOST_NODES)


def subgame_roots(tree: ExtensiveForm) -> list[GameNode]:
    """Each before the subgames that hold it. A leaf is no subgame, and the whole game is last."""
    # A subtree's nodes are numbered in one run, so it is enough to know how far its sets spread.
    end, low, high = ([node.number for node in tree.nodes] for _ in range(3))
    for node in reversed(tree.nodes):
        here = node.number
        if node.info:
            low[here], high[here] = node.info.nodes[0].number, node.info.nodes[-1].number
        for child in node.children:
            end[here] = end[child.number]
            low[here] = min(low[here], low[child.number])
            high[here] = max(high[here], high[child.number])
    roots = (node for n, node in enumerate(tree.nodes) if n <= low[n] <= high[n] <= end[n])
    return sorted((root for root in roots if root.moves), key=lambda node: -node.depth)


def layer(root: GameNode, roots: set[GameNode]) -> Iterator[GameNode]:
    """The inner nodes of a subgame that lie in no smaller one, parents first."""
    waiting = [root]
    while waiting:
        yield (node := waiting.pop())
        waiting += [c for c in reversed(node.children) if c.moves and c not in roots]
