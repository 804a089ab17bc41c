"""S1 to S15."""

from collections import Counter
from fractions import Fraction

import pytest

from tests.games.cove.helpers import (
    LAST,
    LOAD,
    MODULES,
    PACKS,
    PEDDLER_LOADS,
    THREE,
    careful,
    effect,
    figures,
    line,
    market,
    position,
    rolled,
)
from triadlib.games import cove
from triadlib.games.cove.rules.challenges import Progress, marker, progress


def recruited(card, pack, **options):
    """Ann has just hired this card, for 2 hours and no corruption."""
    square = {"square": ("baker", "cooper", "piper", card)}
    state = position(packs=(pack, "locals"), board=square, bob={"hour": 9}, **options)
    return state.play("recruit", "hire 4")


def abilities(pack):
    cards = cove.load_tables()["townsfolk"]
    return set(cards[cards["pack"] == pack]["ability"])


def test_s1_twelve_cards_are_added_or_swapped_for_single_icons():
    def deck(*modules):
        return Counter(cove.new_game(modules=modules)._corruption_deck())

    added, swapped = deck("new-corruption"), deck("new-corruption-swap")
    assert (deck().total(), added.total(), swapped.total()) == (60, 72, 60)
    assert added - swapped == {"bribe": 12}
    cards = cove.load_tables()["corruption"].set_index("id")
    assert all(cards["icons"][card].count("corruption") > 1 for card in added - deck())
    with pytest.raises(ValueError, match=r"exclude each other.*\(S1\)"):
        deck("new-corruption", "new-corruption-swap")


def test_s1_each_card_is_paid_off_at_its_own_cost_before_an_action():
    ann = {"corruption": "bribe brawl debt curse", "goods": "small-red large-red", "gold": 6}
    state = position(modules=["new-corruption"], ann=ann)
    assert [move for move in state.moves() if move.startswith("pay")] == [
        *("pay off brawl with large-red", "pay off brawl with small-red", "pay off debt")
    ]
    assert "you lack 1 blue good (S1)" in state.why_not("pay off curse with small-red")
    assert "Only the new" in state.why_not("pay off bribe")
    assert set(state.bills()) == {"sponsor", "pay off brawl", "pay off curse"}
    state = state.play("pay off brawl with small-red", "pay off debt")
    ann = state.merchants[0]
    assert (ann.corruption, ann.goods, ann.gold, ann.hour) == (
        ("bribe", "curse"),
        ("large-red",),
        1,
        1,
    )
    assert state._supply(0, "small-red") == 4
    assert "make small" in state.moves()


def test_s1_also_before_each_sale_and_before_final_scoring():
    ann = {"corruption": "debt debt", "goods": "small-red small-red"}
    state = market(ann, modules=["new-corruption-swap"], at={"plaza": "red red"}, board=LAST)
    assert "costs 5 gold, and you have 0 (S1)" in state.why_not("pay off debt")
    state = state.play("sell small-red", "pay off debt", "sell small-red")
    assert (state.phase, state.moves()) == ("Final scoring", ["pay off debt", "done"])
    assert state.play("done").scores()[0] == 7 - 2 * 2
    assert state.play("pay off debt").scores()[0] == 2


def test_s2_officials_use_exactly_one_staff_ability_even_of_an_empty_space():
    assert abilities("officials") == {"staff one", "staff any"}
    state = recruited("clerk", "officials")
    assert state.moves() == ["use 1", "use 2", "use 3", "use 4"]
    assert "exactly one" in state.why_not("done")
    assert state.play("use 3").scores()[0] == 5
    assert state.play("use 3").moves()[0] == "assign 1"


def test_s2_or_any_number_once_each_in_any_order():
    state = recruited("mayor", "officials")
    assert state.play("done").moves()[0] == "assign 1"
    state = state.play("use 3", "use 1", "gain small-red")
    assert state.moves() == ["use 2", "use 4", "done"]
    assert "only once (S2)" in state.why_not("use 3")


