"""Merchants Cove with The Secret Stash, by Final Frontier Games, for 1 to 4 players.

The expansion follows its rulebook. The base game is rebuilt from public reviews, and the cards,
the shop and the scenarios are our own stand-ins.
"""

from triadlib.games.cove.bag_odds import draw_odds
from triadlib.games.cove.calculators import sale_value, score_pad
from triadlib.games.cove.data.table_files import load_tables, write_tables
from triadlib.games.cove.dealing import new_game, scenario, scenarios
from triadlib.games.cove.rules.hooks import Rogue
from triadlib.games.cove.rules.shops import Action, Shop

__all__ = [
    "Action",
    "Rogue",
    "Shop",
    "draw_odds",
    "load_tables",
    "new_game",
    "sale_value",
    "scenario",
    "scenarios",
    "score_pad",
    "write_tables",
]
