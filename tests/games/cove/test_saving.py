import json
import subprocess
import sys
from random import Random

import pytest

import triadlib as tl
from tests.games.cove.helpers import MODULES, ROGUES, line, new_game
from triadlib.games import cove
from triadlib.games.cove import saving


def played(start, moves=60):
    match, rng = tl.Match(start, 5), Random(5)
    while moves and not match.state.is_over:
        match.play(rng.choice(match.state.moves()))
        moves -= 1
    return match


def test_a_match_loads_in_a_fresh_process_with_its_own_tables(tmp_path):
    (tmp_path / "numbers.csv").write_text("name,value\nsmall red,9\n")
    match = played(cove.scenario(12, 1, name="Zoë", tables=cove.load_tables(tmp_path)), 999)
    match.save(tmp_path / "game.json")
    (tmp_path / "numbers.csv").unlink()
    code = "import sys, triadlib as tl; print(tl.Match.load(sys.argv[1]).state)"
    run = subprocess.run([sys.executable, "-c", code, tmp_path / "game.json"], capture_output=True)
    assert run.stdout.decode().strip() == repr(match.state)


def test_any_state_can_begin_a_saved_match():
    for seed, rogue in enumerate(ROGUES):
        start = new_game(
            1 + seed % 4, seed, rogue, modules=MODULES[1 : 12 if seed % 4 == 0 else 11]
        )
        for state, _ in Random(seed).sample(list(line(start, seed)), 3):
            loaded = saving.read(json.loads(json.dumps(saving.write(state))))
            assert (loaded, loaded.moves()) == (state, state.moves())


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("rogue", "os.system"),
        ("rogue", {"own": "os.system"}),
        ("modules", ["festival", 3]),
        ("figures", {"bag": "red"}),
        ("merchants", []),
        ("merchants", [{"gold": "much"}, {}]),
        ("pending", [["no_such_step"]]),
        ("pending", [["dock", 0]]),
        ("square", ["nobody"]),
        ("round", None),
        ("scenario", 77),
        ("tables", {}),
    ],
)
def test_damage_gives_a_file_error(tmp_path, key, value):
    path = tmp_path / "game.json"
    played(cove.new_game(2, 1), 3).save(path)
    data = json.loads(path.read_text())
    data["start"][key] = value
    path.write_text(json.dumps(data))
    with pytest.raises(tl.FileError, match="cannot be loaded"):
        tl.Match.load(path)
