import re
import warnings
from fractions import Fraction
from itertools import product
from random import Random

import numpy as np
import pytest

import triadlib as tl
from triadlib.games import classics
from triadlib.theory.extensive.tree import ExtensiveForm

TOLL = r"""EFG 2 R "A \"toll\" game" { "Ann" "Bob" }
"First line,
second line {with braces}"
c "" 1 "" { "wet" .25 "dry" 3/4 } 0
p "" 1 7 "" { "go" "stay" } 5 "toll" { -1, 1 }
t "" 2 "" { 3/2 -1.5}
t "" 0
p "" 1 7 0
t "" 2
t "" 5
"""
ORDER = 'NFG 1 R "order" { "Row" "Col" } { 2 3 }\n11 -11  21 -21  12 -12  22 -22  13 -13  23 -23'
OUTCOMES = """NFG 1 D "" { "" "" } { { "a" "a" } { "" "\\neg b " } } "note"
{ { "" 1, 2, } { "x" +3e0 4} } 2 0 1 2"""
HEAD = 'EFG 2 R "" { "Ann" "Bob" }\n'
with_awkward_names = pytest.mark.filterwarnings("ignore:.*plain_names=True")


@pytest.fixture
def read(tmp_path):
    def read(text, name="game.efg", encoding="utf-8", **options):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tl.read_game(tmp_path / name, **options)

    return read


@pytest.fixture
def written(tmp_path):
    def written(game, **options):
        path = tmp_path / ("out.nfg" if isinstance(game, tl.MatrixGame) else "out.efg")
        tl.write_game(game, path, **options)
        return path.read_text(encoding="utf-8")

    return written


def meaning(state):
    return [
        (
            node.history(),
            node.odds,
            node.payoffs,
            node.info and (node.info.player, node.info.number),
        )
        for node in ExtensiveForm(state).nodes
    ]


def test_a_tree_with_outcomes_on_the_way(read):
    game = read(TOLL)
    assert game.players == ("Ann", "Bob")
    assert game.odds() == {"wet": Fraction(1, 4), "dry": Fraction(3, 4)}
    ends = [game.play(*line).payoffs() for line in product(["wet", "dry"], ["go", "stay"])]
    assert ends == [(0.5, -0.5), (-1, 1), (1.5, -1.5), (-1, 1)]
    assert game.play("wet").view(0) == game.play("dry").view(0)
    tl.check_game(game)


@pytest.mark.parametrize(
    ("old", "new", "name", "encoding"),
    [
        ("2 R", "2 D", "g.EFG", "utf-8-sig"),
        ("\n", "\r\n\t  ", "g.txt", "utf-16"),
        ("\n", " ", "g", "utf-8"),
        ("-1, 1 }", "−1e0, +1, }", "g.nfg", "utf-8"),
        ("1 7 0", '1 7 "" { "go" "stay" } 0', "g.efg", "utf-8"),
        ('7 "" {', "7 {", "g.efg", "utf-8"),
        ('c "" 1 "" {', 'c "" 1 {', "g.efg", "utf-8"),
        ('2 "" { 3/2', "2 { 3/2", "g.efg", "utf-8"),
        ('t "" 5', 't "" 5 { -1 1 }', "g.efg", "utf-8"),
        ('t "" 2\n', 't "café" 2 "" { 1.5, -3/2 }\n', "g.efg", "cp1252"),
    ],
)
def test_the_same_tree_spelled_otherwise(read, old, new, name, encoding):
    assert read(TOLL.replace(old, new), name, encoding) == read(TOLL)


@pytest.mark.parametrize(
    ("name", "text"),
    [("g.csv", "Ĉefo \\ Bob,L\nU,1"), ("g.nfg", 'NFG 1 R "" { "Ĉefo" "Bob" } { 1 1 } 1 -1')],
)
def test_an_encoding_that_is_never_guessed_can_be_named(tmp_path, name, text):
    (tmp_path / name).write_text(text, encoding="iso8859-3")
    assert tl.read_game(tmp_path / name, encoding="iso8859-3").players == ("Ĉefo", "Bob")


