"""Text files: encodings, separators, and what is written."""

import csv
import subprocess
import sys
from random import Random

import openpyxl
import pytest

from triadlib import FileError, TooLarge
from triadlib.spreadsheets.grid import Cell
from triadlib.spreadsheets.tables import read_sheets, write_table


def texts(path, **options):
    (sheet,) = read_sheets(path, **options)
    return [[cell.text for cell in row.cells.values()] for row in sheet.rows]


@pytest.fixture
def saved(tmp_path):
    def save(content, name="table.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
WORDS = [
    ("thé,dés,épée,maison close,bière", ["cp1252", "mac_roman", "cp850"]),
    ("café", ["cp1252", "mac_roman"]),
    ("Würfel,Sängerin,Straße,Öl", ["cp1252", "mac_roman", "cp850"]),
    ("Würfel", ["cp1252", "mac_roman"]),
    ("poção,salão,médico,armazém", ["cp1252", "mac_roman"]),
    ("policía,señor,almacén", ["cp1252", "mac_roman"]),
    ("øl,tärning,blåbär", ["cp1252", "mac_roman"]),
    ("Ann’s deck – 2×,–2", ["cp1252"]),
    ("kości,broń,pieniądze,śpiewaczka,żeglarz", ["cp1250"]),
    ("zbraně,peníze,zpěvačka,námořník", ["cp1250"]),
    ("şarkıcı,yeşim,içki,silâh", ["cp1254"]),
    ("нефрит,Оружие,деньги,кости", ["cp1251", "koi8_r", "cp866", "mac_cyrillic"]),
    ("νεφρίτης,όπλα,ζάρια,χρήματα", ["cp1253"]),
    ("כסף,נשק,קוביות,אלכוהול", ["cp1255"]),
    ("سلاح,نقود,النرد,كحول", ["cp1256"]),
    ("อาวุธ,เงินสด,ลูกเต๋า", ["cp874"]),
    ("玉石,武器,现金,白酒,骰子", ["gbk"]),
    ("玉石,武器,現金,白酒,賭場", ["big5"]),
    ("ひすい,武器,現金,サイコロ", ["cp932"]),
    ("비취,무기,현금,주사위", ["cp949"]),
    ("玉,нефрит,🎲", UNICODE),
]


@pytest.mark.parametrize(("words", "encoding"), [(w, e) for w, es in WORDS for e in es])
def test_the_encoding_is_found(saved, words, encoding):
    path = saved(f"id,role\r\n{words}\r\n".encode(encoding))
    assert texts(path) == [["id", "role"], words.split(",")]


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman", "cp850", "cp1250"])
@pytest.mark.parametrize("cell", ["{}\u00a0", "\u00a0{}"])
@pytest.mark.parametrize("words", ["id role price coins", "ID ROLE PRICE COINS"])
def test_no_break_spaces_are_dropped_once_the_encoding_is_named(saved, encoding, cell, words):
    line = ",".join(map(cell.format, words.split()))
    assert texts(saved(line.encode(encoding)), encoding=encoding) == [words.split()]


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("text", ["1", "é", "×", "玉", "🎲", "Ã©", "+AGE-", "ARROW1", "\x1b[1ma"])
@pytest.mark.parametrize("empty_lines", [0, 900])
def test_utf_8_is_read_however_short_or_long(saved, mark, text, empty_lines):
    assert texts(saved(mark + (" " * 10_000 + "\n") * empty_lines + text)) == [[text]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("padding", ["\x1a", "\x00" * 100], ids=["ctrl-z", "zeros"])
def test_padding_at_the_end_is_not_taken_for_binary_data(saved, encoding, padding):
    assert texts(saved(f"id,role\n1,2\n{padding}".encode(encoding))) == [["id", "role"], ["1", "2"]]


@pytest.mark.parametrize(
    ("content", "encoding", "place"),
    [
        ("thé,épée,dés\r\n".encode() + "thé".encode("cp1252"), "utf-8", "line 2, column 3"),
        ("a,b\nthé,1".encode("utf-8-sig") + b"\xff", "utf-8-sig", "line 2, column 6"),
        ("a,b\n1,2".encode("utf-16-le"), "cp1252", "line 1, column 2"),
        (b"a,b\n1,2\n", "utf-16", "line 1, column 1"),
        (bytes(range(256)), "latin-1", "line 1, column 1"),
    ],
    ids=["mixed", "damaged", "utf-16", "ascii", "binary"],
)
def test_a_wrong_encoding_is_refused_with_the_place(saved, content, encoding, place):
    with pytest.raises(FileError, match=f"{place}: This is not text in {encoding}.*encoding="):
        read_sheets(saved(content), encoding=encoding)


@pytest.mark.parametrize("encoding", ["ansii", "hex", "", 1252])
def test_an_unknown_encoding_is_refused(saved, encoding):
    with pytest.raises(ValueError, match=f'such as "utf-8" or "cp1252", not {encoding!r}'):
        read_sheets(saved("a,b"), encoding=encoding)


@pytest.mark.parametrize(
    "content",
    [
        'a,"b, c"\n1,2',
        "a;b, c\r\n1;2\r\n",
        "a\tb, c\r1\t2\r",
        "a;b, c\r\r\n1;2\r\r\n\x1a",
        ' a , "b, c" \n1 ,\u200b2\u00a0\n\n,,\n',
        "sep=;\na;b, c\n1;2",
        '"SEP=:"\r\na:b, c\r\n1:2',
        "```\n| a | b, c |\n|---|:-:|\n| 1 | 2 |\n```",
    ],
)
def test_separators_and_line_ends(saved, content):
    assert texts(saved(content)) == [["a", "b, c"], ["1", "2"]]


def test_cells_know_where_a_spreadsheet_shows_them(saved):
    (sheet,) = read_sheets(saved('\n,"two\nlines"\n,,\n,,x\n'))
    assert [list(row.cells.values()) for row in sheet.rows] == [
        [Cell(2, 2, "two\nlines")],
        [Cell(4, 3, "x")],
    ]
    assert str(sheet.error("No.", Cell(4, 3), "price")).endswith("row 4, column C (price): No.")
    columns = {1: "A", 26: "Z", 27: "AA", 702: "ZZ", 703: "AAA", 16384: "XFD", 20_000: "20000"}
    assert {n: sheet.place(Cell(1, n)).split()[-1] for n in columns} == columns


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "is empty"),
        (b" \n,,\n", "is empty"),
        (b'a,b\nc,"d\ne,f\n', "row 2, column B: A quotation mark"),
        (b'a,b\nc,"' + b"d" * 200_000, "Row 2 has a cell of more than"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), r"old Excel file \(.xls\).*\.xlsx"),
        (b"%PDF-1.7", "a PDF"),
        (b"\x89PNG\r\n", "a picture"),
        (b"<!DOCTYPE html><html>", "a web page"),
        (b'{"id": 1}', "JSON"),
        (Random(1).randbytes(3000), "not text"),
        (b"PK\x03\x04 and no more", "damaged workbook"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_table_is_named(saved, content, words):
    with pytest.raises(FileError, match=words):
        read_sheets(saved(content))


@pytest.mark.parametrize(
    ("piece", "times", "words"),
    [("x", 10_000_001, "10 MB"), ("\n", 2_000_000, "lines"), ("1,", 100_001, "100,000 filled")],
)
def test_limits(saved, piece, times, words):
    with pytest.raises(TooLarge, match=words):
        read_sheets(saved(piece * times))


def test_a_long_run_of_accents_is_not_sorted(saved):  # that would take minutes
    text = "a" + "\u0301\u0316" * 30_000
    assert texts(saved(f"{text}\n" * 20)) == [[text]] * 20


AWKWARD = ["=1+1", "+a", "-a", "@SUM(A1)", "'=a", "''-a", "'plain", "a;=b", "a\t@b", "a,=b", "＝a"]
AWKWARD += ["#N/A", 'say "a"', "two\n=lines", "007", "1/2", "(3", "1)", "玉", "sep=;", "(-1, -2)"]


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".XLSX"])
def test_written_text_reads_back_the_same(tmp_path, suffix):
    rng = Random(0)
    noise = ["".join(rng.choices("=+-@'\";,\t\n| a1()", k=5)).strip() or "a" for _ in range(1000)]
    rows = [[text, -2, "end"] for text in AWKWARD + noise]
    write_table(tmp_path / f"t{suffix}", rows, title="T")
    assert texts(tmp_path / f"t{suffix}") == [list(map(str, row)) for row in rows]


