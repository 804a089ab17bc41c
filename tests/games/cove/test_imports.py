"""Imports point one way, and the game loads nothing that it does not need."""

import ast
import subprocess
import sys
from dataclasses import fields
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

from tests.games.cove.helpers import line
from triadlib.games import cove
from triadlib.games.cove.pictures import table
from triadlib.games.cove.rules.board import Board

HOME = Path(cove.__file__).parent
SOURCES = {
    ".".join([cove.__name__, *path.relative_to(HOME).with_suffix("").parts]): ast.parse(
        path.read_text(encoding="utf-8")
    )
    for path in HOME.rglob("*.py")
}


def imported(nodes):
    """The game's own modules that these statements import."""
    imports = [each for node in nodes for each in ast.walk(node) if type(each) is ast.ImportFrom]
    names = {f"{each.module}.{alias.name}" for each in imports for alias in each.names}
    return (names | {each.module for each in imports}) & SOURCES.keys()


@pytest.mark.parametrize("game", ["cove", "macao"])
def test_importing_a_game_loads_no_widget_and_no_other_package(game):
    program = (
        f"import sys; before = set(sys.modules); import triadlib.games.{game}\n"
        "print(*set(sys.modules) - before)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    standard = {*sys.stdlib_module_names, "_missing_stdlib_info"}  # which 3.15 does not list
    assert {name.split(".")[0] for name in loaded} - standard == {"triadlib"}
    assert [name for name in loaded if "widgets" in name.split(".")] == []


@pytest.mark.parametrize(
    ("folder", "allowed"), [("rules", {"rules"}), ("pictures", {"rules", "pictures"})]
)
def test_the_rules_and_the_pictures_import_nothing_above_them(folder, allowed):
    trees = [tree for name, tree in SOURCES.items() if name.split(".")[3] == folder]
    assert {name.split(".")[3] for name in imported(trees)} == allowed


def test_there_is_no_circle_at_run_time():
    def runs(node):
        return not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING")

    graph = {name: imported(filter(runs, tree.body)) for name, tree in SOURCES.items()}
    TopologicalSorter(graph).prepare()  # raises CycleError, with the circle


def test_a_picture_needs_only_a_board_and_a_menu():
    for state, _ in list(line(cove.scenario(2, 1)))[::-20]:
        board = Board(**{field.name: getattr(state, field.name) for field in fields(Board)})
        assert table.draw(board, state._menu, 0) == state.picture(0)
