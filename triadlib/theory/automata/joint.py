"""The players' machines, run together: every joint state that some history leads to."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import prod

import numpy as np

from triadlib.core.errors import TooLarge
from triadlib.theory.automata.decisions import Choice, Problem
from triadlib.theory.automata.machine import Machine
from triadlib.theory.automata.reading import MOST_STATES, MOST_TRANSITIONS
from triadlib.theory.linear.equations import Spend
from triadlib.theory.matrix.payoff_table import Cell, Mix, Names, PayoffTable


class JointStates:
    """They are numbered from the start, 0, in the order of their shortest histories."""

    def __init__(self, game: PayoffTable, machines: Sequence[Machine]) -> None:
        self.game, self.machines = game, machines
        self.states = [(0,) * len(machines)]
        self.histories: list[tuple[Names, ...]] = [()]
        self.transitions: list[np.ndarray] = []  # the next joint state, for each cell
        numbers, cells = {self.states[0]: 0}, list(np.ndindex(game.shape))
        most = min(MOST_STATES, MOST_TRANSITIONS // len(cells))
        for state, history in zip(self.states, self.histories, strict=True):  # both lists grow
            own = (m.transitions[s].ravel().tolist() for m, s in zip(machines, state, strict=True))
            targets = list(zip(*own, strict=True))
            for cell, target in zip(cells, targets, strict=True):
                if target not in numbers:
                    numbers[target] = len(self.states)
                    self.states.append(target)
                    self.histories.append((*history, game._names_at(cell)))
            if len(self.states) > most:
                raise TooLarge(
                    f"Together these strategies can be in over {most:,} states, which is the limit "
                    "for this game. Use fewer states, players or moves."
                )
            self.transitions.append(np.reshape([numbers[t] for t in targets], game.shape))

    def mix(self, state: int, player: int) -> Mix:
        """What the player's strategy says to do."""
        return self.machines[player].mixes[self.states[state][player]]

    def rounds(self, state: int, player: int, move: int | None) -> Iterator[tuple[Cell, Fraction]]:
        """What may be played, with its chance, if all keep to their strategies but for `move`."""
        supports = [
            {n: p for n, p in enumerate(self.mix(state, each)) if p}
            for each in range(len(self.machines))
        ]
        if move is not None:
            supports[player] = {move: Fraction(1)}
        for cell in product(*supports):
            yield cell, Fraction(prod(map(dict.__getitem__, supports, cell)))

    def problem(self, player: int, spend: Spend) -> Problem:
        """At each joint state, the strategy's own choice comes first, and then each move."""
        moves = [None, *range(self.game.shape[player])]
        return {
            state: [self._choice(state, player, move, spend) for move in moves]
            for state in range(len(self.states))
        }

    def _choice(self, state: int, player: int, move: int | None, spend: Spend) -> Choice:
        payoff, successors = Fraction(0), defaultdict[int, Fraction](Fraction)
        for cell, p in self.rounds(state, player, move):
            spend(30 * len(cell))
            payoff += p * self.game.payoffs[player][cell]
            successors[self.transitions[state].item(cell)] += p
        return Choice(move, payoff, dict(successors))

    def alike(self, player: int) -> list[int]:
        """For each joint state, the first in which all the other players' states are the same."""
        first: dict[tuple[int, ...], int] = {}
        others = (state[:player] + state[player + 1 :] for state in self.states)
        return [first.setdefault(theirs, number) for number, theirs in enumerate(others)]
