"""Keeping what a bot does to its process from other bots, and from the user's notebook."""

import io
import logging
import os
import random
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, NamedTuple, NoReturn, Self

from triadlib.lab.faults import Exit

_OUTPUTS = ("stdout", "stderr", "__stdout__", "__stderr__")
_STREAMS = ("stdin", *_OUTPUTS)


class Settings(NamedTuple):
    """What Python keeps once for the whole process, and a student's code often changes."""

    folder: str | None  # None if it has been deleted
    recursion_limit: int
    streams: dict[str, Any]

    @classmethod
    def current(cls) -> Self:
        streams = {name: getattr(sys, name, None) for name in _STREAMS}
        return cls(_working_folder(), sys.getrecursionlimit(), streams)

    def apply(self) -> None:
        sys.setrecursionlimit(self.recursion_limit)
        vars(sys).update(self.streams)
        if self.folder and self.folder != _working_folder():
            with suppress(OSError):  # a bot may have deleted it
                os.chdir(self.folder)


class Environment:
    """One bot's settings, which hold only inside `with`. It has no input, and prints nothing."""

    def __init__(self, recursion_limit: int, seeds: random.Random) -> None:
        self.outside, self.seeds = Settings.current(), seeds
        streams = {"stdin": io.StringIO(), **dict.fromkeys(_OUTPUTS, _silence())}
        self.inside = Settings(self.outside.folder, recursion_limit, streams)

    def __enter__(self) -> None:
        seed_global_generators(self.seeds)  # each time, since another bot may have set them
        self.inside.apply()

    def __exit__(self, *_: object) -> None:
        self.inside = Settings.current()
        self.outside.apply()


def seed_global_generators(seeds: random.Random) -> None:
    """For the bots that use `random.choice` or `np.random` rather than their `rng`."""
    random.seed(seed := seeds.getrandbits(64))
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(seed % 2**32)


@contextmanager
def contain_side_effects() -> Iterator[None]:
    """Keep bots from ending this process, and leave it as it was, even after an interrupt."""
    real_exit, process, log = os._exit, os.getpid(), logging.getLogger()

    # With workers=1 the bots run in the user's kernel, and a call of os._exit must still cost only
    # a forfeit. It raises nothing and runs no hook, so the only way to catch it is to replace it.
    def raise_exit(status: int) -> NoReturn:
        if os.getpid() != process:  # a fork, which may end as it likes
            real_exit(status)
        raise Exit

    with ExitStack() as undo:
        undo.callback(Settings.current().apply)
        undo.callback(random.setstate, random.getstate())
        if numpy := sys.modules.get("numpy"):
            undo.callback(numpy.random.set_state, numpy.random.get_state())
        undo.callback(log.setLevel, log.level)  # these two undo logging.basicConfig
        undo.callback(setattr, log, "handlers", list(log.handlers))
        undo.callback(setattr, os, "_exit", real_exit)
        os._exit, sys.stdout = raise_exit, _silence()  # the game's own code may print too
        yield


class _Sink(io.RawIOBase):
    """Unlike `os.devnull` it stays open, since a module may keep it from one game to the next."""

    name = os.devnull

    def writable(self) -> bool:
        return True

    def write(self, content: Any) -> int:
        return len(content)

    def close(self) -> None: ...


def _silence() -> io.TextIOWrapper:
    return io.TextIOWrapper(_Sink(), "utf-8", "replace")


def _working_folder() -> str | None:
    try:
        return os.getcwd()
    except FileNotFoundError:
        return None
