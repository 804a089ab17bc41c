"""`tl.cove_sale` and `tl.cove_score_pad`: two calculators for owners of the real Merchants Cove."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from triadlib.core.markup import Html, tag
from triadlib.core.numbers import shown
from triadlib.core.words import counted, listed, quoted
from triadlib.games.cove import sale_value, score_pad
from triadlib.games.cove.calculators import filled_pad
from triadlib.games.cove.data.table_files import checked_tables
from triadlib.games.cove.pictures import symbols
from triadlib.games.cove.rules import market
from triadlib.games.cove.rules.options import NAMES
from triadlib.games.cove.rules.pieces import COLOUR_OF, COLOURS, CONTRABAND, GOODS, spoken
from triadlib.games.cove.rules.rogues import ROGUES
from triadlib.games.cove.rules.tables import Tables
from triadlib.widgets.model import Model, button, select, switch
from triadlib.widgets.panel import Panel, styles

if TYPE_CHECKING:
    import pandas as pd

MOST_PASSENGERS = 12  # two 5-seat boats and the 2-seat boat
MOST_PLAYERS = 6  # with the boxes of further merchants
_TILES = ("halls-of-plenty", "lair-of-infamy", "challenges")
_CHALLENGES = {"challenges_left": "Challenges left", "challenges_set_aside": "Challenges set aside"}


def cove_sale(*, tables: Tables | None = None) -> CoveSale:
    """A calculator: put passengers on a pier, and see what each good earns there.

    It counts as `cove.sale_value` does.

    Parameters
    ----------
    tables : Tables, optional
        Your own numbers and cards, from `cove.load_tables`. By default, the stand-ins.

    Returns
    -------
    widget
        Make it the last line of a cell.

    Examples
    --------
    >>> import triadlib as tl
    >>> tl.cove_sale()
    <CoveSale>
    """
    return CoveSale(SaleModel(checked_tables(tables)))


def cove_score_pad(*, tables: Tables | None = None) -> CoveScorePad:
    """A calculator: type in what is on the table, and see final scoring step by step.

    It counts as `cove.score_pad` does.

    Parameters
    ----------
    tables : Tables, optional
        Your own numbers and cards, from `cove.load_tables`. By default, the stand-ins.

    Returns
    -------
    widget
        Make it the last line of a cell. Its `table()` gives the pad as a DataFrame.

    Examples
    --------
    >>> import triadlib as tl
    >>> list(tl.cove_score_pad().table().index)
    ['Ann', 'Bob']
    """
    return CoveScorePad(ScorePadModel(checked_tables(tables)))


class CoveSale(Panel["SaleModel"]):
    _css = styles(Path(__file__).with_name("cove.css"))


class CoveScorePad(Panel["ScorePadModel"]):
    _css = styles(Path(__file__).with_name("cove.css"))

    def table(self) -> pd.DataFrame:
        """The pad as it stands, as `cove.score_pad` gives it."""
        return score_pad(*self._model.entered(), tables=self._model.tables)


class SaleModel(Model):
    def __init__(self, tables: Tables) -> None:
        self.pier, self.rogue = ["red", "red", "blue", "grey"], "criminals"
        self.values = {good: market.value_of(good, tables._numbers) for good in GOODS}

    def do_add(self, figure: str) -> None:
        if len(self.pier) == MOST_PASSENGERS:
            raise ValueError(f"A pier holds at most {MOST_PASSENGERS} passengers.")
        self.pier.append(figure)

    def do_remove(self, figure: str) -> None:
        if figure in self.pier:  # it may not be, after a double click
            self.pier.remove(figure)

    def do_clear(self, _: str) -> None:
        self.pier = []

    def do_rogue(self, name: str) -> None:
        self.rogue = name

    def do_value(self, entry: str) -> None:
        good, _, typed = entry.partition(":")
        self.values[good] = _count(typed, f"The value of {spoken(good)}")

    def html(self) -> str:
        passengers = [_figure("remove", name) for name in self.pier]
        rogues = select("rogue", [(name, spoken(name)) for name in ROGUES], self.rogue, "Rogue")
        return symbols.styled(
            tag(
                "div.tl-box.tl-cove-form",
                tag("h4", "What does a good earn?"),
                tag("div.tl-row", "Add", [_figure("add", name) for name in COLOUR_OF], rogues),
                tag(
                    "div.tl-row.tl-pier",
                    passengers or "Nobody is on the pier.",
                    button("Clear", "clear") if passengers else None,
                ),
                tag("div.tl-earnings", map(self._earning, GOODS)),
                tag(
                    "p.tl-faint",
                    "Click a passenger to take it off. Only contraband's value is printed in our "
                    "rulebook: type the values of your goods over the others.",
                ),
            )
        )

    def _earning(self, good: str) -> Html:
        value, name = self.values[good], f"Value of {spoken(good)}"
        buyers = sale_value(good, self.pier, self.rogue, value=1)
        gold = sale_value(good, self.pier, self.rogue, value=value)
        return tag(
            f"div.{'' if gold else 'unsold'}",
            tag("span.good-slot", symbols.good(good)),
            tag("span.worth", value) if good == CONTRABAND else _number("value", good, value, name),
            f"× {buyers} =",
            tag("output", gold, aria_label=f"{spoken(good)} earns"),
            title=f"{spoken(good)}: {counted(buyers, 'buyer')}",
        )


def _figure(act: str, name: str) -> Html:
    return button(symbols.figure(name), act, name, look="piece", aria_label=f"{act} {spoken(name)}")


class ScorePadModel(Model):
    def __init__(self, tables: Tables) -> None:
        self.tables, self.names, self.tiles = tables, list(NAMES[:2]), set[str]()
        self.places = dict.fromkeys(COLOURS, 1) | {"lair": 2}
        self.counts: dict[tuple[int, str], int] = {}  # by seat and line

    def do_players(self, count: str) -> None:
        spare = [name for name in (*NAMES, "Eve", "Fay") if name not in self.names]
        self.names = (self.names + spare)[: int(count)]

    def do_name(self, entry: str) -> None:
        seat, _, name = entry.partition(":")
        others = self.names[: int(seat)] + self.names[int(seat) + 1 :]
        if not name.strip() or name.strip() in others:
            raise ValueError(f"Give each player a name of their own, not {quoted(name)}.")
        self.names[int(seat)] = name.strip()

    def do_tile(self, name: str) -> None:
        self.tiles ^= {name}

    def do_place(self, entry: str) -> None:
        place, _, typed = entry.partition(":")
        self.places[place] = _count(typed, "The number of figures")

    def do_count(self, entry: str) -> None:
        seat, line, typed = entry.split(":", 2)
        counts = self.counts | {(int(seat), line): _count(typed, self.lines()[line])}
        if sum(counts.get((int(seat), key), 0) for key in _CHALLENGES) > 6:
            raise ValueError("A game has only 6 challenges (S14).")
        self.counts = counts

    def lines(self) -> dict[str, str]:
        icons = {colour: f"{colour.capitalize()} icons" for colour in COLOURS}
        solo = _CHALLENGES if "challenges" in self.tiles else {}
        return {"gold": "Gold", **icons, "corruption": "Corruption icons", **solo}

    def entered(self) -> tuple[Any, Any, Any, Any]:
        """The players, the halls, the Lair and the modules."""
        players = {}
        for seat, name in enumerate(self.names):
            own: dict[str, Any] = {line: self.counts.get((seat, line), 0) for line in self.lines()}
            players[name] = {"icons": {colour: own.pop(colour) for colour in COLOURS}, **own}
        halls = {colour: self.places[colour] for colour in COLOURS}
        return players, halls, self.places["lair"], sorted(self.tiles)

    def html(self) -> str:
        counts = [(n, counted(n, "player")) for n in range(1, MOST_PLAYERS + 1)]
        tiles = [switch(name, "tile", name, on=name in self.tiles) for name in _TILES]
        places = [
            tag("label", label, " ", _number("place", place, count, label))
            for place, count in self.places.items()
            for label in ["Lair" if place == "lair" else f"{place.capitalize()} hall"]
        ]
        return tag(
            "div.tl-box.tl-cove-form",
            tag("h4", "Final scoring"),
            tag("div.tl-row", select("players", counts, len(self.names), "Players"), tiles),
            tag("div.tl-row", places),
            tag("div.tl-scroll", tag("table.tl-sheet", self._entries(), self._results())),
            tag(
                "p.tl-faint",
                "Count a leader as two. Count icons on townsfolk and corruption cards, "
                "not shields. "
                "The rates per icon and figure are stand-ins, from the numbers table.",
            ),
        )

    def _entries(self) -> list[Html]:
        seats = list(enumerate(self.names))
        names = [_input("name", n, name, f"Name {n + 1}", type="text") for n, name in seats]
        rows = [_row("", names)]
        for line, label in self.lines().items():
            fields = [
                _number("count", f"{n}:{line}", self.counts.get((n, line), 0), f"{label} of {name}")
                for n, name in seats
            ]
            rows.append(_row(label, fields))
        return rows

    def _results(self) -> list[Html]:
        lines = filled_pad(*self.entered(), self.tables).lines
        totals = dict(zip(self.names, (line["total"] for line in lines), strict=True))
        first = [name for name, total in totals.items() if total == max(totals.values())]
        verdict = f"{listed(first)} {'are tied' if first[1:] else 'leads'}."
        rows = []
        for step in list(lines[0])[1:]:
            look = "total" if step == "total" else "step"
            rows.append(_row(step.capitalize(), [shown(line[step]) for line in lines], look))
        return [*rows, tag("tr", tag("td", verdict, colspan=len(lines) + 1, role="status"))]


def _row(label: str, cells: list[Any], look: str = "") -> Html:
    return tag(f"tr.{look}", tag("th", label), [tag("td", cell) for cell in cells])


def _number(act: str, key: str, value: int, name: str) -> Html:
    return _input(act, key, value, name, type="number", min=0)


def _input(act: str, key: object, value: object, name: str, **kind: Any) -> Html:
    return tag("input", **kind, value=value, data_act=act, data_value=key, aria_label=name)


def _count(typed: str, what: str) -> int:
    digits = typed.strip() or "0"
    if not digits.isdecimal() or len(digits) > 4:
        raise ValueError(f"{what} must be a whole number from 0 to 9999, not {quoted(typed)}.")
    return int(digits)
