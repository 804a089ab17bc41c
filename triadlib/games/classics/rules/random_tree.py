"""A uniform tree with random values: a game that is never held in memory as a whole."""

from dataclasses import dataclass
from hashlib import blake2b

from triadlib import State, TooLarge
from triadlib.core.words import whole_number
from triadlib.games.classics import pictures

MOST = 10_000  # for both the branching and the depth


@dataclass(frozen=True, slots=True)
class RandomTree(State):
    branching: int
    depth: int
    seed: int
    path: tuple[int, ...] = ()
    score: int = 0  # each move adds from -9 to 9, so the score so far is a fair estimate
    players = ("Max", "Min")

    @property
    def to_move(self) -> int:
        return len(self.path) % 2

    def moves(self) -> list[int]:
        return list(range(self.branching)) if len(self.path) < self.depth else []

    def after(self, move: int) -> "RandomTree":
        path = (*self.path, int(move))
        # A digest, not `random`: the same path must give the same value on every visit.
        noise = int.from_bytes(blake2b(f"{self.seed} {path}".encode(), digest_size=4).digest())
        return RandomTree(self.branching, self.depth, self.seed, path, self.score + noise % 19 - 9)

    def payoffs(self) -> tuple[int, int]:
        return (self.score, -self.score)

    def estimate(self) -> tuple[int, int]:
        return self.payoffs()

    def picture(self, viewer: int | None = None) -> str:
        return pictures.random_tree(self, self.path, self.score)


def random_tree(branching: int = 3, depth: int = 3, seed: int = 0) -> RandomTree:
    """A uniform zero-sum game tree with random utilities. Moves are numbered from 0.

    Parameters
    ----------
    branching : int, default 3
        The moves at each node.
    depth : int, default 3
        The moves in a game, which has `branching ** depth` leaves.
    seed : int, default 0
        The same seed gives the same tree.
    """
    shape = whole_number("branching", branching, 1), whole_number("depth", depth, 0)
    if max(shape) > MOST:
        raise TooLarge(f"The branching and the depth may each be at most {MOST:,}.")
    return RandomTree(*shape, whole_number("seed", seed, 0))
