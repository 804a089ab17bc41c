"""Games for the tests of trees, policies and CFR, written apart from the library's own."""

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from random import Random

import triadlib as tl


@dataclass(frozen=True)
class Sticks(tl.State):
    left: int = 4
    to_move: int = 0
    players = ("Ann", "Bob")

    def moves(self):
        return [n for n in (1, 2) if n <= self.left]

    def after(self, move):
        return replace(self, left=self.left - move, to_move=1 - self.to_move)

    def payoffs(self):
        return (-1, 1) if self.to_move == 0 else (1, -1)


@dataclass(frozen=True)
class Forgetful(tl.State):
    """One player chooses twice, wins if the choices match, and cannot recall the first."""

    past: str = ""
    players = ("Ann", "Bob")
    to_move = 0

    def moves(self):
        return [("L", "R"), ("l", "r"), ()][len(self.past)]

    def after(self, move):
        return replace(self, past=self.past + move)

    def payoffs(self):
        return (1, -1) if self.past in ("Ll", "Rr") else (0, 0)

    def view(self, player):
        return len(self.past)


@dataclass(frozen=True)
class Murky(tl.State):
    """A random game with chance, ties, extra turns and secrets, and with perfect recall."""

    seed: int
    players: tuple = ("Ann", "Bob")
    length: int = 4
    zero_sum: bool = False
    past: tuple = ()

    def _mover(self, step):
        return Random(f"{self.seed} {step}").choice([tl.CHANCE, *2 * [*range(len(self.players))]])

    @property
    def to_move(self):
        return self._mover(len(self.past))

    def moves(self):
        stops = self.past and Random(f"{self.seed} {self.past} end").random() < 0.15
        return () if stops or len(self.past) == self.length else ("a", "b")

    def after(self, move):
        return replace(self, past=(*self.past, move))

    def odds(self):
        share = Fraction(Random(f"{self.seed} {self.past}").randint(0, 4), 5)
        return {"a": share, "b": 1 - share}

    def payoffs(self):
        rng = Random(f"{self.seed} {self.past}")
        numbers = [Fraction(rng.randint(-4, 4), 2) for _ in self.players]
        return (numbers[0], -numbers[0]) if self.zero_sum else tuple(numbers)

    def view(self, player):
        def is_seen(step):
            return (
                self._mover(step) == player or Random(f"{self.seed} {step} {player}").random() < 0.5
            )

        return tuple(move if is_seen(step) else "?" for step, move in enumerate(self.past))


@dataclass(frozen=True)
class Kuhn(tl.State):
    """Kuhn poker with any number of cards."""

    size: int
    cards: tuple = ()
    bets: str = ""
    players = ("Ann", "Bob")

    @property
    def to_move(self):
        return tl.CHANCE if len(self.cards) < 2 else len(self.bets) % 2

    def moves(self):
        if len(self.cards) < 2:
            return [card for card in range(self.size) if card not in self.cards]
        return ("p", "b") if self.bets in ("", "p", "b", "pb") else ()

    def after(self, move):
        if len(self.cards) < 2:
            return Kuhn(self.size, (*self.cards, move))
        return Kuhn(self.size, self.cards, self.bets + move)

    def payoffs(self):
        showdown = (1 if self.cards[0] > self.cards[1] else -1) * (2 if "b" in self.bets else 1)
        won = {"bp": 1, "pbp": -1}.get(self.bets, showdown)
        return won, -won

    def view(self, player):
        return self.cards[player : player + 1], self.bets


def key_of(state, history):
    return (state.to_move, state.view(state.to_move) if state.has_secrets else history)


def choices(state, history=()):
    """Every information set with its moves, by plain recursion."""
    found = {}
    if state.moves() and state.to_move != tl.CHANCE:
        found[key_of(state, history)] = state.moves()
    for move in state.moves():
        found |= choices(state.after(move), (*history, str(move)))
    return found


def worth(state, policy, history=()):
    """Expected payoffs, by plain recursion."""
    if state.is_over:
        return tuple(state.payoffs())
    mix = state.odds() if state.to_move == tl.CHANCE else policy[key_of(state, history)]
    parts = [
        [p * payoff for payoff in worth(state.after(move), policy, (*history, str(move)))]
        for move, p in mix.items()
        if p
    ]
    return tuple(map(sum, zip(*parts, strict=True)))


def pure_policies(state, player):
    own = {key: moves for key, moves in choices(state).items() if key[0] == player}
    for picked in product(*own.values()):
        yield {key: {move: 1} for key, move in zip(own, picked, strict=True)}


def random_policy(state, rng):
    policy = {}
    for key, moves in choices(state).items():
        weights = [rng.randint(0, 3) for _ in moves]
        weights[rng.randrange(len(moves))] += 1
        policy[key] = {m: Fraction(w, sum(weights)) for m, w in zip(moves, weights, strict=True)}
    return policy
