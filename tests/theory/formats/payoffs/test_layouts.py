from itertools import product
from random import Random

import numpy as np
import pandas as pd
import pytest

import triadlib as tl
from tests.theory.formats.payoffs.tables import matrices, saved, ways_out

DILEMMA = [[[3, 0], [5, 1]], [[3, 5], [0, 1]]]
NAMES = (("U", "D"), ("L", "R"))
UNNAMED, ANN_BOB = ("Row", "Column"), ("Ann", "Bob")
both_formats = pytest.mark.parametrize("suffix", [".csv", ".xlsx"])


@both_formats
@pytest.mark.parametrize(
    ("text", "players"),
    [
        (",L,,R, / U,3,3,0,5 / D,5,0,1,1", UNNAMED),
        (",L,,R, / U,3,3,0,5 / D,5,0,1,1 / Total,8,3,1,6", UNNAMED),
        (",L_Ann,L_Bob,R_Ann,R_Bob / U,3,3,0,5 / D,5,0,1,1", ANN_BOB),
        (",L,R / U (Ann),3,0 / U (Bob),3,5 / D (Ann),5,1 / D (Bob),0,1", ANN_BOB),
        ("Unnamed: 0,L,Unnamed: 2,R,Unnamed: 4 / U,3,3,0,5 / D,5,0,1,1", UNNAMED),
        (",L,L.1,R,R.1 / U,3,3,0,5 / D,5,0,1,1", UNNAMED),
        (",L,R,L.1,R.1 / U,3,0,3,5 / D,5,1,0,1", UNNAMED),
        (",u1,u1,u2,u2 / col,L,R,L,R / row,,,, / U,3,0,3,5 / D,5,1,0,1", ("u1", "u2")),
        (",row,col,u1,u2 / 1,U,L,3,3 / 2,U,R,0,5 / 3,D,L,5,0 / 4,D,R,1,1", UNNAMED),
        (',,Bob / Ann,,L,R / ,U,"(3,3)","(0,5)" / ,D,"(5,0)","(1,1)"', ANN_BOB),
        (",L,R / U,3; 3,0; 5 / D,5; 0,1; 1", UNNAMED),
        (",L,R / U,3|3,0|5 / D,5|0,1|1", UNNAMED),
        ("Name:,Jo / Week:,3 / Course,Econ / / ,L,R / U,3 3,0 5 / D,5 0,1 1", UNNAMED),
        ("Ann,Payoff,Bob,Payoff / U,3,L,3 / U,0,R,5 / D,5,L,0 / D,1,R,1", ANN_BOB),
        (",L,L,R,R / U,3,3,0,5 / D,5,0,1,1", UNNAMED),
        (",L,,R, / ,Ann,Bob,Ann,Bob / U,3,3,0,5 / D,5,0,1,1", ANN_BOB),
        (",L,,R, / ,1,2,1,2 / U,3,3,0,5 / D,5,0,1,1", ("1", "2")),
        (",L,,,R, / ,Kim,Lee,,Kim,Lee / U,3,3,,0,5 / D,5,0,,1,1", ("Kim", "Lee")),
        (",,Bob / ,,L,,R, / Ann,U,3,3,0,5 / ,D,5,0,1,1", ANN_BOB),
        (",L,R / U,3,0 / ,3,5 / D,5,1 / ,0,1", UNNAMED),
        (",L,R / U,3,0 / U,3,5 / / D,5,1 / D,0,1", UNNAMED),
        (",,L,R / U,Ann,3,0 / ,Bob,3,5 / D,Ann,5,1 / ,Bob,0,1", ANN_BOB),
        ("Move,Payoff to,L,R / U,Ann,3,0 / U,Bob,3,5 / D,Ann,5,1 / D,Bob,0,1", ANN_BOB),
        (",L,R,,L,R / U,3,0,,3,5 / D,5,1,,0,1", UNNAMED),
        (",L,R,L,R / U,3,0,3,5 / D,5,1,0,1", UNNAMED),
        (",L,R,,,L,R / U,3,0,,U,3,5 / D,5,1,,D,0,1", UNNAMED),
        ("Ann,L,R,Bob,L,R / U,3,0,U,3,5 / D,5,1,D,0,1", ANN_BOB),
        (",Ann,,Bob, / ,L,R,L,R / U,3,0,3,5 / D,5,1,0,1", ANN_BOB),
        (",Kim,Kim,Lee,Lee / ,L,R,L,R / U,3,0,3,5 / D,5,1,0,1", ("Kim", "Lee")),
        ("Ann,,,,Bob / ,L,R,,,L,R / U,3,0,,U,3,5 / D,5,1,,D,0,1", ANN_BOB),
        (",L,R / U,3,0 / D,5,1 / / ,L,R / U,3,5 / D,0,1", UNNAMED),
        (",L,R / U,3,0 / D,5,1 / ,L,R / U,3,5 / D,0,1", UNNAMED),
        (",L,R / U,3,0 / D,5,1 / U,3,5 / D,0,1", UNNAMED),
        (",L,R / U,3,0 / D,5,1 / / ,3,5 / ,0,1", UNNAMED),
        (",,L,R / Ann,U,3,0 / ,D,5,1 / Bob,U,3,5 / ,D,0,1", ANN_BOB),
        ("Ann's payoffs / ,L,R / U,3,0 / D,5,1 / / Bob's payoffs / ,L,R / U,3,5 / D,0,1", ANN_BOB),
        ("row,col,u1,u2 / U,L,3,3 / U,R,0,5 / D,L,5,0 / D,R,1,1", UNNAMED),
        ("Ann,Bob,Ann,Bob / U,L,3,3 / D,L,5,0 / D,R,1,1 / U,R,0,5", ANN_BOB),
        (",Kim,Lee,a,b / 0,U,L,3,3 / 1,U,R,0,5 / 2,D,L,5,0 / 3,D,R,1,1", ("Kim", "Lee")),
        ("U,L,3,3 / U,R,0,5 / D,L,5,0 / D,R,1,1", UNNAMED),
        ('Ann,Bob,Payoffs / U,L,"3,3" / ,R,"0,5" / D,L,"5,0" / ,R,"1,1"', ANN_BOB),
    ],
)
def test_the_dilemma_in_every_layout(tmp_path, text, players, suffix):
    for around, title in (("{}", ""), ("Week 3 / / {} / / From my notes", "Week 3")):
        game = tl.read_game(saved(tmp_path, around.format(text), suffix))
        assert (matrices(game), game.strategies, game.players) == (DILEMMA, NAMES, players)
        assert game.title == title


