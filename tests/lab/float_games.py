"""Games whose computed payoffs the first release took with their rounding errors."""

from dataclasses import dataclass

import numpy as np

import triadlib as tl

A = np.array([[0.7, 0.1], [0.9, 0.3]])
SIX_TENTHS = 6 * 0.1
WITH_A_BAD_ROW = np.array([[0.1 + 0.2, 0], [0, 1], [-1, -1]])


@dataclass(frozen=True)
class Guess(tl.State):
    past: tuple = ()
    players = ("Ann", "Bob")

    @property
    def to_move(self):
        return len(self.past) % 2

    def moves(self):
        return [] if len(self.past) == 2 else [1, 3]

    def after(self, move):
        return Guess((*self.past, move))

    def payoffs(self):
        return tuple(0.1 * move for move in self.past)


def chicken_at_first(seed):
    """The first deal of a tournament with seed 0 has no floats, and the second has."""
    return tl.repeated(tl.MatrixGame(1 - A) if seed % 2 else tl.matrices.chicken())


GAMES = {
    "repeated": tl.repeated(tl.MatrixGame(A, 1 - A), rounds=2),
    "zero-sum": tl.repeated(tl.MatrixGame(1 - A), rounds=2, noise=0.25),
    "tree": tl.TreeGame((1 - A).tolist()),
    "odds": tl.TreeGame(tl.node(tl.CHANCE, [[1, 2], [3, 0]], odds=[SIX_TENTHS, 1 - SIX_TENTHS])),
    "hawk and dove": tl.repeated(tl.matrices.hawk_dove(value=SIX_TENTHS)),
    "traveller's dilemma": tl.repeated(tl.matrices.travellers_dilemma(bonus=SIX_TENTHS)),
    "public goods": tl.repeated(tl.matrices.public_goods(players=2, factor=2 * SIX_TENTHS)),
    "cournot": tl.textbook.cournot(iter([SIX_TENTHS, 1])),
    "beer and quiche": tl.textbook.beer_and_quiche(strong=SIX_TENTHS),
    "what elimination left": tl.repeated(tl.MatrixGame(WITH_A_BAD_ROW).eliminate().game),
    "normal form of a tree": tl.repeated(tl.normal_form(tl.textbook.cournot([SIX_TENTHS, 1]))),
    "normal form of a state": tl.repeated(tl.normal_form(Guess())),
}
