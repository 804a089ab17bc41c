"""Saying where an author's game went wrong: in which method, and after which moves."""

import traceback
from collections.abc import Callable
from typing import TypeVar

from triadlib.core.errors import GameError, IllegalMove, TooLarge
from triadlib.core.state import Move
from triadlib.core.words import clipped

_BENEATH_A_GAME = (
    "triadlib.core.",
    "triadlib.drawing.",
    "triadlib.treegame.",
    "triadlib.simultaneous.",
)

T = TypeVar("T")


def located(call: Callable[..., T], *arguments: object) -> T:
    """Name the author's line that fails in a call, since a widget shows no traceback."""
    try:
        return call(*arguments)
    except (GameError, IllegalMove, TooLarge):
        raise
    except Exception as error:
        raise GameError(crash_in_words(error)) from error


def crash_in_words(error: Exception) -> str:
    """Which of the author's methods raised this, and on what line."""
    frames = [
        frame
        for frame, (live, _) in zip(
            traceback.extract_tb(error.__traceback__),
            traceback.walk_tb(error.__traceback__),
            strict=False,
        )
        if not live.f_globals.get("__name__", "").startswith(_BENEATH_A_GAME)
    ]
    what = clipped(f"{type(error).__name__}: {error}", 200)
    if not frames:
        return f"A method could not be used ({what}). Compare its arguments with those of tl.State."
    line = f" Mend the line `{clipped(frames[0].line, 100)}`." if frames[0].line else ""
    return f"{frames[0].name}() raised {what.rstrip('.')}.{line}"


def line_in_words(line: list[Move]) -> str:
    if not line:
        return "This happens at the start."
    texts = [repr(move if type(move) is int else clipped(move)) for move in line]
    if len(texts) > 200:
        return f"This happens after {len(texts):,} moves, which begin {', '.join(texts[:12])}, …"
    return f"This happens after these moves: state.play({', '.join(texts)})"