@pytest.mark.parametrize("separator", ",;\t")
def test_csv_holds_no_formula_whichever_separator_a_spreadsheet_expects(tmp_path, separator):
    write_table(tmp_path / "t.csv", [["x", text] for text in AWKWARD], title="T")
    with (tmp_path / "t.csv").open(encoding="utf-8-sig", newline="") as file:
        cells = [cell for row in csv.reader(file, delimiter=separator) for cell in row]
    assert len(cells) >= len(AWKWARD)
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@＝"))]


@pytest.mark.parametrize("suffix", [".csv", ".tsv"])
@pytest.mark.parametrize("cell", ["a;b", "a|b", "a\tb", "a,b", "a (b"])
def test_written_cells_do_not_mislead_the_search_for_the_separator(tmp_path, suffix, cell):
    rows = [[cell, "c)"]] * 3
    write_table(tmp_path / f"t{suffix}", rows, title="T")
    assert texts(tmp_path / f"t{suffix}") == rows


def test_only_the_cells_that_need_quotes_get_them(tmp_path):
    write_table(tmp_path / "t.csv", [["a b", -2, "c;d", "(3, 1)"]], title="T")
    assert (tmp_path / "t.csv").read_bytes() == b'a b,-2,"c;d","(3, 1)"\r\n'


def test_xlsx_holds_no_formula_and_keeps_numbers(tmp_path):
    write_table(tmp_path / "t.xlsx", [[text, -2] for text in AWKWARD], title="T")
    rows = list(openpyxl.load_workbook(tmp_path / "t.xlsx")["T"].rows)
    assert [(text.value, text.data_type) for text, _ in rows] == [(t, "s") for t in AWKWARD]
    assert {number.value for _, number in rows} == {-2}


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [("t.ods", "a", r"\.csv, \.tsv or \.xlsx"), ("t.xlsx", "a\x07", "control characters")],
)
def test_a_refused_write_leaves_the_old_file(saved, name, text, words):
    path = saved("old", name)
    with pytest.raises(FileError, match=words):
        write_table(path, [[text]], title="T")
    assert path.read_text() == "old"


def test_csv_in_a_named_encoding_loads_no_other_package(saved):
    script = (
        "import sys; before = set(sys.modules)\n"
        "from triadlib.spreadsheets.records import read_records\n"
        "(record,) = read_records(sys.argv[1], ['a', 'b'], encoding='cp1252')\n"
        "assert record.text('b') == 'thé'\n"
        "print({m.split('.')[0] for m in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    path = saved("a;b\n1;thé".encode("cp1252"))
    ran = subprocess.run([sys.executable, "-c", script, path], capture_output=True, check=True)
    assert ran.stdout.strip() == b"{'triadlib'}"
