"""The counts are those of OpenSpiel's integration_tests/api_test.py."""

from collections import Counter, defaultdict
from random import Random

import pyspiel
import pytest

import triadlib as tl
from tests.games.classics.trees import playout, walk
from triadlib.games import classics

NAMES = ["kuhn_poker", "leduc_poker"]


@pytest.mark.parametrize(
    ("name", "nodes", "sets"),
    [("kuhn_poker", (4, 24, 30), 12), ("leduc_poker", (157, 3780, 5520), 936)],
)
def test_the_published_nodes_and_information_sets(name, nodes, sets):
    states = list(walk(getattr(classics, name)()))
    kinds = Counter(2 if s.is_over else int(s.to_move != tl.CHANCE) for s in states)
    assert (kinds[0], kinds[1], kinds[2]) == nodes
    views = {s.view(s.to_move) for s in states if not s.is_over and s.to_move != tl.CHANCE}
    assert len(views) == sets
    assert len({view.replace("♥", "♠") for view in views}) == {12: 12, 936: 288}[sets]


@pytest.mark.parametrize("name", NAMES)
def test_every_node_agrees_with_openspiel(name):
    waiting = [(getattr(classics, name)(), pyspiel.load_game(name).new_initial_state())]
    pairs = set()
    while waiting:
        ours, theirs = waiting.pop()
        assert ours.is_over == theirs.is_terminal()
        if ours.is_over:
            assert list(ours.payoffs()) == theirs.returns()
        elif theirs.is_chance_node():
            assert ours.to_move == tl.CHANCE
            assert list(ours.odds().values()) == pytest.approx(
                [p for _, p in theirs.chance_outcomes()]
            )
        else:
            assert ours.to_move == theirs.current_player()
            pairs.add((ours.view(ours.to_move), theirs.information_state_string()))
            if name == "leduc_poker":
                names = [theirs.action_to_string(a).lower() for a in theirs.legal_actions()]
                assert list(ours.moves()) == names
        for move, action in zip(ours.moves(), theirs.legal_actions(), strict=True):
            waiting.append((ours.after(move), theirs.child(action)))
    assert len(pairs) == len({a for a, _ in pairs}) == len({b for _, b in pairs})


@pytest.mark.parametrize("name", NAMES)
def test_all_that_a_player_is_shown_or_dealt_again_depends_on_the_view_alone(name):
    rng, shown = Random(0), defaultdict(set)
    for _ in range(150):
        for state in playout(getattr(classics, name)(), rng):
            for player in (0, 1):
                twin = state.resample(player, Random(1))
                assert twin.view(player) == state.view(player)
                assert len(set(twin.cards)) == len(twin.cards)
                shown[player, state.view(player)].add((twin, state.picture(player)))
    assert {len(ways) for ways in shown.values()} == {1}


def test_resampling_deals_every_unseen_card_evenly():
    state, rng = classics.leduc_poker().play("Ks", "Jh", "bet", "call", "Qh"), Random(0)
    dealt = Counter(state.resample(0, rng).cards[1] for _ in range(2000))
    assert set(dealt) == {"J♠", "J♥", "Q♠", "K♥"}
    assert min(dealt.values()) > 430


def test_a_showdown_reveals_and_a_fold_does_not():
    kuhn = classics.kuhn_poker().play("K", "J", "bet")
    leduc = classics.leduc_poker().play("Ks", "Jh", "check", "check", "Qh", "bet")
    for state, card in ((kuhn, ">K<"), (leduc, ">K♠<")):
        assert card in state.picture(None)
        assert card in state.picture(0)
        assert card not in state.picture(1)
        assert card not in state.play("fold").picture(1)
        assert card in state.play("call").picture(1)
    assert kuhn.view(1) == "J bet"
    assert leduc.view(1) == "J♥ call call | Q♥ raise"


def test_the_log_names_a_card_only_to_whoever_may_see_it():
    for start, card in ((classics.kuhn_poker(), "K"), (classics.leduc_poker(), "K♠")):
        words = [start.describe(card, viewer) for viewer in (None, 0, 1)]
        assert words == [f"{card} to Ann", f"{card} to Ann", "a card to Ann"]
    assert start.play("Ks", "Jh", "call", "call").describe("Q♥", 1) == "Q♥ to the table"


def test_nobody_checks_when_facing_a_bet():
    with pytest.raises(tl.IllegalMove, match="'fold', 'call' and 'raise'"):
        classics.leduc_poker().play("Ks", "Jh", "bet", "check")
