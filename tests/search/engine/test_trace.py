"""A trace tells the truth about the search that made it."""

from itertools import product
from math import inf, log, sqrt

import pytest

import triadlib as tl
from tests.search.games import TEXTBOOK, Maze, Sticks, plain
from triadlib.games import classics
from triadlib.search.engine import recorders, trace


def test_the_textbook_trace_as_a_table():
    frame = tl.alphabeta(TEXTBOOK, trace=True).trace
    assert list(frame.columns) == ["path", "event", "alpha", "beta", "value", "bound"]
    assert list(frame[frame.event == "leaf"].value) == [3, 12, 8, 2, 14, 5, 2]
    assert frame[frame.event == "cut"].values.tolist() == [[("1",), "cut", 3, 2, 2, "≤"]]
    returns = frame[frame.event == "return"]
    assert returns[["value", "bound"]].values.tolist() == [[3, "="], [2, "≤"], [2, "="], [3, "="]]
    assert frame.iloc[0].tolist() == [(), "enter", -inf, inf, None, ""]
    assert tl.alphabeta(TEXTBOOK).trace is None


def test_alpha_beta_is_fail_soft():
    frame = tl.alphabeta(tl.TreeGame([[5], [1, 9]]), trace=True).trace
    assert list(frame[frame.event == "return"].value) == [5, 1, 5]  # fail-hard returns 5, 5, 5


@pytest.mark.parametrize(
    ("search", "options"),
    [(tl.minimax, {}), (tl.alphabeta, {}), (tl.alphabeta, {"prune_ties": False, "order": True})],
)
def test_every_bound_in_a_trace_is_true(search, options):
    kinds = set()
    for seed, depth, table in product(range(30), (3, None), (False, True)):
        result = search(Maze(seed), depth, table=table, trace=True, **options)
        assert result == search(Maze(seed), depth, table=table, **options)
        record, truths = result._trace, {}
        for step, event in enumerate(record.events):
            kinds.add(event.kind)
            assert record.latest(event.node, step) is event and event.node.born <= step
            assert event.bound or event.kind in ("enter", "update", "weigh")
            if event.bound:
                key = (event.node.state, event.depth)
                truth = truths[key] = truths.get(key) or plain(*key)[0]
                gap = truth[0] - event.value[0]
                assert {"=": gap == 0, "≥": gap >= 0, "≤": gap <= 0}[event.bound]
            if event.kind == "weigh":
                assert event.value[0] == sum(p * value[0] for p, value in event.terms)
                assert event.terms[-1][0] == event.child.odds
            if event.kind == "table":
                assert event.source.state == event.node.state
        assert [record.path(node) for node in record.nodes if node.pruned] == result.pruned
        assert sum(not node.pruned for node in record.nodes) == result.nodes
        node, line = record.nodes[0], ()
        while node := record.latest(node, len(record.events)).best:
            line += (node.move,)
        assert line == (result.line[: len(line)] if table else result.line)
    assert kinds >= {"enter", "leaf", "estimate", "table", "update", "weigh", "return"}


def test_each_pass_has_its_own_tree_and_an_unfinished_one_is_dropped():
    result = tl.alphabeta(classics.connect_four(), seconds=60, limit=300, trace=True)
    record = result._trace
    assert [record.events[step].depth for step in record.passes] == [1, 2, 3]
    assert record.events[-1].value == result.value
    assert record.root(len(record.events) - 1) is record.events[-1].node is not record.root(0)
    assert all(record.events[step].kind == "cut" for step in record.cuts)
    assert len(result.trace) == len(record.events) > record.nodes[-1].born


def test_mcts_shows_its_four_phases_and_both_terms_of_ucb():
    result = tl.mcts(Sticks(9), 60, trace=True, exploration=2)
    assert result == tl.mcts(Sticks(9), 60, exploration=2)
    assert list(result.trace.event[:3]) == ["expand", "rollout", "backup"]
    record = result._trace
    selects = [(step, e) for step, e in enumerate(record.events) if e.kind == "select"]
    assert len(selects) > 60
    for step, event in selects:
        total = sum(candidate.visits for candidate in event.candidates)
        below = {child.move: record.tally(child, step) for child in event.node.children}
        for move, visits, mean, bonus in event.candidates:
            assert visits == below[move][0]
            assert mean == pytest.approx(below[move][1][event.state.to_move])
            assert bonus == pytest.approx(2 * event.spread * sqrt(log(total) / visits))
        ucb = {c.move: c.mean + c.bonus for c in event.candidates}
        assert ucb[event.child.move] == max(ucb.values())
    for event in record.events:
        if event.kind == "rollout":
            assert event.state.play(*event.moves).payoffs() == event.value


@pytest.mark.parametrize("game", [classics.pig(10), classics.leduc_poker().play()])
def test_mcts_traces_chance(game):
    record = tl.mcts(game, 200, trace=True)._trace
    rolls = [event for event in record.events if event.kind == "roll"]
    assert rolls and all(e.child.odds == e.state.odds()[e.child.move] for e in rolls)
    assert record.tally(record.nodes[0], len(record.events))[0] == 200


@pytest.mark.parametrize("search", [tl.minimax, tl.alphabeta, tl.mcts])
def test_a_trace_has_a_limit(search, monkeypatch):
    monkeypatch.setattr(trace, "MOST_EVENTS", 500)
    monkeypatch.setattr(recorders, "MOST_EVENTS", 500)
    with pytest.raises(tl.TooLarge, match="leave out trace=True"):
        search(classics.tic_tac_toe(), trace=True)
    assert len(search(classics.tic_tac_toe(), seconds=60, trace=True).trace) <= 500


def test_a_rollout_is_called_random_only_when_it_is():
    def shown(**options):
        result = tl.mcts(Sticks(500), 1, trace=True, estimate=lambda state: (0, 0), **options)
        return tl.explore(result, step=1)._html

    assert "6 random moves" in shown(rollout=6)
    assert "16 moves with each player doing what looks best" in shown()
