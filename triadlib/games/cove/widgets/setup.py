"""`tl.cove_setup`: choose a game of Merchants Cove, read the advice on it, and play."""

from __future__ import annotations

import json
from collections.abc import Callable
from pathlib import Path

from triadlib.core.markup import Html, joined, tag
from triadlib.core.match import Match
from triadlib.core.words import counted, listed
from triadlib.games.cove import dealing, scenario
from triadlib.games.cove.data.table_files import checked_tables
from triadlib.games.cove.pictures import wording
from triadlib.games.cove.rules import options
from triadlib.games.cove.rules.box import Contents
from triadlib.games.cove.rules.modules import MODULES
from triadlib.games.cove.rules.pieces import spoken
from triadlib.games.cove.rules.rogues import ROGUES
from triadlib.games.cove.rules.tables import Tables
from triadlib.games.cove.state import Cove, deal
from triadlib.widgets.model import Model, button, select, switch
from triadlib.widgets.panel import Panel, styles
from triadlib.widgets.table.view import TableView

_OPPONENTS = {  # and what the table calls each
    "Greedy bots": "Greedy bot",
    "MCTS bots": "MCTS bot",
    "Random bots": "Random bot",
    "People": "Human",
}
_STAND_INS = {"townsfolk": "the packs' cards", "festival": "three of the Festival's costs"}


def cove_setup(*, seed: int | None = None, tables: Tables | None = None) -> CoveSetup:
    """A panel that sets up Merchants Cove, gives the rulebook's advice, and then becomes its table.

    Parameters
    ----------
    seed : int, optional
        With one, each game begins the same, and has the same luck.
    tables : Tables, optional
        Your own numbers and cards, from `cove.load_tables`. By default, the stand-ins.

    Returns
    -------
    CoveSetup
        The widget. Make it the last line of a cell.

    Examples
    --------
    >>> import triadlib as tl
    >>> panel = tl.cove_setup(seed=1)
    >>> panel.match is None  # until "Start the game" is clicked
    True
    """
    return CoveSetup(SetupModel(seed, checked_tables(tables)))


class CoveSetup(Panel["SetupModel"]):
    """The widget that `tl.cove_setup` gives: a form for the set-up, and then the table."""

    _css = styles("table/table.css", Path(__file__).with_name("cove.css"))

    def __init__(self, model: SetupModel) -> None:
        super().__init__(model)
        model.on_move = self._follow

    @property
    def match(self) -> Match | None:
        """The `Match` that was last on the table, or None before the first."""
        return self._model.table.match if self._model.table else None


