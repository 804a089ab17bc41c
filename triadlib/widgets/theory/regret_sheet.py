"""One iteration's numbers at an information set, written so that a student can redo them."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

import numpy as np

from triadlib.core.numbers import exact, shown
from triadlib.search.figures.sums import average
from triadlib.theory.cfr.solver import VARIANTS

_NOISE = 1e-12  # what floating point leaves of 0
_SIMPLE = 200  # the largest denominator of a sheet in fractions


class RegretSheet:
    """`columns` has a text for each move, and `mix` the sum that gives the value of the mix.

    It is in fractions while they are simple. After that, "≈" marks each result that the rounded
    numbers before it do not quite give.
    """

    def __init__(self, history: Mapping[str, np.ndarray], iteration: int, variant: str) -> None:
        now = {name: rows[iteration - 1] for name, rows in history.items()}
        totals = now["total regret"]
        now["before"] = history["total regret"][iteration - 2] if iteration > 1 else 0 * totals
        now["mix"] = np.array([now["played"] @ now["value"]])
        self.in_fractions = all(_fraction(x) is not None for row in now.values() for x in row)
        self.columns = {name: [self._text(x) for x in row] for name, row in now.items()}
        if 0 < totals.max() < _NOISE:  # however small, it decides what is played next
            self.columns["total regret"] = [shown(total) for total in totals]
        read = {name: np.array(list(map(exact, row))) for name, row in self.columns.items()}
        terms = list(zip(self.columns["played"], self.columns["value"], strict=True))
        self.mix = average(terms, self.columns.pop("mix")[0])
        self.positive = list(read["total regret"] > 0)
        kept = VARIANTS[variant].carry((read["before"] + read["regret"]).astype(float), iteration)
        shares = np.maximum(read["total regret"], 0) + (not any(self.positive))
        self._mark("regret", list(read["value"] - read["mix"]))
        self._mark("total regret", list(kept))
        self._mark("next", list(shares / shares.sum()))

    def _text(self, number: float | Fraction) -> str:
        simple = _fraction(number) if self.in_fractions else None
        return shown(round(float(number), 12) if simple is None else simple)

    def _mark(self, name: str, redone: Sequence[float | Fraction]) -> None:
        pairs = zip(self.columns[name], redone, strict=True)
        self.columns[name] = ["≈" * (text != self._text(x)) + text for text, x in pairs]


def _fraction(number: float | Fraction) -> Fraction | None:
    simple = Fraction(number).limit_denominator(_SIMPLE)
    return (
        simple if abs(float(simple - number)) < _NOISE and abs(simple.numerator) < 10**4 else None
    )
