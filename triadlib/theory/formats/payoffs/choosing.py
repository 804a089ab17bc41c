"""Trying every layout on a sheet. It is read if exactly one fits, and else the doubt is named."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from triadlib.core.errors import FileError
from triadlib.core.words import quoted
from triadlib.spreadsheets.grid import MOST_CELLS, Sheet
from triadlib.theory.formats.payoffs.blocks import halves, two_blocks
from triadlib.theory.formats.payoffs.cells import is_numeric, is_pair, may_be_pair, payoffs
from triadlib.theory.formats.payoffs.grid import Grid, grid_of, table_rows
from triadlib.theory.formats.payoffs.layouts import (
    COLUMNS,
    ONE_CELL,
    ROWS,
    Reading,
    in_twos,
    one_cell,
)
from triadlib.theory.formats.payoffs.margins import Table, tables_in, texts
from triadlib.theory.formats.payoffs.names import (
    are_games,
    are_players,
    are_usual_strategies,
    head_payoffs,
)
from triadlib.theory.formats.payoffs.outcomes import outcomes

_NEEDS = {  # for a table that has nothing of the layout asked for
    "two columns": "two columns for each strategy, with any name above the first",
    "two rows": "two rows for each strategy, with any name beside the first",
    "blocks": "two matrices of one size, stacked or side by side",
    "outcomes": "a column for each player's strategy, and then one for each player's payoff",
}
_ODD = (
    "Its names do not suit the way that it fits: they may be players, or games, and not what they "
    "would be taken for. Give each strategy two columns, or each outcome a row; or else say:"
)


class Options(NamedTuple):
    """What the user said of the table."""

    layout: str | None
    names: str | None
    decimal: str | None

    @property
    def per_cell(self) -> int | None:
        """How many payoffs a cell holds."""
        return None if self.layout in (None, "outcomes") else 1 + (self.layout == "pairs")


def only_reading(sheet: Sheet, options: Options) -> Reading:
    fits: dict[tuple[object, ...], Reading] = {}
    misfits: list[tuple[float, Reading | FileError]] = []  # each with how far it is from fitting
    for reader, tables in _attempts(sheet, options):
        try:
            reading = reader()
        except FileError as error:
            misfits.append((_distance(tables) + 0.5, error))
            continue
        if reading and any(table.strays for table in reading.tables):
            misfits.append((_distance(reading.tables), reading))
        elif reading:
            fits.setdefault((reading.layout, *reading.payoffs), reading)
    readings = _likeliest(list(fits.values()))
    is_sure = [not _needs_asking(reading, options) for reading in readings]
    if is_sure == [True]:
        return readings[0]
    distance, closest = min(misfits, key=lambda misfit: misfit[0], default=(0, None))
    are_odd = bool(readings) and not options.layout and all(map(_is_odd, readings))
    if closest and not any(is_sure) and (distance < 1 or not are_odd):
        fault = _fault(sheet, closest, options)
        raise FileError(f"{fault} {_ways(readings, 'Or say what is meant:')}".strip())
    if readings:
        ways = _ways(readings, _ODD if are_odd else "Say what is meant:")
        raise sheet.error(f"It is not clear how this table is laid out. {ways}")
    needs = _NEEDS.get(options.layout or "", "one row of names at most, and one column")
    raise sheet.error(f"The table must have {needs}. Check it, and layout= and names=.")


def _attempts(
    sheet: Sheet, options: Options
) -> Iterator[tuple[Callable[[], Reading | None], list[Table]]]:
    """Each reader, on each cut of the sheet."""
    layout, asked = options.layout, options.layout is not None
    rows = table_rows(sheet)
    grid = grid_of(sheet, rows)
    has_pairs = _has_pairs(grid, options)
    if layout in (None, "outcomes"):
        yield partial(outcomes, grid, has_pairs, asked), []
    for table in tables_in(grid, has_pairs, options.names):
        if layout in (None, *ONE_CELL):
            kind = layout or ("pairs" if has_pairs else "zero-sum")
            yield partial(one_cell, table, kind, asked), [table]
        for axis, kind in ((ROWS, "two rows"), (COLUMNS, "two columns")):
            if layout in (None, kind) and not has_pairs:
                yield partial(in_twos, table, axis, asked), [table]
    if layout in (None, "blocks") and not has_pairs:
        for first, second, axis in halves(sheet, rows, options.names):
            yield partial(two_blocks, first, second, axis, asked), [first, second]


def _has_pairs(grid: Grid, options: Options) -> bool:
    """If so, a single number is a name. The last column tells, since it holds no row's name."""
    if options.per_cell:
        return options.per_cell == 2
    commas_part = not is_numeric(grid.rows[0][0]) and grid.sheet.separator in ("", ",")
    if options.decimal:
        commas_part = options.decimal == "."
    last = [row[-1] for row in grid.rows[1:] or grid.rows if is_numeric(row[-1])]
    return 2 * sum(map(may_be_pair if commas_part else is_pair, last)) > len(last)


