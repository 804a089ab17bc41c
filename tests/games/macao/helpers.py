from itertools import product
from random import Random

from triadlib.core.state import random_move
from triadlib.games import macao
from triadlib.games.macao.rules.options import CHOICES

ALL_RULES = [macao.Rules(**dict(zip(CHOICES, c, strict=True))) for c in product(*CHOICES.values())]
STACKS = [["politician-alcohol"] * 2, ["politician-cash"] * 2, ["singer-weapons"], ["sailor-dice"]]


def at(blue="", red="", *, others=({},), stacks=STACKS, centre="harbour casino", **more):
    """Ann is to move, with these cards. Other keywords are hers, the position's, or rules."""
    ann = {key: more.pop(key) for key in ("dead_widows", "reserved", "opened") if key in more}
    where = {key: more.pop(key) for key in ("to_move", "round", "deck") if key in more}
    players = [{"blue": blue.split(), "red": red.split(), **ann}, *others]
    return macao.position(players, stacks, centre.split(), rules=macao.Rules(**more), **where)


def ways(state, card):
    """The blue cards that each way of paying for the card spends."""
    moves = [move.split() for move in state.moves()]
    return [" ".join(m[3:]) for m in moves if m[0] in ("recruit", "open") and m[1] == card]


def random_game(seed, deck=None):
    """Each state of a game with 2 to 4 players, under any of the options."""
    rng = Random(seed)
    state = macao.new_game(2 + seed % 3, seed, deck, ALL_RULES[seed // 3 % len(ALL_RULES)])
    yield state
    while not state.is_over:
        state = state.after(random_move(state, rng))
        yield state
