"""Verdicts and lists of equilibria as HTML, in a cell or inside a widget."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from triadlib.core.markup import Html, stylesheet, tag

Tests = Mapping[str, tuple[bool | None, str]]  # by name: whether it holds, and why

ANSWERS = {True: "yes", False: "no", None: "not decided"}
MOST_SHOWN = 20
STYLES = Path(__file__).with_name("verdict_tables.css")


def answers(tests: Tests) -> Html:
    boxes = []
    for name, (holds, why) in tests.items():
        look, sign = {True: ("holds", "✓"), False: ("fails", "✗"), None: ("open", "?")}[holds]
        answer = f"{sign} {name}: {ANSWERS[holds]}"
        boxes.append(tag(f"div.{look}", tag("b", answer), tag("div", why)))
    return tag("div.tl-tests", boxes)


def report(tests: Tests, lines: Sequence[str]) -> Html:
    return tag("div.tl-verdict", stylesheet(STYLES), answers(tests), (tag("p", t) for t in lines))


def listing(heading: str, head: Sequence[str], rows: Sequence[Sequence[str]], count: int) -> Html:
    """A table of the first rows of `count`."""
    body = (tag("tr", (tag("td", text) for text in row)) for row in rows)
    table = tag("table", tag("tr", (tag("th", text) for text in head)), body)
    more = tag("p", f"… and {count - len(rows):,} more") if count > len(rows) else None
    title = tag("p", tag("b", heading))
    return tag("div.tl-verdict", stylesheet(STYLES), title, table if rows else None, more)


def in_lines(heading: str, lines: Sequence[str], count: int) -> str:
    """The same as text."""
    more = [f"… and {count - len(lines):,} more"] if count > len(lines) else []
    return "\n  ".join([heading, *lines, *more])
