"""A small reader for each layout of a payoff table. `blocks.py` and `outcomes.py` have two more.

A reader looks at names and gaps, and leaves the numbers for later. It gives `None` if the table is
not of its kind, and raises `FileError` if it is, but has a fault. `asked` means that the user named
the layout, so that the table need not show it.
"""

from itertools import cycle
from typing import NamedTuple

from triadlib.core.words import listed, quoted
from triadlib.spreadsheets.grid import Cell
from triadlib.theory.formats.gambit_text import label
from triadlib.theory.formats.payoffs.cells import cited
from triadlib.theory.formats.payoffs.grid import Line, gaps
from triadlib.theory.formats.payoffs.margins import Table, texts
from triadlib.theory.formats.payoffs.names import are_players, strategies_and_owners, summary_named

ROWS, COLUMNS = 0, 1  # the axes of a table, which are also the players' seats
ONE_CELL = ("pairs", "zero-sum", "symmetric")
LAYOUTS = (*ONE_CELL, "two columns", "two rows", "blocks", "outcomes")
_CHOOSE = f"Or say how to read the table, with layout= one of {listed(map(repr, LAYOUTS), 'or')}."


class Reading(NamedTuple):
    """One way to take a table."""

    layout: str
    tables: list[Table]
    strategies: list[list[str]]  # with "" where there is no name
    payoffs: Line  # outcome by outcome, and in each the first player's first
    labels: Line  # any cells that say whose payoffs are whose


def one_cell(table: Table, layout: str, asked: bool) -> Reading | None:
    """A cell for each outcome: a pair, or the row player's payoff."""
    if any(len(margin.lines) > 1 for margin in table.margins):
        return None
    strategies = [strategies_of(table, axis, asked) for axis in (ROWS, COLUMNS)]
    rows, columns = strategies
    if layout == "symmetric" and (len(rows) != len(columns) or _differ(rows, columns)):
        raise table.grid.sheet.error(
            "A symmetric game has the same strategies, in the same order, on top and on the left. "
            f"This table has {_in_words(rows, 'rows')}, and {_in_words(columns, 'columns')}."
        )
    return Reading(layout, [table], strategies, [cell for row in table.body for cell in row], [])


def in_twos(table: Table, axis: int, asked: bool) -> Reading | None:
    """Two rows or columns to a strategy. Its name is at the first, and the players' may follow."""
    _, lines, edge = table.margins[axis]
    count, odd = divmod(len(edge), 2)
    shows_twos = count > 1 and lines and not any(index % 2 for index in gaps(edge))
    if odd or not (asked or shows_twos) or table.margins[1 - axis].lines[1:]:
        return None
    if len(lines) == 1 and (parts := strategies_and_owners(texts(lines[0]))):
        split = list(zip(lines[0], parts, strict=True))
        lines = [[cell._replace(text=part[n]) for cell, part in split] for n in (0, 1)]
    inner = texts(lines[-1]) if lines else []
    has_labels = bool(lines[1:] or (inner and inner == inner[:2] * count and are_players(inner)))
    names = _one_name_to_two(lines[0], asked) if len(lines) > has_labels else []
    if names is None or lines[2:]:
        return None
    labels = lines[-1][:2] if has_labels else []
    for cell, first in zip(lines[-1] if labels else [], cycle(labels)):
        if cell.text != first.text:
            cause = f"This should repeat {cited(first)}: the two players take turns."
            raise table.grid.sheet.error(cause, cell)
    doubled = _checked(table, names, axis) or [""] * count
    other = strategies_of(table, 1 - axis, asked)
    if axis == ROWS:
        payoffs = woven(table.body[::2], table.body[1::2])
        return Reading("two rows", [table], [doubled, other], payoffs, labels)
    payoffs = [cell for row in table.body for cell in row]
    return Reading("two columns", [table], [other, doubled], payoffs, labels)


def strategies_of(table: Table, axis: int, asked: bool) -> list[str]:
    """One to each row or column. A gap among them may part two players' payoffs."""
    margin = table.margins[axis]
    names, count = margin.lines[0] if margin.lines else [], len(margin.edge)
    strategies = _checked(table, names, axis, may_rename=asked) or [""] * count
    found = gaps(margin.edge)
    parts_evenly = count % 2 == 0 and found in ([count // 2], list(range(2, count, 2)))
    ends_apart = found == [count - 1] and not summary_named(strategies[-1])  # workings, perhaps
    if found and not asked and (parts_evenly or ends_apart or not names):
        noun = ("row", "column")[axis]
        cause = f"There is an empty {noun} before this cell, inside the table. Remove it. {_CHOOSE}"
        raise table.grid.sheet.error(cause, margin.edge[found[0]])
    return strategies


def woven(first: list[Line], second: list[Line]) -> Line:
    """Two players' matrices, outcome by outcome."""
    rows = zip(first, second, strict=True)
    return [cell for a, b in rows for pair in zip(a, b, strict=True) for cell in pair]


def _one_name_to_two(line: Line, asked: bool) -> Line | None:
    if all(b.text in ("", a.text) for a, b in zip(line[::2], line[1::2], strict=True)):
        return line[::2]
    half = len(line) // 2
    return line[:half] if asked and not any(texts(line[half:])) else None  # L,R over 3,3,0,5


def _checked(table: Table, names: Line, axis: int, may_rename: bool = False) -> list[str]:
    sheet, noun, seen = table.grid.sheet, ("row", "column")[axis], dict[str, Cell]()
    for cell in names:
        if cell.fault:
            raise sheet.error(cell.fault, cell)
        if may_rename:
            continue
        if not cell.text:
            typed = ' In a file separated by commas, write a pair as (3, 1) or "3,1".'
            advice = typed if sheet.separator == "," and axis == COLUMNS else ""
            cause = f"This {noun} has no name, though others do. Name each, or none.{advice}"
            raise sheet.error(f"{cause} {_CHOOSE}", cell)
        if (first := seen.setdefault(label(cell.text), cell)) is not cell:
            raise sheet.error(f"This repeats the name {cited(first)}. Rename one. {_CHOOSE}", cell)
    return texts(names)


def _differ(rows: list[str], columns: list[str]) -> bool:
    return any(rows) and any(columns) and rows != columns


def _in_words(names: list[str], noun: str) -> str:
    return f"the {noun} {listed(map(quoted, names[:10]))}" if any(names) else f"{len(names)} {noun}"
