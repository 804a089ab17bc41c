"""The game runs on a stack of small steps. Each either does something, or asks with a `Menu`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Concatenate, Generic, NamedTuple, ParamSpec, TypeAlias

from triadlib.core.state import CHANCE
from triadlib.games.cove.rules.pieces import Names

Step: TypeAlias = tuple[Any, ...]  # a stored name and its arguments: plain data, so that it saves
P = ParamSpec("P")


class StepKind(Generic[P]):
    """What `@step` makes of a function. Calling it, without `game`, gives a step to do later."""

    def __init__(self, stored_name: str, run: Callable[Concatenate[Any, P], Menu | None]) -> None:
        assert stored_name not in STEPS, f"Two steps are stored as {stored_name}."
        self.stored_name, self.run = stored_name, run
        STEPS[stored_name] = self

    def __call__(self, *arguments: P.args, **_: P.kwargs) -> Step:
        return (self.stored_name, *arguments)


STEPS: dict[str, StepKind[...]] = {}


def step(stored_name: str) -> Callable[[Callable[Concatenate[Any, P], Menu | None]], StepKind[P]]:
    """Make a step of a function that takes a `Draft` first.

    Saved matches hold `stored_name` and the arguments in their order, so those never change.
    A step that returns a menu must change nothing: it is run again whenever the menu is needed.
    """
    return lambda run: StepKind(stored_name, run)


def kind_of(pending: Step) -> StepKind[...]:
    return STEPS[pending[0]]


class Charge(NamedTuple):
    """A price in goods. Goods that need only be shown are not `spent`."""

    price: Names
    spent: bool
    rule: str


Charge._stored_name = "Charge"  # type: ignore[attr-defined]


class Menu:
    """What a merchant, or chance, may do now. A menu with no legal move is passed over.

    Each entry is a move's steps, or the reason against it, so that the two cannot disagree.
    """

    _stored_name = "Menu"

    def __init__(self, seat: int, task: str, rule: str) -> None:
        self.seat, self.task, self.rule = seat, task, rule
        self.entries: dict[str, tuple[Step, ...] | str] = {}
        self.moves: list[str] = []
        self.weights: list[int] = []  # of chance's moves
        self.charges: dict[str, Charge] = {}

    def offer(self, move: str, *steps: Step, unless: str | bool = "") -> None:
        """`unless` is the reason against the move, if there is one."""
        self.entries[move] = str(unless) if unless else steps
        if not unless:
            self.moves.append(move)

    def _stored(self) -> dict[str, Any]:
        asked = {"seat": self.seat, "task": self.task, "rule": self.rule}
        offered = {"entries": self.entries, "moves": self.moves}
        return asked | offered | {"weights": self.weights, "charges": self.charges}

    @classmethod
    def draw(
        cls, task: str, rule: str, verb: str, pool: Names, outcome: Callable[[str], Step]
    ) -> Menu:
        """Chance takes one thing from a pool."""
        menu = cls(CHANCE, task, rule)
        for name in dict.fromkeys(pool):
            menu.offer(f"{verb} {name}", outcome(name))
            menu.weights.append(pool.count(name))
        return menu
