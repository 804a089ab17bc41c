"""A repeated game in a saved match: its table, its terms, and the moves that lead to the state."""

from typing import Any

import numpy as np

from triadlib.core.errors import GameError
from triadlib.core.registry import Codec
from triadlib.core.saving import entry
from triadlib.theory.matrix.game import MatrixGame
from triadlib.theory.repeated.game import Repeated, repeated


def _write(state: Repeated) -> dict[str, Any]:
    game = state.game
    each = (own.as_tuple() for own in state._meant)
    meant = zip(*each, strict=True) if state.noise else [()] * len(state.past)
    moves = [move for both in zip(meant, state.past, strict=True) for part in both for move in part]
    return {
        "title": game.title,
        "players": list(game.players),
        "strategies": list(map(list, game.strategies)),
        "payoffs": [" ".join(map(str, payoffs.flat)) for payoffs in game.payoffs],
        "rounds": state.rounds,
        "discount": str(state.discount),
        "noise": str(state.noise),
        "moves": [*moves, *state._now],
    }


def _read(data: dict[str, Any]) -> Repeated:
    strategies, players = entry(data, "strategies", list), entry(data, "players", list)
    texts, title = entry(data, "payoffs", list), entry(data, "title", str)
    try:
        shape = [len(names) for names in strategies]
        tables = [np.array(text.split(), dtype=object).reshape(shape) for text in texts]
    except (TypeError, AttributeError, ValueError):
        raise ValueError("its payoffs do not fill a table of its strategies.") from None
    try:
        game = MatrixGame(*tables, players=players, strategies=strategies, title=title)
    except GameError as error:
        raise ValueError(f"its matrix game is broken. {error}") from None
    terms = entry(data, "rounds", int), entry(data, "discount", str), entry(data, "noise", str)
    return repeated(game, *terms).play(*entry(data, "moves", list))


CODECS = {"repeated": Codec(Repeated, _write, _read)}
