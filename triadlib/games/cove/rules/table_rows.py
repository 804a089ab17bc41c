"""What each stand-in table holds: a row's fields, each with the reader of its cell."""

import re
from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

from triadlib.core.numbers import exact
from triadlib.core.words import did_you_mean, folded, listed, quoted
from triadlib.games.cove.rules import effects, options
from triadlib.games.cove.rules.goals import Goal, goals_of
from triadlib.games.cove.rules.pieces import COLOURS, CORRUPTION, DIAL, SPACES, WARES, Names, spoken
from triadlib.games.cove.rules.scoring import TIE_BREAKS
from triadlib.games.cove.rules.shops import price_of
from triadlib.spreadsheets.grid import plain_digits

Reader = Callable[[str], Any]  # raises ValueError with the cause
KEEPS = ("gold", "goods", "shields", "staff", "corruption")


def words(text: str) -> list[str]:
    return " ".join(effects.parts(text)).split()


def number(least: int, most: int, empty: int | None = None) -> Reader:
    def read(text: str) -> int:
        if not text and empty is None:
            raise ValueError("This cell is empty. It needs a number.")
        value = exact(plain_digits(text).replace(",", ".") if text else empty)
        if value.denominator > 1 or not least <= value <= most:
            raise ValueError(f"{quoted(text)} is not a whole number from {least} to {most}.")
        return int(value)

    return read


def row_of(each: Reader, least: int, most: int) -> Reader:
    def read(text: str) -> tuple[Any, ...]:
        if not least <= len(found := words(text)) <= most:
            size = least if least == most else f"{least} to {most}"
            raise ValueError(f"This needs {size} entries with spaces between, not {len(found)}.")
        return tuple(map(each, found))

    return read


def word(*choices: str) -> Reader:
    def read(text: str) -> str:
        if folded(text) not in choices:
            hint = did_you_mean(text, choices) or f" Write {listed(choices, 'or')}."
            raise ValueError(f"{quoted(text)} is not known here.{hint}")
        return folded(text)

    return read


def yes(text: str) -> bool:
    agreed = ("yes", "y", "true", "x", "1")
    if folded(text) not in (*agreed, "no", "n", "false", "", "0"):
        raise ValueError(f"Write yes or no, not {quoted(text)}.")
    return folded(text) in agreed


def label(text: str) -> str:
    if not 0 < len(text) <= 60:
        raise ValueError("This needs a name of 1 to 60 characters.")
    return " ".join(text.split())


def name(text: str) -> str:
    if not re.search(r"\w", label(text)) or "with" in re.findall(r"\w+", folded(text)):
        raise ValueError(
            f"A name needs a letter or digit, and not the word 'with': {quoted(text)}."
        )
    return options.hyphenated(text).lstrip("?")


def action(text: str) -> str:
    return spoken(name(text))


def effect(*barred: str) -> Reader:
    """Some verbs would set themselves off for ever in some tables."""

    def read(text: str) -> str:
        for verb, _ in effects.clauses(text):
            if verb in barred:
                raise ValueError(f"The effect {verb!r} cannot be used in this table.")
        return " + ".join(effects.parts(text))

    return read


amount, count, copies = number(0, 999, empty=0), number(0, 99), number(1, 99, empty=1)
icons = row_of(word(*COLOURS, CORRUPTION), 0, 8)
marks = row_of(number(2, DIAL), 0, 2 * DIAL)
boats = row_of(number(4, 5), 2, 4)
staff_ability = effect("staff", "recruit")
MARKS = ("solo marks", "two-player marks", "three-player marks", "four-player marks")

NUMBERS: dict[str, Reader] = {
    **dict.fromkeys(map(spoken, WARES), number(1, 99)),
    **dict.fromkeys(("small supply", "large supply"), number(1, 12)),
    "market marker": number(2, DIAL),
    **dict.fromkeys(MARKS, marks),
    **dict.fromkeys(("sponsorship rate", "faction rate", "corruption rate"), count),
    "ties": row_of(word(*TIE_BREAKS), 0, len(TIE_BREAKS)),
    **dict.fromkeys(("criminals in the bag", "criminals in the lair"), number(0, 40)),
    "criminals at arrival": yes,
    "peddler gold": amount,
    "two-seat boat icons": row_of(number(1, 8), 0, 8),
}


def changes(text: str) -> tuple[tuple[str, Any], ...]:
    found = []
    for part in effects.parts(text):
        key, is_, value = part.partition(" is ")
        if not is_:
            raise ValueError(f"{quoted(part)} is not a change. Write such as 'small red is 4'.")
        found.append((key, NUMBERS[word(*NUMBERS)(key)](value)))
    return tuple(found)


