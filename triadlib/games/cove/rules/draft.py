"""The next state while it is being made. A rogue's or a shop's hooks are handed this as `game`."""

from collections.abc import Callable, Mapping
from typing import Any

from triadlib.core.errors import GameError
from triadlib.core.tuples import minus, plus, replaced
from triadlib.core.words import quoted
from triadlib.games.cove.rules.board import Board
from triadlib.games.cove.rules.pieces import AT_SEA, BOATS, PLACES, Names
from triadlib.games.cove.rules.steps import STEPS, Menu, Step, step

MOST_STEPS = 10_000  # between two moves


class Draft(Board):
    """The next state while it is being made. A hook of a `Rogue` or a `Shop` gets it as `game`.

    `move` and `remember` act at once. `do`, `ask` and `roll` take place after the hook, in order.

    Attributes
    ----------
    round : int
        From 1 to 3.
    phase : str
        "Arrival", "Production", "Market", "Final scoring" or "over".
    merchants : tuple of Merchant
        By seat, with the Peddler last in a solo game. It shows the secret cards.
    market : int
        The hour of the market marker.
    boats : tuple of Boat
        The boats of this round.
    square : tuple of str
        The four townsfolk on offer, with "" for an empty place.
    """

    _last_actor: tuple[int, int] | None = None  # whose deed the log ends with, and its length then

    def __init__(self, board: Board, log: list[str] | None = None, viewer: int | None = None):
        vars(self).update(vars(board))
        self._next: list[Step] = []
        self._log, self._viewer = log, viewer

    def do(self, seat: int, effect: str) -> None:
        """Give a merchant an effect, once the hook has returned.

        Parameters
        ----------
        seat : int
            The merchant's seat, from 0. Solo, the Peddler has seat 1.
        effect : str
            In the words of the tables, such as "gain small red + gold 2".

        Raises
        ------
        GameError
            If there is no such seat, or the text is not an effect.
        """
        self._next += self._box.steps_of(self._seat(seat), effect)

    def ask(self, seat: int, task: str, options: Mapping[str, str]) -> None:
        """Let a merchant choose among effects, once the hook has returned.

        Parameters
        ----------
        seat : int
            The merchant's seat, from 0. Solo, the Peddler has seat 1, and chooses by his card's
            icon.
        task : str
            What is asked, for the prompt, such as "answer the cult".
        options : dict
            From the text of each move to its effect, such as {"join": "gold 4", "refuse": ""}.
        """
        self._then(ask_merchant(self._seat(seat), str(task), _checked_options(options)))

    def roll(self, seat: int, outcomes: Mapping[str, str]) -> None:
        """Let chance choose among equally likely effects, once the hook has returned.

        Parameters
        ----------
        seat : int
            The seat of the merchant who gets the effect.
        outcomes : dict
            From each face of the die to its effect. The face "high" is the move "roll high".
        """
        self._then(roll_die(self._seat(seat), _checked_options(outcomes)))

    def move(self, figure: str, source: str, target: str) -> None:
        """Move a figure between two places, at once.

        Parameters
        ----------
        figure : str
            A colour such as "red", "grey" for a rogue, or a leader such as "red-leader".
        source : str
            A place, as for `at`. A figure that was just drawn is in the "hand".
        target : str
            Another place. A boat must be at sea, with a free seat.

        Raises
        ------
        GameError
            If the figure is not in the source, or cannot go to the target.
        """
        leaving, arriving = self.at(source), self.at(target)
        if figure not in leaving:
            raise GameError(f"There is no {quoted(figure)} to move in the place {source!r}.")
        if target in BOATS and not any(
            boat.name == target and boat.place == AT_SEA and len(arriving) < boat.seats
            for boat in self.boats
        ):
            raise GameError(f"Nobody can board {target}: it is full, or not at sea.")
        if source != target:
            self._put(source, minus(leaving, figure))
            self._put(target, plus(arriving, figure))

    def remember(self, name: str, value: Any) -> None:
        """Keep a value in the state, for `recall`. It is no secret from any player.

        Parameters
        ----------
        name : str
            The name to keep it under. It replaces what was there.
        value : int, bool, str or a tuple of these
            Nothing else is taken, since a state must be hashed and saved.

        Raises
        ------
        GameError
            If the name or the value is of another type.
        """
        if not isinstance(name, str) or not _is_plain(value):
            raise GameError(
                f"remember() takes a name, and a whole number, a text or a tuple of these, "
                f"not {quoted(name)} and {quoted(value)}."
            )
        self._notes = tuple(sorted({**dict(self._notes), name: value}.items()))

    def say(self, sentence: str) -> None:
        """Add a sentence to the log, which `describe` gives.

        Parameters
        ----------
        sentence : str
            With its full stop. All players see it.
        """
        self._say("{}", sentence)

    def _seat(self, seat: int) -> int:
        if seat not in range(len(self.merchants)):
            raise GameError(f"There is no seat {quoted(seat)}: seats count from 0.")
        return int(seat)

    def _say(self, template: str, *values: object) -> None:
        if self._log is not None:  # only `describe` pays for the words
            self._log.append(template.format(*values))

    def _tell(self, seat: int, deed: str, *values: object) -> None:
        if self._log is None:
            return
        name, words = self._box.names[seat], deed.format(*values)
        if self._last_actor == (seat, len(self._log)):  # one sentence for all that one does
            self._log[-1] = f"{self._log[-1][:-1]}; {words}."
        else:
            self._log.append(f"{name} {words}.")
        self._last_actor = seat, len(self._log)

    def _secret(self, seat: int, card: str) -> str:
        return f" ({card})" if self._viewer in (None, seat) else ""

    def _then(self, *steps: Step) -> None:
        """These come next, before all that was already pending."""
        self._next += steps

    def _call(self, hook: Callable[..., None], *arguments: object) -> None:
        """Call a method of `Piece` on each piece of this game that has written it."""
        for written in self._box.hooks[hook]:
            written(self, *arguments)

    def _change(self, seat: int, **changes: Any) -> None:
        self.merchants = replaced(self.merchants, seat, self.merchants[seat]._replace(**changes))

    def _put(self, place: str, figures: Names) -> None:
        self._figures = replaced(self._figures, PLACES[place], figures)

    def _move_all(self, source: str, target: str) -> None:
        self._put(target, plus(self.at(target), *self.at(source)))
        self._put(source, ())

    def _settle(self) -> Menu | None:
        """Do steps until a player or chance must choose, and give the menu. At the end, none."""
        pending = list(self._pending)
        for _ in range(MOST_STEPS):
            pending += self._next[::-1]
            self._next.clear()
            menu = STEPS[pending[-1][0]].run(self, *pending[-1][1:]) if pending else None
            if not pending or (menu and menu.moves and not self.is_peddler(menu.seat)):
                self._pending = tuple(pending)
                return menu
            pending.pop()
            if menu and menu.moves:
                self._next += menu.entries[self._box.peddler.pick(self, menu)]  # type: ignore[arg-type]
        raise GameError(
            f"After {MOST_STEPS:,} steps there is still no move to make. "
            "Does an effect of your own rogue or shop set itself off?"
        )

    def __repr__(self) -> str:
        return f"<Merchants Cove in mid-move, round {self.round}>"


