"""A price and the means to pay it, and the ways that come out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from triadlib.core.errors import TooLarge
from triadlib.core.words import counted, listed, quoted
from triadlib.payments.coverage import Till
from triadlib.payments.matching import Cover, match
from triadlib.payments.parts import (
    MOST_UNITS,
    Discount,
    Part,
    Saved,
    Source,
    Substitution,
    Typed,
    Units,
    amounts,
    discounted,
    units,
)

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd


class Bill:
    """A price, and the sources, substitutions and discounts that may go towards it.

    With `chains=False`, a unit passes through one substitution at most. With `wasteful=True`, a
    way may spend more than it must, so long as each spent source covers a unit.
    """

    def __init__(
        self, price: Typed, parts: Iterable[Part], *, chains: bool = True, wasteful: bool = False
    ) -> None:
        if not isinstance(parts, Iterable):
            raise ValueError(
                f"Give the parts as a list, such as [Source(...)], not {quoted(parts)}."
            )
        self.price, self.parts = units(price), tuple(parts)
        self._chains, self._wasteful = chains, wasteful
        _check(self.parts)
        self._sources = [part for part in self.parts if isinstance(part, Source)]
        self._substitutions = [part for part in self.parts if isinstance(part, Substitution)]
        self._prices = discounted(self.price, [p for p in self.parts if isinstance(p, Discount)])
        self._till = Till(tuple(dict.fromkeys(self.price)), self._substitutions, chains)
        self._kept = [source for source in self._sources if not source.spent]
        self._spendable = sorted((s for s in self._sources if s.spent), key=lambda s: s.name)

    def ways(self) -> list[Payment]:
        """Every way to pay, those that spend least first. Equal sources give one way, not two."""
        return list(self._ways)

    def missing(self) -> Units:
        """The fewest further units that would make it payable; none if it already is."""
        return self._best_try[2]

    def table(self) -> pd.DataFrame:
        """One row per way."""
        import pandas as pd

        rows = [
            (way.spent, way.stays, "; ".join(map(str, way.covers)), _savings(way.saved))
            for way in self._ways
        ]
        return pd.DataFrame(rows, columns=["spent", "stays", "covers", "discounts"])

    def trades(self) -> nx.DiGraph[str]:
        """What turns into what. An edge's `through` names the substitutions that do it."""
        import networkx as nx

        graph: nx.DiGraph[str] = nx.DiGraph()
        for have, need, name in self._till.arrows:
            before = graph.get_edge_data(have, need, {}).get("through", ())
            graph.add_edge(have, need, through=(*before, name))
        return graph

    def plot(self, way: int = 0) -> Any:
        """A plotly figure of the flow from the sources to the price, or of what is missing."""
        from triadlib.payments.figures.flow import payment_flow

        if self._ways and way not in range(len(self._ways)):
            raise ValueError(f"way must be from 0 to {len(self._ways) - 1}, not {quoted(way)}.")
        return payment_flow(*(self._ways[way]._matching if self._ways else self._best_try))

    @cached_property
    def _ways(self) -> list[Payment]:
        till = self._till
        spendings = till.spendings(
            [till.price(price) for price in self._prices],
            self._worth(self._kept),
            [till.offer(source.name, source.gives) for source in self._spendable],
            self._wasteful,
        )
        return [Payment(spent, self) for spent in spendings]

    @cached_property
    def _best_try(self) -> Matching:
        """With every source thrown in."""
        return self._best(self._prices, self._sources, spend_all=False)

    def _best(
        self, prices: Iterable[Units], sources: Sequence[Source], spend_all: bool
    ) -> Matching:
        tries = [
            (self._prices[price], *match(self._till, price, sources, spend_all)) for price in prices
        ]
        return min(tries, key=lambda t: (len(t[2]), sum(len(cover.through) for cover in t[1])))

    def _worth(self, sources: Iterable[Source]) -> int:
        return sum(self._till.offer(source.name, source.gives).worth for source in sources)

    def __repr__(self) -> str:
        found = counted(len(self._ways), "way") + " to pay"
        outcome = found if self._ways else f"{amounts(self.missing())} short"
        return f"<Bill for {amounts(self.price)}: {outcome}>"


Matching = tuple[Saved, list[Cover], Units]  # what is discounted, covered and left unpaid


@dataclass(frozen=True, repr=False)
class Payment:
    """One way to pay, named by the sources that it spends."""

    spent: tuple[str, ...]
    _bill: Bill = field(compare=False)

    @property
    def stays(self) -> tuple[str, ...]:
        """The names of the sources that could have been spent, and are not."""
        names = Counter(source.name for source in self._bill._spendable)
        return tuple((names - Counter(self.spent)).elements())

    @property
    def covers(self) -> tuple[Cover, ...]:
        """Which source pays each unit of the price that the discounts leave."""
        return tuple(self._matching[1])

    @property
    def saved(self) -> Saved:
        """Each discount's name, with the unit that it removed."""
        return self._matching[0]

    @cached_property
    def _matching(self) -> Matching:
        bill, till = self._bill, self._bill._till
        by_name = {source.name: source for source in bill._spendable}
        spent = [by_name[name] for name in self.spent]
        offers = [till.offer(source.name, source.gives) for source in spent]
        worth = bill._worth(bill._kept + spent)
        payable = [p for p in bill._prices if till.uses_each(offers, worth, till.price(p))]
        return bill._best(payable, bill._kept + spent, spend_all=True)

    def __repr__(self) -> str:
        return f"<Payment spending {listed(self.spent)}>"


def move_text(action: str, spent: Sequence[str]) -> str:
    """How a game spells a paid move, so that the tools can tell which way is which move."""
    return f"{action} with {' '.join(spent)}" if spent else action


def ways_to(action: str, moves: Iterable[Any]) -> list[Any]:
    """The moves that are this action, however it is paid for."""
    return [move for move in moves if f"{move} ".startswith(f"{action} ")]


def _savings(saved: Saved) -> str:
    return "; ".join(f"{unit} off by {name}" for name, unit in saved)


def _check(parts: Sequence[Part]) -> None:
    for part in parts:
        if not isinstance(part, Part):
            raise ValueError(f"Expected a Source, Substitution or Discount, not {quoted(part)}.")
    sources = [part for part in parts if isinstance(part, Source)]
    if max(len(parts), sum(len(source.gives) for source in sources)) > MOST_UNITS:
        raise TooLarge(f"A bill takes at most {MOST_UNITS} parts, and as many units from them.")
    names = Counter(source.name for source in set(sources) if source.spent)
    for name in sorted(name for name, count in names.items() if count > 1):
        raise ValueError(f"Two different sources that are spent share the name {quoted(name)}.")
