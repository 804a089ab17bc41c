"""The discounted sums of a repeated game's payoffs: exact, and without adding up the past again.

With a discount of p/q, a sum has more digits with each round. Fractions reduce themselves at every
step, which is slow with so many, so the sums are kept as numerators over one power of q.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from math import gcd
from numbers import Rational
from typing import Any, NamedTuple

from triadlib.theory.matrix.payoff_table import Names, PayoffTable
from triadlib.theory.repeated.history import History


class Sums(NamedTuple):
    """The totals after one history. They and the weight are to be divided by the denominator."""

    past: History
    power: int
    denominator: int  # q ** power
    weight: int  # of the next round
    totals: tuple[Fraction, ...]


class Totals:
    """Works out each history's sums from those of the last one, which is seldom far from it.

    Only the last are kept, since with a discount those of every round would take quadratic memory.
    """

    def __init__(self, table: PayoffTable, rounds: int, discount: Fraction) -> None:
        self.table, self.rounds, self.discount = table, rounds, discount
        self.p, self.q = discount.as_integer_ratio()
        self._latest = Sums(History(), 0, 1, 1, (Fraction(0),) * len(table.players))

    def so_far(self, past: History) -> tuple[Fraction, ...]:
        sums = self._sums(past, len(past))
        return tuple(self._divided(total, sums.denominator) for total in sums.totals)

    def expected(self, past: History, played: Names) -> tuple[Fraction, ...]:
        """At the end, if this round begins as `played`, and all else is chosen at random."""
        p, q, sums = self.p, self.q, self._sums(past, self.rounds)
        if p == q:
            later = self.rounds - len(past) - 1
        else:  # the weights of the later rounds are a geometric series
            later = (sums.weight * p - self._weight_at_end * q) // (q - p)
        now = self._mean_payoffs(played) if played else self._usual
        return tuple(
            self._divided(total + sums.weight * this + later * usual, sums.denominator)
            for total, this, usual in zip(sums.totals, now, self._usual, strict=True)
        )

    @cached_property
    def _weight_at_end(self) -> int:
        return self.p**self.rounds

    @cached_property
    def _usual(self) -> list[Fraction]:
        return self._mean_payoffs(())

    def _mean_payoffs(self, played: Names) -> list[Fraction]:
        paid = self.table._payoffs_of(played)
        return [pay if isinstance(pay, Fraction) else pay.mean() for pay in paid]

    def _sums(self, past: History, least_power: int) -> Sums:
        p, q = self.p, self.q
        known, power, denominator, weight, totals = self._latest
        if power < least_power:
            factor, power = q ** (least_power - power), least_power
            denominator, weight = denominator * factor, weight * factor
            totals = tuple(total * factor for total in totals)
        dropped, added = known.changes_to(past)
        if dropped:
            kept = len(known) - len(dropped)
            unit = weight // p ** len(dropped) if p else 0**kept * q ** (power - len(known))
            totals = self._plus(totals, -unit, dropped)
            weight = unit * q ** len(dropped)
        if added:
            unit = weight // q ** len(added)
            totals = self._plus(totals, unit, added)
            weight = unit * p ** len(added)
        sums = self._latest = Sums(past, power, denominator, weight, totals)
        return sums

    def _plus(
        self, totals: Sequence[Fraction], unit: int, rounds: list[Names]
    ) -> tuple[Fraction, ...]:
        paid = {played: self.table._payoffs_of(played) for played in set(rounds)}
        return tuple(
            total + unit * self._weighted([paid[played][player] for played in rounds])
            for player, total in enumerate(totals)
        )

    def _weighted(self, payoffs: list[Fraction]) -> Fraction:
        """Their discounted sum, times q ** len(payoffs). By halves, most numbers stay short."""
        if len(payoffs) == 1:
            return payoffs[0] * self.q
        half = len(payoffs) // 2
        first, second = self._weighted(payoffs[:half]), self._weighted(payoffs[half:])
        return first * self.q ** (len(payoffs) - half) + second * self.p**half

    def _divided(self, total: Fraction, denominator: int) -> Fraction:
        """Only the factors of q can cancel, and to look for just those is far quicker."""
        top, common = total.numerator, self.q
        while (common := gcd(common * common, top, denominator)) > 1:
            top, denominator = top // common, denominator // common
        reduced: Any = _InLowestTerms(top, denominator * total.denominator)
        return Fraction(reduced)


@Rational.register
class _InLowestTerms(NamedTuple):
    """`Fraction` takes a rational number's parts as they are, where it would reduce two ints."""

    numerator: int
    denominator: int
