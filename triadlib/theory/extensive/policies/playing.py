"""A bot that plays a policy."""

from collections import defaultdict
from collections.abc import Hashable
from random import Random
from typing import Any

from triadlib.core.errors import GameError
from triadlib.core.revisions import is_revised, under_first_rules
from triadlib.core.state import Move, State, mover_name
from triadlib.core.words import quoted
from triadlib.theory.extensive.policies.checking import Policy, checked_policy
from triadlib.theory.extensive.profiles import Profile, as_policy, reaches
from triadlib.theory.extensive.tree import ExtensiveForm, InfoSet


class PolicyBot:
    """A bot, `(state, rng) -> move`. It looks only at the view of the player to move."""

    _stored_name = "PolicyBot"

    def __init__(self, tree: ExtensiveForm, profile: Profile) -> None:
        self._has_secrets = tree.has_secrets
        self._mixes = _by_view(tree, profile) if tree.has_secrets else _by_state(tree, profile)
        self._source = (tree.start, profile) if is_revised(tree.start) else None

    def __call__(self, state: State, rng: Random) -> Move:
        if state.is_over or state.to_move not in range(len(state.players)):
            raise GameError("A bot moves for a player, and it is no player's turn here.")
        seen = state.view(state.to_move) if self._has_secrets else state
        if (state.to_move, seen) not in self._mixes:
            raise GameError(
                f"This bot's policy has no move for {mover_name(state)} at {quoted(seen)}. Give "
                "it a seat that the policy covers, in a game from the state that it was made for."
            )
        mix = self._mixes[state.to_move, seen]
        return rng.choices(list(mix), list(mix.values()))[0]

    def _under_first_rules(self) -> "PolicyBot":
        """For a file from the first release, in which even the moves may have rounding errors."""
        if not self._source:
            return self
        start, profile = self._source
        return PolicyBot(ExtensiveForm(under_first_rules(start)), profile)

    def _stored(self) -> dict[str, object]:
        return {"_has_secrets": self._has_secrets, "_mixes": self._mixes}

    def __repr__(self) -> str:
        return "<policy bot>"


def bot(state: State, policy: Policy) -> PolicyBot:
    """A bot that plays behaviour strategies (a policy), seeing only the mover's view.

    Parameters
    ----------
    state : State
        The start of the game that it will play.
    policy : dict
        `{information set: {move: probability}}`. A set may go by its name, and a bare move stands
        for `{move: 1}`. A player may be left out if the bot will not take that seat.

    Returns
    -------
    callable
        A bot, `(state, rng) -> move`.

    Examples
    --------
    >>> import triadlib as tl
    >>> entry = tl.textbook.entry_deterrence()
    >>> from random import Random
    >>> tl.policies.bot(entry, {"In": "Fight"})(entry.play("In"), Random(0))
    'Fight'
    """
    tree = ExtensiveForm(state)
    given = checked_policy(tree, policy, players=())
    seats = {info.player for info in tree.sets if len(info.moves) > 1 and given[info.number]}
    return PolicyBot(tree, checked_policy(tree, policy, seats or None))


def _by_view(tree: ExtensiveForm, profile: Profile) -> dict[Any, dict[Move, float]]:
    return as_policy(tree, [list(map(float, mix)) for mix in profile])


def _by_state(tree: ExtensiveForm, profile: Profile) -> dict[Hashable, dict[Move, float]]:
    """A bot is given a state, and not the way to it, by which the policy goes.

    So where several ways lead to one state, it blends their mixes, each by its probability under
    the policy. Self-play then meets every state as often as under the policy itself.
    """
    ways: dict[tuple[int, State], list[InfoSet]] = defaultdict(list)
    for info, mix in zip(tree.sets, profile, strict=True):
        if mix:
            ways[info.player, info.nodes[0].state].append(info)
    reach = [reaches(tree, _with_trembles(tree, profile, p)) for p in range(len(tree.players))]
    blended: dict[Hashable, dict[Move, float]] = {}
    for (player, state), sets in ways.items():
        weights = [float(reach[player][info.nodes[0].number]) for info in sets]
        most, blend = max(weights), defaultdict[Move, float](float)
        for info, weight in zip(sets, weights, strict=True):
            for move, probability in zip(info.moves, profile[info.number], strict=True):
                blend[move] += (weight / most if most else 1.0) * probability
        blended[player, state] = dict(blend)
    return blended


def _with_trembles(tree: ExtensiveForm, profile: Profile, steady: int) -> Profile:
    """The others may leave the policy. The ways that take the fewest such trembles count most."""
    return [
        [max(float(p), 0.0 if info.player == steady else 1e-9) for p in mix]
        or [1 / len(info.moves)] * len(info.moves)
        for info, mix in zip(tree.sets, profile, strict=True)
    ]
