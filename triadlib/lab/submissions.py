"""A folder of students' bots."""

import inspect
import os
import sys
from contextlib import closing
from functools import lru_cache
from importlib.util import decode_source
from io import BytesIO
from pathlib import Path
from random import Random
from tokenize import detect_encoding
from types import CodeType, ModuleType
from typing import Any, NamedTuple, NoReturn
from warnings import catch_warnings

from triadlib.core.errors import FileError, TooLarge
from triadlib.core.files import FilePath, read_bytes
from triadlib.core.state import Move, State
from triadlib.core.words import counted, listed, quoted
from triadlib.lab import faults
from triadlib.lab.isolation import Environment, contain_side_effects
from triadlib.lab.plan import Bot
from triadlib.lab.referee import Watcher
from triadlib.lab.workers.journal import new_journal
from triadlib.lab.workers.process import TimedOut, Worker, WorkerLost, can_start_processes
from triadlib.search.engine.guards import check_amount

MOST_BYTES = 1_000_000
MOST_FILES = 5000
_SKIPPED = (".", "__")  # what is hidden, and what Python, Jupyter and zip programs leave


class Submissions(dict[str, Bot]):
    """The bots that `tl.load_bots` found: a dict by name, ready for `tl.tournament`.

    Attributes
    ----------
    failed : dict of str to str
        The reason for each file that was left out, by its path within the folder.
    """

    def __init__(self) -> None:
        self.failed: dict[str, str] = {}

    def __repr__(self) -> str:
        names = [*self] if len(self) <= 8 else [*[*self][:7], f"{len(self) - 7} more"]
        head = f"<{counted(len(self), 'bot')}{': ' + listed(names) if names else ''}>"
        return "\n".join([head, *(f"Left out {file}: {why}" for file, why in self.failed.items())])


def load_bots(folder: FilePath, *, time_limit: float | None = 10) -> Submissions:
    """Load a folder of students' submissions as bots.

    `ann.py` defines `bot(state, rng)`, or a class `bot` whose objects can be called so, and is
    entered as "ann". Files are read as Python reads them: in UTF-8, unless they declare another
    encoding. They are trusted code, and can do whatever you can.

    Parameters
    ----------
    folder : str or path
        Its subfolders are searched too. Names that begin with "." or "__" are passed over.
    time_limit : float or None, default 10
        The seconds for which each file is tried out in another process. With None it is tried in
        this one, for as long as it takes.

    Returns
    -------
    Submissions
        A dict of bots by name. Its `failed` lists the other files, with the reasons.

    Raises
    ------
    FileError
        If the folder does not exist or cannot be read, or a temporary file cannot be written.
    TooLarge
        If it holds more than 5,000 files.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> import triadlib as tl
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = pathlib.Path(folder, "ann.py").write_text("bot = lambda s, rng: s.moves()[0]")
    ...     _ = pathlib.Path(folder, "bob.txt").write_text("Sorry, I ran out of time.")
    ...     tl.load_bots(folder, time_limit=None)
    <1 bot: ann>
    Left out bob.txt: is not a .py file
    """
    if time_limit is not None:
        check_amount("time_limit", time_limit)
    root, found = Path(folder).expanduser(), Submissions()
    if not root.is_dir():
        raise FileError(f"{folder} is not a folder. Check the name, and unpack it if it is a zip.")
    with closing(Worker()) as worker:
        for path in _files(root, folder):
            shown = path.relative_to(root).as_posix()
            name = shown.removesuffix(path.suffix)
            try:
                if path.suffix.lower() != ".py":
                    raise FileError("is not a .py file")
                if name in found:
                    raise FileError("has the same name as another file")
                file = _SourceFile(name, _read_source(path), path.resolve())
            except (FileError, TooLarge) as error:
                found.failed[shown] = str(error).replace(str(path), shown)
                continue
            if fault := _trial(worker, file, time_limit):
                found.failed[shown] = fault
            else:
                found[name] = Submission(file)
    return found


class _SourceFile(NamedTuple):
    name: str
    content: bytes
    path: Path


