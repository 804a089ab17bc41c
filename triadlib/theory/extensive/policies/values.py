"""What a policy is worth, and the best that a player can do against it."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from triadlib.core.lookup import player_index
from triadlib.core.state import Move, Number, State
from triadlib.core.words import counted
from triadlib.theory.extensive.policies.checking import Mixes, Policy, checked_policy
from triadlib.theory.extensive.tree import Key, Tree


@dataclass(frozen=True, repr=False)
class BestResponse:
    """`policy` has one move for each of the player's sets, and `value` is what it earns them."""

    player: int
    policy: dict[Key, dict[Move, int]]
    value: Number

    def __repr__(self) -> str:
        value = f"{self.value:.6g}" if isinstance(self.value, float) else self.value
        sets = counted(len(self.policy), "information set")
        return f"<BestResponse of player {self.player} in {sets}: value {value}>"


def expected_payoffs(state: State, policy: Policy) -> tuple[Number, ...]:
    """What each player gets on average when all follow the policy."""
    tree = Tree(state)
    return payoffs_of(tree, checked_policy(tree, policy))


def best_response(state: State, policy: Policy, player: int | str) -> BestResponse:
    """The best that one player can do while the others follow the policy.

    The player's own sets may be left out of it. Of equal moves the first is chosen.
    """
    tree = Tree(state)
    number = player_index(player, tree.players)
    others = set(range(len(tree.players))) - {number}
    return respond(tree, checked_policy(tree, policy, others), number)


def exploitability(state: State, policy: Policy) -> Number:
    """Half of NashConv, the sum of what each player gains by a best response. 0 is Nash."""
    tree = Tree(state)
    mixes = checked_policy(tree, policy)
    gains: list[Any] = [
        max(respond(tree, mixes, player).value, payoff) - payoff
        for player, payoff in enumerate(payoffs_of(tree, mixes))
    ]
    return sum(gains) / 2


def reaches(tree: Tree, mixes: Mixes, without: int | None = None) -> list[Any]:
    """The probability of each node, or what it would be if one player played to get there."""
    reach: list[Any] = [Fraction(1)] * len(tree.nodes)
    for node in tree.nodes:
        here = reach[node.number]
        if node.info and node.info.player == without:
            for child in node.children:
                reach[child.number] = here
        else:
            odds = mixes[node.info.number] if node.info else node.odds
            for child, probability in zip(node.children, odds, strict=True):
                reach[child.number] = here and here * probability
    return reach


def payoffs_of(tree: Tree, mixes: Mixes) -> tuple[Number, ...]:
    reach = reaches(tree, mixes)
    return tuple(
        sum(reach[leaf.number] * leaf.payoffs[player] for leaf in tree.leaves)
        for player in range(len(tree.players))
    )


def respond(tree: Tree, mixes: Mixes, player: int) -> BestResponse:
    """Backward induction over the player's information sets, the last ones first."""
    tree.require_perfect_recall("A best response", player)
    sequences, reach = tree.sequences(player), reaches(tree, mixes, without=player)
    value: list[Any] = [Fraction(0)] * sequences.count
    for leaf in tree.leaves:
        value[sequences.to_node[leaf.number]] += reach[leaf.number] * leaf.payoffs[player]
    policy = {}
    for (before, info), first in reversed(sequences.extensions.items()):
        options = value[first : first + len(info.moves)]
        value[before] += max(options)
        policy[info.key] = {info.moves[options.index(max(options))]: 1}
    return BestResponse(player, dict(reversed(policy.items())), value[0])
