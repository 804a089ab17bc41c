"""A game is an immutable state. This is the one class that an author writes."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from contextvars import ContextVar
from enum import IntEnum
from fractions import Fraction
from html import escape
from random import Random
from typing import TYPE_CHECKING, Any, Final, Self, TypeAlias

from triadlib.core.errors import GameError, IllegalMove
from triadlib.core.guide import Guide
from triadlib.core.words import listed, nearest, quoted

Move: TypeAlias = Any  # any hashable; each game narrows it to its own kind
Number: TypeAlias = float | Fraction


class _Chance(IntEnum):
    # Not -1: that would index the last player, and pass for a game whose sides are 1 and -1.
    CHANCE = -1000

    def __repr__(self) -> str:
        return "CHANCE"

    __str__ = __repr__


CHANCE: Final[int] = _Chance.CHANCE
HIDDEN = "(hidden)"  # the log's words for a move that its reader did not see
MOST_COMPARED = 500  # moves, to find out whether one of them is seen

# What stands in for a game's missing `resample`, while a match's start is known: see resampling.py.
RESAMPLER: ContextVar[Callable[[Any, int, Random], Any] | None] = ContextVar(
    "resampler", default=None
)


class _GivesWayToFields:
    """A method that a dataclass will not take for the default of an author's field of that name."""

    def __init__(self, method: Callable[..., Any]) -> None:
        self.method = method

    def __get__(self, state: object, kind: type) -> Any:
        if state is None and self.method.__name__ in kind.__annotations__:
            raise AttributeError(self.method.__name__)
        return self.method.__get__(state, kind)


