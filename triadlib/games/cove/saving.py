"""How the start of a match goes to and from JSON, with its tables. No key here may ever change."""

import json
from collections import Counter
from random import Random
from typing import Any

from triadlib.core.errors import FileError
from triadlib.core.registry import Codec
from triadlib.core.saving import entry
from triadlib.core.state import random_move
from triadlib.core.words import quoted
from triadlib.games.cove.data.table_files import tables_of
from triadlib.games.cove.dealing import contents_of
from triadlib.games.cove.rules.board import Board
from triadlib.games.cove.rules.box import box_for
from triadlib.games.cove.rules.draft import Draft
from triadlib.games.cove.rules.hooks import OWN, Piece
from triadlib.games.cove.rules.pieces import GREY, HALLS, PLACES, Boat, Merchant, Names
from triadlib.games.cove.rules.rogues import ROGUES
from triadlib.games.cove.rules.shops import Shop
from triadlib.games.cove.rules.table_rows import ROWS
from triadlib.games.cove.rules.tables import TableError
from triadlib.games.cove.state import Cove

# What a file calls the fields of a `Merchant` and of a `Boat`, in their order.
_MERCHANT = ("gold", "hour", "goods", "shields", "staff", "corruption", "last_action")
_BOAT = ("name", "seats", "side", "place")
TRIAL_MOVES = 30


def write(state: Cove) -> dict[str, Any]:
    contents = state._box.contents
    data = {
        "players": contents.players,
        "rogue": _name_of(contents.rogue),
        "packs": contents.packs,
        "modules": contents.modules,
        "shops": [_name_of(shop) for shop in contents.shops],
        "scenario": contents.scenario,
        "veteran": dict(zip(_MERCHANT, contents.first_merchant, strict=True)),
        "merchants": [dict(zip(_MERCHANT, each, strict=True)) for each in state.merchants],
        "boats": [dict(zip(_BOAT, each, strict=True)) for each in state.boats],
        "figures": {place: " ".join(state.at(place)) for place in PLACES if state.at(place)},
        "round": state.round,
        "phase": state.phase,
        "market": state.market,
        "square": state.square,
        "stack": state._marker_order,
        "townsfolk": state._unseen_cards,
        "under": state._under_deck,
        "discards": state._discards,
        "visitors": state._unplaced_cards,
        "notes": state._notes,
        "pending": state._pending,
        "tables": contents.tables._texts,
    }
    try:  # never write a file that cannot be opened
        read(json.loads(json.dumps(data)))
    except ValueError as error:
        raise FileError(f"This match cannot be saved, since it would not load: {error}") from None
    return data


def _name_of(piece: Piece) -> str | dict[str, str] | None:
    if piece == Shop():
        return None
    if piece == ROGUES.get(piece.name):
        return piece.name
    kind = type(piece)
    newest = OWN.get(piece.name, kind)
    if (newest.__module__, newest.__qualname__) != (kind.__module__, kind.__qualname__):
        raise FileError(
            f"This match cannot be saved: the classes {kind.__name__} and {newest.__name__} are "
            f"both named {piece.name!r}, so a file could not tell them apart. Rename one."
        )
    try:
        remade = kind()
    except TypeError:
        remade = None
    if remade != piece:
        raise FileError(
            f"This match cannot be saved: a file holds only the name of your {kind.__name__}, and "
            f"{kind.__name__}() does not make it again. Put its settings in the class, and keep "
            "what changes in game.remember."
        )
    return {"own": piece.name}


def _piece(data: Any) -> Any:
    if not isinstance(data, dict):
        return data
    if (name := entry(data, "own", str)) not in OWN:
        raise ValueError(
            f"it uses your own rogue or shop {quoted(name)}. Run the cell that defines that class, "
            "and load the match again."
        )
    return OWN[name]


def read(data: dict[str, Any]) -> Cove:
    try:
        state = _state(data)
        _try_out(state)
    except TableError as error:
        raise ValueError(f"its {error.table} table is damaged. {error}") from None
    except (TypeError, LookupError, AttributeError, ArithmeticError, AssertionError) as error:
        raise ValueError(f"its start is not a position of Merchants Cove ({error!r}).") from None
    except ValueError as error:
        raise ValueError(str(error)) from None  # a GameError too is this file's fault
    return state


def _state(data: dict[str, Any]) -> Cove:
    texts = entry(data, "tables", dict)
    tables = tables_of({table: _frozen(entry(texts, table, list)) for table in ROWS})
    contents = contents_of(
        entry(data, "players", list),
        _piece(data["rogue"]),
        entry(data, "packs", list),
        entry(data, "modules", list),
        dict(enumerate(map(_piece, entry(data, "shops", list)))),
        tables,
    )
    first_merchant = _record(Merchant, _MERCHANT, entry(data, "veteran", dict))
    figures = entry(data, "figures", dict)
    board = Board(
        _box=box_for(contents._replace(scenario=data["scenario"], first_merchant=first_merchant)),
        _figures=tuple(tuple(figures.get(place, "").split()) for place in PLACES),
        merchants=tuple(_record(Merchant, _MERCHANT, m) for m in entry(data, "merchants", list)),
        boats=tuple(_record(Boat, _BOAT, b) for b in entry(data, "boats", list)),
        round=_frozen(data["round"]),
        phase=_frozen(data["phase"]),
        market=_frozen(data["market"]),
        square=_frozen(data["square"]),
        _marker_order=_frozen(data["stack"]),
        _unseen_cards=_frozen(data["townsfolk"]),
        _under_deck=_frozen(data["under"]),
        _discards=_frozen(data["discards"]),
        _unplaced_cards=_frozen(data["visitors"]),
        _notes=_frozen(data["notes"]),
        _pending=_frozen(data["pending"]),
    )
    box = board._box
    boxed = Counter([*box.bag, *HALLS, *[GREY] * box.lair])
    if Counter(figure for place in board._figures for figure in place) != boxed:
        raise ValueError("its figures are not those that the game begins with.")
    seats = list(range(len(box.names)))
    if len(board.merchants) != len(seats) or sorted(board._marker_order) != seats:
        raise ValueError("it needs a merchant and a marker for each seat.")
    return Cove._settled(Draft(board))


def _try_out(state: Cove) -> None:
    """Damage should show now, and not in the middle of the match."""
    rng = Random(0)
    hash(state)
    state.picture()
    for _ in range(TRIAL_MOVES):
        state.estimate()
        if not state.is_over:
            state = state.after(random_move(state, rng))


def _record(kind: Any, keys: Names, data: dict[str, Any]) -> Any:
    fields = dict(zip(keys, kind._fields, strict=True))
    return kind(**{fields[key]: _frozen(value) for key, value in data.items()})


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


CODECS = {"cove": Codec(Cove, write, read)}
