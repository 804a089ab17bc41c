"""How far `tl.evaluate`, `tl.review` and the expert bot can be trusted, each beside its target.

Run `python benchmarks/analysis.py`, or give names to pick some rows. All of them take about an
hour. Intervals are at 95%.
"""

import argparse
import os
from itertools import count, islice, pairwise
from random import Random
from statistics import fmean as mean
from statistics import median
from time import perf_counter, process_time

from scipy.stats import binomtest, t, tstd

import triadlib as tl
from benchmarks import strength
from benchmarks.harness import empty_caches
from triadlib.games import macao
from triadlib.search.analysis.evaluate import analyse

RIVAL_EFFORT = 0.5  # at which the expert takes no more time than mcts(200)


def played(seed, bot=tl.bots.greedy):
    match = tl.Match(macao.new_game(2, seed), seed)
    match.play_out(bot)
    return match


def share(hits, note):
    interval = binomtest(int(sum(hits)), len(hits)).proportion_ci()
    return mean(hits), interval.low, interval.high, note


def average(numbers, note):
    margin = t.ppf(0.975, len(numbers) - 1) * tstd(numbers) / len(numbers) ** 0.5
    return mean(numbers), mean(numbers) - margin, mean(numbers) + margin, note


def forced(state, depth):
    """The payoffs if they are forced within so many players' moves, by brute force, or `None`."""
    if state.is_over:
        return state.payoffs()
    if state.to_move == tl.CHANCE:
        total = (0, 0)
        for move, odds in state.odds().items():
            if not (payoffs := forced(state.after(move), depth)):
                return None
            total = tuple(a + odds * b for a, b in zip(total, payoffs, strict=True))
        return total
    found = []
    for move in reversed(state.moves()) if depth else ():
        found.append(forced(state.after(move), depth - 1))
        if found[-1] and found[-1][state.to_move] == 1:
            return found[-1]
    return max(found, key=lambda payoffs: payoffs[state.to_move]) if found and all(found) else None


def endgames(positions=200):
    """The position's value, and that of each move whose own result is forced."""
    late = (state for seed in count() for state in played(seed).states()[-6:-1])
    gaps = []
    for state in islice((state for state in late if forced(state, 3)), positions):
        values, player = tl.evaluate(state)["value"], state.to_move
        truths = {move: forced(state.after(move), 2) for move in state.moves()}
        pairs = [(values[move], truth[player]) for move, truth in truths.items() if truth]
        pairs.append((values.max(), max(truth for _, truth in pairs)))
        gaps.append(max(abs(value - truth) for value, truth in pairs))
    return share([gap <= 0.02 for gap in gaps], f"{positions} positions; at worst {max(gaps):.3f}")


def mistakes(wanted=60):
    """Greedy's games are reviewed. Ten times the effort, with another seed, must mark them too."""
    hits = []
    for seed in count():
        match = played(seed)
        moves = tl.review(match, workers=1).moves
        for number, move in moves.loc[moves["mistake"], "move"].items():
            hits.append(analyse(match.states()[number - 1], 10, 1, [move]).is_mistake(move))
        if len(hits) >= wanted:
            return share(hits, f"{len(hits)} mistakes in {seed + 1} games")


def blunders(wanted=40):
    """A random move is planted, if ten times the effort, with another seed, has it lose 0.25."""
    hits, rng = [], Random(0)
    for seed in count(1000):
        for state in rng.sample(played(seed).states()[:-1], 8):
            move = rng.choice(state.moves())
            if all(
                analyse(state, e, 1, [move]).loss(move)[0] > x for e, x in ((0.1, 0.1), (10, 0.25))
            ):
                match = tl.Match(state, seed)
                match.play(move)
                hits.append(bool(tl.review(match, workers=1).moves["mistake"].iloc[0]))
        if len(hits) >= wanted:
            return share(hits, f"{len(hits)} blunders")


def errors(positions=40):
    """How often the value at ten times the effort, with another seed, lies within the error."""
    hits = []
    for seed in range(2000, 2000 + positions):
        state = Random(seed).choice(played(seed).states()[:-1])
        rough, fine = tl.evaluate(state), tl.evaluate(state, 10, seed=1)
        within = (rough["value"] - fine["value"][rough.index]).abs() <= rough["error"]
        hits += within[~rough["exact"]].tolist()
    return share(hits, f"{len(hits)} moves in {positions} positions")


