"""Tables in .xlsx workbooks. openpyxl is loaded only when one is read or written."""

import io
import re
import warnings
import zipfile
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from datetime import date, time, timedelta
from decimal import Decimal
from fractions import Fraction
from math import isfinite
from typing import Any

from triadlib.core.errors import FileError, TooLarge
from triadlib.core.files import FilePath
from triadlib.core.words import tidied
from triadlib.spreadsheets.grid import MOST_CELLS, Cell, Row, Sheet, check_size

MOST_UNPACKED = 20_000_000
MOST_AREA = 5_000_000  # cells up to the last one of each row that is filled or formatted

SAVE_AGAIN = "Open it in a spreadsheet program, and save it as .xlsx or as CSV."
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')


def read(content: bytes, path: FilePath) -> list[Sheet]:
    """The sheets that are not hidden. Each is named, even if it is the only one."""
    try:
        _check_archive(content, path)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of styles and extensions, which play no part here
            return _sheets(content, path)
    except (FileError, TooLarge, ImportError):
        raise
    except Exception as error:  # openpyxl has no error of its own: a damaged part raises anything
        raise FileError(f"{path} is a damaged workbook, or is cut short. {SAVE_AGAIN}") from error


def written(rows: Sequence[Sequence[str | float | Decimal]], title: str) -> bytes:
    from openpyxl import Workbook

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = title
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            # A spreadsheet would round a number of more than 15 digits, and has no infinity.
            is_number = isinstance(value, int | float | Decimal) and -(10**15) < value < 10**15
            cell = sheet.cell(number, column, value if is_number else str(value) or None)
            if not is_number:
                cell.data_type = "s"  # never a formula
                cell.number_format = "@"  # nor when edited; and 1/2 typed here is no date
            size = sheet.column_dimensions[cell.column_letter]
            size.width = max(size.width, min(len(str(value)) + 3, 50))
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def _check_archive(content: bytes, path: FilePath) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        names = archive.namelist()
        # zipfile unpacks no more than the size that a part claims, so the claims can be trusted.
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
            raise TooLarge(
                f"{path} unpacks to more than the limit of {MOST_UNPACKED / 1e6:g} MB. "
                "Copy the table alone into a new workbook."
            )
    if "content.xml" in names:
        raise FileError(f"{path} is an OpenDocument file (.ods), which is not read. {SAVE_AGAIN}")
    if "xl/workbook.bin" in names or any(name.endswith(".iwa") for name in names):
        raise FileError(f"{path} is an .xlsb or Numbers file, which is not read. {SAVE_AGAIN}")
    if not any(name.startswith("xl/") for name in names):
        raise FileError(f"{path} is a zip archive or a document, not a table. Give .xlsx or CSV.")


def _sheets(content: bytes, path: FilePath) -> list[Sheet]:
    # A workbook stores each formula with its last result, and openpyxl gives one or the other.
    formulas = {
        (page.title, cell.row, cell.column)
        for page, cell in (_stored(content, path, results=False) if _has_formulas(content) else ())
        if cell.data_type == "f"
    }
    found: dict[Any, dict[int, Row]] = {}
    for page, stored in _stored(content, path, results=True):
        cell = _cell(stored, (page.title, stored.row, stored.column) in formulas)
        if cell.text or cell.fault:
            rows = found.setdefault(page, {})
            rows.setdefault(cell.row, Row(cell.row, {})).cells[cell.column] = cell
    return [Sheet(path, p.title, rows=_merged_down(p, rows, path)) for p, rows in found.items()]


def _has_formulas(content: bytes) -> bool:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return any(re.search(rb"[<:]f[ >/]", archive.read(part)) for part in archive.infolist())


def _stored(content: bytes, path: FilePath, results: bool) -> Iterator[tuple[Any, Any]]:
    """Each cell that the file holds, with its sheet."""
    from openpyxl import load_workbook
    from openpyxl.cell.read_only import EMPTY_CELL

    book: Any = load_workbook(
        io.BytesIO(content), read_only=True, data_only=results, keep_links=False
    )
    area = filled = 0
    for page in book.worksheets:
        page.reset_dimensions()  # the size that a sheet claims is often far too large, or too small
        for row in page.iter_rows() if page.sheet_state == "visible" else ():
            area += 1 + len(row)
            if area > MOST_AREA:
                raise TooLarge(
                    f"{path} spreads over more than the limit of {MOST_AREA:,} cells, empty ones "
                    "included. Copy the table alone into a new workbook."
                )
            for cell in row:
                if cell is not EMPTY_CELL:
                    check_size(path, filled := filled + (cell.value is not None))
                    yield page, cell


def _cell(stored: Any, is_formula: bool) -> Cell:
    value, fault = stored.value, ""
    if value is None and is_formula and stored.data_type != "str":  # "str": its result is ""
        fault = (
            "This is a formula whose result was never saved. Open the file in a spreadsheet "
            "program and save it, or type the value."
        )
    elif stored.data_type == "e":
        fault = f"The spreadsheet shows the error {value} here. Mend its formula."
    elif isinstance(value, date | time | timedelta):
        fault = (
            "This is a date or a time, which is what a spreadsheet makes of 1/2 or 3:1. "
            "Format the cell as text, and type it again."
        )
    text = _number_text(value) if isinstance(value, float) else "" if value is None else str(value)
    return Cell(stored.row, stored.column, tidied(text.replace("_x000D_", "")), fault)


def _number_text(value: float) -> str:
    """What was typed: a spreadsheet keeps 15 digits, and =1/3 fills them all."""
    text = f"{value:.15g}"
    if isfinite(value) and len(text.strip("-0.")) >= 14 and abs(value) < 1e6:
        simple = Fraction(value).limit_denominator(1000)
        if f"{float(simple):.15g}" == text:
            return str(simple)
    return text


def _merged_down(page: Any, rows: dict[int, Row], path: FilePath) -> list[Row]:
    """A cell that is merged over several rows holds for each, but is stored in the first only."""
    from openpyxl.utils import column_index_from_string

    with page._get_source() as source:  # openpyxl lists merged cells only in its unbounded mode
        merged = _MERGED.findall(source.read())
    numbers, copies = sorted(rows), 0
    for name, top, bottom in merged[:MOST_CELLS]:
        column = column_index_from_string(name.decode())
        if int(top) in rows and (cell := rows[int(top)].cells.get(column)):
            below = numbers[bisect_left(numbers, int(top) + 1) : bisect_right(numbers, int(bottom))]
            check_size(path, copies := copies + len(below))
            for number in below:
                rows[number].cells[column] = cell._replace(row=number)
    return [Row(number, dict(sorted(rows[number].cells.items()))) for number in numbers]
