"""The classic matrix games, by name. This module is `tl.matrices`."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

from triadlib.core.errors import TooLarge
from triadlib.core.rounding import unrounded, with_errors
from triadlib.core.words import whole_number
from triadlib.theory.matrix.game import MatrixGame

_stored_name = "triadlib.theory.matrices"
__all__ = [
    "battle_of_the_sexes",
    "chicken",
    "coordination",
    "hawk_dove",
    "matching_pennies",
    "prisoners_dilemma",
    "public_goods",
    "rock_paper_scissors",
    "shapley",
    "stag_hunt",
    "travellers_dilemma",
]

Number = float | Fraction | str


def prisoners_dilemma(
    *, temptation: Number = 5, reward: Number = 3, punishment: Number = 1, sucker: Number = 0
) -> MatrixGame:
    """The prisoner's dilemma: defecting is always better, and both are worse off for it.

    The default payoffs are Axelrod's.

    Parameters
    ----------
    temptation : number, default 5
        For defecting against a cooperator.
    reward : number, default 3
        To each, if both cooperate.
    punishment : number, default 1
        To each, if both defect.
    sucker : number, default 0
        For cooperating with a defector.

    Examples
    --------
    >>> import triadlib as tl
    >>> tl.matrices.prisoners_dilemma().equilibria()
    [<Defect | Defect pays 1, 1>]
    """
    payoffs = [[reward, sucker], [temptation, punishment]]
    return _symmetric("Prisoner's dilemma", ["Cooperate", "Defect"], payoffs)


def stag_hunt() -> MatrixGame:
    """The stag hunt: the stag needs both hunters. A hare is smaller, but safe."""
    return _symmetric("Stag hunt", ["Stag", "Hare"], [[4, 0], [3, 3]])


def chicken() -> MatrixGame:
    """Chicken: each wants to be the one who dares. The payoffs are Aumann's (1974)."""
    return _symmetric("Chicken", ["Swerve", "Dare"], [[6, 2], [7, 0]])


def hawk_dove(*, value: Number = 2, cost: Number = 6) -> MatrixGame:
    """Hawk and dove: doves share a prize, a hawk takes it from a dove, and two hawks fight.

    Parameters
    ----------
    value : number, default 2
        What the prize is worth.
    cost : number, default 6
        What losing a fight costs. Two hawks each get `(value - cost) / 2`.
    """
    return _made_of(_hawk_dove, value, cost)


def _hawk_dove(prize: Fraction, harm: Fraction) -> MatrixGame:
    return _symmetric(
        "Hawk and dove", ["Hawk", "Dove"], [[(prize - harm) / 2, prize], [0, prize / 2]]
    )


def coordination() -> MatrixGame:
    """A pure coordination game: either side of the road will do, if both choose it."""
    return _symmetric("Coordination", ["Left", "Right"], [[1, 0], [0, 1]])


def battle_of_the_sexes() -> MatrixGame:
    """The battle of the sexes: both want to go out together, but to different places."""
    payoffs = [[(3, 2), (0, 0)], [(0, 0), (2, 3)]]
    return MatrixGame(payoffs, strategies=["Opera", "Football"], title="Battle of the sexes")


def matching_pennies() -> MatrixGame:
    """Matching pennies: the row player wins if the coins match. It has no pure equilibrium."""
    return MatrixGame([[1, -1], [-1, 1]], strategies=["Heads", "Tails"], title="Matching pennies")


def rock_paper_scissors(*, win: Number = 1, loss: Number = -1) -> MatrixGame:
    """Rock, paper, scissors. A draw pays 0.

    If a win outweighs a loss, the replicator dynamics spiral in to the even mix. If not, they
    never settle.

    Parameters
    ----------
    win : number, default 1
        The winner's payoff.
    loss : number, default -1
        The loser's payoff.
    """
    payoffs = [[0, loss, win], [win, 0, loss], [loss, win, 0]]
    return _symmetric("Rock, paper, scissors", ["Rock", "Paper", "Scissors"], payoffs)


def shapley() -> MatrixGame:
    """Shapley's game (1964), in which fictitious play goes round in ever longer cycles."""
    row_payoffs, column_payoffs = np.eye(3, dtype=int), [[0, 1, 0], [0, 0, 1], [1, 0, 0]]
    return MatrixGame(row_payoffs, column_payoffs, title="Shapley's game")


def travellers_dilemma(*, highest: int = 6, bonus: Number = 2) -> MatrixGame:
    """The traveller's dilemma (Basu, 1994): both claim from 2 up, and are paid the lower claim.

    Iterated elimination unravels it to the lowest claim.

    Parameters
    ----------
    highest : int, default 6
        The highest claim, from 2 to 1,001.
    bonus : number, default 2
        What the one who claims less also takes from the other.
    """
    if whole_number("highest", highest, 2) > 1001:
        raise TooLarge("The highest claim may be at most 1,001.")
    return _made_of(partial(_travellers_dilemma, range(2, highest + 1)), bonus)


def _travellers_dilemma(claims: range, extra: Fraction) -> MatrixGame:
    payoffs = [[min(a, b) + extra * ((a < b) - (a > b)) for b in claims] for a in claims]
    return _symmetric("Traveller's dilemma", [f"Claim {n}" for n in claims], payoffs)


def public_goods(*, players: int = 3, factor: Number = 2) -> MatrixGame:
    """The public goods game: each may give their coin to a pot, which grows and is shared by all.

    Parameters
    ----------
    players : int, default 3
        How many play, from 2 to 12.
    factor : number, default 2
        What the pot is multiplied by.
    """
    count = whole_number("players", players, 2)
    if count > 12:
        raise TooLarge("The table doubles with each player, so 12 is the most.")
    return _made_of(partial(_public_goods, count), factor)


def _public_goods(count: int, factor: Fraction) -> MatrixGame:
    keeps = np.indices([2] * count).astype(object)
    share = (count - keeps.sum(axis=0)) * factor / count
    return MatrixGame(*(keeps + share), strategies=["Give", "Keep"], title="Public goods")


def _made_of(make: Callable[..., MatrixGame], *numbers: Number) -> MatrixGame:
    """The game of the numbers that were meant, which remembers those that were given."""
    meant, given = unrounded(numbers), with_errors(numbers)
    game = make(*meant)
    if given != meant:
        game._first = partial(make, *given)
    return game


def _symmetric(title: str, names: Sequence[object], payoffs: Sequence[Any]) -> MatrixGame:
    return MatrixGame(payoffs, list(zip(*payoffs, strict=True)), strategies=names, title=title)


def __dir__() -> list[str]:
    return __all__
