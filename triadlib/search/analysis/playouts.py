"""Two ways to play on from a move, each of which gives one sample of what the move is worth."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil
from random import Random
from statistics import fmean
from typing import Protocol

from triadlib.core.state import CHANCE, Move, Number, State
from triadlib.search.analysis.survey import Survey
from triadlib.search.analysis.work import Work
from triadlib.search.engine.guards import determinize, leaf_value
from triadlib.search.engine.simulations import MctsNode, Settings
from triadlib.search.engine.trace import Value
from triadlib.search.mcts import EXPLORATION, Mcts

HORIZON = 200  # players' moves, in a game that has secrets and no guide
GUESSES = 4  # at the secrets, for each choice in such a playout
WIDEST = 40  # moves that one choice compares. Of more, it takes an even spread.
MOST_ROLLS = 10_000
SETTING_UP = 5  # positions that it costs as much as to begin a playout, or to guess the secrets


class Sampler(Protocol):
    learns: bool  # whether later samples are better than earlier ones

    def sample(self, move: Move, number: int) -> Sequence[Number]: ...


class GreedyPlayouts:
    """Each player takes what looks best, for a few moves, and then the position is estimated.

    The nth sample of every move meets the same luck and the same secrets (common random numbers),
    so the gap between two moves is known better than either's value.
    """

    learns = False

    def __init__(self, start: State, survey: Survey, work: Work, seed: int) -> None:
        self.start, self.guide, self.work, self.seed = start, survey.guide, work, seed
        self.horizon = self.guide.horizon if self.guide else HORIZON

    def sample(self, move: Move, number: int) -> Sequence[Number]:
        states = self.playout(move, number)
        if not self.guide or self.guide.averaged == 1:
            return self.score(states[-1])
        # Any one stopping point may fall in the middle of an exchange, so several are averaged.
        chosen = [after for before, after in pairwise(states) if before.to_move != CHANCE]
        stops = (chosen + [states[-1]] * self.horizon)[: self.horizon][-self.guide.averaged :]
        return [fmean(column) for column in zip(*map(self.score, stops), strict=True)]

    def playout(self, move: Move, number: int) -> list[State]:
        """The states after each move of `work.line`."""
        state, luck = self.start, Random(f"{self.seed} {number}")
        if state.has_secrets and state.to_move != CHANCE:
            state = determinize(state, state.to_move, luck)
        guessing = luck if self.guide else Random(luck.random())
        line = self.work.line = [move]
        states, left = [state.after(move)], self.horizon
        while left and not (state := states[-1]).is_over and len(line) < MOST_ROLLS:
            if state.to_move == CHANCE:
                line.append(state._roll(luck))
            else:
                line.append(self.choice(state, guessing))
                left -= 1
            states.append(state.after(line[-1]))
        self.work.done += len(line) + SETTING_UP
        return states

    def choice(self, state: State, rng: Random) -> Move:
        moves, player = state.moves(), state.to_move
        if len(moves) == 1:
            return moves[0]
        moves = moves[:: ceil(len(moves) / WIDEST)]
        if self.guide:
            self.work.done += len(moves)
            return max(moves, key=lambda move: self.score(state.after(move))[player])
        # The players of a playout do not know each other's cards either.
        guesses = [determinize(state, player, rng) for _ in range(GUESSES)]
        self.work.done += (len(moves) + SETTING_UP) * GUESSES
        return max(
            rng.sample(moves, len(moves)),
            key=lambda move: sum(self.score(guess.after(move))[player] for guess in guesses),
        )

    def score(self, state: State) -> Sequence[Number]:
        if state.is_over or not self.guide:
            return leaf_value(state, state.is_over, None)
        return self.guide.estimate(state)


class TreePlayouts:
    """A sample is one more simulation of MCTS, which keeps a tree beneath each move."""

    learns = True

    def __init__(self, start: State, work: Work, seed: int) -> None:
        self.start, self.work, self.seed = start, work, seed
        self.searches: dict[str, _Search] = {}

    def sample(self, move: Move, number: int) -> Value:
        self.work.line = [move]
        if not number:
            settings = Settings(None, None, EXPLORATION, None, None)
            self.searches[str(move)] = _Search(self.start.after(move), settings, self.seed, False)
        search = self.searches[str(move)]
        try:
            if not number:
                search.prepare()
            search.once()
            while not (search.has_ended or search.can_guess):  # until it refuses an endless game
                search.once()
        finally:
            self.work.line += search.played
        self.work.done += len(self.work.line) * (len(self.start.moves()) if search.greedy else 1)
        return search.last


class _Search(Mcts):
    def iterate(self, root: MctsNode, state: State) -> Value:
        self.last = super().iterate(root, state)
        return self.last
