"""The `State` that wraps OpenSpiel's. That one can change, so it is copied before each move."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import accumulate
from random import Random
from typing import Any

from triadlib.core.errors import GameError
from triadlib.core.markup import tag
from triadlib.core.numbers import exact
from triadlib.core.state import CHANCE, HIDDEN, State, mover_name
from triadlib.core.words import counted, listed
from triadlib.interop.determinize import determinize
from triadlib.interop.extras import optional

_NO_ACTION = -1  # OpenSpiel's, for a player who sits out a simultaneous move
_MOST_COMPARED = 200  # moves, to tell whether a viewer can see which was made
# OpenSpiel cannot be asked which games can resample, and prints an error if another is tried.
_CAN_RESAMPLE = {"kuhn_poker", "leduc_poker", "universal_poker", "blackjack", "bargaining"}
_CAN_RESAMPLE |= {"bridge", "euchre", "hearts", "oh_hell", "colored_trails"}

_fraction = lru_cache(maxsize=1024)(exact)


class WrappedGame:
    """What all the states of one game share."""

    def __init__(self, game: Any, players: tuple[str, ...]) -> None:
        kind = game.get_type()
        self.game, self.players, self.name = game, players, kind.short_name
        self.is_public = kind.information.name != "IMPERFECT_INFORMATION"
        self.has_secrets = not self.is_public or kind.dynamics.name == "SIMULTANEOUS"
        self.has_information_states = not self.is_public and kind.provides_information_state_string
        # A game made from a table or from a file's text is not rebuilt by its name.
        known = {g.short_name: g for g in optional("pyspiel", "OpenSpiel").registered_games()}
        self.is_loadable = self.name in known and bool(
            known[self.name].default_loadable or any(game.get_parameters().values())
        )
        self.identity = str(game) if self.is_loadable else f"{game} at {id(game):#x}"

    def replay(self, actions: Iterable[int]) -> OpenSpielState:
        raw = self.game.new_initial_state()
        blank = ((),) * len(self.players)
        state = OpenSpielState(self.identity, self.players, (), self, raw, (), blank)
        for action in actions:
            if action != _NO_ACTION:
                state = state._after_action(action)
        return state

    def __reduce__(self) -> tuple[Any, ...]:
        if not self.is_loadable:
            raise GameError(f"OpenSpiel cannot load {self.name} by name, so it cannot be pickled.")
        return _source, (self.identity, self.players)


@lru_cache(maxsize=32)
def _source(text: str, players: tuple[str, ...]) -> WrappedGame:
    """Users' pickles name this function."""
    return WrappedGame(optional("pyspiel", "OpenSpiel").load_game(text), players)


