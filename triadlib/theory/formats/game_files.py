"""Games to and from files: Gambit's .efg and .nfg, and payoff tables as CSV or xlsx."""

import re
from pathlib import Path
from typing import Any

from triadlib.core.contract.checks import require_state
from triadlib.core.errors import FileError, warn
from triadlib.core.files import FilePath, decode, read_bytes, write_bytes
from triadlib.core.state import State
from triadlib.core.words import listed
from triadlib.spreadsheets import tables
from triadlib.spreadsheets.grid import MOST_BYTES
from triadlib.theory.formats import efg_reader, efg_writer, nfg
from triadlib.theory.formats.gambit_names import Names
from triadlib.theory.formats.gambit_text import Tokens
from triadlib.theory.formats.payoffs import reading, writing
from triadlib.theory.matrix.game import MatrixGame

_GAMBIT_START = re.compile(rb"(?i)[\s\x80-\xff]*[EN]FG\s+\d\s+[RD][ \t]*\"")


def read_game(
    path: FilePath,
    *,
    decimal: str | None = None,
    sheet: str | None = None,
    renormalise: bool = False,
    encoding: str | None = None,
    layout: str | None = None,
    names: str | None = None,
) -> Any:
    r"""Read a game in extensive or strategic form from a Gambit file or a spreadsheet.

    Every number is exact: 0.1 is 1/10.

    Parameters
    ----------
    path : str or path-like
        A Gambit .efg or .nfg file, or a payoff table as CSV, TSV or xlsx. A table is read if
        exactly one layout fits it.
    decimal : {",", "."}, optional
        A table's decimal mark. With "," the cell 3,1 is one number, and with "." it is two. By
        default the rest of the table decides, and a table that leaves it open is refused.
    sheet : str, optional
        The name of the workbook's sheet to read. By default, the only one that holds payoffs.
    renormalise : bool, default False
        Whether to scale the probabilities at each chance node of an .efg file to add up to 1,
        for files in which they were rounded.
    encoding : str, optional
        The encoding of a text file, such as "cp1252". By default it is detected. Give it if
        names come out garbled. It plays no part for a workbook.
    layout : str, optional
        How a table is laid out: "pairs" such as (3, 1) in each cell; "two columns" or
        "two rows" to a strategy; "blocks", a matrix for each player; "outcomes", a row for
        each; or the row player's payoffs alone, in a game that is "zero-sum" or "symmetric".
        Only the last is never recognised by itself.
    names : {"both", "columns", "rows", "none"}, optional
        Whose names a table gives: the columns' on top, the rows' on the left, both or none.
        It is needed only where names that are numbers could be taken for payoffs.

    Returns
    -------
    TreeGame or MatrixGame
        A `TreeGame` from .efg, and a `MatrixGame` from every other format.

    Raises
    ------
    FileError
        If the file cannot be read. The message gives the place and the cause.
    TooLarge
        If the file has more than 10 MB, or the game is past a limit such as 200,000 nodes.
    ValueError
        If `decimal`, `encoding`, `layout` or `names` is not one that is known.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> import triadlib as tl
    >>> lines = [", Stag, Hare", "Stag, (4, 4), (0, 3)", "Hare, (3, 0), (5/2, 2.5)"]
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "hunt.csv")
    ...     _ = path.write_text("\n".join(lines))
    ...     game = tl.read_game(path)
    >>> game.strategies[0], game.payoffs[1][1, 1]
    (('Stag', 'Hare'), Fraction(5, 2))
    """
    options = reading.checked_options(layout, names, decimal)
    content, suffix = read_bytes(path, MOST_BYTES), Path(path).suffix.lower()
    is_gambit_text = _GAMBIT_START.match(content[:200].replace(b"\0", b""))
    if not is_gambit_text and (suffix == ".gbt" or b"<gambit:document" in content[:1000]):
        raise FileError(
            f"{path} is in Gambit's own .gbt format, which is not read. Open it in Gambit, and "
            "export the game as .efg or .nfg."
        )
    if not is_gambit_text and suffix not in (".efg", ".nfg"):
        return reading.read(tables.read_sheets(path, sheet=sheet, encoding=encoding), options)
    tokens = Tokens(decode(content, path, encoding), path)
    if tokens.word("EFG or NFG, with which a Gambit file starts", "EFG", "NFG") == "efg":
        return efg_reader.read(tokens, renormalise)
    return nfg.read(tokens)


def write_game(game: State | MatrixGame, path: FilePath, *, plain_names: bool = False) -> None:
    """Write a game in extensive or strategic form as a Gambit file or a spreadsheet.

    Parameters
    ----------
    game : State or MatrixGame
        A `State` is written as its whole game tree, with its information sets. For its
        strategic form, pass `tl.normal_form(state)`.
    path : str or path-like
        The file to write or replace. Its suffix chooses the format: .efg for a `State`, and
        .nfg for a `MatrixGame` or, if that has two players, .csv, .tsv or .xlsx.
    plain_names : bool, default False
        Whether to change the names that Gambit or OpenSpiel cannot read in an .efg or .nfg file,
        so that J♠ becomes Js. By default they are kept, with a warning. It plays no part for a
        spreadsheet.

    Raises
    ------
    FileError
        If the suffix does not suit the game, or the file cannot be written. An older file of
        that name is left whole.
    TooLarge
        If the file would have more than 10 MB, or the game is past a limit such as 200,000 nodes.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> import triadlib as tl
    >>> entry = tl.TreeGame({"Out": (0, 2), "In": {"Fight": (-1, -1), "Yield": (1, 1)}})
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "entry.efg")
    ...     tl.write_game(entry, path)
    ...     tl.read_game(path) == entry
    True
    """
    if isinstance(game, str | Path):
        raise TypeError("Give the game first and then the file: write_game(game, path).")
    suffix, names = Path(path).suffix.lower(), Names(plain_names)
    if not isinstance(game, MatrixGame):
        require_state(game)
        if suffix != ".efg":
            raise FileError(
                f"{path} cannot be written: end the name of a game tree's file in .efg. "
                "For its table, write tl.normal_form(game)."
            )
        _write_text(path, efg_writer.written(game, Path(path).stem, names))
    elif suffix == ".nfg":
        _write_text(path, nfg.written(game, names))
    elif suffix in tables.SUFFIXES:
        writing.write(game, path)
    else:
        endings = listed((".nfg", *tables.SUFFIXES), "or")
        raise FileError(f"{path} cannot be written: end the name of a table's file in {endings}.")
    if warning := names.warning():
        warn(f"{path} was written, but {warning}")


def _write_text(path: FilePath, text: str) -> None:
    write_bytes(path, text.encode(errors="replace"), MOST_BYTES)
