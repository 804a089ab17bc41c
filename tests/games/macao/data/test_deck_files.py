import csv
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from random import Random

import openpyxl
import pytest

from triadlib import FileError, TooLarge
from triadlib.games import macao
from triadlib.games.macao.data.deck_files import COLUMNS, load_deck, standin, write_deck
from triadlib.games.macao.rules.cards import Card
from triadlib.games.macao.rules.deck import Deck

SHIPPED = Path(macao.__file__).parent / "data/standin.csv"


@pytest.fixture
def rows():
    return list(csv.reader(SHIPPED.read_text().splitlines()))


@pytest.fixture
def load(tmp_path):
    def load(rows, separator=",", encoding="utf-8"):
        if separator == "xlsx":
            book = openpyxl.Workbook()
            for row in rows:
                book.active.append(row)
            book.save(tmp_path / "deck.xlsx")
            return load_deck(tmp_path / "deck.xlsx")
        with (tmp_path / "deck.csv").open("w", encoding=encoding, newline="") as file:
            csv.writer(file, delimiter=separator).writerows(rows)
        return load_deck(tmp_path / "deck.csv")

    return load


def put(rows, number, column, text):
    rows[number - 1][COLUMNS.index(column)] = text
    return rows


def renamed(rows, names, joint=", "):
    def cell(text):
        return joint.join(names.get(word, word) for word in text.split())

    return [[*r[:3], cell(r[3]), cell(r[4]), r[5], cell(r[6])] for r in rows]


def test_m4_the_standin_deck_is_the_shipped_table(rows):
    assert list(standin()) == [
        Card(
            name, role, int(copies), makes, tuple(price.split()), int(coins), tuple(effect.split())
        )
        for name, role, copies, makes, price, coins, effect in rows[1:]
    ]


@pytest.mark.parametrize("separator", [",", ";", "\t", "|", "xlsx"])
@pytest.mark.parametrize("joint", [" ", ",", ", ", "+", " + "])
def test_a_deck_as_people_save_it(rows, load, separator, joint):
    messy = [["My cards, 2nd try"], []]
    for name, role, copies, produces, price, coins, effect in rows:
        coins = coins.replace("-", "−") + ",0" * (name != "id")
        price, effect = (joint.join(reversed(text.title().split())) for text in (price, effect))
        name = name.replace("-", "  ").upper()
        messy += [
            ["", coins, f" {role.upper()} ", "note", price, name, effect, produces, copies],
            [],
        ]
    assert load(messy, separator, "utf-16") == standin()


def test_an_encoding_that_is_never_guessed_can_be_named(tmp_path):
    (tmp_path / "deck.csv").write_text(SHIPPED.read_text().replace("jade", "ĵado"), "iso8859-3")
    assert load_deck(tmp_path / "deck.csv", encoding="iso8859-3")["singer-ĵado"].produces == "ĵado"


NAMES = {"alcohol": "Green Tea", "cash": "green", "dice": "玉", "weapons": "x-ray 2"}


@pytest.mark.parametrize(
    ("typed", "price"),
    [
        *(
            (typed, ["jade", "jade", "green"])
            for typed in [
                "2 jade green",
                "2jade, 1 green",
                "green 2x jade",
                "2 × Jade + green",
                "jade x2 green",
                "green, jade × 2",
                "jade (2), green (1)",
                "jade: 2; green: 1",
                "jade 2, green",
                "jade\njade and green",
            ]
        ),
        ("green tea, green", ["green tea", "green"]),
        ("green green  tea x2", ["green tea", "green tea", "green"]),
        ("2 x-ray 2 + x-ray 2", ["x-ray 2"] * 3),
        ("jade x-ray 2", ["jade", "x-ray 2"]),
        ("玉玉、玉×２", ["玉"] * 4),
    ],
)
def test_prices(rows, load, typed, price):
    deck = load(put(renamed(rows, NAMES), 2, "price", typed))
    assert deck["singer-alcohol"].price == tuple(sorted(price))


@pytest.mark.parametrize("typed", ["dice-alcohol", "Alcohol ↔ dice", "alcohol/dice"])
def test_a_traders_pair(rows, load, typed):
    assert load(put(rows, 22, "effect", typed)) == standin()


def test_what_may_be_left_out_or_spelled_otherwise(rows, load):
    for change in [(2, "copies", ""), (2, "effect", "—"), (42, "produces", "")]:
        put(rows, *change)
    assert load(put(rows, 52, "effect", "All colors")) == standin()


@pytest.mark.parametrize("separator", [",", "xlsx"])
@pytest.mark.parametrize(
    ("row", "column", "text", "words"),
    [
        (3, "role", "Singar", "'Singar' is an unknown role. Did you mean 'Singer'"),
        (3, "role", "Koch", "unknown role. Choose Singer, Assassin"),
        (4, "price", "cash jdae", "Nothing produces 'jdae'. Did you mean 'jade'"),
        (4, "price", "2 jades, cash", "Nothing produces 'jades'. Did you mean 'jade'"),
        (4, "price", "cash + gold x2", "Nothing produces 'gold'. The cards produce 'alcohol'"),
        (4, "price", "cash/jade", "Nothing produces 'cash/jade'"),
        (4, "price", "3", "Nothing produces '3'"),
        (4, "price", "jade 2 cash 1", "not clear what the numbers"),
        (4, "price", "", "must have a price"),
        (5, "id", "Singer Cash", "'singer-cash' is used twice. It is in row 3 too"),
        (5, "id", "", "empty"),
        (5, "copies", "1,5", "not a whole number"),
        (5, "copies", "-1", "cannot be negative"),
        (5, "coins", "two", "not a number"),
        (5, "produces", "1", "is a number"),
        (22, "effect", "jade", "must name 2 different resources"),
        (22, "effect", "alchol dice", "Nothing produces 'alchol'. Did you mean 'alcohol'"),
        (49, "effect", "four alive", "Did you mean 'four-alike'"),
    ],
)
def test_a_mistake_is_named_with_its_place(rows, load, separator, row, column, text, words):
    letter = "ABCDEFG"[COLUMNS.index(column)]
    with pytest.raises(FileError, match=rf"row {row}, column {letter} \({column}\): .*{words}"):
        load(put(rows, row, column, text), separator)


