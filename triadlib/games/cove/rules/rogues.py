"""The rogue cards (C16, R4 to R14). Each docstring is the text that the table shows."""

from collections.abc import Mapping
from typing import Any

from triadlib.games.cove.rules import town
from triadlib.games.cove.rules.board import Board
from triadlib.games.cove.rules.draft import Draft, do_effect, log_deed
from triadlib.games.cove.rules.harbour import offer_each, send_figure
from triadlib.games.cove.rules.holdings import draw_corruption
from triadlib.games.cove.rules.hooks import Rogue
from triadlib.games.cove.rules.pieces import GREY, HALLS, Names, heads, is_rogue
from triadlib.games.cove.rules.steps import Menu, Step, step


class Criminals(Rogue):
    """No effect."""

    name, _rule = "criminals", "C16"

    def _numbers(self, numbers: Mapping[str, Any]) -> tuple[int, int, bool]:
        bag, lair = numbers["criminals in the bag"], numbers["criminals in the lair"]
        return bag, lair, numbers["criminals at arrival"]


class Pirates(Rogue):
    """Docking a boat earns 3 gold per rogue aboard. The Peddler earns it whoever docks."""

    name, _rule = "pirates", "R4"
    bag, lair, _pack = 4, 3, "underworld"

    def docked(self, game: Draft, seat: int, passengers: Names) -> None:
        for each in range(len(game.merchants)):
            if each == seat or game.is_peddler(each):
                game.do(each, f"gold {3 * heads(passengers, GREY)}")


class Kraken(Rogue):
    """When drawn it goes back in the bag, and you remove a customer at sea from the game."""

    name, _rule = "kraken", "R5"
    bag, lair, arrival, _pack, _returns = 1, 4, False, "legends", "itself"

    def drawn(self, game: Draft, seat: int, figure: str) -> None:
        if is_rogue(figure):
            game.move(figure, "hand", "bag")
            game._then(drown(seat))


@step("drown")
def drown(game: Draft, seat: int) -> Menu:
    def steps(figure: str, boat: str) -> list[Step]:
        return [send_figure(seat, figure, boat, "box")]

    menu = Menu(seat, "give the Kraken a customer at sea", "R5")
    for boat in game._at_sea():
        offer_each(game, menu, "drown", boat.name, steps, no_rogues=True)
    return menu


class GhostSailors(Rogue):
    """Customers who unload from a boat with a rogue go to the Lair, not to their halls."""

    name, _rule = "ghost-sailors", "R6"
    bag, lair, _pack = 4, 1, "sailors"

    def unloading(self, figure: str, passengers: Names, place: str) -> str:
        return "lair" if heads(passengers, GREY) else place

    def seating(self, game: Board, seat: int, figure: str, boats: list[str]) -> list[str]:
        is_his_rogue = game.is_peddler(seat) and is_rogue(figure)
        return list(filter(game.rogues, boats)) if is_his_rogue else boats


class GreyWalkers(Rogue):
    """A drawn rogue must go to a boat that has one, if possible."""

    name, _rule = "grey-walkers", "R7"
    bag, lair, _pack = 5, 3, "underworld"

    def seating(self, game: Board, seat: int, figure: str, boats: list[str]) -> list[str]:
        return list(filter(game.rogues, boats)) if is_rogue(figure) else boats


class Raiders(Rogue):
    """Docking a boat with a rogue, you may draw a corruption card to use the ability of a card in
    the town square, which then goes under the deck."""

    name, _rule = "raiders", "R8"
    bag, lair, _pack = 4, 2, "artisans"

    def docked(self, game: Draft, seat: int, passengers: Names) -> None:
        if heads(passengers, GREY) and any(game.square) and not game.is_peddler(seat):
            game._then(raid(seat))


@step("raid")
def raid(game: Draft, seat: int) -> Menu:
    def steps(place: int, card: str) -> list[Step]:
        ability = town.ability(game, card) if card else ""
        taken = [log_deed(seat, f"raids the {card}"), town.take_card(place), draw_corruption(seat)]
        return [*taken, do_effect(seat, ability), town.put_away(card, True), town.refill()]

    menu = Menu(seat, "choose whether to raid the town square, for a corruption card", "R8")
    town.offer_townsfolk(game, menu, "raid", steps)
    menu.offer("decline", log_deed(seat, "does not raid"))
    return menu


