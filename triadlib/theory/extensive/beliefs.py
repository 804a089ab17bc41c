"""Beliefs: a probability for each node of an information set. Reading them, and finding them."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from triadlib.core.labels import as_dict, is_series
from triadlib.core.rounding import unrounded
from triadlib.core.words import clipped, counted, did_you_mean, listed, quoted
from triadlib.theory.extensive.deviations import Response, Responses
from triadlib.theory.extensive.policies.checking import exact_shares
from triadlib.theory.extensive.policies.naming import SetFinder
from triadlib.theory.extensive.profiles import Belief
from triadlib.theory.extensive.tree import ExtensiveForm, GameNode, InfoSet
from triadlib.theory.matrix.security import maximin


def bayes_rule(weights: Mapping[GameNode, Fraction]) -> Belief | None:
    """Bayes' rule, given the probability of getting to each node. `None` if all are 0."""
    total = sum(weights.values())
    return {node: weight / total for node, weight in weights.items()} if total else None


def least_tempting(responses: Responses, info: InfoSet) -> Response:
    """The best response under the belief that makes deviating pay least. A gain of 0 is support.

    This is a zero-sum game of a belief against a plan. Plans are many, so each joins the game only
    once it has beaten a belief. When the best response is no better than those, that is exact.
    """
    even = dict.fromkeys(info.nodes, Fraction(1, len(info.nodes)))
    belief = bayes_rule({node: node.chance_reach for node in info.nodes}) or even
    losses: list[list[Fraction]] = [[] for _ in info.nodes]  # a column for each plan so far
    least = Fraction(0)  # that those plans gain, whatever the belief
    while (response := responses.best(info.player, belief)).gain > least and len(info.nodes) > 1:
        for node, row in zip(info.nodes, losses, strict=True):
            row.append(-responses.gain_from(node, response))
        mix = maximin(np.array(losses))
        belief = dict(zip(info.nodes, mix, strict=True))
        plans = zip(*losses, strict=True)
        gains = (-sum(p * loss for p, loss in zip(mix, plan, strict=True)) for plan in plans)
        least = Fraction(max(0, *gains))
    return response


def checked_beliefs(tree: ExtensiveForm, beliefs: Any) -> dict[InfoSet, Belief]:
    if beliefs is None:
        return {}
    if not isinstance(beliefs, Mapping):
        raise ValueError(
            "Beliefs are a dict, {information set: {node: probability}}, "
            f"not {quoted(beliefs)}."
        )
    find, checked = SetFinder(tree), {}
    for key, given in beliefs.items():
        if (info := find(key)) in checked:
            raise ValueError(f"The beliefs name the information set {quoted(info.key)} twice.")
        try:
            checked[info] = checked_belief(info, given)
        except ValueError as error:
            raise ValueError(f"In the beliefs at {quoted(key)}: {error}") from None
    return checked


def checked_belief(info: InfoSet, given: Any) -> Belief:
    """From `{node: probability}`, a list in the tree's order, or one node that is held certain."""
    if is_series(given):
        given = as_dict(given)
    if isinstance(given, list | tuple) and not _is_history(info, given):
        if len(given) != len(info.nodes):
            count = counted(len(info.nodes), "probability", "probabilities")
            raise ValueError(f"a list needs {count}, not {len(given)}. {_the_nodes(info)}")
        pairs = list(zip(info.nodes, given, strict=True))
    else:
        by_history = {node.history(): node for node in info.nodes}
        named = given.items() if isinstance(given, Mapping) else [(given, 1)]
        pairs = [(_node(info, by_history, name), p) for name, p in named]
    if len(dict(pairs)) < len(pairs):
        raise ValueError("one node is there twice.")
    nodes, chances = dict(pairs), unrounded(p for _, p in pairs)
    belief = dict.fromkeys(info.nodes, Fraction(0)) | dict(zip(nodes, chances, strict=True))
    if min(belief.values()) < 0:
        raise ValueError(f"{clipped(min(belief.values()))} is not a probability.")
    total = sum(belief.values(), Fraction(0))
    if abs(total - 1) > 1e-12:
        raise ValueError(f"the probabilities add up to {clipped(total)}, not 1. {_the_nodes(info)}")
    return dict(zip(belief, exact_shares(list(belief.values())), strict=True))


def _is_history(info: InfoSet, given: Any) -> bool:
    return isinstance(given, tuple) and tuple(map(str, given)) in map(GameNode.history, info.nodes)


def _node(info: InfoSet, by_history: dict[tuple[str, ...], GameNode], name: Any) -> GameNode:
    """By its history, by its state, or by moves that are made on the way to it alone."""
    texts = tuple(map(str, name)) if isinstance(name, tuple) else (str(name),)
    if texts in by_history:
        return by_history[texts]
    found = [
        node
        for history, node in by_history.items()
        if set(texts) <= set(history) or name in (", ".join(history), node.state)
    ]
    if len(found) == 1:
        return found[0]
    if found:
        raise ValueError(f"{quoted(name)} fits more than one node. {_the_nodes(info)}")
    close = did_you_mean(str(name), {text for history in by_history for text in history})
    raise ValueError(f"{quoted(name)} is not a node of this set.{close} {_the_nodes(info)}")


def _the_nodes(info: InfoSet) -> str:
    return f"The nodes are {clipped(listed(repr(n.history()) for n in info.nodes[:12]), 400)}."
