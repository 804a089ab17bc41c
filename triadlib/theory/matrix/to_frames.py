"""Games and their answers as DataFrames, by name. Importing this loads pandas."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from triadlib.core.errors import TooLarge
from triadlib.theory.matrix.payoff_table import Names, PayoffTable

MOST_ENTRIES = 10_000_000


def check_entries(rows: int, columns: int, advice: str) -> None:
    if rows * columns > MOST_ENTRIES:
        raise TooLarge(
            f"A DataFrame of {rows:,} rows and {columns:,} columns is too large: the limit is "
            f"{MOST_ENTRIES:,} entries. {advice}"
        )


def by_strategy(players: Names, strategies: Iterable[Names]) -> pd.MultiIndex:
    """A label (player, strategy) for every strategy of every player."""
    pairs = [(who, name) for who, own in zip(players, strategies, strict=True) for name in own]
    return _labels(pairs, ["player", "strategy"])


def labels_then(players: Names, strategies: Iterable[Names], ending: str) -> pd.MultiIndex:
    """The same, and then a label (ending, player) for each player."""
    pairs = [*by_strategy(players, strategies), *((ending, who) for who in players)]
    return _labels(pairs, [None, None])


def by_cell(table: PayoffTable, columns: Mapping[str, np.ndarray]) -> pd.DataFrame:
    """A row for each cell. Each of `columns` has an axis for each player."""
    places = np.indices(table.shape).reshape(len(table.shape), -1)
    cells = pd.MultiIndex(list(table.strategies), list(places), names=table.players)
    index = cells if cells.nlevels > 1 else cells.get_level_values(0)
    return pd.DataFrame({name: array.ravel() for name, array in columns.items()}, index)


def grid(table: PayoffTable, entries: Any) -> pd.DataFrame:
    """The textbook's layout, for two players."""
    named = zip(table.strategies, table.players, strict=True)
    rows, columns = (pd.Index(names, name=who) for names, who in named)
    return pd.DataFrame(entries, rows, columns)


def payoff_frame(table: PayoffTable) -> pd.DataFrame:
    if len(table.players) != 2:
        return by_cell(table, dict(zip(table.players, table.payoffs, strict=True)))
    rows = zip(*table.payoffs, strict=True)
    return grid(table, [list(zip(*row, strict=True)) for row in rows])


def _labels(pairs: Sequence[tuple[str, str]], names: list[str | None]) -> pd.MultiIndex:
    """The levels keep the order given, where pandas would sort them, and then warn of look-ups."""
    codes, levels = zip(
        *(pd.Index(part).factorize() for part in zip(*pairs, strict=True)), strict=True
    )
    return pd.MultiIndex(levels, codes, names=names)
