"""The board's pane of ways to pay: each is a button, with a bar for its value."""

import json

from triadlib.core.markup import Html, joined, tag
from triadlib.core.state import State, label_of
from triadlib.core.words import counted, listed
from triadlib.lab.review.words import with_error
from triadlib.search.analysis.contrast import deed_of
from triadlib.search.analysis.values import Evaluation
from triadlib.search.ways import Way, ranked_ways, reach_title, shortfall
from triadlib.widgets.board.model import BoardModel
from triadlib.widgets.model import select

MOST_WAYS = 30


def ways_to_pay(board: BoardModel) -> Html | None:
    state = board.shown_state
    bills = state.bills() if board.may_see(state) and not state.is_over else {}
    if not bills:
        return None
    found, chosen = board.evaluation_here(), board.paying if board.paying in bills else ""
    by_action = {action: ranked_ways(state, action, found) for action in bills}
    choices = [
        (a, f"{a}: {counted(len(w), 'way') if w else 'no way'}") for a, w in by_action.items()
    ]
    ways = by_action[chosen] if chosen else [way for each in by_action.values() for way in each]
    ways.sort(key=lambda way: -way.value.value if way.value else 0)
    if ways:
        body = [_way(state, way, found) for way in ways[:MOST_WAYS]]
        body += [tag("p.tl-faint", f"and {len(ways) - MOST_WAYS:,} more")] * (len(ways) > MOST_WAYS)
    else:
        body = [tag("p", _why_none(state, chosen))]
    picker = select("pay", [("", "for anything"), *choices], chosen, "What to pay for")
    heading = tag("div.tl-row", tag("h4", "Ways to pay"), picker, data_reveal=bool(chosen))
    return joined(heading, tag("div.tl-list", body, data_steady=True))


def _why_none(state: State, action: str) -> str:
    if not action:
        return "None yet. Pick a card to see what it lacks."
    return " ".join(shortfall(state, action)) or "It could be paid, but no legal move does so."


def _way(state: State, way: Way, found: Evaluation | None) -> Html:
    value, share = None, 0.0
    if way.value and found:
        value = tag("b", with_error(way.value, found.scale))
        share = (way.value.value - found.scale.low) / found.scale.span
    reach = way.reach is not None and f"{reach_title(state)}: {listed(way.reach)}"
    return tag(
        "button.tl-button.tl-priced",
        value,
        tag("b", deed_of(state, way.move)),
        f", spending {way.payment._spent_in_words}",
        (tag("div.tl-warning", text) for text in way.warnings),
        reach and tag("div.tl-faint", reach),
        style=f"--share:{share:.0%}",
        title=label_of(state, way.move),
        data_move=str(way.move),
        data_marks=json.dumps(way.spent),
    )
