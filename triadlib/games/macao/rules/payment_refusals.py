"""Why some cards are no way to pay for a card: not the player's to spend, too few, or too many."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from triadlib.core.tuples import minus, plus
from triadlib.core.words import listed
from triadlib.games.macao.rules.box import Box, box_for
from triadlib.games.macao.rules.cards import BUSINESS, Cards, other_than
from triadlib.games.macao.rules.paying import bill_for, is_enough
from triadlib.games.macao.rules.position import Position
from triadlib.games.macao.rules.roles import ROLES
from triadlib.payments.parts import amounts


def why_not_paid(position: Position, card: str, spent: Cards) -> str:
    """The player may buy the card, but not by spending these."""
    box, triad = position.box, position.triad
    others = other_than(triad.blue, card)
    for lacking in Counter(spent) - Counter(others):
        return _not_held(position, card, lacking, others.count(lacking))
    if not is_enough(box, spent, triad.red, card):
        return _too_few(position, card, spent, others)
    if box.rules.wasteful_payments:
        return f"Each spent card must cover a unit of {card}'s price, and these cannot (M18)."
    spare = [each for each in spent if is_enough(box, minus(spent, each), triad.red, card)]
    return f"{card} can be paid without spending {spare[-1]}, so leave that out (M18)."


def would_help_if_red(box: Box, blue: Cards, red: Cards, card: str, helper: str) -> bool:
    """Whether a card's effect, and not merely its own resource, makes the difference."""
    rest = other_than(blue, helper)
    enough_if_blue = is_enough(box, plus(rest, helper), red, card)
    return not enough_if_blue and is_enough(box, rest, plus(red, helper), card)


def _not_held(position: Position, card: str, lacking: str, copies: int) -> str:
    name = position.mover
    if copies:
        other = " other" * (lacking == card)
        return f"{name} has only {copies}{other} blue {lacking}, and each pays once (M13)."
    if lacking == card:
        return f"{card} cannot pay for itself: only {name}'s other cards can (M10)."
    if lacking in position.triad.red:
        return f"{lacking} is red, so it pays without being spent or named (M13)."
    if position.triad.dead_widows and position.box.is_widow(lacking):
        return f"{name} has no blue {lacking}, and a dead widow produces nothing (M15)."
    return f"{name} has no blue {lacking} to spend (M13)."


def _too_few(position: Position, card: str, spent: Cards, others: Cards) -> str:
    box, red = position.box, position.triad.red
    if spent or is_enough(box, others, red, card):
        offered = spent
        payer = f"with {listed(spent) if spent else 'no blue card spent'}, {position.mover}"
    else:  # no payment was named, and none would do
        offered, payer = others, position.mover
    price, short = box.cards[card].price, bill_for(box, offered, red, card).missing()
    rule = "M11" if box.cards[card].role == BUSINESS else "M10"
    hint = next(_overlooked_rules(box, red, card, offered, others), "")
    return f"{card} costs {amounts(price)}, and {payer} is {amounts(short)} short ({rule}){hint}."


def _overlooked_rules(box: Box, red: Cards, card: str, blue: Cards, others: Cards) -> Iterator[str]:
    """Each rule that the player may have missed, without which these blue cards would do."""
    for helper in others:
        if would_help_if_red(box, blue, red, card, helper):
            role = box.cards[helper].role
            yield f": the {role} {helper} helps only once red ({ROLES[role].rule})"
    chained = box_for(box.players, box.deck, replace(box.rules, trader_chains=True))
    if is_enough(chained, blue, red, card):
        yield ": by these house rules Traders do not chain (M25)"
    if box.cards[card].role == BUSINESS:
        if bill_for(box, blue, red, card, always_discount=True)._is_payable():
            yield ": a Croupier does not reduce a business (M22)"
    elif is_enough(box, plus(blue, card), red, card):
        yield ": a card does not pay for itself"
