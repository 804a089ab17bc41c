"""What the fitted evaluation function looks at. Nothing here is a rule."""

from functools import lru_cache
from typing import NamedTuple

from triadlib.core.state import CHANCE
from triadlib.games.macao.rules.box import Box
from triadlib.games.macao.rules.cards import BUSINESS, UNSEEN, Cards
from triadlib.games.macao.rules.conditions import CONDITIONS
from triadlib.games.macao.rules.payment_cache import payer_with
from triadlib.games.macao.rules.pieces import Triad
from triadlib.games.macao.rules.position import Position
from triadlib.games.macao.rules.scoring import score
from triadlib.payments import ANY

EARLIEST = 6  # red cards or businesses to go, beyond which all stages are alike
LASTING = ("Croupier", "Trader", "Bartender", "Sailor", "Widow")  # roles that work on once red
SHORT_BY = ("now", "one short", "two short")

OF_TRIAD = (
    *("coins", "red cards", "red resources", "blue cards", "blue widows", "dead widows"),
    *("reserved", "is full", "is too full", *(f"red {role}" for role in LASTING)),
    *(f"{what} {short}" for short in SHORT_BY for what in ("characters", "character", "business")),
    *("cards to spend", "mean gain", "conditions near"),
)
OF_TABLE = (
    *("constant", "acts this round", "gain in sight", "recruit in sight"),
    *("to take", "to reserve", "to discard", "can end ahead", "can end behind", "ends ahead"),
)


class Standing(NamedTuple):
    features: tuple[float, ...]  # as `OF_TRIAD` names them
    points: float  # coins, with the tie-breaks as small change
    now: float  # the most coins that one turn can add
    recruit: float | None  # and that a recruit can, if there is one
    gains: dict[str, float]  # by resource: what one more of it would add to `now`
    supply: int


def stage_of(position: Position) -> int:
    """How near the end is: 0 in the last round."""
    rules = position.box.rules
    to_go = rules.red_to_end - max([len(triad.red) for triad in position.triads])
    return max(0, min(to_go, len(position.centre), rules.max_rounds - position.round, EARLIEST))


@lru_cache(maxsize=30_000)  # a move changes one triad, so a search meets the others again
def standing(box: Box, triad: Triad, centre: Cards) -> Standing:
    cards, payer, blue, red = box.cards, payer_with(box, triad.red), triad.blue, triad.red
    supplies, enough, units = payer.supplies, payer.counters.top_bits, _units(box, red)
    supply, wild = payer.red_supply + sum([supplies[card] for card in blue]), units[ANY]
    # By how many units are lacking: how many characters, and the best character and business.
    reach = [0.0] * 3 * len(SHORT_BY)
    gains, recruit, near, spend, now = dict.fromkeys(units, 0.0), None, 0, 0, 0.0
    for name in blue + centre + triad.reserved:
        card = cards[name]
        coins, short = float(card.coins), len(SHORT_BY)
        if not card.price:
            condition = CONDITIONS[card.effect[0]]
            short = max(
                0, condition.needed - condition.tally(cards, triad, box.counted_dead(triad))
            )
            near += short == 1
            short += short > 0  # few cards will do, so it is further off than it seems
        for price in payer.prices[name] if card.price else ():
            balance = price.deficit + supply - supplies[name]
            if (balance + 2 * wild) & enough != enough:
                continue
            if balance & enough == enough:
                short = 0
                if coins > now:
                    spend = max(0, price.size - payer.red_units)
            elif (balance + wild) & enough == enough:
                short = min(short, 1)
                for resource, unit in units.items():
                    if coins > gains[resource] and (balance + unit) & enough == enough:
                        gains[resource] = coins
            else:
                short = min(short, 2)
        if short < len(SHORT_BY):
            is_business = card.role == BUSINESS
            reach[3 * short] += not is_business and coins > 0
            reach[3 * short + 1 + is_business] = max(reach[3 * short + 1 + is_business], coins)
            if not short:
                now = max(now, coins)
                recruit = recruit if is_business else max(coins, recruit or coins)
    gains = {resource: max(0.0, coins - now) for resource, coins in gains.items()}
    banked, free = float(score(box, triad)), box.free_places(triad)
    features = (
        *(banked, len(red), len({cards[card].produces for card in red}), len(blue)),
        *(sum(map(box.is_widow, blue)), triad.dead_widows, len(triad.reserved)),
        *(free <= 0, free < 0, *_lasting(box, red), *reach),
        *(spend, sum(gains.values()) / len(gains), near),
    )
    points = banked + len(triad.opened) / 100 + len(red) / 10_000
    return Standing(features, points, now, recruit, gains, supply)


def table_features(position: Position, standings: list[Standing], stage: int) -> list[list[float]]:
    """For each seat, as `OF_TABLE` names them."""
    box, cards, seats = position.box, position.box.cards, range(len(standings))
    waiting = position.turn + bool(position.pending)  # the first seat still to act in this round
    tops = [cards[stack[0]] for stack in position.stacks if stack and stack[0] != UNSEEN]
    rows = []
    for seat in seats:
        own, triad = standings[seat], position.triads[seat]
        gain = recruit = 0.0
        payer = payer_with(box, triad.red)
        enough = payer.counters.top_bits
        for card in tops:
            gain = max(gain, own.gains.get(card.produces, 0.0))
            for price in payer.prices[card.id]:
                if (price.deficit + own.supply) & enough == enough and card.coins > recruit:
                    recruit = float(card.coins)
        row = [1.0, seat >= waiting, gain, recruit, 0, 0, 0, 0, 0, 0]
        if stage == 0:
            final = [each.points + each.now * (n >= waiting) for n, each in enumerate(standings)]
            row[9] = final[seat] == max(final)
        elif own.recruit is not None and len(triad.red) == box.rules.red_to_end - 1:
            # A rival has a turn first or last, unless it has had one in this round already.
            rivals = [
                each.points + each.now * (n >= waiting or seat < waiting)
                for n, each in enumerate(standings)
                if n != seat
            ]
            row[7 if own.points + own.recruit > max(rivals) else 8] = 1
        rows.append(row)
    for step in position.pending:
        if step.kind in _PENDING:
            rows[step.player][_PENDING[step.kind]] = 1
    return rows


_PENDING = {kind: OF_TABLE.index(f"to {kind}") for kind in ("take", "reserve", "discard")}


def next_to_act(position: Position) -> int:
    is_under_way = bool(position.pending) or position.to_move == CHANCE
    return (position.turn + is_under_way) % len(position.triads)


@lru_cache(maxsize=20_000)
def _units(box: Box, red: Cards) -> dict[str, int]:
    """The supply of one unit of each resource, given these red Traders."""
    supplies = payer_with(box, red).supplies
    units = {card.produces: supplies[card.id] for card in box.deck if card.produces}
    return units | {ANY: payer_with(box, red).counters.wild}


@lru_cache(maxsize=20_000)
def _lasting(box: Box, red: Cards) -> list[int]:
    roles = [box.cards[card].role for card in red]
    return [roles.count(role) for role in LASTING]
