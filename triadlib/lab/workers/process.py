"""One loky worker with a pool to itself, so that killing it harms no other game."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, wait
from contextlib import closing
from pathlib import Path
from typing import Any

from triadlib.lab.workers.journal import NOBODY, Journal, Status, explain_lack_of_room

POLL_SECONDS = 0.05
GRACE_SECONDS = 0.05  # past a deadline, so that a bot which is barely late costs no new process
STALL_SECONDS = 30  # of thought on one move with no time limit, after which the user is told
ONE_THREAD = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")
WATCHDOG = Path(__file__).with_name("watchdog.py")

received_plan = b""  # in a worker: the pickled plan, which is sent once for all its calls


def can_start_processes() -> bool:
    return sys.platform not in ("emscripten", "wasi")


class WorkerLost(Exception):
    """The process is gone. Its journal says what it was doing."""


class TimedOut(WorkerLost):
    """It was killed for passing the deadline in its journal."""


class Worker:
    """The process starts with the first call, and again after it is lost or closed."""

    def __init__(
        self,
        pickled_plan: bytes = b"",
        stop: threading.Event | None = None,
        on_stall: Callable[[Status], None] = lambda status: None,
    ) -> None:
        self.pickled_plan, self.on_stall = pickled_plan, on_stall
        self.stop = stop or threading.Event()
        self.pool: Any = None

    def call(self, function: Callable[..., Any], journal: Journal, *arguments: Any) -> Any:
        """What `function(journal, *arguments)` returns in the worker.

        However it ends, the worker no longer has the journal open. Windows deletes no open file.
        """
        self.pool = self.pool or new_pool(self.pickled_plan)
        try:
            future = self.pool.submit(_call_in_worker, function, journal, *arguments)
            last, since = journal.status(), time.monotonic()
            while not wait([future], POLL_SECONDS).done:
                if (status := journal.status()) != last or status.seat == NOBODY or status.limit:
                    last, since = status, time.monotonic()
                elif time.monotonic() - since > STALL_SECONDS:
                    self.on_stall(status)
                is_late = 0 < status.deadline < time.monotonic() - GRACE_SECONDS
                if is_late or self.stop.is_set():
                    self.close()
                    # The bot may have answered at the last moment, and another be thinking.
                    raise TimedOut if is_late and journal.status() == status else WorkerLost
            return future.result()
        except BrokenExecutor as error:
            self.close()
            raise WorkerLost(error) from None
        except BaseException:  # such as the user's interrupt
            self.close()
            raise

    def close(self) -> None:
        if self.pool:
            self.pool.shutdown(kill_workers=True)
            self.pool = None


def new_pool(pickled_plan: bytes, workers: int = 1) -> Any:
    from multiprocessing import current_process

    from loky import ProcessPoolExecutor

    # Dask marks its workers as daemons, which may have no children lest these outlive them. Ours
    # does not: see watchdog.py.
    current_process().daemon = False
    # One order for sets of text, so that a bot which loops over one acts alike in all workers.
    settings = {"PYTHONHASHSEED": "0"} | {name: os.environ.get(name, "1") for name in ONE_THREAD}
    with explain_lack_of_room():  # on Linux its locks are files
        return ProcessPoolExecutor(
            workers, initializer=_initialize, initargs=(pickled_plan, os.getpid()), env=settings
        )


def _initialize(pickled_plan: bytes, caller: int) -> None:
    global received_plan
    received_plan = pickled_plan
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the caller hears it too, and decides
    # Jupyter would show what reaches these descriptors, as from a bot's C library or os.system.
    sys.stdout = sys.stderr = null = open(os.devnull, "r+", errors="replace")  # noqa: SIM115
    for descriptor in range(3):
        os.dup2(null.fileno(), descriptor)
    command = [sys.executable, "-P", str(WATCHDOG), str(caller), str(os.getpid())]
    subprocess.Popen(command, stdin=null, stdout=null, stderr=null)


def _call_in_worker(function: Callable[..., Any], journal: Journal, *arguments: Any) -> Any:
    with closing(journal):
        return function(journal, *arguments)
