"""A guess at who will win, for searches that stop early. Nothing here is a rule."""

from __future__ import annotations

from functools import lru_cache
from math import exp
from typing import TYPE_CHECKING

from triadlib.games.macao.rules.box import Box
from triadlib.games.macao.rules.conditions import is_met
from triadlib.games.macao.rules.payment_cache import purse_of
from triadlib.games.macao.rules.pieces import Cards, Triad
from triadlib.games.macao.rules.roles import blue_places
from triadlib.games.macao.rules.scoring import coins

if TYPE_CHECKING:
    from triadlib.games.macao.state import Macao

# What things are worth in coins while the game is young. They fade to nothing as it ends.
RED_CARD = 4.0
BLUE_CARD = 0.6
BLUE_WIDOW = 0.3
DEAD_WIDOW = -0.5
RESERVED = 1.0
WITHIN_REACH = 0.2  # of the coins on the best card that the player could pay for now
TURN = 1.0  # that a player has yet to take in this round

# The lead in coins that makes one about 2.7 times as likely to win as a rival.
DOUBT_AT_START, DOUBT_AT_END = 7.0, 1.0


def win_chances(state: Macao) -> tuple[float, ...]:
    box, triads = state._box, state.triads
    left = _time_left(state)
    waiting = state._turn + bool(state._pending)  # the first seat still to act in this round
    strengths = []
    for seat, triad in enumerate(triads):
        banked, promise, within_reach = _standing(box, triad, state.centre)
        to_act = seat >= waiting
        strength = banked + left**0.5 * (promise + TURN * to_act)
        strengths.append(strength + WITHIN_REACH * within_reach * (left > 0 or to_act))
    best, doubt = max(strengths), DOUBT_AT_END + left * (DOUBT_AT_START - DOUBT_AT_END)
    weights = [exp((strength - best) / doubt) for strength in strengths]
    total = sum(weights)
    return tuple([weight / total for weight in weights])


def _time_left(state: Macao) -> float:
    """From 1 at the start to 0 in the last round."""
    rules = state._box.rules
    by_red = 1 - max([len(triad.red) for triad in state.triads]) / rules.red_to_end
    return max(0.0, min(by_red, len(state.centre) / 4, (rules.max_rounds - state.round) / 15))


@lru_cache(maxsize=20_000)  # a move changes one triad, so a search meets the others again
def _standing(box: Box, triad: Triad, centre: Cards) -> tuple[float, float, float]:
    """Coins in the bank, the promise of the cards held, and the best coins within reach."""
    promise = (
        RED_CARD * len(triad.red)
        + BLUE_CARD * min(len(triad.blue), blue_places(box, triad.red) - triad.dead_widows)
        + BLUE_WIDOW * sum(map(box.is_widow, triad.blue))
        + DEAD_WIDOW * triad.dead_widows
        + RESERVED * len(triad.reserved)
    )
    within_reach = 0.0
    for name in purse_of(box, triad.red).within_reach(triad.blue, centre + triad.reserved):
        card = box.cards[name]
        if card.coins > within_reach and (card.price or is_met(box, triad, name)):
            within_reach = float(card.coins)
    return float(coins(box, triad)), promise, within_reach
