"""What the words around a table's payoffs say about it.

Chiefly they choose between readings that both account for every cell, as when L and R stand over
Ann and Bob, or Ann and Bob over L and R.
"""

import re
from collections.abc import Sequence

from triadlib.core.words import folded
from triadlib.spreadsheets.grid import heading_name

_PLAYER = re.compile(r"\b(ann|alice|bob|firm|player|rowena|colin)(?![a-z])|^(row|col|column)('s|$)")
_PAYOFF = re.compile(r"payoff|utility|profit")
_NUMBERED = re.compile(r"(u|p|pi|π)_? ?\d")
_OWNER = r"ann|alice|bob|(?:player|firm)[ _]?\w|[up]_?\d"
_OWNER_LAST = re.compile(rf"(?i)(?P<strategy>.+?)[\W_]+(?P<owner>{_OWNER})\)?")
_OWNER_FIRST = re.compile(rf"(?i)(?P<owner>{_OWNER})[\W_]+(?P<strategy>.+?)\)?")
_ANY_LAST = re.compile(r"(?P<strategy>.+)(?:_| \()(?P<owner>[^_()]+)\)?")
_GAME = re.compile(r"(game|table|example|exercise|problem|question)\b")
_SUMMARIES = {  # NumPy's names
    "sum": "(grand )?totals?|sum|all",
    "min": "min(imum|ima)?|maximin|worst case",
    "max": "max(imum|ima)?|minimax|best case",
    "mean": "mean|average",
}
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


def are_games(names: Sequence[str]) -> bool:
    """Such as Game 1 and Game 2, over two tables that have nothing to do with each other."""
    return all(_GAME.match(folded(name)) for name in names)


def strategies_and_owners(names: Sequence[str]) -> list[tuple[str, str]]:
    """The two parts of each of L_Ann, L_Bob, R_Ann and R_Bob. Nothing for names of another kind."""
    for pattern in (_OWNER_LAST, _OWNER_FIRST, _ANY_LAST):
        found = (pattern.fullmatch(name[:200]) for name in names)
        parts = [(each["strategy"], each["owner"]) for each in found if each]
        if len(parts) == len(names) > 3 and len({owner for _, owner in parts}) == 2:
            return parts
    return []


def mentions_payoff(name: str) -> bool:
    return bool(_PAYOFF.search(folded(name)))


def head_payoffs(names: Sequence[str]) -> bool:
    """Whether they say whose payoff is whose, as u1 and u2 do, rather than name strategies."""
    words = [folded(name) for name in names]
    owners = [owner for _, owner in strategies_and_owners(names)]
    numbered = [bool(_NUMBERED.fullmatch(word)) for word in words]
    return (
        sum(map(mentions_payoff, names)) > 1
        or (numbered[-2:] == [True, True] and not numbered[0])
        or (bool(owners) and are_players(owners))
    )


def summary_named(name: str) -> str:
    """What a row or column of this name would hold: "sum", "min", "max" or "mean". Else ""."""
    word = re.sub("^(row|col|column) ", "", heading_name(name))
    return next((kind for kind, names in _SUMMARIES.items() if re.fullmatch(names, word)), "")


def are_reversed(labels: Sequence[str], players: Sequence[str]) -> bool:
    """Whether the labels of two sets of payoffs put the column player's first."""

    def mention(names: Sequence[str]) -> bool:
        return all(_words(name) <= _words(text) for name, text in zip(names, labels, strict=True))

    if len(labels) != 2:
        return False
    if len(players) == 2 and (mention(players) or mention(players[::-1])):
        return not mention(players)
    spaced = (folded(label).replace("_", " ") for label in reversed(labels))
    return all(seat.search(text) for seat, text in zip(_SEATS, spaced, strict=True))


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", folded(text)))


def player_in(label: str) -> str:
    """Ann, from "Ann's payoffs"."""
    return _AROUND_A_PLAYER.sub("", label[:200]) or label
