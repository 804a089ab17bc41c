"""R4 to R14."""

import pytest

from tests.games.cove.helpers import LOAD, PEDDLER_LOADS, THREE, figures, first, market, position
from triadlib.games import cove


def peddler(card, rogue, **options):
    """The Peddler is to draw, and his card shows this icon."""
    name = {1: "daggers", 2: "flutes", 3: "armour", 4: "potions"}[card]
    notes = {"peddler's card": name}
    return position(PEDDLER_LOADS, players=1, rogue=rogue, notes=notes, bob={"gold": 0}, **options)


@pytest.mark.parametrize(
    ("rogue", "bag", "lair", "arrives"),
    [
        ("pirates", 4, 3, True),
        ("kraken", 1, 4, False),
        ("ghost-sailors", 4, 1, True),
        ("grey-walkers", 5, 3, True),
        ("raiders", 4, 2, True),
        ("charlatans", 4, 3, True),
        ("doppelgangers", 5, 3, False),
        ("assassins", 4, 2, False),
        ("warlocks", 4, 2, True),
        ("mind-controllers", 3, 3, False),
        ("backers", 3, 3, True),
    ],
)
def test_r4_to_r14_set_up_as_printed(rogue, bag, lair, arrives):
    state = cove.new_game(2, 0, rogue)
    assert (figures(state).count("grey"), len(state.at("lair"))) == (bag + lair, lair)
    arrival = first(market(rogue=rogue), lambda s: s.moves()[0].startswith("draw"))
    assert ("draw grey" in arrival.moves()) == arrives
    assert all(len(state.at(boat.name)) == 2 for boat in state.boats)


def test_r4_pirates_pay_whoever_docks_3_gold_each():
    state = position(LOAD, rogue="pirates", at={"boat 1": "grey red red"})
    assert state.play("draw grey", "seat boat 1", "dock plaza").scores() == (6, 0)
    assert state.play("draw red", "seat boat 1", "dock plaza").scores() == (3, 0)


def test_r4_the_peddler_earns_once_from_any_boat():
    at = {"boat 1": "grey grey red"}
    state = position(LOAD, players=1, rogue="pirates", at=at, bob={"gold": 0})
    assert [m.gold for m in state.play("draw red", "seat boat 1", "dock plaza").merchants] == [6, 6]
    assert [m.gold for m in peddler(1, "pirates", at=at).play("draw red").merchants] == [0, 6]


def test_r5_the_kraken_goes_back_and_takes_a_customer_out_of_the_game():
    state = position(LOAD, rogue="kraken", at={"boat 1": "red", "boat 5": "blue", "plaza": "green"})
    state = state.play("draw grey")
    assert state.moves() == ["drown red from boat 1", "drown blue from boat 5"]
    state = state.play("drown blue from boat 5")
    assert (state.at("box"), state.at("boat 5"), state.at("bag").count("grey")) == (
        ("blue",),
        (),
        1,
    )
    assert "make small" in state.moves()


def test_r5_solo_is_warned_against():
    with pytest.warns(UserWarning, match="against the Kraken"):
        cove.new_game(1, rogue="kraken")


def test_r6_ghost_sailors_take_their_boat_to_the_lair():
    state = market(rogue="ghost-sailors", at={"boat 1": "grey red blue", "boat 2": "red"})
    assert state.at("lair") == ("blue", "grey", "grey", "red")
    assert (state.at("red hall"), state.at("blue hall")) == (("red", "red"), ("blue",))
    end = market(
        {"corruption": "bribe"},
        rogue="ghost-sailors",
        at={"boat 1": "grey red"},
        board={"round": 3},
    )
    assert end.scores()[0] == -3


@pytest.mark.parametrize("rogue", ["ghost-sailors", "grey-walkers"])
def test_r6_r7_the_peddler_seats_a_rogue_with_rogues(rogue):
    state = peddler(2, rogue, at={"boat 1": "grey", "boat 5": "grey"})
    assert state.play("draw grey").at("boat 5") == ("grey", "grey")
    assert state.play("draw red").at("boat 2") == ("red",)
    assert peddler(2, rogue).play("draw grey").at("boat 2") == ("grey",)


def test_r6_a_player_seats_freely():
    state = position(LOAD, rogue="ghost-sailors", at={"boat 1": "grey"})
    assert len(state.play("draw grey").moves()) == 6


def test_r7_grey_walkers_flock_if_they_can():
    state = position(LOAD, rogue="grey-walkers", at={"boat 2": "grey", "boat 6": "grey red"})
    assert state.play("draw grey").moves() == ["seat boat 2", "seat boat 6"]
    assert "(R7)" in state.play("draw grey").why_not("seat boat 1")
    assert len(state.play("draw red").moves()) == 6
    assert len(position(LOAD, rogue="grey-walkers").play("draw grey").moves()) == 6


