"""Finding the payoffs in a sheet, among its title, names and notes.

A cell is taken for a name only where a name belongs. Anywhere else it has to be a payoff, so that
a slip of the finger gives an error, and not a smaller game.
"""

from collections.abc import Iterable

from triadlib.core.words import counted
from triadlib.spreadsheets.grid import Cell, Row, Sheet, check_size, heading_name, without_footnotes
from triadlib.theory.formats.payoff_cells import is_numeric, is_pair, may_be_pair

CORNER_SEPARATOR = " \\ "  # between the players' names, in the top left cell
_NOTES = ("note", "notes", "comment", "comments", "remark", "remarks")


def count_numeric(rows: Iterable[Row]) -> int:
    return sum(is_numeric(cell) for row in rows for cell in row.cells.values())


class Layout:
    """From the top: rows `above`, perhaps a `header`, and the `body`, which has the payoffs.

    From the left, the body's `filled_columns` are up to two `name_columns`, then `payoff_columns`.
    """

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        rows = _without_notes_column(sheet.rows)
        corner = _corner_row(rows)
        start = _first_with_payoffs(rows) if corner is None else corner + 1
        self.above, self.body = rows[:start], without_footnotes(rows[start:], is_numeric)
        self.filled_columns = sorted({column for row in self.body for column in row.cells})
        check_size(sheet.path, len(self.body) * len(self.filled_columns))
        self.has_corner = corner is not None
        self.header = self.above.pop() if self.has_corner else self._take_header()
        self.name_columns = self._columns_of_names()
        named = [c for c in self.header.cells if c > self.filled_columns[-1]] if self.header else []
        self.payoff_columns = self.filled_columns[len(self.name_columns) :] + named
        self.players = self._take_players()
        self.title = self.above[0].first.text if self.above and self.above[0].is_lone else ""

    def row_names(self) -> list[str]:
        columns = self.name_columns
        return [self._name(row.at(columns[-1])) if columns else "" for row in self.body]

    def column_names(self) -> list[str]:
        """One for each column or, where each payoff has a cell of its own, for every two."""
        header, columns = self.header, self.payoff_columns
        if not header:
            return [""] * len(columns)
        named = [column for column in columns if column in header.cells]
        if named == columns or (named[1:] and named == columns[::2] and len(columns) % 2 == 0):
            return [self._name(header.at(column)) for column in named]
        if self.sheet.separator and header.width == len(header.cells) == len(columns):
            return [self._name(cell) for cell in header.cells.values()]  # typed with no corner
        advice = "Give each column a name, or none."
        if self.sheet.separator == "," and len(columns) > 2:
            advice += ' In a file separated by commas, write a pair as (3, 1) or "3,1".'
        raise self.sheet.error(
            f"This row has {counted(len(named), 'name')} for {counted(len(columns), 'column')} "
            f"of payoffs. {advice}",
            header.at(next(column for column in columns if column not in named)),
        )

    def _take_header(self) -> Row | None:
        above, body, filled = self.above, self.body, self.filled_columns
        if self._starts_with_numbers_as_names():
            self.has_corner = not is_numeric(body[0].first)
            return body.pop(0)
        while len(above) > 1 and self._names_every_column(above[-2]):
            body.insert(0, above.pop())  # it is below the header, though it has no numbers
        if above and (not above[-1].is_lone or [above[-1].first.column] == filled[1:]):
            return above.pop()
        return None

    def _names_every_column(self, row: Row) -> bool:
        names = [row.at(column).text for column in self.filled_columns[1:]]
        is_close = row.number + 1 == self.above[-1].number
        return is_close and all(names) and len(set(names)) == len(names) > 1

    def _starts_with_numbers_as_names(self) -> bool:
        """Strategies may be prices, say. Then the corner is empty, or the rest are pairs."""
        (top, *rest), filled = self.body, self.filled_columns
        if not rest or len(filled) < 2 or any(map(may_be_pair, top.cells.values())):
            return False
        if any(filled[-1] in row.cells and not row.is_lone for row in self.above[-1:]):
            return False
        if filled[0] not in top.cells:
            return True
        sure = is_numeric(top.first) or self.sheet.separator not in ("", ",")
        return all((is_pair if sure else may_be_pair)(row.at(filled[-1])) for row in rest)

    def _columns_of_names(self) -> list[int]:
        """None; or the strategies' names; or the player's name and then those."""
        filled, header = self.filled_columns, self.header
        if header and self.has_corner:
            return [column for column in filled[:-1] if column <= header.first.column]
        if len(filled) > 2 and header and header.first.column > filled[1]:
            return filled[:2] if len(self._texts(filled[0])) == 1 else filled[:1]
        cells = [row.at(filled[0]) for row in self.body]
        if header and header.first.column > filled[0]:
            return filled[:-1][:1]
        pairs = all(is_pair(row.at(filled[-1])) for row in self.body)
        is_payoff = may_be_pair if pairs else is_numeric
        return [] if any(is_payoff(cell) or cell.fault for cell in cells) else filled[:-1][:1]

    def _take_players(self) -> list[str]:
        """From the corner or, as in a textbook, from over the columns and beside the rows."""
        if self.header and self.has_corner and (names := _players_in_corner(self.header.first)):
            return names
        if len(self.name_columns) > 1 and self.above and self.above[-1].is_lone:
            beside = self._texts(self.name_columns[-2])
            if len(beside) == 1 and self.above[-1].first.column >= self.payoff_columns[0]:
                return [*beside, self.above.pop().first.text]
        return []

    def _texts(self, column: int) -> set[str]:
        return {row.at(column).text for row in self.body} - {""}

    def _name(self, cell: Cell) -> str:
        if cell.fault:
            raise self.sheet.error(cell.fault, cell)
        return cell.text


def _without_notes_column(rows: list[Row]) -> list[Row]:
    last = max(max(row.cells) for row in rows)
    top, *below = (row.cells[last] for row in rows if last in row.cells)
    if heading_name(top.text) not in _NOTES or any(map(is_numeric, below)):
        return rows
    kept = ((row, {c: cell for c, cell in row.cells.items() if c < last}) for row in rows)
    return [row._replace(cells=cells) for row, cells in kept if cells]


def _players_in_corner(corner: Cell) -> list[str]:
    separators = [each for each in (CORNER_SEPARATOR, "\\", "/") if each in corner.text]
    if not separators or corner.fault or is_numeric(corner):
        return []
    return corner.text.split(separators[0], 1)


def _corner_row(rows: list[Row]) -> int | None:
    """A row that starts with 'Ann \\ Bob' is the header, whatever the names in it look like."""
    for index, row in enumerate(rows[:-1]):
        if row.is_lone:
            continue
        if CORNER_SEPARATOR in row.first.text:
            return index
        if not count_numeric([row]):
            if _players_in_corner(row.first) and count_numeric([rows[index + 1]]):
                return index
            continue
        # In a table without a header, 'In/Fight' is the name of a row.
        is_numbered = all(is_numeric(below.first) for below in rows[index + 1 :])
        return index if is_numbered and _players_in_corner(row.first) else None
    return None


def _first_with_payoffs(rows: list[Row]) -> int:
    start = next(index for index, row in enumerate(rows) if count_numeric([row]))
    last = max(rows[start].cells)
    # A spreadsheet may have made dates of a whole row of fractions.
    while start and rows[start - 1].at(last).fault:
        if rows[start - 1].number + 1 < rows[start].number:
            break
        start -= 1
    return start
