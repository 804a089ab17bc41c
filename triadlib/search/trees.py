"""A game's tree as a networkx graph."""

from __future__ import annotations

from collections import deque
from math import inf
from typing import TYPE_CHECKING, Any

from triadlib.core.contract.checks import checked_after, checked_moves
from triadlib.core.errors import TooLarge
from triadlib.core.state import CHANCE, State
from triadlib.core.tree_size import is_too_large
from triadlib.core.words import whole_number

if TYPE_CHECKING:
    import networkx as nx

_CHECKED = 200  # the first states get every check, which finds a broken game and costs little


def game_tree(
    state: State, depth: int | None = None, merge: bool = False, *, limit: int = 600_000
) -> nx.DiGraph[int]:
    """The game tree (the extensive form) below a state, as a networkx graph.

    Parameters
    ----------
    state : State
        The root.
    depth : int, optional
        Stop after this many players' moves. By default, go to the end of the game.
    merge : bool, default False
        Make equal states one node. The graph is then no tree, and may have cycles.
    limit : int, default 600_000
        The most nodes.

    Returns
    -------
    networkx.DiGraph
        Nodes are integers with a `state`, and the root is 0. An edge has `moves`, a tuple, and
        under chance their summed `probability`.

    Raises
    ------
    TooLarge
        If there are more than `limit` nodes.

    Examples
    --------
    >>> import triadlib as tl
    >>> from triadlib.games import classics
    >>> len(tl.game_tree(classics.tic_tac_toe(), depth=2))
    82
    >>> len(tl.game_tree(classics.tic_tac_toe(), merge=True))
    5478
    """
    import networkx as nx

    checked_moves(state)
    depth = None if depth is None else whole_number("depth", depth, 0)
    limit = whole_number("limit", limit, 1)
    if not merge and is_too_large(state, limit, depth=inf if depth is None else depth):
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


def _too_large(limit: int, merge: bool) -> TooLarge:
    merging = "" if merge else ", or merge=True to join equal states"
    return TooLarge(
        f"This tree has more than {limit:,} nodes. Try a smaller depth, such as depth=2{merging}. "
        "tl.explore(state) opens a tree of any size, a node at a time."
    )
