"""C1 to C17. The expected values are worked out from the rules, not taken from the code."""

from collections import Counter
from fractions import Fraction
from itertools import groupby

import pytest

import triadlib as tl
from tests.games.cove.helpers import (
    LAST,
    LOAD,
    PEDDLER_LOADS,
    THREE,
    effect,
    end_of,
    figures,
    first,
    line,
    market,
    position,
    rolled,
)
from triadlib.games import cove
from triadlib.games.cove.rules.pieces import Merchant


def test_c1_three_rounds_of_phases():
    states = [state for state, _ in line(cove.new_game(2, 1), 1)]
    phases = [key for key, _ in groupby((s.round, s.phase) for s in states)]
    days = [(n, phase) for n in (1, 2, 3) for phase in ("Arrival", "Production", "Market")]
    assert phases == [*days[1:], (3, "over")]
    assert states[-1].why_not("make small") == "The game is over (C1)."


@pytest.mark.parametrize(
    ("ann", "bob", "payoffs"),
    [
        ({"gold": 11}, {"gold": 10, "goods": "small-red"}, (1, 0)),
        ({"gold": 10}, {"gold": 10, "goods": "small-red"}, (0, 1)),
        ({"gold": 12, "corruption": "bribe"}, {"gold": 10}, (0, 1)),  # the Lair has 2
        ({"gold": 12, "corruption": "bribe", "goods": "large-red"}, {"gold": 10}, (1, 0)),
        ({"gold": 10}, {"gold": 10}, (Fraction(1, 2), Fraction(1, 2))),
    ],
)
def test_c1_most_gold_then_goods_then_fewest_cards(ann, bob, payoffs):
    end = market(ann, bob, board=LAST)
    assert end.is_over
    assert end.payoffs() == payoffs


def test_c2_the_figures():
    state = cove.new_game(3, 5)
    assert Counter(figures(state)) == {"red": 13, "green": 13, "blue": 9, "yellow": 9, "grey": 6}
    assert [state.at(f"{c} hall") for c in ("red", "yellow")] == [("red",), ("yellow",)]


def test_c3_six_boats_of_four_seats_with_two_aboard():
    state = cove.new_game(2, 5)
    boats = [(boat.side, boat.seats, len(state.at(boat.name))) for boat in state.boats]
    assert boats == [("left", 4, 2)] * 3 + [("right", 4, 2)] * 3
    assert len(state.at("bag")) == 44 - 12


def test_c4_the_furthest_back_moves_and_the_top_of_a_stack_first():
    state = cove.new_game(3, 5)
    assert [m.hour for m in state.merchants] == [1, 1, 1]
    movers = []
    for _ in range(3):
        movers.append(state.to_move)
        state = state.play("make small", "gain small-red")
    assert movers == [0, 1, 2]
    assert state.to_move == 2  # the last to come to hour 2
    assert "make small" not in state.moves()
    assert "twice running (C4)" in state.why_not("make small")


def test_c5_each_mark_passed_is_a_draw_with_exact_odds():
    state = position(ann={"hour": 6}, bob={"hour": 9}).play("make large", "gain large-red")
    assert state.odds() == {
        f"draw {name}": Fraction(n, 44)
        for name, n in {"red": 12, "green": 12, "blue": 8, "yellow": 8, "grey": 4}.items()
    }
    state = state.play("draw red")
    assert state.moves() == [f"seat boat {n}" for n in range(1, 7)]
    state = state.play("seat boat 2", "draw blue", "seat boat 5")  # the marks on 7 and 8
    assert (state.at("boat 2"), state.at("boat 5")) == (("red",), ("blue",))
    assert "make small" in state.moves()


def test_c5_nothing_is_drawn_with_no_boat_at_sea_or_from_an_empty_bag():
    gone = {f"boat {n}": "unloaded" for n in range(1, 7)}
    assert "make small" in position(LOAD, docked=gone).moves()
    assert "make small" in position(LOAD, at={"bag": ""}).moves()


def test_c6_a_full_boat_docks_at_one_of_its_sides_berths():
    at = {"boat 1": THREE, "boat 4": THREE}
    left = position(LOAD, at=at).play("draw green", "seat boat 1")
    assert left.moves() == ["dock bazaar", "dock plaza"]
    assert "cannot reach the black market (C6)" in left.why_not("dock black market")
    assert left.play("dock plaza").at("plaza") == ("blue", "green", "red", "red")
    right = position(LOAD, at=at, docked={"boat 1": "plaza"}).play("draw green", "seat boat 4")
    assert right.moves() == ["dock plaza", "dock black market"]


