"""Exact polynomials, as their coefficients from the constant up."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import zip_longest
from math import gcd, lcm
from typing import Any

Polynomial = Sequence[Any]  # of ints or Fractions
Primitive = tuple[int, ...]  # with no common factor and no zero at the top, so 0 is ()


def added(terms: Iterable[Polynomial]) -> Polynomial:
    return [sum(filter(None, column)) for column in zip_longest(*terms)]


def times(short: Polynomial, long: Polynomial) -> Polynomial:
    return added([0] * power + [c * d for d in long] for power, c in enumerate(short) if c)


def primitive(polynomial: Polynomial) -> Primitive:
    """A positive multiple of it, which has the same roots and signs."""
    unit = lcm(*(c.denominator for c in polynomial))
    whole = [c.numerator * (unit // c.denominator) for c in polynomial]
    while whole and not whole[-1]:
        whole.pop()
    common = gcd(*whole)
    return tuple(c // common for c in whole)


def sign_at(polynomial: Primitive, x: Fraction) -> int:
    """By Horner's rule, in whole numbers."""
    total, scale = 0, 1
    for c in reversed(polynomial):
        total, scale = total * x.numerator + c * scale, scale * x.denominator
    return (total > 0) - (total < 0)


def divided(top: Primitive, bottom: Primitive) -> tuple[Primitive, Primitive]:
    """The quotient and the remainder of long division, each up to a positive factor."""
    rest, quotient = list(map(Fraction, top)), []
    for shift in range(len(top) - len(bottom), -1, -1):
        quotient.append(factor := rest.pop() / bottom[-1])
        for power, c in enumerate(bottom[:-1], shift):
            rest[power] -= factor * c
    return primitive(quotient[::-1]), primitive(rest)


def common_factor(one: Primitive, other: Primitive) -> Primitive:
    """Euclid's algorithm."""
    while other:
        one, other = other, divided(one, other)[1]
    return one


def square_free(polynomial: Primitive) -> Primitive:
    """With the same roots, each once."""
    derivative = primitive([power * c for power, c in enumerate(polynomial)][1:])
    return divided(polynomial, common_factor(polynomial, derivative))[0]
