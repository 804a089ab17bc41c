"""Counting work. It is counted in positions and not in seconds, so that a seed fixes an answer."""

from collections.abc import Generator
from typing import TypeAlias, TypeVar

from triadlib.core.state import Move

T = TypeVar("T")
# Work that stops every few hundredths of a second, so that a widget can answer a click.
Steps: TypeAlias = Generator[None, None, T]


class Work:
    def __init__(self) -> None:
        self.done = 0
        self.line: list[Move] = []  # that was being looked at, should the game's code fail


def finished(steps: Steps[T]) -> T:
    try:
        while True:
            next(steps)
    except StopIteration as stop:
        return stop.value
