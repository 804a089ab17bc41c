"""A guess at who will win, for searches that stop early. Nothing here is a rule.

Each merchant's prospect is the gold that he may expect to end with. Steps that are still pending
count too, or a search would see what an action costs and not what it brings.
"""

from collections.abc import Callable
from functools import lru_cache
from math import exp
from typing import Any

from triadlib.games.cove.rules import (
    challenges,
    effects,
    harbour,
    market,
    modules,
    shops,
    stall,
    town,
)
from triadlib.games.cove.rules.board import MARKET, SCORING, Board
from triadlib.games.cove.rules.box import Box
from triadlib.games.cove.rules.clock import advance
from triadlib.games.cove.rules.draft import perform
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
    Names,
    heads,
    plus,
)
from triadlib.games.cove.rules.steps import Charge, Step, StepKind, kind_of

HOUR = 7.0  # gold that an hour of work brings
DAY = 10  # hours of work
KEPT = 1.3  # buyers that a good may expect if it waits for another Market
STAFF = 2.0  # gold that a filled staff space brings in each round to come
GROWTH = 1.3  # of a hall in a round
LAIR_GROWTH = 0.5
SHORTFALL = 25.0  # gold that it is worth to come one nearer to a scenario's other goals
# The lead in gold that makes one about 2.7 times as likely to win as a rival.
DOUBT_AT_START, DOUBT_AT_END = 30.0, 8.0


def win_chances(state: Board) -> tuple[float, ...]:
    outlook = _outlook(state.round, state.phase, state.boats, state._box, state._figures)
    gold = [Prospect(state, seat, outlook).total() for seat in range(len(state.merchants))]
    left = (ROUNDS - state.round + (state.phase not in (MARKET, SCORING))) / ROUNDS
    doubt = DOUBT_AT_END + left * (DOUBT_AT_START - DOUBT_AT_END)
    if scenario := state._box.scenario:
        in_gold = [g.margin(state, gold) for g in scenario.goal if g.measure in ("lead", "gold")]
        short = [g.margin(state, gold) for g in scenario.goal if g.measure not in ("lead", "gold")]
        gold = [min(in_gold, default=0) + SHORTFALL * sum(min(0, each) for each in short), 0]
    best = max(gold)
    weights = [exp((each - best) / doubt) for each in gold]
    return tuple([weight / sum(weights) for weight in weights[: len(state._box.players)]])


class Outlook:
    """What the boats, piers and halls promise to everyone."""

    def __init__(self, game: Board) -> None:
        numbers, later = game._box.numbers, ROUNDS - game.round
        coming, stranded = _expected_passengers(game)
        self.prices = {
            pier: {
                good: market.offered(game, good, pier)
                + (market.REFUSED.get(pier) != SIZE_OF[good])
                * market.value_of(good, numbers)
                * coming[pier][BUYER_OF[good]]
                for good in GOODS
            }
            for pier in PIERS
        }
        self.kept = {
            good: market.value_of(good, numbers)
            * (0.7 if BUYER_OF[good] == GREY else KEPT)
            * (later > 0)
            for good in GOODS
        }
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
def _outlook(round: int, phase: str, boats: Any, box: Box, figures: Any) -> Outlook:
    return Outlook(Board(round=round, phase=phase, boats=boats, _box=box, _figures=figures))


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


@lru_cache(maxsize=5000)
def _lacking(price: Names, goods: Names) -> int:
    return len(stall.bill(Charge(price, False, ""), goods).missing())


