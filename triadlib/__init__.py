"""Teach game theory and explore board-game rules in Jupyter.

A game is an immutable `State`. Write one small class, and every tool here works on it.
"""

from importlib import import_module
from typing import Any

from triadlib.core import registry
from triadlib.core.errors import FileError, GameError, IllegalMove, TooLarge
from triadlib.core.match import Match
from triadlib.core.state import CHANCE, State

__version__ = "0.1.0"

# These load when first used, so that `import triadlib` is quick and needs no other package.
_HOMES = {
    "TreeGame": "treegame.game",
    "node": "treegame.game",
    "bayesian": "treegame.bayesian",
    "SimultaneousState": "simultaneous.state",
    "grid_picture": "drawing.grid",
    "check_game": "core.contract.check_game",
    "minimax": "search.minimax",
    "alphabeta": "search.alphabeta",
    "mcts": "search.mcts",
    "evaluate": "search.analysis.evaluate",
    "game_tree": "search.trees",
    "bots": "search",
    "MatrixGame": "theory.matrix.game",
    "matrices": "theory.matrix",
    "policies": "theory.extensive",
    "normal_form": "theory.extensive.pure_strategies",
    "repeated": "theory.repeated.game",
    "strategies": "theory.repeated",
    "subgame_perfect": "theory.extensive.perfection",
    "check_equilibrium": "theory.extensive.verdict",
    "solve": "theory.extensive.solving.solve",
    "signalling_equilibria": "theory.extensive.refinements.listing",
    "textbook": "theory.extensive",
    "folk_theorem": "theory.repeated.folk",
    "grim_discount": "theory.repeated.folk",
    "CoalitionGame": "theory.coalitions.game",
    "stable_matching": "theory.matching.matching",
    "check_repeated": "theory.automata.checking",
    "automaton": "theory.automata.automaton",
    "ContinuousGame": "theory.continuous.game",
    "sweep": "theory.sweeps.sweep",
    "policy_editor": "widgets.theory.policy_editor",
    "cfr": "theory.cfr.solver",
    "read_game": "theory.formats.game_files",
    "write_game": "theory.formats.game_files",
    "tournament": "lab.tournaments",
    "load_bots": "lab.submissions",
    "study": "lab.studies",
    "review": "lab.review.review",
    "analysis_board": "widgets.board.widget",
    "table": "widgets.table.widget",
    "explore": "widgets.explore",
    "position_editor": "games.macao.widgets.editor",
    "house_rules": "games.macao.widgets.house_rules",
    "puzzle": "widgets.puzzle.widget",
    "explore_payments": "widgets.payments.explorer",
    "cove_setup": "games.cove.widgets.setup",
    "cove_sale": "games.cove.widgets.calculators",
    "cove_score_pad": "games.cove.widgets.calculators",
}

__all__ = ["CHANCE", "FileError", "GameError", "IllegalMove", "Match", "State", "TooLarge"]
__all__ = sorted([*__all__, *_HOMES, "exercises"])


def __getattr__(name: str) -> Any:
    if name == "exercises":
        return import_module("triadlib.exercises")
    if name not in _HOMES:
        raise AttributeError(f"module 'triadlib' has no attribute {name!r}")
    home = f"triadlib.{_HOMES[name]}"
    return getattr(__import__(home, fromlist=[name]), name)


def __dir__() -> list[str]:
    return __all__


registry.register("triadlib.games.cove", "cove")
registry.register("triadlib.games.macao", "macao")
registry.register("triadlib.treegame", "tree")
registry.register(
    "triadlib.games.classics", "centipede", "connect_four", "kuhn_poker", "leduc_poker"
)
registry.register("triadlib.games.classics", "nim", "pig", "random_tree", "tic_tac_toe")
registry.register("triadlib.theory.repeated", "repeated")
