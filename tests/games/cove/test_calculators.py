from collections import Counter
from fractions import Fraction
from itertools import permutations
from math import comb

import pytest

import triadlib as tl
from tests.games.cove.helpers import LOAD, ROGUES, end_of, position
from triadlib.games import cove


def test_sale_value():
    assert cove.sale_value("contraband", pier=["grey", "grey-leader", "red"], rogue="pirates") == 36
    assert cove.sale_value("large blue", ["blue", "Blue Leader", "red", "rogue"]) == 24
    assert cove.sale_value("small red", {"red": 3, "grey": 1}, value=5) == 15
    assert cove.sale_value("small red", []) == 0
    assert cove.sale_value("small red", ["grey-leader", "blue"], "charlatans") == 6


def test_score_pad_keeps_the_order_and_its_steps_add_up():
    pad = cove.score_pad(
        players={"Zoe": {"gold": 90, "icons": {"red": 2}, "corruption": 3}, "Bob": {"gold": 80}},
        halls={"red": 4, "green": 1, "blue": 2, "yellow": 1},
        lair=3,
        modules=("halls-of-plenty",),
    )
    assert list(pad.index) == ["Zoe", "Bob"]
    assert pad.to_dict("list") == {
        "gold": [90, 80],
        "faction icons": [8, 0],
        "corruption": [-9, 0],
        "halls of plenty": [8, 0],
        "total": [97, 80],
    }


def test_score_pad_takes_figures_with_leaders():
    pad = cove.score_pad(
        {"Ann": {"icons": {"Red": 1}, "corruption": 1}}, {"red": ["red-leader", "grey"]}, ["grey"]
    )
    assert pad.loc["Ann", "total"] == 3 - 1


def test_the_game_scores_as_the_pad_does_from_what_is_on_the_table():
    modules = ["halls-of-plenty", "lair-of-infamy", "leaders"]
    end, tables = end_of(cove.new_game(3, 2, modules=modules), 2), cove.load_tables()
    printed = {
        card: icons.split()
        for table in ("townsfolk", "corruption")
        for card, icons in zip(tables[table]["id"], tables[table]["icons"], strict=True)
    }
    players = {}
    for name, merchant in zip(end.players, end.merchants, strict=True):
        cards = filter(None, merchant.staff + merchant.corruption)
        icons = Counter(icon for card in cards for icon in printed[card])
        players[name] = {
            "gold": merchant.gold,
            "corruption": icons.pop("corruption", 0),
            "icons": icons,
        }
    halls = {colour: end.at(f"{colour} hall") for colour in ("red", "green", "blue", "yellow")}
    assert tuple(cove.score_pad(players, halls, end.at("lair"), modules)["total"]) == end.scores()


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda: cove.sale_value("small purple", []), "no good 'small purple'"),
        (lambda: cove.sale_value("small red", ["rde"]), "Did you mean 'red'"),
        (lambda: cove.sale_value("small red", 3), "list of names"),
        (lambda: cove.sale_value("small red", {"red": 10**9}), "at most 200"),
        (lambda: cove.sale_value("small red", [], value=-1), "whole number"),
        (lambda: cove.score_pad({}, {}, 1), "must be a dict"),
        (lambda: cove.score_pad({"Ann": {"glod": 1}}, {}, 1), "Did you mean 'gold'"),
        (lambda: cove.score_pad({"Ann": {"gold": 1.5}}, {}, 1), "Ann's gold must be a whole"),
        (lambda: cove.score_pad({"Ann": {"icons": {"pink": 1}}}, {}, 1), "no faction 'pink'"),
        (lambda: cove.score_pad({"Ann": {"challenges_left": 7}}, {}, 1), "the 6 challenges"),
        (lambda: cove.score_pad({"Ann": {}}, {"red": -1}, 1), "red hall must be"),
        (lambda: cove.score_pad({"Ann": {}}, {}, 1, ["plenty"]), "no module"),
        (lambda: cove.score_pad({"Ann": {"icons": {"red": 1}}}, {}, 1), "give the red hall"),
        (lambda: cove.draw_odds(draws=0), "1 or more"),
        (lambda: cove.draw_odds(draws=1000), "at most 24"),
    ],
)
def test_wrong_input_is_named(call, reason):
    with pytest.raises(ValueError, match=reason):
        call()


def test_draw_odds_against_every_order_of_a_small_bag():
    bag = ["red", "red", "blue", "grey", "grey-leader"]
    odds, orders = cove.draw_odds(bag, 3), list(permutations(bag, 3))
    for figure in set(bag):
        at_each = [Fraction(sum(o[n] == figure for o in orders), len(orders)) for n in range(3)]
        once = Fraction(sum(figure in order for order in orders), len(orders))
        assert list(odds.loc[figure]) == [*at_each, once]


def test_draw_odds_of_a_full_bag_are_hypergeometric():
    odds = cove.draw_odds(draws=12, rogue="grey-walkers")
    assert odds.loc["grey", "at least once"] == 1 - Fraction(comb(40, 12), comb(45, 12))
    assert "grey" not in cove.draw_odds({"red": 1}).index
    assert list(cove.draw_odds(["red"], 2).loc["red"]) == [1, 0, 1]


def test_draw_odds_at_arrival():
    assert list(cove.draw_odds(rogue="assassins", arrival=True)["draw 1"])[::4] == [
        Fraction(3, 10),
        0,
    ]
    assert cove.draw_odds(rogue="pirates", arrival=True).loc["grey", "draw 1"] == Fraction(1, 11)


def chances_in_the_game(state, draws):
    """Of each figure at the last of these draws, by walking the game's own tree."""
    total = Counter()
    if not state.moves()[0].startswith("draw"):
        choices = [move for move in state.moves() if not move.startswith("dismiss")]
        return chances_in_the_game(state.after(choices[0]), draws)
    for move, odds in state.odds().items():
        later = chances_in_the_game(state.after(move), draws - 1) if draws > 1 else {move[5:]: 1}
        total.update({figure: odds * chance for figure, chance in later.items()})
    return total


@pytest.mark.parametrize("rogue", ROGUES)
def test_draw_odds_are_those_of_the_game_under_each_rogue(rogue):
    at = {"red hall": "red red red", "boat 6": "blue green"}
    state = position(LOAD, LOAD, LOAD, rogue=rogue, at=at)
    if rogue == "doppelgangers":  # the walk above would put back the last doppelganger
        state = position(LOAD, LOAD, rogue=rogue, at=at)
    draws = 2 if rogue == "doppelgangers" else 3
    assert state.to_move == tl.CHANCE
    assert dict(cove.draw_odds(state, draws)[f"draw {draws}"]) == chances_in_the_game(state, draws)