@pytest.mark.parametrize(
    ("card", "held", "left", "good"),
    [
        ("glazier", 3, 3, "large-blue"),
        ("smith", 3, 2, "large-red"),
        ("binder", 3, 2, "small-blue"),
        ("gilder", 3, 1, "small-yellow"),
        ("gilder", 1, 0, "small-yellow"),
        ("smith", 0, 0, "large-red"),
    ],
)
def test_s3_artisans_discard_what_they_can_and_give_their_good(card, held, left, good):
    state = recruited(card, "artisans", ann={"corruption": "bribe " * held})
    state = state.play(*["discard bribe"] * (held - left))
    assert (state.moves()[0], state.merchants[0].goods) == ("assign 1", (good,))
    assert len(state.merchants[0].corruption) == left


def test_s4_the_underworld_gives_contraband_or_recruits_again_before_the_refill():
    assert abilities("underworld") == {"gain contraband", "recruit"}
    assert recruited("smuggler", "underworld").merchants[0].goods == ("contraband",)
    state = recruited("fixer", "underworld")
    assert state.moves() == ["hire 1", "hire 2", "hire 3"]
    state = state.play("hire 2", "deal bribe", "discard bribe", "assign 1")
    for each, _ in line(state):
        if "make small" in each.moves():
            break
    assert each.merchants[0].hour == 1 + 2 + 2


def test_s5_legends_give_3_gold_or_a_corruption_card():
    assert abilities("legends") == {"gold 3", "corruption"}
    assert recruited("champion", "legends").scores()[0] == 3
    assert recruited("warlord", "legends").play("deal fraud").merchants[0].corruption == ("fraud",)


@pytest.mark.parametrize("pier", ["bazaar", "plaza", "black market"])
def test_s6_the_rulebooks_example_contraband_sold_to_3_rogues_earns_36(pier):
    assert cove.sale_value("contraband", ["grey"] * 3) == 36
    options = {"packs": ("underworld", "locals"), "at": {pier: "grey grey grey red"}}
    state = market({"goods": "contraband"}, **options)
    assert state._supply(1, "contraband") == 7
    state = state.play("sell contraband")
    assert (state.scores()[0], state._supply(1, "contraband")) == (36, 8)
    assert ("deal bribe" in state.moves()) == (pier == "black market")


def test_s6_there_are_eight_for_all_and_only_with_the_underworld():
    gain, underworld = effect("gain contraband + gain contraband"), ("underworld", "locals")
    state = position(gain, packs=underworld, bob={"goods": "contraband " * 7})
    assert state.merchants[0].goods == ("contraband",)
    assert position(gain).merchants[0].goods == ()


def test_s7_the_two_seat_boat_starts_empty_docks_anywhere_and_takes_no_berth():
    assert cove.new_game(2, 1, modules=["two-seat-boat"]).at("boat 7") == ()
    at = {"boat 7": "blue", "bazaar": "red red red red", "boat 4": THREE}
    docked = {"boat 1": "bazaar", "boat 2": "plaza", "boat 3": "unloaded"}
    state = position(LOAD, LOAD, modules=["two-seat-boat"], at=at, docked=docked)
    state = state.play("draw green", "seat boat 7")
    assert state.moves() == ["dock bazaar", "dock plaza", "dock black market"]
    assert len(state.play("dock bazaar").at("bazaar")) == 6
    state = state.play("dock black market", "draw red", "seat boat 4")
    assert state.moves() == ["dock plaza", "dock black market"]


def test_s7_it_stays_at_sea_after_the_last_berth_until_production_ends():
    docked = {"boat 1": "bazaar", "boat 2": "plaza", "boat 3": "unloaded", "boat 4": "plaza"}
    state = position(LOAD, LOAD, modules=["two-seat-boat"], at={"boat 5": THREE}, docked=docked)
    state = state.play("draw red", "seat boat 5", "dock black market", "draw red")
    assert state.moves() == ["seat boat 7"]
    assert len(market(modules=["two-seat-boat"], at={"boat 7": "blue"}).at("blue hall")) == 2


@pytest.mark.parametrize(("card", "boat"), [("armour", "boat 7"), ("flutes", "boat 2")])
def test_s7_the_peddler_prefers_it_on_its_icon(card, boat):
    notes = {"peddler's card": card}
    state = position(PEDDLER_LOADS, players=1, modules=["two-seat-boat"], notes=notes)
    assert state.play("draw red").at(boat) == ("red",)


