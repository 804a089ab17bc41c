import subprocess
import sys
from dataclasses import dataclass

import pytest

import triadlib as tl
from tests.core.games import Sticks
from triadlib.games import classics, macao


def played(start, bots=tl.bots.random, seed=3):
    match = tl.Match(start, seed)
    assert match.play_out(bots) is None
    return match


@pytest.mark.parametrize("start", [classics.leduc_poker(), classics.pig(15), macao.new_game(3, 1)])
def test_the_frame_and_the_states_are_those_of_a_replay(start):
    match = played(start)
    match.undo()
    frame, state, turns = match.to_frame(), match.start, []
    assert state is start
    assert list(frame["move"]) == match.history
    for row in frame.itertuples():
        move = state.parse(row.move)
        assert row.label == state.label(move)
        if state.to_move == tl.CHANCE:
            assert (row.player, row.probability) == ("Chance", float(state.odds()[move]))
        else:
            assert row.player == state.players[state.to_move]
            turns.append(state)
        assert row.turn == len(turns)
        state = state.after(move)
    assert match.states() == [*turns, match.state]
    assert frame["probability"].isna().sum() == len(turns)


def test_a_new_match_has_one_state_and_no_rows():
    match = tl.Match(Sticks())
    assert match.states() == [Sticks()]
    assert match.to_frame().shape == (0, 5)


def test_a_match_loads_no_pandas_until_a_frame_is_wanted():
    code = "import sys, triadlib.core.match; assert 'pandas' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("start", [classics.leduc_poker(), macao.new_game(2, 5)])
def test_bots_play_the_same_game_as_at_the_table(start):
    from triadlib.widgets.table.model import TableModel

    ann, bob = tl.bots.random, tl.bots.greedy
    table = TableModel(tl.Match(start, 3), {0: ann, 1: bob})
    while not table.match.state.is_over:
        table.act("think")
    for bots in ([ann, bob], (ann, bob), {1: bob, "Ann": ann}):
        assert played(start, bots).history == table.match.history


def test_bots_cannot_peek():
    seen = set()

    def spy(state, rng):
        seen.add(state.cards)
        return "fold"

    for seed in range(20):
        played(classics.kuhn_poker().play("J", "Q", "bet"), spy, seed)
    assert seen == {("J", "Q"), ("K", "Q")}


@pytest.mark.parametrize(
    ("bots", "complaint"),
    [
        ({0: tl.bots.random}, r"no bot for Bob \(seat 1\)"),
        ([tl.bots.random], "2 players, and the list has 1 bot"),
        ({"Bobby": tl.bots.random}, "Did you mean 'Bob'"),
        ({0: tl.bots.random, "Ann": tl.bots.greedy}, "Ann has two bots"),
        (tl.bots.mcts, r"needs its brackets: tl\.bots\.mcts"),
        ([tl.bots.random, tl.bots.alphabeta], "needs its brackets"),
        ("greedy", "such as"),
        ([tl.bots.random, None], "such as"),
        (lambda state, rng: 9, "Ann's bot chose an illegal move. '9' is not a legal move"),
        (lambda state, rng: 1 / 0, "Ann's bot failed. ZeroDivisionError"),
    ],
)
def test_what_is_wrong_with_the_bots_is_said(bots, complaint):
    match = tl.Match(Sticks())
    with pytest.raises(ValueError, match=complaint):
        match.play_out(bots)
    assert match.history == []


@pytest.mark.parametrize("trouble", [KeyboardInterrupt, ValueError])
def test_the_moves_made_are_kept_and_watchers_hear_once(trouble):
    def bot(state, rng):
        if state.left == 3:
            raise trouble
        return 1

    class Watcher:
        def hear(self, match):
            heard.append(match.state.left)

    match, watcher, heard = tl.Match(Sticks()), Watcher(), []
    match._watch(watcher.hear)
    with pytest.raises(trouble):
        match.play_out(bot)
    assert (match.history, heard) == (["1"] * 4, [3])
    match.undo()
    match.redo()
    match.play_out(lambda state, rng: "3")
    assert match.history == ["1", "1", "1", "1", "3"]


def test_a_game_that_never_ends_is_stopped():
    @dataclass(frozen=True)
    class Endless(Sticks):
        def after(self, move):
            return self

    match = tl.Match(Endless())
    with pytest.raises(tl.GameError, match="10,000 moves, so this game may never end"):
        match.play_out(lambda state, rng: 1)
    assert len(match.history) == 10_000
