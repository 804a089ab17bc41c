"""Taking the rounding errors out of a table of floats, so that payoffs which should tie do.

`docs/matrix-games.md` states the rule, under "Floats".
"""

import math
from collections.abc import Callable, Collection, Iterable
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from triadlib.core.numbers import exact


class Precision(NamedTuple):
    """How far to trust one kind of float."""

    bits: int
    typed_digits: int  # a float that prints with no more was typed, and has no error
    computed_digits: int  # one that prints with as many shows that its table was computed
    error: float  # that a few operations leave, as a share of the table's largest number
    most_change: float  # as a share of the number itself, however large the others are
    most_residue: float  # nothing larger becomes 0, however large the others are
    luck: float  # about how often a random float may pass for a simple number


DOUBLE = Precision(53, 12, 16, error=4e-15, most_change=1e-10, most_residue=1e-6, luck=1e-5)
SINGLE = Precision(24, 6, 8, error=5e-7, most_change=1e-4, most_residue=1e-4, luck=2e-2)

Reading = Callable[[Iterable[Any]], list[Fraction]]  # `unrounded` or `with_errors`


def finite(value: Any) -> Any:
    """A number for `unrounded`: an int, a `Fraction`, or a float that is left for it to judge."""
    if type(value) in (int, Fraction) or (_precision(type(value)) and math.isfinite(value)):
        return value
    return exact(value)


def unrounded(table: Iterable[object]) -> list[Fraction]:
    """The fractions that were meant. The numbers belong together, as one player's payoffs do."""
    numbers = list(map(finite, table))
    precisions = {kind: _precision(kind) for kind in set(map(type, numbers))}
    if float_kinds := set(filter(None, precisions.values())):
        sizes = {float(abs(n) if precisions[type(n)] else min(abs(n), 10**308)) for n in numbers}
    for precision in float_kinds:
        alike = {kind for kind in precisions if precisions[kind] is precision}
        floats = {number for number in numbers if type(number) in alike}
        meant = _corrections(floats, sizes, precision)
        meant |= {number: exact(number) for number in floats - meant.keys()}
        numbers = [meant[number] if type(number) in alike else number for number in numbers]
    return [Fraction(number) if type(number) is int else number for number in numbers]


def with_errors(table: Iterable[object]) -> list[Fraction]:
    """As the first release read them, for the sake of its files: see `core/revisions.py`."""
    return list(map(exact, table))


def has_floats(numbers: Iterable[object]) -> bool:
    return any(map(_precision, set(map(type, numbers))))


def _precision(kind: type) -> Precision | None:
    if issubclass(kind, float):
        return DOUBLE
    return SINGLE if kind.__name__ == "float32" else None  # without loading NumPy


def _corrections(
    floats: Collection[Any], sizes: Collection[float], precision: Precision
) -> dict[Any, Fraction]:
    doubtful = {n: digits for n in floats if (digits := _digits(n)) > precision.typed_digits}
    error = precision.error * max(sizes)
    was_computed = max(doubtful.values(), default=0) >= precision.computed_digits
    near = {}
    for number in doubtful:
        allowed = error if was_computed else precision.error * abs(float(number))
        if simple := _simple(float(number), allowed, precision):
            near[number] = simple
    if len(near) < 20 * precision.luck * len(doubtful):  # as few as among random floats
        near = {}
    # What is left of a difference that should be 0 lies far below every true payoff.
    noise = min(error, precision.most_residue)
    residues = [n for n in doubtful if abs(float(n)) <= noise and not _is_round(n, precision)]
    least = min((size for size in sizes if size > noise), default=0)
    if all(1000 * abs(float(residue)) < least for residue in residues):
        near |= dict.fromkeys(residues, Fraction(0))
    return near


def _digits(number: Any) -> int:
    """How many it prints with. None count if it is exactly what it prints, as 1e15 + 1 is."""
    printed = Decimal(str(number))
    return 0 if printed == Decimal(float(number)) else len(printed.normalize().as_tuple().digits)


def _is_round(number: Any, precision: Precision) -> bool:
    """Whether it has few digits but for its last bits, as 3 * 1e-20 has."""
    rounded = float(f"{number:.{precision.typed_digits // 2}g}")
    return abs(rounded - float(number)) <= 2 * _last_bit(float(number), precision)


def _simple(number: float, error: float, precision: Precision) -> Fraction | None:
    """A decimal or a fraction within the error, and nearer than luck would put one so simple."""
    last_bit = _last_bit(number, precision)
    reach = max(last_bit, min(error, precision.most_change * abs(number)))
    # Each candidate goes with the gap between neighbouring numbers that are as simple.
    decimal = round(Decimal(number), -math.ceil(math.log10(2 * reach))).normalize()
    candidates: list[tuple[Any, float]] = [(decimal, 10.0 ** int(decimal.as_tuple().exponent))]
    if longest := int(min(10**6, math.sqrt(precision.luck / last_bit))):
        fraction = Fraction(number).limit_denominator(longest)
        candidates.append((fraction, fraction.denominator**-2))
    for candidate, gap in sorted(candidates, key=lambda pair: -pair[1]):
        distance = max(abs(float(candidate) - number), last_bit)
        if candidate and distance <= min(reach, precision.luck * gap):
            return Fraction(candidate)
    return None


def _last_bit(number: float, precision: Precision) -> float:
    return math.ulp(number) * 2 ** (DOUBLE.bits - precision.bits)
