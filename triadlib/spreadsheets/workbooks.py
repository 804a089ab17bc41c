"""Tables in .xlsx workbooks. openpyxl is loaded only when one is read or written."""

import io
import re
import warnings
import zipfile
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from datetime import date, time, timedelta
from decimal import Decimal
from fractions import Fraction
from math import isfinite
from typing import IO, Any
from xml.etree.ElementTree import iterparse

from triadlib.core.errors import FileError, TooLarge
from triadlib.core.files import FilePath
from triadlib.core.words import tidied
from triadlib.spreadsheets.grid import Cell, Row, Sheet, check_size

MOST_UNPACKED = 20_000_000
MOST_AREA = 5_000_000  # cells up to the last one of each row that is filled or formatted

SAVE_AGAIN = "Open it in a spreadsheet program, and save it as .xlsx or as CSV."
_STRICT = b"purl.oclc.org/ooxml/spreadsheetml"
# A program that writes formulas without working them out asks for that to be done on opening.
_NOT_CALCULATED = re.compile(rb"""fullCalcOnLoad=["'](1|true)|calcOnSave=["'](0|false)""")
_MERGE_TAG = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}mergeCell"


def read(content: bytes, path: FilePath) -> list[Sheet]:
    """The sheets that are not hidden. Each is named, even if it is the only one."""
    try:
        is_calculated = not _NOT_CALCULATED.search(_checked_workbook_part(content, path))
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of styles and extensions, which play no part here
            return _sheets(content, path, is_calculated)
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


def _checked_workbook_part(content: bytes, path: FilePath) -> bytes:
    """The workbook's own settings, as XML, unless the archive is something else."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        names = archive.namelist()
        # zipfile unpacks no more than the size that a part claims, so the claims can be trusted.
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
            raise TooLarge(
                f"{path} unpacks to more than the limit of {MOST_UNPACKED / 1e6:g} MB. "
                "Copy the table alone into a new workbook."
            )
        part = archive.read("xl/workbook.xml") if "xl/workbook.xml" in names else b""
    if _STRICT in part:
        raise FileError(
            f"{path} is a Strict Open XML workbook, which is not read. Save it as an ordinary "
            '"Excel Workbook (.xlsx)", or as CSV.'
        )
    if "content.xml" in names:
        raise FileError(f"{path} is an OpenDocument file (.ods), which is not read. {SAVE_AGAIN}")
    if "xl/workbook.bin" in names or any(name.endswith(".iwa") for name in names):
        raise FileError(f"{path} is an .xlsb or Numbers file, which is not read. {SAVE_AGAIN}")
    if not any(name.startswith("xl/") for name in names):
        raise FileError(f"{path} is a zip archive or a document, not a table. Give .xlsx or CSV.")
    return part


def _sheets(content: bytes, path: FilePath, is_calculated: bool) -> list[Sheet]:
    from openpyxl.reader.excel import ExcelReader

    # A workbook stores each formula with its last result, and openpyxl gives one or the other.
    # Only the read-only mode is safe: the other makes an object of every cell in a merged range.
    typed, computed = (
        ExcelReader(io.BytesIO(content), read_only=True, data_only=data_only, keep_links=False)
        for data_only in (False, True)
    )
    found: dict[str, dict[int, Row]] = {}
    for (title, source), (_, result) in zip(
        _cells(typed, path), _cells(computed, path), strict=True
    ):
        cell = _cell(result, source.data_type == "f", is_calculated)
        if cell.text or cell.fault:
            rows = found.setdefault(title, {})
            rows.setdefault(cell.row, Row(cell.row, {})).cells[cell.column] = cell
    parts = {page.name: link.target for page, link in computed.parser.find_sheets()}
    return [
        Sheet(path, title, rows=_filled_down(rows, computed.archive.open(parts[title]), path))
        for title, rows in found.items()
    ]


def _cells(reader: Any, path: FilePath) -> Iterator[tuple[str, Any]]:
    """Each cell that the file holds, with its sheet's title."""
    from openpyxl.cell.read_only import EMPTY_CELL

    reader.read()
    area = filled = 0
    for page in reader.wb.worksheets:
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
                    yield page.title, cell


def _cell(stored: Any, is_formula: bool, is_calculated: bool) -> Cell:
    value, fault = stored.value, ""
    is_missing = value is None and stored.data_type != "str"  # "str": its result is ""
    if is_formula and (is_missing or (value == 0 and not is_calculated)):  # XlsxWriter stores 0
        fault = (
            "This is a formula whose result was never worked out. Open the file in a spreadsheet "
            "program, let it recalculate and save it; or type the value."
        )
    elif stored.data_type == "e":
        fault = f"The spreadsheet shows the error {value} here. Mend its formula."
    elif isinstance(value, date | time | timedelta):
        fault = (
            "This is a date or a time, which is what a spreadsheet makes of 1/2 or 3:1. "
            "Format the cell as text, and type it again."
        )
    text = _number_text(value) if isinstance(value, float) else "" if value is None else str(value)
    text = tidied(text.replace("_x000D_", ""))
    return Cell(stored.row, stored.column, text, fault, isinstance(value, int | float))


def _number_text(value: float) -> str:
    """What was typed: a spreadsheet keeps 15 digits, and =1/3 fills them all."""
    text = f"{value:.15g}"
    if isfinite(value) and len(text.strip("-0.")) >= 14 and abs(value) < 1e6:
        simple = Fraction(value).limit_denominator(1000)
        if f"{float(simple):.15g}" == text:
            return str(simple)
    return text


def _filled_down(rows: dict[int, Row], part: IO[bytes], path: FilePath) -> list[Row]:
    """A cell that is merged over several rows holds for each, but is stored in the first only."""
    numbers, copies = sorted(rows), 0
    for column, top, _, bottom in _merged_ranges(part):
        if top in rows and (cell := rows[top].cells.get(column)):
            below = numbers[bisect_right(numbers, top) : bisect_right(numbers, bottom)]
            check_size(path, copies := copies + len(below))
            for number in below:
                rows[number].cells[column] = cell._replace(row=number)
    return [Row(number, dict(sorted(rows[number].cells.items()))) for number in numbers]


def _merged_ranges(part: IO[bytes]) -> Iterator[tuple[Any, ...]]:
    """Left, top, right and bottom of each. The read-only mode does not list them."""
    from openpyxl.utils import range_boundaries

    for _, element in iterparse(part):
        if element.tag == _MERGE_TAG:
            yield range_boundaries(element.attrib["ref"])
        element.clear()