@both_formats
@pytest.mark.parametrize(
    "text",
    [
        "3,0 / 5,1 / / 3,5 / 0,1",
        "3,0,,3,5 / 5,1,,0,1",
        "Ann / 3,0 / 5,1 / Bob / 3,5 / 0,1",
        ",1,2,,1,2 / 1,3,0,,3,5 / 2,5,1,,0,1",
        ",Ann,Bob,Ann,Bob / U,3,3,0,5 / D,5,0,1,1",
        ",Ann,,Bob, / U,3,0,3,5 / D,5,1,0,1",
        "Price,10,,20, / 10,3,3,0,5 / 20,5,0,1,1",
        "row,col,u1,u2 / 1,1,3,3 / 1,2,0,5 / 2,1,5,0 / 2,2,1,1",
        "(3,3) (0,5) / (5,0) (1,1)",
        "The prisoners' dilemma, by Tucker /    L   R / U (3, 3)  (0, 5) / D (5, 0)  (1, 1)",
    ],
)
def test_the_dilemma_with_numbers_or_nothing_for_names(tmp_path, text, suffix):
    assert matrices(tl.read_game(saved(tmp_path, text, suffix))) == DILEMMA


@pytest.mark.parametrize(
    ("text", "merged"),
    [
        (",L,,R, / ,Ann,Bob,Ann,Bob / U,3,3,0,5 / D,5,0,1,1", ["A1:A2", "B1:C1", "D1:E1"]),
        (",L,R / U,3,0 / ,3,5 / D,5,1 / ,0,1", ["A2:A3", "A4:A5"]),
    ],
)
def test_merged_headings(tmp_path, text, merged):
    game = tl.read_game(saved(tmp_path, text, ".xlsx", merged))
    assert (matrices(game), game.strategies) == (DILEMMA, NAMES)


