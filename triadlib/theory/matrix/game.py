"""`MatrixGame`: a game in which everyone chooses once, at the same time."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from triadlib.core.errors import GameError
from triadlib.core.lookup import player_index
from triadlib.core.words import clipped, counted, listed
from triadlib.theory.matrix import equilibrium, parsing, responses, text
from triadlib.theory.matrix.correlated import CorrelatedEquilibrium, correlated
from triadlib.theory.matrix.dominance import Dominance, Survivors
from triadlib.theory.matrix.elimination import Elimination, eliminate
from triadlib.theory.matrix.figures.tables import payoff_tables, standalone
from triadlib.theory.matrix.pareto import pareto_cells
from triadlib.theory.matrix.payoff_table import PayoffTable
from triadlib.theory.matrix.security import Security, security_level
from triadlib.theory.matrix.words import size_in_words


class MatrixGame(PayoffTable):
    """A game given by its table of payoffs.

    | give it | for |
    |---|---|
    | `MatrixGame(A, B)` | two players. In both tables, the rows are the first player's choice. |
    | `MatrixGame(A)` | a zero-sum game, paid to the first player |
    | `MatrixGame([[(3, 3), (0, 5)], [(5, 0), (1, 1)]])` | a textbook's table of pairs |
    | `MatrixGame(A, B, C)` | three players or more. Each table has an axis for each player. |

    A table is nested lists, an array or a DataFrame, whose labels name the strategies. Payoffs
    are kept exactly: 0.1 is 1/10. `strategies` is a list of names for each player, or one list
    for all. A game cannot be changed. Two are equal if their payoffs and names are, title aside.
    """

    def __init__(
        self,
        *payoffs: Any,
        players: Iterable[object] | None = None,
        strategies: Iterable[Any] | None = None,
        title: str = "",
    ) -> None:
        title = "" if title is None else str(title)
        super().__init__(*parsing.read(payoffs, players, strategies), title)
        self._equilibria: equilibrium.ExtremeEquilibria | None = None

    def expected_payoffs(self, *choices: Any) -> tuple[Fraction, ...]:
        """What each player expects. A choice is a strategy's name, a list of probabilities, or a
        dict of probabilities by name."""
        mixes = responses.mixes_of(self, range(len(self.players)), choices)
        return tuple(responses.expectation(payoffs, mixes) for payoffs in self.payoffs)

    def best_responses(self, player: int | str, *choices: Any) -> tuple[str, ...]:
        """The strategies that pay this player most against the other players' choices."""
        me = player_index(player, self.players)
        mixes = responses.mixes_of(self, [p for p in range(len(self.players)) if p != me], choices)
        earnings = responses.earnings(self.payoffs, me, mixes)
        return tuple(self.strategies[me][i] for i in np.flatnonzero(earnings == earnings.max()))

    def pure_equilibria(self) -> equilibrium.Equilibria:
        """The Nash equilibria in which nobody mixes, in the table's order."""
        return equilibrium.pure(self)

    def equilibria(self) -> equilibrium.ExtremeEquilibria:
        """Every extreme Nash equilibrium of a two-player game, once each, in exact fractions.

        Those that use the fewest strategies come first. Where payoffs tie there may be whole
        lines or regions of equilibria: these are their corners, grouped in `.components`.
        """
        if len(self.players) != 2:
            why = " With three or more they can be irrational." if len(self.players) > 2 else ""
            raise GameError(
                "Mixed equilibria are computed for two players only, and this game has "
                f"{counted(len(self.players), 'player')}.{why} These do work: pure_equilibria(), "
                "eliminate(), pareto_outcomes(), security_levels() and correlated_equilibrium()."
            )
        if self._equilibria is None:
            self._equilibria = equilibrium.extreme(self)
        return self._equilibria

    def dominated(self, *, weak: bool = False, mixed: bool = True) -> list[Dominance]:
        """The strategies that are dominated in the game as it stands, each with what beats it.

        Strictly dominated means always worse; weakly, never better and sometimes worse.
        `mixed=False` compares a strategy only with single others, not with mixes of them.
        """
        return list(Survivors(self).dominated(weak, mixed))

    def eliminate(
        self, *, weak: bool = False, mixed: bool = True, first: Iterable[Any] = ()
    ) -> "Elimination[MatrixGame]":
        """Remove dominated strategies, one at a time, until there are none.

        With `weak=True` the order matters, and equilibria may be lost. `first` sets how the order
        begins, as (player, strategy) pairs.
        """
        left = Survivors(self)
        steps = eliminate(left, weak, mixed, first)
        return Elimination(self, tuple(steps), self._keeping(left.names), weak, mixed)

    def pareto_outcomes(self) -> dict[tuple[str, ...], tuple[Fraction, ...]]:
        """The cells that no other cell improves for someone at no cost to anyone, with payoffs."""
        return {self._names_at(cell): self._payoffs_at(cell) for cell in pareto_cells(self.payoffs)}

    def security_levels(self, *, mixed: bool = True) -> list[Security]:
        """For each player, the most that they can make sure of (the maximin), and how."""
        return [
            Security(who, *security_level(self.payoffs, p, mixed), self.strategies[p])
            for p, who in enumerate(self.players)
        ]

    def correlated_equilibrium(self, *, weights: Any = None) -> CorrelatedEquilibrium:
        """A correlated equilibrium with the greatest sum of payoffs, in floats, by SciPy.

        `weights` counts some players more: `(1, 0)` is best for the first, `(-1, -1)` the worst.
        """
        return correlated(self, weights)

    def plot(self, kind: str | None = None, **options: Any) -> Any:
        """A plotly figure of a two-player game. With no `kind`, the first of these that suits it.

        | kind | for | options |
        |---|---|---|
        | "best responses" | 2×2 | |
        | "envelope" | 2×n or n×2 | `player`: the one who mixes two strategies |
        | "payoffs" | any size | |
        | "replicator" | 2×2, or symmetric 3×3 | `populations`: 1 or 2; `starts`; `time` |
        | "fictitious play" | any size | `rounds`; `start`: a strategy for each player |
        """
        from triadlib.theory.matrix.figures.plots import plot

        return plot(self, self.equilibria, kind, options)

    def to_latex(self, *, best_responses: bool = True) -> str:
        """The table as a `tabular` that needs no package, with best responses underlined."""
        return text.latex(self, best_responses)

    def _keeping(self, names: Sequence[Sequence[str]]) -> "MatrixGame":
        """The smaller game with only these strategies."""
        kept = np.ix_(*([self.strategies[p].index(n) for n in names[p]] for p in range(len(names))))
        tables = (payoffs[kept] for payoffs in self.payoffs)
        return MatrixGame(*tables, players=self.players, strategies=names, title=self.title)

    def _value(self) -> object:
        return self.players, self.strategies, tuple(tuple(each.flat) for each in self.payoffs)

    def __eq__(self, other: object) -> bool:
        return self._value() == other._value() if isinstance(other, MatrixGame) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._value())

    def __setstate__(self, state: dict[str, Any]) -> None:
        """NumPy unlocks an array that is copied or pickled."""
        vars(self).update(state, _payoffs=tuple(map(parsing.frozen, state["_payoffs"])))

    def __repr__(self) -> str:
        title = f" {clipped(self.title)!r}" if self.title else ""
        size = size_in_words(self.shape)
        return f"<{type(self).__name__}{title}: {size}, for {clipped(listed(self.players))}>"

    def __str__(self) -> str:
        return text.plain(self)

    def _repr_html_(self) -> str:
        return standalone(payoff_tables(self))
