"""Ways to lay out a position, and to play on from it."""

from random import Random
from warnings import catch_warnings

import triadlib as tl
from triadlib.games import cove
from triadlib.games.cove.rules import harbour, phases
from triadlib.games.cove.rules.draft import Draft, do_effect
from triadlib.games.cove.rules.pieces import PLACES
from triadlib.games.cove.state import Cove

ROGUES = [
    *("criminals", "pirates", "kraken", "ghost-sailors", "grey-walkers", "raiders"),
    *("charlatans", "doppelgangers", "assassins", "warlocks", "mind-controllers", "backers"),
]
PACKS = ["locals", "mercenaries", "sailors", "officials", "artisans", "underworld", "legends"]
MODULES = [
    *("new-corruption", "new-corruption-swap", "two-seat-boat", "five-seat-boats", "new-boats"),
    *("light-boats", "boat-cards", "halls-of-plenty", "lair-of-infamy", "festival", "leaders"),
    "challenges",
]
THREE = "red red blue"  # passengers, who leave one seat free
LAST = {"round": 3}
LOAD = harbour.load_adventurer(0)  # steps to begin a position with
PEDDLER_LOADS = harbour.load_adventurer(1)


def effect(text):
    return do_effect(0, text)


def new_game(*arguments, **options):
    with catch_warnings(action="ignore"):  # of the Kraken, solo
        return cove.new_game(*arguments, **options)


def position(*steps, at=(), ann=(), bob=(), docked=(), notes=(), board=(), players=2, **setup):
    """A new game with empty boats, changed as given. The steps come first, and then Production.

    `at` maps places to figures; these are taken out of the bag if it has them.
    """
    game = Draft(new_game(players, 0, **setup))
    for boat in game.boats:
        game._move_all(boat.name, "bag")
    for place, figures in dict(at).items():
        bag = list(game.at("bag"))
        for figure in figures.split():
            if figure in bag:
                bag.remove(figure)
        game._put("bag", tuple(bag))
        game._put(place, tuple(sorted(figures.split())))
    for boat, place in dict(docked).items():
        harbour._leave_the_sea(game, boat, place)
    for seat, changes in enumerate((dict(ann), dict(bob))):
        spelled = {k: tuple(sorted(v.split())) for k, v in changes.items() if k in _LISTS}
        game._change(seat, **changes | spelled)
    for name, value in dict(notes).items():
        game.remember(name, value)
    vars(game).update(board)
    game._pending = ()
    game._then(*steps, phases.production())
    return Cove._settled(game)


_LISTS = ("goods", "shields", "corruption")


def market(ann=(), bob=(), **options):
    """Both markers have reached the market marker."""
    return position(ann={"hour": 12, **dict(ann)}, bob={"hour": 12, **dict(bob)}, **options)


def rolled(state, seed=0):
    rng = Random(seed)
    while state.to_move == tl.CHANCE:
        state = state.after(state._roll(rng))
    return state


def line(state, seed=0, bot=None):
    """Every state of a game from here, the last included, with the move made in it."""
    rng = Random(seed)
    while moves := state.moves():
        if state.to_move == tl.CHANCE:
            move = state._roll(rng)
        else:
            move = bot(state.resample(state.to_move, rng), rng) if bot else rng.choice(moves)
        yield state, move
        state = state.after(move)
    yield state, None


def end_of(state, seed=0, bot=None):
    *_, (last, _) = line(state, seed, bot)
    return last


def first(state, wanted, seed=0):
    return next(each for each, _ in line(state, seed) if wanted(each))


def figures(state):
    return sorted(figure for place in PLACES for figure in state.at(place))


def careful(state, rng):
    """Greedy without its 16 guesses at the secrets, which would only make the tests slow."""
    seat = state.to_move
    return max(state.moves(), key=lambda move: state.after(move).estimate()[seat])
