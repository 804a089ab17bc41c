"""Choices, heaps and trades of several for one."""

import pickle
from collections import Counter
from dataclasses import replace
from itertools import product, starmap
from random import Random

import pytest

import triadlib as tl
from tests.payments import brute_force
from triadlib.core.contract.checks import fingerprint
from triadlib.payments import Bill, Discount, Source, Substitution, counters, exchanges

KINDS = ["wood", "clay", "ore"]
GEMS = ["black", "blue", "green", "red", "white"]
GOODS = ["brick", "grain", "ore", "wood", "wool"]


def random_bill(seed):
    rng = Random(seed)

    def unit(wild=0.1):
        odd = "any" if rng.random() < wild / 0.25 else set(rng.sample(KINDS, 2))
        return odd if rng.random() < 0.25 else rng.choice(KINDS)

    parts, room = [], rng.randint(3, 5)
    while room > 0:
        gives = [unit() for _ in range(rng.choice([1, 1, 1, 2]))]
        count = rng.choice([None, rng.randint(0, room // len(gives))])
        parts.append(Source(f"s{len(parts)}", gives, spent=rng.random() < 0.8, count=count))
        room -= len(gives) * (1 if count is None else count)
    for n in range(rng.choice([0, 1, 2, 2, 3, 3])):
        have, need = [unit(wild=0) for _ in range(rng.choice([1, 2, 2, 3]))], unit()
        have = have[:1] * len(have) if rng.random() < 0.6 else have
        both_ways = len(have) == 1 and need != "any" and rng.random() < 0.4
        parts.append(Substitution(f"t{n}", have, [need], both_ways=both_ways))
    if rng.random() < 0.25:
        parts.append(Discount("d", keep=rng.randint(0, 1), each=rng.random() < 0.3))
    price = sorted(rng.choices([*KINDS * 3, "any"], k=rng.randint(1, 3)))
    return price, parts, {"chains": rng.random() < 0.6, "wasteful": rng.random() < 0.3}


def heaps(names, count):
    return [Source(name, name, spent=True, count=count) for name in names]


def test_the_ways_are_those_of_a_brute_force():
    counts = Counter()
    for seed in range(500):
        price, parts, options = random_bill(seed)
        bill = Bill(price, parts, **options)
        expected = sorted(brute_force.ways(price, parts, **options), key=len)
        assert [way.spent for way in bill.ways()] == expected, seed
        assert bill._is_payable() == bool(expected)
        untraded = [part for part in parts if part not in brute_force.trades(parts, several=True)]
        counts[min(len(expected), 2)] += 1
        counts["trades matter"] += Bill(price, untraded, **options).ways() != bill.ways()
    assert min(counts.values()) > 40


def test_what_is_missing_is_the_least_that_would_do():
    for seed in range(150):
        price, parts, options = random_bill(seed)
        missing = Bill(price, parts, **options).missing()
        assert len(missing) == brute_force.shortfall(price, parts, options["chains"]), seed
        assert Bill(price, [*parts, Source("gift", missing)], **options).ways()


def test_every_explanation_is_a_true_payment():
    for seed in range(250):
        price, parts, options = random_bill(seed)
        trades = {part.name: part for part in parts if isinstance(part, Substitution)}
        for way in Bill(price, parts, **options).ways():
            paid = Counter(unit for _, unit in way.saved)
            for cover in way.covers:
                paid[cover.unit] += cover._share
                assert any(cover.gives in unit.split(" or ") for unit in cover.source.gives)
                assert options["chains"] or len(cover.through) <= 1
                reach = {cover.gives}
                for trade in map(trades.get, cover.through):
                    reach = {
                        need
                        for have, need in trade._arrows()
                        if any(starmap(brute_force.fits, product(reach, have)))
                    }
                assert any(brute_force.fits(unit, cover.unit) for unit in reach)
            assert paid == Counter(price), seed
            used = Counter(cover.source for cover in way.covers)
            assert {source.name for source in used if source.spent} == set(way.spent)
            for source, units in used.items():
                copies = way.spent.count(source.name) if source.spent else source.count or 1
                assert units <= copies * len(source.gives)


@pytest.mark.parametrize(
    "gives", ["wood or clay", "clay OR wood", "wood/clay", "wood | clay", [{"wood", "clay"}]]
)
def test_a_choice_gives_one_of_its_resources(gives):
    farm = Source("farm", gives)
    assert farm.gives == ("clay or wood",)
    assert [str(c) for c in Bill("wood", [farm]).ways()[0].covers] == ["wood from farm"]
    assert len(Bill("wood clay", [farm]).missing()) == 1


def test_longer_choices_and_choices_beside_other_units():
    assert Source("a", "ore, wood, or clay").gives == ("clay, ore or wood",)
    assert Source("a", "ore or wood or clay").gives == ("clay, ore or wood",)
    assert Source("a", "ore wood/clay, wood/ore").gives == ("clay or wood", "ore", "ore or wood")
    assert Bill("2", [Source("die", "1 or 2")]).ways()
    assert Bill(["green tea"], [Source("pot", [{"green tea", "milk"}])]).ways()
    assert not Bill("wood", [Source("name", ["wood or clay"])]).ways()


def test_splendors_heaps_give_a_way_for_each_count_with_little_search(monkeypatch):
    monkeypatch.setattr(counters, "MOST_TRIES", 1000)
    price = {"black": 3, "blue": 3, "green": 5, "red": 3}
    cards, gold = Source("red", "red", count=2), Source("gold", "any", spent=True, count=5)
    bill = Bill(price, [*heaps(GEMS, 7), gold, cards])
    owed = Counter(price) - Counter(red=2)
    expected = [
        Counter(dict(zip(owed, paid, strict=True)), gold=owed.total() - sum(paid))
        for paid in product(*(range(count + 1) for count in owed.values()))
        if owed.total() - sum(paid) <= 5
    ]
    assert [way.spent for way in bill.ways()] == sorted(
        tuple(sorted(e.elements())) for e in expected
    )
    assert repr(bill.ways()[-1]) == "<Payment spending 1 blue, 5 gold, 5 green and 1 red>"


def test_catans_ports_use_the_best_rate_with_little_search(monkeypatch):
    monkeypatch.setattr(counters, "MOST_TRIES", 5000)
    ports = [Substitution(f"{n}:1", {good: n}, "any") for good in GOODS for n in (4, 3)]
    ports.append(Substitution("2:1", "wood wood", "any"))
    city = ["grain"] * 2 + ["ore"] * 3
    payments = [
        [(unit,), *((good,) * (2 if good == "wood" else 3) for good in GOODS if good != unit)]
        for unit in city
    ]
    enough = {tuple(sorted(sum(paid, ()))) for paid in product(*payments)}
    ways = {way.spent for way in Bill(city, [*heaps(GOODS, 19), *ports]).ways()}
    assert {("wood",) * 10, ("brick",) * 15, tuple(city)} <= ways <= enough
    tallies = [tuple(map(way.count, GOODS)) for way in ways]
    for spent in enough:
        tally = tuple(map(spent.count, GOODS))
        within = [way for way in tallies if all(map(int.__le__, way, tally))]
        assert within == [tally] if spent in ways else within


def test_trades_are_counted_in_the_table_the_graph_and_the_flow():
    parts = [
        Source("log", "wood", spent=True, count=5),
        Source("farm", "clay or wool"),
        Substitution("port", "wood wood", "ore"),
        Substitution("kiln", ["wood", "clay"], "brick"),
    ]
    bill = Bill("brick ore ore", parts)
    assert bill.table().covers[0].split("; ") == [
        "1/2 brick from farm (1 clay, through kiln)",
        "1/2 brick from log (1 wood, through kiln)",
        "2 ore from log (4 wood, through port)",
    ]
    assert str(bill.ways()[0].covers[-1]) == "1/2 ore from log (wood, through port)"
    assert bill.trades().edges["wood", "ore"] == {"through": ("port",), "takes": (("wood",) * 2,)}
    flow = bill.plot().data[0]
    ends = zip(flow.link.source, flow.link.target, flow.link.value, strict=True)
    assert {(flow.node.label[a], flow.node.label[b]): n for a, b, n in ends} == {
        ("farm (kept): clay, not wool", "⇄ kiln (2 for 1)"): 1,
        ("log (spent): 5 wood", "⇄ kiln (2 for 1)"): 1,
        ("⇄ kiln (2 for 1)", "1 brick"): 1,
        ("log (spent): 5 wood", "⇄ port (2 for 1)"): 4,
        ("⇄ port (2 for 1)", "2 ore"): 2,
    }


def test_a_typed_payment_counts_its_heaps_and_knows_the_trades():
    parts = [*heaps(["wood"], 5), *heaps(["ore"], 0), Substitution("port", "wood wood", "ore")]
    bill = Bill("ore ore", parts)
    assert bill._move_meant("dig", "dig with 4 Wood") == "dig with wood wood wood wood"
    for typed, reason in [("3 wood", "1 ore short"), ("5 wood", "need 1 wood"), ("ore", "no ore")]:
        with pytest.raises(tl.IllegalMove, match=reason):
            bill.payment("dig", f"dig with {typed}")


def test_endless_trading_is_refused(monkeypatch):
    bank = [Substitution("bank", {good: 2}, "any") for good in GOODS]
    monkeypatch.setattr(exchanges, "MOST_TRIES", 10_000)
    assert Bill("ore", [*heaps(GOODS, 19), *bank]).ways()
    with pytest.raises(tl.TooLarge, match="too many ways to trade"):
        Bill("ore", [*heaps(GOODS, 19), *bank], wasteful=True).ways()


def test_the_new_parts_can_be_copied_and_the_old_are_stored_as_they_were():
    parts = [Source("a", "x/y", spent=True, count=2), Substitution("t", "x/y x/y", "z")]
    for copies in (pickle.loads(pickle.dumps(parts)), [replace(part) for part in parts]):
        assert copies == parts and Bill("z", copies).moves("go") == ["go with a a"]
    assert parts[0] != replace(parts[0], count=3) and "count=2" in fingerprint(parts[0])
    plain = Source("a", "x")
    assert repr(plain) == "Source(name='a', gives=('x',), spent=False)"
    assert fingerprint(plain) == "Source(name='a', gives=('x'), spent=False)"
    assert hash(plain) == hash(("a", ("x",), False))
