"""Counterfactual regret minimisation, and two faster variants.

CFR is by Zinkevich, Johanson, Bowling and Piccione (2007), CFR+ by Tammelin (2014), and discounted
CFR by Brown and Sandholm (2019). Each array below has a slot for every move of every information
set of one player, so that a line of the textbook is done for all sets at once.
"""

import warnings
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from triadlib.core.progress import progress
from triadlib.core.state import State
from triadlib.core.words import counted, listed, quoted, whole_number
from triadlib.theory.cfr.result import CfrResult, Update
from triadlib.theory.extensive.sequence_form import Array, SequenceForm
from triadlib.theory.extensive.tree import Tree


class Variant(NamedTuple):
    carry: Callable[[Array, int], Array]  # what is kept of the total regrets after iteration t
    power: int  # iteration t counts t ** power times in the average


def _keep_all(regrets: Array, t: int) -> Array:
    return regrets


def _floor_at_zero(regrets: Array, t: int) -> Array:
    return np.maximum(regrets, 0.0)


def _discount(regrets: Array, t: int) -> Array:
    return regrets * np.where(regrets > 0, t**1.5 / (t**1.5 + 1), 0.5)


VARIANTS = {
    "cfr": Variant(_keep_all, power=0),
    "cfr+": Variant(_floor_at_zero, power=1),
    "dcfr": Variant(_discount, power=2),
}


def updates(game: SequenceForm, variant: Variant, iterations: int) -> Iterator[Update]:
    """The algorithm. In each iteration the players learn in turn."""
    policy = [side.uniform for side in game.sides]
    reach = [side.reach(side.uniform) for side in game.sides]
    regret = [np.zeros(side.size) for side in game.sides]
    tally = [np.zeros(side.size) for side in game.sides]
    for t in progress("CFR", range(1, iterations + 1)):
        for i, side in enumerate(game.sides):
            played = policy[i]
            # The counterfactual value of each move: its payoff, times the others' reach.
            value = side.back_up(game.leaf_values(i, reach), played)
            # The regret: how much better the move would have done than the mix that was played.
            regret_now = value - side.set_sums(played * value)
            regret[i] = variant.carry(regret[i] + regret_now, t)
            # It is the average policy that converges. A set counts as often as i plays to it.
            tally[i] = tally[i] + float(t) ** variant.power * reach[i]
            # Regret matching: from now on, play each move in proportion to its positive regret.
            policy[i] = side.in_proportion(np.maximum(regret[i], 0.0))
            reach[i] = side.reach(policy[i])
            yield Update(t, i, played, value, regret_now, regret[i], policy[i], tally[i])


def cfr(state: State, iterations: int = 1000, variant: str = "cfr+") -> CfrResult:
    """Approach an equilibrium of a game with perfect recall, by self-play.

    `variant` is "cfr", "cfr+" or "dcfr". An equilibrium is promised only for two players whose
    payoffs have a constant sum. Other games are run with a warning.
    """
    iterations = whole_number("iterations", iterations, 1)
    name = variant.strip().lower() if isinstance(variant, str) else None
    if name not in VARIANTS:
        choices = listed(map(repr, VARIANTS), "or")
        raise ValueError(f"variant must be {choices}, not {quoted(variant)}.")
    tree = Tree(state)
    tree.require_perfect_recall("CFR")
    if len(tree.players) != 2:
        _warn(f"This game has {counted(len(tree.players), 'player')}")
    elif not tree.is_constant_sum():
        _warn("This game's payoffs do not add up to a constant")
    game = SequenceForm(tree)
    return CfrResult(tree, game, name, iterations, partial(updates, game, VARIANTS[name]))


def _warn(reason: str) -> None:
    warnings.warn(
        f"{reason}, and CFR promises no equilibrium outside two-player constant-sum games. "
        "The result's exploitability says how near it came: 0 is an equilibrium.",
        stacklevel=3,
    )
