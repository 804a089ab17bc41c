import pytest

import triadlib as tl
from tests.games.macao.helpers import at
from tests.widgets.explorers import shown
from triadlib.core.markup import values_of
from triadlib.payments import Bill, Source, Substitution


def click(explorer, act, value=""):
    explorer._answer({"act": act, "value": str(value)})
    return explorer._html


def spent(explorer):
    return [way.spent for way in explorer.bill.ways()]


def test_each_way_shows_what_goes_what_stays_and_its_worth_by_search():
    # Either way Ann wins: this is the last round, and Bob cannot score.
    state = at("croupier-jade widow sailor-cash", "singer-cash", stacks=[], max_rounds=1)
    explorer = tl.explore_payments(state, "croupier-jade")
    assert values_of("data-tick", explorer._html) == ["search"]
    page = click(explorer, "search")
    assert list(explorer._model.worth.values()) == [(1, 1, 1), (1, 1, 1)]
    assert page.count("<b>1.00</b></p>") == 2
    assert "Stays: widow" in page and page.count("widow dies") == 1
    click(explorer, "choose", 1)
    assert "widow (spent): any" in explorer._figure


def test_the_sandbox_adds_turns_and_reprices():
    explorer = tl.explore_payments(at("croupier-jade singer-jade"), "croupier-jade")
    assert "2 cash short" in explorer._html
    click(explorer, "add", "trader-cash")
    assert explorer.bill.missing() == ("cash",)
    assert "What turns into what" in click(explorer, "turn", 1)
    assert spent(explorer) == [("singer-jade",)]
    click(explorer, "less", "cash")
    assert spent(explorer) == [()]
    click(explorer, "look", "recruit croupier-jade")
    assert explorer.bill.missing() == ("cash", "cash")


def test_a_shortfall_names_the_visible_card_that_mends_it():
    explorer = tl.explore_payments(at("croupier-jade singer-cash"), "croupier-jade")
    assert "Take politician-cash from stack 2." in explorer._html
    assert "missing" in explorer._figure


def test_it_follows_a_match_to_its_end():
    match = tl.Match(at("croupier-jade widow", "singer-cash", max_rounds=1))
    explorer = shown(tl.explore_payments(match))
    assert spent(explorer) == [("widow",)]
    match.play("take 3")
    assert "Bob might" in explorer._html
    match.play("take 4")
    assert explorer.bill is None and not explorer._error


def test_a_plain_bill_with_many_ways_comes_in_pages_and_its_text_stays_text():
    parts = [Source(f"<i>{n}", "<u>", spent=True) for n in range(6)]
    explorer = tl.explore(Bill(["ore"] * 3, [*parts, Substitution("<s>", "<u>", "ore")]))
    assert "20 ways to pay 3 ore" in explorer._html
    page = click(explorer, "choose", 12)
    assert page.count("Spend ") == 8 and not any(t in page for t in ("<i>", "<u>", "<s>"))


def test_an_unknown_card_is_named():
    with pytest.raises(ValueError, match="Did you mean 'open casino'"):
        tl.explore_payments(at(), "casinno")


def test_a_worth_that_depends_on_luck_says_how_far_it_may_be_off():
    class Gamble(tl.TreeGame):
        def bills(self):
            return {"bet": Bill("coin", [Source("penny", "coin", spent=True)])}

    toss = tl.node(tl.CHANCE, {"win": (1, 0), "lose": (0, 1)}, odds={"win": 0.3, "lose": 0.7})
    explorer = tl.explore_payments(Gamble({"bet with penny": toss}))
    page = click(explorer, "search")
    ((mean, low, high),) = explorer._model.worth.values()
    assert low < 0.3 < high < low + 0.15  # 800 tosses give about ±0.04
    assert f"{mean:.2f}</b>\xa0±\xa0{high - mean:.2f}" in page
