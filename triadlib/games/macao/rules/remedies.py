"""The fewest takes that would make a card payable.

A blue card gives one unit, so the sets of them that just pay a price are the bases of a matroid.
The best such set is therefore found greedily: go through the cards, and keep each that helps.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import NamedTuple

from triadlib.core.tuples import minus
from triadlib.core.words import counted, listed
from triadlib.games.macao.rules.cards import UNSEEN, Cards, other_than
from triadlib.games.macao.rules.payment_cache import payer_with
from triadlib.games.macao.rules.payment_refusals import would_help_if_red
from triadlib.games.macao.rules.position import Position
from triadlib.games.macao.rules.scoring import is_last_round
from triadlib.payments.parts import ANY, amounts


class Takes(NamedTuple):
    """What the player to move must take for a card, which they cannot pay for yet."""

    needed: int  # blue cards to spend on it, those in hand included
    room: int  # M9: the blue places that they can lie in
    cards: Cards  # as few as will do, from the stacks; or none, if no takes will do
    helpful: Cards  # each card in the stacks that would bring it one take nearer
    in_sight: list[tuple[int, ...]]  # the indexes of stacks whose tops go furthest, in each way
    discards: Cards  # blue cards that can make room


def fewest_takes(position: Position, card: str) -> Takes:
    box, triad, stacks = position.box, position.triad, position.stacks
    payer, blue = payer_with(box, triad.red), other_than(triad.blue, card)

    def helping(held: Cards, offered: Iterable[str]) -> Cards:
        kept: Cards = ()
        short = payer.shortfall(card, held)
        for each in offered:
            if short and payer.shortfall(card, (*held, *kept, each)) < short:
                kept, short = (*kept, each), short - 1
        return kept

    needed, room = payer.shortfall(card, ()), box.free_places(triad) + len(blue)
    left = [each for stack in stacks for each in stack]
    left = [each for each in left if each != UNSEEN] + list(position.unseen) * (UNSEEN in left)
    cards = helping(blue, sorted(left, key=box.is_widow))
    if needed > room or payer.shortfall(card, blue + cards):
        return Takes(needed, room, (), (), [], ())
    tops = {index: stack[0] for index, stack in enumerate(stacks) if stack}
    most = len(helping(blue, tops.values()))
    groups = combinations(tops, most) if most else ()
    in_sight = [
        group for group in groups if len(helping(blue, map(tops.__getitem__, group))) == most
    ]
    spare = blue
    for each in helping((), sorted(blue, key=box.is_widow, reverse=True)):
        spare = minus(spare, each)
    helpful = tuple(each for each in dict.fromkeys(left) if helping(blue, [each]))
    return Takes(needed, room, cards, helpful, in_sight, spare[: max(0, len(blue + cards) - room)])


def remedies(position: Position, card: str) -> list[str]:
    box, triad = position.box, position.triad
    blue = other_than(triad.blue, card)
    return [
        *_sentences(position, fewest_takes(position, card)),
        *(
            f"Turn {helper} red, if that spends none of the cards needed here."
            for helper in dict.fromkeys(blue)
            if would_help_if_red(box, blue, triad.red, card, helper)
        ),
    ]


def _sentences(position: Position, takes: Takes) -> Iterator[str]:
    box, count = position.box, len(takes.cards)
    if takes.needed > takes.room:
        yield (
            f"No takes would mend that: it needs {counted(takes.needed, 'blue card')}, "
            f"and {position.mover} has room for {takes.room} (M9)."
        )
    elif not count:
        yield "No takes would mend that: the stacks do not hold what is missing."
    else:
        yield _what_to_take(position, takes)
        yield from _in_sight(position, takes)
        if takes.discards:
            yield f"That overfills the hand (M9), but {listed(takes.discards)} can be spared."
        if is_last_round(position) or position.round + count > box.rules.max_rounds:
            yield "But the game ends too soon for that."


def _what_to_take(position: Position, takes: Takes) -> str:
    cards = position.box.cards
    given = sorted(cards[each].produces for each in takes.cards)
    helpful = {cards[each].produces for each in takes.helpful}
    named = sorted(helpful - {ANY})
    if len(given) == 1:
        choices = [f"a card that gives {listed(named, 'or')}"] * bool(named)
        return f"1 take would mend that: {', or '.join(choices + ['a Widow'] * (ANY in helpful))}."
    such_as = "" if set(named) <= set(given) else "for example "
    widow = " A Widow stands for any." * (ANY in helpful)
    return (
        f"{len(given)} takes would mend that, and no fewer: "
        f"{such_as}cards that give {amounts(given)}.{widow}"
    )


def _in_sight(position: Position, takes: Takes) -> Iterator[str]:
    if not takes.in_sight:
        yield "No such card is in sight."
        return
    choices = [
        listed(f"{position.stacks[index][0]} from stack {index + 1}" for index in group)
        for group in takes.in_sight
    ]
    more = len(takes.cards) - len(takes.in_sight[0])
    if more:
        yield f"In sight: {'; or '.join(choices)}. {more} more must turn up."
    else:
        first, *others = choices
        yield f"Take {first}."
        yield from (f"Or take {other}." for other in others)
