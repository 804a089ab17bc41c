"""Which source covers which unit of a price: a bipartite matching, found as a minimum-cost flow."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from triadlib.payments.counters import HallCounters
from triadlib.payments.parts import ANY, Source, Units

# What a unit costs on its way, so that the cheapest flow is the one that a player would describe.
_WILD, _TRADE, _SPENT, _UNPAID = 1, 2, 10**4, 10**8


class Cover(NamedTuple):
    """One edge of the matching: a unit of the price, and what pays it.

    Parameters
    ----------
    unit : str
        The resource that the price asks for.
    source : Source
        The source that pays it.
    gives : str
        The resource that the source puts in, which may be another, or "any".
    through : tuple of str
        The names of the substitutions that turn `gives` into `unit`, in order.
    """

    unit: str
    source: Source
    gives: str
    through: tuple[str, ...]

    def __str__(self) -> str:
        traded = f" ({self.gives}, through {' and '.join(self.through)})" if self.through else ""
        return f"{self.unit} from {self.source.name}{traded}"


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
        for gives, count in Counter(source.gives).items():
            flows.add_edge(number, (number, gives), capacity=count, weight=0)
            for unit, through in counters.routes(gives).items():
                if unit in price:
                    edge = (number, gives), ("price", unit)
                    flows.add_edge(*edge, weight=_TRADE * len(through) + _WILD * (gives == ANY))
                    ways[edge] = Cover(unit, source, gives, through)
    flow = nx.min_cost_flow(flows)
    covers = [cover for (start, end), cover in ways.items() for _ in range(flow[start][end])]
    unpaid = Counter(price) - Counter(cover.unit for cover in covers)
    return sorted(covers, key=lambda cover: cover.unit), tuple(unpaid.elements())
