from collections import Counter
from dataclasses import dataclass
from itertools import combinations
from random import Random

import pytest

import triadlib as tl
from tests.payments import brute_force
from tests.payments.test_bill import random_bill
from tests.widgets.explorers import click
from triadlib.payments import Bill, Source


def spendable(*names, gives="any"):
    return [Source(name, gives, spent=True) for name in names]


RUBY = Bill(
    "blue red red red",
    [
        *spendable(*["red"] * 3, gives="red"),
        *spendable("blue", gives="blue"),
        *spendable("gold"),
        Source("mine", "red"),
    ],
)


def test_moves_are_spelled_as_the_table_expects():
    assert RUBY.moves("buy ruby") == [
        "buy ruby with blue gold red",
        "buy ruby with blue red red",
        "buy ruby with gold red red",
    ]
    assert [RUBY.payment("buy ruby", move) for move in RUBY.moves("buy ruby")] == RUBY.ways()
    assert Bill("red", [Source("mine", "red")]).moves("buy") == ["buy"]
    assert Bill("red", []).moves("buy") == []


@pytest.mark.parametrize(
    "typed", ["red blue red", "2 RED, 1 Blue", "blue + red and red", "1 red 0 gold  blue,red"]
)
def test_order_case_and_counts_are_free(typed):
    assert RUBY._move_meant("buy Ruby", f" BUY ruby With {typed}") == "buy Ruby with blue red red"


@pytest.mark.parametrize("text", ["buy 12", "buy 12 with gold", "buy", "buy 1 ring", "", "pass"])
def test_another_action_is_left_alone(text):
    assert RUBY._move_meant("buy 1", text) is None
    with pytest.raises(tl.IllegalMove, match="does not start with 'buy 1 with'"):
        RUBY.payment("buy 1", text)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("", "could mean 'buy with blue gold red', 'buy with blue red red' or 'buy with gold red"),
        ("with 2 red", "Spending 2 red leaves you 1 blue short."),
        ("with nothing", "Spending nothing leaves you 1 blue and 2 red short."),
        ("with 4 red", "You have only 3 red to spend, not 4."),
        ("with 999999999 red", "You have only 3 red"),
        ("with 3 red blue", "You do not need 1 red: you can pay with 1 blue and 2 red."),
        ("with blue 2 reds", "You have no 'reds' to spend. Did you mean 'red'?"),
        ("with cash", "You have no 'cash' to spend. You have 1 blue, 1 gold and 3 red."),
        ("with blue red mine", "You have no mine to spend. What you keep helps"),
        ("with blue red 2", "Say what you spend 2 of"),
    ],
)
def test_a_refusal_gives_its_reason(typed, reason):
    with pytest.raises(tl.IllegalMove) as refusal:
        RUBY._move_meant("buy", f"buy {typed}")
    assert reason in str(refusal.value)


def test_the_action_alone_is_the_only_way_or_says_what_is_missing():
    assert Bill("red", spendable("gold"))._move_meant("buy", "Buy") == "buy with gold"
    assert Bill("", [])._move_meant("buy", "buy with nothing") == "buy"
    with pytest.raises(tl.IllegalMove, match="You cannot buy: you are 1 red short"):
        Bill("red red", spendable("gold")).payment("buy", "buy")
    with pytest.raises(tl.IllegalMove, match="'buy with e' or 2 more"):
        Bill("red", spendable(*"abcdefg")).payment("buy", "buy")


def test_names_may_hold_spaces_numbers_and_joining_words():
    bill = Bill("a a", spendable("Old Li", "old", "salt and pepper", "Zoé, Sr", "2 pence"))
    for first, second in combinations([part.name for part in bill.parts], 2):
        payment = bill.payment("tea with milk", f"tea with milk with {second} and {first}".upper())
        assert set(payment.spent) == {first, second}


def test_what_can_be_read_in_two_ways_is_not_guessed_at():
    dice = Bill("a a", spendable("1", "1", "2"))
    assert dice.payment("go", "go with 1 2").spent == ("1", "2")
    with pytest.raises(tl.IllegalMove, match="could mean 'go with 1 1' or 'go with 1 2'"):
        dice.payment("go", "go with 2 1")
    with pytest.raises(tl.IllegalMove, match="too many ways"):
        Bill("a", spendable(*"123456")).payment("go", "go with " + "1 2 3 4 5 6 " * 20)
    with pytest.raises(ValueError, match="both 'go with a b'"):
        Bill("x x", [*spendable("a", "b"), *spendable("a b", gives="x x")]).moves("go")


def test_typed_payments_are_judged_as_by_a_brute_force():
    verdicts = Counter()
    for seed in range(300):
        price, parts, options = random_bill(seed)
        bill, ways = Bill(price, parts, **options), brute_force.ways(price, parts, **options)
        rng, owned = Random(seed), [p.name for p in parts if getattr(p, "spent", False)]
        typed = rng.sample(owned, rng.randint(0, len(owned)))
        try:
            spent, verdict = bill.payment("go", f"go with {', '.join(typed)}").spent, "paid"
            assert spent == tuple(sorted(typed)) and spent in ways
        except tl.IllegalMove as refusal:
            verdict = "short" if str(refusal).endswith("short.") else "spare"
            assert tuple(sorted(typed)) not in ways
            assert any(Counter(way) <= Counter(typed) for way in ways) == (verdict == "spare")
        verdicts[verdict] += 1
    assert min(verdicts["paid"], verdicts["short"], verdicts["spare"]) > 15


@dataclass(frozen=True)
class Cafe(tl.State):
    """Cake can be paid for, but is not on sale."""

    ordered: str = ""
    players, to_move = ("Ann",), 0

    def bills(self):
        coins = Source("coin", "cash", spent=True, count=3)
        prices = {"tea": "cash", "tea with milk": "cash cash", "cake": "cash", "pie": "cash " * 5}
        return {name: Bill(price, [coins]) for name, price in prices.items()}

    def moves(self):
        bills = {} if self.ordered else self.bills()
        return [move for name in bills if name != "cake" for move in bills[name].moves(name)]

    def after(self, move):
        return Cafe(move)

    def payoffs(self):
        return (0,)


def test_a_game_with_bills_reads_and_refuses_payments_by_itself():
    assert Cafe().play("Tea with milk with 2 coin").ordered == "tea with milk with coin coin"
    assert Cafe().play("tea").ordered == "tea with coin"
    assert Cafe().why_not("pie") == "You cannot pie: you are 2 cash short."
    assert Cafe().why_not("tea with coin coin").startswith("You do not need 1 coin")
    assert Cafe().why_not("cake") == "'cake' is not a legal move here."
    assert tl.check_game(Cafe())


def test_the_table_counts_a_heap_in_its_ways_to_pay():
    table = tl.table(Cafe())
    assert not click(table, "try", "tea with milk")
    assert "Spend 2 coin<" in table._html and "2 cash from coin" in table._html
