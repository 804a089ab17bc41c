from itertools import combinations

import pytest

from tests.games.macao.helpers import at, random_game
from triadlib.games import macao
from triadlib.games.macao.rules.paying import is_enough
from triadlib.games.macao.rules.remedies import fewest_takes
from triadlib.search.ways import shortfall


def unpayable(seeds, every):
    for seed in seeds:
        for state in [state for state in random_game(seed) if state.bills()][::every]:
            for action, bill in state.bills().items():
                if not bill.ways():
                    yield state, action.split()[1]


def mends(state, card, taken):
    """Whether any hand that fits, from the cards held and taken, pays by the plain rule."""
    position, triad = state._position, state.triads[state.to_move]
    room = 5 + sum(state.deck[c].role == "Bartender" for c in triad.red) - triad.dead_widows
    hand = [*triad.blue, *taken]
    if card in triad.blue:
        hand.remove(card)
        room -= 1
    kept = {tuple(sorted(cards)) for cards in combinations(hand, min(room, len(hand)))}
    return any(is_enough(position.box, cards, triad.red, card) for cards in kept)


def by_brute_force(state, card):
    left = [each for stack in state.stacks for each in stack]
    left += state._position.unseen if "?" in left else ()
    one_of = {}  # cards that give the same are alike while blue
    gives = [state.deck[each].produces for each in left if each != "?"]
    alike = sorted(one_of.setdefault(state.deck[e].produces, e) for e in left if e != "?")
    choices = {()}
    for count in range(1, min(len(gives), len(state.deck[card].price)) + 1):
        choices = {
            tuple(sorted((*taken, each)))
            for taken in choices
            for each in one_of.values()
            if taken.count(each) < alike.count(each)
        }
        if any(mends(state, card, taken) for taken in choices):
            return count
    return 0


def test_the_takes_are_the_fewest_that_fit_the_hand():
    seen = set()
    for state, card in unpayable(range(0, 96, 7), every=23):
        takes = fewest_takes(state._position, card)
        count = len(takes.cards)
        assert count == by_brute_force(state, card)
        seen.add((count, bool(takes.discards)))
        if not count:
            continue
        tops = {index: stack[0] for index, stack in enumerate(state.stacks) if stack}
        whole = [g for g in combinations(tops, count) if mends(state, card, map(tops.get, g))]
        assert whole == [group for group in takes.in_sight if len(group) == count]
        triad = state.triads[state.to_move]
        hand = [*triad.blue, *takes.cards]
        for each in takes.discards:
            hand.remove(each)
        assert state._position.box.free_places(triad._replace(blue=tuple(hand))) >= 0
        if card in triad.blue:
            hand.remove(card)
        assert is_enough(state._position.box, tuple(hand), triad.red, card)
    assert seen >= {(0, False), (1, False), (1, True), (2, True), (3, False)}


@pytest.mark.parametrize(
    ("state", "action", "sentences"),
    [
        (
            at("croupier-jade singer-jade trader-cash"),
            "recruit croupier-jade",
            [
                "1 take would mend that: a card that gives cash.",
                "Take politician-cash from stack 2.",
                "Turn trader-cash red, if that spends none of the cards needed here.",
            ],
        ),
        (
            at("singer-alcohol trader-jade sailor-jade singer-jade croupier-jade", max_rounds=2),
            "recruit singer-alcohol",
            [
                "2 takes would mend that, and no fewer: cards that give 1 cash and 1 dice.",
                "Take politician-cash from stack 2 and sailor-dice from stack 4.",
                "That overfills the hand (M9), but croupier-jade and sailor-jade can be spared.",
                "But the game ends too soon for that.",
            ],
        ),
        (
            at("croupier-jade", stacks=[["singer-cash", "?"]]),
            "recruit croupier-jade",
            [
                "2 takes would mend that, and no fewer: cards that give 2 cash. "
                "A Widow stands for any.",
                "In sight: singer-cash from stack 1. 1 more must turn up.",
            ],
        ),
        (
            at(dead_widows=1),
            "open casino",
            ["No takes would mend that: it needs 5 blue cards, and Ann has room for 4 (M9)."],
        ),
        (
            at(),
            "open casino",
            ["No takes would mend that: the stacks do not hold what is missing."],
        ),
    ],
)
def test_the_sentences(state, action, sentences):
    first, *rest = shortfall(state, action)
    assert first.startswith("No way to pay") and rest == sentences


def test_what_is_within_reach_is_what_the_rules_allow_next_turn():
    checked = 0
    for seed in range(12):
        for state in random_game(seed):
            for move in [m for m in state.moves() if m.startswith(("recruit", "open"))][:2]:
                after, seat = state.after(move)._position, state.to_move
                box = after.box
                is_last = max(len(t.red) for t in after.triads) >= 7 or not after.centre
                again = type(state)(after._replace(to_move=seat, pending=(), is_over=False))
                bought = {" ".join(m.split()[:2]) for m in again.moves() if m[0] in "ro"}
                is_last = is_last or state.round == box.rules.max_rounds
                assert set(state._within_reach(move)) == (set() if is_last else bought)
                checked += bool(bought)
    assert checked > 100


def test_nothing_can_be_bought_while_a_discard_is_due():
    state = at("croupier-jade widow widow singer-cash singer-dice")
    assert "recruit croupier-jade" in state.bills()
    assert state.play("take 1").bills() == {}
    assert macao.payments(state.play("take 1"), "croupier-jade", values=True).empty


def test_the_keys_of_bills_name_cards():
    state = at("croupier-jade widow sailor-cash", "singer-cash")
    for action, bill in state.bills().items():
        assert macao.bill(state, action).price == bill.price
        assert macao.payments(state, action).equals(macao.payments(state, action.split()[1]))
    with pytest.raises(ValueError, match="no card 'casion', and the nearest is 'casino'"):
        macao.bill(state, "open casion")


def test_values_rank_the_table():
    # Ann needs the Policeman too, and for him she must keep the Widow.
    bob = {"red": ["assassin-jade", "singer-jade"]}
    blue, red = "croupier-jade widow sailor-cash policeman-dice", "singer-cash"
    state = at(blue, red, others=[bob], stacks=[], max_rounds=2)
    table = macao.payments(state, "croupier-jade", values=True)
    assert table[["spent", "within_reach"]].values.tolist() == [
        [("sailor-cash",), ("recruit policeman-dice",)],
        [("widow",), ()],
    ]
    assert list(table["value"]) == pytest.approx([1, 0], abs=0.1)
    assert table["error"].between(0, 0.1).all()
    assert list(table.columns[:-3]) == list(macao.payments(state, "croupier-jade").columns)
