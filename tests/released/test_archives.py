"""Matches that start in mid-turn, and stopped tournaments and studies, as releases saved them."""

import json
import sys
import tarfile
from pathlib import Path

import pytest

from tests.released import replaying

SAVED = {}
for path in sorted(Path(__file__).parent.glob("*.tar.xz")):
    with tarfile.open(path) as archive:
        files = {member.name: archive.extractfile(member).read() for member in archive}
    for name, expected in json.loads(files["expected"]).items():
        SAVED[f"{path.name}/{name}"] = files[name], expected


@pytest.mark.parametrize("name", [name for name in SAVED if name.endswith(".json")])
def test_a_match_opens_and_goes_on_as_it_did(name, tmp_path):
    content, expected = SAVED[name]
    (path := tmp_path / Path(name).name).write_bytes(content)
    match = replaying.load(path)
    match.save(again := tmp_path / "again.json")
    assert json.loads(again.read_bytes()) == json.loads(content)
    assert replaying.story(match) == expected


@pytest.mark.parametrize("name", [name for name in SAVED if name.endswith(".jsonl")])
def test_a_checkpoint_resumes(name, tmp_path):
    run = Path(name).stem
    if run in replaying.notebook()["OWN_CODE"] and sys.version_info[:2] != (3, 11):
        pytest.skip("It holds a hash of Python 3.11's bytecode.")
    content, expected = SAVED[name]
    (path := tmp_path / "run.jsonl").write_bytes(content)
    assert replaying.endings(replaying.runs()[run]()(checkpoint=path)) == expected
    assert path.read_bytes().removeprefix(content).count(b"\n") == 1  # only the last was played
