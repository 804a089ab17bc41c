"""Tic-tac-toe, built for speed, since the lessons search it. For a model, read `nim.py`.

A set of squares is the bits of one number, with square 1 the lowest. So `a | b` joins two sets,
and `a & b` is what they share.
"""

from dataclasses import dataclass, field, fields
from functools import cache

from triadlib import State
from triadlib.games.classics import pictures

SQUARES = range(1, 10)  # row by row
LINES = ((1, 2, 3), (4, 5, 6), (7, 8, 9), (1, 4, 7), (2, 5, 8), (3, 6, 9), (1, 5, 9), (3, 5, 7))
BIT = {square: 1 << square - 1 for square in SQUARES}
MARKS = (BIT, {square: bit << 9 for square, bit in BIT.items()})  # for X, and for O
WHOLE_BOARD = sum(BIT.values())


@dataclass(frozen=True, slots=True)
class TicTacToe(State):
    marks: int  # X's squares, and nine bits higher O's
    to_move: int
    is_over: bool = field(compare=False)
    _free: list[int] = field(compare=False)
    players = ("X", "O")

    def moves(self) -> list[int]:
        return self._free.copy()

    def after(self, square: int) -> "TicTacToe":
        return position(self.marks + MARKS[self.to_move][square])

    def payoffs(self) -> tuple[int, int]:
        if self.to_move:  # only the last to move can have won
            return (1, -1) if three_in_a_row(self.marks & WHOLE_BOARD) else (0, 0)
        return (-1, 1) if three_in_a_row(self.marks >> 9) else (0, 0)

    def why_not(self, move_text: str) -> str | None:
        taken = [str(square) for square in SQUARES if square not in self.moves()]
        if move_text in taken and not self.is_over:
            return f"Square {move_text} is taken."
        return State.why_not(self, move_text)

    def picture(self, viewer: int | None = None) -> str:
        line = three_in_a_row(self.marks & WHOLE_BOARD) or three_in_a_row(self.marks >> 9)
        return pictures.tic_tac_toe(self, self.board, line)

    @property
    def board(self) -> str:
        """Such as "O.X.X....", row by row."""
        xs, os = self.marks, self.marks >> 9
        return "".join("X" if xs & bit else "O" if os & bit else "." for bit in BIT.values())

    def __repr__(self) -> str:
        return f"TicTacToe(board={self.board!r}, to_move={self.to_move})"


# A frozen dataclass's __init__ takes a tenth of a first search's time. Its slots are quicker.
_set_marks, _set_to_move, _set_is_over, _set_free = (
    vars(TicTacToe)[each.name].__set__ for each in fields(TicTacToe)
)


# There are only 5,478 positions, and a search meets each many times, so the rules are cached.
@cache
def position(marks: int) -> TicTacToe:
    xs, os, to_move = marks & WHOLE_BOARD, marks >> 9, marks.bit_count() % 2
    free = [] if three_in_a_row(xs if to_move else os) else outside(xs | os)
    state = object.__new__(TicTacToe)
    _set_marks(state, marks)
    _set_to_move(state, to_move)
    _set_is_over(state, not free)
    _set_free(state, free)
    return state


@cache
def outside(squares: int) -> list[int]:
    return [square for square in SQUARES if not squares & BIT[square]]


@cache
def three_in_a_row(squares: int) -> tuple[int, ...]:
    """A whole line among these squares, if there is one."""
    for a, b, c in LINES:
        if squares & BIT[a] and squares & BIT[b] and squares & BIT[c]:
            return a, b, c
    return ()


def tic_tac_toe() -> TicTacToe:
    """Tic-tac-toe. X moves first. A move is a square, numbered 1 to 9 row by row."""
    return position(0)
