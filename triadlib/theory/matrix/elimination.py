"""Iterated elimination of dominated strategies.

Osborne and Rubinstein, "A Course in Game Theory" (1994), sections 4.2 and 4.3.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from triadlib.core.errors import GameError
from triadlib.core.labels import in_order
from triadlib.core.lookup import player_index
from triadlib.core.words import counted, quoted
from triadlib.theory.matrix.dominance import Dominance, Survivors
from triadlib.theory.matrix.figures.tables import elimination_summary, standalone
from triadlib.theory.matrix.payoff_table import PayoffTable
from triadlib.theory.matrix.responses import strategy_index
from triadlib.theory.matrix.words import size_in_words

if TYPE_CHECKING:
    import pandas as pd

Game = TypeVar("Game", bound=PayoffTable)


@dataclass(frozen=True, repr=False)
class Elimination(Generic[Game]):
    """An iterated elimination of dominated strategies. Print it, or give it to `tl.explore`.

    Attributes
    ----------
    start : MatrixGame
        The game before any step.
    steps : tuple of Dominance
        The strategies that were removed, in order, each with its reason.
    game : MatrixGame
        The game that is left.
    """

    start: Game
    steps: tuple[Dominance, ...]
    game: Game
    _weak: bool
    _mixed: bool

    def to_frame(self) -> "pd.DataFrame":
        """The steps as a table.

        Returns
        -------
        pandas.DataFrame
            A row for each step, from 1, with the "player", "strategy", "by" and "strict" of its
            `Dominance`.

        Examples
        --------
        >>> import triadlib as tl
        >>> elimination = tl.matrices.prisoners_dilemma().eliminate()
        >>> elimination.to_frame()  # doctest: +NORMALIZE_WHITESPACE
              player   strategy             by  strict
        step
        1        Row  Cooperate  {'Defect': 1}    True
        2     Column  Cooperate  {'Defect': 1}    True
        """
        import pandas as pd

        rows = [(step.player, step.strategy, dict(step.by), step.strict) for step in self.steps]
        index = pd.RangeIndex(1, len(rows) + 1, name="step")
        return pd.DataFrame(rows, index, ["player", "strategy", "by", "strict"])

    def _ending(self) -> str:
        if max(self.game.shape) == 1:
            return f"Only ({', '.join(names[0] for names in self.game.strategies)}) is left."
        how = "weakly" if self._weak else "strictly"
        by = "another or by a mix" if self._mixed else "another"
        size = size_in_words(self.game.shape)
        return f"In the {size} game that is left, no strategy is {how} dominated by {by}."

    def __str__(self) -> str:
        steps = (f"{number}. {step}." for number, step in enumerate(self.steps, 1))
        return "\n".join([*steps, self._ending()])

    def __repr__(self) -> str:
        before, after = (size_in_words(game.shape) for game in (self.start, self.game))
        return f"<Elimination: {before} to {after} in {counted(len(self.steps), 'step')}>"

    def _repr_html_(self) -> str:
        steps = {(step.player, step.strategy): str(step) for step in self.steps}
        return standalone(elimination_summary(self.start, steps, self._ending()))


def eliminate(left: Survivors, weak: bool, mixed: bool, first: Iterable[Any]) -> list[Dominance]:
    """Remove strategies from `left` until none is dominated, and give the reason for each."""
    steps = []
    if weak:  # strict elimination ends alike in any order
        first = in_order(first, "the strategies in first", most=sum(left.table.shape))
    for pair in first:
        steps.append(_chosen(left, pair, weak, mixed))
        left.remove(steps[-1])
    # Plain reasons come first: each kind is tried only when those before it find nothing.
    kinds = [(w, m) for m in sorted({False, bool(mixed)}) for w in sorted({False, bool(weak)})]
    kind = 0
    while kind < len(kinds):
        before = len(steps)
        for step in left.dominated(*kinds[kind]):
            steps.append(step)
            left.remove(step)
        kind = 0 if len(steps) > before else kind + 1
    return steps


def _chosen(left: Survivors, pair: Any, weak: bool, mixed: bool) -> Dominance:
    if not isinstance(pair, tuple | list) or len(pair) != 2:
        raise GameError(f"first is a list of (player, strategy) pairs, but has {quoted(pair)}.")
    player = player_index(pair[0], left.table.players)
    who, names = left.table.players[player], left.table.strategies[player]
    name = names[strategy_index(pair[1], names, who)]
    if name not in left.names[player]:
        raise GameError(f"{who}'s {name} cannot be removed twice.")
    if step := left.reason(player, name, weak, mixed):
        return step
    how = "weakly" if weak else "strictly"
    raise GameError(f"{who}'s {name} cannot be removed at that point: it is not {how} dominated.")
