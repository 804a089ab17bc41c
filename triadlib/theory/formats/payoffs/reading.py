"""A game from a spreadsheet."""

import re

import numpy as np

from triadlib.core.errors import FileError
from triadlib.core.words import folded, listed, quoted
from triadlib.spreadsheets.grid import Sheet
from triadlib.spreadsheets.tables import only_sheet
from triadlib.theory.formats.gambit_text import labels
from triadlib.theory.formats.payoffs.cells import cited, is_numeric, payoffs
from triadlib.theory.formats.payoffs.choosing import Options, only_reading
from triadlib.theory.formats.payoffs.grid import parted_by_spaces
from triadlib.theory.formats.payoffs.layouts import LAYOUTS, ONE_CELL, Reading
from triadlib.theory.formats.payoffs.margins import NAMES, texts
from triadlib.theory.formats.payoffs.names import are_reversed, player_in, summary_named
from triadlib.theory.matrix.game import MatrixGame


def checked_options(layout: object, names: object, decimal: object) -> Options:
    def checked(name: str, given: object, choices: tuple[str, ...]) -> str | None:
        spelled = {re.sub("[-_ ]", "", choice): choice for choice in choices}
        choice = spelled.get(re.sub("[-_ ]", "", folded(str(given))))
        if given is not None and choice is None:
            allowed = listed((f'"{each}"' for each in choices), "or")
            raise ValueError(f"{name} must be {allowed}, not {quoted(given)}.")
        return None if given is None else choice

    return Options(
        checked("layout", layout, LAYOUTS),
        checked("names", names, tuple(NAMES)),
        checked("decimal", decimal, (".", ",")),
    )


def read(sheets: list[Sheet], options: Options) -> MatrixGame:
    """The game on the one sheet that holds payoffs."""
    sheets = list(map(parted_by_spaces, sheets))
    cells = [[cell for row in sheet.rows for cell in row.cells.values()] for sheet in sheets]
    counts = [sum(map(is_numeric, each)) for each in cells]
    if not any(counts):
        if cell := next((cell for cell in cells[0] if cell.fault), None):
            raise sheets[0].error(cell.fault, cell)
        near = next((cell for cell in reversed(cells[0]) if re.search(r"\d", cell.text)), None)
        hint = f" Leave out units and words, as those of {cited(near)}." if near else ""
        raise FileError(
            f"{sheets[0].path} has no payoffs: no cell holds the likes of 3, 1/2 or (3, 1).{hint}"
        )
    least = min(3, max(counts))  # a sheet of notes may well have a number or two in it
    tables = [sheet for sheet, count in zip(sheets, counts, strict=True) if count >= least]
    sheet = only_sheet(tables, "numbers")
    return _game(sheet, only_reading(sheet, options), options)


def _game(sheet: Sheet, reading: Reading, options: Options) -> MatrixGame:
    strategies, first = reading.strategies, reading.payoffs[0]
    is_spaced = re.fullmatch(r"[^\s,;|(\[]+\s[^,;|]+", first.text)  # '3 1' may be two columns
    if is_spaced and sheet.separator and len(strategies[-1]) == 1 and not options.layout:
        raise sheet.error("Separate the columns by commas, semicolons or tabs.", first)
    has_one_cell = reading.layout in ONE_CELL or len(reading.tables[0].body[0]) == 1
    found = payoffs(
        sheet, reading.payoffs, options.decimal, options.per_cell if has_one_cell else 1
    )
    numbers = np.array(found, dtype=object).reshape(*map(len, strategies), -1)
    if len(strategies) == 2 and not reading.tables[0].has_pairs:  # we write pairs: all ours count
        numbers, rows = _without_summaries(numbers, strategies[0])
        numbers, columns = _without_summaries(numbers.swapaxes(0, 1), strategies[1])
        numbers, strategies = numbers.swapaxes(0, 1), [rows, columns]
    matrices = list(np.moveaxis(numbers, -1, 0))
    if reading.layout == "symmetric":
        matrices, strategies = [matrices[0], matrices[0].T], [max(strategies)] * 2
    players, title = _players_and_title(sheet, reading)
    return MatrixGame(
        *matrices,
        players=labels(players, "Player ") or None,
        strategies=[labels(names, "RC"[seat % 2]) for seat, names in enumerate(strategies)],
        title=title,
    )


def _without_summaries(numbers: np.ndarray, names: list[str]) -> tuple[np.ndarray, list[str]]:
    """A last row of sums or of maxima is no strategy, if that is what it holds."""
    kind = summary_named(names[-1]) if names[2:] else ""
    rest = numbers[:-1]
    if kind and (getattr(rest, kind)(axis=0) == numbers[-1]).all():
        return rest, names[:-1]
    return numbers, names


def _players_and_title(sheet: Sheet, reading: Reading) -> tuple[list[str], str]:
    table, owners = reading.tables[0], texts(reading.labels)
    players, title = table.players_and_title()
    if is_listed := reading.layout == "outcomes":
        players = texts(table.corner[-len(reading.strategies) :])
    elif reading.labels and table.grid.titles[:1] == reading.labels[:1]:
        title = ""  # it is the first block's
    if are_reversed(owners, players) or (is_listed and are_reversed(players, [])):
        raise sheet.error(
            f"The row player must come first, but the headings near {cited(reading.labels[0])} "
            "seem to begin with the column player. Swap the two, or rename them."
        )
    players = players or list(map(player_in, owners))
    is_usable = all(players) and len(set(players)) == len(reading.strategies)
    is_general = [folded(name)[:3] for name in players] == ["row", "col"]
    return players if is_usable and (table.has_clear_corner or not is_general) else [], title
