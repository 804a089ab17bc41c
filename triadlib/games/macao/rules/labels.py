"""A few words for each legal move: as few as tell it from the others."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache

from triadlib.core.state import CHANCE
from triadlib.games.macao.rules.box import Box
from triadlib.games.macao.rules.cards import BUSINESS, WIDOW, Card
from triadlib.games.macao.rules.choices import legal_moves
from triadlib.games.macao.rules.notation import Move, parsed
from triadlib.games.macao.rules.position import Position


@lru_cache(maxsize=200)  # a label depends on the other moves, and a tree asks for them all in turn
def labels(position: Position) -> dict[str, str]:
    box, moves = position.box, {text: parsed(text) for text in legal_moves(position)}
    if position.to_move == CHANCE:
        return {text: full_names(box)[move.card] for text, move in moves.items()}
    by_verb: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for text, move in moves.items():
        card = position.stacks[move.stack_index][0] if move.verb == "take" else move.card
        by_verb[move.verb][card].append(text)
    found = {"pass": "pass"} if by_verb.pop("pass", None) else {}
    for verb, by_card in by_verb.items():
        for card, name in _names(box, by_card).items():
            texts = by_card[card]
            details = _details(box, [moves[text] for text in texts]) if len(texts) > 1 else [""]
            article = "" if name.casefold().startswith("the ") else "the "
            for text, detail in zip(texts, details, strict=True):
                found[text] = f"{verb} {article}{name}{detail}"
    counts = Counter(found.values())  # a user's ids may differ only in ways that names hide
    return {text: found[text] if counts[found[text]] == 1 else text for text in moves}


@lru_cache(maxsize=50)
def full_names(box: Box) -> dict[str, str]:
    """A name for each card that tells it from all the rest of the deck, such as "Singer (jade)"."""
    names = {card.id: _with_resource(card) for card in box.deck}
    counts = Counter(names.values())
    return {card: name if counts[name] == 1 else card for card, name in names.items()}


def _names(box: Box, cards: Iterable[str]) -> dict[str, str]:
    """The role alone, where no other of these cards has it."""
    names = {card: _title(box.cards[card]) for card in cards}
    counts = Counter(names.values())
    return {c: name if counts[name] == 1 else full_names(box)[c] for c, name in names.items()}


def _details(box: Box, moves: list[Move]) -> list[str]:
    """What tells apart the moves that do one thing to one card."""
    if moves[0].stack:
        word = "from" if moves[0].verb == "take" else "under"
        return [f" {word} stack {move.stack}" for move in moves]
    names = _names(box, (card for move in moves for card in move.spent))
    return [f" with {', '.join(names[card] for card in move.spent) or 'nothing'}" for move in moves]


def _title(card: Card) -> str:
    if card.role != BUSINESS:
        return card.role
    return " ".join(word.capitalize() for word in card.id.split("-"))


def _with_resource(card: Card) -> str:
    return _title(card) if card.role in (BUSINESS, WIDOW) else f"{card.role} ({card.produces})"
