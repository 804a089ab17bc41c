"""The rectangle of a sheet that holds the table, apart from the titles and notes around it."""

import re
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from triadlib.spreadsheets.grid import Cell, Row, Sheet, check_size, heading_name, without_footnotes
from triadlib.theory.formats.payoffs.cells import is_numeric, is_pair
from triadlib.theory.formats.payoffs.exports import as_it_was_typed, without_index
from triadlib.theory.formats.payoffs.names import are_players, summary_named

Line = list[Cell]  # part of a row or of a column

CORNER_SEPARATOR = " \\ "  # between the players' names, in the top left cell
_NOTES = ("note", "notes", "comment", "comments", "remark", "remarks")
_PAIRS_IN_A_ROW = re.compile(r"\d ?[)\]] *[(\[] ?[-+−.\d]")
_WORD = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|[^\s(\[]+|\S")


class Grid(NamedTuple):
    """Empty rows and columns are left out. The cells keep their places, so gaps can be seen."""

    sheet: Sheet
    titles: list[Cell]
    rows: list[Line]


def table_rows(sheet: Sheet) -> list[Row]:
    """Without the notes below and beside."""
    rows = list(sheet.rows)
    header = next((index for index, row in enumerate(rows) if not row.is_lone), 0)
    rows[header] = as_it_was_typed(rows[header])
    return without_footnotes(_without_notes_column(rows), is_numeric)


def parted_by_spaces(sheet: Sheet) -> Sheet:
    """'(3,3) (0,5)' is two cells, though the file's reader cut it at its commas."""
    joint = sheet.separator or " "
    lines = {row.number: joint.join(c.text for c in row.cells.values()) for row in sheet.rows}
    last = next(filter(_PAIRS_IN_A_ROW.search, reversed(lines.values())), "")
    if not last or any(is_pair(cell) for row in sheet.rows for cell in row.cells.values()):
        return sheet
    width, rows, count = len(_WORD.findall(last)), [], 0
    for number, line in lines.items():
        words = _WORD.findall(line)
        if not _PAIRS_IN_A_ROW.search(line) and not 0 <= width - len(words) <= 1:
            words = [line]  # a title or a note
        check_size(sheet.path, count := count + len(words))
        cells = {column: Cell(number, column, word) for column, word in enumerate(words, 1)}
        rows.append(Row(number, cells, len(cells)))
    return replace(sheet, rows=rows)


def grid_of(sheet: Sheet, rows: list[Row]) -> Grid:
    """At least one of the rows must hold a number."""
    start = _first_row_of_table(rows)
    columns = sorted({column for row in rows[start:] for column in row.cells})
    check_size(sheet.path, (len(rows) - start) * len(columns))
    lines = [[row.at(column) for column in columns] for row in rows[start:]]
    if lines[1:] and _lacks_corner(rows[start], rows[start + 1]) and not lines[0][-1].text:
        lines[0] = [lines[0][-1], *lines[0][:-1]]
    titles = [row.first for row in rows[:start] if row.is_lone]
    return Grid(sheet, titles, _without_both_summaries(without_index(lines)))


def gaps(line: Line) -> list[int]:
    """Which cells have an empty row or column before them. Even spacing makes no gap."""
    steps = [b.row - a.row + b.column - a.column for a, b in pairwise(line)]
    least = min(steps, default=1)
    return [index for index, step in enumerate(steps, 1) if step > least]


def has_number(row: Row) -> bool:
    return any(map(is_numeric, row.cells.values()))


def _first_row_of_table(rows: list[Row]) -> int:
    for index, row in enumerate(rows[:-1]):
        if not row.is_lone and CORNER_SEPARATOR in row.first.text:
            return index  # whatever the title above it looks like
        if not row.is_lone and has_number(row):
            break
    payoffs = [row for row in rows if has_number(row) and not _is_field(row)] or rows
    left, right = min(min(r.cells) for r in payoffs), max(max(r.cells) for r in payoffs)
    for index, (row, below) in enumerate(pairwise(rows)):
        if has_number(row) and not _is_field(row):
            return index
        if row.is_lone and not _is_title(row, below, payoffs[-1], left):
            return index
        if not row.is_lone and not _is_note(row, below, left, right):
            return index
    return len(rows) - 1


def _is_title(row: Row, below: Row, last: Row, left: int) -> bool:
    """A lone cell is, unless it stands where the name of a column of payoffs would."""
    if not (has_number(below) and below.first.column == left < row.first.column):
        return True
    if len(below.cells) <= 2:
        return list(below.cells)[1:] != [row.first.column]
    return is_numeric(last.first) or below.number > row.number + 1 or are_players([row.first.text])


def _is_note(row: Row, below: Row, left: int, right: int) -> bool:
    """Such as 'Saved, 2 January', above the header. The payoffs' rows span `left` to `right`."""
    first, last = min(row.cells), max(row.cells)
    is_solid = len({cell.text for cell in row.cells.values()}) == last - first + 1
    is_apart = last < right or below.number > row.number + 1
    is_wordy = _is_field(below) or not (below.is_lone or has_number(below))
    return is_solid and is_apart and first <= left and (is_wordy or below.first.column > left)


def _is_field(row: Row) -> bool:
    """Such as 'Week:, 3'."""
    return len(row.cells) == 2 and row.first.text.endswith(":")


def _without_both_summaries(lines: list[Line]) -> list[Line]:
    """Where a column of minima meets a row of maxima, the cell is empty."""
    last = lines[-1]
    has_row = lines[2:] and not last[-1].text and any(summary_named(c.text) for c in last[:2])
    if has_row and last[2:] and any(summary_named(line[-1].text) for line in lines[:2]):
        return [line[:-1] for line in lines[:-1]]
    return lines


def _lacks_corner(header: Row, below: Row) -> bool:
    """As R writes a table, and people type it: the header is one cell shorter than the rest."""
    if not 0 < header.width == len(header.cells) == below.width - 1:
        return False
    is_payoff = is_pair if is_pair(below.at(below.width)) else is_numeric
    return not any(map(is_payoff, [below.at(1), *header.cells.values()]))


def _without_notes_column(rows: list[Row]) -> list[Row]:
    last = max(max(row.cells) for row in rows)
    top, *below = (row.cells[last] for row in rows if last in row.cells)
    if heading_name(top.text) not in _NOTES or any(map(is_numeric, below)):
        return rows
    kept = ((row, {c: cell for c, cell in row.cells.items() if c < last}) for row in rows)
    return [row._replace(cells=cells) for row, cells in kept if cells]
