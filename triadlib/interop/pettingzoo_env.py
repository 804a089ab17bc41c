"""The environment that `to_pettingzoo` returns. Importing this loads PettingZoo."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from triadlib.core.errors import GameError, IllegalMove
from triadlib.core.numbers import as_float
from triadlib.core.state import CHANCE, Move, State
from triadlib.core.turns import MOST_ROLLS
from triadlib.core.words import clipped, listed, quoted
from triadlib.interop.encoding import Actions, ViewBytes, sample_turns

_RENDER_MODES = ("ansi", "human")


class GameEnv(AECEnv):
    """Agents are "player_0", "player_1", …, and are paid their payoffs when the game ends.

    The agent to move finds `{action: move text}` in its info, under "moves". `game_state` is the
    whole `State`, secrets included.
    """

    def __init__(
        self,
        start: State,
        actions: Sequence[Move] | int | None,
        encode: Callable[[Any, int], Any] | None,
        render_mode: str | None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, *_RENDER_MODES):
            raise ValueError(f"render_mode must be 'ansi' or 'human', not {quoted(render_mode)}.")
        turns = sample_turns(start)
        self.render_mode = render_mode
        self.metadata = {
            "name": type(start).__name__,
            "render_modes": list(_RENDER_MODES),
            "is_parallelizable": False,
        }
        self._start, self._rng = start, Random()
        self._actions = Actions(turns, actions)
        self._encode: Callable[[Any, int], Any] = encode or ViewBytes(turns)
        self._dtype: Any = np.float32 if encode else np.uint8
        self._shape = np.shape(self._encode(turns[0], turns[0].to_move))
        low, high = (-np.inf, np.inf) if encode else (0, 255)
        seen = spaces.Box(low, high, self._shape, self._dtype)
        mask = spaces.Box(0, 1, (self._actions.size,), np.int8)
        both = spaces.Dict(observation=seen, action_mask=mask)
        self.possible_agents = [f"player_{number}" for number in range(len(start.players))]
        self.observation_spaces = {agent: deepcopy(both) for agent in self.possible_agents}
        self.action_spaces = {a: spaces.Discrete(self._actions.size) for a in self.possible_agents}
        self.reset()

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng = Random(int(seed))
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.truncations = dict.fromkeys(self.agents, False)
        self._skip_agent_selection = None  # PettingZoo's, left over if an episode was cut short
        self._move_to(self._start)

    def observe(self, agent: str) -> dict[str, Any]:
        player = self.possible_agents.index(agent)
        seen = np.array(self._encode(self.game_state, player), dtype=self._dtype)
        if seen.shape != self._shape:
            raise GameError(f"encode gave the shape {self._shape} at first, and now {seen.shape}.")
        mask = np.zeros(self._actions.size, dtype=np.int8)
        if player == self.game_state.to_move:  # another's moves might give their secrets away
            mask[list(self._legal)] = 1
        return {"observation": seen, "action_mask": mask}

    def step(self, action: Any) -> None:
        if not self.agents:
            raise IllegalMove("The game is over. Call reset() for a new one.")
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if not hasattr(action, "__index__") or action.__index__() not in self._legal:
            legal = clipped(listed(f"{n} ({move})" for n, move in self._legal.items()), 300)
            raise IllegalMove(f"{quoted(action)} is not a legal action. The legal ones: {legal}.")
        self._move_to(self.game_state.after(self._legal[action.__index__()]))
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.game_state)
        return str(self.game_state) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _move_to(self, state: State) -> None:
        """Let chance move, and then set all that PettingZoo reads."""
        for _ in range(MOST_ROLLS):
            if (is_over := state.is_over) or state.to_move != CHANCE:
                break
            state = state.after(state._roll(self._rng))
        else:
            raise GameError(f"Chance has moved {MOST_ROLLS:,} times in a row, and may never stop.")
        self._legal = self._actions.legal(state)
        self.game_state = state
        payoffs = map(as_float, state.payoffs()) if is_over else [0.0] * len(self.agents)
        self.rewards = dict(zip(self.agents, payoffs, strict=True))
        self._cumulative_rewards = dict(self.rewards)
        self.terminations = dict.fromkeys(self.agents, is_over)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        if not is_over:
            self.agent_selection = self.agents[state.to_move]
            texts = {number: str(move) for number, move in self._legal.items()}
            self.infos[self.agent_selection]["moves"] = texts

    def __repr__(self) -> str:
        return f"<PettingZoo environment of {self.metadata['name']}>"
