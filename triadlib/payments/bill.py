"""A price and the means to pay it, and the ways that come out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import groupby, islice, product
from typing import TYPE_CHECKING, Any

from triadlib.core.errors import IllegalMove, TooLarge
from triadlib.core.labels import in_order
from triadlib.core.words import counted, listed, quoted
from triadlib.payments.counters import HallCounters, PackedPrice, PackedSource
from triadlib.payments.exchanges import Exchange, Plan, kinds_behind
from triadlib.payments.hall import can_pay
from triadlib.payments.matching import Cover, Line, Matching, lines, match
from triadlib.payments.moves import Offer, move_meant
from triadlib.payments.parts import (
    MOST_UNITS,
    Choice,
    Discount,
    Part,
    Saved,
    Source,
    Substitution,
    Typed,
    Units,
    WholeName,
    amounts,
    discounted,
    options,
    plain_units,
    words_in,
)

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd


class Bill:
    """A bipartite matching problem (a bill): a price, and all that may go towards it.

    Hall's theorem decides which sets of sources are enough, and a minimum-cost flow says which of
    them pays what.

    Parameters
    ----------
    price : str, list of str or dict
        The units asked: "ore ore clay", a list of them, or {"ore": 2, "clay": 1}. Anything pays
        for a unit of "any". It is kept as a sorted tuple.
    parts : list of Source, Substitution and Discount
        The means to pay. They are kept as a tuple.
    chains : bool, default True
        Whether a unit may pass through more than one substitution.
    wasteful : bool, default False
        Whether a way may spend more than it must, so long as each spent source covers a unit.

    Raises
    ------
    TooLarge
        Past 10 different resources in the price, 200 units in it or from the sources, 200 parts,
        or 500 prices left by the discounts. With a trade of several for one, the 10 include all
        that can be traded towards the price.

    References
    ----------
    P. Hall (1935), "On representatives of subsets", Journal of the London Mathematical Society 10.

    Examples
    --------
    >>> from triadlib.payments import Bill, Source, Substitution
    >>> parts = [
    ...     Source("log", "wood", spent=True),
    ...     Source("coin", "any", spent=True),
    ...     Substitution("port", "wood", "ore"),
    ... ]
    >>> Bill("ore", parts).ways()
    [<Payment spending coin>, <Payment spending log>]
    >>> Bill({"ore": 3}, parts).missing()
    ('ore',)
    """

    def __init__(
        self, price: Typed, parts: Iterable[Part], *, chains: bool = True, wasteful: bool = False
    ) -> None:
        if not isinstance(parts, Iterable):
            raise ValueError(
                f"Give the parts as a list, such as [Source(...)], not {quoted(parts)}."
            )
        self.price, self.parts = plain_units(price), tuple(islice(parts, MOST_UNITS + 1))
        self._chains, self._wasteful = chains, wasteful
        _check(self.parts)
        if isinstance(parts, set | frozenset):
            in_order({part for part in parts if isinstance(part, Discount)}, "the discounts", 1)
        self._sources = [s for s in self.parts if isinstance(s, Source) for _ in range(s._copies)]
        self._substitutions = [part for part in self.parts if isinstance(part, Substitution)]
        _check_trades(self._substitutions, self._sources, self.price)
        self._prices = discounted(self.price, [p for p in self.parts if isinstance(p, Discount)])
        if self._is_plain:
            kinds, trades = tuple(dict.fromkeys(self.price)), self._substitutions
        else:
            kinds, trades = kinds_behind(self.price, self._substitutions, wasteful), []
        self._counters = HallCounters(kinds, trades, chains)
        self._kept = [source for source in self._sources if not source.spent]
        self._spendable = sorted((s for s in self._sources if s.spent), key=lambda s: s.name)

    def ways(self) -> list[Payment]:
        """Every way to pay, those that spend least first.

        Returns
        -------
        list of Payment
            It is empty if the price cannot be paid. Equal sources give one way, not two, and a
            heap one for each count that is spent.

        Raises
        ------
        TooLarge
            If more than 200,000 sets of sources, or of trades, would have to be tried.
        """
        return list(self._ways)

    def missing(self) -> Units:
        """The shortfall: the fewest further units that would make the price payable.

        Returns
        -------
        tuple of str
            It is empty if the price can be paid. Of several choices that are as few, it is one.
        """
        _, _, unpaid = self._best_try
        return unpaid

    def moves(self, action: str) -> list[str]:
        """The ways to pay, spelled as moves of a game, in the order of `ways()`.

        Parameters
        ----------
        action : str
            What is paid for: the bill's key in the state's `bills()`.

        Returns
        -------
        list of str
            Each is the action, "with", and the names of what is spent, or the action alone.

        Examples
        --------
        >>> from triadlib.payments import Bill, Source
        >>> parts = [Source("log", "wood", spent=True), Source("coin", "any", spent=True)]
        >>> Bill("wood", parts).moves("build hut")
        ['build hut with coin', 'build hut with log']
        """
        return list(self._by_move(action))

    def payment(self, action: str, move: str) -> Payment:
        """The way to pay that a move stands for.

        Parameters
        ----------
        action : str
            What is paid for, as in `moves`.
        move : str
            One of `moves(action)`, or typed text. Order and letter case do not matter, and "2 red"
            is "red red". The action alone will do if there is only one way.

        Returns
        -------
        Payment

        Raises
        ------
        IllegalMove
            If it is no way to pay. It says what is missing, not owned or not needed.

        Examples
        --------
        >>> from triadlib.payments import Bill, Source
        >>> parts = [Source("log", "wood", spent=True), Source("coin", "any", spent=True)]
        >>> Bill("ore wood", parts).payment("build hut", "Build hut with log and coin").spent
        ('coin', 'log')
        """
        ways, text = self._by_move(str(action)), str(move)
        # A search asks at every step, and only for moves that are spelled as they are listed.
        if meant := text if text in ways else self._move_meant(str(action), text):
            return ways[meant]
        raise IllegalMove(f"{quoted(move)} does not start with {quoted(f'{action} with')}.")

    def table(self) -> pd.DataFrame:
        """The ways to pay, as a table.

        Returns
        -------
        pandas.DataFrame
            A row per way, with the columns "spent", "stays", "covers" and "discounts".
        """
        import pandas as pd

        rows = [
            (way.spent, way.stays, "; ".join(map(str, way._lines)), _savings(way.saved))
            for way in self._ways
        ]
        return pd.DataFrame(rows, columns=["spent", "stays", "covers", "discounts"])

    def trades(self) -> nx.DiGraph[str]:
        """The directed graph of the substitutions: what turns into what.

        Returns
        -------
        networkx.DiGraph
            Its nodes are resources. An edge's "through" names the substitutions that make it.
            Unless all are of one named resource for another, its "takes" has the units that each
            of them takes.
        """
        import networkx as nx

        graph: nx.DiGraph[str] = nx.DiGraph()
        for trade in self._substitutions:
            for have, need in trade._arrows():
                for ends in product(options(have), options([need])):
                    graph.add_edge(*ends)
                    edge = graph.edges[ends]
                    edge["through"] = (*edge.get("through", ()), trade.name)
                    if not self._is_plain:
                        edge["takes"] = (*edge.get("takes", ()), have)
        return graph

    def plot(self, way: int = 0) -> Any:
        """A Sankey diagram of the flow from the sources to the price.

        Parameters
        ----------
        way : int, default 0
            An index into `ways()`. If there is no way to pay, the figure shows what is missing.

        Returns
        -------
        plotly.graph_objects.Figure
        """
        from triadlib.payments.figures.flow import payment_flow

        if self._ways and way not in range(len(self._ways)):
            raise ValueError(f"way must be from 0 to {len(self._ways) - 1}, not {quoted(way)}.")
        return payment_flow(*(self._ways[way]._matching if self._ways else self._best_try))

    def _move_meant(self, action: str, text: str) -> str | None:
        """For `State.parse`: the move as it is listed, or `None` if the text is not this action."""
        ways = {move: way.spent for move, way in self._by_move(action).items()}
        sources = [part for part in self.parts if isinstance(part, Source)]
        return move_meant(Offer(action, ways, sources, self._missing_after), text)

    def _by_move(self, action: str) -> dict[str, Payment]:
        moves: dict[str, Payment] = {}
        for way in self._ways:
            move = move_text(action, way.spent)
            if moves.setdefault(move, way) is not way:
                raise ValueError(f"Two ways to pay are both {quoted(move)}. Rename a source.")
        return moves

    @property
    def _is_plain(self) -> bool:
        """Whether it is a matching as it stands, or must be rewritten by `exchanges.py` first."""
        return all(trade._is_plain for trade in self._substitutions)

    @property
    def _is_counted(self) -> bool:
        """Whether it is better told as "3 red" than as "red, red and red"."""
        is_heap = (isinstance(part, Source) and part.count is not None for part in self.parts)
        return any(is_heap) or not self._is_plain

    def _in_words(self, names: Iterable[str]) -> str:
        return amounts(names) if self._is_counted else listed(names)

    @cached_property
    def _ways(self) -> list[Payment]:
        kept, spendable = self._supply(self._kept), self._packed(self._spendable)
        ways = self._counters.ways(self._packed_prices(), kept, spendable, self._wasteful)
        return [Payment(spent, self) for spent in ways]

    @cached_property
    def _plans(self) -> dict[PackedPrice, Plan]:
        """The rewritten prices that all the sources together could pay, the simplest first."""
        plans: dict[PackedPrice, Plan] = {}
        for plan in self._exchange(self._wasteful).plans(self._prices):
            plans.setdefault(self._counters.price(plan.price), plan)
        return plans

    def _exchange(self, wasteful: bool) -> Exchange:
        return Exchange(self._counters, self._supply(self._sources), self._substitutions, wasteful)

    def _packed_prices(self) -> list[PackedPrice]:
        return list(map(self._counters.price, self._prices) if self._is_plain else self._plans)

    @cached_property
    def _best_try(self) -> Matching:
        """With every source thrown in."""
        if self._is_plain:
            return self._best(self._prices, self._sources, spend_all=False)
        plan = self._exchange(wasteful=False).plans(self._prices, in_part=True)[0]
        return plan.matching(self._counters, self._sources, spend_all=False)

    def _matching_for(self, names: Sequence[str]) -> Matching:
        """One in which each of these spent sources has a part."""
        counters, by_name = self._counters, {source.name: source for source in self._spendable}
        spent = [by_name[name] for name in names]
        sources = self._kept + spent
        fits = partial(counters.uses_each, self._packed(spent), self._supply(sources))
        if self._is_plain:
            payable = [price for price in self._prices if fits(counters.price(price))]
            return self._best(payable, sources, spend_all=True)
        plan = next(plan for price, plan in self._plans.items() if fits(price))
        return plan.matching(counters, sources, spend_all=True)

    def _best(self, prices: Iterable[Units], sources: list[Source], spend_all: bool) -> Matching:
        """The matching, to any of these prices, that leaves least unpaid, and then trades least."""
        matchings = [
            (self._prices[price], *match(self._counters, price, sources, spend_all))
            for price in prices
        ]
        return min(matchings, key=_cost)

    def _is_payable(self) -> bool:
        if not self._is_plain:
            return bool(self._plans)
        gives = (unit for source in self._sources for unit in source.gives)
        tokens = [set(self._counters.routes(unit)) for unit in gives]
        return any(can_pay(tokens, list(price)) for price in self._prices)

    def _is_payable_without(self, names: Sequence[str]) -> bool:
        """Once a source of each of these names has gone."""
        gone, left = Counter(names), []
        for source in self._spendable + self._kept:
            gone[source.name] -= 1
            if gone[source.name] < 0:
                left.append(source)
        return self._counters.can_pay(self._supply(left), self._packed_prices())

    def _missing_after(self, counts: Counter[str]) -> Units:
        """With only so many of each source to spend."""
        heaps = {s.name: replace(s, count=counts[s.name]) for s in self._spendable}
        others = [part for part in self.parts if not (isinstance(part, Source) and part.spent)]
        return Bill(self.price, [*others, *heaps.values()], chains=self._chains).missing()

    def _packed(self, sources: list[Source]) -> list[PackedSource]:
        packed: list[PackedSource] = []
        for source, copies in groupby(sources):
            packed += [self._counters.source(source.name, source.gives)] * len(list(copies))
        return packed

    def _supply(self, sources: list[Source]) -> int:
        return sum(source.supply for source in self._packed(sources))

    def _stored(self) -> dict[str, Any]:
        return {"_till" if name == "_counters" else name: v for name, v in vars(self).items()}

    def __repr__(self) -> str:
        found = counted(len(self._ways), "way") + " to pay"
        outcome = found if self._ways else f"{amounts(self.missing())} short"
        return f"<Bill for {amounts(self.price)}: {outcome}>"


@dataclass(frozen=True, repr=False)
class Payment:
    """One way to pay, named by the sources that it spends. `Bill.ways` gives them.

    Parameters
    ----------
    spent : tuple of str
        The names of the sources that are used up, sorted. A heap's is there once for each token.
    """

    spent: tuple[str, ...]
    _bill: Bill = field(compare=False)

    @property
    def stays(self) -> tuple[str, ...]:
        """The names of the sources that could have been spent, and are not."""
        names = Counter(source.name for source in self._bill._spendable)
        return tuple((names - Counter(self.spent)).elements())

    @property
    def covers(self) -> tuple[Cover, ...]:
        """The matching: a `Cover` for each unit of the price that the discounts leave.

        A unit that is traded for at several for one has a cover for each unit put in.
        """
        _, covers, _ = self._matching
        return tuple(covers)

    @property
    def saved(self) -> Saved:
        """Each discount's name, with the unit that it removed."""
        saved, _, _ = self._matching
        return saved

    @property
    def _lines(self) -> list[Line]:
        return lines(self.covers, self._bill._is_counted)

    @property
    def _spent_in_words(self) -> str:
        return self._bill._in_words(self.spent)

    @cached_property
    def _matching(self) -> Matching:
        return self._bill._matching_for(self.spent)

    def __repr__(self) -> str:
        return f"<Payment spending {self._spent_in_words}>"


