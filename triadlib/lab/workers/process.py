"""One loky worker with a pool to itself, so that killing it harms no other game."""

import io
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, wait
from contextlib import closing
from os import _exit  # the real one, even while faults.contain_side_effects is at work
from typing import Any

from triadlib.lab.workers.journal import Journal

POLL_SECONDS = 0.05
GRACE_SECONDS = 0.05  # past a deadline, so that a bot which is barely late costs no new process
ONE_THREAD = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")

received_plan = b""  # in a worker: the pickled plan, which is sent once for all its calls


def can_start_processes() -> bool:
    return sys.platform not in ("emscripten", "wasi")


class WorkerLost(Exception):
    """The process is gone. Its journal says what it was doing."""


class TimedOut(WorkerLost):
    """It was killed for passing the deadline in its journal."""


class Worker:
    """The process starts with the first call, and again after it is lost or closed."""

    def __init__(self, pickled_plan: bytes = b"", stop: threading.Event | None = None) -> None:
        self.pickled_plan, self.stop = pickled_plan, stop or threading.Event()
        self.pool: Any = None

    def call(self, function: Callable[..., Any], journal: Journal, *arguments: Any) -> Any:
        """What `function(journal, *arguments)` returns in the worker."""
        self.pool = self.pool or new_pool(self.pickled_plan)
        try:
            future = self.pool.submit(_call_in_worker, function, journal, *arguments)
            while not wait([future], POLL_SECONDS).done:
                status = journal.status()
                is_late = 0 < status.deadline < time.monotonic() - GRACE_SECONDS
                if is_late or self.stop.is_set():
                    self.close()
                    # The bot may have answered at the last moment, and another be thinking.
                    raise TimedOut if is_late and journal.status() == status else WorkerLost
            return future.result()
        except BrokenExecutor as error:
            self.close()
            raise WorkerLost(error) from None

    def close(self) -> None:
        if self.pool:
            self.pool.shutdown(kill_workers=True)
            self.pool = None


def new_pool(pickled_plan: bytes, workers: int = 1) -> Any:
    from multiprocessing import current_process

    from loky import ProcessPoolExecutor

    # Dask marks its workers as daemons, which may have no children lest these outlive them. Ours
    # does not: see _exit_with_parent.
    current_process().daemon = False
    # One order for sets of text, so that a bot which loops over one acts alike in all workers.
    settings = {"PYTHONHASHSEED": "0"} | {name: os.environ.get(name, "1") for name in ONE_THREAD}
    return ProcessPoolExecutor(
        workers, initializer=_initialize, initargs=(pickled_plan,), env=settings
    )


def _initialize(pickled_plan: bytes) -> None:
    global received_plan
    received_plan = pickled_plan
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the caller hears it too, and decides
    sys.stdin = io.StringIO()  # so that input() fails rather than waits
    threading.Thread(target=_exit_with_parent, args=(os.getppid(),), daemon=True).start()


def _exit_with_parent(parent: int) -> None:
    """End with the parent, even if that is killed while a bot here loops for ever."""
    while os.getppid() == parent:
        time.sleep(1)
    _exit(1)


def _call_in_worker(function: Callable[..., Any], journal: Journal, *arguments: Any) -> Any:
    with closing(journal):
        return function(journal, *arguments)
