"""The sentences below the prompt, which say what the choice at hand will cost and bring."""

from collections.abc import Callable
from typing import Any

from triadlib.games.cove.pictures import tips, wording
from triadlib.games.cove.rules import harbour, holdings, market, modules, phases, rogues, town
from triadlib.games.cove.rules.board import Board
from triadlib.games.cove.rules.hooks import Piece
from triadlib.games.cove.rules.pieces import BLACK_MARKET, is_rogue
from triadlib.games.cove.rules.steps import StepKind, kind_of


def guide(game: Board) -> str:
    """For the step that is asking. It reads nothing secret."""
    if not game._pending:
        return _final_scoring(game)
    said = _GUIDES.get(kind_of(game._pending[-1]), "")
    return said if isinstance(said, str) else said(game, *game._pending[-1][1:])


def _seating(game: Board, seat: int, figure: str) -> str:
    sides = dict.fromkeys(boat.side for boat in game._at_sea())
    fleets = [[boat for boat in game._at_sea() if boat.side == side] for side in sides]
    said = [
        f"{wording.boats(fleet).capitalize()} can reach {wording.reach(game, fleet[0])}."
        for fleet in fleets
    ]
    return " ".join([*said, "Whoever fills a boat docks it."])


def _docking(game: Board, seat: int, name: str) -> str:
    boat = game._boat(name)
    free = harbour.free_berths(game, boat.side)
    piers = " or ".join(f"the {wording.PIERS[pier]} ({tips.BUYS[pier]})" for pier in free)
    said = [f"It can reach {piers}."]
    if boat.side and len(free) == 1:
        others = [b for b in game._at_sea() if b.side == boat.side and b != boat]
        if others:
            said.append(f"Then {wording.boats(others)} must unload to the halls and the Lair.")
        if not harbour.free_berths(game, "left" if boat.side == "right" else "right"):
            hour = harbour.market_hour(game)
            said.append(f"The market marker moves to {hour}." * (hour < game.market))
    if any(map(is_rogue, game.at(name))) and type(game._box.rogue).docked != Piece.docked:
        said.append(game._box.rogue._text)
    return " ".join(filter(None, said))


def _drawing(game: Board, seat: int) -> str:
    costs = wording.festival_costs(game._box.tables)
    return f"A draw from the bag is free. To invite a guest from Dragon Island instead, {costs}."


def _recruiting(game: Board, seat: int) -> str:
    return (
        "Pay the cost below a card, and use its ability once. It then joins your staff, and its "
        f"icons count at the end. {tips.bonus(game, modules.HallsOfPlenty.name)}"
    )


def _assigning(game: Board, seat: int, card: str) -> str:
    replacing = " A card that is replaced is lost, with its icons." * any(
        game.merchants[seat].staff
    )
    return f"A filled space's ability is used whenever you activate staff.{replacing}"


def _selling(game: Board, seat: int, pier: str, has_sold: bool) -> str:
    if pier != BLACK_MARKET:
        return "What you do not sell, you keep."
    if has_sold:
        return "Further sales here draw no more corruption."
    return "Your first sale here draws a corruption card."


def _corruption(game: Board, *_: object) -> str:
    return (
        f"At the end, each corruption icon loses {game._box.numbers['corruption rate']} gold for "
        "each figure in the Lair."
    )


def _final_scoring(game: Board) -> str:
    numbers = game._box.numbers
    said = [
        f"Each faction icon earned {numbers['faction rate']} gold per adventurer in its hall, and "
        f"each corruption icon lost {numbers['corruption rate']} per figure in the Lair.",
        tips.bonus(game, modules.HallsOfPlenty.name),
        tips.bonus(game, modules.LairOfInfamy.name),
    ]
    return " ".join(filter(None, said))


# Each function takes the game, and then the arguments of its step.
_GUIDES: dict[StepKind[Any], str | Callable[..., str]] = {
    harbour.load_adventurer: _drawing,
    harbour.choose_boat: _seating,
    harbour.choose_pier: _docking,
    harbour.choose_unseating: "That frees a seat, and the figure may be drawn again.",
    holdings.gain_good: "A good earns the gold shown for each customer of its colour on the pier.",
    holdings.gain_shield: lambda game, *_: tips.shields(game),
    holdings.choose_discard: _corruption,
    market.choose_sale: _selling,
    modules.choose_festival_cost: "Then you seat the guest.",
    phases.settle_up: _corruption,
    rogues.assassinate: "It costs you nothing. A new card takes its place, and you seat the rogue.",
    rogues.choose_hall: "It stays in that hall, and you send an adventurer there back to the bag.",
    rogues.dismiss: "If you do, the customer goes back in the bag, and you draw a corruption card.",
    rogues.drown: "The customer leaves the game for good. The Kraken is back in the bag.",
    rogues.oust: "That figure goes back in the bag, and the doppelganger takes its place.",
    rogues.raid: "If you raid, you use a card's ability without paying its cost. The card goes "
    "under the deck.",
    town.recruit: _recruiting,
    town.choose_space: _assigning,
    town.choose_staff_ability: "An empty space's ability may be used too.",
}
