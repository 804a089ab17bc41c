"""What every built-in game must do."""

import json
import pickle
import subprocess
import sys
from random import Random

import pytest

import triadlib as tl
from tests.games.classics.trees import beer_and_quiche, playout
from triadlib.core.markup import values_of
from triadlib.games import classics, macao

SMALL = {name: getattr(classics, name) for name in classics.__all__} | {"tree": beer_and_quiche}
GAMES = SMALL | {
    "macao": lambda: macao.new_game(players=2, seed=0),
    "macao for four": lambda: macao.new_game(players=4, seed=1),
}


@pytest.mark.parametrize("name", GAMES)
def test_it_keeps_every_promise(name):
    assert tl.check_game(GAMES[name](), games=12).states >= 9


@pytest.mark.parametrize("name", SMALL)
def test_each_move_can_be_clicked_and_the_repr_is_short(name):
    for state in list(playout(SMALL[name](), Random(0)))[-45:]:
        assert len(repr(state)) < 120
        if state.to_move != tl.CHANCE:
            assert set(values_of("data-move", state.picture(state.to_move))) == set(
                map(str, state.moves())
            )


@pytest.mark.parametrize("name", SMALL)
def test_a_match_loads_from_any_start(name, tmp_path):
    for seed in range(3):
        for start in list(playout(SMALL[name](), Random(seed)))[-45:]:
            match = tl.Match(start, seed=1)
            match.play(*match.state.moves()[:1])
            match.save(tmp_path / "m.json")
            loaded = tl.Match.load(tmp_path / "m.json")
            assert (loaded.state, loaded.history) == (match.state, match.history)
            assert pickle.loads(pickle.dumps(start)) == start


@pytest.mark.parametrize(
    ("name", "edit"),
    [
        ("tic_tac_toe", {"board": "XXXX....."}),
        ("tic_tac_toe", {"board": "XXXOOO..."}),
        ("tic_tac_toe", {"board": "<b>......"}),
        ("tic_tac_toe", {"to_move": 2}),
        ("connect_four", {"columns": ["BRBRBRB", "", "", "", "", "", ""]}),
        ("connect_four", {"columns": ["BBBB", "RRRR", "", "", "", "", ""]}),
        ("connect_four", {"columns": ["BB", "", "", "", "", "", ""]}),
        ("nim", {"heaps": [-1]}),
        ("nim", {"heaps": []}),
        ("nim", {"heaps": [10**12]}),
        ("pig", {"scores": [0]}),
        ("pig", {"at_stake": 500}),
        ("centipede", {"passes": 6, "taken": True}),
        ("random_tree", {"path": [7]}),
        ("random_tree", {"score": 1}),
        ("random_tree", {"branching": 10**12}),
        ("kuhn_poker", {"moves": ["K", "K"]}),
        ("leduc_poker", {"moves": ["K♠", "J♠", "fold"]}),
        ("tree", {"at": 99}),
        ("tree", {"nodes": ["1 2", "3 4"]}),
        ("tree", {"nodes": ["1 2 3"]}),
        ("tree", {"nodes": [{"moves": ["a", "b"], "player": 0}, "1 2"]}),
        ("tree", {"nodes": [{"moves": ["a"], "odds": "1/2"}, "1 2"]}),
        ("tree", {"nodes": ["1e999999999 0"]}),
    ],
)
def test_a_saved_start_that_is_no_position_is_refused(name, edit, tmp_path):
    assert "checksum" not in str(load_edited(name, edit, tmp_path))


@pytest.mark.parametrize("name", SMALL)
def test_junk_in_a_saved_start_is_refused_in_words(name, tmp_path):
    tl.Match(SMALL[name](), seed=0).save(tmp_path / "m.json")
    for key in json.loads((tmp_path / "m.json").read_bytes())["start"]:
        for junk in (None, "x", -1, 1.5, [None], [[1]], [{}], {}, [{"moves": [{}], "player": 0}]):
            assert "cannot be loaded" in str(load_edited(name, {key: junk}, tmp_path))


def load_edited(name, edit, folder):
    path = folder / "m.json"
    tl.Match(SMALL[name](), seed=0).save(path)
    data = json.loads(path.read_bytes())
    data["start"].update(edit)
    path.write_text(json.dumps(data))
    with pytest.raises((tl.FileError, tl.TooLarge)) as caught:
        tl.Match.load(path)
    return caught.value


def test_a_fresh_process_loads_and_saves_a_match_without_importing_other_games(tmp_path):
    tl.Match(classics.leduc_poker(), seed=0).save(tmp_path / "m.json")
    code = """
import sys, triadlib as tl
tl.Match(tl.TreeGame([1, 2])).save("t.json")
assert not [name for name in sys.modules if name.startswith("triadlib.games")]
tl.Match.load("m.json").save("m.json")
assert "triadlib.games.macao" not in sys.modules and "numpy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)
