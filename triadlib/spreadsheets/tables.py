"""The one way in and out for users' tables, as CSV or xlsx. `records.py` builds on it."""

import re
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from triadlib.core.errors import FileError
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
    for start, kind in _OTHER_FILES.items():
        if re.match(start, content[:1000]):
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
        content = workbooks.written(table, title)
    else:
        content = delimited.written(table, "\t" if suffix == ".tsv" else ",")
    write_bytes(path, content, MOST_BYTES)


def _sheet_named(sheets: list[Sheet], name: str) -> Sheet:
    if sheets[0].separator:
        raise sheets[0].error("A text file has no sheets. Leave sheet= out.")
    for sheet in sheets:
        if folded(sheet.name) == folded(str(name)):
            return sheet
    raise FileError(f"{sheets[0].path} has no sheet {quoted(name)} to read, only {_names(sheets)}.")


def _names(sheets: Sequence[Sheet]) -> str:
    return listed(quoted(sheet.name) for sheet in sheets[:20])
