"""Our games as Gambit's, and its answers as plain numbers."""

from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryDirectory

import pygambit

import triadlib as tl


def matrix(game):
    return pygambit.StrategicGame.from_arrays(*game.payoffs)


def tree(state):
    with TemporaryDirectory() as folder:
        tl.write_game(state, path := Path(folder, "game.efg"))
        return pygambit.read_efg(str(path))


def mixes(profile, number=Fraction):
    return tuple(tuple(number(p) for _, p in profile[who]) for who in profile.game.players)
