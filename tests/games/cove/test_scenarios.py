"""S16."""

import pytest

from tests.games.cove.helpers import careful, end_of
from triadlib.games import cove
from triadlib.games.cove.rules.draft import Draft
from triadlib.games.cove.state import Cove


def won(number, previous=None):
    starts = (cove.scenario(number, seed, previous=previous) for seed in range(25))
    ends = (end_of(start, seed, careful) for seed, start in enumerate(starts))
    return next(end for end in ends if end.payoffs() == (1,))


def test_s16_twelve_different_scenarios():
    listing = cove.scenarios()
    assert list(listing.index) == list(range(1, 13))
    assert len(set(listing["title"])) == 12
    assert all(listing["changes"]) and all(listing["goal"])


@pytest.mark.parametrize("number", range(1, 10))
def test_s16_a_bot_wins_each_and_random_play_does_not(number):
    assert won(number).is_over
    assert end_of(cove.scenario(number, 0)).payoffs() == (0,)


def test_s16_the_campaign_carries_the_merchant_over_and_can_be_won():
    tenth = won(10)
    merchant = cove.scenario(11, 0, previous=tenth).merchants[0]
    assert (merchant.staff, merchant.gold, merchant.shields) == (tenth.merchants[0].staff, 0, ())
    eleventh = won(11, tenth)
    start = cove.scenario(12, 0, previous=eleventh)
    assert start.merchants[0].shields == eleventh.merchants[0].shields != ()
    assert start._dealt_for(("Li",)).merchants[0].shields == start.merchants[0].shields
    assert won(12, eleventh).is_over
    for number, previous in ((12, tenth), (11, end_of(cove.scenario(10, 0))), (11, start)):
        with pytest.raises(ValueError, match=f"from a won game of scenario {number - 1}"):
            cove.scenario(number, previous=previous)
    with pytest.raises(ValueError, match="Nothing carries over"):
        cove.scenario(3, previous=tenth)


def test_s16_a_scenario_changes_rules_and_gives_a_start():
    state = cove.scenario(5, 0)
    assert (state.market, len(state.boats), state.moves()[0]) == (9, 7, "gain large-red")
    assert len(cove.scenario(2, 0).merchants[0].corruption) == 3
    with pytest.raises(ValueError, match="no scenario 13"):
        cove.scenario(13)


def test_s16_every_part_of_the_goal_must_be_met():
    game = Draft(end_of(cove.scenario(4, 0)))
    outcomes = []
    for gold, shields in ((999, 4), (999, 3), (0, 4)):
        game._change(0, gold=gold, shields=("red",) * shields)
        outcomes.append(Cove._settled(game).payoffs())
    assert outcomes == [(1,), (0,), (0,)]
