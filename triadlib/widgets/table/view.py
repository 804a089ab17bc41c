"""What the table looks like: the game's picture, with controls above it and a column beside."""

import json
from functools import cache, lru_cache
from itertools import count

from triadlib.core.contract.checks import checked_picture, checked_words
from triadlib.core.markup import Html, joined, tag, values_of
from triadlib.core.state import CHANCE, HIDDEN, Move, State, label_of, mover_name
from triadlib.core.words import clipped, counted
from triadlib.lab.review.words import with_error
from triadlib.payments import Payment
from triadlib.payments.bill import move_text
from triadlib.payments.sandbox import Sandbox, sandbox_for
from triadlib.widgets.analyst import HINT
from triadlib.widgets.model import button, slider
from triadlib.widgets.table.dialogs import Dialogs
from triadlib.widgets.table.model import TableModel
from triadlib.widgets.table.score_sheet import score_sheet

BOT_DELAY = 450  # milliseconds, so that one can see what each bot did
LOGGED_TURNS = 300
ADVISED_MOVES = 5
EXPLAINED_WAYS = 30  # that say who covers what: each takes a matching, and there may be hundreds

CLOSE = button("×", "dismiss", look="close", aria_label="Close", data_key="Escape")


class TableView(Dialogs):
    def html(self) -> Html:
        notice = self.way_back() or tag("div.tl-faint", self.match._cast())
        hint = button("Hint", "hint", disabled=not self.may_move)
        return joined(controls(self, hint), board(self, boxes(dialog=self.form()), notice))


def board(table: TableModel, answer: object, notice: Html | None = None) -> Html:
    """The table without its controls. A puzzle has its own, and its own answer to a click."""
    picture = Html(checked_picture(table.turn.state, table.viewer))
    answers = boxes(
        remark=table.note and [CLOSE, tag("p", table.note)],
        ways=table.offered and [CLOSE, ways(table)],
        hint=_hint(table),
        buttons=table.may_move and other_moves(table.turn.state, picture),
        result=table.turn.state.is_over and score_sheet(table.match),
    )
    records = boxes(printed=printed(table), branches=branches(table), log=log(table))
    side = tag("div", answer, answers, data_answer=True), records
    return tag(
        "div.tl-table",
        tag("div.tl-heading", tag("div.tl-status", status(table), role="status"), notice),
        tag(f"div.tl-board.{'' if table.may_move else 'watching'}", picture),
        tag("div.tl-side", tag("div", side)),
        data_position=table.position,
    )


def boxes(**contents: object) -> list[Html]:
    """An empty box keeps its place, so that the others keep their focus and scrolling."""
    return [tag(f"div.tl-box.tl-{name}", content or None) for name, content in contents.items()]


def controls(table: TableModel, tools: object) -> Html:
    here, last = len(table.turn.line()) - 1, len(table.timeline()) - 1
    return tag(
        "div.tl-row.tl-controls",
        button("◀ Undo", "undo", disabled=here == 0, data_key="ArrowLeft"),
        button("Redo ▶", "redo", disabled=here == last, data_key="ArrowRight"),
        slider("go", here, last, "Move"),
        tag("span.tl-faint", f"move {here} of {last}"),
        tools,
        button("Save", "dialog", "save"),
        button("Load", "dialog", "load"),
        button("New game", "dialog", "new"),
    )


def status(table: TableModel) -> object:
    state = table.turn.state
    if state.is_over:
        return tag("b", "Game over")
    name = table.match._name(state.to_move)
    if (ruling := table.match._ruling()) and not table.is_bots:
        return tag("span.tl-ruling", ruling)
    if not table.is_bots:
        return tag("b", f"{name} to move")
    if table.paused:
        return [tag("b", f"{name} waits"), button("Go on", "pause", "off", look="primary")]
    thinking = tag("b", f"{name} is thinking…", data_tick="think", data_delay=BOT_DELAY)
    # A pause counts in whichever position it reaches the kernel.
    return [thinking, button("Pause", "pause", "on", data_position="any")]


