"""The game runs on a stack of small steps. Each either does something, or asks with a `Menu`."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Concatenate, NamedTuple, ParamSpec, TypeAlias

from triadlib.core.state import CHANCE
from triadlib.games.cove.rules.pieces import Names

if TYPE_CHECKING:
    from triadlib.games.cove.rules.draft import Draft

Step: TypeAlias = tuple[Any, ...]  # a name and its arguments: plain data, so that states save
P = ParamSpec("P")

STEPS: dict[str, Callable[..., Menu | None]] = {}


def step(rule: Callable[Concatenate[Draft, P], Menu | None]) -> Callable[P, Step]:
    """Make a function a step. Calling it, without `game`, then gives the step to be done later.

    A step that returns a menu must change nothing: it is run again whenever the menu is needed.
    """
    name = rule.__name__
    assert name not in STEPS, f"Two steps are named {name}."
    STEPS[name] = rule

    def later(*arguments: P.args, **_: P.kwargs) -> Step:
        return (name, *arguments)

    later.__name__ = name
    return later


class Charge(NamedTuple):
    """A price in goods. Goods that need only be shown are not `spent`."""

    price: Names
    spent: bool
    rule: str


class Menu:
    """What a merchant, or chance, may do now. A menu with no legal move is passed over.

    Each entry is a move's steps, or the reason against it, so that the two cannot disagree.
    """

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


@step
def remark(game: Draft, seat: int, deed: str) -> None:
    game._tell(seat, "{}", deed)


@step
def moment(game: Draft, name: str) -> None:
    game._call(name)


@step
def perform(game: Draft, seat: int, effect: str) -> None:
    game.do(seat, effect)
