"""A repeated game's picture: the rounds so far. Nobody else's move of this round is in it."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from triadlib.core.markup import Html, stylesheet, tag
from triadlib.core.numbers import shown
from triadlib.core.words import clipped, counted
from triadlib.drawing.game_pictures import caption, choices, frame, name_tag
from triadlib.drawing.palette import colour

if TYPE_CHECKING:
    from triadlib.theory.repeated.game import Repeated

ROWS = 8  # the latest rounds, in full
CHIPS = 200  # the latest rounds in the strip, which shows the pattern of a long match


def draw(state: Repeated, viewer: int | None) -> Html:
    # The choices come first, so that they stay under the mouse as the rounds pile up.
    return frame(
        stylesheet(Path(__file__).with_suffix(".css")),
        tag("div.faint", _terms(state)),
        caption(state, wins=False),
        None if state.is_over else choices(state, viewer),
        _rounds(state, viewer),
        _strip(state) if len(state.past) > ROWS else None,
    )


def _terms(state: Repeated) -> str:
    parts = [clipped(state.game.title), counted(state.rounds, "round")]
    parts += [f"discount {shown(state.discount)}"] if state.discount != 1 else []
    parts += [f"noise {shown(state.noise)}"] if state.noise else []
    return " · ".join(filter(None, parts))


def _rounds(state: Repeated, viewer: int | None) -> Html:
    seats, done = range(len(state.players)), len(state.past)
    rows = [_round(state, number, viewer) for number in range(max(0, done - ROWS), done)]
    if not state.is_over:
        cells = (tag("td.faint", _pending(state, player, viewer)) for player in seats)
        rows.append(tag("tr", tag("th", done + 1), cells))
    total = tag("th", "Total" if state.discount == 1 else "Discounted")
    return tag(
        "table.rounds",
        tag("tr", tag("th", "Round"), (tag("th", name_tag(state, player)) for player in seats)),
        rows,
        tag("tr.total", total, (tag("td", shown(payoff)) for payoff in state.payoffs())),
    )


def _round(state: Repeated, number: int, viewer: int | None) -> Html:
    played, cells = state.past[number], []
    for player, (move, payoff) in enumerate(zip(played, state._terms.paid(played), strict=True)):
        may_know = state.noise and viewer in (None, player)
        slipped = may_know and state._meant_by(player)[number] != move
        note = f" {shown(payoff)}{', a slip' if slipped else ''}"
        cells.append(tag("td", _chip(state, player, move, 24), tag("span.faint", note)))
    return tag("tr", tag("th", number + 1), cells)


def _pending(state: Repeated, player: int, viewer: int | None) -> str:
    if player >= len(state._now):
        return "…"
    return clipped(state._now[player], 24) if player == viewer else "has chosen"


def _strip(state: Repeated) -> Html:
    first = max(0, len(state.past) - CHIPS)
    columns = (
        tag("span", (_chip(state, player, move) for player, move in enumerate(played)))
        for played in state.past[first:]
    )
    label = tag("div.faint", f"Rounds {first + 1:,} to {len(state.past):,}")
    return tag("div", label, tag("div.strip", columns))


def _chip(state: Repeated, player: int, move: str, width: int | None = None) -> Html:
    """A move in its colour. Without a `width`, its initial, or its number if initials clash."""
    names = state.game.strategies[player]
    place = names.index(move)
    short = move[:1] if len({name[:1] for name in names}) == len(names) else place + 1
    style = f"background:{colour(place + 2)}55"  # the first two colours stand for the players
    return tag("span.chip", clipped(move, width) if width else short, style=style, title=move)