def test_r8_raiders_lend_an_ability_for_corruption():
    square = {"square": ("baker", "pikeman", "cooper", "piper")}
    start = position(LOAD, rogue="raiders", at={"boat 1": THREE}, board=square)
    assert "raid 1" not in start.play("draw red", "seat boat 1", "dock plaza").moves()
    state = start.play("draw grey", "seat boat 1", "dock plaza")
    assert state.moves() == ["raid 1", "raid 2", "raid 3", "raid 4", "decline"]
    assert state.play("decline").merchants == start.merchants
    state = state.play("raid 2", "deal bribe")
    ann = state.merchants[0]
    assert (ann.goods, ann.corruption, ann.hour) == (("small-red",), ("bribe",), 1)
    assert (state._under_deck, any(ann.staff)) == (("pikeman",), False)
    assert state.moves()[0].startswith("reveal")


def test_r8_the_peddler_does_not_raid():
    state = peddler(1, "raiders", at={"boat 1": THREE})
    assert state.play("draw grey").square == state.square
    assert "make small" in state.play("draw grey").moves()


def test_r9_charlatans_buy_the_colours_that_are_absent():
    pier = ["grey", "grey", "red"]
    goods = ("small red", "small green", "large blue", "contraband")
    assert [cove.sale_value(good, pier, "charlatans") for good in goods] == [3, 6, 16, 24]
    assert cove.sale_value("small green", pier, "pirates") == 0
    stall = {"gold": 0, "goods": "small-green"}
    state = market(stall, stall, players=1, rogue="charlatans", at={"plaza": "grey grey red"})
    assert [m.gold for m in state.play("sell small-green").merchants] == [6, 6]


def test_r10_a_doppelganger_replaces_an_adventurer_of_a_hall():
    at = {"blue hall": "blue grey"}
    state = position(LOAD, rogue="doppelgangers", at=at, ann={"shields": "blue"}).play("draw grey")
    assert state.moves() == [f"enter {c} hall" for c in ("red", "green", "blue", "yellow")]
    assert "never to the Lair (R10)" in state.why_not("enter lair")
    assert state.play("enter red hall").moves() == ["oust red from red hall"]
    state = state.play("enter blue hall", "oust blue from blue hall")
    assert (state.at("blue hall"), state.at("bag").count("blue")) == (("grey", "grey"), 8)
    assert "make small" in state.moves()
    assert market({"shields": "blue"}, rogue="doppelgangers", at=at).scores()[0] == 2


def test_r10_the_peddler_picks_the_hall_by_icon():
    assert peddler(3, "doppelgangers").play("draw grey").at("blue hall") == ("grey",)


def test_r11_an_assassin_discards_a_card_and_is_then_seated():
    start = position(LOAD, rogue="assassins")
    state = start.play("draw grey", "assassinate 3")
    assert state._discards == (start.square[2],)
    state = state.play(state.moves()[0], "seat boat 4")
    assert (all(state.square), state.at("boat 4")) == (True, ("grey",))


def test_r11_the_peddler_picks_the_card_by_icon():
    start = peddler(4, "assassins")
    assert start.play("draw grey")._discards == (start.square[3],)


def test_r12_warlocks_cost_one_hour_however_many():
    state = position(LOAD, rogue="warlocks", at={"boat 1": THREE, "boat 2": "grey grey red"})
    hours = [
        state.play(f"draw {figure}", f"seat boat {boat}", "dock plaza").merchants[0].hour
        for figure, boat in (("red", 1), ("grey", 1), ("grey", 2))
    ]
    assert hours == [1, 2, 2]
    assert peddler(1, "warlocks", at={"boat 1": THREE}).play("draw grey").merchants[1].hour == 2


def test_r12_that_hour_may_pass_a_mark():
    state = position(LOAD, rogue="warlocks", at={"boat 1": THREE}, ann={"hour": 2})
    assert "draw red" in state.play("draw grey", "seat boat 1", "dock plaza").moves()


def test_r13_a_mind_controller_may_send_a_customer_back_before_the_boat_is_full():
    state = position(LOAD, rogue="mind-controllers", at={"boat 1": THREE})
    state = state.play("draw grey", "seat boat 1")
    assert state.moves() == ["dismiss blue from boat 1", "dismiss red from boat 1", "decline"]
    assert "not a customer (R13)" in state.why_not("dismiss grey from boat 1")
    assert state.play("decline").moves() == ["dock bazaar", "dock plaza"]
    state = state.play("dismiss blue from boat 1", "deal bribe")
    assert (state.at("boat 1"), state.boats[0].place) == (("grey", "red", "red"), "sea")


def test_r13_the_peddler_dismisses_nobody():
    state = peddler(1, "mind-controllers", at={"boat 1": THREE}).play("draw grey")
    assert len(state.at("bazaar")) == 4


def test_r14_backers_go_where_they_fill_a_boat():
    at = {"boat 1": "red red", "boat 5": THREE}
    state = position(LOAD, rogue="backers", at=at)
    assert state.play("draw grey").moves() == ["seat boat 5"]
    assert "(R14)" in state.play("draw grey").why_not("seat boat 1")
    assert len(state.play("draw red").moves()) == 6
    assert len(position(LOAD, rogue="backers").play("draw grey").moves()) == 6
    assert peddler(1, "backers", at=at).play("draw grey").boats[4].place == "plaza"
