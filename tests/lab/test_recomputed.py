"""`float-bots.json` has whole checkpoints from the release before floats were corrected."""

import json
import warnings
from pathlib import Path

import pytest

import triadlib as tl
from tests.lab.float_bots import HOLD_A_GAME, RECOMPUTED, REPEATED, holding

SAVED = json.loads(Path(__file__).with_name("float-bots.json").read_text())


def unfinished(name, folder):
    (path := folder / "run.jsonl").write_text("\n".join(SAVED[name][:-2]) + "\n")
    return path


def resume(game, bot, path, workers=1):
    return tl.tournament(game, {"a": bot, "b": tl.bots.random}, 8, workers=workers, checkpoint=path)


def outcomes(lines):
    games = sorted(map(json.loads, lines[1:]), key=lambda game: game["number"])
    return [(game["number"], game["choices"], game["payoffs"], game["forfeit"]) for game in games]


@pytest.mark.parametrize("name", HOLD_A_GAME)
def test_a_bot_that_holds_a_corrected_game_is_known_without_doubt(tmp_path, name):
    path = unfinished(name, tmp_path)
    with warnings.catch_warnings():
        warnings.filterwarnings("error", message=".*rounding errors")
        resume(*HOLD_A_GAME[name], path)
    assert outcomes(path.read_text().splitlines()) == outcomes(SAVED[name])


@pytest.mark.parametrize(("name", "workers"), [*((name, 1) for name in RECOMPUTED), ("cfr", 2)])
def test_a_bot_solved_from_a_corrected_game_is_known_by_its_moves(tmp_path, name, workers):
    path = unfinished(name, tmp_path)
    with pytest.warns(UserWarning, match="bot 'a' differs .* the same moves in 6 games"):
        resume(*RECOMPUTED[name], path, workers)
    assert outcomes(path.read_text().splitlines()) == outcomes(SAVED[name])


@pytest.mark.parametrize("bot", [lambda state, rng: state.moves()[0], lambda state, rng: 1 / 0])
def test_one_that_plays_otherwise_is_refused_with_the_doubt(tmp_path, bot):
    before = (path := unfinished("equilibrium", tmp_path)).read_bytes()
    with pytest.raises(tl.FileError, match=r"rounding errors .* bot 'a' .* goes another way"):
        resume(REPEATED, bot, path)
    assert path.read_bytes() == before


def test_without_rounding_errors_the_same_moves_are_not_enough(tmp_path):
    game, _ = HOLD_A_GAME["another game"]
    with pytest.raises(tl.FileError, match="differs in the bot 'a'"):
        resume(game, holding("something else"), unfinished("another game", tmp_path))


def test_nor_are_they_in_a_checkpoint_begun_today(tmp_path):
    resume(REPEATED, holding(1), path := tmp_path / "run.jsonl")
    with pytest.raises(tl.FileError, match="differs in the bot 'a'"):
        resume(REPEATED, holding(2), path)
