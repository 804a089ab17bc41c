"""What a move does."""

from collections.abc import Callable

from triadlib.core.state import CHANCE
from triadlib.core.tuples import minus, plus, replaced
from triadlib.games.macao.rules.cards import UNSEEN, Cards
from triadlib.games.macao.rules.choices import burials, smallest
from triadlib.games.macao.rules.notation import Move
from triadlib.games.macao.rules.pieces import END, Step, Triad
from triadlib.games.macao.rules.position import Position, stack_showing
from triadlib.games.macao.rules.roles import ROLES
from triadlib.games.macao.rules.scoring import end_is_called


def after(position: Position, move: Move) -> Position:
    """The position at the next choice after a legal move."""
    draft = Draft(position)
    if position.to_move != CHANCE:  # it answers the first pending step, or is the turn's action
        draft.pending = position.pending[1:] or (END,)
    match move.verb:
        case "take":
            draft.take(move.stack_index)
        case "reveal":
            draft.reveal(move.card)
        case "discard":
            draft.discard(move.card)
        case "recruit":
            draft.recruit(move.card, move.spent)
        case "open":
            draft.open(move.card, move.spent)
        case "reserve":
            draft.reserve(move.card)
        case "bury":
            draft.bury(move.card, move.stack_index, waiting=position.pending[0].cards)
    return draft.settled()


class Draft:
    """A position while a move changes it. Changing one copy is quicker than making many."""

    __slots__ = Position._fields

    def __init__(self, position: Position) -> None:
        self.box, self.triads, self.stacks = position.box, position.triads, position.stacks
        self.centre, self.unseen, self.round = position.centre, position.unseen, position.round
        self.turn, self.pending, self.to_move = position.turn, position.pending, position.to_move

    def take(self, index: int) -> None:
        """M8, and then M9."""
        stack, triad = self.stacks[index], self.triads[self.to_move]
        self.stacks = replaced(self.stacks, index, stack[1:])
        triad = triad._with_blue(plus(triad.blue, stack[0]))
        self.triads = replaced(self.triads, self.to_move, triad)
        if self.box.free_places(triad) < 0:
            self.pending = (Step("trim", self.to_move), *self.pending)

    def reveal(self, card: str) -> None:
        """M8."""
        index = stack_showing(self.stacks, UNSEEN) - 1
        self.stacks = replaced(self.stacks, index, (card, *self.stacks[index][1:]))
        self.unseen = minus(self.unseen, card)

    def discard(self, card: str) -> None:
        """M9 and M20. A widow dies only by paying, so here she is buried like any card."""
        triad = self.triads[self.to_move]
        self.triads = replaced(self.triads, self.to_move, triad._with_blue(minus(triad.blue, card)))
        self.send_under((card,))

    def recruit(self, card: str, spent: Cards) -> None:
        """M10, and then the role's effect."""
        triad, count = self.triads[self.to_move], len(self.triads)
        others = [(self.to_move + step) % count for step in range(1, count)]
        effect = ROLES[self.box.cards[card].role].on_recruit(self.to_move, others)
        self.pending = (*effect, *self.pending)
        blue, red = minus(triad.blue, card), plus(triad.red, card)
        self.spend(Triad(blue, red, triad.dead_widows, triad.reserved, triad.opened), spent)

    def open(self, card: str, spent: Cards) -> None:
        """M11."""
        triad = self.triads[self.to_move]
        if card in triad.reserved:
            triad = triad._replace(reserved=minus(triad.reserved, card))
        else:
            self.centre = minus(self.centre, card)
        self.spend(triad._replace(opened=plus(triad.opened, card)), spent)

    def reserve(self, card: str) -> None:
        """M21."""
        triad = self.triads[self.to_move]
        self.centre = minus(self.centre, card)
        triad = triad._replace(reserved=plus(triad.reserved, card))
        self.triads = replaced(self.triads, self.to_move, triad)

    def bury(self, card: str, index: int, waiting: Cards) -> None:
        """M17, by choice. The other cards that are waiting follow it under the same stack."""
        self.stacks = replaced(self.stacks, index, (*self.stacks[index], card))
        self.send_under(minus(waiting, card), index)

    def spend(self, triad: Triad, cards: Cards) -> None:
        """M13: blue cards used are discarded. M14: a widow dies instead."""
        blue, red, dead, reserved, opened = triad
        living: Cards = ()
        for card in cards:
            blue = minus(blue, card)
            if self.box.is_widow(card):
                dead += 1
            else:
                living += (card,)
        self.triads = replaced(self.triads, self.to_move, Triad(blue, red, dead, reserved, opened))
        self.send_under(living)

    def send_under(self, cards: Cards, index: int | None = None) -> None:
        """M16 and M17: under the smallest stack, found once. Ask only if there is a choice."""
        if self.box.rules.burial == "choose" and len(burials(self.stacks, cards, index)) > 1:
            self.pending = (Step("bury", self.to_move, cards, index), *self.pending)
        elif cards:
            index = smallest(self.stacks)[0] if index is None else index
            self.stacks = replaced(self.stacks, index, self.stacks[index] + cards)

    def settled(self) -> Position:
        """The position at the next choice."""
        to_move, is_over = self.next_mover(), False
        if to_move == 0 and not self.pending:  # M32: only a finished round ends the game
            called = self.round > 1 and end_is_called(self.box, self.triads, self.centre)
            is_over = called or self.round > self.box.rules.max_rounds  # M35
        cards = self.box, self.triads, self.stacks, self.centre, self.unseen
        progress = self.round, self.turn, self.pending, to_move, is_over
        return Position._make(cards + progress)

    def next_mover(self) -> int:
        """Go through the pending steps, as far as the first that needs somebody's move."""
        if stack_showing(self.stacks, UNSEEN):
            return CHANCE  # M8: a card shows at once, before any further choice
        while self.pending:
            step = self.pending[0]
            if step.kind == "end":
                self.turn = (self.turn + 1) % len(self.triads)  # M7
                self.round += self.turn == 0
            elif IS_DUE[step.kind](self, self.triads[step.player]):
                return step.player
            self.pending = self.pending[1:]
        return self.turn


# A step that has nothing to work on is skipped.
IS_DUE: dict[str, Callable[[Draft, Triad], bool]] = {
    "take": lambda draft, triad: any(draft.stacks),  # M19
    "trim": lambda draft, triad: draft.box.free_places(triad) < 0,  # M9
    "discard": lambda draft, triad: bool(triad.blue),  # M20
    "reserve": lambda draft, triad: bool(draft.centre),  # M21
    "bury": lambda draft, triad: True,  # M17
}
