"""The tables, to and from spreadsheets. `docs/cove-tables.md` describes them."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

from triadlib.core.errors import FileError, TooLarge
from triadlib.core.files import FilePath
from triadlib.core.words import folded, listed, quoted
from triadlib.games.cove.rules.table_rows import COLUMNS
from triadlib.games.cove.rules.tables import TableError, Tables, Texts, cached_tables
from triadlib.spreadsheets.grid import Sheet
from triadlib.spreadsheets.records import HEADER_WITHIN, Record, read_records
from triadlib.spreadsheets.tables import SUFFIXES, read_sheets, write_table

_STANDINS = Path(__file__).with_name("standins")
_HEADINGS = sorted({column for columns in COLUMNS.values() for column in columns})


@cache
def _standin(table: str) -> Texts:
    """With the column that says where each row comes from."""
    columns = (*COLUMNS[table], "origin")
    return _texts(read_records(_STANDINS / f"{table}.csv", columns, encoding="utf-8"), columns)


@cache
def standins() -> Tables:
    texts = tuple(tuple(row[:-1] for row in _standin(table)) for table in COLUMNS)
    return cached_tables(texts, own=())


def tables_of(texts: Mapping[str, Texts]) -> Tables:
    """From the cells of every table, by its name."""
    own = tuple(table for table in COLUMNS if texts[table] != standins()._texts[table])
    return cached_tables(tuple(texts[table] for table in COLUMNS), own=own)


def checked_tables(tables: object) -> Tables:
    if not isinstance(tables, Tables | None):
        raise ValueError(f"tables must come from cove.load_tables(path), not be {quoted(tables)}.")
    return tables or standins()


def load_tables(path: FilePath | None = None, *, encoding: str | None = None) -> Tables:
    """Read your own numbers and cards, to take the place of the stand-ins.

    Each table is known by its name or its columns. For a table that is not there, and for a row
    that `numbers` lacks, the stand-in is used.

    Parameters
    ----------
    path : str or Path, optional
        A folder, a workbook or one CSV file. By default, nothing is read: all are stand-ins.
    encoding : str, optional
        That of every text file, such as "cp1252". By default it is detected.

    Returns
    -------
    Tables
        To be given as `tables=` to `new_game` and the others.

    Raises
    ------
    FileError
        If a file cannot be read or has a fault. It names the cell, where there is one.

    Examples
    --------
    >>> from pathlib import Path
    >>> from tempfile import TemporaryDirectory
    >>> from triadlib.games import cove
    >>> with TemporaryDirectory() as folder:
    ...     with Path(folder, "numbers.csv").open("w") as file:
    ...         print("name,value", file=file)
    ...         print("small red,5", file=file)
    ...     cove.load_tables(folder)
    <Cove tables: your own numbers>
    """
    found: dict[str, list[Record]] = {}
    for table, records in _records_in(path, encoding) if path is not None else ():
        if table in found:
            places = (each[0].sheet.place() for each in (found[table], records))
            raise FileError(f"{listed(places)} both hold the {table} table. Keep only one.")
        found[table] = records
    texts = standins()._texts | {t: _texts(records, COLUMNS[t]) for t, records in found.items()}
    given = {folded(name) for name, _ in texts["numbers"]}
    texts["numbers"] += tuple(row for row in standins()._texts["numbers"] if row[0] not in given)
    try:
        return tables_of(texts)
    except TableError as error:
        records = found[error.table]
        if error.row is None:
            raise records[0].sheet.error(str(error)) from None
        raise records[error.row].error(error.column, str(error)) from None


def write_tables(folder: FilePath, tables: Tables | None = None, *, suffix: str = ".csv") -> None:
    """Write each of the eleven tables as a file in a folder, to be typed over and loaded again.

    Parameters
    ----------
    folder : str or Path
        It is made if it is not there.
    tables : Tables, optional
        What to write. By default, the stand-ins, which are never written over an edited file.
    suffix : str, default ".csv"
        The kind of file, such as ".csv" or ".xlsx".

    Raises
    ------
    FileError
        If the files cannot be written, or the stand-ins would overwrite an edited one.

    Examples
    --------
    >>> from tempfile import TemporaryDirectory
    >>> from triadlib.games import cove
    >>> with TemporaryDirectory() as folder:
    ...     cove.write_tables(folder)
    ...     cove.load_tables(folder)
    <Cove tables: stand-ins>
    """
    chosen, suffix = checked_tables(tables), f".{str(suffix).lower().lstrip('.')}"
    if suffix not in SUFFIXES:
        raise FileError(f"The suffix must be {listed(SUFFIXES, 'or')}, not {quoted(suffix)}.")
    target = Path(folder).expanduser()
    if target.suffix.lower() in SUFFIXES:
        raise FileError(f"{folder} is a file's name. Name a folder: each table gets a file in it.")
    paths = {table: target / f"{table}{suffix}" for table in COLUMNS}
    for table, path in paths.items():
        if tables is None and path.is_file() and not _is_standin(table, path):
            raise FileError(
                f"{path} has been edited, and the stand-ins would overwrite it. "
                "Choose another folder, or delete the file first."
            )
    try:
        target.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(f"The folder {folder} cannot be made: {error.strerror}.") from None
    for table, path in paths.items():
        origins = {row[:-1]: row[-1] for row in _standin(table)}
        rows = [[*map(_cell, row), origins.get(row, "yours")] for row in chosen._texts[table]]
        write_table(path, [[*COLUMNS[table], "origin"], *rows], title=table)


def _cell(text: str) -> str | int:
    return int(text) if re.fullmatch(r"0|[1-9][0-9]{0,8}", text) else text


def _is_standin(table: str, path: Path) -> bool:
    columns = (*COLUMNS[table], "origin")
    try:
        return _texts(read_records(path, columns), columns) == _standin(table)
    except (FileError, TooLarge):
        return False


def _texts(records: list[Record], columns: tuple[str, ...]) -> Texts:
    return tuple(tuple(record.text(column, "") for column in columns) for record in records)


def _records_in(path: FilePath, encoding: str | None) -> Iterator[tuple[str, list[Record]]]:
    files = [Path(path).expanduser()]
    if files[0].is_dir():  # a spreadsheet program leaves files such as ~$shop.xlsx beside its own
        files = [file for file in sorted(files[0].iterdir()) if file.name[0] not in ".~"]
        files = [file for file in files if file.suffix.lower() in SUFFIXES]
    sheets = [
        sheet
        for file in files
        for sheet in read_sheets(file, headings=_HEADINGS, encoding=encoding)
    ]
    known = [(table, sheet) for sheet in sheets if (table := _table_on(sheet))]
    if not known:
        raise FileError(
            f"{path} holds none of the tables {listed(COLUMNS)}. "
            "cove.write_tables(folder) writes them all, to be typed over."
        )
    for table, sheet in known:
        yield (
            table,
            read_records(sheet.path, COLUMNS[table], sheet=sheet.name or None, encoding=encoding),
        )


def _table_on(sheet: Sheet) -> str | None:
    """The table that it is named for, or else the one whose columns it has most nearly."""
    title = folded(sheet.name or Path(sheet.path).stem)
    if title in COLUMNS and sheet.rows:
        return title
    rows = [{folded(c.text) for c in row.cells.values()} for row in sheet.rows[:HEADER_WITHIN]]
    share, _, table = max(
        (len(row & {*columns}) / len(columns), len(columns), table)
        for table, columns in COLUMNS.items()
        for row in rows or [set()]
    )
    return table if share > 0.5 else None
