import json
import os
from pathlib import Path
from random import Random

import pytest

import triadlib as tl
from tests.core.games import Sticks
from triadlib.core import saving
from triadlib.games import macao


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


def branched():
    rules = macao.Rules(trader_chains=False, red_to_end=5)
    match = tl.Match(macao.new_game(["Åsa", "李", "Mo"], seed=4, rules=rules), seed=9)
    match.play("take 1", "take 2", "take 3")
    match.undo()
    match.play("take 4", "take 4")
    match.undo()
    return match


def play_out(match):
    rng = Random(0)
    while not match.state.is_over:
        match.play(rng.choice(match.state.moves()))
    return match.history


def test_a_loaded_match_has_every_branch_and_goes_on_as_the_saved_one_would(path):
    match = branched()
    match.save(path)
    loaded = tl.Match.load(path)
    for step in ("redo", "undo", "undo", "undo", "redo"):
        assert (loaded.state, loaded.history) == (match.state, match.history)
        assert loaded.branches == match.branches
        getattr(loaded, step)()
        getattr(match, step)()
    assert play_out(loaded) == play_out(match)


def test_a_file_of_format_1_opens_whole_and_meets_the_same_luck():
    match = tl.Match.load(Path(__file__).parents[1] / "released/match-1-macao.json")
    assert match.state.players == ("Åsa", "李", "Mo") and match.state.rules.red_to_end == 5
    match.undo()
    assert match.branches == ["take 3", "take 4"]
    match.play("take 1")
    assert match.history[-1] == "reveal bartender-cash"


def test_a_game_of_ones_own_needs_its_start(path):
    match = tl.Match(Sticks(9))
    match.play(2)
    match.save(path)
    assert tl.Match.load(path, start=Sticks(9)).state == Sticks(7, 1)
    with pytest.raises(tl.FileError, match=r"start=\.\.\."):
        tl.Match.load(path)
    with pytest.raises(tl.FileError, match=r"began at Sticks\(left=9"):
        tl.Match.load(path, start=Sticks(8))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_editor_may_change_spacing_line_ends_and_encoding(path, encoding):
    branched().save(path)
    text = json.dumps(json.loads(path.read_bytes()), indent=4, ensure_ascii=False)
    path.write_text(text, encoding=encoding, newline="\r\n")
    assert tl.Match.load(path).state == branched().state


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda data: data.update(version=2), "newer"),
        (lambda data: data.update(format="other"), "not a match saved by triadlib"),
        (lambda data: data.update(game="os.system"), "'os.system', is unknown"),
        (lambda data: data.update(cursor=99), "turn 99"),
        (lambda data: data.update(seed=10), "checksum"),
        (lambda data: data.pop("turns"), "'turns' is missing"),
        (lambda data: data["turns"][1].update(moves=["take 9"]), "no stack '9'"),
        (lambda data: data["start"]["rules"].update(cheat=True), "no rule option 'cheat'"),
    ],
)
def test_an_edited_file_is_refused_with_the_cause(path, edit, cause):
    branched().save(path)
    data = json.loads(path.read_bytes())
    edit(data)
    path.write_text(json.dumps(data))
    with pytest.raises(tl.FileError, match=cause):
        tl.Match.load(path)


def test_any_one_value_changed_gives_a_file_error(path):
    tl.Match(branched().state.play("take 1"), seed=1).save(path)
    text, rng = path.read_text(encoding="utf-8"), Random(0)
    for _ in range(600):
        holder = data = json.loads(text)
        while True:
            key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not (holder[key] and isinstance(holder[key], dict | list) and rng.random() < 0.9):
                break
            holder = holder[key]
        odd = [None, -1, 10**30, 1.5, "", "x", [], [[]], {}, {"a": 1}, True]
        holder[key] = rng.choice([value for value in odd if value != holder[key]])
        path.write_text(json.dumps(data))
        with pytest.raises(tl.FileError):
            tl.Match.load(path)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b'{"format": "triadlib ma', "cut short"),
        (b"\x80\x04\x95\xff", "not JSON"),
        (b"[" * 100_000, "nested too deeply"),
    ],
    ids=["empty", "cut", "binary", "deep"],
)
def test_a_damaged_file_is_refused_with_the_cause(path, content, cause):
    path.write_bytes(content)
    with pytest.raises(tl.FileError, match=cause):
        tl.Match.load(path)


def test_missing_and_huge_files(path):
    with pytest.raises(tl.FileError, match="does not exist"):
        tl.Match.load(path)
    with pytest.raises(tl.FileError, match="cannot be written"):
        branched().save(path / "no" / "folder.json")
    path.write_bytes(b" " * (saving.MOST_BYTES + 1))
    with pytest.raises(tl.TooLarge, match="10 MB"):
        tl.Match.load(path)


def test_a_game_that_might_never_end_keeps_to_the_usual_limit(path, monkeypatch):
    match = tl.Match(Sticks())
    match.play(1, 1, 1)
    match.save(path)
    monkeypatch.setattr(saving, "MOST_MOVES", 2)
    with pytest.raises(tl.TooLarge, match="at most 2 moves"):
        match.save(path)
    with pytest.raises(tl.TooLarge, match="limit of 2 moves"):
        tl.Match.load(path, start=Sticks())


def test_a_failed_save_leaves_the_old_file_whole(path, monkeypatch):
    path.write_text("old")

    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(tl.FileError, match="No space"):
        branched().save(path)
    assert path.read_text() == "old" and list(path.parent.iterdir()) == [path]
