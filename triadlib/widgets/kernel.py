"""Running a widget's work where the kernel's interrupt can reach it."""

import signal
import threading
from collections.abc import Callable
from typing import Any

from IPython.core.getipython import get_ipython

SILENCE = 0.1  # seconds; a page on the same computer has asked again by then
PAUSE = 0.005  # seconds, in which the kernel's threads can pass messages on


def on_main_thread(work: Callable[[], None]) -> None:
    """JupyterLab may deliver clicks on a side thread, but an interrupt reaches only the main one.

    There, a bot that thinks too long can be stopped, and a click never races a running cell.
    """
    loop = _loop()
    if loop is None or threading.current_thread() is threading.main_thread():
        work()
    else:
        loop.add_callback(_interruptibly, work)


def between_messages(work: Callable[[], bool], wait: float = SILENCE) -> None:
    """Call `work` again and again, until it gives False. Outside a kernel, never call it."""

    def step() -> None:
        if work():
            between_messages(work, PAUSE)

    if loop := _loop():
        loop.call_later(wait, _interruptibly, step)


def _loop() -> Any:
    return getattr(getattr(get_ipython(), "kernel", None), "io_loop", None)


def _interruptibly(work: Callable[[], None]) -> None:
    idle_handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        work()
    except KeyboardInterrupt:  # it came just outside the work's own handling
        pass
    finally:
        signal.signal(signal.SIGINT, idle_handler)
