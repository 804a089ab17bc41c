"""`tl.repeated`: a matrix game, played round after round, as a `State`.

A state has one player to move, so a round is played in turn, and each move is kept secret until
all have chosen. With noise, chance then says for each player which move came out.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Any, Self

from triadlib.core.errors import GameError, TooLarge
from triadlib.core.numbers import share, shown
from triadlib.core.state import CHANCE, State, mover_name
from triadlib.core.words import clipped, quoted, whole_number
from triadlib.theory.matrix.game import MatrixGame
from triadlib.theory.repeated import picture

MOST_ROUNDS = 10_000

Round = tuple[str, ...]  # a strategy's name for each player
Meant = tuple[str, ...]  # one player's choice in each finished round, before any slip


def repeated(game: MatrixGame, rounds: int = 1, discount: Any = 1, noise: Any = 0) -> Repeated:
    """A finitely repeated game, as a `State`: a matrix game, played round after round.

    A round's moves are made in turn, and are kept secret until all have chosen.

    Parameters
    ----------
    game : MatrixGame
        The stage game.
    rounds : int, default 1
        How often it is played, up to 10,000.
    discount : number, default 1
        The discount factor, from 0 to 1. Round t, counting from 0, is worth `discount ** t`.
    noise : number, default 0
        The probability that a move slips, and comes out as one of that player's other strategies.
        All see what came out. Only the player knows what they meant.

    Returns
    -------
    Repeated
        The state before the first round. Its moves are the strategies' names.

    Examples
    --------
    >>> import triadlib as tl
    >>> state = tl.repeated(tl.matrices.prisoners_dilemma(), rounds=2, discount=0.5)
    >>> state.play("Cooperate", "Defect", "Defect", "Defect").payoffs()
    (Fraction(1, 2), Fraction(11, 2))
    """
    require_matrix(game, "tl.repeated")
    rounds = whole_number("rounds", rounds, 1)
    if rounds > MOST_ROUNDS:
        raise TooLarge(f"A repeated game may have {MOST_ROUNDS:,} rounds, not {rounds:,}.")
    return Repeated(Terms(game, rounds, share("discount", discount), share("noise", noise)))


def require_matrix(game: object, tool: str) -> None:
    if not isinstance(game, MatrixGame):
        hint = " tl.normal_form(state) makes one of a tree." if isinstance(game, State) else ""
        raise GameError(
            f"{tool} needs a MatrixGame, such as tl.matrices.prisoners_dilemma(), "
            f"not {quoted(game)}.{hint}"
        )


@dataclass(frozen=True)
class Terms:
    """What all the states of one repeated game share."""

    game: MatrixGame
    rounds: int
    discount: Fraction
    noise: Fraction

    def expected(self, played: Sequence[str]) -> list[Fraction]:
        """What a round pays each player, if those who have yet to choose do so at random."""
        paid = self.game._payoffs_of(played)
        return [pay if isinstance(pay, Fraction) else pay.mean() for pay in paid]

    def weight_from(self, first: int) -> Fraction:
        """The weights of this round, counting from 0, and of all after it, added up."""
        if self.discount == 1:
            return Fraction(self.rounds - first)
        return (self.discount**first - self.discount**self.rounds) / (1 - self.discount)

    def slips(self, player: int, meant: str) -> dict[str, Fraction]:
        """What may come out when a player means this move, with its probability."""
        names = self.game.strategies[player]
        if len(names) == 1:
            return {meant: Fraction(1)}
        odds = {n: 1 - self.noise if n == meant else self.noise / (len(names) - 1) for n in names}
        return {name: p for name, p in odds.items() if p}

    def draw_slip(self, player: int, move: str, rng: Random) -> str:
        """Draw what comes out. A slip is as likely one way as the other, so it serves backwards."""
        if rng.random() >= float(self.noise):
            return move
        return rng.choice([name for name in self.game.strategies[player] if name != move] or [move])


class Repeated(State):
    """A repeated game in progress: a `State`. `past` is all that a strategy needs to look at.

    Attributes
    ----------
    past : tuple of tuple of str
        For each finished round, the move of each player, as it came out.
    game : MatrixGame
        The stage game.
    rounds : int
        How many are played in all.
    discount, noise : Fraction
        As given to `tl.repeated`.
    """

    __slots__ = ("_meant", "_now", "_past", "_terms")

    def __init__(
        self,
        terms: Terms,
        past: tuple[Round, ...] = (),
        meant: tuple[Meant | int, ...] = (),
        now: tuple[str, ...] = (),
    ) -> None:
        self._terms, self._past = terms, past
        self._meant = meant  # for each player, once a noisy round is over; see `_meant_by`
        self._now = now  # this round's choices so far, and then what chance has made of them

    @property
    def past(self) -> tuple[Round, ...]:
        """For each finished round, the move of each player, as it came out."""
        return self._past

    @property
    def game(self) -> MatrixGame:
        """The stage game, which is played in each round."""
        return self._terms.game

    @property
    def rounds(self) -> int:
        """How many rounds are played in all."""
        return self._terms.rounds

    @property
    def discount(self) -> Fraction:
        """The discount factor: round t, counting from 0, is worth `discount ** t`."""
        return self._terms.discount

    @property
    def noise(self) -> Fraction:
        """The probability that a move slips, and comes out as another."""
        return self._terms.noise

    @property
    def players(self) -> tuple[str, ...]:
        """The names of the stage game's players."""
        return self.game.players

    @property
    def to_move(self) -> int:
        """The next player to choose in this round, or `tl.CHANCE` while noise is applied."""
        return len(self._now) if len(self._now) < len(self.players) else CHANCE

    def moves(self) -> list[str]:
        if len(self._past) == self.rounds:
            return []
        return list(self.odds() if self.to_move == CHANCE else self.game.strategies[self.to_move])

    def odds(self) -> dict[str, Fraction]:
        player = len(self._now) - len(self.players)
        return self._terms.slips(player, self._now[player]) if player >= 0 else {}

    def after(self, move: str) -> Self:
        now, count = (*self._now, move), len(self.players)
        if len(now) < (2 * count if self.noise else count):
            return type(self)(self._terms, self._past, self._meant, now)
        meant = tuple((*self._meant_by(p), now[p]) for p in range(count)) if self.noise else ()
        return type(self)(self._terms, (*self._past, now[-count:]), meant)

    def payoffs(self) -> tuple[Fraction, ...]:
        """The discounted sum over the finished rounds."""
        paid = {played: self.game._payoffs_of(played) for played in set(self._past)}
        totals = [Fraction(0)] * len(self.players)
        for played in reversed(self._past):
            totals = [a + self.discount * b for a, b in zip(paid[played], totals, strict=True)]
        return tuple(totals)

    def estimate(self) -> tuple[Fraction, ...]:
        """The payoffs if every choice that is still to be made is made at random.

        Like `after`, it is for looking ahead, which bots do only from a `resample`d state.
        """
        terms, count, done = self._terms, len(self.players), len(self._past)
        if done == self.rounds:
            return self.payoffs()
        came_out = self._now[count:]
        now = terms.expected(came_out + self._now[len(came_out) : count])
        # Without the later rounds, a search would prefer whichever move it had followed furthest.
        weight, later = self.discount**done, terms.weight_from(done + 1)
        parts = zip(self.payoffs(), now, terms.expected(()), strict=True)
        return tuple(so_far + weight * this + later * usual for so_far, this, usual in parts)

    def view(self, player: int) -> Hashable:
        """The finished rounds. With noise, also what this player meant in each."""
        own = self._now[player : player + 1] if player < len(self.players) else ()
        if self.noise:
            meant = (*self._meant_by(player), *own)
            return (*self._past, ("meant", *meant)) if meant else ()
        return (*self._past, *own)

    def resample(self, player: int, rng: Random) -> Self:
        """The others' secrets are drawn afresh, supposing that they choose at random."""
        count, strategies = len(self.players), self.game.strategies
        meant = tuple(
            own if who == player else rng.getrandbits(64) for who, own in enumerate(self._meant)
        )
        now = [
            move if who == player else rng.choice(strategies[who])
            for who, move in enumerate(self._now[:count])
        ]
        now += [self._terms.draw_slip(who, now[who], rng) for who in range(len(self._now) - count)]
        return type(self)(self._terms, self._past, meant, tuple(now))

    def _meant_by(self, player: int) -> Meant:
        """`resample` leaves a seed in place of another's choices, since few bots ever need them."""
        meant = self._meant[player] if self._meant else ()
        if isinstance(meant, int):
            rng = Random(meant)
            meant = tuple(
                self._terms.draw_slip(player, played[player], rng) for played in self._past
            )
            self._meant = (*self._meant[:player], meant, *self._meant[player + 1 :])
        return meant

    def _most_moves(self) -> int:
        return self.rounds * len(self.players)

    def describe(self, move: str, viewer: int | None = None) -> str:
        if self.to_move != CHANCE:
            return move if viewer in (None, self.to_move) else f"{mover_name(self)} has chosen"
        player = len(self._now) - len(self.players)
        slipped = viewer in (None, player) and move != self._now[player]
        return f"{self.players[player]} plays {move}{', by a slip' if slipped else ''}"

    def picture(self, viewer: int | None = None) -> str:
        known = [player for player in range(len(self.players)) if viewer in (None, player)]
        meant = {player: self._meant_by(player) for player in known if self.noise}
        terms = self.game, self.rounds, self.discount, self.noise
        return picture.draw(self, viewer, picture.Record(*terms, self.past, meant, self._now))

    def _value(self) -> tuple[object, ...]:
        return self._past, tuple(map(self._meant_by, range(len(self._meant)))), self._now

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Repeated):
            return NotImplemented
        return self._value() == other._value() and self._terms == other._terms

    def __hash__(self) -> int:
        return hash(self._value())

    def __repr__(self) -> str:
        title = f" {clipped(self.game.title)!r}" if self.game.title else ""
        if self.is_over:
            return f"<Repeated{title}: over, paying {', '.join(map(shown, self.payoffs()))}>"
        place = f"round {len(self._past) + 1} of {self.rounds}"
        return f"<Repeated{title}, {place}: {mover_name(self)} to move>"
