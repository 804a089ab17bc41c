"""The best that a player can do from some point on, while the others keep to a policy."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from itertools import product
from math import prod
from typing import NamedTuple, TypeAlias

from triadlib.core.errors import GameError, TooLarge
from triadlib.core.words import quoted
from triadlib.theory.extensive.policies.checking import Mixes
from triadlib.theory.extensive.subgames import node_values, subgame_roots
from triadlib.theory.extensive.tree import GameNode, InfoSet, Tree

MOST_TRIALS = 2_000_000  # plans times lines of play, for a player who forgets

Belief: TypeAlias = Mapping[GameNode, Fraction]
Changes: TypeAlias = dict[InfoSet, int]  # the place of a new move; elsewhere the policy stands
_Choices: TypeAlias = tuple[tuple[InfoSet, int], ...]  # the player's own, on the way to a node


class Reply(NamedTuple):
    """A whole plan for the rest of the game. Within a smaller subgame, that one's reply goes on."""

    player: int
    belief: Belief
    changes: Changes
    value: Fraction
    gain: Fraction  # over keeping to the policy


class Replies:
    def __init__(self, tree: Tree, mixes: Mixes) -> None:
        self.tree, self.mixes, self.values = tree, mixes, node_values(tree, mixes)
        self._forgets = [bool(tree.why_not_perfect_recall(p)) for p in range(len(tree.players))]
        # What is done in a subgame matters nowhere else, so each is solved once, the small first.
        self.in_subgame: dict[GameNode, list[Reply]] = {}
        for root in subgame_roots(tree):
            sure = {root: Fraction(1)}
            self.in_subgame[root] = [self.best(p, sure) for p in range(len(tree.players))]

    def best(self, player: int, belief: Belief) -> Reply:
        """The best plan for a player who believes that play stands at these nodes."""
        worth = self._lines(player, belief)
        value, changes = (self._try_all if self._forgets[player] else self._work_back)(worth)
        kept = sum(p * self.values[node.number][player] for node, p in belief.items())
        return Reply(player, belief, changes, value, value - kept)

    def gain_from(self, node: GameNode, reply: Reply) -> Fraction:
        """What a reply would gain if play in fact stood at this node."""
        lines = self._lines(reply.player, {node: Fraction(1)})
        earned = sum(self._odds(choices, reply.changes) * v for choices, v in lines.items())
        return earned - self.values[node.number][reply.player]

    def switches(self, reply: Reply) -> Changes:
        """Where a reply leaves the policy, in the order met. What it never meets is left out."""
        planned, met = dict(reply.changes), {}
        waiting = [node for node, p in reply.belief.items() if p]
        for node in waiting:
            if node in self.in_subgame:
                planned = self.in_subgame[node][reply.player].changes | planned
            if node.info and node.info in planned:
                met[node.info] = planned[node.info]
                waiting.append(node.children[planned[node.info]])
            else:
                odds = self.mixes[node.info.number] if node.info else node.odds
                waiting += [child for child, p in zip(node.children, odds, strict=True) if p]
        return met

    def _lines(self, player: int, belief: Belief) -> dict[_Choices, Fraction]:
        """For each list of own choices, what the lines of play that end after it add up to."""
        worth: dict[_Choices, Fraction] = defaultdict(Fraction)
        waiting: list[tuple[GameNode, Fraction, _Choices]] = [
            (n, p, ()) for n, p in belief.items() if p
        ]
        while waiting:
            node, weight, choices = waiting.pop()
            if not node.moves:
                worth[choices] += weight * node.payoffs[player]
            elif node in self.in_subgame:
                worth[choices] += weight * self.in_subgame[node][player].value
            elif node.info and node.info.player == player:
                worth[choices] += 0
                waiting += [(c, weight, (*choices, (node.info, c.branch))) for c in node.children]
            else:
                odds = self.mixes[node.info.number] if node.info else node.odds
                ways = zip(node.children, odds, strict=True)
                waiting += [(child, weight * p, choices) for child, p in ways if p]
        return worth

    def _work_back(self, worth: dict[_Choices, Fraction]) -> tuple[Fraction, Changes]:
        """With perfect recall a set has one list of choices before it, so settle the last first."""
        changes = {}
        for choices in sorted(worth, key=len, reverse=True):
            if choices and choices[-1][1] == 0:  # once for each set
                before, info = choices[:-1], choices[-1][0]
                options = [worth[*before, (info, branch)] for branch in range(len(info.moves))]
                best = max(options)
                worth[before] += best
                if any(
                    p and v < best for p, v in zip(self.mixes[info.number], options, strict=True)
                ):
                    changes[info] = options.index(best)
        return worth[()], changes

    def _try_all(self, worth: dict[_Choices, Fraction]) -> tuple[Fraction, Changes]:
        """Without perfect recall, choices hang together, and there is no short cut."""
        sets = list(dict.fromkeys(info for choices in worth for info, _ in choices))
        for choices in worth:
            self._refuse_a_set_met_twice(choices)
        if prod(len(info.moves) for info in sets) * len(worth) > MOST_TRIALS:
            forgets = self.tree.why_not_perfect_recall(sets[0].player)
            raise TooLarge(
                f"{forgets} So each of their plans must be tried, and there are too many. "
                "Let view(player) hold all that the player has seen and done."
            )

        def value_of(plan: Changes) -> Fraction:
            made = (v for choices, v in worth.items() if all(plan[i] == b for i, b in choices))
            return sum(made, Fraction(0))

        # The policy's own moves come first, so that of equal plans one close to it is chosen.
        options = (
            sorted(range(len(mix)), key=mix.__getitem__, reverse=True)
            for mix in (self.mixes[info.number] for info in sets)
        )
        best = max((dict(zip(sets, p, strict=True)) for p in product(*options)), key=value_of)
        return value_of(best), {i: b for i, b in best.items() if self.mixes[i.number][b] != 1}

    def _odds(self, choices: _Choices, changes: Changes) -> Fraction:
        odds = (changes[i] == b if i in changes else self.mixes[i.number][b] for i, b in choices)
        return Fraction(prod(odds))

    def _refuse_a_set_met_twice(self, choices: _Choices) -> None:
        if choices and (info := choices[-1][0]) in dict(choices[:-1]):
            raise GameError(
                f"{self.tree.players[info.player]} can have the view {quoted(info.key[1])} twice "
                "in one play. Beliefs and best replies have no agreed meaning for so "
                "absent-minded a player. Let view(player) hold all that they have done."
            )
