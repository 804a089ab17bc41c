"""Trades of several units for one, which a matching cannot express.

They are taken out of the problem by rewriting the price. If 2 wood buy 1 ore, then "ore ore" may
also be paid as "ore wood wood" or as "wood wood wood wood". Each such price is a plain matching.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from triadlib.core.errors import TooLarge
from triadlib.payments.counters import MOST_TRIES, HallCounters
from triadlib.payments.matching import Matching, Trade, match
from triadlib.payments.parts import ANY, Saved, Source, Substitution, Units, options


class Input(NamedTuple):
    """A unit that is put in, and the trades that take it to a unit of the price."""

    gives: str
    through: tuple[str, ...]
    unit: str


class Plan(NamedTuple):
    """What to put in for some units of a price."""

    inputs: tuple[Input, ...] = ()
    unpaid: Units = ()
    saved: Saved = ()

    @property
    def price(self) -> Units:
        return tuple(sorted(each.gives for each in self.inputs))

    @property
    def cost(self) -> tuple[int, int]:
        return len(self.unpaid), sum(len(each.through) for each in self.inputs)

    def matching(self, counters: HallCounters, sources: list[Source], spend_all: bool) -> Matching:
        """Match the rewritten price, and follow each input to its unit of the real one."""
        covers, _ = match(counters, self.price, sources, spend_all)
        pairs = zip(covers, sorted(self.inputs), strict=True)
        real = [cover._replace(unit=each.unit, through=each.through) for cover, each in pairs]
        return self.saved, sorted(real, key=lambda cover: cover.unit), self.unpaid


Plans = dict[int, Plan]  # by their demand: their inputs, packed as a supply is


def kinds_behind(price: Units, trades: Sequence[Substitution], wasteful: bool) -> Units:
    """The resources of the price, and all that can be traded towards them."""
    kinds = list(dict.fromkeys(price))
    for kind in kinds:  # it grows as we go
        for trade in trades:
            for have, need in trade._arrows():
                if _serves(need, kind, wasteful):
                    kinds += [name for name in options(have) if name not in kinds]
    return tuple(kinds)


def _serves(need: str, kind: str, wasteful: bool) -> bool:
    """Whether to trade for `need` in order to pay `kind`. Only waste trades to pay an "any"."""
    return wasteful if kind == ANY else not {ANY, kind}.isdisjoint(options([need]))


class Exchange:
    """Finds the rewritten prices that a supply can pay. Its counters know no substitutions."""

    def __init__(
        self, counters: HallCounters, supply: int, trades: Sequence[Substitution], wasteful: bool
    ) -> None:
        self.counters, self.supply, self.wasteful, self.tries = counters, supply, wasteful, 0
        self.recipes: dict[str, Plans] = {}  # the plans for one unit of each resource
        for kind in counters.kinds:
            itself = {counters.demand((kind,)): Plan((Input(kind, (), kind),))}
            self.recipes[kind] = self._sums({0: Plan()}, itself)
        while self._trade_once(trades) and counters.chains:
            pass

    def plans(self, prices: Mapping[Units, Saved], in_part: bool = False) -> list[Plan]:
        """Those that pay one of the prices, or with `in_part`, any units of one. Best first."""
        found: list[Plan] = []
        for price, saved in prices.items():
            plans = {0: Plan(saved=saved)}
            for unit in price:
                skipped = {0: Plan(unpaid=(unit,))} if in_part else {}
                plans = self._sums(plans, self.recipes[unit] | skipped)
            found += plans.values()
        return sorted(found, key=lambda plan: plan.cost)

    def _trade_once(self, trades: Sequence[Substitution]) -> bool:
        """Add the recipes that end in one more trade, and say whether there were any."""
        before = {kind: dict(recipes) for kind, recipes in self.recipes.items()}
        for trade in trades:
            for have, need in trade._arrows():
                if kinds := [kind for kind in before if _serves(need, kind, self.wasteful)]:
                    for demand, plan in self._gathered(have, before).items():
                        for kind in kinds:
                            self._keep(kind, demand, plan, Trade.of(trade.name, len(have)))
        return self.recipes != before

    def _gathered(self, have: Units, recipes: dict[str, Plans]) -> Plans:
        """The plans for all that a trade takes."""
        plans = {0: Plan()}
        for unit in have:
            plans = self._sums(plans, *(recipes[name] for name in options([unit])))
        return plans

    def _keep(self, kind: str, demand: int, plan: Plan, trade: str) -> None:
        """Unless we may waste, a recipe that takes all that another does, and more, is useless."""
        recipes, is_enough = self.recipes[kind], self.counters.is_enough
        if demand in recipes:
            return
        if not self.wasteful:
            self._count(len(recipes))
            if any(is_enough(demand, other) for other in recipes):
                return
            for other in [other for other in recipes if is_enough(other, demand)]:
                del recipes[other]
        inputs = (Input(each.gives, (*each.through, trade), kind) for each in plan.inputs)
        recipes[demand] = Plan(tuple(inputs))

    def _sums(self, plans: Plans, *additions: Plans) -> Plans:
        """Each plan with each addition, if the supply allows. Of equal demands, the cheapest."""
        sums: Plans = {}
        for more, addition in (item for each in additions for item in each.items()):
            self._count(len(plans))
            for demand, (inputs, unpaid, saved) in plans.items():
                if self.counters.is_enough(self.supply, total := demand + more):
                    plan = Plan(inputs + addition.inputs, unpaid + addition.unpaid, saved)
                    if total not in sums or plan.cost < sums[total].cost:
                        sums[total] = plan
        return sums

    def _count(self, tries: int) -> None:
        self.tries += tries
        if self.tries > MOST_TRIES:
            raise TooLarge("There are too many ways to trade. Use fewer trades, or chains=False.")
