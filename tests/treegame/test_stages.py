from fractions import Fraction
from itertools import product
from random import Random

import numpy as np
import pytest

import triadlib as tl
from tests.games.classics.trees import beer_and_quiche
from triadlib.games import classics

BATTLE = tl.MatrixGame([[3, 0], [0, 1]], [[1, 0], [0, 3]], strategies=["B", "S"])


def cells(game):
    return [table.tolist() for table in game.payoffs]


@pytest.mark.parametrize("shape", [(3,), (1, 2), (2, 3), (2, 3, 2)])
def test_a_matrix_alone_has_itself_as_its_strategic_form(shape):
    tables = np.random.default_rng(0).integers(-9, 9, (len(shape), *shape))
    game = tl.MatrixGame(*tables) if len(shape) > 1 else tl.normal_form(tl.TreeGame([(1,), (2,)]))
    tree = tl.TreeGame(game)
    assert tree.players == game.players
    assert cells(tl.normal_form(tree)) == cells(game)


def test_the_outside_option_has_the_three_equilibria_of_the_book():
    game = tl.TreeGame({"Out": (2, 2), "In": BATTLE})
    assert tl.check_game(game, games=20)
    assert "knows “In”" in game.picture()
    found = str(tl.subgame_perfect(game, mixed=True))
    assert found.count("pays 2, 2") == 2 and found.count("pays 3, 1") == 1
    assert "3/4 B + 1/4 S | 1/4 B + 3/4 S" in found


def test_burning_money_leaves_the_first_player_her_best_outcome():
    """Ben-Porath and Dekel's forward induction needs each stage to have its own sets."""
    burnt = tl.MatrixGame(BATTLE.payoffs[0] - 1, BATTLE.payoffs[1], strategies=["B", "S"])
    form = tl.normal_form(tl.TreeGame({"Keep": BATTLE, "Burn": burnt}))
    assert form.shape == (8, 4)
    left = form.eliminate(weak=True, mixed=False).game
    assert {(a, b) for a, b in zip(*(p.flat for p in left.payoffs), strict=True)} == {(3, 1)}


def test_one_tree_in_two_places_is_two_subgames():
    stage = beer_and_quiche()
    game = tl.TreeGame(tl.node(tl.CHANCE, {"left": stage, "right": stage}))
    assert game.players == stage.players and tl.check_game(game, games=20)
    lines = list(product(["left", "right"], ["strong", "weak"], ["beer", "quiche"]))
    for one, other in product(lines, lines):
        alike = game.play(*one).view(1) == game.play(*other).view(1)
        assert alike == (one[::2] == other[::2])
    assert game.play("left").odds() == stage.odds()
    for side, *line in lines:
        assert game.play(side, *line, "duel").payoffs() == stage.play(*line, "duel").payoffs()


def test_a_stage_keeps_its_movers_and_may_begin_anywhere_in_its_tree():
    entry = tl.TreeGame({"Out": (0, 2), "In": {"Fight": (-1, -1), "Yield": (1, 1)}, "Wait": [0]})
    game = tl.TreeGame({"all": entry, "part": entry.play("In"), "end": entry.play("Out")})
    assert [game.play(move).to_move for move in ("all", "part")] == [0, 1]
    assert game.play("part").moves() == ["Fight", "Yield"]
    assert game.play("end").payoffs() == (0, 2)


def test_a_set_that_an_info_shares_with_a_path_stays_one_set():
    stage = tl.TreeGame({"H": [1, -1], "T": tl.node(1, [-1, 1], info=("H",))})
    game = tl.TreeGame({"go": stage})
    assert game.play("go", "H").view(1) == game.play("go", "T").view(1)


def test_stages_nest_and_are_saved_whole(tmp_path):
    third = tl.MatrixGame([[1 / 3, 0], [0, 1]], [[0, 1], [1, 0]])
    game = tl.TreeGame({"a": tl.TreeGame({"b": third, "c": beer_and_quiche()}), "z": (0, 0)})
    assert game.play("a", "b", "R1", "C1").payoffs() == (Fraction(1, 3), 0)
    match = tl.Match(game)
    match.play("a", "b", "R2")
    match.save(tmp_path / "match.json")
    state = tl.Match.load(tmp_path / "match.json").state
    assert state == match.state
    assert {state.resample(1, Random(seed)) for seed in range(20)} == {
        game.play("a", "b", row) for row in ("R1", "R2")
    }


def test_a_stage_that_does_not_fit_is_refused_with_its_place():
    with pytest.raises(tl.GameError, match="At In: the stage has 2 players, but the game has 3"):
        tl.TreeGame({"Out": (1, 1, 1), "In": BATTLE})
    with pytest.raises(tl.GameError, match="At In: a stage is a MatrixGame or a TreeGame, not"):
        tl.TreeGame({"In": classics.nim(1, 2)})
    with pytest.warns(UserWarning, match="seat for seat"):
        tl.TreeGame({"In": BATTLE}, players=("Column", "Row"))


@pytest.mark.parametrize("stage", [tl.MatrixGame(np.eye(40)), tl.TreeGame([[0] * 40] * 40)])
def test_stages_count_towards_the_limit_before_any_is_built(stage):
    with pytest.raises(tl.TooLarge, match="1,000,000 nodes"):
        tl.TreeGame([stage] * 700)
