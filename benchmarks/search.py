"""The rows of speed.py for alpha-beta and MCTS. OpenSpiel's games are in C++, and ours in Python.

Both alpha-betas try the moves in the same order, and visit the same 18,297 positions. A simulation
has one random rollout. Tic-tac-toe caches its rules, so two rows with no target show what a second
search costs.
"""

from functools import partial

from benchmarks.harness import Row, duel

SIMULATIONS = 2000
UCT = 1.4  # for payoffs from -1 to 1, which is our default of 0.7 for payoffs from 0 to 1


def our_alphabeta():
    from triadlib import alphabeta
    from triadlib.games.classics import tic_tac_toe

    return lambda: f"value {alphabeta(tic_tac_toe()).value[0]:g}"


def their_alphabeta():
    import pyspiel
    from open_spiel.python.algorithms.minimax import alpha_beta_search

    game = pyspiel.load_game("tic_tac_toe")
    return lambda: f"value {alpha_beta_search(game)[0]:g}"


def our_mcts(name):
    from triadlib import mcts
    from triadlib.games import classics

    state = getattr(classics, name)()
    return lambda: f"{mcts(state, SIMULATIONS, rollout=100).leaves:,} simulations"


def their_mcts(name, language):
    import pyspiel

    game = pyspiel.load_game(name)
    # Neither bot may solve positions: it would stop short of the simulations that were asked for.
    if language == "C++":
        rollouts = pyspiel.RandomRolloutEvaluator(1, 0)
        bot = pyspiel.MCTSBot(game, rollouts, UCT, SIMULATIONS, 1000, False, 0, False)
    else:
        from numpy.random import RandomState
        from open_spiel.python.algorithms import mcts

        rng = RandomState(0)
        rollouts = mcts.RandomRolloutEvaluator(1, rng)
        bot = mcts.MCTSBot(game, UCT, SIMULATIONS, rollouts, solve=False, random_state=rng)
    return lambda: f"{bot.mcts_search(game.new_initial_state()).explore_count:,} simulations"


def alphabeta_row(target=None, warm=False):
    work = "Alpha-beta on tic-tac-toe, no table" + ", caches full" * warm
    measure = duel(our_alphabeta, their_alphabeta, rounds=31, warm=warm)
    return Row(work, "OpenSpiel's `alpha_beta_search`", measure, target)


def mcts_row(name, language, target=None, warm=False):
    title = {"tic_tac_toe": "tic-tac-toe", "connect_four": "Connect Four"}[name]
    sides = partial(our_mcts, name), partial(their_mcts, name, language)
    peer = f"OpenSpiel's {language} `MCTSBot`"
    return Row(
        f"MCTS on {title}" + ", caches full" * warm, peer, duel(*sides, 15, warm=warm), target
    )


ALPHABETA = [alphabeta_row(target=1), alphabeta_row(warm=True)]
MCTS = [
    mcts_row("tic_tac_toe", "Python", target=3),
    mcts_row("tic_tac_toe", "Python", warm=True),
    mcts_row("connect_four", "Python", target=3),
    mcts_row("tic_tac_toe", "C++"),
    mcts_row("connect_four", "C++"),
]