class Number(NamedTuple):
    name: Annotated[str, word(*NUMBERS)]
    value: Annotated[str, str]  # read by the reader that goes with the name


class ShopSpace(NamedTuple):
    action: Annotated[str, action]
    hours: Annotated[int, number(0, DIAL, empty=0)]
    price: Annotated[Names, price_of]
    effect: Annotated[str, effect()]


class StaffSpace(NamedTuple):
    space: Annotated[int, number(1, SPACES)]
    ability: Annotated[str, staff_ability]


class SquarePlace(NamedTuple):
    place: Annotated[int, number(1, SPACES)]
    hours: Annotated[int, number(1, DIAL)]
    corruption: Annotated[int, number(0, 9, empty=0)]


class Townsfolk(NamedTuple):
    id: Annotated[str, name]
    pack: Annotated[str, name]
    copies: Annotated[int, copies]
    ability: Annotated[str, effect()]
    icons: Annotated[Names, icons]


class CorruptionCard(NamedTuple):
    id: Annotated[str, name]
    set: Annotated[str, word("base", "new")]
    copies: Annotated[int, copies]
    icons: Annotated[Names, icons]
    price: Annotated[Names, price_of]
    gold: Annotated[int, amount]


class PeddlerCard(NamedTuple):
    id: Annotated[str, name]
    copies: Annotated[int, copies]
    effect: Annotated[str, effect()]
    hours: Annotated[int, number(1, DIAL)]
    location: Annotated[int, number(1, 8)]


class BoatCard(NamedTuple):
    id: Annotated[str, name]
    left: Annotated[tuple[int, ...], boats]
    right: Annotated[tuple[int, ...], boats]
    two_seat_boat: Annotated[bool, yes]


class FestivalCost(NamedTuple):
    id: Annotated[str, name]
    price: Annotated[Names, price_of]
    gold: Annotated[int, amount]
    effect: Annotated[str, effect("load", "staff", "recruit")]


class Challenge(NamedTuple):
    id: Annotated[str, name]
    marked: Annotated[bool, yes]
    goods: Annotated[Names, price_of]
    spends: Annotated[bool, yes]
    gold: Annotated[tuple[int, ...], row_of(amount, 7, 7)]  # for 0 to 6 hours


class Scenario(NamedTuple):
    number: Annotated[int, number(1, 99)]
    title: Annotated[str, label]
    rogue: Annotated[str, lambda text: options.rogue_card(text).name]
    packs: Annotated[Names, row_of(name, 2, 2)]
    modules: Annotated[Names, lambda text: options.module_names(words(text))]
    changes: Annotated[tuple[tuple[str, Any], ...], changes]
    start: Annotated[str, effect()]
    goal: Annotated[tuple[Goal, ...], goals_of]
    keeps: Annotated[Names, row_of(word(*KEEPS), 0, len(KEEPS))]

    def changed(self) -> str:
        """The changed rules, as a sentence."""
        said = [
            f"{key} is {' '.join(map(str, value)) if isinstance(value, tuple) else value}"
            for key, value in self.changes
        ]
        return f"Here, {listed(said)}." if said else ""


# Each table's kind of row, and the headings that files give its fields, in their order.
_TABLES: dict[str, tuple[Any, str]] = {
    "numbers": (Number, "name, value"),
    "shop": (ShopSpace, "action, hours, price, effect"),
    "staff": (StaffSpace, "space, ability"),
    "square": (SquarePlace, "place, hours, corruption"),
    "townsfolk": (Townsfolk, "id, pack, copies, ability, icons"),
    "corruption": (CorruptionCard, "id, set, copies, icons, price, gold"),
    "peddler": (PeddlerCard, "id, copies, effect, hours, location"),
    "boats": (BoatCard, "id, left, right, two-seat boat"),
    "festival": (FestivalCost, "lure, price, gold, effect"),
    "challenges": (Challenge, "id, marked, goods, spends, gold"),
    "scenarios": (Scenario, "number, title, rogue, packs, modules, changes, start, goal, keeps"),
}
ROWS = {table: row for table, (row, _) in _TABLES.items()}
COLUMNS = {table: tuple(headings.split(", ")) for table, (_, headings) in _TABLES.items()}
READERS = {
    table: [hint.__metadata__[0] for hint in row.__annotations__.values()]
    for table, row in ROWS.items()
}
