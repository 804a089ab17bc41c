"""Numbers past the floats, and input that would never be read to its end."""

import itertools
from fractions import Fraction

import numpy as np
import pytest

import triadlib as tl
from triadlib.core.words import quoted
from triadlib.games import cove, macao
from triadlib.payments import Bill, Source
from triadlib.treegame import nodes

HUGE = 10**400
TREE = tl.TreeGame([[HUGE, 2], [3, -HUGE]])
SMALL = tl.textbook.entry_deterrence()
HALVES = {key: dict.fromkeys(mix, 0.5) for key, mix in tl.policies.uniform(TREE).items()}
BOTS = {"one": tl.bots.random, "other": tl.bots.random}


def doubled(times):
    tree = 0
    for _ in range(times):
        tree = [tree, tree]
    return tree


def test_the_exact_tools_take_a_huge_payoff():
    assert tl.minimax(TREE).value == (2, -2)
    assert tl.policies.expected_payoffs(TREE, tl.policies.uniform(TREE))[0] == Fraction(5, 4)
    tied = tl.textbook.auction([HUGE + 1], bids=[0]).play(f"Ann {HUGE + 1}", f"Bob {HUGE + 1}")
    assert tied.play(0, 0).payoffs()[0] == Fraction(HUGE + 1, 2)


@pytest.mark.parametrize(
    "call",
    [
        lambda: tl.mcts(TREE, 20),
        lambda: tl.evaluate(TREE),
        lambda: tl.game_tree(TREE, plain=True),
        lambda: tl.explore(tl.minimax(TREE, trace=True)),
        lambda: tl.policies.expected_payoffs(TREE, HALVES),
        lambda: tl.policies.exploitability(TREE, HALVES),
        lambda: tl.policies.best_response(TREE, HALVES, 0),
        lambda: tl.tournament(TREE, BOTS, 8, workers=1),
    ],
)
def test_the_tools_that_need_floats_say_so(call):
    with pytest.raises(tl.TooLarge, match="works in floats"):
        call()


@pytest.mark.parametrize(
    "call",
    [
        lambda: tl.mcts(SMALL, exploration=HUGE),
        lambda: tl.minimax(SMALL, seconds=HUGE),
        lambda: tl.cfr(tl.TreeGame([1, 2]), HUGE),
        lambda: tl.tournament(SMALL, BOTS, HUGE),
        lambda: tl.matrices.travellers_dilemma(highest=HUGE),
        lambda: tl.MatrixGame([[10**5000]]).to_latex(),
        lambda: tl.MatrixGame([[1]], strategies=itertools.count()),
        lambda: tl.matrices.chicken().expected_payoffs(itertools.count(), 0),
        lambda: macao.new_game(itertools.count()),
        lambda: cove.new_game(itertools.count()),
        lambda: Bill(itertools.repeat("ore"), []),
        lambda: Bill("ore", itertools.repeat(Source("mine", "ore"))),
    ],
)
def test_a_huge_or_endless_argument_is_refused(call):
    with pytest.raises(tl.TooLarge):
        call()


@pytest.mark.parametrize(
    "make",
    [
        lambda: doubled(20),
        lambda: {"a": 1, "b": tl.node(1, doubled(100))},
        lambda: np.broadcast_to(0, (10**5, 10**5)),
    ],
)
def test_a_tree_of_shared_parts_is_refused_before_any_node_is_made(make, monkeypatch):
    monkeypatch.delattr(nodes, "TypedNode")
    with pytest.raises(tl.TooLarge, match="1,000,000 nodes"):
        tl.TreeGame(make())


def test_the_count_of_nodes_is_exact(monkeypatch):
    monkeypatch.setattr(nodes, "MOST_NODES", 15)
    assert tl.minimax(tl.TreeGame(doubled(3))).nodes == 15
    with pytest.raises(tl.TooLarge):
        tl.TreeGame([doubled(3)])


def test_a_message_quotes_only_the_start_of_shared_lists():
    with pytest.raises(tl.GameError, match=r"column 2: \[\[\[.*… is not a finite number"):
        tl.MatrixGame([[1, doubled(100)]])
    for value in [(), (1,), [1, (2, "a")], {"a": [], 2: {3: None}}, "it's"]:
        assert quoted(value) == repr(value)
    assert quoted(list(range(99))) == repr(list(range(99)))[:79] + "…"
    assert quoted(10**5000) == "1.00e+5000"
