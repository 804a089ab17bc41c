"""A bill that can be changed piece by piece, to ask "what if?"."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol, TypeAlias, runtime_checkable

from triadlib.payments.bill import Bill
from triadlib.payments.parts import ANY, Discount, Part, Source, Substitution, Typed, amounts

Sides: TypeAlias = Mapping[str, Sequence[Part]]  # what a piece adds, by the side that is up
Held: TypeAlias = tuple[str, str]  # a piece, and its side


@dataclass(frozen=True)
class Sandbox:
    """Each change gives a new sandbox, or raises and leaves this one as it was."""

    bill: Bill
    catalogue: Mapping[str, Sides]
    hand: Sequence[Held]
    discounts: bool = True  # whether they apply to this kind of price
    if_spent: Mapping[str, str] = field(default_factory=dict)  # a warning on spending a piece

    @classmethod
    def around(cls, bill: Bill) -> Sandbox:
        """A plain bill's own parts are its pieces, with a one-unit source of each resource."""
        catalogue: dict[str, Sides] = {}
        hand = []
        for part in bill.parts:
            sides, name = _sides(part), part.name
            while catalogue.setdefault(name, sides) != sides:
                name += "′"
            hand.append((name, next(side for side, parts in sides.items() if parts == [part])))
        for resource in (*cls(bill, catalogue, hand).resources(), ANY):
            extra = Source(f"extra-{resource}", [resource])
            catalogue.setdefault(f"extra {resource}", _sides(extra))
        return cls(bill, catalogue, hand)

    def resources(self) -> list[str]:
        parts = [p for sides in self.catalogue.values() for side in sides.values() for p in side]
        given = [unit for p in parts if isinstance(p, Source) for unit in p.gives]
        traded = [unit for p in parts if isinstance(p, Substitution) for unit in (p.have, p.need)]
        return sorted({*self.bill.price, *given, *traded} - {ANY})

    def effects(self, piece: str, side: str) -> str:
        return " ".join(map(_in_words, self.catalogue[piece][side])) or "It does nothing."

    def warnings(self, spent: Sequence[str]) -> list[str]:
        return [f"⚠ {name} {self.if_spent[name]}" for name in spent if name in self.if_spent]

    def add(self, piece: str) -> Sandbox:
        return self._with([*self.hand, (piece, next(iter(self.catalogue[piece])))])

    def remove(self, place: int) -> Sandbox:
        return self._with([*self.hand[:place], *self.hand[place + 1 :]])

    def turn(self, place: int) -> Sandbox:
        piece, side = self.hand[place]
        other = next(name for name in self.catalogue[piece] if name != side)
        return self._with([*self.hand[:place], (piece, other), *self.hand[place + 1 :]])

    def priced(self, price: Typed) -> Sandbox:
        return self._with(self.hand, price)

    def _with(self, hand: Sequence[Held], price: Typed | None = None) -> Sandbox:
        parts = [part for piece, side in hand for part in self.catalogue[piece][side]]
        bill = Bill(
            self.bill.price if price is None else price,
            [part for part in parts if self.discounts or not isinstance(part, Discount)],
            chains=self.bill._chains,
            wasteful=self.bill._wasteful,
        )
        bill.ways()  # a bill past the limits is refused here, not when it is drawn
        return replace(self, bill=bill, hand=hand)


@runtime_checkable
class ExplainsBills(Protocol):
    """A state that can say more of its `bills()` than their parts do."""

    def _sandbox(self, action: str) -> Sandbox:
        """One of the bills, in the game's own pieces."""

    def _remedies(self, action: str) -> list[str]:
        """Sentences on what would make one of the bills payable."""

    def _within_reach(self, move: str) -> tuple[str, ...]:
        """The actions that the mover could afford on their next turn, after this move."""


def sandbox_for(state: object, action: str, bill: Bill) -> Sandbox:
    return state._sandbox(action) if isinstance(state, ExplainsBills) else Sandbox.around(bill)


def _sides(part: Part) -> Sides:
    if isinstance(part, Source):
        spent, kept = (Source(part.name, part.gives, spent=side) for side in (True, False))
        return {"spent": [spent], "kept": [kept]}
    return {"on": [part], "off": []}


def _in_words(part: Part) -> str:
    if isinstance(part, Source):
        return f"Gives {amounts(part.gives)}, and is {'spent' if part.spent else 'kept'}."
    if isinstance(part, Substitution):
        return f"{part.have} {'⇄' if part.both_ways else '→'} {part.need}."
    return "Lowers the price."
