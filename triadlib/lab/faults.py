"""What a bot can do wrong, in words."""

import re
import traceback
from collections.abc import Callable
from typing import Any

from triadlib.core.words import clipped

ENDED_PROCESS = "ended its process"
_TOO_SLOW = "took longer than the time limit"
SUBMISSION = "submission"  # the __name__ under which a student's file is run


class Exit(BaseException):
    """Raised in place of `os._exit`."""


def too_slow(limit: float) -> str:
    return f"{_TOO_SLOW} of {limit:g} s"


def is_costly(reason: str) -> bool:
    """Whether a forfeit took a whole time limit, or a new process."""
    return reason.startswith((_TOO_SLOW, ENDED_PROCESS))


def describe_error(error: BaseException) -> str:
    """What a bot did, in words that are the same in every process."""
    if isinstance(error, Exit):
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
