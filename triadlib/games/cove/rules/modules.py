"""The expansion's modules (S1, S7 to S15). Each docstring is the text that the table shows."""

from __future__ import annotations

from typing import TYPE_CHECKING

from triadlib.core.tuples import minus, plus
from triadlib.games.cove.rules import harbour
from triadlib.games.cove.rules.board import Board
from triadlib.games.cove.rules.challenges import Challenges
from triadlib.games.cove.rules.draft import Draft, do_effect, log_deed
from triadlib.games.cove.rules.holdings import charge, return_corruption, ways
from triadlib.games.cove.rules.hooks import Piece
from triadlib.games.cove.rules.pieces import COLOURS, CORRUPTION, LEADERS, Fleet, Names
from triadlib.games.cove.rules.score_pad import ScorePad
from triadlib.games.cove.rules.steps import Charge, Menu, Step, step

if TYPE_CHECKING:
    from triadlib.games.cove.rules.tables import Tables


class NewCorruption(Piece):
    """Adds 12 worse corruption cards, each of which can be paid off."""

    name, _rule = "new-corruption", "S1"

    def _corruption_cards(self, cards: Names, tables: Tables) -> Names:
        return plus(cards, *tables._corruption_set("new"))

    def _add_moves(self, game: Board, menu: Menu, before: str, again: Step) -> None:
        if before == "draw":
            return
        seat = menu.seat
        for name in dict.fromkeys(game.merchants[seat].corruption):
            card, action = game._box.tables._corruption[name], f"pay off {name}"
            if card.set == "new":
                steps = log_deed(seat, f"pays off the {name}"), return_corruption(seat, name), again
                charge(game, menu, action, Charge(card.price, True, "S1"), card.gold, *steps)
            else:
                menu.offer(action, unless="Only the new corruption cards can be paid off (S1).")


class NewCorruptionSwap(NewCorruption):
    """Puts 12 worse corruption cards, which can be paid off, in place of 12 mild ones."""

    name = "new-corruption-swap"

    def _corruption_cards(self, cards: Names, tables: Tables) -> Names:
        new = tables._corruption_set("new")
        mild = [card for card in cards if tables._corruption[card].icons == (CORRUPTION,)]
        if len(mild) < len(new):
            raise ValueError(
                f"new-corruption-swap replaces {len(new)} cards that show a single corruption "
                f"icon, but the corruption table has only {len(mild)} (S1)."
            )
        return plus(minus(cards, *mild[: len(new)]), *new)


class TwoSeatBoat(Piece):
    """Adds the 2-seat boat, which starts empty and docks at any pier."""

    name, _rule = "two-seat-boat", "S7"

    def _fleet(self, fleet: Fleet) -> Fleet:
        return fleet._replace(two_seater=True)


class FiveSeatBoats(Piece):
    """The middle boat of each side has 5 seats."""

    name, _rule = "five-seat-boats", "S8"

    def _fleet(self, fleet: Fleet) -> Fleet:
        return fleet._replace(left=(4, 5, 4), right=(4, 5, 4))


class NewBoats(FiveSeatBoats):
    """Adds the 2-seat boat, which docks at any pier. The middle boat of each side has 5 seats, and
    starts with 3 passengers."""

    name = "new-boats"

    def _fleet(self, fleet: Fleet) -> Fleet:
        return super()._fleet(fleet)._replace(two_seater=True)


class LightBoats(NewBoats):
    """Adds the 2-seat boat, which docks at any pier. The middle boat of each side has 5 seats, and
    starts with only 2 passengers."""

    name = "light-boats"

    def _fleet(self, fleet: Fleet) -> Fleet:
        return super()._fleet(fleet)._replace(light=True)


class BoatCards(Piece):
    """Each round, a card says which boats are in play."""

    name, _rule = "boat-cards", "S9"

    def _boats_launched(self, game: Draft) -> None:
        game._then(turn_boat_card())


@step("turn_boat_card")
def turn_boat_card(game: Draft) -> Menu:
    # To turn one of the cards not yet seen has the odds of a deck of 3 that was dealt unseen.
    cards = minus(tuple(game._box.tables._boats), *game.recall(BoatCards.name, ()))
    return Menu.draw("turn a boat card", "S9", "boats", cards, follow_boat_card)


