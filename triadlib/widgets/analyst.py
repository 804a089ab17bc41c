"""Searching between clicks. A widget asks for values as it draws, and draws what is known so far.

The page then keeps asking for a little more work, so a click waits for one short slice at most,
and no thread is needed.
"""

from collections.abc import Callable, Hashable, Sequence
from enum import IntEnum
from functools import partial
from math import inf
from time import monotonic
from typing import Any, NamedTuple, TypeVar

from triadlib.core.markup import Html, tag
from triadlib.core.resampling import resampling_from
from triadlib.core.state import Move, State
from triadlib.search.analysis.evaluate import analysing
from triadlib.search.analysis.values import Evaluation
from triadlib.search.analysis.work import Steps
from triadlib.widgets.model import Model
from triadlib.widgets.panel import in_words

T = TypeVar("T")

SLICE = 0.08  # seconds
OPENING = 8  # seconds for which a new widget may keep its cell busy. The page asks for the rest.
LEAD = 1  # seconds for which work goes on after the page has asked for some


class Urgency(IntEnum):
    HERE = 0  # the position on show
    AHEAD = 1  # the others in its tree
    HERE_AGAIN = 2
    GAME = 3  # every position of the game
    AHEAD_AGAIN = 4
    GAME_AGAIN = 5
    IDLE = 6


# Rising efforts, and how soon each is wanted.
Stages = Sequence[tuple[float, Urgency]]
HINT: Stages = (0.1, Urgency.HERE), (1, Urgency.HERE_AGAIN)
HERE: Stages = (*HINT, (4, Urgency.IDLE))
AHEAD: Stages = (0.1, Urgency.AHEAD), (0.5, Urgency.AHEAD_AGAIN)
GAME: Stages = (0.1, Urgency.GAME), (1, Urgency.GAME_AGAIN)


class Known(NamedTuple):
    evaluation: Evaluation
    effort: float
    focus: tuple[str, ...]


class Analyst:
    def __init__(self) -> None:
        self._known: dict[Hashable, Known] = {}
        self.start: State | None = None  # of the match, if there is one
        self.problem = ""  # why the game cannot be searched
        self.results: dict[Hashable, Any] = {}
        self._wishes: dict[Hashable, tuple[Urgency, Callable[[], Steps[Any]]]] = {}
        self._begun: dict[Hashable, Steps[Any]] = {}

    def forget_wishes(self) -> None:
        """Before a drawing, which will ask again for all that it still needs."""
        self._wishes = {}

    @property
    def urgency(self) -> Urgency | None:
        """That of the next work, if there is any."""
        return min((urgency for urgency, _ in self._wishes.values()), default=None)

    def result(self, key: Hashable, urgency: Urgency, work: Callable[[], Steps[T]]) -> T | None:
        if key not in self.results and not self.problem:
            urgency = min(urgency, self._wishes.get(key, (urgency,))[0])
            self._wishes[key] = urgency, work
        return self.results.get(key)

    def evaluation(
        self, state: State, stages: Stages, focus: Sequence[Move] = ()
    ) -> Evaluation | None:
        """The best so far. A move in `focus` was played, so its loss must be known well."""
        if state.is_over:
            return None
        for effort, urgency in stages:
            if not self.is_known(state, effort, focus):
                key = _key(state, effort, focus)
                self.result(key, urgency, partial(self._evaluating, state, effort, focus))
                break
        known = self._known.get(_key(state))
        return known.evaluation if known else None

    def is_wanted(self, state: State, effort: float, focus: Sequence[Move]) -> bool:
        """Whether this evaluation, or a rougher one before it, is waiting to be done."""
        efforts = (each for each, _ in HERE if each <= effort)
        return any(_key(state, each, focus) in self._wishes for each in efforts)

    def is_known(self, state: State, effort: float, focus: Sequence[Move] = ()) -> bool:
        if not (known := self._known.get(_key(state))):
            return False
        found = known.evaluation
        if all(row.exact for row in found.moves) or known.effort >= 4 * effort:
            return True
        doubts = [m for m in focus if str(m) not in known.focus and found.loss(m)[1]]
        return known.effort >= effort and not doubts

    def _evaluating(self, state: State, effort: float, focus: Sequence[Move]) -> Steps[None]:
        self.learn(state, (yield from analysing(state, effort, 0, focus)), effort, focus)

    def learn(self, state: State, found: Evaluation, effort: float, focus: Sequence[Move]) -> None:
        known = self._known.get(_key(state))
        if not known or effort >= known.effort:
            self._known[_key(state)] = Known(found, effort, tuple(map(str, focus)))

    def work(self, seconds: float = SLICE) -> bool:
        """Go on with the most urgent wishes. Say whether there is anything new to draw."""
        deadline, is_news = monotonic() + seconds, not self._wishes
        self._begun = {key: steps for key, steps in self._begun.items() if key in self._wishes}
        least = self.urgency
        for key, (urgency, work) in sorted(self._wishes.items(), key=lambda wish: wish[1][0]):
            if urgency != least:  # what was found may call for other work
                break
            steps = self._begun.pop(key, None) or work()  # an interrupt would leave it broken
            try:
                with resampling_from(self.start):
                    next(steps)
                    while monotonic() < deadline:
                        next(steps)
                self._begun[key] = steps
                break
            except StopIteration as done:
                self.results[key], is_news = done.value, True
                del self._wishes[key]
            except Exception as error:
                self.problem, self._wishes = in_words(error), {}
                return True
        return is_news

    def finish(self, draw: Callable[[], object], up_to: Urgency, seconds: float = inf) -> None:
        """Do at once all that the drawing asks for, up to this urgency, or as much as fits."""
        deadline = monotonic() + seconds
        while True:
            self.forget_wishes()
            draw()
            if self.urgency is None or self.urgency > up_to or monotonic() >= deadline:
                return
            self.work(deadline - monotonic())


def _key(state: State, effort: float = 0, focus: Sequence[Move] = ()) -> Hashable:
    """States that look alike to the player to move have one evaluation."""
    seen = (state.to_move, state.view(state.to_move)) if state.has_secrets else state
    return seen, effort, *map(str, focus)


class Refining(Model):
    """A model whose drawing has `ticker()` in it, after all that asks the analyst."""

    analyst: Analyst
    _works_until = 0.0
    _has_news = False  # found since the page last asked

    def do_refine(self, _: str) -> None:
        self.looks_the_same = not (self.analyst.work() or self._has_news)
        self._has_news, self._works_until = False, monotonic() + LEAD

    def work_on(self) -> bool:
        """Or a distant kernel would spend most of its time waiting to be asked again."""
        if self.analyst.urgency is None or monotonic() > self._works_until:
            return False
        self._has_news |= self.analyst.work(SLICE / 4)
        return True

    def ticker(self) -> Html | None:
        if self.analyst.urgency is None:
            return None
        return tag("i", data_tick="refine", data_idle=True, data_position="any", hidden=True)
