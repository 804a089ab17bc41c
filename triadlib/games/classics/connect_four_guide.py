"""What `tl.evaluate` knows of Connect Four. Nothing here is a rule.

A threat is an empty cell that would complete four. As the board fills, Blue tends to get the odd
rows and Red the even ones, so a threat's worth depends on its row and on whose it is.
The bits are laid out as in `rules/connect_four.py`.
"""

from math import tanh
from operator import mul
from typing import Any

from triadlib.core.guide import Guide

BOTTOM = sum(1 << 7 * column for column in range(7))
ODD, EVEN = 0b010101 * BOTTOM, 0b101010 * BOTTOM
BOARD = ODD | EVEN
CENTRE = 0b111111 << 21
STEPS = [(step, 2 * step, 3 * step) for step in (1, 6, 7, 8)]
SURE = 0.995  # a win that is forced, but that the search has yet to prove

# Fitted to self-play by `python -m tools.fit_connect_four`.
WEIGHTS = {
    "ones": (0.037, -0.029),
    "twos": (0.002, -0.012),
    "odd cells of twos": (0.099, -0.052),
    "even cells of twos": (0.020, -0.032),
    "lines on own rows": (0.041, -0.062),
    "centre": (0.006, -0.006),
    "odd threats": (-0.135, -0.142),
    "even threats": (0.006, -0.032),
    "a clear odd threat": (1.125, -0.059),
    "a clear even threat": (0.098, -0.382),
    "stacked threats": (0.220, -0.147),
    "to move": (0.088, -0.383),
}
_BLUE, _RED = zip(*WEIGHTS.values(), strict=True)


def estimate(state: Any) -> tuple[float, float]:
    value, blue, red = quiet(state.discs[0], state.discs[1], state.to_move)
    value = value or SURE * tanh(sum(map(mul, _BLUE, blue)) + sum(map(mul, _RED, red)))
    return value, -value


def quiet(blue: int, red: int, to_move: int) -> tuple[float, tuple[int, ...], tuple[int, ...]]:
    """Play out the forced blocks. Then give Blue's value if it is plain, or else the features."""
    while True:
        empty = BOARD & ~(blue | red)
        playable = ((blue | red) + BOTTOM) & BOARD
        blues, reds = lines(blue, empty, ODD), lines(red, empty, EVEN)
        mine, theirs, win = (reds[0], blues[0], -SURE) if to_move else (blues[0], reds[0], SURE)
        if mine & playable or not empty:
            return win * bool(empty), (), ()
        forced = theirs & playable
        safe = (forced or playable) & ~(theirs >> 1)
        if not safe or forced.bit_count() > 1:
            return -win, (), ()
        if not forced:
            return (
                0.0,
                features(blue, blues, reds[0], not to_move),
                features(red, reds, blues[0], to_move),
            )
        blue, red, to_move = (blue, red | forced, 0) if to_move else (blue | forced, red, 1)


def lines(discs: int, empty: int, rows: int) -> tuple[int, int, int, int, int]:
    """Of the lines that are still open: the empty cells of those with three discs and of those with
    two, how many have one and two, and how many lack only cells of these rows."""
    free, hoped = discs | empty, discs | empty & rows
    threats = near = ones = twos = own = 0
    for one, two, three in STEPS:
        starts = free & free >> one
        starts &= starts >> two
        either, both = discs | discs >> one, discs & discs >> one
        ones += (starts & (either | either >> two)).bit_count()
        if pairs := starts & (either & either >> two | both | both >> two):
            twos += pairs.bit_count()
            halves = hoped & hoped >> one
            own += (pairs & halves & halves >> two).bit_count()
            pairs |= pairs << one
            near |= pairs | pairs << two
            if triples := starts & (both & either >> two | either & both >> two):
                threats |= triples | triples << one | triples << two | triples << three
    return threats & empty, near & empty, ones, twos, own


def features(discs: int, found: tuple[int, ...], their_threats: int, moves: int) -> tuple[int, ...]:
    """In the order of `WEIGHTS`."""
    threats, near, ones, twos, own = found
    # A threat is clear if the other player has none beneath it.
    above = their_threats << 1 & BOARD
    above |= above << 1 & BOARD
    above |= (above << 1 & BOARD) << 1 & BOARD
    clear = threats & ~above
    return (
        *(ones, twos, (near & ODD).bit_count(), (near & EVEN).bit_count(), own),
        *((discs & CENTRE).bit_count(), (threats & ODD).bit_count(), (threats & EVEN).bit_count()),
        *(bool(clear & ODD), bool(clear & EVEN), bool(clear & threats >> 1), moves),
    )


GUIDE = Guide(estimate, work=9000, loss=-1)