@dataclass(frozen=True, repr=False)
class OpenSpielState(State):
    """Two states are equal if the same actions led to them in the same game."""

    # Checkpoints and saved matches hold the names of this class and of its first three fields.
    _game: str
    _players: tuple[str, ...]
    _actions: tuple[int, ...]
    _source: WrappedGame = field(compare=False)
    _raw: Any = field(compare=False)
    _chosen: tuple[tuple[int, int], ...] = field(compare=False)  # of a simultaneous move so far
    _memories: tuple[tuple[str, ...], ...] = field(compare=False)  # if OpenSpiel keeps none

    @property
    def players(self) -> tuple[str, ...]:
        return self._players

    @cached_property
    def to_move(self) -> int:
        if self._raw.is_chance_node():
            return CHANCE
        if self._raw.is_simultaneous_node():
            return self._choosers[len(self._chosen)]
        return max(0, self._raw.current_player())

    def moves(self) -> list[str]:
        return list(self._by_text)

    def after(self, move: str) -> OpenSpielState:
        return self._after_action(self._by_text[move])

    def payoffs(self) -> tuple[float, ...]:
        return tuple(int(r) if r.is_integer() else r for r in self._raw.returns())

    def odds(self) -> dict[str, Fraction]:
        odds = {action: _fraction(p) for action, p in self._raw.chance_outcomes()}
        total = sum(odds.values())  # floats may miss 1 by a hair
        return {text: odds[action] / total for text, action in self._by_text.items()}

    @property
    def has_secrets(self) -> bool:
        return self._source.has_secrets

    def view(self, player: int) -> Hashable:
        if not self.has_secrets:
            return self
        if not self._source.has_information_states:
            return (*self._memories[player], *self._own_choice(player))
        return "\n".join([self._raw.information_state_string(player), *self._own_choice(player)])

    def resample(self, player: int, rng: Random) -> OpenSpielState:
        if not self.has_secrets or self.is_over:
            return self
        if self._source.is_public:  # only the others' choices in this very move are hidden
            state = self._source.replay(self._actions[: len(self._actions) - len(self._chosen)])
            for chooser, action in self._chosen:
                guess = action if chooser == player else rng.choice(list(state._by_text.values()))
                state = state._after_action(guess)
            return state
        if self._source.name in _CAN_RESAMPLE and self.to_move == player:
            try:
                state = self._source.replay(
                    self._raw.resample_from_infostate(player, rng.random).history()
                )
                if state.view(player) == self.view(player):
                    return state
            except RuntimeError:  # some can only in some phases
                pass
        start = self._source.replay(())
        states = list(accumulate(self._actions, OpenSpielState._after_action, initial=start))
        moves = list(map(OpenSpielState._text, states, self._actions))
        return determinize(states, moves, player, rng)

    def describe(self, move: str, viewer: int | None = None) -> str:
        """A move is shown to a viewer whose view would be different after each of the moves."""
        if self._source.is_public and self._chosen and not self.after(move)._chosen:
            others = (f"{self.players[p]} {self._own_choice(p)[0]}" for p, _ in self._chosen)
            return f"{move}, while {listed(others)}"
        if self.has_secrets and viewer is not None and viewer != self.to_move:
            moves = self.moves()
            views = (self.after(other).view(viewer) for other in moves)
            if not 1 < len(moves) <= _MOST_COMPARED or len(set(views)) < len(moves):
                return HIDDEN
        return move

    def picture(self, viewer: int | None = None) -> str:
        if viewer is None or self._source.is_public:
            lines = [str(self._raw)]
        elif self._source.has_information_states:
            lines = [self._raw.information_state_string(viewer)]
        else:
            lines = [self._raw.observation_string(viewer)]
        for chooser, _ in self._chosen:
            if viewer in (None, chooser):
                lines.append(f"{self.players[chooser]} {self._own_choice(chooser)[0]}")
        return tag("pre", _plain("\n".join(lines)), style="white-space:pre-wrap;line-height:1.2")

    @cached_property
    def _choosers(self) -> list[int]:
        return [p for p in range(len(self.players)) if self._raw.legal_actions(p)]

    @cached_property
    def _by_text(self) -> dict[str, int]:
        raw = self._raw
        if raw.is_terminal():
            return {}
        mover = self.to_move if raw.is_simultaneous_node() else raw.current_player()
        actions = raw.legal_actions(mover) if raw.is_simultaneous_node() else raw.legal_actions()
        texts = [" ".join(_plain(raw.action_to_string(mover, a)).split()) for a in actions]
        uses = Counter(texts)
        return {
            text if text and uses[text] == 1 else f"{text} #{action}".strip(): action
            for text, action in zip(texts, actions, strict=True)
        }

    def _text(self, action: int) -> str:
        return next(text for text, number in self._by_text.items() if number == action)

    def _own_choice(self, player: int) -> list[str]:
        own = (action for chooser, action in self._chosen if chooser == player)
        return [f"chose {self._raw.action_to_string(player, action)}" for action in own]

    def _after_action(self, action: int) -> OpenSpielState:
        raw, chosen = self._raw, (*self._chosen, (self.to_move, action))
        memories = self._memories
        if not raw.is_simultaneous_node():
            raw = raw.child(action)
        elif len(chosen) == len(self._choosers):
            raw = raw.clone()
            raw.apply_actions([dict(chosen).get(p, _NO_ACTION) for p in range(len(self.players))])
        if raw is not self._raw:
            if self.has_secrets and not self._source.has_information_states:
                memories = tuple(self._remember(p, chosen, raw) for p in range(len(self.players)))
            chosen = ()
        actions = (*self._actions, action)
        return OpenSpielState(
            self._game, self.players, actions, self._source, raw, chosen, memories
        )

    def _remember(self, player: int, made: Iterable[tuple[int, int]], raw: Any) -> tuple[str, ...]:
        """All the moves of a public game. Otherwise the player's own, and each new sight."""
        public, memory = self._source.is_public, self._memories[player]
        for mover, action in made:
            if public or mover == player:
                text = self._raw.action_to_string(-1 if mover == CHANCE else mover, action)
                memory = (*memory, text)
        if not public and memory[-1:] != (sight := (raw.observation_string(player),)):
            memory += sight
        return memory

    def __reduce__(self) -> tuple[Any, ...]:
        return self._source.replay, (self._actions,)

    def __repr__(self) -> str:
        status = "over" if self.is_over else f"{mover_name(self)} to move"
        played = counted(len(self._actions), "move")
        return f"<OpenSpiel's {self._source.name} after {played}: {status}>"


def _plain(text: str) -> str:
    """Some games colour their text with a terminal's escape codes."""
    return re.sub(r"\x1b\[[0-9;]*m", "", text) if "\x1b" in text else text
