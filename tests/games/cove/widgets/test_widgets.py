from html import unescape

import pytest

import triadlib as tl
from tests.games.cove.helpers import LAST, MODULES, ROGUES, end_of, line, market, new_game, position
from tests.games.cove.test_scenarios import won
from triadlib.games import cove


def test_the_set_up_panel_advises_refuses_and_starts_what_was_chosen():
    panel = tl.cove_setup(seed=3)
    model = panel._model
    for act, value in (("count", "1"), ("rogue", "kraken"), ("module", "new-corruption")):
        model.act(act, value)
    assert "advises against the Kraken" in model.html()
    assert "advises the legends pack and one other of your choice." in model.html()
    model.act("module", "new-corruption-swap")
    assert "exclude each other" in model.html()
    with pytest.raises(ValueError, match="exclude each other"):
        model.act("begin")
    for act, value in (("module", "new-corruption"), ("pack", "legends"), ("count", "3")):
        model.act(act, value)
    model.act("begin")
    wanted = cove.new_game(3, 3, "kraken", ("mercenaries", "legends"), ["new-corruption-swap"])
    assert panel.match.state == wanted
    assert model.table.bots == {1: tl.bots.greedy, 2: tl.bots.greedy}
    model.act("move", "make small", model.table.position)
    model.act("leave")
    model.act("think")  # a late tick
    model.act("resume")
    assert panel.match.history[0] == "make small"


def test_no_game_is_lost_by_starting_another():
    panel = tl.cove_setup(seed=3)
    model, games = panel._model, []
    for count, opponents in (("3", "MCTS bots"), ("2", "People"), ("2", "Random bots")):
        model.act("leave")
        model.act("count", count)
        model.act("opponents", opponents)
        model.act("begin")
        model.act("begin")  # a double click
        assert ("Back to the last game" in model.html()) == bool(games)
        model.act("move", "make small", model.table.position)
        games.append(panel.match)
    model.act("return", "0")
    assert panel.match is games[0]
    assert panel.match.history == ["make small"]
    model.act("dialog", "new")
    assert model.table.seats == ["Human", "MCTS bot", "MCTS bot"]
    model.act("return", "0")
    assert (panel.match, model.table.bots) == (games[1], {})


def test_the_form_says_what_packs_and_modules_do_before_they_are_picked():
    model = tl.cove_setup()._model
    form = model.html()
    assert "Gain 3 gold; draw corruption. 2–4 faction icons." in form  # the legends
    assert "Gain a good; discard corruption. No faction icons." in form  # the artisans
    assert "draw 1 corruption card, pay any good, pay 4 gold or spend 1 hour." in form
    assert "gains 2 more icons" in form
    model.act("scenario", "4")
    assert "2–4 faction icons" in model.html()
    assert "gains 2 more icons" in model.html()


def test_the_set_up_panel_carries_the_campaign_on():
    panel, tenth = tl.cove_setup(), won(10)
    model = panel._model
    model.act("scenario", "11")
    assert "you start afresh" in model.html()
    model.act("begin")
    panel.match._hand_over(tl.Match(tenth))
    model.act("leave")
    assert "from your win in scenario 10" in model.html()
    model.act("begin")
    assert panel.match.state.merchants[0].staff == tenth.merchants[0].staff


def test_the_sale_calculator():
    model = tl.cove_sale()._model
    for act, value in (("clear", ""), ("add", "grey"), ("add", "grey-leader"), ("add", "red")):
        model.act(act, value)
    assert 'aria-label="contraband earns">36<' in model.html()
    model.act("rogue", "charlatans")
    model.act("value", "large-blue:11")
    assert 'aria-label="large blue earns">33<' in model.html()
    with pytest.raises(ValueError, match="whole number"):
        model.act("value", "large-blue:-2")
    model.act("remove", "grey-leader")
    assert 'aria-label="large blue earns">11<' in model.html()


def test_the_score_pad():
    panel = tl.cove_score_pad()
    model = panel._model
    for entry in ("0:gold:90", "0:red:2", "0:corruption:3", "1:gold:80"):
        model.act("count", entry)
    for act, value in (("place", "red:4"), ("place", "lair:3"), ("tile", "halls-of-plenty")):
        model.act(act, value)
    model.act("name", "0:<b>Zoe: A")
    assert dict(panel.table()["total"]) == {"<b>Zoe: A": 97, "Bob": 80}
    assert "&lt;b&gt;Zoe: A leads." in model.html()
    with pytest.raises(ValueError, match="name of their own"):
        model.act("name", "0:Bob")
    model.act("tile", "challenges")
    model.act("count", "1:challenges_left:6")
    with pytest.raises(ValueError, match="only 6"):
        model.act("count", "1:challenges_set_aside:1")
    assert panel.table().loc["Bob", "total"] == 80 - 12 * 3


def test_every_move_can_be_reached_by_a_click_on_the_board():
    verbs = set()
    for seed, rogue in enumerate(ROGUES):
        packs = (("sailors", "officials"), ("underworld", "artisans"))[seed % 2]
        players, modules = (1, MODULES[1:]) if seed < 2 else (4, MODULES[1:5])
        for state, _ in line(new_game(players, seed, rogue, packs, modules), seed):
            kinds = {move.split()[0] for move in state.moves()}
            if state.to_move != tl.CHANCE and kinds - verbs:
                verbs |= kinds
                picture = state.picture(state.to_move)
                for move in state.moves():
                    action = move.split(" with ")[0]
                    assert f'data-move="{move}"' in picture or f'data-try="{action}"' in picture
    assert {"drown", "raid", "oust", "assassinate", "dismiss", "invite", "unseat", "meet"} <= verbs


def test_the_table_explains_a_refused_click_and_offers_the_ways_to_pay():
    table = tl.table(position(ann={"goods": "small-red large-blue"}))
    table._model.act("try", "activate staff")
    assert table._model.note == "You have no staff yet (C12)."
    table._model.act("try", "sponsor")
    assert "2 ways to sponsor" in table._model.html()


def test_costs_in_goods_show_in_the_payment_explorer():
    ann = {"goods": "small-red large-red small-blue", "corruption": "brawl"}
    explorer = tl.explore_payments(position(ann=ann, modules=["new-corruption"]), "pay off brawl")
    assert [way.spent for way in explorer.bill.ways()] == [("large-red",), ("small-red",)]


def test_the_table_does_not_call_a_beaten_solo_player_the_winner():
    page = unescape(tl.table(end_of(cove.new_game(1, 1)))._model.html())
    assert "The Peddler wins." in page
    assert "Ann wins" not in page


def test_the_solo_score_sheet_has_the_peddlers_lines():
    at = {"lair": "grey grey grey", "red hall": "red red"}
    peddler = {"gold": 40, "corruption": "red-pact"}  # two corruption icons, and a red one
    end = market({"gold": 7}, peddler, players=1, at=at, board=LAST)
    assert end._score_sheet() == [
        ("Ann", {"Gold": 7, "Faction icons": 0, "Corruption": 0, "Total": 7}),
        ("The Peddler", {"Gold": 40, "Faction icons": 2, "Corruption": -6, "Total": 36}),
    ]
    assert "<td>7</td><td>36</td>" in tl.table(end)._model.html()
