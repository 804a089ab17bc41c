"""The simplex method in whole numbers, so that nothing is ever rounded.

Pivots are Edmonds's, and corners are listed by Avis and Fukuda's reverse search. Ties between
rows are broken lexicographically. That acts like nudging each constraint by a different tiny
amount, so a degenerate problem needs no code of its own.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

Watcher = Callable[["Tableau"], None]  # is told of each pivot, and may raise to stop the work


@dataclass(slots=True)
class Tableau:
    """One corner of `{x ≥ 0 : Mx ≤ b}`. The variables are numbered: first x, then the slacks.

    Row r says `scale · basic[r] + Σ rows[r][c] · free[c] = rows[r][-1]`, and at this corner the
    free variables are 0. The last row says the same of the objective.
    """

    rows: list[list[int]]
    basic: list[int]
    free: list[int]
    scale: int = 1

    @classmethod
    def origin(
        cls, matrix: Sequence[Sequence[int]], bounds: Sequence[int], objective: Sequence[int]
    ) -> "Tableau":
        """The corner x = 0. No bound may be negative."""
        rows = [[*row, bound] for row, bound in zip(matrix, bounds, strict=True)]
        size = len(objective)
        slacks = list(range(size, size + len(rows)))
        return cls([*rows, [*(-gain for gain in objective), 0]], slacks, list(range(size)))

    @property
    def value(self) -> Fraction:
        return Fraction(self.rows[-1][-1], self.scale)

    def positive(self) -> dict[int, int]:
        """The variables that are above 0 here, each with its value times `scale`."""
        return {v: row[-1] for v, row in zip(self.basic, self.rows, strict=False) if row[-1]}

    def best(self, watch: Watcher) -> "Tableau":
        """A corner at which the objective is greatest."""
        here = self
        while (cost := min(here.rows[-1][:-1], default=0)) < 0:
            column = here.rows[-1].index(cost)
            here = here.pivot(here.leaving(column, self.basic), column)
            watch(here)
        return here

    def best_corners(self, watch: Watcher) -> Iterator["Tableau"]:
        """Called on a best corner: all corners as good as it. A degenerate one may come twice."""
        level = [c for c, cost in enumerate(self.rows[-1][:-1]) if cost == 0]
        rows = [[row[c] for c in (*level, -1)] for row in self.rows[:-1]]
        # Under this objective the start is the one best corner of the face, so the simplex paths
        # from all the others lead to it and form a tree. Walk that tree from its root.
        homeward = [self.scale] * len(level) + [0]
        waiting = [
            Tableau([*rows, homeward], self.basic, [self.free[c] for c in level], self.scale)
        ]
        while waiting:
            here = waiting.pop()
            watch(here)
            yield here
            for column, cost in enumerate(here.rows[-1][:-1]):
                if cost > 0 and here.leads_back(row := here.leaving(column, self.basic), column):
                    waiting.append(here.pivot(row, column))

    def leads_back(self, row: int, column: int) -> bool:
        """After this pivot, would "raise the lowest-numbered variable that helps" undo it?"""
        line, costs, left = self.rows[row], self.rows[-1], self.basic[row]
        entry, cost = line[column], costs[column]
        for c, variable in enumerate(self.free):
            if variable < left and costs[c] * entry < cost * line[c]:
                return False
        return True

    def leaving(self, column: int, order: Sequence[int]) -> int:
        """The row whose variable is first to reach 0 as this column's variable grows."""
        first, room, rate = -1, 1, 0  # room / rate is the least ratio so far
        for r, row in enumerate(self.rows[:-1]):
            if row[column] > 0:
                lead = room * row[column] - row[-1] * rate
                if lead > 0 or (lead == 0 and self._wins_tie(r, first, column, order)):
                    first, room, rate = r, row[-1], row[column]
        return first

    def _wins_tie(self, one: int, other: int, column: int, order: Sequence[int]) -> bool:
        """Nudge each variable of `order` far less than the one before. Is `one` now first?"""
        a, b = self.rows[one], self.rows[other]
        for variable in order:
            if variable in (self.basic[one], self.basic[other]):
                return variable == self.basic[other]
            if variable in self.free:
                c = self.free.index(variable)
                if lead := b[c] * a[column] - a[c] * b[column]:
                    return lead > 0
        raise AssertionError("Two rows of an invertible matrix cannot be proportional.")

    def pivot(self, row: int, column: int) -> "Tableau":
        """The next corner. Every entry is a determinant, so the division leaves no remainder."""
        line, scale = self.rows[row], self.scale
        entry = line[column]
        rows = []
        for old in self.rows:
            if old is line:
                new = line.copy()
                new[column] = scale
            else:
                factor = old[column]
                new = [(a * entry - factor * b) // scale for a, b in zip(old, line, strict=False)]
                new[column] = -factor
            rows.append(new)
        basic, free = self.basic.copy(), self.free.copy()
        basic[row], free[column] = free[column], basic[row]
        return Tableau(rows, basic, free, entry)