@step("follow_boat_card")
def follow_boat_card(game: Draft, name: str) -> None:
    card = game._box.tables._boats[name]
    game.remember(BoatCards.name, (*game.recall(BoatCards.name, ()), name))
    game._say("The boat card is “{}”.", name)
    game._then(harbour.launch_boats(card.left, card.right, card.two_seat_boat))


class Festival(Piece):
    """8 guests wait on Dragon Island. You may seat one of them instead of drawing."""

    name, _rule = "festival", "S12"

    def arrived(self, game: Draft) -> None:
        game._then(*[harbour.draw_into("island", False, "S12")] * 8)

    def _add_moves(self, game: Board, menu: Menu, before: str, again: Step) -> None:
        seat = menu.seat
        if before == "draw" and not game.is_peddler(seat) and _can_invite(game, seat):
            harbour.offer_each(game, menu, "invite", "island", lambda f, _: [invite(seat, f)])

    def _cleaning_up(self, game: Draft) -> None:
        game._move_all("island", "bag")


def _can_invite(game: Board, seat: int) -> bool:
    merchant = game.merchants[seat]
    return any(
        cost.gold <= max(merchant.gold, 0) and ways(Charge(cost.price, True, "S12"), merchant.goods)
        for cost in game._box.tables._festival.values()
    )


@step("invite")
def invite(game: Draft, seat: int, figure: str) -> None:
    game.move(figure, "island", "hand")
    game._tell(seat, "invites a {} from Dragon Island", harbour.figure_name(figure))
    game._then(choose_festival_cost(seat, figure))


@step("choose_lure")
def choose_festival_cost(game: Draft, seat: int, figure: str) -> Menu:
    menu = Menu(seat, f"pay for the {harbour.figure_name(figure)}", "S12")
    for name, row in game._box.tables._festival.items():
        steps = do_effect(seat, row.effect), harbour.choose_boat(seat, figure)
        cost, deed = Charge(row.price, True, "S12"), log_deed(seat, f"pays by {name}")
        charge(game, menu, f"pay by {name}", cost, row.gold, deed, *steps)
    return menu


class Leaders(Piece):
    """One adventurer of each colour is a leader, who counts as two but takes one seat."""

    name, _rule = "leaders", "S13"

    def _bag(self, bag: Names) -> Names:
        colours = [colour for colour in LEADERS if colour in bag]
        return plus(minus(bag, *colours), *[LEADERS[colour] for colour in colours])


class HallsOfPlenty(Piece):
    """Whoever ends with the most faction icons of a colour gains 2 more icons of it, or 1 each in
    a tie."""

    name, _rule = "halls-of-plenty", "S10"

    def _score(self, pad: ScorePad) -> None:
        prizes = {c: _prizes([t.icons.get(c, 0) for t in pad.tallies], 2, 1) for c in COLOURS}
        seats = range(len(pad.tallies))
        pad.add_icons("halls of plenty", [{c: prizes[c][n] for c in COLOURS} for n in seats])


class LairOfInfamy(Piece):
    """Whoever ends with the most corruption icons gains 5 more icons, or 2 each in a tie."""

    name, _rule = "lair-of-infamy", "S11"

    def _score(self, pad: ScorePad) -> None:
        pad.add_corruption("lair of infamy", _prizes(pad.corruption, 5, 2))


def _prizes(counts: list[int], alone: int, tied: int) -> list[int]:
    """Our ruling: it takes at least one icon to have the most."""
    most = max(counts)
    prize = 0 if not most else alone if counts.count(most) == 1 else tied
    return [prize if count == most else 0 for count in counts]


# Hooks are called in this order, which puts S15 before S11.
MODULES = {
    kind.name: kind()
    for kind in (
        *(NewCorruption, NewCorruptionSwap),
        *(TwoSeatBoat, FiveSeatBoats, NewBoats, LightBoats, BoatCards),
        *(Festival, Leaders, HallsOfPlenty, Challenges, LairOfInfamy),
    )
}
