"""Why a move is illegal: one sentence, with the rule's id.

The list of legal moves alone decides *whether* a move is legal. This file only finds the reason.
"""

from triadlib.core.errors import IllegalMove
from triadlib.core.state import CHANCE
from triadlib.core.words import listed, quoted
from triadlib.games.macao.rules.cards import BUSINESS, UNSEEN
from triadlib.games.macao.rules.choices import legal_moves, smallest
from triadlib.games.macao.rules.conditions import CONDITIONS
from triadlib.games.macao.rules.deck import Deck, no_such_card
from triadlib.games.macao.rules.notation import FORMS, Move, parsed
from triadlib.games.macao.rules.payment_refusals import why_not_paid
from triadlib.games.macao.rules.position import Position, stack_showing

AWAITED = {  # for each kind of pending step: the verb that answers it, and what is asked
    "take": ("take", "take a card for the Singer (M19)"),
    "trim": ("discard", "discard a blue card, having more than the limit (M9)"),
    "discard": ("discard", "discard a blue card for the Assassin (M20)"),
    "reserve": ("reserve", "reserve a business for the Policeman (M21)"),
    "bury": ("bury", "bury a discarded card under the smallest stack (M17)"),
}
_NOT_ASKED = {
    "discard": "A card is discarded only when over the limit (M9) or for an Assassin (M20).",
    "reserve": "A business is reserved only on recruiting a Policeman (M21).",
    "bury": "No discarded card is waiting to be buried (M17).",
    "reveal": "Only chance reveals a card, when an unseen one comes to the top (M8).",
}


def why_not(position: Position, text: str) -> str | None:
    """The reason against a normalized text, or `None` if it is a legal move."""
    if text in legal_moves(position):
        return None
    deck, rules = position.box.deck, position.box.rules
    if position.is_over:
        return f"The game is over ({'M35' if position.round > rules.max_rounds else 'M32'})."
    try:
        move = parsed(text)
    except IllegalMove as error:
        return _spaces_in_name(deck, text) or str(error)
    for card in filter(None, (move.card, *move.spent)):
        if card not in deck:
            return _spaces_in_name(deck, text) or f"The deck has {no_such_card(deck, card)}"
    return _untimely(position, move) or _REASONS[move.verb](position, move)


def _spaces_in_name(deck: Deck, text: str) -> str | None:
    verb, _, rest = text.partition(" ")
    for card in deck if verb in FORMS else ():
        spaced = " ".join(card.id.replace("-", " ").replace(",", " ").split())
        if "-" in card.id and f" {spaced} " in f" {rest} ":
            return f"In a move, a card's name has hyphens in place of spaces: {card.id} (M4)."
    return None


def _untimely(position: Position, move: Move) -> str | None:
    if position.to_move == CHANCE:
        number = stack_showing(position.stacks, UNSEEN)
        verb, asked = "reveal", f"reveal the top of stack {number} (M8)"
    elif position.pending:
        verb, asked = AWAITED[position.pending[0].kind]
    else:
        return _NOT_ASKED.get(move.verb)
    return None if move.verb == verb else f"{position.mover} must first {asked}."


def _take(position: Position, move: Move) -> str:
    return _no_such_stack(move) or f"Stack {move.stack} is empty (M8)."


def _recruit(position: Position, move: Move) -> str:
    card = move.card
    if position.box.cards[card].role == BUSINESS:
        return f"{card} is a business, which is opened, not recruited (M11)."
    if card in position.triad.blue:
        return why_not_paid(position, card, move.spent)
    if card in position.triad.red:
        return f"{position.mover}'s {card} is already red (M10)."
    if number := stack_showing(position.stacks, card):
        return f"{card} lies on stack {number}, and must be taken before it is recruited (M10)."
    return f"{position.mover} has no blue {card} to recruit (M10)."


def _open(position: Position, move: Move) -> str:
    box, triad, card = position.box, position.triad, position.box.cards[move.card]
    if card.role != BUSINESS:
        return f"{card.id} is a character, which is recruited, not opened (M10)."
    if card.id not in position.centre + triad.reserved:
        return _not_in_centre(position, card.id, "M11")
    if card.price:
        return why_not_paid(position, card.id, move.spent)
    condition = CONDITIONS[card.effect[0]]
    tally = condition.tally(box.cards, triad, box.counted_dead(triad))
    if tally >= condition.needed:
        return f"{card.id} opens on its condition, with nothing spent (M29)."
    reason = f"{card.id} needs {condition.text}, and {position.mover} has {tally} (M30)"
    if condition.tally(box.cards, triad, triad.dead_widows) > tally:
        return f"{reason}, as a dead widow does not count (M15)."
    return f"{reason}."


def _discard(position: Position, move: Move) -> str:
    rule = "M9" if position.pending[0].kind == "trim" else "M20"
    if move.card in position.triad.red:
        return f"{move.card} is red, and only a blue card is discarded ({rule})."
    if position.triad.dead_widows and position.box.is_widow(move.card):
        return f"{position.mover} has no blue {move.card}, and a dead widow never leaves (M15)."
    return f"{position.mover} has no blue {move.card} to discard ({rule})."


def _reserve(position: Position, move: Move) -> str:
    if position.box.cards[move.card].role != BUSINESS:
        return f"{move.card} is a character, and only a business is reserved (M21)."
    return _not_in_centre(position, move.card, "M21")


def _bury(position: Position, move: Move) -> str:
    step = position.pending[0]
    if move.card not in step.cards:
        return f"Only {listed(dict.fromkeys(step.cards), 'or')} is waiting to be buried (M17)."
    if reason := _no_such_stack(move):
        return reason
    if step.stack is not None:
        return f"The cards of one payment all go under one stack, here {step.stack + 1} (M17)."
    numbers = listed([index + 1 for index in smallest(position.stacks)], "or")
    return f"Stack {move.stack} is not the smallest: that is stack {numbers} (M16)."


def _pass(position: Position, move: Move) -> str:
    action = legal_moves(position)[0]
    return f"Only a player with no action may pass, and {position.mover} can {action} (M12)."


def _no_such_stack(move: Move) -> str | None:
    if move.stack in ("1", "2", "3", "4"):
        return None
    return f"The stacks are numbered 1 to 4, so there is no stack {quoted(move.stack)} (M6)."


def _not_in_centre(position: Position, card: str, rule: str) -> str:
    for name, triad in zip(position.box.players, position.triads, strict=True):
        if card in triad.reserved:
            return f"{card} is reserved by {name}, who alone can open it (M21)."
        if card in triad.opened:
            return f"{name} has already opened {card} ({rule})."
    return f"{card} is not in the centre ({rule})."


_REASONS = {
    "take": _take,
    "recruit": _recruit,
    "open": _open,
    "discard": _discard,
    "reserve": _reserve,
    "bury": _bury,
    "reveal": lambda position, move: f"{move.card} is not among the unseen cards (M8).",
    "pass": _pass,
}
