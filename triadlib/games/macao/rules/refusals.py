"""Why a move is illegal: one sentence, with the rule's id.

The list of legal moves alone decides *whether* a move is legal. This file only finds the reason.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING

from triadlib.core.state import CHANCE
from triadlib.core.words import did_you_mean, listed, nearest, quoted, tidied
from triadlib.games.macao.rules.cards import BUSINESS, UNSEEN, Deck, card_id
from triadlib.games.macao.rules.choices import smallest
from triadlib.games.macao.rules.conditions import CONDITIONS
from triadlib.games.macao.rules.pieces import Cards, showing
from triadlib.games.macao.rules.roles import WIDOW
from triadlib.games.macao.rules.underpaying import why_not_paid
from triadlib.payments.bill import move_text

if TYPE_CHECKING:
    from triadlib.games.macao.state import Macao

_FORMS = {  # how each move is spelled, and its rule
    "take": ("take 2", "M8"),
    "recruit": ("recruit CARD with CARD CARD", "M10"),
    "open": ("open BUSINESS with CARD CARD", "M11"),
    "discard": ("discard CARD", "M9"),
    "reserve": ("reserve BUSINESS", "M21"),
    "bury": ("bury CARD under 2", "M17"),
    "reveal": ("reveal CARD", "M8"),
    "pass": ("pass", "M12"),
}
_AWAITED = {  # each pending step's verb, and what is asked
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


def spelled(state: Macao, text: str) -> str:
    """Typed text as a move is printed: in lower case, with the spent cards in order."""
    words = [
        piece
        for word in tidied(text).casefold().split()
        for piece in ([word] if word in state.deck else word.replace(",", " ").split())
    ]
    if words[2:3] == ["with"] and words[3:]:
        return move_text(" ".join(words[:2]), sorted(words[3:]))
    return " ".join(words)


def why_not(state: Macao, text: str) -> str | None:
    move = spelled(state, text)
    if move in state.moves():
        return None
    verb, *words = move.split() or [""]
    if state.is_over:
        return f"The game is over ({'M35' if state.round > state.rules.max_rounds else 'M32'})."
    return _misspelt(state, verb, words) or _untimely(state, verb) or _REASONS[verb](state, words)


def awaited(state: Macao) -> str:
    """What the player to move is asked to do, in the middle of a turn."""
    return _AWAITED[state._pending[0].kind][1]


def no_such_card(deck: Deck, name: str) -> str:
    closest = nearest(card_id(name), deck._by_id)[0]
    return f"the deck has no card {quoted(name)}, and the nearest is {closest!r} (M4)."


def _misspelt(state: Macao, verb: str, words: list[str]) -> str | None:
    if verb not in _FORMS:
        likely = did_you_mean(verb, _FORMS)
        return f"{quoted(verb)} is no move: a turn is take, recruit or open (M8, M10, M11).{likely}"
    if verb in ("recruit", "open"):
        well_formed = len(words) == 1 or (len(words) > 2 and words[1] == "with")
        cards = words[:1] + words[2:]
    else:
        well_formed = len(words) == len(_FORMS[verb][0].split()) - 1
        well_formed &= verb != "bury" or words[1:2] == ["under"]
        cards = [] if verb == "take" else words[:1]
    if not well_formed or any(card not in state.deck for card in cards):
        for name in state.deck._by_id:
            if "-" in name and f" {_apart(name)} " in f" {' '.join(words)} ":
                return f"In a move, a card's name has hyphens in place of spaces: {name} (M4)."
    if not well_formed:
        return "That move is written as '{}' ({}).".format(*_FORMS[verb])
    for card in cards:
        if card not in state.deck:
            return "T" + no_such_card(state.deck, card)[1:]
    return None


def _apart(name: str) -> str:
    """The words that `spelled` makes of a name typed with spaces."""
    return " ".join(name.replace("-", " ").replace(",", " ").split())


def _untimely(state: Macao, verb: str) -> str | None:
    if state.to_move == CHANCE:
        reason = f"Chance must first reveal the top of stack {showing(state.stacks, UNSEEN)} (M8)."
        return None if verb == "reveal" else reason
    if state._pending:
        reason = f"{_name(state)} must first {awaited(state)}."
        return None if verb == _AWAITED[state._pending[0].kind][0] else reason
    return _NOT_ASKED.get(verb)


def _take(state: Macao, words: list[str]) -> str:
    return _no_such_stack(words[0]) or f"Stack {words[0]} is empty (M8)."


def _recruit(state: Macao, words: list[str]) -> str:
    card, triad = words[0], state._triad
    if state.deck[card].role == BUSINESS:
        return f"{card} is a business, which is opened, not recruited (M11)."
    if card in triad.blue:
        return _payment(state, card, tuple(words[2:]))
    if card in triad.red:
        return f"{_name(state)}'s {card} is already red (M10)."
    if number := showing(state.stacks, card):
        return f"{card} lies on stack {number}, and must be taken before it is recruited (M10)."
    return f"{_name(state)} has no blue {card} to recruit (M10)."


def _open(state: Macao, words: list[str]) -> str:
    card = state.deck[words[0]]
    if card.role != BUSINESS:
        return f"{card.id} is a character, which is recruited, not opened (M10)."
    if card.id not in state.centre + state._triad.reserved:
        return _not_in_centre(state, card.id, "M11")
    if card.price:
        return _payment(state, card.id, tuple(words[2:]))
    condition = CONDITIONS[card.effect[0]]
    met = condition.tally(state._box, state._triad)
    if met >= condition.needed:
        return f"{card.id} opens on its condition, with nothing spent (M29)."
    reason = f"{card.id} needs {condition.text}, and {_name(state)} has {met}"
    widowed = state._triad._replace(
        blue=state._triad.blue + (state.deck._copies(WIDOW)[0],) * state._triad.dead_widows
    )
    if not state.rules.dead_widows_count and condition.tally(state._box, widowed) > met:
        return f"{reason} (M30), as a dead widow does not count (M15)."
    return f"{reason} (M30)."


def _payment(state: Macao, card: str, spent: Cards) -> str:
    triad, name = state._triad, _name(state)
    spare = Counter(triad.blue) - Counter([card])
    for wanted in Counter(spent) - spare:
        if wanted == card and not spare[card]:
            return f"{card} cannot pay for itself: only {name}'s other cards can (M10)."
        if spare[wanted]:
            other = " other" * (wanted == card)
            return (
                f"{name} has only {spare[wanted]}{other} blue {wanted}, and each pays once (M13)."
            )
        if wanted in triad.red:
            return f"{wanted} is red, so it pays without being spent or named (M13)."
        if triad.dead_widows and state._box.is_widow(wanted):
            return f"{name} has no blue {wanted}, and a dead widow produces nothing (M15)."
        return f"{name} has no blue {wanted} to spend (M13)."
    return why_not_paid(state, card, spent)


def _discard(state: Macao, words: list[str]) -> str:
    card, triad = words[0], state._triad
    rule = "M9" if state._pending[0].kind == "trim" else "M20"
    if card in triad.red:
        return f"{card} is red, and only a blue card is discarded ({rule})."
    if triad.dead_widows and state._box.is_widow(card):
        return f"{_name(state)} has no blue {card}, and a dead widow never leaves (M15)."
    return f"{_name(state)} has no blue {card} to discard ({rule})."


def _reserve(state: Macao, words: list[str]) -> str:
    if state.deck[words[0]].role != BUSINESS:
        return f"{words[0]} is a character, and only a business is reserved (M21)."
    return _not_in_centre(state, words[0], "M21")


def _bury(state: Macao, words: list[str]) -> str:
    step = state._pending[0]
    if words[0] not in step.cards:
        return f"Only {listed(dict.fromkeys(step.cards), 'or')} is waiting to be buried (M17)."
    if reason := _no_such_stack(words[2]):
        return reason
    if step.stack is not None:
        return f"The cards of one payment all go under one stack, here {step.stack + 1} (M17)."
    numbers = listed([number + 1 for number in smallest(state.stacks)], "or")
    return f"Stack {words[2]} is not the smallest: that is stack {numbers} (M16)."


def _no_such_stack(word: str) -> str | None:
    if word in ("1", "2", "3", "4"):
        return None
    return f"The stacks are numbered 1 to 4, so there is no stack {quoted(word)} (M6)."


def _not_in_centre(state: Macao, card: str, rule: str) -> str:
    for name, triad in zip(state.players, state.triads, strict=True):
        if card in triad.reserved:
            return f"{card} is reserved by {name}, who alone can open it (M21)."
        if card in triad.opened:
            return f"{name} has already opened {card} ({rule})."
    return f"{card} is not in the centre ({rule})."


def _name(state: Macao) -> str:
    return state.players[state.to_move]


_REASONS: dict[str, Callable[[Macao, list[str]], str]] = {
    "take": _take,
    "recruit": _recruit,
    "open": _open,
    "discard": _discard,
    "reserve": _reserve,
    "bury": _bury,
    "reveal": lambda state, words: f"{words[0]} is not among the unseen cards (M8).",
    "pass": lambda state, words: (
        f"Only a player with no action may pass, and {_name(state)} can {state.moves()[0]} (M12)."
    ),
}
