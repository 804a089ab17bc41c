"""The rounds so far, as a linked list, so that all the states of a match share one copy of them."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any


@dataclass
class _Shared:
    """What the histories that grew from one start have in common."""

    latest: tuple[History, tuple[Any, ...]]  # the last that was asked for as a tuple
    items: dict[Any, Any] = field(default_factory=dict)  # one object for equal items


class History:
    """An immutable sequence, to which `plus` adds an item in constant time and memory.

    `History()` is empty, and any other is its `before` followed by its `last`.
    """

    __slots__ = ("_hash", "_length", "_shared", "_skip", "before", "last")

    def __init__(self) -> None:
        self.before = self._skip = self
        self.last: Any = None
        self._length = self._hash = 0
        self._shared = _Shared((self, ()))

    def plus(self, item: Any) -> History:
        longer = object.__new__(History)
        longer.before, longer.last = self, self._shared.items.setdefault(item, item)
        longer._length, longer._hash = self._length + 1, hash((self._hash, item))
        longer._shared = self._shared
        # Two equal skips merge into one, so a few lead back to the start, however far it is.
        near, far = self._skip, self._skip._skip
        longer._skip = far if len(self) - len(near) == len(near) - len(far) else self
        return longer

    def tail(self, count: int) -> list[Any]:
        """The last items, up to this many, in their order."""
        items, history = [], self
        for _ in range(min(count, len(self))):
            items.append(history.last)
            history = history.before
        return items[::-1]

    def changes_to(self, other: History) -> tuple[list[Any], list[Any]]:
        """The items to drop from the end of this one, and then those to add, to get the other."""
        one, two = self, other
        while one is not two and (one._length or two._length):
            if one._length > two._length:
                one = one.before
            else:
                two = two.before
        return self.tail(len(self) - len(one)), other.tail(len(other) - len(two))

    def as_tuple(self) -> tuple[Any, ...]:
        """Only the latest is kept: one for each round would take quadratic memory."""
        known, items = self._shared.latest
        if known is not self:
            dropped, added = known.changes_to(self)
            items = items[: len(items) - len(dropped)] + tuple(added)
            self._shared.latest = self, items
        return items

    def __len__(self) -> int:
        return self._length

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, History):
            return NotImplemented
        if (self._length, self._hash) != (other._length, other._hash):
            return False
        dropped, added = self.changes_to(other)
        return dropped == added

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        """By `before` alone, pickle would recurse once for each item. Skips keep it shallow."""
        return (_unpickled, (self._skip, self.before, self.last)) if self else (History, ())


def _unpickled(skip: History, before: History, last: Any) -> History:
    return before.plus(last)
