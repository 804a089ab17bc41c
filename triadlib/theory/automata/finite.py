"""Bots as behaviour strategies, so that `tl.check_equilibrium` can judge them in a finite game."""

import random
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from triadlib.core.errors import GameError, IllegalMove
from triadlib.core.seats import Bot, all_seated
from triadlib.core.state import legal_move, place_of
from triadlib.theory.automata.standard import machine_of
from triadlib.theory.extensive.profiles import Profile, certain
from triadlib.theory.extensive.tree import ExtensiveForm, GameNode, InfoSet
from triadlib.theory.repeated.game import Repeated


def has_bots(given: Any, players: tuple[str, ...]) -> bool:
    """A dict of bots goes by player. That tells it from a policy whose moves can be called."""
    if isinstance(given, Mapping):
        return any(callable(given[k]) for k in given if k in (*players, *range(len(players))))
    return any(map(callable, given)) if isinstance(given, list | tuple) else callable(given)


def profile_of(tree: ExtensiveForm, bots: Any) -> Profile:
    start, mixes = tree.start, dict[InfoSet, list[Fraction]]()
    for seat, bot in all_seated(start, bots).items():
        sets = tree.sets_of(seat)
        if isinstance(start, Repeated) and (machine := machine_of(bot, start.game, seat)):
            for info in sets:
                state: Any = info.nodes[0].state
                mixes[info] = list(machine.mixes[machine.state_after(start.game, state.past)])
        else:
            mixes |= _by_asking(bot, sets, f"{tree.players[seat]}'s bot")
    return [mixes[info] for info in tree.sets]


def _by_asking(bot: Bot, sets: list[InfoSet], whose: str) -> dict[InfoSet, list[Fraction]]:
    """It is asked at every node, and again in reverse, which shows up a peek or a memory."""
    rng, branches = random.Random(0), dict[InfoSet, int]()
    unused = rng.getstate(), random.getstate()
    for info in [*sets, *reversed(sets)]:
        answers = {_answer(bot, node, rng, whose) for node in info.nodes}
        if (rng.getstate(), random.getstate()) != unused:
            raise GameError(
                f"{whose} uses chance {info.nodes[0].place()}, and its odds cannot be read exactly "
                "from a function. Give them in a policy, {information set: {move: probability}}, "
                "or for a repeated game in a tl.automaton."
            )
        if answers != {branches.setdefault(info, min(answers))}:
            raise GameError(
                f"{whose} gives different answers {info.nodes[0].place()}, though it has seen the "
                "same. Let its move depend only on what its player can see, such as state.past."
            )
    return {info: certain(info, branch) for info, branch in branches.items()}


def _answer(bot: Bot, node: GameNode, rng: random.Random, whose: str) -> int:
    try:
        answer = bot(node.state, rng)
    except Exception as error:
        raise GameError(
            f"{whose} failed {node.place()}. {type(error).__name__}: {error}"
        ) from error
    try:
        return place_of(legal_move(node.state, answer), node.moves)
    except IllegalMove as error:
        raise IllegalMove(f"{whose} chose an illegal move {node.place()}. {error}") from None
