"""Sequential equilibrium (Kreps and Wilson, 1982): best moves everywhere, under consistent beliefs.

Under consistent beliefs it is enough to try one move at a time (Hendon, Jacobsen and Sloth, 1996),
so each set puts linear bounds on its belief. Sets that share no tremble are settled apart. A yes
and a no are both exact. Only where trembles multiply each other can the answer stay open.
"""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import chain, combinations, product
from math import prod
from typing import NamedTuple

from triadlib.core.errors import TooLarge
from triadlib.core.words import clipped, listed
from triadlib.theory.extensive.beliefs import bayes_rule
from triadlib.theory.extensive.profiles import Belief, Profile, Value
from triadlib.theory.extensive.refinements import trembles
from triadlib.theory.extensive.refinements.trembles import Ways, needed
from triadlib.theory.extensive.tree import GameNode, InfoSet
from triadlib.theory.extensive.verdict_words import Wording, sentence
from triadlib.theory.groups import connected
from triadlib.theory.matrix.cones import positive_ray, ray
from triadlib.theory.matrix.words import number_text

MOST_SUPPORTS = 3_000  # of one group of sets

Beliefs = dict[InfoSet, Belief]
Group = dict[InfoSet, Ways]  # sets that trembles tie together


class Ruling(NamedTuple):
    holds: bool | None
    reason: str


class SequentialCheck:
    """For a weak perfect Bayesian equilibrium. `beliefs` are those off the path, and `given` stay.

    If it is sequential, `beliefs` end up consistent.
    """

    def __init__(
        self,
        words: Wording,
        profile: Profile,
        values: Sequence[Value],
        beliefs: Beliefs,
        given: Mapping[InfoSet, Belief],
    ) -> None:
        self.words, self.profile, self.values = words, profile, values
        self.beliefs, self.given = dict(beliefs), given

    def ruling(self) -> Ruling:
        if not self.beliefs:
            return Ruling(True, "Bayes' rule leaves no belief open, and every move is a best one.")
        ways, doubt = trembles.ways_to_nodes(self.words.tree, self.profile), None
        sets = {info: trembles.believable(info, ways) for info in self.beliefs}
        for group in _groups({info: ways for info, ways in sets.items() if ways}):
            try:
                if fault := self._fault(group):
                    if fault.holds is False:
                        return fault
                    doubt = fault
            except TooLarge:
                doubt = Ruling(None, f"Too many trembles bear on the beliefs {self._where(group)}.")
        reason = (
            "Vanishing trembles lead to these beliefs, and under them every move is a best one."
        )
        return doubt or Ruling(True, reason)

    def _fault(self, group: Group) -> Ruling | None:
        """`None`, once the group has consistent beliefs that support the profile."""
        if trembles.are_consistent(group, self.beliefs):
            return None
        if group.keys() <= self.given.keys() or not (loose := self._if_independent(group)):
            return Ruling(False, self._why_not(group))
        is_open = False
        for found in chain([loose], self._by_supports(group)):
            if trembles.are_consistent(group, found):
                break
            is_open = found is not loose
        else:
            where = self._where(group)
            doubt = f"No trembles were found for the beliefs {where}, and none were ruled out."
            return Ruling(None, doubt) if is_open else Ruling(False, self._why_not(group))
        for info, belief in found.items():
            self.beliefs[info] = {node: belief.get(node, Fraction(0)) for node in info.nodes}
        return None

    def _bounds(self, info: InfoSet) -> Iterator[dict[GameNode, Fraction]]:
        """A belief will do if it makes none of these positive on average."""
        for branch in range(len(info.moves)):
            yield self._gains(info, branch)
        for node, p in self.given.get(info, {}).items():
            yield {other: p - (other is node) for other in info.nodes}

    def _gains(self, info: InfoSet, branch: int) -> dict[GameNode, Fraction]:
        def worth(node: GameNode) -> Fraction:
            return self.values[node.number][info.player]

        return {node: worth(node.children[branch]) - worth(node) for node in info.nodes}

    def _if_independent(self, group: Group) -> Beliefs | None:
        """Supporting beliefs, if each combination of trembles could have any probability at all.

        That is a linear problem. Sets to which its answer gives no weight are reached only by
        rarer trembles, and are settled in the next round.
        """
        beliefs: Beliefs = {}
        while left := {info: ways for info, ways in group.items() if info not in beliefs}:
            if not (found := self._supporting(left, strictly=False)):
                return None
            beliefs |= found
        return beliefs

    def _by_supports(self, group: Group) -> Iterator[Beliefs]:
        """The same for each choice of the likeliest nodes, where the powers of ε allow it."""
        needs = [
            list(dict.fromkeys(way.trembles for way in ways.values())) for ways in group.values()
        ]
        if prod(2 ** len(own) - 1 for own in needs) > MOST_SUPPORTS:
            raise TooLarge("There are too many supports.")
        subsets = ([s for k in range(len(own)) for s in combinations(own, k + 1)] for own in needs)
        for supports in product(*subsets):
            kept = {
                info: {node: way for node, way in ways.items() if way.trembles in support}
                for (info, ways), support in zip(group.items(), supports, strict=True)
            }
            found = self._supporting(kept, strictly=True)
            if found and trembles.can_be_likeliest(group, {i: list(kept[i]) for i in kept}):
                yield found

    def _supporting(self, sets: Group, strictly: bool) -> Beliefs:
        """A weight for each combination of trembles: all are positive, or else at least one."""
        needs = dict.fromkeys(way.trembles for ways in sets.values() for way in ways.values())
        variable, rows = {need: number for number, need in enumerate(needs)}, []
        for info, ways in sets.items():
            for bound in self._bounds(info):
                rows.append(row := dict.fromkeys(variable.values(), Fraction(0)))
                for node, way in ways.items():
                    row[variable[way.trembles]] += way.weight * bound[node]
        sizes = positive_ray(rows, len(needs)) if strictly else ray(rows, [1] * len(needs))
        beliefs = (
            (info, bayes_rule({n: w * sizes.get(variable[t], 0) for n, (w, t) in ways.items()}))
            for info, ways in sets.items()
        )
        return {info: belief for info, belief in beliefs if belief}

    def _why_not(self, group: Group) -> str:
        (info, ways), *others = group.items()
        if not others and not needed(ways):
            belief = bayes_rule({node: way.weight for node, way in ways.items()}) or {}
            lead = f"trembles can give only the belief ({self.words.belief(info, belief)})"
            lead = sentence(f"{self.words.where(info)}, {lead}")
            if info in self.given:
                return f"{lead}, and not the one that is given."
            gains = [_average(belief, self._gains(info, b)) for b in range(len(info.moves))]
            who, move = self.words.tree.players[info.player], info.moves[gains.index(max(gains))]
            return f"{lead}, and then {who} gains {number_text(max(gains))} by {clipped(move)}."
        if group.keys() <= self.given.keys():
            return f"No trembles lead to the beliefs that are given {self._where(group)}."
        return f"No trembles lead to beliefs {self._where(group)} that support this policy."

    def _where(self, group: Group) -> str:
        places = [self.words.where(info) for info in list(group)[:3]]
        return listed(places + ["elsewhere"] * (len(group) > 3))


def _average(belief: Belief, numbers: Mapping[GameNode, Fraction]) -> Fraction:
    return sum((p * numbers[node] for node, p in belief.items()), Fraction(0))


def _groups(sets: Group) -> Iterator[Group]:
    members = list(sets.items())
    for group in connected([needed(ways) for _, ways in members]):
        yield dict(members[number] for number in group)
