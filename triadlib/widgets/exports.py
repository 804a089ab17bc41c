"""Saving what an explorer shows, with no browser and no display."""

from pathlib import Path

from triadlib.core.errors import FileError
from triadlib.core.files import FilePath, write_bytes
from triadlib.core.markup import Html


def is_svg(path: FilePath) -> bool:
    """Whether the name asks for SVG rather than HTML. Any other ending is refused."""
    ending = Path(path).suffix.lower()
    if ending not in (".svg", ".html", ".htm"):
        raise FileError(f"{path} cannot be written: its name must end in .svg or .html.")
    return ending == ".svg"


def write_svg(path: FilePath, picture: Html) -> None:
    write_bytes(path, f'<?xml version="1.0" encoding="UTF-8"?>\n{picture}\n'.encode())