def test_c6_when_a_sides_berths_are_taken_its_last_boat_unloads():
    at = {"boat 2": THREE, "boat 3": "yellow grey", "boat 4": "green"}
    state = position(LOAD, LOAD, at=at, docked={"boat 1": "plaza"}).play("draw red", "seat boat 2")
    assert "is taken (C6)" in state.why_not("dock plaza")
    state = state.play("dock bazaar", "draw red")
    assert (len(state.at("yellow hall")), len(state.at("lair"))) == (2, 3)
    assert state.at("boat 4") == ("green",)
    assert state.moves() == ["seat boat 4", "seat boat 5", "seat boat 6"]
    assert "no longer at sea (C5)" in state.why_not("seat boat 3")


@pytest.mark.parametrize(("leader", "marker"), [(7, 8), (10, 11), (11, 12), (13, 12)])
def test_c7_the_last_berth_brings_the_market_marker_to_one_past_the_leader(leader, marker):
    docked = {"boat 1": "bazaar", "boat 2": "plaza", "boat 3": "unloaded", "boat 4": "plaza"}
    state = position(LOAD, at={"boat 5": THREE}, docked=docked, bob={"hour": leader})
    assert state.market == 12
    assert state.play("draw red", "seat boat 5", "dock black market").market == marker


def test_c7_production_ends_when_all_have_reached_it_and_boats_unload():
    assert position(ann={"hour": 12}, bob={"hour": 11}).to_move == 1
    state = market({"goods": "large-red"}, at={"bazaar": "red", "boat 4": "blue grey"})
    assert state.phase == "Market"
    assert (state.at("blue hall"), len(state.at("lair"))) == (("blue", "blue"), 3)


def test_c8_each_pier_takes_its_sizes_and_unsold_goods_stay():
    at = {"bazaar": "red red", "plaza": "red red red", "black market": "red green"}
    state = market({"goods": "large-red large-red small-red small-blue"}, at=at)
    assert state.moves() == ["sell large-red", "sell all", "done"]
    assert "buys no small goods (C8)" in state.why_not("sell small red")
    state = state.play("sell large-red", "done")
    assert state.moves() == ["sell small-red", "done"]
    assert "Nobody at the plaza buys blue goods (C8)" in state.why_not("sell small-blue")
    state = state.play("done", "sell small-red", "deal fraud", "sell large-red")
    ann = state.merchants[0]
    assert (ann.gold, ann.goods, ann.corruption) == (12 + 3 + 6, ("small-blue",), ("fraud",))
    assert state.round == 2


def test_c8_who_sells_nothing_at_the_black_market_draws_no_card():
    state = market({"goods": "small-red"}, at={"black market": "red"}).play("done")
    assert (state.round, state.merchants[0].corruption) == (2, ())


def test_c8_a_merchants_supply_is_limited():
    state = position(ann={"goods": "small-red " * 4}).play("make small")
    assert "no more of that good (C8)" in state.why_not("gain small-red")


def test_c9_values():
    values = {
        colour: [cove.sale_value(f"{size} {colour}", [colour]) for size in ("small", "large")]
        for colour in ("red", "green", "blue", "yellow")
    }
    assert values == {"red": [3, 6], "green": [3, 6], "blue": [4, 8], "yellow": [4, 8]}


def test_c10_each_shield_earns_its_halls_adventurers():
    state = market({"shields": "red red blue"}, at={"red hall": "red red red", "boat 1": "blue"})
    assert state.scores() == (3 + 3 + 2, 0)


def test_c11_clean_up():
    before = position()
    docked = {"boat 1": "plaza"}
    state = market({"hour": 13}, at={"plaza": THREE}, docked=docked, board={"market": 9})
    assert (state.round, state.at("plaza"), len(state.at("bag"))) == (2, (), 44)
    assert {boat.place for boat in state.boats} == {"sea"}
    assert state.square == ("",) * 4
    assert sorted(state._discards) == sorted(before.square)
    state = rolled(state)
    assert (state.market, [m.hour for m in state.merchants], state.to_move) == (12, [1, 1], 1)


