"""A match: the one mutable thing. It keeps every line that was played, and a cursor."""

from __future__ import annotations

import secrets
from collections.abc import Callable
from typing import TYPE_CHECKING, Any
from weakref import WeakMethod

from triadlib.core import saving
from triadlib.core.contract.checks import checked_picture, require_state
from triadlib.core.errors import GameError
from triadlib.core.files import FilePath
from triadlib.core.markup import joined, tag
from triadlib.core.resampling import resampling_from
from triadlib.core.seats import Bot, Bots, all_seated, bots_move
from triadlib.core.state import CHANCE, Move, State, label_of, legal_move, mover_name
from triadlib.core.turns import Turn, linked, numbered, unlinked
from triadlib.core.words import checked_seed, counted, listed

if TYPE_CHECKING:
    import pandas as pd

LONGEST_PLAY_OUT = 10_000  # players' moves


class Match:
    """A game in progress, with undo, redo and branches.

    Chance is rolled for you. It depends on the seed and on the line played, so a move that is
    undone and played again meets the same luck.

    Parameters
    ----------
    state : State
        Where the match starts.
    seed : int, optional
        Fixes chance's moves. By default, a random one is drawn.

    Examples
    --------
    >>> import triadlib as tl
    >>> from triadlib.games import classics
    >>> match = tl.Match(classics.tic_tac_toe())
    >>> match.play(5, 1)
    >>> match.undo()
    >>> match.history, match.branches
    (['5'], ['1'])
    """

    def __init__(self, state: State, seed: int | None = None) -> None:
        require_state(state)
        self._start = state
        self._seed = secrets.randbelow(10**9) if seed is None else checked_seed(seed)
        self._turn = Turn.first(state, self._seed)
        self._entrants: tuple[str, ...] = ()  # in a tournament's game, the bot in each seat
        self._rulings: dict[Turn, str] = {}  # and why it stopped where it did, if not at its end
        self._watchers: list[WeakMethod[Callable[[Match], None]]] = []

    @property
    def state(self) -> Any:
        """The state at the cursor: a player's turn, or the end."""
        return self._turn.state

    @property
    def start(self) -> Any:
        """The state that the match was given, before any move of chance."""
        return self._start

    @property
    def seed(self) -> int:
        """The number that chance depends on."""
        return self._seed

    @property
    def history(self) -> list[str]:
        """The texts of the moves that lead to the cursor, chance's included."""
        return [text for turn in self._turn.line() for text in turn.texts]

    @property
    def branches(self) -> list[str]:
        """The texts of the moves that have been tried at the cursor. `play` one to go back in."""
        return list(self._turn.branches)

    def states(self) -> list[Any]:
        """The state at each player's turn, from the first up to and including the cursor's."""
        return [turn.state for turn in self._turn.line()]

    def to_frame(self) -> pd.DataFrame:
        """A table of the moves that lead to the cursor, chance's included.

        Returns
        -------
        pandas.DataFrame
            A row per move of `history`. "turn" counts the players' moves so far, so that it leads
            to `states()[turn]`. "player" is a name or "Chance", "move" is the text, "label" is the
            game's few words for it, and "probability" is given for chance's moves.

        Examples
        --------
        >>> import triadlib as tl
        >>> from triadlib.games import classics
        >>> match = tl.Match(classics.kuhn_poker(), seed=1)
        >>> match.play("bet")
        >>> match.to_frame()
           turn  player move     label  probability
        0     0  Chance    Q  Q to Ann     0.333333
        1     0  Chance    K  K to Bob     0.500000
        2     1     Ann  bet       bet          NaN
        """
        import pandas as pd

        rows = []
        for number, turn in enumerate(self._turn.line()):
            for state, move in turn.steps:
                odds = float(state.odds()[move]) if state.to_move == CHANCE else None
                rows.append((number, mover_name(state), str(move), label_of(state, move), odds))
        frame = pd.DataFrame(rows, columns=["turn", "player", "move", "label", "probability"])
        return frame.astype({"turn": int, "probability": float})

    def play(self, *moves: Move) -> None:
        """Make players' moves. Chance's follow by themselves.

        Parameters
        ----------
        *moves : hashable or str
            The moves, or their texts.

        Raises
        ------
        IllegalMove
            If one is illegal. The cursor then stays put.
        """
        turn = self._turn
        for move in moves:
            turn = turn.branch(legal_move(turn.state, move))
        self._go_to(turn)

    def play_out(self, bots: Bots) -> None:
        """Let bots play from the cursor to the end: the same game that they play at the table.

        If a bot fails or is interrupted, the moves made so far are kept.

        Parameters
        ----------
        bots : bot, list or dict
            One bot for all, a list in seat order, or a dict by seat or name. A bot is a function
            `(state, rng) -> move`. Where there are secrets, it is given a resampled state.

        Raises
        ------
        ValueError
            If a seat has no bot, or a bot fails.
        IllegalMove
            If a bot chooses an illegal move.
        GameError
            If a game that might go on for ever has not ended after 10,000 more moves.

        Examples
        --------
        >>> import triadlib as tl
        >>> from triadlib.games import classics
        >>> match = tl.Match(classics.nim(1, 2), seed=1)
        >>> match.play_out({"Ann": tl.bots.alphabeta(3), "Bob": tl.bots.random})
        >>> match.state.payoffs()
        (1, -1)
        """
        with resampling_from(self._start):
            self._play_out(all_seated(self.state, bots))

    def _play_out(self, seats: dict[int, Bot]) -> None:
        turn, played = self._turn, 0
        try:
            while not turn.state.is_over:
                if played == LONGEST_PLAY_OUT and not turn.state._always_ends():
                    raise GameError(
                        f"The bots have made {played:,} moves, so this game may never end. "
                        "Try tl.check_game, or other bots. To play on, call play_out again."
                    )
                turn = turn.branch(bots_move(seats[turn.state.to_move], turn))
                played += 1
        finally:
            if turn is not self._turn:
                self._go_to(turn)  # once, since each widget that watches is then drawn again

    def undo(self) -> None:
        """Go back by one player's move. At the start, nothing happens."""
        self._go_to(self._turn.parent or self._turn)

    def redo(self) -> None:
        """Go forward along the branch last visited. At its end, nothing happens."""
        self._go_to(self._turn.following or self._turn)

    def save(self, path: FilePath) -> None:
        """Write the start, every branch and the cursor as JSON, wholly or not at all.

        Parameters
        ----------
        path : str or path-like
            The file, which is replaced if it exists.
        """
        saving.write(path, saving.Saved(self._start, self._seed, self._turn))

    @classmethod
    def load(cls, path: FilePath, start: State | None = None) -> Match:
        """Read a saved match.

        Parameters
        ----------
        path : str or path-like
            A file that `save` wrote.
        start : State, optional
            For a game of your own, the state that the match began with.

        Raises
        ------
        FileError
            If the file is damaged, or is a match from another start.
        """
        saved = saving.read(path, start)
        match = cls(saved.start, saved.seed)
        match._turn = saved.cursor
        return match

    def _last_mover(self) -> int | None:
        """The player to move, or at the end the last who did: a folded hand stays hidden."""
        turn = self._turn.parent if self.state.is_over else self._turn
        return turn.state.to_move if turn else None

    def _name(self, seat: int) -> str:
        player = str(self.state.players[seat])
        return f"{player} ({self._entrants[seat]})" if self._entrants else player

    def _ruling(self) -> str:
        return self._rulings.get(self._turn, "")

    def _cast(self) -> str:
        return listed(map(self._name, range(len(self._entrants)))) if self._entrants else ""

    def _go_to(self, turn: Turn) -> None:
        step = turn
        # The way to the cursor is marked already.
        while step.parent and step not in (self._turn, self._turn.parent):
            step.parent.ahead = step
            step = step.parent
        self._turn = turn
        self._tell_watchers()

    def _watch(self, method: Callable[[Match], None]) -> None:
        """Call this method whenever the cursor moves, for as long as its object lives."""
        self._watchers.append(WeakMethod(method))

    def _hand_over(self, successor: Match) -> None:
        """Make all who watch this match watch another."""
        successor._watchers += self._watchers
        self._watchers = []
        successor._tell_watchers()

    def _tell_watchers(self) -> None:
        self._watchers = [watcher for watcher in self._watchers if watcher()]
        for watcher in list(self._watchers):
            if method := watcher():
                method(self)

    def __getstate__(self) -> dict[str, Any]:
        """Pickle would recurse once for each linked turn. No widget watches a copy."""
        turns = numbered(self._turn)
        rulings = {turns[turn]: ruling for turn, ruling in self._rulings.items()}
        links = {"_turn": (unlinked(turns), turns[self._turn]), "_rulings": rulings}
        return vars(self) | links | {"_watchers": []}

    def __setstate__(self, state: dict[str, Any]) -> None:
        rows, cursor = state["_turn"]
        turns = linked(rows)
        rulings = {turns[number]: ruling for number, ruling in state["_rulings"].items()}
        vars(self).update(state, _turn=turns[cursor], _rulings=rulings)

    def _stored(self) -> dict[str, Any]:
        return vars(self)

    def __repr__(self) -> str:
        played = counted(len(self._turn.line()) - 1, "move")
        status = "over" if self.state.is_over else f"{mover_name(self.state)} to move"
        return f"<Match of {type(self.state).__name__} after {played}: {self._ruling() or status}>"

    def _repr_html_(self) -> str:
        notes = self._cast(), self._ruling(), "A still picture. To play it: tl.table(match)"
        picture = checked_picture(self.state, self._last_mover())
        return picture + joined(tag("div", tag("i", note)) for note in notes if note)
