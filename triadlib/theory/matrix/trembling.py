"""Trembling-hand perfection (Selten, 1975), for two players, exactly.

With two players, an equilibrium is perfect just when neither mix is weakly dominated: van Damme,
"Stability and Perfection of Nash Equilibria" (1991), theorem 3.2.2.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from triadlib.theory.matrix.dominance import better_mix
from triadlib.theory.matrix.payoff_table import Mix, PayoffTable
from triadlib.theory.matrix.responses import earnings, expectation, integer_array, own_rows
from triadlib.theory.matrix.words import mix_in_words, number_text


@dataclass(frozen=True, repr=False)
class Perfection:
    """Whether a profile is a trembling-hand perfect equilibrium. In an `if`, it counts as that.

    Attributes
    ----------
    perfect : bool
        The answer, which is exact.
    reason : str
        Why, in a sentence.
    """

    perfect: bool
    reason: str

    def __bool__(self) -> bool:
        return self.perfect

    def __repr__(self) -> str:
        return f"<Trembling-hand perfect: {'yes' if self.perfect else 'no'}. {self.reason}>"


def perfection(table: PayoffTable, mixes: Sequence[Mix]) -> Perfection:
    for player, (who, names) in enumerate(zip(table.players, table.strategies, strict=True)):
        earned = earnings(table.payoffs, player, [mixes[1 - player]])
        if gain := earned.max() - expectation(earned, [mixes[player]]):
            gains = f"{who} gains {number_text(gain)} by playing {names[earned.argmax()]}"
            return Perfection(False, f"It is not even Nash: {gains}.")
    for player, (who, names) in enumerate(zip(table.players, table.strategies, strict=True)):
        rows = own_rows(table.payoffs[player], player)
        rows = integer_array(np.vstack([rows, expectation(rows.T, [mixes[player]])]))
        if better := better_mix(rows - rows[-1], strict=False):
            rival = mix_in_words(list(better.values()), [names[place] for place in better])
            return Perfection(
                False,
                f"For {who}, {mix_in_words(mixes[player], names)} is weakly dominated by {rival}, "
                f"which pays more as soon as {table.players[1 - player]}'s hand may tremble.",
            )
    return Perfection(True, "Neither player's strategy is weakly dominated.")
