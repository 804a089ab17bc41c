"""What stays the same throughout a game: who plays, with which deck, by which rules."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any
from weakref import WeakValueDictionary

from triadlib.core.labels import seat_names
from triadlib.core.words import listed, quoted
from triadlib.games.macao.rules.cards import WIDOW, Cards
from triadlib.games.macao.rules.conditions import CONDITIONS
from triadlib.games.macao.rules.deck import Deck
from triadlib.games.macao.rules.options import Rules, checked_rules
from triadlib.games.macao.rules.pieces import Triad
from triadlib.games.macao.rules.roles import ROLES

NAMES = ("Ann", "Bob", "Cai", "Dee")
BLUE_PLACES = 5  # M9


class Box:
    """Equal boxes are one object, so that hashing and comparing states need not read the deck."""

    def __init__(self, players: tuple[str, ...], deck: Deck, rules: Rules) -> None:
        self.players, self.deck, self.rules = players, deck, rules
        self.cards = deck._by_id

    def is_widow(self, card: str) -> bool:
        return self.cards[card].role == WIDOW

    def free_places(self, triad: Triad) -> int:
        """M9, with M14's dead widows. It is negative for a player who must discard."""
        return blue_places(self, triad.red) - len(triad.blue) - triad.dead_widows

    def counted_dead(self, triad: Triad) -> int:
        """M15: a dead widow counts for nothing, or by a house rule as a blue Widow."""
        return triad.dead_widows if self.rules.dead_widows_count else 0

    def meets_condition(self, triad: Triad, business: str) -> bool:
        """M30."""
        condition = CONDITIONS[self.cards[business].effect[0]]
        return condition.tally(self.cards, triad, self.counted_dead(triad)) >= condition.needed

    def __reduce__(self) -> Any:
        return box_for, (self.players, self.deck, self.rules)

    def __repr__(self) -> str:
        return f"Box({self.players}, {self.deck}, {self.rules})"


@lru_cache(maxsize=20_000)  # asked after every take, and red cards change rarely
def blue_places(box: Box, red: Cards) -> int:
    """M9 and M26: how many blue cards and dead widows fit, beside these red cards."""
    return BLUE_PLACES + sum([ROLES[box.cards[card].role].blue_places for card in red])


_BOXES: WeakValueDictionary[object, Box] = WeakValueDictionary()


def box_for(players: int | Iterable[str], deck: Deck, rules: Rules | None) -> Box:
    if not isinstance(deck, Deck):
        raise ValueError(f"deck must come from macao.load_deck(path), not be {quoted(deck)}.")
    rules = checked_rules(rules)
    contents = (_names(players), deck, rules)
    return _BOXES.setdefault(contents, Box(*contents))


def _names(players: Any) -> tuple[str, ...]:
    if isinstance(players, str) or not (
        isinstance(players, Iterable) or hasattr(players, "__index__")
    ):
        raise ValueError(f"players must be a count or a list of names, not {quoted(players)}.")
    given = seat_names(players) if isinstance(players, Iterable) else None
    count = int(players) if given is None else len(given)
    if not 2 <= count <= len(NAMES):
        raise ValueError(f"Shadows of Macao is for 2 to 4 players, not {count}.")
    names = given or NAMES[:count]
    if len(set(names)) < count or not all(name.strip() for name in names):
        raise ValueError(f"Give each player a name of their own, not {listed(map(quoted, names))}.")
    return names
