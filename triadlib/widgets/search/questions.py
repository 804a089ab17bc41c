"""Predict mode: what to ask before a step is shown, and how to mark the answer."""

import math
from typing import NamedTuple

from triadlib.core.numbers import exact, shown
from triadlib.core.state import CHANCE, Number, mover_name
from triadlib.search.engine.trace import Event
from triadlib.search.figures.reading import TraceReader
from triadlib.search.figures.sentences import named

CUT, NO_CUT = "Cut", "No cut"


class Question(NamedTuple):
    text: str
    told_at: int  # the step whose sentence gives the reason
    number: Number | None = None  # the answer, if it is typed
    choices: tuple[str, ...] = ()
    right: tuple[str, ...] = ()  # the search's own choice first, then any that tie with it

    @property
    def answer(self) -> str:
        return self.right[0] if self.number is None else shown(self.number)

    def accepts(self, reply: str) -> bool:
        """A number is right if it is exact, or rounded to two places or more, or as shown."""
        if self.number is None:
            return reply in self.right
        text, truth = reply.strip().lstrip("=≤≥<> "), exact(self.number)
        typed = exact(text.replace(",", "" if abs(truth) >= 1000 else "."))  # 1,000 or 0,5
        rounded = {round(truth, places) for places in range(2, 17)} - {0}
        return typed in {truth, exact(self.answer), *rounded}


def question(reading: TraceReader, step: int) -> Question | None:
    """What a student can work out at this step about those that follow."""
    if step >= reading.last:
        return None
    coming = reading.events[step + 1]
    if coming.kind == "select" and len(coming.candidates) > 1:
        return _which_move(coming, step + 1, 10**-reading.places)
    if coming.kind not in ("update", "weigh"):
        return None
    assert coming.child
    node, then = coming.node, reading.events[step + 2]
    mover, child = node.state.to_move, named(coming.child.move)
    if then.kind == "return":
        assert then.value
        player = 0 if reading.one_number or mover == CHANCE else mover
        text = (
            f"That was the last branch from {mover_name(node.state)}’s node. "
            f"What will that node be worth to {reading.players[player]}?"
        )
        return Question(text, step + 2, then.value[player])
    limit = coming.beta if mover == 0 else coming.alpha
    if mover == CHANCE or limit is None or math.isinf(limit):  # then no cut is possible
        return None
    left = "last move" if node.children[-2] is coming.child else "remaining moves"
    text = f"Now that move {child} has its value, will {mover_name(node.state)}’s {left} be cut?"
    cut = then.kind == "cut"
    return Question(text, step + 1 + cut, None, (CUT, NO_CUT), (CUT if cut else NO_CUT,))


def _which_move(event: Event, step: int, rounding: float) -> Question:
    assert event.child and event.state
    scores = {str(each.move): each.mean + each.bonus for each in event.candidates}
    # The table rounds each term, so the student cannot tell closer ones apart.
    ties = [move for move, score in scores.items() if score >= max(scores.values()) - rounding]
    text = f"Which move will UCB select for {mover_name(event.state)}?"
    return Question(text, step, None, tuple(scores), (str(event.child.move), *ties))
