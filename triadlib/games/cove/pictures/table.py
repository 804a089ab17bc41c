"""The board as one player sees it: the sea, the piers, the town and the merchants."""

from functools import lru_cache

from triadlib.core.markup import Html, tag
from triadlib.core.state import CHANCE
from triadlib.core.words import counted, listed
from triadlib.games.cove.pictures import prompts, symbols
from triadlib.games.cove.pictures.clicks import Clicks
from triadlib.games.cove.pictures.symbols import clickable
from triadlib.games.cove.rules import market, peddler, pieces, scoring
from triadlib.games.cove.rules.board import Board
from triadlib.games.cove.rules.box import Box
from triadlib.games.cove.rules.pieces import HALLS, PIERS, SPACES, Boat, heads, spoken
from triadlib.games.cove.rules.steps import Menu, kind_of

_SIGNS = {
    pieces.BAZAAR: ("Bazaar", "large goods"),
    pieces.PLAZA: ("Grand Plaza", "small goods"),
    pieces.BLACK_MARKET: ("Black Market", ["any, +", symbols.card_back()]),
}
_ORIGINS = (
    "Printed in The Secret Stash: the rogue cards but Criminals, the modules, and the abilities "
    "of its four packs. Reported in reviews: the base game's rounds, clock, boats and piers. "
    "Ours: the values of goods, the marks, the shop, the cards, the Peddler's deck and the "
    "scenarios. cove.write_tables exports those, for an owner to replace."
)


def draw(game: Board, menu: Menu | None, viewer: int | None) -> Html:
    """Without a menu, the game is over."""
    mover = menu.seat if menu else None
    # The moves on offer may tell what the mover holds, so only the mover is shown them.
    click = Clicks(menu if mover != CHANCE and viewer in (None, mover) else None)
    piers = tag("div.piers", [_pier(game, pier, click) for pier in PIERS])
    board = [_sea(game, click), piers, _town(game, click)]
    strip = prompts.strip(game, menu, click)  # after the board, whose moves it does not repeat
    merchants = [
        _merchant(game, seat, viewer, seat == mover, click if seat == mover else Clicks(None))
        for seat in range(len(game.merchants))
    ]
    parts = [board, strip, tag("div.merchants", merchants), _rules(game._box)]
    return symbols.styled(tag("div.table", parts))


def _figures(game: Board, place: str, click: Clicks, most: int = 6) -> list[object]:
    verbs = ("unseat", "drown", "dismiss", "invite", "oust")
    return symbols.crowd(
        game.at(place), lambda name: click(*[f"{v} {name} from {place}" for v in verbs]), most
    )


def _sea(game: Board, click: Clicks) -> Html:
    left, middle, right = (
        tag(f"div.fleet.{side}", [_boat(game, b, click) for b in game.boats if b.side == side])
        for side in ("left", "", "right")
    )
    guests = tag("div.crowd", _figures(game, "island", click, 8))
    festive = "festival" in game._box.contents.modules
    island = tag("div.island", guests if festive else None, tag("b", "Dragon Island"))
    bag = clickable(
        "div.bag",
        tag("b", f"Bag of {len(game.at('bag'))}"),
        tag("div.crowd", symbols.crowd(game.at("bag"), most=0)),
        title="What is in the bag. cove.draw_odds gives the odds of the next draws.",
        **click("draw from the bag"),
    )
    return tag("div.sea", left, tag("div.middle", island, bag, middle), right)


def _boat(game: Board, boat: Boat, click: Clicks) -> Html:
    hull = tag("div.hull", boat.name.split()[1])
    if boat.place != pieces.AT_SEA:
        where = "unloaded" if boat.place == pieces.UNLOADED else f"at the {boat.place}"
        return tag("div.boat.gone", tag("div.seats", where), hull)
    seats = [_figures(game, boat.name, click), [tag("span.free")] * game._free_seats(boat)]
    label = f"{boat.name}: {listed(map(spoken, game.at(boat.name)))}"
    return clickable(
        "div.boat", tag("div.seats", seats), hull, aria_label=label, **click(f"seat {boat.name}")
    )


def _pier(game: Board, pier: str, click: Clicks) -> Html:
    name, takes = _SIGNS[pier]
    goods = pieces.GOODS if game._box.contraband else pieces.WARES
    prices = [(good, gold) for good in goods if (gold := market.offered(game, good, pier))]
    selling = any(kind_of(s) is market.choose_sale and s[2] == pier for s in game._pending[-1:])
    hulls = [tag("span.hull", boat.name.split()[1]) for boat in game.boats if boat.place == pier]
    return clickable(
        f"div.pier.{'open' if selling else ''}",
        tag("div.sign", tag("b", name), tag("span.aside", takes)),
        tag("div.crowd", tag("div.docked", hulls), _figures(game, pier, click)),
        tag("div.prices", [tag("span", symbols.good(good), gold) for good, gold in prices]),
        **click(f"dock {pier}"),
    )


