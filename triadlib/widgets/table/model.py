"""The table's model: who sits where, what they may see, and what their clicks do."""

from collections.abc import Callable, Mapping
from contextlib import redirect_stderr, redirect_stdout
from io import TextIOBase
from typing import Any

from triadlib.core.contract.blame import located
from triadlib.core.match import Match
from triadlib.core.resampling import resampling_from
from triadlib.core.seats import Bot, bots_move, seat_of, seated
from triadlib.core.state import Move, mover_name
from triadlib.core.turns import Turn
from triadlib.payments.bill import ways_to
from triadlib.widgets.analyst import Analyst, Refining
from triadlib.widgets.table.witness import Witness

KEPT_LETTERS = 5000  # of what is printed


class Printed(TextIOBase):
    """The end of what the bots and the game have printed."""

    text = ""

    def write(self, more: str) -> int:
        self.text = (self.text + more)[-KEPT_LETTERS:]
        return len(more)


class TableModel(Refining):
    def __init__(
        self, match: Match, bots: Mapping[Any, Bot], viewer: int | str | None = None
    ) -> None:
        self.match = match
        with resampling_from(match.start):
            self.bots = seated(match.state, bots)
        self.fixed_viewer = None if viewer is None else seat_of(match.state, viewer, "viewer")
        self.printed = Printed()
        self.analyst = Analyst()
        self._witnesses: dict[int, Witness] = {}  # by viewer
        self.on_move: Callable[[], None] = lambda: None
        self.arrive(match)
        match._watch(self.arrive)

    def arrive(self, match: Match) -> None:
        """The cursor has moved, or a new game begun. Bots wait while the past is looked at."""
        if match is not self.match:
            self.match = match
            seats = range(len(match.state.players))
            self.fixed_viewer = self.fixed_viewer if self.fixed_viewer in seats else None
        self.position += 1
        self.analyst.start = match.start
        self.paused = bool(self.turn.branches)
        self._forget_answers()
        self.on_move()

    def act(self, name: str, value: str = "", position: int | None = None) -> None:
        # JupyterLab would send what a click prints to its log console, where nobody looks.
        with redirect_stdout(self.printed), redirect_stderr(self.printed):
            super().act(name, value, position)

    def work_on(self) -> bool:
        with redirect_stdout(self.printed), redirect_stderr(self.printed):
            return super().work_on()

    @property
    def turn(self) -> Turn:
        return self.match._turn

    @property
    def viewer(self) -> int | None:
        """Whose knowledge is shown: the human to move, or the last to. Without any, everything."""
        if self.fixed_viewer is not None:
            return self.fixed_viewer
        movers = [t.state.to_move for t in self.turn.line() if self.is_humans(t)]
        humans = [seat for seat in range(len(self.turn.state.players)) if seat not in self.bots]
        return next(iter(movers[::-1] + humans), None)

    def is_humans(self, turn: Turn) -> bool:
        return not turn.state.is_over and turn.state.to_move not in self.bots

    @property
    def is_bots(self) -> bool:
        return not self.turn.state.is_over and not self.is_humans(self.turn)

    @property
    def may_move(self) -> bool:
        """Not if the moves on offer could give away another seat's secrets."""
        state = self.turn.state
        return self.is_humans(self.turn) and not (
            state.has_secrets and self.viewer != state.to_move
        )

    def timeline(self) -> list[Turn]:
        """From the start, through the cursor, to where redo leads."""
        turns = self.turn.line()
        while following := turns[-1].following:
            turns.append(following)
        return turns

    def learned(self) -> set[int]:
        """The places, in the match's history, of the moves that the viewer knows by now."""
        if (viewer := self.viewer) is None:
            return set()
        return self._witnesses.setdefault(viewer, Witness(viewer)).known(self.match)

    def ways(self, action: str) -> list[Move]:
        return ways_to(action, self.turn.state.moves())

    def do_move(self, text: str) -> None:
        if self._is_welcome():
            self._play(text)

    def do_try(self, action: str) -> None:
        self.do_dismiss("")
        if self._is_welcome():
            self.offered = action if self.ways(action) else ""
            self.note = "" if self.offered else self.turn.state.why_not(action) or ""

    def do_think(self, _: str) -> None:
        if not self.is_bots or self.paused:
            return
        self.paused = True  # and so it stays, if the bot fails or is interrupted
        with resampling_from(self.match.start):
            move = bots_move(self.bots[self.turn.state.to_move], self.turn)
        self._play(move)

    def do_pause(self, value: str) -> None:
        self.paused = value == "on"

    def do_undo(self, _: str) -> None:
        self._go_along(self.turn.line()[-2::-1])

    def do_redo(self, _: str) -> None:
        self._go_along(self.timeline()[len(self.turn.line()) :])

    def do_go(self, number: str) -> None:
        self.match._go_to(self.timeline()[: int(number) + 1][-1])

    def do_branch(self, number: str) -> None:
        self.match._go_to(list(self.turn.branches.values())[int(number)])

    def do_hint(self, _: str) -> None:
        self.do_dismiss("")
        self.hint_wanted, self.analyst.problem = self.may_move, ""

    def do_dismiss(self, _: str) -> None:
        self._forget_answers()

    def do_wipe(self, _: str) -> None:
        self.printed.text = ""

    def _forget_answers(self) -> None:
        self.offered = self.note = ""
        self.hint_wanted = False

    def _play(self, move: Move) -> None:
        located(self.match.play, move)
        self.paused = False  # even if the move leads into a branch that was played before

    def _is_welcome(self) -> bool:
        state = self.turn.state
        if not self.may_move:
            self.note = (
                "The game is over." if state.is_over else f"It is {mover_name(state)}'s move."
            )
        return self.may_move

    def _go_along(self, turns: list[Turn]) -> None:
        """To the nearest choice of a human's, since a bot would only make its move again."""
        if turns:
            only_bots = len(self.bots) == len(self.turn.state.players)
            self.match._go_to(next((t for t in turns if only_bots or self.is_humans(t)), turns[-1]))
