"""Every extreme Nash equilibrium of a two-player game, exactly.

With positive payoffs A and B, scale the row player's mix x so that the best column earns 1:

    P = {x ≥ 0 : Bᵀx ≤ 1}        Q = {y ≥ 0 : Ay ≤ 1}

An extreme equilibrium is a corner of P and a corner of Q, not 0, in which each player uses only
best responses to the other. We visit each corner of P, and look for its partners on one face of
Q. This is the method of Avis, Rosenberg, Savani and von Stengel (Economic Theory 42, 2010).
"""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import count, product
from math import comb, gcd, prod
from operator import mul

import numpy as np

from triadlib.core.errors import TooLarge
from triadlib.core.progress import progress
from triadlib.theory.matrix.payoff_table import Mix
from triadlib.theory.matrix.responses import as_integers
from triadlib.theory.matrix.tableau import Tableau, Watcher
from triadlib.theory.matrix.work_limit import BRIEF, LONG, MOST_CELLS, work_limit

Matrix = Sequence[Sequence[int]]
Weights = tuple[tuple[int, int], ...]  # a mix in lowest terms: (strategy, weight), for those used
MixPair = tuple[Weights, Weights]  # the row player's mix, and the column player's

MOST_CORNERS = 10_000_000  # that P could have, by McMullen's bound: 18×18 is just within it
MOST_EQUILIBRIA = 100_000


def extreme_equilibria(
    row_payoffs: np.ndarray, column_payoffs: np.ndarray, *, most_work: int = LONG
) -> list[MixPair]:
    a, b = own_matrices(row_payoffs, column_payoffs)
    row_twins, column_twins = _simplified(a, b)
    rows, columns = list(row_twins), list(column_twins)
    found: list[MixPair] = []
    for x, y in _solve(_part(a, rows, columns), _part(b, columns, rows), most_work):
        xs = [[(twin, weight) for twin in row_twins[rows[i]]] for i, weight in x]
        ys = [[(twin, weight) for twin in column_twins[columns[j]]] for j, weight in y]
        check_count(len(found) + prod(map(len, xs + ys)))
        row_mixes, column_mixes = ([tuple(sorted(mix)) for mix in product(*p)] for p in (xs, ys))
        found += product(row_mixes, column_mixes)
    return found


def own_matrices(row_payoffs: np.ndarray, column_payoffs: np.ndarray) -> tuple[Matrix, Matrix]:
    """In positive whole numbers, each with its owner's rows."""
    return as_integers(row_payoffs), as_integers(column_payoffs.T)


def corners(theirs: np.ndarray) -> list[Mix]:
    """A player's mixes at the corners of P, given the opponent's payoffs, a row to a reply."""
    size = len(theirs[0])
    found = _mixes(_origin(as_integers(theirs), [0] * size), lambda _: None)
    return sorted(as_mix(weights, size) for weights in found if weights)


def corners_by_reply(theirs: np.ndarray) -> list[list[Mix]]:
    """The same, for each reply: the corners of the region in which it is best."""
    earned = {mix: theirs @ np.array(mix) for mix in corners(theirs)}
    best = {mix: amounts == amounts.max() for mix, amounts in earned.items()}
    return [[mix for mix in best if best[mix][reply]] for reply in range(len(theirs))]


def symmetric_equilibria(payoffs: np.ndarray, watch: Watcher) -> list[Mix]:
    """The extreme mixes that are best responses to themselves, the simplest first."""
    a, kept = as_integers(payoffs), list(range(len(payoffs)))
    while (fewer := _undominated(a, kept, kept)) != kept:
        kept = fewer
    size, found = len(kept), set()
    for corner in _origin(_part(a, kept, kept), [0] * size).best_corners(watch):
        positive = corner.positive()
        if not any(size + i in positive for i in positive):  # no strategy in use has slack
            found.add(tuple((kept[i], weight) for i, weight in _weights(corner, size)))
    ordered = sorted(found - {()}, key=lambda x: (len(x), [i for i, _ in x], x))
    return [as_mix(x, len(a)) for x in ordered]


def as_mix(weights: Weights, size: int) -> Mix:
    total, mix = sum(weight for _, weight in weights), [Fraction(0)] * size
    for strategy, weight in weights:
        mix[strategy] = Fraction(weight, total)
    return tuple(mix)


def is_zero_sum(a: Matrix, b: Matrix) -> bool:
    """They come from `own_matrices`, so any constant sum and any units will do."""
    return len({mine + b[j][i] for i, row in enumerate(a) for j, mine in enumerate(row)}) == 1


def _part(matrix: Matrix, rows: Iterable[int], columns: Sequence[int]) -> Matrix:
    return [[matrix[i][j] for j in columns] for i in rows]


def _simplified(a: Matrix, b: Matrix) -> tuple[dict[int, list[int]], dict[int, list[int]]]:
    """The rows and columns that need solving, each with its twins: those that pay both the same.

    No equilibrium uses a strictly dominated strategy, and no extreme one uses two twins.
    """
    rows, columns = list(range(len(a))), list(range(len(b)))
    for _ in progress("Simplifying", count()) if len(a) * len(b) > MOST_CELLS else count():
        before = len(rows) + len(columns)
        rows = _undominated(a, rows, columns)
        columns = _undominated(b, columns, rows)
        if len(rows) + len(columns) == before:
            break
    return _twins(a, b, rows, columns), _twins(b, a, columns, rows)


def _undominated(mine: Matrix, own: list[int], others: list[int]) -> list[int]:
    lines = {i: tuple(mine[i][j] for j in others) for i in own}
    kept: dict[tuple[int, ...], None] = {}
    rivals: list[tuple[int, ...]] = []
    for line in sorted(set(lines.values()), key=sum, reverse=True):
        if not any(all(map(int.__gt__, rival, line)) for rival in rivals):
            kept[line] = None
            if len(rivals) < 50:  # this is only a short cut, so it need not find every one
                rivals.append(line)
    return [i for i in own if lines[i] in kept]


