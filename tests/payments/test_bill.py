from collections import Counter
from random import Random

import pytest

import triadlib as tl
from tests.payments import brute_force
from triadlib.payments import Bill, Discount, Source, Substitution
from triadlib.payments.sandbox import Sandbox

KINDS = ["wood", "clay", "ore", "wool"]


def random_bill(seed):
    rng = Random(seed)
    parts = []
    for _ in range(rng.randint(0, 6)):
        gives = sorted(rng.choices([*KINDS, *KINDS, "any"], k=rng.choice([1, 1, 1, 2])))
        parts.append(Source("+".join(gives), gives, spent=rng.random() < 0.75))
    for n in range(rng.randint(0, 3)):
        parts.append(Substitution(f"t{n}", *rng.sample(KINDS, 2), both_ways=rng.random() < 0.5))
    for n in range(rng.choice([0, 0, 1, 2])):
        only = rng.choice([None, rng.sample(KINDS, 2)])
        parts.append(Discount(f"d{n}", only, keep=rng.randint(0, 1), each=rng.random() < 0.3))
    price = sorted(rng.choices([*KINDS, *KINDS, "any"], k=rng.randint(0, 5)))
    return price, parts, {"chains": rng.random() < 0.6, "wasteful": rng.random() < 0.4}


def test_the_ways_are_those_of_a_brute_force():
    counts = Counter()
    for seed in range(3000):
        price, parts, options = random_bill(seed)
        found = sorted(way.spent for way in Bill(price, parts, **options).ways())
        assert found == brute_force.ways(price, parts, **options), seed
        counts[min(len(found), 2)] += 1
    assert min(counts[0], counts[1], counts[2]) > 300


def test_every_explanation_is_a_true_payment():
    for seed in range(500):
        price, parts, options = random_bill(seed)
        trades = {part.name: part for part in parts if isinstance(part, Substitution)}
        for way in Bill(price, parts, **options).ways():
            paid = [cover.unit for cover in way.covers]
            assert tuple(paid) in brute_force.prices(price, parts)
            assert sorted(paid + [unit for _, unit in way.saved]) == price
            assert {c.source.name for c in way.covers if c.source.spent} == set(way.spent)
            for (source, gives), n in Counter((c.source, c.gives) for c in way.covers).items():
                copies = way.spent.count(source.name) if source.spent else parts.count(source)
                assert n <= copies * source.gives.count(gives)
            for cover in way.covers:
                assert options["chains"] or len(cover.through) <= 1
                unit = cover.gives
                for trade in map(trades.get, cover.through):
                    assert unit == trade.have or (trade.both_ways and unit == trade.need)
                    unit = trade.need if unit == trade.have else trade.have
                assert unit == cover.unit or "any" in (unit, cover.unit)


def test_what_is_missing_is_the_least_that_would_do():
    for seed in range(400):
        price, parts, options = random_bill(seed)
        missing = Bill(price, parts, **options).missing()
        assert len(missing) == brute_force.shortfall(price, parts, options["chains"]), seed
        assert brute_force.ways(price, [*parts, Source("gift", missing)], **options)


def test_a_way_trades_only_when_it_must():
    parts = [
        Source("a", "wood"),
        Source("b", "ore"),
        Substitution("t", "wood", "ore", both_ways=True),
    ]
    (way,) = Bill("wood ore", parts).ways()
    assert list(map(str, way.covers)) == ["ore from b", "wood from a"]


def test_table_graph_and_flow():
    parts = [Source("log", "wood", spent=True), Source("coin", "any", spent=True)]
    bill = Bill({"ore": 1}, [*parts, Substitution("<b>port</b>", "wood", "ore")])
    assert repr(bill) == "<Bill for 1 ore: 2 ways to pay>"
    assert bill.table()[["spent", "stays"]].values.tolist() == [
        [("coin",), ("log",)],
        [("log",), ("coin",)],
    ]
    assert list(bill.trades().edges(data="through")) == [("wood", "ore", ("<b>port</b>",))]
    flow = bill.plot(1).data[0]
    assert flow.node.label == ("log (spent): wood", "⇄ &lt;b&gt;port&lt;/b&gt;", "1 ore")
    assert (flow.link.source, flow.link.target) == ((0, 1), (1, 2))
    assert Bill("ore ore", []).plot().data[0].node.label == ("missing", "2 ore")


