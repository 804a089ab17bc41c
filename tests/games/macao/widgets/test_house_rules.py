from dataclasses import fields
from html import unescape

import pytest

import triadlib as tl
from triadlib.games.macao import Rules
from triadlib.games.macao.rulings import RULINGS, trials
from triadlib.games.macao.widgets.house_rules import differences

# A switch, and what the example must then say under our ruling and under the other.
SWITCHES = [
    ("dead_widows_count", True, "does not count (M15)", "may open grand-hotel"),
    ("burial", "choose", "Bob may take 1", "bury sailor-cash under 4"),
    ("wasteful_payments", True, "(M18)", "may recruit singer-cash with sailor-dice"),
    ("croupier", "each", "short", "may recruit politician-jade"),
    ("trader_chains", False, "may recruit croupier-cash", "do not chain (M25)"),
    *(("red_to_end", n, "goes on", "is over") for n in range(1, 7)),
    *(("red_to_end", n, "is over", "goes on") for n in (8, 500)),
    *(("max_rounds", n, "goes on", "is over") for n in (1, 59)),
    ("max_rounds", 61, "is over", "goes on"),
]


def test_every_option_is_explained_and_differs_before_it_is_switched():
    assert list(RULINGS) == [field.name for field in fields(Rules)]
    for option in RULINGS:
        ours, other = trials(option, Rules())
        assert ours.after.moves() != other.after.moves()


@pytest.mark.parametrize(("option", "value", "by_ours", "by_other"), SWITCHES)
def test_a_switch_changes_the_rules_and_its_example(option, value, by_ours, by_other):
    panel = tl.house_rules()
    panel._model.act("rule", f"{option}:{value}")
    assert panel.rules == Rules(**{option: value})
    ours, other = (trial.after for trial in trials(option, panel.rules))
    assert by_ours in " ".join(differences(ours, other))
    assert by_other in " ".join(differences(other, ours))
    page = unescape(panel._model.html())
    assert all(words in page for words in (by_ours, by_other, RULINGS[option].printed))


def test_the_differences_name_only_the_moves_that_one_reading_allows_and_the_other_refuses():
    # Ann can take from three stacks either way, and recruit only if her Traders chain.
    chained, unchained = (trial.after for trial in trials("trader_chains", Rules()))
    assert unchained.moves() == ["take 1", "take 2", "take 3"]
    assert list(differences(chained, unchained)) == ["✓ Ann may recruit croupier-cash."]
    assert list(differences(unchained, chained)) == [
        "✗ croupier-cash costs 2 weapons, and Ann is 1 weapons short (M10): "
        "by these house rules Traders do not chain (M25)."
    ]


def test_the_differences_give_the_result_where_one_reading_ends_the_game():
    # Bob's red Sailor is worth 2 coins, and Ann's Politician 5.
    goes_on, ends = (trial.after for trial in trials("max_rounds", Rules(max_rounds=5)))
    assert list(differences(ends, goes_on)) == ["The game is over, and goes to Ann by 5 to 2."]
    assert list(differences(goes_on, ends)) == ["The game goes on, with Ann to move in round 6."]


@pytest.mark.parametrize("typed", ["", "0", "-3", "2.5", "9" * 5000])
def test_a_bad_number_is_refused_and_the_rules_stay(typed):
    panel = tl.house_rules(Rules(croupier="each"))
    with pytest.raises(ValueError, match="Last round: type a whole number"):
        panel._model.act("rule", f"max_rounds:{typed}")
    assert repr(panel) == "<HouseRules: Rules(croupier='each')>"
    panel._model.act("reset")
    assert panel.rules == Rules()


def test_only_rules_are_taken():
    with pytest.raises(ValueError, match=r"must be a macao\.Rules"):
        tl.house_rules({"croupier": "each"})