@both_formats
def test_names_may_mix_words_and_numbers(tmp_path, suffix):
    game = tl.read_game(saved(tmp_path, ",Fold,5,10 / U,1,2,3 / D,4,5,6", suffix))
    strategies = [["U", "D"], ["Fold", "5", "10"]]
    assert game == tl.MatrixGame([[1, 2, 3], [4, 5, 6]], strategies=strategies)


@both_formats
@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Price,Low,High / 10,3,0 / 20,5,1", DILEMMA[:1]),
        ("Name,1,2 / Top,3,0 / Bottom,5,1", DILEMMA[:1]),
        ("Bet,Fold,5 / Check,3,0 / 10,5,1", DILEMMA[:1]),
        ("Price,1,2 / 10,3,0 / 20,5,1", DILEMMA[:1]),
        ("q,q1,q2 / 10,3,0 / 20,5,1", DILEMMA[:1]),
        (",L_Kim,L_Lee,R_Kim,R_Lee / U,3,3,0,5 / D,5,0,1,1", DILEMMA),
        ("0,1 / 3,0 / 5,1", DILEMMA[:1]),
        (",Bob / 3,0 / 5,1", [[[0], [1]]]),
        ("1,1,3,3 / 1,2,0,5 / 2,1,5,0 / 2,2,1,1", DILEMMA),
        (",East,,West, / ,Kim,Lee,Kim,Lee / U,3,3,0,5 / D,5,0,1,1", DILEMMA),
        (",Kim,,Lee, / ,East,West,East,West / U,3,0,3,5 / D,5,1,0,1", DILEMMA),
    ],
)
def test_a_doubt_is_named_with_the_way_to_each_reading(tmp_path, text, meant, suffix):
    path = saved(tmp_path, text, suffix)
    with pytest.raises(tl.FileError, match="layout=") as caught:
        tl.read_game(path)
    assert [matrices(game)[: len(meant)] for game in ways_out(path, caught.value)].count(meant) == 1


@pytest.mark.parametrize(
    ("text", "layout"),
    [
        ("3,3,0,5 / 5,0,1,1", "two columns"),
        (",L,R / U,3,3,0,5 / D,5,0,1,1", "Two-Columns"),
        ("3,0 / 3,5 / 5,1 / 0,1", "two_rows"),
        ("3,0 / 3,5 / / 5,1 / 0,1", "two rows"),
        ("3,0 / 5,1 / 3,5 / 0,1", "blocks"),
        (",C,D / C,3,0 / D,5,1", "symmetric"),
        ("C,D / 3,0 / 5,1", "symmetric"),
        ("3,3;0,5 / 5,0;1,1", "pairs"),
    ],
)
def test_a_layout_that_is_asked_for(tmp_path, text, layout):
    assert matrices(tl.read_game(saved(tmp_path, text), layout=layout)) == DILEMMA


