"""What the results of tournaments and studies have in common."""

from __future__ import annotations

import warnings
from collections.abc import Iterable
from decimal import Decimal
from functools import cached_property
from math import isfinite
from typing import TYPE_CHECKING, Any

from triadlib.core.errors import GameError
from triadlib.core.files import FilePath
from triadlib.core.match import Match
from triadlib.core.words import counted, did_you_mean, listed, quoted, whole_number
from triadlib.lab.plan import Plan
from triadlib.lab.record import GameRecord
from triadlib.lab.repeats import find_repeats

if TYPE_CHECKING:
    import pandas as pd


class Results:
    def __init__(self, plan: Plan, records: dict[int, GameRecord], columns: list[str]) -> None:
        self._plan, self._records, self._columns = plan, records, columns
        self._repeats = find_repeats(plan, records)
        if len(self._repeats) > len(records) / 2:
            warnings.warn(self._about_repeats(), stacklevel=4)

    @property
    def is_complete(self) -> bool:
        """False if the run was interrupted."""
        return len(self._records) == len(self._plan)

    @cached_property
    def games(self) -> pd.DataFrame:
        """A row for each finished game. Its index is the number that `match` takes."""
        import pandas as pd

        index = pd.Index(list(self._records), name="game", dtype=int)
        rows = map(self._row, self._records.values())
        return pd.DataFrame(list(rows), index=index, columns=self._columns)

    def match(self, game: int) -> Match:
        """Replay one game, move for move. Show it with `tl.table(results.match(0))`.

        Parameters
        ----------
        game : int
            The game's number, from the index of `games`.

        Returns
        -------
        Match
            The game, with the cursor at its end. A table names its bots, and any forfeit.

        Raises
        ------
        GameError
            If the game no longer goes as it did, as when its rules have been changed.
        """
        number = whole_number("A game's number", game, least=0)
        if number not in self._records:
            raise ValueError(f"There is no game {number}. The index of .games has the numbers.")
        record, deal = self._records[number], self._plan.deal(number)
        variant, entrants = self._plan.seating(number)
        match = Match(self._plan.start(variant, deal), self._plan.match_seed(deal))
        match._entrants = tuple(entrants)
        for choice in record.choices:
            if choice >= len(moves := match.state.moves()):
                break
            match.play(moves[choice])
        else:
            end = match.state
            if record.reason:
                match._rulings[match._turn] = _ruling(match, record)
            if record.reason or (end.is_over and (*map(float, end.payoffs()),) == record.payoffs):
                return match
        raise GameError(
            f"Game {number} does not go as it did when it was played. Either the rules have been "
            "changed since, or moves() does not list the moves in a fixed order."
        )

    def _row(self, record: GameRecord) -> tuple[Any, ...]:
        raise NotImplementedError

    def _sample(self, number: int) -> int:
        """The deal under which a game counts: for a repeat, that of the game which it repeats."""
        return self._repeats.get(number, self._plan.deal(number))

    def _about_repeats(self) -> str:
        games, openings = len(self._records), self._plan.openings
        distinct = counted(games - len(self._repeats), "distinct game")
        return (
            f"Only {distinct} among these {games:,}: the rest are repeats, move for move, because "
            "nothing was left to chance. The confidence intervals count identical games once. For "
            f"more variety, begin each game with random moves: openings={openings + 4}."
        )

    def _tally(self) -> str:
        """'200 games, 3 forfeited'."""
        total, records = counted(len(self._plan), "game"), self._records.values()
        forfeits = sum(record.forfeit is not None for record in records)
        cut = sum(bool(record.reason) for record in records) - forfeits
        parts = [total if self.is_complete else f"interrupted after {len(records):,} of {total}"]
        counts = {"forfeited": forfeits, "cut off": cut, "repeated": len(self._repeats)}
        parts += [f"{count:,} {word}" for word, count in counts.items() if count]
        return ", ".join(parts)


def _ruling(match: Match, record: GameRecord) -> str:
    if record.forfeit is None:
        return f"The game was {record.reason}."
    return f"{match._name(record.forfeit)} forfeits: it {record.reason.rstrip('.')}."


def check_choice(argument: str, value: object, choices: Iterable[str]) -> None:
    names = list(choices)
    if value not in names:
        raise ValueError(
            f"{argument} must be {listed(map(quoted, names), 'or')}, not {quoted(value)}."
            + did_you_mean(str(value), names)
        )


def save_frame(frame: pd.DataFrame, path: FilePath, title: str) -> None:
    """Unlike pandas's writers, this keeps a name such as "=1+1" from becoming a formula."""
    from triadlib.spreadsheets.tables import write_table

    table = frame.round(6).reset_index().astype(object)
    rows: list[Any] = table.where(table.notna(), "").to_numpy().tolist()
    write_table(path, [list(table.columns), *([*map(_cell, row)] for row in rows)], title=title)


def _cell(value: Any) -> Any:
    """Without an exponent: in a text file, -5e-05 would be guarded as if it were a formula."""
    return Decimal(str(value)) if isinstance(value, float) and isfinite(value) else value
