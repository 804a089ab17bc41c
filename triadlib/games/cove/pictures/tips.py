"""What the tip line says of each thing on the board, when it is pointed at or has the focus."""

from triadlib.core import revisions
from triadlib.core.words import counted, listed
from triadlib.games.cove.pictures import wording
from triadlib.games.cove.rules import challenges, market, modules, pieces
from triadlib.games.cove.rules.board import Board
from triadlib.games.cove.rules.pieces import CONTRABAND, Boat, spoken
from triadlib.games.cove.rules.shops import Action, price_of

BAG = "The adventurers who may be drawn next. cove.draw_odds gives the odds."
CHALLENGE_MARKER = (
    "The hours count from the ★ to your marker. Our ruling: when yours goes back to 1 for a new "
    "round, the ★ moves with it, so the count runs on."
)
PEDDLER = (
    "The Peddler's last card. Its icon makes his choices: icon 3 is the third boat, pier, hall or "
    "card, or else the next that he may take."
)
BUYS = {
    pieces.BAZAAR: "large goods",
    pieces.PLAZA: "small goods",
    pieces.BLACK_MARKET: "any goods, for one corruption card",
}


def clock(game: Board) -> str:
    begins = "Whoever passes it begins the next round."
    if game._revision == revisions.FIRST:
        begins = "By this match's older rules, whoever is furthest back begins the next round."
    said = [
        "Whoever is furthest back takes the next action. For each blue mark that you pass, you "
        "draw an adventurer and seat it. The Market opens once all have reached the market marker.",
        begins,
        CHALLENGE_MARKER * bool(challenges.progress(game).deck),
    ]
    return " ".join(filter(None, said))


def boat(game: Board, boat: Boat) -> str:
    free = counted(game._free_seats(boat), "free seat")
    return (
        f"{boat.name.capitalize()} has {free}. Whoever fills it docks it at "
        f"{wording.reach(game, boat)}. If it never docks, it unloads to the halls and the Lair."
    )


def pier(name: str) -> str:
    return (
        f"The {wording.PIERS[name]} buys {BUYS[name]}. At the Market, a good earns its value for "
        "each customer of its colour here."
    )


def island(game: Board) -> str:
    costs = wording.festival_costs(game._box.tables)
    return f"Instead of a draw, you may seat one of these guests. For that, {costs}."


def hall(game: Board, colour: str) -> str:
    numbers = game._box.numbers
    if colour == pieces.GREY:
        return (
            f"At the end, each corruption icon loses {numbers['corruption rate']} gold for each "
            f"figure here. {bonus(game, modules.LairOfInfamy.name)}"
        )
    return (
        f"Per figure here, a {colour} shield earns {numbers['sponsorship rate']} gold each Market, "
        f"and a {colour} icon {numbers['faction rate']} at the end. "
        f"{bonus(game, modules.HallsOfPlenty.name)}"
    )


def bonus(game: Board, module: str) -> str:
    """A module's text, if it is in play."""
    in_play = module in game._box.contents.modules
    return f"{spoken(module).capitalize()}: {modules.MODULES[module]._text}" * in_play


def townsfolk(game: Board, place: int) -> str:
    tables = game._box.tables
    card, cost = tables._townsfolk[game.square[place]], tables._square[place]
    cards = [counted(cost.corruption, "corruption card")] * bool(cost.corruption)
    return (
        f"The {card.id}'s ability: {wording.effect(card.ability)}. To hire costs "
        f"{listed([counted(cost.hours, 'hour'), *cards])}, and brings {wording.icons(card.icons)}."
    )


def action(game: Board, seat: int, action: Action) -> str:
    hour, price = game.merchants[seat].hour, price_of(action.price)
    costs = [counted(action.hours, "hour")] * bool(action.hours) + [*map(wording.good, price)]
    marks = sum(hour < mark <= hour + action.hours for mark in game._box.marks)
    draws = f" You pass {counted(marks, 'mark')} on the clock, and each draws an adventurer."
    return (
        f"For {listed(costs) if costs else 'the cost below the card'}, "
        f"{wording.effect(action.effect, game._box.own_verbs)}."
        f"{draws if marks and game._at_sea() else ''}"
    )


def good(game: Board, name: str) -> str:
    buyer = "rogue" if name == CONTRABAND else f"{pieces.BUYER_OF[name]} customer"
    size = pieces.SIZE_OF[name]
    piers = [f"the {n}" for p, n in wording.PIERS.items() if market.REFUSED.get(p) != size]
    value = market.value_of(name, game._box.numbers)
    return f"{spoken(name).capitalize()}: {value} gold for each {buyer} at {listed(piers, 'or')}."


def corruption_card(game: Board, name: str) -> str:
    card = game._box.tables._corruption[name]
    price = f" To pay it off costs {wording.cost(card.price, card.gold)}." * (card.set == "new")
    return f"The corruption card “{name}” has {wording.icons(card.icons)}.{price}"


def shields(game: Board) -> str:
    rate = game._box.numbers["sponsorship rate"]
    return f"After each Market, a shield earns {rate} gold for each adventurer in its hall."


def space(game: Board, seat: int, space: int) -> str:
    box, name = game._box, game.merchants[seat].staff[space]
    held = name and f"holds the {name}, with {wording.icons(box.tables._townsfolk[name].icons)}"
    ability = f" Its ability: {wording.effect(box.staff[seat][space], box.own_verbs)}."
    return f"Staff space {space + 1} {held or 'is empty'}.{ability * (not game.is_peddler(seat))}"


def challenge(game: Board) -> str:
    """Of the active one."""
    card = game._box.tables._challenges[challenges.progress(game).deck[0]]
    return (
        f"To meet it takes no time: {'give up' if card.spends else 'show'} "
        f"{wording.cost(card.goods)}. After 0 to 6 hours it pays {listed(card.gold, 'or')} gold. "
        "At 7 it is set aside, as 1 corruption icon. Later it goes under the deck. "
        f"{CHALLENGE_MARKER}"
    )
