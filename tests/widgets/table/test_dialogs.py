import re
from pathlib import Path

import pytest

import triadlib as tl
from tests.core.games import Sticks
from tests.widgets.explorers import click, shown
from triadlib.games import classics, cove, macao


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def on_button(table, label):
    """What a click on the button with this label sends."""
    return re.search(f'data-act="([^"]*)" data-value="([^"]*)"[^>]*>{label}<', table._html).groups()


def save_as(table, name):
    click(table, "dialog", "save")
    click(table, "name", name)
    return click(table, *on_button(table, "Save file"))


def played(*moves, **options):
    table = tl.table(tl.Match(macao.new_game(seed=1), seed=1), **options)
    for move in moves:
        click(table, "move", move)
    return table


def test_leave_to_replace_one_match_is_no_leave_to_replace_another():
    for name in ("a.json", "b.json"):
        played().match.save(name)
    table = played("take 1")
    save_as(table, "a.json")
    replace = on_button(table, "Replace it")
    click(table, "name", "b.json")
    assert "Replace it" not in table._html
    click(table, *replace)  # it was clicked before the page had the new drawing
    assert tl.Match.load("a.json").history == tl.Match.load("b.json").history == []
    click(table, *on_button(table, "Replace it"))
    click(table, "move", "take 2")
    save_as(table, "b.json")  # its own file now
    assert tl.Match.load("b.json").history == table.match.history != []


@pytest.mark.parametrize("content", [b'{"cells": []}', b"", b"\xff\x00", b"[" * 10**5])
def test_a_file_that_holds_no_match_is_never_replaced_or_offered(content):
    Path("mine.json").write_bytes(content)
    table = played()
    assert "is not a saved match" in save_as(table, "mine.json")
    assert "is not a saved match" in click(table, "save", "mine.json")
    assert Path("mine.json").read_bytes() == content
    click(table, "dialog", "load")
    assert ">mine.json<" not in table._html


def test_a_new_game_does_not_inherit_the_old_ones_file():
    table = played("take 1")
    save_as(table, "a.json")
    click(table, "dialog", "new")
    click(table, "start")
    save_as(table, "a.json")
    assert "Replace it" in table._html and tl.Match.load("a.json").history


@pytest.mark.parametrize("start", [Sticks(), classics.tic_tac_toe(), macao.new_game(3, seed=2)])
def test_load_offers_what_was_saved_and_keeps_the_game_that_it_displaces(start):
    table = tl.table(start)
    first = table.match
    click(table, "move", start.moves()[0])
    saved = first.history
    save_as(table, "a.json")
    click(table, "move", first.state.moves()[0])
    click(table, "dialog", "load")
    assert not click(table, *on_button(table, "a.json"))
    assert table.match is not first and table.match.history == saved
    click(table, "dialog", "load")
    click(table, *on_button(table, "[^<]*: 2 moves"))
    assert table.match is first


def test_load_names_what_it_cannot_open_and_leaves_the_game():
    tl.Match(classics.nim()).save("nim.json")
    table = played("take 1")
    match = table.match
    assert "nim.json is a match of Nim, another game" in click(table, "load", "nim.json")
    assert "none.json does not exist" in click(table, "load", "none.json")
    assert table.match is match


def test_a_new_game_keeps_the_rules_and_the_followers_and_leads_back_to_the_old_one():
    rules = macao.Rules(trader_chains=False)
    table = tl.table(macao.new_game(["Li", "Ann"], 1, rules=rules), bots={1: tl.bots.random})
    follower, old = shown(tl.explore_payments(table)), table.match
    click(table, "move", "take 1")
    click(table, "dialog", "new")
    for act, value in [("players", 3), ("seat", "0:Greedy bot"), ("seat", "2:Human")]:
        click(table, act, value)
    assert re.findall('"Seat (.)"', table._html) == ["1", "2", "3"]
    click(table, "start")
    new, state = table.match, table.match.state
    assert (state.players, state.rules, state.to_move) == (("Li", "Ann", "Bob"), rules, 2)
    assert follower._model.state is state

    click(table, *on_button(table, "◀ Back to the last game"))
    assert table.match is old and len(old.history) == 4 and follower._model.state is old.state
    assert table._model.bots == {1: tl.bots.random}
    click(table, "return", 0)
    assert table.match is new and table._model.bots == {0: tl.bots.greedy, 1: tl.bots.random}


@pytest.mark.parametrize("game", [macao, cove])
def test_a_new_game_takes_names_that_differ(game):
    table = tl.table(game.new_game(2, seed=1))
    click(table, "dialog", "new")
    for name in ("Bob", " "):
        click(table, "player", f"0:{name}")
        assert "a name of their own" in click(table, "start")
    click(table, "player", "0: Zoë: <b> ")
    click(table, "start")
    assert table.match.state.players == ("Zoë: <b>", "Bob")
