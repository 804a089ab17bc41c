from dataclasses import dataclass

import pytest

import triadlib as tl
from triadlib.core.tree_size import ASK_AT, is_too_large
from triadlib.games import classics

SAMPLE, COUNT = ASK_AT


@pytest.mark.parametrize(
    ("depth", "nodes"), [(float("inf"), 549_946), (3, 1 + 9 + 9 * 8 + 9 * 8 * 7)]
)
def test_the_count_is_exact(depth, nodes):
    game = classics.tic_tac_toe()
    assert is_too_large(game, nodes - 1, COUNT, depth)
    assert not is_too_large(game, nodes, COUNT, depth)


def test_a_sample_refuses_only_what_is_far_too_large():
    game = classics.random_tree(branching=10, depth=9)
    assert is_too_large(game, 10**7, SAMPLE)
    assert not is_too_large(game, 10**8, SAMPLE)
    assert not is_too_large(game, 10**7, SAMPLE, depth=6)


def test_outcomes_that_cannot_happen_are_not_counted():
    @dataclass(frozen=True)
    class Loaded(tl.State):
        rolls: int = 20
        players, to_move = ("Ann",), tl.CHANCE

        def moves(self):
            return range(6 if self.rolls else 0)

        def odds(self):
            return {face: int(face == 5) for face in self.moves()}

        def after(self, move):
            return Loaded(self.rolls - 1)

    assert not is_too_large(Loaded(), 21, COUNT)
    assert is_too_large(Loaded(), 20, COUNT)
