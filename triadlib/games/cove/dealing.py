"""Starting a game, or a scenario of the campaign (S16), from what a user names."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from triadlib.core.lookup import Place, player_index
from triadlib.core.words import listed, quoted
from triadlib.games.cove.data.table_files import checked_tables
from triadlib.games.cove.rules import options
from triadlib.games.cove.rules.box import Contents
from triadlib.games.cove.rules.hooks import Rogue
from triadlib.games.cove.rules.options import FIRST_PACKS, NAMES
from triadlib.games.cove.rules.pieces import Merchant, Names
from triadlib.games.cove.rules.shops import Shop
from triadlib.games.cove.rules.table_rows import Scenario
from triadlib.games.cove.rules.tables import Tables
from triadlib.games.cove.state import Cove, deal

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
    """Set up a game of Merchants Cove, and give its state at the first choice of a player.

    It is a game of chance and imperfect information: corruption cards are secret.

    Parameters
    ----------
    players : int or iterable of str, default 2
        How many play, from 1 to 4, or their names. One plays against the Peddler.
    seed : int, optional
        Fixes the first Arrival, which is otherwise random. Later draws depend on the seed of the
        `Match`.
    rogue : str, Rogue or a subclass of Rogue, default "criminals"
        The rogue card: "criminals", "pirates", "kraken", "ghost-sailors", "grey-walkers",
        "raiders", "charlatans", "doppelgangers", "assassins", "warlocks", "mind-controllers",
        "backers", or your own.
    packs : iterable of str, default ("locals", "mercenaries")
        Two packs of townsfolk, of "locals", "mercenaries", "sailors", "officials", "artisans",
        "underworld" and "legends".
    modules : iterable of str, default ()
        Any of "new-corruption" or "new-corruption-swap", "two-seat-boat", "five-seat-boats",
        "new-boats", "light-boats", "boat-cards", "festival", "leaders", "halls-of-plenty",
        "lair-of-infamy", and for one player "challenges".
    shops : Shop, a subclass of Shop, list or dict, optional
        One shop for all, a list by seat, or a dict by seat or name. By default, the stand-in.
    tables : Tables, optional
        Your own numbers and cards, from `cove.load_tables`. By default, the stand-ins.

    Returns
    -------
    Cove
        The state.

    Raises
    ------
    ValueError
        If a name is unknown, or the options do not go together.

    Warns
    -----
    UserWarning
        Of the Kraken in a solo game, which the rulebook advises against.

    Examples
    --------
    >>> from triadlib.games import cove
    >>> state = cove.new_game(2, seed=7, rogue="pirates", modules=["leaders"])
    >>> state
    <Cove, round 1, Production, Ann to move; gold 0 : 0>
    >>> state.moves()
    ['make small', 'make large', 'make two', 'recruit']
    """
    contents = contents_of(players, rogue, packs, modules, shops, tables)
    if warning := options.warning(len(contents.players), contents.rogue):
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
    """Set up one of the solo `scenarios`. Its payoff is 1 if its goal is met, and otherwise 0.

    Parameters
    ----------
    number : int
        The scenario's number: 1 to 12, with the stand-ins.
    seed : int, optional
        Fixes the first Arrival, which is otherwise random.
    previous : Cove, optional
        In the campaign, the won game of the scenario before. Its merchant carries over, and so do
        the name, the shop and the tables. Without it, the merchant starts with nothing.
    name : str, optional
        The player's name. By default, that in `previous`, or else "Ann".
    shop : Shop or a subclass of Shop, optional
        By default, that of `previous`, or else the stand-in.
    tables : Tables, optional
        From `cove.load_tables`. By default, those of `previous`, or else the stand-ins.

    Returns
    -------
    Cove
        The state at the first choice of the player.

    Raises
    ------
    ValueError
        If there is no such scenario, or the campaign does not go on to it from `previous`.

    Examples
    --------
    >>> from triadlib.games import cove
    >>> cove.scenario(2, seed=1, name="Zoe").players
    ('Zoe',)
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
    first_merchant = _carried_over(card, previous) if previous else Merchant()
    return deal(contents._replace(scenario=card.number, first_merchant=first_merchant), seed)


def scenarios(*, tables: Tables | None = None) -> pd.DataFrame:
    """List the solo scenarios. Those that come with triadlib are our own, not the book's.

    Parameters
    ----------
    tables : Tables, optional
        Your own numbers and cards, from `cove.load_tables`. By default, the stand-ins.

    Returns
    -------
    pandas.DataFrame
        A row per scenario, by its number, with its title, set-up, changed rules and goal.

    Examples
    --------
    >>> from triadlib.games import cove
    >>> cove.scenarios().loc[2, "title"]
    'Clean hands'
    """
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
    tables, names = checked_tables(tables), options.player_names(players)
    modules = options.module_names(modules, tables._packs)
    if "challenges" in modules and len(names) > 1:
        raise ValueError("The challenges are for the solo game (S14). Play them with players=1.")
    packs = options.pack_names(FIRST_PACKS if packs is None else packs, tables._packs)
    return Contents(names, options.rogue_card(rogue), packs, modules, _shops(shops, names), tables)


def _shops(given: Any, names: Names) -> tuple[Shop, ...]:
    shops = [Shop()] * len(names)
    given = {Place(n): s for n, s in enumerate(given)} if isinstance(given, list | tuple) else given
    for who, wanted in given.items() if isinstance(given, Mapping) else [(n, given) for n in names]:
        seat = player_index(
            who, names, f"shops names {quoted(who)}, which is not a seat or a player"
        )
        shop = Shop() if wanted is None else options.own_piece(wanted, Shop)
        if shop is None:
            raise ValueError(f"A shop must be a subclass of cove.Shop, not {quoted(wanted)}.")
        shops[seat] = shop
    return tuple(shops)
