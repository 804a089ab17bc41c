"""A whole typed tree, and what each player can know in it."""

import math
from collections.abc import Hashable
from functools import cached_property
from random import Random

from triadlib.core.errors import GameError
from triadlib.core.state import CHANCE, HIDDEN
from triadlib.core.words import quoted
from triadlib.treegame.nodes import Typed, TypedNode, path_to, place, with_rounding_errors


class TypedTree:
    """What all the states of one `TreeGame` share. A state adds only the number of its node."""

    def __init__(self, players: tuple[str, ...], nodes: list[TypedNode], typed: Typed) -> None:
        self.players, self.nodes, self.typed = players, nodes, typed
        self.sets = self._information_sets()  # each node that has company, with its whole set
        self.hash = hash((players, *((n.parent, n.text, n.payoffs) for n in nodes)))
        self._hidden: dict[int, set[int]] = {}

    @cached_property
    def first(self) -> "TypedTree":
        """With the rounding errors left in: the very same, if there were none."""
        nodes = with_rounding_errors(self.nodes, self.typed) if self.typed else self.nodes
        return self if nodes == self.nodes else TypedTree(self.players, nodes, {})

    def same_as(self, other: "TypedTree") -> bool:
        if self.hash != other.hash or self.players != other.players:
            return False
        if self.nodes is not other.nodes and self.nodes == other.nodes:
            other.nodes = self.nodes  # so that the next comparison takes no time
        return self.nodes is other.nodes

    def __reduce__(self) -> tuple[object, ...]:
        # Without the hash, since that of a text differs between processes.
        return TypedTree, (self.players, self.nodes, self.typed)

    def decides(self, number: int, player: int) -> bool:
        return self.nodes[number].mover == player and bool(self.nodes[number].children)

    def history(self, number: int, viewer: int | None = None) -> tuple[str, ...]:
        return tuple(self.seen(step, viewer) for step in path_to(self.nodes, number))

    def seen(self, number: int, viewer: int | None) -> str:
        """The move that leads to a node, as this viewer sees it."""
        node = self.nodes[number]
        if viewer is None or not self.sets or self.nodes[node.parent].mover == viewer:
            return node.text
        if viewer not in self._hidden:
            self._hidden[viewer] = self._hidden_from(viewer)
        return HIDDEN if number in self._hidden[viewer] else node.text

    def view(self, number: int, player: int) -> Hashable:
        node = self.nodes[number]
        if node.children and node.mover != player:
            return self.history(number, player)
        return self.history(number) if node.info is None else node.info

    def determinize(self, number: int, player: int, rng: Random) -> int:
        """A node with the same view, by Bayes' rule, supposing that players move at random."""
        if self.decides(number, player) or not self.nodes[number].children:
            nodes = self.sets.get(number, [number])
        else:
            nodes = [0]
            for text in self.history(number, player):
                below = (c for n in nodes for c in self.nodes[n].children.values())
                nodes = [child for child in below if self.seen(child, player) == text]
            nodes = [n for n in nodes if self.nodes[n].children and not self.decides(n, player)]
        logs = [self._log_reach[n] for n in nodes]
        most = max(logs)
        weights = [math.exp(log - most) for log in logs] if most > -math.inf else None
        return rng.choices(nodes, weights)[0]

    @cached_property
    def _log_reach(self) -> list[float]:
        """As logarithms, since the probability of a long line is too small for a float."""
        logs = [0.0] * len(self.nodes)
        for number, node in enumerate(self.nodes):
            for index, child in enumerate(node.children.values()):
                p = float(node.odds[index]) if node.mover == CHANCE else 1 / len(node.children)
                logs[child] = logs[number] + (math.log(p) if p else -math.inf)
        return logs

    def _information_sets(self) -> dict[int, list[int]]:
        by_info: dict[tuple[int, Hashable], list[int]] = {}
        for number, node in enumerate(self.nodes):
            if node.info is not None:
                by_info.setdefault((node.mover, node.info), []).append(number)
        for (mover, info), members in by_info.items():
            # A node without info has its path as its view, and another's info may be that path.
            twin = self._at(info) if isinstance(info, tuple) else None
            if twin is not None and self.decides(twin, mover) and self.nodes[twin].info is None:
                if list(self.nodes[twin].children) != list(self.nodes[members[0]].children):
                    raise GameError(
                        f"At {place(self.history(members[0]))}: the info {quoted(info)} is the "
                        "path to a node that has other moves. Choose different info."
                    )
                members.append(twin)
        return {n: members for members in by_info.values() if len(members) > 1 for n in members}

    def _at(self, path: tuple[object, ...]) -> int | None:
        number = 0
        for text in path:
            below = [c for c in self.nodes[number].children.values() if self.nodes[c].text == text]
            if not below:
                return None
            number = below[0]
        return number

    def _hidden_from(self, viewer: int) -> set[int]:
        """The nodes whose last move would help the viewer to tell an information set apart.

        Nodes of one set are grouped, then their parents, and so on up. A move is seen only if
        the same move leads to every node of its group.
        """
        leaders = list(range(len(self.nodes)))

        def leader(number: int) -> int:
            while leaders[number] != number:
                leaders[number] = leaders[leaders[number]]
                number = leaders[number]
            return number

        pairs = [(n, members[0]) for n, members in self.sets.items() if self.decides(n, viewer)]
        while pairs:
            first, second = sorted(map(leader, pairs.pop()))
            if first != second:
                leaders[first] = second  # so the root, which has no parent, leads only itself
                if first:
                    pairs.append((self.nodes[first].parent, self.nodes[second].parent))
        mixed = {
            leader(n) for n, at in enumerate(self.nodes) if at.text != self.nodes[leader(n)].text
        }
        return {n for n in range(len(self.nodes)) if leader(n) in mixed}
