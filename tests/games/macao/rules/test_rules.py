"""One test or more for each rule, named by its id. The answers are worked from the rules."""

from collections import Counter
from fractions import Fraction

import pytest

import triadlib as tl
from tests.games.macao.helpers import at, ways
from triadlib.games import macao

DECK = macao.new_game().deck
FIVE = "singer-cash singer-dice singer-jade sailor-cash sailor-jade"
SIX_RED = "singer-cash singer-dice singer-jade singer-alcohol sailor-cash sailor-jade"


def test_m1_a_character_has_a_role_a_resource_a_price_and_coins_and_turns_from_blue_to_red():
    card = DECK["croupier-jade"]
    assert (card.role, card.produces, card.coins) == ("Croupier", "jade", 2)
    assert card.price == ("cash", "cash")
    ann = at("croupier-jade", "singer-cash sailor-cash").play("recruit croupier-jade").triads[0]
    assert ann.blue == () and "croupier-jade" in ann.red


def test_m2_a_business_has_a_price_or_a_condition_and_scores_only_once_opened():
    assert all(bool(c.price) != bool(c.effect) for c in DECK if c.role == "Business")
    assert at(reserved=["bank"]).scores() == (0, 0)
    assert at(opened=["bank"]).scores() == (5, 0)


def test_m3_the_box_holds_45_characters_7_widows_and_10_businesses():
    roles = Counter(card.role for card in DECK for _ in range(card.copies))
    assert (roles.pop("Widow"), roles.pop("Business"), roles.total()) == (7, 10, 45)


def test_m4_the_table_says_that_the_deck_is_a_stand_in():
    assert "not those of the published game" in macao.new_game().picture()


@pytest.mark.parametrize("players", [2, 3, 4])
def test_m5_each_starts_with_a_widow_and_one_fewer_are_shuffled_in(players):
    state = macao.new_game(players, seed=1)
    assert [triad.blue for triad in state.triads] == [("widow",)] * players
    assert [*state._position.unseen, *(stack[0] for stack in state.stacks)].count(
        "widow"
    ) == players - 1


@pytest.mark.parametrize(
    ("players", "sizes"), [(2, [12, 12, 11, 11]), (3, [12, 12, 12, 11]), (4, [12, 12, 12, 12])]
)
def test_m6_four_stacks_the_larger_first_with_only_the_tops_seen(players, sizes):
    stacks = macao.new_game(players, seed=2).stacks
    assert list(map(len, stacks)) == sizes
    assert all(stack[0] in DECK and set(stack[1:]) == {"?"} for stack in stacks)


