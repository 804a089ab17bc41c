"""Shadows of Macao, by Charles Chevallier, for 2 to 4 players.

The cards that come with triadlib are our own stand-ins, not the published ones.
"""

from triadlib.games.macao.bills import bill, payments
from triadlib.games.macao.data.deck_files import load_deck, write_deck
from triadlib.games.macao.endgames import puzzles
from triadlib.games.macao.positions import position, to_dict
from triadlib.games.macao.rules.options import Rules
from triadlib.games.macao.state import new_game

__all__ = [
    "Rules",
    "bill",
    "load_deck",
    "new_game",
    "payments",
    "position",
    "puzzles",
    "to_dict",
    "write_deck",
]
