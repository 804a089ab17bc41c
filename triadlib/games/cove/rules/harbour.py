"""The bag and the boats: drawing, seating, docking and unloading (C3, C5 to C7, S7, S8)."""

from collections.abc import Callable, Iterable

from triadlib.core.tuples import replaced
from triadlib.games.cove.rules import pieces
from triadlib.games.cove.rules.board import Board
from triadlib.games.cove.rules.draft import Draft
from triadlib.games.cove.rules.hooks import Piece
from triadlib.games.cove.rules.pieces import AT_SEA, BERTHS, BOATS, HALLS, Boat, is_rogue, spoken
from triadlib.games.cove.rules.steps import Menu, Step, step

FROM_THE_BAG = "draw from the bag"


@step("launch")
def launch_boats(
    game: Draft, left: tuple[int, ...], right: tuple[int, ...], two_seater: bool
) -> None:
    sizes = [(n, "left") for n in left] + [(n, "right") for n in right] + [(2, "")] * two_seater
    game.boats = tuple(Boat(name, *size) for name, size in zip(BOATS, sizes, strict=False))


@step("embark")
def seat_arrivals(game: Draft) -> None:
    """C3: two to a boat. S7: none in the 2-seat boat. S8: with it, three to a 5-seat boat."""
    crowded = not game.boats[-1].side and not game._box.fleet.light
    for boat in game.boats:
        passengers = 0 if not boat.side else 3 if boat.seats == 5 and crowded else 2
        game._then(*[draw_into(boat.name, game._box.rogues_arrive, "C3")] * passengers)


@step("fill")
def draw_into(game: Draft, place: str, rogues: bool, rule: str) -> Menu:
    # To put a rogue back and draw again has the same odds as to draw among the customers.
    pool = tuple([figure for figure in game.at("bag") if rogues or not is_rogue(figure)])
    task = f"draw an adventurer for {_the(place)}"
    return Menu.draw(task, rule, "draw", pool, lambda figure: place_figure(figure, place))


@step("arrive")
def place_figure(game: Draft, figure: str, place: str) -> None:
    game.move(figure, "bag", place)
    game._say("A {} comes to {}.", figure_name(figure), _the(place))


@step("load")
def load_adventurer(game: Draft, seat: int) -> Menu | None:
    """C5: draw an adventurer, and seat it. With no boat at sea, nothing is drawn."""
    if not any(map(game._free_seats, game._at_sea())):
        return None
    menu = Menu(seat, "take an adventurer", "C5")
    empty = not game.at("bag") and "The bag is empty (C5)."
    menu.offer(FROM_THE_BAG, choose_bag(seat), draw_from_bag(seat), unless=empty)
    game._call(Piece._add_moves, menu, "draw", load_adventurer(seat))
    if menu.moves != [FROM_THE_BAG]:
        return menu
    game._then(draw_from_bag(seat))
    return None


@step("reach")
def choose_bag(game: Draft, seat: int) -> None:
    game._tell(seat, "reaches into the bag")


@step("draw")
def draw_from_bag(game: Draft, seat: int) -> Menu:
    task = f"draw an adventurer for {game._box.names[seat]}"
    return Menu.draw(task, "C5", "draw", game.at("bag"), lambda figure: take_in_hand(seat, figure))


@step("take")
def take_in_hand(game: Draft, seat: int, figure: str) -> None:
    game.move(figure, "bag", "hand")
    game._tell(seat, "draws a {}", figure_name(figure))
    game._call(Piece.drawn, seat, figure)
    game._then(choose_boat(seat, figure))


@step("choose_boat")
def choose_boat(game: Draft, seat: int, figure: str) -> Menu | None:
    if figure not in game.at("hand"):
        return None
    allowed = [boat.name for boat in game._at_sea() if game._free_seats(boat)]
    if not allowed:  # an effect has sent the last boat off since the draw
        game.move(figure, "hand", "bag")
        return None
    reasons: dict[str, str] = {}
    for hook in game._box.hooks[Piece.seating]:
        wanted = hook(game, seat, figure, list(allowed))
        if narrower := [name for name in allowed if name in wanted]:
            for name in set(allowed) - set(narrower):
                reasons[name] = f"{hook.__self__._text} ({hook.__self__._rule})"
            allowed = narrower
    menu = Menu(seat, f"seat the {figure_name(figure)} in a boat at sea", "C5")
    for boat in game.boats:
        reason = "" if boat.name in allowed else reasons.get(boat.name, _NOT_AT_SEA)
        menu.offer(f"seat {boat.name}", seat_figure(seat, figure, boat.name), unless=reason)
    return menu


