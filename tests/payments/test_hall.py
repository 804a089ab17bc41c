from collections import Counter
from itertools import permutations
from random import Random

from triadlib.payments import Substitution
from triadlib.payments.counters import HallCounters
from triadlib.payments.hall import can_pay

KINDS = ("clay", "ore", "wood", "wool")


def test_halls_condition_holds_exactly_when_some_order_of_the_tokens_pays():
    answers = Counter()
    for seed in range(1000):
        rng = Random(seed)
        tokens = [set(rng.sample(KINDS, rng.randint(0, 3))) for _ in range(rng.randint(0, 6))]
        price = rng.choices(KINDS, k=rng.randint(0, 5))
        expected = any(
            all(unit in token for unit, token in zip(price, order, strict=True))
            for order in permutations(tokens, len(price))
        )
        assert can_pay(tokens, price) == expected, seed
        answers[expected] += 1
    assert min(answers[True], answers[False]) > 300


def test_a_group_is_a_bottleneck_though_each_of_its_resources_is_not():
    tokens = [{"jade", "weapons"}, {"jade"}, {"cash"}]
    assert can_pay(tokens, ["jade", "jade"]) and can_pay(tokens, ["weapons"])
    assert not can_pay(tokens, ["jade", "jade", "weapons"])


def test_the_packed_counters_agree_with_the_plain_condition():
    answers = Counter()
    for seed in range(2000):
        rng = Random(seed)
        most = rng.choice([6, 200])  # up to the limit of a bill, where a counter might overflow
        arrows = [rng.sample(KINDS, 2) for _ in range(rng.randint(0, 4))]
        gives = rng.choices([*KINDS, *KINDS, "any"], k=rng.randint(0, most))
        price = rng.choices(KINDS, k=rng.randint(0, most))
        tokens = [
            set(KINDS) if unit == "any" else {unit, *(b for a, b in arrows if a == unit)}
            for unit in gives
        ]
        counters = HallCounters(KINDS, [Substitution("t", *pair) for pair in arrows], chains=False)
        packed = counters.can_pay(counters.source("all", gives).supply, [counters.price(price)])
        assert packed == can_pay(tokens, price), seed
        answers[most, packed] += 1
    assert len(answers) == 4 and min(answers.values()) > 300
