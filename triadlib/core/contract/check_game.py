"""Play an author's game at random, and name the first promise that it breaks."""

import warnings
from collections import deque
from random import Random
from typing import NamedTuple

from triadlib.core.contract.blame import crash_in_words, line_in_words
from triadlib.core.contract.checks import require_state
from triadlib.core.contract.inspection import Inspector
from triadlib.core.errors import GameError
from triadlib.core.state import CHANCE, Move, State, place_of, random_move
from triadlib.core.words import counted, quoted, whole_number

STATES_PER_GAME = 25  # when games are longer than this, fewer are played
EVERY_MOVE_UNTIL = 300  # later in one game, only every hundredth state is inspected
LOOK_AHEAD = 2000  # states, in search of an end to a game that is too long


class Report(NamedTuple):
    """What `check_game` covered, when it found nothing wrong.

    Attributes
    ----------
    games : int
        The random games that it played.
    states : int
        The different states that it inspected.
    """

    games: int
    states: int

    def __repr__(self) -> str:
        played = f"{counted(self.games, 'random game')} ({counted(self.states, 'state')})"
        return f"No broken promise in {played}."


def check_game(state: State, *, games: int = 100, longest: int = 10_000, seed: int = 0) -> Report:
    """Test a game against the contract of `State`, by playing it at random.

    Parameters
    ----------
    state : State
        The start of the game.
    games : int, default 100
        The most random games to play. Fewer are played if they are long.
    longest : int, default 10_000
        A game with no end in sight after so many moves is taken never to end.
    seed : int, default 0
        Fixes the games.

    Returns
    -------
    Report
        How much was checked.

    Raises
    ------
    GameError
        For the first broken promise, with its remedy and the moves that lead to it.

    Warns
    -----
    UserWarning
        If the game's `label(move)` raises, or returns no text.

    Examples
    --------
    >>> import triadlib as tl
    >>> from triadlib.games import classics
    >>> tl.check_game(classics.centipede(2))
    No broken promise in 100 random games (5 states).
    """
    require_state(state)
    games, longest = whole_number("games", games, 1), whole_number("longest", longest, 1)
    rng = Random(whole_number("seed", seed, 0))
    inspector = Inspector(rng)
    played = moves = 0
    while played < games and max(len(inspector.seen), moves / 20) < games * STATES_PER_GAME:
        line: list[Move] = []
        try:
            _play(state, line, inspector, rng, longest)
        except GameError as error:
            raise GameError(f"{error}\n{line_in_words(line)}") from error.__cause__
        except Exception as error:
            raise GameError(f"{crash_in_words(error)}\n{line_in_words(line)}") from error
        played, moves = played + 1, moves + len(line)
    if inspector.doubt:
        warnings.warn(inspector.doubt, stacklevel=2)
    return Report(played, len(inspector.seen))


def _play(state: State, line: list[Move], inspector: Inspector, rng: Random, longest: int) -> None:
    """One game. Its moves go into `line`, so that an error can name them."""
    untried = inspector.inspect(state)
    while state.moves():
        if len(line) == longest and not state._always_ends():
            return _find_an_end(state, longest)
        move = random_move(state, rng)
        if untried:  # so that rare branches near the start are all visited
            move = move if move in set(untried) else rng.choice(untried)
            del untried[place_of(move, untried)]
        state = state.after(move)
        line.append(move)
        due = len(line) < EVERY_MOVE_UNTIL or len(line) % 100 == 0
        untried = inspector.inspect(state) if due else []
    inspector.inspect(state)


def _find_an_end(state: State, longest: int) -> None:
    """Random play may wander for long in a sound game, so look for a way out before complaining."""
    seen, waiting = {state}, deque([state])
    while waiting and len(seen) < LOOK_AHEAD:
        state = waiting.popleft()
        if state.is_over:
            return
        odds = state.odds() if state.to_move == CHANCE else {}
        for move in state.moves():
            if odds.get(move, 1) and (following := state.after(move)) not in seen:
                seen.add(following)
                waiting.append(following)
    mend = "Make moves() return an empty list when the game is over, and after() lead towards that."
    if not waiting:
        raise GameError(
            f"The game never ends: it goes round among {counted(len(seen), 'state')}, "
            f"such as {quoted(state)}, with no way out. {mend}"
        )
    raise GameError(
        f"It seems that the game never ends: after {counted(longest, 'move')} it is near "
        f"{quoted(state)}, with no end in sight. {mend} If it is really so long, raise longest=."
    )
