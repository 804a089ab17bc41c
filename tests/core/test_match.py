import copy
import pickle
import subprocess
import sys
from collections import Counter

import pytest

import triadlib as tl
from tests.core.games import Sticks
from triadlib.games import macao


def test_play_takes_moves_or_text_and_names_the_legal_ones():
    assert Sticks().play(1, "2", " 3 ") == Sticks(1, 1)
    with pytest.raises(
        tl.IllegalMove, match=r"'4' is not a legal move here\. The legal moves: '1'"
    ):
        Sticks().play(4)
    with pytest.raises(tl.IllegalMove, match="The game is over"):
        Sticks(0).play(1)


def test_the_four_errors_are_value_errors():
    errors = (tl.IllegalMove, tl.GameError, tl.FileError, tl.TooLarge)
    assert all(issubclass(error, ValueError) for error in errors)


def test_playing_after_an_undo_makes_a_branch_and_loses_nothing():
    match = tl.Match(Sticks())
    match.play(1, 2, 3)
    match.undo()
    match.undo()
    match.play(1)
    assert match.history == ["1", "1"]
    match.undo()
    assert match.branches == ["2", "1"]
    match.redo()
    assert match.history == ["1", "1"]
    match.undo()
    match.play(2)
    match.redo()
    match.redo()
    assert match.history == ["1", "2", "3"]


def test_an_illegal_move_leaves_the_cursor_where_it_was():
    match = tl.Match(Sticks())
    with pytest.raises(tl.IllegalMove):
        match.play(1, 9)
    match.undo()
    assert match.state == Sticks()


def test_chance_depends_on_the_seed_and_the_line_alone():
    def line(seed, detour):
        match = tl.Match(macao.new_game(seed=1), seed=seed)
        if detour:
            match.play("take 2")
            match.undo()
        match.play("take 1", "take 1", "take 3")
        return match.history

    assert line(5, detour=False) == line(5, detour=True) != line(6, detour=False)
    assert [text.split()[0] for text in line(5, False)] == ["take", "reveal"] * 3


def test_chance_is_rolled_at_the_start_and_by_its_odds():
    odds = {"rare": 0.1, "never": 0, "usual": 0.9}
    game = tl.TreeGame(tl.node(tl.CHANCE, {move: [1, 2] for move in odds}, odds=odds))
    rolls = Counter(tl.Match(game, seed).history[0] for seed in range(1000))
    assert set(rolls) == {"rare", "usual"} and 70 < rolls["rare"] < 130


def test_importing_and_playing_load_no_other_package():
    program = (
        "import sys; before = set(sys.modules); import triadlib as tl\n"
        "from triadlib.games import classics, macao\n"
        "state = macao.new_game(); state.picture(); tl.mcts(state, 20); tl.Match(state)\n"
        "loaded = {name.split('.')[0] for name in set(sys.modules) - before}\n"
        "own = {*sys.stdlib_module_names, '_missing_stdlib_info'}  # which 3.15 does not list\n"
        "print(sorted(loaded - own))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "['triadlib']\n"


@pytest.mark.parametrize("name", tl.__all__)
def test_every_public_name_is_there_and_is_documented(name):
    assert getattr(tl, name).__doc__ or name == "CHANCE"


@pytest.mark.parametrize("twin_of", [copy.deepcopy, lambda m: pickle.loads(pickle.dumps(m))])
def test_a_long_match_is_copied_with_its_branches_and_its_cursor(twin_of):
    match = tl.Match(Sticks(1200))
    match.play(*[1] * 1100, 2)
    match.undo()
    match.play(3)
    match.undo()
    twin = twin_of(match)
    assert (twin.state, twin.branches, twin.seed) == (Sticks(100), ["2", "3"], match.seed)
    twin.redo()
    assert (twin.state.left, match.state.left) == (97, 100)
