"""A tree as it was typed, in lists, dicts and `node`s: reading one node's moves and odds."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from math import prod
from typing import Any

from triadlib.core.labels import as_dict, is_frame, is_numbered, is_series
from triadlib.core.rounding import Reading, unrounded
from triadlib.core.state import Move
from triadlib.core.words import clipped, quoted


@dataclass(frozen=True, eq=False)
class Branching:
    """What `node` gives. It is checked with the whole tree, so that an error can name its path."""

    player: int | str | None  # None: the player after the last one who moved
    branches: Any
    info: Hashable = None
    odds: Any = None

    def __repr__(self) -> str:
        return f"node({self.player!r}, …)"


def branches_out(typed: object) -> bool:
    return isinstance(typed, list | range | Mapping) or getattr(typed, "ndim", 0) > 0


def branches_of(typed: Any) -> dict[Move, object]:
    if not branches_out(typed):
        raise ValueError(f"a node's moves must be a dict or a list, not a {type(typed).__name__}.")
    if not len(typed):
        raise ValueError("there are no moves. To end the game here, write its payoffs.")
    if is_series(typed) or is_frame(typed):
        typed = as_dict(typed)
    if not isinstance(typed, Mapping):
        return dict(enumerate(typed))
    if len(set(map(str, typed))) < len(typed):
        text = Counter(map(str, typed)).most_common(1)[0][0]
        raise ValueError(f"two moves have the same text, {quoted(text)}. Rename one.")
    return dict(typed)


def odds_of(typed: Any, moves: list[Move], read: Reading = unrounded) -> tuple[Fraction, ...]:
    if typed is None:
        return (Fraction(1, len(moves)),) * len(moves)
    if is_series(typed):
        labelled = set(typed.index) == set(moves) or not is_numbered(typed.index)
        typed = as_dict(typed) if labelled else list(typed.to_numpy())
    if isinstance(typed, Mapping) and set(typed) == set(moves):
        typed = [typed[move] for move in moves]
    if not isinstance(typed, list | tuple) or len(typed) != len(moves):
        raise ValueError(
            f"the odds are {quoted(typed)}. Give one probability for each of the moves "
            f"{quoted(moves)}, and no other."
        )
    odds = read(typed)
    if min(odds) < 0:
        raise ValueError(
            f"the odds include {clipped(min(odds))}. A probability is a number from 0 to 1."
        )
    if 0 < abs(sum(odds, Fraction(-1))) < 1e-12 and any(isinstance(p, float) for p in typed):
        odds = [p.limit_denominator(10**12) for p in odds]  # floats may miss 1 by a hair
        odds[odds.index(max(odds))] += 1 - sum(odds)
    if sum(odds) != 1:
        raise ValueError(
            f"the odds add up to {clipped(sum(odds))}, not 1. A third is 1/3, rather than 0.33."
        )
    return tuple(odds)


def first_leaf(tree: Any) -> object:
    passed = {}
    while id(tree) not in passed and (isinstance(tree, Branching) or branches_out(tree)):
        passed[id(tree)] = tree
        tree = tree.branches if isinstance(tree, Branching) else next(iter(_subtrees(tree)), None)
    return tree


def has_more_nodes(tree: object, most: int, size_of_end: Callable[[object], int]) -> bool:
    """A part that is shared is counted once and remembered: a few lists can make a vast tree."""
    counted: dict[int, tuple[object, int]] = {}  # by id. The part is kept, so its id stays its own.
    waiting: list[tuple[Any, list[Any] | None]] = [(tree, None)]
    while waiting:
        typed, below = waiting.pop()
        if below is not None:
            size = 1 + sum(counted[id(each)][1] if id(each) in counted else 1 for each in below)
            if size > most:
                return True
            counted[id(typed)] = typed, size
        elif id(typed) not in counted:
            counted[id(typed)] = typed, 1  # until it is done, in case it contains itself
            branches = typed.branches if isinstance(typed, Branching) else typed
            if branches_out(branches):
                if prod(getattr(branches, "shape", [])) > most:
                    return True
                below = list(islice(_subtrees(branches), most))
                waiting.append((typed, below))
                waiting += [
                    (each, None) for each in below if not isinstance(each, tuple | int | float)
                ]
            else:
                counted[id(typed)] = typed, size_of_end(typed)
    return counted[id(tree)][1] > most


def _subtrees(branches: Any) -> Iterable[object]:
    if is_frame(branches):
        return branches.to_numpy()
    return branches.values() if isinstance(branches, Mapping) else branches
