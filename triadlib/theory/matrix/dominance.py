"""Dominated strategies, and removing them one at a time. All of it is exact."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import numpy as np

from triadlib.core.errors import GameError, TooLarge
from triadlib.core.lookup import player_index
from triadlib.core.progress import progress
from triadlib.core.words import counted, quoted
from triadlib.theory.matrix.responses import in_whole_numbers, own_rows, strategy_index
from triadlib.theory.matrix.tableau import Tableau
from triadlib.theory.matrix.vertex_enumeration import MOST_CELLS
from triadlib.theory.matrix.words import mix_in_words, size_in_words
from triadlib.theory.matrix.work_limit import LONG, work_limit

if TYPE_CHECKING:
    from triadlib.theory.matrix.game import MatrixGame

MOST_STRATEGIES = 5_000


@dataclass(frozen=True, repr=False)
class Dominance:
    """`player`'s `strategy` is beaten `by` a mix, `{name: probability}`, perhaps of just one.

    Players and strategies are given by name.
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


@dataclass(frozen=True, repr=False)
class Elimination:
    """The `steps` that lead from the game `start` to the `game` that is left."""

    start: "MatrixGame"
    steps: tuple[Dominance, ...]
    game: "MatrixGame"
    _weak: bool
    _mixed: bool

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
        from triadlib.theory.matrix.figures.tables import elimination_summary, standalone

        return standalone(elimination_summary(self))


class Remaining:
    """The strategies of a game that have not yet been removed."""

    def __init__(self, game: "MatrixGame") -> None:
        if max(game.shape) > MOST_STRATEGIES:
            raise TooLarge(
                f"Dominance is checked for up to {MOST_STRATEGIES:,} strategies a player, and this "
                f"game is {size_in_words(game.shape)}. Leave out some strategies."
            )
        self.game = game
        self.names = [list(names) for names in game.strategies]
        self.payoffs = [in_whole_numbers(payoffs) for payoffs in game.payoffs]

    def strategies(self) -> list[tuple[int, str]]:
        return [(player, name) for player, names in enumerate(self.names) for name in names]

    def remove(self, step: Dominance) -> None:
        player = self.game.players.index(step.player)
        place = self.names[player].index(step.strategy)
        del self.names[player][place]
        self.payoffs = [np.delete(payoffs, place, axis=player) for payoffs in self.payoffs]

    def dominated(self, weak: bool, mixed: bool) -> Iterator[Dominance]:
        for player, name in progress("Checking dominance", self.strategies()):
            if found := self.reason(player, name, weak, mixed):
                yield found

    def reason(self, player: int, name: str, weak: bool, mixed: bool) -> Dominance | None:
        """What dominates this strategy, if anything does: strictly rather than weakly, and then
        a single strategy rather than a mix."""
        rows = own_rows(self.payoffs[player], player)
        gains = rows - rows[self.names[player].index(name)]  # from switching to each strategy
        for strict in (True, False) if weak else (True,):
            if mix := _better_one(gains, strict) or (mixed and _better_mix(gains, strict)):
                by = {self.names[player][place]: mix[place] for place in sorted(mix)}
                return Dominance(self.game.players[player], name, by, strict)
        return None


def eliminate(game: "MatrixGame", weak: bool, mixed: bool, first: Iterable[Any]) -> Elimination:
    left, steps = Remaining(game), []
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
    return Elimination(game, tuple(steps), game._keeping(left.names), weak, mixed)


def _chosen(left: Remaining, pair: Any, weak: bool, mixed: bool) -> Dominance:
    if not isinstance(pair, tuple | list) or len(pair) != 2:
        raise GameError(f"first is a list of (player, strategy) pairs, but has {quoted(pair)}.")
    player = player_index(pair[0], left.game.players)
    who, names = left.game.players[player], left.game.strategies[player]
    name = names[strategy_index(pair[1], names, who)]
    if name not in left.names[player]:
        raise GameError(f"{who}'s {name} cannot be removed twice.")
    if step := left.reason(player, name, weak, mixed):
        return step
    how = "weakly" if weak else "strictly"
    raise GameError(f"{who}'s {name} cannot be removed at that point: it is not {how} dominated.")


def _better_one(gains: np.ndarray, strict: bool) -> dict[int, Fraction]:
    least = gains.min(axis=1)
    better = least > 0 if strict else (least >= 0) & (gains.max(axis=1) > 0)
    return {int(better.argmax()): Fraction(1)} if better.any() else {}


def _better_mix(gains: np.ndarray, strict: bool) -> dict[int, Fraction]:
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
