"""The sequence form of a two-player subgame, in fractions, and the two ways to solve it.

A player's realization plan gives each sequence of their own moves its probability. The empty one
has 1, and at each information set the sequences that leave it add up to the one that leads to it.
Payoffs are linear in each plan, and there are only as many sequences as moves in the tree.

Koller, Megiddo and von Stengel, "Efficient computation of equilibria for extensive two-person
games" (1996).
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from triadlib.theory.extensive.profiles import Value
from triadlib.theory.extensive.tree import GameNode, InfoSet
from triadlib.theory.linear.equations import CONSTANT, Row, Spend, whole
from triadlib.theory.linear.lemke import lemke
from triadlib.theory.linear.programme import Programme

Meeting = tuple[int, int]  # a sequence of each side


class Side:
    """One player's sequences, numbered from the empty one at 0."""

    def __init__(self) -> None:
        self.size = 1
        self.leaving: dict[InfoSet, range] = {}
        self.constraints: list[Row] = [{0: 1, CONSTANT: 1}]  # on a realization plan

    def extensions(self, before: int, info: InfoSet) -> range:
        if info not in self.leaving:
            self.leaving[info] = range(self.size, self.size + len(info.moves))
            self.constraints.append({before: -1, **dict.fromkeys(self.leaving[info], 1)})
            self.size += len(info.moves)
        return self.leaving[info]

    def behaviour(self, plan: Sequence[Any]) -> dict[InfoSet, list[Any]]:
        """Each move's probability, at the sets to which the player's own moves can lead."""
        weights = {info: [plan[s] for s in leaving] for info, leaving in self.leaving.items()}
        return {i: [w / total for w in ws] for i, ws in weights.items() if (total := sum(ws))}


class PlanGame:
    """The game from `root` on, where an exit counts as a leaf. Only these two players choose."""

    def __init__(self, root: GameNode, players: Sequence[int], exits: Mapping[GameNode, Value]):
        self.sides = [Side(), Side()]
        ends = []
        waiting: list[tuple[GameNode, Fraction, Meeting]] = [(root, Fraction(1), (0, 0))]
        while waiting:
            node, reach, (x, y) = waiting.pop()
            if node in exits or not node.moves:
                ends.append(((x, y), reach, exits.get(node, node.payoffs)))
            elif not node.info:
                odds = zip(node.children, node.odds, strict=True)
                waiting += [(child, reach * p, (x, y)) for child, p in odds]
            elif len(node.moves) == 1:
                waiting.append((node.children[0], reach, (x, y)))
            else:
                seat = players.index(node.info.player)
                onward = self.sides[seat].extensions(y if seat else x, node.info)
                meetings = ((x, s) if seat else (s, y) for s in onward)
                waiting += [(c, reach, m) for c, m in zip(node.children, meetings, strict=True)]
        # Each side's payoffs, as costs from 1 to 2: both methods need them to be of one sign.
        self.costs: list[dict[Meeting, Fraction]] = [defaultdict(Fraction) for _ in players]
        for costs, player in zip(self.costs, players, strict=True):
            paid = {payoffs[player] for *_, payoffs in ends}
            best, span = max(paid), max(paid) - min(paid) or 1
            cost = {payoff: 1 + (best - payoff) / span for payoff in paid}
            for meeting, reach, payoffs in ends:
                costs[meeting] += reach * cost[payoffs[player]]

    @property
    def size(self) -> int:
        return sum(side.size for side in self.sides)

    def _costs_by_sequence(self, seat: int, shift: int = 0) -> list[dict[int, Fraction]]:
        """What each sequence costs its side against each of the other's, numbered from `shift`."""
        rows: list[dict[int, Fraction]] = [{} for _ in range(self.sides[seat].size)]
        for meeting, cost in self.costs[seat].items():
            rows[meeting[seat]][shift + meeting[1 - seat]] = cost
        return rows

    def programme(self, seat: int) -> Programme:
        """For a constant sum: the plan under which the opponent's best response costs them most.

        After the plan come more variables: what each of the opponent's sets costs them at best.
        """
        me, you = self.sides[seat], self.sides[1 - seat]
        rows: list[dict[int, Any]] = [
            {v: -cost for v, cost in row.items()} for row in self._costs_by_sequence(1 - seat)
        ]
        _add_transposed(rows, you.constraints, me.size, 1)
        gains = [int(v == me.size) for v in range(me.size + len(you.constraints))]
        return Programme(gains, list(map(whole, rows)), me.constraints)

    def by_lemke(self, spend: Spend) -> list[list[Fraction]]:
        """For any payoffs: plans that use a sequence only if it costs no more than its set does.

        After the plans come the sets' costs. Each may have either sign, so it is two variables.
        """
        starts = 0, self.sides[0].size
        plans: list[dict[int, Any]] = []
        sets: list[dict[int, Any]] = []
        for seat, side in enumerate(self.sides):
            rows = self._costs_by_sequence(seat, starts[1 - seat])
            for sign in (1, -1):
                _add_transposed(rows, side.constraints, self.size + len(sets), -sign)
                sets += [_moved(row, starts[seat], sign) for row in side.constraints]
            plans += rows
        found = lemke(plans + sets, spend)
        return [found[: starts[1]], found[starts[1] : self.size]]


def _add_transposed(rows: list[dict[int, Any]], constraints: list[Row], at: int, sign: int) -> None:
    """Give each constraint a variable, from `at` on, in the rows of the sequences that it names."""
    for variable, constraint in enumerate(constraints, at):
        for sequence, c in constraint.items():
            if sequence != CONSTANT:
                rows[sequence][variable] = sign * c


def _moved(row: Row, shift: int, sign: int) -> Row:
    """The left side less the right, times `sign`, with its variables numbered from `shift`."""
    terms = {v + shift: sign * c for v, c in row.items() if v != CONSTANT}
    return terms | {CONSTANT: -sign * row.get(CONSTANT, 0)}
