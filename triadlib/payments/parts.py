"""What goes into a payment: sources, substitutions and discounts."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TypeAlias

from triadlib.core.errors import TooLarge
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
    pairs = typed.items() if isinstance(typed, Mapping) else ((name, 1) for name in _names(typed))
    counts: Counter[str] = Counter()
    for name, count in pairs:
        if not isinstance(name, str) or not name:
            raise ValueError(f"A resource is named by text, not by {quoted(name)}.")
        counts[name] += whole_number(f"The amount of {name}", count, least=0)
    if counts.total() > MOST_UNITS:
        raise TooLarge(f"{counts.total():,} units are more than the limit of {MOST_UNITS}.")
    return tuple(sorted(counts.elements()))


def _names(typed: str | Iterable[str]) -> Iterable[str]:
    if not isinstance(typed, str):
        return typed
    names = typed.replace(",", " ").replace(" + ", " ").split()
    if len({name.isdigit() for name in names}) > 1:  # digits alone may be the faces of dice
        raise ValueError(
            f"A number in {quoted(typed)} would be taken for a resource. Name each unit, as in "
            '"wood wood clay", or count them in a dict: {"wood": 2, "clay": 1}.'
        )
    return names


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
        pays for anything.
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


@dataclass(frozen=True)
class Substitution:
    """A trade at one for one: one resource pays for another, any number of times.

    Parameters
    ----------
    name : str
        What payments call it.
    have : str
        The resource that is put in. It cannot be "any".
    need : str
        The resource that it pays for. It cannot be "any".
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
    _: KW_ONLY
    both_ways: bool = False

    def __post_init__(self) -> None:
        vars(self).update(name=str(self.name))
        if ANY in units([self.have, self.need]):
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
