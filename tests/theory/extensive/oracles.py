"""Random trees, and brute force over the normal form of every subgame, from the definitions.

Nothing here uses the library but `tl.TreeGame`, to hand the same tree over.
"""

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations, product
from math import prod

import triadlib as tl


@dataclass(eq=False)
class Spot:
    path: tuple
    player: int | None = None  # None at chance and at a leaf
    label: str = ""
    children: dict = field(default_factory=dict)
    odds: dict = field(default_factory=dict)
    payoffs: tuple = ()

    def below(self):
        return [self, *(spot for child in self.children.values() for spot in child.below())]

    def typed(self):
        branches = {move: child.typed() for move, child in self.children.items()}
        if self.odds:
            return tl.node(tl.CHANCE, branches, odds=self.odds)
        return tl.node(self.player, branches, info=self.label) if branches else self.payoffs


def random_tree(rng, forgetful):
    """Payoffs are few, so they tie. Unless `forgetful`, a set's nodes share their player's past."""
    players, opposed = rng.choice([2, 2, 3]), rng.random() < 0.4

    def grow(path, pasts):
        spot = Spot(path)
        if len(path) == 4 or rng.random() < 0.16 * len(path):
            spot.payoffs = tuple(rng.randrange(4) for _ in range(players))
            if opposed:  # so that some games have no pure equilibrium
                spot.payoffs = (stake := rng.randrange(20), -stake, *spot.payoffs[2:])
            return spot
        moves = "abc"[: rng.choice([1, 2, 2, 2, 2, 2, 3])]
        if rng.random() < 0.2:
            weights = [rng.randrange(1, 4), *(rng.randrange(4) for _ in moves[1:])]
            spot.odds = {m: Fraction(w, sum(weights)) for m, w in zip(moves, weights, strict=True)}
        else:
            spot.player = (len(path) + (rng.random() < 0.15)) % players
            known = len(path) if forgetful else pasts[spot.player]
            spot.label = f"{spot.player} {moves} {known} {path if rng.random() < 0.25 else ''}"
        for move in moves:
            own = [(*p, spot.label, move) if n == spot.player else p for n, p in enumerate(pasts)]
            spot.children[move] = grow((*path, move), own)
        return spot

    while True:
        root = grow((), [()] * players)
        if 4 <= prod(len(spots[0].children) for spots in sets_in(root).values()) <= 150:
            return root, tl.TreeGame(root.typed(), players)


def sets_in(root, player=None):
    found = {}
    for spot in root.below():
        if spot.label and player in (None, spot.player):
            found.setdefault(spot.label, []).append(spot)
    return found


def plans(root, player=None):
    sets = sets_in(root, player)
    for moves in product(*(spots[0].children for spots in sets.values())):
        yield {label: {move: 1} for label, move in zip(sets, moves, strict=True)}


def worth(spot, policy, player):
    if spot.payoffs:
        return spot.payoffs[player]
    mix = spot.odds or policy[spot.label]
    return sum(p * worth(spot.children[move], policy, player) for move, p in mix.items() if p)


def subgames(root):
    everywhere = sets_in(root)
    return [
        spot
        for spot in root.below()
        if spot.children and all(everywhere[k] == v for k, v in sets_in(spot).items())
    ]


def best_gain(spot, policy):
    return max(
        worth(spot, policy | plan, player) - worth(spot, policy, player)
        for player in range(len(spot.below()[-1].payoffs))
        for plan in plans(spot, player)
    )


def reach(root, spot, policy):
    chance = Fraction(1)
    for move in spot.path:
        chance *= (root.odds or policy[root.label]).get(move, 0)
        root = root.children[move]
    return chance


def gains_at(root, spots, policy):
    """For each whole plan of the set's player, what it gains from each of the set's nodes."""
    player = spots[0].player
    return {
        tuple(worth(s, policy | plan, player) - worth(s, policy, player) for s in spots)
        for plan in plans(root, player)
    }


def supports(belief, gains):
    return all(sum(p * g for p, g in zip(belief, row, strict=True)) <= 0 for row in gains)


def can_be_supported(gains, size):
    """Fourier–Motzkin: is there an x ≥ 0 with Σx ≥ 1 and no gain? A row says row · (x, 1) ≤ 0."""
    rows = {(*row, 0) for row in gains if max(row) > 0} | {(*[-1] * size, 1)}
    rows |= {tuple(-(i == j) for j in range(size + 1)) for i in range(size)}
    for _ in range(size):
        mixed = {
            tuple(abs(b[0]) * x + abs(a[0]) * y for x, y in zip(a, b, strict=True))
            for a, b in combinations(rows, 2)
            if a[0] * b[0] < 0
        }
        rows = {row[1:] for row in rows | mixed if row[0] == 0}
        rows = {tuple(Fraction(x) / max(map(abs, row)) for x in row) for row in rows if any(row)}
    return all(row[0] <= 0 for row in rows)


def is_weak_bayesian(root, policy, beliefs):
    for label, spots in sets_in(root).items():
        gains, bayes = gains_at(root, spots, policy), [reach(root, s, policy) for s in spots]
        belief = bayes if any(bayes) else beliefs.get(label)
        if not (supports(belief, gains) if belief else can_be_supported(gains, len(spots))):
            return False
    return True
