"""Leduc poker: two rounds of betting, and a public card. The moves are OpenSpiel's."""

from dataclasses import dataclass
from random import Random

from triadlib import CHANCE, State
from triadlib.games.classics import pictures

DECK = ("J♠", "J♥", "Q♠", "Q♥", "K♠", "K♥")
RAISES = (2, 4)  # chips, in each round


@dataclass(frozen=True, slots=True)
class LeducPoker(State):
    cards: tuple[str, ...] = ()  # Ann's, Bob's, then the public one
    rounds: tuple[tuple[str, ...], ...] = ((),)  # the moves of each round so far
    players = ("Ann", "Bob")

    @property
    def to_move(self) -> int:
        if len(self.cards) < 2 or (len(self.cards) == 2 and self._called()):
            return CHANCE
        return len(self.rounds[-1]) % 2

    def moves(self) -> tuple[str, ...]:
        bets = self.rounds[-1]
        if self.to_move == CHANCE:
            return tuple(card for card in DECK if card not in self.cards)
        if self._called() or "fold" in bets:
            return ()
        return (("call", "raise"), ("fold", "call", "raise"), ("fold", "call"))[bets.count("raise")]

    def after(self, move: str) -> "LeducPoker":
        if move not in DECK:
            return LeducPoker(self.cards, (*self.rounds[:-1], (*self.rounds[-1], move)))
        rounds = (*self.rounds, ()) if len(self.cards) == 2 else self.rounds
        return LeducPoker((*self.cards, move), rounds)

    def payoffs(self) -> tuple[int, int]:
        if "fold" in self.rounds[-1]:
            sign = 1 if self.to_move == 0 else -1  # the other player has just folded
        else:
            ann, bob, public = ("JQK".index(card[0]) for card in self.cards)
            hands = (ann == public, ann), (bob == public, bob)  # a pair, or else the higher card
            sign = (hands[0] > hands[1]) - (hands[0] < hands[1])
        chips = sign * min(stakes(self))
        return (chips, -chips)

    def view(self, player: int) -> str:
        seen = self._seen_by(player)
        if len(seen) < 2:
            return " ".join(["dealing", *seen])
        words = [card for card in seen[:2] if card != "?"] + list(self.rounds[0])
        return " ".join([*words, "|", seen[2], *self.rounds[1]] if len(seen) > 2 else words)

    def resample(self, player: int, rng: Random) -> "LeducPoker":
        seen = {n: card for n, card in enumerate(self.cards) if self._shows(n, player)}
        unseen = [card for card in DECK if card not in seen.values()]
        cards = tuple(seen.get(n) or rng.choice(unseen) for n in range(len(self.cards)))
        return LeducPoker(cards, self.rounds)

    def describe(self, move: str, viewer: int | None = None) -> str:
        if move in DECK:
            seat = len(self.cards)
            receiver = (*self.players, "the table")[seat]
            return f"{move if self._shows(seat, viewer) else 'a card'} to {receiver}"
        return spoken(move, self.rounds[-1])

    def label(self, move: str) -> str:
        return self.describe(move)

    def parse(self, text: str) -> str:
        words = {card.lower().replace("♠", "s").replace("♥", "h"): card for card in DECK}
        words |= {spoken(move, self.rounds[-1]): move for move in ("call", "raise")}
        return words.get(text.strip().lower()) or State.parse(self, text)

    def picture(self, viewer: int | None = None) -> str:
        said = [[spoken(move, bets[:n]) for n, move in enumerate(bets)] for bets in self.rounds]
        return pictures.poker(self, viewer, self._seen_by(viewer), stakes(self), said)

    def _called(self) -> bool:
        return len(self.rounds[-1]) > 1 and self.rounds[-1][-1] == "call"

    def _seen_by(self, viewer: int | None) -> list[str]:
        return [card if self._shows(n, viewer) else "?" for n, card in enumerate(self.cards)]

    def _shows(self, seat: int, viewer: int | None) -> bool:
        showdown = len(self.cards) == 3 and self._called()
        return viewer in (None, seat) or seat == 2 or showdown


def spoken(move: str, earlier: tuple[str, ...]) -> str:
    """With nothing to call, players say "check" and "bet"."""
    return move if "raise" in earlier else {"call": "check", "raise": "bet"}[move]


def stakes(state: LeducPoker) -> list[int]:
    """The chips that each player has put in."""
    chips = [1, 1]
    for size, bets in zip(RAISES, state.rounds, strict=False):
        for turn, move in enumerate(bets):
            if move != "fold":
                chips[turn % 2] = max(chips) + (size if move == "raise" else 0)
    return chips


def leduc_poker() -> LeducPoker:
    """Leduc poker: six cards, an ante of 1, and at most two raises a round, of 2 and then of 4."""
    return LeducPoker()
