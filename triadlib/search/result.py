"""What a search found."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias

from triadlib.core.errors import TooLarge
from triadlib.core.numbers import shown
from triadlib.core.state import Move, State, place_of
from triadlib.core.words import clipped, counted
from triadlib.search.engine.trace import Trace, Value

if TYPE_CHECKING:
    from pandas import DataFrame

# A search links its moves in pairs, since copying them all at each position would be slow.
Path: TypeAlias = tuple[Any, ...]  # from the root to here: () or (the path so far, the last move)
Line: TypeAlias = tuple[Any, ...]  # from here on: () or (the next move, the rest of the line)
Cut: TypeAlias = tuple[Path, Sequence[Move], Move]  # where, the moves there, and the last one tried

MOST_CUTS = 100_000  # that a result remembers


def path_moves(path: Path) -> list[Move]:
    moves = []
    while path:
        path, move = path
        moves.append(move)
    return moves[::-1]


def line_moves(line: Line) -> tuple[Move, ...]:
    moves = []
    while line:
        move, line = line
        moves.append(move)
    return tuple(moves)


def skipped(moves: Sequence[Move], last_tried: Move) -> Sequence[Move]:
    return moves[place_of(last_tried, moves) + 1 :]


@dataclass(frozen=True, repr=False, kw_only=True)
class SearchResult:
    """What a search found.

    Attributes
    ----------
    move : hashable
        The best move. `None` if the game is over, chance is to move or the depth is 0.
    value : tuple
        What the state is worth: one number per player.
    line : tuple
        The principal variation: the best moves from here, and chance's likeliest.
    leaves : int
        How many positions were scored.
    nodes : int
        How many positions were visited.
    exact : bool
        Whether the value owes nothing to an evaluation function or to random play.
    depth : int or None
        The depth limit, or that of the last pass that finished in time.
    """

    move: Move
    value: Value
    line: tuple[Move, ...]
    leaves: int
    nodes: int
    exact: bool
    depth: int | None = None
    _algorithm: str  # "minimax", "alphabeta" or "mcts"
    _state: State = field(compare=False)
    _trace: Trace | None = field(compare=False)
    _cuts: Sequence[Cut] = field(default=(), compare=False)

    @property
    def pruned(self) -> list[tuple[str, ...]]:
        """The path to each move that was skipped, as the moves' texts, in the order of the cuts."""
        if len(self._cuts) > MOST_CUTS:
            raise TooLarge(
                f"This search made more than {MOST_CUTS:,} cut-offs, too many to list. "
                "Try a smaller depth=."
            )
        return [
            tuple(map(str, (*path_moves(path), move)))
            for path, moves, last_tried in self._cuts
            for move in skipped(moves, last_tried)
        ]

    @cached_property
    def trace(self) -> DataFrame | None:
        """A row per step: path, event, alpha, beta and value. `None` without `trace=True`."""
        return self._trace.frame() if self._trace else None

    def _work_done(self) -> str:
        depth = "" if self.depth is None else f" to depth {self.depth}"
        return f"{counted(self.leaves, 'leaf', 'leaves')}{depth}"

    def __repr__(self) -> str:
        move = (
            "no move"
            if self.move is None and self.line[:1] != (None,)
            else f"move {clipped(self.move)}"
        )
        value = f"value ({', '.join(map(shown, self.value))})"
        verdict = "exact" if self.exact else "estimated"
        return f"<{self._algorithm}: {move}, {value}, {verdict}, {self._work_done()}>"


@dataclass(frozen=True, repr=False, kw_only=True)
class MctsResult(SearchResult):
    """What Monte Carlo tree search found. `moves` compares the first moves.

    Attributes
    ----------
    move : hashable
        The most visited move. `None` if the game is over or chance is to move.
    value : tuple
        Each player's mean payoff after that move.
    line : tuple
        The most visited moves from here. With secrets, only the first.
    leaves : int
        How many simulations were run.
    nodes : int
        How many positions were visited, those of the rollouts included.
    exact : bool
        True only if the game is already over.
    depth : None
        MCTS has no depth limit.
    """

    _root: dict[Move, tuple[int, float]] = field(hash=False)  # visits, and the mover's mean

    @property
    def moves(self) -> DataFrame:
        """A row per legal move: its `visits`, and the `mean` payoff to the mover (NaN if none)."""
        from pandas import DataFrame

        legal = self._state.moves() if self._root else ()
        rows = [(str(move), *self._root.get(move, (0, float("nan")))) for move in legal]
        return DataFrame(rows, columns=["move", "visits", "mean"]).set_index("move")

    def _work_done(self) -> str:
        return counted(self.leaves, "simulation")
