from functools import cache
from random import Random

import pytest

import triadlib as tl
from tests.search.games import Maze, plain
from triadlib.games import classics, macao


@cache
def outcome(state):
    """By brute force: the first player's payoff, and the moves until the end, under best play."""
    if state.is_over:
        return state.payoffs(), 0
    payoffs, length = outcome(state.after(best_moves(state)[0]))
    return payoffs, length + 1


@cache
def best_moves(state):
    def merit(move):
        payoffs, length = outcome(state.after(move))
        mine, theirs = payoffs[state.to_move], payoffs[1 - state.to_move]
        return mine, -length if mine > theirs else length if mine < theirs else 0

    best = max(map(merit, state.moves()))
    return [move for move in state.moves() if merit(move) == best]


def turns(start, count):
    states = [state for _, state in tl.game_tree(start, merge=True).nodes(data="state")]
    states = [state for state in states if not state.is_over]
    return Random(0).sample(states, min(count, len(states)))


OPTIONS = [{}, {"table": True}, {"order": True}, {"table": True, "order": True, "seconds": 600}]


@pytest.mark.parametrize("options", OPTIONS, ids=str)
def test_the_bot_wins_at_once_and_blocks(options):
    four = classics.connect_four().play(4, 4, 5, 5, 3, 3)
    noughts = classics.tic_tac_toe().play(9, 6, 8)
    bot = tl.bots.alphabeta(4, **options)
    assert bot(four, Random(0)) in (2, 6)
    assert bot(noughts, Random(0)) == 7
    assert (tl.alphabeta(four, 4).move, tl.alphabeta(noughts, 4).move) == (1, 1)


@pytest.mark.parametrize("options", OPTIONS, ids=str)
def test_it_wins_soonest_and_loses_latest(options):
    bot = tl.bots.alphabeta(40, **options)
    for state in turns(classics.tic_tac_toe(), 300) + turns(classics.nim(2, 3, 3), 100):
        assert bot(state, Random(0)) in best_moves(state)


def test_so_it_does_in_macaos_puzzles():
    bot, hurried = tl.bots.alphabeta(40, table=True), 0
    for puzzle in macao.puzzles()[:4]:
        assert bot(puzzle.state, Random(0)) == puzzle.answer
        for state in turns(puzzle.state, 40):
            assert bot(state, Random(0)) in best_moves(state)
            hurried += tl.alphabeta(state, table=True).move not in best_moves(state)
    assert hurried


@pytest.mark.parametrize("options", OPTIONS, ids=str)
def test_it_gives_up_no_value_with_chance_estimates_and_extra_turns(options):
    for seed in range(100):
        game, depth = Maze(seed), 1 + seed % 5
        if game.to_move != tl.CHANCE:
            move = tl.bots.alphabeta(depth, **options)(game, Random(0))
            assert plain(game.after(move), depth - 1)[0] == plain(game, depth)[0]


def test_a_limit_that_the_plain_search_keeps_is_enough():
    game = classics.nim(2, 3, 4)
    found = tl.alphabeta(game, 9)
    assert tl.bots.alphabeta(9, limit=found.nodes)(game, Random(0)) == found.move
    with pytest.raises(tl.TooLarge, match="limit of 10 "):
        tl.bots.alphabeta(9, limit=10)(game, Random(0))
