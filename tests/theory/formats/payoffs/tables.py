"""Tables typed on one line, with ' / ' for a line break, and saved as people save them."""

import csv
import re

import openpyxl

import triadlib as tl


def saved(folder, text, suffix=".csv", merged=()):
    text = re.sub(r"(?<= )/(?= |$)", "\n", text).replace(" \n", "\n").replace("\n ", "\n")
    path = folder / f"game{suffix}"
    if suffix == ".csv":
        path.write_text(text, encoding="utf-8")
        return path
    book = openpyxl.Workbook()
    for row in csv.reader(text.split("\n")):
        book.active.append([int(x) if re.fullmatch(r"-?\d+", x) else x or None for x in row])
    for cells in merged:
        book.active.merge_cells(cells)
    book.save(path)
    return path


def matrices(game):
    return [matrix.tolist() for matrix in game.payoffs]


def ways_out(path, error):
    """The games that come of following each piece of advice in an error."""
    lines = re.findall(r"\n  (layout=.*?): a ", str(error))
    return [tl.read_game(path, **dict(re.findall(r'(\w+)="(.*?)"', line))) for line in lines]
