"""What the words around a table's payoffs say about it.

They never make a table fit a layout. They only choose between readings that both account for every
cell, as when L and R stand over Ann and Bob, or Ann and Bob over L and R.
"""

import re
from collections.abc import Sequence

from triadlib.core.words import folded

_PLAYER = re.compile(r"\b(ann|alice|bob|firm|player|rowena|colin)(?![a-z])|^(row|col|column)('s|$)")
_PAYOFF = re.compile(r"payoff|utility|profit")
_NUMBERED = re.compile(r"(u|p|pi|π)_? ?\d")
_SEATS = re.compile(r"\brow\b|(?<!\d)1\b"), re.compile(r"\bcol(umn)?\b|(?<!\d)2\b")
_AROUND_A_PLAYER = re.compile(r"(?i)^payoffs? (to|for|of) |(['’]s)? payoffs?( matrix)?$|:$")
_FIRST_AND_LAST = re.compile(
    "left/right|l/r|top/bottom|t/b|up/down|u/d|low/high|l/h|high/low|h/l|cooperate/defect|c/d|"
    "heads/tails|h/t|stag/hare|hawk/dove|in/out|rock/scissors|r/s"
)


def are_usual_strategies(names: Sequence[str]) -> bool:
    """Such as Left, Middle, Right, or T and B."""
    return bool(_FIRST_AND_LAST.fullmatch(folded(f"{names[0]}/{names[-1]}")))


def form_a_series(names: Sequence[str]) -> bool:
    """Such as L, M, R or a, b, c or C1, C2, C3. Then the first is no heading for the others."""
    is_alphabet = "".join(names).lower() in "abcdefghijklmnopqrstuvwxyz"
    stems = {name.rstrip("0123456789") for name in names}
    is_numbered = len(stems) == 1 and stems.isdisjoint(names)
    return are_usual_strategies(names) or is_alphabet or is_numbered


def are_players(names: Sequence[str]) -> bool:
    """Such as Ann and Bob, Player 1 and Player 2, or u1 and u2."""
    words = map(folded, names)
    return all(_PLAYER.search(w) or _PAYOFF.search(w) or _NUMBERED.fullmatch(w) for w in words)


def head_payoffs(names: Sequence[str]) -> bool:
    """Whether they say whose payoff is whose, as u1 and u2 do, rather than name strategies."""
    words = [folded(name) for name in names]
    numbered = [bool(_NUMBERED.fullmatch(word)) for word in words]
    players = [found and found[0] for found in map(_PLAYER.search, words)]
    return (
        sum(bool(_PAYOFF.search(word)) for word in words) > 1
        or (numbered[-2:] == [True, True] and not numbered[0])
        or (len(words) > 3 and all(players) and len(set(players)) == 2)  # L Ann, L Bob, R Ann...
    )


def are_reversed(labels: Sequence[str], players: Sequence[str]) -> bool:
    """Whether the labels of two sets of payoffs put the column player's first."""
    words = [folded(player_in(label)) for label in labels]
    if len(words) != 2:
        return False
    if set(words) == set(map(folded, players)):
        return words != list(map(folded, players))
    return all(seat.search(word) for seat, word in zip(_SEATS, reversed(words), strict=True))


def player_in(label: str) -> str:
    """Ann, from "Ann's payoffs"."""
    return _AROUND_A_PLAYER.sub("", label[:200]) or label
