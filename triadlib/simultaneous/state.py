"""Moving at once, as moving in turn without seeing what the others chose."""

from collections.abc import Hashable, Sequence
from copy import copy
from dataclasses import dataclass, field, fields
from functools import partial
from random import Random
from typing import Any, Self

from triadlib.core.errors import GameError
from triadlib.core.markup import tag
from triadlib.core.state import CHANCE, Move, State, label_of, mover_name
from triadlib.core.words import listed, quoted
from triadlib.drawing.game_pictures import caption, choices, frame


@dataclass(frozen=True)
class SimultaneousState(State):
    """A game in rounds, in each of which the players choose at once, and then all is shown.

    Subclass it as a frozen dataclass. Give it `players`, and the methods `moves_of`, `after_round`
    and `payoffs`. For dice or cards that all see, add `chance_moves` and `after_chance`, and `odds`
    if they are uneven. The turn order, `view`, `resample` and the log are supplied.

    Examples
    --------
    Odds and evens, played twice:

    >>> from dataclasses import dataclass
    >>> import triadlib as tl
    >>> @dataclass(frozen=True)
    ... class Fingers(tl.SimultaneousState):
    ...     left: int = 2
    ...     lead: int = 0
    ...     players = ("Even", "Odd")
    ...
    ...     def moves_of(self, player):
    ...         return [1, 2] if self.left else []
    ...
    ...     def after_round(self, moves):
    ...         return Fingers(self.left - 1, self.lead + (-1) ** sum(moves))
    ...
    ...     def payoffs(self):
    ...         return (self.lead, -self.lead)
    >>> Fingers().play(1, 2)
    Fingers(left=1, lead=-1)
    >>> Fingers().play(1).view(1) == Fingers().play(2).view(1)
    True
    """

    # Saved matches spell out these two names. The past is kept for perfect recall, which the
    # solvers need: each round's moves, and each move of chance.
    _past: tuple[Hashable, ...] = field(default=(), kw_only=True, repr=False)
    _sealed: tuple[Move, ...] = field(default=(), kw_only=True, repr=False)  # in this round

    def __init_subclass__(cls) -> None:
        """A game with its own view has other secrets, which these methods would give away."""
        super().__init_subclass__()
        for name in ("resample", "describe", "picture"):
            is_ours = getattr(cls, name) is getattr(SimultaneousState, name)
            if is_ours and cls.view is not SimultaneousState.view:
                setattr(cls, name, getattr(State, name))

    def moves_of(self, player: int) -> Sequence[Move]:
        """One player's legal moves in this round. When nobody has any, the game is over.

        Parameters
        ----------
        player : int
            An index into `players`. One who has no moves sits the round out.
        """
        raise self._unwritten("moves_of(self, player)", "the list of that player's legal moves")

    def after_round(self, moves: tuple[Move, ...]) -> Self:
        """A new state, after everyone has chosen.

        Parameters
        ----------
        moves : tuple
            A move for each player, with `None` for one who sat out.
        """
        raise self._unwritten("after_round(self, moves)", "a new state")

    def chance_moves(self) -> Sequence[Move]:
        """What chance may do before the next round. By default nothing, and the players move."""
        return []

    def after_chance(self, move: Move) -> Self:
        """A new state, after a move of chance, which everyone sees.

        Parameters
        ----------
        move : hashable
            One of `chance_moves()`.
        """
        raise self._unwritten("after_chance(self, move)", "a new state")

    @property
    def to_move(self) -> int:
        """`CHANCE` if it has a move, or else the first player who has yet to choose."""
        return CHANCE if self.chance_moves() else (self._choosers() or [0])[len(self._sealed)]

    def moves(self) -> Sequence[Move]:
        return self.chance_moves() or self.moves_of(self.to_move)

    def after(self, move: Move) -> Self:
        if self.chance_moves():
            return self._then(self.after_chance(move), "after_chance", move)
        sealed, choosers = (*self._sealed, move), self._choosers()
        if len(sealed) < len(choosers):
            return self._with(self._past, sealed)
        moves = tuple(map(dict(zip(choosers, sealed, strict=True)).get, range(len(self.players))))
        return self._then(self.after_round(moves), "after_round", moves)

    def view(self, player: int) -> Hashable:
        """All that was played before this round, and then the player's own sealed move."""
        return self._past + tuple(move for who, move in self._chosen() if who == player)

    def resample(self, player: int, rng: Random) -> Self:
        """The others' sealed moves are drawn afresh, supposing that they choose at random."""
        guesses = (m if p == player else rng.choice(self.moves_of(p)) for p, m in self._chosen())
        return self._with(self._past, tuple(guesses))

    def describe(self, move: Move, viewer: int | None = None) -> str:
        """The move that ends a round shows all of that round's."""
        if self.to_move == CHANCE:
            return str(move)
        if len(self._sealed) + 1 < len(self._choosers()):
            return str(move) if viewer in (None, self.to_move) else f"{mover_name(self)} has chosen"
        others = [f"{self.players[player]} chose {sealed}" for player, sealed in self._chosen()]
        return f"{move}, while {listed(others)}" if others else str(move)

    def picture(self, viewer: int | None = None) -> str:
        sealed = (
            f"{self.players[player]} "
            + (f"chose {m}" if viewer in (None, player) else "has chosen")
            for player, m in self._chosen()
        )
        names = [each.name for each in fields(self) if each.repr]
        return frame(
            (
                tag("div", tag("span.faint", f"{name}: "), str(getattr(self, name)))
                for name in names
            ),
            (tag("div.faint", words) for words in sealed),
            caption(self, wins=False),
            choices(self, viewer, partial(label_of, self)),
        )

    def _choosers(self) -> list[int]:
        return [player for player in range(len(self.players)) if self.moves_of(player)]

    def _chosen(self) -> list[tuple[int, Move]]:
        return list(zip(self._choosers(), self._sealed, strict=False)) if self._sealed else []

    def _then(self, following: Any, method: str, played: Hashable) -> Self:
        if not isinstance(following, SimultaneousState):
            raise GameError(
                f"{method}({quoted(played)}) returned {quoted(following)}. "
                "It must return the next state."
            )
        return following._with((*self._past, played), ())  # type: ignore[return-value]

    def _with(self, past: tuple[Hashable, ...], sealed: tuple[Move, ...]) -> Self:
        state = copy(self)
        object.__setattr__(state, "_past", past)
        object.__setattr__(state, "_sealed", sealed)
        return state
