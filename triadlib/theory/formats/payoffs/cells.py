"""The numbers in the cells of a payoff table: 3, 1/2, 3,1 or (3, 1).

The hard cases are 3,1, which is two payoffs in a textbook and one number in much of the world, and
1,200, which may also be twelve hundred.
"""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from triadlib.core.errors import FileError
from triadlib.core.words import counted, quoted
from triadlib.spreadsheets.grid import Cell, Sheet, column_name, plain_digits

_NUMERIC = re.compile(r"[-+(\[ .,]*\d(?:[-+\d .,;|/)\]]|(?<=\d)e(?=[-+\d]))*")
_GROUPED = {  # 1,200 and 1,200,000.5, by the mark between the thousands
    mark: re.compile(rf"[-+]?[1-9]\d{{0,2}}(\{mark}\d{{3}})+(\{other}\d+)?")
    for mark, other in (",.", ".,")
}
_DECIMAL_COMMA = re.compile(r"[-+]?\d+,\d+(e[-+]?\d+)?")
_MIXED_NUMBER = re.compile(r"[-+]?\d+ \d+/\d+|[-+]?\d{1,3} \d{3}(?:[.,]\d+)?")  # 1 1/2, 1 000
_EXAMPLES = " A cell holds one payoff, or two as in (3, 1)."


def is_numeric(cell: Cell) -> bool:
    """Whether it looks like a try at payoffs, rather than a name."""
    return _count(cell.text[:200], True) > 0


def may_be_pair(cell: Cell) -> bool:
    return _count(cell.text[:200], True) > 1


def is_pair(cell: Cell) -> bool:
    return _count(cell.text[:200], False) > 1


def cited(cell: Cell) -> str:
    return f"{quoted(cell.text)} in row {cell.row}, column {column_name(cell.column)}"


def payoffs(
    sheet: Sheet, cells: Sequence[Cell], decimal: str | None, per_cell: int | None
) -> list[list[Fraction]]:
    """One number for every cell, or two for every cell. `per_cell` says which, if that is known."""
    texts = {cell: plain_digits(cell.text) for cell in cells}
    for cell, text in texts.items():
        if cell.fault or not text:
            raise sheet.error(cell.fault or f"This cell is empty.{_EXAMPLES}", cell)
        if _MIXED_NUMBER.fullmatch(text):
            advice = "Write one as 3/2 or 1000, and two as (1, 1/2)."
            raise sheet.error(f"{quoted(cell.text)} could be one number or two. {advice}", cell)
    if not per_cell:
        _check_slashes(sheet, texts)
    comma_parts = per_cell == 2 if per_cell else _comma_parts_payoffs(sheet, texts, decimal)
    parts = {cell: _split(text, comma_parts) for cell, text in texts.items()}
    used, found = _decimal_marks(parts), []
    for cell in cells:
        numbers = [_ungrouped(sheet, cell, part, decimal, used) for part in parts[cell]]
        found.append([sheet.number(number, cell, advice=_EXAMPLES) for number in numbers])
        if cause := _miscount(len(numbers), per_cell, cells[0], len(found[0])):
            raise sheet.error(f"{quoted(cell.text)} {cause}", cell)
    return found


@lru_cache(maxsize=2**17)  # each way to read a table asks again of each cell
def _count(text: str, comma_parts: bool) -> int:
    plain = plain_digits(text)
    return len(_split(plain, comma_parts)) if _NUMERIC.fullmatch(plain) else 0


def _split(text: str, comma_parts: bool) -> list[str]:
    """`comma_parts` decides only where the comma could also stand inside one number."""
    if not comma_parts and _may_be_one_number(text):
        return [text]
    bracketed = text[:1] + text[-1:] in ("()", "[]")
    inside = re.sub(" ?/ ?", "/", text[1:-1].strip() if bracketed else text)
    inside = re.sub(r"(?<![^ ,;|])([-+]) ", r"\1", inside)
    for separator in ("[;|]", ", | ,", ",(?=[-+])", "(?<![,]) ", ","):
        if len(parts := re.split(separator, inside)) > 1:
            return [part.strip() for part in parts]
    return [text]  # with its brackets, which an accountant means as a minus


def _may_be_one_number(text: str) -> bool:
    return "," in text and bool(_DECIMAL_COMMA.fullmatch(text) or _thousands_mark(text))


def _thousands_mark(text: str) -> str:
    return next((mark for mark, grouped in _GROUPED.items() if grouped.fullmatch(text)), "")


