"""Kuhn poker: the smallest game with secrets, so it has `view`, `resample` and `describe`."""

from dataclasses import dataclass
from random import Random

from triadlib import CHANCE, State
from triadlib.games.classics import pictures

DECK = ("J", "Q", "K")


@dataclass(frozen=True, slots=True)
class KuhnPoker(State):
    cards: tuple[str, ...] = ()  # Ann's, then Bob's
    bets: tuple[str, ...] = ()
    players = ("Ann", "Bob")

    @property
    def to_move(self) -> int:
        return CHANCE if len(self.cards) < 2 else len(self.bets) % 2

    def moves(self) -> tuple[str, ...]:
        if self.to_move == CHANCE:
            return tuple(card for card in DECK if card not in self.cards)
        if self.bets in ((), ("check",)):
            return ("check", "bet")
        return ("fold", "call") if self.bets[-1] == "bet" else ()

    def after(self, move: str) -> "KuhnPoker":
        if self.to_move == CHANCE:
            return KuhnPoker((*self.cards, move))
        return KuhnPoker(self.cards, (*self.bets, move))

    def payoffs(self) -> tuple[int, int]:
        ann, bob = map(DECK.index, self.cards)
        ann_wins = self.to_move == 0 if "fold" in self.bets else ann > bob
        chips = 2 if "call" in self.bets else 1
        return (chips, -chips) if ann_wins else (-chips, chips)

    def view(self, player: int) -> str:
        seen = self._seen_by(player)
        if self.to_move == CHANCE:
            return " ".join(["dealing", *seen])
        return " ".join([card for card in seen if card != "?"] + list(self.bets))

    def resample(self, player: int, rng: Random) -> "KuhnPoker":
        seen = {n: card for n, card in enumerate(self.cards) if self._shows(n, player)}
        unseen = [card for card in DECK if card not in seen.values()]
        cards = tuple(seen.get(n) or rng.choice(unseen) for n in range(len(self.cards)))
        return KuhnPoker(cards, self.bets)

    def describe(self, move: str, viewer: int | None = None) -> str:
        if self.to_move != CHANCE:
            return move
        seat = len(self.cards)
        return f"{move if viewer in (None, seat) else 'a card'} to {self.players[seat]}"

    def label(self, move: str) -> str:
        return self.describe(move)

    def picture(self, viewer: int | None = None) -> str:
        stakes = [1 + bool({"bet", "call"} & set(self.bets[seat::2])) for seat in (0, 1)]
        return pictures.poker(self, viewer, self._seen_by(viewer), stakes, [self.bets])

    def _seen_by(self, viewer: int | None) -> list[str]:
        return [card if self._shows(n, viewer) else "?" for n, card in enumerate(self.cards)]

    def _shows(self, seat: int, viewer: int | None) -> bool:
        return viewer in (None, seat) or (self.is_over and "fold" not in self.bets)


def kuhn_poker() -> KuhnPoker:
    """Kuhn poker, of imperfect information: three cards, one each, an ante of 1, one bet of 1.

    Examples
    --------
    >>> from triadlib.games import classics
    >>> classics.kuhn_poker().play("J", "K", "bet").view(1)
    'K bet'
    """
    return KuhnPoker()
