"""What `tl.normal_form` returns: a matrix game that remembers its tree."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np

from triadlib.core.errors import GameError
from triadlib.core.state import Move
from triadlib.core.words import quoted
from triadlib.theory.extensive.profiles import played
from triadlib.theory.extensive.tree import ExtensiveForm, InfoSet, Key
from triadlib.theory.matrix.equilibrium import Equilibria, Equilibrium
from triadlib.theory.matrix.game import MatrixGame
from triadlib.theory.matrix.responses import mixes_of

Plan: TypeAlias = dict[int, int]  # the number of an information set, to that of its move


class NormalForm(MatrixGame):
    """The strategic form of a tree: a `MatrixGame` whose strategies are plans in that tree."""

    def __init__(
        self,
        tree: ExtensiveForm,
        plans: Sequence[Sequence[Plan]],
        names: Sequence[Sequence[str]],
        payoffs: Sequence[np.ndarray],
    ) -> None:
        super().__init__(*payoffs, players=tree.players, strategies=names)
        self._tree, self._plans = tree, plans

    def policy(self, profile: Any) -> dict[Key, dict[Move, Fraction]]:
        """The behaviour strategies (policy) that play as mixed strategies do, by Kuhn's theorem.

        Where a player's own plans never lead, they do what the plans say. A reduced plan says
        nothing there, and takes the first move.

        Parameters
        ----------
        profile : Equilibrium or list
            An equilibrium of this game, or of what `eliminate` left. Or a choice for each player,
            as for `expected_payoffs`.

        Returns
        -------
        dict
            `{information set: {move: Fraction}}`, without the moves that are never played.

        Raises
        ------
        GameError
            If a player who mixes lacks perfect recall.

        Examples
        --------
        >>> import triadlib as tl
        >>> entry = tl.textbook.entry_deterrence()
        >>> tl.normal_form(entry).policy(["Out", "Fight"])[1, ("In",)]
        {'Fight': Fraction(1, 1)}
        """
        if isinstance(profile, Equilibrium):
            profile = profile._by_name()
        if not isinstance(profile, tuple | list) or isinstance(profile, Equilibria):
            raise GameError(
                "Give one equilibrium, such as game.equilibria()[0], or a list with a strategy "
                f"for each player, not {quoted(profile)}."
            )
        policy: dict[Key, dict[Move, Fraction]] = {}
        for player, mix in enumerate(mixes_of(self, range(len(self.players)), profile)):
            policy |= self._behaviour(player, {n: share for n, share in enumerate(mix) if share})
        return {info.key: policy[info.key] for info in self._tree.sets}

    def _behaviour(self, player: int, weights: dict[int, Fraction]) -> dict[Key, Any]:
        tree = self._tree
        if len(weights) > 1:
            tree.require_perfect_recall("Turning a mix of plans into a policy", player)
        plans, shares = [self._plans[player][n] for n in weights], list(weights.values())
        return {i.key: played(i, behaviour_of(i, plans, shares)) for i in tree.sets_of(player)}


def behaviour_of(info: InfoSet, plans: Sequence[Plan], shares: Sequence[Fraction]) -> list[Any]:
    """What a mix of plans does at a set: by those that lead there, or if none does, by all."""
    steps = ((node.info, branch) for node, branch in info.nodes[0].path() if node.info)
    own = [(at.number, branch) for at, branch in steps if at.player == info.player]
    weighted = list(zip(plans, shares, strict=True))
    arriving = [pair for pair in weighted if all(pair[0].get(at, b) == b for at, b in own)]
    mix = [Fraction(0)] * len(info.moves)
    for plan, share in arriving or weighted:
        mix[plan.get(info.number, 0)] += share
    total = sum(mix)
    return [share / total for share in mix]


def plans_allowing(tree: ExtensiveForm, player: int, plans: Sequence[Plan]) -> list[np.ndarray]:
    """For each of the player's sequences, the numbers of the plans that make all its choices."""
    allowing = [np.arange(len(plans))]
    for before, info in tree.sequences(player).extensions:
        arriving = allowing[before]
        if len(info.moves) == 1:
            allowing.append(arriving)
        else:
            chosen = np.array([plans[n][info.number] for n in arriving.tolist()], dtype=int)
            allowing += [arriving[chosen == branch] for branch in range(len(info.moves))]
    return allowing
