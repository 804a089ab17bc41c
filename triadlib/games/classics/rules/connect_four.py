"""Connect Four: a game too large to solve, with an evaluation function and a fast board.

A player's discs are the bits of one number: column by column, from the bottom up, with an unused
bit above each column. Shifting that number moves every disc one step along a line at once.
"""

from dataclasses import dataclass
from functools import cache

from triadlib import State
from triadlib.core.guide import Guide
from triadlib.games.classics import connect_four_guide, pictures

COLUMNS, ROWS = 7, 6
STEPS = (1, ROWS + 1, ROWS, ROWS + 2)  # up, across, and the two diagonals


def bit(column: int, row: int) -> int:
    """Both count from 1, and row 1 is the bottom."""
    return 1 << (column - 1) * (ROWS + 1) + row - 1


BOTTOMS = {column: bit(column, 1) for column in range(1, COLUMNS + 1)}
TOP_ROW = sum(bit(column, ROWS) for column in BOTTOMS)
BOARD = sum(bit(column + 1, row + 1) for column in range(COLUMNS) for row in range(ROWS))


@dataclass(frozen=True, slots=True)
class ConnectFour(State):
    discs: tuple[int, int] = (0, 0)
    to_move: int = 0
    players = ("Blue", "Red")

    def moves(self) -> list[int]:
        blue, red = self.discs
        if has_four(blue if self.to_move else red):
            return []
        return open_columns((blue | red) & TOP_ROW).copy()

    def after(self, column: int) -> "ConnectFour":
        blue, red = self.discs
        filled = blue | red
        disc = (filled + BOTTOMS[column]) & ~filled  # the carry climbs to the first gap
        if self.to_move:
            return ConnectFour((blue, red | disc), 0)
        return ConnectFour((blue | disc, red), 1)

    def payoffs(self) -> tuple[int, int]:
        if not has_four(self.discs[1 - self.to_move]):
            return (0, 0)
        return (-1, 1) if self.to_move == 0 else (1, -1)  # whoever moved last has won

    def estimate(self) -> tuple[float, float]:
        if self.is_over:
            return self.payoffs()
        blue, red = self.discs
        lead = open_lines_score(blue, red) - open_lines_score(red, blue)
        guess = lead / (abs(lead) + 50)  # always short of a real win
        return (guess, 0 - guess)

    def _guide(self) -> Guide:
        return connect_four_guide.GUIDE

    def label(self, column: int) -> str:
        return f"column {column}"

    def why_not(self, move_text: str) -> str | None:
        full = [str(column) for column in BOTTOMS if column not in self.moves()]
        if move_text in full and not self.is_over:
            return f"Column {move_text} is full."
        return State.why_not(self, move_text)

    def picture(self, viewer: int | None = None) -> str:
        return pictures.connect_four(self, stacks(self))

    def __repr__(self) -> str:
        return f"<ConnectFour {'|'.join(stacks(self))}>"


@cache  # there are only 128 top rows
def open_columns(top_row: int) -> list[int]:
    return [column for column in BOTTOMS if not top_row & bit(column, ROWS)]


def has_four(discs: int) -> bool:
    """A pair, and another two steps on. It has no loop, since it is most of a rollout's time."""
    up, across = discs & discs >> 1, discs & discs >> 7
    falling, rising = discs & discs >> 6, discs & discs >> 8
    return bool(
        up & up >> 2 or across & across >> 14 or falling & falling >> 12 or rising & rising >> 16
    )


def open_lines_score(mine: int, theirs: int) -> int:
    """Each line of four that I can still fill scores 1, 4 or 9, for 1, 2 or 3 discs in it."""
    free, score = BOARD & ~theirs, 0
    for step in STEPS:
        lines = free & free >> step & free >> 2 * step & free >> 3 * step
        a, b, c, d = (lines & mine >> n * step for n in range(4))
        one = a | b | c | d
        two = (a | b) & (c | d) | a & b | c & d
        three = a & b & (c | d) | c & d & (a | b)
        score += one.bit_count() + 3 * two.bit_count() + 5 * three.bit_count()
    return score


def stacks(state: ConnectFour) -> list[str]:
    """Each column from the bottom up, such as "BRB"."""
    return [
        "".join(
            letter
            for row in range(1, ROWS + 1)
            for letter, discs in zip("BR", state.discs, strict=True)
            if discs & bit(column, row)
        )
        for column in BOTTOMS
    ]


def connect_four() -> ConnectFour:
    """Connect Four, on seven columns of six. A move is a column, numbered 1 to 7."""
    return ConnectFour()
