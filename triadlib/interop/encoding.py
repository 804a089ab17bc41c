"""A game's moves as numbers and its views as arrays, both of a size that is fixed beforehand."""

from collections.abc import Sequence
from hashlib import sha256
from random import Random
from typing import Any

import numpy as np

from triadlib.core.contract.checks import checked_moves, fingerprint
from triadlib.core.errors import GameError, TooLarge
from triadlib.core.state import CHANCE, Move, State, random_move
from triadlib.core.words import quoted, whole_number

_GAMES = 200
_STEPS = 4_000  # in all those games together
_VIEWS = 200


def sample_turns(start: State) -> list[State]:
    """The players' turns in some random games, the same every time."""
    rng, turns, steps = Random(0), [], 0
    for _ in range(_GAMES):
        state = start
        while steps < _STEPS and checked_moves(state):
            if state.to_move != CHANCE:
                turns.append(state)
            state = state.after(random_move(state, rng))
            steps += 1
    if not turns:
        raise GameError("No player has a move to make in this game. Start from an earlier state.")
    return turns


class Actions:
    """Each known move has its own number. Any other borrows the number of one that is not legal."""

    def __init__(self, turns: Sequence[State], given: Sequence[Move] | int | None) -> None:
        options = [[str(move) for move in state.moves()] for state in turns]
        self.texts = list(dict.fromkeys(text for texts in options for text in texts))
        self.size = len(self.texts)
        if given is None:
            early = {text for texts in options[: len(options) // 2 + 1] for text in texts}
            if len(early) < self.size:  # new moves kept turning up, so there may be many more
                self.size = max(self.size, 4 * max(map(len, options)))
        elif isinstance(given, list | tuple | range):
            self.texts = [str(move) for move in given]
            self.size = len(self.texts)
            if not given or len(set(self.texts)) < self.size:
                raise ValueError(f"actions must list each move once, not {quoted(given)}.")
        else:
            self.size = whole_number("actions", given, 1)
            del self.texts[self.size :]
        self._numbers = {text: number for number, text in enumerate(self.texts)}

    def legal(self, state: State) -> dict[int, Move]:
        moves = state.moves()
        if len(moves) > self.size:
            raise TooLarge(
                f"This position has {len(moves):,} moves, and the environment only {self.size:,} "
                f"actions. Make it with to_pettingzoo(state, actions={2 * len(moves)})."
            )
        legal = {self._numbers[str(move)]: move for move in moves if str(move) in self._numbers}
        free = (number for number in reversed(range(self.size)) if number not in legal)
        for move in moves:
            if str(move) not in self._numbers:
                legal[next(free)] = move
        return dict(sorted(legal.items()))


class ViewBytes:
    """The text of a view as bytes, padded with zeros. Equal views give equal arrays."""

    def __init__(self, turns: Sequence[State]) -> None:
        some = Random(0).sample(turns, min(len(turns), _VIEWS))
        self._size = 32 + 3 * max(len(_text(state, state.to_move)) for state in some) // 2

    def __call__(self, state: State, player: int) -> Any:
        text = _text(state, player)
        if len(text) > self._size:  # a digest in place of the end keeps different views apart
            text = text[: self._size - 32] + sha256(text).digest()
        return np.frombuffer(text.ljust(self._size, b"\0"), dtype=np.uint8).copy()


def _text(state: State, player: int) -> bytes:
    view = state.view(player)
    text = fingerprint(view)
    if text == f"{type(view).__name__}()":  # all its attributes are private
        text = fingerprint((repr(view), sorted(getattr(view, "__dict__", {}).items())))
    return text.encode(errors="backslashreplace")
