"""Laying out a new game (C2, C12, S16)."""

from collections.abc import Callable

from triadlib.core.tuples import minus
from triadlib.games.cove.rules import phases
from triadlib.games.cove.rules.board import Board
from triadlib.games.cove.rules.box import Box
from triadlib.games.cove.rules.draft import Draft, do_effect
from triadlib.games.cove.rules.pieces import GREY, HALLS, PLACES, Merchant, Names


def opening(box: Box) -> Draft:
    """The table as it is laid out, with the whole game still to be done."""
    game = Draft(_laid_out(box))
    start = do_effect(0, box.scenario.start if box.scenario else "")
    game._then(phases.call_hook("setup"), phases.arrival(), start, phases.production())
    return game


def _laid_out(box: Box) -> Board:
    figures = {"bag": box.bag, "lair": (GREY,) * box.lair}
    figures |= {hall: (colour,) for colour, hall in HALLS.items()}  # C2
    deck = tuple(sorted(card for pack in box.contents.packs for card in box.tables._pack(pack)))
    first = _admitted(box, box.contents.first_merchant)
    return Board(
        merchants=(first, *[Merchant()] * (len(box.names) - 1)),
        market=box.numbers["market marker"],
        _box=box,
        _figures=tuple(figures.get(place, ()) for place in PLACES),
        _marker_order=tuple(range(len(box.names))),
        _unseen_cards=minus(deck, *_as_far_as(first.staff, deck.count)),
    )


def _admitted(box: Box, first_merchant: Merchant) -> Merchant:
    """A merchant who carries over keeps only such goods and cards as this game has."""

    def supply(good: str) -> int:
        return box.numbers.get(f"{good.partition('-')[0]} supply", box.contraband)

    return first_merchant._replace(
        goods=_as_far_as(first_merchant.goods, supply),
        corruption=_as_far_as(first_merchant.corruption, box.corruption.count),
        staff=tuple(card if card in box.tables._townsfolk else "" for card in first_merchant.staff),
    )


def _as_far_as(names: Names, most: Callable[[str], int]) -> Names:
    return tuple(name for n, name in enumerate(names) if names[:n].count(name) < most(name))
