"""Games to and from files: Gambit's .efg and .nfg, and payoff tables as CSV or xlsx."""

import re
from pathlib import Path
from typing import Any

from triadlib.core.contract.checks import require_state
from triadlib.core.errors import FileError, TooLarge
from triadlib.core.files import FilePath, read_bytes, write_bytes
from triadlib.core.state import State
from triadlib.core.words import listed, quoted
from triadlib.spreadsheets import tables
from triadlib.spreadsheets.decoding import decode
from triadlib.spreadsheets.grid import MOST_BYTES
from triadlib.theory.formats import efg_reader, efg_writer, nfg, payoff_tables
from triadlib.theory.formats.gambit_text import Tokens
from triadlib.theory.matrix.game import MatrixGame

_GAMBIT_START = re.compile(rb"(?i)[\s\x80-\xff]*[EN]FG\s+\d\s")


def read_game(
    path: FilePath,
    *,
    decimal: str | None = None,
    sheet: str | None = None,
    renormalise: bool = False,
) -> Any:
    """The game in a file: a `TreeGame` from .efg, and a `MatrixGame` from .nfg, CSV or xlsx.

    In a table, `decimal=","` says that 3,1 is one number, and `decimal="."` that it is two;
    `sheet` names a sheet of a workbook. In a tree, `renormalise=True` scales chance's
    probabilities to add up to 1, for files in which they were rounded.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {quoted(decimal)}.')
    content = read_bytes(path, MOST_BYTES)
    named_so = Path(path).suffix.lower() in (".efg", ".nfg")
    if not named_so and not _GAMBIT_START.match(content[:200].replace(b"\0", b"")):
        return payoff_tables.read(path, sheet, decimal)
    tokens = Tokens(decode(content, path), path)
    if tokens.word("EFG or NFG, with which a Gambit file starts", "EFG", "NFG") == "efg":
        return efg_reader.read(tokens, renormalise)
    return nfg.read(tokens)


def write_game(game: State | MatrixGame, path: FilePath) -> None:
    """Write a `State` as .efg, or a `MatrixGame` as .nfg, .csv or .xlsx, by the file's name."""
    if isinstance(game, str | Path):
        raise TypeError("Give the game first and then the file: write_game(game, path).")
    suffix = Path(path).suffix.lower()
    if not isinstance(game, MatrixGame):
        require_state(game)
        if suffix != ".efg":
            raise FileError(
                f"{path} cannot be written: end the name of a game tree's file in .efg. "
                "For its table, write tl.normal_form(game)."
            )
        _write_text(path, efg_writer.written(game, Path(path).stem))
    elif suffix == ".nfg":
        _write_text(path, nfg.written(game))
    elif suffix in tables.SUFFIXES:
        payoff_tables.write(game, path)
    else:
        endings = listed((".nfg", *tables.SUFFIXES), "or")
        raise FileError(f"{path} cannot be written: end the name of a table's file in {endings}.")


def _write_text(path: FilePath, text: str) -> None:
    content = text.encode(errors="replace")
    if len(content) > MOST_BYTES:
        raise TooLarge(f"{path} would be larger than the limit of {MOST_BYTES / 1e6:g} MB.")
    write_bytes(path, content)
