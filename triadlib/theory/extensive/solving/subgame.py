"""One Nash equilibrium of a two-player subgame: found in the sequence form, checked on the tree."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from math import prod
from typing import Any, NamedTuple

from triadlib.core.errors import TooLarge
from triadlib.core.numbers import PAST_FLOATS
from triadlib.theory.extensive.best_response import backward_induction, sequence_values
from triadlib.theory.extensive.profiles import Value, certain
from triadlib.theory.extensive.solving.plans import PlanGame
from triadlib.theory.extensive.tree import ExtensiveForm, GameNode, InfoSet
from triadlib.theory.matrix.work_limit import LONG, work_meter

MOST_SEQUENCES = 20_000  # of both players together, for a constant sum
MOST_FOR_LEMKE = 2_500
MOST_FOR_PROOF = 6_000
PROOF = LONG // 10

Behaviour = dict[InfoSet, list[Any]]
Exits = Mapping[GameNode, Value]  # smaller subgames that are solved, each with what it pays


class Answer(NamedTuple):
    behaviour: Behaviour
    value: tuple[Any, ...]
    max_gain: Any
    method: str

    @property
    def exact(self) -> bool:
        return not isinstance(self.max_gain, float)


def one_equilibrium(
    tree: ExtensiveForm, root: GameNode, players: Sequence[int], exits: Exits, opposed: bool
) -> Answer:
    """`opposed` says that the two players' payoffs have a constant sum."""
    game = PlanGame(root, players, exits)
    refusal = (
        f"This game is too large to solve: its players have {game.size:,} sequences of moves. The "
        f"limit is {MOST_SEQUENCES:,} for a constant sum, and otherwise {MOST_FOR_LEMKE:,}, or "
        "less if the path of Lemke's algorithm is long. Make the game smaller, or try tl.cfr."
    )
    if game.size > (MOST_SEQUENCES if opposed else MOST_FOR_LEMKE):
        raise TooLarge(refusal)

    def checked(plans: Sequence[Sequence[Any]], method: str) -> Answer:
        behaviour: Behaviour = {}
        for side, plan in zip(game.sides, plans, strict=True):
            behaviour |= {info: [] for info in side.leaving} | side.behaviour(plan)
        return Answer(*judged(tree, root, behaviour, exits), f"{method} on the sequence form")

    for plans in _by_programmes(game) if opposed else ():
        try:
            answer = checked(plans, "linear programming")
        except OverflowError:
            raise TooLarge(PAST_FLOATS) from None
        if not (answer.exact and answer.max_gain):
            return answer
    with work_meter("Following Lemke's path", LONG, refusal) as spend:
        answer = checked(game.by_lemke(spend), "Lemke's algorithm")
    if answer.max_gain:
        raise AssertionError("What Lemke's algorithm found is no equilibrium.")
    return answer


def _by_programmes(game: PlanGame) -> Iterator[list[Any]]:
    """Both plans in fractions, and then in floats, unless Lemke's algorithm would be quick."""
    programmes = [game.programme(seat) for seat in (0, 1)]
    exact: list[Any] = [None]
    if game.size <= MOST_FOR_PROOF:
        with suppress(TooLarge), work_meter("Proving the plans", PROOF, "") as spend:
            exact = [programme.fractions(spend) for programme in programmes]
    floats = [game.size > MOST_FOR_LEMKE // 5 and each.floats() for each in programmes]
    yield from (plans for plans in (exact, floats) if all(plans))


def judged(
    tree: ExtensiveForm, root: GameNode, behaviour: Behaviour, exits: Exits
) -> tuple[Behaviour, tuple[Any, ...], Any]:
    """The behaviour, its payoffs, and the most that a best response gains on it.

    An empty mix is for a set that its owner never gets to. It is filled in with a best move.
    """
    profile: Any = defaultdict(lambda: [Fraction(1)])  # a set that is left out has one move
    profile |= {info.number: mix or certain(info, 0) for info, mix in behaviour.items()}
    filled, value, gains = dict(behaviour), [], []
    for player in range(len(tree.players)):
        solved = {node: payoffs[player] for node, payoffs in exits.items()}
        worth = sequence_values(profile, player, {root: Fraction(1)}, solved)
        best, by_move = backward_induction(worth)
        played = ((prod(profile[i.number][b] for i, b in s), v) for s, v in worth.items() if v)
        value.append(sum((p * amount for p, amount in played), Fraction(0)))
        gains.append(best - value[-1])
        for info, options in by_move.items():
            if not behaviour.get(info, True):
                filled[info] = certain(info, options.index(max(options)))
    filled = {info: mix or profile[info.number] for info, mix in filled.items()}
    if any(isinstance(mix[0], float) for mix in filled.values()):
        return filled, tuple(map(float, value)), float(max(0, *gains))
    return filled, tuple(value), max(gains)
