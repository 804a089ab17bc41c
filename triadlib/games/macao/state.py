"""A position in Shadows of Macao."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from random import Random
from typing import Any

from triadlib.core.errors import GameError, IllegalMove
from triadlib.core.state import CHANCE, Number, State, mover_name
from triadlib.games.macao.pictures import table
from triadlib.games.macao.rules import bills as shopping
from triadlib.games.macao.rules import choices, evaluation, narration, refusals, scoring
from triadlib.games.macao.rules.box import Box
from triadlib.games.macao.rules.cards import Deck
from triadlib.games.macao.rules.options import Rules
from triadlib.games.macao.rules.pieces import Cards, Step, Triad
from triadlib.games.macao.rules.turn import Draft
from triadlib.payments import Bill
from triadlib.payments.sandbox import Sandbox


@dataclass(frozen=True, slots=True, repr=False)
class Macao(State):
    """Make one with `new_game` or `position`. It never holds the order of the unseen cards."""

    triads: tuple[Triad, ...]  # what lies before each player
    stacks: tuple[Cards, ...]  # top first, with "?" for a card not yet seen
    centre: Cards
    round: int
    to_move: int
    is_over: bool = field()  # stored, since State's way is to list the moves
    _box: Box
    _unseen: Cards
    _turn: int  # whose turn it is: another player, or chance, may have to move within it
    _pending: tuple[Step, ...]  # the rest of the turn, once its action is taken

    @property
    def players(self) -> tuple[str, ...]:
        return self._box.players

    @property
    def deck(self) -> Deck:
        return self._box.deck

    @property
    def rules(self) -> Rules:
        return self._box.rules

    @property
    def _triad(self) -> Triad:
        return self.triads[self.to_move]

    def moves(self) -> list[str]:
        return choices.legal_moves(self)

    def after(self, move: str) -> Macao:
        draft = Draft(self)
        draft.make(move)
        return frozen(draft)

    def odds(self) -> dict[str, Fraction]:
        if self.to_move != CHANCE:
            raise GameError(f"Only chance has odds, and it is not chance's move in {self}.")
        pool = len(self._unseen)
        return {f"reveal {card}": Fraction(n, pool) for card, n in Counter(self._unseen).items()}

    def scores(self) -> tuple[int | Fraction, ...]:
        """Each player's coins."""
        return tuple(scoring.coins(self._box, triad) for triad in self.triads)

    def payoffs(self) -> tuple[int | Fraction, ...]:
        """Each player's share of the win."""
        return scoring.shares(self._box, self.triads)

    def estimate(self) -> tuple[Number, ...]:
        """Each player's chance of winning, by a rule of thumb."""
        return self.payoffs() if self.is_over else evaluation.win_chances(self)

    def parse(self, text: str) -> str:
        if reason := self.why_not(text):
            raise IllegalMove(reason)
        return refusals.spelled(self, text)

    def why_not(self, move_text: str) -> str | None:
        return refusals.why_not(self, str(move_text))

    def describe(self, move: str, viewer: int | None = None) -> str:
        return narration.describe(self, move if move in self.moves() else self.parse(move))

    def picture(self, viewer: int | None = None) -> str:
        return table.draw(self)

    def bills(self) -> dict[str, Bill]:
        return shopping.bills(self)

    def _remedies(self, action: str) -> list[str]:
        return shopping.remedies(self, action.split()[1])

    def _sandbox(self, action: str) -> Sandbox:
        return shopping.sandbox(self, action.split()[1])

    def _score_sheet(self) -> list[dict[str, Any]]:
        return narration.score_sheet(self)

    def _deals(self) -> dict[int, Callable[[], State]]:
        from triadlib.games.macao.dealing import deals_like  # which imports this class

        return deals_like(self)

    def _roll(self, rng: Random) -> str:
        return f"reveal {rng.choice(self._unseen)}"

    def __repr__(self) -> str:
        status = "over" if self.is_over else f"round {self.round}, {mover_name(self)} to move"
        return f"<Macao, {status}; coins {' : '.join(map(str, self.scores()))}>"


def frozen(draft: Draft) -> Macao:
    """The state at the draft's next choice. To fill a frozen dataclass would take a fifth of a
    move's time, so the draft itself changes its class."""
    draft.settle()
    state: Any = draft
    state.__class__ = Macao
    return state
