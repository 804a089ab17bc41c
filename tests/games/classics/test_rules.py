"""Tic-tac-toe's counts are OpenSpiel's (get_all_histories_test.cc) and Bottomley's (2001)."""

from collections import Counter, defaultdict
from functools import cache, reduce
from itertools import product
from operator import xor
from random import Random

import pyspiel
import pytest

import triadlib as tl
from tests.games.classics.trees import playout, value, walk
from triadlib.games import classics
from triadlib.games.classics.rules.connect_four import open_lines_score, stacks


def test_tic_tac_toe_has_the_published_nodes_positions_and_games():
    ways, positions, nodes = Counter([classics.tic_tac_toe()]), [], 0
    results, lengths = Counter(), Counter()
    for length in range(10):
        positions += ways
        nodes += ways.total()
        following = Counter()
        for state, count in ways.items():
            for move in state.moves():
                following[state.after(move)] += count
            if state.is_over:
                results[state.payoffs()] += count
                lengths[length] += count
        ways = following
    assert (nodes, nodes - results.total()) == (549_946, 294_778)
    assert (len(positions), sum(not state.is_over for state in positions)) == (5478, 4520)
    assert results == {(1, -1): 131_184, (-1, 1): 77_904, (0, 0): 46_080}
    assert lengths == {5: 1440, 6: 5328, 7: 47_952, 8: 72_576, 9: 127_872}
    assert Counter(s.payoffs()[0] for s in positions if s.is_over) == {1: 626, -1: 316, 0: 16}
    assert value(classics.tic_tac_toe()) == (0, 0)


def test_tic_tac_toe_has_the_published_counts_up_to_symmetry():
    def shape(state):
        board, forms = state.board, []
        for _ in range(4):
            board = "".join(board[i] for i in (6, 3, 0, 7, 4, 1, 8, 5, 2))
            forms += [board, board[6:] + board[3:6] + board[:3]]
        return min(forms)

    ends = {}

    @cache
    def games(state):
        if state.is_over:
            ends[shape(state)] = state.payoffs()[0]
            return 1
        return sum(map(games, {shape(s): s for s in map(state.after, state.moves())}.values()))

    assert games(classics.tic_tac_toe()) == 26_830
    assert Counter(ends.values()) == {1: 91, -1: 44, 0: 3}


def test_connect_four_agrees_with_openspiel():
    game, rng, results = pyspiel.load_game("connect_four"), Random(0), set()
    for _ in range(1500):
        ours, theirs = classics.connect_four(), game.new_initial_state()
        while not theirs.is_terminal():
            assert [column - 1 for column in ours.moves()] == theirs.legal_actions()
            column = rng.choice(ours.moves())
            ours = ours.after(column)
            theirs.apply_action(column - 1)
        assert ours.is_over
        assert list(ours.payoffs()) == theirs.returns()
        results.add(ours.payoffs())
    assert results == {(1, -1), (-1, 1), (0, 0)}


def test_connect_four_counts_open_lines_as_a_plain_loop_does():
    for state in playout(classics.connect_four(), Random(3)):
        grid = {(x, y): d for x, s in enumerate(stacks(state)) for y, d in enumerate(s.ljust(6))}
        lines = [
            [grid.get((x + n * dx, y + n * dy)) for n in range(4)]
            for (x, y), (dx, dy) in product(grid, ((0, 1), (1, 0), (1, 1), (1, -1)))
        ]
        if not state.is_over:
            expected = sum(line.count("B") ** 2 for line in lines if set(line) <= {"B", " "})
            assert open_lines_score(*state.discs) == expected
            assert -1 < state.estimate()[0] == -state.estimate()[1] < 1
    start = classics.connect_four()
    assert max(start.moves(), key=lambda column: start.after(column).estimate()[0]) == 4


def test_nim_obeys_boutons_theorem():
    for heaps in product(range(5), repeat=3):
        assert value(classics.nim(*heaps)) == ((1, -1) if reduce(xor, heaps) else (-1, 1))
    assert classics.nim(3, 4, 5).play("take 2 from 1").heaps == (1, 4, 5)


