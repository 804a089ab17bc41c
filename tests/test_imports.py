"""What the import contract in pyproject.toml does not say."""

import subprocess
import sys
from graphlib import TopologicalSorter

import grimp
import pytest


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


@pytest.mark.parametrize("game", ["cove", "macao"])
@pytest.mark.parametrize(
    ("folder", "allowed"), [("rules", {"rules"}), ("pictures", {"rules", "pictures"})]
)
def test_a_games_rules_and_pictures_import_nothing_above_them(game, folder, allowed):
    home, graph = f"triadlib.games.{game}.", imports(for_types=True)
    used = {each for name in graph if name.startswith(home + folder) for each in graph[name]}
    assert {name.split(".")[3] for name in used if name.startswith(home)} == allowed


def test_there_is_no_circle_at_run_time():
    TopologicalSorter(imports(for_types=False)).prepare()  # raises CycleError, with the circle


def test_only_the_types_of_coves_rules_form_a_circle():
    """A board holds its box, whose pieces have hooks that are given the board."""
    graph = imports(for_types=True)
    graph["triadlib.games.cove.rules.board"].remove("triadlib.games.cove.rules.box")
    for module in "hooks", "modules":
        graph[f"triadlib.games.cove.rules.{module}"].remove("triadlib.games.cove.rules.tables")
    TopologicalSorter(graph).prepare()


def imports(for_types):
    """Those inside functions count too."""
    graph = grimp.build_graph(
        "triadlib", exclude_type_checking_imports=not for_types, cache_dir=None
    )
    return {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
