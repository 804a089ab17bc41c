"""Games with a `view` and nothing more, as a designer first writes them."""

from dataclasses import dataclass, replace

import triadlib as tl


@dataclass(frozen=True)
class Bidding(tl.State):
    """Goofspiel, with its turn order written by hand."""

    cards: int = 3
    prizes: tuple = ()
    bids: tuple = ()
    players = ("Ann", "Bob")

    @property
    def to_move(self):
        return tl.CHANCE if len(self.bids) == 2 * len(self.prizes) else len(self.bids) % 2

    def moves(self):
        used = self.prizes if self.to_move == tl.CHANCE else self.bids[self.to_move :: 2]
        return [card for card in range(1, self.cards + 1) if card not in used]

    def after(self, move):
        if self.to_move == tl.CHANCE:
            return replace(self, prizes=(*self.prizes, move))
        return replace(self, bids=(*self.bids, move))

    def payoffs(self):
        rounds = zip(self.prizes, self.bids[::2], self.bids[1::2], strict=True)
        lead = sum(prize * ((a > b) - (a < b)) for prize, a, b in rounds)
        return lead, -lead

    def view(self, player):
        return self.prizes, self.bids[: len(self.bids) - (len(self.bids) % 2 and player)]


@dataclass(frozen=True)
class Guessing(tl.State):
    """Ann says anything about a biased die, and Bob is paid for guessing it."""

    said: tuple = ()
    players = ("Ann", "Bob")

    @property
    def to_move(self):
        return (tl.CHANCE, 0, 1, 0)[len(self.said)]

    def moves(self):
        return ([1, 2, 3], ["hm", "oh"], [1, 2, 3], [])[len(self.said)]

    def odds(self):
        return {1: 0.7, 2: 0.3, 3: 0}

    def after(self, move):
        return type(self)((*self.said, move))

    def payoffs(self):
        return (0, 1) if self.said[0] == self.said[2] else (1, 0)

    def view(self, player):
        return self.said[1:] if player else (self.said[0], *self.said[1:])
