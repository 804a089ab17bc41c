"""A few words on what a move does, where its text is only a number or leaves something out."""

from collections.abc import Callable

from triadlib.games.cove.rules import (
    challenges,
    harbour,
    holdings,
    market,
    modules,
    peddler,
    phases,
    rogues,
    town,
)
from triadlib.games.cove.rules.board import Board
from triadlib.games.cove.rules.pieces import spoken
from triadlib.games.cove.rules.steps import StepKind, kind_of

LONGEST = 32  # letters. Where a user's table makes a label longer, the move's text will do.


def label(game: Board, move: str) -> str:
    """The move must be legal."""
    asked = game._pending[-1]
    verb, _, rest = move.partition(" ")
    words = _LABELS.get((kind_of(asked), verb))
    said = words(game, rest, *asked[1:]) if words else move
    return said if len(said) <= LONGEST else move


def _effect(text: str) -> str:
    return " ".join("draw & seat" if word == "load" else word for word in text.split())


def _townsfolk(verb: str) -> Callable[..., str]:
    def words(game: Board, place: str, seat: int) -> str:
        card = game.square[int(place) - 1]
        return f"{verb} the {card}" + f" ({place})" * (game.square.count(card) > 1)

    return words


def _space(game: Board, space: str, seat: int, card: str) -> str:
    if holder := game.merchants[seat].staff[int(space) - 1]:
        return f"space {space}: replace the {holder}"
    return f"space {space}: {_effect(game._box.staff[seat][int(space) - 1])}"


def _ability(game: Board, space: str, seat: int, *_: object) -> str:
    return f"use {space}: {_effect(game._box.staff[seat][int(space) - 1])}"


def _sale(game: Board, good: str, seat: int, pier: str, has_sold: bool) -> str:
    goods = game.merchants[seat].goods if good == "all" else [good]
    return f"sell {spoken(good)} for {sum(market.offered(game, g, pier) for g in goods)} gold"


def _festival_cost(game: Board, rest: str, *_: object) -> str:
    name, _with, goods = rest.removeprefix("by ").partition(" with ")
    row = game._box.tables._festival[name]
    costs = filter(None, [spoken(goods), row.gold and f"{row.gold} gold", _effect(row.effect)])
    return f"pay by {name}: {' + '.join(map(str, costs)) or 'free'}"


def _peddler_card(game: Board, name: str) -> str:
    return f"{name}: {_effect(game._box.tables._peddler[name].effect).replace('gain ', '')}"


# By the step that asks and the move's first word. Each gets the rest, and the step's arguments.
_LABELS: dict[tuple[StepKind[...], str], Callable[..., str]] = {
    (town.recruit, "hire"): _townsfolk("hire"),
    (rogues.raid, "raid"): _townsfolk("raid"),
    (rogues.assassinate, "assassinate"): _townsfolk("assassinate"),
    (town.choose_space, "assign"): _space,
    (town.choose_staff_ability, "use"): _ability,
    (town.choose_staff_ability, "done"): lambda *_: "use no more staff",
    (market.choose_sale, "sell"): _sale,
    (market.choose_sale, "done"): lambda game, _, seat, pier, sold: f"done at the {pier}",
    (holdings.gain_shield, "shield"): lambda game, hall, *_: f"sponsor the {hall}",
    (harbour.choose_boat, "seat"): lambda game, boat, seat, who: f"seat {spoken(who)} in {boat}",
    (harbour.choose_pier, "dock"): lambda game, pier, seat, boat: f"dock {boat} at the {pier}",
    (rogues.raid, "decline"): lambda *_: "do not raid",
    (rogues.dismiss, "decline"): lambda *_: "dismiss nobody",
    (rogues.choose_hall, "enter"): lambda game, hall, *_: f"rogue joins the {hall}",
    (phases.settle_up, "done"): lambda *_: "go to final scoring",
    (modules.choose_festival_cost, "pay"): _festival_cost,
    (modules.turn_boat_card, "boats"): lambda game, card: f"boat card: {card}",
    (challenges.turn_challenge, "challenge"): lambda game, card: f"next challenge: {spoken(card)}",
    (peddler.turn_card, "peddler"): _peddler_card,
}
