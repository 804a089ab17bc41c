"""The legal moves, as text."""

from functools import lru_cache
from itertools import compress

from triadlib.core.state import CHANCE
from triadlib.core.tuples import minus
from triadlib.games.macao.rules.box import Box
from triadlib.games.macao.rules.cards import Cards
from triadlib.games.macao.rules.payment_cache import payer_with
from triadlib.games.macao.rules.position import Position
from triadlib.payments.bill import move_text

TAKES = ("take 1", "take 2", "take 3", "take 4")


def legal_moves(position: Position) -> list[str]:
    if position.is_over:
        return []
    if position.to_move == CHANCE:
        return _each(position.box, "reveal", position.unseen)
    if not position.pending:
        return takes(position.stacks) + purchases(position) or ["pass"]  # M12
    step = position.pending[0]
    if step.kind == "take":  # M19
        return takes(position.stacks)
    if step.kind == "reserve":  # M21
        return _each(position.box, "reserve", position.centre)
    if step.kind == "bury":  # M17
        return burials(position.stacks, step.cards, step.stack)
    return _each(position.box, "discard", position.triad.blue)  # M9 and M20


def takes(stacks: tuple[Cards, ...]) -> list[str]:
    return list(compress(TAKES, stacks))  # M8: from any stack that has a card


def purchases(position: Position) -> list[str]:
    """Every way to recruit and to open."""
    box, triad = position.box, position.triad
    payer, blue, moves = payer_with(box, triad.red), triad.blue, []
    for card in payer.affordable(blue, position.centre + triad.reserved):
        if card in blue:  # M10: with your *other* cards
            for spent in payer.ways(card, minus(blue, card)):
                moves.append(move_text(f"recruit {card}", spent))
        elif box.cards[card].price:  # M11
            for spent in payer.ways(card, blue):
                moves.append(move_text(f"open {card}", spent))
        elif box.meets_condition(triad, card):  # M29: a condition spends nothing
            moves.append(f"open {card}")
    return moves


def smallest(stacks: tuple[Cards, ...]) -> list[int]:
    """M17: the indexes of the smallest stacks, from the left. An empty stack is the smallest."""
    size = min(map(len, stacks))
    return [index for index, stack in enumerate(stacks) if len(stack) == size]


def burials(stacks: tuple[Cards, ...], cards: Cards, index: int | None) -> list[str]:
    """M17: any of the cards may go next, under a smallest stack or the one already chosen."""
    indexes = smallest(stacks) if index is None else [index]
    return [f"bury {card} under {n + 1}" for card in dict.fromkeys(cards) for n in indexes]


def _each(box: Box, verb: str, cards: Cards) -> list[str]:
    texts = _move_texts(box, verb)
    return [texts[card] for card in dict.fromkeys(cards)]  # equal cards give one move


@lru_cache(maxsize=300)  # chance has dozens of moves, and looking them up beats writing them out
def _move_texts(box: Box, verb: str) -> dict[str, str]:
    return {card: f"{verb} {card}" for card in box.cards}
