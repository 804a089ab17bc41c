"""Paying, done the slow and obvious way: try every unit on every part of the price.

A trade of several for one is really made, in every order, before the price is looked at.
"""

from functools import cache
from itertools import permutations

from triadlib.payments import Discount, Source, Substitution


@cache
def fits(have, need):
    haves, needs = set(have.split(" or ")), set(need.split(" or "))
    return "any" in haves | needs or bool(haves & needs)


def trades(parts, several):
    return [
        part
        for part in parts
        if isinstance(part, Substitution) and isinstance(part.have, tuple) == several
    ]


def swaps(parts):
    found = trades(parts, several=False)
    back = [(trade.need, trade.have) for trade in found if trade.both_ways]
    return frozenset([(trade.have, trade.need) for trade in found] + back)


@cache
def pays(have, need, arrows, chains, traded):
    reach = {have}
    for _ in range(len(arrows) if chains else not traded):
        reach = reach | {end for start, end in arrows if any(fits(unit, start) for unit in reach)}
    return any(fits(unit, need) for unit in reach)


def sources(parts):
    """With a heap taken apart."""
    heaps = [part for part in parts if isinstance(part, Source)]
    return [heap for heap in heaps for _ in range(1 if heap.count is None else heap.count)]


def hands(parts, chains):
    """All that trading can lead to. A unit has the places of its sources, and may be traded for."""
    units = [
        ((n,), unit, False) for n, source in enumerate(sources(parts)) for unit in source.gives
    ]
    found, arrows = [tuple(sorted(units))], swaps(parts)
    for hand in found:
        for trade in trades(parts, several=True):
            for picked in permutations(range(len(hand)), len(trade.have)):
                put_in = [hand[n] for n in picked]
                if all(
                    (chains or not traded) and pays(unit, need, arrows, chains, traded=True)
                    for (_, unit, traded), need in zip(put_in, trade.have, strict=True)
                ):
                    places = tuple(sorted({place for unit in put_in for place in unit[0]}))
                    rest = [unit for n, unit in enumerate(hand) if n not in picked]
                    if (after := tuple(sorted([*rest, (places, trade.need, True)]))) not in found:
                        found.append(after)
    return found


def prices(price, parts):
    found = {tuple(price)}
    for cut in (part for part in parts if isinstance(part, Discount)):
        lower = set()
        for old in found:
            fit = {u for u in old if old.count(u) > cut.keep and u in (cut.resources or old)}
            for gone in [fit] if cut.each or not fit else [{unit} for unit in fit]:
                new = list(old)
                for unit in gone:
                    new.remove(unit)
                lower.add(tuple(new))
        found = lower
    return found


def assignments(price, units, arrows, chains):
    """The sets of sources, by their places, that complete assignments use."""
    if not price:
        return {frozenset()}
    return {
        used.union(places)
        for n, (places, unit, traded) in enumerate(units)
        if units[n] not in units[:n] and pays(unit, price[0], arrows, chains, traded)
        for used in assignments(price[1:], units[:n] + units[n + 1 :], arrows, chains)
    }


def ways(price, parts, chains=True, wasteful=False):
    held, arrows = sources(parts), swaps(parts)
    spent = {
        frozenset(place for place in used if held[place].spent)
        for hand in hands(parts, chains)
        for lower in prices(price, parts)
        for used in assignments(lower, hand, arrows, chains)
    }
    legal = [used for used in spent if wasteful or not any(other < used for other in spent)]
    return sorted({tuple(sorted(held[place].name for place in used)) for used in legal})


def shortfall(price, parts, chains=True):
    """The fewest wild units that make it payable. They may go into trades too."""
    for size in range(len(price) + 1):
        for hand in hands([*parts, Source("gift", ["any"] * size)], chains):
            if any(
                assignments(lower, hand, swaps(parts), chains) for lower in prices(price, parts)
            ):
                return size