@pytest.mark.parametrize(
    ("modules", "aboard"),
    [
        (["five-seat-boats"], [2, 2, 2, 2, 2, 2]),
        (["new-boats"], [2, 3, 2, 2, 3, 2, 0]),
        (["five-seat-boats", "two-seat-boat"], [2, 3, 2, 2, 3, 2, 0]),
        (["light-boats"], [2, 2, 2, 2, 2, 2, 0]),
        (["new-boats", "light-boats"], [2, 2, 2, 2, 2, 2, 0]),
    ],
)
def test_s8_the_five_seat_boats(modules, aboard):
    state = cove.new_game(2, 1, modules=modules)
    assert [boat.seats for boat in state.boats][:6] == [4, 5, 4, 4, 5, 4]
    assert [len(state.at(boat.name)) for boat in state.boats] == aboard


def test_s8_they_dock_with_five():
    state = position(LOAD, LOAD, modules=["five-seat-boats"], at={"boat 2": THREE})
    state = state.play("draw red", "seat boat 2", "draw red", "seat boat 2", "dock bazaar")
    assert len(state.at("bazaar")) == 5


@pytest.mark.parametrize("others", [[], ["new-boats"]])
def test_s9_each_arrival_turns_another_of_eight_cards_and_the_card_decides(others):
    turned = [
        (state, move)
        for state, move in line(cove.new_game(2, 4, modules=["boat-cards", *others]))
        if move and move.startswith("boats")
    ]
    assert [set(s.odds().values()) for s, _ in turned] == [{Fraction(1, 7)}, {Fraction(1, 6)}]
    state = rolled(turned[0][0].play("boats west-wind"))
    assert [(b.seats, len(state.at(b.name))) for b in state.boats] == [
        (4, 2),
        (5, 2),
        *[(4, 2)] * 4,
    ]


def test_s10_the_most_faction_icons_gain_two_and_a_tie_one_each():
    ann = {"staff": ("baker", "fishwife", "", ""), "shields": "yellow"}
    bob = {"staff": ("midwife", "ferryman", "", ""), "corruption": "green-favour"}
    at = {"red hall": "red red red", "green hall": "green " * 5}
    end = market(ann, bob, modules=["halls-of-plenty"], at=at, board=LAST)
    assert list(end.score_pad()["halls of plenty"]) == [2 * 3 + 5, 5]


@pytest.mark.parametrize(
    ("ann", "bob", "lost"),
    [("scandal", "bribe bribe", [-10, 0]), ("fraud", "bribe bribe", [-4, -4]), ("", "", [0, 0])],
)
def test_s11_the_most_corruption_icons_gain_five_and_a_tie_two_each(ann, bob, lost):
    end = market({"corruption": ann}, {"corruption": bob}, modules=["lair-of-infamy"], board=LAST)
    assert list(end.score_pad()["lair of infamy"]) == lost


def test_s12_eight_customers_come_to_the_island_and_go_back_at_clean_up():
    for seed in range(5):
        island = cove.new_game(2, seed, "grey-walkers", modules=["festival"]).at("island")
        assert (len(island), "grey" in island) == (8, False)
    state = market(modules=["festival"])
    assert (state.at("island"), len(state.at("bag"))) == ((), 44)


def test_s12_a_guest_is_taken_instead_of_a_draw_for_a_cost_of_ones_choice():
    state = position(
        LOAD, modules=["festival"], at={"island": "red blue"}, ann={"goods": "small-red"}
    )
    assert state.moves() == [
        "draw from the bag",
        "invite blue from island",
        "invite red from island",
    ]
    assert "draw red" in state.play("draw from the bag").moves()
    state = state.play("invite blue from island")
    assert state.moves() == ["pay by cunning", "pay by gift with small-red", "pay by patience"]
    assert "costs 4 gold" in state.why_not("pay by purse")
    assert state.play("pay by patience").merchants[0].hour == 2
    assert state.play("pay by gift with small-red").merchants[0].goods == ()
    state = state.play("pay by cunning", "deal bribe", "seat boat 3")
    assert (state.at("boat 3"), state.at("island")) == (("blue",), ("red",))


