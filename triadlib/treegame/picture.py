"""A typed tree's picture. The tree is known to all; where the play has got to may not be."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from triadlib.core.markup import Html, tag
from triadlib.core.words import clipped
from triadlib.drawing.game_pictures import caption, frame, outline
from triadlib.treegame.information_sets import HIDDEN
from triadlib.treegame.nodes import place

if TYPE_CHECKING:
    from triadlib.treegame.game import TreeGame

ROWS = 16
MOST_NODES = 4  # that are drawn of one information set


def draw(state: TreeGame, viewer: int | None) -> Html:
    tree, number = state._tree, state._number
    if viewer is not None and not state.is_over:
        if tree.decides(number, viewer):
            if number in tree.sets:
                return _information_set(state)
        elif HIDDEN in (seen := tree.history(number, viewer)) and state.has_secrets:
            waiting = tag("div.caption", f"{state.players[viewer]} is waiting")
            return frame(tag("div.faint", f"After {place(seen)}"), waiting)
    path = tag("div.faint", f"After {place(tree.history(number))}") if number else None
    knows = tag("div.faint", _knows(state)) if _knows(state) else None
    return frame(path, caption(state, wins=False), knows, outline(state, ROWS, _knows))


def _information_set(state: TreeGame) -> Html:
    """Every node that the player to move might be at, drawn the same whichever it is."""
    members = state._tree.sets[state._number]
    drawn = members[:MOST_NODES]
    rest = len(members) - len(drawn)
    return frame(
        caption(state),
        tag(
            "div.faint", f"{_knows(state._at(members[0]))}, and is at one of {len(members):,} nodes"
        ),
        (
            (
                tag("div.caption.faint", f"If at {place(state._tree.history(member))}:"),
                outline(state._at(member), ROWS // len(drawn), _knows),
            )
            for member in drawn
        ),
        tag("div.caption.faint", f"and {rest:,} more") if rest else None,
    )


def _knows(state: Any) -> str:
    if state._number not in state._tree.sets:
        return ""
    return f" knows “{clipped(state.view(state.to_move))}”"
