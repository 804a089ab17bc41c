"""Fit the weights in `connect_four_guide.py` to self-play, and print them to be pasted there.

The games are played by the present weights, so a second run may improve on the first.
"""

import argparse
from random import Random

import numpy as np
from scipy.optimize import minimize

from triadlib.games import classics
from triadlib.games.classics import connect_four_guide as guide
from triadlib.search.analysis.evaluate import analyse

EFFORT, LAMBDA = 0.05, 0.85


def self_play(seed):
    """From a random opening: each state and a random one beside it, with Blue's TD(λ) return."""
    rng, state, line = Random(seed), classics.connect_four(), []
    for _ in range(rng.randint(2, 12)):
        state = state if state.is_over else state.after(rng.choice(state.moves()))
    while not state.is_over:
        values = analyse(state, EFFORT)
        line.append((state, values.best.payoffs[0], rng.choice(values.moves)))
        state = state.after(values.best.move)
    target = state.payoffs()[0]
    for state, value, other in reversed(line):
        yield state.after(other.move), other.payoffs[0]  # a search meets many poor moves
        target = LAMBDA * target + (1 - LAMBDA) * value
        yield state, target


def fitted(examples):
    """The weights with the least cross-entropy, a row for each feature and a column per player."""
    rows = [
        (*blue, *red, target)
        for state, target in examples
        if not state.is_over
        for _, blue, red in [guide.quiet(*state.discs, state.to_move)]
        if blue
    ]
    x, y = np.array(rows)[:, :-1], np.array(rows)[:, -1]

    def loss(weights):
        scores = x @ weights
        misses = np.logaddexp(scores, -scores) - y * scores
        return misses.sum() + weights @ weights, (np.tanh(scores) - y) @ x + 2 * weights

    return minimize(loss, np.zeros(x.shape[1]), jac=True, method="L-BFGS-B").x.reshape(2, -1).T


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1200)
    seeds = range(1_000_000, 1_000_000 + parser.parse_args().games)  # far from any benchmark's
    weights = fitted([example for seed in seeds for example in self_play(seed)])
    for name, (blue, red) in zip(guide.WEIGHTS, weights, strict=True):
        print(f'    "{name}": ({blue:.3f}, {red:.3f}),')


if __name__ == "__main__":
    main()
