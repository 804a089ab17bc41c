import gzip
from datetime import datetime
from fractions import Fraction
from random import Random

import openpyxl
import pandas as pd
import pytest

import triadlib as tl

A, B = [[3, 0, 7], [5, 1, 2]], [[1, 5, 8], [0, 4, 6]]
NAMES = (("U", "D"), ("L", "M", "R"))
PLAIN = (("R1", "R2"), ("C1", "C2", "C3"))


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        if isinstance(content, str):
            (path := tmp_path / "game.csv").write_text(content, encoding="utf-8")
        else:
            book = openpyxl.Workbook()
            book.active.append(["Notes for week", 3])
            page = book.create_sheet("Game")
            for row in content:
                page.append(row)
            book.save(path := tmp_path / "game.xlsx")
        return tl.read_game(path, **options)

    return read


def tables(game):
    return [table.tolist() for table in game.payoffs]


@pytest.mark.parametrize(
    ("text", "strategies"),
    [
        (',L,M,R\nU,"3,1","0,5","7,8"\nD,"5,0","1,4","2,6"', NAMES),
        (",L,M,R\nU,(3, 1),(0,5),[7, 8]\nD,(5, 0),(1, 4),(2, 6)", NAMES),
        ("L,M,R\nU,(3, 1),(0,5),(7, 8)\nD,(5, 0),(1, 4),(2, 6)", NAMES),
        ("Week 3\n\n;;L;M;R\n;U;3, 1;0,5;7,8\n\n;D;5,0;1,4;2,6\n\nFrom my notes", NAMES),
        ("Moves\tL\tM\tR\nU\t3;1\t0|5\t7 8\nD\t(5; 0)\t1 , 4\t2,0; 6,0", NAMES),
        (",L,,M,,R,\nU,3,1,0,5,7,8\nD,5,0,1,4,2,6", NAMES),
        ('"3,1","0,5","7,8"\n"5,0","1,4","2,6"', PLAIN),
        ("L,M,R\n(3,1),(0,5),(7,8)\n(5,0),(1,4),(2,6)", (PLAIN[0], NAMES[1])),
        ("U,(3,1),(0,5),(7,8)\nD,(5,0),(1,4),(2,6)", (NAMES[0], PLAIN[1])),
        (',1,2,3\n1,"3,1","0,5","7,8"\n2,"5,0","1,4","2,6"', (("1", "2"), ("1", "2", "3"))),
        ('Price,1,2,3\n1,"3,1","0,5","7,8"\n2,"5,0","1,4","2,6"', (("1", "2"), ("1", "2", "3"))),
    ],
)
def test_tables_of_pairs(read, text, strategies):
    game = read(text)
    assert (tables(game), game.strategies) == ([A, B], strategies)


@pytest.mark.parametrize(
    ("content", "strategies"),
    [
        ("3,0,7\n5,1,2", PLAIN),
        (",L,M,R,Sum\nU,3,0,7,10\nD,5,1,2,8\nTotal,8,1,9,18", NAMES),
        (",L,M,R,Notes\nU,3,0,7,see p. 2\nD,5,1,2,", NAMES),
        ("In/Fight,3,0,7\nOut,5,1,2", (("In/Fight", "Out"), PLAIN[1])),
        ("L,M,R\n3,0,7\n5,1,2", (PLAIN[0], NAMES[1])),
        ("My game\n3,0,7\n5,1,2", PLAIN),
        ("６/2;0;7,0\n+5;1e0;2.0", PLAIN),
        (pd.DataFrame(A).to_csv(), (("0", "1"), ("0", "1", "2"))),
        (pd.DataFrame(A, *map(list, NAMES)).to_csv(), NAMES),
        (",L,M,R\n1,3,0,7\nmany,5,1,2", (("1", "many"), NAMES[1])),
        ("Title\nRow/Column,1,2,3\n1,3,0,7\n2,5,1,2", (("1", "2"), ("1", "2", "3"))),
        ([[], [None, 3.0, 0, "7"], [None, 5, 1, 2]], PLAIN),
        ([["Saved", datetime(2024, 1, 2)], [], [None, *"LMR"], ["U", *A[0]], ["D", *A[1]]], NAMES),
    ],
)
def test_single_numbers_are_a_zero_sum_game(read, content, strategies):
    assert read(content) == tl.MatrixGame(A, strategies=strategies)


