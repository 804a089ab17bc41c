"""What the table looks like: the game's picture, with controls above it and a column beside."""

import json
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

from triadlib.core.contract.checks import checked_picture, checked_words
from triadlib.core.markup import Html, joined, tag, values_of
from triadlib.core.numbers import shown
from triadlib.core.state import CHANCE, Move, State, mover_name
from triadlib.core.words import clipped, counted, listed
from triadlib.payments import Payment
from triadlib.payments.bill import move_text
from triadlib.payments.sandbox import Sandbox, sandbox_for
from triadlib.widgets.model import button, select, slider
from triadlib.widgets.table.model import TableModel

BOT_DELAY = 450  # milliseconds, so that one can see what each bot did
LOGGED_TURNS = 300
ADVISED_MOVES = 5
EXPLAINED_WAYS = 30  # that say who covers what: each takes a matching, and there may be hundreds


class TableView(TableModel):
    def html(self) -> Html:
        return joined(_controls(self), board(self))


def board(table: TableModel, *notices: Html) -> Html:
    """The table without its controls. A puzzle has its own, and notices to head the column."""
    picture = Html(checked_picture(table.turn.state, table.viewer))
    return tag(
        "div.tl-table",
        tag(f"div.tl-board.{'' if table.may_move else 'watching'}", picture),
        tag("div.tl-side", tag("div", notices, _side(table, picture))),
        data_position=table.position,
    )


def _side(table: TableModel, picture: str) -> Iterator[object]:
    yield tag("div.tl-status", _status(table), role="status")
    yield tag("div", table.note and tag("p.tl-note", table.note))
    boxes = {
        "dialog": _new_game(table) if table.dialog == "new" else table.dialog and _saving(table),
        "ways": table.offered and _ways(table),
        "buttons": table.may_move and _other_moves(table, picture),
        "hint": _hint(table),
        "branches": _branches(table),
        "result": table.turn.state.is_over and _score_sheet(table.turn.state),
        "log": _log(table),
    }
    # An empty box keeps its place, so that the others keep their focus and scrolling.
    yield (tag(f"div.tl-box.tl-{name}", content or None) for name, content in boxes.items())


def _controls(table: TableModel) -> Html:
    here, last = len(table.turn.line()) - 1, len(table.timeline()) - 1
    return tag(
        "div.tl-row",
        button("◀ Undo", "undo", disabled=here == 0, data_key="ArrowLeft"),
        button("Redo ▶", "redo", disabled=here == last, data_key="ArrowRight"),
        slider("go", here, last, "Move"),
        tag("span.tl-faint", f"move {here} of {last}"),
        button("Hint", "hint", disabled=not table.may_move),
        button("Save", "dialog", "save"),
        button("New game", "dialog", "new"),
    )


def _status(table: TableModel) -> object:
    state = table.turn.state
    if state.is_over:
        return tag("b", "Game over")
    name = mover_name(state)
    if not table.is_bots:
        return tag("b", f"{name} to move")
    if table.paused:
        return [tag("b", f"{name} waits"), button("Go on", "pause", "off", look="primary")]
    thinking = tag("b", f"{name} is thinking…", data_tick="think", data_delay=BOT_DELAY)
    # A pause counts in whichever position it reaches the kernel.
    return [thinking, button("Pause", "pause", "on", data_position="any")]


def _ways(table: TableModel) -> Html:
    state, action = table.turn.state, table.offered
    bill = state.bills().get(action)
    payments = {move_text(action, way.spent): way for way in bill.ways()} if bill else {}
    sandbox = sandbox_for(state, action, bill) if bill else None
    moves = table.ways(action)
    ways = (
        _way(move, payments.get(str(move)), sandbox, number < EXPLAINED_WAYS)
        for number, move in enumerate(moves)
    )
    return joined(
        tag("h4", f"{counted(len(moves), 'way')} to {action}"),
        tag("div.tl-list", ways),
    )


def _way(move: Move, payment: Payment | None, sandbox: Sandbox | None, explained: bool) -> Html:
    if payment is None or sandbox is None:
        return _move_button(move)
    saved, covers = (payment.saved, payment.covers) if explained else ((), ())
    return tag(
        "button.tl-button.tl-way",
        tag("b", f"Spend {listed(payment.spent)}"),
        (tag("div.tl-warning", text) for text in sandbox.warnings(payment.spent)),
        (tag("div.tl-faint", f"{unit} off by {name}") for name, unit in saved),
        (tag("div.tl-faint", cover) for cover in map(str, covers)),
        data_move=move,
        data_marks=json.dumps(payment.spent),
    )


def _move_button(move: Move) -> Html:
    return tag("button.tl-button", clipped(move, 200), data_move=str(move))


