"""C13: nobody learns another's corruption cards, from any side."""

from collections import Counter
from random import Random

from tests.games.cove.helpers import effect, end_of, market, position
from triadlib.games import cove


def twins(*steps, **options):
    """Two positions that differ only in the cards of Ann, who is to move."""
    hands = ("scandal debt", "bribe bribe")
    modules = ["new-corruption"]
    return [
        position(*steps, modules=modules, ann={"corruption": hand, "gold": 9}, **options)
        for hand in hands
    ]


def test_the_view_the_picture_and_the_repr_hide_them():
    for steps in ((), (effect("discard"),), (effect("corruption"),)):
        one, other = twins(*steps)
        assert (one.view(1), one.picture(1), repr(one)) == (
            other.view(1),
            other.picture(1),
            repr(other),
        )
        assert one.view(0) != other.view(0)
        assert "scandal" in one.picture(0)


def test_the_log_hides_them():
    state = position(effect("corruption + discard"))
    assert state.describe("deal scandal", 1) == "Ann draws a corruption card."
    assert state.describe("deal scandal", 0) == "Ann draws a corruption card (scandal)."
    state = state.play("deal scandal")
    assert state.describe("discard scandal", 1) == "Ann discards a corruption card."


def test_whether_one_is_asked_does_not_give_them_away():
    for hand in ("bribe", "racket", "debt"):
        state = market({"corruption": hand}, modules=["new-corruption"], board={"round": 3})
        assert state.moves() == ["done"]


def test_resample_deals_the_unseen_cards_fairly():
    state = position(ann={"corruption": "scandal " * 4}, bob={"corruption": "bribe"})
    guesses = [state.resample(0, Random(seed)) for seed in range(560)]
    assert {guess.view(0) for guess in guesses} == {state.view(0)}
    cards = Counter(guess.merchants[1].corruption for guess in guesses)
    assert ("scandal",) not in cards  # Ann holds all four
    assert 165 < cards["fraud",] < 235  # 20 of the 56 others


def test_the_peddlers_are_secret_too_until_the_end():
    state = position(players=1, bob={"corruption": "scandal"})
    assert "scandal" not in state.picture(0)
    end = end_of(cove.new_game(2, 1))
    assert all(card in end.picture(0) for card in end.merchants[1].corruption)


def test_names_stay_text():
    state = cove.new_game(["<img src=x>", "{0}"], 1)
    assert "<img" not in state.picture(0)
    assert state.describe("make small").startswith("<img src=x> takes")
