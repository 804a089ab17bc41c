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
    """A position to solve with `tl.puzzle`. `answer` wins, and `tempting` loses."""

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
    """Endgames of rising difficulty. Give one or all of them to `tl.puzzle`."""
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
