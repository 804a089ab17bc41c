"""Predict mode: what to ask before a step is shown, and how to mark the answer."""

import math
import operator
import re
from fractions import Fraction
from typing import NamedTuple

from triadlib.core.errors import TooLarge
from triadlib.core.numbers import exact, shown
from triadlib.core.state import CHANCE, Number, mover_name
from triadlib.core.words import clipped
from triadlib.search.alphabeta import alphabeta
from triadlib.search.engine.trace import Estimate, Event
from triadlib.search.figures.reading import TraceReader
from triadlib.search.figures.sentences import named

CUT, NO_CUT = "Cut", "No cut"
MOST_POSITIONS = 100_000  # to search for the value behind a bound

_HOLDS = {"=": operator.eq, "≤": operator.le, "≥": operator.ge, "<": operator.lt, ">": operator.gt}
_SPELLINGS = {"≤": "<=|=<|at most", "≥": ">=|=>|at least"}


class Verdict(NamedTuple):
    right: bool | None  # None is not scored: the reply is true, but says less than was asked
    text: str


class Choice(NamedTuple):
    text: str
    told_at: int  # the step whose sentence gives the reason
    choices: tuple[str, ...]
    right: tuple[str, ...]  # the search's own choice first, then any that tie with it

    @property
    def answer(self) -> str:
        return self.right[0]

    def mark(self, reply: str) -> Verdict:
        if reply in self.right[1:]:
            return _right(reply, f" It ties with “{clipped(self.answer, 40)}”, which is taken.")
        return _right(reply) if reply == self.answer else _wrong(reply, self.answer)


class Worth(NamedTuple):
    """What a node is worth. Alpha-beta may learn only a bound, so a reply may be one too."""

    text: str
    told_at: int
    end: Event  # the node's return
    player: int
    estimate: Estimate | None

    @property
    def answer(self) -> str:
        return f"{self.end.bound} {shown(self.number)}".removeprefix("= ")

    @property
    def number(self) -> Number:
        assert self.end.value
        return self.end.value[self.player]

    def mark(self, reply: str) -> Verdict:
        sign, text = _claim(reply)
        found = exact(self.number)
        if sign == self.end.bound and _meant(text, found) == found:
            return _right(reply)
        truth = found if self.end.bound == "=" else self._true_value()
        if not _HOLDS[sign](truth, _meant(text, truth)):
            if sign == "=" and _meant(text, found) == found:
                return _wrong(reply, self.answer, ": it is only a bound")
            return _wrong(reply, self.answer)
        if sign == "=":
            return _right(reply, f" The search itself learns only “{self.answer}”.")
        return Verdict(None, f"“{clipped(reply, 40)}” is true, but the answer is “{self.answer}”.")

    def _true_value(self) -> Fraction:
        """With the pruned moves too, which a student can see and the search did not."""
        state, depth = self.end.node.state, self.end.depth
        try:
            result = alphabeta(state, depth, True, estimate=self.estimate, limit=MOST_POSITIONS)
        except TooLarge:
            raise ValueError(
                "Too much was pruned here to check that. Give the bound that the search finds."
            ) from None
        return exact(result.value[0])


Question = Choice | Worth


def question(reading: TraceReader, step: int) -> Question | None:
    """What a student can work out at this step about those that follow."""
    if step >= reading.last:
        return None
    coming = reading.events[step + 1]
    if coming.kind == "select" and len(coming.candidates) > 1:
        return _which_move(reading, step + 1)
    if coming.kind not in ("update", "weigh"):
        return None
    assert coming.child
    node, then = coming.node, reading.events[step + 2]
    mover, who = node.state.to_move, clipped(mover_name(node.state), 30)
    if then.kind == "return":
        player = 0 if reading.one_number or mover == CHANCE else mover
        text = f"{who}’s node has no branch left. What is it worth to {reading.players[player]}?"
        if reading.prunes:
            text += " Give a value, or a bound."
        return Worth(text, step + 2, then, player, reading.trace.estimate)
    limit = coming.beta if mover == 0 else coming.alpha
    if mover == CHANCE or limit is None or math.isinf(limit):  # then no cut is possible
        return None
    left = "last move" if node.children[-2] is coming.child else "remaining moves"
    text = f"Move {named(coming.child.move)} is done. Will {who}’s {left} be cut now?"
    cut = then.kind == "cut"
    return Choice(text, step + 1 + cut, (CUT, NO_CUT), (CUT if cut else NO_CUT,))


def _which_move(reading: TraceReader, step: int) -> Choice:
    event = reading.events[step]
    assert event.state
    sums = reading.ucb(event)
    text = f"Which move will UCB select for {clipped(mover_name(event.state), 30)}?"
    right = tuple(str(row.move) for row in (sums.chosen, *sums.ties))
    return Choice(text, step, tuple(str(row.move) for row in sums.rows), right)


def _claim(reply: str) -> tuple[str, str]:
    """A reply's sign, and its number as typed."""
    text = reply.strip().lower()
    for sign, spellings in _SPELLINGS.items():
        text = re.sub(f"^({spellings})", sign, text)
    return (text[0], text[1:]) if text[0] in _HOLDS else ("=", text)


def _meant(text: str, number: Fraction) -> Fraction:
    """The number, if the text is that rounded to two places or more, or as shown. Else its own."""
    typed = exact(text.replace(",", "" if abs(number) >= 1000 else "."))  # 1,000 or 0,5
    halves = (Fraction(1, 2 * 10**places) for places in range(2, 17))
    is_rounding = any(abs(typed - number) <= half and typed % (2 * half) == 0 for half in halves)
    return number if (typed and is_rounding) or typed == exact(shown(number)) else typed


def _right(reply: str, more: str = "") -> Verdict:
    return Verdict(True, f"✓ Right: “{clipped(reply, 40)}”.{more}")


def _wrong(reply: str, answer: str, why: str = "") -> Verdict:
    return Verdict(False, f"✗ You said “{clipped(reply, 40)}”, but the answer is “{answer}”{why}.")
