"""A bill that can be changed piece by piece, to ask "what if?"."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol, TypeAlias, runtime_checkable

from triadlib.core.words import clipped, listed
from triadlib.payments.bill import Bill
from triadlib.payments.parts import (
    ANY,
    Choice,
    Discount,
    Part,
    Source,
    Substitution,
    Typed,
    amounts,
    options,
)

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
            sides, name = _sides(part), _title(part)
            is_heap = isinstance(part, Source) and part.count is not None  # has a dial of its own
            while name in catalogue and (is_heap or catalogue[name] != sides):
                name += "′"
            catalogue[name] = sides
            hand.append((name, next(side for side, parts in sides.items() if parts == [part])))
        for resource in (*cls(bill, catalogue, hand).resources(), ANY):
            extra = Source(f"extra-{resource}", [resource])
            catalogue.setdefault(f"extra {resource}", _sides(extra))
        return cls(bill, catalogue, hand)

    def resources(self) -> list[str]:
        parts = [p for sides in self.catalogue.values() for side in sides.values() for p in side]
        given = [unit for p in parts if isinstance(p, Source) for unit in p.gives]
        arrows = [arrow for p in parts if isinstance(p, Substitution) for arrow in p._arrows()]
        traded = [unit for have, need in arrows for unit in (*have, need)]
        return sorted({*options([*self.bill.price, *given, *traded])} - {ANY})

    def count(self, piece: str) -> int | None:
        """How many tokens it has, if it is a heap."""
        return next((source.count for source in self._sources(piece)), None)

    def effects(self, piece: str, side: str) -> str:
        return " ".join(map(_in_words, self.catalogue[piece][side])) or "It does nothing."

    def warnings(self, spent: Sequence[str]) -> list[str]:
        return [f"⚠ {name} {self.if_spent[name]}" for name in spent if name in self.if_spent]

    def recounted(self, piece: str, count: int) -> Sandbox:
        (heap,) = self._sources(piece)
        catalogue = {**self.catalogue, piece: _sides(replace(heap, count=count))}
        return replace(self, catalogue=catalogue)._with(self.hand)

    def add(self, piece: str) -> Sandbox:
        """To a heap that is in the hand, it adds one token."""
        if (count := self.count(piece)) is not None and piece in dict(self.hand):
            return self.recounted(piece, count + 1)
        return self._with([*self.hand, (piece, next(iter(self.catalogue[piece])))])

    def remove(self, place: int) -> Sandbox:
        return self._with([*self.hand[:place], *self.hand[place + 1 :]])

    def turn(self, place: int) -> Sandbox:
        piece, side = self.hand[place]
        other = next(name for name in self.catalogue[piece] if name != side)
        return self._with([*self.hand[:place], (piece, other), *self.hand[place + 1 :]])

    def priced(self, price: Typed) -> Sandbox:
        return self._with(self.hand, price)

    def _sources(self, piece: str) -> list[Source]:
        first_side = next(iter(self.catalogue.get(piece, {}).values()), ())
        return [part for part in first_side if isinstance(part, Source)]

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
        spent, kept = (replace(part, spent=side) for side in (True, False))
        return {"spent": [spent], "kept": [kept]}
    return {"on": [part], "off": []}


def _title(part: Part) -> str:
    """Its name, with its terms if it is a choice or a trade of several for one."""
    if isinstance(part, Source) and any(isinstance(unit, Choice) for unit in part.gives):
        return f"{part.name} ({clipped(listed(part.gives), 40)})"
    if isinstance(part, Substitution) and not part._is_plain:
        return f"{part.name} ({clipped(_in_words(part).removesuffix('.'), 40)})"
    return part.name


def _in_words(part: Part) -> str:
    if isinstance(part, Source):
        gives = "Gives" if part.count is None else "Each gives"
        return f"{gives} {amounts(part.gives)}, and is {'spent' if part.spent else 'kept'}."
    if isinstance(part, Substitution):
        have = amounts(part.have) if isinstance(part.have, tuple) else part.have
        return f"{have} {'⇄' if part.both_ways else '→'} {part.need}."
    return "Lowers the price."
