"""What goes into a payment: sources, substitutions and discounts."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Self, TypeAlias

from triadlib.core.errors import TooLarge
from triadlib.core.labels import as_dict, is_series
from triadlib.core.words import listed, quoted, whole_number

ANY = "any"  # a source that gives it pays for anything, and anything pays for it in a price
MOST_UNITS = 200
MOST_PRICES = 500

Units: TypeAlias = tuple[str, ...]
Typed: TypeAlias = str | Iterable[str | Set[str]] | Mapping[str, int]
Saved: TypeAlias = tuple[tuple[str, str], ...]  # each discount's name, and the unit it removed


class Choice(str):
    """One unit, of whichever of several resources suits the payer. It reads "clay or wood"."""

    options: Units

    @classmethod
    def of(cls, names: Iterable[str]) -> Self:
        different = tuple(dict.fromkeys(plain_units(names)))
        choice = cls(listed(different, "or"))
        choice.options = different
        if len(different) < 2:
            raise ValueError(f"A choice is between different resources, not {quoted(names)}.")
        return choice


def options(resources: Iterable[str]) -> list[str]:
    """The resources that these units are, or may be."""
    each = (unit.options if isinstance(unit, Choice) else [unit] for unit in resources)
    return list(dict.fromkeys(name for names in each for name in names))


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


def plain_units(typed: Typed) -> Units:
    """The same, where there can be no choice."""
    found = units(typed)
    for choice in (unit for unit in found if isinstance(unit, Choice)):
        raise ValueError(
            f"{quoted(choice)} is a choice, which only a source or a trade can have. For a choice "
            "of prices, make a bill for each. If this is the name of one resource, put it in a "
            f"list: [{quoted(choice)}]."
        )
    return found


def _names(typed: str | Iterable[str | Set[str]]) -> Iterable[str]:
    if not isinstance(typed, str):
        first = islice(typed, MOST_UNITS + 1)
        return (Choice.of(unit) if isinstance(unit, Set) else unit for unit in first)
    if _is_choice(typed):
        return _choices_in(typed)
    return _uncounted(typed)


def _choices_in(text: str) -> list[str]:
    """With "or", the whole text is one choice. With "/", each word is a unit: "ore wood/clay"."""
    if not re.search("[/|]", text):
        *others, last = re.split(r",?\s+or\s+", text.strip(), flags=re.IGNORECASE)
        groups = [[*map(str.strip, ",".join(others).split(",")), last]]
    else:
        words = words_in(re.sub(r"\s*[/|]\s*", "/", text))
        has_or_too = _is_choice(" ".join(words).replace("/", ""))
        groups = [] if has_or_too else [word.split("/") for word in words]
    if not groups or any(len(words_in(name)) != 1 for group in groups for name in group):
        raise ValueError(
            f'It is not clear what the choice is in {quoted(text)}. A choice is of one unit: "wood '
            'or clay". Beside other units it is "ore wood/clay", or ["ore", {"wood", "clay"}], '
            "where a name may have spaces."
        )
    _uncounted(" ".join(name for group in groups for name in group))
    return [Choice.of(group) if group[1:] else group[0] for group in groups]


def _uncounted(typed: str) -> list[str]:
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


def _traded(typed: Typed) -> Units:
    """A name such as "green tea" will do. `Bill` sees whether its words are resources too."""
    if isinstance(typed, str):
        words = words_in(typed)
        is_counted = len(words) > 1 and words[0].isdigit()
        is_name = not (is_counted or _is_choice(typed) or len(set(words)) < len(words))
        return units([typed] if is_name else typed)
    names = units(typed)
    if len(names) == 1 and len(words_in(names[0])) != 1 and not isinstance(names[0], Choice):
        return (WholeName(names[0]),)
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
        pays for anything. "wood or clay" is one unit, of whichever suits the payer. Beside other
        units, write it as "ore wood/clay" or ["ore", {"wood", "clay"}].
    spent : bool, default False
        Whether it is used up by paying. Otherwise it is kept, and always helps.
    count : int, optional
        It makes the source a heap of so many like tokens, each of which gives `gives`. A way
        spends some number of them, and has the name once for each.

    Examples
    --------
    >>> from triadlib.payments import Bill, Source
    >>> Source("forest", {"wood": 2}).gives
    ('wood', 'wood')
    >>> logs = Source("log", "wood", spent=True, count=5)
    >>> Bill({"wood": 3}, [logs, Source("farm", "wood or clay")]).ways()
    [<Payment spending 2 log>]
    """

    name: str
    gives: Units
    spent: bool
    count: int | None = field(default=None, hash=False)

    def __init__(
        self, name: str, gives: Typed, *, spent: bool = False, count: int | None = None
    ) -> None:
        vars(self).update(name=str(name), gives=units(gives), spent=bool(spent))
        if count is not None:  # only a heap has it stored, since checkpoints hash what is stored
            vars(self).update(count=whole_number(f"The count of {name}", count, least=0))

    @property
    def _copies(self) -> int:
        return 1 if self.count is None else self.count

    def _stored(self) -> dict[str, Any]:
        return dict(vars(self))

    def __repr__(self) -> str:
        heap = "" if self.count is None else f", count={self.count}"
        inside = f"name={self.name!r}, gives={self.gives!r}, spent={self.spent}{heap}"
        return f"{type(self).__qualname__}({inside})"


