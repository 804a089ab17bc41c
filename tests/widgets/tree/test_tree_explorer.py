from random import Random

import pytest

import triadlib as tl
from tests.core.games import Sticks
from tests.widgets.explorers import TEXTBOOK, figure, lines, numbers, press, saved, shown
from triadlib.core.markup import values_of
from triadlib.games import classics, macao


def plotted(explorer):
    """The plot's trace of nodes."""
    return figure(explorer).data[-2]


def words(explorer):
    return list(figure(explorer).data[-1].text)


def click(explorer, tip, nodes=None):
    nodes = nodes or plotted(explorer)
    position, act, value = nodes.customdata[nodes.hovertext.index(tip)]
    press(explorer, act, value, position)


def test_a_click_in_the_plot_opens_a_node_and_shows_its_position():
    start = classics.tic_tac_toe()
    explorer = tl.explore(start)
    assert "10 positions shown, 72 moves folded away" in explorer._html
    earlier = plotted(explorer)
    click(explorer, "O to move")
    click(explorer, "X to move", earlier)  # on a picture that is no longer there
    assert explorer.state == start.play(1)
    assert start.play(1).picture(None) in explorer._html
    assert len(plotted(explorer).x) == 18
    press(explorer, "fold")
    assert len(plotted(explorer).x) == 10


def test_buttons_do_all_that_the_plot_does():
    explorer = tl.explore(Sticks(), depth=0)
    assert press(explorer, "move", 3) == press(explorer, "move", 1) == ""
    assert explorer.state == Sticks(3, 0)
    press(explorer, "open", 0, position=0)  # a click on an earlier picture
    assert explorer.state == Sticks(3, 0)
    press(explorer, "open", 0)
    assert explorer.state == Sticks()
    assert "not a legal move" in press(explorer, "try", 9)
    with pytest.raises(tl.IllegalMove):
        explorer.choose(1, 9)


def test_chance_has_its_own_shape_and_odds_and_a_long_list_folds():
    explorer = tl.explore(macao.new_game(seed=7), depth=1)
    explorer.choose("take 1")
    odds = explorer.state.odds()
    assert {"circle", "triangle-up"} <= set(plotted(explorer).marker.symbol)
    first = next(iter(odds))
    assert {explorer.state.label(first), str(odds[first]), f"{len(odds) - 12} more"} <= set(
        words(explorer)
    )
    assert explorer._model.scene().sideways
    click(explorer, "Show more moves")
    assert f"{len(odds) - 24} more" in words(explorer)
    last = explorer.state.label(list(odds)[-1])
    explorer.choose("take 1", list(odds)[-1])
    assert last in words(explorer)


@pytest.mark.parametrize("merge", [False, True])
@pytest.mark.parametrize("depth", [0, 1, 3])
def test_it_shows_what_game_tree_holds(depth, merge):
    for start in (Sticks(), classics.pig(4)):
        explorer = tl.explore(start, depth=depth, merge=merge)
        assert len(plotted(explorer).x) == len(tl.game_tree(start, depth, merge))


def test_merging_keeps_the_chosen_node():
    explorer = tl.explore(Sticks(), depth=7)
    explorer.choose(1, 2)
    press(explorer, "merge")
    assert explorer.state == Sticks(4, 0)
    assert "14 positions: the whole tree" in explorer._html


def test_a_vast_depth_is_folded_and_can_still_be_walked():
    explorer = tl.explore(classics.connect_four(), depth=42)
    assert len(plotted(explorer).x) < 420
    assert "Fold some" in press(explorer, "level")
    before = len(plotted(explorer).x)
    explorer.choose(7, 7, 7, 7, 7)
    assert len(plotted(explorer).x) > before  # nothing was folded to make room
    for first in range(1, 7):
        explorer.choose(first, *[7, 6, 5] * 3)
    assert 590 < len(plotted(explorer).x) <= 600
    assert explorer.state == classics.connect_four().play(6, *[7, 6, 5] * 3)


def test_a_card_with_several_ways_to_pay_lists_them():
    class Shop(Sticks):
        def moves(self):
            return ["buy with gold", "buy with silver", "leave"] if self.left else []

        def after(self, move):
            return Shop(0)

    explorer = tl.explore(Shop())
    assert press(explorer, "try", "buy") == ""
    assert values_of("data-move", explorer._html) == ["buy with gold", "buy with silver"]
    press(explorer, "all")
    assert "leave" in values_of("data-move", explorer._html)


def test_a_large_trees_still_picture_is_small_and_its_file_names_every_move(tmp_path):
    explorer = tl.explore(classics.tic_tac_toe(), depth=3, merge=True)
    explorer.choose(5)
    assert explorer._still().count('class="node"') == 1 + 9 + 8 + 2  # and two in the legend
    texts = [element.text for element in saved(explorer, tmp_path).iter()]
    assert sum(text in list("123456789") for text in texts) == 9 + 72 + 504


def test_information_sets_are_joined(tmp_path):
    svg = saved(tl.explore(classics.kuhn_poker()), tmp_path)
    assert lines(svg, "information") == 12 + 1  # Kuhn's twelve sets of two nodes, and the legend


def test_a_tree_saves_with_or_without_its_solution(tmp_path):
    explorer = tl.explore(TEXTBOOK)
    leaves = ["3", "12", "8", "2", "4", "6", "14", "5", "2"]
    assert numbers(saved(explorer, tmp_path)) == leaves
    solved = saved(explorer, tmp_path, solution=True)
    assert numbers(solved) == ["3", "3", "2", "2", *leaves]
    assert lines(solved, "best") == 2 + 1
    press(explorer, "solve")
    assert words(explorer).count("<b>3</b>") == 3
    assert numbers(saved(explorer, tmp_path, solution=False)) == leaves
    explorer.save(tmp_path / "tree.html")
    assert "<svg" in (tmp_path / "tree.html").read_text(encoding="utf-8")
    with pytest.raises(tl.FileError, match=r"\.svg or \.html"):
        explorer.save(tmp_path / "tree.png")


def test_it_follows_a_table_through_moves_undo_and_a_new_game():
    table = tl.table(tl.Match(Sticks()))
    explorer = tl.explore(table)
    table.match.play(2, 1)
    assert explorer.state == Sticks(4, 0)
    table.match.undo()
    assert explorer.state == Sticks(5, 1)
    successor = tl.Match(Sticks(9))
    table.match._hand_over(successor)
    successor.play(1)
    assert explorer.state == Sticks(8, 1)
    explorer.close()
    successor.play(1)
    assert explorer.state == Sticks(8, 1)


def test_an_error_in_following_shows_in_the_explorer_and_spares_the_match():
    class Brittle(Sticks):
        def after(self, move):
            return Brittle(self.left - move, 1 - self.to_move)

        def picture(self, viewer=None):
            return str(1 / (self.left - 5))

    match = tl.Match(Brittle())
    explorer = shown(tl.explore(match))
    match.play(2)
    assert match.history == ["2"]
    assert "ZeroDivisionError" in explorer._error
    match.play(1)
    assert (explorer._error, explorer.state.left) == ("", 4)


def test_it_follows_a_whole_game_of_macao():
    match, rng = tl.Match(macao.new_game(seed=3), seed=3), Random(3)
    explorer = tl.explore(match)
    while not match.state.is_over:
        match.play(rng.choice(match.state.moves()))
        assert (explorer.state, explorer._error) == (match.state, "")
    assert "The game is over" in explorer._html
