"""Taking off what pandas and R add to a table when they save it."""

import re

from triadlib.spreadsheets.grid import Cell, Row
from triadlib.theory.formats.payoffs.cells import is_numeric


def without_index(lines: list[list[Cell]]) -> list[list[Cell]]:
    """Without the line that names the index, or an index beside the rows' own names."""
    if len(lines) < 3 or _is_ours(lines[0][0]):
        return lines
    if lines[3:] and _names_the_index(*lines[:3]):
        lines = lines[:2] + lines[3:]
    if has_index(lines) and lines[0][2:] and all(_is_word(line[1]) for line in lines):
        return [line[1:] for line in lines]
    return lines


def has_index(lines: list[list[Cell]]) -> bool:
    """Whether the first column only counts the rows: pandas does so from 0, and R from 1."""
    corner, *numbers = (line[0].text for line in lines)
    counts = ([str(n) for n in range(start, start + len(numbers))] for start in (0, 1))
    return not corner and numbers in counts


def as_it_was_typed(row: Row) -> Row:
    """pandas reads an empty heading as 'Unnamed: 2', and a second 'L' as 'L.1'."""
    if _is_ours(row.first):
        return row
    words = {cell.text for cell in row.cells.values() if _is_word(cell)}
    cells = {
        column: cell._replace(text=cell.text[:-2]) if _is_second(cell.text, words) else cell
        for column, cell in row.cells.items()
        if not re.fullmatch(r"Unnamed: \d+", cell.text)
    }
    return row._replace(cells=cells or row.cells)


def _is_second(text: str, words: set[str]) -> bool:
    return text.endswith(".1") and text[:-2] in words


def _is_ours(corner: Cell) -> bool:
    """We put the players there, and mean every name as it stands."""
    return "\\" in corner.text


def _names_the_index(outer: list[Cell], inner: list[Cell], line: list[Cell]) -> bool:
    """Under two rows of headings, pandas gives the name of the rows a line to itself."""
    repeats = len({cell.text for cell in outer[1:]}) < len(outer[1:])
    is_lone = _is_word(line[0]) and not any(cell.text for cell in line[1:])
    return repeats and is_lone and _is_word(inner[0])


def _is_word(cell: Cell) -> bool:
    return bool(cell.text) and not is_numeric(cell) and not cell.fault
