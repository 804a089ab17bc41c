"""Fit the weights of Macao's evaluation function to self-play, and write them into the package.

Each round plays games greedily by the last round's weights, and fits a softmax regression to their
TD(λ) returns (Sutton, 1988). The first round plays by `estimate()`. It takes about ten minutes.
"""

import argparse
import csv
from random import Random

import numpy as np
from scipy.optimize import minimize

from triadlib import CHANCE
from triadlib.games import macao
from triadlib.games.macao import features, guide

NAMES = features.OF_TRIAD + features.OF_TABLE
COLUMNS = [
    f"{stage} to go, {turn}" for stage in range(features.EARLIEST + 1) for turn in ("waits", "next")
]
SEATS = 4
LAMBDA, EXPLORATION, SMOOTHING = 0.7, 0.08, 30


def self_play(seed, estimate):
    """Each state that a move led to, with its return."""
    rng = Random(seed)
    state, line = macao.new_game(rng.choice([2] * 8 + [3, 4]), seed), []
    while not state.is_over:
        if state.to_move == CHANCE:
            state = state.after(state._roll(rng))
            continue
        options = [state.after(move) for move in state.moves()]
        values = [np.array(s.payoffs() if s.is_over else estimate(s), float) for s in options]
        best = max(range(len(options)), key=lambda n: values[n][state.to_move])
        chosen = rng.randrange(len(options)) if rng.random() < EXPLORATION else best
        state = options[chosen]
        line.append((state, values[best], chosen == best))
    target = np.array(state.payoffs(), float)
    for state, value, was_best in reversed(line):
        if not state.is_over:
            yield state._position, target
        target = LAMBDA * target + (1 - LAMBDA) * value if was_best else value


def examples(seeds, estimate):
    rows = []
    for seed in seeds:
        for position, target in self_play(seed, estimate):
            stage, acting = features.stage_of(position), features.next_to_act(position)
            own = [features.standing(position.box, t, position.centre) for t in position.triads]
            table = features.table_features(position, own, stage)
            x, columns, y = np.zeros((SEATS, len(NAMES)), "f4"), np.full(SEATS, -1), np.zeros(SEATS)
            for seat, standing in enumerate(own):
                x[seat], y[seat] = [*standing.features, *table[seat]], target[seat]
                columns[seat] = guide.column(stage, seat == acting)
            rows.append((x, columns, y))
    return [np.array(part) for part in zip(*rows, strict=True)]


def fitted(x, columns, y, start):
    """The weights with the least cross-entropy. Neighbouring stages are held near each other."""
    places = [np.nonzero(columns == n) for n in range(len(COLUMNS))]
    spread = x[columns >= 0].std(axis=0) + 0.3
    blocks = [x[place] / spread for place in places]

    def loss(flat):
        weights, scores = flat.reshape(start.shape), np.full(columns.shape, -1e9)
        for place, block, own in zip(places, blocks, weights, strict=True):
            scores[place] = block @ own
        scores -= scores.max(axis=1, keepdims=True)
        scores -= np.log(np.exp(scores).sum(axis=1, keepdims=True))
        misses = np.exp(scores) - y
        slope = np.array([misses[p] @ block for p, block in zip(places, blocks, strict=True)])
        steps = weights[6:] - weights[4:-2]  # the last two stages are each unlike any other
        slope[6:] += SMOOTHING * steps
        slope[4:-2] -= SMOOTHING * steps
        penalty = (SMOOTHING * (steps**2).sum() + 0.3 * (weights**2).sum()) / 2
        return penalty - (y * scores).sum(), (slope + 0.3 * weights).ravel()

    first = (start * spread).ravel()
    found = minimize(loss, first, jac=True, method="L-BFGS-B", options={"maxiter": 300})
    return found.x.reshape(start.shape) / spread


def write(weights):
    with guide.WEIGHTS.open("w", encoding="utf-8", newline="") as file:
        rows = (
            [name, *(f"{w:.3f}" for w in row)] for name, row in zip(NAMES, weights.T, strict=True)
        )
        csv.writer(file, lineterminator="\n").writerows([["feature", *COLUMNS], *rows])
    guide.weights.cache_clear()
    guide._weighed.cache_clear()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=8)
    parser.add_argument("--games", type=int, default=2000, help="in each round")
    options = parser.parse_args()
    weights, batches = np.zeros((len(COLUMNS), len(NAMES))), []
    for number in range(options.rounds):
        first = 1_000_000 + number * options.games  # far from the seeds of any benchmark
        estimate = guide.win_chances if number else lambda state: state.estimate()
        batches = [*batches[-1:], examples(range(first, first + options.games), estimate)]
        weights = fitted(*map(np.concatenate, zip(*batches, strict=True)), weights)
        write(weights)
        print(f"round {number + 1}: {len(batches[-1][0]):,} positions", flush=True)


if __name__ == "__main__":
    main()
