"""Backward induction that keeps every tie, and solves subgames with information sets whole.

The rest of a game feels only what a subgame's equilibrium pays. So equilibria are grouped by their
payoffs and counted, and are written out one by one only at the end. The solution concept is
Selten's (1965).
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import lcm, prod
from typing import NamedTuple

import numpy as np

from triadlib.core.errors import TooLarge
from triadlib.theory.extensive.profiles import Value
from triadlib.theory.extensive.subgames import layer, subgame_roots
from triadlib.theory.extensive.tree import ExtensiveForm, GameNode, InfoSet

MOST_CELLS = 5_000_000  # in the normal form of one subgame, once the smaller ones are solved
MOST_WORK = 400_000_000  # in cells: some seconds
_STEP = 1_500  # what a step in Python costs, in cells


Exit = tuple[GameNode, Sequence[Value]]  # where a subgame is left, and what that may be worth


class Family(NamedTuple):
    """Some equilibria of a subgame: any of its `plans`, with any allowed play at each exit."""

    sets: Sequence[InfoSet]
    plans: Sequence[int]  # each is a move for each set, as the digits of one number
    exits: Sequence[Exit]
    size: int


class Induction:
    """`stuck` is the first subgame found to have no pure equilibrium, if there is one."""

    def __init__(self, tree: ExtensiveForm) -> None:
        self.tree, self.roots = tree, subgame_roots(tree)
        self.stuck: GameNode | None = None
        self.families: dict[GameNode, dict[Value, list[Family]]] = {}
        self._counts: dict[GameNode, dict[Value, int]] = {}
        self._work = -_STEP * 6 * len(tree.nodes)  # the limit is on what ties add
        roots = set(self.roots)
        for root in self.roots:
            inner = list(layer(root, roots))
            alone = root.info and len(inner) == 1
            found = self.families[root] = {}
            for value, family in self._choose(root) if alone else self._solve_whole(inner):
                found.setdefault(value, []).append(family)
            self._counts[root] = {v: sum(family.size for family in found[v]) for v in found}
            if not found:
                self.stuck = root
                break

    def counts(self, node: GameNode) -> dict[Value, int]:
        """How many equilibria of the subgame give each payoff."""
        return self._counts.get(node, {}) if node.moves else {node.payoffs: 1}

    def plan(self, root: GameNode, number: int) -> dict[int, int]:
        """A subgame's equilibrium of that number: the place of a move, for each set's number."""
        plan = {}
        waiting: list[tuple[Exit, int]] = [((root, list(self.counts(root))), number)]
        while waiting:
            (node, values), number = waiting.pop()
            if not node.moves:
                continue
            for family in (family for value in values for family in self.families[node][value]):
                if number < family.size:
                    break
                number -= family.size
            number, which = divmod(number, len(family.plans))
            digits = int(family.plans[which])
            for info in reversed(family.sets):
                digits, plan[info.number] = divmod(digits, len(info.moves))
            for exit_ in family.exits:
                number, which = divmod(number, self._size([exit_]))
                waiting.append((exit_, which))
        return plan

    def _choose(self, node: GameNode) -> Iterator[tuple[Value, Family]]:
        """One player chooses. A move will do if no other subgame is played so as to pay more."""
        assert node.info
        player, worth = node.info.player, [list(self.counts(child)) for child in node.children]
        sure = max(min(value[player] for value in values) for values in worth)
        subgames = {child: worth[child.branch] for child in node.children if child.moves}
        for chosen, values in zip(node.children, worth, strict=True):
            for value in (value for value in values if value[player] >= sure):
                self._spend(node, _STEP + _STEP // 4 * sum(map(len, subgames.values())))
                exits = [
                    (c, [value] if c is chosen else [v for v in vs if v[player] <= value[player]])
                    for c, vs in subgames.items()
                ]
                yield value, Family([node.info], [chosen.branch], exits, self._size(exits))

    def _solve_whole(self, inner: list[GameNode]) -> Iterator[tuple[Value, Family]]:
        """For each way to play the smaller subgames, the Nash equilibria of what is left."""
        form, root = _StrategicForm(inner), inner[0]
        worth = [list(self.counts(node)) for node in form.exits]
        if form.cells > MOST_CELLS:
            raise TooLarge(
                f"The subgame {root.place()} has information sets, and over {MOST_CELLS:,} ways "
                "to combine its players' plans: too many to try. Make the game smaller, test one "
                "policy with tl.check_equilibrium, or solve a zero-sum game with tl.cfr."
            )
        self._spend(root, prod(map(len, worth)) * (form.cells + _STEP * (len(worth) + 4)))
        for values in product(*worth):
            exits = [(n, [value]) for n, value in zip(form.exits, values, strict=True) if n.moves]
            for value, plans in form.equilibria(values):
                self._spend(root, _STEP)
                yield value, Family(form.sets, plans, exits, len(plans) * self._size(exits))

    def _size(self, exits: Sequence[Exit]) -> int:
        return prod(sum(self.counts(node)[value] for value in allowed) for node, allowed in exits)

    def _spend(self, root: GameNode, work: int) -> None:
        self._work += work
        if self._work > MOST_WORK:
            raise TooLarge(
                f"There are too many equilibria to list: ties in the subgames {root.place()} "
                "combine in too many ways. Make the game smaller, change payoffs that tie, or "
                "test one policy with tl.check_equilibrium."
            )


class _StrategicForm:
    """The normal form of a subgame that ends where smaller ones begin. Each set has an axis."""

    def __init__(self, inner: list[GameNode]) -> None:
        met = dict.fromkeys(node.info for node in inner)
        self.sets = [info for info in met if info and len(info.moves) > 1]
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

    def equilibria(self, values: Sequence[Value]) -> Iterator[tuple[Value, Sequence[int]]]:
        """Each payoff of a pure Nash equilibrium, with its cells, if the exits pay `values`."""
        routes = list(self.routes.values())
        paid = [
            [reach * v for v in value] for (reach, _), value in zip(routes, values, strict=True)
        ]
        if not self.sets:  # chance alone
            yield tuple(sum(column, Fraction(0)) for column in zip(*paid, strict=True)), [0]
            return
        scale = lcm(*(payoff.denominator for row in paid for payoff in row))
        wholes = [[int(payoff * scale) for payoff in row] for row in paid]
        small = sum(max(map(abs, row)) for row in wholes) < 2**63
        tables = np.zeros([len(values[0]), *self.shape], dtype=np.int64 if small else object)
        for (_, moves), row in zip(routes, wholes, strict=True):
            block = tuple(moves.get(info, slice(None)) for info in self.sets)
            for player, payoff in enumerate(row):
                tables[(player, *block)] += payoff
        stable = np.ones(self.shape, dtype=bool)
        for player in {info.player for info in self.sets}:
            own = tuple(axis for axis, info in enumerate(self.sets) if info.player == player)
            stable &= tables[player] == tables[player].max(axis=own, keepdims=True)
        cells = np.flatnonzero(stable)
        by_payoff: dict[tuple[int, ...], list[int]] = {}
        payoffs = tables.reshape(len(tables), -1)[:, cells].tolist()
        for cell, key in zip(cells.tolist(), zip(*payoffs, strict=True), strict=True):
            by_payoff.setdefault(key, []).append(cell)
        for key, plans in by_payoff.items():
            yield tuple(Fraction(whole, scale) for whole in key), plans
