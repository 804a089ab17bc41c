"""`tl.textbook.alternating_offers` as rules, for a pie whose tree is too large to type out."""

from dataclasses import dataclass, replace
from fractions import Fraction

from triadlib.core.state import Move, State


@dataclass(frozen=True)
class AlternatingOffers(State):
    """It forgets rejected offers, so that equal subgames are equal states."""

    pie: int
    rounds: int
    discount: Fraction
    rejected: int = 0  # how many offers
    offer: int | None = None
    accepted: bool = False
    players = ("Ann", "Bob")

    @property
    def to_move(self) -> int:
        return (self.rejected + (self.offer is not None)) % 2

    def moves(self) -> list[Move]:
        if self.accepted or self.rejected == self.rounds:
            return []
        return list(range(self.pie + 1)) if self.offer is None else ["Accept", "Reject"]

    def after(self, move: Move) -> "AlternatingOffers":
        if isinstance(move, int):
            return replace(self, offer=move)
        if move == "Accept":
            return replace(self, accepted=True)
        return replace(self, rejected=self.rejected + 1, offer=None)

    def payoffs(self) -> tuple[Fraction, ...]:
        coins = (0, 0) if self.offer is None else (self.pie - self.offer, self.offer)
        split = coins[::-1] if self.rejected % 2 else coins
        return tuple(share * self.discount**self.rejected for share in split)
