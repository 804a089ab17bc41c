"""What stays the same throughout a game: who plays, with which deck, by which rules."""

from collections.abc import Iterable
from typing import Any
from weakref import WeakValueDictionary

from triadlib.core.contract.checks import in_its_place
from triadlib.core.words import listed, quoted
from triadlib.games.macao.rules.cards import Deck, standin
from triadlib.games.macao.rules.options import Rules
from triadlib.games.macao.rules.roles import WIDOW

NAMES = ("Ann", "Bob", "Cai", "Dee")


class Box:
    """Equal boxes are one object, so that hashing and comparing states need not read the deck."""

    def __init__(self, players: tuple[str, ...], deck: Deck, rules: Rules) -> None:
        self.players, self.deck, self.rules = players, deck, rules
        self.cards = deck._by_id

    def is_widow(self, card: str) -> bool:
        return self.cards[card].role == WIDOW

    def __reduce__(self) -> Any:
        return box_for, (self.players, self.deck, self.rules)

    def __repr__(self) -> str:
        return f"Box({self.players}, {self.deck}, {self.rules})"


_BOXES: WeakValueDictionary[object, Box] = WeakValueDictionary()


def box_for(players: int | Iterable[str], deck: Deck | None, rules: Rules | None) -> Box:
    if not isinstance(deck, Deck | None):
        raise ValueError(f"deck must come from macao.load_deck(path), not be {quoted(deck)}.")
    if not isinstance(rules, Rules | None):
        raise ValueError(f"rules must be a macao.Rules(...), not {quoted(rules)}.")
    contents = (_names(players), deck or standin(), rules or Rules())
    return _BOXES.setdefault(contents, Box(*contents))


def require_macao(state: object) -> None:
    if not isinstance(getattr(state, "_box", None), Box):
        raise ValueError(
            "Expected a Macao state, such as macao.new_game() or macao.position(**a_dict), "
            + in_its_place(state)
        )


def _names(players: Any) -> tuple[str, ...]:
    if isinstance(players, str) or not (
        isinstance(players, Iterable) or hasattr(players, "__index__")
    ):
        raise ValueError(f"players must be a count or a list of names, not {quoted(players)}.")
    given = tuple(map(str, players)) if isinstance(players, Iterable) else None
    count = int(players) if given is None else len(given)
    if not 2 <= count <= len(NAMES):
        raise ValueError(f"Shadows of Macao is for 2 to 4 players, not {count}.")
    names = given or NAMES[:count]
    if len(set(names)) < count or not all(name.strip() for name in names):
        raise ValueError(f"Give each player a name of their own, not {listed(map(quoted, names))}.")
    return names
