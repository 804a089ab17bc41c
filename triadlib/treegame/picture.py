"""A typed tree's picture. The tree is known to all; where the play has got to may not be."""

from collections.abc import Callable
from typing import Any, TypeAlias

from triadlib.core.markup import Html, tag
from triadlib.core.state import HIDDEN, State
from triadlib.drawing.game_pictures import caption, frame, outline
from triadlib.treegame.information_sets import TypedTree
from triadlib.treegame.nodes import place

ROWS = 16
MOST_NODES = 4  # that are drawn of one information set


StateAt: TypeAlias = Callable[[int], State]  # by the number of its node
Note: TypeAlias = Callable[[Any], str]  # on a state: what its mover knows


def draw(tree: TypedTree, number: int, viewer: int | None, at: StateAt, knows: Note) -> Html:
    state = at(number)
    if viewer is not None and not state.is_over:
        if tree.decides(number, viewer):
            if number in tree.sets:
                return _information_set(tree, number, at, knows)
        elif HIDDEN in (seen := tree.history(number, viewer)) and state.has_secrets:
            waiting = tag("div.caption", f"{state.players[viewer]} is waiting")
            return frame(tag("div.faint", f"After {place(seen)}"), waiting)
    path = tag("div.faint", f"After {place(tree.history(number))}") if number else None
    known = tag("div.faint", knows(state)) if knows(state) else None
    return frame(path, caption(state, wins=False), known, outline(state, ROWS, knows))


def _information_set(tree: TypedTree, number: int, at: StateAt, knows: Note) -> Html:
    """Every node that the player to move might be at, drawn the same whichever it is."""
    members = tree.sets[number]
    drawn = members[:MOST_NODES]
    rest = len(members) - len(drawn)
    return frame(
        caption(at(number)),
        tag("div.faint", f"{knows(at(members[0]))}, and is at one of {len(members):,} nodes"),
        (
            (
                tag("div.caption.faint", f"If at {place(tree.history(member))}:"),
                outline(at(member), ROWS // len(drawn), knows),
            )
            for member in drawn
        ),
        tag("div.caption.faint", f"and {rest:,} more") if rest else None,
    )
