"""A game with perfect recall as NumPy arrays: the sequence form (von Stengel, 1996).

With perfect recall, an information set and a move stand for all of a player's choices so far: a
sequence. Whatever CFR keeps for each move of each set is one array with a slot per sequence.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from triadlib.core.errors import TooLarge
from triadlib.theory.extensive.tree import ExtensiveForm, InfoSet

Array: TypeAlias = NDArray[np.float64]

LARGEST_PAYOFF = 10**100  # far enough inside floating point for sums over many iterations


class Treeplex:
    """One player's sequences, a slot for each. Slot 0 is the empty one, in a set of its own.

    The slots are sorted into levels by the length of their sequence, so that a pass through the
    tree takes one NumPy step for each level, and none for each node.
    """

    _stored_name = "Side"

    def __init__(self, tree: ExtensiveForm, player: int) -> None:
        sequences = tree.sequences(player)
        length = [0] * sequences.count
        for (before, info), first in sequences.extensions.items():
            length[first : first + len(info.moves)] = [length[before] + 1] * len(info.moves)
        order = np.argsort(length, kind="stable")
        slot = np.argsort(order)  # of each sequence

        parent, heads = np.zeros_like(slot), np.zeros_like(slot)
        self._first_slot: dict[int, int] = {}
        for (before, info), first in sequences.extensions.items():
            start = self._first_slot[info.number] = int(slot[first])
            parent[start : start + len(info.moves)] = slot[before]
            heads[start] = 1

        self.size = sequences.count
        self.to_leaf = slot[[sequences.to_node[leaf.number] for leaf in tree.leaves]]
        self._set = np.cumsum(heads)  # of each slot
        self.uniform: Array = 1 / self.set_sums(np.ones(self.size))
        self._levels = [
            (slice(start, end), parent[start:end], np.flatnonzero(heads[start:end]))
            for start, end in pairwise(np.cumsum(np.bincount(length)).tolist())
        ]

    def slots(self, info: InfoSet) -> slice:
        first = self._first_slot[info.number]
        return slice(first, first + len(info.moves))

    def set_sums(self, numbers: Array) -> Array:
        """For each slot, the sum over the moves of its information set."""
        return np.bincount(self._set, numbers).take(self._set).astype(float, copy=False)

    def in_proportion(self, weights: Array) -> Array:
        """The policy that plays in proportion to the weights, and evenly where all are 0."""
        sums = self.set_sums(weights)
        return np.divide(weights, sums, out=self.uniform.copy(), where=sums > 0)

    def reach(self, policy: Array) -> Array:
        """The probability of each sequence: the product of the player's own moves."""
        reach = policy.copy()
        for level, parents, _ in self._levels[1:]:
            reach[level] *= reach.take(parents)
        return reach

    def back_up(self, values: Array, policy: Array) -> Array:
        """Add to each sequence's value all that the policy earns after it."""
        for level, parents, _ in reversed(self._levels):
            np.add.at(values, parents, policy[level] * values[level])
        return values

    def best_value(self, values: Array) -> float:
        """The same pass with the best move in each set: what a best response earns."""
        for level, parents, heads in reversed(self._levels):
            np.add.at(values, parents[heads], np.maximum.reduceat(values[level], heads))
        return float(values[0])


class SequenceForm:
    """A `Treeplex` for each player, and what each meeting of their sequences pays."""

    def __init__(self, tree: ExtensiveForm) -> None:
        self.treeplexes = [Treeplex(tree, player) for player in range(len(tree.players))]
        # Leaves that only chance tells apart are merged, as are their payoffs times their odds.
        meetings: dict[tuple[int, ...], int] = defaultdict(lambda: len(meetings))
        ways = zip(*(treeplex.to_leaf.tolist() for treeplex in self.treeplexes), strict=True)
        meeting = np.array([meetings[way] for way in ways])
        self._slots = [np.array(column) for column in zip(*meetings, strict=True)]
        odds = np.array([float(leaf.chance_reach) for leaf in tree.leaves])
        self._payoffs = [np.bincount(meeting, odds * column) for column in _payoffs(tree).T]

    def leaf_values(self, player: int, reaches: Sequence[Array]) -> Array:
        """What each sequence earns if the game ends there, times the others' and chance's odds."""
        values: Any = self._payoffs[player]
        for other, reach in enumerate(reaches):
            if other != player:
                values = values * reach.take(self._slots[other])
        sums = np.bincount(self._slots[player], values, self.treeplexes[player].size)
        return sums.astype(float, copy=False)

    def evaluate(self, policies: Sequence[Array]) -> tuple[tuple[float, ...], float]:
        """What each player expects, and NashConv: what best responses would gain, in all."""
        reaches = list(map(Treeplex.reach, self.treeplexes, policies))
        expected, gains = [], 0.0
        for player, treeplex in enumerate(self.treeplexes):
            values = self.leaf_values(player, reaches)
            expected.append(float((values * reaches[player]).sum()))
            gains += max(0.0, treeplex.best_value(values) - expected[-1])
        return tuple(expected), gains

    def _stored(self) -> dict[str, object]:
        return {"sides": self.treeplexes, "_slots": self._slots, "_payoffs": self._payoffs}


def _payoffs(tree: ExtensiveForm) -> Array:
    """A row for each leaf. Equal leaves share one tuple, so each is converted once."""
    outcomes = {id(leaf.payoffs): leaf.payoffs for leaf in tree.leaves}
    if any(abs(payoff) > LARGEST_PAYOFF for payoffs in outcomes.values() for payoff in payoffs):
        raise TooLarge("CFR works in floating point, and takes payoffs up to 1e100. Scale them.")
    row = {identity: number for number, identity in enumerate(outcomes)}
    table = np.array(list(outcomes.values()), dtype=float)
    return table[[row[id(leaf.payoffs)] for leaf in tree.leaves]]