def _other_moves(table: TableModel, picture: str) -> Html | None:
    """A button for each move that no click on the picture leads to."""
    played, tried = set(values_of("data-move", picture)), values_of("data-try", picture)
    starts = tuple(f"{action} " for action in tried)
    moves = table.turn.state.moves()
    others = [m for m in moves if str(m) not in played and not f"{m} ".startswith(starts)]
    return tag("div.tl-row.tl-list", map(_move_button, others)) if others else None


def _hint(table: TableModel) -> Html | None:
    if table.hint_wanted:
        return tag("p", "Looking ahead…", data_tick="advise", data_delay=30)
    if not table.hint:
        return None
    chances = table.hint_is_chances
    rows = (
        tag(
            "tr",
            tag("td", _move_button(row.move)),
            tag("td", f"{row.mean:.0%}" if chances else shown(round(row.mean, 2))),
        )
        for row in table.hint[:ADVISED_MOVES]
    )
    tried = sum(row.visits for row in table.hint)
    return joined(
        tag("h4", "Chance of winning" if chances else "Expected payoff"),
        tag("table.tl-sheet", rows),
        tag("p.tl-faint", f"A guess from {tried:,} simulations, the most tried move first."),
    )


def _branches(table: TableModel) -> Html | None:
    state, branches = table.turn.state, table.turn.branches.values()
    if not branches:
        return None
    labels = (
        sentence(state, turn.steps[0][1], table.viewer) if state.has_secrets else turn.texts[0]
        for turn in branches
    )
    buttons = (button(label, "branch", number) for number, label in enumerate(labels))
    return joined(tag("h4", "Played from here"), tag("div.tl-list", buttons))


def _score_sheet(state: State) -> Html:
    names, columns = zip(*state._score_sheet(), strict=True)
    lines = {
        line: [column.get(line) for column in columns] for line in chain.from_iterable(columns)
    }
    lines["Payoff"] = [*state.payoffs(), *[None] * (len(names) - len(state.players))]
    rows = [
        tag("tr", tag("th", line), (tag("td", n is not None and shown(n)) for n in numbers))
        for line, numbers in lines.items()
    ]
    head = tag("tr", tag("td"), (tag("th", clipped(name, 12)) for name in names))
    return joined(
        tag("h4", verdict(state)),
        tag("table.tl-sheet", head, rows),
    )


def verdict(end: State) -> str:
    payoffs = end.payoffs()
    best = [name for name, won in zip(end.players, payoffs, strict=True) if won == max(payoffs)]
    # Only rivals have a winner: a lone player may lose, and in a dilemma both may gain.
    if len(payoffs) == 1 or round(sum(payoffs), 9) not in (0, 1):
        return "The result"
    if len(best) == len(payoffs):
        return "A tie"
    return f"{listed(best)} {'win' if best[1:] else 'wins'}"


def _log(table: TableModel) -> Html | None:
    entries, viewer = [], table.viewer
    for number, turn in list(enumerate(table.turn.line()))[-LOGGED_TURNS:]:
        lines = [
            tag("div.tl-faint" if state.to_move == CHANCE else "div", sentence(state, move, viewer))
            for state, move in turn.steps
        ]
        if turn.parent and len(turn.parent.branches) > 1:
            lines.append(button(f"{len(turn.parent.branches)} branches here", "go", number - 1))
        if lines:
            entries.append(tag("li", lines))
    return tag("ol", entries[::-1], aria_label="Log, newest first") if entries else None


@lru_cache(maxsize=2000)  # the log is drawn afresh on every click
def sentence(state: State, move: Move, viewer: int | None) -> str:
    words, name = checked_words(state, move, viewer), mover_name(state)
    whole = words.startswith(f"{name} ") or (state.to_move == CHANCE and words.endswith("."))
    return words if whole else f"{name}: {words}"


def _saving(table: TableModel) -> Html:
    replacing = table.dialog == "replace"
    name = tag("input", type="text", value=table.file_name, data_act="name", aria_label="File name")
    return joined(
        tag("h4", "Save the match"),
        name,
        tag("p", "A file of that name exists." if replacing else None),
        _confirm(button("Replace it" if replacing else "Save file", "save", "y" * replacing)),
    )


def _new_game(table: TableModel) -> Html:
    counts = [(n, counted(n, "player")) for n in table.match._start._deals()]
    choices = [(label, label) for label in table.opponents]
    return joined(
        tag("h4", "New game"),
        select("players", counts, len(table.seats), "Players") if counts else None,
        (
            tag("label.tl-row", f"Seat {n}", select("seat", choices, label, f"Seat {n}", key=n))
            for n, label in enumerate(table.seats)
        ),
        _confirm(button("Start", "start", look="primary")),
    )


def _confirm(yes: Html) -> Html:
    return tag("div.tl-row", yes, button("Cancel", "dialog", ""))
