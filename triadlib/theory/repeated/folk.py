"""A matrix game repeated for ever: what patient players can get, and how patient they must be."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

import numpy as np

from triadlib.core.errors import GameError
from triadlib.core.labels import lined_up
from triadlib.core.rounding import unrounded
from triadlib.core.words import clipped, counted, listed, quoted
from triadlib.theory.matrix.equilibrium import Equilibrium
from triadlib.theory.matrix.game import MatrixGame
from triadlib.theory.matrix.payoff_table import Mix
from triadlib.theory.matrix.polygons import Pair, at_least, hull
from triadlib.theory.matrix.responses import earnings, mixes_of, own_rows
from triadlib.theory.matrix.words import mix_in_words, number_text, numbers_text
from triadlib.theory.repeated.game import require_matrix
from triadlib.theory.repeated.strategies import cooperate_and_defect


@dataclass(frozen=True, repr=False)
class FolkRegion:
    """The folk theorem's region: the feasible and individually rational payoffs per round.

    `(2, 2) in region` says whether a pair of payoffs lies in it. Its edge counts.

    Attributes
    ----------
    minmax : tuple of Fraction
        What each player can be held down to.
    feasible : tuple of pairs
        The corners of the polygon of all averages of the table's cells, anticlockwise.
    corners : tuple of pairs
        Those of the part of it where each player gets at least their minmax.
    """

    minmax: tuple[Fraction, ...]
    feasible: tuple[Pair, ...]
    corners: tuple[Pair, ...]
    _game: MatrixGame = field(compare=False)

    def plot(self) -> Any:
        """A plotly figure of the region."""
        from triadlib.theory.repeated.folk_plot import folk_plot

        return folk_plot(self._game, self.minmax, self.feasible, self.corners)

    def __contains__(self, payoffs: Any) -> bool:
        if isinstance(payoffs, str) or not isinstance(payoffs, Collection) or len(payoffs) != 2:
            raise GameError(
                f"Give a payoff for each player, such as (2, 2), not {quoted(payoffs)}."
            )
        x, y = unrounded(lined_up(payoffs, self._game.players, "the payoffs", "the players"))
        return hull([*self.corners, (x, y)]) == list(self.corners)

    def __repr__(self) -> str:
        corners = clipped(", ".join(f"({numbers_text(corner)})" for corner in self.corners), 200)
        return f"<FolkRegion above the minmax ({numbers_text(self.minmax)}): {corners or 'empty'}>"


def folk_theorem(game: MatrixGame, *, mixed: bool = True) -> FolkRegion:
    """The folk theorem's region: the feasible and individually rational payoffs per round.

    In the infinitely repeated game, patient players can keep to any point of it that is strictly
    above both minmax values.

    Parameters
    ----------
    game : MatrixGame
        The stage game, for two players.
    mixed : bool, default True
        Whether the player who punishes may mix. Some textbooks do not let them.

    Returns
    -------
    FolkRegion
        Its `minmax` and `corners`, and a `plot()`.

    References
    ----------
    Fudenberg and Maskin, "The folk theorem in repeated games with discounting or with incomplete
    information" (1986).

    Examples
    --------
    >>> import triadlib as tl
    >>> tl.folk_theorem(tl.matrices.prisoners_dilemma()).minmax
    (Fraction(1, 1), Fraction(1, 1))
    >>> (2, 2) in tl.folk_theorem(tl.matrices.prisoners_dilemma())
    True
    """
    require_matrix(game, "tl.folk_theorem")
    if len(game.players) != 2:
        raise GameError(
            f"The region is drawn for two players, not {counted(len(game.players), 'player')}. "
            "tl.grim_discount works for any number."
        )
    if mixed:  # by the minimax theorem, what one can be held to is what one can make sure of
        minmax = tuple(level.value for level in game.security_levels())
    else:
        minmax = tuple(own_rows(game.payoffs[p], p).max(axis=0).min() for p in (0, 1))
    feasible = hull(zip(game.payoffs[0].flat, game.payoffs[1].flat, strict=True))
    corners = at_least(at_least(feasible, 0, minmax[0]), 1, minmax[1])
    return FolkRegion(minmax, tuple(feasible), tuple(corners), game)


def grim_discount(game: MatrixGame, *, cooperate: Any = None, punish: Any = None) -> Fraction:
    """The least discount factor at which grim trigger is subgame-perfect, repeated for ever.

    All cooperate until anyone does not, and then all punish for good.

    Parameters
    ----------
    game : MatrixGame
        The stage game, for any number of players.
    cooperate : list, str or Equilibrium, optional
        A pure strategy for each player, or one name for all. By default each one's first, unless
        the names say otherwise, as in `tl.strategies`.
    punish : list, str or Equilibrium, optional
        Likewise, by default each one's last. It may be mixed, and must be a Nash equilibrium of
        the stage game.

    Returns
    -------
    Fraction
        The largest (T − R) / (T − P) of any player, who gets T from their best deviation, R from
        cooperating and P when punished. It is 0 if nobody is tempted.

    Raises
    ------
    GameError
        If the punishment is not an equilibrium, or deters at no discount below 1.

    Examples
    --------
    >>> import triadlib as tl
    >>> tl.grim_discount(tl.matrices.prisoners_dilemma())
    Fraction(1, 2)
    """
    require_matrix(game, "tl.grim_discount")
    usual = list(zip(*map(cooperate_and_defect, game.strategies), strict=True))
    cooperation = _profile(game, "cooperate", usual[0] if cooperate is None else cooperate)
    threat = _profile(game, "punish", usual[1] if punish is None else punish)
    if not all(1 in mix for mix in cooperation):
        raise GameError("cooperate cannot be a mix: nobody could tell whether it was kept to.")
    reward, punishment = game.expected_payoffs(*cooperation), game.expected_payoffs(*threat)
    _require_equilibrium(game, threat, punishment)
    terms = {}
    for player, name in enumerate(game.players):
        earned = earnings(game.payoffs, player, cooperation[:player] + cooperation[player + 1 :])
        temptations = np.delete(earned, cooperation[player].index(Fraction(1)))
        if len(temptations):
            terms[name] = temptations.max(), reward[player], punishment[player]
    least = max(((t - r) / (t - p) for t, r, p in terms.values() if t > r > p), default=Fraction(0))
    for name, (t, r, p) in terms.items():
        if (1 - least) * t + least * p > r:
            raise GameError(
                f"Grim trigger holds at no discount below 1. {name} gets {number_text(r)} from "
                f"cooperating and {number_text(p)} when punished, so it is no punishment. "
                "Give another cooperate= or punish=."
            )
    return least


def _profile(game: MatrixGame, name: str, given: Any) -> list[Mix]:
    if isinstance(given, Equilibrium):
        given = given.strategies
    if isinstance(given, str):
        given = [given] * len(game.players)
    if not isinstance(given, list | tuple):
        raise GameError(f"{name} must list a strategy for each player, not {quoted(given)}.")
    return mixes_of(game, range(len(game.players)), given)


def _require_equilibrium(game: MatrixGame, threat: list[Mix], paid: Sequence[Fraction]) -> None:
    for player, name in enumerate(game.players):
        earned = earnings(game.payoffs, player, threat[:player] + threat[player + 1 :])
        if earned.max() > paid[player]:
            words = listed(map(mix_in_words, threat, game.strategies))
            raise GameError(
                f"The punishment, {words}, is not credible: {name} would rather play "
                f"{game.strategies[player][earned.argmax()]}. Give an equilibrium of one "
                "round, such as punish=game.equilibria()[0]."
            )