@pytest.mark.parametrize(
    ("text", "layout", "words"),
    [
        (",L,L,R / U,1,2,3 / D,4,5,6", None, "column C: This repeats the name 'L' in row 1"),
        (",L,R / U,(3,3),(0,5) / U,(5,0),(1,1)", None, "row 3, column A: This repeats.*layout="),
        (",L,R / U,(3,3),(0,5) / ,(5,0),(1,1)", None, "row 3, column A: This row has no name"),
        (",L,R / U,3,3,0,5 / D,5,0,1,1", None, r"column D: .* no name.*\(3, 1\).*'two columns'"),
        ("3,0 / 5,1 / 2,2 / / 3,5 / 0,1", None, "row 5, column A: There is an empty row"),
        (",L,R / a,3,0 / b,5,1 / / c,3,5 / d,0,1", None, "row 5, column .: "),
        (",L,R / U,3,0 / D,5,1 / / ,R,L / U,5,3 / D,1,0", None, "row 5, .*has 'R' where the first"),
        ("A \\ B,C,D / C,3,0 / D,5,1 / B \\ A,C,D / C,3,0 / D,5,1", None, "same player's in the"),
        (",L,R / U,3,0 / D,5,1 / / ,L,R / U,3,x / D,0,1", None, "row 6, column C: 'x' is not"),
        (",L,,R, / U,3,3,0,5 / D,5,,1,1", None, "row 3, column C: This cell is empty"),
        (",L,R / ,Kim,Lee,Kim,Lee / U,3,3,0,5 / D,5,0,1,1", None, "row 2, column A: .*no name"),
        (",L,,, / U,3,3,0,5 / D,5,0,1,1", None, "row 1, column C: This column has no name"),
        ("row,col,u1,u2 / ,L,3,3 / U,R,0,5 / D,L,5,0 / D,R,1,1", None, "names do not suit"),
        (",L,,R, / ,Ann,Bob,Bob,Ann / U,3,3,5,0 / D,5,0,1,1", None, "column D: .*repeat 'Ann'"),
        ('U,L,3,3 / U,R,0,5 / D,L,5,0 / D,R,1,"1,200"', None, "row 4, column D: .*1200"),
        (",L,R / U / D,5,1", None, "row 2, column B: This cell is empty"),
        ("3,x,7 / 5,1,2 / 3,4,4", None, "row 1, column B: 'x' is not a number"),
        ("L,M,R / x,0,7 / 5,1,2", None, "row 2, column A: 'x' is not a number"),
        (",L,,R, / ,P2,P1,P2,P1 / U,3,3,5,0 / D,0,5,1,1", None, "row player must come first"),
        ("Column / 3,5 / 0,1 / / Row / 3,0 / 5,1", None, "row player must come first"),
        ("Ann,Bob,Bob,Ann / U,L,3,3 / U,R,5,0 / D,L,0,5 / D,R,1,1", None, "must come first"),
        ("row,col,u1,u2 / 1,1,3,3 / 1,2,0,5 / 2,1,5,0", None, r"\('2', '2'\) has no row"),
        ("U,L,3,3 / U,R,0,5 / D,L,5,0 / D,L,1,1", None, r"row 4.*\('D', 'L'\) is in row 3 too"),
        (",Ann L,Ann R,Bob L,Bob R / U,3,0,3,5 / D,5,1,0,1", None, "not clear"),
        ("Outcome,Ann,Bob / CC,3,3 / CD,0,5 / DC,5,0 / DD,1,1", None, "may be players"),
        ("Game 1 / 3,0 / 5,1 / / Game 2 / 3,5 / 0,1", None, "or games"),
        (",L,R / U,3,0 / D,1,2 / / Probability,0.5,0.5", None, "row 5, .*an empty row"),
        ("col,row,u_row,u_col / L,U,3,3 / R,U,0,5 / L,D,5,0 / R,D,1,1", None, "must come first"),
        ("Kim,Lee,u_Lee,u_Kim / U,L,3,3 / U,R,5,0 / D,L,0,5 / D,R,1,1", None, "must come first"),
        (",C,D / C,3/3,1/5 / D,5/1,2/2", None, "a fraction or two payoffs"),
        (',L,R / U,"0,58","0,95" / D,"0,93","0,70"', None, "one number, 0.58, or two"),
        (",L,R / U,58%,95% / D,93%,70%", None, "no payoffs.*'70%' in row 3, column C"),
        ("3,0,7 / 5,1,2", "symmetric", "2 rows, and 3 columns"),
        (",D,C / C,3,0 / D,5,1", "symmetric", "in the same order"),
        ("3,0,7 / 5,1,2", "two columns", "two columns for each strategy"),
        ("3,0 / 5,1", "pairs", "is 1 number, but this layout has 2"),
        ("(3,3),(0,5) / (5,0),(1,1)", "zero-sum", "is 2 numbers"),
        ("1,2,3,4 / 5,6,7,8 / 1,2,3,4 / 5,6,7,8", "blocks", "Put an empty row or column between"),
    ],
)
def test_what_fits_no_layout_is_refused_with_its_cause(tmp_path, text, layout, words):
    with pytest.raises(tl.FileError, match=words):
        tl.read_game(saved(tmp_path, text), layout=layout)


def test_repeats_and_gaps_pass_once_the_layout_is_said(tmp_path):
    path = saved(tmp_path, ",L,R,,L,R / U,3,0,,3,5 / D,5,1,,0,1")
    game = tl.read_game(path, layout="zero-sum")
    assert (game.shape, game.strategies[1]) == ((2, 4), ("L", "R", "L (2)", "R (2)"))
    with pytest.raises(ValueError, match=r"layout must be \"pairs\", .* not 'bimatrix'"):
        tl.read_game(path, layout="bimatrix")


