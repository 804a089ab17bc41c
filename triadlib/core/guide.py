"""What a large game tells `tl.evaluate` about itself. Its payoffs must be wins and losses."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple


class Guide(NamedTuple):
    """It stands apart from `State.estimate`, which the lessons print and the textbook bots use."""

    # Expected payoffs in a state that is not over, fitted to self-play.
    estimate: Callable[[Any], Sequence[float]]
    work: int  # positions that an effort of 1 may look at
    horizon: int = 0  # players' moves in a playout. With 0, alpha-beta is used instead.
    averaged: int = 1  # a playout is worth the mean of the estimates after so many last moves
    loss: int = 0  # the loser's payoff: 0 if payoffs are shares of the win, or else -1
    # The payoffs, if no move that remains can change them. By default, only at the end.
    decided: Callable[[Any], Sequence[Any] | None] = lambda state: None
    # Whether chance, which is to move, can no longer change the result.
    luck_is_over: Callable[[Any], bool] = lambda state: False