def test_s12_it_serves_for_a_sailors_draw_too_and_not_for_the_peddler():
    assert "draw from the bag" in position(effect("load"), modules=["festival"]).moves()
    assert "draw red" in position(PEDDLER_LOADS, players=1, modules=["festival"]).moves()


def test_s13_five_leaders_replace_five_adventurers_in_the_bag():
    counts = Counter(figures(cove.new_game(2, 1, modules=["leaders"])))
    assert [counts[f"{c}-leader"] for c in ("red", "green", "blue", "yellow", "grey")] == [1] * 5
    assert (counts["red"], counts["grey"], counts.total()) == (12, 5, 50)


def test_s13_a_leader_counts_as_two_in_sales_sponsorship_and_final_scoring():
    ann = {"goods": "small-red", "shields": "blue", "corruption": "blue-favour"}
    at = {"plaza": "red-leader red", "boat 1": "blue-leader grey-leader"}
    end = market(ann, modules=["leaders"], at=at, board=LAST).play("sell small-red")
    assert dict(end.score_pad().loc["Ann"]) == {
        "gold": 3 * 3 + 3,
        "faction icons": 3,
        "corruption": -4,
        "total": 11,
    }


def test_s13_the_rulebooks_example_pirates_count_the_leader_twice_and_it_takes_one_seat():
    state = position(LOAD, rogue="pirates", modules=["leaders"], at={"boat 1": THREE})
    assert state.play("draw grey-leader", "seat boat 1", "dock plaza").scores()[0] == 6


def test_s13_optional_effects_are_not_doubled():
    state = position(LOAD, rogue="mind-controllers", modules=["leaders"], at={"boat 1": THREE})
    state = state.play("draw grey-leader", "seat boat 1", "dismiss red from boat 1", "deal bribe")
    assert "make small" in state.moves()


def challenged(*steps, hours=0, deck=("commission", "full-shelf", "?marked"), **options):
    note = tuple(Progress(deck, tuple(sorted(c for c in deck if c[0] != "?")), hours))
    options = {"ann": {"goods": "large-red small-red small-blue"}, "bob": {"hour": 12}} | options
    return position(
        *steps, players=1, modules=["challenges"], notes={"challenges": note}, **options
    )


def test_s14_four_ordinary_cards_lie_on_two_marked_ones_and_only_solo():
    now = progress(cove.new_game(1, 1, modules=["challenges"]))
    assert now.deck[1:] == ("?ordinary",) * 3 + ("?marked",) * 2
    assert now.hours == 0
    state = challenged(deck=("commission", "?ordinary")).play("meet challenge with large-red")
    assert set(state.odds().values()) == {Fraction(1, 7)}
    state = challenged(deck=("commission", "?marked")).play("meet challenge with large-red")
    assert set(state.odds().values()) == {Fraction(1, 4)}
    with pytest.raises(ValueError, match=r"solo game \(S14\)"):
        cove.new_game(2, modules=["challenges"])


@pytest.mark.parametrize(
    ("hours", "gold", "deck", "aside"),
    [
        (0, 14, ("full-shelf", "?marked"), 0),
        (3, 12, ("full-shelf", "?marked"), 0),
        (6, 6, ("full-shelf", "?marked"), 0),
        (7, 0, ("full-shelf", "?marked"), 1),
        (8, 0, ("full-shelf", "?marked", "commission"), 0),
    ],
)
def test_s14_the_hours_decide(hours, gold, deck, aside):
    state = challenged(hours=hours).play("meet challenge with large-red")
    now = progress(state)
    assert (state.scores()[0], now.deck, now.set_aside, now.hours) == (gold, deck, aside, 0)
    assert state.merchants[0].goods == ("small-blue", "small-red")


def test_s14_some_only_need_the_goods_and_one_is_met_in_a_turn():
    state = challenged(deck=("full-shelf", "commission")).play("meet challenge")
    assert len(state.merchants[0].goods) == 3
    assert "once a turn (S14)" in state.why_not("meet challenge with large-red")
    state = state.play("make small", "gain small-red")
    assert "meet challenge with large-red" in state.moves()
    assert progress(state).hours == 1


