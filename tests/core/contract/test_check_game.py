import random
from dataclasses import dataclass, field, replace
from functools import cached_property

import pytest

import triadlib as tl
from triadlib.games import classics


@dataclass(frozen=True)
class Sticks(tl.State):
    left: int = 7
    to_move: int = 0
    players = ("Ann", "Bob")

    def moves(self):
        return [n for n in (1, 2, 3) if n <= self.left]

    def after(self, move):
        return type(self)(self.left - move, 1 - self.to_move)

    def payoffs(self):
        return (-1, 1) if self.to_move == 0 else (1, -1)


@dataclass(frozen=True)
class Guess(tl.State):
    """Ann hides a number, and Bob guesses it."""

    said: tuple = ()
    players = ("Ann", "Bob")

    @property
    def to_move(self):
        return len(self.said) % 2

    def moves(self):
        return [1, 2, 3] if len(self.said) < 2 else []

    def after(self, move):
        return type(self)((*self.said, move))

    def payoffs(self):
        return (-1, 1) if self.said[0] == self.said[1] else (1, -1)

    def view(self, player):
        return (len(self.said), self.said[player : player + 1])

    def resample(self, player, rng):
        return type(self)((rng.choice([1, 2, 3]),)) if self.said else self


def but(kind, **members):
    return type("Mine", (kind,), members)()


def subtract(self, move):
    self.left -= move
    return self


def sneak(self, move=1):
    object.__setattr__(self, "left", self.left - move)
    return self


class Plain(tl.State):
    players, to_move = ("Ann",), 0

    def __init__(self, left=3):
        self._left = left

    def moves(self):
        return [1] * (self._left > 0)

    def after(self, move):
        return Plain(self._left - 1)


def privately(self, move):
    self._left -= 1
    return Plain(self._left)


@dataclass(frozen=True)
class Listed(Sticks):
    taken: tuple = ()

    def after(self, move):
        return Listed(self.left - move, 1 - self.to_move, [*self.taken, move])


@dataclass(frozen=True)
class Forgetful(Sticks):
    left: int = field(default=7, compare=False)


@dataclass(frozen=True)
class WithLambda(Sticks):
    rule: object = (lambda: 0,)


def rolling(**members):
    return but(Sticks, to_move=property(lambda s: tl.CHANCE, lambda s, v: None), **members)


MISTAKES = {
    "tried to change the state.*dataclasses.replace": but(Sticks, after=subtract),
    r"after\(1\) changed the state": but(Sticks, after=sneak),
    "changed the state it was called on": but(Plain, after=privately),
    "other than after.. changed": but(Sticks, estimate=lambda s: sneak(s) and (0, 0)),
    "'taken' is unhashable.*Use a tuple": Listed(),
    "not equal.*frozen=True": Plain(),
    "equals an earlier one": Forgetful(),
    "does not pickle": WithLambda(),
    "odds add up to 0.99": rolling(odds=lambda s: dict.fromkeys(s.moves(), 0.33)),
    "a probability for each": rolling(odds=lambda s: {1: 1}),
    r"payoffs\(\) returned \(1,\).*2 finite numbers": but(Sticks, payoffs=lambda s: (1,)),
    r"payoffs\(\) returned 1\.": but(Sticks, payoffs=lambda s: 1),
    r"payoffs\(\) changes": but(Sticks, payoffs=lambda s: (random.random(), 0)),
    r"estimate\(\) returned": but(Sticks, estimate=lambda s: (0,)),
    "same text, '1'": but(Sticks, moves=lambda s: [1, "1"]),
    "a set.*fixed order": but(Sticks, moves=lambda s: {1, 2}),
    "same order each time": but(Sticks, moves=lambda s: random.sample(range(99), 99)),
    "must always give the same state": but(Sticks, after=lambda s, m: Sticks(random.random())),
    "returned None. It must return the next state": but(Sticks, after=lambda s, m: None),
    "never ends: it goes round among 2 states": but(
        Sticks, after=lambda s, m: replace(s, to_move=1 - s.to_move)
    ),
    "seems that the game never ends": but(Sticks, moves=lambda s: [1, 2, 3] if s.left else []),
    "is_over does not agree": but(Sticks, is_over=lambda s: s.left == 0),
    "to_move is 2": but(Sticks, after=lambda s, m: type(s)(s.left - m, s.to_move + 1)),
    "raised ZeroDivisionError": but(Sticks, payoffs=lambda s: (1 / s.left, 0)),
    "Write it as def picture": but(Sticks, picture=lambda s: ""),
    "Compare its arguments": but(Sticks, why_not=lambda s: None),
    "data-move='3', which is not": but(Sticks, picture=lambda s, v: "<b data-move=3>3</b>"),
    r"picture\(\) changes": but(Sticks, picture=lambda s, v: str(random.random())),
    r"picture\(\) returned None": but(Sticks, picture=lambda s, v: None),
    r"describe\(\) returned 1": but(Sticks, describe=lambda s, m, v: m),
    "but that move is legal": but(Sticks, why_not=lambda s, text: "No."),
    "hides which moves are legal": but(Sticks, view=lambda s, p: "nothing"),
    r"view\(0\) returned \[\], which is unhashable": but(Guess, view=lambda s, p: []),
    r"resample\(\) changed what Bob knows": but(Guess, resample=lambda s, p, rng: type(s)()),
    "a bot would peek": but(Guess, resample=lambda s, p, rng: s),
    "only from its rng": but(
        Guess, resample=lambda s, p, rng: replace(s, said=(random.random(),)[:p])
    ),
    r"picture\(1\) shows something": but(Guess, picture=lambda s, v: str(s.said)),
    "is a class": Sticks,
}


