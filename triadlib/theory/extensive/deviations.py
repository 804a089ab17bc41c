"""Who gains by leaving a profile: from the start, in a subgame, or under some belief."""

from fractions import Fraction
from itertools import compress, product, starmap
from math import prod
from typing import NamedTuple, TypeAlias

from triadlib.core.errors import GameError, TooLarge
from triadlib.core.words import quoted
from triadlib.theory.extensive.best_response import Choices, backward_induction, sequence_values
from triadlib.theory.extensive.profiles import Belief, Profile, branches, node_values
from triadlib.theory.extensive.subgames import subgame_roots
from triadlib.theory.extensive.tree import ExtensiveForm, GameNode, InfoSet

MOST_TRIALS = 2_000_000  # plans times lines of play, for a player who forgets

Changes: TypeAlias = dict[InfoSet, int]  # the place of a new move; elsewhere the policy stands


class Response(NamedTuple):
    """A plan for the rest of the game. Within a smaller subgame, that one's response goes on."""

    player: int
    belief: Belief
    changes: Changes
    value: Fraction
    gain: Fraction  # over keeping to the policy


class Responses:
    """The best responses to one profile. They keep to it wherever it is as good as anything."""

    def __init__(self, tree: ExtensiveForm, profile: Profile) -> None:
        self.tree, self.profile, self.values = tree, profile, node_values(tree, profile)
        players = range(len(tree.players))
        self.forgets = [tree.why_not_perfect_recall(p) for p in players]
        # What is done in a subgame matters nowhere else, so each is solved once, the small first.
        self.in_subgame: dict[GameNode, list[Response]] = {}
        self._solved: list[dict[GameNode, Fraction]] = [{} for _ in tree.players]
        for root in subgame_roots(tree):
            self.in_subgame[root] = [self.best(p, {root: Fraction(1)}) for p in players]
            for response in self.in_subgame[root]:
                self._solved[response.player][root] = response.value

    def best(self, player: int, belief: Belief) -> Response:
        """The best plan for a player who believes that play stands at these nodes."""
        worth = sequence_values(self.profile, player, belief, self._solved[player])
        solve = self._by_trying_all if self.forgets[player] else self._by_induction
        value, changes = solve(worth)
        kept = sum(p * self.values[node.number][player] for node, p in belief.items())
        return Response(player, belief, changes, value, value - kept)

    def gain_from(self, node: GameNode, response: Response) -> Fraction:
        """What a response would gain if play in fact stood at this node."""
        player, changes = response.player, response.changes

        def chance(info: InfoSet, branch: int) -> Fraction | bool:
            return changes[info] == branch if info in changes else self.profile[info.number][branch]

        worth = sequence_values(self.profile, player, {node: Fraction(1)}, self._solved[player])
        earned = sum(prod(starmap(chance, choices)) * value for choices, value in worth.items())
        return earned - self.values[node.number][player]

    def switches(self, response: Response) -> Changes:
        """Where a response leaves the policy, in the order met. What it never meets is left out."""
        planned, met = dict(response.changes), {}
        waiting = [node for node, p in response.belief.items() if p]
        for node in waiting:
            if node in self.in_subgame:
                planned = self.in_subgame[node][response.player].changes | planned
            if node.info and node.info in planned:
                met[node.info] = planned[node.info]
                waiting.append(node.children[planned[node.info]])
            else:
                waiting += [child for child, p in branches(node, self.profile) if p]
        return met

    def _by_induction(self, worth: dict[Choices, Fraction]) -> tuple[Fraction, Changes]:
        (value, by_move), changes = backward_induction(worth), {}
        for info, options in by_move.items():
            if min(compress(options, self.profile[info.number])) < max(options):  # of those played
                changes[info] = options.index(max(options))
        return value, changes

    def _by_trying_all(self, worth: dict[Choices, Fraction]) -> tuple[Fraction, Changes]:
        """Without perfect recall, choices hang together, and there is no short cut."""
        sets = list(dict.fromkeys(info for choices in worth for info, _ in choices))
        for choices in worth:
            if choices and (info := choices[-1][0]) in dict(choices[:-1]):
                raise GameError(
                    f"{self.tree.players[info.player]} can have the view {quoted(info.key[1])} "
                    "twice in one play. Beliefs and best replies have no agreed meaning for so "
                    "absent-minded a player. Let view(player) hold all that they have done."
                )
        if prod(len(info.moves) for info in sets) * len(worth) > MOST_TRIALS:
            raise TooLarge(
                f"{self.forgets[sets[0].player]} So each of their plans must be tried, and there "
                "are too many. Let view(player) hold all that the player has seen and done."
            )

        def value_of(plan: Changes) -> Fraction:
            made = (v for choices, v in worth.items() if all(plan[i] == b for i, b in choices))
            return sum(made, Fraction(0))

        # The policy's own moves come first, so that of equal plans one close to it is chosen.
        mixes = (self.profile[info.number] for info in sets)
        options = (sorted(range(len(mix)), key=mix.__getitem__, reverse=True) for mix in mixes)
        best = max((dict(zip(sets, p, strict=True)) for p in product(*options)), key=value_of)
        return value_of(best), {i: b for i, b in best.items() if self.profile[i.number][b] != 1}
