"""Tables in text files: CSV with any usual separator."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice

from triadlib.core.errors import TooLarge
from triadlib.core.files import FilePath
from triadlib.core.words import tidied
from triadlib.spreadsheets.grid import Cell, Row, Sheet, check_size, heading_name

MOST_LINES = 1_100_000  # a spreadsheet may export all of its 1,048,576 rows, however empty
SEPARATORS = "\t;|,"  # the comma last: the others are there because the cells hold commas

_SEP_LINE = re.compile(r'[ "]*sep *= ?([^\w"\r\n])[ ",;\t]*(?=[\r\n]|$)', re.IGNORECASE)
_ENCLOSED = re.compile(r'"[^"]*"|\([^()\n]*\)|\[[^\[\]\n]*\]')
_MARKDOWN = re.compile(r"```\w*|(?=.*\|)(?=.*---)[-:| ]+")  # a fence, or the line under a header
_PAIR_START = re.compile(r"\s*[(\[][^()\[\]]*\d\s*")
_PAIR_END = re.compile(r"[^()\[\]]*\d\s*[)\]]\s*")
# A spreadsheet runs a cell that starts like this, unless an apostrophe comes first. One that
# expects another separator starts a new cell in the middle of ours.
_FORMULA = r"""(?=['" ]*[=+\-@＝＋－＠])"""
_TO_GUARD = re.compile(rf"(^|[;,\t\r\n]){_FORMULA}(?![ ]*-[\d./]+\)?$)")
_GUARDED = re.compile(rf"(^|[;,\t\r\n])'{_FORMULA}")
# A title such as sep=; or ``` would be passed over, so it gets an apostrophe too.
_NOT_A_TITLE = re.compile(rf"(?i)'*({_SEP_LINE.pattern}|{_MARKDOWN.pattern}|[,;| ]+)")
_END = "\ud800"  # no decoded text holds this, so it can mark the end


def read(text: str, path: FilePath, headings: Collection[str] = ()) -> Sheet:
    """The table in a text. Any `headings` that are expected help to find the separator."""
    if max(text.count("\n"), text.count("\r")) > MOST_LINES:
        raise TooLarge(f"{path} has more than the limit of {MOST_LINES:,} lines.")
    declared = _SEP_LINE.match(text)
    if declared and declared[1] not in text[declared.end() :]:
        declared = None  # it separates nothing, so it is a title
    separator = declared[1] if declared else _likeliest_separator(text[:100_000], headings)
    sheet, count = Sheet(path, separator=separator), 0
    for number, fields in _csv_rows(text[declared.end() :] if declared else text, sheet):
        whole = separator.join(fields)
        if not whole.strip(separator + " ") or _MARKDOWN.fullmatch(whole):
            continue
        fields = _with_pairs_joined(fields, separator) if "(" in whole or "[" in whole else fields
        check_size(path, count := count + len(fields) - fields.count(""))
        if len(fields) == 1 and whole.startswith("'") and _NOT_A_TITLE.fullmatch(whole[:200]):
            fields = [whole[1:]]
        texts = ((n, _GUARDED.sub(r"\1", tidied(f))) for n, f in enumerate(fields, 1) if f)
        if cells := {column: Cell(number, column, text) for column, text in texts if text}:
            sheet.rows.append(Row(number, cells, len(fields)))
    return sheet


def written(rows: Iterable[Sequence[str | int]], separator: str, quote_all: bool = False) -> bytes:
    """CSV in which no cell can be run as a formula."""
    # A reader has to guess the separator, so a cell needs quotes if it holds any of them, or a
    # bracket that could hide one. csv quotes for every character of its line terminator.
    ending = f"{SEPARATORS}([\r\n{_END}"
    file = io.StringIO()
    writer = csv.writer(
        file,
        delimiter=separator,
        lineterminator=ending,
        quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL,
    )
    for row in rows:
        texts = [_TO_GUARD.sub(r"\1'", str(value)) for value in row]
        is_hidden = len(texts) == 1 and _NOT_A_TITLE.fullmatch(texts[0][:200])
        writer.writerow([f"'{texts[0]}"] if is_hidden else texts)
    text = file.getvalue().replace(ending, "\r\n")
    return text.encode("ascii" if text.isascii() else "utf-8-sig")  # Excel needs the mark


def _csv_rows(text: str, sheet: Sheet) -> Iterator[tuple[int, list[str]]]:
    lines = chain(io.StringIO(text.replace("\r\r\n", "\r\n"), newline=""), [_END])
    reader = csv.reader(lines, delimiter=sheet.separator, skipinitialspace=True)
    unclosed = 'A quotation mark (") opens a cell here and is never closed. Close or remove it.'
    number = 0
    try:
        for number, fields in enumerate(reader, 1):
            if fields == [_END]:
                return
            if fields and fields[-1].endswith(_END):
                raise sheet.error(unclosed, Cell(number, len(fields)))
            yield number, fields
    except csv.Error:
        raise sheet.error(
            f"Row {number + 1} has a cell of more than {csv.field_size_limit():,} characters. "
            "Look for a quotation mark that is never closed."
        ) from None


def _likeliest_separator(text: str, headings: Collection[str]) -> str:
    lines = text.splitlines()[:200] if headings else []

    def headings_shown(separator: str) -> int:
        rows = ({heading_name(f) for f in line.split(separator)} for line in lines)
        return max((len(row.intersection(headings)) for row in rows), default=0)

    best = max(SEPARATORS, key=headings_shown)
    if headings_shown(best) > 1:
        return best
    bare = (line.rstrip() for line in _ENCLOSED.sub("x", text).splitlines())
    split = list(islice((line for line in bare if any(s in line for s in SEPARATORS)), 200))
    usual = (s for s in SEPARATORS if 2 * sum(s in line for line in split) >= len(split) > 0)
    best, commas = next(usual, ","), {line.count(",") for line in split}
    # Under a header such as ,L,R the semicolon of 3;1 stands inside a cell.
    return "," if len(commas) == 1 and min(commas) > 1 and best not in split[0] else best


def _with_pairs_joined(fields: list[str], separator: str) -> list[str]:
    """Someone who types (3, 1) by hand means one cell, and does not put it in quotes."""
    joined: list[str] = []
    for field in fields:
        if joined and _PAIR_END.fullmatch(field[:200]) and _PAIR_START.fullmatch(joined[-1][:200]):
            joined[-1] += f"{separator} {field}"
        else:
            joined.append(field)
    return joined
