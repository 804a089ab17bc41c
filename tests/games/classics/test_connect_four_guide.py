"""The evaluation function that guides `tl.evaluate` in Connect Four."""

from itertools import product
from random import Random

import pytest

import triadlib as tl
from triadlib.games import classics
from triadlib.games.classics import connect_four_guide as guide
from triadlib.games.classics.rules.connect_four import BOARD, bit, has_four

START = classics.connect_four()
LINES = [
    sum(bit(column + n * across, row + n * up) for n in range(4))
    for column, row in product(range(1, 8), range(1, 7))
    for across, up in ((0, 1), (1, 0), (1, 1), (1, -1))
    if column + 3 * across <= 7 and 1 <= row + 3 * up <= 6
]


def games(count):
    """Random play that takes no win unless it must, so that the boards fill up."""
    for seed in range(count):
        rng, state, moves = Random(seed), START, []
        while not state.is_over:
            yield state, tuple(moves)
            slow = [move for move in state.moves() if not state.after(move).is_over]
            moves.append(rng.choice(slow or state.moves()))
            state = state.after(moves[-1])


def test_the_bit_tricks_agree_with_a_walk_over_all_69_lines():
    assert len(LINES) == 69
    cells = [bit(column, row) for column, row in product(range(1, 8), range(1, 7))]
    for state, _ in games(20):
        blue, red = state.discs
        empty = BOARD & ~(blue | red)
        held = [(line, (line & blue).bit_count()) for line in LINES if not line & red]
        twos = [line for line, count in held if count >= 2]
        assert guide.lines(blue, empty, guide.ODD) == (
            sum(cell for cell in cells if cell & empty and has_four(blue | cell)),
            sum(cell for cell in cells if any(cell & empty & line for line in twos)),
            sum(count >= 1 for _, count in held),
            len(twos),
            sum(not line & empty & guide.EVEN for line in twos),
        )


def test_an_estimate_is_short_of_a_win_and_the_same_in_a_mirror():
    for state, moves in games(10):
        blue, red = guide.estimate(state)
        assert -1 < blue == -red < 1
        assert guide.estimate(START.play(*[8 - move for move in moves])) == (blue, red)


def test_a_win_that_the_estimate_takes_for_forced_is_so():
    late = [state for state, moves in games(40) if len(moves) >= 30]
    sure = [state for state in late if guide.quiet(*state.discs, state.to_move)[0]]
    assert len(sure) > 20
    for state in sure:
        assert tl.alphabeta(state).value[0] == round(guide.estimate(state)[0])


@pytest.mark.parametrize(
    ("moves", "best"), [((), {4}), ((4, 4, 5, 5, 3, 3), {2, 6}), ((4, 4, 5), {3, 6})]
)
def test_the_expert_takes_the_centre_wins_at_once_and_stops_an_open_three(moves, best):
    assert tl.bots.expert()(START.play(*moves), Random(0)) in best


def test_a_value_is_exact_only_if_a_full_search_agrees():
    proved = 0
    for state in [state for state, moves in games(30) if len(moves) == 28]:
        for move, row in tl.evaluate(state, 0.2).query("exact").iterrows():
            after = state.play(move)
            value = after.payoffs() if after.is_over else tl.alphabeta(after, table=True).value
            assert row["value"] == value[state.to_move]
            proved += 1
    assert proved > 50


def test_a_move_is_labelled_as_a_column():
    assert START.label(4) == "column 4"
