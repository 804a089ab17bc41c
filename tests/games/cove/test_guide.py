"""The evaluation function that guides `tl.evaluate` in Merchants Cove."""

from random import Random
from statistics import mean

import pytest

import triadlib as tl
from tests.games.cove.helpers import (
    LAST,
    MODULES,
    PACKS,
    ROGUES,
    THREE,
    careful,
    end_of,
    first,
    line,
    market,
    new_game,
    position,
)
from triadlib.games import cove
from triadlib.games.cove import features
from triadlib.games.cove.guide import weights, win_chances
from triadlib.games.cove.rules import harbour


def guided(state, rng):
    return max(state.moves(), key=lambda move: win_chances(state.after(move))[state.to_move])


def check_chances(start):
    for state, move in line(start):
        if move:
            chances = win_chances(state)
            assert len(chances) == len(state.players)
            assert all(type(chance) is float and 0 <= chance <= 1 for chance in chances)
            assert len(chances) == 1 or sum(chances) == pytest.approx(1)


@pytest.mark.parametrize("number", range(12))
def test_chances_are_chances_under_every_rogue_and_module(number):
    packs = PACKS[number % 7], PACKS[(number + 3) % 7]
    check_chances(new_game(1 + number % 4, number, ROGUES[number], packs, [MODULES[-1 - number]]))


@pytest.mark.parametrize("number", range(1, 13))
def test_chances_are_chances_in_every_scenario(number):
    check_chances(cove.scenario(number, 0))


def test_chances_are_chances_with_a_shop_of_ones_own():
    class Alchemist(cove.Shop):
        def actions(self, game, seat):
            return [cove.Action("brew", 1, "brew + gain any"), cove.Action("boast", 3, "gold 900")]

        def do_brew(self, game, seat):
            game.roll(seat, {"bang": "lose 50", "gleam": "gold 70"})

    start = new_game(seed=0, shops={"Ann": Alchemist})
    check_chances(start)
    assert tl.evaluate(start, 0.1).index[0] == "boast"


def test_the_weights_are_for_these_features():
    state = new_game(seed=0)
    rows = features.rows(state, features.outlooks(state), features.prizes(state))
    assert len(rows[0]) == len(weights().own)


def test_nobody_is_far_ahead_at_the_start():
    for players in 2, 3, 4:
        assert win_chances(new_game(players, 0)) == pytest.approx([1 / players] * players, abs=0.15)


def test_a_full_boat_is_worth_the_pier_that_its_player_will_choose():
    state = position(
        harbour.choose_pier(0, "boat 1"),
        at={"boat 1": f"{THREE} red"},
        ann={"goods": "large-red large-red"},
    )
    assert win_chances(state) == win_chances(state.after("dock bazaar"))


def test_the_halls_of_plenty_count_before_the_end():
    def chance(modules):
        ann = {"goods": "small-red", "staff": ("baker", "", "", "")}
        at = {"plaza": "red", "red hall": "red " * 6}
        state = market(ann=ann, bob={"gold": 21}, at=at, board=LAST, modules=modules)
        return win_chances(state)[0]

    assert chance([]) < 0.2 < 0.8 < chance(["halls-of-plenty"])


def test_a_value_does_not_depend_on_the_others_cards():
    state = first(new_game(seed=1), lambda s: s.to_move == 0 and s.merchants[1].corruption)
    twin = state.resample(0, Random(3))
    assert twin != state
    assert tl.evaluate(state, 0.1).equals(tl.evaluate(twin, 0.1))


def test_it_outplays_the_rule_of_thumb():
    def lead(seed):
        seat = seed % 2
        bots = [careful, guided] if seat else [guided, careful]
        end = end_of(new_game(2, seed // 2), seed, lambda s, rng: bots[s.to_move](s, rng))
        return end.scores()[seat] - end.scores()[1 - seat]

    assert mean(map(lead, range(8))) > 0