def _town(game: Board, click: Clicks) -> Html:
    halls = [
        clickable(
            f"div.hall.of-{colour}",
            tag("div.sign", tag("b", place.capitalize()), heads(game.at(place))),
            tag("div.crowd", _figures(game, place, click, 4)),
            **click(f"enter {place}", f"shield {place}"),
        )
        for colour, place in (*HALLS.items(), ("grey", "lair"))
    ]
    square = [_for_hire(game, place, click) for place in range(SPACES)]
    streets = tag("div.streets", tag("div.halls", halls), tag("div.square", square))
    return tag("div.town", symbols.clock(game), streets)


def _for_hire(game: Board, place: int, click: Clicks) -> Html:
    tables, card = game._box.tables, game.square[place]
    cost = tables._square[place]
    hires = [f"{verb} {place + 1}" for verb in ("hire", "raid", "assassinate")]
    return clickable(
        "div.place",
        symbols.townsfolk(tables._townsfolk[card]) if card else tag("div.card.empty"),
        tag("div.cost", f"{cost.hours} h", [symbols.card_back()] * cost.corruption),
        **click(*hires, otherwise=hires[0]),
    )


def _merchant(game: Board, seat: int, viewer: int | None, moving: bool, click: Clicks) -> Html:
    merchant = game.merchants[seat]
    goods = [
        symbols.good(good, data_piece=good if moving else None, **click(f"sell {good}"))
        for good in merchant.goods
    ]
    final = not game._pending and f"final score {scoring.totals(game)[seat]}"
    card = game.is_peddler(seat) and not final and game.recall(peddler.CARD)
    return tag(
        f"div.merchant.{'moving' * moving}",
        tag(
            "div.head",
            tag(f"span.token.seat{seat}", symbols.token(game, seat)),
            tag("b.name", game._box.names[seat]),
            symbols.coin(merchant.gold),
            tag("span.aside", final or f"hour {merchant.hour}"),
            tag("span.aside", f"“{card}”, icon {peddler.location(game)}") if card else None,
            tag("span.shields", map(symbols.shield, merchant.shields)),
        ),
        tag("div.stall", goods or tag("span.aside", "no goods"), _hand(game, seat, viewer, click)),
        tag("div.staff", [_space(game, seat, space, click) for space in range(SPACES)]),
    )


def _hand(game: Board, seat: int, viewer: int | None, click: Clicks) -> Html:
    cards = game.merchants[seat].corruption
    if game._hides(seat, viewer):
        backs = [symbols.card_back(), f"×{len(cards)}"] if cards else None
        return tag("div.secrets", backs, title=counted(len(cards), "secret corruption card"))
    shown = [
        clickable(
            "span.vice",
            symbols.corruption_card(game._box.tables._corruption[name]),
            f"×{cards.count(name)}" if cards.count(name) > 1 else None,
            title=f"{name}, a secret corruption card",
            **click(f"discard {name}", f"pay off {name}"),
        )
        for name in dict.fromkeys(cards)
    ]
    return tag("div.secrets", shown)


def _space(game: Board, seat: int, space: int, click: Clicks) -> Html:
    box, name = game._box, game.merchants[seat].staff[space]
    return clickable(
        f"div.space.{'filled' if name else ''}",
        None if game.is_peddler(seat) else symbols.effect(box.staff[seat][space], box.own_verbs),
        tag("span.who", spoken(name)),
        tag("div.icons", map(symbols.icon, box.tables._townsfolk[name].icons if name else ())),
        aria_label=f"Staff space {space + 1}: {name or 'empty'}",
        **click(f"assign {space + 1}", f"use {space + 1}"),
    )


@lru_cache(maxsize=20)
def _rules(box: Box) -> Html:
    own, scenario = box.tables._own, box.scenario
    cards = f"Your own {listed(own)} table{'s' * bool(own[1:])}" if own else "Stand-in cards"
    modules = [piece for piece in box.pieces if piece.name in box.contents.modules]
    goal = scenario and f"Goal: {listed(scenario.goal)}. {scenario.changed()}"
    return tag(
        "div.rules",
        scenario and tag("p", tag("b", f"{scenario.title}. "), goal),
        tag("p", tag("b", f"✕ {spoken(box.rogue.name).capitalize()}. "), box.rogue._text),
        tag(
            "details",
            tag("summary.aside", f"{cards}. The signs, and what is printed, reported or ours"),
            symbols.key(),
            tag("p", f"Townsfolk: {listed(box.contents.packs)}."),
            [tag("p", tag("b", f"{m.name} ({m._rule}). "), m._text) for m in modules],
            tag("p", _ORIGINS),
        ),
    )
