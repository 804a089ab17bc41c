"""A player's exact best response, while the others keep to their behaviour strategies.

A sequence is a list of the player's own choices. First find what each sequence earns where play
ends after it. Then settle the last choices first, as in von Stengel, "Efficient computation of
behavior strategies" (1996).
"""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, TypeAlias

from triadlib.theory.extensive.profiles import Belief, Profile, branches
from triadlib.theory.extensive.tree import GameNode, InfoSet

Choices: TypeAlias = tuple[tuple[InfoSet, int], ...]  # a sequence: each set, with the move's place

_ZERO = Fraction(0)


def sequence_values(
    profile: Profile, player: int, belief: Belief, solved: Mapping[GameNode, Fraction]
) -> dict[Choices, Any]:
    """For each sequence, the payoffs that end it, times the odds of chance and of the others.

    Play starts from `belief`. A `solved` subgame counts as a leaf that pays that much.
    """
    values: dict[Choices, Any] = {}
    earned: list[tuple[Choices, Any]] = []
    waiting: list[tuple[GameNode, Any, Choices]] = [(n, p, ()) for n, p in belief.items() if p]
    while waiting:
        node, reach, choices = waiting.pop()
        values[choices] = _ZERO
        if node in solved or not node.moves:
            earned.append((choices, reach * (solved[node] if node.moves else node.payoffs[player])))
        elif node.info and node.info.player == player:
            waiting += [(c, reach, (*choices, (node.info, c.branch))) for c in node.children]
        else:
            waiting += [(child, reach * p, choices) for child, p in branches(node, profile) if p]
    for choices, amount in reversed(earned):  # in the tree's order: with floats, it settles ties
        values[choices] += amount
    return values


def backward_induction(values: Mapping[Choices, Any]) -> tuple[Any, dict[InfoSet, list[Any]]]:
    """The most that the player can earn, and at each set what each move is then worth.

    It needs perfect recall, so that one sequence leads to each set.
    """
    totals, by_move = dict(values), {}
    leading_to = {choices[-1][0]: choices[:-1] for choices in values if choices}
    # Sets are numbered as they are first met, so each comes after those on the way to it.
    for info in sorted(leading_to, key=lambda info: info.number, reverse=True):
        before = leading_to[info]
        by_move[info] = [totals[*before, (info, branch)] for branch in range(len(info.moves))]
        totals[before] += max(by_move[info])
    return totals[()], by_move
