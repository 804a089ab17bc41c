from dataclasses import dataclass
from xml.etree import ElementTree

import numpy as np
import pytest

import triadlib as tl
from triadlib.games import classics


@dataclass(frozen=True)
class Offering(tl.State):
    offered: tuple = ()
    to_move: int = 0
    players = ("Ann", "Bob")

    def moves(self):
        return self.offered

    def payoffs(self):
        return 0, 0


def clicks(picture):
    """The squares that lead to each move, read from where things are drawn."""

    def squares(spot):
        x, y, width, height = (int(spot.get(key)) // 50 for key in ("x", "y", "width", "height"))
        return [(row, column) for row in range(y, y + height) for column in range(x, x + width)]

    svg, found = ElementTree.fromstring(picture).find("svg"), {}
    for spot in svg.findall("*[@data-move]"):
        found |= {(square,): spot.get("data-move") for square in squares(spot)}
    for piece in svg.findall("*[@data-pick]"):
        for spot in svg.find(f"*[@data-picked='{piece.get('data-pick')}']"):
            found[*squares(piece), *squares(spot)] = spot.get("data-move")
    return found


@pytest.mark.parametrize("board", [["W..", ".B."], np.array([list("W.."), list(".B.")])])
def test_squares_are_rows_and_columns(board):
    moves = (0, 2), ((0, 0), (1, 0)), ((0, 0), (1, 1)), "pass", (5, 5)
    assert clicks(tl.grid_picture(Offering(moves), board)) == {
        ((0, 2),): "(0, 2)",
        ((0, 0), (1, 0)): "((0, 0), (1, 0))",
        ((0, 0), (1, 1)): "((0, 0), (1, 1))",
    }


def test_on_a_flat_board_squares_are_numbers_and_a_piece_may_move_on_the_spot():
    assert clicks(tl.grid_picture(Offering((5, (0, 2), 0)), "W...B.", columns=3)) == {
        ((1, 2),): "5",
        ((0, 0), (0, 2)): "(0, 2)",
        ((0, 0), (0, 0)): "0",
    }


def test_several_squares_may_play_one_move():
    given = {0: "left", 3: "left", 2: "apart", 4: "apart"}
    picture = tl.grid_picture(Offering(("left", "apart")), "." * 6, columns=3, clicks=given)
    assert clicks(picture) == {(divmod(n, 3),): move for n, move in given.items()}
    assert picture.count('data-move="left"') == 1


def test_the_classics_are_clicked_where_their_moves_go():
    noughts = clicks(classics.tic_tac_toe().play(5, 1).picture())
    assert noughts == {(divmod(n - 1, 3),): str(n) for n in (2, 3, 4, 6, 7, 8, 9)}
    four = clicks(classics.connect_four().play(*[2] * 6).picture())
    assert four == {((row, n - 1),): str(n) for row in range(7) for n in (1, 3, 4, 5, 6, 7)}
    assert 'd="M75 325L225 325"' in classics.connect_four().play(2, 2, 3, 3, 4, 4, 5).picture()


def test_pieces_stay_text_and_owners_differ_in_shape():
    board = [["<b>", "w", "b", 0, None, ["a", "stack"]]]
    svg = ElementTree.fromstring(tl.grid_picture(Offering(), board, owners=("Ww", ["b"])))
    pieces = [text.text for text in svg.iter("text") if text.get("class") != "name"]
    assert pieces == ["<b>", "w", "b", "['a', 'stack']"]
    assert ">0</text></g>" in tl.grid_picture(Offering(), [[1, 1], [1, 0]])
    assert [shape.get("rx") for shape in svg.findall(".//*[@class='owned']/rect")] == ["16", "6"]


@pytest.mark.parametrize(
    ("board", "options", "words"),
    [
        ("X.O.X....", {}, "flat board with columns="),
        (("X", ".", ".", "O"), {}, "flat board with columns="),
        ([1, 2, 3], {}, "Give its rows"),
        (["X.", "O"], {}, "rows have 1 square, 2 squares"),
        ("X.O.", {"columns": 3}, "rows have 1 square, 3 squares"),
        ([], {}, "no squares"),
        ("X.", {"columns": 0}, "columns must be"),
        (["X."], {"clicks": {(0, 2): "a"}}, r"key \(0, 2\).*from \(0, 0\) to \(0, 1\)"),
        (["X."], {"clicks": ["a"]}, "clicks must be a dict"),
        (["X."], {"clicks": {(0, 1): "b"}}, "'b', which is not a legal move"),
        (["." * 31], {}, "up to 30"),
    ],
)
def test_a_bad_board_is_refused_with_the_cause(board, options, words):
    with pytest.raises(ValueError, match=words):
        tl.grid_picture(Offering(("a",)), board, **options)
