"""Which source covers which unit of a price: a bipartite matching, found as a minimum-cost flow."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import prod
from typing import Any, NamedTuple, Self

from triadlib.payments.counters import HallCounters
from triadlib.payments.parts import ANY, Saved, Source, Units, options

# What a unit costs on its way, so that the cheapest flow is the one that a player would describe.
_WILD, _TRADE, _SPENT, _UNPAID = 1, 2, 10**4, 10**8


class Trade(str):
    """The name of a substitution in `Cover.through`, which also knows how many units it takes."""

    takes: int

    @classmethod
    def of(cls, name: str, takes: int) -> Self:
        trade = cls(name)
        trade.takes = takes
        return trade


def taken_by(trade: str) -> int:
    return trade.takes if isinstance(trade, Trade) else 1


class Cover(NamedTuple):
    """One edge of the matching: a unit of the price, and what pays it.

    In a trade of several for one, each unit that is put in has a cover of its own.

    Parameters
    ----------
    unit : str
        The resource that the price asks for.
    source : Source
        The source that pays it.
    gives : str
        The resource that the source puts in, which may be another, or "any". Of a choice, it is
        the one chosen.
    through : tuple of str
        The names of the substitutions that turn `gives` into `unit`, in order.
    """

    unit: str
    source: Source
    gives: str
    through: tuple[str, ...]

    @property
    def _share(self) -> Fraction:
        """How much of the unit it pays."""
        return Fraction(1, prod(map(taken_by, self.through)))

    def __str__(self) -> str:
        pays = self.unit if self._share == 1 else f"{self._share} {self.unit}"
        return str(Line(pays, self.gives, self))


Matching = tuple[Saved, list[Cover], Units]  # what is discounted, covered and left unpaid


class Line(NamedTuple):
    """Like covers, told as one."""

    pays: str
    gives: str
    cover: Cover

    def __str__(self) -> str:
        through = " and ".join(self.cover.through)
        traded = f" ({self.gives}, through {through})" if through else ""
        return f"{self.pays} from {self.cover.source.name}{traded}"


def lines(covers: Iterable[Cover], counted: bool) -> list[Line]:
    """A line for each cover, or if `counted`, such as "2 ore from log (8 wood, through bank)"."""
    if not counted:
        return [Line(cover.unit, cover.gives, cover) for cover in covers]
    counts = Counter((cover, cover._share) for cover in covers)
    return [
        Line(f"{count * share} {cover.unit}", f"{count} {cover.gives}", cover)
        for (cover, share), count in counts.items()
    ]


def match(
    counters: HallCounters, price: Units, sources: Sequence[Source], spend_all: bool
) -> tuple[list[Cover], Units]:
    """Cover as much as can be, and give the units left unpaid too.

    Sources that are spent are used last, or with `spend_all`, each at least once.
    """
    import networkx as nx

    flows: nx.DiGraph[Any] = nx.DiGraph()
    flows.add_node("payer", demand=-len(price))
    for unit, count in Counter(price).items():
        flows.add_node(("price", unit), demand=count)
        flows.add_edge("payer", ("price", unit), weight=_UNPAID)
    ways: dict[tuple[Any, Any], Cover] = {}
    for number, source in enumerate(sources):
        flows.add_edge("payer", number, weight=_SPENT * source.spent * (not spend_all))
        if source.spent and spend_all:
            nx.add_path(flows, ["payer", ("first use", number), number], capacity=1, weight=-_SPENT)
        for held, count in Counter(source.gives).items():
            flows.add_edge(number, (number, held), capacity=count, weight=0)
            for unit, cover in _shortest_covers(counters, source, held).items():
                if unit in price:
                    edge = (number, held), ("price", unit)
                    is_wild = cover.gives != held or held == ANY
                    flows.add_edge(*edge, weight=_TRADE * len(cover.through) + _WILD * is_wild)
                    ways[edge] = cover
    flow = nx.min_cost_flow(flows)
    covers = [cover for (start, end), cover in ways.items() for _ in range(flow[start][end])]
    unpaid = Counter(price) - Counter(cover.unit for cover in covers)
    return sorted(covers, key=lambda cover: cover.unit), tuple(unpaid.elements())


def _shortest_covers(counters: HallCounters, source: Source, held: str) -> dict[str, Cover]:
    """All that one of a source's units can pay for, by whichever option takes the fewest trades."""
    covers: dict[str, Cover] = {}
    for gives in options([held]):
        for unit, through in counters.routes(gives).items():
            if unit not in covers or len(through) < len(covers[unit].through):
                covers[unit] = Cover(unit, source, gives, through)
    return covers
