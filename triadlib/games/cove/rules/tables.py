"""Every stand-in of the game, as eleven tables that an owner of the box can replace."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any, TypeAlias

from triadlib.core.words import listed, quoted
from triadlib.games.cove.rules import table_rows
from triadlib.games.cove.rules.options import one_of
from triadlib.games.cove.rules.pieces import ROUNDS, SPACES, Names
from triadlib.games.cove.rules.shops import Action
from triadlib.games.cove.rules.table_rows import COLUMNS, NUMBERS, READERS, ROWS

if TYPE_CHECKING:
    import pandas as pd

Texts: TypeAlias = tuple[tuple[str, ...], ...]  # one table's cells, row by row
MOST_ROWS, MOST_CARDS = 300, 1000


class TableError(ValueError):
    """Says where the fault is, so that a file's reader can point to the cell."""

    def __init__(self, cause: str, table: str, row: int | None = None, column: str = "") -> None:
        super().__init__(cause)
        self.table, self.row, self.column = table, row, column


class Tables:
    """The numbers and cards of a game, as `cove.load_tables` gives them. They cannot be changed.

    To iterate gives the names of the eleven tables. `tables[name]` is a copy of one, as a DataFrame
    of text.

    Examples
    --------
    >>> from triadlib.games import cove
    >>> tables = cove.load_tables()
    >>> list(tables)[:4]
    ['numbers', 'shop', 'staff', 'square']
    >>> list(tables["shop"].columns)
    ['action', 'hours', 'price', 'effect']
    """

    _stored_name = "Tables"

    def __init__(self, texts: tuple[Texts, ...], own: Names) -> None:
        self._own = own  # the names of the tables that are not the stand-ins
        self._texts = dict(zip(ROWS, texts, strict=True))
        self._hash = hash(texts)
        read = {table: _rows(table, rows) for table, rows in self._texts.items()}
        self._numbers = dict(_numbers(read["numbers"]))
        self._shop = tuple(_actions(read["shop"]))
        self._staff = tuple(row.ability for row in _spaces("staff", read["staff"]))
        self._square: list[table_rows.SquarePlace] = _spaces("square", read["square"])
        self._townsfolk: dict[str, table_rows.Townsfolk] = read["townsfolk"]
        self._corruption: dict[str, table_rows.CorruptionCard] = read["corruption"]
        self._peddler: dict[str, table_rows.PeddlerCard] = read["peddler"]
        self._boats: dict[str, table_rows.BoatCard] = read["boats"]
        self._festival: dict[str, table_rows.FestivalCost] = read["festival"]
        self._challenges: dict[str, table_rows.Challenge] = read["challenges"]
        self._scenarios: dict[int, table_rows.Scenario] = read["scenarios"]
        self._packs = tuple(dict.fromkeys(card.pack for card in self._townsfolk.values()))
        self._check()

    def _check(self) -> None:
        marked = sum(card.marked for card in self._challenges.values())
        needs = {
            "townsfolk": (len(self._packs) >= 2, "two packs (C12)"),
            "corruption": (bool(self._corruption_set("base")), "one card of the base set (C13)"),
            "boats": (len(self._boats) >= ROUNDS, "3 cards, one for each round (S9)"),
            "challenges": (
                marked >= 2 and len(self._challenges) - marked >= 4,
                "4 ordinary and 2 marked cards (S14)",
            ),
        }
        for table, (enough, what) in needs.items():
            if not enough:
                raise TableError(f"The {table} table needs at least {what}.", table)

    def _corruption_set(self, which: str) -> Names:
        cards = self._corruption.values()
        return tuple(card.id for card in cards if card.set == which for _ in range(card.copies))

    def _pack(self, name: str) -> Names:
        cards = self._townsfolk.values()
        return tuple(card.id for card in cards if card.pack == name for _ in range(card.copies))

    def __getitem__(self, table: str) -> pd.DataFrame:
        import pandas as pd

        table = one_of(table, ROWS, "table")
        return pd.DataFrame(list(self._texts[table]), columns=list(COLUMNS[table]))

    def __iter__(self) -> Iterator[str]:
        return iter(ROWS)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tables) and self._texts == other._texts

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> Any:
        # A checkpoint hashes the arguments, which must stay the texts alone.
        return partial(cached_tables, own=self._own), (tuple(self._texts.values()),)

    def __repr__(self) -> str:
        return f"<Cove tables: {f'your own {listed(self._own)}' if self._own else 'stand-ins'}>"


@lru_cache(maxsize=20)  # unpickling a state need not read them all again
def cached_tables(texts: tuple[Texts, ...], *, own: Names) -> Tables:
    return Tables(texts, own)


@contextmanager
def _locating_errors(table: str, row: int, column: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise TableError(str(error), table, row, column) from None


def _rows(table: str, texts: Texts) -> dict[Any, Any]:
    """The rows by their first cells."""
    if not 0 < len(texts) <= MOST_ROWS:
        raise TableError(f"A table has 1 to {MOST_ROWS} rows, not {len(texts):,}.", table)
    rows: dict[Any, Any] = {}
    cards = 0
    for number, row in enumerate(texts):
        values = []
        for column, read, text in zip(COLUMNS[table], READERS[table], row, strict=True):
            with _locating_errors(table, number, column):
                values.append(read(text))
        if values[0] in rows:
            cause = f"{quoted(values[0])} is in an earlier row too."
            raise TableError(cause, table, number, COLUMNS[table][0])
        rows[values[0]] = ROWS[table](*values)
        cards += values[COLUMNS[table].index("copies")] if "copies" in COLUMNS[table] else 1
    if cards > MOST_CARDS:
        raise TableError(f"A table has at most {MOST_CARDS:,} cards, copies included.", table)
    return rows


def _numbers(rows: dict[str, table_rows.Number]) -> Iterator[tuple[str, Any]]:
    if missing := [name for name in NUMBERS if name not in rows]:
        raise TableError(f"The numbers table lacks {listed(missing)}.", "numbers")
    for number, (name, text) in enumerate(rows.values()):
        with _locating_errors("numbers", number, "value"):
            value = NUMBERS[name](text)
        yield name, value


def _actions(rows: dict[str, table_rows.ShopSpace]) -> Iterator[Action]:
    for number, row in enumerate(rows.values()):
        with _locating_errors("shop", number, "hours"):
            action = Action(row.action, row.hours, row.effect, price=" ".join(row.price))
        yield action


def _spaces(table: str, rows: dict[int, Any]) -> list[Any]:
    if len(rows) != SPACES:
        raise TableError(f"The {table} table needs rows numbered 1 to {SPACES} (C12).", table)
    return [rows[number] for number in sorted(rows)]
