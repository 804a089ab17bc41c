"""What goes into a payment: sources, substitutions and discounts."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TypeAlias

from triadlib.core.errors import TooLarge
from triadlib.core.labels import as_dict, is_series
from triadlib.core.words import listed, quoted, whole_number

ANY = "any"  # a source that gives it pays for anything, and anything pays for it in a price
MOST_UNITS = 200
MOST_PRICES = 500

Units: TypeAlias = tuple[str, ...]
Typed: TypeAlias = str | Iterable[str] | Mapping[str, int]
Saved: TypeAlias = tuple[tuple[str, str], ...]  # each discount's name, and the unit it removed


def units(typed: Typed) -> Units:
    """Sorted units from "wood wood clay", ["wood", "wood", "clay"] or {"wood": 2, "clay": 1}."""
    if not isinstance(typed, Iterable):
        raise ValueError(f'Name resources, such as "wood wood clay", not {quoted(typed)}.')
    if is_series(typed) and typed.dtype.kind in "iu":  # type: ignore[attr-defined]
        typed = as_dict(typed)
    pairs = typed.items() if isinstance(typed, Mapping) else ((name, 1) for name in _names(typed))
    counts: Counter[str] = Counter()
    for name, count in pairs:
        if not isinstance(name, str) or not name:
            raise ValueError(f"A resource is named by text, not by {quoted(name)}.")
        counts[name] += whole_number(f"The amount of {name}", count, least=0)
    if counts.total() > MOST_UNITS:
        raise TooLarge(f"There are more units than the limit of {MOST_UNITS}.")
    return tuple(sorted(counts.elements()))


def _names(typed: str | Iterable[str]) -> Iterable[str]:
    if not isinstance(typed, str):
        return islice(typed, MOST_UNITS + 1)
    if _is_choice(typed):
        raise ValueError(
            f"{quoted(typed)} is a choice of resources, and a payment cannot have one yet. Name "
            'each unit, as in "wood clay" for both, or use "any". If this is the name of one '
            f"resource, put it in a list: [{quoted(typed)}]."
        )
    names = words_in(typed)
    if len({name.isdigit() for name in names}) > 1:  # digits alone may be the faces of dice
        raise ValueError(
            f"A number in {quoted(typed)} would be taken for a resource. Name each unit, as in "
            '"wood wood clay", or count them in a dict: {"wood": 2, "clay": 1}.'
        )
    return names


def words_in(text: str) -> list[str]:
    return re.sub(r",| \+ | and ", " ", text).split()


def _is_choice(text: str) -> bool:
    """As in "wood or clay" and "wood/clay". In "or or bois", it is the French for gold."""
    words = words_in(text.lower())
    has_or = any(a != "or" == b != c for a, b, c in zip(words, words[1:], words[2:], strict=False))
    return has_or or bool(re.search(r"[^\W\d] ?[/|] ?[^\W\d]", text))


class WholeName(str):
    """The name of one resource, though it has several words."""


def _one_resource(typed: Typed) -> str:
    """A name such as "green tea" will do. `Bill` sees whether its words are resources too."""
    if isinstance(typed, str):
        words = words_in(typed)
        is_counted = len(words) > 1 and words[0].isdigit()
        if not (is_counted or _is_choice(typed) or len(set(words)) < len(words)):
            return units([typed])[0]
    elif len(names := units(typed)) == 1:
        return names[0] if len(words_in(names[0])) == 1 else WholeName(names[0])
    raise not_one_for_one(typed)


def not_one_for_one(typed: Typed) -> ValueError:
    whole = f" If that is its name, put it in a list: [{quoted(typed)}]." * isinstance(typed, str)
    return ValueError(
        "A substitution trades one unit for one unit, and cannot yet trade several or offer a "
        f"choice. Name one resource, not {quoted(typed)}.{whole}"
    )


def amounts(resources: Iterable[str]) -> str:
    """'2 wood and 1 clay'."""
    return listed(f"{count} {name}" for name, count in Counter(resources).items())


@dataclass(frozen=True, init=False)
class Source:
    """A supply of resources, such as a card, which gives all its units once per payment.

    Parameters
    ----------
    name : str
        What payments call it. Two sources that are spent may share a name only if they are equal.
    gives : str, list of str or dict
        Its units: "wood wood clay", a list of them, or {"wood": 2, "clay": 1}. A unit of "any"
        pays for anything. A choice, such as "wood or clay", is refused.
    spent : bool, default False
        Whether it is used up by paying. Otherwise it is kept, and always helps.

    Examples
    --------
    >>> from triadlib.payments import Source
    >>> Source("forest", {"wood": 2}).gives
    ('wood', 'wood')
    """

    name: str
    gives: Units
    spent: bool

    def __init__(self, name: str, gives: Typed, *, spent: bool = False) -> None:
        vars(self).update(name=str(name), gives=units(gives), spent=bool(spent))


@dataclass(frozen=True, init=False)
class Substitution:
    """A trade at one for one: one resource pays for another, any number of times.

    Parameters
    ----------
    name : str
        What payments call it.
    have : str
        The one resource that is put in. It cannot be "any". A name that reads as several, such as
        "bora bora", goes in a list.
    need : str
        The one resource that it pays for, likewise.
    both_ways : bool, default False
        Whether `need` also pays for `have`.

    Examples
    --------
    >>> from triadlib.payments import Bill, Source, Substitution
    >>> Bill("ore", [Source("forest", "wood"), Substitution("port", "wood", "ore")])
    <Bill for 1 ore: 1 way to pay>
    """

    name: str
    have: str
    need: str
    both_ways: bool

    def __init__(self, name: str, have: Typed, need: Typed, *, both_ways: bool = False) -> None:
        have, need = _one_resource(have), _one_resource(need)
        vars(self).update(name=str(name), have=have, need=need, both_ways=both_ways)
        if ANY in (have, need):
            raise ValueError(f"A substitution is between two named resources, not {ANY!r}.")

    def _arrows(self) -> list[tuple[str, str]]:
        return [(self.have, self.need), (self.need, self.have)][: 1 + self.both_ways]


@dataclass(frozen=True, init=False)
class Discount:
    """A reduction of the price by one unit, of whichever resource suits the payer.

    Several discounts apply in the order in which the bill lists them.

    Parameters
    ----------
    name : str
        What payments call it.
    resources : str or list of str, optional
        The resources that it may take off. By default, any.
    keep : int, default 0
        How many units of each resource it must leave. With 1, it takes off only a repeated one.
    each : bool, default False
        Whether it takes off one unit of every resource that it may, and not one in all.

    Examples
    --------
    >>> from triadlib.payments import Bill, Discount
    >>> Bill("clay ore ore", [Discount("guild", keep=1)]).missing()
    ('clay', 'ore')
    """

    name: str
    resources: Units | None
    keep: int
    each: bool

    def __init__(
        self, name: str, resources: Typed | None = None, *, keep: int = 0, each: bool = False
    ) -> None:
        if isinstance(resources, str) and _is_choice(resources):  # which a discount is anyway
            resources = words_in(re.sub("[/|]", " ", resources))
        only = None if resources is None else units(resources)
        keep = whole_number("keep", keep, least=0)
        vars(self).update(name=str(name), resources=only, keep=keep, each=bool(each))

    def _choices(self, price: Units) -> list[list[str]]:
        fitting = [
            name
            for name, count in Counter(price).items()
            if count > self.keep and (self.resources is None or name in self.resources)
        ]
        return [fitting] if self.each or not fitting else [[name] for name in fitting]


Part: TypeAlias = Source | Substitution | Discount


def discounted(price: Units, discounts: Sequence[Discount]) -> dict[Units, Saved]:
    """Every price that the discounts can leave, when they are applied in order."""
    prices: dict[Units, Saved] = {price: ()}
    for discount in discounts:
        lower: dict[Units, Saved] = {}
        for before, saved in prices.items():
            for removed in discount._choices(before):
                left = tuple((Counter(before) - Counter(removed)).elements())
                lower.setdefault(left, (*saved, *((discount.name, unit) for unit in removed)))
        prices = lower
        if len(prices) > MOST_PRICES:
            raise TooLarge(f"The discounts leave more than the limit of {MOST_PRICES} prices.")
    return prices