def next_round(hours, stack, first_rules=False):
    """After a day that ends with the markers on these hours, and the market marker on 9."""
    merchants = tuple(Merchant(hour=hour) for hour in hours)
    board = {"market": 9, "merchants": merchants, "_marker_order": stack}
    return rolled(position(players=len(hours), board=board | {"_revision": 2 - first_rules}))


def turn_order(state):
    """Each takes an action of one hour, and so leaves the top of the stack to the next."""
    seats = []
    for _ in state.players:
        seats.append(state.to_move)
        state = state.play("make small", "gain small-red")
    return seats


@pytest.mark.parametrize(
    ("hours", "stack", "order", "as_first_released"),
    [
        ((9, 9), (1, 0), [1, 0], [1, 0]),
        ((9, 10), (1, 0), [1, 0], [0, 1]),
        ((10, 9), (1, 0), [0, 1], [1, 0]),
        ((9, 10, 9, 10), (3, 2, 1, 0), [3, 1, 2, 0], [2, 0, 3, 1]),
        ((11, 9, 10), (0, 1, 2), [2, 0, 1], [1, 2, 0]),
    ],
)
def test_c11_markers_that_passed_the_market_begin_in_their_order(
    hours, stack, order, as_first_released
):
    assert turn_order(next_round(hours, stack)) == order
    assert turn_order(next_round(hours, stack, first_rules=True)) == as_first_released


def test_c11_the_log_and_the_clock_say_who_begins():
    state = market({"hour": 13}, {"goods": "small-red"}, at={"plaza": "red"})
    assert "Ann passed the market marker, and so will begin" in state.describe("sell small-red")
    assert "Whoever passes it begins" in state.picture(1)
    older = state._under_first_rules()
    assert "passed" not in older.describe("sell small-red")
    assert "older rules" in older.picture(1)


def test_c12_two_packs_of_twelve_and_four_face_up():
    state = cove.new_game(2, 3, packs=("sailors", "legends"))
    cards = cove.load_tables()["townsfolk"].set_index("id")
    assert Counter(cards["pack"][c] for c in state.square + state._unseen_cards) == {
        "sailors": 12,
        "legends": 12,
    }
    assert set(cards["copies"].astype(int).groupby(cards["pack"]).sum()) == {12}
    assert len(list(filter(None, state.square))) == 4


def test_c12_recruiting_costs_then_uses_the_ability_then_fills_or_replaces():
    square = {"square": ("baker", "pikeman", "cooper", "piper")}
    state = position(ann={"staff": ("crier", "", "", "")}, bob={"hour": 9}, board=square)
    state = state.play("recruit", "hire 2", "deal bribe")
    assert state.merchants[0].goods == ("small-red",)
    assert state.moves() == ["assign 1", "assign 2", "assign 3", "assign 4"]
    assert state.play("assign 3").merchants[0].staff == ("crier", "", "pikeman", "")
    state = state.play("assign 1")
    assert (state.merchants[0].staff[0], state._discards) == ("pikeman", ("crier",))
    state = state.play(state.moves()[0])
    assert all(state.square)
    assert (state.merchants[0].hour, state.merchants[0].corruption) == (3, ("bribe",))


def test_c12_activating_uses_only_the_filled_spaces():
    assert "no staff yet (C12)" in position().why_not("activate staff")
    ann = {"staff": ("", "baker", "piper", ""), "corruption": "bribe fraud"}
    state = position(ann=ann).play("activate staff")
    assert state.moves() == ["discard bribe", "discard fraud"]
    ann = state.play("discard fraud").merchants[0]
    assert (ann.gold, ann.goods, ann.corruption, ann.hour) == (5, (), ("bribe",), 3)


def test_c12_sailors_add_or_remove_a_passenger():
    state = position(effect("unseat"), at={"boat 2": "red grey"})
    assert state.moves() == ["unseat grey from boat 2", "unseat red from boat 2"]
    assert state.play("unseat red from boat 2").at("bag").count("red") == 12
    assert position(effect("load")).play("draw blue", "seat boat 6").at("boat 6") == ("blue",)


def test_c12_the_deck_runs_to_the_cards_under_it_and_then_to_the_discards():
    board = {
        "_unseen_cards": (),
        "_under_deck": ("piper", "baker"),
        "_discards": ("crier", "priest"),
    }
    state = market(board={**board, "square": ("",) * 4})
    assert state.moves() == ["reveal piper"]
    state = state.play("reveal piper", "reveal baker")
    assert state.moves() == ["reveal crier", "reveal priest"]


