"""What a move changes, in words, and the score sheet."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from triadlib.core.state import mover_name
from triadlib.core.words import listed
from triadlib.games.macao.rules.cards import UNSEEN
from triadlib.games.macao.rules.pieces import Triad, showing
from triadlib.games.macao.rules.scoring import coins
from triadlib.games.macao.rules.turn import end_is_called

if TYPE_CHECKING:
    from triadlib.games.macao.state import Macao


def describe(state: Macao, move: str) -> str:
    verb, *words = move.split()
    deed = f"{mover_name(state)} {_DEEDS[verb](state, words)}."
    return " ".join([deed, *_consequences(state, state.after(move), verb)])


def is_last_round(state: Macao) -> bool:
    called = end_is_called(state._box, state.triads, state.centre)
    return called or state.round == state.rules.max_rounds


def score_sheet(state: Macao) -> list[dict[str, Any]]:
    """The sums, and then the tie-breaks of M33."""
    return [
        {
            "Coins on red cards": coins(state._box, Triad(red=triad.red)),
            "Coins on businesses": coins(state._box, Triad(opened=triad.opened)),
            "Total": coins(state._box, triad),
            "Businesses (first tie-break)": len(triad.opened),
            "Red cards (second tie-break)": len(triad.red),
        }
        for triad in state.triads
    ]


def _consequences(before: Macao, after: Macao, verb: str) -> Iterator[str]:
    died = sum(t.dead_widows for t in after.triads) - sum(t.dead_widows for t in before.triads)
    if died:
        yield "A widow dies." if died == 1 else f"{died} widows die."
    for number, (old, new) in enumerate(zip(before.stacks, after.stacks, strict=True), 1):
        if buried := new[len(old) + (verb == "bury") :]:
            cards = "It" if verb == "discard" else listed(buried)
            yield f"{cards} {'go' if buried[1:] else 'goes'} under stack {number}."
    if after.is_over:
        yield "The game is over."
    elif is_last_round(after) and not is_last_round(before):
        yield "This is the last round."


def _take(state: Macao, words: list[str]) -> str:
    return f"takes {state.stacks[int(words[0]) - 1][0]} from stack {words[0]}"


def _purchase(state: Macao, words: list[str]) -> str:
    card = state.deck[words[0]]
    gain = f"{card.id}, worth {card.coins} {'coin' if card.coins == 1 else 'coins'}"
    return f"{gain}, spending {listed(words[2:])}"


def _reveal(state: Macao, words: list[str]) -> str:
    return f"reveals {words[0]} on stack {showing(state.stacks, UNSEEN)}"


_DEEDS: dict[str, Callable[[Macao, list[str]], str]] = {
    "take": _take,
    "recruit": lambda state, words: f"recruits {_purchase(state, words)}",
    "open": lambda state, words: f"opens {_purchase(state, words)}",
    "discard": lambda state, words: f"discards {words[0]}",
    "reserve": lambda state, words: f"reserves {words[0]}",
    "bury": lambda state, words: f"buries {words[0]} under stack {words[2]}",
    "reveal": _reveal,
    "pass": lambda state, words: "passes, having no action",
}
