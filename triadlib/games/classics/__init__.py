"""Small, well-known games, one to a file of `rules/`.

As models of how to write a game, read `centipede`, `nim`, `pig` and `kuhn_poker`. Tic-tac-toe and
Connect Four are built for speed instead.
"""

from triadlib.games.classics.rules.centipede import centipede
from triadlib.games.classics.rules.connect_four import connect_four
from triadlib.games.classics.rules.kuhn_poker import kuhn_poker
from triadlib.games.classics.rules.leduc_poker import leduc_poker
from triadlib.games.classics.rules.nim import nim
from triadlib.games.classics.rules.pig import pig
from triadlib.games.classics.rules.random_tree import random_tree
from triadlib.games.classics.rules.tic_tac_toe import tic_tac_toe

__all__ = [
    "centipede",
    "connect_four",
    "kuhn_poker",
    "leduc_poker",
    "nim",
    "pig",
    "random_tree",
    "tic_tac_toe",
]
