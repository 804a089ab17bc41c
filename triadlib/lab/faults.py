"""What a bot can do wrong: the words for it, and the guards that keep it from this process."""

import os
import random
import re
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from typing import Any, NoReturn

from triadlib.core.words import clipped

ENDED_PROCESS = "ended its process"
SUBMISSION = "submission"  # the __name__ under which a student's file is run


class _Exit(BaseException):
    """Raised in place of `os._exit`."""


@contextmanager
def contain_side_effects() -> Iterator[None]:
    """Keep bots from ending this process, flooding its output or using up its random numbers."""
    real_exit, process = os._exit, os.getpid()

    # With workers=1 the bots run in the user's kernel, and a call of os._exit must still cost only
    # a forfeit. It raises nothing and runs no hook, so the only way to catch it is to replace it.
    def raise_exit(status: int) -> NoReturn:
        if os.getpid() != process:  # a fork, which may end as it likes
            real_exit(status)
        raise _Exit

    with open(os.devnull, "w", errors="replace") as null, ExitStack() as undo:
        undo.enter_context(redirect_stdout(null))
        undo.callback(random.setstate, random.getstate())
        if numpy := sys.modules.get("numpy"):
            undo.callback(numpy.random.set_state, numpy.random.get_state())
        undo.callback(setattr, os, "_exit", real_exit)
        os._exit = raise_exit
        yield


def too_slow(limit: float) -> str:
    return f"took longer than the time limit of {limit:g} s"


def describe_error(error: BaseException) -> str:
    """What a bot did, in words that are the same in every process."""
    if isinstance(error, _Exit):
        return ENDED_PROCESS
    reason = f"raised {type(error).__name__}"
    if isinstance(error, RecursionError):  # its line and its words depend on the stack's depth
        return reason
    frames = traceback.walk_tb(error.__traceback__)
    if lines := [line for frame, line in frames if frame.f_globals.get("__name__") == SUBMISSION]:
        reason += f" on line {lines[-1]}"
    words = safe_text(str, error)
    return one_line(f"{reason}: {words}" if words else reason)


def safe_text(write: Callable[[Any], str], value: object) -> str:
    """`write(value)`, even if a bot's object has a broken `__str__` or `__repr__`."""
    try:
        return write(value)
    except Exception:
        return f"<{type(value).__name__}>"


def one_line(reason: str) -> str:
    """Short, printable, and without the addresses that differ from run to run."""
    printable = "".join(letter if letter.isprintable() else " " for letter in reason[:1000])
    return clipped(re.sub(r" at 0x[0-9a-fA-F]+", "", printable), 300)