def test_names_identify_nothing(read):
    leaves = 't "" 0 t "" 0 '
    game = read(
        HEAD + f'p "" 1 1 "x" {{ "a" "a" "" "a (2)" }} 0 p "" 1 2 "x" {{ "l" "r" }} 0 {leaves}'
        f'c "" 1 "" {{ "h" 1 "t" 0 }} 0 {leaves} c "" 1 0 {leaves} t "" 0'
    )
    assert game.moves() == ["a", "a (3)", "3", "a (2)"]
    assert game.view(0) != game.play("a").view(0)
    assert game.play("3").odds() == {"h": 1, "t": 0}
    assert not game.has_secrets


@pytest.mark.parametrize(("first", "second"), [('"sky"', ""), ("", '"sky"')])
def test_a_set_may_be_named_at_only_one_of_its_nodes(read, first, second):
    game = read(TOLL.replace('7 ""', f"7 {first}").replace("7 0", f'7 {second} {{"go" "stay"}} 0'))
    assert game.play("wet").view(0) == game.play("dry").view(0) == "sky"


def test_the_first_players_strategy_changes_fastest(read):
    game = read(ORDER)
    assert game.payoffs[0].tolist() == (-game.payoffs[1]).tolist() == [[11, 12, 13], [21, 22, 23]]
    assert (game.title, game.strategies) == ("order", (("1", "2"), ("1", "2", "3")))
    three = read('NFG 1 R "" { "a" "b" "c" } { 2 3 4 } ' + " ".join(map(str, range(72))))
    for player, i, j, k in product(range(3), range(2), range(3), range(4)):
        assert three.payoffs[player][i, j, k] == 3 * (i + 2 * j + 6 * k) + player


def test_a_table_of_outcomes(read):
    game = read(OUTCOMES)
    assert [table.tolist() for table in game.payoffs] == [[[3, 1], [0, 3]], [[4, 2], [0, 4]]]
    assert game.players == ("Player 1", "Player 2")
    assert game.strategies == (("a", "a (2)"), ("1", "\\neg b"))
    assert read('NFG 1 R "" { "a" } { 2 } { { "" 5 } } 0 1').payoffs[0].tolist() == [0, 5]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "line 1, column 1: Expected EFG or NFG"),
        ("EFG 3", "line 1, column 5: Expected the format's version, 2"),
        (HEAD + 't "oops 0', "line 2, column 3: A quotation mark"),
        (HEAD + "# note", "line 2, column 1: .*no comments"),
        (HEAD + 'p "" 3 1', "line 2, column 6: Expected a player's number, from 1 to 2"),
        (HEAD + 'p "" 1 1 0', "line 2, column 8: Information set 1 of player 1 is new"),
        (HEAD + 'p "" 1 1 "" { } 0', "line 2, column 15: Expected an action's name"),
        (HEAD + 't "" 4', "line 2, column 6: Outcome 4 is new"),
        (HEAD + 't "" 0 "" { 1 1 }', "line 2, column 6: Outcome 0 means none"),
        (HEAD + 't "" 1 "" { 1 2 3 }', "line 2, column 13: .*3 payoffs, but .* 2 players"),
        (HEAD + 't "" 1 "" { 1/0 2 }', "line 2, column 13: .*divides by zero"),
        (HEAD + 'c "" 1 "" { "a" 2 "b" -1 }', "line 2, column 23: .*negative"),
        (TOLL.replace("3/4", "0.7499999"), r"line 4, column 11: .*up to 0\.9999999, not 1"),
        (TOLL.replace("7 0", '7 "" { "stay" "go" } 0'), "line 8, .*differently at line 5, col"),
        (TOLL.replace('t "" 5', 't "" 5 "toll" { 0 1 }'), "line 10, .*differently at line 5"),
        (TOLL.replace("7 0", '7 { "go" } 0'), "line 8, .*differently at line 5"),
        (TOLL.replace('7 ""', '7 "a"').replace("7 0", '7 "b" {"go" "stay"} 0'), "8, .*differently"),
        (TOLL.replace('t "" 5', 't "" 5 "fee" { -1 1 }'), "line 10, .*differently at line 5"),
        (TOLL.replace('t "" 5', ""), "line 9, column 7: Expected a node.*the file ends"),
        (TOLL.replace("\n", "\r") + 't "" 0', "line 11, column 1: Expected the end"),
        (ORDER[:-4], "line 2, .*payoff 12 of the 12 payoffs of a game of size 2×3"),
        (ORDER + " 1", "line 2, .*Expected the end of the file after the 12 payoffs"),
        (ORDER.replace("2 3 }", "2 0 }"), "line 1, .*strategies, 1 or more"),
        (ORDER.replace("2 3 }", "2 3 1 }"), "line 1, .*strategies of 2 players"),
        (OUTCOMES.replace("2 0 1 2", "2 0 3 2"), "line 2, .*cell 3 .*from 0 to 2"),
    ],
    ids=lambda text: text[-20:],
)
def test_mistakes_are_named_with_line_and_column(read, text, words):
    with pytest.raises(tl.FileError, match=words):
        read(text)