_NOT_AT_SEA = "That boat is no longer at sea (C5)."


@step("sit")
def seat_figure(game: Draft, seat: int, figure: str, boat: str) -> None:
    game.move(figure, "hand", boat)
    game._tell(seat, "seats the {} in {}", figure_name(figure), boat)
    game._call(Piece.seated, seat, figure, boat)
    game._then(choose_pier(seat, boat))


def free_berths(game: Board, side: str) -> list[str]:
    """C6: a side has its outer pier and the middle one. S7: the 2-seat boat may take any."""
    taken = [boat.place for boat in game.boats if boat.side == side] if side else []
    return [pier for pier in BERTHS[side] if pier not in taken]


@step("choose_pier")
def choose_pier(game: Draft, seat: int, name: str) -> Menu | None:
    boat = game._boat(name)
    if boat.place != AT_SEA or game._free_seats(boat):
        return None
    menu, free = Menu(seat, f"dock {name}", "C6"), free_berths(game, boat.side)
    for pier in pieces.PIERS:
        reason = (
            f"A boat from the {boat.side} cannot reach the {pier} (C6)."
            if pier not in BERTHS[boat.side]
            else pier not in free and f"The {boat.side} side's berth there is taken (C6)."
        )
        menu.offer(f"dock {pier}", dock(seat, name, pier), unless=reason)
    return menu


@step("dock")
def dock(game: Draft, seat: int, name: str, pier: str) -> None:
    passengers, side = game.at(name), game._boat(name).side
    game._move_all(name, pier)
    _leave_the_sea(game, name, pier)
    game._tell(seat, "docks {} at the {}", name, pier)
    if side and not free_berths(game, side):  # C6
        unload(game, [boat for boat in game._at_sea() if boat.side == side])
        if not free_berths(game, "left") + free_berths(game, "right"):
            _call_the_market(game)
    game._call(Piece.docked, seat, passengers)


def market_hour(game: Board) -> int:
    """C7: where the last berth sends the market marker: one past the leader, if that is sooner."""
    return min(game.market, max(merchant.hour for merchant in game.merchants) + 1)


def _call_the_market(game: Draft) -> None:
    was, hour = game.market, market_hour(game)
    if hour < was:
        game.market = hour
        game._say("The last berth is taken: the market marker moves to {}.", hour)
        game._call(Piece._market_moved, was)


def unload(game: Draft, boats: Iterable[Boat]) -> None:
    """C6: customers go to their halls, and rogues to the Lair."""
    for boat in boats:
        passengers, went = game.at(boat.name), []
        for figure in passengers:
            place = HALLS.get(pieces.COLOUR_OF[figure], "lair")
            for hook in game._box.hooks[Piece.unloading]:
                place = hook(figure, passengers, place)
            game.move(figure, boat.name, place)
            went.append(f"{spoken(figure)} to the {'hall' if place in HALLS.values() else place}")
        _leave_the_sea(game, boat.name, pieces.UNLOADED)
        if went:
            game._say("{} unloads: {}.", boat.name.capitalize(), ", ".join(went))


def _leave_the_sea(game: Draft, name: str, place: str) -> None:
    game.boats = replaced(game.boats, BOATS.index(name), game._boat(name)._replace(place=place))


@step("unseat")
def choose_unseating(game: Draft, seat: int) -> Menu:
    """C12: a Sailor's ability."""
    menu = Menu(seat, "put a passenger at sea back in the bag", "C12")
    for boat in game._at_sea():
        offer_each(game, menu, "unseat", boat.name, lambda f, b: [send_figure(seat, f, b, "bag")])
    return menu


def offer_each(
    game: Board,
    menu: Menu,
    verb: str,
    place: str,
    steps: Callable[[str, str], list[Step]],
    no_rogues: bool = False,
) -> None:
    """A move such as "unseat red from boat 2" for each kind of figure in a place."""
    for figure in dict.fromkeys(game.at(place)):
        reason = no_rogues and is_rogue(figure) and f"A rogue is not a customer ({menu.rule})."
        menu.offer(f"{verb} {figure} from {place}", *steps(figure, place), unless=reason)


@step("send")
def send_figure(game: Draft, seat: int, figure: str, source: str, target: str) -> None:
    game.move(figure, source, target)
    game._tell(seat, "sends a {} from {} to {}", figure_name(figure), _the(source), _the(target))


def figure_name(figure: str) -> str:
    noun = "rogue" if is_rogue(figure) else "customer"
    return spoken(figure) if "-" in figure else f"{figure} {noun}"


def _the(place: str) -> str:
    return place if place in BOATS else f"the {place}"
