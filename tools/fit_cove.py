"""Fit the evaluation function that guides `tl.evaluate` in Merchants Cove, and write its weights.

Each round plays games greedily by the last round's weights. The network is fitted to their TD(λ)
returns in gold (Sutton, 1988), and the softmax to who won. It takes about half an hour.
"""

import argparse
import json
import warnings
from random import Random
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from triadlib import CHANCE
from triadlib.games import cove
from triadlib.games.cove import features, guide
from triadlib.games.cove.rules import scoring
from triadlib.games.cove.rules.rogues import ROGUES

HIDDEN, SEATS = 48, 4
LAMBDA, EXPLORATION = 0.6, 0.07
BATCH, DECAY = 512, 0.4  # with less weight decay, the network learns the games' luck
TOTAL = 0.1  # how much an error that all merchants share counts, beside one in the lead
MODULES = ["new-corruption", "new-boats", "boat-cards", "festival", "leaders"]
MODULES += ["halls-of-plenty", "lair-of-infamy"]


def deal(seed):
    rng = Random(seed)
    if rng.random() < 0.12:
        return cove.scenario(rng.randint(1, 12), seed)
    players = rng.choices([1, 2, 3, 4], [8, 78, 8, 6])[0]
    modules = rng.sample(MODULES, rng.choice([0, 0, 0, 0, 1, 2]))
    if rng.random() < 0.1:
        return cove.new_game(players, seed, modules=modules)
    rogue, packs = rng.choice(list(ROGUES)), rng.sample(features.PACKS, 2)
    return cove.new_game(players, seed, rogue, packs, modules)


def self_play(seed, fit, exploration):
    """The prospect after each move, with the gold that exploring gave away in it, and the end."""
    state, rng, line = deal(seed), Random(seed), []
    while not state.is_over:
        if state.to_move == CHANCE:
            state = state.after(state._roll(rng))
            continue
        options = [state.after(move) for move in state.moves()]
        seen = [guide.prospect(option, fit) for option in options]
        values = [prospect.chances(fit)[state.to_move] for prospect in seen]
        chosen = best = values.index(max(values))
        if seen[best].rows and rng.random() < exploration:
            chosen = rng.randrange(len(options))
        line.append((seen[chosen], np.subtract(seen[best].gold, seen[chosen].gold)))
        state = options[chosen]
    return line, state


class Examples(NamedTuple):
    """A row for each move of some games, padded to four seats."""

    x: np.ndarray
    seated: np.ndarray
    forecast: np.ndarray
    regret: np.ndarray
    ends: np.ndarray  # whether the game's last Market comes next
    final: np.ndarray


def examples(seeds, fit):
    rows = []
    for seed in seeds:
        line, end = self_play(seed, fit, EXPLORATION)
        line = [(prospect, regret) for prospect, regret in line if prospect.rows]
        parts = [p.rows for p, _ in line], [p.forecast for p, _ in line], [r for _, r in line]
        x, forecast, regret = (padded(part) for part in parts)
        seated, final = padded(np.ones((len(x), len(end.merchants)))), padded([scoring.totals(end)])
        ends = np.arange(len(x)) == len(x) - 1
        rows.append((x.astype("f2"), seated, forecast, regret, ends, final.repeat(len(x), 0)))
    return Examples(*map(np.concatenate, zip(*rows, strict=True)))


def padded(rows):
    rows = np.array(rows, "f4")
    return np.pad(rows, [(0, 0), (0, SEATS - rows.shape[1]), (0, 0)][: rows.ndim])


