"""What `tl.cfr` returns."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from triadlib.core.lookup import player_index
from triadlib.core.markup import Html, joined, tag
from triadlib.core.state import Move
from triadlib.core.words import counted, whole_number
from triadlib.theory.extensive.policies.frames import frame_of
from triadlib.theory.extensive.policies.naming import find_set
from triadlib.theory.extensive.policies.playing import PolicyBot
from triadlib.theory.extensive.policies.values import BestResponse, respond
from triadlib.theory.extensive.sequence_form import Array, SequenceForm
from triadlib.theory.extensive.tree import InfoSet, Key, Tree

if TYPE_CHECKING:
    import pandas as pd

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
    tally: Array


class CfrResult:
    """The average policy that CFR learned, and how good it is.

    | attribute | meaning |
    |---|---|
    | `policy` | `{information set: {move: probability}}` |
    | `value` | what each player expects if all follow it |
    | `nash_conv` | what the players would gain by best responses, each alone, added up |
    | `exploitability` | half of that |
    | `variant`, `iterations` | how it was obtained |
    """

    def __init__(
        self,
        tree: Tree,
        game: SequenceForm,
        variant: str,
        iterations: int,
        run: Callable[[int], Iterator[Update]],
    ) -> None:
        self.variant, self.iterations = variant, iterations
        self._tree, self._game, self._run = tree, game, run
        self._curve: dict[int, float] = {}
        checks = _checkpoints(iterations)
        average = [side.uniform for side in game.sides]
        for update in run(iterations):
            if update.iteration in checks:
                average[update.player] = game.sides[update.player].in_proportion(update.tally)
                if update.player == len(average) - 1:
                    self.value, self.nash_conv = game.judge(average)
                    self.exploitability = self._curve[update.iteration] = self.nash_conv / 2
        numbers = [policy.tolist() for policy in average]
        self._mixes = [numbers[i.player][game.sides[i.player].slots(i)] for i in tree.sets]
        self.policy: dict[Key, dict[Move, float]] = {
            info.key: dict(zip(info.moves, mix, strict=True))
            for info, mix in zip(tree.sets, self._mixes, strict=True)
        }

    def to_frame(self) -> pd.DataFrame:
        """The policy, with a row for each information set and a column for each move."""
        return frame_of(self._tree, self._mixes)

    def best_response(self, player: int | str) -> BestResponse:
        """The most that this player can get against the others' policy, and how."""
        return respond(self._tree, self._mixes, player_index(player, self._tree.players))

    @cached_property
    def bot(self) -> PolicyBot:
        """Plays the policy from any seat: `tl.table(match, bots={1: result.bot})`."""
        return PolicyBot(self._tree, self._mixes)

    @property
    def convergence(self) -> pd.Series:
        """The exploitability along the way, measured up to 20 times for each factor of 10."""
        import pandas as pd

        return pd.Series(self._curve, name="exploitability").rename_axis("iteration")

    def plot(self, *others: CfrResult) -> Any:
        """A plotly figure of the exploitability as it fell, beside that of other results."""
        from triadlib.theory.cfr.figures.convergence import convergence

        if not all(isinstance(other, CfrResult) for other in others):
            raise ValueError("plot() takes other results of tl.cfr, to draw beside this one.")
        return convergence([(result.variant.upper(), result._curve) for result in (self, *others)])

    def regrets(self, information_set: object, *, iterations: int | None = None) -> pd.DataFrame:
        """What happened at one information set, with a row for each iteration.

        Give a key of `policy`, or a name from `to_frame()`. For each move there is the probability
        with which it was "played", its counterfactual "value", its "regret" in that iteration, its
        "total regret" and the "average" policy so far. CFR is run again to find them.
        """
        import pandas as pd

        info = find_set(self._tree, information_set)
        last = self.iterations if iterations is None else whole_number("iterations", iterations, 1)
        story = self._follow(info, last)
        del story["next"]
        columns = pd.MultiIndex.from_product([list(story), [str(move) for move in info.moves]])
        rows = pd.RangeIndex(1, last + 1, name="iteration")
        return pd.DataFrame(np.hstack(list(story.values())), index=rows, columns=columns)

    def _follow(self, info: InfoSet, iterations: int) -> dict[str, Array]:
        """Keeping every set's story would take too much memory, and a second run is the same."""
        slots = self._game.sides[info.player].slots(info)
        rows = [
            [array[slots].copy() for array in update[2:]]
            for update in self._run(iterations)
            if update.player == info.player
        ]
        played, value, regret, total, following, tally = np.array(rows).swapaxes(0, 1)
        sums = tally.sum(axis=1, keepdims=True)
        average = np.divide(
            tally, sums, out=np.full_like(tally, 1 / len(info.moves)), where=sums > 0
        )
        return {
            "played": played,
            "value": value,
            "regret": regret,
            "total regret": total,
            "next": following,
            "average": average,
        }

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


def _checkpoints(iterations: int) -> set[int]:
    """Evenly spread on a logarithmic scale, and the last one."""
    steps = range(_CHECKS_PER_DECADE * len(str(iterations)))
    return {min(iterations, round(10 ** (step / _CHECKS_PER_DECADE))) for step in steps} | {
        iterations
    }
