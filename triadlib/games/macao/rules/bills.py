"""The bills of the player to move, for the table and the payment explorer."""

from triadlib.core.state import CHANCE
from triadlib.games.macao.rules import turn
from triadlib.games.macao.rules.cards import BUSINESS, Card, other_than
from triadlib.games.macao.rules.notation import Move
from triadlib.games.macao.rules.paying import bill_for, parts_of
from triadlib.games.macao.rules.payment_cache import payer_with
from triadlib.games.macao.rules.position import Position
from triadlib.games.macao.rules.scoring import end_is_called, is_last_round
from triadlib.payments import Bill
from triadlib.payments.sandbox import Sandbox


def action_on(card: Card) -> str:
    return f"{'open' if card.role == BUSINESS else 'recruit'} {card.id}"


def movers_bill(position: Position, card: str) -> Bill:
    """M10: the price of a card, against the mover's *other* cards."""
    return bill_for(position.box, other_than(position.triad.blue, card), position.triad.red, card)


def movers_bills(position: Position) -> dict[str, Bill]:
    if position.is_over or position.to_move == CHANCE or position.pending:
        return {}
    names = position.triad.blue + position.centre + position.triad.reserved
    cards = (position.box.cards[name] for name in names)
    return {action_on(card): movers_bill(position, card.id) for card in cards if card.price}


def within_reach(position: Position, move: Move) -> tuple[str, ...]:
    """What the mover could buy next turn, if nothing but this move changed the table."""
    box, after = position.box, turn.after(position, move)
    if after.is_over or is_last_round(position) or end_is_called(box, after.triads, after.centre):
        return ()
    triad = after.triads[position.to_move]
    affordable = payer_with(box, triad.red).affordable(triad.blue, after.centre + triad.reserved)
    cards = (box.cards[name] for name in affordable)
    return tuple(action_on(c) for c in cards if c.price or box.meets_condition(triad, c.id))


def sandbox(position: Position, card: str) -> Sandbox:
    """The same bill, in pieces that can be added and turned over."""
    box, triad = position.box, position.triad
    catalogue = {
        piece.id: {"blue": parts_of(box, piece.id, False), "red": parts_of(box, piece.id, True)}
        for piece in box.deck
        if piece.role != BUSINESS
    }
    hand = [(held, "blue") for held in other_than(triad.blue, card)]
    hand += [(held, "red") for held in triad.red]
    dying = {name: "dies, and fills a blue place" for name in catalogue if box.is_widow(name)}
    discounts = box.cards[card].role != BUSINESS  # M22
    return Sandbox(movers_bill(position, card), catalogue, hand, discounts, dying)