def _distance(tables: list[Table]) -> int:
    """A cut that takes payoffs for names explains a fault worst."""
    return sum(table.strays + MOST_CELLS * table.is_doubtful for table in tables)


def _fault(sheet: Sheet, misfit: Reading | FileError, options: Options) -> FileError:
    if isinstance(misfit, FileError):
        return misfit
    try:
        payoffs(sheet, misfit.payoffs, options.decimal, options.per_cell)
    except FileError as error:
        return error
    stray = next(cell for cell in misfit.payoffs if not misfit.tables[0].is_payoff(cell))
    return sheet.error(f"{quoted(stray.text)} is unlike the other payoffs.", stray)


def _likeliest(readings: list[Reading]) -> list[Reading]:
    for is_unlikely in (_leaves_no_choice, _has_words_out_of_place):
        readings = [reading for reading in readings if not is_unlikely(reading)] or readings
    return readings


def _leaves_no_choice(reading: Reading) -> bool:
    return min(map(len, reading.strategies)) < 2


def _has_words_out_of_place(reading: Reading) -> bool:
    """Players where strategies belong, or the other way round."""
    if any(are_players(names) or head_payoffs(names) for names in reading.strategies):
        return True
    labels, first = texts(reading.labels), reading.tables[0]
    if not labels or are_players(labels):
        return False
    heads_outcomes = first.left > 1 and first.corner and all(texts(first.corner))
    return (
        are_usual_strategies(labels)
        or are_games(labels)
        or labels in reading.strategies
        or (reading.layout != "outcomes" and bool(heads_outcomes))
    )


def _is_odd(reading: Reading) -> bool:
    if reading.layout not in ONE_CELL:
        return _has_words_out_of_place(reading)
    # One may well vote for Ann or Bob. But beside four names, those may be a list of outcomes.
    fewer, more = sorted(reading.strategies, key=len)
    lists_outcomes = len(fewer) == 2 and len(more) > 3 and are_players(fewer)
    has_heads = any(map(head_payoffs, reading.strategies))
    return not reading.tables[0].has_pairs and (lists_outcomes or has_heads)


def _needs_asking(reading: Reading, options: Options) -> bool:
    """It fits, but so might a table of another kind with one slip in it."""
    table = reading.tables[0]
    if not options.layout and _is_odd(reading):
        return True
    if reading.layout == "outcomes":
        return False
    has_numbers = any(table.is_payoff(cell) for line in table.header + table.stub for cell in line)
    is_thin = has_numbers and _leaves_no_choice(reading) and not table.players_and_title()[0]
    return not options.names and (table.is_doubtful or is_thin)


def _ways(readings: list[Reading], request: str) -> str:
    """Each reading, with the arguments that choose it."""
    ways = {f'layout="{r.layout}"{_names_option(r)}': r for r in readings[:8]}
    if len(ways) < len(readings[:8]):
        return "Put an empty row or column between the two blocks, and only there."
    lines = [f"\n  {arguments}: {_in_words(reading)}" for arguments, reading in ways.items()]
    return "".join([request, *lines]) if lines else ""


def _names_option(reading: Reading) -> str:
    return "" if reading.layout == "outcomes" else f', names="{reading.tables[0].names}"'


def _in_words(reading: Reading) -> str:
    def some(names: list[str]) -> str:
        shown = ", ".join(map(quoted, names[:4])) + ", …" * (len(names) > 4)
        return shown if any(names) else "unnamed strategies"

    size = "×".join(str(len(names)) for names in reading.strategies)
    return f"a {size} game of {' against '.join(map(some, reading.strategies))}"
