"""Subgames. One begins at a node whose subtree cuts no information set."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from triadlib.core.state import State
from triadlib.theory.extensive.policies.checking import Mixes
from triadlib.theory.extensive.tree import GameNode, Tree

MOST_NODES = 200_000

Value = tuple[Fraction, ...]  # a payoff for each player


def tree_of(state: State) -> Tree:
    return Tree(state, MOST_NODES)


def subgame_roots(tree: Tree) -> list[GameNode]:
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
    whole = [
        n
        for n in tree.nodes
        if n.moves and n.number <= low[n.number] <= high[n.number] <= end[n.number]
    ]
    return sorted(whole, key=lambda node: -node.depth)


def layer(root: GameNode, roots: set[GameNode]) -> Iterator[GameNode]:
    """The inner nodes of a subgame that lie in no smaller one, parents first."""
    waiting = [root]
    while waiting:
        yield (node := waiting.pop())
        waiting += [
            child for child in reversed(node.children) if child.moves and child not in roots
        ]


def node_values(tree: Tree, mixes: Mixes) -> list[Value]:
    """What each player expects from each node on, if all follow the policy."""
    values = [node.payoffs for node in tree.nodes]
    for node in reversed(tree.nodes):
        if node.moves:
            odds: Any = mixes[node.info.number] if node.info else node.odds
            ways: Any = [
                (p, values[c.number]) for p, c in zip(odds, node.children, strict=True) if p
            ]
            if len(ways) == 1:
                values[node.number] = ways[0][1]
            else:
                parts = ([p * payoff for payoff in value] for p, value in ways)
                values[node.number] = tuple(
                    Fraction(sum(each)) for each in zip(*parts, strict=True)
                )
    return values
