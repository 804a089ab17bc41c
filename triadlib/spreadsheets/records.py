"""A table whose columns have names: a deck of cards, or any other list of like things."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from triadlib.core.errors import FileError
from triadlib.core.files import FilePath
from triadlib.core.words import counted, folded, listed, nearest, quoted
from triadlib.spreadsheets.grid import (
    Cell,
    Row,
    Sheet,
    column_name,
    heading_name,
    may_group_thousands,
    plain_digits,
    without_footnotes,
)
from triadlib.spreadsheets.tables import only_sheet, read_sheets

HEADER_WITHIN = 200  # filled rows


@dataclass(frozen=True)
class Record:
    """One row below the header. Its cells are asked for by the names of their columns."""

    sheet: Sheet
    row: Row
    columns: dict[str, int]

    def text(self, column: str, default: str | None = None) -> str:
        """Without a default, the cell must be filled. A lone dash counts as empty."""
        cell = self._cell(column)
        if cell.fault:
            raise self.error(column, cell.fault)
        if cell.text.strip("-−–—"):
            return cell.text
        if default is None:
            raise self.error(
                column, "This cell is empty. Fill it in or, if the row is a note, start it with #."
            )
        return default

    def word(self, column: str, choices: Iterable[str]) -> str:
        """The choice that the cell names, letter case aside. Else its text, to be complained of."""
        text = self.text(column)
        return next((choice for choice in choices if folded(choice) == folded(text)), text)

    def number(self, column: str, default: int | None = None) -> int | Fraction:
        text = plain_digits(self.text(column, None if default is None else str(default)))
        for mark in ",." if self.sheet.separator == ";" else ",":
            if may_group_thousands(text, mark):
                raise self.error(
                    column,
                    f"In {quoted(text)}, {mark!r} could mark decimals or thousands. "
                    "Leave it out of thousands, or add a 0 to decimals.",
                )
        number = self.sheet.number(text, self._cell(column), column, self._comma_advice())
        return number.numerator if number.denominator == 1 else number

    def whole_number(self, column: str, default: int | None = None) -> int:
        number = self.number(column, default)
        if not isinstance(number, int):
            raise self.error(column, f"{quoted(self.text(column))} is not a whole number.")
        return number

    def place(self, column: str) -> str:
        return self.sheet.place(self._cell(column), column)

    def error(self, column: str, cause: str) -> FileError:
        return self.sheet.error(cause, self._cell(column), column)

    def _cell(self, column: str) -> Cell:
        return self.row.at(self.columns[column])

    def _comma_advice(self) -> str:
        """A row that is longer than others may have had its cells shifted by a bare comma."""
        longer = any(0 < row.width < self.row.width for row in self.sheet.rows[:HEADER_WITHIN])
        return _quote_advice(self.sheet) if longer and self.sheet.separator == "," else ""


def read_records(
    path: FilePath, columns: Sequence[str], *, sheet: str | None = None, encoding: str | None = None
) -> list[Record]:
    """The rows, at least one, under the header that has all these columns, given in lower case.

    Other columns, other sheets, titles and notes are passed over.
    """
    sheets = read_sheets(path, sheet=sheet, headings=columns, encoding=encoding)
    headers = [(page, *_likeliest_header(page, columns)) for page in sheets]
    if whole := [page for page, _, found in headers if len(found) == len(columns)]:
        only_sheet(whole, "a table with these columns")
    page, header, found = max(headers, key=lambda each: len(each[2]))
    _check_header(page, header, found, columns)
    places = {name: cells[0].column for name, cells in found.items()}
    records = [Record(page, row, places) for row in _body(page, header, places)]
    if not records:
        raise page.error(f"There is nothing below the header in row {header.number}.")
    return records


def _likeliest_header(sheet: Sheet, columns: Sequence[str]) -> tuple[Row, dict[str, list[Cell]]]:
    rows = ((row, _headings(row, columns)) for row in sheet.rows[:HEADER_WITHIN])
    return max(rows, key=lambda each: len(each[1]))


def _headings(row: Row, columns: Sequence[str]) -> dict[str, list[Cell]]:
    """The cells that name each column. 'Price (each):' will do, if none says just 'price'."""
    exactly: dict[str, list[Cell]] = {}
    loosely: dict[str, list[Cell]] = {}
    for cell in row.cells.values():
        exactly.setdefault(folded(cell.text[:200]), []).append(cell)
        loosely.setdefault(heading_name(cell.text), []).append(cell)
    return {name: cells for name in columns if (cells := exactly.get(name) or loosely.get(name))}


def _check_header(
    sheet: Sheet, header: Row, found: dict[str, list[Cell]], columns: Sequence[str]
) -> None:
    if len(found) < min(2, len(columns)):
        raise sheet.error(f"There is no header. One row must name the columns {listed(columns)}.")
    if missing := [name for name in columns if name not in found]:
        used = {cell for cells in found.values() for cell in cells}
        others = {cell.text[:200]: cell for cell in header.cells.values() if cell not in used}
        hints = [
            f" Column {column_name(others[close].column)} is headed {quoted(close)}: "
            f"did you mean {name!r}?"
            for name in missing
            for close in nearest(name, others, cutoff=0.6)
        ]
        are = "The column {} is" if len(missing) == 1 else "The columns {} are"
        raise sheet.error(
            f"{are.format(listed(map(repr, missing)))} missing from the header in row "
            f"{header.number}.{''.join(hints) or f' It must name {listed(columns)}.'}"
        )
    for name, (first, *again) in found.items():
        if again:
            cause = (
                f"Column {column_name(first.column)} is headed {name!r} too. Rename one of them."
            )
            raise sheet.error(cause, again[0])


def _body(sheet: Sheet, header: Row, places: dict[str, int]) -> list[Row]:
    rows = [
        row
        for row in sheet.rows
        if row.number > header.number
        and not row.cells.keys().isdisjoint(places.values())
        and not _is_comment(row, places)
        and any(folded(row.at(c).text) != folded(header.at(c).text) for c in places.values())
    ]
    rows = without_footnotes(rows)
    for row in rows:
        if header.width and max(row.cells) > header.width:
            raise sheet.error(
                f"This row has {counted(max(row.cells), 'cell')}, but the header has "
                f"{header.width}.{_quote_advice(sheet)}",
                row.cells[max(row.cells)],
            )
    return rows


def _is_comment(row: Row, places: dict[str, int]) -> bool:
    """'# Businesses' is. A row that is mostly filled and starts with '#1' is not."""
    filled = len(row.cells.keys() & places.values())
    return row.first.text.startswith("#") and not row.first.fault and 2 * filled <= len(places)


def _quote_advice(sheet: Sheet) -> str:
    return f' A cell that holds {sheet.separator!r} must be in quotes: "a{sheet.separator} b".'