GROWING = "".join(f'p "" 1 1 "" {{ "a" }} {n} "" {{ 1/{10**300 + n} 0 }}' for n in range(1, 50))


@pytest.mark.parametrize(
    "text",
    [
        ORDER.replace("-23", "1e999999999"),
        ORDER.replace("-23", "9" * 5000),
        ORDER.replace("2 3 }", "99999 99999 }"),
        HEAD + 't "" ' + "9" * 5000,
        HEAD + GROWING,
        HEAD + 'p "" 1 1 "" {' + '"" ' * 1000 + "} 0" + ' p "" 1 1 0' * 1000,
        'EFG 2 R "" {' + '"" ' * 33 + "}",
    ],
    ids=range(7),
)
def test_limits(read, text):
    with pytest.raises(tl.TooLarge, match=r"line \d+, column \d+"):
        read(text)


@with_awkward_names
def test_fuzzed_files_give_a_game_or_a_place(read, written):
    rng, games = Random(0), 0
    pieces = [*'{}",\\ \n\x00é012-./cpt', '""', "1e999999999", "9" * 30, "1/0", "nan", "0", "EFG"]
    for _ in range(3000):
        parts = re.split(r"(\s+)", rng.choice([TOLL, ORDER, OUTCOMES]))
        for _ in range(rng.randint(1, 3)):
            at, other = rng.randrange(len(parts)), rng.choice(parts)
            parts[at] = rng.choice(["", other, rng.choice(pieces), parts[at] + rng.choice(pieces)])
        try:
            game = read("".join(parts))
        except (tl.FileError, tl.TooLarge) as error:
            assert re.search(r"line \d+, column \d+", str(error))
        else:
            games += 1
            assert games > 100 or read(written(game)) == game
    assert games > 100


def test_a_long_centipede_needs_no_recursion(read, written):
    step = 'p "" {} {} "" {{ "take" "pass" }} 1 "" {{ 1 2 }} t "" 0\n'
    game = read(HEAD + "".join(step.format(n % 2 + 1, n + 1) for n in range(3000)) + 't "" 0')
    assert game.play(*["pass"] * 3000).payoffs() == (3000, 6000)
    assert read(written(game)) == game


@with_awkward_names
@pytest.mark.parametrize(
    "game",
    [
        tl.TreeGame([[3, 12, 8], [2, 4, 6], [14, 5, 2]]),
        tl.TreeGame((1, 10**19, 0.1), players=["a\\", 'say "b"', "\\\\玉\\neg"]),
        tl.TreeGame(
            tl.node(0, {"exit": 0, "on": tl.node(0, {"exit": 4, "on": 1}, info="x")}, info="x")
        ),
        tl.TreeGame(
            tl.node(tl.CHANCE, {"a": tl.node(1, [1, 2], info="saw a"), "b": 0}, odds=[0.9, 0.1])
        ),
        tl.MatrixGame(*np.arange(72).reshape(3, 2, 3, 4) / 8, title="Two\nlines \\"),
        tl.MatrixGame([[1]], title="\x00\x01\x02\x03\x04\x05"),
        tl.MatrixGame([[1]], title="NFG 1"),
        tl.MatrixGame([[Fraction(1, 3**30), Fraction(1, 2**57 * 10**970), "1e-300", str(np.pi)]]),
    ],
)
def test_written_games_read_back_equal(read, written, game):
    assert read(written(game)) == game


@pytest.mark.parametrize("game", [classics.kuhn_poker(), classics.nim(2, 2)])
def test_any_small_state_is_written(read, written, game):
    assert meaning(read(written(game))) == meaning(game)


