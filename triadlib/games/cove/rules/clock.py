"""Paying in hours (C4, C5)."""

from triadlib.games.cove.rules.draft import Draft
from triadlib.games.cove.rules.harbour import load_adventurer
from triadlib.games.cove.rules.hooks import Piece
from triadlib.games.cove.rules.steps import step


@step("advance")
def spend_hours(game: Draft, seat: int, hours: int) -> None:
    """The marker goes on top of any stack. Each mark that it reaches or passes is one draw."""
    if not hours:
        return
    was = game.merchants[seat].hour
    game._change(seat, hour=was + hours)
    game._marker_order = (seat, *[other for other in game._marker_order if other != seat])
    game._tell(seat, "moves to hour {}", was + hours)
    game._call(Piece._marker_moved, seat, hours)
    game._then(*[load_adventurer(seat) for mark in game._box.marks if was < mark <= was + hours])
