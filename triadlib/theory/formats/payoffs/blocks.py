"""The layout with a matrix for each player."""

from collections.abc import Iterator

from triadlib.core.errors import FileError
from triadlib.core.words import folded, quoted
from triadlib.spreadsheets.grid import Cell, Row, Sheet
from triadlib.theory.formats.payoffs.cells import cited
from triadlib.theory.formats.payoffs.grid import Line, gaps, grid_of, has_number
from triadlib.theory.formats.payoffs.layouts import COLUMNS, ROWS, Reading, strategies_of, woven
from triadlib.theory.formats.payoffs.margins import Table, tables_in, texts
from triadlib.theory.formats.payoffs.names import are_players


def two_blocks(first: Table, second: Table, axis: int, asked: bool) -> Reading | None:
    """The second is below the first (`ROWS`) or to its right. It may leave out the names."""
    if second.grid.titles[1:] or any(each.lines[1:] for each in first.margins + second.margins):
        return None
    sheet, labels = first.grid.sheet, _labels(first, second)
    edge = first.margins[axis].edge + second.margins[axis].edge
    is_parted = len(edge) // 2 in gaps(edge) or (labels and are_players(texts(labels)))
    has_choices = len(first.body) > 1 and len(first.body[0]) > 1
    if not (asked or (has_choices and (is_parted or second.margins[axis].lines))):
        return None
    for ours, theirs in zip(first.margins, second.margins, strict=True):
        if theirs.lines and not ours.lines:
            return None
        for a, b in zip(*ours.lines, *theirs.lines, strict=True) if theirs.lines else ():
            if folded(a.text) != folded(b.text):
                if is_parted:
                    raise _unlike(sheet, a, b)
                return None
    players = first.players_and_title()[0]
    if players and second.players_and_title()[0] == players[::-1]:
        raise _unlike(sheet, first.grid.rows[0][0], second.grid.rows[0][0])
    strategies = [strategies_of(first, each, asked=False) for each in (ROWS, COLUMNS)]
    return Reading("blocks", [first, second], strategies, woven(first.body, second.body), labels)


def halves(sheet: Sheet, rows: list[Row], names: str | None) -> Iterator[tuple[Table, Table, int]]:
    """Every two tables of one size into which the sheet could be cut, with the axis."""
    for axis, parts in _cuts_near_the_middle(rows):
        if not all(any(map(has_number, part)) for part in parts):
            continue
        one, other = (grid_of(sheet, part) for part in parts)
        for first in tables_in(one, False, names):
            top, left = len(other.rows) - len(first.body), len(other.rows[0]) - len(first.body[0])
            if not (0 <= top <= 2 and 0 <= left <= 2):
                continue
            second = Table(other, top, left, False)
            is_level = axis == ROWS or first.body[0][0].row == second.body[0][0].row
            if is_level and not any(map(second.is_payoff, second.corner)):
                yield first, second, axis


def _cuts_near_the_middle(rows: list[Row]) -> Iterator[tuple[int, tuple[list[Row], list[Row]]]]:
    def near_the_middle(places: list[int]) -> list[int]:
        return places[max(1, len(places) // 2 - 2) : len(places) // 2 + 3]

    def between(left: int, right: int) -> list[Row]:
        kept = ((r, {c: cell for c, cell in r.cells.items() if left <= c < right}) for r in rows)
        return [Row(row.number, cells) for row, cells in kept if cells]

    start = next(index for index, row in enumerate(rows) if has_number(row))
    for index in near_the_middle(list(range(start, len(rows)))):
        yield ROWS, (rows[:index], rows[index:])
    columns = sorted({column for row in rows for column in row.cells})
    for column in near_the_middle(columns):
        yield COLUMNS, (between(0, column), between(column, columns[-1] + 1))


def _labels(first: Table, second: Table) -> Line:
    """A title above each block, a name that spans it, or the word in its corner."""

    def places(table: Table) -> list[Line]:
        spanning = [lines[0] if lines[1:] else [] for lines in (table.header, table.stub)]
        return [
            [c for c in line if c.text] for line in (table.grid.titles, *spanning, table.corner)
        ]

    pairs = zip(places(first), places(second), strict=True)
    return next(([a[-1], b[-1]] for a, b in pairs if a and b and a[-1].text != b[-1].text), [])


def _unlike(sheet: Sheet, first: Cell, second: Cell) -> FileError:
    return sheet.error(
        f"The second block has {quoted(second.text)} where the first has {cited(first)}. "
        "Give both the same names in the same order, with the same player's in the rows.",
        second,
    )
