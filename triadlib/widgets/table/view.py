"""What the table looks like: the game's picture, with controls above it and a column beside."""

import json
from functools import lru_cache

from triadlib.core.contract.checks import checked_picture, checked_words
from triadlib.core.markup import Html, joined, tag, values_of
from triadlib.core.numbers import shown
from triadlib.core.state import CHANCE, Move, State, mover_name
from triadlib.core.words import clipped, counted, listed
from triadlib.payments import Payment
from triadlib.payments.bill import move_text
from triadlib.payments.sandbox import Sandbox, sandbox_for
from triadlib.widgets.model import button, slider
from triadlib.widgets.table.dialogs import Dialogs
from triadlib.widgets.table.model import TableModel
from triadlib.widgets.table.score_sheet import score_sheet

BOT_DELAY = 450  # milliseconds, so that one can see what each bot did
LOGGED_TURNS = 300
ADVISED_MOVES = 5
EXPLAINED_WAYS = 30  # that say who covers what: each takes a matching, and there may be hundreds

_CLOSE = button("×", "dismiss", look="close", aria_label="Close", data_key="Escape")


class TableView(Dialogs):
    def html(self) -> Html:
        notice = self.way_back() or tag("div.tl-faint", self.match._cast())
        return joined(_controls(self), board(self, _boxes(dialog=self.form()), notice))


def board(table: TableModel, answer: object, notice: Html | None = None) -> Html:
    """The table without its controls. A puzzle has its own, and its own answer to a click."""
    picture = Html(checked_picture(table.turn.state, table.viewer))
    answers = _boxes(
        remark=table.note and [_CLOSE, tag("p", table.note)],
        ways=table.offered and [_CLOSE, _ways(table)],
        hint=_hint(table),
        buttons=table.may_move and _other_moves(table, picture),
        result=table.turn.state.is_over and score_sheet(table.match),
    )
    records = _boxes(printed=_printed(table), branches=_branches(table), log=_log(table))
    side = tag("div", answer, answers, data_answer=True), records
    return tag(
        "div.tl-table",
        tag("div.tl-heading", tag("div.tl-status", _status(table), role="status"), notice),
        tag(f"div.tl-board.{'' if table.may_move else 'watching'}", picture),
        tag("div.tl-side", tag("div", side)),
        data_position=table.position,
    )


def _boxes(**contents: object) -> list[Html]:
    """An empty box keeps its place, so that the others keep their focus and scrolling."""
    return [tag(f"div.tl-box.tl-{name}", content or None) for name, content in contents.items()]


def _controls(table: TableModel) -> Html:
    here, last = len(table.turn.line()) - 1, len(table.timeline()) - 1
    return tag(
        "div.tl-row.tl-controls",
        button("◀ Undo", "undo", disabled=here == 0, data_key="ArrowLeft"),
        button("Redo ▶", "redo", disabled=here == last, data_key="ArrowRight"),
        slider("go", here, last, "Move"),
        tag("span.tl-faint", f"move {here} of {last}"),
        button("Hint", "hint", disabled=not table.may_move),
        button("Save", "dialog", "save"),
        button("Load", "dialog", "load"),
        button("New game", "dialog", "new"),
    )


def _status(table: TableModel) -> object:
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
        _CLOSE,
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


def _printed(table: TableModel) -> Html | None:
    if not table.printed.text:
        return None
    wipe = button("×", "wipe", look="close", aria_label="Clear", data_position="any")
    return joined(wipe, tag("h4", "Printed"), tag("div", tag("pre", table.printed.text)))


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
