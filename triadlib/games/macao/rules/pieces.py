"""The small immutable parts of a position."""

from typing import NamedTuple

from triadlib.games.macao.rules.cards import Cards


class Triad(NamedTuple):
    """One player's tableau: all the cards that lie before them.

    Each group of cards is a sorted tuple of ids, so that equal tableaus compare equal.

    Attributes
    ----------
    blue : tuple of str
        The characters taken and not yet recruited. One that pays is discarded.
    red : tuple of str
        The characters recruited. They score, have their effects, and pay again and again.
    dead_widows : int
        How many widows were spent while blue. Each fills a blue place for good.
    reserved : tuple of str
        The businesses that only this player may open.
    opened : tuple of str
        The businesses opened, which score.
    """

    blue: Cards = ()
    red: Cards = ()
    dead_widows: int = 0
    reserved: Cards = ()
    opened: Cards = ()

    def _with_blue(self, blue: Cards) -> "Triad":
        """As `_replace(blue=blue)`, which most moves need, but quicker."""
        return Triad(blue, self.red, self.dead_widows, self.reserved, self.opened)


class Step(NamedTuple):
    """Something that is still to happen in this turn.

    Its kind is "take" (M19), "trim" (M9), "discard" (M20), "reserve" (M21), "bury" (M17) or "end".
    """

    kind: str
    player: int
    cards: Cards = ()  # those waiting to be buried
    stack: int | None = None  # where they go, once that is settled


END = Step("end", 0)
