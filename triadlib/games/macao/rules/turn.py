"""What a move does. A `Draft` is a position being changed, on its way to becoming a state."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from triadlib.core.state import CHANCE, State
from triadlib.core.tuples import replaced
from triadlib.games.macao.rules.box import Box
from triadlib.games.macao.rules.cards import UNSEEN
from triadlib.games.macao.rules.choices import burials
from triadlib.games.macao.rules.pieces import Cards, Step, Triad, minus, plus, showing
from triadlib.games.macao.rules.roles import BLUE_PLACES, ROLES, blue_places

if TYPE_CHECKING:
    from triadlib.games.macao.state import Macao

END = Step("end", 0)


class Draft(State):
    """It has the very fields of `Macao`, so that `after` can freeze it without a second copy."""

    __slots__ = (
        *("triads", "stacks", "centre", "round", "to_move", "is_over"),
        *("_box", "_unseen", "_turn", "_pending"),
    )
    to_move: int
    is_over: bool

    def __init__(self, state: Macao) -> None:
        self.triads, self.stacks, self.centre = state.triads, state.stacks, state.centre
        self.round, self.to_move, self.is_over = state.round, state.to_move, False
        self._box, self._unseen = state._box, state._unseen
        self._turn, self._pending = state._turn, state._pending

    def make(self, move: str) -> None:
        words = move.split()
        if words[0] == "reveal":
            self.reveal(words[1])
        else:  # the move answers the step that was waiting, or else it is the turn's one action
            step = self._pending[0] if self._pending else END
            self._pending = self._pending[1:] or (END,)
            _MOVES[words[0]](self, words, step)

    def take(self, words: list[str], _: Step) -> None:
        """M8, and then M9."""
        number, player = int(words[1]) - 1, self.to_move
        stack, triad = self.stacks[number], self.triads[player]
        self.stacks = replaced(self.stacks, number, stack[1:])
        triad = triad._with_blue(plus(triad.blue, stack[0]))
        self.triads = replaced(self.triads, player, triad)
        if is_overfull(self, triad):
            self._pending = (Step("trim", player), *self._pending)

    def recruit(self, words: list[str], _: Step) -> None:
        """M10, and then the role's effect."""
        card, player, count = words[1], self.to_move, len(self.triads)
        triad = self.triads[player]
        others = [(player + step) % count for step in range(1, count)]
        effect = ROLES[self._box.cards[card].role].on_recruit(player, others)
        self._pending = (*effect, *self._pending)
        self.spend(Triad(minus(triad.blue, card), plus(triad.red, card), *triad[2:]), words[3:])

    def open(self, words: list[str], _: Step) -> None:
        """M11."""
        card, triad = words[1], self.triads[self.to_move]
        if card in triad.reserved:
            triad = triad._replace(reserved=minus(triad.reserved, card))
        else:
            self.centre = minus(self.centre, card)
        self.spend(triad._replace(opened=plus(triad.opened, card)), words[3:])

    def reserve(self, words: list[str], _: Step) -> None:
        """M21."""
        card, triad = words[1], self.triads[self.to_move]
        self.centre = minus(self.centre, card)
        triad = triad._replace(reserved=plus(triad.reserved, card))
        self.triads = replaced(self.triads, self.to_move, triad)

    def discard(self, words: list[str], _: Step) -> None:
        """M9 and M20. A widow dies only by paying, so here she is buried like any card."""
        card, triad = words[1], self.triads[self.to_move]
        self.triads = replaced(self.triads, self.to_move, triad._with_blue(minus(triad.blue, card)))
        self.send_under((card,))

    def bury(self, words: list[str], step: Step) -> None:
        card, number = words[1], int(words[3]) - 1
        self.stacks = replaced(self.stacks, number, (*self.stacks[number], card))
        self.send_under(minus(step.cards, card), number)

    def reveal(self, card: str) -> None:
        number = showing(self.stacks, UNSEEN) - 1
        self.stacks = replaced(self.stacks, number, (card, *self.stacks[number][1:]))
        self._unseen = minus(self._unseen, card)

    def spend(self, triad: Triad, cards: list[str]) -> None:
        """M13: blue cards used are discarded. M14: a widow dies instead."""
        blue, red, dead, reserved, opened = triad
        living: Cards = ()
        for card in cards:
            blue = minus(blue, card)
            if self._box.is_widow(card):
                dead += 1
            else:
                living += (card,)
        self.triads = replaced(self.triads, self.to_move, Triad(blue, red, dead, reserved, opened))
        self.send_under(living)

    def send_under(self, cards: Cards, number: int | None = None) -> None:
        """M16 and M17: under the smallest stack, found once. Ask only if there is a choice."""
        if self._box.rules.burial == "choose":
            step = Step("bury", self.to_move, cards, number)
            if len(burials(self.stacks, step)) > 1:
                self._pending = (step, *self._pending)
                return
        if cards:
            if number is None:
                sizes = list(map(len, self.stacks))
                number = sizes.index(min(sizes))
            self.stacks = replaced(self.stacks, number, self.stacks[number] + cards)

    def settle(self) -> None:
        """Go on to the next choice."""
        if showing(self.stacks, UNSEEN):  # M8: a card shows at once, before any further choice
            self.to_move = CHANCE
            return
        while self._pending:
            step = self._pending[0]
            if step.kind == "end":
                self._turn = (self._turn + 1) % len(self.triads)  # M7
                self.round += self._turn == 0
            elif _IS_DUE[step.kind](self, self.triads[step.player]):
                self.to_move = step.player
                return
            self._pending = self._pending[1:]
        self.to_move = self._turn
        if self.to_move == 0:
            called = self.round > 1 and end_is_called(self._box, self.triads, self.centre)
            self.is_over = called or self.round > self._box.rules.max_rounds  # M35


def end_is_called(box: Box, triads: Sequence[Triad], centre: Cards) -> bool:
    """M32: the round is finished, and then the game ends."""
    for triad in triads:
        if len(triad.red) >= box.rules.red_to_end:
            return True
    return not centre


def is_overfull(draft: Draft, triad: Triad) -> bool:
    """M9, with M14's dead widows and M26's Bartenders."""
    filled = len(triad.blue) + triad.dead_widows
    return filled > BLUE_PLACES and filled > blue_places(draft._box, triad.red)


_MOVES: dict[str, Callable[[Draft, list[str], Step], None]] = {
    "take": Draft.take,
    "recruit": Draft.recruit,
    "open": Draft.open,
    "reserve": Draft.reserve,
    "discard": Draft.discard,
    "bury": Draft.bury,
    "pass": lambda draft, words, step: None,
}

# A step that has nothing to work on is skipped.
_IS_DUE: dict[str, Callable[[Draft, Triad], bool]] = {
    "take": lambda draft, triad: any(draft.stacks),  # M19
    "trim": is_overfull,
    "discard": lambda draft, triad: bool(triad.blue),  # M20
    "reserve": lambda draft, triad: bool(draft.centre),  # M21
    "bury": lambda draft, triad: True,
}
STEP_KINDS = tuple(_IS_DUE)
