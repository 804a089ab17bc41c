"""A matrix game repeated for ever: what patient players can get, and how patient they must be."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

import numpy as np

from triadlib.core.errors import GameError
from triadlib.core.words import clipped, counted, listed, quoted
from triadlib.theory.matrix.equilibrium import Equilibrium
from triadlib.theory.matrix.game import MatrixGame
from triadlib.theory.matrix.polygons import Pair, at_least, hull
from triadlib.theory.matrix.responses import averaged, mixes_of, own_rows
from triadlib.theory.matrix.vertex_enumeration import Mix
from triadlib.theory.matrix.words import in_a_row, mix_in_words, written
from triadlib.theory.repeated.game import require_matrix
from triadlib.theory.repeated.strategies import roles


@dataclass(frozen=True, repr=False)
class FolkRegion:
    """Payoffs per round. `feasible` and `corners` are polygons, listed anticlockwise."""

    minmax: tuple[Fraction, ...]  # what each player can be held down to
    feasible: tuple[Pair, ...]  # all averages of the table's cells
    corners: tuple[Pair, ...]  # of the part of that where each gets at least their minmax
    _game: MatrixGame = field(compare=False)

    def plot(self) -> Any:
        """A plotly figure of the region."""
        from triadlib.theory.repeated.folk_plot import folk_plot

        return folk_plot(self)

    def __repr__(self) -> str:
        corners = clipped(", ".join(f"({in_a_row(corner)})" for corner in self.corners), 200)
        return f"<FolkRegion above the minmax ({in_a_row(self.minmax)}): {corners or 'empty'}>"


def folk_theorem(game: MatrixGame, *, mixed: bool = True) -> FolkRegion:
    """The payoffs per round that are feasible, and give each of two players at least their minmax.

    Patient players can keep to any point of it that is strictly above both minmax values.
    With `mixed=False` the player who punishes may not mix, as in some textbooks.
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
    """The least discount at which grim trigger is subgame-perfect, in a game without an end.

    All `cooperate` until anyone does not, and then all `punish` for ever. Each is a strategy for
    each player, by default as in `tl.strategies`. The punishment, which may be mixed, must be an
    equilibrium of one round. The answer is the largest (T − R) / (T − P) of any player.
    """
    require_matrix(game, "tl.grim_discount")
    usual = list(zip(*(roles(game, player) for player in range(len(game.players))), strict=True))
    peace = _profile(game, "cooperate", usual[0] if cooperate is None else cooperate)
    war = _profile(game, "punish", usual[1] if punish is None else punish)
    if not all(1 in mix for mix in peace):
        raise GameError("cooperate cannot be a mix: nobody could tell whether it was kept to.")
    reward, punishment = game.expected_payoffs(*peace), game.expected_payoffs(*war)
    _require_credible(game, war, punishment)
    terms = {}
    for player, name in enumerate(game.players):
        cheats = np.delete(_earnings(game, player, peace), peace[player].index(Fraction(1)))
        if len(cheats):
            terms[name] = cheats.max(), reward[player], punishment[player]
    least = max(((t - r) / (t - p) for t, r, p in terms.values() if t > r > p), default=Fraction(0))
    for name, (t, r, p) in terms.items():
        if (1 - least) * t + least * p > r:
            raise GameError(
                f"Grim trigger holds at no discount below 1. {name} gets {written(r)} from "
                f"cooperating and {written(p)} when punished, so it is no punishment. "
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


def _earnings(game: MatrixGame, player: int, mixes: Sequence[Mix]) -> np.ndarray:
    """What each of a player's strategies earns against the others' mixes."""
    others = [mix for who, mix in enumerate(mixes) if who != player]
    return averaged(np.moveaxis(game.payoffs[player], player, 0), others)


def _require_credible(game: MatrixGame, war: Sequence[Mix], paid: Sequence[Fraction]) -> None:
    for player, name in enumerate(game.players):
        if (earnings := _earnings(game, player, war)).max() > paid[player]:
            threat = listed(map(mix_in_words, war, game.strategies))
            raise GameError(
                f"The punishment, {threat}, is not credible: {name} would rather play "
                f"{game.strategies[player][earnings.argmax()]}. Give an equilibrium of one "
                "round, such as punish=game.equilibria()[0]."
            )
