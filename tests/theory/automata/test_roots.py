from fractions import Fraction as F
from functools import reduce
from random import Random

import numpy as np
import pytest

from triadlib.theory.automata.discounts import where_all_hold
from triadlib.theory.automata.roots import roots

HALF_ROOT = (-1, 0, 2)  # 2x² − 1


def free(work):
    pass


def product(*factors):
    return tuple(reduce(np.convolve, (np.array(f, dtype=object) for f in factors)))


@pytest.mark.parametrize("seed", range(30))
def test_the_roots_of_a_product_are_those_of_its_factors(seed):
    rng = Random(seed)
    fractions = rng.choices([F(rng.randint(0, 9), rng.randint(1, 9)) for _ in range(4)], k=5)
    squares = rng.choices([2, 3, 5, 7], k=3)
    linear = [(-x.numerator, x.denominator) for x in fractions]
    found = roots(product(*linear, *((-1, 0, n) for n in squares), (1, 1, 1)), free)
    inside = {x for x in fractions if 0 < x < 1}
    assert [x for x in found if isinstance(x, F)] == sorted(inside)
    assert list(map(float, found)) == pytest.approx(sorted(inside | {n**-0.5 for n in squares}))


def test_roots_closer_than_floats_can_tell_are_ordered():
    [one], [other] = roots(HALF_ROOT, free), roots((-(10**60) - 1, 0, 2 * 10**60), free)
    assert one < other and not other < one and one != other


def test_an_irrational_point_is_found_where_two_conditions_meet():
    discounts = where_all_hold([HALF_ROOT, product(HALF_ROOT, (-3, 1))], free)
    assert str(discounts) == "δ = 0.7071…" and 0.5**0.5 not in discounts


@pytest.mark.parametrize(
    ("polynomial", "words"),
    [
        ((), "0 ≤ δ < 1"),
        ((-1,), "no discount"),
        ((0, -1), "δ = 0"),
        ((-1, 1), "no discount"),
        ((1, -6, 9), "0 ≤ δ < 1"),
        ((-1, 6, -9), "δ = 1/3"),
        ((0, -1, 2), "δ = 0 or 1/2 ≤ δ < 1"),
        ((-999_999, 0, 10**6), "0.99999949… ≤ δ < 1"),
    ],
)
def test_where_a_polynomial_is_not_negative(polynomial, words):
    assert str(where_all_hold([polynomial], free)) == words
