"""Games and calls as beginners write them, through every tool."""

from dataclasses import dataclass

import numpy as np
import pytest

import triadlib as tl
from tests.core.games import Sticks
from tests.games.macao.helpers import at
from tests.widgets.explorers import press
from triadlib.games import classics, macao
from triadlib.payments import Bill, Source, Substitution


@dataclass(frozen=True)
class Mixed(tl.State):
    """NumPy compares its number with a tuple element by element."""

    past: tuple[str, ...] = ()
    to_move = 0
    players = ("Me",)

    def moves(self):
        return [] if self.past[1:] else [np.int64(1), (1,), (0, 1)]

    def after(self, move):
        return Mixed((*self.past, str(move)))

    def payoffs(self):
        return (len("".join(self.past)) - 20,)


def test_numpy_numbers_and_tuples_are_told_apart_as_moves(tmp_path):
    assert Mixed().play((1,), 1.0) == Mixed(("(1,)", "1"))
    for wrong in ((7, 7), [1], np.array([0, 1])):
        with pytest.raises(tl.IllegalMove):
            Mixed().play(wrong)
    assert tl.check_game(Mixed()).states == 13
    tree = tl.explore(Mixed())
    tree.choose((0, 1), (1,))
    assert tree.state == Mixed(("(0, 1)", "(1,)"))
    tree.save(tmp_path / "tree.svg", solution=True)
    assert press(tree, "merge") == ""
    for search in (tl.mcts(Mixed(), 12, trace=True), tl.minimax(Mixed(), trace=True)):
        for predict in (False, True):
            steps = tl.explore(search, predict=predict)
            for step in steps._model.span:
                assert press(steps, "go", step) == ""


def test_a_puzzle_does_not_call_a_lone_player_the_winner():
    puzzle = tl.puzzle(Mixed())
    press(puzzle, "move", 1)
    assert puzzle._model.feedback.line == ["Me: 1", "Me: (0, 1)", "The payoff is −13."]


@pytest.mark.parametrize("last", [0.7, 0.69])
def test_odds_in_single_precision_are_judged_in_it(last):
    class Rolled(Sticks):
        def odds(self):
            return dict(zip((1, 2, 3), np.array([0.1, 0.2, last], np.float32), strict=True))

        def after(self, move):
            return Sticks(3 - move)

    if last == 0.7:
        assert tl.minimax(Rolled(3, tl.CHANCE)).value == pytest.approx((-0.4, 0.4))
    else:
        with pytest.raises(tl.GameError, match=r"add up to 0\.99"):
            tl.minimax(Rolled(3, tl.CHANCE))


@pytest.mark.parametrize("start", [Sticks(5), classics.nim(2, 3)])
def test_the_call_that_the_table_gives_on_saving_opens_the_match(start, tmp_path):
    table = tl.table(start)
    press(table, "name", tmp_path / "game.json")
    press(table, "save")
    call = table._model.note.removeprefix("Saved. Open it with Load, or ").removesuffix(".")
    assert eval(call).match.state == start


@pytest.mark.parametrize(
    "tool",
    [tl.minimax, tl.position_editor, macao.to_dict, lambda given: macao.payments(given, "widow")],
)
def test_a_match_or_a_function_in_place_of_a_state_is_told_how_to_give_one(tool):
    with pytest.raises(ValueError, match=r"Give its \.state"):
        tool(tl.Match(at("widow")))
    with pytest.raises(ValueError, match=r"Call it: new_game\(\.\.\.\)"):
        tool(macao.new_game)


@pytest.mark.parametrize("tool", [tl.table, tl.explore, tl.puzzle, tl.check_game])
@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        ({"picture": lambda self: "|||"}, r"def picture\(self, viewer=None\)"),
        ({"picture": lambda self, viewer: None}, "returned None"),
        ({"to_move": lambda self: 0, "__init__": lambda self: None}, "@property"),
    ],
)
def test_each_tool_says_how_to_mend_a_method(tool, slip, advice):
    with pytest.raises(tl.GameError, match=advice):
        tool(type("Slipped", (Sticks,), slip)())


def test_a_click_that_fails_in_the_authors_game_names_the_line():
    class Slipped(Sticks):
        def after(self, move):
            return [][move]

    line = "Mend the line `return [][move]`"
    assert line in press(tl.table(Slipped()), "move", 1)
    assert line in press(tl.explore(Slipped(), depth=0), "move", 1)


def test_the_table_offers_hundreds_of_ways_and_explains_the_first():
    kinds = ("alcohol", "cash", "dice", "jade", "weapons")
    blue = [f"{role}-{kind}" for role in ("singer", "politician") for kind in kinds]
    red = [f"bartender-{kind}" for kind in kinds]
    table = tl.table(at(" ".join(blue), " ".join(red), stacks=[], wasteful_payments=True))
    press(table, "try", "open harbour")
    ways = table._html.split('class="tl-button tl-way"')[1:]
    assert len(ways) == 3**5  # each unit comes from the red card or from one of two blue ones
    assert "jade from" in ways[29] and "jade from" not in ways[30]


def test_a_click_in_the_tree_on_a_card_with_two_ways_to_pay_asks_which():
    tree = tl.explore(at("croupier-jade widow sailor-cash", "singer-cash"))
    press(tree, "try", "recruit croupier-jade")
    offered = tree._html.partition("Which way?")[2].partition("All moves")[0]
    assert offered.count("data-move=") == offered.count('"recruit croupier-jade with') == 2


def test_an_owners_card_is_found_by_its_printed_name_however_its_accent_is_typed(tmp_path):
    path = tmp_path / "deck.csv"
    macao.write_deck(path)
    path.write_text(path.read_text("utf-8").replace("croupier-jade", '"Zoé, Sr"'), "utf-8")
    typed = "Zoe\u0301, Sr"
    players = [{"blue": [typed, "widow"], "red": ["singer-cash"]}, {}]
    state = macao.position(players, centre=["casino"], deck=macao.load_deck(path))
    assert list(macao.payments(state, typed).move) == ["recruit zoé,-sr with widow"]
    assert tl.explore_payments(state, typed).bill.price == ("cash", "cash")
    assert state.why_not("recruit ZOE\u0301,-SR with widow") is None
    assert state.why_not(f"recruit {typed} with widow").endswith("spaces: zoé,-sr (M4).")


def test_a_price_is_read_as_it_was_meant_or_refused():
    assert Bill("wood, clay + ore", []).price == ("clay", "ore", "wood")
    assert Bill("6 6", [Source("die", "6")]).missing() == ("6",)
    traded = Bill("a", [Source("x", "b"), Substitution(1, "b", "a")])
    assert str(traded.ways()[0].covers[0]) == "a from x (b, through 1)"
    for price, parts, cause in [
        ("2 wood", [], "count them in a dict"),
        ([["wood"]], [], "named by text"),
        ("wood", Source("log", "wood"), "as a list"),
    ]:
        with pytest.raises(ValueError, match=cause):
            Bill(price, parts)
