"""Connected components, of things that are joined where they share something.

SciPy's `connected_components` would take far longer to import than most games take to solve.
"""

from collections.abc import Collection, Hashable, Iterator, Sequence


def connected(holdings: Sequence[Collection[Hashable]]) -> Iterator[list[int]]:
    """Each group as its members' places, in order."""
    sharing: dict[Hashable, list[int]] = {}
    for number, keys in enumerate(holdings):
        for key in keys:
            sharing.setdefault(key, []).append(number)
    placed: set[int] = set()
    for first in range(len(holdings)):
        if first not in placed:
            group = [first]
            placed.add(first)
            for number in group:  # the list grows as we go
                for key in holdings[number]:
                    joining = [k for k in sharing.pop(key, ()) if k not in placed]
                    placed.update(joining)
                    group += joining
            yield sorted(group)
