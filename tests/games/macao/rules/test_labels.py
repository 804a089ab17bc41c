from dataclasses import replace

import pytest

import triadlib as tl
from tests.games.macao.helpers import at, random_game
from triadlib.games import macao
from triadlib.games.macao.rules.deck import Deck


def labels(state):
    return [state.label(move) for move in state.moves()]


def own_deck():
    """Ids that say nothing, twins in role and resource, and businesses with awkward names."""
    cards = list(macao.new_game().deck)
    names = {"casino": "the-den", "harbour": "den", "bank": "<b>", "arsenal": "singer"}
    renamed = [
        replace(card, id=names.get(card.id, card.id) if card.role == "Business" else f"c{n}")
        for n, card in enumerate(cards)
    ]
    twins = [replace(card, id=f"{card.id}b") for card in renamed if card.role == "Singer"]
    return Deck(renamed + twins)


def test_a_label_says_only_what_tells_the_moves_apart():
    stacks = [["politician-cash"], ["politician-cash"], ["singer-jade"], ["singer-dice"]]
    state = at("croupier-jade sailor-cash widow", "singer-cash", stacks=stacks)
    assert labels(state) == [
        "take the Politician from stack 1",
        "take the Politician from stack 2",
        "take the Singer (jade)",
        "take the Singer (dice)",
        "recruit the Croupier with Sailor",
        "recruit the Croupier with Widow",
    ]
    assert "recruit the Croupier" in labels(at("croupier-jade widow", "singer-cash"))
    assert at(stacks=[["politician-cash"]]).label("Take 1") == "take the Politician"
    assert labels(at(stacks=[])) == ["pass"]


def test_businesses_discards_and_reveals():
    state = at("widow " * 3 + "singer-cash singer-dice", centre="black-market")
    assert "open the Black Market" in labels(state)
    assert "discard the Widow" in labels(state.play("take 1"))
    chance = at(stacks=[["widow", "?"]]).play("take 1")
    assert chance.label("reveal singer-jade") == "Singer (jade)"
    assert chance.label("reveal widow") == "Widow"


def test_an_illegal_move_has_no_label():
    with pytest.raises(tl.IllegalMove, match="empty"):
        at(stacks=[["widow"]]).label("take 2")


@pytest.mark.parametrize("deck", [None, own_deck()])
def test_labels_differ_and_name_the_card_under_any_rules(deck):
    lengths = []
    for seed in range(0, 96, 7):
        for state in random_game(seed, deck):
            found = labels(state)
            assert len(set(found)) == len(found)
            lengths += map(len, found)
            for move, label in zip(state.moves(), found, strict=True):
                assert "the The" not in label
                if move.startswith("take"):
                    card = state.deck[state.stacks[int(move[-1]) - 1][0]]
                    assert card.role in label or card.id in label
    assert sum(length <= 32 for length in lengths) > 0.9 * len(lengths)
