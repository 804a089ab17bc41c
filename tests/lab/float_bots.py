"""Bots that hold a game with rounding errors, or what was solved from one, each with its game.

None has code of its own, whose digest would differ between versions of Python.
"""

from functools import partial

import numpy as np

import triadlib as tl

LOSSES = 1 - np.array([[0.7, 0.1], [0.4, 0.9]])
MATRIX, TREE = tl.MatrixGame(LOSSES), tl.TreeGame(LOSSES.tolist())
REPEATED = tl.repeated(MATRIX, rounds=2)
COURNOT = tl.textbook.cournot([3 * 0.1, 6 * 0.1, 1])  # its moves have the errors too


def holding(thing):
    bot = partial(tl.bots.random)
    bot.thing = thing
    return bot


def evenly(game):
    return tl.policies.bot(game, tl.policies.uniform(game))


HOLD_A_GAME = {
    "matrix": (REPEATED, holding(MATRIX)),
    "repeated": (REPEATED, holding(REPEATED)),
    "another game": (tl.repeated(tl.matrices.chicken()), holding(TREE)),
    "policy by states": (TREE, evenly(TREE)),
    "policy by views": (COURNOT, evenly(COURNOT)),
}
RECOMPUTED = {
    "equilibrium": (REPEATED, holding(MATRIX.equilibria()[0])),
    "own figure": (REPEATED, holding(MATRIX.equilibria()[0].payoffs)),
    "cfr": (TREE, tl.cfr(TREE, 20).bot),
}