def test_c13_sixty_cards_drawn_with_exact_odds():
    state = position(effect("corruption"), bob={"corruption": "bribe scandal"})
    assert state.odds()["deal bribe"] == Fraction(15, 58)
    assert sum(state.odds().values()) == 1


def test_c14_icons_earn_their_halls_and_corruption_costs_the_lair():
    ann = {"gold": 50, "staff": ("baker", "", "", "brute"), "corruption": "blue-pact"}
    at = {"red hall": "red red red", "blue hall": "blue blue", "lair": "grey " * 4}
    end = market(ann, {"shields": "red"}, at=at, board=LAST)
    # Ann has 3 red icons, 1 blue and 3 of corruption. Bob's shield pays once, as sponsorship.
    assert end.scores() == (50 + 3 * 3 + 2 - 3 * 4, 3)


def test_c15_the_shop():
    state = position(ann={"goods": "small-red large-blue"}, bob={"hour": 9})
    assert state.moves() == [
        *("make small", "make large", "make two"),
        *("sponsor with large-blue", "sponsor with small-red", "recruit"),
    ]
    assert state.play("make small", "gain small-blue").merchants[0].hour == 2
    assert state.play("make large", "gain large-red").merchants[0].hour == 3
    ann = state.play("make two", "gain small-red", "gain small-blue", "deal bribe").merchants[0]
    assert (len(ann.goods), ann.corruption, ann.hour) == (4, ("bribe",), 3)
    ann = state.play("sponsor with small-red", "shield green hall").merchants[0]
    assert (ann.goods, ann.shields, ann.hour) == (("large-blue",), ("green",), 2)
    assert "That takes 1 good, and you lack 1 good (C15)." in position().why_not("sponsor")


def test_c16_criminals_may_be_seated_at_arrival():
    state = cove.new_game(2, 1)
    assert (figures(state).count("grey"), len(state.at("lair"))) == (6, 2)
    assert "draw grey" in first(market(), lambda s: s.moves()[0].startswith("draw")).moves()


def test_c17_the_peddler_is_no_player_and_his_card_gives_action_and_hours():
    state = position(players=1, ann={"hour": 5})
    assert state.players == ("Ann",)
    assert set(state.odds().values()) == {Fraction(1, 12)}
    peddler = state.play("peddler armour").merchants[1]
    assert (peddler.goods, peddler.hour) == (("large-red", "small-green"), 3)
    state = state.play("peddler armour", "draw red")  # its icon is 3
    assert state.at("boat 3") == ("red",)
    assert "peddler armour" not in state.moves()
    assert len(state.moves()) == 11


def test_c17_his_icon_goes_round_to_the_next_boat_and_he_docks():
    options = {"players": 1, "notes": {"peddler's card": "harps"}}  # icon 6
    state = position(PEDDLER_LOADS, docked={"boat 6": "plaza"}, at={"boat 1": THREE}, **options)
    assert len(state.play("draw red").at("bazaar")) == 4


def test_c17_he_recruits_without_the_ability_sells_all_and_can_win():
    square = {"square": ("baker", "cooper", "pikeman", "piper")}
    peddler = position(players=1, ann={"hour": 5}, board=square).play("peddler hiring").merchants[1]
    assert ("pikeman" in peddler.staff, peddler.goods, peddler.corruption) == (True, (), ())
    goods = {"gold": 0, "goods": "large-red small-red small-blue"}
    end = market(
        {"gold": 17}, goods, players=1, at={"bazaar": THREE, "plaza": "red red"}, board=LAST
    )
    assert (end.merchants[1].gold, end.payoffs()) == (18, (0,))
    assert end_of(cove.new_game(1, 1)).payoffs() == (0,)  # at random


def test_moves_may_be_typed_loosely_and_a_wrong_one_is_told_what_is_asked():
    state = position(ann={"goods": "small-red large-blue"})
    assert state.play("Sponsor  with Small Red") == state.play("sponsor with small-red")
    assert "Say 'sponsor with large-blue' or" in state.why_not("sponsor with small-green")
    with pytest.raises(tl.IllegalMove, match=r"Ann must take an action \(C4\)"):
        state.play("dock plaza")
    with pytest.raises(AttributeError):
        state.round = 3
