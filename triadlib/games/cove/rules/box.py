"""What stays the same throughout a game, and what follows from it."""

from collections.abc import Callable
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from triadlib.core.words import quoted
from triadlib.games.cove.rules import effects, peddler, table_rows
from triadlib.games.cove.rules.hooks import Piece, Rogue, hooks_of
from triadlib.games.cove.rules.modules import MODULES
from triadlib.games.cove.rules.pieces import CUSTOMERS, GREY, SPACES, Fleet, Merchant, Names
from triadlib.games.cove.rules.shops import Shop
from triadlib.games.cove.rules.steps import Step
from triadlib.games.cove.rules.tables import Tables

CONTRABAND_SUPPLY = 8  # S6


class Contents(NamedTuple):
    players: Names
    rogue: Rogue
    packs: Names
    modules: Names
    shops: tuple[Shop, ...]
    tables: Tables
    scenario: int | None = None
    first_merchant: Merchant = Merchant()  # what the first seat begins with (S16)


Contents._stored_name = "Contents"  # type: ignore[attr-defined]


class Box:
    """Equal boxes are one object, so that hashing and comparing states need not read the tables."""

    _stored_name = "Box"
    peddler = peddler.Peddler()

    def __init__(self, contents: Contents) -> None:
        self.contents = contents
        self.players, self.rogue, self.tables = contents.players, contents.rogue, contents.tables
        solo = len(self.players) == 1
        self.names = self.players + (peddler.NAME,) * solo
        self.shops = contents.shops + (self.peddler,) * solo
        modules = [MODULES[name] for name in contents.modules]
        self.pieces: tuple[Piece, ...] = tuple(dict.fromkeys((self.rogue, *modules, *self.shops)))
        self.hooks = hooks_of(self.pieces)
        self.own_verbs = tuple(n[3:] for p in self.pieces for n in dir(p) if n.startswith("do_"))

        self.scenario = self.tables._scenarios[contents.scenario] if contents.scenario else None
        self.numbers = self.tables._numbers | dict(self.scenario.changes if self.scenario else ())
        self.marks = self.numbers[table_rows.MARKS[len(self.players) - 1]]
        self.staff = [_staff_of(shop, self) for shop in self.shops]
        self.contraband = CONTRABAND_SUPPLY * ("underworld" in contents.packs)  # S6

        rogues, self.lair, self.rogues_arrive = self.rogue._numbers(self.numbers)
        customers = [colour for colour, count in CUSTOMERS.items() for _ in range(count - 1)]  # C2
        self.bag: Names = self._through(Piece._bag, tuple(sorted(customers + [GREY] * rogues)))
        self.fleet: Fleet = self._through(Piece._fleet, Fleet())
        base = tuple(sorted(self.tables._corruption_set("base")))
        self.corruption: Names = self._through(Piece._corruption_cards, base, self.tables)

    def steps_of(self, seat: int, effect: str) -> list[Step]:
        return effects.steps_of(seat, effect, self.own_verbs)

    def _through(self, hook: Callable[..., Any], value: Any, *more: object) -> Any:
        """The value, once each piece that has written this hook has changed it."""
        for written in self.hooks[hook]:
            value = written(value, *more)
        return value

    def __reduce__(self) -> Any:
        return box_for, (self.contents,)

    def __repr__(self) -> str:
        """It stands in users' files, as part of a state's fingerprint, so it never changes."""
        return f"Box({self.players}, {self.rogue}, {self.contents.packs}, {self.contents.modules})"


_BOXES: WeakValueDictionary[Contents, Box] = WeakValueDictionary()


def box_for(contents: Contents) -> Box:
    return _BOXES.get(contents) or _BOXES.setdefault(contents, Box(contents))


def _staff_of(shop: Shop, box: Box) -> Names:
    staff = box.tables._staff if shop.staff is None else shop.staff
    sound = isinstance(staff, list | tuple) and all(isinstance(each, str) for each in staff)
    if not sound or len(staff) != SPACES:
        raise ValueError(f"A shop's staff must be a list of {SPACES} effects, not {quoted(staff)}.")
    for effect in staff:
        if any(verb in ("staff", "recruit") for verb, _ in effects.clauses(effect, box.own_verbs)):
            raise ValueError(f"A staff ability cannot use staff or recruit: {quoted(effect)}.")
    return tuple(staff)
