"""The classic matrix games, by name. This module is `tl.matrices`."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from triadlib.core.errors import TooLarge
from triadlib.core.numbers import exact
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
    """Defecting is always better, and both are worse off for it. The payoffs are Axelrod's."""
    payoffs = [[reward, sucker], [temptation, punishment]]
    return _symmetric("Prisoner's dilemma", ["Cooperate", "Defect"], payoffs)


def stag_hunt() -> MatrixGame:
    """The stag needs both hunters. A hare is smaller, but safe."""
    return _symmetric("Stag hunt", ["Stag", "Hare"], [[4, 0], [3, 3]])


def chicken() -> MatrixGame:
    """Each wants to be the one who dares. The payoffs are Aumann's (1974)."""
    return _symmetric("Chicken", ["Swerve", "Dare"], [[6, 2], [7, 0]])


def hawk_dove(*, value: Number = 2, cost: Number = 6) -> MatrixGame:
    """Doves share a prize, a hawk takes it from a dove, and two hawks fight at a cost."""
    prize, harm = exact(value), exact(cost)
    return _symmetric(
        "Hawk and dove", ["Hawk", "Dove"], [[(prize - harm) / 2, prize], [0, prize / 2]]
    )


def coordination() -> MatrixGame:
    """Either side of the road will do, if both choose it."""
    return _symmetric("Coordination", ["Left", "Right"], [[1, 0], [0, 1]])


def battle_of_the_sexes() -> MatrixGame:
    """Both want to go out together, but to different places."""
    payoffs = [[(3, 2), (0, 0)], [(0, 0), (2, 3)]]
    return MatrixGame(payoffs, strategies=["Opera", "Football"], title="Battle of the sexes")


def matching_pennies() -> MatrixGame:
    """The row player wins if the coins match. No pure choice is safe."""
    return MatrixGame([[1, -1], [-1, 1]], strategies=["Heads", "Tails"], title="Matching pennies")


def rock_paper_scissors(*, win: Number = 1, loss: Number = -1) -> MatrixGame:
    """If a win outweighs a loss, evolution spirals in to the even mix. If not, it never settles."""
    payoffs = [[0, loss, win], [win, 0, loss], [loss, win, 0]]
    return _symmetric("Rock, paper, scissors", ["Rock", "Paper", "Scissors"], payoffs)


def shapley() -> MatrixGame:
    """A game in which fictitious play goes round in ever longer cycles (Shapley, 1964)."""
    row_payoffs, column_payoffs = np.eye(3, dtype=int), [[0, 1, 0], [0, 0, 1], [1, 0, 0]]
    return MatrixGame(row_payoffs, column_payoffs, title="Shapley's game")


def travellers_dilemma(*, highest: int = 6, bonus: Number = 2) -> MatrixGame:
    """Both claim from 2 up, and are paid the lower claim. Whoever made it also takes a bonus from
    the other. Elimination unravels it to the lowest claim (Basu, 1994)."""
    claims, extra = range(2, whole_number("highest", highest, 2) + 1), exact(bonus)
    if len(claims) > 1000:
        raise TooLarge("The highest claim may be at most 1,001.")
    payoffs = [[min(a, b) + extra * ((a < b) - (a > b)) for b in claims] for a in claims]
    return _symmetric("Traveller's dilemma", [f"Claim {n}" for n in claims], payoffs)


def public_goods(*, players: int = 3, factor: Number = 2) -> MatrixGame:
    """Each may give their coin to a pot, which is multiplied by `factor` and shared by all."""
    count = whole_number("players", players, 2)
    if count > 12:
        raise TooLarge("The table doubles with each player, so 12 is the most.")
    keeps = np.indices([2] * count).astype(object)
    share = (count - keeps.sum(axis=0)) * exact(factor) / count
    return MatrixGame(*(keeps + share), strategies=["Give", "Keep"], title="Public goods")


def _symmetric(title: str, names: Sequence[object], payoffs: Sequence[Any]) -> MatrixGame:
    return MatrixGame(payoffs, list(zip(*payoffs, strict=True)), strategies=names, title=title)


def __dir__() -> list[str]:
    return __all__
