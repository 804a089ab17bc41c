"""Evolutionarily stable strategies as users are given them, with the reason for each verdict."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import numpy as np

from triadlib.core.errors import TooLarge
from triadlib.core.words import counted
from triadlib.theory.evolution.invasion import best_replies, earns, strongest_rival
from triadlib.theory.evolution.supports import internally_stable
from triadlib.theory.extensive.figures.verdict_tables import MOST_SHOWN, in_lines, listing, report
from triadlib.theory.matrix.figures.tables import standalone
from triadlib.theory.matrix.payoff_table import Mix, Names, PayoffTable
from triadlib.theory.matrix.responses import mix_of
from triadlib.theory.matrix.symmetry import require_symmetric
from triadlib.theory.matrix.tableau import Watcher
from triadlib.theory.matrix.vertex_enumeration import symmetric_equilibria
from triadlib.theory.matrix.words import mix_in_words, number_text
from triadlib.theory.matrix.work_limit import BRIEF, work_limit, work_meter

if TYPE_CHECKING:
    import pandas as pd

MOST_STRATEGIES = 100
MOST_LISTED = 30  # strategies, within which it is worth a try to list the symmetric equilibria
MOST_LISTING, MOST_WORK = BRIEF // 4, 4 * BRIEF
_SEARCH = "Searching for invaders"
_REFUSAL = (
    f"This game is too large to search for invaders. The limit is {MOST_STRATEGIES} strategies, "
    "and less where many could coexist: about 12 if all could. Leave out some strategies, or "
    "follow one population with replicator_dynamics()."
)


@dataclass(frozen=True, repr=False)
class Stability:
    """Whether one strategy is evolutionarily stable (an ESS). In an `if`, it counts as that.

    Attributes
    ----------
    strategy : tuple of Fraction
        The mix that was judged, which all the residents play.
    stable : bool
        Whether every rare mutant earns less than the residents. The answer is exact.
    neutrally_stable : bool
        Whether no rare mutant earns more. Every stable strategy is neutrally stable too.
    invader : tuple of Fraction or None
        A mutant that earns more, or if there is none, one that earns as much. `None` if stable.
    reason : str
        Why, in a sentence, with the payoffs that show it.
    """

    strategy: Mix
    stable: bool
    neutrally_stable: bool
    invader: Mix | None
    reason: str
    _names: Names = field(compare=False)

    def to_frame(self) -> pd.DataFrame:
        """The strategy and its invader, by name.

        Returns
        -------
        pandas.DataFrame
            The row "resident" and, unless it is stable, "invader". A column for each strategy.
        """
        mixes = [self.strategy, self.invader] if self.invader else [self.strategy]
        return _frame(mixes, self._names).rename(index={0: "resident", 1: "invader"})

    def _words(self) -> tuple[str, str, str]:
        short_of_it = "only neutrally stable" if self.neutrally_stable else "not stable"
        verdict = "stable" if self.stable else short_of_it
        return mix_in_words(self.strategy, self._names), verdict, self.reason

    def __bool__(self) -> bool:
        return self.stable

    def __str__(self) -> str:
        return "{} is {}. {}".format(*self._words())

    def __repr__(self) -> str:
        return "<{} is {}.\n {}>".format(*self._words())

    def _repr_html_(self) -> str:
        return standalone(report({"Evolutionarily stable": (self.stable, str(self))}, []))


class StableStrategies(list[Mix]):
    """Every evolutionarily stable strategy (ESS) of a game, as a list of tuples of `Fraction`.

    Attributes
    ----------
    candidates : tuple of Stability
        The verdict on each extreme symmetric equilibrium. No other strategy can be stable. Past
        about 10 strategies, those that fail against mixes of their own parts may be left out.
    """

    candidates: tuple[Stability, ...]
    _names: Names

    def to_frame(self) -> pd.DataFrame:
        """The stable strategies, by name.

        Returns
        -------
        pandas.DataFrame
            A row for each ESS, and a column with the probability of each strategy.

        Examples
        --------
        >>> import triadlib as tl
        >>> tl.matrices.hawk_dove().stable_strategies().to_frame()
          Hawk Dove
        0  1/3  2/3
        """
        return _frame(self, self._names)

    def _heading(self) -> str:
        stable = counted(
            len(self), "evolutionarily stable strategy", "evolutionarily stable strategies"
        )
        return f"{stable}, of {counted(len(self.candidates), 'candidate')}"

    def _shown(self) -> list[Stability]:
        return sorted(self.candidates, key=lambda each: not each.stable)[:MOST_SHOWN]

    def __repr__(self) -> str:
        return in_lines(self._heading(), list(map(str, self._shown())), len(self.candidates))

    def _repr_html_(self) -> str:
        rows = []
        for each in self._shown():
            name, verdict, reason = each._words()
            rows.append([name, f"{'✓' if each else '✗'} {verdict}", reason])
        head = ["Strategy", "Verdict", "Why"]
        return standalone(listing(self._heading(), head, rows, len(self.candidates)))


def stable_strategies(table: PayoffTable) -> StableStrategies:
    a, names = _checked(table)
    mixes = _candidates(a)
    with work_limit(_SEARCH, MOST_WORK, _REFUSAL) as watch:
        verdicts = tuple(_verdict(a, names, x, watch) for x in mixes)
    found = StableStrategies(each.strategy for each in verdicts if each.stable)
    found.candidates, found._names = verdicts, names
    return found


def stability(table: PayoffTable, given: Any) -> Stability:
    with work_limit(_SEARCH, MOST_WORK, _REFUSAL) as watch:
        return _verdict(*_checked(table), mix_of(table, 0, given), watch)


def _checked(table: PayoffTable) -> tuple[np.ndarray, Names]:
    require_symmetric(table, "Evolutionary stability")
    if table.shape[0] > MOST_STRATEGIES:
        raise TooLarge(_REFUSAL)
    return table.payoffs[0], table.strategies[0]


def _candidates(a: np.ndarray) -> list[Mix]:
    """An ESS is a symmetric equilibrium with no other near it, and so an extreme one."""
    if len(a) <= MOST_LISTED:
        with suppress(TooLarge), work_limit(_SEARCH, MOST_LISTING, _REFUSAL) as watch:
            return symmetric_equilibria(a, watch)
    with work_meter(_SEARCH, MOST_WORK, _REFUSAL) as spend:
        return internally_stable(a, spend)


def _verdict(a: np.ndarray, names: Names, x: Mix, watch: Watcher) -> Stability:
    y = strongest_rival(a, x, watch)
    if y is None:
        reason = "Against the residents, every mutant earns less than they do"
        if len(best_replies(a, x)) > 1:
            reason = "Any mutant that does as well against the residents does worse against mutants"
        return Stability(x, True, True, None, f"{reason}.", names)
    rival, usual = mix_in_words(y, names), earns(a, x, x)
    if (earned := earns(a, y, x)) > usual:
        reason = f"{rival} invades. Against the residents it earns {_more(earned, usual)}."
        return Stability(x, False, False, y, reason, names)
    mutants, residents = earns(a, y, y), earns(a, x, y)
    tie = f"It earns as much as the residents against them ({number_text(usual)})"
    if mutants > residents:
        reason = f"{rival} invades. {tie}, and against its own kind {_more(mutants, residents)}."
    else:
        reason = f"{rival} can drift in. {tie}, and against its own kind ({number_text(mutants)})."
    return Stability(x, False, mutants == residents, y, reason, names)


def _more(mutants: Fraction, residents: Fraction) -> str:
    return f"more than they do ({number_text(mutants)} > {number_text(residents)})"


def _frame(mixes: list[Mix], names: Names) -> pd.DataFrame:
    import pandas as pd

    return pd.DataFrame(list(mixes), columns=list(names))
