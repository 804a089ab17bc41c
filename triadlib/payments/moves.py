"""Reading a typed move, such as "buy ruby with gold and 2 red", and saying why it does not pay."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from triadlib.core.errors import IllegalMove
from triadlib.core.words import clipped, did_you_mean, folded, listed, quoted
from triadlib.payments.parts import Source, Units, amounts

MOST_READINGS = 2000
SHOWN_MOVES = 5
_JOINS = (",", "+", "and")

Words = tuple[str, ...]
Reading = frozenset[tuple[str, int]]  # how many of each name


class Offer(NamedTuple):
    """An action, with all that its bill knows."""

    action: str
    ways: dict[str, tuple[str, ...]]  # what each move spends
    sources: list[Source]
    missing: Callable[[Counter[str]], Units]  # if only these sources are spent

    @property
    def owned(self) -> Counter[str]:
        spent = (source for source in self.sources if source.spent)
        return Counter(source.name for source in spent for _ in range(source._copies))


def move_meant(offer: Offer, text: str) -> str | None:
    """`None` if the text is about another action."""
    if text in offer.ways:
        return text
    start, words, moves = _words(offer.action), _words(text), list(offer.ways)
    if words[: len(start) + 1] not in (start, (*start, "with")):
        return None
    if not moves:
        short = amounts(offer.missing(offer.owned))
        raise IllegalMove(f"You cannot {offer.action}: you are {short} short.")
    if words != start:
        readings = _readings(words[len(start) + 1 :], offer)
        if not (moves := [move for move in moves if _tally(offer.ways[move]) in readings]):
            raise IllegalMove(_refusal(offer, Counter(dict(sorted(readings[0])))))
    if len(moves) > 1:
        others = [f"{len(moves) - SHOWN_MOVES:,} more"] * (len(moves) > SHOWN_MOVES)
        shown = [*(repr(clipped(move, 200)) for move in moves[:SHOWN_MOVES]), *others]
        raise IllegalMove(f"{quoted(text)} could mean {listed(shown, 'or')}.")
    return moves[0]


def _words(text: str) -> Words:
    return tuple(re.findall(r"[,+]|[^\s,+]+", folded(text)))


def _tally(names: Iterable[str]) -> Reading:
    return frozenset(Counter(names).items())


def _readings(words: Words, offer: Offer) -> list[Reading]:
    """All that the words may mean, since a name may hold a space, an "and" or a number."""
    names = {source.name: _words(source.name) for source in offer.sources}
    reached: dict[int, dict[Reading, None]] = {0: {frozenset(): None}}  # by the words read so far
    for place in range(len(words)):
        if place not in reached:
            continue
        if len(reached[place]) > MOST_READINGS:
            raise IllegalMove("That can be read in too many ways. Type a move as it is listed.")
        for end, more in _phrases(words, place, names):
            longer = (frozenset((Counter(dict(each)) + more).items()) for each in reached[place])
            reached.setdefault(end, {}).update(dict.fromkeys(longer))
    if len(words) not in reached:
        raise IllegalMove(_unknown(words[max(reached) :], offer))
    return list(reached[len(words)])


def _phrases(words: Words, place: int, names: dict[str, Words]) -> list[tuple[int, Counter[str]]]:
    """Each thing that can be read at this place, after the place where it ends."""
    starts = [(place, 1)] + ([(place + 1, int(words[place]))] if _is_count(words[place]) else [])
    named = [
        (start + len(spelling), Counter({name: count}))
        for start, count in starts
        for name, spelling in names.items()
        if spelling and words[start : start + len(spelling)] == spelling
    ]
    is_filler = words[place] in _JOINS or (words == ("nothing",) and not named)
    return [*named, (place + 1, Counter())] if is_filler else named


def _is_count(word: str) -> bool:
    return word.isdecimal() and len(word) < 10


def _unknown(words: Words, offer: Offer) -> str:
    word = words[1] if words[1:] and _is_count(words[0]) else words[0]
    if _is_count(word):
        return f"Say what you spend {word} of, after the number."
    owned = sorted(offer.owned.elements())
    hint = did_you_mean(word, owned) or f" You have {clipped(amounts(owned), 200)}."
    return f"You have no {quoted(word)} to spend.{hint}"


def _refusal(offer: Offer, typed: Counter[str]) -> str:
    """Why these sources, each of which the bill knows, are not one of its ways."""
    owned = offer.owned
    for name in typed - owned:
        if owned[name]:
            return f"You have only {owned[name]} {name} to spend, not {typed[name]}."
        if any(source.name == name and not source.spent for source in offer.sources):
            return f"You have no {name} to spend. What you keep helps without being named."
        return f"You have no {name} to spend."
    for spent in reversed(offer.ways.values()):
        if Counter(spent) <= typed:
            spare = amounts((typed - Counter(spent)).elements())
            return f"You do not need {spare}: you can pay with {amounts(spent)}."
    short = offer.missing(typed)
    return f"Spending {amounts(typed.elements())} leaves you {amounts(short)} short."
