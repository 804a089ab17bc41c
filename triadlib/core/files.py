"""Reading and writing users' files: with a size limit, and never by halves."""

import io
import os
import re
import secrets
import shutil
from pathlib import Path
from typing import TypeAlias

from triadlib.core.errors import FileError, TooLarge
from triadlib.core.words import quoted

FilePath: TypeAlias = str | os.PathLike[str]

# What editors and spreadsheet programs save. The fewer the candidates, the better chardet guesses.
_UNICODE = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32"
_CODE_PAGES = (
    "cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp1257 cp874 cp932 cp949 cp950 gb18030 "
    "cp850 cp866 koi8-r mac-roman mac-cyrillic"
)
_PADDING = "\x00\x1a"  # old programs end a file with these
_REMEDY = (
    "Check that it is the file you meant. If so, save it as UTF-8, or pass the encoding that it "
    'was saved in, such as encoding="cp1252" or encoding="utf-8".'
)


def read_bytes(path: FilePath, most: int) -> bytes:
    """The file's content, unless it has more than `most` bytes."""
    source = Path(path).expanduser()
    try:
        if not source.is_file():
            found = "is not a file" if source.exists() else "does not exist"
            raise FileError(f"{path} {found}. Check the name and the folder.")
        with source.open("rb") as file:
            content = file.read(most + 1)
    except OSError as error:
        raise FileError(f"{path} cannot be read: {error.strerror}.") from None
    if len(content) > most:
        raise TooLarge(f"{path} is larger than the limit of {most / 1e6:g} MB.")
    return content


def decode(content: bytes, path: FilePath, encoding: str | None = None) -> str:
    """The text of a file, without its byte-order mark. chardet guesses an encoding not given."""
    if encoding is None:
        import chardet

        guess = chardet.detect(
            content,
            include_encodings=f"{_UNICODE} {_CODE_PAGES}".split(),
            max_bytes=len(content.rstrip(_PADDING.encode())) or 1,  # the only accent may come last
        )
        # chardet names none for binary data, but also for a short text with a control character.
        encoding = guess["encoding"] or "utf-8"
    try:
        # Unlike bytes.decode, this does not take any bytes at all for UTF-16.
        text = io.TextIOWrapper(io.BytesIO(content), encoding, newline="").read()
    except (LookupError, TypeError):
        raise ValueError(
            f'encoding must be a name such as "utf-8" or "cp1252", not {quoted(encoding)}.'
        ) from None
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(encoding, "replace")
        raise _not_text(path, encoding, before) from None
    except UnicodeError:  # the byte-order mark is missing
        raise _not_text(path, encoding) from None
    text = text.lstrip("\ufeff").rstrip(_PADDING)
    controls = list(re.finditer(r"[\x00-\x08\x0e-\x19]", text[:10_000]))
    if len(controls) > len(text[:10_000]) / 50 + 1:
        raise _not_text(path, encoding, text[: controls[0].start()])
    return text


def _not_text(path: FilePath, encoding: str, before: str = "") -> FileError:
    place = line_and_column(before, len(before))
    return FileError(f"{path}, {place}: This is not text in {encoding}. {_REMEDY}")


def line_and_column(text: str, position: int) -> str:
    """'line 3, column 7', as a text editor counts."""
    lines = re.split(r"\r\n?|\n", text[:position])
    return f"line {len(lines)}, column {len(lines[-1]) + 1}"


def write_bytes(path: FilePath, content: bytes, most: int | None = None) -> None:
    """Write beside the file and then swap, so that a crash leaves the old file whole."""
    if most is not None and len(content) > most:
        raise TooLarge(f"{path} would be larger than the limit of {most / 1e6:g} MB.")
    target = Path(path).expanduser().resolve()
    draft = target.parent / f".{secrets.token_hex(8)}.tmp"
    try:
        try:
            with draft.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if target.is_file():
                shutil.copymode(target, draft)
            os.replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise FileError(f"{path} cannot be written: {error.strerror or error}.") from error