class SetupModel(Model):
    def __init__(self, seed: int | None, tables: Tables) -> None:
        self.seed, self.tables = seed, tables
        self.players, self.opponents, self.rogue = 2, next(iter(_OPPONENTS)), "criminals"
        self.packs, self.modules = list(tables._packs[:2]), list[str]()
        self.scenario = 0  # none
        self.won: dict[int, Cove] = {}  # by scenario, for the campaign
        self.table: TableView | None = None
        self.last_module = ""  # that was clicked: its text shows while no other is pointed at
        self.playing = False
        self.on_move: Callable[[], None] = lambda: None

    def act(self, name: str, value: str = "", position: int | None = None) -> None:
        # What neither knows comes late: a double click on "Start the game", or a bot's tick.
        if self.playing and name != "leave":
            if self.table and hasattr(self.table, f"do_{name}"):
                self.table.act(name, value, position)
        elif hasattr(self, f"do_{name}"):
            super().act(name, value)

    def do_count(self, count: str) -> None:
        self.players = int(count)

    def do_opponents(self, label: str) -> None:
        self.opponents = label

    def do_rogue(self, name: str) -> None:
        self.rogue = name

    def do_scenario(self, number: str) -> None:
        self.scenario = int(number)

    def do_pack(self, name: str) -> None:
        """A third pack pushes the oldest choice out."""
        self.packs = _toggled(self.packs, name)[-2:]

    def do_module(self, name: str) -> None:
        self.modules, self.last_module = _toggled(self.modules, name), name

    def do_begin(self, _: str) -> None:
        if self.scenario:
            previous = self.previous_win()
            state = scenario(self.scenario, self.seed, previous=previous, tables=self.tables)
        else:
            state = deal(self.contents(), self.seed)
        match = Match(state, self.seed)
        # One table serves every game, since it keeps those that it has left.
        table = self.table = self.table or TableView(match, {})
        bot = table.opponents[_OPPONENTS[self.opponents]]
        if table.match is not match:
            table.match._hand_over(match)
        table.bots = dict.fromkeys(range(1, len(state.players)), bot) if bot else {}
        table.on_move, self.playing = lambda: self.on_move(), True

    def do_leave(self, _: str) -> None:
        self.playing = False
        state = self.table.match.state if self.table else None
        if state and state.is_over and state._box.scenario and state.payoffs()[0]:
            self.won[state._box.scenario.number] = state

    def do_resume(self, _: str) -> None:
        self.playing = self.table is not None

    def contents(self) -> Contents:
        return dealing.contents_of(
            self.players, self.rogue, self.packs, self.modules, None, self.tables
        )

    def previous_win(self) -> Cove | None:
        keeps = self.tables._scenarios[self.scenario].keeps
        return self.won.get(self.scenario - 1) if keeps else None

    def refusal(self) -> str:
        try:
            self.contents()
        except ValueError as error:
            return "" if self.scenario else str(error)
        return ""

    def html(self) -> str:
        if self.table and self.playing:
            return joined(button("Set-up", "leave", look="leave"), Html(self.table.html()))
        titles = [
            (number, f"Scenario {number}: {card.title}{' ✓' * (number in self.won)}")
            for number, card in self.tables._scenarios.items()
        ]
        refusal = self.refusal()
        return tag(
            "div.tl-box.tl-cove-form",
            tag("h4", "Merchants Cove with The Secret Stash"),
            _field("Game", select("scenario", [(0, "Free play"), *titles], self.scenario, "Game")),
            self._scenario() if self.scenario else self._free_play(),
            tag("p.tl-note.refusal", refusal, role="status") if refusal else None,
            tag(
                "div.tl-row",
                button("Start the game", "begin", look="primary", disabled=bool(refusal)),
                button("Back to the table", "resume") if self.table else None,
            ),
        )

    def _free_play(self) -> list[Html | None]:
        rogue = ROGUES[self.rogue]
        bag, lair, arrives = rogue._numbers(self.tables._numbers)
        counts = [
            (n, counted(n, "player") + ", against the Peddler" * (n == 1)) for n in (1, 2, 3, 4)
        ]
        players = select("count", counts, self.players, "Players")
        rivals = select("opponents", [(o, o) for o in _OPPONENTS], self.opponents, "Opponents")
        numbers = (
            f"{bag} in the bag, {lair} in the Lair, {'' if arrives else 'not '}seated at Arrival."
        )
        advice = options.advice(self.players, rogue, self.packs, tuple(self.modules))
        packs = [
            (switch(p, "pack", p, on=p in self.packs), tag("span", wording.pack(p, self.tables)))
            for p in self.tables._packs
        ]
        modules = [
            switch(m, "module", m, on=m in self.modules, data_marks=json.dumps([m]))
            for m in MODULES
        ]
        ours = [words for table, words in _STAND_INS.items() if table not in self.tables._own]
        idle = tag("p.tl-faint", "Point at a module to read here what it does.")
        texts = [
            tag(f"p.{'last' * (m == self.last_module)}", tag("b", m), f": {text}", data_piece=m)
            for m, text in zip(MODULES, map(self._about, MODULES), strict=True)
        ]
        return [
            _field("Players", players, self.players > 1 and rivals),
            _field(
                "Rogue",
                select("rogue", [(name, spoken(name)) for name in ROGUES], self.rogue, "Rogue"),
                tag("span", f"{rogue._text} ", tag("span.tl-faint", f"{numbers} ({rogue._rule})")),
            ),
            _field("Two packs of townsfolk", tag("div.packs", packs)),
            _field("Modules", modules, tag("div.about", idle, texts)),
            tag("div.tl-note", " ".join(advice)),
            tag("p.tl-faint", f"Stand-ins, not the published game's: {listed(ours)}.")
            if ours
            else None,
        ]

    def _about(self, module: str) -> str:
        return wording.module(MODULES[module], self.tables)

    def _scenario(self) -> list[Html | None]:
        card = self.tables._scenarios[self.scenario]
        win = f"win in scenario {card.number - 1}."
        source = f"your {win}" if self.previous_win() else f"a {win} Until then, you start afresh."
        facts = {
            "Goal": listed(card.goal),
            "Rogue": f"{spoken(card.rogue)}: {ROGUES[card.rogue]._text}",
            "Packs": _explained({p: wording.pack(p, self.tables) for p in card.packs}),
            "Modules": card.modules and _explained({m: self._about(m) for m in card.modules}),
            "Changes": card.changed(),
            "At the start": card.start and f"You {wording.effect(card.start)}.",
            "Campaign": card.keeps and f"Your {listed(card.keeps)} carry over from {source}",
        }
        ours = "scenarios" not in self.tables._own
        note = ours and tag("p.tl-faint", "These scenarios are our own, not the published book's.")
        return [*(_field(name, fact) for name, fact in facts.items() if fact), note or None]


def _field(name: str, *content: object) -> Html:
    return tag("div.tl-field", tag("b", name), tag("div.tl-row", content))


def _explained(texts: dict[str, str]) -> Html:
    return tag("ul", [tag("li", tag("b", f"{name}: "), text) for name, text in texts.items()])


def _toggled(chosen: list[str], name: str) -> list[str]:
    return [other for other in chosen if other != name] if name in chosen else [*chosen, name]
