"""What the boats, piers and halls promise to every merchant, for the evaluation function."""

from functools import lru_cache
from itertools import product
from typing import Any

from triadlib.games.cove.rules import harbour, market
from triadlib.games.cove.rules.board import SCORING, Board
from triadlib.games.cove.rules.box import Box
from triadlib.games.cove.rules.pieces import (
    BLACK_MARKET,
    BUYER_OF,
    COLOUR_OF,
    COLOURS,
    CORRUPTION,
    GOODS,
    GREY,
    HALLS,
    HEADS,
    LEADERS,
    PIERS,
    ROUNDS,
    SIZE_OF,
    heads,
)

KEPT = 1.3  # buyers that a good may expect if it waits for another Market
GROWTH = 1.3  # of a hall in a round
LAIR_GROWTH = 0.5


class HarbourForecast:
    """In gold: each good at each pier or if it is kept, each icon, shield and corruption card."""

    def __init__(self, game: Board) -> None:
        numbers, later = game._box.numbers, ROUNDS - game.round
        coming, stranded = _expected_passengers(game)
        self.stranded = stranded
        values = {good: market.value_of(good, numbers) for good in GOODS}
        self.prices = {pier: dict.fromkeys(GOODS, 0.0) for pier in PIERS}
        for pier, good in product(PIERS, GOODS):
            if market.REFUSED.get(pier) != SIZE_OF[good]:
                to_come = values[good] * coming[pier][BUYER_OF[good]]
                self.prices[pier][good] = market.offered(game, good, pier) + to_come
        buyers = {good: 0.7 if BUYER_OF[good] == GREY else KEPT for good in GOODS}
        self.kept = {good: values[good] * buyers[good] * (later > 0) for good in GOODS}
        halls = {colour: heads(game.at(HALLS[colour])) + stranded[colour] for colour in COLOURS}
        lair = heads(game.at("lair")) + stranded[GREY] + later * LAIR_GROWTH
        self.icons = {c: (halls[c] + later * GROWTH) * numbers["faction rate"] for c in COLOURS}
        self.icons[CORRUPTION] = -lair * numbers["corruption rate"]
        members = {c: sum(halls[c] + n * GROWTH for n in range(later + 1)) for c in COLOURS}
        paid = game.phase != SCORING and numbers["sponsorship rate"]
        self.shields = {colour: members[colour] * paid for colour in COLOURS}
        self.new_card = sum(n * self.icons[icon] for icon, n in _average_card(game._box).items())
        self.best = {
            good: max(
                self.kept[good],
                *[self.prices[pier][good] for pier in PIERS[:2]],
                self.prices[BLACK_MARKET][good] + self.new_card / 2,
            )
            for good in GOODS
        }


@lru_cache(maxsize=2000)  # many states differ only in what the merchants have
def harbour_forecast(round: int, phase: str, boats: Any, box: Box, figures: Any) -> HarbourForecast:
    return HarbourForecast(Board(round=round, phase=phase, boats=boats, _box=box, _figures=figures))


def _expected_passengers(game: Board) -> tuple[dict[str, dict[str, float]], dict[str, float]]:
    """By colour: those who will yet come to each pier, and those who will be left at sea."""
    bag = game.at("bag")
    drawn = {c: (bag.count(c) + 2 * bag.count(LEADERS[c])) / (len(bag) or 1) for c in LEADERS}
    coming = {pier: dict.fromkeys(LEADERS, 0.0) for pier in PIERS}
    stranded = dict.fromkeys(LEADERS, 0.0)
    for side in ("left", "right", ""):
        boats = [boat for boat in game._at_sea() if boat.side == side]
        berths = harbour.free_berths(game, side)
        # A boat with more free seats is likelier to be the one that is left at sea.
        slowness = [game._free_seats(boat) ** 2 + 0.01 for boat in boats]
        spare = max(0, len(boats) - len(berths))
        for boat, slow in zip(boats, slowness, strict=True):
            stays = min(1.0, spare * slow / sum(slowness))
            aboard = {colour: game._free_seats(boat) * share for colour, share in drawn.items()}
            for figure in game.at(boat.name):
                aboard[COLOUR_OF[figure]] += HEADS[figure]
                stranded[COLOUR_OF[figure]] += stays * HEADS[figure]
            for pier in berths:
                for colour, number in aboard.items():
                    coming[pier][colour] += number * (1 - stays) / len(berths)
    return coming, stranded


@lru_cache(maxsize=50)
def _average_card(box: Box) -> dict[str, float]:
    icons = [icon for card in box.corruption for icon in box.tables._corruption[card].icons]
    return {icon: icons.count(icon) / len(box.corruption) for icon in dict.fromkeys(icons)}
