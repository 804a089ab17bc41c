"""The exact odds of the next draws from the bag."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING

from triadlib.core.errors import TooLarge
from triadlib.core.tuples import minus, plus
from triadlib.core.words import whole_number
from triadlib.games.cove.calculators import figures_in
from triadlib.games.cove.dealing import contents_of
from triadlib.games.cove.rules.box import box_for
from triadlib.games.cove.rules.hooks import Rogue
from triadlib.games.cove.rules.pieces import COLOUR_OF, Names, is_rogue
from triadlib.games.cove.state import Cove

if TYPE_CHECKING:
    import pandas as pd

MOST_DRAWS = 24  # a whole Arrival and Festival


def draw_odds(
    bag: Cove | Iterable[str] | Mapping[str, int] | None = None,
    draws: int = 1,
    *,
    rogue: str | Rogue | type[Rogue] | None = None,
    arrival: bool = False,
    returned: str | None = None,
) -> pd.DataFrame:
    """The exact probability of each figure at each of the next draws from the bag.

    Parameters
    ----------
    bag : Cove, iterable of str or dict, optional
        A state, a list of figures or a dict of counts. By default, the rogue card's full bag.
    draws : int, default 1
        How many draws to follow, from 1 to 24.
    rogue : str, Rogue or a subclass of Rogue, optional
        The rogue card. By default, the state's, or else the Criminals. A Kraken that is drawn goes
        back in the bag.
    arrival : bool, default False
        Whether these are draws of Arrival, when a rogue that may not be seated is put back, and
        another figure drawn.
    returned : str, optional
        The figure that players put back for each rogue drawn, other than the Kraken. By default
        "red" for Doppelgangers, and otherwise nobody.

    Returns
    -------
    pandas.DataFrame
        Fractions, with a row per figure, a column per draw, and a last one for "at least once".

    Raises
    ------
    TooLarge
        For more than 24 draws.

    Examples
    --------
    >>> from triadlib.games import cove
    >>> cove.draw_odds({"red": 2, "grey": 1}, draws=2)
         draw 1 draw 2 at least once
    red     2/3    2/3             1
    grey    1/3    1/3           2/3
    """
    import pandas as pd

    if whole_number("draws", draws, 1) > MOST_DRAWS:
        raise TooLarge(f"The odds are worked out for at most {MOST_DRAWS} draws, not {draws}.")
    state = bag if isinstance(bag, Cove) else None
    box = box_for(contents_of(2, rogue, None, (), None, None))
    box = state._box if state and rogue is None else box
    figures = state.at("bag") if state else box.bag if bag is None else figures_in(bag, "bag")
    back = box.rogue._returns
    if returned is not None and back != "itself":
        (back,) = figures_in([returned], "bag")
    back = "" if arrival else back
    pool = tuple(f for f in figures if box.rogues_arrive or not (arrival and is_rogue(f)))
    rows = {f: _chances(f, pool, back, draws) for f in COLOUR_OF if f in (*figures, back)}
    columns = [*(f"draw {n + 1}" for n in range(draws)), "at least once"]
    return pd.DataFrame(list(rows.values()), index=list(rows), columns=columns)


def _chances(wanted: str, bag: Names, back: str, draws: int) -> list[Fraction]:
    """Follow every bag that may be left, with whether the wanted figure has come yet."""

    def lumped(figure: str) -> str:  # to tell the others apart would only make more bags
        return figure if figure == wanted else "a rogue" if is_rogue(figure) else "a customer"

    bags = {(tuple(sorted(map(lumped, bag))), False): Fraction(1)}
    chances = []
    for _ in range(draws):
        following: dict[tuple[Names, bool], Fraction] = defaultdict(Fraction)
        chances.append(Fraction(0))
        for (left, seen), chance in bags.items():
            if not left:
                following[left, seen] += chance
            for figure, count in Counter(left).items():
                odds, rest = chance * count / len(left), minus(left, figure)
                if back and (figure == "a rogue" or (figure == wanted and is_rogue(wanted))):
                    rest = left if back == "itself" else plus(rest, lumped(back))
                following[rest, seen or figure == wanted] += odds
                chances[-1] += odds * (figure == wanted)
        bags = following
    return [*chances, sum((chance for (_, seen), chance in bags.items() if seen), Fraction(0))]
