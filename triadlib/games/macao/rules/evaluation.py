"""The evaluation function, for searches that stop early. Nothing here is a rule."""

from functools import lru_cache

from triadlib.core.numbers import softmax
from triadlib.games.macao.rules.box import Box, blue_places
from triadlib.games.macao.rules.cards import Cards
from triadlib.games.macao.rules.payment_cache import payer_with
from triadlib.games.macao.rules.pieces import Triad
from triadlib.games.macao.rules.position import Position
from triadlib.games.macao.rules.scoring import score

# What things are worth in coins while the game is young. They fade to nothing as it ends.
RED_CARD = 4.0
BLUE_CARD = 0.6
BLUE_WIDOW = 0.3
DEAD_WIDOW = -0.5
RESERVED = 1.0
WITHIN_REACH = 0.2  # of the coins on the best card that the player could pay for now
TURN = 1.0  # that a player has yet to take in this round

# A softmax turns strengths into chances. Its temperature is the lead in coins that makes one about
# 2.7 times as likely to win as a rival, and it falls as the game goes on.
LAST_TEMPERATURE, COOLING = 1.0, 6.0


def win_chances(position: Position) -> tuple[float, ...]:
    box, triads = position.box, position.triads
    left = _time_left(position)
    waiting = position.turn + bool(position.pending)  # the first seat still to act in this round
    strengths = []
    for seat, triad in enumerate(triads):
        banked, potential, within_reach = _standing(box, triad, position.centre)
        to_act = seat >= waiting
        strength = banked + left**0.5 * (potential + TURN * to_act)
        strengths.append(strength + WITHIN_REACH * within_reach * (left > 0 or to_act))
    return softmax(strengths, LAST_TEMPERATURE + left * COOLING)


def _time_left(position: Position) -> float:
    """From 1 at the start to 0 in the last round."""
    rules = position.box.rules
    by_red = 1 - max([len(triad.red) for triad in position.triads]) / rules.red_to_end
    return max(0.0, min(by_red, len(position.centre) / 4, (rules.max_rounds - position.round) / 15))


@lru_cache(maxsize=20_000)  # a move changes one triad, so a search meets the others again
def _standing(box: Box, triad: Triad, centre: Cards) -> tuple[float, float, float]:
    """Coins in the bank, the potential of the cards held, and the best coins within reach."""
    potential = (
        RED_CARD * len(triad.red)
        + BLUE_CARD * min(len(triad.blue), blue_places(box, triad.red) - triad.dead_widows)
        + BLUE_WIDOW * sum(map(box.is_widow, triad.blue))
        + DEAD_WIDOW * triad.dead_widows
        + RESERVED * len(triad.reserved)
    )
    within_reach = 0.0
    for name in payer_with(box, triad.red).affordable(triad.blue, centre + triad.reserved):
        card = box.cards[name]
        if card.coins > within_reach and (card.price or box.meets_condition(triad, name)):
            within_reach = float(card.coins)
    return float(score(box, triad)), potential, within_reach
