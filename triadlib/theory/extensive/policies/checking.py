"""A user's policy, checked against the game and put into the order of its tree."""

from collections.abc import Collection, Mapping
from fractions import Fraction
from numbers import Rational, Real
from typing import Any, TypeAlias

from triadlib.core.errors import IllegalMove
from triadlib.core.labels import as_dict, is_series
from triadlib.core.rounding import unrounded
from triadlib.core.state import Move, State, legal_move
from triadlib.core.words import clipped, counted, listed, quoted
from triadlib.theory.extensive.policies.naming import SetFinder
from triadlib.theory.extensive.profiles import Profile
from triadlib.theory.extensive.tree import ExtensiveForm, InfoSet, Key

Policy: TypeAlias = Mapping[Any, Any]

_MOST_LISTED = 12


def uniform(state: State) -> dict[Key, dict[Move, Fraction]]:
    """The behaviour strategies (policy) that play all moves equally often.

    Print it to see the keys of a game's information sets.

    Parameters
    ----------
    state : State
        The start of the game.

    Returns
    -------
    dict
        `{information set: {move: Fraction}}`, for all players.

    Examples
    --------
    >>> import triadlib as tl
    >>> entry = tl.textbook.entry_deterrence()
    >>> tl.policies.uniform(entry)[1, ("In",)]
    {'Fight': Fraction(1, 2), 'Yield': Fraction(1, 2)}
    """
    sets = ExtensiveForm(state).sets
    return {info.key: dict.fromkeys(info.moves, Fraction(1, len(info.moves))) for info in sets}


def checked_policy(
    tree: ExtensiveForm, policy: Policy, players: Collection[int] | None = None
) -> Profile:
    """It must cover `players`, by default all. A set that may be left out and is has `[]`."""
    if not isinstance(policy, Mapping):
        hint = " Give its .policy." if hasattr(policy, "policy") else ""
        raise ValueError(
            "A policy is a dict, {information set: {move: probability}}, "
            f"not {quoted(policy)}.{hint}"
        )
    profile: Profile = [[] for _ in tree.sets]
    find, misspelt = SetFinder(tree), []
    for key, choice in policy.items():
        try:
            info = find(key)
        except ValueError as error:  # the rest is read too, so that the message can list the gaps
            misspelt.append(str(error))
            continue
        if profile[info.number]:
            raise ValueError(f"The policy names the information set {quoted(info.key)} twice.")
        try:
            profile[info.number] = _mix(info, choice)
        except ValueError as error:
            kind = IllegalMove if isinstance(error, IllegalMove) else ValueError
            raise kind(f"In the policy at {quoted(key)}: {error}") from None
    for info in tree.sets:
        if len(info.moves) == 1:
            profile[info.number] = [Fraction(1)]
    needed = [info for info in tree.sets if players is None or info.player in players]
    missing = [info for info in needed if not profile[info.number]]
    if problems := misspelt[:1] + ([_what_is_missing(tree, missing)] if missing else []):
        raise ValueError("\n".join(problems))
    return profile


def _mix(info: InfoSet, choice: Any) -> list[Any]:
    """A bare move stands for `{move: 1}`, and a pandas Series will do for a dict."""
    mix: dict[Move, Any] = {}
    if is_series(choice):  # in a row of `to_frame`, an illegal move has NaN
        choice = as_dict(choice.dropna())
    for wanted, given in choice.items() if isinstance(choice, Mapping) else [(choice, 1)]:
        move = legal_move(info.nodes[0].state, wanted)
        if move in mix:
            raise ValueError(f"the move {quoted(str(move))} is there twice.")
        mix[move] = _probability(given)
    total = sum(mix.values())
    if abs(total - 1) > (1e-6 if isinstance(total, float) else 0):
        raise ValueError(
            f"the probabilities add up to {clipped(total)}, not 1. "
            "Fraction(1, 3) or '1/3' is exact where 0.33 is not."
        )
    return [mix.get(move, Fraction(0)) / total for move in info.moves]


def _probability(given: Any) -> Fraction | float:
    problem = ValueError(f"{quoted(given)} is not a probability. Give a number from 0 to 1.")
    is_float = isinstance(given, Real) and not isinstance(given, Rational)
    try:
        # float() alone would turn a float32's 0.1 into 0.10000000149.
        number = given if isinstance(given, float) else unrounded([given])[0]
    except (ValueError, TypeError):
        raise problem from None
    if not 0 <= number <= 1:
        raise problem
    return float(number) if is_float else number


def _what_is_missing(tree: ExtensiveForm, missing: list[InfoSet]) -> str:
    lines = [f"The policy leaves out {counted(len(missing), 'information set')}. It needs:"]
    for info in missing[:_MOST_LISTED]:
        moves = clipped(listed((quoted(str(move)) for move in info.moves), "or"), 120)
        key = clipped(repr(info.key), 200)
        lines.append(f"  {key}, where {tree.players[info.player]} plays {moves}")
    if len(missing) > _MOST_LISTED:
        lines.append(f"  and {len(missing) - _MOST_LISTED:,} more.")
    return "\n".join(lines)


def exact_profile(tree: ExtensiveForm, policy: Policy) -> Profile:
    if isinstance(policy, list) and all(isinstance(each, Mapping) for each in policy):
        raise ValueError("This is a list of policies. Give one of them, such as the list's [0].")
    return [exact_shares(mix) for mix in checked_policy(tree, policy)]


def exact_shares(shares: list[Any]) -> list[Fraction]:
    """The probabilities that were meant, where floats such as 1 - 0.9 are off by a hair."""
    if any(isinstance(share, float) for share in shares) or sum(shares) != 1:
        simple = [Fraction(share).limit_denominator(10**6) for share in shares]
        shares = [
            near if abs(near - share) < 1e-15 and bool(near) == bool(share) else _typed(share)
            for near, share in zip(simple, shares, strict=True)
        ]
    total = sum(shares)
    return [share / total for share in shares]


def _typed(share: Fraction | float) -> Fraction:
    return Fraction(f"{float(share):.15g}")
