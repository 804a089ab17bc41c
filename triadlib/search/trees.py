"""A game's tree as a networkx graph."""

from __future__ import annotations

from collections import deque
from random import Random
from typing import TYPE_CHECKING, Any

from triadlib.core.contract.checks import checked_after, checked_moves
from triadlib.core.errors import TooLarge
from triadlib.core.state import CHANCE, State
from triadlib.core.words import whole_number

if TYPE_CHECKING:
    import networkx as nx

_CHECKED = 200  # the first states get every check, which finds a broken game and costs little


def game_tree(
    state: State, depth: int | None = None, merge: bool = False, *, limit: int = 600_000
) -> nx.DiGraph[int]:
    """All that can follow a state, or only `depth` players' moves of it.

    Nodes are integers with a `state`, and the root is 0. An edge has `moves`, a tuple, and under
    chance their summed `probability`. With `merge`, equal states are one node, so the graph may
    have cycles. More than `limit` nodes raise `TooLarge`.
    """
    import networkx as nx

    checked_moves(state)
    depth = None if depth is None else whole_number("depth", depth, 0)
    limit = whole_number("limit", limit, 1)
    if not merge and _is_hopeless(state, depth, limit):
        raise _too_large(limit, merge)

    states, numbers = [state], {state: 0}
    edges: dict[int, dict[int, dict[str, Any]]] = {}  # by parent, then by child
    waiting = deque([(0, 0)])  # nodes and their depths, the shallowest first
    while waiting:
        number, level = waiting.popleft()
        here, careful = states[number], number < _CHECKED
        if number in edges or level == depth:
            continue
        moves = checked_moves(here) if careful else here.moves()
        odds = here.odds() if moves and here.to_move == CHANCE else None
        edges[number] = {}
        for move in moves:
            following = checked_after(here, move) if careful else here.after(move)
            if careful:
                checked_moves(following)
            child = numbers.setdefault(following, len(states)) if merge else len(states)
            if child == len(states):
                states.append(following)
            edge = edges[number].setdefault(child, {"moves": ()})
            edge["moves"] += (move,)
            if odds is None:
                waiting.append((child, level + 1))
            else:
                edge["probability"] = edge.get("probability", 0) + odds[move]
                waiting.appendleft((child, level))
        if len(states) > limit:
            raise _too_large(limit, merge)

    graph: nx.DiGraph[int] = nx.DiGraph()
    graph.add_nodes_from((number, {"state": each}) for number, each in enumerate(states))
    while edges:  # emptied as the graph fills, so that a large tree is not held twice
        parent, children = edges.popitem()
        graph.add_edges_from((parent, child, edge) for child, edge in children.items())
    return graph


def _is_hopeless(state: State, depth: int | None, limit: int) -> bool:
    """Whether random lines of play show the tree to be a thousand times too large.

    The product of the numbers of moves along a random line is on average the number of leaves
    (Knuth, 1975). So on a tree that fits, a line cries wolf at most one time in a thousand.
    """
    rng, alarms = Random(0), 0
    for _ in range(15):
        here, level, leaves = state, 0, 1
        for _ in range(200):
            moves = checked_moves(here)
            if not moves or level == depth or leaves > 1000 * limit:
                break
            level += here.to_move != CHANCE
            leaves *= len(moves)
            here = checked_after(here, rng.choice(moves))
        alarms += leaves > 1000 * limit
    return alarms >= 5


def _too_large(limit: int, merge: bool) -> TooLarge:
    merging = "" if merge else ", or merge=True to join equal states"
    return TooLarge(
        f"This tree has more than {limit:,} nodes. Try a smaller depth, such as depth=2{merging}. "
        "tl.explore(state) opens a tree of any size, a node at a time."
    )