def test_what_cannot_be_written_leaves_no_file(tmp_path):
    three = tl.MatrixGame(*np.zeros((3, 2, 2, 2)))
    odds = [Fraction(1, 10**300 + n) for n in range(8)]
    lottery = tl.node(tl.CHANCE, [0] * 16, odds=odds + [Fraction(1, 8) - p for p in odds])
    for game, name, error, words in [
        (classics.connect_four(), "g.efg", tl.TooLarge, "200,000 nodes"),
        (classics.kuhn_poker(), "g.nfg", tl.FileError, "normal_form"),
        (three, "g.csv", tl.FileError, "two players"),
        (three, "g.efg", tl.FileError, r"\.nfg"),
        (tl.MatrixGame([[10**5000]]), "g.nfg", tl.TooLarge, "1,000 digits"),
        (tl.TreeGame(lottery), "g.efg", tl.TooLarge, "too many digits"),
    ]:
        with pytest.raises(error, match=words):
            tl.write_game(game, tmp_path / name)
    assert not list(tmp_path.iterdir())


def table(rows, **options):
    return tl.MatrixGame([[n] for n in range(len(rows))], strategies=[rows, ["x"]], **options)


def choice(*moves, info=None, players=None):
    return tl.TreeGame(tl.node(0, {move: n for n, move in enumerate(moves)}, info=info), players)


# What pygambit 16.7.0, pygambit 17.0.0b2 and OpenSpiel 2.0.2 did with such files.
@pytest.mark.parametrize(
    ("game", "complaint", "plain"),
    [
        (choice("J♠", "K♥"), "Gambit 16.7 cannot read the '♠' in 'J♠'", '{ "Js" "Kh" }'),
        (choice("é", "e"), "'é'", '{ "e (2)" "e" }'),
        (choice("θ ≥ −1", "Δ≠0"), "'θ'", '{ "theta >= -1" "Delta[not equal to]0" }'),
        (choice("a", info="Zoë"), "'ë'", '1 1 "Zoe" {'),
        (tl.TreeGame(tl.node(tl.CHANCE, {"Öl": 1})), "'Ö'", '{ "Ol" 1 }'),
        (table(["a"], title="Café"), "'é'", 'NFG 1 R "Cafe"'),
        (choice("a", players=["B", "Chance"]), "player named 'Chance'", '"B" "Chance player"'),
        (choice("a", players=["B", "Chancé"]), "'é'", '"B" "Chance player"'),
        (tl.normal_form(tl.textbook.cournot()), "number '3'", '{ "3.0" "4.0" "6.0" }'),
        (table(["2", "2.0", "no"]), "number '2'", '{ "2.0 (2)" "2.0" "no" }'),
        (table(["a"], players=["2", "1"]), "number '2'", '{ "2.0" "1.0" }'),
        (choice("a\\", "b\\\\c", "\\neg"), "backslash", r'{ "a/" "b/c" "\neg" }'),
        (table(["a"], title='a\\"'), "backslash", r'NFG 1 R "a/\""'),
        (choice('say "no"'), "OpenSpiel cannot read the quotation mark", "{ \"say 'no'\" }"),
        (tl.MatrixGame([[1]], strategies=[1], title='"A"'), "OpenSpiel", "NFG 1 R \"'A'\""),
    ],
    ids=range(15),
)
def test_a_name_that_others_cannot_read_is_kept_with_a_warning_or_made_plain(
    read, written, game, complaint, plain
):
    with pytest.warns(UserWarning, match=f"{complaint}.*plain_names=True") as caught:
        assert read(written(game)) == game
    assert [warning.filename for warning in caught] == [__file__]
    with warnings.catch_warnings(action="error"):
        assert plain in written(game, plain_names=True)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "game",
    [
        choice("3", "2", "1", "Chance", "\\neg", players=["2", "chance"]),
        table(["0", "1", "2", "7", "06", 'say "no"'], players=["Chance", "2"], title='"A"'),
        table(["1", "2", "a"], players=["1", "2"]),
    ],
)
def test_names_that_others_can_read_are_left_alone(read, written, game):
    assert written(game, plain_names=True) == written(game)
    assert read(written(game)) == game


@pytest.mark.filterwarnings("error")
def test_a_trees_title_is_made_plain_in_silence(tmp_path):
    tl.write_game(choice("a"), tmp_path / "Selten’s café.efg")
    assert (tmp_path / "Selten’s café.efg").read_bytes().startswith(b'EFG 2 R "Selten\'s cafe"')


def shape(state):
    return [(len(history), *rest) for history, *rest in meaning(state)]


