"""From the extensive form to the strategic form: a row or a column for every pure strategy."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import product
from math import lcm, prod
from typing import Any

import numpy as np

from triadlib.core.errors import TooLarge
from triadlib.core.revisions import under_first_rules
from triadlib.core.rounding import with_errors
from triadlib.core.state import State
from triadlib.core.words import listed
from triadlib.theory.extensive.normal_form import NormalForm, Plan, plans_allowing
from triadlib.theory.extensive.policies.naming import set_names, set_phrases
from triadlib.theory.extensive.tree import ExtensiveForm, InfoSet

MOST_NODES = 50_000
MOST_PLANS = 10_000  # for one player
MOST_CELLS = 250_000


def normal_form(state: State, reduced: bool = False) -> NormalForm:
    """The strategic form (normal form) of a game in extensive form.

    A pure strategy is a plan: a move for each of a player's information sets. Payoffs are
    expected over chance, exactly.

    Parameters
    ----------
    state : State
        The start of the game.
    reduced : bool, default False
        Give the reduced strategic form, in which a plan says nothing about the sets that its own
        moves rule out.

    Returns
    -------
    NormalForm
        A `MatrixGame`, whose `policy(equilibrium)` leads back to the tree.

    Raises
    ------
    TooLarge
        Past 50,000 nodes, 10,000 plans for a player, or 250,000 cells.

    Examples
    --------
    >>> import triadlib as tl
    >>> entry = tl.textbook.entry_deterrence()
    >>> tl.normal_form(entry).pure_equilibria()
    [<Out | Fight pays 0, 2>,
     <In | Yield pays 1, 1>]
    """
    game = _normal_form(ExtensiveForm(state, MOST_NODES), reduced)
    game._first = partial(_first_normal_form, state, reduced)
    return game


def _first_normal_form(state: State, reduced: bool) -> NormalForm:
    return _normal_form(ExtensiveForm(under_first_rules(state), MOST_NODES, with_errors), reduced)


def _normal_form(tree: ExtensiveForm, reduced: bool) -> NormalForm:
    plans = _all_plans(tree, reduced)
    if not _fits(plans):
        raise TooLarge(_why_too_large(tree, plans, reduced))
    names = set_names(tree)
    strategies = [_plan_names(tree, player, own, names) for player, own in enumerate(plans)]
    return NormalForm(tree, plans, strategies, _payoffs(tree, plans))


def _all_plans(tree: ExtensiveForm, reduced: bool) -> list[list[Plan]]:
    """Each player's plans. Everyone has at least one, so an empty list stands for too many."""
    plans_of = _reduced_plans if reduced else _full_plans
    return [plans_of(tree, player) for player in range(len(tree.players))]


def _fits(plans: Sequence[Sequence[Plan]]) -> bool:
    return 0 < prod(map(len, plans)) <= MOST_CELLS


def _full_plans(tree: ExtensiveForm, player: int) -> list[Plan]:
    options = {info.number: range(len(info.moves)) for info in tree.decisions_of(player)}
    if prod(map(len, options.values())) > MOST_PLANS:
        return []
    return [dict(zip(options, branches, strict=True)) for branches in product(*options.values())]


def _reduced_plans(tree: ExtensiveForm, player: int) -> list[Plan]:
    """Grow each plan by the sets that its choices so far leave within reach."""
    ahead: dict[int, list[tuple[InfoSet, int]]] = defaultdict(list)
    for (before, info), first in reversed(tree.sequences(player).extensions.items()):
        ahead[before].append((info, first))
    plans: list[Plan] = []
    waiting: list[tuple[Plan, list[tuple[InfoSet, int]]]] = [({}, list(ahead[0]))]
    while waiting:
        plan, unsettled = waiting.pop()
        while unsettled:
            info, first = unsettled.pop()
            if len(info.moves) > 1 and info.number not in plan:
                if len(plans) + len(waiting) + len(info.moves) > MOST_PLANS:
                    return []
                for branch in reversed(range(1, len(info.moves))):
                    other = {**plan, info.number: branch}
                    waiting.append((other, unsettled + ahead[first + branch]))
                plan[info.number] = 0
            unsettled += ahead[first + plan.get(info.number, 0)]
        plans.append(plan)
    order = [info.number for info in tree.decisions_of(player)]
    return sorted(plans, key=lambda plan: [plan[number] for number in order if number in plan])


def _payoffs(tree: ExtensiveForm, plans: Sequence[Sequence[Plan]]) -> list[np.ndarray]:
    """Each leaf pays into the block of cells whose plans all let play get there."""
    players = range(len(plans))
    blocks: dict[tuple[int, ...], list[Fraction]] = defaultdict(lambda: [Fraction(0)] * len(plans))
    for leaf in tree.leaves:
        block = blocks[tuple(tree.sequences(p).to_node[leaf.number] for p in players)]
        for player in players:
            block[player] += leaf.chance_reach * leaf.payoffs[player]
    allowing = [plans_allowing(tree, player, plans[player]) for player in players]
    # Whole numbers over one denominator add up many times faster than fractions do.
    scale = lcm(*(payoff.denominator for block in blocks.values() for payoff in block))
    tables = [np.zeros([len(own) for own in plans], dtype=object) for _ in players]
    for way, block in blocks.items():
        cells = np.ix_(*(allowing[player][way[player]] for player in players))
        for table, payoff in zip(tables, block, strict=True):
            table[cells] += int(payoff * scale)
    divided: Any = np.frompyfunc(lambda whole: Fraction(whole, scale), 1, 1)
    return [divided(table) for table in tables]


def _plan_names(
    tree: ExtensiveForm, player: int, plans: Sequence[Plan], names: Sequence[str]
) -> list[str]:
    """'In, Fight'. A move that the player has in several sets says which: 'bet if K'."""
    sets = tree.decisions_of(player)
    places = set_phrases(tree, sets, names)
    uses = Counter(str(move) for info in sets for move in info.moves)
    words = {}
    for info in sets:
        place = places[info.number]
        words[info.number] = [f"{m} {place}" if uses[m] > 1 else m for m in map(str, info.moves)]
    joint = "; " if any("," in word for options in words.values() for word in options) else ", "
    texts = [
        joint.join(options[plan[number]] for number, options in words.items() if number in plan)
        or "no choice"
        for plan in plans
    ]
    if len(set(texts)) < len(texts):
        return [f"{text} ({number})" for number, text in enumerate(texts, 1)]
    return texts


def _why_too_large(tree: ExtensiveForm, plans: Sequence[Sequence[Plan]], reduced: bool) -> str:
    counts = listed(
        f"{name} has " + (f"{len(own):,}" if own else f"over {MOST_PLANS:,}")
        for name, own in zip(tree.players, plans, strict=True)
    )
    if not reduced and _fits(_all_plans(tree, reduced=True)):
        advice = "With reduced=True it fits."
    else:
        advice = "Start from a position nearer the end, or solve the tree with tl.solve or tl.cfr."
    return (
        f"This normal form has too many plans: {counts}. The limits are {MOST_PLANS:,} plans for "
        f"a player and {MOST_CELLS:,} cells. {advice}"
    )
