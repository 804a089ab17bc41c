"""The centipede: payoffs that do not add up to zero."""

from dataclasses import dataclass

from triadlib import State
from triadlib.core.words import whole_number
from triadlib.games.classics import pictures


@dataclass(frozen=True, slots=True)
class Centipede(State):
    n: int
    passes: int = 0
    taken: bool = False
    players = ("Ann", "Bob")

    @property
    def to_move(self) -> int:
        return self.passes % 2

    def moves(self) -> tuple[str, ...]:
        return () if self.taken or self.passes == self.n else ("take", "pass")

    def after(self, move: str) -> "Centipede":
        if move == "take":
            return Centipede(self.n, self.passes, taken=True)
        return Centipede(self.n, self.passes + 1)

    def payoffs(self) -> tuple[int, int]:
        return piles(self.passes)

    def picture(self, viewer: int | None = None) -> str:
        return pictures.centipede(self, viewer, self.n, self.passes, piles)


def piles(passes: int) -> tuple[int, int]:
    """What each player gets if the game ends now: the mover takes the larger pile."""
    return (passes + 2, passes) if passes % 2 == 0 else (passes, passes + 2)


def centipede(n: int = 6) -> Centipede:
    """The centipede game: take the larger of two piles, or pass, which adds a coin to each.

    Parameters
    ----------
    n : int, default 6
        The most turns.

    Examples
    --------
    >>> from triadlib.games import classics
    >>> classics.centipede().play("pass", "take").payoffs()
    (1, 3)
    """
    return Centipede(whole_number("n", n, 1))
