"""Slow, plain answers that share no code with the solvers, and small games full of ties."""

import random
from fractions import Fraction
from itertools import combinations, product

import numpy as np

import triadlib as tl


def table(text):
    return [[Fraction(entry) for entry in row.split()] for row in text.split(";")]


def tied_games(seed, count, players=2, longest=4, values=(2, 3, 4, 9)):
    rng = random.Random(seed)
    for _ in range(count):
        shape = [
            rng.randint(1, longest) if rng.random() < 0.5 else longest - 1 for _ in range(players)
        ]
        top = rng.choice(values)
        tables = [
            np.reshape([rng.randrange(top) - 1 for _ in np.ndindex(*shape)], shape)
            for _ in range(players)
        ]
        if players == 2 and rng.random() < 0.25:
            tables[1] = 5 - 2 * tables[0]
        yield tl.MatrixGame(*tables)


def only_solution(equations):
    """Gauss-Jordan elimination in fractions. Each equation ends with its right-hand side."""
    rows = [list(map(Fraction, row)) for row in equations]
    for c in range(len(rows)):
        r = next((r for r in range(c, len(rows)) if rows[r][c]), None)
        if r is None:
            return None
        rows[c], rows[r] = rows[r], rows[c]
        rows[c] = lead = [entry / rows[c][c] for entry in rows[c]]
        for r, row in enumerate(rows):
            if r != c and row[c]:
                rows[r] = [a - row[c] * b for a, b in zip(row, lead, strict=True)]
    return [row[-1] for row in rows]


def candidates(replies):
    """Every mix that is fixed by making some replies pay alike and leaving out some strategies."""
    size, found = len(replies[0]), set()
    for k in range(1, size + 1):
        for used, tied in product(combinations(range(size), k), combinations(replies, k)):
            equations = [[*(reply[i] for i in used), -1, 0] for reply in tied] + [[1] * k + [0, 1]]
            answer = only_solution(equations)
            if answer and min(answer[:k]) >= 0:
                chances = dict(zip(used, answer, strict=False))
                mix = tuple(chances.get(i, Fraction(0)) for i in range(size))
                if max(earnings(replies, mix)) == answer[k]:
                    found.add(mix)
    return found


def earnings(rows, mix):
    return [sum(a * b for a, b in zip(row, mix, strict=True)) for row in rows]


def is_equilibrium(game, x, y):
    a, b = game.payoffs
    return all(
        earned == max(pay) or not chance
        for mix, pay in [(x, earnings(a, y)), (y, earnings(b.T, x))]
        for chance, earned in zip(mix, pay, strict=True)
    )


def brute_force(game):
    a, b = game.payoffs
    pairs = product(candidates(b.T.tolist()), candidates(a.tolist()))
    return {pair for pair in pairs if is_equilibrium(game, *pair)}