def ways(table: TableModel) -> Html:
    state, action = table.turn.state, table.offered
    bill = state.bills().get(action)
    payments = {move_text(action, way.spent): way for way in bill.ways()} if bill else {}
    sandbox = sandbox_for(state, action, bill) if bill else None
    moves = table.ways(action)
    ways = (
        _way(move, payments[str(move)], sandbox, number < EXPLAINED_WAYS)
        if sandbox and str(move) in payments
        else _move_button(state, move)
        for number, move in enumerate(moves)
    )
    return joined(
        tag("h4", f"{counted(len(moves), 'way')} to {action}"),
        tag("div.tl-list", ways),
    )


def _way(move: Move, payment: Payment, sandbox: Sandbox, explained: bool) -> Html:
    saved, lines = (payment.saved, payment._lines) if explained else ((), ())
    return tag(
        "button.tl-button.tl-way",
        tag("b", f"Spend {payment._spent_in_words}"),
        (tag("div.tl-warning", text) for text in sandbox.warnings(payment.spent)),
        (tag("div.tl-faint", f"{unit} off by {name}") for name, unit in saved),
        (tag("div.tl-faint", line) for line in map(str, lines)),
        data_move=move,
        data_marks=json.dumps(payment.spent),
    )


def _move_button(state: State, move: Move) -> Html:
    return tag("button.tl-button", clipped(label_of(state, move), 200), data_move=str(move))


def other_moves(state: State, picture: str) -> Html | None:
    """A button for each move that no click on the picture leads to."""
    played, tried = set(values_of("data-move", picture)), values_of("data-try", picture)
    starts = tuple(f"{action} " for action in tried)
    moves = state.moves()
    others = [m for m in moves if str(m) not in played and not f"{m} ".startswith(starts)]
    return tag("div.tl-row.tl-list", (_move_button(state, m) for m in others)) if others else None


def _hint(table: TableModel) -> Html | None:
    table.analyst.forget_wishes()
    if not table.hint_wanted:
        return None
    state = table.turn.state
    if not (found := table.analyst.evaluation(state, HINT)):
        return joined(CLOSE, tag("p", table.analyst.problem or "Looking ahead…"), table.ticker())
    rows = (
        tag("tr", tag("td", _move_button(state, row.move)), tag("td", with_error(row, found.scale)))
        for row in found.moves[:ADVISED_MOVES]
    )
    note = "A value with no ± is proved." if any(row.exact for row in found.moves) else ""
    return joined(
        CLOSE,
        tag("h4", found.scale.title),
        tag("table.tl-sheet", rows, data_steady=True),
        tag("p.tl-faint", "Refining…" if table.ticker() else note or "± is half a 95% interval."),
        table.ticker(),
    )


def branches(table: TableModel) -> Html | None:
    state, turns = table.turn.state, table.turn.branches.values()
    if not turns:
        return None
    labels = (
        sentence(state, move, table.viewer) if state.has_secrets else label_of(state, move)
        for move in (turn.steps[0][1] for turn in turns)
    )
    buttons = (button(label, "branch", number) for number, label in enumerate(labels))
    return joined(tag("h4", "Played from here"), tag("div.tl-list", buttons))


def printed(table: TableModel) -> Html | None:
    if not table.printed.text:
        return None
    wipe = button("×", "wipe", look="close", aria_label="Clear", data_position="any")
    return joined(wipe, tag("h4", "Printed"), tag("div", tag("pre", table.printed.text)))


def log(table: TableModel) -> Html | None:
    entries, viewer, line = [], table.viewer, table.turn.line()
    learned = cache(table.learned)
    places = count(sum(len(turn.steps) for turn in line[:-LOGGED_TURNS]))  # in the history
    for number, turn in list(enumerate(line))[-LOGGED_TURNS:]:
        lines = []
        for (state, move), place in zip(turn.steps, places, strict=False):
            words = sentence(state, move, viewer)
            if words == f"{mover_name(state)}: {HIDDEN}" and place in learned():
                words = f"{mover_name(state)}: {move}"
            lines.append(tag("div.tl-faint" if state.to_move == CHANCE else "div", words))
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
