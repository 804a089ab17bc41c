"""The one way in and out for users' tables, as CSV or xlsx. `records.py` builds on it."""

import os
import re
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from triadlib.core.errors import FileError, TooLarge
from triadlib.core.files import FilePath, decode, read_bytes, write_bytes
from triadlib.core.words import folded, listed, quoted
from triadlib.spreadsheets import delimited, workbooks
from triadlib.spreadsheets.grid import MOST_BYTES, MOST_CHARACTERS, Sheet, check_size

SUFFIXES = (".csv", ".tsv", ".xlsx")

_OTHER_FILES = {  # by how they begin
    rb"\xd0\xcf\x11\xe0": "an old Excel file (.xls) or one with a password",
    rb"%PDF-": "a PDF",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "a picture",
    rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a": "a packed file",
    rb"\{\\rtf": "a rich-text document",
    rb"(?i)(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table)": "a web page or XML",
    rb'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:': "JSON",
}
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def read_sheets(
    path: FilePath,
    *,
    sheet: str | None = None,
    headings: Collection[str] = (),
    encoding: str | None = None,
) -> list[Sheet]:
    """The sheets that hold anything, or only the one named. The content tells the format."""
    content = read_bytes(path, MOST_BYTES)
    if kind := _other_kind(content):
        raise FileError(f"{path} is {kind}, which is not read. Save the table as .xlsx or CSV.")
    if content.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        sheets = workbooks.read(content, path)
    else:
        sheets = [delimited.read(decode(content, path, encoding), path, headings)]
    if not any(found.rows for found in sheets):
        raise FileError(f"{path} is empty.")
    if sheet is not None:
        return [_sheet_named(sheets, sheet)]
    if len(sheets) == 1:
        sheets[0].name = ""  # errors need not name it
    return sheets


def only_sheet(sheets: Sequence[Sheet], what: str) -> Sheet:
    """Which of two tables is meant is not for us to guess."""
    if len(sheets) > 1:
        raise FileError(
            f"{sheets[0].path} has {what} on each of the sheets {_names(sheets)}. "
            f"Choose one, as in sheet={sheets[0].name!r}."
        )
    return sheets[0]


def write_table(path: FilePath, rows: Iterable[Sequence[str | int]], *, title: str) -> None:
    """Write in the format that the name ends in. `title` names the sheet of a workbook."""
    suffix, table = Path(path).suffix.lower(), list(rows)
    if suffix not in SUFFIXES:
        raise FileError(f"{path} cannot be written: end its name in {listed(SUFFIXES, 'or')}.")
    texts = [str(value) for row in table for value in row if value != ""]
    check_size(path, len(texts))
    for text in texts:
        if len(text) > MOST_CHARACTERS or _UNWRITABLE.search(text):
            raise FileError(
                f"{path} cannot be written: a cell holds no control characters, and at most "
                f"{MOST_CHARACTERS:,} others. Change {quoted(text)}."
            )
    if suffix == ".xlsx":
        try:
            content = workbooks.written(table, title)
        except OSError as error:
            raise FileError(
                f"{path} cannot be written: {error.strerror or error}. A workbook is put together "
                "in the system's folder for temporary files, which needs room too."
            ) from error
    else:
        separator = "\t" if suffix == ".tsv" else ","
        content = delimited.written(table, separator)
        if _other_kind(content):  # a title such as <table>
            content = delimited.written(table, separator, quote_all=True)
    write_bytes(path, content, MOST_BYTES)


def write_template(path: FilePath, rows: Sequence[Sequence[str | int]], *, title: str) -> None:
    """Write a table to be typed over, unless it is there already: see `check_template`."""
    if not check_template(path, rows):
        write_table(path, rows, title=title)


def check_template(path: FilePath, rows: Sequence[Sequence[str | int]]) -> bool:
    """Whether the template is there already. A file that holds anything else raises an error.

    A notebook's cell is often run again. Even an equal file is best left alone, as it may have
    colours, comments or hidden sheets.
    """
    target = Path(path).expanduser()
    if not os.path.isfile(target) or not target.stat().st_size:
        return False
    wanted = [[str(value) for value in row if value != ""] for row in rows]
    with suppress(FileError, TooLarge):
        sheets = read_sheets(path, headings=wanted[0])
        found = [[cell.text for cell in row.cells.values()] for s in sheets for row in s.rows]
        if found == wanted:
            return True
    raise FileError(
        f"{path} exists and has been edited, and the template would overwrite what is in it. "
        "Choose another name, or delete the file first."
    )


def _other_kind(content: bytes) -> str:
    return next(
        (kind for start, kind in _OTHER_FILES.items() if re.match(start, content[:1000])), ""
    )


def _sheet_named(sheets: list[Sheet], name: str) -> Sheet:
    if sheets[0].separator:
        raise sheets[0].error("A text file has no sheets. Leave sheet= out.")
    for sheet in sheets:
        if folded(sheet.name) == folded(str(name)):
            return sheet
    raise FileError(f"{sheets[0].path} has no sheet {quoted(name)} to read, only {_names(sheets)}.")


def _names(sheets: Sequence[Sheet]) -> str:
    return listed(quoted(sheet.name) for sheet in sheets[:20])
