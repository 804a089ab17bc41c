"""What a move changes, in words."""

from collections.abc import Iterator

from triadlib.core.words import listed
from triadlib.games.macao.rules import turn
from triadlib.games.macao.rules.cards import UNSEEN
from triadlib.games.macao.rules.notation import Move
from triadlib.games.macao.rules.position import Position, stack_showing
from triadlib.games.macao.rules.scoring import is_last_round


def describe(position: Position, move: Move) -> str:
    sentence = f"{position.mover} {_action(position, move)}."
    return " ".join([sentence, *_consequences(position, turn.after(position, move), move)])


def _action(position: Position, move: Move) -> str:
    match move.verb:
        case "take":
            return f"takes {position.stacks[move.stack_index][0]} from stack {move.stack}"
        case "recruit" | "open":
            coins = position.box.cards[move.card].coins
            worth = f"worth {coins} {'coin' if coins == 1 else 'coins'}"
            return f"{move.verb}s {move.card}, {worth}, spending {listed(move.spent)}"
        case "discard" | "reserve":
            return f"{move.verb}s {move.card}"
        case "bury":
            return f"buries {move.card} under stack {move.stack}"
        case "reveal":
            return f"reveals {move.card} on stack {stack_showing(position.stacks, UNSEEN)}"
    return "passes, having no action"


def _consequences(before: Position, after: Position, move: Move) -> Iterator[str]:
    died = sum(t.dead_widows for t in after.triads) - sum(t.dead_widows for t in before.triads)
    if died:
        yield "A widow dies." if died == 1 else f"{died} widows die."
    for number, (old, new) in enumerate(zip(before.stacks, after.stacks, strict=True), 1):
        if buried := new[len(old) + (move.verb == "bury") :]:
            cards = "It" if move.verb == "discard" else listed(buried)
            yield f"{cards} {'go' if len(buried) > 1 else 'goes'} under stack {number}."
    if after.is_over:
        yield "The game is over."
    elif is_last_round(after) and not is_last_round(before):
        yield "This is the last round."
