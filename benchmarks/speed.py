"""Every speed target beside its peer, in one run. It takes about twelve minutes on a quiet machine.

Run `python benchmarks/speed.py`, or give names to pick some rows. It needs the `test`, `openspiel`
and `nashpy` extras, and Chromium for the clicks. The method is in harness.py.
"""

import argparse
import subprocess
import sys
from functools import partial
from random import Random

from benchmarks import cfr, search
from benchmarks.harness import Figures, Row, duel, megabytes, print_table

MOVES = 30_000
GAMES = 100  # for each pairing of the tournament
IMPORT = """
from time import perf_counter
start = perf_counter()
import {}
seconds = perf_counter() - start
from benchmarks.harness import peak
print(seconds, peak())
"""


def our_random_play():
    """Each move is drawn from the listed ones, chance's too. Dealing is timed, but not counted."""
    from triadlib.games.macao import new_game

    def work():
        rng, state = Random(0), new_game(2, 0, deck)
        for number in range(MOVES):
            if state.is_over:
                state = new_game(2, number, deck)
            state = state.after(rng.choice(state.moves()))

    deck = new_game().deck  # neither side's loading of its game is timed
    return work


def their_random_play():
    import pyspiel
    from open_spiel.python.games import tic_tac_toe  # noqa: F401 (this registers the game)

    game = pyspiel.load_game("python_tic_tac_toe")

    def work():
        rng, state = Random(0), game.new_initial_state()
        for _ in range(MOVES):
            if state.is_terminal():
                state = game.new_initial_state()
            state.apply_action(rng.choice(state.legal_actions()))

    return work


def tournament_on(workers):
    from benchmarks.tournament import timed

    def work():
        timed(GAMES, workers)

    timed(2, workers=1)  # imports here are timed on neither side, but the workers' start is
    return work


def imports(rounds=11):
    """By the clock, each in a new process, without Python's own start."""

    def timed(package):
        printed = subprocess.check_output([sys.executable, "-c", IMPORT.format(package)])
        return tuple(map(float, printed.split()))

    pairs = [(timed("triadlib"), timed("pandas")) for _ in range(rounds + 1)]
    del pairs[0]  # which may have had to compile the files, or fetch them from the disk
    seconds = [(ours, theirs) for (ours, _), (theirs, _) in pairs]
    return Figures(seconds, tuple(megabytes(size) for _, size in pairs[-1]))


def clicks():
    """The table and the button share one kernel and one page, so neither has a peak of its own."""
    from benchmarks.clicks import measure

    return Figures(measure())


def groups():
    from benchmarks import equilibria, solvers  # here, or NumPy would be in every side's memory

    play = duel(our_random_play, their_random_play, rounds=7)
    workers = duel(partial(tournament_on, 2), partial(tournament_on, 1), rounds=3, parallel=True)
    return {
        "mcts": search.MCTS,
        "alphabeta": search.ALPHABETA,
        "macao": [Row(f"{MOVES:,} random moves of Macao", "`python_tic_tac_toe`", play, 1.8)],
        "cfr": cfr.ROWS,
        "equilibria": equilibria.rows(),
        "solvers": solvers.rows(),
        "tournament": [Row("A tournament on 2 workers", "the same on 1", workers, 1.7)],
        "import": [Row("`import triadlib`", "`import pandas`", imports, 5)],
        "clicks": [Row("A click on the Macao table", "a bare ipywidgets button", clicks, 1 / 3)],
    }


def main():
    rows = groups()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(rows)}; by default all")
    names = parser.parse_args().names or rows
    if unknown := [name for name in names if name not in rows]:
        parser.error(f"no row is named {unknown[0]!r}. The names: {', '.join(rows)}.")
    print_table(row for name in names for row in rows[name])


if __name__ == "__main__":
    main()
