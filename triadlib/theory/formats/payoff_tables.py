"""A two-player game in a spreadsheet."""

import re

import numpy as np

from triadlib.core.errors import FileError
from triadlib.core.files import FilePath
from triadlib.spreadsheets.grid import Sheet, check_size, heading_name, number_text
from triadlib.spreadsheets.tables import only_sheet, write_table
from triadlib.theory.formats.gambit_text import labels
from triadlib.theory.formats.payoff_cells import payoffs
from triadlib.theory.formats.payoff_layout import CORNER_SEPARATOR, Layout, count_numeric
from triadlib.theory.matrix.game import MatrixGame

_TOTALS = ("total", "totals", "sum")


def read(sheets: list[Sheet], decimal: str | None) -> MatrixGame:
    """The game on the one sheet that holds payoffs."""
    counts = [count_numeric(sheet.rows) for sheet in sheets]
    if not any(counts):
        faults = (c for row in sheets[0].rows for c in row.cells.values() if c.fault)
        if cell := next(faults, None):
            raise sheets[0].error(cell.fault, cell)
        raise FileError(
            f"{sheets[0].path} has no payoffs: no cell holds the likes of 3, 1/2 or (3, 1)."
        )
    least = min(3, max(counts))  # a sheet of notes may well have a number or two in it
    tables = [sheet for sheet, count in zip(sheets, counts, strict=True) if count >= least]
    return _game(only_sheet(tables, "numbers"), decimal)


def write(game: MatrixGame, path: FilePath) -> None:
    if len(game.players) != 2:
        raise FileError(
            f"{path} cannot be written: a spreadsheet is for two players, and this game has "
            f"{len(game.players)}. End the name in .nfg."
        )
    check_size(path, (game.shape[0] + 1) * (game.shape[1] + 1))
    row_names, column_names = map(labels, game.strategies)
    rows = [[game.title]] if game.title.strip() else []
    rows.append([CORNER_SEPARATOR.join(labels(game.players, "Player ")), *column_names])
    for name, row_payoffs, column_payoffs in zip(row_names, *game.payoffs, strict=True):
        cells = zip(map(number_text, row_payoffs), map(number_text, column_payoffs), strict=True)
        rows.append([name, *(f"({a}, {b})" for a, b in cells)])
    write_table(path, rows, title="Payoffs")


def _game(sheet: Sheet, decimal: str | None) -> MatrixGame:
    layout = Layout(sheet)
    row_names, column_names = layout.row_names(), layout.column_names()
    cells = [row.at(column) for row in layout.body for column in layout.payoff_columns]
    is_spaced = re.fullmatch(r"[^\s,;|(\[]+\s[^,;|]+", cells[0].text)
    # '3 1' may be two columns.
    if is_spaced and sheet.separator and len(layout.payoff_columns) == 1:
        raise sheet.error("Separate the columns by commas, semicolons or tabs.", cells[0])
    numbers = np.array(payoffs(sheet, cells, decimal), dtype=object)
    numbers = numbers.reshape(len(row_names), len(column_names), -1)
    if numbers.shape[-1] > 2:
        raise sheet.error("This column has pairs of payoffs, but no name above it.", cells[1])
    if _ends_in_totals(numbers, row_names):
        numbers, row_names = numbers[:-1], row_names[:-1]
    if _ends_in_totals(numbers.swapaxes(0, 1), column_names):
        numbers, column_names = numbers[:, :-1], column_names[:-1]
    return MatrixGame(
        *np.moveaxis(numbers, -1, 0),
        players=labels(layout.players, "Player ") or None,
        strategies=[labels(row_names, "R"), labels(column_names, "C")],
        title=layout.title,
    )


def _ends_in_totals(numbers: np.ndarray, names: list[str]) -> bool:
    """A spreadsheet's sums are no strategy. We write pairs, so ours never count as sums."""
    if len(names) < 2 or numbers.shape[-1] > 1 or heading_name(names[-1]) not in _TOTALS:
        return False
    return bool((numbers[:-1].sum(axis=0) == numbers[-1]).all())