def test_s14_a_full_lap_brings_corruption_and_the_next_card():
    state = challenged(hours=11).play("make small", "gain small-red", "deal bribe")
    assert progress(state)[::2] == (("full-shelf", "?marked", "commission"), 0, 0)
    assert progress(challenged(hours=10).play("make small", "gain small-red")).hours == 11


@pytest.mark.parametrize(("hours", "was", "now"), [(9, 10, 11), (3, 4, 4)])
def test_s14_the_hand_pushes_the_marker_on_if_it_passes_it(hours, was, now):
    docked = {"boat 1": "bazaar", "boat 2": "plaza", "boat 3": "unloaded", "boat 4": "plaza"}
    clocks = {"ann": {"hour": 7}, "bob": {"hour": 7}}
    state = challenged(LOAD, hours=hours, at={"boat 5": THREE}, docked=docked, **clocks)
    assert marker(state) == was
    state = state.play("draw red", "seat boat 5", "dock black market")  # from 12 back to 8
    assert marker(state) == now


def test_s14_the_count_runs_on_across_rounds():
    state = challenged(hours=5, ann={"hour": 12})
    assert (state.round, progress(state).hours) == (2, 5)


def test_s14_the_log_and_the_board_explain_the_markers_move_between_rounds():
    state = challenged(hours=5, ann={"hour": 12, "goods": "small-red"}, at={"plaza": "red"})
    assert marker(state) == 7 and "the ★ moves with it" in state.picture(0)
    said = "The challenge marker moves with Ann's, to 8, so its count stays at 5 h."
    assert said in state.describe("sell small-red")
    assert marker(state.play("sell small-red")) == 8


def test_s15_the_rulebooks_example_no_challenge_met_is_12_corruption_icons():
    end = market(players=1, modules=["challenges"], at={"lair": "grey"}, board=LAST)
    assert list(end.score_pad()["challenges"]) == [-12, 0]
    pad = cove.score_pad({"Ann": {"challenges_left": 6}}, {}, 1)
    assert pad.loc["Ann", "total"] == -12


def test_s15_comes_before_the_lair_of_infamy():
    players = {"Ann": {"challenges_left": 1, "challenges_set_aside": 2}, "Bob": {"corruption": 3}}
    pad = cove.score_pad(players, {}, 1, ["lair-of-infamy", "challenges"])
    assert list(pad["total"]) == [-4 - 5, -3]


def story(**setup):
    """What a bot does in a seeded solo game, and how that ends."""
    played = list(line(cove.new_game(1, 3, **setup), 3, careful))
    return tuple(move for _, move in played), tuple(played[-1][0].score_pad()["total"])


def test_every_module_and_pack_changes_play():
    stories = [story(), *(story(modules=[module]) for module in MODULES)]
    stories += [story(packs=("locals", pack)) for pack in PACKS[2:]]
    assert len(set(stories)) == len(stories)


@pytest.mark.parametrize(
    ("setup", "reason"),
    [
        ({"players": 5}, "1 to 4 players"),
        ({"players": ["Ann", "Ann"]}, "name of their own"),
        ({"players": "Ann"}, "count or a list"),
        ({"seed": "x"}, "whole number"),
        ({"rogue": "pirate"}, "Did you mean 'pirates'"),
        ({"rogue": "cultists"}, "We lack"),
        ({"packs": ["locals"]}, "two different packs"),
        ({"packs": ["locals", "Locals"]}, "two different packs"),
        ({"modules": ["festivl"]}, "Did you mean 'festival'"),
        ({"modules": ["officials"]}, "in packs="),
        ({"modules": 3}, "list of names"),
        ({"tables": "my-cove"}, "load_tables"),
        ({"shops": {"Zoe": cove.Shop}}, "not a seat"),
        ({"shops": "alchemist"}, "subclass of cove.Shop"),
    ],
)
def test_a_wrong_set_up_is_refused_with_the_reason(setup, reason):
    with pytest.raises(ValueError, match=reason):
        cove.new_game(**setup)


def test_names_may_be_spelled_loosely():
    loose = cove.new_game(2, 1, "Gray Walkers", "Legends, locals", "Halls of Plenty")
    assert loose == cove.new_game(2, 1, "grey-walkers", ("locals", "legends"), ["halls-of-plenty"])
