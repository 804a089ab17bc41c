"""What a policy is worth, and the best that a player can do against it."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from triadlib.core.lookup import player_index
from triadlib.core.numbers import as_float
from triadlib.core.state import Move, Number, State
from triadlib.core.words import clipped, counted
from triadlib.theory.extensive.best_response import backward_induction, sequence_values
from triadlib.theory.extensive.policies.checking import Policy, checked_policy
from triadlib.theory.extensive.profiles import Profile, reaches
from triadlib.theory.extensive.tree import ExtensiveForm, Key


@dataclass(frozen=True, repr=False)
class BestResponse:
    """A pure best response to the other players' behaviour strategies.

    Attributes
    ----------
    player : int
        The number of the one who responds.
    policy : dict
        `{information set: {move: 1}}`, for each of their sets.
    value : Fraction or float
        The expected utility that it earns them.
    """

    player: int
    policy: dict[Key, dict[Move, int]]
    value: Number

    def __repr__(self) -> str:
        value = f"{self.value:.6g}" if isinstance(self.value, float) else clipped(self.value)
        sets = counted(len(self.policy), "information set")
        return f"<BestResponse of player {self.player} in {sets}: value {value}>"


def expected_payoffs(state: State, policy: Policy) -> tuple[Number, ...]:
    """Each player's expected utility (payoff) when all follow a policy.

    Parameters
    ----------
    state : State
        The start of the game.
    policy : dict
        `{information set: {move: probability}}`. A set may go by its name, and a bare move stands
        for `{move: 1}`.

    Returns
    -------
    tuple of Fraction or float
        One for each player. They are exact unless floats were given.

    Examples
    --------
    >>> import triadlib as tl
    >>> from triadlib.games.classics import kuhn_poker
    >>> tl.policies.expected_payoffs(kuhn_poker(), tl.policies.uniform(kuhn_poker()))
    (Fraction(1, 8), Fraction(-1, 8))
    """
    tree = ExtensiveForm(state)
    return payoffs_of(tree, _profile(tree, policy))


def best_response(state: State, policy: Policy, player: int | str) -> BestResponse:
    """A best response: the most that one player can get while the others follow a policy.

    Parameters
    ----------
    state : State
        The start of the game.
    policy : dict
        `{information set: {move: probability}}`. A set may go by its name, and a bare move stands
        for `{move: 1}`. The player's own sets may be left out.
    player : int or str
        The one who responds, by name or by number from 0.

    Returns
    -------
    BestResponse
        Its `policy` and `value`. Of equal moves, the first is chosen.

    Raises
    ------
    GameError
        If the player lacks perfect recall.

    Examples
    --------
    >>> import triadlib as tl
    >>> entry = tl.textbook.entry_deterrence()
    >>> tl.policies.best_response(entry, {"In": "Fight"}, "Entrant").policy
    {(0, ()): {'Out': 1}}
    """
    tree = ExtensiveForm(state)
    number = player_index(player, tree.players)
    others = set(range(len(tree.players))) - {number}
    return best_response_to(tree, _profile(tree, policy, others), number)


def exploitability(state: State, policy: Policy) -> Number:
    """Exploitability: half of NashConv, the sum of what each player gains by a best response.

    Parameters
    ----------
    state : State
        The start of the game.
    policy : dict
        `{information set: {move: probability}}`. A set may go by its name, and a bare move stands
        for `{move: 1}`.

    Returns
    -------
    Fraction or float
        It is 0 exactly at a Nash equilibrium.

    Raises
    ------
    GameError
        If a player lacks perfect recall.

    Examples
    --------
    >>> import triadlib as tl
    >>> from triadlib.games.classics import kuhn_poker
    >>> tl.policies.exploitability(kuhn_poker(), tl.policies.uniform(kuhn_poker()))
    Fraction(11, 24)
    """
    tree = ExtensiveForm(state)
    profile = _profile(tree, policy)
    gains: list[Any] = [
        max(best_response_to(tree, profile, player).value, payoff) - payoff
        for player, payoff in enumerate(payoffs_of(tree, profile))
    ]
    return sum(gains) / 2


def _profile(tree: ExtensiveForm, policy: Policy, players: set[int] | None = None) -> Profile:
    """A float among the probabilities makes floats of the payoffs, so they must fit."""
    profile = checked_policy(tree, policy, players)
    if any(isinstance(chance, float) for mix in profile for chance in mix):
        as_float(tree.largest_payoff())
    return profile


def payoffs_of(tree: ExtensiveForm, profile: Profile) -> tuple[Number, ...]:
    reach = reaches(tree, profile)
    return tuple(
        sum(reach[leaf.number] * leaf.payoffs[player] for leaf in tree.leaves)
        for player in range(len(tree.players))
    )


def best_response_to(tree: ExtensiveForm, profile: Profile, player: int) -> BestResponse:
    tree.require_perfect_recall("A best response", player)
    values = sequence_values(profile, player, {tree.nodes[0]: Fraction(1)}, solved={})
    value, by_move = backward_induction(values)
    # At a set to which the others never play, all moves are equal.
    best = {info: options.index(max(options)) for info, options in by_move.items()}
    policy = {info.key: {info.moves[best.get(info, 0)]: 1} for info in tree.sets_of(player)}
    return BestResponse(player, policy, value)
