"""The order of play: three rounds of four phases, and then the end (C1, C7, C11)."""

from triadlib.core import revisions
from triadlib.core.tuples import plus
from triadlib.games.cove.rules import harbour, market, town
from triadlib.games.cove.rules.board import ARRIVAL, MARKET, OVER, PRODUCTION, SCORING
from triadlib.games.cove.rules.draft import Draft, log_deed
from triadlib.games.cove.rules.hooks import Piece
from triadlib.games.cove.rules.pieces import PIERS, ROUNDS, SPACES
from triadlib.games.cove.rules.steps import Menu, step

# The hooks that may wait among the pending steps, by the names that saved matches hold.
_HOOKS = {
    "setup": Piece.setup,
    "_arriving": Piece._boats_launched,
    "arrived": Piece.arrived,
    "scoring": Piece.scoring,
}


@step("moment")
def call_hook(game: Draft, stored_name: str) -> None:
    game._call(_HOOKS[stored_name])


@step("arrival")
def arrival(game: Draft) -> None:
    fleet = game._box.fleet
    game.phase = ARRIVAL
    game._then(harbour.launch_boats(fleet.left, fleet.right, fleet.two_seater), town.refill())
    game._then(call_hook("_arriving"), harbour.seat_arrivals(), call_hook("arrived"))


@step("production")
def production(game: Draft) -> None:
    game.phase, seat = PRODUCTION, game._in_order()[0]
    if game.merchants[seat].hour < game.market:
        game._call(Piece._turn_begins, seat)
        game._then(game._box.shops[seat]._turn(seat), production())
        return
    harbour.unload(game, game._at_sea())  # C7
    game.phase = MARKET
    game._say("The Market of round {} opens.", game.round)
    game._then(*[market.choose_sale(s, pier, False) for pier in PIERS for s in game._in_order()])
    game._then(market.pay_sponsors(), clean_up())


@step("clean_up")
def clean_up(game: Draft) -> None:
    for pier in PIERS:
        game._move_all(pier, "bag")
    game._call(Piece._cleaning_up)
    if game.round == ROUNDS:
        game.phase = SCORING
        game._then(*map(settle_up, range(len(game._box.players))), call_hook("scoring"), end_game())
        return
    game._discards = plus(game._discards, *filter(None, game.square))
    game.square = ("",) * SPACES
    game._marker_order = _stacked(game)
    game.merchants = tuple(merchant._replace(hour=1) for merchant in game.merchants)
    game.market = game._box.numbers["market marker"]
    game.round += 1
    game._say("Round {} begins.", game.round)
    game._call(Piece._markers_reset)
    game._then(arrival(), production())


def _stacked(game: Draft) -> tuple[int, ...]:
    """C11: the markers that passed the market marker go on top of those on it, in their order."""
    seats = game._in_order()
    if game._revision == revisions.FIRST:  # who was furthest back began
        return tuple(seats)
    passed = [seat for seat in seats if game.merchants[seat].hour > game.market]
    if passed:
        game._tell(passed[0], "passed the market marker, and so will begin the next round")
    return (*passed, *[seat for seat in seats if seat not in passed])


@step("last_call")
def settle_up(game: Draft, seat: int) -> Menu | None:
    menu = Menu(seat, "settle up before final scoring", "S1")
    game._call(Piece._add_moves, menu, "scoring", settle_up(seat))
    # Asked even if nothing can be paid for: not to ask would give the secret cards away.
    if menu.entries or menu.charges:
        menu.offer("done", log_deed(seat, "is ready for final scoring"))
    return menu


@step("end")
def end_game(game: Draft) -> None:
    game.phase = OVER
    game._say("The game is over.")
