"""Save, Load and New game. None of them loses a game or a file."""

from collections.abc import Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from triadlib.core import registry, saving
from triadlib.core.markup import Html, joined, tag
from triadlib.core.match import Match
from triadlib.core.seats import Bot
from triadlib.core.words import clipped, counted, listed, quoted
from triadlib.search import bots as built_in
from triadlib.widgets.model import button, select, text_field
from triadlib.widgets.table.model import TableModel

OFFERED_FILES = 8  # the newest


class Dialogs(TableModel):
    def __init__(
        self, match: Match, bots: Mapping[Any, Bot], viewer: int | str | None = None
    ) -> None:
        self.dialog = ""  # "save", "load" or "new"
        self.file_name = "match.json"
        self.own_files: dict[Match, Path] = {}  # which may be replaced without asking
        self.clash = ""  # the name of a file that is in the way
        self.files: list[str] = []  # the saved matches in the notebook's folder
        self.earlier: dict[Match, dict[int, Bot]] = {}  # the games that were left, and their bots
        self.seats: list[str] = []  # who will play the new game
        self.names: list[str] = []  # and under which names
        super().__init__(match, bots, viewer)
        self.opponents: dict[str, Bot | None] = {
            "Human": None,
            "Random bot": built_in.random,
            "Greedy bot": built_in.greedy,
            "MCTS bot": built_in.mcts(500),
            "Expert bot": built_in.expert(),
        }
        for seat, bot in self.bots.items():
            if bot not in self.opponents.values():
                self.opponents[f"Your bot {seat + 1}"] = bot

    def arrive(self, match: Match) -> None:
        if match is not self.match:
            self.earlier[self.match], self.dialog = self.bots, ""
            bots = self.earlier.pop(match, self.bots)
            self.bots = {n: bot for n, bot in bots.items() if n < len(match.state.players)}
        super().arrive(match)

    def do_dismiss(self, _: str) -> None:
        super().do_dismiss(_)
        self.dialog = ""

    def do_dialog(self, name: str) -> None:
        self.do_dismiss("")
        self.dialog, self.clash = name, ""
        labels = {id(bot): label for label, bot in self.opponents.items()}
        self.names = list(self.turn.state.players)
        self.seats = [labels[id(self.bots.get(n))] for n in range(len(self.names))]
        self.files = _saved_matches() if name == "load" else []

    def do_name(self, name: str) -> None:
        self.file_name = name.strip()

    def do_save(self, replace: str) -> None:
        """`replace` names the file that the user has agreed to replace."""
        name = self._typed_name()
        path = Path(name).expanduser().resolve()
        if path.exists() and not saving.holds_a_match(path):
            raise ValueError(f"{name} exists, and is not a saved match. Choose another name.")
        if path.exists() and path != self.own_files.get(self.match) and name != replace:
            self.clash = name
            return
        self.match.save(name)
        self.own_files = {match: file for match, file in self.own_files.items() if file != path}
        self.own_files[self.match], self.dialog = path, ""
        own_game = "" if self._is_built_in else f", start={clipped(repr(self.match._start), 200)}"
        self.note = f"Saved. Open it with Load, or tl.table(tl.Match.load({name!r}{own_game}))."

    def do_load(self, name: str) -> None:
        name, start = name or self._typed_name(), self.match._start
        match = Match.load(name, None if self._is_built_in else start)
        if type(match._start) is not type(start):  # the bots were chosen for this game
            raise ValueError(
                f"{name} is a match of {type(match._start).__name__}, another game. "
                f"Open it with tl.table(tl.Match.load({name!r}))."
            )
        self.file_name = name
        self.match._hand_over(match)

    def do_return(self, number: str) -> None:
        self.match._hand_over(list(self.earlier)[int(number)])

    def do_players(self, count: str) -> None:
        names = dict.fromkeys([*self.names, *self.match._start._line_ups()[int(count)]])
        self.names = list(names)[: int(count)]
        self.seats = (self.seats + self.seats[-1:] * int(count))[: int(count)]

    def do_player(self, choice: str) -> None:
        seat, name = choice.split(":", 1)
        self.names[int(seat)] = name.strip()

    def do_seat(self, choice: str) -> None:
        seat, label = choice.split(":", 1)
        self.seats[int(seat)] = label

    def do_start(self, _: str) -> None:
        start = self.match._start
        if start._line_ups() and (len(set(self.names)) < len(self.names) or "" in self.names):
            raise ValueError(f"Give each player a name of their own, not {quoted(self.names)}.")
        fresh = Match(start._dealt_for(tuple(self.names)))
        bots = {n: bot for n, label in enumerate(self.seats) if (bot := self.opponents[label])}
        self.earlier[fresh] = bots  # where `arrive` looks for them
        self.match._hand_over(fresh)

    @property
    def _is_built_in(self) -> bool:
        return registry.name_of(self.match._start) is not None

    def _typed_name(self) -> str:
        if not self.file_name:
            raise ValueError("Type the file's name.")
        return self.file_name

    def form(self) -> Html | None:
        forms = {"save": self._saving, "load": self._loading, "new": self._new_game}
        return forms[self.dialog]() if self.dialog else None

    def way_back(self) -> Html | None:
        """Offered until a human moves. After that, Load has it."""
        if not self.earlier or any(map(self.is_humans, self.turn.line()[:-1])):
            return None
        return button("◀ Back to the last game", "return", len(self.earlier) - 1)

    def _saving(self) -> Html:
        clash = self.clash if self.clash == self.file_name else ""
        return joined(
            tag("h4", "Save the match"),
            text_field("name", self.file_name, "File name", data_enter="save", data_focus=True),
            tag("p.tl-warning", clash and f"{clash} holds a match already."),
            _confirm("Replace it", "save", clash) if clash else _confirm("Save file", "save"),
        )

    def _loading(self) -> Html:
        games = [button(_in_brief(match), "return", n) for n, match in enumerate(self.earlier)]
        return joined(
            tag("h4", "Load a match"),
            tag("div.tl-list", (button(name, "load", name) for name in self.files)),
            text_field("name", self.file_name, "File name", data_enter="load", data_focus=True),
            _confirm("Load file", "load"),
            games and [tag("h4", "Earlier at this table"), tag("div.tl-list", games[::-1])],
        )

    def _new_game(self) -> Html:
        counts = [(n, counted(n, "player")) for n in self.match._start._line_ups()]
        choices = [(label, label) for label in self.opponents]
        seats = (
            tag(
                "div.tl-seat",
                tag("span", n + 1),
                text_field("player", name, f"Name {n + 1}", key=n) if counts else tag("span", name),
                select("seat", choices, label, f"Seat {n + 1}", key=n),
            )
            for n, (name, label) in enumerate(zip(self.names, self.seats, strict=True))
        )
        return joined(
            tag("h4", "New game"),
            select("players", counts, len(self.seats), "Players") if counts else None,
            seats,
            _confirm("Start", "start"),
            tag("p.tl-faint", "The present game is kept: Load leads back to it."),
        )


def _confirm(label: str, act: str, value: str = "") -> Html:
    return tag(
        "div.tl-row",
        button(label, act, value, look="primary"),
        button("Cancel", "dismiss", data_key="Escape"),
    )


def _in_brief(match: Match) -> str:
    players = listed(clipped(name, 20) for name in match.state.players)
    moves = counted(len(match._turn.line()) - 1, "move")
    return f"{players}: {'over after ' * match.state.is_over}{moves}"


def _saved_matches() -> list[str]:
    files = sorted(filter(Path.is_file, Path().glob("*.json")), key=lambda f: -f.stat().st_mtime)
    return [file.name for file in islice(filter(saving.holds_a_match, files), OFFERED_FILES)]
