"""The rows of speed.py for the exact solvers, beside Gambit's and lrsnash, on the same games.

`python benchmarks/solvers.py --profile` shows where our time goes in the 12×12 games. lrsnash is in
Debian's package `lrslib`, and its row is left out if it is not on `PATH`.
"""

import cProfile
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.harness import Row, duel, print_table

CARDS = 13


def random_games(count, size):
    return np.random.default_rng(size).integers(1000, size=(count, 2, size, size))


def our_matrices(answer, games):
    """Reading the payoffs is timed for us, and not for Gambit."""
    from triadlib import MatrixGame

    answer(MatrixGame(np.eye(31)[::-1]) if answer is our_value else MatrixGame([[0]]))  # imports
    return lambda: "; ".join(str(answer(MatrixGame(*game))) for game in games)


def gambits_matrices(answer, games):
    import pygambit

    ready = [pygambit.StrategicGame.from_arrays(*game.tolist()) for game in games]
    return lambda: "; ".join(str(answer(pygambit.nash, game)) for game in ready)


def our_path(game):
    return game.find_equilibrium(0).payoffs[0]


def gambits_path(nash, game):
    """It always starts from the first row's label."""
    return nash.lcp_solve(game, rational=True, stop_after=1).equilibria[0].payoffs["1"]


def our_value(game):
    return game.find_equilibrium().payoffs[0]


def gambits_value(nash, game):
    return nash.lp_solve(game, rational=True).equilibrium.payoffs["1"]


def our_count(game):
    return len(game.equilibria())


def gambits_count(nash, game):
    return len(nash.enummixed_solve(game, rational=True).equilibria)


def lrsnash(games):
    def count(game):
        rows = (" ".join(map(str, row)) for table in game for row in table)
        with TemporaryDirectory() as folder:
            Path(folder, "game").write_text("\n".join(["{} {}".format(*game[0].shape), *rows, ""]))
            ran = subprocess.run(["lrsnash", "game"], cwd=folder, capture_output=True, check=True)
        return sum(line.startswith(b"1 ") for line in ran.stdout.splitlines())

    return lambda: "; ".join(str(count(game)) for game in games)


def our_poker():
    """Walking the tree is timed for us, and not for Gambit."""
    from tests.theory.little_games import Kuhn
    from triadlib import solve

    solve(Kuhn(2))
    return lambda: str(solve(Kuhn(CARDS)).value[0])


def gambits_poker():
    from pygambit.nash import lp_solve

    from tests.theory import gambit
    from tests.theory.little_games import Kuhn

    game = gambit.tree(Kuhn(CARDS))
    return lambda: str(lp_solve(game, rational=True).equilibrium.payoffs["Ann"])


def against_gambit(ours, theirs, games, rounds=3):
    sides = partial(our_matrices, ours, games), partial(gambits_matrices, theirs, games)
    return duel(*sides, rounds)


def rows():
    large, small = random_games(5, 50), random_games(2, 12)
    zero_sum = np.array([[large[0, 0], -large[0, 0]]])
    every = "All equilibria of 2 random 12×12 games"
    found = [
        Row(
            "One exact equilibrium of 5 random 50×50 games, from the same label",
            "Gambit's `lcp_solve`",
            against_gambit(our_path, gambits_path, large),
            1 / 3,
        ),
        Row(
            "An exact 50×50 zero-sum game",
            "Gambit's `lp_solve`",
            against_gambit(our_value, gambits_value, zero_sum),
            10,
        ),
        Row(
            f"Kuhn poker with {CARDS} cards, exactly",
            "Gambit's `lp_solve`",
            duel(our_poker, gambits_poker, 3),
            10,
        ),
        Row(
            every,
            "Gambit's `enummixed_solve`",
            against_gambit(our_count, gambits_count, small, rounds=1),  # it takes minutes
        ),
    ]
    if shutil.which("lrsnash"):  # a program of its own, so both sides are timed by the clock
        sides = partial(our_matrices, our_count, small), partial(lrsnash, small)
        found.append(Row(every, "`lrsnash`", duel(*sides, 3, parallel=True)))
    return found


if __name__ == "__main__":
    if "--profile" in sys.argv:
        work = our_matrices(our_count, random_games(2, 12))
        with cProfile.Profile() as profile:
            work()
        profile.print_stats("cumulative")
    else:
        print_table(rows())
