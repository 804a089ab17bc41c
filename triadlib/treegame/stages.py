"""A matrix game or another tree inside a typed tree, spelled out with its information sets.

A stage begins a subgame: everyone knows the moves that led to it.
"""

from itertools import accumulate
from operator import mul
from typing import Any

from triadlib.core.errors import warn
from triadlib.core.state import CHANCE, State
from triadlib.core.words import counted, listed
from triadlib.treegame.branches import Branching


def is_stage(typed: object) -> bool:
    return _is_matrix(typed) or isinstance(typed, State)


def size_of(stage: Any) -> int:
    """In nodes. Anything but a stage counts as one."""
    if _is_tree(stage):
        return len(_numbers(stage))
    return 1 + sum(accumulate(stage.shape, mul)) if _is_matrix(stage) else 1


def spelled_out(stage: Any, players: tuple[str, ...], path: tuple[str, ...]) -> Any:
    """The stage as `node`s and leaves. The `path` to it keeps its sets apart from all others."""
    if isinstance(stage, State) and not _is_tree(stage):
        raise ValueError(f"a stage is a MatrixGame or a TreeGame, not a {type(stage).__name__}.")
    if len(stage.players) != len(players):
        raise ValueError(
            f"the stage has {counted(len(stage.players), 'player')}, but the game has "
            f"{len(players)}. Give every player a seat in it, if only with one move."
        )
    if any(name in players and name != players[seat] for seat, name in enumerate(stage.players)):
        warn(
            f"A stage is played seat for seat, so {listed(players)} take the places of its "
            f"{listed(stage.players)}. If that is not meant, name the players in one order."
        )
    return _tree(stage, path) if _is_tree(stage) else _matrix(stage, path)


def _matrix(game: Any, path: tuple[str, ...], cell: tuple[int, ...] = ()) -> Any:
    """The players move in seat order, and none sees what the earlier ones chose."""
    player = len(cell)
    if player == len(game.players):
        return game._payoffs_at(cell)
    names = enumerate(game.strategies[player])
    return Branching(player, {name: _matrix(game, path, (*cell, i)) for i, name in names}, path)


def _tree(game: Any, path: tuple[str, ...]) -> Any:
    tree, built = game._tree, dict[int, object]()
    for number in reversed(_numbers(game)):  # so that a node's children are ready
        node = tree.nodes[number]
        branches = {move: built.pop(child) for move, child in node.children.items()}
        if not branches:
            built[number] = node.payoffs
        elif node.mover == CHANCE:
            built[number] = Branching(CHANCE, branches, odds=node.odds)
        elif number in tree.sets or node.info is not None:
            built[number] = Branching(node.mover, branches, (path, tree.view(number, node.mover)))
        else:
            built[number] = Branching(node.mover, branches)
    return built[game._number]


# By their members, since both classes are built on top of this package's.
def _is_matrix(stage: object) -> bool:
    return hasattr(stage, "_payoffs_at")


def _is_tree(stage: object) -> bool:
    return isinstance(stage, State) and hasattr(stage, "_tree") and hasattr(stage, "_number")


def _numbers(game: Any) -> range:
    """Of the nodes from the game's present one down, which lie side by side."""
    last = game._number
    while children := game._tree.nodes[last].children:
        last = max(children.values())
    return range(game._number, last + 1)
