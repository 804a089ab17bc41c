"""What a coalition game's methods give: a split, the core, and a verdict on a split."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from triadlib.core.markup import Html
from triadlib.core.numbers import shown
from triadlib.core.words import clipped, counted
from triadlib.theory.coalitions.reading import read_split
from triadlib.theory.coalitions.values import orders
from triadlib.theory.coalitions.worths import Shares, Worths, excesses, in_units, members, totals
from triadlib.theory.extensive.figures.verdict_tables import MOST_SHOWN, in_lines, listing, report
from triadlib.theory.matrix.figures.tables import small_print, standalone
from triadlib.theory.matrix.words import number_text

MOST_IN_SHOWN_ORDERS = 4  # players, who have 24 orders


class Allocation(dict[Any, Fraction]):
    """A dict with a `Fraction` for each player, which shows itself as a table."""

    def __init__(self, game: Worths, shares: Shares, name: str, note: str = "") -> None:
        super().__init__(zip(game.players, shares, strict=True))
        self._game, self._name, self._note = game, name, note

    def to_frame(self) -> Any:
        """A DataFrame with a row for each player, and one column of Fractions."""
        return frame(([x] for x in self.values()), [self._name], list(self), "player")

    def __repr__(self) -> str:
        return f"<{self._name}: {in_words(self, self.values())}>"

    def _repr_html_(self) -> str:
        return standalone(self._table(), small_print(self._note))

    def _table(self) -> Html:
        rows = [
            (clipped(p), number_text(x), shown(float(x) if abs(x) < 10**12 else x))
            for p, x in self.items()
        ]
        width = 3 if any(x % 1 for x in self.values()) else 2
        head = ("Player", "Exactly", "As a decimal") if width == 3 else ("Player", "Gets")
        return listing(self._name, head, [row[:width] for row in rows], len(rows))


class ShapleyValue(Allocation):
    """With few players, it shows the table of orders of which it is the average."""

    def _table(self) -> Html:
        if len(self) > MOST_IN_SHOWN_ORDERS:
            return super()._table()
        rows = [[order, *map(number_text, adds)] for order, adds in named_orders(self._game)]
        rows.append(["Average", *map(number_text, self.values())])
        heading = f"{self._name}: {in_words(self, self.values())}"
        return listing(heading, ["Order", *(f"{clipped(p)} adds" for p in self)], rows, len(rows))


class Core(tuple[Allocation, ...]):
    """The corners of the core, as a tuple of `Allocation`. It is empty if the core is.

    The core is these and all their mixes. `split in core` is true of any point of it.
    """

    _game: Worths

    def to_frame(self) -> Any:
        """A DataFrame of Fractions, with a row for each corner and a column for each player."""
        rows = (corner.values() for corner in self)
        return frame(rows, self._game.players, range(1, len(self) + 1), "corner")

    def __contains__(self, split: object) -> bool:
        return CoreVerdict(self._game, read_split(self._game.players, split)).in_core

    def __repr__(self) -> str:
        lines = [in_words(corner, corner.values()) for corner in self[:MOST_SHOWN]]
        return in_lines(self._heading(), lines, len(self))

    def _repr_html_(self) -> str:
        rows = [list(map(number_text, corner.values())) for corner in self[:MOST_SHOWN]]
        table = listing(self._heading(), list(map(clipped, self._game.players)), rows, len(self))
        note = "Each row is a corner. Every mix of them is in the core too." * (len(self) > 1)
        return standalone(table, small_print(note))

    def _heading(self) -> str:
        return core_in_words(len(self)) + ("" if self else ": some coalition blocks every split")


class CoreVerdict:
    """Whether a split is in the core, and if not, who blocks it. It is true if it is in the core.

    Attributes
    ----------
    in_core : bool
        Whether it shares out just what all are worth together, and no coalition blocks it.
    blocking : frozenset or None
        The coalition that gains most by leaving, and the smallest if several do. `None` if no
        coalition gains. A split that hands out too much may be unblocked, yet outside the core.
    excess : Fraction
        What that coalition gains: its worth less what its members get. 0 if there is none.
    """

    def __init__(self, game: Worths, split: Shares) -> None:
        shares, scale = in_units(split)
        found = excesses(game.units, [share * game.scale for share in shares], scale)
        worst = max(game.coalitions(), key=found.__getitem__)
        self.excess = Fraction(max(found[worst], 0), scale * game.scale)
        self.blocking = frozenset(members(worst, game.players)) if self.excess else None
        self.in_core = not self.excess and not found[game.everyone]
        game.warn_if_rounding_decides(self.excess or game.of(game.everyone) - sum(split))
        self._game, self._split, self._worst = game, split, worst

    def to_frame(self) -> Any:
        """A DataFrame with each coalition's "worth", what it "gets", and its "excess".

        The largest excess comes first. Those above 0 are of the coalitions that block.
        """
        game, (shares, scale) = self._game, in_units(self._split)
        gets = [Fraction(total, scale) for total in totals(shares)]
        rows = [(game.of(S), gets[S], game.of(S) - gets[S]) for S in game.coalitions()]
        names = list(map(game.text, game.coalitions()))
        table = frame(rows, ["worth", "gets", "excess"], names, "coalition")
        return table.sort_values("excess", ascending=False, kind="stable")

    def __bool__(self) -> bool:
        return self.in_core

    def __repr__(self) -> str:
        return f"<{'In' if self else 'Not in'} the core. {self._reason()}>"

    def _repr_html_(self) -> str:
        split = f"The split: {in_words(self._game.players, self._split)}."
        return standalone(report({"In the core": (self.in_core, self._reason())}, [split]))

    def _reason(self) -> str:
        game, reasons = self._game, []
        handed_out, there_is = sum(self._split, Fraction(0)), game.of(game.everyone)
        if handed_out != there_is:
            reasons.append(
                f"The shares add up to {number_text(handed_out)}, but all the players together "
                f"are worth {number_text(there_is)}."
            )
        if self.blocking:
            worth = game.of(self._worst)
            reasons.append(
                f"{game.text(self._worst)} blocks it: it gets {number_text(worth - self.excess)}, "
                f"and is worth {number_text(worth)} on its own."
            )
        return " ".join(reasons) or "Every coalition gets at least what it is worth."


def core_in_words(corners: int) -> str:
    shapes = {0: "is empty", 1: "is one point", 2: "is a segment"}
    return f"The core {shapes.get(corners) or 'has ' + counted(corners, 'corner')}"


def in_words(players: Iterable[object], shares: Iterable[Fraction]) -> str:
    pairs = zip(players, shares, strict=True)
    return ", ".join(f"{clipped(player, 30)} → {number_text(share)}" for player, share in pairs)


def named_orders(game: Worths) -> list[tuple[str, Shares]]:
    names = [clipped(player, 30) for player in game.players]
    return [(", ".join(names[i] for i in order), adds) for order, adds in orders(game)]


def frame(
    rows: Iterable[Iterable[Any]], columns: Sequence[Any], index: Sequence[Any], name: str
) -> Any:
    import pandas as pd

    across, down = (pd.Index(list(labels), tupleize_cols=False) for labels in (columns, index))
    return pd.DataFrame(list(map(list, rows)), down.rename(name), across)
