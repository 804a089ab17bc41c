"""A limit on the size of files stands in for a full disk. Workers inherit it."""

from contextlib import contextmanager
from functools import partial

import pytest
from pandas.testing import assert_frame_equal

import triadlib as tl
from tests.lab.games import Bids

resource = pytest.importorskip("resource")
play = partial(tl.tournament, Bids(), {"a": tl.bots.random, "b": tl.bots.random}, 100, max_moves=9)


@contextmanager
def room_for(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.mark.parametrize("size", [0, 100, 2000], ids=["empty", "in the header", "in a game"])
def test_a_checkpoint_that_runs_out_of_room_says_so_and_resumes(tmp_path, size):
    path = tmp_path / "run.jsonl"
    with pytest.raises(tl.FileError, match=r"run\.jsonl .* disk has room"), room_for(size):
        play(workers=1, checkpoint=path)
    assert_frame_equal(play(workers=1, checkpoint=path).games, play(workers=1).games)


@pytest.mark.parametrize("size", [0, 50, 100], ids=["empty", "in the head", "in a game"])
def test_a_journal_that_runs_out_of_room_says_so(size):
    with pytest.raises(tl.FileError, match=r"temporary files.* make room"), room_for(size):
        play(workers=1, time_limit=60)


def test_no_submission_is_blamed_for_a_full_disk(tmp_path):
    (tmp_path / "ann.py").write_text("bot = lambda state, rng: 0")
    with pytest.raises(tl.FileError, match="make room"), room_for(0):
        tl.load_bots(tmp_path)