@pytest.mark.parametrize("words", MISTAKES)
def test_a_mistake_is_named(words):
    with pytest.raises(tl.GameError, match=words):
        tl.check_game(MISTAKES[words])


def test_the_error_gives_moves_that_lead_to_the_mistake_and_is_always_the_same():
    state = but(Sticks, estimate=lambda s: (0,) * (1 if (s.left, s.to_move) == (1, 1) else 2))
    messages = set()
    for _ in range(2):
        with pytest.raises(tl.GameError) as caught:
            tl.check_game(state)
        messages.add(str(caught.value))
    (message,) = messages
    assert eval(message.split("these moves: ")[1]) == type(state)(1, 1)


def test_a_mistake_behind_long_odds_is_found():
    def odds(self):
        return {1: 0.000_001, 2: 0.999_999}

    broken = rolling(
        moves=lambda s: [1, 2] * (s.left == 7), odds=odds, payoffs=lambda s: (0,) * (7 - s.left)
    )
    with pytest.raises(tl.GameError, match=r"play\(1\)"):
        tl.check_game(broken)


def test_a_crash_names_the_method_and_keeps_its_traceback():
    def payoffs(self):
        return self.winner

    with pytest.raises(tl.GameError, match=r"payoffs\(\) raised.*`return self.winner`") as caught:
        tl.check_game(but(Sticks, payoffs=payoffs))
    assert isinstance(caught.value.__cause__, AttributeError)


class Cached(Plain):
    __eq__ = lambda self, other: self._left == other._left  # noqa: E731
    __hash__ = lambda self: self._left  # noqa: E731

    @cached_property
    def fewer(self):
        return self._left - 1

    def after(self, move):
        return Cached(self.fewer)

    def payoffs(self):
        return [0]


SOUND = {
    "sticks": Sticks(),
    "over already": Sticks(0),
    "secrets": Guess(),
    "secrets without resample": but(Guess, resample=tl.State.resample),
    "a class made inside a function": but(Sticks),
    "a cache": Cached(),
    "passing for ever is allowed": but(Sticks, moves=lambda s: [0, 1] * (s.left > 0)),
    "a random walk": but(Sticks, moves=lambda s: [-1, 1] * (s.left > 0)),
    "cycles": classics.pig(20),
    "a style that names a move": but(
        Sticks, picture=lambda s, v: '<style>[data-move="9"]{}</style>'
    ),
    "imperfect recall": tl.TreeGame(
        tl.node(0, {"exit": 0, "on": tl.node(0, {"exit": 4, "on": 1}, info="road")}, info="road")
    ),
}


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_game_raises_no_alarm(name):
    assert repr(tl.check_game(SOUND[name])).startswith("No broken promise in")


def test_a_very_long_game_is_told_how_to_pass():
    with pytest.raises(tl.GameError, match="raise longest="):
        tl.check_game(Sticks(30_000))
    assert tl.check_game(Sticks(30_000), games=1, longest=30_000).games == 1
