"""What the position editor looks like: the table, the places for a card, and the box."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import groupby
from typing import Any

from triadlib.core.markup import Html, joined, tag
from triadlib.core.words import clipped, counted
from triadlib.games.macao.pictures import faces, table
from triadlib.games.macao.rules.box import NAMES
from triadlib.games.macao.rules.cards import BUSINESS, UNSEEN, WIDOW, Card
from triadlib.games.macao.rules.roles import ROLES
from triadlib.games.macao.rulings import RULINGS
from triadlib.games.macao.state import Macao
from triadlib.games.macao.widgets.editor_model import EditorModel, Held
from triadlib.games.macao.widgets.house_rules import control, number_field
from triadlib.games.macao.widgets.position_text import written
from triadlib.widgets.model import button, select, text_field

_HOW_TO_PASTE = "Copy this into macao.position(**…), or paste a position over it."


class EditorView(EditorModel):
    def html(self) -> str:
        picture = table.draw(self.state._position, partial(_clicks, self), _prompt(self.state))
        places = tag(
            "div.tl-box.tl-places", _places(self), role="status", data_answer=bool(self.held)
        )
        return joined(
            _controls(self),
            tag("div.tl-shelf", places),
            tag(
                "div.tl-columns",
                tag("div.tl-wide", picture),
                tag("div.tl-narrow", tag("div", _box(self))),
            ),
            tag("details", tag("summary", "Inside the stacks"), _stacks(self)),
            tag("details", tag("summary", "Names and house rules"), _settings(self.state)),
            _text(self),
        )


def _clicks(editor: EditorModel, group: str, place: int, card: str) -> dict[str, Any]:
    if group == "dead_widows":
        card = next(each.id for each in editor.state.deck if each.role == WIDOW and each.copies)
    return _handle(editor, group, place, 0, card) if card else {}


def _handle(editor: EditorModel, *where: Any) -> dict[str, Any]:
    """What makes a card one to pick up."""
    look = "held" if where == editor.held else ""
    return {"look": look, "data_act": "hold", "data_value": ":".join(map(str, where))}


def _prompt(state: Macao) -> str:
    if state.is_over:
        return f"{state.why_not('pass')} Change the cards, the round or the player to move."
    seat = state._position.turn
    return f"Round {state.round}, {state.players[seat]} to move. Click a card to move it."


def _controls(editor: EditorModel) -> Html:
    state = editor.state
    counts = [(n, counted(n, "player")) for n in range(2, len(NAMES) + 1)]
    seats = [(seat, f"{clipped(name, 14)} to move") for seat, name in enumerate(state.players)]
    return tag(
        "div.tl-row",
        button("◀ Undo", "undo", disabled=editor.cursor == 0),
        button("Redo ▶", "redo", disabled=editor.cursor == len(editor.states) - 1),
        select("players", counts, len(state.players), "Players"),
        select("turn", seats, state._position.turn, "To move"),
        tag("label", "Round ", number_field("round", state.round, "Round")),
        button("Clear the table", "clear"),
        button("New deal", "deal"),
    )


def _places(editor: EditorModel) -> object:
    """A button for each place where the held card may lie."""
    state, held = editor.state, editor.held
    if held is None:
        return tag("span", editor.note or "Click a card on the table or in the box, then a place.")

    def put(label: str, group: str, place: int = 0, spoken: str | None = None) -> Html:
        return button(label, "put", f"{group}:{place}", aria_label=spoken)

    role = None if held.card == UNSEEN else state.deck[held.card].role
    sides = {"blue": "blue", "red": "red"} | ({"dead_widows": "dead"} if role == WIDOW else {})
    sides = {"reserved": "reserved", "opened": "opened"} if role == BUSINESS else sides
    rows: list[object] = [
        [
            clipped(name, 14),
            *(put(side, key, seat, f"{name}: {side}") for key, side in sides.items()),
        ]
        for seat, name in enumerate(state.players if role else ())
    ]
    if role == BUSINESS:
        rows.append(put("In the centre", "centre"))
    else:
        for group, words in (("stack", "On stack"), ("under", "Under stack")):
            numbers = range(1, len(state.stacks) + 1)
            rows.append([words, *(put(str(n), group, n - 1, f"{words} {n}") for n in numbers)])
    if held.group != "box":
        rows.append(put("Back in the box", "box"))
    rows.append(button("Cancel", "drop", data_key="Escape"))
    name = held.card if role else "an unseen card"
    return [tag("b", f"Put {name}:"), (tag("span", row) for row in rows)]


def _box(editor: EditorModel) -> Html:
    """Every kind of card, by role. A character shows as its resource, if that tells it apart."""
    state = editor.state
    lying = list(_lying(state))
    used = Counter(place.card for place in lying)
    alike = Counter((card.role, card.produces) for card in state.deck)

    def chip(card: Card) -> Html:
        where = Held("box", 0, 0, card.id)
        gone = used[card.id] >= card.copies
        if gone and card.copies == 1:  # so the click can only mean the one on the table
            where = next(place for place in lying if place.card == card.id)
        handle = _handle(editor, *where)
        named = card.role == BUSINESS or alike[card.role, card.produces] > 1
        return tag(
            f"button.chip.{handle.pop('look')}.{'gone' * gone}",
            card.produces and faces.token(state.deck, card.produces),
            clipped(card.id, 24) if named else None,
            title=faces.explained(card, "blue") + " It is on the table." * gone,
            aria_label=card.id,
            **handle,
        )

    unseen = _handle(editor, "box", 0, 0, UNSEEN)
    rows = {role: [chip(card) for card in state.deck if card.role == role] for role in ROLES}
    rows["Unseen"] = [tag(f"button.chip.{unseen.pop('look')}", "?", title="Unseen", **unseen)]
    return table.frame(
        tag("b", "The box"),
        (tag("div.chips", tag("span", role), chips) for role, chips in rows.items() if chips),
        tag("div.chips", (chip(card) for card in state.deck if card.role == BUSINESS)),
    )


def _lying(state: Macao) -> Iterator[Held]:
    """Every card on the table, as it would be picked up."""
    yield from (Held("centre", 0, 0, card) for card in state.centre)
    for number, stack in enumerate(state.stacks):
        yield from (Held("stack", number, depth, card) for depth, card in enumerate(stack))
    for seat, triad in enumerate(state.triads):
        for group in ("blue", "red", "reserved", "opened"):
            yield from (Held(group, seat, 0, card) for card in getattr(triad, group))


def _stacks(editor: EditorModel) -> Iterator[Html]:
    for number, stack in enumerate(editor.state.stacks):
        buttons, depth = [], 0
        for card, run in groupby(stack):
            count = len(list(run))
            name = "unseen" if card == UNSEEN else card
            handle = _handle(editor, "stack", number, depth, card)
            label = f"{count} × {name}" if count > 1 else name
            look = "chosen" if handle["look"] else ""
            buttons.append(button(label, "hold", handle["data_value"], look=look))
            depth += count
        yield tag("div.tl-row", f"Stack {number + 1}, from the top:", buttons or " empty")


def _settings(state: Macao) -> Html:
    names = (
        tag("label", f"Seat {n + 1}", text_field("name", name, f"Name {n + 1}", key=n))
        for n, name in enumerate(state.players)
    )
    rules = (tag("label", r.title, control(state.rules, option)) for option, r in RULINGS.items())
    return tag("div.tl-settings", names, rules)


def _text(editor: EditorModel) -> Html:
    text = written(editor.state) if editor.typed is None else editor.typed
    refusal = editor.typed_refusal
    return joined(
        tag("p.tl-note.tl-refusal", refusal) if refusal else tag("p.tl-faint", _HOW_TO_PASTE),
        # A browser drops a line break that opens the field, so the text's own is the second.
        tag("textarea", "\n", text, data_act="paste", aria_label="Position", spellcheck="false"),
        tag(
            "div.tl-row",
            button("Load the text", "load"),
            button("Play it", "hand", "table", look="primary"),
            button("Play it against bots", "hand", "bots"),
            button("Explore its tree", "hand", "tree"),
            button("Show the table's text", "forget") if refusal else None,
        ),
    )
