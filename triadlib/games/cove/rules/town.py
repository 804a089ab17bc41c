"""The town square and the staff (C12, S2, S4)."""

from collections.abc import Callable

from triadlib.core.tuples import minus, plus, replaced
from triadlib.games.cove.rules.board import Board
from triadlib.games.cove.rules.clock import spend_hours
from triadlib.games.cove.rules.draft import Draft, do_effect, log_deed
from triadlib.games.cove.rules.holdings import draw_corruption
from triadlib.games.cove.rules.pieces import SPACES
from triadlib.games.cove.rules.steps import Menu, Step, step


@step("refill")
def refill(game: Draft) -> Menu | None:
    """From the unseen cards, then those under them, then the discards, shuffled."""
    if "" not in game.square:
        return None
    if game._unseen_cards:
        return Menu.draw("fill the town square", "C12", "reveal", game._unseen_cards, reveal_card)
    if game._under_deck:
        game._unseen_cards, game._under_deck = game._under_deck[:1], game._under_deck[1:]
    else:
        game._unseen_cards, game._discards = game._discards, ()
    if game._unseen_cards:
        game._then(refill())
    return None


@step("reveal")
def reveal_card(game: Draft, card: str) -> None:
    game._unseen_cards = minus(game._unseen_cards, card)
    game.square = replaced(game.square, game.square.index(""), card)
    game._say("The {} comes to the town square.", card)
    game._then(refill())


def offer_townsfolk(
    game: Board, menu: Menu, verb: str, steps: Callable[[int, str], list[Step]]
) -> Menu:
    """A move such as "hire 2" for each place in the square."""
    for place, card in enumerate(game.square):
        empty = not card and "That place in the town square is empty (C12)."
        menu.offer(f"{verb} {place + 1}", *steps(place, card), unless=empty)
    return menu


@step("recruit")
def recruit(game: Draft, seat: int) -> Menu:
    menu = Menu(seat, "recruit a card of the town square", "C12")
    return offer_townsfolk(game, menu, "hire", lambda place, _: [hire(seat, place)])


@step("hire")
def hire(game: Draft, seat: int, place: int) -> None:
    """The ability comes before the refill, so that "recruit again" finds the gap (S4)."""
    card, cost = game.square[place], game._box.tables._square[place]
    game._tell(seat, "recruits the {}", card)
    game._then(take_card(place))
    if game.is_peddler(seat):  # C17: his card gives the hours, and he uses no ability
        game._then(choose_space(seat, card), refill())
    else:
        game._then(*[draw_corruption(seat)] * cost.corruption, do_effect(seat, ability(game, card)))
        game._then(choose_space(seat, card), refill(), spend_hours(seat, cost.hours))


def ability(game: Board, card: str) -> str:
    return game._box.tables._townsfolk[card].ability


@step("fetch")
def take_card(game: Draft, place: int) -> None:
    game._unplaced_cards = plus(game._unplaced_cards, game.square[place])
    game.square = replaced(game.square, place, "")


@step("put_away")
def put_away(game: Draft, card: str, under_the_deck: bool) -> None:
    game._unplaced_cards = minus(game._unplaced_cards, card)
    if under_the_deck:
        game._under_deck += (card,)
    else:
        game._discards = plus(game._discards, card)


@step("choose_space")
def choose_space(game: Draft, seat: int, card: str) -> Menu:
    menu, staff = Menu(seat, f"give the {card} a staff space", "C12"), game.merchants[seat].staff
    must_fill = game.is_peddler(seat) and "" in staff
    for space, holder in enumerate(staff):
        reason = must_fill and bool(holder) and "The Peddler fills empty spaces first (C17)."
        menu.offer(f"assign {space + 1}", assign(seat, card, space), unless=reason)
    return menu


@step("assign")
def assign(game: Draft, seat: int, card: str, space: int) -> None:
    staff = game.merchants[seat].staff
    game._unplaced_cards = minus(game._unplaced_cards, card)
    game._change(seat, staff=replaced(staff, space, card))
    game._tell(seat, "puts the {} on staff space {}", card, space + 1)
    if staff[space]:
        game._discards = plus(game._discards, staff[space])
        game._say("The {} is discarded.", staff[space])


@step("activate")
def activate_staff(game: Draft, seat: int) -> None:
    """C12: the abilities of the filled spaces, from the left."""
    filled = zip(game._box.staff[seat], game.merchants[seat].staff, strict=True)
    game._then(*[do_effect(seat, effect) for effect, card in filled if card])


@step("borrow")
def choose_staff_ability(
    game: Draft, seat: int, several: bool, used: tuple[int, ...]
) -> Menu | None:
    """S2: exactly one staff ability, or any of them once each. Empty spaces count too."""
    if len(used) == SPACES:
        return None
    menu = Menu(seat, f"use {'any of the staff abilities' if several else 'a staff ability'}", "S2")
    for space, effect in enumerate(game._box.staff[seat]):
        more = [choose_staff_ability(seat, several, tuple(sorted((*used, space))))] * several
        steps = log_deed(seat, f"uses staff ability {space + 1}"), do_effect(seat, effect), *more
        again = space in used and "Each staff ability may be used only once (S2)."
        menu.offer(f"use {space + 1}", *steps, unless=again)
    must = not several and "You must use exactly one staff ability (S2)."
    menu.offer("done", log_deed(seat, "uses no more staff abilities"), unless=must)
    return menu
