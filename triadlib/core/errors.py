"""The four errors, each a `ValueError` whose text says what to do about it, and warnings."""

import sys
import warnings
from itertools import takewhile
from traceback import walk_stack


class IllegalMove(ValueError):
    """The rules do not allow this move here."""


class GameError(ValueError):
    """A game breaks a promise of `State`, or does not suit the tool it was given to."""


class FileError(ValueError):
    """A file cannot be read or written. The text gives the place and the cause."""


class TooLarge(ValueError):
    """The work or the input is past a stated limit."""


def warn(message: str) -> None:
    """Warn at the user's own line, however deep in the library the doubt came up."""
    modules = (frame.f_globals.get("__name__", "") for frame, _ in walk_stack(sys._getframe()))
    ours = takewhile(lambda module: module.startswith("triadlib."), modules)
    warnings.warn(message, stacklevel=len(list(ours)) + 1)