class State:
    """A position in a game in extensive form, with the rules for going on from it.

    Subclass it as a frozen dataclass. Give it the two attributes below, and the methods `moves`,
    `after` and `payoffs`. The rest is optional: `odds` for chance, `view` and `resample` for
    imperfect information, `estimate` for an evaluation function, `label` and `picture`.

    Attributes
    ----------
    players : sequence of str
        The players' names.
    to_move : int
        An index into `players`, or `CHANCE`.

    Examples
    --------
    >>> from dataclasses import dataclass
    >>> import triadlib as tl
    >>> @dataclass(frozen=True)
    ... class Sticks(tl.State):
    ...     left: int = 7
    ...     to_move: int = 0
    ...     players = ("Ann", "Bob")
    ...
    ...     def moves(self):
    ...         return [n for n in (1, 2, 3) if n <= self.left]
    ...
    ...     def after(self, move):
    ...         return Sticks(self.left - move, 1 - self.to_move)
    ...
    ...     def payoffs(self):  # whoever took the last stick has won
    ...         return (-1, 1) if self.to_move == 0 else (1, -1)
    >>> tl.minimax(Sticks()).move
    3
    """

    __slots__ = ()

    if TYPE_CHECKING:  # so that an author may use a field, a class attribute or a property

        @property
        def players(self) -> Sequence[str]: ...

        @property
        def to_move(self) -> int: ...

    def moves(self) -> Sequence[Move]:
        """The legal moves (actions) in a fixed order, and none when the game is over."""
        raise self._unwritten("moves(self)", "the list of legal moves")

    def after(self, move: Move) -> Self:
        """The transition function: a new state, after a legal move.

        Parameters
        ----------
        move : hashable
            One of `moves()`. It is not checked: `play` is the careful way.
        """
        raise self._unwritten("after(self, move)", "a new state")

    def payoffs(self) -> Sequence[Number]:
        """The utilities: what each player gets, once the game is over."""
        raise self._unwritten("payoffs(self)", "one number per player")

    def odds(self) -> Mapping[Move, Number]:
        """The probability of each of chance's moves. By default they are equally likely."""
        moves = self.moves()
        return dict.fromkeys(moves, Fraction(1, len(moves) or 1))

    def view(self, player: int) -> Hashable:
        """The information set: all that a player knows, as a hashable. By default, everything.

        Parameters
        ----------
        player : int
            An index into `players`.
        """
        return self

    @property
    def has_secrets(self) -> bool:
        """Whether information is imperfect. By default, whether the game has its own `view`."""
        return type(self).view is not State.view

    def resample(self, player: int, rng: Random) -> Self:
        """A determinization: a random state that looks the same to a player.

        Bots and hints see secrets only through it. In a match, a small game can do without it.

        Parameters
        ----------
        player : int
            The one whose `view` must stay as it is.
        rng : random.Random
            The only source of randomness to use.
        """
        if not self.has_secrets:
            return self
        if resampler := RESAMPLER.get():
            return resampler(self, player, rng)
        raise needs_resample(self)

    def estimate(self) -> Sequence[Number]:
        """The evaluation function: guessed payoffs, for a search that stops early. By default 0."""
        return self.payoffs() if self.is_over else (0,) * len(self.players)

    def parse(self, text: str) -> Move:
        """The move that typed text means. By default, letter case and spacing do not matter.

        Nor does the order of what is spent on one of the `bills()`, which says why if it is wrong.

        Parameters
        ----------
        text : str
            What the user typed.

        Raises
        ------
        IllegalMove
            If it means no legal move, or several.
        """
        matches = [move for move in self.moves() if _squeezed(move) == _squeezed(text)]
        if len(matches) > 1:
            raise IllegalMove(f"{quoted(text)} could mean {listed(map(quoted, matches), 'or')}.")
        if not (matches := matches or _paid_by(self, text)):
            raise IllegalMove(f"{quoted(text)} is not a legal move here.")
        return matches[0]

    def why_not(self, move_text: str) -> str | None:
        """A sentence on why a move is illegal, or `None` for a legal one.

        Parameters
        ----------
        move_text : str
            The move, as typed.
        """
        try:
            _match(self, move_text)
        except IllegalMove as error:
            return str(error)
        return None

    def describe(self, move: Move, viewer: int | None = None) -> str:
        """The log's words for a move that is made here.

        By default its text, or "(hidden)" if the viewer's `view` does not show it.

        Parameters
        ----------
        move : hashable
            One of `moves()`.
        viewer : int, optional
            The player who reads the log, and may not see every move. `None` sees everything.
        """
        if viewer is None or viewer == self.to_move or not self.has_secrets:
            return str(move)
        return str(move) if _is_seen(self, move, viewer) else HIDDEN

    def label(self, move: Move) -> str:
        """A few words on what a move does, for an edge or a button. By default, its text.

        Parameters
        ----------
        move : hashable
            One of `moves()`. The words must give away nothing that its maker cannot see.
        """
        return str(move)

    if not TYPE_CHECKING:
        label = _GivesWayToFields(label)

    def picture(self, viewer: int | None = None) -> str:
        """HTML or SVG. An element with `data-move` can be clicked on the table.

        Parameters
        ----------
        viewer : int, optional
            The player who looks, and must be shown only their `view`. `None` sees everything.
        """
        seen = self.view(viewer) if self.has_secrets and viewer is not None else self
        return f'<pre style="white-space:pre-wrap">{escape(str(seen))}</pre>'

    def bills(self) -> Mapping[str, Any]:
        """What the player to move might pay for, such as `{"build hut": a_bill}`.

        The move "build hut with log rock" is then the way that spends the sources named log and
        rock. `a_bill.moves("build hut")` spells all such moves.
        """
        return {}

    @property
    def is_over(self) -> bool:
        """The terminal test: whether the game has ended. By default, whether there are no moves."""
        return not self.moves()

    def play(self, *moves: Move) -> Self:
        """The state after some moves, each of which is checked.

        Parameters
        ----------
        *moves : hashable or str
            The moves or their texts, chance's included.

        Raises
        ------
        IllegalMove
            With the reason, and the nearest legal moves.

        Examples
        --------
        >>> from triadlib.games import classics
        >>> classics.tic_tac_toe().play(5, "1").moves()
        [2, 3, 4, 6, 7, 8, 9]
        """
        state = self
        for move in moves:
            state = state.after(legal_move(state, move))
        return state

    def _roll(self, rng: Random) -> Move:
        """One of chance's moves, drawn by its odds. A game may know a quicker way."""
        if type(self).odds is State.odds:
            return rng.choice(self.moves())
        odds = self.odds()
        return rng.choices(list(odds), [float(p) for p in odds.values()])[0]

    def _shares_view(self, other: State, player: int) -> bool:
        """Whether the player's view of both is known to be the same, without making it."""
        return False

    def _under_first_rules(self) -> Self:
        """This state without any correction to its rules since the first release."""
        return self

    def _always_ends(self) -> bool:
        """Whether the game is known to end, however long a line of play grows."""
        return False

    def _most_moves(self) -> int | None:
        """How many moves the players can make in the whole game, if that is known."""
        return None

    def _is_long(self) -> bool:
        """Whether MCTS should trust `estimate` over random play, even where the end is near."""
        return False

    def _guide(self) -> Guide | None:
        """What `tl.evaluate` should know of this game. Without it, it finds out by playing."""
        return None

    def _score_sheet(self) -> list[tuple[str, dict[str, Any]]]:
        """The name and the lines that lead to the payoff: each player's, then any other rival's."""
        return [(name, {}) for name in self.players]

    def _line_ups(self) -> Mapping[int, tuple[str, ...]]:
        """For each number of players that `_dealt_for` takes, the names that they usually have."""
        return {}

    def _dealt_for(self, names: tuple[str, ...]) -> State:
        """The same game, set up afresh for these players. Without line-ups, this start again."""
        return self

    def _repr_html_(self) -> str:
        return self.picture(None)

    def _unwritten(self, method: str, result: str) -> GameError:
        return GameError(f"{type(self).__name__} needs a method {method} that returns {result}.")


