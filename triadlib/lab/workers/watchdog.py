"""A script that kills a worker once its caller is gone: `watchdog.py CALLER WORKER`.

A thread in the worker would not do, since none gets a turn during a long call into C. Nor would
`os.getppid()`, which never changes on Windows.
"""

import signal
import sys
import time

import psutil

POLL_SECONDS = 0.25


def is_alive(process: psutil.Process) -> bool:
    """`is_running` is not fooled by a new process with the same id, but counts a zombie."""
    return process.is_running() and process.status() != psutil.STATUS_ZOMBIE


def watch(caller_id: int, worker_id: int) -> None:
    worker = psutil.Process(worker_id)
    try:
        caller = psutil.Process(caller_id)
        while is_alive(caller) and is_alive(worker):
            time.sleep(POLL_SECONDS)
    except psutil.NoSuchProcess:
        pass
    worker.kill()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # that is for the caller
    watch(*map(int, sys.argv[1:]))
