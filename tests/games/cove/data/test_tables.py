"""Every stand-in can be exported, edited and loaded."""

import pytest
from openpyxl import Workbook

import triadlib as tl
from tests.games.cove.helpers import effect, end_of, market, position
from triadlib.games import cove


@pytest.fixture
def folder(tmp_path):
    cove.write_tables(tmp_path / "mine")
    return tmp_path / "mine"


def edit(folder, table, old, new):
    path = folder / f"{table}.csv"
    text = path.read_text(encoding="utf-8-sig")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")
    return path


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_the_stand_ins_go_out_and_come_back(tmp_path, suffix):
    cove.write_tables(tmp_path, suffix=suffix)
    cove.write_tables(tmp_path, suffix=suffix)  # as when a cell is run again
    assert len(list(tmp_path.iterdir())) == 11
    assert cove.load_tables(tmp_path) == cove.load_tables()


def test_every_row_says_where_it_comes_from(folder):
    for path in folder.iterdir():
        for row in path.read_text(encoding="utf-8-sig").splitlines()[1:]:
            assert any(word in row for word in ("stand-in", "printed", "reported", "our own"))


def test_edits_are_never_overwritten_by_the_stand_ins_and_can_be_exported(folder, tmp_path):
    edit(folder, "numbers", "small red,3", "small red,5")
    with pytest.raises(tl.FileError, match="has been edited"):
        cove.write_tables(folder)
    mine = cove.load_tables(folder)
    assert repr(mine) == "<Cove tables: your own numbers>"
    cove.write_tables(tmp_path / "again", mine, suffix="xlsx")
    assert cove.load_tables(tmp_path / "again") == mine


@pytest.mark.parametrize("name", ["numbers.csv.txt", "Numbers.TXT", "numbers", "numbers (1).txt"])
def test_a_table_is_read_whatever_an_editor_called_its_file(folder, name):
    edit(folder, "numbers", "small red,3", "small red,5").rename(folder / name)
    for other in ("README.txt", "numbers.csv.bak", "boats.jpg"):
        (folder / other).write_bytes(b"\xff\xd8\xff")
    assert cove.sale_value("small red", ["red"], tables=cove.load_tables(folder)) == 5
    cove.write_tables(folder)
    with pytest.raises(tl.FileError, match="both hold the numbers table"):
        cove.load_tables(folder)


@pytest.mark.parametrize("name", ["numbers.ods", "numbers.xls", "My cove.numbers"])
def test_a_stand_in_is_never_played_in_place_of_a_spreadsheet_that_is_not_read(folder, name):
    (folder / name).write_bytes(b"PK")
    with pytest.raises(tl.FileError, match=f"{name} is not read.*Save it as"):
        cove.load_tables(folder)
    edit(folder, "numbers", "small red,3", "small red,5")  # as if exported from it
    with pytest.warns(UserWarning, match=f"{name} is not read"):
        assert repr(cove.load_tables(folder)) == "<Cove tables: your own numbers>"


def test_edited_numbers_reach_the_game_and_the_calculators(folder):
    edit(folder, "numbers", "small red,3", "small red,5")
    edit(folder, "numbers", "corruption rate,1", "corruption rate,2")
    edit(folder, "numbers", "criminals in the lair,2", "criminals in the lair,5")
    mine = cove.load_tables(folder)
    assert cove.sale_value("small red", ["red"] * 2, tables=mine) == 10
    assert cove.score_pad({"A": {"corruption": 1}}, {}, 3, tables=mine).loc["A", "total"] == -6
    ann = {"goods": "small-red", "corruption": "bribe"}
    end = market(ann, at={"plaza": "red"}, board={"round": 3}, tables=mine).play("sell small-red")
    assert end.scores()[0] == 5 - 2 * 5
    assert "Your own numbers table" in end.picture()


