"""A typed tree in a saved match: its nodes depth first, and the number of the one to start at."""

from fractions import Fraction
from typing import Any

from triadlib.core.contract.checks import fingerprint
from triadlib.core.errors import GameError
from triadlib.core.lookup import Place
from triadlib.core.numbers import exact, in_full
from triadlib.core.registry import Codec
from triadlib.core.saving import entry
from triadlib.core.state import CHANCE
from triadlib.core.words import quoted
from triadlib.treegame.game import TreeGame, node
from triadlib.treegame.nodes import TypedNode


def _write(state: TreeGame) -> dict[str, Any]:
    nodes = list(map(_record, state._tree.nodes))
    return {"players": list(state.players), "nodes": nodes, "at": state._number}


def _record(at: TypedNode) -> object:
    if not at.children:
        return " ".join(map(in_full, at.payoffs))
    # A move is known by its text, so one that JSON cannot hold is saved as that.
    moves = [_packed(m) if str(_unpacked(_packed(m))) == str(m) else str(m) for m in at.children]
    if at.mover == CHANCE:
        return {"moves": moves, "odds": " ".join(map(str, at.odds))}
    info = {} if at.info is None else {"info": _packed(at.info)}
    return {"moves": moves, "player": at.mover, **info}


def _read(data: dict[str, Any]) -> TreeGame:
    records, start = entry(data, "nodes", list), entry(data, "at", int)
    built: list[object] = []
    for record in reversed(records):  # so that a node's children are ready, the first on top
        if isinstance(record, str):
            built.append(tuple(record.split()))
            continue
        moves = list(map(_unpacked, entry(record, "moves", list)))
        if len(moves) > len(built) or len(set(moves)) < len(moves):
            raise ValueError(f"the moves {quoted(moves)} do not each lead to a node of the tree.")
        branches = {move: built.pop() for move in moves}
        if "odds" in record:
            built.append(node(CHANCE, branches, odds=entry(record, "odds", str).split()))
        else:
            info = _unpacked(record.get("info"))
            built.append(node(Place(entry(record, "player", int)), branches, info=info))
    if len(built) != 1 or start not in range(len(records)):
        raise ValueError("its nodes do not make one tree with the start in it.")
    try:
        return TreeGame(built[0], entry(data, "players", list))._at(start)
    except GameError as error:
        raise ValueError(f"its tree is broken. {error}") from None


def _packed(label: object) -> object:
    if label is None or type(label) in (str, int, float, bool):
        return label
    if isinstance(label, tuple):
        return list(map(_packed, label))
    if isinstance(label, frozenset):
        return {"set": sorted(map(_packed, label), key=repr)}
    if isinstance(label, Fraction):
        return {"fraction": str(label)}
    return fingerprint(label)


def _unpacked(label: object) -> Any:
    if isinstance(label, list):
        return tuple(map(_unpacked, label))
    if not isinstance(label, dict):
        return label
    if "set" in label:
        return frozenset(map(_unpacked, entry(label, "set", list)))
    return exact(entry(label, "fraction", str))


CODECS = {"tree": Codec(TreeGame, _write, _read)}
