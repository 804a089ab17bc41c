"""`tl.stable_matching`, and the `Matching` that it gives."""

from collections.abc import Mapping, Sequence
from typing import Any

from triadlib.core.words import clipped, counted, listed
from triadlib.theory.extensive.figures.verdict_tables import MOST_SHOWN, listing
from triadlib.theory.matching.deferred_acceptance import deferred_acceptance, held_after
from triadlib.theory.matching.market import Market, read_market, read_pairs
from triadlib.theory.matching.stability import StabilityVerdict
from triadlib.theory.matrix.figures.tables import small_print, standalone


class Matching:
    """The stable matching that is best for every proposer. `tl.explore` steps through its making.

    Attributes
    ----------
    pairs : dict
        Each matched proposer's receiver, in the proposers' order.
    unmatched : tuple
        The proposers who have no partner, and so are not in `pairs`.
    vacancies : dict
        The number of empty places of each receiver that has any.
    """

    def __init__(self, market: Market) -> None:
        self._market, held = market, held_after(deferred_acceptance(market))
        self.pairs = {p: held[p] for p in market.proposers if p in held}
        self.unmatched = tuple(p for p in market.proposers if p not in held)
        room = {r: market.capacities[r] - len(has) for r, has in market.partners(held).items()}
        self.vacancies = {r: places for r, places in room.items() if places}

    def check(self, pairs: Any) -> StabilityVerdict:
        """Whether another matching of the same people is stable, and if not, which pairs block it.

        Parameters
        ----------
        pairs : dict, list of (proposer, receiver), or Matching
            Each proposer's receiver. One who is left out, or has `None`, is unmatched. In a
            `Matching`, the other side may have proposed.

        Examples
        --------
        >>> import triadlib as tl
        >>> found = tl.stable_matching({"a": ["X"], "b": ["X"]}, {"X": ["a", "b"]})
        >>> found.check({"b": "X"})
        Not stable: 1 blocking pair
          a and X block it: a prefers X to being alone, and X prefers a to b.
        """
        if isinstance(pairs, Matching):
            ours, theirs = self._market, pairs._market
            is_swapped = ours.proposers == theirs.receivers and ours.proposers != theirs.proposers
            pairs = [pair[::-1] if is_swapped else pair for pair in pairs.pairs.items()]
        return StabilityVerdict(self._market, read_pairs(self._market, pairs))

    def to_frame(self) -> Any:
        """A DataFrame with a row for each proposer: their "receiver", and how the two rank it.

        "proposer's choice" is 1 if the receiver is first on the proposer's list, and "receiver's
        choice" likewise. An unmatched proposer has `None` in all three.
        """
        import pandas as pd

        index = pd.Index(list(self._market.proposers), name="proposer", tupleize_cols=False)
        rows = [self._row(p) if p in self.pairs else (None,) * 3 for p in self._market.proposers]
        columns = ["receiver", "proposer's choice", "receiver's choice"]
        return pd.DataFrame(rows, index, columns, dtype=object)

    def __repr__(self) -> str:
        pairs = ", ".join(f"{p} → {r}" for p, r in self.pairs.items()) or "no pairs"
        alone = f"; unmatched: {clipped(listed(self.unmatched))}" * bool(self.unmatched)
        return f"<Matching: {clipped(pairs, 200)}{alone}>"

    def _repr_html_(self) -> str:
        head = ["Proposer", "Receiver", "Proposer's choice", "Receiver's choice"]
        rows = [list(map(clipped, (p, *self._row(p)))) for p in list(self.pairs)[:MOST_SHOWN]]
        heading = f"The proposer-optimal stable matching: {counted(len(self.pairs), 'pair')}"
        table = listing(heading, head, rows, len(self.pairs))
        return standalone(table, small_print(self._left_over()))

    def _row(self, proposer: Any) -> tuple[Any, int, int]:
        receiver, market = self.pairs[proposer], self._market
        return receiver, market.proposers[proposer][receiver], market.receivers[receiver][proposer]

    def _left_over(self) -> str:
        places = [f"{r} ({n})" if n > 1 else r for r, n in self.vacancies.items()]
        groups = {"Unmatched": self.unmatched, "With room left": places}
        return " ".join(f"{k}: {clipped(listed(v), 200)}." for k, v in groups.items() if v)


def stable_matching(
    proposers: Mapping[Any, Sequence[Any]],
    receivers: Mapping[Any, Sequence[Any]],
    capacities: Mapping[Any, int] | int | None = None,
) -> Matching:
    """The proposer-optimal stable matching, by Gale and Shapley's deferred acceptance.

    Parameters
    ----------
    proposers : dict
        Each proposer's list of receivers, best first, with no ties. A proposer would rather be
        alone than with one who is not on the list.
    receivers : dict
        Likewise, each receiver's list of proposers. The sides may differ in size.
    capacities : dict or int, optional
        How many proposers each receiver can take, or one number for all. By default, and for a
        receiver left out, it is 1.

    Returns
    -------
    Matching
        It has the `pairs`, and can `check` any other matching. `tl.explore` steps through it.

    References
    ----------
    Gale and Shapley, "College admissions and the stability of marriage" (1962).

    Examples
    --------
    >>> import triadlib as tl
    >>> students = {"Ann": ["X", "Y"], "Bob": ["X", "Y"], "Cy": ["X"]}
    >>> colleges = {"X": ["Bob", "Cy", "Ann"], "Y": ["Ann", "Bob"]}
    >>> tl.stable_matching(students, colleges)
    <Matching: Ann → Y, Bob → X; unmatched: Cy>
    >>> tl.stable_matching(students, colleges, capacities={"X": 2}).pairs
    {'Ann': 'Y', 'Bob': 'X', 'Cy': 'X'}
    """
    return Matching(read_market(proposers, receivers, capacities))
