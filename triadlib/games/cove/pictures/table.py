"""The board as one player sees it: the sea, the piers, the town and the merchants."""

from functools import lru_cache

from triadlib.core.markup import Html, tag
from triadlib.core.state import CHANCE
from triadlib.core.words import counted, listed
from triadlib.games.cove.pictures import prompts, symbols, tips, wording
from triadlib.games.cove.pictures.clicks import Clicks
from triadlib.games.cove.pictures.symbols import clickable
from triadlib.games.cove.rules import effects, harbour, market, peddler, pieces, scoring
from triadlib.games.cove.rules.board import Board
from triadlib.games.cove.rules.box import Box
from triadlib.games.cove.rules.pieces import HALLS, PIERS, SPACES, Boat, heads, spoken
from triadlib.games.cove.rules.steps import Menu, kind_of

_TAKES = {
    pieces.BAZAAR: "large goods",
    pieces.PLAZA: "small goods",
    pieces.BLACK_MARKET: ["any, +", symbols.card_back()],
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
        _merchant(game, seat, viewer, seat == mover, click if seat == mover else click.tips_only())
        for seat in range(len(game.merchants))
    ]
    cove = tag("div.cove", board, strip, prompts.tip_line(click))
    return symbols.styled(
        tag("div.table", cove, tag("div.merchants", merchants), _rules(game._box))
    )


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
    bag = clickable(
        "div.bag",
        tag("b", f"Bag of {len(game.at('bag'))}"),
        tag("div.crowd", symbols.crowd(game.at("bag"), most=0)),
        **click(harbour.FROM_THE_BAG, tip=tips.BAG),
    )
    return tag("div.sea", left, tag("div.middle", _island(game, click), bag, middle), right)


def _island(game: Board, click: Clicks) -> Html:
    if "festival" not in game._box.contents.modules:
        return tag("div.island", tag("b", "Dragon Island"))
    costs = [
        tag("span.lure", symbols.cost(row.price, row.gold), symbols.effect(row.effect))
        for row in game._box.tables._festival.values()
    ]
    return tag(
        "div.island",
        tag("div.crowd", _figures(game, "island", click, 8)),
        tag("div.lures", tag("b", "Dragon Island:"), costs),
        **click(tip=tips.island(game)),
    )


def _boat(game: Board, boat: Boat, click: Clicks) -> Html:
    number = wording.number(boat)
    if boat.place != pieces.AT_SEA:
        docked = boat.place != pieces.UNLOADED
        where = f"at the {wording.PIERS[boat.place]}" if docked else "unloaded"
        return tag("div.boat.gone", tag("div.seats", where), tag("div.hull", number))
    piers = harbour.free_berths(game, boat.side)
    reach = " or ".join(pier.title() for pier in piers) if boat.side else "any pier"
    seats = [_figures(game, boat.name, click), [tag("span.free")] * game._free_seats(boat)]
    aboard = listed(map(spoken, game.at(boat.name)))
    return clickable(
        "div.boat",
        tag("div.seats", seats),
        tag("div.hull", number, tag("span.reach", f" → {reach}")),
        aria_label=f"{boat.name}: {aboard}. It can reach {wording.reach(game, boat)}.",
        **click(f"seat {boat.name}", tip=tips.boat(game, boat), marks=piers),
    )


def _pier(game: Board, pier: str, click: Clicks) -> Html:
    goods = pieces.GOODS if game._box.contraband else pieces.WARES
    prices = [(good, gold) for good in goods if (gold := market.offered(game, good, pier))]
    selling = any(kind_of(s) is market.choose_sale and s[2] == pier for s in game._pending[-1:])
    hulls = [tag("span.hull", wording.number(boat)) for boat in game.boats if boat.place == pier]
    coming = [boat for boat in game._at_sea() if pier in harbour.free_berths(game, boat.side)]
    return clickable(
        f"div.pier.{'open' if selling else ''}",
        tag("div.sign", tag("b", wording.PIERS[pier]), tag("span.aside", _TAKES[pier])),
        tag("div.crowd", tag("div.docked", hulls), _figures(game, pier, click)),
        tag("div.prices", [tag("span", symbols.good(good), gold) for good, gold in prices]),
        tag("div.berths", f"open to {wording.boats(coming)}") if coming else None,
        data_piece=pier,
        **click(f"dock {pier}", tip=tips.pier(pier)),
    )


