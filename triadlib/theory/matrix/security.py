"""Security levels (maximin values): what a player can make sure of, whatever the others do.

It is von Neumann's zero-sum game (1928) of one player against the rest, as a linear programme.
"""

from dataclasses import dataclass, field
from fractions import Fraction

import numpy as np

from triadlib.core.errors import TooLarge
from triadlib.theory.matrix import zero_sum
from triadlib.theory.matrix.payoff_table import Mix, Payoffs
from triadlib.theory.matrix.responses import as_integers, expectation, own_rows
from triadlib.theory.matrix.tableau import Tableau
from triadlib.theory.matrix.words import mix_in_words, number_text
from triadlib.theory.matrix.work_limit import LONG, MOST_CELLS, work_limit


@dataclass(frozen=True, repr=False)
class Security:
    """A player's maximin value (security level), and a strategy that ensures it.

    Attributes
    ----------
    player : str
        The player's name.
    value : Fraction
        The least that they expect, whatever the others do.
    strategy : tuple of Fraction
        A probability for each of their strategies.
    """

    player: str
    value: Fraction
    strategy: Mix
    _names: tuple[str, ...] = field(compare=False)

    def __repr__(self) -> str:
        how = mix_in_words(self.strategy, self._names)
        return f"<{self.player} is sure of {number_text(self.value)} with {how}>"


def security_level(payoffs: Payoffs, player: int, mixed: bool = True) -> tuple[Fraction, Mix]:
    """The maximin value, and a strategy that ensures it."""
    rows = own_rows(payoffs[player], player)
    worst = rows.min(axis=1)
    safest = int(worst.argmax())
    if not mixed or worst[safest] == rows.max(axis=0).min():  # at a saddle point, no mix helps
        return worst[safest], tuple(Fraction(i == safest) for i in range(len(rows)))
    mix = maximin(rows)
    return expectation(rows.T, [mix]).min(), mix


def maximin(rows: np.ndarray) -> Mix:
    """With positive losses L, the largest Σx for which Lᵀx ≤ 1 is the mix that loses least."""
    refusal = (
        f"Security levels with mixes are found in up to {zero_sum.MOST_CELLS:,} cells, and "
        "fewer with very long numbers. Pass mixed=False to consider single strategies only."
    )
    if rows.size > zero_sum.MOST_CELLS:
        raise TooLarge(refusal)
    losses = as_integers(-rows.T)
    if rows.size > MOST_CELLS and (pair := zero_sum.optimal_mixes(as_integers(rows), losses)):
        return pair[0]
    with work_limit("Finding a security level", LONG, refusal) as watch:
        best = Tableau.origin(losses, [1] * len(losses), [1] * len(rows)).best(watch)
    x = best.positive()
    return tuple(Fraction(x.get(i, 0), best.scale) / best.value for i in range(len(rows)))
