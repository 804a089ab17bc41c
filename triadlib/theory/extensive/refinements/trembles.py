"""Consistent beliefs: those that Bayes' rule gives in the limit, as trembles die away.

A tremble is a move that the profile never makes. Give each the probability c · εᵏ. Then a node's
probability is a weight times a power of ε, and as ε shrinks an information set believes only in its
nodes of the lowest power. Kreps and Wilson, "Sequential equilibria" (1982), lemma A1.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from triadlib.core.errors import TooLarge
from triadlib.theory.extensive.profiles import Belief, Profile, branches
from triadlib.theory.extensive.tree import ExtensiveForm, GameNode, InfoSet
from triadlib.theory.matrix.cones import positive_ray

Tremble = tuple[int, int]  # the number of a set, and of a move


class Way(NamedTuple):
    """To a node: the probability of the moves that are made, and the trembles that are needed."""

    weight: Fraction
    trembles: frozenset[Tremble]


Ways = dict[GameNode, Way]  # to the nodes of one information set


def ways_to_nodes(tree: ExtensiveForm, profile: Profile) -> list[Way]:
    ways = [Way(Fraction(1), frozenset())] * len(tree.nodes)
    for node in tree.nodes:
        weight, trembles = ways[node.number]
        for child, p in branches(node, profile):
            if node.info and not p:
                ways[child.number] = Way(weight, trembles | {(node.info.number, child.branch)})
            else:
                ways[child.number] = Way(weight * p, trembles)
    return ways


def believable(info: InfoSet, ways: Sequence[Way]) -> Ways:
    """Leave out a node that needs another's trembles and more, and the trembles that all need."""
    possible = {node: ways[node.number] for node in info.nodes if ways[node.number].weight}
    needs = {way.trembles for way in possible.values()}
    least = {need for need in needs if not any(other < need for other in needs)}
    common = frozenset.intersection(*least) if least else frozenset()
    return {
        n: Way(w, trembles - common) for n, (w, trembles) in possible.items() if trembles in least
    }


def are_consistent(sets: Mapping[InfoSet, Ways], beliefs: Mapping[InfoSet, Belief]) -> bool:
    """Whether some c and k for each tremble give all these beliefs at once. It is exact."""
    held = {info: [node for node, p in beliefs[info].items() if p] for info in sets}
    if not all(node in sets[info] for info in sets for node in held[info]):
        return False
    trembles, products = _all_needed(sets), set()
    for info, ways in sets.items():
        first, *others = held[info]
        for node in others:
            odds = beliefs[info][node] / beliefs[info][first]
            powers = _beyond(ways[node], ways[first], trembles)
            products.add((powers, odds * ways[first].weight / ways[node].weight))
    return _have_factors(list(products)) and can_be_likeliest(sets, held)


def can_be_likeliest(
    sets: Mapping[InfoSet, Ways], held: Mapping[InfoSet, Sequence[GameNode]]
) -> bool:
    """Whether some k for each tremble gives just these nodes the lowest power in their sets."""
    trembles, rows = _all_needed(sets), set()
    for info, nodes in held.items():
        for node, way in sets[info].items():
            more = _beyond(way, sets[info][nodes[0]], trembles)
            less = tuple(-power for power in more)
            rows |= {(*more, 0), (*less, 0)} if node in nodes else {(*less, 1)}
    return bool(positive_ray((dict(enumerate(row)) for row in sorted(rows)), len(trembles)))


def _all_needed(sets: Mapping[InfoSet, Ways]) -> list[Tremble]:
    return sorted({tremble for ways in sets.values() for tremble in needed(ways)})


def needed(ways: Ways) -> set[Tremble]:
    return {tremble for way in ways.values() for tremble in way.trembles}


def _beyond(way: Way, other: Way, trembles: Sequence[Tremble]) -> tuple[int, ...]:
    return tuple((each in way.trembles) - (each in other.trembles) for each in trembles)


def _have_factors(products: list[tuple[Sequence[int], Fraction]]) -> bool:
    """Gauss's elimination on the logarithms, done on the numbers themselves to stay exact."""
    while products:
        powers, product = products.pop()
        place = next((place for place, power in enumerate(powers) if power), None)
        if place is None and product != 1:
            return False
        for number, (others, other) in enumerate(products):
            if place is not None and (b := others[place]):
                a = powers[place]
                if max(abs(a), abs(b)) > 64:
                    raise TooLarge("The trembles are too tangled.")
                left = [a * x - b * y for x, y in zip(others, powers, strict=True)]
                products[number] = left, other**a / product**b
    return True