def _town(game: Board, click: Clicks) -> Html:
    halls = [
        clickable(
            f"div.hall.of-{colour}",
            tag("div.sign", tag("b", place.capitalize()), heads(game.at(place))),
            tag("div.crowd", _figures(game, place, click, 4)),
            **click(f"enter {place}", f"shield {place}", tip=tips.hall(game, colour)),
        )
        for colour, place in (*HALLS.items(), ("grey", "lair"))
    ]
    square = [_for_hire(game, place, click) for place in range(SPACES)]
    streets = tag("div.streets", tag("div.halls", halls), tag("div.square", square))
    return tag("div.town", symbols.clock(game, **click(tip=tips.clock(game))), streets)


def _for_hire(game: Board, place: int, click: Clicks) -> Html:
    tables, card = game._box.tables, game.square[place]
    cost = tables._square[place]
    hires = [f"{verb} {place + 1}" for verb in ("hire", "raid", "assassinate")]
    begins = _recruiting(game, click) if card else []
    tip = card and tips.townsfolk(game, place)
    if any(map(click.ways, begins)):
        tip += " A click begins recruiting, and the next hires."
    return clickable(
        "div.place",
        symbols.townsfolk(tables._townsfolk[card]) if card else tag("div.card.empty"),
        tag("div.cost", f"{cost.hours} h", [symbols.card_back()] * cost.corruption),
        **click(*hires, *begins, otherwise=hires[0], tip=tip),
    )


def _recruiting(game: Board, click: Clicks) -> list[str]:
    """The actions that begin with recruiting, whatever the shop calls them, the legal first."""
    actions = prompts.actions(game, click)
    names = [action.name for action in actions if effects.parts(action.effect)[:1] == ["recruit"]]
    return sorted(names, key=lambda name: not click.ways(name))


def _merchant(game: Board, seat: int, viewer: int | None, moving: bool, click: Clicks) -> Html:
    merchant = game.merchants[seat]
    goods = [
        symbols.good(good, data_piece=good if moving else None, **sale)
        for good in merchant.goods
        for sale in [click(f"sell {good}", tip=tips.good(game, good))]
    ]
    final = not game._pending and f"final score {scoring.totals(game)[seat]}"
    card = game.is_peddler(seat) and not final and game.recall(peddler.CARD)
    turned = f"“{card}”, icon {peddler.location(game)}"
    shields = map(symbols.shield, merchant.shields)
    return tag(
        f"div.merchant.{'moving' * moving}",
        tag(
            "div.head",
            tag(f"span.token.seat{seat}", symbols.token(game, seat)),
            tag("b.name", game._box.names[seat]),
            symbols.coin(merchant.gold),
            tag("span.aside", final or f"hour {merchant.hour}"),
            tag("span.aside", turned, **click(tip=tips.PEDDLER)) if card else None,
            tag("span.shields", shields, **click(tip=tips.shields(game))),
        ),
        tag("div.stall", goods or tag("span.aside", "no goods"), _hand(game, seat, viewer, click)),
        tag("div.staff", [_space(game, seat, space, click) for space in range(SPACES)]),
    )


def _hand(game: Board, seat: int, viewer: int | None, click: Clicks) -> Html:
    cards = game.merchants[seat].corruption
    if game._hides(seat, viewer):
        backs = [symbols.card_back(), f"×{len(cards)}"] if cards else None
        tip = f"{counted(len(cards), 'corruption card')}, secret until the end."
        return tag("div.secrets", backs, **click(tip=tip))
    shown = [
        clickable(
            "span.vice",
            symbols.corruption_card(game._box.tables._corruption[name]),
            f"×{cards.count(name)}" if cards.count(name) > 1 else None,
            **click(f"discard {name}", f"pay off {name}", tip=tips.corruption_card(game, name)),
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
        **click(f"assign {space + 1}", f"use {space + 1}", tip=tips.space(game, seat, space)),
    )


@lru_cache(maxsize=20)
def _rules(box: Box) -> Html:
    own, scenario = box.tables._own, box.scenario
    cards = f"Your own {listed(own)} table{'s' * bool(own[1:])}" if own else "Stand-in cards"
    modules = [piece for piece in box.pieces if piece.name in box.contents.modules]
    texts = {pack: wording.pack(pack, box.tables) for pack in box.contents.packs}
    texts |= {f"{m.name} ({m._rule})": wording.module(m, box.tables) for m in modules}
    goal = scenario and f"Goal: {listed(scenario.goal)}. {scenario.changed()}"
    return tag(
        "div.rules",
        scenario and tag("p", tag("b", f"{scenario.title}. "), goal),
        tag("p", tag("b", f"✕ {spoken(box.rogue.name).capitalize()}. "), box.rogue._text),
        tag(
            "details",
            tag("summary.aside", f"{cards}. The signs, packs and modules, and what is ours"),
            symbols.key(),
            [tag("p", tag("b", f"{name}. "), text) for name, text in texts.items()],
            tag("p", _ORIGINS),
        ),
    )
