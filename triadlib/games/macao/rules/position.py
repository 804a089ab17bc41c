"""A position: where every card lies, and who is to do what. The rules are functions of it."""

from typing import NamedTuple

from triadlib.core.state import CHANCE
from triadlib.games.macao.rules.box import Box
from triadlib.games.macao.rules.cards import Cards
from triadlib.games.macao.rules.pieces import Step, Triad


class Position(NamedTuple):
    box: Box
    triads: tuple[Triad, ...]  # what lies before each player
    stacks: tuple[Cards, ...]  # top first, with "?" for a card not yet seen
    centre: Cards
    unseen: Cards  # what a "?" may turn out to be. It is sorted, so it gives no order away.
    round: int = 1
    turn: int = 0  # whose turn it is: another player, or chance, may have to move within it
    pending: tuple[Step, ...] = ()  # the rest of the turn, once its action is taken
    to_move: int = 0  # this and is_over follow from the rest: `Draft.settled` works them out
    is_over: bool = False

    @property
    def triad(self) -> Triad:
        """That of the player to move."""
        return self.triads[self.to_move]

    @property
    def mover(self) -> str:
        return "Chance" if self.to_move == CHANCE else self.box.players[self.to_move]


def stack_showing(stacks: tuple[Cards, ...], card: str) -> int:
    """The number, from 1, of the first stack with this card on top, or else 0."""
    for stack in stacks:
        if stack and stack[0] == card:
            return stacks.index(stack) + 1
    return 0
