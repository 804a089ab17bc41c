"""Sums that a student can redo from the numbers as they are written."""

import math
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from typing import NamedTuple

from triadlib.core.numbers import exact
from triadlib.core.state import Move, Number
from triadlib.search.engine.trace import Candidate, Event

_MOST_TERMS = 6
_EXTRA_PLACES = 4  # at most, to tell two moves apart
_BY_HAND = Context(prec=400, rounding=ROUND_HALF_UP)  # with room for any float


def rounded(number: Number, places: int) -> Decimal:
    """As by hand: 0.125 is 0.13, whichever side of it the float lies."""
    return _BY_HAND.quantize(Decimal(f"{float(number):.13g}"), Decimal(10) ** -places)


def written(number: Decimal) -> str:
    return f"{number:zf}".replace("-", "−")


def product(odds: str, value: str, times: str = " × ") -> str:
    return odds + times + (f"({value})" if value.startswith("−") else value)


def average(terms: Sequence[tuple[str, str]], total: str, so_far: str = "") -> str:
    """'1/2 × 3 + 1/2 × 0 = 3/2', from written odds and values. With '≈' if rounding spoils that.

    The values may be vectors. `so_far` is the sum of any earlier terms.
    """
    parts = [so_far] * bool(so_far) + [product(*term) for term in terms]
    rows = [[_read(odds)[0] * each for each in _read(value)] for odds, value in terms]
    rows += [_read(so_far)] if so_far else []
    adds_up = [sum(column) for column in zip(*rows, strict=True)] == _read(total)
    if len(parts) > _MOST_TERMS:
        parts[3:-1] = ["…"]
    return f"{' + '.join(parts)} {'=' if adds_up else '≈'} {total.lstrip('≈')}"


def is_long(terms: Sequence[object]) -> bool:
    """Whether `average` would leave some out."""
    return len(terms) > _MOST_TERMS


def _read(text: str) -> list[Fraction]:
    return [exact(part) for part in text.strip("≈()").split(", ")]


class UcbRow(NamedTuple):
    move: Move
    visits: int
    mean: Decimal
    bonus: Decimal

    @property
    def ucb(self) -> Decimal:
        return _BY_HAND.add(self.mean, self.bonus)


class UcbSums:
    """A selection's figures, with enough digits that they lead to the search's own choice."""

    def __init__(self, event: Event, exploration: float, places: int) -> None:
        assert event.child
        candidates = event.candidates
        self.visits = sum(each.visits for each in candidates)
        taken = [str(each.move) for each in candidates].index(str(event.child.move))
        scores = [each.mean + each.bonus for each in candidates]
        lower = [score < scores[taken] - 1e-12 * abs(score) for score in scores]
        for self.places in range(places, places + _EXTRA_PLACES + 1):
            self.rows = [self._row(each) for each in candidates]
            self.chosen = self.rows[taken]
            if [row.ucb < self.chosen.ucb for row in self.rows] == lower:
                break
        self.ties = [r for r in self.rows if r.ucb >= self.chosen.ucb and r is not self.chosen]
        self._factors = exploration, event.spread

    def _row(self, each: Candidate) -> UcbRow:
        mean, bonus = (rounded(term, self.places) for term in (each.mean, each.bonus))
        return UcbRow(each.move, each.visits, mean, bonus)

    def factors(self) -> list[str]:
        """The exploration constant and the payoffs' range, in enough digits to give each bonus."""
        for digits in range(4, 18):
            c, spread = (Decimal(f"{factor:.{digits}g}") for factor in self._factors)
            scale = float(c) * float(spread) * math.sqrt(math.log(self.visits))
            if all(rounded(scale / math.sqrt(r.visits), self.places) == r.bonus for r in self.rows):
                break
        return [written(c), written(spread)]