@pytest.mark.parametrize(
    "content",
    [
        "Entry\nAnn \\ Bob,L,M,R\nU,3,0,7\nD,5,1,2",
        "Entry\n,,Bob\n,,L,M,R\nAnn,U,3,0,7\n,D,5,1,2",
        "Entry\n,,Bob\n,,L,M,R\nAnn,U,3,0,7\nAnn,D,5,1,2",
    ],
)
def test_players_and_title(read, content):
    game = read(content)
    assert game == tl.MatrixGame(A, players=("Ann", "Bob"), strategies=NAMES)
    assert game.title == "Entry"


def test_numbers_are_exact(read):
    game = read("(1/2, −0.1);(1,5; - 1 / 3)\n(½,1e2);0,5,-2,5")
    assert tables(game) == [
        [[Fraction(1, 2), Fraction(3, 2)], [Fraction(1, 2), Fraction(1, 2)]],
        [[Fraction(-1, 10), Fraction(-1, 3)], [100, Fraction(-5, 2)]],
    ]


@pytest.mark.parametrize("separator", ";\t")
def test_a_comma_that_could_mean_one_number_or_two(read, separator):
    text = "3,1;0,5\n5,0;1,5".replace(";", separator)
    with pytest.raises(tl.FileError, match=r"row 1, column A: '3,1' could be one number, 3\.1, or"):
        read(text)
    assert tables(read(text, decimal=".")) == [[[3, 0], [5, 1]], [[1, 5], [0, 5]]]
    assert read(text, decimal=",") == tl.MatrixGame([[3.1, 0.5], [5, 1.5]])


