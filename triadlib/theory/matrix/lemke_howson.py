"""One Nash equilibrium of a two-player game, by Lemke and Howson's path, in whole numbers.

With positive payoffs A and B, take P = {x ≥ 0 : Bᵀx ≤ 1} and Q = {y ≥ 0 : Ay ≤ 1}. Each strategy
is a label: first the rows, then the columns. A point (x, y) has a label if that strategy is
unplayed or is a best response, so an equilibrium has them all. So has (0, 0). Drop one label
there, and then always drop the one that was just picked up twice, until the first comes back.

Lemke and Howson, "Equilibrium points of bimatrix games" (1964). The labels are Shapley's (1974).
"""

from collections.abc import Iterator, Sequence
from itertools import count, islice
from typing import NamedTuple

from triadlib.theory.matrix.payoff_table import Mix
from triadlib.theory.matrix.tableau import Tableau, Watcher
from triadlib.theory.matrix.vertex_enumeration import Matrix, as_mix


class Pivot(NamedTuple):
    """One player's point moves along an edge. A corner's `free` variables are its labels."""

    mover: int
    dropped: int
    picked_up: int
    corners: tuple[Tableau, Tableau]


class LemkeHowson:
    """Each matrix has its owner's rows, and positive whole numbers."""

    def __init__(self, a: Matrix, b: Matrix) -> None:
        m, n = len(a), len(b)
        self.labels = range(m), range(m, m + n)
        self.origin = _origin(b, *self.labels), _origin(a, *self.labels[::-1])

    def path(self, label: int, watch: Watcher) -> Iterator[Pivot]:
        corners, dropped = list(self.origin), label
        mover = int(label in self.labels[1])
        while True:
            here = corners[mover]
            column = here.free.index(dropped)
            row = here.leaving(column, self.origin[mover].basic)  # ties go lexicographically
            corners[mover], picked_up = here.pivot(row, column), here.basic[row]
            watch(corners[mover])
            yield Pivot(mover, dropped, picked_up, (corners[0], corners[1]))
            if picked_up == label:
                return
            mover, dropped = 1 - mover, picked_up

    def first_to_end(self, labels: Sequence[int], watch: Watcher) -> tuple[int, int, Pivot]:
        """A label, the length of its path, and its last pivot.

        In a large game most paths are very long, and a few are short. So each label gets a few
        pivots, and then twice as many: Codenotti, De Rossi and Pagan (2008).
        """
        for doublings in count(2):
            most = 2**doublings if labels[1:] else None
            for label in labels:
                for length, pivot in enumerate(islice(self.path(label, watch), most), 1):
                    if pivot.picked_up == label:
                        return label, length, pivot
        raise AssertionError("Every path ends.")

    def mixes(self, corners: Sequence[Tableau]) -> tuple[Mix, ...]:
        """Each player's point, scaled to probabilities. At the origin they are all 0."""
        return tuple(
            as_mix(tuple((v - own[0], x) for v, x in at.positive().items() if v in own), len(own))
            for own, at in zip(self.labels, corners, strict=True)
        )


def _origin(theirs: Matrix, own: range, others: range) -> Tableau:
    start = Tableau.origin(theirs, [1] * len(others), [0] * len(own))
    return Tableau(start.rows, list(others), list(own))
