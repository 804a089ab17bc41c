"""The numbers behind a step of MCTS."""

from collections.abc import Iterable

from triadlib.core.markup import Html, joined, tag
from triadlib.core.state import mover_name
from triadlib.core.words import clipped
from triadlib.search.figures.reading import TraceReader, chooser
from triadlib.search.figures.sums import UcbSums, rounded, written

_ROWS = 9


def ucb_table(reading: TraceReader, step: int, *, answers: bool = True) -> Html:
    """Each move's two terms. Without `answers`, their sum and the choice are left out."""
    sums = reading.ucb(reading.events[step])
    best = sorted(sums.rows, key=lambda row: (row is not sums.chosen, -row.ucb))[:_ROWS]
    # By identity, since NumPy's moves cannot always be compared with others.
    listed = [row for row in sums.rows if not answers or any(row is kept for kept in best)]
    rows = [
        _row(
            (clipped(row.move, 60), row.visits, written(row.mean), written(row.bonus)),
            written(row.ucb) if answers else "?",
            taken=answers and row is sums.chosen,
        )
        for row in listed
    ]
    if rest := len(sums.rows) - len(listed):
        visits = sums.visits - sum(row.visits for row in listed)
        rows.append(_row((f"{rest:,} more, none higher", visits, "", ""), ""))
    return joined(_table(("move", "n", "mean", "bonus", "UCB"), rows), _bonus(reading, step, sums))


def _bonus(reading: TraceReader, step: int, sums: UcbSums) -> Html:
    """The formula, and where each of its numbers comes from."""
    event, (c, spread) = reading.events[step], sums.factors()
    assert event.state
    who, visits = clipped(mover_name(event.state), 30), reading.trace.tally(event.node, step)[0]
    whose = ""
    if event.state.has_secrets:
        whose = f", over all positions that look like this one to {who}"
    elif visits != sums.visits:
        whose = f": the first of the node’s {visits} visits chose no move"
    unless = " (or 1 if all were equal)" * (event.spread == 1)
    key = (
        f"{c} weighs exploration. {spread} is the range of {who}’s payoffs so far"
        f"{unless}. {sums.visits} is the sum of n{whose}."
    )
    formula = f"bonus = {c} × {spread} × √(ln {sums.visits} / n)"
    return joined(tag("p", formula), tag("p.tl-faint", key))


def line_table(reading: TraceReader, step: int) -> Html:
    """The nodes that this simulation has gone through, and what each has earned."""
    event, rows = reading.events[step], []
    for node in reading.trace.line(event.child or event.node)[-_ROWS:]:
        (visits, means), player = reading.trace.tally(node, step), chooser(node)
        total, mean = _earned(float(means[player]), visits, reading.places) if means else ("0", "")
        move = clipped(node.move, 60) if node.parent else "the root"
        rows.append(_row((move, reading.players[player], total, visits), mean))
    return _table((f"simulation {event.simulation:,}", "for", "total", "n", "mean"), rows)


def _earned(mean: float, visits: int, places: int) -> tuple[str, str]:
    """A total, in enough digits to give the mean, and that mean."""
    for digits in range(places, places + 12):
        total = rounded(mean * visits, digits)
        if rounded(float(total) / visits, places) == rounded(mean, places):
            break
    return written(total.normalize()), written(rounded(mean, places))


def _row(cells: Iterable[object], last: str, taken: bool = False) -> Html:
    return tag("tr" + ".taken" * taken, (tag("td", c) for c in (*cells, last)), data_reveal=taken)


def _table(heads: Iterable[str], rows: Iterable[Html]) -> Html:
    head = tag("tr", (tag("th", text) for text in heads))
    return tag("div.tl-rows", tag("table.tl-sheet.tl-ucb", head, rows))
