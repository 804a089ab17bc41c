"""Backward induction in which players may mix: each subgame gives its extreme Nash equilibria.

They are those of its strategic form, turned into behaviour strategies by Kuhn's theorem (1953).
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod
from typing import Any

import numpy as np

from triadlib.core.errors import GameError, TooLarge
from triadlib.theory.extensive.induction import STEP, Induction, Worth
from triadlib.theory.extensive.normal_form import behaviour_of
from triadlib.theory.extensive.profiles import Value
from triadlib.theory.extensive.solving.subgame import Behaviour, Exits, judged, one_equilibrium
from triadlib.theory.extensive.strategic_form import StrategicForm
from triadlib.theory.extensive.tree import InfoSet
from triadlib.theory.matrix import finding
from triadlib.theory.matrix.cones import hull_corners
from triadlib.theory.matrix.payoff_table import PayoffTable
from triadlib.theory.matrix.vertex_enumeration import extreme_equilibria
from triadlib.theory.matrix.work_limit import BRIEF, LONG

MOST_CELLS = 100_000

Plans = Sequence[tuple[int, Any]]  # a player's mix: each plan's number, with its weight


class MixedInduction(Induction):
    def _cost(self, form: StrategicForm) -> int:
        if len(form.movers) < 2:
            return super()._cost(form)
        if self._takes_one(form):
            return min(form.cells, MOST_CELLS)
        if form.cells > MOST_CELLS:
            raise TooLarge(_too_large(form))
        return STEP * (30 + form.cells) * (50 if form.movers[2:] else 1)

    def _takes_one(self, form: StrategicForm) -> bool:
        return self.width == 1 and len(form.movers) == 2

    def _telling(self, form: StrategicForm, worth: Worth) -> Iterator[tuple[Value, ...]]:
        return product(*worth)

    def _equilibria(
        self, form: StrategicForm, values: Sequence[Value]
    ) -> Iterator[tuple[Value, Sequence[Any]]]:
        exits = dict(zip(form.exits, values, strict=True))
        if len(form.movers) < 2:  # alone, a player has only pure corners
            found = list(form.pure_equilibria(values))
            if sum(len(plans) for _, plans in found) > 1:
                self.tied.add(form.root)
            yield from found
            return
        for behaviour in self._behaviours(form, exits):
            _, value, gain = judged(self.tree, form.root, behaviour, exits)
            if gain:
                raise AssertionError(f"What was found {form.root.place()} is no equilibrium.")
            yield value, [[behaviour[info] for info in form.sets]]

    def _behaviours(self, form: StrategicForm, exits: Exits) -> list[Behaviour]:
        if self._takes_one(form):
            self.counted = self.all_outcomes = False
            opposed = len({sum(value[p] for p in form.movers) for value in exits.values()}) == 1
            answer = one_equilibrium(self.tree, form.root, form.movers, exits, opposed)
            if not answer.exact:
                raise TooLarge(f"The subgame {form.root.place()} needs floats. Use tl.solve.")
            return [answer.behaviour]
        tables = _by_mover(form, form.tables(list(exits.values()))[0])
        if len(tables) > 2:
            return self._among_many(form, exits, tables)
        try:
            pairs = extreme_equilibria(*tables, most_work=BRIEF if self.hurried else LONG)
        except TooLarge:
            raise TooLarge(_too_large(form)) from None
        self._spend(form.root, (30 if self.hurried else 3) * STEP * len(pairs))
        # Many mixes of plans make one behaviour, and many equilibria share one mix.
        xs, ys = (
            {mix: self._mixes(form, player, mix) for mix in set(own)}
            for player, own in zip(form.movers, zip(*pairs, strict=True), strict=True)
        )
        found = list(dict.fromkeys((xs[x], ys[y]) for x, y in pairs))
        if _are_joined(found):
            self.tied.add(form.root)
            with suppress(TooLarge):
                found = _corners(found)
        return [{info: list(mix) for info, mix in x + y} for x, y in found]

    def _among_many(self, form: StrategicForm, exits: Exits, tables: Any) -> list[Behaviour]:
        """Of the equilibria that floats find, those that prove to be simple fractions."""
        names = tuple(("",) * size for size in tables[0].shape)
        floats = finding.some(PayoffTable(tables * Fraction(1), ("",) * len(tables), names))
        proved = {}
        for each in floats:
            parts: tuple[Any, ...] = ()
            for player, mix in zip(form.movers, each.strategies, strict=True):
                simple = [(n, Fraction(p).limit_denominator(10**5)) for n, p in enumerate(mix)]
                parts += (self._mixes(form, player, [(n, p) for n, p in simple if p]),)
            behaviour = {info: list(mix) for part in parts for info, mix in part}
            if judged(self.tree, form.root, behaviour, exits)[2]:
                self.counted = self.all_outcomes = False
            else:
                proved[parts] = behaviour
        if not proved:
            raise GameError(
                f"{len(form.movers)} players move in the subgame {form.root.place()}, and no "
                "equilibrium of it was found in fractions: they may all be irrational. "
                "tl.normal_form(state).find_equilibria() gives floats."
            )
        if _are_joined(list(proved)):
            self.tied.add(form.root)
        if not floats.complete:
            self.counted = self.all_outcomes = False
        return list(proved.values())

    def _mixes(self, form: StrategicForm, player: int, mix: Plans) -> tuple[Any, ...]:
        """Each of the player's sets, with what this mix of plans does there."""
        sets = [info for info in form.sets if info.player == player]
        shape, numbers = [len(info.moves) for info in sets], [info.number for info in sets]
        plans: Any = [dict(zip(numbers, np.unravel_index(n, shape), strict=True)) for n, _ in mix]
        shares = [Fraction(weight) for _, weight in mix]
        return tuple((info, tuple(behaviour_of(info, plans, shares))) for info in sets)


