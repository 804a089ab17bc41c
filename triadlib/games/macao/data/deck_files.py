"""An owner's deck, to and from a spreadsheet. `docs/decks.md` describes the table."""

import re
import warnings
from collections import Counter
from functools import cache
from pathlib import Path

from triadlib.core.errors import FileError, TooLarge
from triadlib.core.files import FilePath
from triadlib.core.words import folded, nearest, quoted
from triadlib.games.macao.data.resource_names import ResourceNames
from triadlib.games.macao.rules.cards import BUSINESS, WIDOW, Card, card_id
from triadlib.games.macao.rules.deck import MOST_CARDS, Deck, DeckError
from triadlib.games.macao.rules.roles import ROLES
from triadlib.payments import ANY
from triadlib.spreadsheets.grid import number_text
from triadlib.spreadsheets.records import Record, read_records
from triadlib.spreadsheets.tables import write_table, write_template

COLUMNS = ("id", "role", "copies", "produces", "price", "coins", "effect")
_STANDIN_NOTE = "These are triadlib's stand-in cards and not the published ones. Type over them."


@cache
def standin() -> Deck:
    """M4: our own deck. It has the published counts and roles, but not the published cards."""
    return load_deck(Path(__file__).with_name("standin.csv"), encoding="utf-8")


def load_deck(path: FilePath, *, sheet: str | None = None, encoding: str | None = None) -> Deck:
    """Read a deck from a spreadsheet that has a row for each kind of card.

    The columns are id, role, copies, produces, price, coins and effect, in any order. `write_deck`
    gives a table to start from.

    Parameters
    ----------
    path : str or Path
        A CSV, TSV or xlsx file.
    sheet : str, optional
        The name of the sheet, for a workbook that holds several decks.
    encoding : str, optional
        That of a text file, such as "cp1252". By default it is detected.

    Returns
    -------
    Deck
        Give it to `new_game` or `position` as `deck=`.

    Raises
    ------
    FileError
        If the file cannot be read, or its cards cannot be played. It says which cell is at fault.
    TooLarge
        If the deck is past a limit, such as 1,000 cards or 10 resources.

    Examples
    --------
    >>> from tempfile import TemporaryDirectory
    >>> from triadlib.games import macao
    >>> with TemporaryDirectory() as folder:
    ...     macao.write_deck(f"{folder}/cards.csv")
    ...     deck = macao.load_deck(f"{folder}/cards.csv")
    >>> deck["assassin-jade"].price
    ('cash', 'weapons', 'weapons')
    """
    records = read_records(path, COLUMNS, sheet=sheet, encoding=encoding)
    whole_table = records[0].sheet.place()
    if len(records) > MOST_CARDS:
        raise TooLarge(f"{whole_table} has more than the limit of {MOST_CARDS:,} cards.")
    try:
        names = ResourceNames(record.text("produces", "") for record in records)
        cards = [_card(record, names) for record in records]
        deck = Deck(cards)
    except DeckError as error:
        place, cause = whole_table, str(error)
        if error.index is not None and error.column:
            place = records[error.index].place(error.column)
            first = [card.id for card in cards].index(cards[error.index].id)
            if error.column == "id" and first < error.index:
                cause += f" It is in row {records[first].row.number} too. Rename one."
        raise (TooLarge if isinstance(error, TooLarge) else FileError)(
            f"{place}: {cause}"
        ) from None
    _warn_of_slips(records, cards)
    return deck


def write_deck(path: FilePath, deck: Deck | None = None) -> None:
    """Write a deck as a spreadsheet, or a template to type your own cards over.

    Parameters
    ----------
    path : str or Path
        A name that ends in .csv, .tsv or .xlsx.
    deck : Deck, optional
        The cards to write, replacing any file of that name. By default, the stand-in deck is
        written as a template, which never replaces a file.

    Raises
    ------
    FileError
        If the file cannot be written, or a file that holds more or other than the template is in
        the template's way.
    """
    write = write_template if deck is None else write_table
    deck = standin() if deck is None else deck
    if not isinstance(deck, Deck):
        raise TypeError(f"deck must be what macao.load_deck gives, not {quoted(deck)}.")
    joint = " + " if any(" " in card.produces for card in deck) else " "
    rows: list[list[str | int]] = [list(COLUMNS)]
    for card in deck:
        coins = card.coins if isinstance(card.coins, int) else number_text(card.coins)
        price, effect = joint.join(card.price), joint.join(card.effect)
        rows.append([card.id, card.role, card.copies, card.produces, price, coins, effect])
    if deck._is_standin:  # M4
        notes = ["note", _STANDIN_NOTE, *[""] * (len(deck) - 1)]
        rows = [[*row, note] for row, note in zip(rows, notes, strict=True)]
    write(path, rows, title="Deck")


def _card(record: Record, names: ResourceNames) -> Card:
    name, role = card_id(record.text("id")), record.word("role", (*ROLES, BUSINESS))
    produces = names.usual(record.text("produces", ANY if role == WIDOW else ""))
    if produces.isdigit():
        raise record.error("produces", f"Name the resource here: {quoted(produces)} is a number.")
    if role == BUSINESS:
        condition = re.sub("[-_ ]+", "-", folded(record.text("effect", "")))
        effect = (condition.replace("colors", "colours"),) if condition else ()
    return Card(
        name,
        role,
        record.whole_number("copies", default=1),
        produces,
        _units(record, "price", names),
        record.number("coins"),
        effect if role == BUSINESS else _units(record, "effect", names),
    )


def _units(record: Record, column: str, names: ResourceNames) -> tuple[str, ...]:
    text = record.text(column, "")
    try:
        return tuple(sorted(names.units(text, is_pair=column == "effect")))
    except ValueError as error:
        raise record.error(column, str(error)) from None


def _warn_of_slips(records: list[Record], cards: list[Card]) -> None:
    """A slip under `produces` makes a new resource, and a deck that is playable but wrong."""
    producers = Counter(card.produces for card in cards if card.produces not in ("", ANY))
    asked = {unit for card in cards for unit in card.price + card.effect}
    for record, card in zip(records, cards, strict=True):
        if producers[card.produces] != 1:
            continue
        others = [name for name in producers if name != card.produces]
        close = nearest(card.produces, others, cutoff=0.7)
        if close and card.produces not in asked:
            doubt = f"No price names {quoted(card.produces)}. Did you mean {close[0]!r}?"
        elif " " in card.produces and set(re.split("[ ,+]+", card.produces)) <= set(others):
            doubt = f"{quoted(card.produces)} is taken as the name of one resource."
        else:
            continue
        warnings.warn(f"{record.place('produces')}: {doubt}", stacklevel=3)