class _NoBot(ValueError):
    """The file runs, but defines no bot that can be used."""


class Submission:
    """A bot that is a file. Each copy runs the file anew, and so has variables of its own."""

    def __init__(self, file: _SourceFile, load_now: bool = False) -> None:
        self._file = file
        self._bot = _load(file) if load_now else None

    def __call__(self, state: State, rng: Random) -> Move:
        if self._bot is None:
            self._bot = _load(self._file)
        return self._bot(state, rng)

    def _stored_text(self) -> str:
        """What a checkpoint knows it by. Unlike `decode_source`, this keeps the line ends."""
        encoding, _ = detect_encoding(BytesIO(self._file.content).readline)
        return self._file.content.decode(encoding)

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy loads at once, so that its imports are not timed as its first move."""
        return Submission, (self._file, True)

    def __repr__(self) -> str:
        return f"<Bot from {quoted(self._file.name + self._file.path.suffix)}>"


def _files(root: Path, folder: FilePath) -> list[Path]:
    """Those of subfolders too. A link to a folder is listed, and not followed."""

    def refuse(error: OSError) -> NoReturn:
        raise FileError(f"{error.filename} cannot be read: {error.strerror}.") from None

    files: list[Path] = []
    for parent, folders, names in os.walk(root, onerror=refuse):
        folders[:] = [name for name in folders if not name.startswith(_SKIPPED)]
        names += [name for name in folders if os.path.islink(Path(parent, name))]
        files += [Path(parent, name) for name in names if not name.startswith(_SKIPPED)]
        if len(files) > MOST_FILES:
            raise TooLarge(f"{folder} holds more than the limit of {MOST_FILES:,} files.")
    return sorted(files, key=Path.as_posix)


def _read_source(path: Path) -> bytes:
    content = read_bytes(path, MOST_BYTES)
    try:
        if "\0" in decode_source(content):
            raise ValueError("it has null bytes, as UTF-16 does")
    except (SyntaxError, ValueError, LookupError) as error:
        raise FileError(
            f"is not text that Python can read ({error}). Save it as UTF-8, with no coding line"
        ) from None
    return content


@lru_cache(maxsize=256)
def _compiled(file: _SourceFile) -> CodeType:
    return compile(decode_source(file.content), str(file.path), "exec", dont_inherit=True)


def _load(file: _SourceFile) -> Bot:
    # In sys.modules while it runs, since dataclasses look a class's module up.
    module = sys.modules[faults.SUBMISSION] = ModuleType(faults.SUBMISSION)
    module.__file__ = str(file.path)
    try:
        exec(_compiled(file), vars(module))
    finally:
        sys.modules.pop(faults.SUBMISSION, None)
    bot: Any = getattr(module, "bot", None)
    bot = bot() if isinstance(bot, type) else bot
    if not callable(bot):
        raise _NoBot("has no function named bot. It needs def bot(state, rng)")
    try:
        inspect.signature(bot).bind("state", "rng")
    except TypeError:
        raise _NoBot("its bot must take two arguments: def bot(state, rng)") from None
    return bot


def _trial(worker: Worker, file: _SourceFile, limit: float | None) -> str:
    """What is wrong with a file, if anything."""
    if limit is None or not can_start_processes():
        return _fault(Watcher(), file, limit)
    with new_journal() as journal:
        try:
            return worker.call(_fault, journal, file, limit)
        except WorkerLost as loss:
            return faults.too_slow(limit) if isinstance(loss, TimedOut) else faults.ENDED_PROCESS


def _fault(watcher: Watcher, file: _SourceFile, limit: float | None) -> str:
    environment = Environment(sys.getrecursionlimit(), Random(0))
    watcher.thinking(0, limit)
    try:
        with contain_side_effects(), catch_warnings(), environment:
            _load(file)
    except watcher.interrupts:
        raise
    except _NoBot as error:
        return str(error)
    except BaseException as error:
        if isinstance(error, SyntaxError) and error.filename == str(file.path):
            return f"has a {type(error).__name__} on line {error.lineno}: {error.msg}"
        return faults.describe_error(error)
    return ""