def _is_plain(value: object) -> bool:
    return all(map(_is_plain, value)) if type(value) is tuple else type(value) in (int, bool, str)


def _checked_options(options: Mapping[str, str]) -> tuple[tuple[str, str], ...]:
    if not isinstance(options, Mapping) or not all(
        isinstance(move, str) and move.strip() and isinstance(effect, str)
        for move, effect in options.items()
    ):
        raise GameError(
            "Give a dict from each move's text to its effect, such as "
            f"{{'accept': 'gold 5 + corruption', 'decline': ''}}, not {quoted(options)}."
        )
    return tuple(options.items())


@step("remark")
def log_deed(game: Draft, seat: int, deed: str) -> None:
    game._tell(seat, "{}", deed)


@step("perform")
def do_effect(game: Draft, seat: int, effect: str) -> None:
    game.do(seat, effect)


@step("question")
def ask_merchant(game: Draft, seat: int, task: str, options: tuple[tuple[str, str], ...]) -> Menu:
    menu = Menu(seat, task, "your own rule")
    for move, effect in options:
        menu.offer(move, log_deed(seat, f"chooses: {move}"), do_effect(seat, effect))
    return menu


@step("die")
def roll_die(game: Draft, seat: int, outcomes: tuple[tuple[str, str], ...]) -> Menu:
    effects = dict(outcomes)
    task = f"roll for {game._box.names[seat]}"
    return Menu.draw(
        task, "your own rule", "roll", tuple(effects), lambda m: follow_roll(seat, m, effects[m])
    )


@step("rolled")
def follow_roll(game: Draft, seat: int, face: str, effect: str) -> None:
    game._tell(seat, "rolls {}", face)
    game.do(seat, effect)
