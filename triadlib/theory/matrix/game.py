"""`MatrixGame`: a game in which everyone chooses once, at the same time."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from triadlib.core.errors import GameError
from triadlib.core.lookup import player_index
from triadlib.core.words import clipped, counted, listed
from triadlib.theory.matrix import dominance, equilibrium, parsing, responses, text
from triadlib.theory.matrix.correlated import CorrelatedEquilibrium, correlated
from triadlib.theory.matrix.pareto import pareto_cells
from triadlib.theory.matrix.security import Security, security
from triadlib.theory.matrix.words import size_in_words


class MatrixGame:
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
        self._payoffs, self._players, self._strategies = parsing.read(payoffs, players, strategies)
        self._title = "" if title is None else str(title)
        self._equilibria: equilibrium.ExtremeEquilibria | None = None

    @property
    def payoffs(self) -> tuple[np.ndarray, ...]:
        """One read-only array of `Fraction`s for each player, with an axis for each player."""
        return self._payoffs

    @property
    def players(self) -> tuple[str, ...]:
        return self._players

    @property
    def strategies(self) -> tuple[tuple[str, ...], ...]:
        """For each player, the names of their strategies."""
        return self._strategies

    @property
    def title(self) -> str:
        return self._title

    @property
    def shape(self) -> tuple[int, ...]:
        """How many strategies each player has."""
        return self._payoffs[0].shape

    def expected_payoffs(self, *choices: Any) -> tuple[Fraction, ...]:
        """What each player expects. A choice is a strategy's name, a list of probabilities, or a
        dict of probabilities by name."""
        mixes = responses.mixes_of(self, range(len(self.players)), choices)
        return tuple(responses.averaged(payoffs, mixes) for payoffs in self.payoffs)

    def best_responses(self, player: int | str, *choices: Any) -> tuple[str, ...]:
        """The strategies that pay this player most against the other players' choices."""
        me = player_index(player, self.players)
        mixes = responses.mixes_of(self, [p for p in range(len(self.players)) if p != me], choices)
        earnings = responses.averaged(np.moveaxis(self.payoffs[me], me, 0), mixes)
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

    def dominated(self, *, weak: bool = False, mixed: bool = True) -> list[dominance.Dominance]:
        """The strategies that are dominated in the game as it stands, each with what beats it.

        Strictly dominated means always worse; weakly, never better and sometimes worse.
        `mixed=False` compares a strategy only with single others, not with mixes of them.
        """
        return list(dominance.Remaining(self).dominated(weak, mixed))

    def eliminate(
        self, *, weak: bool = False, mixed: bool = True, first: Iterable[Any] = ()
    ) -> dominance.Elimination:
        """Remove dominated strategies, one at a time, until there are none.

        With `weak=True` the order matters, and equilibria may be lost. `first` sets how the order
        begins, as (player, strategy) pairs.
        """
        return dominance.eliminate(self, weak, mixed, first)

    def pareto_outcomes(self) -> dict[tuple[str, ...], tuple[Fraction, ...]]:
        """The cells that no other cell improves for someone at no cost to anyone, with payoffs."""
        return {
            self._names(cell): tuple(payoffs[cell] for payoffs in self.payoffs)
            for cell in pareto_cells(self)
        }

    def security_levels(self, *, mixed: bool = True) -> list[Security]:
        """For each player, the most that they can make sure of (the maximin), and how."""
        return [security(self, player, mixed) for player in range(len(self.players))]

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

        return plot(self, kind, **options)

    def to_latex(self, *, best_responses: bool = True) -> str:
        """The table as a `tabular` that needs no package, with best responses underlined."""
        return text.latex(self, best_responses)

    def _names(self, cell: Sequence[int]) -> tuple[str, ...]:
        return tuple(names[i] for names, i in zip(self.strategies, cell, strict=True))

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
        from triadlib.theory.matrix.figures.tables import payoff_tables, standalone

        return standalone(payoff_tables(self))
