"""`ContinuousGame`: a game in which each player picks a number from an interval."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from triadlib.core.errors import GameError
from triadlib.core.lookup import player_index
from triadlib.core.words import clipped, listed, quoted
from triadlib.theory.continuous.equilibria import ContinuousEquilibria, ContinuousEquilibrium
from triadlib.theory.continuous.formula import FINE, UNDEFINED, Formula, Profile, scattered
from triadlib.theory.continuous.reading import Payoffs, read_intervals, read_players
from triadlib.theory.continuous.simple_numbers import float_text, simplified


class ContinuousGame:
    """A game with continuous strategies: each player picks a number, and a formula pays them.

    Parameters
    ----------
    payoffs : function
        It takes a float for each player, and returns a payoff for each. It may use `if`, `max`
        and `math`. A point where it has no value, as at 0/0, is one that nobody may choose.
    *intervals : (low, high)
        Each player's lowest and highest strategy. Both ends may be chosen.
    players : list of str, optional
        By default "Player 1" and so on.

    Raises
    ------
    GameError
        If the function, the intervals and the names do not fit together.
    TooLarge
        Past 12 players.

    Examples
    --------
    >>> import triadlib as tl
    >>> def profits(a, b):
    ...     price = 12 - a - b
    ...     return price * a, price * b
    >>> cournot = tl.ContinuousGame(profits, (0, 12), (0, 12))
    >>> cournot.equilibria()[0]
    <4 | 4 pays 16, 16>
    >>> cournot.equilibria(leader="Player 1")[0].strategies
    (6.0, 3.0)
    """

    def __init__(
        self,
        payoffs: Callable[..., Any],
        *intervals: Sequence[float],
        players: Iterable[object] | None = None,
    ) -> None:
        self._intervals = read_intervals(intervals)
        self._players = read_players(players, len(intervals))
        self._function = payoffs
        pay = Payoffs(payoffs, self._players)
        with np.errstate(all="ignore"):
            if all(UNDEFINED in pay(profile) for profile in scattered(self._intervals, 200)):
                raise GameError(
                    f"The payoff function has no value at any point that was tried: {pay.gap}. "
                    "Check the formula and the intervals."
                )

    @property
    def players(self) -> tuple[str, ...]:
        """The players' names, in the order of the function's arguments."""
        return self._players

    @property
    def intervals(self) -> tuple[tuple[float, float], ...]:
        """Each player's lowest and highest strategy."""
        return tuple((low, high) for low, high in self._intervals)

    def equilibria(self, leader: int | str | None = None) -> ContinuousEquilibria:
        """The pure Nash equilibria that a numerical search finds, stable or not.

        Each is checked against every player's deviations on a fine grid, and between its points.
        A search can miss an equilibrium, and it does not look for mixed ones.

        Parameters
        ----------
        leader : int or str, optional
            A player who moves first, as in Stackelberg's game, by name or by number from 0. The
            others see the move, and then choose at once. If they have several equilibria, the
            leader gets the best of those found.

        Returns
        -------
        ContinuousEquilibria
            A tuple, from the lowest strategies up. Of a continuum it has up to three examples,
            after the rest, and says so.

        Examples
        --------
        >>> import triadlib as tl
        >>> def contest(a, b):
        ...     return 8 * a / (a + b) - a, 8 * b / (a + b) - b
        >>> list(tl.ContinuousGame(contest, (0, 8), (0, 8)).equilibria())
        [<2 | 2 pays 2, 2>]
        """
        from triadlib.theory.continuous.leader import LEADER_STEPS, NoReply, search_with_leader
        from triadlib.theory.continuous.search import Found, search

        first = None if leader is None else self._leader(leader)
        pay = Payoffs(self._function, self._players)
        game = Formula(pay, self._intervals)
        grids = f"{FINE} steps" + f" ({LEADER_STEPS} for the leader)" * (first is not None)
        notes = [
            "A numerical search, in floats: it can miss equilibria, and looks for no mixed ones.",
            f"Deviations were checked on a grid of {grids}, and around its peaks.",
        ]
        with np.errstate(all="ignore"):
            try:
                found = search(game) if first is None else search_with_leader(game, first)
            except NoReply as stuck:
                found, move = Found([], []), float_text(stuck.args[0])
                notes.insert(0, f"None was found for the followers after the leader's {move}.")
            result = ContinuousEquilibria(
                ContinuousEquilibrium(profile, _payoffs(game, profile), profile in found.isolated)
                for profile in found.isolated + found.examples
            )
        notes += [f"Points with no payoff were left out: {pay.gap}."] * bool(pay.gap)
        result._players, result._notes = self._players, notes
        result._leader = None if first is None else self._players[first]
        return result

    def plot(self, leader: int | str | None = None) -> Any:
        """A plotly figure of two players' best-response curves, with the equilibria marked.

        A curve is broken where it jumps, and shaded where many responses are equally good.

        Parameters
        ----------
        leader : int or str, optional
            Also mark the outcome when this player moves first.
        """
        from triadlib.theory.continuous.plot import response_plot

        if len(self._players) != 2:
            raise GameError(
                f"Best-response curves need two players, and this game has {len(self._players)}. "
                "Fix the others' strategies inside the function, or use equilibria()."
            )
        game = Formula(Payoffs(self._function, self._players), self._intervals)
        led = () if leader is None else self.equilibria(leader)
        with np.errstate(all="ignore"):
            return response_plot(game, self.equilibria(), led)

    def _leader(self, given: int | str) -> int:
        if len(self._players) == 1:
            raise GameError("A leader needs a follower, and this game has one player.")
        if isinstance(given, bool):
            raise GameError(f"Say who leads, as in leader={quoted(self._players[0])}.")
        return player_index(given, self._players, "The leader must be one of the players")

    def __repr__(self) -> str:
        choices = (
            f"{clipped(who)} picks from [{float_text(low)}, {float_text(high)}]"
            for who, (low, high) in zip(self._players, self._intervals, strict=True)
        )
        return f"<ContinuousGame: {listed(choices)}>"


def _payoffs(game: Formula, profile: Profile) -> Profile:
    """Without their rounding errors."""
    return tuple(
        simplified(payoff, error=1e-12) if abs(payoff) > game.noise(player, profile) else 0.0
        for player, payoff in enumerate(map(float, game.pay(profile)))
    )
