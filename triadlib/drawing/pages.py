"""HTML files that need no kernel and no network."""

import base64
import gzip
import json
import re
from collections.abc import Iterable
from pathlib import Path

from triadlib.core.files import FilePath, write_bytes
from triadlib.core.markup import Html, joined, tag

_BETWEEN_TAGS = re.compile(r"(?=<[a-z])")


def write_page(path: FilePath, title: str, *body: object, css: str = "") -> None:
    head = Html(
        '<meta charset="utf-8"><meta name="viewport" content="width=device-width">'
        '<link rel="icon" href="data:,">'  # or the browser would go looking for one
    )
    page = tag(
        "html",
        tag("head", head, tag("title", title), tag("style", Html(css))),
        tag("body.tl-page", body),
        lang="en",
    )
    write_bytes(path, f"<!doctype html>\n{page}\n".encode(errors="replace"))


def frames_script(frames: Iterable[str], script: str, **facts: int) -> Html:
    """A script that has these pieces of HTML as `frame(number)`, and these `facts`.

    Frames share most of their tags, so each tag is stored once, a frame is a list of numbers, and
    the lot is compressed.
    """
    pieces: dict[str, int] = {}
    numbers = [[_number(piece, pieces) for piece in _BETWEEN_TAGS.split(each)] for each in frames]
    content = {**facts, "pieces": list(pieces), "frames": numbers}
    packed = gzip.compress(json.dumps(content, separators=(",", ":")).encode(), 6, mtime=0)
    unpacking = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    return joined(
        tag("script", base64.b64encode(packed).decode(), type="text/plain", id="steps"),
        tag("script", Html(f"{unpacking}\n{script}"), type="module"),
    )


def _number(piece: str, pieces: dict[str, int]) -> int:
    """A piece's number, or -1 for the next new one, which compresses far better."""
    known = pieces.get(piece, -1)
    pieces.setdefault(piece, len(pieces))
    return known
