"""Workbooks, and the records that are found under a header."""

import re
import zipfile
from datetime import datetime
from fractions import Fraction
from random import Random

import openpyxl
import pytest

from triadlib import FileError, TooLarge
from triadlib.spreadsheets.records import read_records
from triadlib.spreadsheets.tables import read_sheets, write_table

SHEET = "xl/worksheets/sheet1.xml"
COLUMNS = ("name", "size")


def workbook(path, change=lambda book: None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        page = book.create_sheet(title)
        for row in rows:
            page.append(row)
    change(book)
    book.save(path)
    return path


def edit(path, pattern, replacement, part=SHEET):
    """Change the XML inside, to what other programs write."""
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    parts[part], changes = re.subn(pattern, lambda _: replacement, parts[part], count=1)
    assert changes
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)


def pairs(path, **options):
    return [(r.text("name"), r.number("size")) for r in read_records(path, COLUMNS, **options)]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "book.xlsx"


def test_numbers_are_what_was_typed(path):
    values = [2.0, 0.1, 0.1 + 0.2, 1 / 3, -2 / 7, 0.123456789012345, 1e-7, "−1,5", "１２", "½"]
    workbook(path, A=[COLUMNS, *(["x", value] for value in values)])
    wanted = ["2", "1/10", "3/10", "1/3", "-2/7", "0.123456789012345", "1e-7", "-3/2", "12", "1/2"]
    assert [size for _, size in pairs(path)] == list(map(Fraction, wanted))


def test_a_formula_gives_its_saved_result(path):
    workbook(path, A=[COLUMNS, ["x", "=1+2"]])
    with pytest.raises(FileError, match=r"row 2, column B \(size\): This is a formula"):
        pairs(path)
    edit(path, rb"<v ?/>|<v></v>", b"<v>3</v>")
    assert pairs(path) == [("x", 3)]
    edit(path, rb'<c r="B2".*?</c>', b'<c r="B2" t="str"><f>""</f><v></v></c>')
    assert read_records(path, COLUMNS)[0].number("size", default=7) == 7


@pytest.mark.parametrize(
    ("settings", "is_worked_out"),
    [
        (b'<calcPr calcId="124519" fullCalcOnLoad="1"/>', False),  # as XlsxWriter 3.2 has them
        (b'<calcPr calcId="124519" calcMode="manual" calcOnSave="0"/>', False),
        (b'<calcPr calcId="191029"/>', True),
    ],
)
def test_a_formulas_0_counts_only_if_it_was_worked_out(path, settings, is_worked_out):
    workbook(path, A=[COLUMNS, ["x", "=1-1"], ["y", 0]])
    edit(path, rb"<v ?/>|<v></v>", b"<v>0</v>")
    edit(path, rb"<calcPr.*?>", settings, "xl/workbook.xml")
    formula, typed = read_records(path, COLUMNS)
    assert typed.number("size") == 0
    if is_worked_out:
        assert formula.number("size") == 0
    else:
        with pytest.raises(FileError, match=r"row 2, column B .*never worked out"):
            formula.number("size")


def test_a_strict_workbook_is_named(path):
    workbook(path, A=[COLUMNS, ["x", 1]])
    for part in (SHEET, "xl/workbook.xml"):
        usual = b"schemas.openxmlformats.org/spreadsheetml/2006/main"
        edit(path, usual, b"purl.oclc.org/ooxml/spreadsheetml/main", part)
    with pytest.raises(FileError, match=r"Strict Open XML.*Excel Workbook"):
        pairs(path)


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize("name", ["t.xlsx", "t.csv"])
def test_without_room_the_old_file_stays_whole(tmp_path, name):
    resource, path = pytest.importorskip("resource"), tmp_path / name
    write_table(path, [COLUMNS, ["x", 1]], title="A")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
    try:
        with pytest.raises(FileError, match="cannot be written: File too large"):
            write_table(path, [COLUMNS, *[["y", 2]] * 1000], title="A")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (pairs(path), list(tmp_path.iterdir())) == ([("x", 1)], [path])


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ("#DIV/0!", "shows the error #DIV/0!"),
        (datetime(2024, 1, 2), "is a date"),
        (True, "'True' is not a number"),
        (None, "is empty"),
        ("1,500", "decimals or thousands"),
        ("10²", "not a number"),
        ("1½", "not a number"),
    ],
)
def test_a_cell_that_is_no_number(path, value, words):
    workbook(path, Notes=[["Hello"]], Data=[["Title"], [], COLUMNS, ["x", value]])
    with pytest.raises(FileError, match=rf"sheet 'Data', row 4, column B \(size\): .*{words}"):
        pairs(path)


