"""The solo opponent (C17). He is a merchant like any other, but a deck makes his choices."""

from triadlib.core.tuples import minus
from triadlib.games.cove.rules.board import Board
from triadlib.games.cove.rules.clock import spend_hours
from triadlib.games.cove.rules.draft import Draft, do_effect
from triadlib.games.cove.rules.shops import Shop
from triadlib.games.cove.rules.steps import Menu, Step, step

NAME, SEAT = "The Peddler", 1
CARD, DECK = "peddler's card", "peddler's deck"


class Peddler(Shop):
    """The Peddler prefers the 2-seat boat when his card shows its icon."""

    name, _rule = "peddler", "S7"

    def setup(self, game: Draft) -> None:
        game._change(SEAT, gold=game._box.numbers["peddler gold"])

    def seating(self, game: Board, seat: int, figure: str, boats: list[str]) -> list[str]:
        if seat == SEAT and location(game) in game._box.numbers["two-seat boat icons"]:
            return [name for name in boats if not game._boat(name).side]
        return boats

    def _turn(self, seat: int) -> Step:
        return turn_card()

    def pick(self, game: Board, menu: Menu) -> str:
        """Location icon n points at the nth boat, pier, hall or card, or the next he may take."""
        entries = list(menu.entries)
        start = (location(game) - 1) % len(entries)
        return next(move for move in entries[start:] + entries[:start] if move in menu.moves)


def location(game: Board) -> int:
    card = game.recall(CARD)
    return game._box.tables._peddler[card].location if card else 1


def _deck(game: Board) -> tuple[str, ...]:
    """It is shuffled afresh when it runs out."""
    cards = game._box.tables._peddler.values()
    return game.recall(DECK) or tuple(card.id for card in cards for _ in range(card.copies))


@step("turn_card")
def turn_card(game: Draft) -> Menu:
    return Menu.draw("turn the Peddler's next card", "C17", "peddler", _deck(game), play_card)


@step("play_card")
def play_card(game: Draft, name: str) -> None:
    card = game._box.tables._peddler[name]
    game.remember(DECK, minus(_deck(game), name))
    game.remember(CARD, name)
    game._tell(SEAT, "turns the card “{}”", name)
    game._then(do_effect(SEAT, card.effect), spend_hours(SEAT, card.hours))