@pytest.mark.parametrize(
    ("table", "old", "new"),
    [
        ("numbers", "solo marks,3 5 7", "solo marks,2 5 7"),
        ("shop", "make large,2", "make large,3"),
        ("staff", "1,gain small", "1,gain large"),
        ("square", "4,2,0", "4,1,2"),
        ("townsfolk", "baker,locals,1", "baker,locals,30"),
        ("corruption", "bribe,base,16", "bribe,base,90"),
        ("peddler", "gain small red + gold 2,1", "gold 50,3"),
        ("boats", "calm,4 4 4,4 4 4", "calm,5 5,4 4 4 4\nlull,4 4,4 4,no\nsquall,4 5,5 4"),
        ("festival", "cunning,,0,corruption", "cunning,,0,corruption 3"),
        ("challenges", "window-display,no", "window-display,yes"),
    ],
)
def test_each_table_changes_play(folder, table, old, new):
    def ends(tables):
        modules = ["boat-cards", "festival", "challenges"]
        games = [cove.new_game(1, n, modules=modules, tables=tables) for n in range(3)]
        return [end_of(game).merchants for game in games]

    edit(folder, table, old, new)
    assert ends(cove.load_tables(folder)) != ends(None)


def test_one_file_will_do_however_it_is_named_and_saved(tmp_path):
    path = tmp_path / "Werte.csv"
    path.write_bytes("Meine Werte\n\nValue;Name\n5,0;Small Red\n".encode("utf-16"))
    assert cove.sale_value("small red", ["red"], tables=cove.load_tables(path)) == 5


def test_the_encoding_may_be_named(tmp_path):
    (tmp_path / "numbers.csv").write_text("name,value\nsmall red\u00a0,5\n", encoding="mac_roman")
    tables = cove.load_tables(tmp_path, encoding="mac_roman")
    assert cove.sale_value("small red", ["red"], tables=tables) == 5


def test_a_workbook_may_hold_several_tables_and_a_pack_of_ones_own(tmp_path):
    book = Workbook()
    book.active.append(["Notes on my box"])
    sheets = {
        "Cards": [
            ["ID", "Pack", "Copies", "Ability", "Icons"],
            ["Old Sea Dog", "Salts", 12, "Gain Large Red, Gold 2", "red, red"],
            ["Crème", "Cooks", 12, None, None],
        ],
        "Sheet3": [["space", "ability"], *([n, f"gold {n}"] for n in (4, 3, 2, 1))],
    }
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "box.xlsx")
    options = {"packs": ("salts", "cooks"), "tables": cove.load_tables(tmp_path / "box.xlsx")}
    state = position(effect("staff one"), **options)
    assert set(state.square) <= {"old-sea-dog", "crème"}
    assert state.play("use 4").scores()[0] == 4
    assert end_of(state).is_over


@pytest.mark.parametrize(
    ("table", "old", "new", "message"),
    [
        ("numbers", "small red,3", "small red,three", r"row 2, column B \(value\): 'three' is not"),
        ("numbers", "small red,3", "smal red,3", "Did you mean 'small red'"),
        ("shop", "make small,1", "make small,0", r"row 2, column B.*1 or more"),
        ("shop", "gain large", "gian large", r"row 3, column D.*Did you mean 'gain'"),
        ("shop", "gain large", "gain huge", "Write it as 'gain small red'"),
        ("shop", ",any,", ",anyy,", "Did you mean 'any'"),
        ("staff", "2,discard", "2,staff any", "cannot be used in this table"),
        ("staff", "2,discard", "1,discard", "in an earlier row too"),
        ("square", "1,3,0", ",,", "numbered 1 to 4"),
        ("townsfolk", "red red", "red rde", r"row 2, column E.*Did you mean 'red'"),
        ("townsfolk", "ability", "abilty", "did you mean 'ability'"),
        ("boats", "calm,4 4 4", "calm,4", "2 to 4 entries"),
        ("challenges", "8 8 8 6 4 2 0", "8 8", "needs 7 entries"),
        ("scenarios", "lead at least 1", "win", "is not a goal"),
        ("scenarios", "criminals", "crooks", "no rogue card"),
    ],
)
def test_a_fault_is_named_with_its_cell(folder, table, old, new, message):
    path = edit(folder, table, old, new)
    with pytest.raises(tl.FileError, match=f"{table}.csv.*{message}"):
        cove.load_tables(path)


def test_a_place_without_tables_or_with_two_of_a_kind_is_refused(folder, tmp_path):
    with pytest.raises(tl.FileError, match="holds none of the tables"):
        cove.load_tables(tmp_path)
    with pytest.raises(tl.FileError, match="does not exist"):
        cove.load_tables(tmp_path / "nowhere")
    (folder / "shop copy.csv").write_bytes((folder / "shop.csv").read_bytes())
    with pytest.raises(tl.FileError, match="both hold the shop table"):
        cove.load_tables(folder)
