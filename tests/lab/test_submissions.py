import json
import os
import shutil
import signal
from pathlib import Path
from random import Random

import psutil
import pytest
from pandas.testing import assert_frame_equal

import triadlib as tl
from tests.lab.games import Bids, bids
from triadlib.games import classics

COUNTER = """
from __future__ import annotations
from dataclasses import dataclass

@dataclass
class Notes:
    calls: int = 0

notes = Notes()
print("loading")

def bot(state, rng):
    notes.calls += 1
    return notes.calls

if __name__ == "__main__":
    raise SystemExit
"""


def hand_in(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())


def test_good_files_load_and_the_rest_are_listed(tmp_path):
    plain = "# café\r\ndef bot(state, rng):\r\n    return 2\r\n"
    good = {
        "Ann Lee.py": COUNTER,
        "bom.py": plain.encode("utf-8-sig"),
        "declared.py": ("# coding: cp1252\n" + plain).encode("cp1252"),
        "mac.py": plain.replace("\r\n", "\r"),
        "random.py": "import random\nbot = lambda state, rng: random.choice([2])",
        "team/entry.py": "class bot:\n    def __call__(self, state, rng): return 2",
    }
    bad = {
        "a typo.py": ("\ndef bot(state, rng)\n", "has a SyntaxError on line 2"),
        "asks.py": ("input()", "raised EOFError on line 1"),
        "book.ipynb": ("{}", "is not a .py file"),
        "empty.py": ("", "has no function named bot"),
        "exits.py": ("import sys\nsys.exit()", "raised SystemExit on line 2"),
        "fatal.py": ("import os\nos.kill(os.getpid(), 9)", "ended its process"),
        "hangs.py": ("import time\ntime.sleep(1000)", "took longer than the time limit of 2 s"),
        "huge.py": ("#" * 1_000_001, "huge.py is larger than the limit"),
        "imports.py": ("import no_such_thing", "raised ModuleNotFoundError on line 1"),
        "one.py": ("def bot(state): pass", "its bot must take two arguments"),
    }
    litter = {".DS_Store": "", "__MACOSX/x.py": "", ".ipynb_checkpoints/x.py": ""}
    hand_in(tmp_path, good | litter | {name: text for name, (text, _) in bad.items()})
    bots = tl.load_bots(tmp_path, time_limit=2)
    assert list(bots) == [name.removesuffix(".py") for name in sorted(good)]
    assert list(bots.failed) == list(bad)
    for name, (_, words) in bad.items():
        assert bots.failed[name].startswith(words)
        assert f"Left out {name}: {words}" in repr(bots)
    assert [bot(Bids(), Random(0)) for bot in bots.values()] == [1, 2, 2, 2, 2, 2]


def test_each_game_runs_the_file_afresh(tmp_path):
    hand_in(tmp_path, {"ann.py": COUNTER, "bob.py": "def bot(state, rng):\n    return [][0]"})
    bots = tl.load_bots(tmp_path, time_limit=None)
    bots["ann"](Bids(), Random(0))
    one, two = (tl.tournament(Bids(), bots, 6, against={"t": bids(0)}, workers=n) for n in (1, 2))
    assert_frame_equal(one.games, two.games)
    assert one.standings().loc["ann", "mean_payoff"] == 1
    assert set(one.games["reason"]) == {"", "raised IndexError on line 2: list index out of range"}


def test_a_checkpoint_follows_the_code_and_not_the_folder(tmp_path):
    def run(folder, text):
        hand_in(tmp_path / folder, {"ann.py": text})
        bots = tl.load_bots(tmp_path / folder, time_limit=None)
        tl.tournament(Bids(), bots, 2, self_play=True, workers=1, checkpoint=tmp_path / "run")

    run("here", COUNTER)
    run("there", COUNTER)
    with pytest.raises(tl.FileError, match="the bot 'ann'"):
        run("there", COUNTER.replace("+= 1", "+= 2"))


def test_a_missing_folder_is_explained(tmp_path):
    with pytest.raises(tl.FileError, match="is not a folder"):
        tl.load_bots(tmp_path / "nowhere")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("bot = 1".encode("utf-16"), "encoding declaration"),
        ("bot = 1".encode("utf-16-le"), "null bytes"),
        ("# café".encode("cp1252"), "encoding declaration"),
        ("\n\nname = 'café'".encode("cp1252"), "can't decode byte 0xe9"),
        (b"# coding: klingon", "unknown encoding: klingon"),
        (b"# coding: hex", "not a text encoding"),
    ],
)
def test_a_file_that_python_cannot_read_is_listed_with_cause_and_remedy(tmp_path, content, cause):
    hand_in(tmp_path, {"ann.py": content, "bob.py": COUNTER})
    bots = tl.load_bots(tmp_path, time_limit=None)
    assert list(bots) == ["bob"]
    for words in ("is not text that Python can read", cause, "Save it as UTF-8"):
        assert words in bots.failed["ann.py"]


def test_a_link_to_a_folder_is_listed_and_not_followed(tmp_path):
    hand_in(tmp_path, {"ann.py": COUNTER})
    (tmp_path / "loop").symlink_to(tmp_path)
    bots = tl.load_bots(tmp_path, time_limit=None)
    assert (list(bots), bots.failed) == (["ann"], {"loop": "is not a .py file"})


def test_too_many_files_are_refused(tmp_path):
    hand_in(tmp_path, {f"{n % 2}/{n}.txt": "" for n in range(5001)})
    with pytest.raises(tl.TooLarge, match="limit of 5,000 files"):
        tl.load_bots(tmp_path)


def test_a_checkpoint_of_submissions_from_release_0_1_0_resumes(tmp_path):
    """That release wrote the file, whose last game was then removed. Never write it anew."""
    text = "# café\ndef bot(state, rng):\n    return rng.choice(state.moves())\n"
    files = {
        f"{name}-{encoding}.py": text.replace("\n", end, count).encode(encoding)
        for name, end, count in (("lf", "\n", 3), ("crlf", "\r\n", 3), ("mixed", "\r\n", 1))
        for encoding in ("utf-8", "utf-8-sig")
    }
    hand_in(tmp_path / "class", files)
    bots = tl.load_bots(tmp_path / "class", time_limit=None)
    content = Path(__file__).with_name("checkpoint-submissions.jsonl").read_bytes()
    (path := tmp_path / "run.jsonl").write_bytes(content)
    against = {"random": tl.bots.random}
    results = tl.tournament(
        classics.nim(2, 3), bots, 2, against=against, workers=1, checkpoint=path
    )
    assert len(results.games) == 12
    (added,) = path.read_bytes().removeprefix(content).splitlines()
    assert json.loads(added)["number"] == 11


def test_an_interrupted_trial_deletes_no_file_that_is_open(tmp_path, monkeypatch):
    """Windows would refuse to."""
    text = f"import os, time\nos.kill({os.getpid()}, {signal.SIGUSR1:d})\ntime.sleep(1000)"
    hand_in(tmp_path, {"slow.py": text})
    remove, in_use = shutil.rmtree, []

    def look_and_remove(folder, **options):
        family = psutil.Process(), *psutil.Process().children()
        in_use.append([f for p in family for f in p.open_files() if f.path.startswith(folder)])
        remove(folder, **options)

    monkeypatch.setattr(shutil, "rmtree", look_and_remove)
    before = signal.signal(signal.SIGUSR1, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            tl.load_bots(tmp_path, time_limit=60)
    finally:
        signal.signal(signal.SIGUSR1, before)
    assert in_use == [[]]
