"""A turn is one action of one's shop (C4, C15)."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from functools import lru_cache

from triadlib.core.errors import GameError
from triadlib.core.words import did_you_mean, quoted, whole_number
from triadlib.games.cove.rules import effects
from triadlib.games.cove.rules.board import Board
from triadlib.games.cove.rules.clock import spend_hours
from triadlib.games.cove.rules.draft import Draft, do_effect
from triadlib.games.cove.rules.holdings import charge
from triadlib.games.cove.rules.hooks import Piece
from triadlib.games.cove.rules.pieces import KINDS, Names
from triadlib.games.cove.rules.steps import Charge, Menu, Step, step

MOST_GOODS = 6  # in a price


@lru_cache(maxsize=500)
def price_of(text: str) -> Names:
    """The goods of a price such as "small-red large any"."""
    words = " ".join(effects.parts(text)).split()
    for word in words:
        if word not in KINDS:
            hint = did_you_mean(word, KINDS) or " Write such as: small-red large blue any."
            raise ValueError(f"{quoted(word)} is not a kind of good.{hint}")
    if len(words) > MOST_GOODS:
        raise ValueError(f"A price names at most {MOST_GOODS} goods.")
    return tuple(sorted(words))


@dataclass(frozen=True)
class Action:
    """One space of a shop: what a merchant may do with a turn.

    Parameters
    ----------
    name : str
        The text of the move. It may not hold the word "with", which begins a payment.
    hours : int
        The time that it takes: at least 1, or 0 if the effect begins with "recruit".
    effect : str
        What it does, in the words of the tables, such as "gain small red + gold 2".
    price : str, default ""
        Up to six goods to give up, such as "small-red large any".
    unless : str, default ""
        The reason against taking it now, if there is one. `why_not` gives this text.

    Raises
    ------
    ValueError
        If the name, the hours or the price will not do.

    Examples
    --------
    >>> from triadlib.games import cove
    >>> cove.Action("melt down", 1, "gold 9", price="large").price
    'large'
    """

    name: str
    hours: int
    effect: str
    _: KW_ONLY
    price: str = ""
    unless: str = ""

    def __post_init__(self) -> None:
        if not all(isinstance(t, str) for t in (self.name, self.effect, self.price)):
            raise ValueError(f"An action's name, effect and price are text: {quoted(self)}.")
        if not self.name.strip() or "with" in self.name.split():
            raise ValueError(f"An action needs a name without the word 'with': {quoted(self)}.")
        price_of(self.price)
        # Every turn must take time, or the day would never end. The square charges for recruiting.
        recruiting = effects.parts(self.effect)[:1] == ["recruit"]
        whole_number(f"The hours of {quoted(self.name)}", self.hours, 0 if recruiting else 1)


class Shop(Piece):
    """The stand-in shop. Subclass it to write another merchant. It has a rogue's hooks too.

    Those hooks are called for every merchant's deeds, not only its owner's. A method `do_heat(self,
    game, seat, *words)` makes "heat" an effect. Keep what changes in `game.remember`, never in
    `self`.

    Attributes
    ----------
    name : str
        What saved matches call it. By default it follows the class: "glass-blower" for
        `GlassBlower`.
    staff : sequence of str, optional
        The effects of the four staff spaces. By default, those of the staff table.

    Examples
    --------
    >>> from triadlib.games import cove
    >>> class Busker(cove.Shop):
    ...     def actions(self, game, seat):
    ...         return [cove.Action("sing", 1, "gold 2"), cove.Action("juggle", 2, "gold 5")]
    >>> cove.new_game(seed=1, shops={"Ann": Busker}).moves()
    ['sing', 'juggle']
    """

    staff: Sequence[str] | None = None

    def actions(self, game: Board, seat: int) -> Sequence[Action]:
        """Hook: list the spaces of this shop, for a turn.

        Parameters
        ----------
        game : Draft or Cove
            The game, to be read only: this hook may be called again and again.
        seat : int
            The seat of the merchant whose turn it is.

        Returns
        -------
        list or tuple of Action
            Each with a name of its own. By default, those of the shop table.
        """
        return game._box.tables._shop

    def _turn(self, seat: int) -> Step:
        return choose_action(seat)


def actions_of(game: Board, seat: int) -> list[Action]:
    shop = game._box.shops[seat]
    found = shop.actions(game, seat)
    sound = isinstance(found, list | tuple) and all(isinstance(a, Action) for a in found)
    if not sound or len({action.name for action in found}) < len(found):
        raise GameError(
            f"actions() of the shop {shop.name!r} must return a list of cove.Action, each with a "
            f"name of its own, not {quoted(found)}."
        )
    return list(found)


@step("choose_action")
def choose_action(game: Draft, seat: int) -> Menu:
    menu = Menu(seat, "take an action", "C4")
    for action in actions_of(game, seat):
        if action.name == game.merchants[seat].last_action:
            menu.offer(action.name, unless="An action is never taken twice running (C4).")
        elif reason := action.unless or effects.why_futile(game, seat, action.effect):
            menu.offer(action.name, unless=reason)
        else:
            cost = Charge(price_of(action.price), True, "C15")
            steps = do_effect(seat, action.effect), spend_hours(seat, int(action.hours))
            charge(game, menu, action.name, cost, 0, record_action(seat, action.name), *steps)
    if not menu.moves:  # our ruling, so that nobody is ever stuck
        menu.offer("wait", record_action(seat, "wait"), spend_hours(seat, 1))
    game._call(Piece._add_moves, menu, "action", choose_action(seat))
    return menu


@step("act")
def record_action(game: Draft, seat: int, name: str) -> None:
    game._change(seat, last_action=name)
    game._tell(seat, "takes the action “{}”", name)