@dataclass(frozen=True, init=False)
class Substitution:
    """A trade of one unit, or of several, for one. It may be made any number of times.

    Parameters
    ----------
    name : str
        What payments call it.
    have : str, list of str or dict
        What is put in: "wood", "wood wood", or {"wood": 1, "clay": 1}. A unit may be a choice, as
        in a `Source`, but not "any". One name that reads as several, such as "bora bora", goes in
        a list. Several units are kept as a sorted tuple.
    need : str
        The one unit that it pays for, which may be a choice, or "any".
    both_ways : bool, default False
        Whether `need` also pays for `have`. Only a trade of one for one can.

    Examples
    --------
    >>> from triadlib.payments import Bill, Source, Substitution
    >>> Bill("ore", [Source("forest", "wood"), Substitution("port", "wood", "ore")])
    <Bill for 1 ore: 1 way to pay>
    >>> logs = Source("log", "wood", spent=True, count=5)
    >>> Bill("ore ore", [logs, Substitution("port", "wood wood", "ore")]).ways()
    [<Payment spending 4 log>]
    """

    name: str
    have: str | Units
    need: str
    both_ways: bool

    def __init__(self, name: str, have: Typed, need: Typed, *, both_ways: bool = False) -> None:
        taken, given = _traded(have), _traded(need)
        if not taken or len(given) != 1:
            raise ValueError(
                f"A substitution trades one or more units for one, not {amounts(taken)} for "
                f"{amounts(given)}. For what gives several units at once, use a Source."
            )
        if both_ways and len(taken) > 1:
            raise ValueError(
                f"A trade of {len(taken)} for 1 cannot go both ways: the way back would give "
                "several units for one. Leave both_ways out, or add a second Substitution."
            )
        have = taken if taken[1:] else taken[0]
        vars(self).update(name=str(name), have=have, need=given[0], both_ways=both_ways)
        if any(ANY in options(taken) for taken, _ in self._arrows()):
            raise ValueError(
                f"A substitution takes named resources, not {ANY!r}, which could mean alike or "
                'mixed. For alike, add one for each resource. For mixed, write "ore/wood ore/wood".'
            )

    @property
    def _is_plain(self) -> bool:
        """Whether it is one named resource for another, which a matching can express."""
        return not any(
            isinstance(end, tuple | Choice) or end == ANY for end in (self.have, self.need)
        )

    def _arrows(self) -> list[tuple[Units, str]]:
        """What it takes and what it gives, in each direction."""
        if isinstance(self.have, tuple):
            return [(self.have, self.need)]
        ends = [(self.have, self.need), (self.need, self.have)][: 1 + self.both_ways]
        return [((have,), need) for have, need in ends]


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
        only = None if resources is None else plain_units(resources)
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
