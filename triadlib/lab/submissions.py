"""A folder of students' bots."""

from __future__ import annotations

import inspect
import sys
from functools import lru_cache
from pathlib import Path
from random import Random
from types import CodeType, ModuleType
from typing import Any

from triadlib.core.errors import FileError, TooLarge
from triadlib.core.files import FilePath, decode, read_bytes
from triadlib.core.state import Move, State
from triadlib.core.words import counted, listed, quoted
from triadlib.lab.plan import Bot
from triadlib.lab.referee import ENDED_PROCESS, SUBMISSION, failure, sheltered, too_slow
from triadlib.lab.workers.journal import Journal
from triadlib.lab.workers.process import Booth, Killed, Overdue, can_start_processes, new_journal
from triadlib.search.engine.guards import check_amount

MOST_BYTES = 1_000_000
MOST_FILES = 5000


def load_bots(folder: FilePath, *, time_limit: float | None = 10) -> Submissions:
    """The bots in a folder, by name. `ann.py` defines `bot(state, rng)`, and is entered as "ann".

    Files that cannot be used are listed in the result's `failed`, with the reasons. Each file is
    tried in another process, for at most `time_limit` seconds; with `None`, in this one.
    """
    if time_limit is not None:
        check_amount("time_limit", time_limit)
    root, found = Path(folder).expanduser(), Submissions()
    if not root.is_dir():
        raise FileError(f"{folder} is not a folder. Check the name, and unpack it if it is a zip.")
    with Booth() as booth:
        for path in _files(root, folder):
            file = path.relative_to(root).as_posix()
            name = file.removesuffix(path.suffix)
            try:
                if path.suffix.lower() != ".py":
                    raise FileError("is not a .py file")
                if name in found:
                    raise FileError("has the same name as another file")
                bot = Submission(name, decode(read_bytes(path, MOST_BYTES), file), path.resolve())
                fault = _trial(booth, bot, time_limit)
            except (FileError, TooLarge) as error:
                fault = str(error).replace(str(path), file)
            if fault:
                found.failed[file] = fault
            else:
                found[name] = bot
    return found


class Submissions(dict[str, Bot]):
    """A dict of bots. `failed` gives the reason for each file that was left out."""

    def __init__(self) -> None:
        self.failed: dict[str, str] = {}

    def __repr__(self) -> str:
        names = [*self] if len(self) <= 8 else [*[*self][:7], f"{len(self) - 7} more"]
        head = f"<{counted(len(self), 'bot')}{': ' + listed(names) if names else ''}>"
        return "\n".join([head, *(f"Left out {file}: {why}" for file, why in self.failed.items())])


class Submission:
    """A bot that is a file. Each copy runs the file anew, and so has variables of its own."""

    def __init__(self, name: str, source: str, path: Path) -> None:
        self._name, self._source, self._path = name, source, path
        self._bot: Bot | None = None

    def __call__(self, state: State, rng: Random) -> Move:
        if self._bot is None:
            self._bot = self._load()
        return self._bot(state, rng)

    def _load(self) -> Bot:
        module = ModuleType(SUBMISSION)
        module.__file__ = str(self._path)
        sys.modules[SUBMISSION] = module  # dataclasses look a class's module up
        try:
            exec(_compiled(self._source, str(self._path)), vars(module))
        finally:
            sys.modules.pop(SUBMISSION, None)
        bot: Any = getattr(module, "bot", None)
        bot = bot() if isinstance(bot, type) else bot
        if not callable(bot):
            raise _NoBot("has no function named bot. It needs def bot(state, rng)")
        try:
            inspect.signature(bot).bind("state", "rng")
        except TypeError:
            raise _NoBot("its bot must take two arguments: def bot(state, rng)") from None
        return bot

    def __reduce__(self) -> tuple[Any, ...]:
        return _loaded, (self._name, self._source, self._path)

    def __repr__(self) -> str:
        return f"<Bot from {quoted(self._name + self._path.suffix)}>"


class _NoBot(ValueError):
    pass


def _loaded(name: str, source: str, path: Path) -> Submission:
    """Loaded at once, so that its imports are not timed as its first move."""
    copy = Submission(name, source, path)
    copy._bot = copy._load()
    return copy


@lru_cache(maxsize=256)
def _compiled(source: str, path: str) -> CodeType:
    return compile(source, path, "exec", dont_inherit=True)


def _files(root: Path, folder: FilePath) -> list[Path]:
    """Subfolders too, but nothing hidden, nor what Python, Jupyter and zip programs leave."""
    files: list[Path] = []
    folders = [root]
    try:
        while folders:
            for path in folders.pop().iterdir():
                if not path.name.startswith((".", "__")):
                    (folders if path.is_dir() and not path.is_symlink() else files).append(path)
                if len(files) > MOST_FILES:
                    raise TooLarge(f"{folder} holds more than the limit of {MOST_FILES:,} files.")
    except OSError as error:
        raise FileError(f"{error.filename} cannot be read: {error.strerror}.") from None
    return sorted(files, key=Path.as_posix)


def _trial(booth: Booth, bot: Submission, limit: float | None) -> str:
    """What is wrong with a file, if anything."""
    if limit is None or not can_start_processes():
        return _fault(bot, (KeyboardInterrupt,))
    with new_journal() as journal:
        try:
            file = bot._name, bot._source, bot._path
            return booth.call(journal, _fault_in_worker, journal.path, limit, file)
        except Killed as death:
            return too_slow(limit) if isinstance(death, Overdue) else ENDED_PROCESS


def _fault_in_worker(journal_path: str, limit: float, file: tuple[str, str, Path]) -> str:
    with Journal(journal_path, 0) as journal:
        journal.thinking(0, limit)
        return _fault(Submission(*file), journal.interrupts)


def _fault(bot: Submission, interrupts: tuple[type[BaseException], ...]) -> str:
    try:
        with sheltered():
            bot._load()
    except interrupts:
        raise
    except _NoBot as error:
        return str(error)
    except BaseException as error:
        if isinstance(error, SyntaxError) and error.filename == str(bot._path):
            return f"has a {type(error).__name__} on line {error.lineno}: {error.msg}"
        return failure(error)
    return ""
