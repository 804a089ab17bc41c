"""Counterfactual regret minimisation on arrays, and two variants that converge faster.

Read `vanilla.py` first: this is the same algorithm. Each array below has a slot for every move of
every information set of one player, so that a line of the recursion is done for all sets at once.
CFR+ is by Tammelin (2014), and discounted CFR by Brown and Sandholm (2019).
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
from triadlib.theory.extensive.tree import ExtensiveForm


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
    policy = [treeplex.uniform for treeplex in game.treeplexes]
    reach = [treeplex.reach(treeplex.uniform) for treeplex in game.treeplexes]
    regret = [np.zeros(treeplex.size) for treeplex in game.treeplexes]
    strategy_sum = [np.zeros(treeplex.size) for treeplex in game.treeplexes]
    for t in progress("CFR", range(1, iterations + 1)):
        for i, treeplex in enumerate(game.treeplexes):
            played = policy[i]
            # The counterfactual value of each move: its payoff, times the others' reach.
            value = treeplex.back_up(game.leaf_values(i, reach), played)
            # The regret: how much better the move would have done than the mix that was played.
            regret_now = value - treeplex.set_sums(played * value)
            regret[i] = variant.carry(regret[i] + regret_now, t)
            # It is the average policy that converges. A set counts as often as i plays to it.
            strategy_sum[i] = strategy_sum[i] + float(t) ** variant.power * reach[i]
            # Regret matching: from now on, play each move in proportion to its positive regret.
            policy[i] = treeplex.in_proportion(np.maximum(regret[i], 0.0))
            reach[i] = treeplex.reach(policy[i])
            yield Update(t, i, played, value, regret_now, regret[i], policy[i], strategy_sum[i])


def cfr(state: State, iterations: int = 1000, variant: str = "cfr+") -> CfrResult:
    """Counterfactual regret minimisation (CFR): approach a Nash equilibrium by self-play.

    It suits games of imperfect information. An equilibrium is promised only for two players whose
    payoffs have a constant sum. Other games are run with a warning.

    Parameters
    ----------
    state : State
        The start of a game with perfect recall.
    iterations : int, default 1000
        In each, every player learns once, in turn.
    variant : str, default "cfr+"
        "cfr" is the plain algorithm, which `exercises.source("cfr")` shows. "cfr+" floors the
        total regrets at 0, and "dcfr" discounts old ones.

    Returns
    -------
    CfrResult
        The average `policy`, its `value` and `exploitability`, and a `bot` that plays it.

    Raises
    ------
    GameError
        If a player lacks perfect recall.
    TooLarge
        Past 1,000,000 nodes.

    References
    ----------
    Zinkevich, Johanson, Bowling and Piccione, "Regret minimization in games with incomplete
    information" (2007). Tammelin, "Solving large imperfect information games using CFR+" (2014).
    Brown and Sandholm, "Solving imperfect-information games via discounted regret minimization"
    (2019).

    Examples
    --------
    >>> import triadlib as tl
    >>> from triadlib.games.classics import kuhn_poker
    >>> solved = tl.cfr(kuhn_poker())
    >>> round(solved.value[0], 3), round(solved.policy[1, "Q bet"]["call"], 2)
    (-0.056, 0.33)
    """
    iterations = whole_number("iterations", iterations, 1)
    name = variant.strip().lower() if isinstance(variant, str) else None
    if name not in VARIANTS:
        choices = listed(map(repr, VARIANTS), "or")
        raise ValueError(f"variant must be {choices}, not {quoted(variant)}.")
    tree = ExtensiveForm(state)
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
