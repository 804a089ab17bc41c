import pickle
from functools import cache

import pytest

import triadlib as tl
from triadlib.games import macao

PUZZLES = macao.puzzles()
each_puzzle = pytest.mark.parametrize("puzzle", PUZZLES, ids=lambda puzzle: puzzle.title)


@cache
def can_force(state, player, last_round):
    """Whether the player wins outright by that round, whatever the other does."""
    if state.is_over:
        return state.payoffs()[player] == 1
    if state.round > last_round:
        return False
    results = (can_force(state.after(move), player, last_round) for move in state.moves()[::-1])
    return any(results) if state.to_move == player else all(results)


@each_puzzle
def test_search_proves_that_the_answer_wins_and_every_other_move_loses(puzzle):
    state = puzzle.state
    results = {move: tl.alphabeta(state.after(move), table=True) for move in state.moves()}
    assert all(result.exact for result in results.values())
    worth = {move: result.value[state.to_move] for move, result in results.items()}
    assert worth == {move: int(move == puzzle.answer) for move in state.moves()}
    assert (worth[puzzle.answer], worth[puzzle.tempting]) == (1, 0)
    assert len(worth) >= 6


@each_puzzle
def test_a_plain_recursion_agrees_under_the_usual_rules_with_no_early_last_round(puzzle):
    state = macao.position(**macao.to_dict(puzzle.state) | {"rules": None})
    me, last = state.to_move, puzzle.state.rules.max_rounds
    for move in state.moves():
        assert can_force(state.after(move), me if move == puzzle.answer else 1 - me, last), move


@each_puzzle
def test_the_tempting_move_earns_at_least_as_many_coins_at_once(puzzle):
    state = puzzle.state
    tempting, answer = (state.play(move).scores() for move in (puzzle.tempting, puzzle.answer))
    assert tempting[state.to_move] >= answer[state.to_move]


def test_the_puzzles_never_need_fewer_turns_as_they_go_on():
    def turns(puzzle):
        state = puzzle.state
        return next(n for n in (1, 2, 3) if can_force(state, state.to_move, state.round + n - 1))

    assert list(map(turns, PUZZLES)) == [1, 1, 1, 1, 2, 2, 2, 2, 2, 3]


def test_a_puzzle_is_a_plain_record_that_shows_no_answer():
    puzzle = PUZZLES[0]
    assert pickle.loads(pickle.dumps(puzzle)) == puzzle
    assert repr(puzzle) == "<Puzzle: Ending in time>"
    assert puzzle.question in puzzle._repr_html_()
    assert puzzle.explanation[:30] not in puzzle._repr_html_()