@pytest.mark.parametrize(("players", "businesses"), [(2, 4), (3, 5), (4, 7)])
def test_m7_random_businesses_and_turns_in_seat_order(players, businesses):
    match = tl.Match(macao.new_game(players, seed=3), seed=3)
    assert len(set(match.state.centre)) == businesses
    assert len({macao.new_game(players, seed).centre for seed in range(5)}) > 1
    for turn in range(players + 1):
        assert (match.state.to_move, match.state.round) == (turn % players, 1 + turn // players)
        match.play("take 1")


def test_m8_the_card_under_a_taken_one_shows_before_any_further_choice():
    state = at(FIVE, stacks=[["trader-dice", "?"]]).play("take 1")
    assert state.to_move == tl.CHANCE
    # 45 characters and 3 widows, less the 6 on the table.
    assert state.odds()["reveal widow"] == Fraction(3, 42)
    assert "reveal trader-dice" not in state.moves()
    state = state.play("reveal widow")
    assert (state.stacks[0], state.to_move, state.moves()[0]) == (
        ("widow",),
        0,
        "discard sailor-cash",
    )


def test_m8_a_certain_reveal_is_still_a_move():
    named = [c.id for c in DECK if c.role not in ("Business", "Widow") for _ in range(c.copies)]
    assert at(stacks=[["?"], named]).odds() == {"reveal widow": 1}


def test_m9_a_sixth_blue_card_forces_a_discard_which_may_be_the_new_one():
    state = at(FIVE).play("take 3")
    assert state.moves() == [f"discard {c}" for c in sorted([*FIVE.split(), "singer-weapons"])]
    assert state.play("discard singer-weapons").to_move == 1
    assert at(FIVE.rsplit(maxsplit=1)[0]).play("take 3").to_move == 1


def test_m10_a_card_is_paid_with_other_cards_only():
    assert ways(at("widow", "singer-cash singer-alcohol"), "widow") == []
    assert ways(at("widow widow", "singer-cash singer-alcohol"), "widow") == ["widow"]


def test_m11_a_business_opens_from_the_centre_or_from_ones_own_reserve():
    blue = "singer-alcohol singer-cash singer-dice singer-jade trader-weapons"
    for state in (at(blue), at(blue, reserved=["harbour"], centre="casino")):
        after = state.play(f"open harbour with {blue}")
        assert (after.triads[0], after.centre) == (((), (), 0, (), ("harbour",)), ("casino",))
    assert ways(at(blue, others=[{"reserved": ["harbour"]}], centre="casino"), "harbour") == []


def test_m12_only_a_player_with_no_action_passes():
    assert at("singer-jade", stacks=[]).moves() == ["pass"]
    assert at("singer-jade", stacks=[]).play("pass").to_move == 1
    assert "pass" not in at().moves()


def test_m13_each_card_gives_once_red_cards_stay_and_blue_ones_go():
    assert ways(at("croupier-jade", "singer-cash"), "croupier-jade") == []
    state = at("croupier-jade sailor-cash", "singer-cash")
    ann = state.play("recruit croupier-jade with sailor-cash").triads[0]
    assert (ann.blue, ann.red) == ((), ("croupier-jade", "singer-cash"))


def test_m14_a_widow_pays_for_anything_dies_and_fills_a_place():
    before = at("croupier-jade widow", "singer-cash")
    state = before.play("recruit croupier-jade with widow")
    assert (state.triads[0].blue, state.triads[0].dead_widows) == ((), 1)
    assert state.stacks == before.stacks
    assert at(FIVE.rsplit(maxsplit=1)[0], dead_widows=1).play("take 3").to_move == 0


def test_m14_a_widow_that_is_discarded_does_not_die():
    state = at("widow", dead_widows=4, others=[{}] * 2).play("take 3", "discard widow")
    assert (state.triads[0].dead_widows, state.stacks[2]) == (4, ("widow",))


def test_m15_a_dead_widow_stays_produces_nothing_and_counts_only_by_option():
    assert ways(at("croupier-jade", "singer-cash", dead_widows=1), "croupier-jade") == []
    full = at(dead_widows=5, others=[{}] * 2)
    assert full.play("take 3").moves() == ["discard singer-weapons"]
    for business, blue, dead in (
        ("tea-house", FIVE, 1),
        ("guild-hall", "widow", 3),
        ("grand-hotel", "singer-cash sailor-cash trader-cash croupier-cash", 1),
    ):
        table = {"dead_widows": dead, "centre": business, "others": [{}] * 2}
        assert ways(at(blue, "bartender-jade", **table), business) == []
        assert ways(at(blue, "bartender-jade", **table, dead_widows_count=True), business) == [""]


PAYING_TWO = (
    "croupier-jade singer-cash sailor-cash",
    "recruit croupier-jade with singer-cash sailor-cash",
)


def test_m16_discarded_cards_go_under_the_smallest_stack():
    stacks = [["widow", "?"], ["trader-dice", "?"], ["trader-jade"], ["trader-cash", "?"]]
    state = at(PAYING_TWO[0], stacks=stacks).play(PAYING_TWO[1])
    assert state.stacks[2] == ("trader-jade", "sailor-cash", "singer-cash")


def test_m17_the_leftmost_smallest_is_found_once_per_payment_and_afresh_per_discard():
    assert at(PAYING_TWO[0], stacks=[["widow"]]).play(PAYING_TWO[1]).stacks[1:] == (
        ("sailor-cash", "singer-cash"),
        (),
        (),
    )
    others = [{"blue": ["trader-dice"]}, {"blue": ["trader-jade"]}]
    state = at("assassin-alcohol", "singer-cash sailor-cash singer-jade", others=others, stacks=[])
    state = state.play("recruit assassin-alcohol", "discard trader-dice", "discard trader-jade")
    assert state.stacks == (("trader-dice",), ("trader-jade",), (), ())


def test_m17_by_option_the_player_picks_stack_and_order_where_it_makes_a_difference():
    state = at(PAYING_TWO[0], burial="choose").play(PAYING_TWO[1])
    assert state.moves() == [
        f"bury {c} under {n}" for c in ("sailor-cash", "singer-cash") for n in "34"
    ]
    state = state.play("bury singer-cash under 4")
    assert (state.stacks[3], state.to_move) == (("sailor-dice", "singer-cash", "sailor-cash"), 1)
    assert at(FIVE, burial="choose").play("take 3", "discard singer-cash").to_move == 1


def test_m18_only_payments_with_nothing_to_spare_unless_by_option():
    hand = ("croupier-jade sailor-cash widow singer-dice", "singer-cash")
    assert ways(at(*hand), "croupier-jade") == ["sailor-cash", "widow"]
    wasteful = ways(at(*hand, wasteful_payments=True), "croupier-jade")
    assert wasteful == ["sailor-cash", "widow", "sailor-cash widow"]


def test_m19_a_singer_takes_a_card_at_once_if_there_is_one():
    hand = ("singer-cash", "singer-dice singer-jade")
    state = at(*hand).play("recruit singer-cash")
    assert (state.to_move, state.moves()) == (0, ["take 1", "take 2", "take 3", "take 4"])
    assert state.play("take 4").triads[0].blue == ("sailor-dice",)
    assert at(*hand, stacks=[]).play("recruit singer-cash").to_move == 1
    spent = at("singer-cash singer-dice", "singer-jade", stacks=[])
    assert spent.play("recruit singer-cash with singer-dice").moves() == ["take 1"]


def test_m20_an_assassin_makes_the_others_discard_in_seat_order_skipping_the_empty_handed():
    cai = {"blue": ["assassin-alcohol"], "red": ["singer-cash", "sailor-cash", "singer-jade"]}
    others = [{"dead_widows": 1}, cai, {"blue": ["widow", "widow", "trader-dice"]}]
    state = at("trader-jade", others=others, to_move=2).play("recruit assassin-alcohol")
    assert (state.to_move, state.moves()) == (3, ["discard trader-dice", "discard widow"])
    state = state.play("discard widow")
    assert (state.to_move, state.moves()) == (0, ["discard trader-jade"])
    state = state.play("discard trader-jade")
    assert (state.to_move, state.round, state.moves()[0]) == (3, 1, "take 1")


def test_m21_a_policeman_reserves_a_business_if_there_is_one():
    hand = ("policeman-weapons", "singer-cash singer-jade")
    state = at(*hand).play("recruit policeman-weapons")
    assert state.moves() == ["reserve casino", "reserve harbour"]
    state = state.play("reserve casino")
    assert (state.triads[0].reserved, state.centre, state.to_move) == (("casino",), ("harbour",), 1)
    assert at(*hand, centre="").play("recruit policeman-weapons").to_move == 1


def test_m22_croupiers_take_one_off_a_repeated_price_add_up_and_spare_businesses():
    assert ways(at("croupier-jade singer-cash", "croupier-dice"), "croupier-jade") == [
        "singer-cash"
    ]
    assert ways(at("croupier-jade", "croupier-dice croupier-alcohol"), "croupier-jade") == []
    assert ways(at("politician-jade", "croupier-dice croupier-cash"), "politician-jade") == [""]
    assert ways(at("singer-cash", "croupier-dice"), "singer-cash") == []
    assert ways(at("croupier-jade singer-cash croupier-dice"), "croupier-jade") == []
    assert ways(at("", "croupier-dice singer-dice singer-jade sailor-weapons"), "casino") == []


def test_m23_the_payer_picks_the_resource_or_by_option_each_one_is_reduced():
    state = at("politician-jade singer-cash singer-dice", "croupier-dice sailor-cash")
    assert ways(state, "politician-jade") == [""]
    hand = ("politician-jade singer-cash singer-dice", "croupier-dice trader-cash")
    assert ways(at(*hand), "politician-jade") == ["singer-cash", "singer-dice"]
    assert ways(at(*hand, croupier="each"), "politician-jade") == [""]
    # Cash and jade stand for each other here, but the price repeats neither.
    assert ways(at("bartender-alcohol", "croupier-dice trader-cash"), "bartender-alcohol") == []


def test_m24_a_red_traders_resources_stand_for_each_other_any_number_of_times():
    state = at("croupier-alcohol singer-cash", "trader-cash")
    assert ways(state, "croupier-alcohol") == ["singer-cash"]
    assert ways(at("croupier-jade singer-jade", "trader-cash"), "croupier-jade") == ["singer-jade"]
    assert ways(at("croupier-alcohol singer-cash trader-cash"), "croupier-alcohol") == []


def test_m25_traders_chain_unless_by_option():
    hand = ("croupier-dice", "trader-cash trader-jade")  # cash-jade and jade-alcohol
    assert ways(at(*hand), "croupier-dice") == [""]
    assert ways(at(*hand, trader_chains=False), "croupier-dice") == []


def test_m26_each_red_bartender_gives_one_more_blue_place():
    assert at(FIVE, "bartender-cash").play("take 3").to_move == 1
    assert at(f"{FIVE} widow", "bartender-cash").play("take 3").to_move == 0
    assert at(f"{FIVE} widow", "bartender-cash bartender-dice").play("take 3").to_move == 1
    assert at("bartender-cash", dead_widows=4, others=[{}] * 2).play("take 3").to_move == 0


def test_m27_a_red_sailor_gives_two_resources_and_a_politician_does_nothing():
    assert ways(at("singer-alcohol", "sailor-cash"), "singer-alcohol") == [""]
    assert ways(at("singer-alcohol sailor-cash"), "singer-alcohol") == []
    state = at("politician-jade", "sailor-cash singer-cash singer-dice").play(
        "recruit politician-jade"
    )
    assert (state.to_move, state.scores()) == (1, (9, 0))


def test_m28_a_red_widow_pays_for_good_and_costs_two_coins():
    state = at("croupier-jade", "widow singer-cash").play("recruit croupier-jade")
    assert "widow" in state.triads[0].red and state.triads[0].dead_widows == 0
    assert state.scores() == (2 - 2 + 1, 0)


def test_m29_six_businesses_cost_and_give_6_and_four_spend_nothing_and_give_5():
    kinds = Counter((bool(c.price), c.coins) for c in DECK if c.role == "Business")
    assert kinds == {(True, 6): 6, (False, 5): 4}
    state = at(f"{FIVE} widow", "bartender-cash", centre="tea-house casino")
    assert state.play("open tea-house").triads[0].blue == state.triads[0].blue


@pytest.mark.parametrize(
    ("business", "blue", "red", "one_more"),
    [
        ("guild-hall", "singer-cash sailor-cash", "singer-dice singer-jade", "singer-alcohol"),
        (
            "grand-hotel",
            "widow singer-cash singer-dice trader-cash",
            "sailor-cash croupier-cash",
            "assassin-cash",
        ),
        ("tea-house", FIVE, "bartender-cash bartender-dice", "widow"),
    ],
)
def test_m30_conditions(business, blue, red, one_more):
    assert ways(at(blue, red, centre=business), business) == []
    assert ways(at(f"{blue} {one_more}", red, centre=business), business) == [""]


def test_m30_a_count_means_at_least_and_all_colours_needs_each():
    seven = at(f"{FIVE} widow widow", "bartender-cash bartender-dice", centre="tea-house")
    assert ways(seven, "tea-house") == [""]
    colours = {"blue": "widow", "red": "singer-cash", "reserved": ["casino"], "opened": ["arsenal"]}
    assert ways(at(**colours, centre="bank"), "bank") == [""]
    for left_out in colours:
        rest = {key: cards for key, cards in colours.items() if key != left_out}
        assert ways(at(**rest, centre="bank"), "bank") == []


def test_m31_the_reserved_bank_is_itself_the_reserved_business():
    assert ways(at("widow", "singer-cash", reserved=["bank"], opened=["arsenal"]), "bank") == [""]


def test_m32_the_round_is_finished_after_a_seventh_red_card():
    state = at("croupier-jade widow", SIX_RED, others=[{}, {}]).play("recruit croupier-jade")
    assert not state.is_over and not state.play("take 1").is_over
    assert state.play("take 1", "take 1").is_over
    state = at("croupier-jade", SIX_RED, red_to_end=8).play("recruit croupier-jade", "take 1")
    assert not state.is_over


def test_m32_an_empty_centre_ends_the_game_but_only_after_the_turns_last_step():
    hand = ("policeman-weapons", "singer-cash singer-jade")
    state = at(*hand, centre="bank", stacks=[["widow", "?"]])
    state = state.play("recruit policeman-weapons", "reserve bank", "take 1")
    assert not state.is_over
    assert state.play("reveal widow").is_over and state.play("reveal widow").moves() == []


@pytest.mark.parametrize(
    ("ann", "bob"),
    [
        (
            {"red": ["politician-dice", "assassin-dice"]},
            {"opened": ["casino"], "red": ["singer-dice"]},
        ),
        ({"opened": ["casino"]}, {"red": ["politician-dice", "singer-dice"]}),
        ({"red": ["singer-cash", "singer-dice"]}, {"red": ["sailor-cash"], "blue": ["widow"]}),
    ],
)
def test_m33_coins_then_businesses_then_red_cards(ann, bob):
    assert macao.position([ann, bob], round=2).payoffs() == (1, 0)
    assert macao.position([bob, ann], round=2).payoffs() == (0, 1)


def test_m34_players_still_tied_share_the_win():
    tied = [{"red": [f"singer-{name}"]} for name in ("cash", "dice", "jade")]
    end = macao.position([*tied, {}], round=2)
    assert end.is_over and end.payoffs() == end.estimate() == (*[Fraction(1, 3)] * 3, 0)


def test_m35_the_game_ends_after_the_last_round():
    assert not at(round=59).play("take 1", "take 2").is_over
    assert not at(round=60).play("take 1").is_over
    assert at(round=60).play("take 1", "take 2").is_over
    assert at(max_rounds=1).play("take 1", "take 2").is_over
