"""Symmetric games, in which one table says what each strategy earns against each."""

from fractions import Fraction

import numpy as np

from triadlib.core.errors import GameError
from triadlib.core.words import clipped, counted
from triadlib.theory.matrix.payoff_table import Payoffs, PayoffTable
from triadlib.theory.matrix.words import number_text, size_in_words


def is_symmetric(payoffs: Payoffs) -> bool:
    """Whether two players could swap seats and notice nothing."""
    return len(payoffs) == 2 and np.array_equal(payoffs[0], payoffs[1].T)


def require_symmetric(table: PayoffTable, what: str, advice: str = "") -> None:
    if fault := _asymmetry(table):
        advice = (
            advice or "If A is what each row earns against each column, use MatrixGame(A, A.T)."
        )
        raise GameError(f"{what} needs a symmetric game of two players, but {fault}. {advice}")


def _asymmetry(table: PayoffTable) -> str:
    if len(table.players) != 2:
        return f"this one has {counted(len(table.players), 'player')}"
    (a, b), (rows, columns) = table.payoffs, table.strategies
    if len(rows) != len(columns):
        return f"this one is {size_in_words(table.shape)}"
    if rows != columns and set(rows) == set(columns):
        return "here the players list their strategies in different orders"
    if is_symmetric(table.payoffs):
        return ""
    i, j = np.argwhere(a != b.T)[0]

    def gets(player: int, payoff: Fraction, mine: str, theirs: str) -> str:
        who = clipped(table.players[player])
        return f"{who} gets {number_text(payoff)} for {clipped(mine)} against {clipped(theirs)}"

    return f"{gets(0, a[i, j], rows[i], columns[j])}, and {gets(1, b[j, i], columns[i], rows[j])}"