def move_text(action: str, spent: Sequence[str]) -> str:
    """How a game spells a paid move, so that the tools can tell which way is which move."""
    return f"{action} with {' '.join(spent)}" if spent else action


def ways_to(action: str, moves: Iterable[Any]) -> list[Any]:
    """The moves that are this action, however it is paid for."""
    return [move for move in moves if f"{move} ".startswith(f"{action} ")]


def _cost(matching: Matching) -> tuple[int, int]:
    _, covers, unpaid = matching
    return len(unpaid), sum(len(cover.through) for cover in covers)


def _savings(saved: Saved) -> str:
    return "; ".join(f"{unit} off by {name}" for name, unit in saved)


def _check(parts: Sequence[Part]) -> None:
    for part in parts:
        if not isinstance(part, Part):
            raise ValueError(f"Expected a Source, Substitution or Discount, not {quoted(part)}.")
    sources = [part for part in parts if isinstance(part, Source)]
    if (
        max(
            len(parts),
            sum(s._copies * len(s.gives) for s in sources),
            sum(s._copies for s in sources),
        )
        > MOST_UNITS
    ):
        raise TooLarge(f"A bill takes at most {MOST_UNITS} parts, and as many units from them.")
    names = Counter(source.name for source in set(sources) if source.spent)
    for name in sorted(name for name, count in names.items() if count > 1):
        raise ValueError(f"Two different sources that are spent share the name {quoted(name)}.")


def _check_trades(trades: Sequence[Substitution], sources: Sequence[Source], price: Units) -> None:
    """Only the rest of the bill shows that "wood clay" is two resources, and "green tea" one."""
    given = set(options(unit for source in sources for unit in source.gives))
    for have, need in (arrow for trade in trades for arrow in trade._arrows()):
        for names, known in ((have, given), ((need,), set(price))):
            name, *others = names
            is_clear = (
                others or isinstance(name, WholeName | Choice) or name in given or name in price
            )
            if not is_clear and (words := words_in(name))[1:] and set(words) <= known:
                raise ValueError(
                    f"{quoted(name)} could be one resource or several. If it is one, put it in a "
                    f"list: [{quoted(name)}]. A substitution may take several, as in "
                    f"{quoted(words)}, but gives one."
                )