def test_mistakes_of_the_whole_table(rows, load):
    with pytest.raises(FileError, match=r"deck\.csv: Too few businesses: the deck has 3"):
        load(rows[:-7])
    with pytest.raises(FileError, match="The column 'effect' is missing from the header in row 1"):
        load([row[:-1] for row in rows])
    with pytest.raises(FileError, match="Column E is headed 'Prize': did you mean 'price'"):
        load(put(rows, 1, "price", "Prize"))


def test_a_misspelled_two_word_resource(rows, load):
    with pytest.raises(FileError, match=r"Nothing produces 'green tee'\. Did you mean 'green tea'"):
        load(put(renamed(rows, NAMES), 2, "price", "jade, 2 green tee"))


def test_an_unquoted_comma_is_explained(tmp_path):
    (tmp_path / "d.csv").write_text(SHIPPED.read_text().replace("cash dice,", "cash, dice,", 1))
    with pytest.raises(FileError, match=r"row 2, column F \(coins\).*must be in quotes"):
        load_deck(tmp_path / "d.csv")


@pytest.mark.parametrize(("text", "words"), [("jadee", "mean 'jade'"), ("jade cash", "one res")])
def test_a_slip_that_makes_a_new_resource_is_warned_of(rows, load, text, words):
    with pytest.warns(UserWarning, match=rf"row 5, column D \(produces\).*{words}"):
        load(put(rows, 5, "produces", text))


@pytest.mark.parametrize(
    ("column", "text"),
    [("copies", "1e9"), ("coins", "1e999999999"), ("price", "999999999 jade"), ("id", "x" * 61)],
)
def test_limits(rows, load, column, text):
    with pytest.raises(TooLarge, match="row 2"):
        load(put(rows, 2, column, text))


def test_too_many_rows_or_resources(rows, load):
    with pytest.raises(TooLarge, match=r"deck\.csv: .*limit of 10 resources"):
        load(rows + [[f"c{n}", "Singer", "1", f"gem{n}", "jade", "1", ""] for n in range(6)])
    with pytest.raises(TooLarge, match="1,000 cards"):
        load(rows + [[f"c{n}", *rows[1][1:]] for n in range(1000)])


@pytest.mark.parametrize("name", ["d.csv", "d.xlsx"])
def test_a_written_deck_reads_back_equal(rows, load, tmp_path, name):
    rows = renamed(rows, {**NAMES, "jade": "=нефрит"})
    for change in [(2, "id", "=1+1"), (2, "coins", "1,5"), (3, "coins", "-1/3"), (3, "id", "#1")]:
        put(rows, *change)
    deck = load(rows)
    assert (deck["=1+1"].coins, deck["#1"].coins) == (Fraction(3, 2), Fraction(-1, 3))
    write_deck(tmp_path / name, deck)
    assert list(load_deck(tmp_path / name)) == list(deck)


@pytest.mark.parametrize("name", ["d.csv", "d.xlsx"])
def test_the_template_never_overwrites_an_owners_cards(rows, load, tmp_path, name):
    for _ in range(2):
        write_deck(tmp_path / name)
    assert load_deck(tmp_path / name) == standin()
    write_deck(tmp_path / name, own := load(put(rows, 2, "coins", "9")))
    with pytest.raises(FileError, match="would overwrite"):
        write_deck(tmp_path / name)
    assert load_deck(tmp_path / name) == own


def test_m4_only_our_own_cards_are_called_the_standin_in_whatever_order():
    cards = list(standin())
    assert repr(Deck(reversed(cards))) == "<Stand-in deck: 52 characters, 10 businesses>"
    changed = Deck([replace(cards[0], coins=9), *cards[1:]])
    assert repr(changed) == "<Deck: 52 characters, 10 businesses>"


def test_m4_the_template_says_that_it_is_a_standin(tmp_path):
    write_deck(tmp_path / "d.csv")
    assert "not the published ones" in (tmp_path / "d.csv").read_text()


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_mangled_table_gives_a_deck_or_a_clear_error(tmp_path):
    rng, text, refused = Random(0), SHIPPED.read_text(), 0
    for _ in range(300):
        at = rng.randrange(len(text))
        slip = "".join(rng.choices(',;"\n x2+()-#é\x00', k=rng.randrange(4)))
        (tmp_path / "d.csv").write_bytes(
            (text[:at] + slip + text[at + rng.randrange(4) :]).encode()
        )
        try:
            assert len(load_deck(tmp_path / "d.csv")) >= len(standin()) - 1
        except (FileError, TooLarge):
            refused += 1
    assert 100 < refused < 300
