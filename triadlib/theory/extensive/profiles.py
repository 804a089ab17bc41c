"""A profile of behaviour strategies on a tree: where it leads, and what it is worth."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeAlias

from triadlib.core.state import Move
from triadlib.theory.extensive.tree import ExtensiveForm, GameNode, InfoSet, Key

Profile: TypeAlias = list[list[Any]]  # for each of `tree.sets`, a Fraction or a float for each move
Belief: TypeAlias = Mapping[GameNode, Fraction]  # over the nodes of one information set
Value: TypeAlias = tuple[Fraction, ...]  # a payoff for each player


def certain(info: InfoSet, branch: int) -> list[Fraction]:
    """The mix that always makes this move. It is shared, so do not change it."""
    return _unit(len(info.moves), branch)


@lru_cache(1024)
def _unit(size: int, place: int) -> list[Fraction]:
    return [Fraction(n == place) for n in range(size)]


def filled_in(tree: ExtensiveForm, mixes: Mapping[int, list[Any]]) -> Profile:
    """From mixes by their sets' numbers. Any other set makes its first move."""
    return [mixes.get(info.number) or certain(info, 0) for info in tree.sets]


def played(info: InfoSet, mix: Sequence[Any]) -> dict[Move, Any]:
    """A mix as users are given it, without the moves that are never made."""
    return {move: p for move, p in zip(info.moves, mix, strict=True) if p}


def as_policy(tree: ExtensiveForm, profile: Profile) -> dict[Key, dict[Move, Any]]:
    """The profile as users are given it, without the sets that it leaves out."""
    given = (info for info in tree.sets if profile[info.number])
    return {i.key: dict(zip(i.moves, profile[i.number], strict=True)) for i in given}


def branches(node: GameNode, profile: Profile) -> Iterator[tuple[GameNode, Any]]:
    """Each child, with the probability that chance or the profile goes there."""
    return zip(node.children, profile[node.info.number] if node.info else node.odds, strict=True)


def reaches(tree: ExtensiveForm, profile: Profile) -> list[Any]:
    """The probability that play gets to each node."""
    reach: list[Any] = [Fraction(1)] * len(tree.nodes)
    for node in tree.nodes:
        for child, p in branches(node, profile):
            reach[child.number] = reach[node.number] and reach[node.number] * p
    return reach


def node_values(tree: ExtensiveForm, profile: Profile) -> list[Value]:
    """What each player expects from each node on, exactly."""
    values = [node.payoffs for node in tree.nodes]
    for node in reversed(tree.nodes):
        ways = [(p, values[child.number]) for child, p in branches(node, profile) if p]
        if len(ways) == 1:
            values[node.number] = ways[0][1]
        elif ways:
            values[node.number] = weighted_sum(ways)
    return values


def weighted_sum(ways: Iterable[tuple[Any, Value]]) -> Value:
    parts = ([p * payoff for payoff in value] for p, value in ways)
    return tuple(sum(ps, Fraction(0)) for ps in zip(*parts, strict=True))