def legal_move(state: State, wanted: Move) -> Move:
    """The legal move that a move or a text stands for, or else `IllegalMove` with the reason."""
    try:
        return _match(state, wanted)
    except IllegalMove as error:
        reason = state.why_not(str(wanted)) or str(error)
    texts = [str(move) for move in state.moves()]
    if len(texts) > 5:
        reason += (
            f" The nearest legal moves: {listed(map(quoted, nearest(str(wanted), texts, 3)))}."
        )
    elif texts:
        reason += f" The legal moves: {listed(map(quoted, texts))}."
    raise IllegalMove(reason)


def random_move(state: State, rng: Random) -> Move:
    """Chance's move by its odds, or any of a player's, each as likely as the next."""
    return state._roll(rng) if state.to_move == CHANCE else rng.choice(state.moves())


def mover_name(state: State) -> str:
    return "Chance" if state.to_move == CHANCE else str(state.players[state.to_move])


def label_of(state: State, move: Move) -> str:
    """A game may have a `label` of its own, which is not about moves. Then the text will do."""
    try:
        label = state.label(move)
    except Exception:
        return str(move)
    return label if isinstance(label, str) and label else str(move)


def place_of(move: Move, moves: Sequence[Move]) -> int:
    """Like `moves.index(move)`, but by text, which alone is sure to tell moves apart."""
    return [str(each) for each in moves].index(str(move))


def needs_resample(state: State, reason: str = "") -> GameError:
    return GameError(
        f"{type(state).__name__} has secrets, and a bot or a hint must not peek at them. {reason}"
        "Write resample(self, player, rng), which returns a random state with the same "
        "view(player)."
    )


def _is_seen(state: State, move: Move, viewer: int) -> bool:
    """Whether the viewer's next view tells this move from every other.

    A player's move must be spelled out in it too: the colour of a card may tell it from the rest
    of a hand, but not for a viewer who does not know that hand.
    """
    text, moves = str(move), state.moves()
    if not 1 < len(moves) <= MOST_COMPARED:
        return False
    try:
        seen = state.after(move).view(viewer)
        others = [state.after(other).view(viewer) for other in moves if str(other) != text]
    except Exception:  # `view` need not work until all is dealt
        return False
    if seen in others:
        return False
    if state.to_move == CHANCE:
        return True
    mentions = str(seen).count(text)
    return any(str(other).count(text) < mentions for other in others)


def _match(state: State, wanted: Move) -> Move:
    moves = list(state.moves())
    if not moves:
        raise IllegalMove("The game is over.")
    text = str(wanted)
    if found := _among(moves, wanted):
        return found[0]
    try:
        parsed = state.parse(text)
    except IllegalMove:
        raise
    except (ValueError, LookupError):  # what an author's int(text) or NAMES[text] raises
        raise IllegalMove(f"{quoted(text)} is not a move of this game.") from None
    if found := _among(moves, parsed):
        return found[0]
    raise IllegalMove(f"{quoted(text)} is not a legal move here.")


def _paid_by(state: State, text: str) -> list[Move]:
    """The move that a bill reads the text as. One action may begin with another, so long first."""
    for action, bill in sorted(state.bills().items(), key=lambda each: -len(str(each[0]))):
        if hasattr(bill, "_move_meant") and (meant := bill._move_meant(str(action), str(text))):
            return _among(list(state.moves()), meant)
    return []


def _among(moves: list[Move], wanted: Move) -> list[Move]:
    """The move with this text, or else an equal one, as 1 is to 1.0."""
    text = str(wanted)
    if alike := [move for move in moves if str(move) == text]:
        return alike
    try:  # not ==, which gives an array when a NumPy number meets a tuple
        only = {wanted}
        return [move for move in moves if move in only]
    except TypeError:  # unhashable
        return []


def _squeezed(move: Move) -> str:
    return "".join(str(move).casefold().split())