class Charlatans(Rogue):
    """In the Market, each rogue counts as a customer of every colour absent from its pier."""

    name, _rule = "charlatans", "R9"
    bag, lair, _pack = 4, 3, "sailors"

    def selling(self, colour: str, pier: Names, buyers: int) -> int:
        return buyers or heads(pier, GREY)


class Doppelgangers(Rogue):
    """When drawn it joins a hall of your choice, and an adventurer there goes back in the bag."""

    name, _rule = "doppelgangers", "R10"
    bag, lair, arrival, _pack, _returns = 5, 3, False, "legends", "red"

    def drawn(self, game: Draft, seat: int, figure: str) -> None:
        if is_rogue(figure):
            game._then(choose_hall(seat, figure))


@step("choose_hall")
def choose_hall(game: Draft, seat: int, rogue: str) -> Menu:
    menu = Menu(seat, "choose a hall for the doppelganger", "R10")
    for hall in HALLS.values():
        steps = log_deed(seat, f"chooses the {hall}"), oust(seat, hall)
        menu.offer(f"enter {hall}", *steps, send_figure(seat, rogue, "hand", hall))
    if not game.is_peddler(seat):  # whose icon counts round the four halls alone
        menu.offer("enter lair", unless="A doppelganger goes to a hall, never to the Lair (R10).")
    return menu


@step("oust")
def oust(game: Draft, seat: int, hall: str) -> Menu:
    menu = Menu(seat, f"choose who leaves the {hall}", "R10")
    offer_each(game, menu, "oust", hall, lambda figure, _: [send_figure(seat, figure, hall, "bag")])
    return menu


class Assassins(Rogue):
    """When one is drawn, discard a card of the town square. The rogue is then seated."""

    name, _rule = "assassins", "R11"
    bag, lair, arrival, _pack = 4, 2, False, "locals"

    def drawn(self, game: Draft, seat: int, figure: str) -> None:
        if is_rogue(figure):
            game._then(assassinate(seat))


@step("assassinate")
def assassinate(game: Draft, seat: int) -> Menu:
    def steps(place: int, card: str) -> list[Step]:
        deed = log_deed(seat, f"discards the {card} from the town square")
        return [deed, town.take_card(place), town.put_away(card, False), town.refill()]

    menu = Menu(seat, "discard a card of the town square", "R11")
    return town.offer_townsfolk(game, menu, "assassinate", steps)


class Warlocks(Rogue):
    """Docking a boat with a rogue moves your marker 1 hour on."""

    name, _rule = "warlocks", "R12"
    bag, lair, _pack = 4, 2, "officials"

    def docked(self, game: Draft, seat: int, passengers: Names) -> None:
        if heads(passengers, GREY):
            game.do(seat, "hours 1")


class MindControllers(Rogue):
    """When you seat one, you may draw a corruption card to put a customer of that boat back in
    the bag."""

    name, _rule = "mind-controllers", "R13"
    bag, lair, arrival, _pack = 3, 3, False, "artisans"

    def seated(self, game: Draft, seat: int, figure: str, boat: str) -> None:
        if is_rogue(figure) and not game.is_peddler(seat):
            game._then(dismiss(seat, boat))


@step("dismiss")
def dismiss(game: Draft, seat: int, boat: str) -> Menu:
    def steps(figure: str, _: str) -> list[Step]:
        return [send_figure(seat, figure, boat, "bag"), draw_corruption(seat)]

    menu = Menu(seat, f"choose whether to dismiss a customer of {boat}, for corruption", "R13")
    offer_each(game, menu, "dismiss", boat, steps, no_rogues=True)
    if menu.moves:
        menu.offer("decline", log_deed(seat, "dismisses nobody"))
    return menu


class Backers(Rogue):
    """A drawn rogue must go where it makes a boat dock, if possible."""

    name, _rule = "backers", "R14"
    bag, lair, _pack = 3, 3, "underworld"

    def seating(self, game: Board, seat: int, figure: str, boats: list[str]) -> list[str]:
        if is_rogue(figure):
            return [name for name in boats if game._free_seats(game._boat(name)) == 1]
        return boats


ROGUES = {kind.name: kind() for kind in Rogue.__subclasses__() if kind.__module__ == __name__}
