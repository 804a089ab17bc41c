"""Set-up (C2, C12), and the scenarios with their campaign (S16)."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Any, TypeAlias

from triadlib.core.lookup import player_index
from triadlib.core.state import CHANCE, State
from triadlib.core.words import checked_seed, listed, quoted
from triadlib.games.cove.data.table_files import checked_tables
from triadlib.games.cove.rules import choosing, day
from triadlib.games.cove.rules.board import ARRIVAL, Board
from triadlib.games.cove.rules.box import Box, Contents, box_for
from triadlib.games.cove.rules.cells import Scenario
from triadlib.games.cove.rules.choosing import FIRST_PACKS, NAMES
from triadlib.games.cove.rules.draft import Draft
from triadlib.games.cove.rules.hooks import Rogue
from triadlib.games.cove.rules.pieces import GREY, HALLS, PLACES, SPACES, Merchant, Names, minus
from triadlib.games.cove.rules.shops import Shop
from triadlib.games.cove.rules.steps import moment, perform
from triadlib.games.cove.rules.tables import Tables
from triadlib.games.cove.state import Cove

if TYPE_CHECKING:
    import pandas as pd

AnyShop: TypeAlias = Shop | type[Shop]


def new_game(
    players: int | Iterable[str] = 2,
    seed: int | None = None,
    rogue: str | Rogue | type[Rogue] = "criminals",
    packs: Iterable[str] = FIRST_PACKS,
    modules: Iterable[str] = (),
    *,
    shops: AnyShop | Sequence[AnyShop] | Mapping[Any, AnyShop] | None = None,
    tables: Tables | None = None,
) -> Cove:
    """A game for 1 to 4 players, given as a count or by name. One plays against the Peddler.

    The seed fixes the first Arrival. Later draws depend on the seed of the `Match`.
    `shops` is one `Shop` for all, a list by seat, or a dict by seat or name.
    `tables`, from `load_tables`, replaces the stand-ins.
    """
    contents = contents_of(players, rogue, packs, modules, shops, tables)
    if warning := choosing.warning(len(contents.players), contents.rogue):
        warnings.warn(warning, stacklevel=2)
    return deal(contents, seed)


def scenario(
    number: int,
    seed: int | None = None,
    *,
    previous: Cove | None = None,
    name: str | None = None,
    shop: AnyShop | None = None,
    tables: Tables | None = None,
) -> Cove:
    """One of the solo `scenarios`. Its payoff is 1 if its goal is met, and otherwise 0.

    In the campaign, `previous` is the won game of the scenario before. Its merchant carries over,
    and so do the name, the shop and the tables. Without it, the merchant starts with nothing.
    """
    if not isinstance(previous, Cove | None):
        raise ValueError(f"previous must be a finished game's state, not {quoted(previous)}.")
    if previous:
        before = previous._box.contents
        name, shop = name or before.players[0], shop or before.shops[0]
        tables = tables or before.tables
    known = checked_tables(tables)._scenarios
    if isinstance(number, bool) or not hasattr(number, "__index__") or number not in known:
        raise ValueError(f"There is no scenario {quoted(number)}. Choose {listed(known, 'or')}.")
    card = known[number]
    contents = contents_of([name or NAMES[0]], card.rogue, card.packs, card.modules, shop, tables)
    veteran = _carried_over(card, previous) if previous else Merchant()
    return deal(contents._replace(scenario=card.number, veteran=veteran), seed)


def scenarios(*, tables: Tables | None = None) -> pd.DataFrame:
    """The scenarios, a row each. Those that come with triadlib are our own, not the book's."""
    listing = checked_tables(tables)["scenarios"]
    return listing.assign(number=list(checked_tables(tables)._scenarios)).set_index("number")


def _carried_over(card: Scenario, previous: Cove) -> Merchant:
    if not card.keeps:
        raise ValueError(f"Nothing carries over into scenario {card.number}. Leave previous= out.")
    played = previous._box.contents.scenario
    if played != card.number - 1 or not previous.is_over or not previous.payoffs()[0]:
        raise ValueError(
            f"The campaign goes on to scenario {card.number} from a won game of scenario "
            f"{card.number - 1} (S16), not from {previous!r}."
        )
    return Merchant(**{part: getattr(previous.merchants[0], part) for part in card.keeps})


