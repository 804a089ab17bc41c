"""Set-up (M5 to M7)."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache, partial
from random import Random

from triadlib.core.state import CHANCE, State
from triadlib.core.words import checked_seed
from triadlib.games.macao.positions import STACKS, arranged, unseen_pool
from triadlib.games.macao.rules.box import NAMES, Box, box_for
from triadlib.games.macao.rules.cards import BUSINESS, UNSEEN, Deck
from triadlib.games.macao.rules.options import Rules
from triadlib.games.macao.rules.pieces import Triad
from triadlib.games.macao.rules.roles import WIDOW
from triadlib.games.macao.state import Macao

BUSINESSES = {2: 4, 3: 5, 4: 7}  # M7


def new_game(
    players: int | Iterable[str] = 2,
    seed: int | None = None,
    deck: Deck | None = None,
    rules: Rules | None = None,
) -> Macao:
    """A dealt game for 2 to 4 players, given as a count or by name.

    The seed fixes the deal. Cards revealed later depend on the seed of the `Match`.
    """
    box = box_for(players, deck, rules)
    rng = Random(None if seed is None else checked_seed(seed))
    state = _undealt(box)
    centre = rng.sample(state.centre, BUSINESSES[len(box.players)])
    state = replace(state, centre=tuple(sorted(centre)))
    while state.to_move == CHANCE:
        state = state.after(state._roll(rng))
    return state


@lru_cache(maxsize=100)  # a tournament deals thousands of games from one box
def _undealt(box: Box) -> Macao:
    """The table before any luck: no card shows, and the centre holds every business."""
    count = len(box.players)
    widows, businesses = sorted(box.deck._copies(WIDOW)), box.deck._copies(BUSINESS)
    if len(widows) < 2 * count - 1 or len(businesses) < BUSINESSES[count]:
        raise ValueError(
            f"{count} players need {2 * count - 1} widows and {BUSINESSES[count]} businesses, "
            f"but this deck has {len(widows)} and {len(businesses)}."
        )
    triads = [Triad(blue=(widow,)) for widow in widows[:count]]  # M5
    pool = unseen_pool(box, triads, widows[:count])
    size, larger = divmod(len(pool), STACKS)  # M6
    stacks = [(UNSEEN,) * (size + (number < larger)) for number in range(STACKS)]
    return arranged(box, triads, stacks, businesses)


def deals_like(state: Macao) -> dict[int, Callable[[], State]]:
    """For each number of players, a way to deal again with the same deck, rules and names."""
    names = list(dict.fromkeys(state.players + NAMES))
    return {n: partial(new_game, names[:n], None, state.deck, state.rules) for n in BUSINESSES}