def test_plain_names_keep_the_game_and_suit_every_reader(read, written):
    rng = Random(0)
    pieces = [*"e23é♠玉\\\"' \n\x01\ud800", "", "Chance", "2.0", " (2)"]

    def names(count):
        found = {}
        while len(found) < count:
            found["".join(rng.choices(pieces, k=rng.randint(1, 2)))] = len(found)
        return found

    for _ in range(25):
        first, second = (tl.node(1, names(4), info=info) for info in names(2))
        tree = tl.TreeGame(dict(zip(names(3), [first, second, first], strict=True)), [*names(2)])
        matrix = table([*names(4)], players=[*names(2)])
        tree_text, matrix_text = (written(game, plain_names=True) for game in (tree, matrix))
        assert shape(read(tree_text)) == shape(tree)
        assert np.array_equal(read(matrix_text).payoffs, matrix.payoffs)
        assert '\\"' not in tree_text and "Chance" not in read(tree_text).players
        for text in tree_text, matrix_text:
            assert re.fullmatch(r"[ -~\n]+", text) and "\\\\" not in text
        for own in read(matrix_text).players, read(matrix_text).strategies[0]:
            numbers = [str(n + 1) for n in range(len(own))]
            assert not any(name in numbers[n + 1 :] for n, name in enumerate(own))


def test_openspiel_reads_long_decimals(written):
    pyspiel = pytest.importorskip("pyspiel")
    tree = tl.TreeGame(
        tl.node(tl.CHANCE, [str(np.pi), "1e-12"], odds=["0.12345678901", "0.87654321099"])
    )
    start = pyspiel.load_efg_game(written(tree)).new_initial_state()
    assert start.chance_outcomes() == [(0, 0.12345678901), (1, 0.87654321099)]
    assert [start.child(move).returns()[0] for move in (0, 1)] == [np.pi, 1e-12]
    matrix = pyspiel.load_nfg_game(written(tl.MatrixGame([[str(np.pi)]], strategies=[1])))
    assert matrix.row_utilities().tolist() == [[np.pi]]


def test_openspiel_is_not_given_a_fraction_that_it_would_misread(written):
    pyspiel = pytest.importorskip("pyspiel")
    fits, too_long = (tl.MatrixGame([[Fraction(n, 3)]], strategies=[1]) for n in (2**31 - 1, 2**31))
    assert pyspiel.load_nfg_game(written(fits)).row_utilities().tolist() == [[(2**31 - 1) / 3]]
    with pytest.raises(pyspiel.SpielError):
        pyspiel.load_nfg_game(written(too_long))


def test_openspiel_reads_our_kuhn_poker(written):
    pyspiel = pytest.importorskip("pyspiel")
    game = pyspiel.load_efg_game(written(classics.kuhn_poker()))
    assert pyspiel.nash_conv(game, pyspiel.UniformRandomPolicy(game)) == pytest.approx(11 / 12)
    solver = pyspiel.CFRPlusSolver(game)
    for _ in range(200):
        solver.evaluate_and_update_policy()
    value = pyspiel.expected_returns(game.new_initial_state(), solver.average_policy(), -1, True)
    assert value[0] == pytest.approx(-1 / 18, abs=1e-3)


def test_openspiel_reads_our_table(written):
    pyspiel = pytest.importorskip("pyspiel")
    ours, theirs = [[1, 2, 3], [4, 0.5, 6]], [[-1, 0, 7], [8, 9, 0.25]]
    game = pyspiel.load_nfg_game(
        written(tl.MatrixGame(ours, theirs, strategies=[[1, 2], [1, 2, 3]]))
    )
    for i, j in product(range(2), range(3)):
        state = game.new_initial_state()
        state.apply_actions([i, j])
        assert state.returns() == [ours[i][j], theirs[i][j]]


def test_we_read_openspiels_kuhn_poker(read):
    pyspiel = pytest.importorskip("pyspiel")
    from open_spiel.python.algorithms.gambit import export_gambit

    text = export_gambit(pyspiel.load_game("kuhn_poker"))
    with pytest.raises(tl.FileError, match="renormalise=True"):
        read(text)
    game = read(text, renormalise=True)
    assert set(game.odds().values()) == {Fraction(1, 3)}
    assert (len(ExtensiveForm(game).nodes), len(ExtensiveForm(game).sets)) == (58, 12)
