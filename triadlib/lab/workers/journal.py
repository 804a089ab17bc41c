"""A file in which a worker notes what it does, so that nothing is lost if it hangs or dies.

Its head is mapped into memory, which makes a note on every move cheap: the game, the seat that is
thinking, its deadline, and the moves so far. Finished games are appended after the head.
"""

import pickle
import struct
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Any, NamedTuple

from triadlib.core.errors import FileError
from triadlib.lab.record import GameRecord
from triadlib.lab.referee import Watcher

NOBODY = -1
_HEAD = struct.Struct("qqqdd")
_CHOICE = struct.Struct("I")


class Status(NamedTuple):
    number: int  # of the game, or NOBODY
    seat: int  # that is thinking, or NOBODY
    moves: int
    limit: float  # the seconds allowed, or 0 for no limit
    deadline: float


class Journal(Watcher):
    interrupts = ()  # a worker is deaf to the user's, so this one would be a bot's doing

    def __init__(self, path: str, size: int) -> None:
        import mmap  # here, since Python in a browser may lack it

        self.path, self.size = path, size
        self.file = open(path, "a+b")  # noqa: SIM115
        self.head = mmap.mmap(self.file.fileno(), self.size)
        self.number, self.moves = NOBODY, 0

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker that is sent a journal opens the same file."""
        return Journal, (self.path, self.size)

    def close(self) -> None:
        self.head.close()
        with explain_lack_of_room():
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

    def finish(self, record: GameRecord) -> None:
        with explain_lack_of_room():
            self.file.write(pickle.dumps(record))
            self.file.flush()

    def status(self) -> Status:
        return Status(*_HEAD.unpack_from(self.head))

    def choices(self) -> list[int]:
        return list(struct.unpack_from(f"{self.status().moves}I", self.head, _HEAD.size))

    def finished(self) -> Iterator[GameRecord]:
        with open(self.path, "rb") as file:
            file.seek(self.size)
            while True:
                try:
                    yield pickle.load(file)
                except (EOFError, pickle.UnpicklingError):  # the end, whole or cut short
                    return


@contextmanager
def new_journal(max_moves: int = 0) -> Iterator[Journal]:
    size = _HEAD.size + max_moves * _CHOICE.size
    with ExitStack() as stack:
        with explain_lack_of_room():
            folder = TemporaryDirectory(prefix="triadlib-", ignore_cleanup_errors=True)
            path = Path(stack.enter_context(folder), "journal")
            path.write_bytes(bytes(size))  # not sparse: on a full disk a note would crash
            journal = stack.enter_context(closing(Journal(str(path), size)))
        journal.begin(NOBODY)
        yield journal


@contextmanager
def explain_lack_of_room() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise FileError(
            f"A worker process cannot write its temporary files: {error.strerror or error}. If "
            "the disk is full, make room, or set TMPDIR to a folder on another disk."
        ) from None
