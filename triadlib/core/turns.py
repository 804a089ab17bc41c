"""The tree of what was played in a match, and the dice that go with it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from hashlib import sha256
from typing import Any

from triadlib.core.contract.checks import checked_after, checked_moves
from triadlib.core.errors import GameError, IllegalMove
from triadlib.core.numbers import exact
from triadlib.core.state import CHANCE, Move, State, legal_move

MOST_ROLLS = 10_000  # of chance in a row, with no player's move between


def first_dice(seed: int) -> bytes:
    return sha256(str(seed).encode()).digest()


def dice_after(dice: bytes, move: Move) -> bytes:
    return sha256(dice + str(move).encode(errors="backslashreplace")).digest()


def chance_move(state: State, dice: bytes) -> Move:
    # Not `random`, whose draws may change with Python: a saved match must go on the same.
    point = Fraction(int.from_bytes(dice), 256 ** len(dice))
    odds = state.odds()
    possible = [move for move in state.moves() if odds[move] > 0]
    for move in possible:
        point -= exact(odds[move])
        if point < 0:
            return move
    return possible[-1]  # odds in floats may fall a hair short of 1


class Turn:
    """A player's move, all the chance that followed, and the state that they led to.

    The first turn of a match has no parent, and only chance's moves, if any.
    """

    def __init__(self, state: State, dice: bytes, parent: Turn | None = None) -> None:
        self.state = state
        self.dice = dice  # a digest of the seed and of every move on the way here
        self.parent = parent
        self.steps: list[tuple[State, Move]] = []  # each move, with the state it was made in
        self.branches: dict[str, Turn] = {}
        self.ahead: Turn | None = None  # the branch that redo follows

    @classmethod
    def first(cls, start: State, seed: int, rolled: Sequence[str] | None = None) -> Turn:
        turn = cls(start, first_dice(seed))
        turn._finish(rolled)
        return turn

    def branch(self, move: Move, rolled: Sequence[str] | None = None) -> Turn:
        """The turn after a legal move. A saved match says what chance `rolled`."""
        if str(move) not in self.branches:
            turn = Turn(self.state, self.dice, self)
            turn._step(move)
            turn._finish(rolled)
            self.branches[str(move)] = turn  # last, so that an error or interrupt leaves no half
        return self.branches[str(move)]

    @property
    def following(self) -> Turn | None:
        """Where redo leads: the branch last visited."""
        return self.ahead or next(iter(self.branches.values()), None)

    @property
    def texts(self) -> list[str]:
        return [str(move) for _, move in self.steps]

    def line(self) -> list[Turn]:
        """The turns from the first to this one."""
        turns = [self]
        while turns[-1].parent:
            turns.append(turns[-1].parent)
        return turns[::-1]

    def walk(self) -> Iterator[Turn]:
        """This turn and all that follow it, each after its parent."""
        waiting = [self]
        while waiting:
            turn = waiting.pop()
            yield turn
            waiting.extend(reversed(turn.branches.values()))

    def _step(self, move: Move) -> None:
        self.steps.append((self.state, move))
        self.state = checked_after(self.state, move)
        self.dice = dice_after(self.dice, move)

    def _finish(self, rolled: Sequence[str] | None) -> None:
        for text in rolled or ():
            if self.state.to_move != CHANCE:
                raise IllegalMove("It is not chance's move.")
            self._step(legal_move(self.state, text))
        while checked_moves(self.state) and self.state.to_move == CHANCE:
            if rolled is not None:
                raise IllegalMove("A move of chance is missing.")
            if len(self.steps) > MOST_ROLLS:
                raise GameError(
                    f"Chance has moved {MOST_ROLLS:,} times in a row, so this game may never end. "
                    "Make after() hand the turn to a player."
                )
            self._step(chance_move(self.state, self.dice))


def numbered(turn: Turn) -> dict[Turn, int]:
    """Every turn of the match that this one is in, each after its parent."""
    return {each: number for number, each in enumerate(turn.line()[0].walk())}


def unlinked(numbers: dict[Turn, int]) -> list[tuple[Any, ...]]:
    """A row for each turn, with its parent's number in place of the links between them."""
    return [
        (t.state, t.dice, t.steps, t.parent and numbers[t.parent], t.parent and t.parent.ahead is t)
        for t in numbers
    ]


def linked(rows: list[tuple[Any, ...]]) -> list[Turn]:
    """The turns that `unlinked` took apart."""
    turns: list[Turn] = []
    for state, dice, steps, parent, is_ahead in rows:
        turn = Turn(state, dice, None if parent is None else turns[parent])
        turn.steps = steps
        turns.append(turn)
        if turn.parent:
            turn.parent.branches[turn.texts[0]] = turn
            if is_ahead:
                turn.parent.ahead = turn
    return turns