def contents_of(
    players: Any, rogue: Any, packs: Any, modules: Any, shops: Any, tables: Any
) -> Contents:
    tables, names = checked_tables(tables), choosing.player_names(players)
    modules = choosing.module_names(modules, tables._packs)
    if "challenges" in modules and len(names) > 1:
        raise ValueError("The challenges are for the solo game (S14). Play them with players=1.")
    packs = choosing.pack_names(FIRST_PACKS if packs is None else packs, tables._packs)
    return Contents(names, choosing.rogue_card(rogue), packs, modules, _shops(shops, names), tables)


def _shops(given: Any, names: Names) -> tuple[Shop, ...]:
    shops = [Shop()] * len(names)
    given = dict(enumerate(given)) if isinstance(given, list | tuple) else given
    for who, wanted in given.items() if isinstance(given, Mapping) else [(n, given) for n in names]:
        seat = player_index(
            who, names, f"shops names {quoted(who)}, which is not a seat or a player"
        )
        shop = Shop() if wanted is None else choosing.own_piece(wanted, Shop)
        if shop is None:
            raise ValueError(f"A shop must be a subclass of cove.Shop, not {quoted(wanted)}.")
        shops[seat] = shop
    return tuple(shops)


def deal(contents: Contents, seed: int | None = None) -> Cove:
    rng = Random(None if seed is None else checked_seed(seed))
    box = box_for(contents)
    game = Draft(_laid_out(box))
    start = perform(0, box.scenario.start if box.scenario else "")
    game._then(moment("setup"), day.arrival(), start, day.production())
    state = Cove._settled(game)
    while state.to_move == CHANCE:
        state = state.after(state._roll(rng))
    return state


def _laid_out(box: Box) -> Board:
    figures = {"bag": box.bag, "lair": (GREY,) * box.lair}
    figures |= {hall: (colour,) for colour, hall in HALLS.items()}  # C2
    townsfolk = tuple(
        sorted(card for pack in box.contents.packs for card in box.tables._pack(pack))
    )
    first = _admitted(box, box.contents.veteran)
    return Board(
        round=1,
        phase=ARRIVAL,
        merchants=(first, *[Merchant()] * (len(box.names) - 1)),
        market=box.numbers["market marker"],
        boats=(),
        square=("",) * SPACES,
        _box=box,
        _figures=tuple(figures.get(place, ()) for place in PLACES),
        _stack=tuple(range(len(box.names))),
        _townsfolk=minus(townsfolk, *_as_far_as(first.staff, townsfolk.count)),
        _under=(),
        _discards=(),
        _visitors=(),
        _notes=(),
        _pending=(),
    )


def _admitted(box: Box, veteran: Merchant) -> Merchant:
    """A merchant who carries over keeps only such goods and cards as this game has."""

    def supply(good: str) -> int:
        return box.numbers.get(f"{good.partition('-')[0]} supply", box.contraband)

    return veteran._replace(
        goods=_as_far_as(veteran.goods, supply),
        corruption=_as_far_as(veteran.corruption, box.corruption.count),
        staff=tuple(card if card in box.tables._townsfolk else "" for card in veteran.staff),
    )


def _as_far_as(names: Names, most: Callable[[str], int]) -> Names:
    return tuple(name for n, name in enumerate(names) if names[:n].count(name) < most(name))


def deals_like(state: Cove) -> dict[int, Callable[[], State]]:
    """For each number of players that the set-up allows, a way to deal it again."""
    contents = state._box.contents
    solo = contents.scenario or "challenges" in contents.modules
    names = tuple(dict.fromkeys(contents.players + NAMES))
    shops = contents.shops + (contents.shops[-1],) * len(NAMES)
    counts = range(1, 2 if solo else len(NAMES) + 1)
    return {n: partial(deal, contents._replace(players=names[:n], shops=shops[:n])) for n in counts}
