"""Two tools for owners of the real box. They count with the game's own code, and need no cards."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from triadlib.core.words import did_you_mean, quoted, whole_number
from triadlib.games.cove.data.table_files import checked_tables
from triadlib.games.cove.rules import market, options
from triadlib.games.cove.rules.hooks import Piece, Rogue, hooks_of
from triadlib.games.cove.rules.modules import MODULES
from triadlib.games.cove.rules.options import one_of
from triadlib.games.cove.rules.pieces import COLOUR_OF, COLOURS, GOODS, Names, heads
from triadlib.games.cove.rules.score_pad import ScorePad, Tally
from triadlib.games.cove.rules.tables import Tables

if TYPE_CHECKING:
    import pandas as pd

MOST_FIGURES = 200
_CHALLENGES = ("challenges_left", "challenges_set_aside")


def sale_value(
    good: str,
    pier: Iterable[str] | Mapping[str, int],
    rogue: str | Rogue | type[Rogue] = "criminals",
    *,
    value: int | None = None,
    tables: Tables | None = None,
) -> int:
    """The gold that one good earns on a pier: its value times its buyers.

    Which sizes a pier takes is left aside.

    Parameters
    ----------
    good : str
        A size and a colour, such as "small red", or "contraband".
    pier : iterable of str, or dict
        The passengers, as a list or as counts. Each is a colour, "grey" for a rogue, or a leader
        such as "red-leader".
    rogue : str, Rogue or a subclass of Rogue, default "criminals"
        The rogue card: it may change who buys.
    value : int, optional
        The good's value, if not that of the tables. Only contraband's is printed in our rulebook.
    tables : Tables, optional
        Your own numbers and cards, from `cove.load_tables`. By default, the stand-ins.

    Returns
    -------
    int
        The gold.

    Examples
    --------
    >>> from triadlib.games import cove
    >>> cove.sale_value("large red", ["red", "red-leader", "blue"], value=7)
    21
    """
    good, numbers = one_of(good, GOODS, "good"), checked_tables(tables)._numbers
    worth = market.value_of(good, numbers) if value is None else whole_number("value", value, 0)
    hooks = hooks_of((options.rogue_card(rogue),))[Piece.selling]
    return market.earnings(good, worth, figures_in(pier, "pier"), hooks)


def score_pad(
    players: Mapping[str, Mapping[str, Any]],
    halls: Mapping[str, int | Iterable[str]],
    lair: int | Iterable[str],
    modules: Iterable[str] = (),
    *,
    tables: Tables | None = None,
) -> pd.DataFrame:
    """Final scoring, step by step, from what lies on a real table.

    Parameters
    ----------
    players : dict
        For each name, a dict with any of "gold", "icons" (a dict of faction icons by colour),
        "corruption" (icons, not cards), "challenges_left" and "challenges_set_aside". What is left
        out is 0.
    halls : dict
        For each colour of which somebody has icons, who is in its hall: a list of figures, or a
        count in which a leader is two.
    lair : int or iterable of str
        Who is in the Lair, given as for a hall.
    modules : iterable of str, default ()
        The modules in play. "halls-of-plenty", "lair-of-infamy" and "challenges" add a step.
    tables : Tables, optional
        Your own numbers and cards, from `cove.load_tables`. By default, the stand-ins.

    Returns
    -------
    pandas.DataFrame
        A row per name, with the gold that each step adds, and the "total".

    Examples
    --------
    >>> from triadlib.games import cove
    >>> ann = {"gold": 90, "icons": {"red": 2}, "corruption": 3}
    >>> cove.score_pad({"Ann": ann, "Bob": {"gold": 80}}, halls={"red": 4}, lair=3)
         gold  faction icons  corruption  total
    Ann    90              8          -9     89
    Bob    80              0           0     80
    """
    return filled_pad(players, halls, lair, modules, tables).frame(players)


def filled_pad(players: Any, halls: Any, lair: Any, modules: Any, tables: Any = None) -> ScorePad:
    if not isinstance(players, Mapping) or not players:
        raise ValueError(
            f'players must be a dict such as {{"Ann": {{"gold": 90}}}}, not {quoted(players)}.'
        )
    tallies = [_tally(str(name), given) for name, given in players.items()]
    tables = checked_tables(tables)
    names = set(options.module_names(modules, tables._packs))
    if any(tally.challenges_left or tally.challenges_set_aside for tally in tallies):
        names.add("challenges")
    members = {c: _heads(n, f"The {c} hall") for c, n in _by_colour(halls, "halls").items()}
    for colour in COLOURS:
        if colour not in members and any(tally.icons.get(colour) for tally in tallies):
            raise ValueError(f"Somebody has {colour} icons, so halls must give the {colour} hall.")
    hooks = hooks_of(tuple(MODULES[name] for name in MODULES if name in names))[Piece._score]
    members = dict.fromkeys(COLOURS, 0) | members
    return ScorePad(tallies, members, _heads(lair, "lair"), tables._numbers, hooks)


def figures_in(given: Any, what: str) -> Names:
    """From a list of figures, or a dict of how many there are of each."""
    listing = given.items() if isinstance(given, Mapping) else None
    figures: list[str] = []
    for name, count in listing or [(name, 1) for name in options.several(given, what)]:
        if len(figures) + whole_number(f"The number of {name}", count, 0) > MOST_FIGURES:
            raise ValueError(f"The {what} may hold at most {MOST_FIGURES} figures.")
        spelled = str(name).casefold().replace("rogue", "grey")
        figures += [one_of(spelled, COLOUR_OF, "figure")] * count
    return tuple(sorted(figures))


def _heads(given: Any, what: str) -> int:
    if isinstance(given, Iterable):
        return heads(figures_in(given, what))
    return whole_number(what, given, 0)


def _by_colour(given: Any, what: str) -> dict[str, Any]:
    if not isinstance(given, Mapping):
        raise ValueError(f'{what} must be a dict such as {{"red": 2}}, not {quoted(given)}.')
    found = {one_of(colour, COLOURS, "faction"): value for colour, value in given.items()}
    if len(found) < len(given):
        raise ValueError(f"{what} names a colour twice: {quoted(given)}.")
    return found


def _tally(name: str, given: Any) -> Tally:
    if not isinstance(given, Mapping):
        raise ValueError(f'{name} needs a dict such as {{"gold": 90}}, not {quoted(given)}.')
    for key in given:
        if key not in (known := ("gold", "icons", "corruption", *_CHALLENGES)):
            hint = did_you_mean(str(key), known)
            raise ValueError(
                f"{name} has {quoted(key)}, which is none of {', '.join(known)}.{hint}"
            )
    counts = {k: whole_number(f"{name}'s {k}", n, 0) for k, n in given.items() if k != "icons"}
    if sum(counts.get(key, 0) for key in _CHALLENGES) > 6:
        raise ValueError(f"{name} has more than the 6 challenges of a game (S14).")
    icons = _by_colour(given.get("icons", {}), f"{name}'s icons")
    icons = {c: whole_number(f"{name}'s {c} icons", n, 0) for c, n in icons.items()}
    gold, *others = (counts.get(key, 0) for key in ("gold", "corruption", *_CHALLENGES))
    return Tally(gold, icons, *others)
