"""Whether automata are an equilibrium of the infinitely repeated game, and at which discounts."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

from triadlib.core.errors import TooLarge
from triadlib.theory.automata.conditions import for_nash, for_perfection
from triadlib.theory.automata.decisions import (
    best_plan,
    first_choices,
    greedy,
    values_of,
    without_own_state,
    worth,
)
from triadlib.theory.automata.deviations import RepeatedDeviation, deviation
from triadlib.theory.automata.discounts import Discounts, where_all_hold
from triadlib.theory.automata.joint import JointStates
from triadlib.theory.extensive.figures.verdict_tables import ANSWERS, Tests, report
from triadlib.theory.linear.equations import Spend
from triadlib.theory.matrix.words import number_text, numbers_text
from triadlib.theory.matrix.work_limit import BRIEF, work_meter

if TYPE_CHECKING:
    import pandas as pd

MOST_WORK = 4 * BRIEF
NO_VERDICT = "These strategies are too much work to judge exactly. Use fewer states or fewer mixes."
NO_DISCOUNTS = (
    "To find all the discounts is too much work for these strategies. Use fewer states, or call "
    "tl.check_repeated at each discount that matters to you."
)


class RepeatedVerdict:
    """What `tl.check_repeated` finds. It shows its answers in a cell, with their reasons.

    Attributes
    ----------
    discount : Fraction
        The discount factor at which the strategies were judged.
    payoffs : tuple of Fraction
        Each player's discounted sum, as in `tl.repeated`: round t, from 0, counts `discount ** t`.
    """

    def __init__(
        self, joint: JointStates, discount: Fraction, remark: str, notes: list[str]
    ) -> None:
        self._joint, self.discount, self._notes = joint, discount, notes
        self._remark = remark  # shown if they are Nash, but not subgame-perfect
        self._seats = seats = range(len(joint.machines))
        with _meter(NO_VERDICT) as spend:
            self._problems = [joint.problem(player, spend) for player in seats]
            self._replies = [without_own_state(self._problems[p], joint.alike(p)) for p in seats]
            self._values = [values_of(first_choices(p), discount, spend) for p in self._problems]
            self._best = [best_plan(replies, discount, spend)[1] for replies in self._replies]
            self.payoffs = tuple(values[0] for values in self._values)
            self._not_nash = self._against_nash(spend)
            self._not_perfect = self._not_nash or self._against_perfection(spend)

    @property
    def nash(self) -> bool:
        """Whether nobody gains by any other strategy, whatever it remembers."""
        return self._not_nash is None

    @property
    def subgame_perfect(self) -> bool:
        """Whether nobody gains by a one-shot deviation, after any history at all."""
        return self._not_perfect is None

    @property
    def deviation(self) -> RepeatedDeviation | None:
        """Why it is not Nash, or else not subgame-perfect. `None` if it is both."""
        return self._not_perfect

    @property
    def average_payoffs(self) -> tuple[Fraction, ...]:
        """The payoffs per round, as in `tl.folk_theorem`: the sums times 1 − discount."""
        return tuple((1 - self.discount) * payoff for payoff in self.payoffs)

    @property
    def nash_discounts(self) -> Discounts:
        """All the discounts at which these strategies are a Nash equilibrium."""
        return self._nash_discounts

    @property
    def subgame_perfect_discounts(self) -> Discounts:
        """All the discounts at which they are subgame-perfect."""
        return self._perfect_discounts

    def to_frame(self) -> pd.DataFrame:
        """A row per player: the "payoff", its "average" per round, and what a "best_reply" pays."""
        import pandas as pd

        best = [values[0] for values in self._best]
        columns = {"payoff": self.payoffs, "average": self.average_payoffs, "best_reply": best}
        return pd.DataFrame(columns, index=pd.Index(self._joint.game.players, name="player"))

    def _against_nash(self, spend: Spend) -> RepeatedDeviation | None:
        player = max(self._seats, key=lambda p: self._best[p][0] - self.payoffs[p])
        best, usual = self._best[player], self.payoffs[player]
        if best[0] == usual:
            return None
        values = {state: best[alike] for state, alike in enumerate(self._joint.alike(player))}
        plan = greedy(self._problems[player], values, self.discount, spend)
        return deviation(self._joint, player, 0, plan, best[0], usual)

    def _against_perfection(self, spend: Spend) -> RepeatedDeviation | None:
        """After the shortest history, where the reason is simplest."""
        each = list(zip(self._problems, self._values, strict=True))
        plans = [greedy(problem, values, self.discount, spend) for problem, values in each]
        for state in range(len(self._joint.states)):
            for player, (plan, values) in enumerate(zip(plans, self._values, strict=True)):
                if (value := worth(plan[state], values, self.discount)) > values[state]:
                    return deviation(self._joint, player, state, plan, value, values[state])
        return None

    @cached_property
    def _nash_discounts(self) -> Discounts:
        with _meter(NO_DISCOUNTS) as spend:
            each = zip(self._problems, self._replies, strict=True)
            return where_all_hold((c for both in each for c in for_nash(*both, spend)), spend)

    @cached_property
    def _perfect_discounts(self) -> Discounts:
        with _meter(NO_DISCOUNTS) as spend:
            conditions = (c for problem in self._problems for c in for_perfection(problem, spend))
            return where_all_hold(conditions, spend)

    @cached_property
    def _tests(self) -> Tests:
        perfect = "It is not even Nash." if self._not_nash else self._not_perfect
        nash_for = _range("Nash", lambda: self.nash_discounts)
        perfect_for = _range("subgame-perfect", lambda: self.subgame_perfect_discounts)
        return {
            "Nash": (self.nash, f"{self._not_nash or ''} {nash_for}".strip()),
            "Subgame-perfect": (self.subgame_perfect, f"{perfect or ''} {perfect_for}".strip()),
        }

    def _lines(self) -> list[str]:
        paid = (
            f"At δ = {number_text(self.discount)} it pays {numbers_text(self.payoffs)} as "
            f"discounted sums, or {numbers_text(self.average_payoffs)} on average per round."
        )
        only_nash = self.nash and not self.subgame_perfect
        return [paid, *[self._remark] * bool(only_nash and self._remark), *self._notes]

    def __repr__(self) -> str:
        tests = (f"{name}: {ANSWERS[holds]}. {why}" for name, (holds, why) in self._tests.items())
        return "\n".join([*tests, *self._lines()])

    def _repr_html_(self) -> str:
        return report(self._tests, self._lines())


def _meter(refusal: str) -> AbstractContextManager[Spend]:
    return work_meter("Judging the strategies", MOST_WORK, refusal)


def _range(concept: str, discounts: Callable[[], Discounts]) -> str:
    try:
        return f"It is {concept} for {discounts()}."
    except TooLarge:
        return f"To find all the discounts for which it is {concept} is too much work."
