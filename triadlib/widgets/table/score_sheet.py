"""How a game ended: who won, and the lines that led to each payoff."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import chain

from triadlib.core.markup import Html, joined, tag
from triadlib.core.match import Match
from triadlib.core.numbers import shown
from triadlib.core.words import listed

HEAD_LETTERS = 14  # that the column heads may have between them


def score_sheet(match: Match) -> Html:
    end, seats = match.state, len(match.state.players)
    rivals, columns = zip(*end._score_sheet(), strict=True)
    names = [*map(match._name, range(seats)), *rivals[seats:]]
    lines = {line: [each.get(line) for each in columns] for line in chain.from_iterable(columns)}
    lines["Payoff"] = [*end.payoffs(), *[None] * len(rivals[seats:])]
    rows = [
        tag("tr", tag("th", line), (tag("td", n is not None and shown(n)) for n in numbers))
        for line, numbers in lines.items()
    ]
    heads, key = names, None
    if sum(map(len, names)) > HEAD_LETTERS:  # they would push the numbers out of the box
        heads = [f"#{seat}" for seat in range(1, len(names) + 1)]
        key = [tag("div", tag("b", heads[n]), f" {name}") for n, name in enumerate(names)]
    head = tag("tr", tag("td"), (tag("th", head) for head in heads))
    title = tag("h4", verdict(names[:seats], end.payoffs()))
    return joined(title, key, tag("table.tl-sheet", head, rows))


def verdict(names: Sequence[str], payoffs: Sequence[float | Fraction]) -> str:
    best = [name for name, won in zip(names, payoffs, strict=True) if won == max(payoffs)]
    # Only rivals have a winner: a lone player may lose, and in a dilemma both may gain.
    if len(payoffs) == 1 or round(sum(payoffs), 9) not in (0, 1):
        return "The result"
    if len(best) == len(payoffs):
        return "A tie"
    return f"{listed(best)} {'win' if best[1:] else 'wins'}"
