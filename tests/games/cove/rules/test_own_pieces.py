"""A twelfth rogue and another merchant's shop, written as in a notebook cell."""

import pytest

import triadlib as tl
from tests.games.cove.helpers import LOAD, PEDDLER_LOADS, end_of, first, position
from triadlib.games import cove
from triadlib.games.cove.rules.hooks import OWN


class Cultists(cove.Rogue):
    """They buy any good. Whoever draws one may take 4 gold and a corruption card."""

    bag, lair, arrival = 6, 1, False

    def selling(self, colour, pier, buyers):
        return buyers + (colour != "grey") * pier.count("grey")

    def drawn(self, game, seat, figure):
        if self.is_rogue(figure):
            game.ask(seat, "answer the cult", {"join": "gold 4 + corruption", "refuse": ""})


class Blacksmith(cove.Shop):
    staff = ("heat 1", "discard", "gold 2", "gain small")

    def actions(self, game, seat):
        cold = "" if game.recall(f"heat {seat}", 0) >= 2 else "The forge is cold."
        return [
            cove.Action("stoke", 1, "bellows"),
            cove.Action("forge", 1, "heat -2 + gain large", unless=cold),
            cove.Action("melt", 1, "heat 3", price="large"),
            cove.Action("recruit", 0, "recruit"),
        ]

    def do_bellows(self, game, seat):
        game.roll(seat, {"low": "heat 1", "high": "heat 2"})

    def do_heat(self, game, seat, change):
        game.remember(f"heat {seat}", game.recall(f"heat {seat}", 0) + int(change))
        game.say("The forge glows.")


def test_a_twelfth_rogue():
    assert cove.sale_value("small red", ["red", "grey"], Cultists) == 6
    assert cove.draw_odds(rogue=Cultists).loc["grey", "draw 1"] * 46 == 6
    state = position(LOAD, rogue=Cultists).play("draw grey")
    assert state.moves() == ["join", "refuse"]
    assert "They buy any good." in state.picture(0)
    state = state.play("join", "deal bribe", "seat boat 2")
    assert (state.scores()[0], state.at("boat 2")) == (4, ("grey",))
    solo = position(PEDDLER_LOADS, players=1, rogue=Cultists(), bob={"gold": 0}).play("draw grey")
    assert solo.merchants[1].gold == 4


def test_another_merchants_shop():
    state = position(shops={"Ann": Blacksmith}, bob={"hour": 2})
    assert state.moves() == ["stoke", "recruit"]
    assert state.why_not("forge") == "The forge is cold."
    assert state.play("stoke").describe("roll high").startswith("Ann rolls high. The forge glows.")
    state = state.play("stoke", "roll high", "forge", "gain large-blue", "draw red", "seat boat 1")
    assert (state.recall("heat 0"), state.moves()[0]) == (0, "make small")  # Bob's is the usual


def test_together_they_keep_every_promise_and_save(tmp_path):
    start = cove.new_game(2, 1, Cultists, shops=[Blacksmith, cove.Shop])
    tl.check_game(first(start, lambda state: state.round == 3), games=1)
    match = tl.Match(first(start, lambda state: state.recall("heat 0")), 1)
    match.play(match.state.moves()[0])
    match.save(tmp_path / "own.json")
    assert tl.Match.load(tmp_path / "own.json").state == match.state


def test_loading_says_which_class_must_be_defined(tmp_path, monkeypatch):
    tl.Match(cove.new_game(2, 1, Cultists)).save(tmp_path / "own.json")
    monkeypatch.delitem(OWN, "cultists")
    with pytest.raises(tl.FileError, match=r"'cultists'\. Run the cell that defines"):
        tl.Match.load(tmp_path / "own.json")


def test_a_piece_that_a_file_could_not_make_again_is_refused_at_saving(tmp_path):
    class Tolls(cove.Rogue):
        def __init__(self, gold):
            self.gold = gold

    class Twin(cove.Rogue):
        pass

    class Double(cove.Rogue):
        name = "twin"

    for rogue, reason in ((Tolls(3), "does not make it again"), (Twin, "both named 'twin'")):
        with pytest.raises(tl.FileError, match=reason):
            tl.Match(cove.new_game(2, 1, rogue)).save(tmp_path / "own.json")
    assert list(tmp_path.iterdir()) == []


def test_a_shop_with_nothing_to_do_waits():
    class Shut(cove.Shop):
        def actions(self, game, seat):
            return []

    assert end_of(cove.new_game(2, 1, shops=Shut)).scores() == (0, 0)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda game: game.do(0, "goold 3"), "Did you mean 'gold'"),
        (lambda game: game.do(5, "gold 3"), "no seat 5"),
        (lambda game: game.ask(0, "choose", ["a", "b"]), "Give a dict"),
        (lambda game: game.move("red", "lair", "bag"), "no 'red' to move"),
        (lambda game: game.at("liar"), "Did you mean 'lair'"),
        (lambda game: game.move("red", "bag", "boat 9"), "not at sea"),
        (lambda game: game.remember("list", [1]), "a tuple of these"),
        (lambda game: game.do(0, "again"), "set itself off"),
    ],
)
def test_mistakes_are_explained(mistake, message):
    class Faulty(cove.Rogue):
        def arrived(self, game):
            mistake(game)

        def do_again(self, game, seat):
            game.do(seat, "again")

    with pytest.raises(tl.GameError, match=message):
        cove.new_game(2, 1, Faulty)


def test_a_misspelled_hook_is_not_passed_over_in_silence():
    with pytest.warns(UserWarning, match="Did you mean 'docked'"):

        class Careless(cove.Rogue):
            def dockd(self, game, seat, passengers): ...
