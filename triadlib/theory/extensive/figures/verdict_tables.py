"""Verdicts and lists of equilibria as HTML, in a cell or inside a widget."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from triadlib.core.markup import Html, stylesheet, tag
from triadlib.theory.matrix.words import in_a_row

if TYPE_CHECKING:
    from triadlib.theory.extensive.verdict import Verdict

STYLES = Path(__file__).with_name("verdict_tables.css")


def answers(verdict: Verdict) -> Html:
    """The three answers, each with its reason."""
    return tag(
        "div.tl-tests",
        (
            tag(
                f"div.{'holds' if holds else 'fails'}",
                tag("b", f"{'✓' if holds else '✗'} {name}: {'yes' if holds else 'no'}"),
                tag("div", why),
            )
            for name, (holds, why) in verdict._tests().items()
        ),
    )


def report(verdict: Verdict) -> Html:
    lines = [f"It pays {in_a_row(verdict.payoffs)}.", *verdict._remarks()]
    return tag("div.tl-verdict", stylesheet(STYLES), answers(verdict), (tag("p", t) for t in lines))


def listing(heading: str, head: Sequence[str], rows: Sequence[Sequence[str]], count: int) -> Html:
    """A table of the first rows of `count`."""
    table = tag(
        "table",
        tag("tr", (tag("th", text) for text in head)),
        (tag("tr", (tag("td", text) for text in row)) for row in rows),
    )
    more = tag("p", f"… and {count - len(rows):,} more") if count > len(rows) else None
    title = tag("p", tag("b", heading))
    return tag("div.tl-verdict", stylesheet(STYLES), title, table if rows else None, more)
