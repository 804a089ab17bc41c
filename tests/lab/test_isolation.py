"""What one bot does to its process changes neither another's games nor the user's session."""

import io
import logging
import os
import random
import sys
import warnings
from functools import partial
from pathlib import Path
from random import choice

import numpy as np
import pytest
from numpy.random import randint
from pandas.testing import assert_frame_equal

import triadlib as tl
from tests.lab.games import Bids, first
from triadlib.games import classics

play = partial(tl.tournament, workers=1)


def dig(depth):
    return depth and dig(depth - 1)


def honest(state, rng):
    print("thinking")
    print("still thinking", file=sys.stderr)
    warnings.warn("nearly there", stacklevel=1)
    assert Path("here").exists()
    dig(400)
    moves = state.moves()
    return random.choice([random.choice(moves), moves[np.random.randint(len(moves))]])


def rewrap_output():
    sys.stdout = io.TextIOWrapper(sys.stdout.detach(), encoding="utf-8")


def leave_for_a_folder_that_goes():
    os.mkdir(folder := os.path.abspath(f"{os.environ['HOME']}/{os.getpid()}"))
    os.chdir(folder)
    os.rmdir(folder)


MISCHIEF = [
    lambda: random.seed(0),
    lambda: np.random.seed(0),
    lambda: random.random(),
    lambda: sys.stdout.close(),
    lambda: (sys.stderr.close(), sys.__stdout__.close(), sys.stdin.close()),
    lambda: setattr(sys, "stdout", 7),
    rewrap_output,
    lambda: os.chdir(".."),
    leave_for_a_folder_that_goes,
    lambda: sys.setrecursionlimit(300),
    lambda: (logging.basicConfig(level=1), logging.getLogger().addHandler(logging.NullHandler())),
    lambda: print("flood", file=sys.stderr) or print("flood", file=sys.__stderr__),
]


def session():
    log = logging.getLogger()
    streams = sys.stdin, sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__
    logged = log.level, list(log.handlers), list(warnings.filters)
    return os.getcwd(), sys.getrecursionlimit(), streams, [s.closed for s in streams[1:]], logged


@pytest.mark.filterwarnings("ignore:nearly there")
def test_a_bots_mischief_changes_no_game_and_does_not_last(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    Path("here").touch()

    def run(deeds, **options):
        bots = {str(n): lambda s, rng, deed=deed: (deed(), first(s, rng))[1] for n, deed in deeds}
        rival = {"honest": honest}
        return play(classics.tic_tac_toe(), bots, 4, against=rival, **options).games

    tame = run([(n, lambda: None) for n in range(len(MISCHIEF))])
    assert set(tame["reason"]) == {""}
    before = session()
    for limit in (None, 60):  # here, and in a worker
        assert_frame_equal(run(enumerate(MISCHIEF), time_limit=limit), tame)
        assert session() == before
    out, err = capfd.readouterr()
    assert (out, "flood" in err, "thinking" in err) == ("", False, False)


def test_a_bots_warning_filters_end_with_its_game():
    def strict(state, rng):
        warnings.simplefilter("error")
        return 0

    def vague(state, rng):
        warnings.warn("perhaps", stacklevel=1)
        return 0

    with warnings.catch_warnings(action="ignore"):
        results = play(Bids(), {"strict": strict, "vague": vague}, 2, against={"z": first})
    assert set(results.games["reason"]) == {""}


def test_a_file_keeps_its_own_settings_and_a_worker_is_silent(tmp_path, capfd):
    (tmp_path / "bid.txt").write_text("2")
    (tmp_path / "ann.py").write_text(
        "import os, sys\n"
        "os.chdir(os.path.dirname(__file__))\n"
        "sys.setrecursionlimit(20_000)\n"
        "dig = lambda depth: depth and dig(depth - 1)\n"
        "bot = lambda state, rng: dig(9000) + os.write(2, b'flood') * 0 + int(*open('bid.txt'))\n"
    )
    before = session()
    bots = tl.load_bots(tmp_path, time_limit=None)
    assert session() == before
    results = tl.tournament(Bids(), bots, 2, against={"z": first}, workers=1, time_limit=60)
    assert results.standings().loc["ann", "mean_payoff"] == 2
    assert "flood" not in capfd.readouterr().err


def test_two_bots_that_use_the_global_generator_do_not_draw_alike():
    def careless(state, rng):
        return random.choice(state.moves())

    games = play(Bids(), {"a": careless, "b": careless}, games=300).games
    assert (games["payoff_0"] == games["payoff_1"]).mean() == pytest.approx(1 / 3, abs=0.1)


@pytest.mark.parametrize("draw", [partial(choice, range(3)), partial(randint, 3)])
def test_a_function_imported_from_a_generator_follows_the_seed(draw):
    run = partial(play, Bids(), {"a": lambda state, rng: draw(), "b": first}, games=40)
    games = run().games
    assert set(games["payoff_0"]) == {0, 1, 2}
    draw()
    assert_frame_equal(run().games, games)
