"""Why some blue cards are no way to pay for a card: too few, or too many."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from triadlib.core.words import listed
from triadlib.games.macao.rules.box import Box, box_for
from triadlib.games.macao.rules.cards import BUSINESS
from triadlib.games.macao.rules.paying import bill_for, parts_of
from triadlib.games.macao.rules.payment_cache import purse_of
from triadlib.games.macao.rules.pieces import Cards, minus, plus
from triadlib.games.macao.rules.roles import ROLES
from triadlib.payments import Discount
from triadlib.payments.parts import amounts, discounted

if TYPE_CHECKING:
    from triadlib.games.macao.state import Macao


def why_not_paid(state: Macao, card: str, spent: Cards) -> str:
    """The player holds the spent cards, but they and the card make no legal move."""
    box, triad, name = state._box, state._triad, state.players[state.to_move]
    if is_enough(box, spent, triad.red, card):
        if state.rules.wasteful_payments:
            return f"Each spent card must cover a unit of {card}'s price, and these cannot (M18)."
        spare = [c for c in spent if is_enough(box, minus(spent, c), triad.red, card)]
        return f"{card} can be paid without spending {spare[-1]}, so leave that out (M18)."

    others = minus(triad.blue, card) if card in triad.blue else triad.blue
    affordable = is_enough(box, others, triad.red, card)
    offered = spent if spent or affordable else others
    own = (card,) if card in triad.blue else ()
    short = amounts(bill_for(box, own + offered, triad.red, card).missing())
    rule = "M11" if box.cards[card].role == BUSINESS else "M10"
    if spent:
        payer = f"with {listed(spent)}, {name}"
    else:
        payer = f"with no blue card spent, {name}" if affordable else name
    price = amounts(box.cards[card].price)
    catch = next(_catches(state, card, offered, others), "")
    return f"{card} costs {price}, and {payer} is {short} short ({rule}){catch}."


def is_enough(box: Box, blue: Cards, red: Cards, card: str) -> bool:
    purse = purse_of(box, red)
    return purse.till.covers(purse.total(blue), purse.prices[card])


def would_help_if_red(box: Box, blue: Cards, red: Cards, card: str, helper: str) -> bool:
    """Whether a card's effect, and not merely its own resource, makes the difference."""
    rest = minus(blue, helper) if helper in blue else blue
    return not is_enough(box, (*rest, helper), red, card) and is_enough(
        box, rest, plus(red, helper), card
    )


def _catches(state: Macao, card: str, offered: Cards, others: Cards) -> Iterator[str]:
    """Each rule that the player may have missed, without which the payment would do."""
    box, red = state._box, state._triad.red
    for helper in others:
        if would_help_if_red(box, offered, red, card, helper):
            role = box.cards[helper].role
            yield f": the {role} {helper} helps only once red ({ROLES[role].rule})"
    chained = box_for(box.players, box.deck, replace(box.rules, trader_chains=True))
    if is_enough(chained, offered, red, card):
        yield ": by these house rules Traders do not chain (M25)"
    if box.cards[card].role == BUSINESS:
        purse = purse_of(box, red)
        cuts = [p for held in red for p in parts_of(box, held, True) if isinstance(p, Discount)]
        prices = map(purse.till.price, discounted(box.cards[card].price, cuts))
        if purse.till.covers(purse.total(offered), prices):
            yield ": a Croupier does not reduce a business (M22)"
    elif is_enough(box, (*offered, card), red, card):
        yield ": a card does not pay for itself"
