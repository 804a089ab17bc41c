"""How often `tl.bots.expert` wins at Merchants Cove and at Connect Four.

python benchmarks/strength.py [cove | cove_plain | connect_four] [games] [effort]

Each start is played twice, with the seats swapped. A draw is half a win.
"""

import sys
import warnings
from math import sqrt
from random import Random
from statistics import mean, variance
from time import process_time

import triadlib as tl
from benchmarks.cove import PACKS, ROGUES, play
from triadlib.games import classics
from triadlib.games.cove import new_game

SECONDS = 0.1  # of CPU for a move of Connect Four
OPENING = 4  # random moves
UCT = 1.4  # as in search.py


def cove(games, effort=1):
    """Against `tl.bots.greedy`, with the rogue and the packs changing."""

    def deal(number):
        return new_game(2, number, ROGUES[number % 12], Random(number).sample(PACKS, 2))

    return _against_greedy(deal, games, effort)


def cove_plain(games, effort=1):
    """The same, in the default set-up."""
    return _against_greedy(lambda number: new_game(2, number), games, effort)


def _against_greedy(deal, games, effort):
    expert, greedy = tl.bots.expert(effort), tl.bots.greedy
    shares, leads, seconds = [], [], ([], [])
    for number, seat in _pairs(games):
        with warnings.catch_warnings(action="ignore"):  # the rulebook's advice on set-ups
            start = deal(number)
        line, end = play(start, [greedy, expert] if seat else [expert, greedy], 2 * number + seat)
        shares.append(float(end.payoffs()[seat]))
        leads.append(end.scores()[seat] - end.scores()[1 - seat])
        for state, _, took in line:
            if state.to_move != tl.CHANCE and len(state.moves()) > 1:
                seconds[state.to_move != seat].append(took)
    return _result(shares, effort, seconds, f"greedy; a mean lead of {mean(leads):.0f} gold")


def connect_four(games, effort=1):
    """Against OpenSpiel's C++ MCTSBot, with random rollouts and its solver, after random moves."""
    import pyspiel

    game, expert = pyspiel.load_game("connect_four"), tl.bots.expert(effort)
    shares, seconds = [], ([], [])
    for number, seat in _pairs(games):
        rng, opening = Random(2 * number + seat), Random(number)
        state, mirror = classics.connect_four(), game.new_initial_state()
        peer = _TimedMcts(game, number)
        while not state.is_over:
            if mirror.move_number() < OPENING:
                move = opening.choice(state.moves())
            else:
                started, is_peer = process_time(), state.to_move != seat
                move, took = peer.move(mirror) if is_peer else (expert(state, rng), None)
                seconds[is_peer].append(took or process_time() - started)
            state = state.after(move)
            mirror.apply_action(move - 1)
        shares.append((state.payoffs()[seat] + 1) / 2)
    return _result(shares, effort, seconds, "MCTSBot")


class _TimedMcts:
    """OpenSpiel counts simulations, or the wall clock, which a busy machine would eat into.

    So a search that ends early without a proof is run again with more, and only that one is timed.
    """

    def __init__(self, game, seed):
        self.game, self.seed, self.simulations = game, seed, 10_000

    def move(self, state):
        import pyspiel

        while True:
            rollouts = pyspiel.RandomRolloutEvaluator(1, self.seed)
            bot = pyspiel.MCTSBot(
                self.game, rollouts, UCT, self.simulations, 1000, True, self.seed, False
            )
            started = process_time()
            root = bot.mcts_search(state)
            took = process_time() - started
            is_settled = root.explore_count < self.simulations  # by a proof, or by a lone move
            if not is_settled:
                self.simulations = round(self.simulations * 1.05 * SECONDS / took)
            if is_settled or took >= 0.95 * SECONDS:
                return root.best_child().action + 1, took


def _pairs(games):
    """The number of each game's start, and the expert's seat."""
    return [(number, seat) for number in range(max(2, games // 2)) for seat in (0, 1)]


def _result(shares, effort, seconds, opponent):
    """The share won, the ends of its 95% interval, and a note.

    It is Wilson's interval. Two games from one start may go alike, so where the pairs vary more
    than independent games would, the games count for fewer.
    """
    pairs = [mean(shares[n : n + 2]) for n in range(0, len(shares), 2)]
    won, count = mean(shares), len(shares)
    if spread := variance(pairs) / len(pairs):
        count = min(count, won * (1 - won) / spread)
    pull = 1.96**2 / count
    centre, half = won + pull / 2, sqrt(pull * won * (1 - won) + pull**2 / 4)
    ours, theirs = map(mean, seconds)
    note = (
        f"{len(shares)} games at effort {effort:g}; {ours:.3f} CPU seconds a move, "
        f"and {theirs:.3f} for {opponent}"
    )
    return won, (centre - half) / (1 + pull), (centre + half) / (1 + pull), note


if __name__ == "__main__":
    studies = {study.__name__: study for study in (cove, cove_plain, connect_four)}
    for name in sys.argv[1:2] or studies:
        games = int(sys.argv[2]) if sys.argv[2:] else 40
        won, low, high, note = studies[name](games, *map(float, sys.argv[3:4]))
        print(f"{name}: {won:.1%} ({low:.1%} to {high:.1%}); {note}", flush=True)
