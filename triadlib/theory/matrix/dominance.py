"""Strict and weak dominance, by a single strategy or by a mix. All of it is exact.

Shoham and Leyton-Brown, "Multiagent Systems" (2009), section 4.5, has the linear programmes.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction

import numpy as np

from triadlib.core.errors import TooLarge
from triadlib.core.progress import progress
from triadlib.theory.matrix.payoff_table import PayoffTable
from triadlib.theory.matrix.responses import integer_array, own_rows
from triadlib.theory.matrix.tableau import Tableau
from triadlib.theory.matrix.words import mix_in_words, size_in_words
from triadlib.theory.matrix.work_limit import LONG, MOST_CELLS, work_limit

MOST_STRATEGIES = 5_000


@dataclass(frozen=True, repr=False)
class Dominance:
    """A dominated strategy, with what dominates it.

    Attributes
    ----------
    player : str
        Whose strategy it is.
    strategy : str
        The name of the dominated strategy.
    by : dict of str to Fraction
        The mix that beats it, as probabilities by name. It may have just one strategy.
    strict : bool
        Whether the mix is always better. If not, the dominance is weak.
    """

    player: str
    strategy: str
    by: dict[str, Fraction] = field(hash=False)
    strict: bool

    def __str__(self) -> str:
        how = "strictly" if self.strict else "weakly"
        better = mix_in_words(list(self.by.values()), list(self.by))
        return f"For {self.player}, {self.strategy} is {how} dominated by {better}"

    def __repr__(self) -> str:
        return f"<{self}>"


class Survivors:
    """The strategies of a game that have not yet been removed."""

    def __init__(self, table: PayoffTable) -> None:
        if max(table.shape) > MOST_STRATEGIES:
            raise TooLarge(
                f"Dominance is checked for up to {MOST_STRATEGIES:,} strategies a player, and this "
                f"game is {size_in_words(table.shape)}. Leave out some strategies."
            )
        self.table = table
        self.names = [list(names) for names in table.strategies]
        self.payoffs = [integer_array(payoffs) for payoffs in table.payoffs]

    def remove(self, step: Dominance) -> None:
        player = self.table.players.index(step.player)
        place = self.names[player].index(step.strategy)
        del self.names[player][place]
        self.payoffs = [np.delete(payoffs, place, axis=player) for payoffs in self.payoffs]

    def dominated(self, weak: bool, mixed: bool) -> Iterator[Dominance]:
        left = [(player, name) for player, names in enumerate(self.names) for name in names]
        for player, name in progress("Checking dominance", left):
            if found := self.reason(player, name, weak, mixed):
                yield found

    def reason(self, player: int, name: str, weak: bool, mixed: bool) -> Dominance | None:
        """What dominates this strategy, if anything does: strictly rather than weakly, and then
        a single strategy rather than a mix."""
        rows = own_rows(self.payoffs[player], player)
        gains = rows - rows[self.names[player].index(name)]  # from switching to each strategy
        for strict in (True, False) if weak else (True,):
            if mix := _better_one(gains, strict) or (mixed and better_mix(gains, strict)):
                by = {self.names[player][place]: mix[place] for place in sorted(mix)}
                return Dominance(self.table.players[player], name, by, strict)
        return None


def _better_one(gains: np.ndarray, strict: bool) -> dict[int, Fraction]:
    least = gains.min(axis=1)
    better = least > 0 if strict else (least >= 0) & (gains.max(axis=1) > 0)
    return {int(better.argmax()): Fraction(1)} if better.any() else {}


def better_mix(gains: np.ndarray, strict: bool) -> dict[int, Fraction]:
    """A linear programme for a mix x that never loses by the switch. It makes the least gain as
    large as it can, or for weak dominance the sum of the gains."""
    as_good = (gains > 0 if strict else gains >= 0).sum(axis=0) - (not strict)
    if not as_good.all():
        return {}  # a best response is not strictly dominated, nor an only best response weakly
    if gains.size > MOST_CELLS:
        raise TooLarge(
            f"Dominance by mixes is checked in up to {MOST_CELLS:,} cells, and this "
            f"game has {gains.size:,}. Pass mixed=False to compare single strategies only."
        )
    rows = gains.tolist()
    # The variables are x, and then the least gain. The constraints: it is so, and Σx ≤ 1.
    matrix = [[*(-gain for gain in column), 1] for column in zip(*rows, strict=True)]
    objective = [0] * len(rows) + [1] if strict else [*map(sum, rows), 0]
    start = Tableau.origin([*matrix, [1] * len(rows) + [0]], [0] * len(matrix) + [1], objective)
    refusal = "These payoffs are too long to check mixes. Round them, or pass mixed=False."
    with work_limit("Checking a mix", LONG, refusal) as watch:
        best = start.best(watch)
    if best.value == 0:
        return {}
    return {v: Fraction(x, best.scale) for v, x in best.positive().items() if v < len(rows)}
