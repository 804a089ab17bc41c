"""The standard strategies for `tl.repeated`, as bots. This module is `tl.strategies`.

To cooperate is to play one's first strategy, and to defect the last, unless their names say
otherwise. Whoever does not cooperate counts as defecting.
"""

from collections.abc import Sequence, Set
from fractions import Fraction
from random import Random
from typing import Any

from triadlib.core.numbers import share
from triadlib.theory.repeated.game import Repeated, require_turn

_stored_name = "triadlib.theory.strategies"
__all__ = [
    "always_cooperate",
    "always_defect",
    "generous_tit_for_tat",
    "grim",
    "tit_for_tat",
    "win_stay_lose_shift",
]

GENEROSITY = Fraction(1, 3)


def always_cooperate(state: Repeated, rng: Random) -> str:
    """Always cooperate, whatever happens.

    Parameters
    ----------
    state : Repeated
        A state of `tl.repeated`, with a player to move.
    rng : random.Random
        Unused: every bot is given one.
    """
    cooperate, _ = _own_moves(state)
    return cooperate


def always_defect(state: Repeated, rng: Random) -> str:
    """Always defect, whatever happens.

    Parameters
    ----------
    state : Repeated
        A state of `tl.repeated`, with a player to move.
    rng : random.Random
        Unused: every bot is given one.
    """
    _, defect = _own_moves(state)
    return defect


def tit_for_tat(state: Repeated, rng: Random) -> str:
    """Tit for tat: cooperate at first, and then do what the other did in the last round.

    Parameters
    ----------
    state : Repeated
        A state of `tl.repeated`, with a player to move.
    rng : random.Random
        Unused: every bot is given one.
    """
    cooperate, defect = _own_moves(state)
    return defect if _other_just_defected(state) else cooperate


def grim(state: Repeated, rng: Random) -> str:
    """Grim trigger: cooperate until another defects, and never again.

    Its own defection does not set it off. So a pair of them can be Nash without being
    subgame-perfect: see `tl.check_repeated`.

    Parameters
    ----------
    state : Repeated
        A state of `tl.repeated`, with a player to move.
    rng : random.Random
        Unused: every bot is given one.
    """
    cooperate, defect = _own_moves(state)
    return defect if _other_defected(state, state._used) else cooperate


def win_stay_lose_shift(state: Repeated, rng: Random) -> str:
    """Win-stay, lose-shift (Pavlov): cooperate at first, and switch whenever the other defects.

    Parameters
    ----------
    state : Repeated
        A state of `tl.repeated`, with a player to move.
    rng : random.Random
        Unused: every bot is given one.
    """
    cooperate, defect = _own_moves(state)
    mine = state._past.last[state.to_move] if state._past else cooperate
    if _other_just_defected(state):
        return defect if mine == cooperate else cooperate
    return mine


def generous_tit_for_tat(state: Repeated, rng: Random, *, generosity: Any = GENEROSITY) -> str:
    """Generous tit for tat: tit for tat that sometimes forgives a defection.

    Parameters
    ----------
    state : Repeated
        A state of `tl.repeated`, with a player to move.
    rng : random.Random
        Decides whether to forgive.
    generosity : number, default 1/3
        The probability of forgiving. Set it with `functools.partial`.
    """
    cooperate, _ = _own_moves(state)
    forgives = rng.random() < share("generosity", generosity)
    return cooperate if forgives else tit_for_tat(state, rng)


def cooperate_and_defect(names: tuple[str, ...]) -> tuple[str, str]:
    """The names of a player's ways to cooperate and to defect."""
    if len(names) == 2 and (
        names[0].casefold() in ("defect", "d") or names[1].casefold() in ("cooperate", "c")
    ):
        return names[1], names[0]
    by_word = {name.casefold(): name for name in names}
    return by_word.get("cooperate", names[0]), by_word.get("defect", names[-1])


def _own_moves(state: Repeated) -> tuple[str, str]:
    require_turn(state)
    return cooperate_and_defect(state.game.strategies[state.to_move])


def _other_just_defected(state: Repeated) -> bool:
    """It reads the last round alone, where `state.past[-1]` would first copy them all."""
    return bool(state._past) and _other_defected(state, [{move} for move in state._past.last])


def _other_defected(state: Repeated, moves: Sequence[Set[str]]) -> bool:
    """Whether anyone but the player to move failed to cooperate, given some moves of each."""
    others = (player for player in range(len(state.players)) if player != state.to_move)
    return any(moves[p] - {cooperate_and_defect(state.game.strategies[p])[0]} for p in others)


def __dir__() -> list[str]:
    return __all__
