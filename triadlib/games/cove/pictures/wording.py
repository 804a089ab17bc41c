"""Effects, costs, packs and the boats' reach, in words that need no key."""

from collections.abc import Iterable

from triadlib.core.words import counted, listed
from triadlib.games.cove.rules import effects, harbour, pieces
from triadlib.games.cove.rules.board import Board
from triadlib.games.cove.rules.hooks import Piece
from triadlib.games.cove.rules.modules import Festival
from triadlib.games.cove.rules.pieces import CONTRABAND, CORRUPTION, Boat, Names, spoken
from triadlib.games.cove.rules.table_rows import FestivalCost
from triadlib.games.cove.rules.tables import Tables

PIERS = {pieces.BAZAAR: "Bazaar", pieces.PLAZA: "Grand Plaza", pieces.BLACK_MARKET: "Black Market"}
_STAFF = {
    "": "use the ability of each filled staff space",
    "one": "use one staff ability",
    "any": "use any of your staff abilities",
}
# In a pack's summary these stand for all sizes, colours and numbers.
_IN_BRIEF = {
    "gain": "gain a good",
    "discard": "discard corruption",
    "corruption": "draw corruption",
    "load": "draw and seat an adventurer",
    "unseat": "unseat a passenger",
}


def effect(text: str, own_verbs: Names = ()) -> str:
    """'gold 3 + hours 1' is 'gain 3 gold, then spend 1 hour'."""
    clauses = effects.clauses(text, own_verbs)
    said = [f"{v} {w}".strip() if v in own_verbs else _clause(v, w) for v, w in clauses]
    return ", then ".join(said) or "do nothing"


def _clause(verb: str, words: str) -> str:
    count = int(words) if words.isdecimal() else 1
    return {
        "gain": f"gain {good(words)}",
        "gold": f"gain {count} gold",
        "lose": f"lose {count} gold",
        "shield": f"gain a shield of {f'the {words}' if words else 'any'} hall",
        "corruption": f"draw {counted(count, 'corruption card')}",
        "discard": f"discard {counted(count, 'corruption card')}",
        "hours": f"spend {counted(count, 'hour')}",
        "load": "draw an adventurer from the bag and seat it in a boat",
        "unseat": "put a passenger at sea back in the bag",
        "recruit": "recruit from the square",
        "staff": _STAFF.get(words, ""),
    }[verb]


def good(kind: str) -> str:
    return {"any": "any good", CONTRABAND: CONTRABAND}.get(kind, f"a {spoken(kind)} good")


def cost(goods: Iterable[str], gold: int = 0) -> str:
    return listed([*map(good, goods), *[f"{gold} gold"] * bool(gold)])


def icons(names: Names) -> str:
    kinds = [counted(names.count(name), f"{name} icon") for name in dict.fromkeys(names)]
    return listed(kinds) if kinds else "no icons"


def festival_cost(row: FestivalCost) -> str:
    paid = [f"pay {cost(row.price, row.gold)}"] * bool(row.price or row.gold or not row.effect)
    return listed(paid + [effect(row.effect)] * bool(row.effect))


def festival_costs(tables: Tables) -> str:
    return listed(map(festival_cost, tables._festival.values()), "or")


def module(piece: Piece, tables: Tables) -> str:
    """Its text, with what only the tables know."""
    costs = isinstance(piece, Festival) and f" For a guest, {festival_costs(tables)}."
    return piece._text + (costs or "")


def pack(name: str, tables: Tables) -> str:
    """What its cards do. It is read from them, since a user's table may change any pack."""
    cards = [card for card in tables._townsfolk.values() if card.pack == name]
    deeds = dict.fromkeys(
        _IN_BRIEF[verb] if verb in _IN_BRIEF and words != CONTRABAND else _clause(verb, words)
        for card in cards
        for verb, words in effects.clauses(card.ability)
    )
    counts = [len(card.icons) - card.icons.count(CORRUPTION) for card in cards]
    least, most = min(counts), max(counts)
    many = counted(most, "faction icon") if most else "no faction icons"
    span = f"{least}–{most} faction icons" if least < most else many
    return f"{'; '.join(deeds).capitalize() or 'No ability'}. {span.capitalize()}."


def reach(game: Board, boat: Boat) -> str:
    """The piers at which it may still dock."""
    piers = [f"the {PIERS[pier]}" for pier in harbour.free_berths(game, boat.side)]
    return listed(piers, "or") if boat.side else "any pier"


def boats(some: list[Boat]) -> str:
    """'boat 2', or 'boats 1, 2 and 3'."""
    return f"boat{'s' * (len(some) > 1)} {listed(map(number, some))}"


def number(boat: Boat) -> str:
    return boat.name.split()[1]
