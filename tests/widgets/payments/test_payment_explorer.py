import re

import pytest

import triadlib as tl
from tests.games.cove.helpers import position
from tests.games.macao.helpers import at
from tests.widgets.explorers import figure, shown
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
    assert page.count("Chance of winning: <b>") == 2
    assert list(figure(explorer).data[0].y) == pytest.approx([1, 1], abs=0.02)
    assert "Stays: widow" in page and page.count("widow dies") == 1
    click(explorer, "choose", [way.spent for way in explorer._model.ways].index(("widow",)))
    click(explorer, "figure", "flow")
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
    page = click(explorer, "choose", 18)
    assert page.count("Spend ") == 2 and not any(t in page for t in ("<i>", "<u>", "<s>"))
    (spends,) = (plot := explorer.plot()).data
    assert len(spends.x) == 60 and "<i>" not in str(
        [*plot.layout.yaxis.ticktext, *spends.hovertext]
    )


def test_an_unknown_card_is_named():
    with pytest.raises(ValueError, match="Did you mean 'open casino'"):
        tl.explore_payments(at(), "casinno")


def test_the_ways_are_ranked_by_value_in_the_figure_and_on_the_page():
    class Gamble(tl.TreeGame):
        def bills(self):
            coins = [Source(name, name, spent=True) for name in ("cent", "dime", "penny")]
            return {"bet": Bill("any", coins), "tip": Bill("dime", coins)}

    def toss(p):
        return tl.node(tl.CHANCE, {"win": (1, 0), "lose": (0, 1)}, odds={"win": p, "lose": 1 - p})

    odds = {"bet with cent": 0.25, "bet with dime": 0.75, "bet with penny": 0.5}
    explorer = tl.explore_payments(Gamble({move: toss(p) for move, p in odds.items()}))
    click(explorer, "choose", 2)
    plot = explorer.plot()
    values, spends, reach = plot.data
    assert (values.y, values.error_y.array) == ((0.75, 0.5, 0.25), (0, 0, 0))
    assert [plot.layout.yaxis2.ticktext[row] for row in spends.y] == ["dime", "penny", "cent"]
    assert (reach.x, plot.layout.yaxis3.ticktext) == ((2, 3), ("tip",))
    assert re.findall(r"Spend (\w+)", explorer._html) == ["dime", "penny", "cent"]
    assert explorer._model.chosen == 1  # the penny, still
    _, act, value = figure(explorer).data[1].customdata[2]
    assert "The flow of way 3" in click(explorer, act, value)


def test_a_sampled_value_has_its_error_bar_within_the_scale():
    state = at("croupier-jade widow sailor-cash", "singer-cash", stacks=[["singer-jade", "?"]])
    explorer = tl.explore_payments(state, "croupier-jade")
    values = explorer.plot().data[0]
    bars = zip(values.y, values.error_y.arrayminus, values.error_y.array, strict=True)
    assert all(0 <= value - down < value + up <= 1 for value, down, up in bars)
    assert explorer._html.count("±\xa0") == 2


def test_a_changed_sandbox_claims_no_values_and_no_reach():
    explorer = tl.explore_payments(at("croupier-jade widow", "singer-cash"), "croupier-jade")
    click(explorer, "search")
    page = click(explorer, "add", "sailor-cash")
    assert not any(words in page for words in ("Chance of", "Within reach", "What is each worth"))
    assert [trace.name for trace in explorer.plot().data] == ["Spends"]
    click(explorer, "more", "dice")
    click(explorer, "more", "jade")
    with pytest.raises(ValueError, match="No way to pay"):
        explorer.plot()


def test_no_recruit_is_offered_while_a_discard_is_due():
    state = at("croupier-jade widow widow singer-cash singer-dice").play("take 1")
    for card in None, "croupier-jade":
        assert "recruit" not in tl.explore_payments(state, card)._html


def test_coves_ways_have_values_too():
    ann = {"goods": "small-red large-red small-blue", "corruption": "brawl"}
    state = position(ann=ann, modules=["new-corruption"])
    plot = tl.explore_payments(state, "pay off brawl").plot()
    assert len(plot.data[0].y) == 2 and plot.layout.yaxis2.ticktext == ("large-red", "small-red")


def test_a_heap_has_a_dial_and_a_choice_and_a_trade_show_their_terms():
    parts = [
        Source("<log>", "wood", spent=True, count=3),
        Source("<log>", "wood", count=3),
        Source("farm", "wood or clay"),
        Substitution("<port>", "wood wood", "ore"),
    ]
    explorer = tl.explore(Bill({"ore": 3}, parts))
    page = explorer._html
    assert "Spend 2 &lt;log&gt;" in page and "Stays: 1 &lt;log&gt;" in page
    assert "farm (clay or wood)" in page and "&lt;port&gt; 2:1" in page
    assert "&lt;port&gt; (2 wood → ore)" in page
    assert "<log>" not in page and "<port>" not in page
    click(explorer, "heap", "1:<log>′")
    assert spent(explorer) == [("<log>",)]
    for _ in range(4):
        page = click(explorer, "heap", "-1:<log>")
    assert "1 ore short" in page
    click(explorer, "add", "<log>")
    assert [part.count for part in explorer.bill.parts[:2]] == [1, 4]
    click(explorer, "turn", 0)
    assert spent(explorer) == [()]
