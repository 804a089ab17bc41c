"""Little games whose answers can be worked out by hand."""

from dataclasses import dataclass, replace
from random import Random

import triadlib as tl


@dataclass(frozen=True)
class Bids(tl.State):
    """Each names 0, 1 or 2 in turn, and is paid that."""

    seats: int = 2
    bids: tuple = ()

    @property
    def players(self):
        return tuple("ABCD"[: self.seats])

    @property
    def to_move(self):
        return len(self.bids) % self.seats

    def moves(self):
        return [0, 1, 2] if len(self.bids) < self.seats else []

    def after(self, move):
        return replace(self, bids=(*self.bids, move))

    def payoffs(self):
        return self.bids


@dataclass(frozen=True)
class DealtBids(Bids):
    """The same with another start in each deal, so that no game repeats another."""

    seed: int = 0


@dataclass(frozen=True)
class Luck(tl.State):
    """The deal picks the winner, and one move changes nothing."""

    winner: int
    stake: int = 1
    done: bool = False
    players = ("A", "B")
    to_move = 0

    def moves(self):
        return [] if self.done else ["shrug"]

    def after(self, move):
        return replace(self, done=True)

    def payoffs(self):
        return (self.stake, -self.stake) if self.winner == 0 else (-self.stake, self.stake)


def dealt_bids(seed):
    return DealtBids(seed=seed)


def luck(seed, odds=0.5, stake=1):
    return Luck(int(Random(seed).random() >= odds), stake)


@dataclass(frozen=True)
class Endless(tl.State):
    to_move: int = 0
    players = ("A", "B")

    def moves(self):
        return ["pass"]

    def after(self, move):
        return Endless(1 - self.to_move)


def bids(number):
    return lambda state, rng: number


def first(state, rng):
    return state.moves()[0]
