"""The bills of the player to move, for the table and the payment explorer."""

from triadlib.core.state import CHANCE
from triadlib.core.tuples import minus, plus
from triadlib.games.macao.rules.cards import BUSINESS, Card, other_than
from triadlib.games.macao.rules.paying import bill_for, is_enough, parts_of
from triadlib.games.macao.rules.payment_refusals import would_help_if_red
from triadlib.games.macao.rules.position import Position
from triadlib.payments import Bill
from triadlib.payments.sandbox import Sandbox


def action_on(card: Card) -> str:
    return f"{'open' if card.role == BUSINESS else 'recruit'} {card.id}"


def movers_bill(position: Position, card: str) -> Bill:
    """M10: the price of a card, against the mover's *other* cards."""
    return bill_for(position.box, other_than(position.triad.blue, card), position.triad.red, card)


def movers_bills(position: Position) -> dict[str, Bill]:
    if position.is_over or position.to_move == CHANCE:
        return {}
    names = position.triad.blue + position.centre + position.triad.reserved
    cards = (position.box.cards[name] for name in names)
    return {action_on(card): movers_bill(position, card.id) for card in cards if card.price}


def remedies(position: Position, card: str) -> list[str]:
    """Each visible card that would make a card payable, and how."""
    box, triad = position.box, position.triad
    blue, is_full = other_than(triad.blue, card), box.free_places(triad) <= 0
    found = []
    for number, stack in enumerate(position.stacks, 1):
        for top in stack[:1]:
            hand = plus(blue, top)
            hands = [minus(hand, dropped) for dropped in hand] if is_full else [hand]  # M9
            if any(is_enough(box, kept, triad.red, card) for kept in hands):
                found.append(f"Take {top} from stack {number}.")
    for helper in dict.fromkeys(blue):
        if would_help_if_red(box, blue, triad.red, card, helper):
            found.append(f"Turn {helper} red, if that spends none of the cards needed here.")
    return found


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
