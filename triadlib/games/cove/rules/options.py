"""The options of a new game: checking what a user names, and the rulebook's advice on it."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any, TypeVar

from triadlib.core.labels import seat_names
from triadlib.core.words import did_you_mean, listed, quoted, whole_number
from triadlib.games.cove.rules.hooks import Piece, Rogue
from triadlib.games.cove.rules.modules import MODULES
from triadlib.games.cove.rules.pieces import Names
from triadlib.games.cove.rules.rogues import ROGUES

NAMES = ("Ann", "Bob", "Cai", "Dee")
FIRST_PACKS = ("locals", "mercenaries")
MOST_ROGUES = 40

K = TypeVar("K", bound=Piece)


def hyphenated(text: object) -> str:
    """'Ghost Sailors' and 'ghost_sailors' are 'ghost-sailors'."""
    return "-".join(str(text).casefold().replace("_", " ").split())


def one_of(wanted: object, known: Collection[str], what: str) -> str:
    name = hyphenated(wanted)
    for spelling in (name, name.replace("gray", "grey")):
        if spelling in known:
            return spelling
    raise ValueError(
        f"There is no {what} {quoted(wanted)}.{did_you_mean(name, known)} "
        f"Choose from {listed(known)}."
    )


def several(given: Any, what: str) -> list[Any]:
    """A list of names, which may be typed as one text with commas."""
    if given is None or isinstance(given, str):
        return [name for name in (given or "").split(",") if name.strip()]
    if isinstance(given, Mapping) or not isinstance(given, Iterable):
        raise ValueError(f"{what} must be a list of names, not {quoted(given)}.")
    return list(given)


def player_names(players: Any) -> Names:
    counted = hasattr(players, "__index__") and not isinstance(players, bool)
    if isinstance(players, str) or not (counted or isinstance(players, Iterable)):
        raise ValueError(f"players must be a count or a list of names, not {quoted(players)}.")
    names = seat_names(players) if isinstance(players, Iterable) else None
    count = int(players) if names is None else len(names)
    if not 1 <= count <= len(NAMES):
        raise ValueError(f"Merchants Cove is for 1 to 4 players, not {count}.")
    if names and (len(set(names)) < count or not all(map(str.strip, names))):
        raise ValueError(f"Give each player a name of their own, not {quoted(names)}.")
    return names or NAMES[:count]


def own_piece(given: Any, kind: type[K]) -> K | None:
    """An instance, if a subclass of `kind` or an instance of one was given."""
    piece = given() if isinstance(given, type) and issubclass(given, kind) else given
    return piece if isinstance(piece, kind) else None


def rogue_card(given: Any) -> Rogue:
    rogue = own_piece(given, Rogue)
    if rogue is None:
        if hyphenated(given) in ("cultists", "robbers"):
            raise ValueError(
                f"We lack the base game's card {quoted(given)}. If you own it, write it as a "
                "subclass of cove.Rogue."
            )
        return ROGUES[one_of("criminals" if given is None else given, ROGUES, "rogue card")]
    for place in ("bag", "lair"):
        if whole_number(f"The rogue card's {place}", getattr(rogue, place), 0) > MOST_ROGUES:
            raise ValueError(f"A rogue card puts at most {MOST_ROGUES} rogues in the {place}.")
    return rogue


def pack_names(given: Any, known: Collection[str]) -> Names:
    names = [one_of(name, known, "pack of townsfolk") for name in several(given, "packs")]
    if len(names) != 2 or names[0] == names[1]:
        raise ValueError(
            f"A game takes two different packs of townsfolk (C12), such as packs={FIRST_PACKS}, "
            f"not {listed(names)}."
        )
    return tuple(sorted(names))


def module_names(given: Any, packs: Collection[str] = ()) -> Names:
    wanted = several(given, "modules")
    for name in map(hyphenated, wanted):
        if name in packs:
            raise ValueError(f"{name!r} is a pack of townsfolk. Name it in packs=, not modules=.")
        if name == "contraband":
            raise ValueError("Contraband comes with the pack 'underworld' (S6). Name it in packs=.")
    names = {one_of(name, MODULES, "module") for name in wanted}
    if {"new-corruption", "new-corruption-swap"} <= names:
        raise ValueError(
            "new-corruption and new-corruption-swap exclude each other: the same 12 cards are "
            "either added to the deck or swapped into it (S1). Choose one."
        )
    return tuple(name for name in MODULES if name in names)


def warning(players: int, rogue: Rogue) -> str:
    solo_kraken = players == 1 and rogue == ROGUES["kraken"]
    return "The rulebook advises against the Kraken in a solo game (R5)." if solo_kraken else ""


def advice(players: int, rogue: Rogue, packs: Collection[str], modules: Names) -> list[str]:
    """What the rulebook says of this set-up."""
    said = [warning(players, rogue)]
    if rogue._pack:
        done = ", as you have it" if rogue._pack in packs else ""
        said.append(
            f"With this rogue, the rulebook advises the {rogue._pack} pack and one other of your "
            f"choice{done}."
        )
    else:
        said.append("For a first game, reviews advise the locals and the mercenaries.")
    if "underworld" in packs:
        said.append("The underworld pack brings in the 8 contraband goods (S6).")
    three_seated = {"new-boats"} <= {*modules} or {"two-seat-boat", "five-seat-boats"} <= {*modules}
    if players > 2 and three_seated and "light-boats" not in modules:
        said.append("With many players, the rulebook offers the variant light-boats (S8).")
    if "boat-cards" in modules and any(MODULES[name]._rule in ("S7", "S8") for name in modules):
        said.append("The boat card decides which boats are in play (S9).")
    return list(filter(None, said))
