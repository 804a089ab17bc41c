"""`tl.automaton`: a strategy for a repeated game, typed as its diagram is drawn."""

from __future__ import annotations

from collections.abc import Mapping
from random import Random
from typing import TYPE_CHECKING, Any

from triadlib.core.words import clipped, counted
from triadlib.theory.automata.machine import Machine
from triadlib.theory.automata.reading import Node, Trigger, fitted, read_states
from triadlib.theory.matrix.payoff_table import PayoffTable
from triadlib.theory.matrix.words import mix_in_words
from triadlib.theory.repeated.game import Repeated, require_turn
from triadlib.theory.repeated.history import History

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd


def automaton(states: Mapping[Any, Any], *, start: Any = None) -> Automaton:
    """A strategy for a repeated game, as a finite automaton (a Moore machine).

    In each state it plays a move. After the round it follows the arrow that fits what was played.
    If none fits, it stays.

    Parameters
    ----------
    states : dict
        `{state: (move, arrows)}`, or `{state: move}` for one that is never left. The move may be a
        mix, `{move: probability}`. The arrows are `{what was played: the next state}`, or just the
        next state. What was played is a move, if any other player made it; or a tuple for the whole
        round, with one's own move first and `...` for any move; or `...` for all other rounds.
    start : str, optional
        The state of the first round. By default, the first in the dict.

    Returns
    -------
    Automaton
        A strategy for `tl.check_repeated`, and a bot for `tl.repeated`. It draws itself in a cell.

    Examples
    --------
    >>> import triadlib as tl
    >>> two_tits_for_tat = tl.automaton({
    ...     "calm": ("Cooperate", {"Defect": "angry"}),
    ...     "angry": ("Defect", {"Cooperate": "sulking"}),
    ...     "sulking": ("Defect", {"Cooperate": "calm", "Defect": "angry"}),
    ... })
    >>> two_tits_for_tat
    <Automaton with 3 states: calm, angry, sulking>
    """
    return Automaton(read_states(states, start))


class Automaton:
    """A strategy made by `tl.automaton`. It is a bot, `(state, rng) -> move`, for `tl.repeated`."""

    _stored_name = "Automaton"

    def __init__(self, nodes: dict[str, Node]) -> None:
        self._nodes = nodes
        # Where it was last in each seat, so that a long match is not read again in every round.
        self._latest: dict[int, tuple[PayoffTable, Machine, History, int]] = {}

    def __call__(self, state: Repeated, rng: Random) -> str:
        require_turn(state)
        seat = state.to_move
        game, machine, past, place = self._latest.get(seat) or (None, None, History(), 0)
        if machine is None or game is not state.game:
            machine, past, place = self._machine(state.game, seat), History(), 0
        dropped, added = past.changes_to(state._past)
        if dropped:
            added, place = list(state.past), 0
        place = machine.state_after(state.game, added, place)
        self._latest[seat] = state.game, machine, state._past, place
        mix, moves = machine.mixes[place], state.game.strategies[seat]
        return moves[mix.index(1)] if 1 in mix else rng.choices(moves, list(map(float, mix)))[0]

    def graph(self) -> nx.DiGraph[str]:
        """The diagram, as a networkx graph.

        Returns
        -------
        networkx.DiGraph
            Its nodes are the states, the start first, each with its "move" in words. An edge's
            "after" says in words which rounds lead along it.
        """
        import networkx as nx

        graph: nx.DiGraph[str] = nx.DiGraph()
        for name, (mix, _) in self._nodes.items():
            graph.add_node(name, move=mix_in_words(list(mix.values()), list(mix)))
        for name, (_, arrows) in self._nodes.items():
            for trigger, target in arrows.items():
                before = graph.get_edge_data(name, target, {}).get("after", ())
                graph.add_edge(name, target, after=(*before, _in_words(trigger, len(arrows))))
        return graph

    def to_frame(self) -> pd.DataFrame:
        """A row for each arrow: its "state", the "move" there, "after" which rounds, and "next"."""
        import pandas as pd

        graph = self.graph()
        rows = [
            (name, node["move"], after, target)
            for name, node in graph.nodes.items()
            for target, edge in (graph[name] or {name: {"after": ["always"]}}).items()
            for after in edge["after"]
        ]
        return pd.DataFrame(rows, columns=["state", "move", "after", "next"])

    def _machine(self, game: PayoffTable, seat: int) -> Machine:
        return fitted(self._nodes, game, seat)

    def _value(self) -> tuple[object, ...]:
        """What a checkpoint knows it by, so this must never change."""
        return tuple(
            (name, {move: str(p) for move, p in mix.items()}, arrows)
            for name, (mix, arrows) in self._nodes.items()
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return Automaton, (self._nodes,)  # without the matches that it has played

    def __repr__(self) -> str:
        names = clipped(", ".join(self._nodes))
        return f"<Automaton with {counted(len(self._nodes), 'state')}: {names}>"

    def _repr_html_(self) -> str | None:
        from triadlib.theory.automata.diagram import MOST_DRAWN, diagram

        return diagram(self.graph()) if len(self._nodes) <= MOST_DRAWN else None


def _in_words(trigger: Trigger, arrows: int) -> str:
    if trigger is None:
        return "otherwise" if arrows > 1 else "always"
    if isinstance(trigger, str):
        return f"other: {trigger}"
    return f"({', '.join('any' if move is None else move for move in trigger)})"
