"""C11 was corrected after the first release. `tests/released` has files from both sides of that."""

import json
from pathlib import Path

import pytest

import triadlib as tl
from tests.games.cove.helpers import market
from triadlib.games import cove


def about_to_end():
    """Ann has passed the market marker, and Bob, who is on it, has a last sale to make."""
    return market({"hour": 13}, {"goods": "small-red"}, at={"plaza": "red"})


def who_begins(match):
    match.play("sell small-red")
    assert match.state.round == 2
    return match.state.players[match.state.to_move]


@pytest.mark.parametrize(("is_older", "first"), [(False, "Ann"), (True, "Bob")])
def test_c11_a_match_keeps_its_rules_however_often_it_is_saved(is_older, first, tmp_path):
    start, path = about_to_end(), tmp_path / "game.json"
    tl.Match(start._under_first_rules() if is_older else start).save(path)
    tl.Match(tl.Match.load(path).state).save(path)
    assert who_begins(tl.Match.load(path)) == first
    assert who_begins(tl.Match.load(path, start=start)) == first


def test_c11_a_new_deal_at_an_older_table_has_todays_rules():
    older = tl.Match.load(Path(__file__).parents[2] / "released/match-1-cove.json").start
    assert "older rules" in older.picture(0)
    assert "older rules" not in older._dealt_for(older.players).picture(0)


def test_a_later_revision_of_the_rules_is_refused(tmp_path):
    tl.Match(cove.new_game(2, 1)).save(path := tmp_path / "game.json")
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"revision": 3}))
    with pytest.raises(tl.FileError, match=r"revision 3 .* Upgrade triadlib"):
        tl.Match.load(path)
