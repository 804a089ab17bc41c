"""What each of chance's moves is worth. Luck is how far the one that came lies from their mean."""

from collections.abc import Sequence
from math import fsum, inf
from random import Random
from typing import NamedTuple

from triadlib.core.state import Move, Number, State, place_of, random_move
from triadlib.search.analysis.playouts import GreedyPlayouts
from triadlib.search.analysis.proof import Prover
from triadlib.search.analysis.survey import LONGEST, survey
from triadlib.search.analysis.work import Steps, Work
from triadlib.search.engine.guards import leaf_value

GLANCE = 3  # players' moves, in a game with a guide: enough to take a card, and use it
PLAYOUTS = 200  # among all the outcomes, in a game that has no evaluation function


class Outcome(NamedTuple):
    move: Move
    odds: Number
    payoffs: tuple[float, ...]


def outcomes(state: State) -> Steps[list[Outcome]]:
    """All are judged alike, so that luck comes to 0 on average however rough the judgement is."""
    work, odds = Work(), state.odds()
    game, moves = survey(state, work), [move for move in state.moves() if odds[move]]
    values: list[Sequence[Number]] = []
    if game.may_be_small and not state.has_secrets:
        prover = Prover(game, work, wins_end=False)
        for move in moves:
            if not (proof := (yield from prover.prove(state, move, inf, 4 * game.work))):
                values = []
                break
            values.append(proof.payoffs)
    if game.guide:
        game = game._replace(guide=game.guide._replace(horizon=GLANCE, averaged=GLANCE - 1))
    for move in moves[len(values) :]:
        if game.guide:
            values.append(GreedyPlayouts(state, game, work, seed=0).sample(move, 0))
        else:
            values.append(_at_a_glance(state.after(move), max(4, PLAYOUTS // len(moves))))
        yield
    return [Outcome(m, odds[m], tuple(map(float, v))) for m, v in zip(moves, values, strict=True)]


def mean_of(found: Sequence[Outcome]) -> tuple[float, ...]:
    terms = ([float(each.odds) * n for n in each.payoffs] for each in found)
    return tuple(map(fsum, zip(*terms, strict=True)))


def luck_of(move: Move, found: Sequence[Outcome]) -> tuple[float, ...]:
    came = found[place_of(move, [each.move for each in found])]
    return tuple([n - mean for n, mean in zip(came.payoffs, mean_of(found), strict=True)])


def _at_a_glance(state: State, playouts: int) -> Sequence[Number]:
    if state.is_over:
        return state.payoffs()
    if type(state).estimate is not State.estimate:
        return leaf_value(state, False, None)
    ends = [_random_end(state, Random(number)) for number in range(playouts)]
    return [fsum(column) / playouts for column in zip(*ends, strict=True)]


def _random_end(state: State, rng: Random) -> Sequence[Number]:
    for _ in range(LONGEST):
        if state.is_over:
            break
        state = state.after(random_move(state, rng))
    return leaf_value(state, state.is_over, None)
