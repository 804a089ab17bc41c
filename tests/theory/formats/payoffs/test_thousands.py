from fractions import Fraction

import pytest

import triadlib as tl
from tests.theory.formats.payoffs.tables import matrices, saved

THOUSANDS = '"1,200","3,500" / "2,100","4,750"'


@pytest.mark.parametrize(
    ("text", "suffixes", "readings"),
    [
        (THOUSANDS, ".csv .xlsx", "1.200 or 1200, or two, 1 and 200"),
        ('"1,200.50","3,500.25" / "2,100.75","4,750.00"', ".csv .xlsx", "1200.50, or two, 1 and"),
        ('"1,200,000","3,500" / "2,100","4,750"', ".csv .xlsx", "1200000, or two"),
        ('"(1,200, 300)","(0, 5)" / "(5, 0)","(1, 1)"', ".csv .xlsx", "is 1.2 with .* 1200 with"),
        ("1.200;400 / 300;2", ".csv", "is 1.2 with .* 1200 with"),
        ("1.125;400 / 300;2", ".csv", "is 1.125 with .* 1125 with"),
        ("1.200\t400 / 300\t2", ".csv", "is 1.2 with .* 1200 with"),
    ],
)
def test_thousands_or_decimals_are_refused_with_both_readings(tmp_path, text, suffixes, readings):
    for suffix in suffixes.split():
        with pytest.raises(tl.FileError, match=f"row 1, column A: .*{readings}"):
            tl.read_game(saved(tmp_path, text, suffix))


@pytest.mark.parametrize(
    ("text", "options", "first"),
    [
        (THOUSANDS, {"layout": "zero-sum", "decimal": "."}, (1200, -1200)),
        (THOUSANDS, {"decimal": ","}, ("1.2", "-1.2")),
        (THOUSANDS, {"decimal": "."}, (1, 200)),
        (THOUSANDS, {"layout": "pairs"}, (1, 200)),
        ('"1,200","3,5" / "2,1","4,7"', {}, (1, 200)),
        ('"1,200.50",2 / 3,4', {"layout": "zero-sum"}, ("1200.5", "-1200.5")),
        ('"(1,200, 300)","(0, 5)"', {"decimal": "."}, (1200, 300)),
        ('"(1,200; 300)","(0,5; 5)"', {}, ("1.2", 300)),
        ("1.200;400 / 300;2", {"decimal": ","}, (1200, -1200)),
        ("1.200;400 / 300;2", {"decimal": "."}, ("1.2", "-1.2")),
        ("1.200;400 / 300;0.5", {}, ("1.2", "-1.2")),
        ("1.200,400 / 300,2", {}, ("1.2", "-1.2")),
        ("1.125\t400 / 300\t2", {}, ("1.125", "-1.125")),
        (";L;;R; / U;3,5;0,5;1,5;2,5 / D;3,5;0,5;1,5;2,5", {}, ("3.5", "0.5")),
    ],
)
def test_an_option_or_the_rest_of_the_table_decides(tmp_path, text, options, first):
    game = tl.read_game(saved(tmp_path, text), **options)
    assert [matrix[0][0] for matrix in matrices(game)] == list(map(Fraction, first))
