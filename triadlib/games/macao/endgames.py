"""Puzzles: endgames with the stand-in deck, each with one winning move."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from triadlib.core.markup import Html, joined, tag
from triadlib.games.macao.data.endgame_positions import ENDGAMES
from triadlib.games.macao.positions import position
from triadlib.games.macao.rules.options import Rules
from triadlib.games.macao.state import Macao


@dataclass(frozen=True, kw_only=True, repr=False)
class Puzzle:
    """An endgame with one winning move, to solve with `tl.puzzle` or by a search.

    Attributes
    ----------
    title : str
        A few words on its idea.
    question : str
        Who is to move and win, and by which round.
    state : Macao
        The position. Every card is known, so it has no chance moves.
    hint : str
        A nudge that does not name the move.
    answer : str
        The only move that wins.
    tempting : str
        A move that looks good, and loses.
    explanation : str
        Why the answer wins.
    """

    title: str
    question: str
    state: Macao
    hint: str
    answer: str
    tempting: str
    explanation: str

    def __repr__(self) -> str:
        return f"<Puzzle: {self.title}>"

    def _repr_html_(self) -> str:
        heading = tag("p", tag("b", f"{self.title}. "), self.question)
        return joined(heading, Html(self.state.picture()))


@cache
def puzzles() -> tuple[Puzzle, ...]:
    """Ten endgames with the stand-in deck, easiest first. Give one or all to `tl.puzzle`.

    Returns
    -------
    tuple of Puzzle

    Examples
    --------
    >>> import triadlib as tl
    >>> from triadlib.games import macao
    >>> first = macao.puzzles()[0]
    >>> tl.alphabeta(first.state).move == first.answer
    True
    """
    return tuple(_puzzle(**endgame) for endgame in ENDGAMES)


def _puzzle(
    players: list[dict[str, Any]],
    stacks: list[str],
    centre: str,
    to_move: int,
    rounds: tuple[int, int],
    **words: str,
) -> Puzzle:
    # Players could take cards for ever, so only a last round lets a search reach every end.
    # No answer depends on it.
    now, last = rounds
    triads = [{k: v if k == "dead_widows" else v.split() for k, v in p.items()} for p in players]
    piles = [stack.split() for stack in stacks]
    state = position(triads, piles, centre.split(), to_move, now, rules=Rules(max_rounds=last))
    question = f"{state.players[to_move]} to move and win. The game ends by round {last}."
    return Puzzle(question=question, state=state, **words)