def _are_joined(found: Sequence[tuple[Any, ...]]) -> bool:
    """Two equilibria that differ in only one player's part have a line of them in between."""
    others = [{(*parts[:n], *parts[n + 1 :]) for parts in found} for n in range(len(found[0]))]
    return any(len(different) < len(found) for different in others)


def _corners(pairs: list[tuple[Any, Any]]) -> list[tuple[Any, Any]]:
    """A corner among mixes of plans may lie between others once only its behaviour counts."""
    for seat in (0, 1):
        plans = {own: _realization_plan(dict(own)) for own in {pair[seat] for pair in pairs}}
        pairs = [pair for pair in pairs if plans[pair[seat]]]
        partners = defaultdict(set)
        for pair in pairs:
            partners[pair[1 - seat]].add(plans[pair[seat]])
        once = cache(hull_corners)  # many have the same partners
        kept = {other: once(frozenset(own)) for other, own in partners.items()}
        pairs = [pair for pair in pairs if plans[pair[seat]] in kept[pair[1 - seat]]]
    return pairs


def _realization_plan(mixes: dict[InfoSet, Sequence[Fraction]]) -> tuple[Fraction, ...]:
    """For each move, the probability that the player makes it and all theirs that lead to it.

    It is empty if they mix where they never get to, which is no corner either.
    """
    plan: list[Fraction] = []
    for info, mix in mixes.items():
        reach = prod(mixes[n.info][b] for n, b in info.nodes[0].path() if n.info in mixes)
        if not reach and 1 not in mix:
            return ()
        plan += (reach * p for p in mix)
    return tuple(plan)


def _by_mover(form: StrategicForm, tables: np.ndarray) -> np.ndarray:
    """The movers' tables, with an axis for each of them in place of one for each set."""
    axes = [[n for n, info in enumerate(form.sets) if info.player == p] for p in form.movers]
    ordered = tables[form.movers].transpose(0, *(n + 1 for own in axes for n in own))
    shape = [prod(form.shape[n] for n in own) for own in axes]
    return ordered.reshape(len(axes), *shape).astype(object)


def _too_large(form: StrategicForm) -> str:
    advice = "Try without mixed=True." if form.movers[2:] else "Pass first=1 for just one."
    return f"The subgame {form.root.place()} is too large to list its mixed equilibria. {advice}"
