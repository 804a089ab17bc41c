"""From the floats of a search back to the numbers of a book: 4 and 8/3, not 3.9999999."""

from fractions import Fraction
from math import floor, inf, log10


def simplified(x: float, width: float = inf, error: float = 2e-7) -> float:
    """A simple number within the error, if it is nearer than luck would put one. Or else x.

    The error is in the leading digit of x, or of the width of its interval if that is less.
    """
    if not x:
        return 0.0
    unit = Fraction(10) ** floor(log10(min(abs(x), width)))
    digits = Fraction(x) / unit
    simple = digits.limit_denominator(10_000)
    is_near = abs(digits - simple) <= min(error, 1e-3 / simple.denominator**2)
    return float(simple * unit) if is_near else x


def float_text(x: float) -> str:
    """8/3 if it is that fraction, or else a decimal, rounded if it is long: 0.25, 1.414214."""
    text = f"{x:.{10 if 1e5 <= abs(x) < 1e10 else 7}g}"
    if float(text) != x:
        fraction = Fraction(x).limit_denominator(200)
        if float(fraction) == x and abs(fraction.numerator) < 100_000:
            text = str(fraction)
        elif float(longer := f"{x:.12g}") == x:
            text = longer
    digits, _, exponent = text.partition("e")
    return (f"{digits}e{int(exponent)}" if exponent else digits).replace("-", "−")
