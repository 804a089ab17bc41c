"""A two-player game as a table of pairs, which no reader can take for another layout."""

from triadlib.core.errors import FileError
from triadlib.core.files import FilePath
from triadlib.spreadsheets.grid import check_size, number_text
from triadlib.spreadsheets.tables import write_table
from triadlib.theory.formats.gambit_text import labels
from triadlib.theory.formats.payoffs.grid import CORNER_SEPARATOR
from triadlib.theory.matrix.game import MatrixGame


def write(game: MatrixGame, path: FilePath) -> None:
    if len(game.players) != 2:
        raise FileError(
            f"{path} cannot be written: a spreadsheet is for two players, and this game has "
            f"{len(game.players)}. End the name in .nfg."
        )
    check_size(path, (game.shape[0] + 1) * (game.shape[1] + 1))
    row_names, column_names = map(labels, game.strategies)
    rows = [[game.title]] if game.title.strip() else []
    first, second = labels(game.players, "Player ")
    first = first.replace(" \\", "\u00a0\\")  # or it would end there; reading tidies the space
    rows.append([first + CORNER_SEPARATOR + second, *column_names])
    for name, row_payoffs, column_payoffs in zip(row_names, *game.payoffs, strict=True):
        cells = zip(map(number_text, row_payoffs), map(number_text, column_payoffs), strict=True)
        rows.append([name, *(f"({a}, {b})" for a, b in cells)])
    write_table(path, rows, title="Payoffs")