class Prospect:
    """The gold that one merchant may expect to end with."""

    def __init__(self, game: Board, seat: int, outlook: Outlook) -> None:
        self.game, self.seat, self.outlook = game, seat, outlook
        self.merchant, self.tables = game.merchants[seat], game._box.tables
        self.later = ROUNDS - game.round
        self.trading = game.phase in (MARKET, SCORING)
        self.hours = 0 if self.trading else max(0, game.market - self.merchant.hour)
        solo = seat == challenges.SOLO
        self.orders = challenges.progress(game) if solo else challenges.Progress()
        self.pending = [step for step in game._pending if step[1:2] == (seat,)]

    def total(self) -> float:
        merchant, outlook = self.merchant, self.outlook
        gold = merchant.gold + self.goods() + HOUR * (self.hours + DAY * self.later)
        gold += sum([outlook.shields[colour] for colour in merchant.shields])
        gold += sum([self.worker(card) for card in merchant.staff if card])
        gold += sum([self.icons(self.tables._corruption[c].icons) for c in merchant.corruption])
        gold += (2 * len(self.orders.deck) + self.orders.set_aside) * outlook.icons[CORRUPTION]
        return gold + self.readiness(merchant.goods) + self.steps(self.pending[::-1])

    def readiness(self, goods: Names) -> float:
        """The part of the active challenge's reward that these goods have brought near."""
        orders = self.orders
        card = self.tables._challenges.get(orders.deck[0]) if orders.deck else None
        if not card or not card.goods or orders.hours >= challenges.LAST_PAID:
            return 0.0
        reward = card.gold[-2] - 2 * self.outlook.icons[CORRUPTION]
        reward += SHORTFALL * bool(self.game._box.scenario) - HOUR * len(card.goods) * card.spends
        return 0.6 * max(0.0, reward) * (1 - _lacking(card.goods, goods) / len(card.goods))

    def goods(self) -> float:
        """Each goes where it earns most. The Black Market must be worth its corruption card."""
        goods, outlook = self.merchant.goods, self.outlook
        if not goods:
            return 0.0
        sales = {s[2]: s[3] for s in self.pending if kind_of(s) is market.choose_sale}
        piers = sales if self.trading else dict.fromkeys(PIERS, False)
        fair = [outlook.prices[pier] for pier in piers if pier != BLACK_MARKET]
        honest = [max([outlook.kept[good], *[price[good] for price in fair]]) for good in goods]
        worth = sum(honest)
        if BLACK_MARKET in piers:
            shady = sum(map(max, honest, map(outlook.prices[BLACK_MARKET].__getitem__, goods)))
            worth = max(worth, shady + (0 if piers[BLACK_MARKET] else outlook.new_card))
        return 0.99 * worth  # a bird in the hand

    def icons(self, icons: Names) -> float:
        return sum([self.outlook.icons[icon] for icon in icons])

    def worker(self, card: str) -> float:
        rounds = self.later + self.hours / DAY
        return self.icons(self.tables._townsfolk[card].icons) + STAFF * rounds

    def steps(self, steps: list[Step]) -> float:
        return sum([worth(self, *s[2:]) for s in steps if (worth := _WORTHS.get(kind_of(s)))])

    def for_perform(self, effect: str) -> float:
        return self.steps(self.game._box.steps_of(self.seat, effect))

    def for_earn(self, gold: int) -> float:
        return gold

    def for_advance(self, hours: int) -> float:
        return -HOUR * min(hours, self.hours)

    def for_gain(self, kind: str) -> float:
        goods = [good for good in stall.makeable(kind) if self.game._supply(self.seat, good)]
        held = self.merchant.goods
        worths = [self.outlook.best[good] + self.readiness(plus(held, good)) for good in goods]
        return max(worths) - self.readiness(held) if worths else 0.0

    def for_choose_action(self) -> float:
        """To meet a challenge takes no time: the action, worth more than its hours, is to come."""
        return 2 * HOUR * self.orders.tried

    def for_shield(self, colour: str) -> float:
        return self.outlook.shields[colour] if colour else max(self.outlook.shields.values())

    def for_corrupt(self) -> float:
        return self.outlook.new_card

    def for_discard(self) -> float:
        cards = [self.icons(self.tables._corruption[c].icons) for c in self.merchant.corruption]
        return -min(cards, default=0.0)

    def for_choose_space(self, card: str) -> float:
        return self.worker(card) - min([self.worker(c) if c else 0 for c in self.merchant.staff])

    def for_recruit(self) -> float:
        worths = [
            self.for_choose_space(card)
            + self.ability(self.tables._townsfolk[card].ability)
            + self.for_advance(cost.hours)
            + cost.corruption * self.outlook.new_card
            for card, cost in zip(self.game.square, self.tables._square, strict=True)
            if card
        ]
        return max(worths, default=0.0)

    def ability(self, effect: str) -> float:
        """Of a card or a staff space, short of any chain of further cards or spaces."""
        steps = self.game._box.steps_of(self.seat, effect)
        return self.steps([step for step in steps if kind_of(step) is not town.recruit])

    def abilities(self) -> list[float]:
        return [self.ability(effect) for effect in self.game._box.staff[self.seat]]

    def for_activate(self) -> float:
        return sum(
            [w for w, card in zip(self.abilities(), self.merchant.staff, strict=True) if card]
        )

    def for_borrow(self, several: bool, used: tuple[int, ...]) -> float:
        worths = [max(0.0, w) for space, w in enumerate(self.abilities()) if space not in used]
        return sum(worths) if several else max(worths)

    def for_choose_lure(self, _: str) -> float:
        lures = self.tables._festival.values()
        return max(self.ability(x.effect) - x.gold - HOUR * len(x.price) for x in lures)

    def for_choose_boat(self, figure: str) -> float:
        """To choose a guest's boat is worth about one more buyer for one's goods."""
        goods = [good for good in self.merchant.goods if BUYER_OF[good] == COLOUR_OF[figure]]
        return 0.5 * HEADS[figure] * sum(market.value_of(g, self.game._box.numbers) for g in goods)

    def for_own(self, *_: str) -> float:
        """We cannot see into a user's own effect, and take it for a fair hour's work."""
        return HOUR


# What a pending step is worth, from its arguments after the seat. Any other is worth nothing.
_WORTHS: dict[StepKind[...], Callable[..., float]] = {
    perform: Prospect.for_perform,
    stall.earn: Prospect.for_earn,
    advance: Prospect.for_advance,
    stall.gain: Prospect.for_gain,
    shops.choose_action: Prospect.for_choose_action,
    stall.shield: Prospect.for_shield,
    stall.corrupt: Prospect.for_corrupt,
    stall.discard: Prospect.for_discard,
    town.choose_space: Prospect.for_choose_space,
    town.recruit: Prospect.for_recruit,
    town.activate: Prospect.for_activate,
    town.borrow: Prospect.for_borrow,
    modules.choose_lure: Prospect.for_choose_lure,
    harbour.choose_boat: Prospect.for_choose_boat,
    effects.own: Prospect.for_own,
}