def pig_by_its_equations(goal):
    """The mover's chance of winning, by their score, the other's, and the points at stake."""
    p = defaultdict(lambda: 1.0)
    for _, i, j in product(range(60), range(goal), range(goal)):
        for k in reversed(range(goal - i)):
            roll = (1 - p[j, i, 0] + sum(p[i, j, k + face] for face in range(2, 7))) / 6
            p[i, j, k] = max(roll, 1 - p[j, i + k, 0])
    return p[0, 0, 0]


@pytest.mark.parametrize("goal", [2, 10])
def test_pig_has_the_winning_chances_of_its_equations(goal):
    chance = 6 / 7 if goal == 2 else pig_by_its_equations(goal)  # p = 5/6 + (1 - p)/6
    start = classics.pig(goal)
    children, waiting = {}, [start]
    while waiting:
        if (state := waiting.pop()) not in children:
            children[state] = list(map(state.after, state.moves()))
            waiting += children[state]
    number = {state: n for n, state in enumerate(children)}
    wins = [float(state.is_over and state.payoffs()[0] == 1) for state in children]
    rule = {0: max, 1: min, tl.CHANCE: lambda chances: sum(chances) / 6}
    steps = [(number[s], rule[s.to_move], [number[c] for c in cs]) for s, cs in children.items()]
    for _ in range(100):
        for n, combine, below in steps:
            if below:
                wins[n] = combine([wins[c] for c in below])
    assert wins[0] == pytest.approx(chance, abs=1e-6)


def test_pigs_estimate_rolls_on_a_small_stake_and_holds_a_large_one():
    def best(state):
        rolled = state.after("roll")
        mean = sum(rolled.after(face).estimate()[0] for face in rolled.moves()) / 6
        return "roll" if mean > state.after("hold").estimate()[0] else "hold"

    assert best(classics.pig().play("roll", 6)) == "roll"
    assert best(classics.pig().play(*["roll", 6] * 2)) == "roll"
    assert best(classics.pig().play(*["roll", 6] * 5)) == "hold"


@pytest.mark.parametrize("n", [1, 2, 5, 6])
def test_in_the_centipede_everyone_takes_though_all_gain_by_passing(n):
    states = list(walk(classics.centipede(n)))
    assert len(states) == 2 * n + 1
    for state in states:
        if not state.is_over:
            me = state.to_move
            assert value(state.after("take"))[me] > value(state.after("pass"))[me]
    assert classics.centipede(n).play("take").payoffs() == (2, 0)
    assert sorted(classics.centipede(n).play(*["pass"] * n).payoffs()) == [n, n + 2]


def test_a_random_tree_is_uniform_and_depends_on_its_seed_alone():
    def leaves(seed):
        return [s.payoffs() for s in walk(classics.random_tree(3, 4, seed)) if s.is_over]

    assert len(leaves(1)) == 81
    assert leaves(1) == leaves(1) != leaves(2)
    assert classics.random_tree(3, 3, 0).play(1, 1, 2).payoffs() == (
        8,
        -8,
    )  # saved matches rely on it
    assert classics.random_tree(40, 60, 0).play(*[39] * 60).is_over


def test_illegal_moves_get_reasons():
    with pytest.raises(tl.IllegalMove, match="Square 5 is taken"):
        classics.tic_tac_toe().play(5, 5)
    with pytest.raises(tl.IllegalMove, match="Column 1 is full"):
        classics.connect_four().play(*[1] * 7)


@pytest.mark.parametrize(
    ("name", "arguments", "words"),
    [
        ("nim", ([3, 4, 5],), r"as in nim\(3, 4, 5\)"),
        ("nim", (-1,), "0 or more"),
        ("nim", (10**9,), "at most 10,000"),
        ("pig", (0,), "goal must be"),
        ("centipede", (2.5,), "n must be"),
        ("random_tree", (0, 3), "branching must be"),
        ("random_tree", (10**9, 3), "at most 10,000"),
    ],
)
def test_bad_sizes_are_refused(name, arguments, words):
    with pytest.raises(ValueError, match=words):
        getattr(classics, name)(*arguments)


@pytest.mark.parametrize(("game", "moves"), [(classics.tic_tac_toe, 9), (classics.connect_four, 7)])
def test_a_caller_may_change_its_list_of_moves(game, moves):
    game().moves().clear()
    assert game().moves() == list(range(1, moves + 1))
