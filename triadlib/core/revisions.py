"""Corrections to a built-in game's rules. What was saved before one goes on without it.

A saved match or a checkpoint has the entry "revision" if its game has been corrected. Without that
entry, its start is put back under the rules of the first release. No fingerprint or digest shows a
state's revision, so such a file still knows its game. Taking the rounding errors out of a game's
numbers is such a correction too.
"""

import copy
from contextlib import suppress
from typing import Any

from triadlib.core.state import State
from triadlib.core.stored import is_ours

FIRST, LATEST = 1, 2
_CHANGED = "states put under the first rules"  # a key in deepcopy's memo


def under_first_rules(state: State) -> State:
    """The state under the rules of the first release: the very same, unless they differ."""
    if is_ours(type(state)):
        return state._under_first_rules()
    # A game of one's own may hold a built-in state anywhere, and deepcopy will come upon it.
    memo: dict[Any, Any] = {_CHANGED: []}
    with suppress(Exception):  # a game need not be one that can be copied
        copied = copy.deepcopy(state, memo)
        if memo[_CHANGED]:
            return copied
    return state


def has_first_rules(value: object) -> bool:
    """Whether `under_first_rules` takes it: a state, a matrix game or a policy's bot."""
    return hasattr(type(value), "_under_first_rules")


def is_revised(state: State) -> bool:
    return under_first_rules(state) is not state


def revision_entry(*starts: State) -> dict[str, int]:
    """What a file says of the rules of these games."""
    return {"revision": LATEST} if any(map(is_revised, starts)) else {}


def deep_copy(game: Any, memo: dict[Any, Any]) -> Any:
    """The `__deepcopy__` of a game that has been corrected, which is frozen all through."""
    if _CHANGED in memo and (first := game._under_first_rules()) is not game:
        memo[_CHANGED].append(game)
        return first
    return copy.copy(game)