class Network:
    """The network of `guide.py` on standardized features, with Adam (Kingma and Ba, 2015)."""

    def __init__(self, sample):
        self.rng, rows = np.random.default_rng(0), sample.x[sample.seated > 0].astype("f4")
        self.mean, self.spread = rows.mean(axis=0), rows.std(axis=0) + 0.2
        shapes = [(len(self.mean), HIDDEN)] * 2
        self.parts = [self.rng.normal(0, 0.05, shape).astype("f4") for shape in shapes]
        self.parts += [np.zeros(HIDDEN, "f4"), self.rng.normal(0, 0.02, HIDDEN).astype("f4")]
        self.moments = [[np.zeros_like(part), np.ones_like(part)] for part in self.parts]

    def forward(self, x, seated):
        """Tens of gold for each seat, and what the gradient needs."""
        own, rivals, bias, out = self.parts
        taken = seated > 0
        x = (x[taken].astype("f4") - self.mean) / self.spread
        counts = taken.sum(axis=1)
        sums = np.add.reduceat(x, counts.cumsum() - counts).repeat(counts, axis=0)
        others = (sums - x) / (counts.repeat(counts)[:, None] - 1).astype("f4")
        hidden = np.maximum(x @ own + others @ rivals + bias, 0)
        tens = np.zeros_like(seated)
        tens[taken] = hidden @ out
        return tens, x, others, hidden

    def returns(self, games):
        """Each move's λ-return, less the forecast. What exploring gave away is given back."""
        pieces = [slice(n, n + 2000) for n in range(0, len(games.x), 2000)]
        tens = np.concatenate([self.forward(games.x[p], games.seated[p])[0] for p in pieces])
        values, targets = games.forecast + 10 * tens, games.final.copy()
        steps = (1 - LAMBDA) * values + games.regret
        places = np.nonzero(games.ends)[0]
        while len(places := places[~games.ends[places - 1]] - 1):  # all games at once, backwards
            targets[places] = steps[places + 1] + LAMBDA * targets[places + 1]
        return (targets - games.forecast) / 10

    def train(self, games, rate):
        targets, order = self.returns(games), self.rng.permutation(len(games.x))
        for batch in np.array_split(order, len(order) // BATCH + 1):
            seated = games.seated[batch]
            tens, x, others, hidden = self.forward(games.x[batch], seated)
            miss = tens - targets[batch]
            miss -= (1 - TOTAL) * (miss.sum(axis=1) / seated.sum(axis=1))[:, None]
            miss = miss[seated > 0] / len(batch)
            back = np.outer(miss, self.parts[3]) * (hidden > 0)
            slopes = x.T @ back, others.T @ back, back.sum(axis=0), miss @ hidden
            for part, slope, (mean, square) in zip(self.parts, slopes, self.moments, strict=True):
                mean += 0.1 * (slope - mean)
                square += 0.01 * (slope**2 - square)
                part -= rate * (mean / (np.sqrt(square) + 1e-8) + DECAY * part)

    def into(self, fit):
        own, rivals, bias, out = (part.astype(float) for part in self.parts)
        own, rivals = own / self.spread[:, None], rivals / self.spread[:, None]
        bias = bias - self.mean @ (own + rivals)
        return fit._replace(own=own, rivals=rivals, bias=bias, out=10 * out)


def calibrated(seeds, fit):
    """The temperatures and the shortfall that best foretell games without exploring."""
    games = [self_play(seed, fit, 0) for seed in seeds]
    cases = [
        (p, [float(won) for won in end.payoffs()]) for line, end in games for p, _ in line[::-7]
    ]

    def changed(logs):
        return fit._replace(temperatures=np.exp(logs[:6]).reshape(3, 2), shortfall=np.exp(logs[6]))

    def loss(logs):
        trial, total = changed(logs), 0
        for prospect, payoffs in cases:
            chances = prospect.chances(trial)
            right = sum(p * won for p, won in zip(chances, payoffs, strict=True))
            total -= np.log(1e-4 + right + (1 - sum(chances)) * (1 - sum(payoffs)))
        return total / len(cases)

    start = np.log([*fit.temperatures.ravel(), fit.shortfall])
    bounds = [(0, 4)] * 6 + [(-4, 2)]
    return changed(minimize(loss, start, bounds=bounds, options={"maxiter": 20}).x)


def untrained():
    """Weights that leave the forecast as it is."""
    state = deal(0)
    count = len(features.rows(state, features.outlooks(state), features.prizes(state))[0])
    layer, units = np.zeros((count, HIDDEN)), np.zeros(HIDDEN)
    return guide.Weights(layer, layer, units, units, np.array([[3.0, 7.0]] * 3), np.array(0.3))


def write(fit):
    rounded = np.vectorize(lambda weight: float(f"{weight:.4g}"))
    parts = {name: rounded(part).tolist() for name, part in fit._asdict().items()}
    text = json.dumps(parts, separators=(",", ":")).replace("],", "],\n")
    guide.WEIGHTS.write_text(text + "\n", encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=12)
    parser.add_argument("--games", type=int, default=400, help="in each round")
    options = parser.parse_args()
    warnings.simplefilter("ignore")  # of set-ups that the rulebook advises against
    fit, network, batches = untrained(), None, []
    first = 1_000_000  # far from the seeds of any benchmark
    for number in range(options.rounds):
        batches.append(examples(range(first, first + options.games), fit))
        first += options.games
        games = Examples(*map(np.concatenate, zip(*batches, strict=True)))
        network = network or Network(games)
        for rate in np.geomspace(3e-3, 1e-4, max(5, 12 // len(batches))):
            network.train(games, float(rate))
        fit = network.into(fit)
        print(f"round {number + 1}: {len(games.x):,} positions", flush=True)
    write(calibrated(range(first, first + 2 * options.games), fit))


if __name__ == "__main__":
    main()
