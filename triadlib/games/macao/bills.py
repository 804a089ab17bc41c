"""`macao.bill` and `macao.payments`: what one card would cost the player to move."""

from typing import TYPE_CHECKING

from triadlib.core.state import CHANCE
from triadlib.games.macao.rules.bills import action_on, movers_bill
from triadlib.games.macao.rules.cards import Card, card_id
from triadlib.games.macao.rules.deck import no_such_card
from triadlib.games.macao.state import Macao, position_of
from triadlib.payments.bill import Bill, move_text

if TYPE_CHECKING:
    import pandas as pd


def bill(state: Macao, card: str) -> Bill:
    """The price of a card against the cards of the player to move, as a matching problem.

    Parameters
    ----------
    state : Macao
        A state in which a player is to move.
    card : str
        The id of any card in the deck that has a price, even one that is not yet the player's. A
        key of `state.bills()` will do too.

    Returns
    -------
    Bill
        Ask it for its `ways()`, or for what is `missing()`.

    Raises
    ------
    ValueError
        If the card is unknown or has a condition in place of a price, or if chance is to move.

    Examples
    --------
    >>> from triadlib.games import macao
    >>> state = macao.position([{"red": ["singer-cash"]}, {}], centre=["casino"])
    >>> macao.bill(state, "croupier-jade")
    <Bill for 2 cash: 1 cash short>
    """
    wanted = _card(state, card)
    if not wanted.price:
        raise ValueError(f"{wanted.id} has a condition, not a price (M29).")
    if state.to_move == CHANCE:
        raise ValueError("It is chance's move, so nobody can pay. Reveal a card first.")
    return movers_bill(state._position, wanted.id)


def payments(state: Macao, card: str, values: bool = False) -> "pd.DataFrame":
    """A table of the legal moves by which the player to move can recruit or open a card.

    Parameters
    ----------
    state : Macao
        Any state.
    card : str
        The id of a character or a business, or a key of `state.bills()`.
    values : bool, default False
        Rank the ways by `tl.evaluate`, best first, which takes a few tenths of a second.

    Returns
    -------
    pandas.DataFrame
        A row per move, with the columns "move", "spent" and "stays" (blue cards), "covers" (who
        pays what), "discounts" and "widows_die". If it has no rows, `state.why_not("recruit …")`
        gives the reason. With `values`, there are also "value" (the chance of winning), "error"
        (half a 95% interval) and "within_reach" (what the player could then buy next turn).

    Examples
    --------
    >>> from triadlib.games import macao
    >>> ann = {"blue": ["croupier-jade", "sailor-cash", "widow"], "red": ["singer-cash"]}
    >>> state = macao.position([ann, {}], centre=["casino"])
    >>> macao.payments(state, "croupier-jade")[["spent", "widows_die"]]
                spent  widows_die
    0  (sailor-cash,)           0
    1        (widow,)           1
    """
    wanted, position = _card(state, card), state._position
    priced = wanted.price and state.to_move != CHANCE
    table = (movers_bill(position, wanted.id) if priced else Bill((), [])).table()
    if not priced and state.to_move != CHANCE:
        table.at[0, "stays"] = position.triad.blue  # type: ignore[assignment]
    table.insert(0, "move", [move_text(action_on(wanted), spent) for spent in table["spent"]])
    table["widows_die"] = [sum(map(position.box.is_widow, spent)) for spent in table["spent"]]
    table = table[table["move"].isin(state.moves())].reset_index(drop=True)
    return _ranked(state, table) if values else table


def _ranked(state: Macao, table: "pd.DataFrame") -> "pd.DataFrame":
    from triadlib.search.analysis.evaluate import analyse

    places = {move: place for place, move in enumerate(table["move"])}
    evaluated = analyse(state, focus=places).moves if places else []
    rows = [row for row in evaluated if row.move in places]
    table = table.iloc[[places[row.move] for row in rows]].reset_index(drop=True)
    table["value"], table["error"] = [row.value for row in rows], [row.error for row in rows]
    table["within_reach"] = table["move"].astype(object).map(state._within_reach)
    return table


def _card(state: Macao, name: str) -> Card:
    deck = position_of(state).box.deck
    name = str(name)
    verb, _, rest = name.strip().partition(" ")
    is_action = verb.casefold() in ("recruit", "open") and card_id(name) not in deck
    wanted = rest if is_action else name
    if card_id(wanted) not in deck:
        raise ValueError(f"Cannot pay: the deck has {no_such_card(deck, wanted)}")
    return deck[card_id(wanted)]
