"""The bills of the player to move, for the table and the payment explorer."""

from __future__ import annotations

from typing import TYPE_CHECKING

from triadlib.core.state import CHANCE
from triadlib.games.macao.rules.box import require_macao
from triadlib.games.macao.rules.cards import BUSINESS, card_id
from triadlib.games.macao.rules.paying import bill_for, parts_of
from triadlib.games.macao.rules.pieces import minus, plus
from triadlib.games.macao.rules.refusals import no_such_card
from triadlib.games.macao.rules.roles import blue_places
from triadlib.games.macao.rules.underpaying import is_enough, would_help_if_red
from triadlib.payments import Bill
from triadlib.payments.bill import move_text
from triadlib.payments.sandbox import Sandbox

if TYPE_CHECKING:
    import pandas as pd

    from triadlib.games.macao.state import Macao


def bill(state: Macao, card: str) -> Bill:
    """The price of a card against the cards of the player to move, even one not yet theirs."""
    card = _known(state, card)
    if not state.deck[card].price:
        raise ValueError(f"{card} has a condition, not a price (M29).")
    if state.to_move == CHANCE:
        raise ValueError("It is chance's move, so nobody can pay. Reveal a card first.")
    return bill_for(state._box, state._triad.blue, state._triad.red, card)


def payments(state: Macao, card: str) -> pd.DataFrame:
    """One row per move by which the player to move can recruit or open this card.

    With no rows, `state.why_not("recruit …")` gives the reason.
    """
    card = _known(state, card)
    priced = state.deck[card].price and state.to_move != CHANCE
    table = (bill(state, card) if priced else Bill((), [])).table()
    if not priced and state.to_move != CHANCE:
        table.at[0, "stays"] = state._triad.blue  # type: ignore[assignment]
    table.insert(0, "move", [move_text(action_on(state, card), spent) for spent in table["spent"]])
    table["widows_die"] = [sum(map(state._box.is_widow, spent)) for spent in table["spent"]]
    return table[table["move"].isin(state.moves())].reset_index(drop=True)


def action_on(state: Macao, card: str) -> str:
    return f"{'open' if state.deck[card].role == BUSINESS else 'recruit'} {card}"


def bills(state: Macao) -> dict[str, Bill]:
    if state.is_over or state.to_move == CHANCE:
        return {}
    cards = state._triad.blue + state.centre + state._triad.reserved
    return {action_on(state, card): bill(state, card) for card in cards if state.deck[card].price}


def remedies(state: Macao, card: str) -> list[str]:
    """Each visible card that would make a card payable, and how."""
    box, triad = state._box, state._triad
    own = card in triad.blue
    blue = minus(triad.blue, card) if own else triad.blue
    full = len(triad.blue) + triad.dead_widows >= blue_places(box, triad.red)
    found = []
    for number, stack in enumerate(state.stacks, 1):
        for top in stack[:1]:
            hand = plus(blue, top)
            hands = [minus(hand, dropped) for dropped in hand] if full else [hand]  # M9
            if any(is_enough(box, kept, triad.red, card) for kept in hands):
                found.append(f"Take {top} from stack {number}.")
    for helper in dict.fromkeys(blue):
        if would_help_if_red(box, blue, triad.red, card, helper):
            found.append(f"Turn {helper} red, if that spends none of the cards needed here.")
    return found


def sandbox(state: Macao, card: str) -> Sandbox:
    """The same bill, in pieces that can be added and turned over."""
    box, triad, start = state._box, state._triad, bill(state, card)
    catalogue = {
        piece.id: {"blue": parts_of(box, piece.id, False), "red": parts_of(box, piece.id, True)}
        for piece in state.deck
        if piece.role != BUSINESS
    }
    blue = minus(triad.blue, card) if card in triad.blue else triad.blue
    hand = [(held, "blue") for held in blue] + [(held, "red") for held in triad.red]
    fates = {name: "dies, and fills a blue place" for name in catalogue if box.is_widow(name)}
    return Sandbox(start, catalogue, hand, state.deck[card].role != BUSINESS, fates)


def _known(state: Macao, card: str) -> str:
    require_macao(state)
    if card_id(str(card)) not in state.deck:
        raise ValueError(f"Cannot pay: {no_such_card(state.deck, str(card))}")
    return card_id(card)
