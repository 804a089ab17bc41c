from dataclasses import fields

from tests.games.cove.helpers import line
from triadlib.games import cove
from triadlib.games.cove.pictures import table
from triadlib.games.cove.rules.board import Board


def test_a_picture_needs_only_a_board_and_a_menu():
    for state, _ in list(line(cove.scenario(2, 1)))[::-20]:
        board = Board(**{field.name: getattr(state, field.name) for field in fields(Board)})
        assert table.draw(board, state._menu, 0) == state.picture(0)
