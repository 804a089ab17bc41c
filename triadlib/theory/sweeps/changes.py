"""Finding where the equilibria change, by bisection."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from math import ceil, floor, log10
from typing import NamedTuple

from triadlib.core.words import listed
from triadlib.theory.sweeps.snapshots import CONTINUUM, Outline, Snapshot

# How nearly a change is located, as a share of the range. Floats blur equilibria that almost meet.
IN_FRACTIONS = Fraction(1, 10**11)
IN_FLOATS = Fraction(1, 10**5)
LEAP = 0.15  # of a number's whole range: a longer step between neighbours is looked into


class Change(NamedTuple):
    below: Fraction  # the nearest values on each side at which the game was solved
    above: Fraction
    value: Fraction | float  # a float, unless a simple fraction lies between the two
    words: str


def changes(solve: Callable[[Fraction], Snapshot], values: Sequence[Fraction]) -> list[Change]:
    samples = list(map(solve, values))
    width = values[-1] - values[0]
    precision = width * (IN_FRACTIONS if all(s.answer.exact for s in samples) else IN_FLOATS)
    leaps = _leaps(samples)

    def differ(below: Fraction, above: Fraction) -> bool:
        one, other = solve(below), solve(above)
        return one.kinds != other.kinds or any(
            abs(x - _numbers(b).get(name, x)) > leaps.get(name, 0)
            for a, b in zip(one.outlines, other.outlines, strict=False)
            if a.kind != CONTINUUM
            for name, x in _numbers(a).items()
        )

    def brackets(below: Fraction, above: Fraction) -> Iterator[tuple[Fraction, Fraction]]:
        if not differ(below, above):
            return
        if above - below <= precision:
            yield below, above
            return
        middle = _split(below, above, precision)
        yield from brackets(below, middle)
        yield from brackets(middle, above)

    # A tie at a threshold differs from both its sides, and yet that is one change.
    merged: list[tuple[Fraction, Fraction]] = []
    for below, above in (each for pair in pairwise(values) for each in brackets(*pair)):
        is_near = merged and below - merged[-1][1] <= 30 * precision
        merged.append((merged.pop()[0] if is_near else below, above))
    found = []
    for below, above in merged:
        value = _threshold(below, above, precision)
        if solve(below).kinds != solve(above).kinds:
            words = _difference(solve(below), solve(above))
        elif differ(below, above):
            words = "has an equilibrium that jumps"
        elif words := _difference(solve(below), solve(Fraction(value))):
            words += " at this value only"
        else:
            continue  # the search stumbled at one value, and nothing changed
        found.append(Change(below, above, value, words))
    return found


def whole_changes(
    solve: Callable[[Fraction], Snapshot], values: Sequence[Fraction]
) -> list[Change]:
    """With nothing between the values, a change is put at the first that has it."""
    steps = (Change(a, b, b, _difference(solve(a), solve(b))) for a, b in pairwise(values))
    return [change for change in steps if change.words]


def named(kinds: Iterable[str]) -> str:
    return listed(kind + f" (×{count})" * (count > 1) for kind, count in Counter(kinds).items())


def _difference(one: Snapshot, other: Snapshot) -> str:
    before, after = Counter(one.kinds), Counter(other.kinds)
    parts = {"loses": before - after, "gains": after - before}
    return "; ".join(f"{verb} {named(kinds.elements())}" for verb, kinds in parts.items() if kinds)


def _simplest(low: Fraction, high: Fraction) -> Fraction:
    """The fraction with the least denominator from low to high, by continued fractions."""
    if ceil(low) <= high:
        return Fraction(ceil(low))
    whole = floor(low)
    return whole + 1 / _simplest(1 / (high - whole), 1 / (low - whole))


def _simple(low: Fraction, high: Fraction, luck: float) -> Fraction | None:
    """A number between the two that is so simple that chance would seldom put one there."""
    if low <= 0 <= high:
        return Fraction(0)
    unit = Fraction(10) ** floor(log10(max(abs(low), abs(high))))
    digits = _simplest(low / unit, high / unit)
    return digits * unit if digits.denominator**2 * (high - low) / unit <= luck else None


def _split(below: Fraction, above: Fraction, precision: Fraction) -> Fraction:
    """The middle. But most thresholds are simple, and two tries beside one save many halvings."""
    guess = _simple(below, above, luck=0.3)
    beside = () if guess is None else (guess - precision / 2, guess + precision / 2)
    return next((x for x in beside if below < x < above), (below + above) / 2)


def _threshold(below: Fraction, above: Fraction, precision: Fraction) -> Fraction | float:
    if (simple := _simple(below, above, luck=0.01)) is not None:
        return simple
    return round(float((below + above) / 2), -ceil(log10(precision)))


def _numbers(outline: Outline) -> dict[str, float]:
    return outline.strategies or outline.payoffs


def _leaps(samples: Sequence[Snapshot]) -> dict[str, float]:
    seen: dict[str, list[float]] = {}
    for outline in (outline for sample in samples for outline in sample.outlines):
        for name, x in _numbers(outline).items():
            seen.setdefault(name, []).append(x)
    return {n: LEAP * (max(xs) - min(xs)) + 1e-4 * max(map(abs, xs)) for n, xs in seen.items()}