@pytest.mark.parametrize(
    "text",
    [
        ",L,R,Row min / U,3,0,0 / D,5,1,1",
        ",L,R,Min / U,3,0,0 / D,5,1,1 / Max,5,1,",
        ",L,R,,Average / U,3,0,,1.5 / D,5,1,,3",
        ",L,R,Grand Total / U,3,0,3 / D,5,1,6 / Grand Total,8,1,9",
        ",name,L,R / 0,U,3,0 / 1,D,5,1",
        ",payoff,payoff / col,L,R / row,, / U,3,0 / D,5,1",
    ],
)
def test_summaries_and_an_index_are_no_strategies(tmp_path, text):
    assert tl.read_game(saved(tmp_path, text)) == tl.MatrixGame(DILEMMA[0], strategies=NAMES)


@pytest.mark.parametrize(
    ("text", "shape"),
    [
        (",L,R,Min / U,3,0,2 / D,5,1,1", (2, 3)),
        (",Low,Max / Low,1,1 / High,3,3", (2, 2)),
        (",Ann,Bob / Ann,1,0 / Bob,0,1", (2, 2)),
        (",Goalie, / Kicker,10,20 / 10,1,2.5 / 20,3,1", (2, 2)),
    ],
)
def test_a_strategy_may_have_any_name(tmp_path, text, shape):
    assert tl.read_game(saved(tmp_path, text)).shape == shape


def test_outcomes_of_three_players(tmp_path):
    payoffs = np.arange(36).reshape(3, 2, 3, 2)
    rows = [[*(f"s{n}" for n in at), *payoffs[:, *at]] for at in np.ndindex(2, 3, 2)]
    pd.DataFrame(rows, columns=[*"ABC", "u1", "u2", "u3"]).to_csv(tmp_path / "three.csv")
    game = tl.read_game(tmp_path / "three.csv")
    assert (matrices(game), game.players) == (payoffs.tolist(), ("A", "B", "C"))


def frames_of(rng):
    """A random game as pandas would hold it, in each layout."""
    pools = [["Fold", "Call", "Raise", "All in"], [10, 20, 30, 40], ["Fold", 5, 10, 20], [*"wxyz"]]
    rows, columns = (rng.choice(pools)[: rng.randint(2, 4)] for _ in "rc")
    index = pd.Index(rows, name=rng.choice([None, "Price"]))
    a, b = (
        pd.DataFrame([rng.choices(range(-3, 9), k=len(columns)) for _ in rows], index, columns)
        for _ in "ab"
    )
    both = {"Ann": a.rename_axis(None), "Bob": b.rename_axis(None)}
    yield a, True, [a, -a]
    if isinstance(columns[0], str):  # a row of bare numbers cannot be told from payoffs
        yield a, False, [a, -a]
    yield "(" + a.astype(str) + ", " + b.astype(str) + ")", True, [a, b]
    yield pd.concat([a, b], axis=rng.randrange(2)), True, [a, b]
    yield pd.concat(both, axis=rng.randrange(2)), True, [a, b]
    yield pd.concat(both, axis=1).swaplevel(axis=1)[[*product(columns, both)]], True, [a, b]
    yield pd.concat(both).swaplevel().loc[[*product(rows, both)]], True, [a, b]
    cells = [(r, c, a.loc[r, c], b.loc[r, c]) for r, c in product(rows, columns)]
    yield pd.DataFrame(cells, columns=["s", "t", "a", "b"]), rng.random() < 0.5, [a, b]


def test_what_pandas_writes_is_read_rightly_or_refused_with_a_way_to_it(tmp_path):
    rng, path, read = Random(0), tmp_path / "game.csv", []
    for frame, index, meant in (each for _ in range(25) for each in frames_of(rng)):
        frame.to_csv(path, index=index)
        try:
            games = [tl.read_game(path)]
            read.append(True)
        except tl.FileError as error:
            games = ways_out(path, error)
            read.append(False)
        assert [m.values.tolist() for m in meant] in map(matrices, games), path.read_text()
    assert sum(read) > 0.7 * len(read)
