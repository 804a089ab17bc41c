"""The tables, to and from spreadsheets. `docs/cove-tables.md` describes them."""

import re
import warnings
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from pathlib import Path

from triadlib.core.errors import FileError
from triadlib.core.files import FilePath
from triadlib.core.words import folded, listed, quoted
from triadlib.games.cove.rules.table_rows import COLUMNS
from triadlib.games.cove.rules.tables import TableError, Tables, Texts, cached_tables
from triadlib.spreadsheets.grid import Sheet
from triadlib.spreadsheets.records import HEADER_WITHIN, Record, read_records
from triadlib.spreadsheets.tables import SUFFIXES, check_template, read_sheets, write_table

_STANDINS = Path(__file__).with_name("standins")
_OTHER_SPREADSHEETS = (".ods", ".fods", ".xls", ".xlsb", ".numbers", ".gsheet", ".gnumeric")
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
        If a file cannot be read or has a fault. It names the cell, where there is one. So is a
        spreadsheet such as numbers.ods refused, if a stand-in would be played in its place.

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
    if path is None:
        return standins()
    readable, unread = _files_in(path)
    found: dict[str, list[Record]] = {}
    for table, records in _records_in(readable, encoding):
        if table in found:
            places = (each[0].sheet.place() for each in (found[table], records))
            raise FileError(f"{listed(places)} both hold the {table} table. Keep only one.")
        found[table] = records
    texts = standins()._texts | {t: _texts(records, COLUMNS[t]) for t, records in found.items()}
    given = {folded(name) for name, _ in texts["numbers"]}
    texts["numbers"] += tuple(row for row in standins()._texts["numbers"] if row[0] not in given)
    _check_unread(
        unread, own=[table for table in found if texts[table] != standins()._texts[table]]
    )
    if not found:
        raise FileError(
            f"{path} holds none of the tables {listed(COLUMNS)}. "
            "cove.write_tables(folder) writes them all, to be typed over."
        )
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
        What to write. By default, the stand-ins, which never replace a file.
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
    rows = {table: _rows(table, chosen) for table in COLUMNS}
    missing = [t for t in COLUMNS if tables is not None or not check_template(paths[t], rows[t])]
    try:
        target.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(f"The folder {folder} cannot be made: {error.strerror}.") from None
    for table in missing:
        write_table(paths[table], rows[table], title=table)


def _rows(table: str, tables: Tables) -> list[list[str | int]]:
    origins = {row[:-1]: row[-1] for row in _standin(table)}
    rows = [[*map(_cell, row), origins.get(row, "yours")] for row in tables._texts[table]]
    return [[*COLUMNS[table], "origin"], *rows]


def _cell(text: str) -> str | int:
    return int(text) if re.fullmatch(r"0|[1-9][0-9]{0,8}", text) else text


def _texts(records: list[Record], columns: tuple[str, ...]) -> Texts:
    return tuple(tuple(record.text(column, "") for column in columns) for record in records)


def _files_in(path: FilePath) -> tuple[list[Path], list[Path]]:
    """Those to read, and those that cannot be read but may hold a table."""
    if not (source := Path(path).expanduser()).is_dir():
        return [source], []
    # A spreadsheet program leaves files such as ~$shop.xlsx beside its own.
    files = [file for file in sorted(source.iterdir()) if file.name[0] not in ".~"]
    readable = [
        file
        for file in files
        if file.suffix.lower() in (*SUFFIXES, ".xlsm")
        or (file.suffix.lower() in (".txt", "") and _table_named(file) and file.is_file())
    ]
    return readable, [file for file in files if file.suffix.lower() in _OTHER_SPREADSHEETS]


def _table_named(file: Path) -> str | None:
    """'Numbers (1).csv.txt' is named for the numbers."""
    word = re.split(r"[\W_]", folded(file.name))[0]
    return word if word in COLUMNS else None


def _check_unread(files: list[Path], own: Collection[str]) -> None:
    """The owner's numbers must not give way to stand-ins in silence."""
    for file in files:
        cause = f"{file} is not read, as it is not .xlsx or CSV."
        table = _table_named(file)
        if not (table in own if table else own):
            raise FileError(f"{cause} Save it as one of those, or move it out of the folder.")
        warnings.warn(f"{cause} If it holds newer tables, save it as one of those.", stacklevel=3)


def _records_in(files: list[Path], encoding: str | None) -> Iterator[tuple[str, list[Record]]]:
    sheets = [
        sheet
        for file in files
        for sheet in read_sheets(file, headings=_HEADINGS, encoding=encoding)
    ]
    known = [(table, sheet) for sheet in sheets if (table := _table_on(sheet))]
    for table, sheet in known:
        yield (
            table,
            read_records(sheet.path, COLUMNS[table], sheet=sheet.name or None, encoding=encoding),
        )


def _table_on(sheet: Sheet) -> str | None:
    """The table that it is named for, or else the one whose columns it has most nearly."""
    title = folded(sheet.name or Path(sheet.path).name.split(".")[0])
    if title in COLUMNS and sheet.rows:
        return title
    rows = [{folded(c.text) for c in row.cells.values()} for row in sheet.rows[:HEADER_WITHIN]]
    share, _, table = max(
        (len(row & {*columns}) / len(columns), len(columns), table)
        for table, columns in COLUMNS.items()
        for row in rows or [set()]
    )
    return table if share > 0.5 else None
