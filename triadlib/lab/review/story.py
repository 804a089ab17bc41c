"""A game and what is known of its positions, as the review and the analysis board both tell it."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from math import fsum, isclose, nan
from typing import NamedTuple, TypeAlias

from triadlib.core.numbers import as_float
from triadlib.core.state import CHANCE, Move, State
from triadlib.core.turns import Turn
from triadlib.search.analysis.luck import luck_of, outcomes
from triadlib.search.analysis.values import Evaluation, MoveValue, Scale
from triadlib.search.analysis.work import Steps

Vector: TypeAlias = tuple[float, ...]  # a number for each player
Step: TypeAlias = tuple[State, Move]

DOUBT = 0.2  # of the range of payoffs: a change of mind that is worth a mark
LUCKY = 0.05  # of the range of payoffs: luck that is worth a mark


Luck: TypeAlias = list[Vector]  # what each of chance's moves in one turn changed


def rolls(turn: Turn) -> list[Step]:
    return [(state, move) for state, move in turn.steps if state.to_move == CHANCE]


def weighing_luck(steps: Sequence[Step]) -> Steps[Luck]:
    luck = []
    for state, move in steps:
        luck.append(luck_of(move, (yield from outcomes(state))))
    return luck


class Moment(NamedTuple):
    """A position of the game. Its luck is that of the turn that led to it."""

    number: int  # players' moves before it
    turn: Turn
    following: Turn | None
    evaluation: Evaluation | None
    luck: Luck | None

    @property
    def state(self) -> State:
        return self.turn.state

    @property
    def played(self) -> MoveValue | None:
        if self.following and self.evaluation:
            return self.evaluation.of(self.following.steps[0][1])
        return None

    @property
    def is_mistake(self) -> bool:
        return bool(
            self.evaluation and (row := self.played) and self.evaluation.is_mistake(row.move)
        )

    @property
    def payoffs(self) -> Vector | None:
        if self.state.is_over:
            return _vector(self.state.payoffs())
        return _vector(self.evaluation.best.payoffs) if self.evaluation else None


class Story:
    def __init__(
        self,
        turns: Sequence[Turn],
        evaluations: Sequence[Evaluation | None],
        lucks: Sequence[Luck | None],
    ) -> None:
        self.players = [str(name) for name in turns[0].state.players]
        self.scale = _shared_scale([each.scale for each in evaluations if each], turns[-1].state)
        known = [each and each._replace(scale=self.scale) for each in evaluations]
        columns = zip(turns, [*turns[1:], None], known, lucks, strict=True)
        self.moments = [Moment(number, *row) for number, row in enumerate(columns)]

    @cached_property
    def mistakes(self) -> list[Moment]:
        return [moment for moment in self.moments if moment.is_mistake]

    @cached_property
    def doubts(self) -> list[Moment]:
        """Where the curve jumps, though no mistake or luck was found."""
        return [m for m in self.moments if not m.is_mistake and self.second_thought(m) is not None]

    @cached_property
    def shown_players(self) -> Sequence[int]:
        """If one of two players gains what the other loses, one curve says it all."""
        sums = [fsum(payoffs) for moment in self.moments if (payoffs := moment.payoffs)]
        is_constant = all(isclose(each, sums[0], abs_tol=0.02 * self.scale.span) for each in sums)
        return [0] if len(self.players) == 2 and is_constant else range(len(self.players))

    def luck(self, moment: Moment) -> Vector:
        """What chance changed on the way to this position."""
        before = self.moments[moment.number - 1].played if moment.number else None
        is_proved = moment.state.is_over or (moment.evaluation and moment.evaluation.exact)
        if before and before.exact and is_proved and moment.payoffs:
            return _less(moment.payoffs, before.payoffs)
        return self._total(moment.luck or [])

    def second_thought(self, moment: Moment) -> float | None:
        """The played move's value as the next search sees it, if that is very different."""
        if not (played := moment.played) or played.exact:
            return None
        following, player = self.moments[moment.number + 1], moment.state.to_move
        is_comparable = not moment.state.has_secrets and (
            following.luck or not rolls(following.turn)
        )
        if not (following.payoffs and is_comparable):
            return None
        later = following.payoffs[player] - self.luck(following)[player]
        if abs(later - played.value) - played.error < DOUBT * self.scale.span:
            return None
        return min(max(later, self.scale.low), self.scale.high)

    def lucky(self) -> list[tuple[Moment, int, Step]]:
        """Each stroke of luck: where it led, who gained most, and the move that did most."""
        found = []
        for moment in self.moments:
            if moment.luck:
                luck = self.luck(moment)
                player = max(range(len(luck)), key=luck.__getitem__)
                if abs(luck[player]) >= LUCKY * self.scale.span:
                    sizes = [abs(step[player]) for step in moment.luck]
                    found.append((moment, player, rolls(moment.turn)[sizes.index(max(sizes))]))
        return found

    def accounts(self) -> dict[str, Vector]:
        """For each player, from the start to the end. Every move must have been evaluated."""
        first, last = self.moments[0], self.moments[-1]
        moves = [(m.state.to_move, m.payoffs, m.played.payoffs) for m in self.moments if m.played]
        changes = [(mover, _less(after, before or ())) for mover, before, after in moves]
        unknown = (nan,) * len(self.players)
        start = _less(first.payoffs, self.luck(first)) if first.payoffs else unknown
        end = last.payoffs or (_vector(moves[-1][2]) if moves else unknown)
        parts = {"start": start, "luck": self._total(map(self.luck, self.moments))}
        for name, own in ("own_moves", True), ("other_moves", False):
            parts[name] = self._total(
                [n if (player == mover) == own else 0.0 for player, n in enumerate(change)]
                for mover, change in changes
            )
        revised = [round(n, 12) + 0.0 for n in _less(end, self._total(parts.values()))]
        return parts | {"revised": tuple(revised), "end": end}

    def _total(self, vectors: Iterable[Sequence[float]]) -> Vector:
        return tuple(map(fsum, zip((0.0,) * len(self.players), *vectors, strict=True)))


def _shared_scale(scales: list[Scale], last: State) -> Scale:
    """Late in a game few payoffs are left to see, so one position's scale may be too narrow."""
    if not scales:
        guide = last._guide()
        scales = [Scale(guide.loss if guide else -1, 1, win_or_lose=bool(guide))]
    ends = [as_float(n) for n in last.payoffs()] if last.is_over else []
    low, high = min([*ends, *(s.low for s in scales)]), max([*ends, *(s.high for s in scales)])
    return Scale(low, high, scales[0].win_or_lose and (low, high) == scales[0][:2])


def _vector(numbers: Iterable[object]) -> Vector:
    return tuple(float(n) for n in numbers)  # type: ignore[arg-type]


def _less(these: Iterable[object], those: Iterable[object]) -> Vector:
    return tuple(a - b for a, b in zip(_vector(these), _vector(those), strict=True))
