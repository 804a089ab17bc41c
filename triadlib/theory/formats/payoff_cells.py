"""The numbers in the cells of a payoff table: 3, 1/2, 3,1 or (3, 1).

The hard case is 3,1. It is two payoffs in a textbook, and one number in much of the world.
"""

import re
from collections.abc import Sequence
from fractions import Fraction

from triadlib.core.errors import FileError
from triadlib.core.words import counted, quoted
from triadlib.spreadsheets.grid import Cell, Sheet, column_name, may_group_thousands, plain_digits

_NUMERIC = re.compile(r"[-+(\[ .,]*\d(?:[-+\d .,;|/)\]]|(?<=\d)e(?=[-+\d]))*")
_BARE_COMMA = re.compile(r"[-+]?\d+,\d+")
_MIXED_NUMBER = re.compile(r"[-+]?\d+ \d+/\d+|[-+]?\d{1,3} \d{3}(?:[.,]\d+)?")  # 1 1/2, 1 000
_EXAMPLES = " A cell holds one payoff, or two as in (3, 1)."


def is_numeric(cell: Cell) -> bool:
    """Whether it looks like a try at payoffs, rather than a name."""
    return bool(_NUMERIC.fullmatch(plain_digits(cell.text[:200])))


def may_be_pair(cell: Cell) -> bool:
    return is_numeric(cell) and len(_split_numbers(plain_digits(cell.text[:200]), None)) > 1


def is_pair(cell: Cell) -> bool:
    return is_numeric(cell) and len(_split_numbers(plain_digits(cell.text[:200]), ",")) > 1


def payoffs(sheet: Sheet, cells: Sequence[Cell], decimal: str | None) -> list[list[Fraction]]:
    """One number for every cell, or two for every cell."""
    texts = {cell: plain_digits(cell.text) for cell in cells}
    for cell, text in texts.items():
        if cell.fault or not text:
            raise sheet.error(cell.fault or f"This cell is empty.{_EXAMPLES}", cell)
        if _MIXED_NUMBER.fullmatch(text):
            advice = "Write one as 3/2 or 1000, and two as (1, 1/2)."
            raise sheet.error(f"{quoted(cell.text)} could be one number or two. {advice}", cell)
    mark = decimal or _decimal_mark(sheet, texts)
    found: list[list[Fraction]] = []
    for cell, text in texts.items():
        parts = _split_numbers(text, mark)
        if doubt := _ambiguity(text, parts, mark, decimal):
            raise sheet.error(f"{quoted(cell.text)} {doubt}", cell)
        found.append([sheet.number(part, cell, advice=_EXAMPLES) for part in parts])
        if len(parts) != len(found[0]):
            raise sheet.error(
                f"{quoted(cell.text)} is {counted(len(parts), 'number')}, but {_cited(cells[0])} "
                f"is {len(found[0])}. Give every cell two payoffs, or every cell one.",
                cell,
            )
    return found


def _split_numbers(text: str, decimal: str | None) -> list[str]:
    bracketed = text[:1] + text[-1:] in ("()", "[]")
    inside = re.sub(" ?/ ?", "/", text[1:-1].strip() if bracketed else text)
    inside = re.sub(r"(?<![^ ,;|])([-+]) ", r"\1", inside)
    if not bracketed and decimal == "," and re.fullmatch(r"[-+]?\d+,\d+(e[-+]?\d+)?", inside):
        return [inside]
    for separator in ("[;|]", ", | ,", ",(?=[-+])", "(?<![,]) ", ","):
        if len(parts := re.split(separator, inside)) > 1:
            return [part.strip() for part in parts]
    return [text]  # with its brackets, which an accountant means as a minus


def _decimal_mark(sheet: Sheet, texts: dict[Cell, str]) -> str:
    """What the rest of the table says about 3,1."""
    bare = [cell for cell, text in texts.items() if _BARE_COMMA.fullmatch(text)]
    if not bare:
        return "."
    others = [cell for cell, text in texts.items() if not _BARE_COMMA.fullmatch(text)]
    if any(map(is_pair, others)):
        return "."
    for cell in others:  # one that is no number at all is the better thing to complain of
        sheet.number(_split_numbers(texts[cell], ",")[0], cell, advice=_EXAMPLES)
    # Where 3,1 is a number, a workbook stores it as one, and CSV is not separated by commas.
    if not others and sheet.separator in ("", ","):
        return "."
    if others and sheet.separator == ";":
        return ","
    raise _ambiguous_comma_error(sheet, bare[0], texts[bare[0]], others[:1])


def _ambiguous_comma_error(sheet: Sheet, cell: Cell, text: str, single: list[Cell]) -> FileError:
    first, second = text.split(",")
    one = f"one number, {first}.{second}, or two, {first} and {second}"
    advice = 'Pass decimal="," for one number, or decimal="." for two; or write pairs as (3, 1).'
    if single:
        advice = f'Since {_cited(single[0])} is one, pass decimal=",", or make every cell a pair.'
    if may_group_thousands(text, ","):
        advice += f" If the comma marks thousands, write {first}{second}."
    return sheet.error(f"{quoted(cell.text)} could be {one[:200]}. {advice}", cell)


def _ambiguity(text: str, parts: list[str], mark: str, given_mark: str | None) -> str:
    if len(parts) > 2 and all(_NUMERIC.fullmatch(part) for part in parts):
        return (
            f"has {len(parts)} numbers, but a table is for two players. Write decimal commas as "
            "in (1,5; 2), and keep a game of more players in an .nfg file."
        )
    if mark == "." and _BARE_COMMA.fullmatch(text) and re.search(r",0\d", text):
        return 'could be one number or two. Pass decimal="," for one, or write two as (3, 1).'
    # Decimal commas go with points between thousands, and may be mistaken for such marks.
    marks = "." if given_mark == "," else "" if given_mark or mark == "." else ".,"
    if any(may_group_thousands(part, each) for part in parts for each in marks):
        return "could have decimals or thousands. Write thousands as 1500, and decimals as 1,5."
    return ""


def _cited(cell: Cell) -> str:
    return f"{quoted(cell.text)} in row {cell.row}, column {column_name(cell.column)}"
