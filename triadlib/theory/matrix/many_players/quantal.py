"""`game.quantal_response`: a logit equilibrium, with the branch that leads to it."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import numpy as np

from triadlib.core.errors import GameError, TooLarge
from triadlib.core.numbers import exact, shown
from triadlib.core.words import quoted
from triadlib.theory.matrix.figures.tables import equilibria_table, small_print, standalone
from triadlib.theory.matrix.many_players import logit
from triadlib.theory.matrix.many_players.earnings import Earnings
from triadlib.theory.matrix.payoff_table import PayoffTable
from triadlib.theory.matrix.responses import floats
from triadlib.theory.matrix.words import mix_in_words, numbers_text, size_in_words

if TYPE_CHECKING:
    import pandas as pd

MOST_STRATEGIES = 200  # of all players together
MOST_TERMS = 3_000_000  # cells times pairs of players


@dataclass(frozen=True, repr=False, eq=False)
class QuantalResponse:
    """A logit quantal response equilibrium, in floats: better strategies are only likelier.

    Attributes
    ----------
    precision : float
        λ: each strategy is played in proportion to exp(λ × what it earns).
    strategies : tuple of tuple of float
        Each player's mixed strategy.
    payoffs : tuple of float
        Each player's expected utility.
    max_gain : float
        The most that any player could gain by a best response. At a Nash equilibrium it is 0.
    method : str
        "the logit path".
    exact : bool
        False.
    """

    precision: float
    strategies: tuple[tuple[float, ...], ...]
    payoffs: tuple[float, ...]
    max_gain: float
    _game: PayoffTable
    _precisions: np.ndarray
    _profiles: np.ndarray
    method: str = "the logit path"
    exact: bool = False

    def to_frame(self) -> pd.DataFrame:
        """The principal branch, from precision 0 up to this point.

        Returns
        -------
        pandas.DataFrame
            A row for each point, by its precision, and a column for each (player, strategy). Where
            the branch bends back, the precision falls for a while.
        """
        import pandas as pd

        from triadlib.theory.matrix.to_frames import by_strategy

        columns = by_strategy(self._game.players, self._game.strategies)
        return pd.DataFrame(self._profiles, pd.Index(self._precisions, name="precision"), columns)

    def plot(self) -> Any:
        """Each strategy's probability against the precision, from 0 up to this point.

        Returns
        -------
        plotly.graph_objects.Figure
            It shows itself in a cell.
        """
        from triadlib.theory.matrix.figures.branch import branch_plot

        return branch_plot(self._game, self._precisions, self._profiles)

    def _words(self) -> tuple[str, list[str], str]:
        mixes: Any = self.strategies
        return (
            f"Logit equilibrium at precision {shown(self.precision)}",
            list(map(mix_in_words, mixes, self._game.strategies)),
            f"In floats, on the principal branch. A best response gains {shown(self.max_gain)}.",
        )

    def __repr__(self) -> str:
        heading, mixes, how = self._words()
        paid: Any = self.payoffs
        return f"<{heading}: {' | '.join(mixes)} pays {numbers_text(paid)}.\n {how}>"

    def _repr_html_(self) -> str:
        heading, mixes, how = self._words()
        row: Any = 1, mixes, self.payoffs
        table = equilibria_table(heading, self._game.players, [row], 1, False)
        return standalone(table, small_print(how))


def quantal_response(table: PayoffTable, given: Any) -> QuantalResponse:
    problem = ValueError(f"precision must be a number from 0 up, such as 2, not {quoted(given)}.")
    try:
        precision = exact(given)
    except ValueError:
        raise problem from None
    if precision < 0:
        raise problem
    require_traceable(table)
    scaled, span = common_scale(table)
    is_in_reach = precision * span < logit.MOST_PRECISION
    points = logit.up_to(scaled, float(precision * span)) if is_in_reach else None
    if not points or not logit.is_on_branch(scaled, points[-1]):
        raise GameError(
            f"Floats cannot follow this game's logit path as far as precision {shown(precision)}. "
            "Give a lower one, or use find_equilibrium() for the path's end."
        )
    game, path = Earnings([floats(payoffs) for payoffs in table.payoffs]), np.array(points)
    profiles, precisions = np.exp(path[:, :-1]), path[:, -1] / float(span)
    precisions[-1] = precision
    numbers = game.measured(profiles[-1])
    return QuantalResponse(float(precision), *numbers, table, precisions, profiles)


def common_scale(table: PayoffTable) -> tuple[Earnings, Fraction]:
    """Payoffs from 0 to 1, and the unit. It is the same for all, or the branch would change."""
    gains = [payoffs - payoffs.min() for payoffs in table.payoffs]
    span = max(each.max() for each in gains) or Fraction(1)
    return Earnings([floats(each / span) for each in gains]), span


def require_traceable(table: PayoffTable) -> None:
    terms = table.payoffs[0].size * len(table.players) ** 2
    if sum(table.shape) > MOST_STRATEGIES or terms > MOST_TERMS:
        raise TooLarge(
            f"This {size_in_words(table.shape)} game is too large for the logit path: the limit is "
            f"{MOST_STRATEGIES} strategies in all, and about 65×65×65, or 13 players with two "
            "strategies. Try pure_equilibria(), or eliminate().game."
        )
