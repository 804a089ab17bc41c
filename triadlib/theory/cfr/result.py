"""What `tl.cfr` returns."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from triadlib.core.errors import TooLarge
from triadlib.core.lookup import player_index
from triadlib.core.markup import Html, joined, tag
from triadlib.core.state import Move
from triadlib.core.words import counted, whole_number
from triadlib.theory.extensive.policies.frames import frame_of
from triadlib.theory.extensive.policies.naming import SetFinder
from triadlib.theory.extensive.policies.playing import PolicyBot
from triadlib.theory.extensive.policies.values import BestResponse, best_response_to
from triadlib.theory.extensive.profiles import as_policy
from triadlib.theory.extensive.sequence_form import Array, SequenceForm
from triadlib.theory.extensive.tree import ExtensiveForm, InfoSet, Key

if TYPE_CHECKING:
    import pandas as pd

_COLUMNS = ("played", "value", "regret", "total regret", "next")  # as in `Update`
_CHECKS_PER_DECADE = 20
_MOST_SETS_SHOWN = 5_000  # of a larger game, the table would be slow to make only to be cut short


class Update(NamedTuple):
    """One player's part of an iteration."""

    iteration: int
    player: int
    played: Array
    value: Array
    regret: Array
    total_regret: Array
    next_policy: Array
    strategy_sum: Array


class CfrResult:
    """The average behaviour strategies (policy) that CFR learned, and how good they are.

    Attributes
    ----------
    policy : dict
        `{information set: {move: probability}}`, for all players.
    value : tuple of float
        Each player's expected utility if all follow it.
    nash_conv : float
        What the players would gain by best responses, each alone, added up.
    exploitability : float
        Half of that. It is 0 at a Nash equilibrium.
    variant : str
        "cfr", "cfr+" or "dcfr".
    iterations : int
        How many were run.
    bot : callable
        Plays the policy from any seat: `tl.table(match, bots={1: result.bot})`.
    convergence : pandas.Series
        The exploitability along the way, by iteration.
    """

    def __init__(
        self,
        tree: ExtensiveForm,
        game: SequenceForm,
        variant: str,
        iterations: int,
        run: Callable[[int], Iterator[Update]],
    ) -> None:
        self.variant, self.iterations = variant, iterations
        self._tree, self._game, self._run = tree, game, run
        self._curve: dict[int, float] = {}
        checks = _measured_iterations(iterations)
        average = [treeplex.uniform for treeplex in game.treeplexes]
        for update in run(iterations):
            if update.iteration in checks:
                player = update.player
                average[player] = game.treeplexes[player].in_proportion(update.strategy_sum)
                if player == len(average) - 1:
                    self.value, self.nash_conv = game.evaluate(average)
                    self.exploitability = self._curve[update.iteration] = self.nash_conv / 2
        numbers = [policy.tolist() for policy in average]
        self._profile = [numbers[i.player][game.treeplexes[i.player].slots(i)] for i in tree.sets]
        self.policy: dict[Key, dict[Move, float]] = as_policy(tree, self._profile)

    def to_frame(self) -> pd.DataFrame:
        """The policy, with a row for each information set and a column for each move."""
        return frame_of(self._tree, self._profile)

    def best_response(self, player: int | str) -> BestResponse:
        """A best response: the most that one player can get against the others' policy.

        Parameters
        ----------
        player : int or str
            The one who responds, by name or by number from 0.

        Returns
        -------
        BestResponse
            Its pure `policy` and its `value`.
        """
        return best_response_to(self._tree, self._profile, player_index(player, self._tree.players))

    @cached_property
    def bot(self) -> PolicyBot:
        """Plays the policy from any seat: `tl.table(match, bots={1: result.bot})`."""
        return PolicyBot(self._tree, self._profile)

    @property
    def convergence(self) -> pd.Series:
        """The exploitability along the way, measured up to 20 times for each factor of 10."""
        import pandas as pd

        return pd.Series(self._curve, name="exploitability").rename_axis("iteration")

    def plot(self, *others: CfrResult) -> Any:
        """A plotly figure of the exploitability as it fell.

        Parameters
        ----------
        *others : CfrResult
            Other results, to draw beside this one.
        """
        from triadlib.theory.cfr.figures.convergence import convergence

        if not all(isinstance(other, CfrResult) for other in others):
            raise ValueError("plot() takes other results of tl.cfr, to draw beside this one.")
        return convergence([(result.variant.upper(), result._curve) for result in (self, *others)])

    def regrets(self, information_set: object, *, iterations: int | None = None) -> pd.DataFrame:
        """The counterfactual regrets at one information set, iteration by iteration.

        CFR is run again to find them.

        Parameters
        ----------
        information_set : tuple or str
            A key of `policy`, or a name from `to_frame()`.
        iterations : int, optional
            How many to run. By default, as many as for this result.

        Returns
        -------
        pandas.DataFrame
            A row for each iteration. For each move there is the probability with which it was
            "played", its counterfactual "value", its "regret" in that iteration, its
            "total regret", and the "average" policy so far.
        """
        import pandas as pd

        info = SetFinder(self._tree)(information_set)
        last = self.iterations if iterations is None else whole_number("iterations", iterations, 1)
        history = self._history_at(info, last)
        del history["next"]
        columns = pd.MultiIndex.from_product([list(history), [str(move) for move in info.moves]])
        rows = pd.RangeIndex(1, last + 1, name="iteration")
        return pd.DataFrame(np.hstack(list(history.values())), index=rows, columns=columns)

    def _history_at(self, info: InfoSet, iterations: int) -> dict[str, Array]:
        """Keeping every set's history would take too much memory, and a second run is the same."""
        slots = self._game.treeplexes[info.player].slots(info)
        rows = [
            [array[slots].copy() for array in update[2:]]
            for update in self._run(iterations)
            if update.player == info.player
        ]
        *columns, weights = np.array(rows).swapaxes(0, 1)
        sums, even = weights.sum(axis=1, keepdims=True), np.full_like(weights, 1 / len(info.moves))
        history = dict(zip(_COLUMNS, columns, strict=True))
        return history | {"average": np.divide(weights, sums, out=even, where=sums > 0)}

    def _stored(self) -> dict[str, object]:
        return {"_mixes" if name == "_profile" else name: v for name, v in vars(self).items()}

    def _summary(self) -> str:
        value = ", ".join(f"{round(number, 4) + 0.0:g}" for number in self.value)
        return (
            f"{self.variant.upper()} after {counted(self.iterations, 'iteration')}: "
            f"value ({value}), exploitability {self.exploitability:.2g}"
        )

    def __repr__(self) -> str:
        return f"<{self._summary()}>"

    def _repr_html_(self) -> str:
        if not 0 < len(self.policy) <= _MOST_SETS_SHOWN:
            return tag("p", self._summary())
        table = self.to_frame().to_html(
            max_rows=16, max_cols=12, na_rep="", float_format="{:.3f}".format
        )
        return joined(tag("p", self._summary()), Html(table))


def _measured_iterations(iterations: int) -> set[int]:
    """Evenly spread on a logarithmic scale, and the last one."""
    if iterations > 10**100:
        raise TooLarge("CFR takes at most 1e100 iterations. Some thousands are usually enough.")
    steps = range(_CHECKS_PER_DECADE * len(str(iterations)))
    spread = (round(10 ** (step / _CHECKS_PER_DECADE)) for step in steps)
    return {iterations, *(iteration for iteration in spread if iteration < iterations)}
