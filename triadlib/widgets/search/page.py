"""A stepped search as one HTML file that needs no kernel and no network.

Python draws every step, so the page holds no search and no sentences of its own. Steps share most
of their tags, so each tag is stored once, a step is a list of numbers, and the lot is compressed.
"""

import base64
import gzip
import json
import re
from pathlib import Path

from triadlib.core.errors import TooLarge
from triadlib.core.files import FilePath
from triadlib.core.markup import Html, tag
from triadlib.core.progress import progress
from triadlib.core.words import listed
from triadlib.search.figures.reading import NAMES
from triadlib.search.figures.scenes import SearchScenes
from triadlib.widgets.exports import write_page
from triadlib.widgets.panel import Panel, styles
from triadlib.widgets.search.model import SearchModel

MOST_STEPS = 20_000

_BETWEEN_TAGS = re.compile(r"(?=<[a-z])")


def write_steps(path: FilePath, scenes: SearchScenes, span: range, start: int) -> None:
    if len(span) > MOST_STEPS:
        raise TooLarge(
            f"A page holds at most {MOST_STEPS:,} steps, and this search has {len(span):,}. "
            "Choose some, as in steps=range(2000), or search less deeply."
        )
    stepper = SearchModel(scenes, span, live=False)
    pieces: dict[str, int] = {}
    frames = []
    for step in progress("Drawing the steps", span):
        stepper.go(step)
        tags = _BETWEEN_TAGS.split(stepper.html())
        frames.append([_number(piece, pieces) for piece in tags])
    content = {"first": span[0], "start": start, "pieces": list(pieces), "frames": frames}
    packed = gzip.compress(json.dumps(content, separators=(",", ":")).encode(), 6, mtime=0)
    stepper.go(start)
    script = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    write_page(
        path,
        listed(NAMES[reading.trace.algorithm] for reading in scenes.readings) + ", step by step",
        tag("main", tag("div.tl-panel.still", Html(stepper.html()))),  # until the script has run
        tag("script", base64.b64encode(packed).decode(), type="text/plain", id="steps"),
        tag("script", Html(f"{Panel._esm}\n{script}"), type="module"),
        css=styles("tree/trees.css", "search/stepper.css"),
    )


def _number(piece: str, pieces: dict[str, int]) -> int:
    """A piece's number, or -1 for the next new one, which compresses far better."""
    known = pieces.get(piece, -1)
    pieces.setdefault(piece, len(pieces))
    return known
