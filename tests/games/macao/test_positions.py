import re

import pytest

from triadlib.games import macao


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"players": [{}]}, "2 to 4 players, not 1"),
        ({"players": [{}] * 5}, "2 to 4 players, not 5"),
        ({"players": 2}, "a dict for each"),
        ({"players": [{"bleu": []}, {}]}, "Did you mean 'blue'?"),
        ({"players": [{"blue": "widow"}, {}]}, "as a list of card names"),
        ({"players": [{"blue": ["singer-jaed"]}, {}]}, "the nearest is 'singer-jade'"),
        ({"players": [{"blue": ["casino"]}, {}]}, "casino is a business"),
        ({"players": [{"red": ["?"]}, {}]}, "only a stack has unseen cards"),
        ({"players": [{"red": ["singer-jade"]}] * 2}, "named 2 times, but the deck has 1 copy"),
        ({"players": [{"blue": ["widow"], "dead_widows": 1}] * 2}, "has only 3 (M5)"),
        ({"players": [{"dead_widows": -1}, {}]}, "Ann's dead_widows must be a whole number"),
        ({"players": [{"dead_widows": 6}, {}, {}, {}]}, "only 5 blue places (M9)"),
        ({"players": [{"name": "Bob"}, {}]}, "a name of their own"),
        ({"centre": ["widow"]}, "widow is a character"),
        ({"stacks": [[]] * 5}, "at most 4 lists"),
        ({"stacks": [["?"] * 49]}, "only 48 cards can still be unseen"),
        ({"to_move": 2}, "a seat from 0 to 1"),
        ({"round": 0}, "round must be a whole number, 1 or more"),
        ({"round": 62}, "(M35)"),
        ({"rules": {"trader_chains": False}}, "rules must be a macao.Rules"),
        ({"deck": "cards.csv"}, "macao.load_deck(path)"),
    ],
)
def test_an_impossible_position_is_refused_with_the_cause(given, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        macao.position(**{"players": [{}, {}], **given})


def test_the_order_of_a_hand_does_not_matter():
    hands = (["widow", "Singer Jade"], ["singer-jade", "widow"])
    assert len({macao.position([{"blue": hand}, {}]) for hand in hands}) == 1


@pytest.mark.parametrize(
    "options", [{"burial": "chose"}, {"trader_chains": "no"}, {"max_rounds": 0}]
)
def test_a_wrong_option_is_named(options):
    with pytest.raises(ValueError, match=f"{next(iter(options))} must be"):
        macao.Rules(**options)


def test_a_seed_fixes_the_deal_and_names_are_kept_as_text():
    state = macao.new_game(["<i>Li</i>", "Mo"], seed=7)
    assert state == macao.new_game(["<i>Li</i>", "Mo"], seed=7) != macao.new_game(state.players, 8)
    assert "&lt;i&gt;Li" in state.picture() and "<i>Li" not in state.picture()
