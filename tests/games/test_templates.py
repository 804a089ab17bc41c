"""Running the cell that wrote a template again loses nothing that was added to it."""

import openpyxl
import pytest
from openpyxl.comments import Comment

import triadlib as tl
from triadlib.games import cove, macao


@pytest.fixture(params=["macao", "cove"])
def template(request, tmp_path):
    """Writes it with a suffix, and gives the path of one of its files."""

    def write(suffix):
        if request.param == "macao":
            macao.write_deck(tmp_path / f"shop{suffix}")
        else:
            cove.write_tables(tmp_path, suffix=suffix)
        return tmp_path / f"shop{suffix}"

    return write


def edited(path, change):
    book = openpyxl.load_workbook(path)
    change(book)
    book.save(path)
    return path.read_bytes()


@pytest.mark.parametrize(
    "change",
    [
        lambda book: book.create_sheet("Ideas").append(["A cheaper boat?"]),
        lambda book: book.active.cell(2, 12, "=1+1"),
    ],
)
def test_an_added_sheet_or_column_is_not_overwritten(template, change):
    content = edited(path := template(".xlsx"), change)
    with pytest.raises(tl.FileError, match=r"shop\.xlsx exists and has been edited"):
        template(".xlsx")
    assert path.read_bytes() == content


def test_a_column_added_to_csv_is_not_overwritten(template):
    path = template(".csv")
    path.write_bytes(content := path.read_bytes().replace(b"\r\n", b",mine\r\n"))
    with pytest.raises(tl.FileError, match="would overwrite"):
        template(".csv")
    assert path.read_bytes() == content


def test_a_comment_and_a_hidden_sheet_are_left_alone(template):
    def change(book):
        book.active["A2"].comment = Comment("Check this", "Ann")
        book.create_sheet("Secret").sheet_state = "hidden"

    content = edited(template(".xlsx"), change)
    assert template(".xlsx").read_bytes() == content
