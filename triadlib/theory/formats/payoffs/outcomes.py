"""The layout with a row for each outcome: every player's strategy, and then the payoffs."""

from itertools import product

from triadlib.core.errors import FileError
from triadlib.core.words import clipped
from triadlib.theory.formats.gambit_text import label
from triadlib.theory.formats.payoffs.cells import is_numeric, is_pair
from triadlib.theory.formats.payoffs.exports import has_index
from triadlib.theory.formats.payoffs.grid import Grid, Line
from triadlib.theory.formats.payoffs.layouts import Reading
from triadlib.theory.formats.payoffs.margins import Table, texts
from triadlib.theory.formats.payoffs.names import head_payoffs, mentions_payoff
from triadlib.theory.matrix.parsing import MOST_PLAYERS


def outcomes(grid: Grid, has_pairs: bool, asked: bool) -> Reading | None:
    """Two players' payoffs may share a column, as pairs or in a zero-sum game."""
    top = int(not is_numeric(grid.rows[0][-1]) and len(grid.rows) > 1)
    index = int(top and has_index(grid.rows))
    width = len(grid.rows[0]) - index
    if width != 3 and (has_pairs or width not in range(4, 2 * MOST_PLAYERS + 1, 2)):
        return None
    if top and [*map(mentions_payoff, texts(grid.rows[0]))] == [False, True] * (width // 2):
        grid = grid._replace(rows=[row[::2] + row[1::2] for row in grid.rows])  # Ann, her payoff
    table = Table(grid, top, index + max(2, width // 2), has_pairs)
    if any(is_pair(cell) or cell.fault for line in table.stub for cell in line):
        return None
    chosen = [_filled_down(line) for line in table.stub[index:]]
    strategies = [list(dict.fromkeys(line)) for line in chosen]
    names_recur = all(1 < len(names) < len(table.body) for names in strategies)
    if not all(map(all, strategies)) or not (asked or names_recur):
        return None
    try:
        payoffs = _in_order(table, list(zip(*chosen, strict=True)), strategies)
    except FileError:
        is_headed = top and head_payoffs(texts(grid.rows[0]))
        if asked or is_headed or not any(map(is_numeric, table.stub[-1])):
            raise
        return None  # numbers recur in many a matrix
    return Reading("outcomes", [table], strategies, payoffs, table.header[0] if top else [])


def _in_order(table: Table, listed: list[tuple[str, ...]], strategies: list[list[str]]) -> Line:
    """The payoffs, if each outcome is listed once."""
    sheet, rows = table.grid.sheet, dict[tuple[str, ...], Line]()
    for outcome, cells in zip(listed, table.body, strict=True):
        if (first := rows.setdefault(outcome, cells)) is not cells:
            cause = f"The outcome {clipped(outcome)} is in row {first[0].row} too. List it once."
            raise sheet.error(cause, cells[0])
    for outcome in product(*strategies):
        if outcome not in rows:
            raise sheet.error(f"The outcome {clipped(outcome)} has no row. Add one.")
    return [cell for outcome in product(*strategies) for cell in rows[outcome]]


def _filled_down(line: Line) -> list[str]:
    """A pivot table gives a strategy's name only where it changes."""
    name = ""
    return [name := label(cell.text) or name for cell in line]
