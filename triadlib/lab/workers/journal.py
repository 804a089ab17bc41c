"""A file in which a worker notes what it does, so that nothing is lost if it hangs or dies.

Its head is mapped into memory, which makes a note on every move cheap: the game, the seat that is
thinking, its deadline, and the moves so far. Finished games are appended after the head.
"""

import pickle
import struct
from collections.abc import Iterator
from time import monotonic
from typing import NamedTuple, Self

from triadlib.lab.record import Record
from triadlib.lab.referee import Watcher

NOBODY = -1
_HEAD = struct.Struct("qqqdd")
_CHOICE = struct.Struct("I")


class Status(NamedTuple):
    number: int = NOBODY
    seat: int = NOBODY
    moves: int = 0
    limit: float = 0  # the seconds allowed, if there is a limit
    deadline: float = 0


class Journal(Watcher):
    interrupts = ()  # a worker is deaf to the user's, so this one would be a bot's doing

    def __init__(self, path: str, max_moves: int) -> None:
        import mmap  # here, since Python in a browser may lack it

        self.path, self.size = path, _HEAD.size + max_moves * _CHOICE.size
        self.file = open(path, "a+b", buffering=0)  # noqa: SIM115
        if self.file.tell() < self.size:
            self.file.write(bytes(self.size))
        self.head = mmap.mmap(self.file.fileno(), self.size)
        self.number, self.moves = NOBODY, 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.head.close()
        self.file.close()

    def begin(self, number: int) -> None:
        self.number, self.moves = number, 0
        self.thinking(None)

    def thinking(self, seat: int | None, limit: float | None = None) -> None:
        who, deadline = NOBODY if seat is None else seat, monotonic() + limit if limit else 0
        # Not pack_into, which zeroes first: the reader would see seat 0 of game 0.
        self.head[: _HEAD.size] = _HEAD.pack(self.number, who, self.moves, limit or 0, deadline)

    def chose(self, choice: int) -> None:
        _CHOICE.pack_into(self.head, _HEAD.size + self.moves * _CHOICE.size, choice)
        self.moves += 1

    def finish(self, record: Record) -> None:
        self.file.write(pickle.dumps(record))

    def status(self) -> Status:
        return Status(*_HEAD.unpack_from(self.head))

    def choices(self) -> list[int]:
        return list(struct.unpack_from(f"{self.status().moves}I", self.head, _HEAD.size))

    def finished(self) -> Iterator[Record]:
        with open(self.path, "rb") as file:
            file.seek(self.size)
            while True:
                try:
                    yield pickle.load(file)
                except (EOFError, pickle.UnpicklingError):  # the end, whole or cut short
                    return
