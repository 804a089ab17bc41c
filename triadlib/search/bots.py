"""Ready-made players. A bot is any function `(state, rng) -> move`, so you can write your own."""

from collections.abc import Callable
from random import Random
from typing import Any

from triadlib.core.errors import GameError, TooLarge
from triadlib.core.state import CHANCE, Move, Number, State
from triadlib.core.words import quoted
from triadlib.search import alphabeta as _alphabeta
from triadlib.search import mcts as _mcts
from triadlib.search.analysis.evaluate import analyse, check_effort
from triadlib.search.engine.depth_first import check_limits
from triadlib.search.engine.guards import (
    check_estimate,
    check_start,
    determinize,
    explain,
    one_step_value,
)
from triadlib.search.engine.haste import Hasty
from triadlib.search.engine.pruning import Order, check_order
from triadlib.search.engine.simulations import Settings
from triadlib.search.engine.trace import Estimate

_stored_name = "triadlib.search.bots"
__all__ = ["alphabeta", "expert", "greedy", "mcts", "random"]

GUESSES = 16  # at the secrets, over which greedy averages


class Bot:
    """A function with its options. Unlike a closure, it pickles and has a name."""

    def __init__(self, name: str, choose: Callable[..., Move], **options: Any) -> None:
        self._name, self._choose, self._options = name, choose, options
        self.__doc__ = choose.__doc__

    def __call__(self, state: State, rng: Random) -> Move:
        moves = check_start(state)
        if not isinstance(rng, Random):
            raise ValueError(f"A bot needs a random.Random as its rng, not {quoted(rng)}.")
        if not moves or state.to_move == CHANCE:
            why = "it is chance's move" if moves else "the game is over"
            raise GameError(f"A bot has nothing to choose here: {why}.")
        return self._choose(state, rng, **self._options)

    def __repr__(self) -> str:
        return f"bots.{self._name}"


def _random_move(state: State, rng: Random) -> Move:
    """Play any legal move, each as likely as the next.

    Parameters
    ----------
    state : State
        A position in which a player is to move.
    rng : random.Random
        The source of randomness.
    """
    return rng.choice(state.moves())


def _greedy_move(state: State, rng: Random) -> Move:
    """Play the move after which the evaluation function is best. Ties are drawn by lot.

    Parameters
    ----------
    state : State
        A position in which a player is to move.
    rng : random.Random
        The source of randomness.
    """
    player = state.to_move
    guesses = [determinize(state, player, rng) for _ in range(GUESSES if state.has_secrets else 1)]

    def total_value(move: Move) -> Number:
        total: Number = 0
        for guess in guesses:
            try:
                total += one_step_value(guess, move, None)
            except Exception as error:
                explain(error, guess, [move])
        return total

    values = {move: total_value(move) for move in state.moves()}
    best = max(values.values())
    return rng.choice([move for move in values if values[move] == best])


def _mcts_move(state: State, rng: Random, **options: Any) -> Move:
    """The move that `tl.mcts` finds."""
    if len(state.moves()) == 1:
        options["simulations"] = 1  # enough to refuse a game that does not suit
    return _mcts.mcts(state, seed=rng.getrandbits(64), **options).move


def _alphabeta_move(
    state: State, rng: Random, depth: int | None, seconds: float | None, **options: Any
) -> Move:
    """A best move by `tl.alphabeta`: the one that wins soonest, or loses latest."""
    depth = 1 if len(state.moves()) == 1 else depth
    try:
        return Hasty(state, trace=False, prune_ties=True, **options).run(depth, seconds).move
    except TooLarge:  # with its ties unbroken the search prunes more, and may still fit the limit
        pass
    return _alphabeta.alphabeta(state, depth, seconds=seconds, **options).move


def _expert_move(state: State, rng: Random, effort: float) -> Move:
    """The best move of `tl.evaluate`."""
    if len(moves := state.moves()) == 1:
        return moves[0]
    return analyse(state, effort, seed=rng.getrandbits(64)).moves[0].move


random = Bot("random", _random_move)
greedy = Bot("greedy", _greedy_move)


def mcts(
    simulations: int | None = None,
    *,
    seconds: float | None = None,
    exploration: float = _mcts.EXPLORATION,
    rollout: int | None = None,
    estimate: Estimate | None = None,
) -> Bot:
    """A bot that plays the move of Monte Carlo tree search (`tl.mcts`), seeded from its `rng`.

    Parameters
    ----------
    simulations : int, optional
        How many to run for each move. By default 1,000, or with `seconds` as many as fit.
    seconds : float, optional
        The time for each move.
    exploration : float, default 0.7
        UCB's constant, for payoffs from 0 to 1.
    rollout : int, optional
        The most random moves in a rollout. By default, as in `tl.mcts`.
    estimate : callable, optional
        The evaluation function. By default, the game's own `estimate()`.

    Examples
    --------
    >>> from random import Random
    >>> import triadlib as tl
    >>> from triadlib.games import classics
    >>> tl.bots.mcts(500)(classics.tic_tac_toe().play(1, 5, 2), Random(0))
    3
    """
    options = vars(Settings(simulations, seconds, exploration, rollout, estimate))
    return Bot(_call("mcts", options, exploration=_mcts.EXPLORATION), _mcts_move, **options)


def alphabeta(
    depth: int | None = None,
    *,
    seconds: float | None = None,
    table: bool = False,
    order: Order = False,
    estimate: Estimate | None = None,
    limit: int | None = None,
) -> Bot:
    """A bot that plays a best move by `tl.alphabeta`.

    Of equal moves it takes the quickest win, or puts off a loss longest.

    Parameters
    ----------
    depth : int, optional
        How many players' moves to look ahead.
    seconds : float, optional
        The time for each move, by iterative deepening. With no `depth` either, one second.
    table : bool, default False
        Keep a transposition table.
    order : bool or callable, default False
        Move ordering, as in `tl.alphabeta`.
    estimate : callable, optional
        The evaluation function. By default, the game's own `estimate()`.
    limit : int, optional
        The most positions to visit for each move.
    """
    check_limits(depth, seconds, limit, least_depth=1)
    check_estimate(estimate)
    check_order(order)
    seconds = 1 if depth is None and seconds is None else seconds
    options = {"depth": depth, "seconds": seconds, "table": table, "order": order}
    options |= {"estimate": estimate, "limit": limit}
    return Bot(_call("alphabeta", options, table=False, order=False), _alphabeta_move, **options)


def expert(effort: float = 1) -> Bot:
    """A bot that plays the best move of `tl.evaluate`, seeded from its `rng`.

    It suits any game, and plays perfectly where the rest of the game is small.

    Parameters
    ----------
    effort : float, default 1
        Scales the work for each move, up to 100. It is a count of positions, and not a time.

    Examples
    --------
    >>> from random import Random
    >>> import triadlib as tl
    >>> from triadlib.games import classics
    >>> tl.bots.expert()(classics.tic_tac_toe().play(1, 5, 2), Random(0))
    3
    """
    check_effort(effort)
    return Bot(f"expert(effort={float(effort):.12g})", _expert_move, effort=effort)


def _call(name: str, options: dict[str, Any], **defaults: Any) -> str:
    """The call that makes a bot, without the options that were left alone."""
    given = [
        f"{option}={getattr(value, '__name__', '…') if callable(value) else value}"
        for option, value in options.items()
        if value != defaults.get(option)
    ]
    return f"{name}({', '.join(given)})"