def revisions(games=4):
    """How far a value has moved a move later, with the luck taken off, in the expert's games."""
    jumps = []
    for seed in range(5000, 5000 + games):
        story = tl.review(played(seed, tl.bots.expert(0.15)), workers=1)._story
        for before, after in pairwise(story.moments):
            jumps.append(abs(after.payoffs[0] - before.played.payoffs[0] - story.luck(after)[0]))
    note = f"{len(jumps)} moves; the median is {median(jumps):.3f}, and the most {max(jumps):.2f}"
    return share([jump <= 0.1 for jump in jumps], note)


def against_mcts(games=60):
    seconds = {"expert": [], "mcts": []}

    def timed(name, bot):
        def choose(state, rng):
            began = process_time()
            move = bot(state, rng)
            seconds[name].append(process_time() - began)
            return move

        return choose

    bots = [timed("expert", tl.bots.expert(RIVAL_EFFORT)), timed("mcts", tl.bots.mcts(200))]
    pairs = [
        mean(float(played(seed, bots[::way]).state.payoffs()[way < 0]) for way in (1, -1))
        for seed in range(3000, 3000 + games // 2)
    ]
    times = " and ".join(f"{mean(each):.3f} s" for each in seconds.values())
    return average(pairs, f"{games} games at effort {RIVAL_EFFORT}; a move takes {times}")


def timed(work, clock):
    empty_caches()
    began = clock()
    work()
    return clock() - began


def review_speed(games=4):
    """The time of `tl.mcts(state, 500)` at each move, over that of the review."""
    ratios = []
    for match in map(played, range(4000, 4000 + games)):
        states = match.states()[:-1]
        ours = timed(lambda m=match: tl.review(m, workers=1), process_time)
        ratios.append(
            timed(lambda s=states: [tl.mcts(each, 500) for each in s], process_time) / ours
        )
    return average(ratios, f"{games} games; the last took {ours:.1f} s for {len(states)} moves")


def review_cores(games=10):
    ratios = []
    for match in map(played, range(4000, 4000 + games)):
        one, two = (
            timed(lambda m=match, n=n: tl.review(m, workers=n), perf_counter) for n in (1, 2)
        )
        ratios.append(one / two)
    return average(ratios, f"{games} games, by the clock")


ROWS = {
    "endgames": ("Macao endgames forced within three moves, within 0.02", endgames, 1),
    "mistakes": ("Mistakes that ten times the effort confirms", mistakes, 0.9),
    "blunders": ("Planted blunders that are marked", blunders, 0.8),
    "errors": ("Sampled values that lie within their error", errors, None),
    "revisions": ("Values that the next move's search revises by 0.1 at most", revisions, None),
    "macao": ("`expert` against `mcts(200)` at Macao", against_mcts, 0.6),
    "cove": ("`expert` against `greedy` at Cove", lambda: strength.cove(72), 0.7),
    "connect_four": (
        "`expert` against OpenSpiel's C++ `MCTSBot` at Connect Four",
        lambda: strength.connect_four(100),
        0.6,
    ),
    "speed": ("A review, times as fast as `tl.mcts(state, 500)` at each move", review_speed, 1),
    "cores": ("A review on two cores, times as fast as on one", review_cores, 1.7),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(ROWS)}; by default all")
    names = parser.parse_args().names or ROWS
    if unknown := [name for name in names if name not in ROWS]:
        parser.error(f"no row is named {unknown[0]!r}. The names: {', '.join(ROWS)}.")
    os.environ["TQDM_DISABLE"] = "1"  # a progress bar would break up the table
    print("| what | found | interval | target | how |\n|---|---|---|---|---|", flush=True)
    for name in names:
        what, measure, target = ROWS[name]
        found, low, high, note = measure()
        text = ("{:.2f}" if name in ("speed", "cores") else "{:.1%}").format
        verdict = f"{text(target)}: {'met' if found >= target else '**missed**'}" if target else "–"
        print(
            f"| {what} | {text(found)} | {text(low)} to {text(high)} | {verdict} | {note} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