def test_in_a_workbook_a_comma_in_text_makes_a_pair(read):
    assert tables(read([["3,1", "0,5", "7,8"], ["5,0", "1,4", "2,6"]])) == [A, B]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ('"1,5",2\n3,4', r"row 1, column A: .*one number.*'2' in row 1, column B is one"),
        ('"0,05","1,5"\n"2,5","1,5"', "row 1, column A: .*one number, 0.05, or two"),
        ('"5,000",2\n3,4', "marks thousands, write 5000"),
        ("0,5;5 000\n3;4", "row 1, column B: '5 000' could be one number or two"),
        ("Moves,L,R\nT,(-),(-)\nU,3,0", "row 2, column B: '\\(-\\)' is not a number"),
        ("3,About 2\n5,1", "'About 2' is not a number"),
        ("1,500;2\n3;4", "decimals or thousands"),
        ("1.500;2,5\n3;4", "decimals or thousands"),
        ("1 1/2,2\n3,4", "one number or two"),
        ("(3,1),(0,5)\n(5,0),1", "row 2, column B: '1' is 1 number, but"),
        ("3,(0,5)\n(5,0),(1,1)", "row 1, column B: .* is 2 numbers, but '3'"),
        ("3,(0,5)\n5,(1,1)\n(1,1),(1,1)", "is 2 numbers, but '3'"),
        (",L,R\nU,3,(0,5)\nD,5,(1,1)", "is 2 numbers, but '3'"),
        (",L,R\nU,3,\nD,5,1", "row 2, column C: This cell is empty"),
        (",L,R\nU,3\nD,5", "row 2, column C: This cell is empty"),
        (",L,R\nU,3,0\nD", "row 3, column B: This cell is empty"),
        (",L,R\nU,x,y\nD,5,1", "row 2, column B: 'x' is not a number"),
        (",L,R\nU,x,1\nD,y,1", "row 2, column B: 'x' is not a number"),
        ("x,0\n5,1", "row 1, column A: 'x' is not a number"),
        ("3,0\n5,1/0", "row 2, column B: .*divides by zero"),
        ("3,0\n5,nan", "row 2, column B: 'nan' is not a number"),
        ("3,0\n5,(2)", r"'\(2\)' is not a number"),
        ("3 0\n5 1", "Separate the columns"),
        ('"(1, 2, 3)","(1, 2, 3)"', r"has 3 numbers.*a row per outcome"),
        ("a,b\nc,d", "no payoffs"),
        ([[1, datetime(2024, 1, 2)], [3, 4]], "sheet 'Game', row 1, column B: This is a date"),
        ([["U", datetime(2024, 1, 2)], ["D", 4], ["E", 4], ["F", 4]], "row 1, column B: .* date"),
    ],
)
def test_mistakes(read, content, words):
    with pytest.raises(tl.FileError, match=words):
        read(content)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("game.gbt", gzip.compress(b"<?xml version='1.0'?>", mtime=0)),
        ("game.xml", b"<?xml version='1.0'?>\n<gambit:document>"),
    ],
)
def test_gambits_own_format_is_named(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(tl.FileError, match=r"Gambit's own \.gbt.*export the game as \.efg"):
        tl.read_game(tmp_path / name)


@pytest.mark.parametrize("title", ["NFG 1", "sep=;"])
def test_a_title_that_the_first_release_wrote_bare(read, title):
    game = read(f'{title}\r\nRow \\ Column,L,R\r\nU,"(3, 1)","(0, 5)"\r\n')
    assert (game.title, tables(game)) == (title, [[[3, 0]], [[1, 5]]])


def test_a_huge_number(read):
    with pytest.raises(tl.TooLarge, match="row 2, column B"):
        read("3,0\n5,1e999999999")


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".xlsx", ".nfg"])
@pytest.mark.filterwarnings("ignore:.*plain_names=True")
def test_written_games_read_back_equal(tmp_path, suffix):
    rng = Random(0)
    names = ["=1+1", "1", "2", "3,1", "(1, 2)", "a/b", "a\\b", "玉", '"', "-", "# x", "a;b", "1/2"]
    names += ["NFG 1", 'EFG 2 R "', "sep=;", "sep=,", "'sep=;", "```", ",", "<table>", "GIF89a"]
    names += ["a \\ b", "a \\", "Notes", "Total", "Ann", "u1", "u2", "(1,2) (3,4)", "1,200", "0"]
    names += ["Unnamed: 1", "u1.1", "Week:", "Max"]
    numbers = [0, -1, 10**19, 0.25, Fraction(-1, 3), 1.125, 1e-9]
    for _ in range(25 if suffix == ".xlsx" else 150):
        rows, columns = rng.randint(1, 3), rng.randint(1, 3)
        game = tl.MatrixGame(
            *([rng.choices(numbers, k=columns) for _ in range(rows)] for _ in "AB"),
            players=rng.sample(names, 2),
            strategies=[rng.sample(names, rows), rng.sample(names, columns)],
            title=rng.choice(["", "", *names]),
        )
        tl.write_game(game, tmp_path / f"g{suffix}")
        back = tl.read_game(tmp_path / f"g{suffix}")
        assert (back, back.title) == (game, game.title)


def test_any_jumble_gives_a_game_or_a_clear_error(read):
    rng, games = Random(0), 0
    cells = ["", "", "1", "2", "3,1", "(3, 1)", "a", "a \\ b", "a/b", "1/2", "1 2", ",", "(", "-"]
    for _ in range(1500):
        some, width = rng.sample(cells, 3), rng.randint(1, 4)
        lines = [
            rng.choice(",;").join(rng.choices(some, k=width)) for _ in range(rng.randint(1, 4))
        ]
        try:
            games += isinstance(read("\n".join(lines)), tl.MatrixGame)
        except tl.FileError as error:
            assert "game.csv" in str(error)
    assert games > 50
