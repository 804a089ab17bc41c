"""Where the names end and the payoffs begin.

A grid may have up to three rows of names on top, and three columns on the left. Each way to cut it
is a `Table`. A cut is never chosen here: the layouts try them all.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

from triadlib.core.numbers import exact
from triadlib.spreadsheets.grid import Cell, plain_digits
from triadlib.theory.formats.payoffs.cells import is_numeric, may_be_pair
from triadlib.theory.formats.payoffs.grid import CORNER_SEPARATOR, Grid, Line
from triadlib.theory.formats.payoffs.names import form_a_series

NAMES = {  # what `names=` may say: whether there are any on top, and on the left
    "both": (True, True),
    "columns": (True, False),
    "rows": (False, True),
    "none": (False, False),
}


class Margin(NamedTuple):
    """What stands above the columns, or beside the rows."""

    player: str  # a name that spans all of them, as in a textbook
    lines: list[Line]  # the other names, from the outside in
    edge: Line  # the payoffs next to those


@dataclass(frozen=True)
class Table:
    grid: Grid
    top: int  # rows of names
    left: int  # columns of names
    has_pairs: bool

    @cached_property
    def body(self) -> list[Line]:
        return [row[self.left :] for row in self.grid.rows[self.top :]]

    @cached_property
    def header(self) -> list[Line]:
        return [row[self.left :] for row in self.grid.rows[: self.top]]

    @cached_property
    def stub(self) -> list[Line]:
        return [[row[n] for row in self.grid.rows[self.top :]] for n in range(self.left)]

    @cached_property
    def corner(self) -> Line:
        return [cell for row in self.grid.rows[: self.top] for cell in row[: self.left]]

    @cached_property
    def margins(self) -> tuple[Margin, Margin]:
        """The rows' and the columns'."""
        first_column = [row[0] for row in self.body]
        rows = _margin(self.stub, first_column)
        if self.top and self.left > len(rows.lines) and not rows.player:  # it is beside the header
            rows = rows._replace(player=self.corner[-self.left].text)
        return rows, _margin(self.header, self.body[0])

    @property
    def names(self) -> str:
        return next(key for key, has in NAMES.items() if has == (self.top > 0, self.left > 0))

    @cached_property
    def strays(self) -> int:
        """How many cells should be payoffs, and are not."""
        return sum(not self.is_payoff(cell) for row in self.body for cell in row)

    @cached_property
    def is_doubtful(self) -> bool:
        """Whether its names mix words and numbers, as a row of payoffs with a slip in it does."""
        lines = ([cell for cell in line if cell.text] for line in self.header + self.stub)
        is_mixed = any(len(set(map(self.is_payoff, line))) > 1 for line in lines)
        return is_mixed and not self.has_clear_corner

    @cached_property
    def has_clear_corner(self) -> bool:
        """Whether it shows that names follow: it is empty, or holds the players."""
        is_empty = not any(cell.text or cell.fault for cell in self.corner)
        return bool(self.corner) and (is_empty or bool(self._players_in_corner()))

    def is_payoff(self, cell: Cell) -> bool:
        return bool(cell.fault) or (may_be_pair if self.has_pairs else is_numeric)(cell)

    def players_and_title(self) -> tuple[list[str], str]:
        """The players stand in the corner, or beside the rows and above the columns."""
        rows, columns = self.margins
        titles = [cell.text for cell in self.grid.titles]
        above = columns.player
        if rows.player and not above and titles:
            above = titles.pop() if self.grid.titles[-1].column >= columns.edge[0].column else ""
        players = [rows.player, above] if rows.player and above else self._players_in_corner()
        return players, titles[0] if titles else ""

    def _players_in_corner(self) -> list[str]:
        if len({cell.text for cell in self.corner} - {""}) != 1:
            return []
        cell = next(cell for cell in self.corner if cell.text)
        if CORNER_SEPARATOR in cell.text:
            return cell.text.split(CORNER_SEPARATOR, 1)
        # In a table without a header, 'In/Fight' is the name of a row.
        is_header = not any(map(self.is_payoff, self.header[0]))
        if is_numeric(cell) or not (is_header or all(map(is_numeric, self.stub[-1]))):
            return []
        return next((cell.text.split(mark, 1) for mark in "\\/" if mark in cell.text), [])


def tables_in(grid: Grid, has_pairs: bool, names: str | None) -> Iterator[Table]:
    """Every cut that could be meant, or every one that agrees with `names`."""
    depths = range(min(4, len(grid.rows))), range(min(4, len(grid.rows[0])))
    tables = [Table(grid, top, left, has_pairs) for top, left in product(*depths)]
    tables = [
        table for table in tables if _nests(table, table.header) and _nests(table, table.stub)
    ]
    if names:
        return (table for table in tables if table.names == names)
    if any(_must_have_names(table) for table in tables if table.top == table.left == 1):
        return (table for table in tables if table.corner)
    return filter(_could_be_meant, tables)


def texts(line: Line) -> list[str]:
    return [cell.text for cell in line]


def _margin(lines: list[Line], edge: Line) -> Margin:
    if lines[1:] and len(spanning := set(texts(lines[0])) - {""}) <= 1:
        return Margin("".join(spanning), lines[1:], edge)
    return Margin("", lines, edge)


def _nests(table: Table, lines: list[Line]) -> bool:
    """Whether the outer names span the inner ones, which would otherwise be payoffs."""
    if len(lines) < 2 or table.has_clear_corner:
        return True
    spans = all(len(set(texts(line)) - {""}) < len(line) for line in lines[:-1])
    return spans and not any(map(table.is_payoff, lines[-1]))


def _must_have_names(table: Table) -> bool:
    """Besides a clear corner, a word before the same names on both sides shows it."""
    is_square = texts(table.header[0]) == texts(table.stub[0]) and len(table.body) > 1
    return table.has_clear_corner or (is_square and not table.is_payoff(table.corner[0]))


def _could_be_meant(table: Table) -> bool:
    """A whole line of what look like payoffs is names only under a heading such as Price."""
    if any(map(table.is_payoff, table.corner)):
        return False
    sides = (table.header, table.stub), (table.stub, table.header)
    return all(_could_be_names(table, side[0], other) for side, other in sides if side)


def _could_be_names(table: Table, line: Line, other_side: list[Line]) -> bool:
    if not all(table.is_payoff(cell) for cell in line if cell.text) or table.has_clear_corner:
        return True
    if not other_side:  # pandas numbers the columns that have no names
        return bool(table.top) and texts(line) == [str(n) for n in range(len(line))]
    try:
        numbers = [exact(plain_digits(text).replace(",", ".")) for text in texts(line) if text]
    except ValueError:
        return False
    is_orderly = min(numbers, default=0) >= 0 or sorted(numbers) in (numbers, numbers[::-1])
    return is_orderly and not form_a_series(texts([table.corner[0], *other_side[0]]))
