"""The legal moves. A move is its own text."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import compress
from typing import TYPE_CHECKING

from triadlib.core.state import CHANCE
from triadlib.games.macao.rules.conditions import is_met
from triadlib.games.macao.rules.payment_cache import purse_of
from triadlib.games.macao.rules.pieces import Cards, Step, Triad, minus
from triadlib.payments.bill import move_text

if TYPE_CHECKING:
    from triadlib.games.macao.rules.box import Box
    from triadlib.games.macao.state import Macao

TAKES = ("take 1", "take 2", "take 3", "take 4")


def legal_moves(state: Macao) -> list[str]:
    if state.is_over:
        return []
    if state.to_move == CHANCE:
        return _each("reveal ", state._unseen)
    if state._pending:
        return _ANSWERS[state._pending[0].kind](state, state._pending[0])
    return _takes(state) + purchases(state._box, state._triad, state.centre) or ["pass"]  # M12


def purchases(box: Box, triad: Triad, centre: Cards) -> list[str]:
    """Every way to recruit and to open."""
    purse, blue, moves = purse_of(box, triad.red), triad.blue, []
    for card in purse.within_reach(blue, centre + triad.reserved):
        if card in blue:  # M10: with your *other* cards
            for spent in purse.ways(card, minus(blue, card)):
                moves.append(move_text(f"recruit {card}", spent))
        elif box.cards[card].price:  # M11
            for spent in purse.ways(card, blue):
                moves.append(move_text(f"open {card}", spent))
        elif is_met(box, triad, card):  # M29: a condition spends nothing
            moves.append(f"open {card}")
    return moves


def smallest(stacks: Sequence[Cards]) -> list[int]:
    """M17: the smallest stacks, from the left. An empty stack is the smallest."""
    size = min(map(len, stacks))
    return [number for number, stack in enumerate(stacks) if len(stack) == size]


def burials(stacks: Sequence[Cards], step: Step) -> list[str]:
    places = smallest(stacks) if step.stack is None else [step.stack]
    return [f"bury {card} under {n + 1}" for card in dict.fromkeys(step.cards) for n in places]


def _takes(state: Macao) -> list[str]:
    return list(compress(TAKES, state.stacks))  # M8: from any stack that has a card


def _each(verb: str, cards: Cards) -> list[str]:
    return [verb + card for card in dict.fromkeys(cards)]  # equal cards give one move


_ANSWERS: dict[str, Callable[[Macao, Step], list[str]]] = {
    "take": lambda state, step: _takes(state),
    "trim": lambda state, step: _each("discard ", state._triad.blue),
    "discard": lambda state, step: _each("discard ", state._triad.blue),
    "reserve": lambda state, step: _each("reserve ", state.centre),
    "bury": lambda state, step: burials(state.stacks, step),
}
