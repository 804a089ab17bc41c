"""A game's tree as a networkx graph."""

from __future__ import annotations

import re
from collections import deque
from math import inf
from typing import TYPE_CHECKING, Any

from triadlib.core.contract.checks import checked_after, checked_moves
from triadlib.core.errors import TooLarge
from triadlib.core.numbers import as_float, shown
from triadlib.core.state import CHANCE, State, label_of, mover_name
from triadlib.core.tree_size import is_too_large
from triadlib.core.words import whole_number

if TYPE_CHECKING:
    import networkx as nx

_CHECKED = 200  # the first states get every check, which finds a broken game and costs little
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def game_tree(
    state: State,
    depth: int | None = None,
    merge: bool = False,
    *,
    limit: int = 600_000,
    plain: bool = False,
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
    plain : bool, default False
        Give only text and numbers as attributes, so that `nx.write_graphml` can save the graph.

    Returns
    -------
    networkx.DiGraph
        Nodes are integers with a `state`, and the root is 0. An edge has `moves`, a tuple, and
        under chance their summed `probability`. With `plain`, a node has a `label`, and either the
        `player` to move or, at an end, `payoff_0`, `payoff_1` and so on, by seat. An edge has its
        `move` as text, its `label` and any `probability`.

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
    >>> tl.game_tree(classics.centipede(), plain=True).nodes[1]
    {'label': '2, 0', 'payoff_0': 2.0, 'payoff_1': 0.0}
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
    graph.add_nodes_from(
        (number, _plain_node(each) if plain else {"state": each})
        for number, each in enumerate(states)
    )
    while edges:  # emptied as the graph fills, so that a large tree is not held twice
        parent, children = edges.popitem()
        if plain:
            children = {n: _plain_edge(states[parent], edge) for n, edge in children.items()}
        graph.add_edges_from((parent, child, edge) for child, edge in children.items())
    return graph


def _plain_node(state: State) -> dict[str, str | float]:
    if not state.is_over:
        return dict.fromkeys(("label", "player"), _text(mover_name(state)))
    payoffs = state.payoffs()
    numbers = {f"payoff_{seat}": as_float(payoff) for seat, payoff in enumerate(payoffs)}
    return {"label": ", ".join(map(shown, payoffs)), **numbers}


def _plain_edge(state: State, edge: dict[str, Any]) -> dict[str, str | float]:
    moves = edge["moves"]
    odds = {"probability": float(edge["probability"])} if "probability" in edge else {}
    labels = " | ".join(label_of(state, move) for move in moves)
    return {"move": _text(" | ".join(map(str, moves))), "label": _text(labels), **odds}


def _text(words: str) -> str:
    """XML has no way to write some characters, and reads every line ending as a line feed."""
    return _NOT_XML.sub("\N{REPLACEMENT CHARACTER}", re.sub("\r\n?", "\n", words))


def _too_large(limit: int, merge: bool) -> TooLarge:
    merging = "" if merge else ", or merge=True to join equal states"
    return TooLarge(
        f"This tree has more than {limit:,} nodes. Try a smaller depth, such as depth=2{merging}. "
        "tl.explore(state) opens a tree of any size, a node at a time."
    )
