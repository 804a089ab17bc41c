"""What typed text means, and why a move is illegal. The menu alone decides whether it is."""

import re
from collections import Counter
from collections.abc import Iterable

from triadlib.core.words import counted, listed, quoted
from triadlib.games.cove.rules.board import Board
from triadlib.games.cove.rules.holdings import bill
from triadlib.games.cove.rules.pieces import spoken
from triadlib.games.cove.rules.steps import Menu


def _normalized(text: str) -> tuple[str, list[str]]:
    """The action and the goods, whatever the letter case, spacing, hyphens and order."""
    action, _, goods = " ".join(re.findall(r"[^\W_]+", text.casefold())).partition(" with ")
    return action.replace(" ", ""), sorted(re.findall(r"(?:small |large )?\w+", goods))


def move_meant(text: str, moves: Iterable[str]) -> str | None:
    typed, moves = _normalized(text), list(moves)
    alike = [m for m in moves if m == text] or [m for m in moves if _normalized(m) == typed]
    return alike[0] if len(alike) == 1 else None


def why_not(game: Board, menu: Menu | None, text: str) -> str | None:
    if menu is None:
        return "The game is over (C1)."
    action = _normalized(text)[0]
    if move := move_meant(text, menu.entries):
        outcome = menu.entries[move]
        return outcome if isinstance(outcome, str) else None
    if (move := move_meant(action, menu.entries)) and isinstance(reason := menu.entries[move], str):
        return reason
    if paid := move_meant(action, menu.charges):
        cost = menu.charges[paid]
        needs = f"That takes {_goods(cost.price)}"
        if missing := bill(cost, game.merchants[menu.seat].goods).missing():
            return f"{needs}, and you lack {_goods(missing)} ({cost.rule})."
        ways = [move for move in menu.moves if _normalized(move)[0] == action]
        return f"{needs} ({cost.rule}). Say {listed(map(quoted, ways[:4]), 'or')}."
    mover = game._name(menu.seat)
    return f"{quoted(text)} is not a move now: {mover} must {menu.task} ({menu.rule})."


def _goods(kinds: Iterable[str]) -> str:
    counts = Counter(f"{spoken(kind)} good".removeprefix("any ") for kind in kinds)
    return listed(counted(count, noun) for noun, count in counts.items())
