"""Slips: what may come out of a move that was meant, and what a player meant in each round."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from random import Random

from triadlib.theory.matrix.payoff_table import Names
from triadlib.theory.repeated.history import History


@dataclass(frozen=True)
class Slips:
    """How one player's moves go wrong."""

    player: int
    names: Names  # of the player's strategies
    noise: Fraction

    def odds(self, meant: str) -> dict[str, Fraction]:
        """What may come out when the player means this move, with its probability."""
        if len(self.names) == 1:
            return {meant: Fraction(1)}
        slip = self.noise / (len(self.names) - 1)
        odds = {name: 1 - self.noise if name == meant else slip for name in self.names}
        return {name: p for name, p in odds.items() if p}

    def draw(self, move: str, rng: Random) -> str:
        """Draw what comes out. A slip is as likely one way as the other, so it serves backwards."""
        if rng.random() >= float(self.noise):
            return move
        return rng.choice([name for name in self.names if name != move] or [move])


@dataclass(frozen=True)
class Guess:
    """What another may have meant. It is drawn only when read, since few bots ever need it."""

    slips: Slips
    past: History
    seed: int

    @cached_property
    def moves(self) -> Names:
        rng, player = Random(self.seed), self.slips.player
        return tuple(self.slips.draw(played[player], rng) for played in self.past.as_tuple())


class Meant:
    """One player's choice in each finished round, before any slip: any guessed, then the known."""

    __slots__ = ("guess", "known")

    def __init__(self, known: History, guess: Guess | None = None) -> None:
        self.known, self.guess = known, guess

    def plus(self, move: str) -> Meant:
        return Meant(self.known.plus(move), self.guess)

    def as_tuple(self) -> Names:
        return (self.guess.moves if self.guess else ()) + self.known.as_tuple()

    def tail(self, count: int) -> Sequence[str]:
        return self.as_tuple()[-count:] if self.guess else self.known.tail(count)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Meant):
            return NotImplemented
        if self.guess == other.guess:
            return self.known == other.known
        return self.as_tuple() == other.as_tuple()

    def __hash__(self) -> int:
        return hash(self.as_tuple())
