"""The checkpoint file: a header, then a line for each game. `docs/tournaments.md` describes it."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from zlib import crc32

from triadlib.core.errors import FileError
from triadlib.core.files import FilePath
from triadlib.core.words import listed, quoted
from triadlib.lab.plan import Plan
from triadlib.lab.record import GameRecord

FORMAT = "triadlib checkpoint"
VERSION = 1
MOST_LINE_BYTES = 20_000_000

_DIFFERENCES = {
    "rules": "the game or its variants",
    "pairings": "who plays whom",
    "games": "the number of games",
    "measures": "the measures",
    "seed": "the seed",
    "openings": "the openings",
}


def saved_header(path: FilePath) -> dict[str, Any]:
    """The first line, or nothing. What is wrong with a file is for `Checkpoint` to say."""
    with suppress(OSError, TypeError):
        if (source := Path(path).expanduser()).is_file():
            with source.open("rb") as file:
                return _header_in(file.readline(MOST_LINE_BYTES))
    return {}


class Checkpoint:
    """Bytes are only ever added. A line that was cut short stays, and readers pass over it."""

    def __init__(self, path: FilePath, identity: dict[str, Any]) -> None:
        if not isinstance(path, str | os.PathLike):
            raise ValueError(f"checkpoint must be the name of a file, not {quoted(path)}.")
        self.name, self.path = path, Path(path).expanduser()
        self.header = {"format": FORMAT, "version": VERSION, **identity}
        self.salt = crc32(_line(self.header))  # so that another run's lines do not pass for ours
        with self._explain_os_errors():
            if self.path.exists() and not self.path.is_file():
                raise FileError(f"{self.name} is not a file. Give the checkpoint a file's name.")
            missing = self._missing_bytes()
            with self.path.open("ab") as file:
                file.write(missing)
            self.file = self.path.open("ab")

    def close(self) -> None:
        with self._explain_os_errors(), self.file:
            os.fsync(self.file.fileno())

    def read(self, plan: Plan) -> Iterator[GameRecord]:
        with self._explain_os_errors(), self.path.open("rb") as file:
            while line := file.readline(MOST_LINE_BYTES):
                try:
                    entries = json.loads(line)
                    if entries.pop("check") == crc32(_line(entries), self.salt):
                        record = GameRecord(**entries)
                        if record.number in range(len(plan)):
                            yield record
                except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
                    continue  # the header, or a damaged line, whose game is played again

    def append(self, record: GameRecord) -> None:
        entries = record._replace(clocks=[round(time, 7) for time in record.clocks])._asdict()
        with self._explain_os_errors():
            self.file.write(_line(entries | {"check": crc32(_line(entries), self.salt)}))
            self.file.flush()

    def _missing_bytes(self) -> bytes:
        """What must come before the next record. A file that is not this run's is refused."""
        header = _line(self.header)
        if not self.path.exists():
            return header
        with self.path.open("rb") as file:
            first = file.readline(MOST_LINE_BYTES)
            if header.startswith(first) and first != header:
                return header[len(first) :]
            self._compare(first)
            file.seek(-1, os.SEEK_END)
            return b"" if file.read(1) == b"\n" else b"\n"

    def _compare(self, first: bytes) -> None:
        if not (found := _header_in(first)):
            cause = "is not a checkpoint of triadlib, or its first line is damaged"
        elif found.get("version") != VERSION:
            raise FileError(
                f"{self.name} has format version {quoted(found.get('version'))}, and this triadlib "
                f"reads version {VERSION}. Upgrade triadlib. The file was left as it was."
            )
        elif found.get("kind") != self.header["kind"]:
            cause = f"is not the checkpoint of a {self.header['kind']}"
        elif differences := list(self._differences(found)):
            cause = f"is from another {self.header['kind']}: it differs in {listed(differences)}"
        else:
            return
        raise FileError(
            f"{self.name} {cause}. It was left as it was. To start afresh, choose another name."
        )

    def _differences(self, found: dict[str, Any]) -> Iterator[str]:
        found = {"openings": 0} | found
        for key, ours in (self.header | {"openings": self.header.get("openings", 0)}).items():
            theirs = found.get(key)
            if key == "bots" and isinstance(theirs, dict) and theirs != ours:
                names = [n for n in sorted(ours | theirs) if ours.get(n) != theirs.get(n)]
                more = [f"{len(names) - 5} more"] if len(names) > 5 else []
                plural = "s" if len(names) > 1 else ""
                yield f"the bot{plural} {listed([*map(quoted, names[:5]), *more])}"
            elif theirs != ours:
                was = "" if isinstance(ours, dict | str) else f" ({quoted(theirs)} there)"
                yield _DIFFERENCES.get(key, key) + was

    @contextmanager
    def _explain_os_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            cause = error.strerror or error
            raise FileError(
                f"{self.name} cannot be used as a checkpoint: {cause}. Check the folder, and that "
                "its disk has room. The same call then goes on from any games that it holds."
            ) from None


def _header_in(line: bytes) -> dict[str, Any]:
    try:
        found = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return found if isinstance(found, dict) and found.get("format") == FORMAT else {}


def _line(entries: dict[str, Any]) -> bytes:
    return json.dumps(entries, separators=(",", ":")).encode() + b"\n"
