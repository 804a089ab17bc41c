"""The position editor's model: pick a card up, and put it somewhere else.

Each change is made to the plain dict, and `macao.position` alone decides whether it may stand.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from triadlib.core.words import counted
from triadlib.games.macao.positions import layout, position
from triadlib.games.macao.rules.box import NAMES
from triadlib.games.macao.rules.cards import UNSEEN
from triadlib.games.macao.rules.options import Rules
from triadlib.games.macao.state import Macao, new_game
from triadlib.games.macao.widgets import position_text
from triadlib.games.macao.widgets.house_rules import switched, typed_count
from triadlib.widgets.model import Model

Layout = dict[str, Any]


class Held(NamedTuple):
    group: str  # "box", "stack", "centre", "dead_widows", or a key of a player's dict
    place: int  # the seat or the stack
    depth: int  # in a stack
    card: str


class EditorModel(Model):
    """`EditorView` draws it."""

    def __init__(self, state: Macao) -> None:
        self.states, self.cursor = [state], 0
        self.held: Held | None = None
        self.note = self.typed_refusal = ""
        self.typed: str | None = None  # text that was refused, kept so that it can be mended
        self.on_hand_over: Callable[[str], None] = lambda where: None

    @property
    def state(self) -> Macao:
        return self.states[self.cursor]

    def do_hold(self, where: str) -> None:
        group, place, depth, card = where.split(":", 3)
        held = Held(group, int(place), int(depth), card)
        self.held, self.note = (None if held == self.held else held), ""

    def do_drop(self, _: str) -> None:
        self.held = None

    def do_put(self, where: str) -> None:
        if self.held is None:  # the second click of a double click
            return
        held, table = self.held, layout(self.state)
        group, place = where.split(":")
        _lift(table, held)
        if group == "dead_widows":
            _add_dead(table, int(place), 1)
        elif group != "box":
            cards = _cards(table, group, int(place))
            cards.insert(len(cards) if group == "under" else 0, held.card)
        self._arrange(table, fit=held.card != UNSEEN)

    def do_players(self, count: str) -> None:
        table = layout(self.state)
        spare = [name for name in NAMES if name not in self.state.players]
        table["players"] = (table["players"] + [{"name": name} for name in spare])[: int(count)]
        table["to_move"] = min(table["to_move"], int(count) - 1)
        self._arrange(table)

    def do_name(self, choice: str) -> None:
        seat, name = choice.split(":", 1)
        table = layout(self.state)
        table["players"][int(seat)]["name"] = name.strip()
        self._arrange(table)

    def do_turn(self, seat: str) -> None:
        self._arrange(layout(self.state) | {"to_move": int(seat)})

    def do_round(self, number: str) -> None:
        self._arrange(layout(self.state) | {"round": typed_count("Round", number)})

    def do_rule(self, choice: str) -> None:
        self._arrange(layout(self.state), rules=switched(self.state.rules, choice))

    def do_clear(self, _: str) -> None:
        self._arrange({"players": [{"name": name} for name in self.state.players]})

    def do_deal(self, _: str) -> None:
        self._go_on(new_game(self.state.players, None, self.state.deck, self.state.rules))

    def do_paste(self, text: str) -> None:
        try:
            self._go_on(position_text.read(text, self.state.deck))
            self.do_forget("")
        except ValueError as error:
            self.typed, self.typed_refusal = text, f"This text is not on the table. {error}"

    def do_load(self, _: str) -> None:
        if self.typed is not None:  # or else it was loaded as the field lost the focus
            self.do_paste(self.typed)

    def do_forget(self, _: str) -> None:
        self.typed, self.typed_refusal = None, ""

    def do_undo(self, _: str) -> None:
        self._go_to(max(self.cursor - 1, 0))

    def do_redo(self, _: str) -> None:
        self._go_to(min(self.cursor + 1, len(self.states) - 1))

    def do_hand(self, where: str) -> None:
        self.on_hand_over(where)

    def _arrange(self, table: Layout, fit: bool = True, rules: Rules | None = None) -> None:
        box: dict[str, Any] = {"deck": self.state.deck, "rules": rules or self.state.rules}
        fewer = _fit_unseen(table, box) if fit else 0
        self._go_on(position(**table, **box))
        if fewer:
            self.note = f"The stacks now have {counted(fewer, 'unseen card')} fewer."

    def _go_on(self, state: Macao) -> None:
        if state != self.state:
            self.states[self.cursor + 1 :] = [state]
            self.cursor += 1
        self._go_to(self.cursor)

    def _go_to(self, cursor: int) -> None:
        self.cursor, self.held, self.note = cursor, None, ""


def _cards(table: Layout, group: str, place: int) -> list[str]:
    if group in ("stack", "under"):
        return table["stacks"][place]
    return table["centre"] if group == "centre" else table["players"][place].setdefault(group, [])


def _add_dead(table: Layout, seat: int, count: int) -> None:
    player = table["players"][seat]
    player["dead_widows"] = player.get("dead_widows", 0) + count


def _lift(table: Layout, held: Held) -> None:
    if held.group == "dead_widows":
        _add_dead(table, held.place, -1)
    elif held.group != "box":
        cards = _cards(table, held.group, held.place)
        if held.card not in cards[held.depth :]:  # clicked while the table was being redrawn
            raise ValueError(f"{held.card} is no longer there. Pick it up again.")
        del cards[cards.index(held.card, held.depth)]


def _fit_unseen(table: Layout, box: dict[str, Any]) -> int:
    """After a deal, every card not in sight is a "?". So one that is named must leave a stack."""
    stacks = table.get("stacks", [])
    seen = [[card for card in stack if card != UNSEEN] for stack in stacks]
    in_sight: Layout = table | {"stacks": seen}
    pool = position(**in_sight, **box)._position.unseen
    excess = max(0, sum(stack.count(UNSEEN) for stack in stacks) - len(pool))
    for _ in range(excess):
        fullest = max(stacks, key=lambda stack: stack.count(UNSEEN))
        del fullest[-1 - fullest[::-1].index(UNSEEN)]
    return excess
