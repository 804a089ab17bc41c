"""One loky worker with a pool to itself, so that killing it harms no other game."""

from __future__ import annotations

import io
import os
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, wait
from contextlib import contextmanager
from typing import Any, Self

from triadlib.lab.workers.journal import NOBODY, Journal

GLANCE_SECONDS = 0.05
GRACE_SECONDS = 0.05  # past a deadline, so that a bot which is barely late costs no new process
ONE_THREAD = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")

luggage: Any = None  # in a worker: what its booth sent along, once for all its calls


def can_start_processes() -> bool:
    return sys.platform not in ("emscripten", "wasi")


class Killed(Exception):
    """The worker is gone. Its journal says what it was doing."""


class Overdue(Killed):
    """It was killed for passing the deadline in its journal."""


class Booth:
    def __init__(self, luggage: object = None, stop: threading.Event | None = None) -> None:
        self.luggage, self.stop = luggage, stop or threading.Event()
        self.pool: Any = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def call(self, journal: Journal, function: Callable[..., Any], *arguments: Any) -> Any:
        """What the function returns in the worker, which is started if need be."""
        try:
            future = self._submit(function, *arguments)
            while not wait([future], GLANCE_SECONDS).done:
                status = journal.status()
                if self.stop.is_set():
                    raise Killed
                if 0 < status.deadline < time.monotonic() - GRACE_SECONDS:
                    self.close()
                    # The bot may have answered at the last moment, and another be thinking.
                    raise Overdue if journal.status() == status else Killed
            return future.result()
        except (BrokenExecutor, Killed) as error:
            self.close()
            raise (error if isinstance(error, Killed) else Killed(error)) from None

    def close(self) -> None:
        if self.pool:
            self.pool.shutdown(kill_workers=True)
            self.pool = None

    def _submit(self, function: Callable[..., Any], *arguments: Any) -> Any:
        if not self.pool:
            from multiprocessing import current_process

            from loky import ProcessPoolExecutor

            # Dask marks its workers as daemons, which may have no children lest these outlive
            # them. Ours does not: see _follow.
            current_process().daemon = False
            # One order for sets of text, so that a bot which loops over one acts alike in all.
            settings = {"PYTHONHASHSEED": "0"} | {n: os.environ.get(n, "1") for n in ONE_THREAD}
            self.pool = ProcessPoolExecutor(
                1, initializer=_settle, initargs=(self.luggage,), env=settings
            )
        return self.pool.submit(function, *arguments)


@contextmanager
def new_journal(max_moves: int = 0) -> Iterator[Journal]:
    handle, path = tempfile.mkstemp(prefix="triadlib-")
    os.close(handle)
    try:
        with Journal(path, max_moves) as journal:
            journal.begin(NOBODY)
            yield journal
    finally:
        os.unlink(path)


def _settle(sent: object) -> None:
    global luggage
    luggage = sent
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the caller hears it too, and decides
    sys.stdin = io.StringIO()  # so that input() fails rather than waits
    threading.Thread(target=_follow, args=(os.getppid(), os._exit), daemon=True).start()


def _follow(parent: int, leave: Callable[[int], None]) -> None:
    """End with the parent, even if that is killed while a bot here loops for ever."""
    while os.getppid() == parent:
        time.sleep(1)
    leave(1)
