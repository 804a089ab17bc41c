"""A user's table as cells that know their place, so that every error can point to one."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from triadlib.core.errors import FileError, TooLarge
from triadlib.core.files import FilePath
from triadlib.core.numbers import MOST_DIGITS, exact
from triadlib.core.words import folded, quoted

MOST_BYTES = 10_000_000
MOST_CELLS = 100_000  # that are filled
MOST_CHARACTERS = 32_767  # in one cell: a spreadsheet holds no more

_LAST_LETTERED = 18_278  # column ZZZ; a line of a text file may go on beyond it
_DASHES = dict.fromkeys(map(ord, "−‐‑‒–—"), "-")
_DECIMAL_COMMA = re.compile(r"[-+]?\d*,\d+(e[-+]?\d+)?")
_FRACTION_SIGN = re.compile("(?<=[0-9])(?=[¼-¾⅐-⅞])")


class Cell(NamedTuple):
    """Rows and columns count from 1, as a spreadsheet shows them."""

    row: int
    column: int
    text: str = ""
    fault: str = ""  # why the text cannot be trusted: a date, say, where 1/2 was typed
    is_number: bool = False  # stored as one in a workbook, so that 1.125 cannot mean 1125


class Row(NamedTuple):
    number: int
    cells: dict[int, Cell]  # the filled ones, by column, from left to right
    width: int = 0  # in a text file, how many cells the line has, empty ones included

    def at(self, column: int) -> Cell:
        return self.cells.get(column) or Cell(self.number, column)

    @property
    def first(self) -> Cell:
        return next(iter(self.cells.values()))

    @property
    def is_lone(self) -> bool:
        """Whether only one cell is filled, as in a title or a note."""
        return len(self.cells) == 1


@dataclass
class Sheet:
    """A text file, or one sheet of a workbook. Only rows with something in them are kept."""

    path: FilePath
    name: str = ""  # given only if the workbook has several sheets
    separator: str = ""  # of a text file
    rows: list[Row] = field(default_factory=list, repr=False)

    def error(self, cause: str, cell: Cell | None = None, heading: str = "") -> FileError:
        """An error to raise, about one cell or the whole sheet."""
        return FileError(f"{self.place(cell, heading)}: {cause}")

    def number(self, text: str, cell: Cell, heading: str = "", advice: str = "") -> Fraction:
        """The exact value of a number that stands in this cell. A comma is a decimal comma."""
        try:
            return exact(text.replace(",", ".") if _DECIMAL_COMMA.fullmatch(text) else text)
        except TooLarge as error:
            raise TooLarge(f"{self.place(cell, heading)}: {error}") from None
        except ValueError as error:
            cause = str(error).replace(quoted(text), quoted(cell.text))  # as it was typed
            raise self.error(cause + advice, cell, heading) from None

    def place(self, cell: Cell | None = None, heading: str = "") -> str:
        place = f"{self.path}, sheet {self.name!r}" if self.name else str(self.path)
        if cell:
            place += f", row {cell.row}, column {column_name(cell.column)}"
        return f"{place} ({heading})" if heading else place


def without_footnotes(rows: list[Row], is_data: Callable[[Cell], bool] | None = None) -> list[Row]:
    """Lone cells at the end are notes, if an empty row sets them apart."""
    end = len(rows)
    for index in range(len(rows) - 1, 0, -1):
        cell = rows[index].first
        if not rows[index].is_lone or cell.fault or (is_data and is_data(cell)):
            break
        if rows[index].number > rows[index - 1].number + 1:
            end = index
    return rows[:end]


def column_name(column: int) -> str:
    """A spreadsheet's name for a column: A to Z, then AA."""
    from openpyxl.utils import get_column_letter

    return get_column_letter(column) if column <= _LAST_LETTERED else str(column)


def heading_name(text: str) -> str:
    """'Price (each):' heads the column 'price'."""
    return re.split(r"[(\[]", folded(text[:200]))[0].strip(' "#*:.')


def plain_digits(text: str) -> str:
    """Numbers as a keyboard gives them: '−½' becomes '-1/2'."""
    apart = _FRACTION_SIGN.sub(" ", text)  # or 1½ would become 11/2
    if re.search("[²³¹⁰-⁹]", text):  # and 10² would become 102
        return text
    return folded(apart).translate(_DASHES).replace("⁄", "/")


def may_group_thousands(text: str, mark: str) -> bool:
    """Whether a number looks like 1,500, which is one and a half in some countries."""
    return bool(re.fullmatch(rf"[-+]?[1-9]\d{{0,2}}(\{mark}\d{{3}})+", text))


def number_text(number: int | Fraction) -> str:
    """Exact, and 1.5 rather than 3/2 where it can be: a spreadsheet takes 3/2 for a date."""
    if number.denominator > 1 and 10**4 % number.denominator == 0 and bit_length(number) < 40:
        return repr(float(number))
    return exact_text(number)


def exact_text(number: int | Fraction) -> str:
    """'-3' or '1/3', unless it is too long to be read back."""
    if bit_length(number) > 4 * MOST_DIGITS or len(str(number)) > MOST_DIGITS:
        raise TooLarge(f"A number in a file may have at most {MOST_DIGITS:,} digits.")
    return str(number)


def bit_length(number: int | Fraction) -> int:
    return number.numerator.bit_length() + number.denominator.bit_length()


def check_size(path: FilePath, cells: int) -> None:
    if cells > MOST_CELLS:
        raise TooLarge(f"{path} has more than the limit of {MOST_CELLS:,} filled cells.")