@pytest.mark.parametrize(
    ("make", "error", "words"),
    [
        (lambda: Bill(3, []), ValueError, "Name resources"),
        (lambda: Bill({"ore": -1}, []), ValueError, "amount of ore"),
        (lambda: Bill({"ore": 10**9}, []), tl.TooLarge, "limit of 200"),
        (lambda: Bill("a b c d e f g h i j k", []), tl.TooLarge, "at most 10"),
        (lambda: Bill("ore", ["log"]), ValueError, "Expected a Source"),
        (
            lambda: Bill("a", [Source("x", u, spent=True) for u in "ab"]),
            ValueError,
            "share the name",
        ),
        (lambda: Bill("ore", [Source("a", "ore")]).plot(1), ValueError, "from 0 to 0"),
        (
            lambda: Bill({"a": 20}, [Source(f"s{n}", "a", spent=True) for n in range(40)]).ways(),
            tl.TooLarge,
            "too many ways",
        ),
    ],
)
def test_bad_input_is_named(make, error, words):
    with pytest.raises(error, match=words):
        make()


def test_a_sandbox_changes_a_plain_bill():
    start = Sandbox.around(Bill("ore", [Source("mine", "ore", spent=True), Source("mine", "wood")]))
    assert [way.spent for way in start.bill.ways()] == [("mine",)]
    assert [way.spent for way in start.turn(0).bill.ways()] == [()]
    assert start.remove(0).bill.missing() == ("ore",)
    assert len(start.add("extra any").bill.ways()) == 2
    assert start.priced("wood wood").bill.missing() == ("wood",)


WOOD_AND_CLAY = [Source("forest", "wood"), Source("pit", "clay")]


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Source("farm", "wood wood or clay"), "not clear what the choice is"),
        (lambda: Source("farm", "ore and wood or clay"), "not clear what the choice is"),
        (lambda: Source("farm", "ore or wood/clay"), "not clear what the choice is"),
        (lambda: Source("farm", "wood/clay/"), "not clear what the choice is"),
        (lambda: Source("farm", "2 wood/clay"), "count them in a dict"),
        (lambda: Source("farm", "wood or wood"), r"different resources, not \['wood', 'wood'\]"),
        (lambda: Source("red", "red", count=-1), "count of red must be a whole number"),
        (lambda: Bill("a", [Source("red", "", count=10**9)]), "at most 200"),
        (lambda: Bill("wood | clay", []), "is a choice"),
        (lambda: Substitution("port", "2 wood", "ore"), "count them in a dict"),
        (lambda: Substitution("port", "ore", "wood wood"), "not 1 ore for 2 wood"),
        (lambda: Substitution("port", [], "wood"), "not nothing for 1 wood"),
        (lambda: Substitution("port", "ore ore", "wood", both_ways=True), "cannot go both ways"),
        (lambda: Substitution("bank", {"any": 4}, "ore"), "alike or mixed"),
        (lambda: Substitution("bank", "ore", "any", both_ways=True), "takes named resources"),
        (
            lambda: Bill("ore", [*WOOD_AND_CLAY, Substitution("kiln", "wood clay", "ore")]),
            "one resource or several",
        ),
        (lambda: Bill("a b", [Substitution("port", "ore", "a, b")]), "one resource or several"),
        (lambda: Bill("a", {Discount("guild"), Discount("sale")}), "A set has no order"),
    ],
)
def test_what_a_bill_would_misread_is_refused(make, words):
    with pytest.raises(ValueError, match=words):
        make()


def test_names_that_only_look_like_several_resources_still_work():
    assert Source("mine", "or or bois").gives == ("bois", "or", "or")
    assert Source("farm", "wood and clay").gives == ("clay", "wood")
    assert Bill("clay", [Discount("guild", "wood or clay")]).ways()
    assert Bill("ore", [Source("pot", ["green tea"]), Substitution("x", "green tea", "ore")]).ways()
    assert Bill("ore", [Source("a", ["a or b"]), Substitution("x", ["a or b"], "ore")]).ways()
    assert not Bill("ore", [*WOOD_AND_CLAY, Substitution("x", ["wood clay"], "ore")]).ways()
