"""The strategic form of one subgame, in which the smaller subgames are already solved."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import lcm, prod
from operator import itemgetter

import numpy as np

from triadlib.theory.extensive.profiles import Value, weighted_sum
from triadlib.theory.extensive.tree import GameNode, InfoSet


class StrategicForm:
    """The normal form of a subgame that ends where smaller ones begin. Each set has an axis."""

    def __init__(self, inner: list[GameNode]) -> None:
        met = dict.fromkeys(node.info for node in inner)
        self.sets = [info for info in met if info and len(info.moves) > 1]
        self.root, self.movers = inner[0], sorted({info.player for info in self.sets})
        self.shape = [len(info.moves) for info in self.sets]
        self.cells = prod(self.shape)
        # For each node: chance's part in getting there, and the moves that must be made.
        self.routes = {inner[0]: (Fraction(1), dict[InfoSet, int]())}
        for node in inner:
            reach, moves = self.routes.pop(node)
            for branch, child in enumerate(node.children):
                if node.info is None:
                    self.routes[child] = reach * node.odds[branch], moves
                else:  # a plan cannot make two moves at a set that is met twice
                    possible = moves.get(node.info, branch) == branch
                    self.routes[child] = reach * possible, {**moves, node.info: branch}
        self.exits = list(self.routes)

    def tables(self, values: Sequence[Value]) -> tuple[np.ndarray, int]:
        """Each player's payoffs if the exits pay `values`, in whole numbers, and their unit."""
        routes = zip(self.routes.values(), values, strict=True)
        paid = [[reach * payoff for payoff in value] for (reach, _), value in routes]
        scale = lcm(*(payoff.denominator for row in paid for payoff in row))
        wholes = [[int(payoff * scale) for payoff in row] for row in paid]
        small = sum(max(map(abs, row)) for row in wholes) < 2**63
        tables = np.zeros([len(values[0]), *self.shape], dtype=np.int64 if small else object)
        for (_, moves), row in zip(self.routes.values(), wholes, strict=True):
            block = tuple(moves.get(info, slice(None)) for info in self.sets)
            for player, payoff in enumerate(row):
                tables[(player, *block)] += payoff
        return tables, scale

    def pure_equilibria(self, values: Sequence[Value]) -> Iterator[tuple[Value, Sequence[int]]]:
        """Each payoff of a pure Nash equilibrium, with its cells."""
        if not self.sets:  # chance alone
            odds = (reach for reach, _ in self.routes.values())
            yield weighted_sum(zip(odds, values, strict=True)), [0]
            return
        tables, scale = self.tables(values)
        stable = np.ones(self.shape, dtype=bool)
        for player in self.movers:
            own = tuple(axis for axis, info in enumerate(self.sets) if info.player == player)
            stable &= tables[player] == tables[player].max(axis=own, keepdims=True)
        cells = np.flatnonzero(stable)
        by_payoff: dict[tuple[int, ...], list[int]] = {}
        payoffs = tables.reshape(len(tables), -1)[:, cells].tolist()
        for cell, key in zip(cells.tolist(), zip(*payoffs, strict=True), strict=True):
            by_payoff.setdefault(key, []).append(cell)
        for key, plans in by_payoff.items():
            yield tuple(Fraction(whole, scale) for whole in key), plans

    def punishing(self, worth: Sequence[Sequence[Value]]) -> Iterator[tuple[Value, ...]]:
        """Enough choices of what the exits pay to bring out every payoff of a pure equilibrium.

        One player alone can leave a cell for an exit only if all the others' moves lead there. So
        that exit may as well be played in the way that is worst for the one who left: Abreu, "On
        the theory of infinitely repeated games with discounting" (1988).
        """
        for cell in np.ndindex(*self.shape):
            played, options = dict(zip(self.sets, cell, strict=True)), []
            for (reach, moves), values in zip(self.routes.values(), worth, strict=True):
                left = [info.player for info, b in moves.items() if played.get(info, 0) != b]
                worst = min(values, key=itemgetter(left[0] if left else 0))
                options.append(values if reach and not left else [worst])
            yield from product(*options)
