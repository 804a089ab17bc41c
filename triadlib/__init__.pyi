# What `__init__.py` loads on first use, spelled out for editors and type checkers.

from triadlib import exercises as exercises
from triadlib.core.contract.check_game import check_game as check_game
from triadlib.core.errors import FileError as FileError
from triadlib.core.errors import GameError as GameError
from triadlib.core.errors import IllegalMove as IllegalMove
from triadlib.core.errors import TooLarge as TooLarge
from triadlib.core.match import Match as Match
from triadlib.core.state import CHANCE as CHANCE
from triadlib.core.state import State as State
from triadlib.drawing.grid import grid_picture as grid_picture
from triadlib.games.cove.widgets.calculators import cove_sale as cove_sale
from triadlib.games.cove.widgets.calculators import cove_score_pad as cove_score_pad
from triadlib.games.cove.widgets.setup import cove_setup as cove_setup
from triadlib.games.macao.widgets.editor import position_editor as position_editor
from triadlib.games.macao.widgets.house_rules import house_rules as house_rules
from triadlib.lab.review.review import review as review
from triadlib.lab.studies import study as study
from triadlib.lab.submissions import load_bots as load_bots
from triadlib.lab.tournaments import tournament as tournament
from triadlib.search import bots as bots
from triadlib.search.alphabeta import alphabeta as alphabeta
from triadlib.search.analysis.evaluate import evaluate as evaluate
from triadlib.search.mcts import mcts as mcts
from triadlib.search.minimax import minimax as minimax
from triadlib.search.trees import game_tree as game_tree
from triadlib.simultaneous.state import SimultaneousState as SimultaneousState
from triadlib.theory.automata.automaton import automaton as automaton
from triadlib.theory.automata.checking import check_repeated as check_repeated
from triadlib.theory.cfr.solver import cfr as cfr
from triadlib.theory.coalitions.game import CoalitionGame as CoalitionGame
from triadlib.theory.continuous.game import ContinuousGame as ContinuousGame
from triadlib.theory.extensive import policies as policies
from triadlib.theory.extensive import textbook as textbook
from triadlib.theory.extensive.perfection import subgame_perfect as subgame_perfect
from triadlib.theory.extensive.pure_strategies import normal_form as normal_form
from triadlib.theory.extensive.refinements.listing import (
    signalling_equilibria as signalling_equilibria,
)
from triadlib.theory.extensive.solving.solve import solve as solve
from triadlib.theory.extensive.verdict import check_equilibrium as check_equilibrium
from triadlib.theory.formats.game_files import read_game as read_game
from triadlib.theory.formats.game_files import write_game as write_game
from triadlib.theory.matching.matching import stable_matching as stable_matching
from triadlib.theory.matrix import matrices as matrices
from triadlib.theory.matrix.game import MatrixGame as MatrixGame
from triadlib.theory.repeated import strategies as strategies
from triadlib.theory.repeated.folk import folk_theorem as folk_theorem
from triadlib.theory.repeated.folk import grim_discount as grim_discount
from triadlib.theory.repeated.game import repeated as repeated
from triadlib.theory.sweeps.sweep import sweep as sweep
from triadlib.treegame.bayesian import bayesian as bayesian
from triadlib.treegame.game import TreeGame as TreeGame
from triadlib.treegame.game import node as node
from triadlib.widgets.board.widget import analysis_board as analysis_board
from triadlib.widgets.explore import explore as explore
from triadlib.widgets.payments.explorer import explore_payments as explore_payments
from triadlib.widgets.puzzle.widget import puzzle as puzzle
from triadlib.widgets.table.widget import table as table
from triadlib.widgets.theory.policy_editor import policy_editor as policy_editor

__version__: str
