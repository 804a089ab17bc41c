"""The small language in which tables, and users' own pieces, say what happens.

An effect is clauses joined by "+", such as "discard 2 + gain small red".
"""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from triadlib.core.errors import GameError
from triadlib.core.words import did_you_mean, listed, quoted
from triadlib.games.cove.rules import clock, harbour, holdings, town
from triadlib.games.cove.rules.board import Board
from triadlib.games.cove.rules.draft import Draft
from triadlib.games.cove.rules.pieces import COLOURS, KINDS, Names
from triadlib.games.cove.rules.steps import Step, step

MOST_CLAUSES = 12


class Verb(NamedTuple):
    pattern: str  # of the words that follow, joined by hyphens
    example: str
    steps: Callable[[int, str], list[Step]]
    why_futile: Callable[[Board, int, str], str | bool] = lambda game, seat, words: ""


def _no_supply(game: Board, seat: int, kind: str) -> str | bool:
    gone = not any(game._supply(seat, good) for good in holdings.gainable(kind))
    return gone and "Your supply has no such good left (C8)."


def _no_staff(game: Board, seat: int, how: str) -> str | bool:
    return not (how or any(game.merchants[seat].staff)) and "You have no staff yet (C12)."


def _no_townsfolk(game: Board, seat: int, _: str) -> str | bool:
    return not any(game.square) and "The town square is empty (C12)."


def _staff(seat: int, how: str) -> list[Step]:
    return [town.choose_staff_ability(seat, how == "any", ()) if how else town.activate_staff(seat)]


VERBS = {
    "gain": Verb(
        "|".join(KINDS), "gain small red", lambda s, w: [holdings.gain_good(s, w)], _no_supply
    ),
    "gold": Verb(r"\d{1,3}", "gold 3", lambda s, w: [holdings.add_gold(s, int(w))]),
    "lose": Verb(r"\d{1,3}", "lose 3", lambda s, w: [holdings.add_gold(s, -int(w))]),
    "shield": Verb(
        "|".join((*COLOURS, "")), "shield red", lambda s, w: [holdings.gain_shield(s, w)]
    ),
    "corruption": Verb(
        "[1-9]?", "corruption 2", lambda s, w: [holdings.draw_corruption(s)] * int(w or 1)
    ),
    "discard": Verb("[1-9]?", "discard 2", lambda s, w: [holdings.choose_discard(s)] * int(w or 1)),
    "hours": Verb("[1-9]", "hours 1", lambda s, w: [clock.spend_hours(s, int(w))]),
    "load": Verb("", "load", lambda s, w: [harbour.load_adventurer(s)]),
    "unseat": Verb("", "unseat", lambda s, w: [harbour.choose_unseating(s)]),
    "recruit": Verb("", "recruit", lambda s, w: [town.recruit(s)], _no_townsfolk),
    "staff": Verb("one|any|", "staff one", _staff, _no_staff),
}


def parts(text: str) -> list[str]:
    """The clauses of a cell, in lower case."""
    found = (" ".join(part.split()) for part in re.split("[+,;]", text.casefold()))
    return [part for part in found if part]


@lru_cache(maxsize=2000)
def clauses(effect: str, own_verbs: Names = ()) -> tuple[tuple[str, str], ...]:
    """Each verb with the words that follow it, or a `ValueError` that says what is wrong."""
    found = []
    for part in parts(effect):
        verb, _, rest = part.partition(" ")
        words = rest if verb in own_verbs else rest.replace(" ", "-")
        if verb not in VERBS and verb not in own_verbs:
            known = (*VERBS, *own_verbs)
            hint = did_you_mean(verb, known) or f" It must begin with {listed(known, 'or')}."
            raise ValueError(f"{quoted(part)} is not an effect.{hint}")
        if verb not in own_verbs and not re.fullmatch(VERBS[verb].pattern, words):
            raise ValueError(
                f"{quoted(part)} is not an effect. Write it as {VERBS[verb].example!r}."
            )
        found.append((verb, words))
    if len(found) > MOST_CLAUSES:
        raise ValueError(f"An effect has at most {MOST_CLAUSES} parts.")
    return tuple(found)


def _checked(effect: str, own_verbs: Names) -> tuple[tuple[str, str], ...]:
    if not isinstance(effect, str):
        raise GameError(f"An effect is text, such as 'gold 3', not {quoted(effect)}.")
    try:
        return clauses(effect, own_verbs)
    except ValueError as error:
        raise GameError(str(error)) from None


def steps_of(seat: int, effect: str, own_verbs: Names) -> list[Step]:
    steps = []
    for verb, words in _checked(effect, own_verbs):
        if verb in own_verbs:
            steps.append(do_own_verb(seat, verb, words))
        else:
            steps += VERBS[verb].steps(seat, words)
    return steps


def why_futile(game: Board, seat: int, effect: str) -> str | bool:
    """Why the first thing that an effect does cannot be done, if it cannot."""
    for verb, words in _checked(effect, game._box.own_verbs)[:1]:
        if verb not in game._box.own_verbs:
            return VERBS[verb].why_futile(game, seat, words)
    return ""


@step("own")
def do_own_verb(game: Draft, seat: int, verb: str, words: str) -> None:
    """The effect "forge red" calls `do_forge(game, seat, "red")` of a user's own piece."""
    box = game._box
    owner = next(p for p in (box.shops[seat], *box.pieces) if hasattr(p, f"do_{verb}"))
    getattr(owner, f"do_{verb}")(game, seat, *words.split())
