"""Set-up (M5 to M7), and the cards that are left for chance to reveal."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from random import Random

from triadlib.core.state import CHANCE
from triadlib.core.words import counted
from triadlib.games.macao.rules.box import Box
from triadlib.games.macao.rules.cards import BUSINESS, UNSEEN, WIDOW, Cards
from triadlib.games.macao.rules.notation import parsed
from triadlib.games.macao.rules.pieces import Triad
from triadlib.games.macao.rules.position import Position
from triadlib.games.macao.rules.roles import ROLES
from triadlib.games.macao.rules.turn import after

STACKS = 4  # M6
BUSINESSES = {2: 4, 3: 5, 4: 7}  # M7


def deal(box: Box, rng: Random) -> Position:
    position = _undealt(box)
    centre = rng.sample(position.centre, BUSINESSES[len(box.players)])
    position = position._replace(centre=tuple(sorted(centre)))
    while position.to_move == CHANCE:
        position = after(position, parsed(f"reveal {rng.choice(position.unseen)}"))
    return position


@lru_cache(maxsize=100)  # a tournament deals thousands of games from one box
def _undealt(box: Box) -> Position:
    """The table before any luck: no card shows, and the centre holds every business."""
    count = len(box.players)
    widows, businesses = box.deck._copies(WIDOW), box.deck._copies(BUSINESS)
    if len(widows) < 2 * count - 1 or len(businesses) < BUSINESSES[count]:
        raise ValueError(
            f"{count} players need {2 * count - 1} widows and {BUSINESSES[count]} businesses, "
            f"but this deck has {len(widows)} and {len(businesses)}."
        )
    triads = tuple(Triad(blue=(widow,)) for widow in widows[:count])  # M5
    pool = unseen_pool(box, triads, widows[:count])
    size, larger = divmod(len(pool), STACKS)  # M6
    stacks = tuple((UNSEEN,) * (size + (index < larger)) for index in range(STACKS))
    return Position(box, triads, stacks, businesses, pool, to_move=CHANCE)


def unseen_pool(box: Box, triads: Sequence[Triad], named: Iterable[str]) -> Cards:
    """The game's characters, less those named and the dead widows."""
    seen = Counter(named)
    living = sum(count for card, count in seen.items() if box.is_widow(card))
    dead = sum(triad.dead_widows for triad in triads)
    widows = box.deck._copies(WIDOW)
    in_game = min(len(widows), 2 * len(triads) - 1)  # M5
    if living + dead > in_game:
        raise ValueError(
            f"There are {living + dead} widows, living and dead, but a game of "
            f"{len(triads)} players has only {in_game} (M5)."
        )
    for card, count in seen.items():
        if count > box.cards[card].copies:
            copies = counted(box.cards[card].copies, "copy", "copies")
            raise ValueError(
                f"{card} is named {counted(count, 'time')}, but the deck has {copies}."
            )
    others = Counter(box.deck._copies(*(role for role in ROLES if role != WIDOW))) - seen
    spare_widows = list((Counter(widows) - seen).elements())[: in_game - living - dead]
    return tuple(sorted([*others.elements(), *spare_widows]))