def _twins(mine: Matrix, theirs: Matrix, own: list[int], others: list[int]) -> dict[int, list[int]]:
    alike: dict[object, list[int]] = {}
    for i in own:
        alike.setdefault(tuple((mine[i][j], theirs[j][i]) for j in others), []).append(i)
    return {twins[0]: twins for twins in alike.values()}


def _solve(a: Matrix, b: Matrix, most_work: int) -> list[MixPair]:
    m, n = len(a), len(b)
    if m > n:  # P has a dimension for each row, so let the player with fewer strategies be first
        return [(x, y) for y, x in _solve(b, a, most_work)]
    zero_sum = is_zero_sum(a, b)
    refusal = (
        f"This game is too large to list all its equilibria: it has {m:,} and {n:,} strategies "
        "even without copies and plainly dominated ones. The limit is 18×18 or 10×60, or 100×100 "
        "if it is zero-sum, and less with very long numbers or very many ties. "
        "find_equilibrium() finds one, exactly. Or try pure_equilibria(), or solve the smaller "
        "eliminate().game, which keeps all equilibria. For a game tree, try tl.solve."
    )
    if m * n > MOST_CELLS:
        raise TooLarge(refusal)
    # Past the bound a game still gets a brief try, as one with a pattern may have few corners.
    allowed = most_work if zero_sum or _most_corners(m, n) <= MOST_CORNERS else BRIEF
    title = "Finding equilibria (for just one, use find_equilibrium)"
    with work_limit(title, allowed, refusal) as watch:
        if zero_sum:  # any best mix of one player goes with any best mix of the other
            xs, ys = (
                _mixes(_origin(each, [1] * len(each[0])).best(watch), watch) for each in (b, a)
            )
            check_count(len(xs) * len(ys))
            return list(product(xs, ys))
        found: list[MixPair] = []
        for pair in _matching_corners(a, b, watch):
            found.append(pair)
            check_count(len(found))
        return found


def _matching_corners(a: Matrix, b: Matrix, watch: Watcher) -> Iterator[MixPair]:
    m, n = len(a), len(b)
    # For each row and each rival, the columns in which the row is as good, as a number's bits.
    as_good = [[sum(1 << j for j in range(n) if row[j] >= rival[j]) for rival in a] for row in a]
    seen = set()
    for corner in _origin(b, [0] * m).best_corners(watch):
        positive = corner.positive()
        used = [i for i in range(m) if i in positive]
        columns = [j for j in range(n) if m + j not in positive]  # no slack: the best replies to x
        replies = sum(1 << j for j in columns)
        if not used or not all(replies & good for i in used for good in as_good[i]):
            continue  # against these replies, some row in use is always beaten
        if len(columns) > len(used):  # a degenerate corner, which may come again
            if (replies, *used) in seen:
                continue
            seen.add((replies, *used))
        elif _cannot_tie(_part(a, used, columns)):
            continue
        face = _part(a, range(m), columns)
        # No row earns more than 1, so the used rows are all best if together they earn their count.
        best = _origin(face, [sum(each) for each in zip(*(face[i] for i in used), strict=True)])
        best = best.best(watch)
        if best.value == len(used):
            x = _weights(corner, m)
            for y in _mixes(best, watch):
                yield x, tuple((columns[j], weight) for j, weight in y)


def _cannot_tie(square: Matrix) -> bool:
    """Whether only a negative weight could make these rows pay alike. This spares most corners
    the simplex method. It is Gauss's elimination in whole numbers, as Bareiss gave it."""
    first, *others = square
    rows = [[a - b for a, b in zip(row, first, strict=True)] for row in others]
    solved, scale = [], 1
    while rows:
        entry, *line = rows.pop()
        if not entry:
            return False  # ties in the payoffs: leave it to the simplex method
        solved.append((entry, line))
        rows = [
            [(a * entry - factor * b) // scale for a, b in zip(row, line, strict=True)]
            for factor, *row in rows
        ]
        scale = entry
    weights = [abs(scale)]
    for entry, line in reversed(solved):
        weights.insert(0, -sum(map(mul, line, weights)) // entry)
        if weights[0] < 0:
            return True
    return False


def _origin(matrix: Matrix, objective: Sequence[int]) -> Tableau:
    return Tableau.origin(matrix, [1] * len(matrix), objective)


def _mixes(best: Tableau, watch: Watcher) -> list[Weights]:
    """The different mixes at the corners that are as good as this one."""
    mixes: dict[Weights, None] = {}
    for corner in best.best_corners(watch):
        mixes[_weights(corner, len(best.free))] = None
        check_count(len(mixes))
    return list(mixes)


def _weights(corner: Tableau, size: int) -> Weights:
    used = {variable: value for variable, value in corner.positive().items() if variable < size}
    common = gcd(*used.values())
    return tuple((variable, used[variable] // common) for variable in sorted(used))


def _most_corners(m: int, n: int) -> int:
    """McMullen's bound for m dimensions and m + n facets."""
    return comb(n + m // 2, n) + comb(n + (m - 1) // 2, n)


def check_count(found: int) -> None:
    if found > MOST_EQUILIBRIA:
        raise TooLarge(
            f"This game has more than {MOST_EQUILIBRIA:,} equilibria, too many to list. "
            "Leave out strategies that are copies of others (for a game tree, pass reduced=True), "
            "or solve the smaller eliminate(weak=True).game, or ask find_equilibrium() for one."
        )