def test_merged_cells(path):
    def merge(book):
        for cells in ("A1:F2", "A3:A4", "B5:B6"):
            book["A"].merge_cells(cells)

    rows = [["My things"], [], ["name", "Measured"], [None, "size"], ["x", 4], ["y"], ["z", 5]]
    assert pairs(workbook(path, merge, A=rows)) == [("x", 4), ("y", 4), ("z", 5)]


@pytest.mark.parametrize(
    ("merged", "size"),
    [(b'ref="B2:XFD1048576"', 4), (b"\n ref='B2:B3'", 4), (b'ref="B2"', 0)],
)
def test_a_merged_range_of_any_size_or_spelling(path, merged, size):
    workbook(path, Notes=[["Hello"]], A=[COLUMNS, ["x", 4], ["y"]])
    ending = b"</sheetData><mergeCells><mergeCell %s/></mergeCells>" % merged
    edit(path, b"</sheetData>", ending, "xl/worksheets/sheet2.xml")
    assert [r.number("size", default=0) for r in read_records(path, COLUMNS)] == [4, size]


def test_choosing_among_sheets(path):
    sheets = {"Old": [COLUMNS, ["x", 1]], "Notes": [["name"]], "New": [COLUMNS, ["y", 2]]}
    workbook(path, **sheets)
    with pytest.raises(FileError, match=r"sheets 'Old' and 'New'.*sheet='Old'"):
        pairs(path)
    assert pairs(path, sheet="new") == [("y", 2)]
    with pytest.raises(FileError, match="no sheet 'Now' to read, only 'Old', 'Notes' and 'New'"):
        pairs(path, sheet="Now")
    workbook(path, lambda book: setattr(book["New"], "sheet_state", "hidden"), **sheets)
    assert pairs(path) == [("x", 1)]


@pytest.mark.parametrize("claim", [b"A1:XFD1048576", b"A1:A1"])
def test_the_size_that_a_sheet_claims_plays_no_part(path, claim):
    workbook(path, A=[COLUMNS, ["x", 1]])
    edit(path, rb'(?<=<dimension ref=")[^"]*', claim)
    edit(path, b"</sheetData>", b'<row r="1048576"><c r="XFD1048576"/></row></sheetData>')
    assert pairs(path) == [("x", 1)]


def test_limits(path):
    workbook(path, A=[COLUMNS, ["x", 1]])
    wide = b"".join(b'<row r="%d"><c r="XFD%d"/></row>' % (n, n) for n in range(3, 400))
    edit(path, b"</sheetData>", wide + b"</sheetData>")
    with pytest.raises(TooLarge, match="5,000,000 cells"):
        pairs(path)
    edit(path, b"</sheetData>", b" " * 21_000_000 + b"</sheetData>")
    with pytest.raises(TooLarge, match="unpacks to more than the limit of 20 MB"):
        pairs(path)


@pytest.mark.parametrize(
    ("part", "words"),
    [
        ("content.xml", r"\(\.ods\).*\.xlsx"),
        ("word/document.xml", "not a table"),
        (SHEET, "damaged"),
    ],
)
def test_other_zip_files(path, part, words):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(part, "<a/>")
    with pytest.raises(FileError, match=words):
        read_sheets(path)


def test_a_damaged_workbook_is_refused_or_unharmed(path):
    whole, rng = workbook(path, A=[COLUMNS, ["x", 1]]).read_bytes(), Random(0)
    refused = 0
    for _ in range(60):
        at = rng.randrange(len(whole))
        path.write_bytes(whole[:at] + rng.randbytes(4) + whole[at + rng.choice([4, 9999]) :])
        try:
            assert pairs(path) == [("x", 1)]
        except (FileError, TooLarge):
            refused += 1
    assert refused > 30


@pytest.mark.parametrize(
    "text",
    [
        "A title; with a semicolon\n\n,Size (cm):,other,NAME\n,1,a;b,x\n,,only a note,\n,2,a;b,y",
        "name,size (old),size\nx,9,1\nname,size (old),size\n# more\ny,9,2\n\nChecked in May\n",
    ],
)
def test_what_surrounds_the_records_is_passed_over(tmp_path, text):
    (tmp_path / "t.csv").write_text(text)
    assert pairs(tmp_path / "t.csv") == [("x", 1), ("y", 2)]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("x,1", "no header. One row must name the columns name and size"),
        ("name,size", "nothing below the header in row 1"),
        ("name,size,Size\nx,1,2", "row 1, column C: Column B is headed 'size' too"),
        ("name,size\nx,1,5", "row 2, column C: This row has 3 cells.*in quotes"),
        ("name,size\nx,1\ny\n", r"row 3, column B \(size\): This cell is empty"),
    ],
)
def test_mistakes_in_the_layout(tmp_path, text, words):
    (tmp_path / "t.csv").write_text(text)
    with pytest.raises(FileError, match=words):
        pairs(tmp_path / "t.csv")
