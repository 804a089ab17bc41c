"""Long repeated games: CPU time and memory at 1,000, 10,000 and 100,000 rounds.

python benchmarks/repeated.py [rounds ...]

Each column is measured in a new process. Its memory is what the match adds to that process's peak.
"""

import os
import pickle
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from harness import peak

import triadlib as tl

TERMS = {"Plain": {}, "Discount 0.99, noise 0.05": {"discount": 0.99, "noise": 0.05}}
BOTS = {"grim": tl.strategies.grim, "tit_for_tat": tl.strategies.tit_for_tat}


def own_strategy(state, rng):
    return state.past[-1][1 - state.to_move] if state.past else "Cooperate"


def measure(rounds, terms):
    os.environ["TQDM_DISABLE"] = "1"
    figures = {}

    def timed(name, work):
        started = process_time()
        result = work()
        figures[name] = f"{process_time() - started:.3g} s"
        return result

    def new_match():
        return tl.Match(tl.repeated(tl.matrices.prisoners_dilemma(), rounds, **terms), seed=1)

    match, before = new_match(), peak()
    timed("`play_out`", lambda: match.play_out(list(BOTS.values())))
    figures["The match's memory"] = f"{(peak() - before) / 1e6:.3g} MB"
    start, end, states = match.start, match.state, match.states()
    assert len(end.past) == rounds
    timed("The last picture", end.picture)
    timed("Hashing every state", lambda: set(states))
    late = states[-2001::2]
    late[0].estimate()  # as a bot would have, in the rounds before
    timed("`estimate()` in each of the last 1,000 rounds", lambda: all(s.estimate() for s in late))
    with TemporaryDirectory() as folder:
        path = Path(folder) / "match.json"
        timed("`save`", lambda: match.save(path))
        match = states = None  # so that two matches need not fit in memory
        loaded = timed("`load`", lambda: tl.Match.load(path)).state
    assert timed("`==` with the loaded end", lambda: loaded == end)
    assert timed("Pickling the end, and back", lambda: pickle.loads(pickle.dumps(end))) == end
    timed(
        "A tournament of 2 games",
        lambda: tl.tournament(start, BOTS, games=2, workers=1, max_moves=2 * rounds),
    )
    timed("`play_out`, reading `past`", lambda: new_match().play_out(own_strategy))
    return figures


def main():
    sizes = [int(size) for size in sys.argv[1:]] or [1_000, 10_000, 100_000]
    for title, terms in TERMS.items():
        columns = []
        for rounds in sizes:
            with ProcessPoolExecutor(1, get_context("spawn")) as process:
                columns.append(process.submit(measure, rounds, terms).result())
        print(f"| {title} | {' | '.join(f'{rounds:,} rounds' for rounds in sizes)} |")
        print(f"|{'---|' * (len(sizes) + 1)}")
        for name in columns[0]:
            print(f"| {name} | {' | '.join(column[name] for column in columns)} |")
        print(flush=True)


if __name__ == "__main__":
    main()