def _check_slashes(sheet: Sheet, texts: dict[Cell, str]) -> None:
    """Nobody writes a fraction as 5/1 or 3/3, but some write pairs so."""
    found = {cell: re.fullmatch(r"([-+]?\d+) ?/ ?([-+]?\d+)", text) for cell, text in texts.items()}
    for cell, parts in found.items() if all(found.values()) else ():
        if parts and parts[2] in ("0", "1", parts[1]):
            raise sheet.error(
                f"{quoted(cell.text)} could be a fraction or two payoffs. Write pairs as (3, 1), "
                'or pass layout="zero-sum" for fractions.',
                cell,
            )


def _comma_parts_payoffs(sheet: Sheet, texts: dict[Cell, str], decimal: str | None) -> bool:
    """Whether 3,1 is a pair, by what the rest of the table says."""
    bare = [cell for cell, text in texts.items() if _may_be_one_number(text)]
    others = [cell for cell, text in texts.items() if not _may_be_one_number(text)]
    if not bare or decimal == ",":
        return False
    if not decimal and not any(map(is_pair, others)):
        for cell in others:  # one that is no number at all is the better thing to complain of
            sheet.number(texts[cell], cell, advice=_EXAMPLES)
        if others and sheet.separator == ";":
            return False
        # Where 3,1 is a number, a workbook stores it as one, and CSV is not separated by commas.
        are_shares = all(re.fullmatch(r"-?0,\d+", text) for text in texts.values())
        is_unlikely = are_shares or all(map(_thousands_mark, texts.values()))
        if others or sheet.separator not in ("", ",") or is_unlikely:
            raise _one_or_two(sheet, bare[0], others[:1])
    for cell in bare:
        if re.search(r",0\d", texts[cell]):  # nobody writes a payoff as 05
            raise _one_or_two(sheet, cell, [])
    return True


def _one_or_two(sheet: Sheet, cell: Cell, single: list[Cell]) -> FileError:
    text = plain_digits(cell.text[:200])
    first, second = text.split(",", 1)
    ones = [f"{first}.{second}"] if _DECIMAL_COMMA.fullmatch(text) else []
    advice = 'Pass decimal="," for one number, or decimal="." for two; or write pairs as (3, 1).'
    if single:
        advice = f'Since {cited(single[0])} is one, pass decimal=",", or make every cell a pair.'
    if mark := _thousands_mark(text):
        ones.append(text.replace(mark, ""))
        advice = (
            f"If {mark!r} marks thousands, write {ones[-1]}, or pass "
            f'layout="zero-sum", decimal="{",.".replace(mark, "")}". If not: {advice}'
        )
    readings = f"one number, {' or '.join(ones)}, or two, {first} and {second}"
    return sheet.error(f"{quoted(cell.text)} could be {readings}. {advice}", cell)


def _decimal_marks(parts: dict[Cell, list[str]]) -> set[str]:
    """Those that the table uses where they cannot mark thousands, as in 0,5."""
    typed = [part for cell, numbers in parts.items() if not cell.is_number for part in numbers]
    return {m for part in typed for m in ",." if m in part and _thousands_mark(part) != m}


def _ungrouped(sheet: Sheet, cell: Cell, number: str, decimal: str | None, used: set[str]) -> str:
    """The number without any marks between its thousands. `used` are the table's decimal marks."""
    mark = "" if cell.is_number else _thousands_mark(number)
    if not mark:
        return number
    whole = number.replace(mark, "")
    if len(re.findall("[.,]", number)) > 1:
        return whole
    if decimal:
        return number if mark == decimal else whole
    # Semicolons go with decimal commas, and decimals seldom end in 0.
    points_are_usual = sheet.separator == "," or (sheet.separator != ";" and number[-1] != "0")
    if mark in used or (mark == "." and points_are_usual and "," not in used):
        return number
    raise sheet.error(
        f"In {quoted(cell.text)}, {mark!r} could mark decimals or thousands: {number} is "
        f'{float(number.replace(",", ".")):g} with decimal="{mark}", and {whole} with '
        f'decimal="{",.".replace(mark, "")}". Pass one of them.',
        cell,
    )


def _miscount(count: int, wanted: int | None, first: Cell, in_first: int) -> str:
    if count > 2:
        return (
            f"has {count} numbers, but a cell holds two at most. Write thousands as 1200, decimal "
            "commas as in (1,5; 2), and a game of more players with a row per outcome."
        )
    if wanted and count != wanted:
        return f"is {counted(count, 'number')}, but this layout has {wanted} in each cell."
    if count != in_first:
        return (
            f"is {counted(count, 'number')}, but {cited(first)} is {in_first}. "
            "Give every cell two payoffs, or every cell one."
        )
    return ""
