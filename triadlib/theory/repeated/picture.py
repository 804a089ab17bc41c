"""A repeated game's picture: the rounds so far. Nobody else's move of this round is in it."""

from collections.abc import Mapping
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from triadlib.core.markup import Html, stylesheet, tag
from triadlib.core.numbers import shown
from triadlib.core.state import State
from triadlib.core.words import clipped, counted
from triadlib.drawing.game_pictures import caption, choices, frame, name_tag
from triadlib.drawing.palette import colour
from triadlib.theory.matrix.payoff_table import Names, PayoffTable
from triadlib.theory.repeated.history import History
from triadlib.theory.repeated.noise import Meant

ROWS = 8  # the latest rounds, in full
CHIPS = 200  # the latest rounds in the strip, which shows the pattern of a long match


class Record(NamedTuple):
    """The terms of a repeated game, and what has been played."""

    table: PayoffTable
    rounds: int
    discount: Fraction
    noise: Fraction
    past: History  # what came out in each finished round
    meant: Mapping[int, Meant]  # by each player whose slips may be shown
    now: Names  # this round's choices so far


def draw(state: State, viewer: int | None, record: Record) -> Html:
    # The choices come first, so that they stay under the mouse as the rounds pile up.
    return frame(
        stylesheet(Path(__file__).with_suffix(".css")),
        tag("div.faint", _terms(record)),
        caption(state, wins=False),
        None if state.is_over else choices(state, viewer),
        _rounds(state, viewer, record),
        _strip(record) if len(record.past) > ROWS else None,
    )


def _terms(record: Record) -> str:
    parts = [clipped(record.table.title), counted(record.rounds, "round")]
    parts += [f"discount {shown(record.discount)}"] if record.discount != 1 else []
    parts += [f"noise {shown(record.noise)}"] if record.noise else []
    return " · ".join(filter(None, parts))


def _rounds(state: State, viewer: int | None, record: Record) -> Html:
    seats, done = range(len(state.players)), len(record.past)
    rows = [_round(record, back) for back in range(min(ROWS, done), 0, -1)]
    if not state.is_over:
        cells = (tag("td.faint", _pending(record.now, player, viewer)) for player in seats)
        rows.append(tag("tr", tag("th", done + 1), cells))
    head = tag("tr", tag("th", "Round"), (tag("th", name_tag(state, player)) for player in seats))
    total = tag("th", "Total" if record.discount == 1 else "Discounted")
    foot = tag("tr.total", total, (tag("td", shown(payoff)) for payoff in state.payoffs()))
    return tag("table.rounds", head, rows, foot)


def _round(record: Record, back: int) -> Html:
    """The latest round is 1 `back`."""
    table, played, cells = record.table, record.past.tail(back)[0], []
    for player, (move, payoff) in enumerate(zip(played, table._payoffs_of(played), strict=True)):
        slipped = player in record.meant and record.meant[player].tail(back)[0] != move
        note = f" {shown(payoff)}{', a slip' if slipped else ''}"
        cells.append(tag("td", _chip(table.strategies[player], move, 24), tag("span.faint", note)))
    return tag("tr", tag("th", len(record.past) - back + 1), cells)


def _pending(now: Names, player: int, viewer: int | None) -> str:
    if player >= len(now):
        return "…"
    return clipped(now[player], 24) if player == viewer else "has chosen"


def _strip(record: Record) -> Html:
    first, names = max(0, len(record.past) - CHIPS), record.table.strategies
    columns = (tag("span", map(_chip, names, played)) for played in record.past.tail(CHIPS))
    label = tag("div.faint", f"Rounds {first + 1:,} to {len(record.past):,}")
    return tag("div", label, tag("div.strip", columns))


def _chip(names: Names, move: str, width: int | None = None) -> Html:
    """A move in its colour. Without a `width`, its initial, or its number if initials clash."""
    place = names.index(move)
    short = move[:1] if len({name[:1] for name in names}) == len(names) else place + 1
    style = f"background:{colour(place + 2)}55"  # the first two colours stand for the players
    return tag("span.chip", clipped(move, width) if width else short, style=style, title=move)
