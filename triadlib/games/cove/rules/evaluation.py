"""The evaluation function behind `estimate`: a guess at who will win. Nothing here is a rule.

It compares the gold that each merchant may expect to end with. Steps that are still pending
count too, or a search would see what an action costs and not what it brings.
"""

from collections.abc import Callable
from functools import lru_cache

from triadlib.core.numbers import softmax
from triadlib.core.tuples import plus
from triadlib.games.cove.rules import challenges, effects, harbour, holdings, market, modules, town
from triadlib.games.cove.rules.board import MARKET, SCORING, Board
from triadlib.games.cove.rules.clock import spend_hours
from triadlib.games.cove.rules.draft import do_effect
from triadlib.games.cove.rules.forecast import HarbourForecast, harbour_forecast
from triadlib.games.cove.rules.pieces import (
    BLACK_MARKET,
    BUYER_OF,
    COLOUR_OF,
    CORRUPTION,
    HEADS,
    PIERS,
    ROUNDS,
    Names,
)
from triadlib.games.cove.rules.shops import choose_action
from triadlib.games.cove.rules.steps import Charge, Step, StepKind, kind_of

HOUR = 7.0  # gold that an hour of work brings
DAY = 10  # hours of work
STAFF = 2.0  # gold that a filled staff space brings in each round to come
IN_GOLD = ("lead", "gold")  # those of a scenario's goals that are measured so
SHORTFALL = 25.0  # gold that it is worth to come one nearer to a scenario's other goals
# Of the softmax: the lead in gold that makes one about 2.7 times as likely to win as a rival.
FIRST_TEMPERATURE, LAST_TEMPERATURE = 30.0, 8.0


def win_chances(state: Board) -> tuple[float, ...]:
    forecast = harbour_forecast(state.round, state.phase, state.boats, state._box, state._figures)
    gold = [MerchantForecast(state, seat, forecast).total() for seat in range(len(state.merchants))]
    left = (ROUNDS - state.round + (state.phase not in (MARKET, SCORING))) / ROUNDS
    temperature = LAST_TEMPERATURE + left * (FIRST_TEMPERATURE - LAST_TEMPERATURE)
    if scenario := state._box.scenario:
        in_gold = [g.margin(state, gold) for g in scenario.goal if g.measure in IN_GOLD]
        short = [g.margin(state, gold) for g in scenario.goal if g.measure not in IN_GOLD]
        gold = [min(in_gold, default=0) + SHORTFALL * sum(min(0, each) for each in short), 0]
    return softmax(gold, temperature)[: len(state._box.players)]


@lru_cache(maxsize=5000)
def _lacking(price: Names, goods: Names) -> int:
    return len(holdings.bill(Charge(price, False, ""), goods).missing())


class MerchantForecast:
    """The gold that one merchant may expect to end with."""

    def __init__(self, game: Board, seat: int, forecast: HarbourForecast) -> None:
        self.game, self.seat, self.forecast = game, seat, forecast
        self.merchant, self.tables = game.merchants[seat], game._box.tables
        self.later = ROUNDS - game.round
        self.trading = game.phase in (MARKET, SCORING)
        self.hours = 0 if self.trading else max(0, game.market - self.merchant.hour)
        solo = seat == challenges.SOLO
        self.progress = challenges.progress(game) if solo else challenges.Progress()
        self.pending = [step for step in game._pending if step[1:2] == (seat,)]

    def total(self) -> float:
        merchant, forecast = self.merchant, self.forecast
        gold = merchant.gold + self.goods() + HOUR * (self.hours + DAY * self.later)
        gold += sum([forecast.shields[colour] for colour in merchant.shields])
        gold += sum([self.staff_card(card) for card in merchant.staff if card])
        gold += sum([self.icons(self.tables._corruption[c].icons) for c in merchant.corruption])
        gold += (2 * len(self.progress.deck) + self.progress.set_aside) * forecast.icons[CORRUPTION]
        return gold + self.readiness(merchant.goods) + self.steps(self.pending[::-1])

    def readiness(self, goods: Names) -> float:
        """The part of the active challenge's reward that these goods have brought near."""
        progress = self.progress
        card = self.tables._challenges.get(progress.deck[0]) if progress.deck else None
        if not card or not card.goods or progress.hours >= challenges.LAST_PAID:
            return 0.0
        reward = card.gold[-2] - 2 * self.forecast.icons[CORRUPTION]
        reward += SHORTFALL * bool(self.game._box.scenario) - HOUR * len(card.goods) * card.spends
        return 0.6 * max(0.0, reward) * (1 - _lacking(card.goods, goods) / len(card.goods))

    def goods(self) -> float:
        """Each goes where it earns most. The Black Market must be worth its corruption card."""
        goods, forecast = self.merchant.goods, self.forecast
        if not goods:
            return 0.0
        sales = {s[2]: s[3] for s in self.pending if kind_of(s) is market.choose_sale}
        piers = sales if self.trading else dict.fromkeys(PIERS, False)
        fair = [forecast.prices[pier] for pier in piers if pier != BLACK_MARKET]
        elsewhere = [max([forecast.kept[good], *[price[good] for price in fair]]) for good in goods]
        worth = sum(elsewhere)
        if BLACK_MARKET in piers:
            best = sum(map(max, elsewhere, map(forecast.prices[BLACK_MARKET].__getitem__, goods)))
            worth = max(worth, best + (0 if piers[BLACK_MARKET] else forecast.new_card))
        return 0.99 * worth  # so that a sale now beats the same sale later

    def icons(self, icons: Names) -> float:
        return sum([self.forecast.icons[icon] for icon in icons])

    def staff_card(self, card: str) -> float:
        rounds = self.later + self.hours / DAY
        return self.icons(self.tables._townsfolk[card].icons) + STAFF * rounds

    def steps(self, steps: list[Step]) -> float:
        return sum([worth(self, *s[2:]) for s in steps if (worth := _WORTHS.get(kind_of(s)))])

    def hours_spent(self, hours: int) -> float:
        return -HOUR * min(hours, self.hours)

    def new_good(self, kind: str) -> float:
        goods = [good for good in holdings.gainable(kind) if self.game._supply(self.seat, good)]
        held = self.merchant.goods
        worths = [self.forecast.best[good] + self.readiness(plus(held, good)) for good in goods]
        return max(worths) - self.readiness(held) if worths else 0.0

    def next_action(self) -> float:
        """To meet a challenge takes no time: the action, worth more than its hours, is to come."""
        return 2 * HOUR * self.progress.tried

    def new_shield(self, colour: str) -> float:
        return self.forecast.shields[colour] if colour else max(self.forecast.shields.values())

    def best_discard(self) -> float:
        cards = [self.icons(self.tables._corruption[c].icons) for c in self.merchant.corruption]
        return -min(cards, default=0.0)

    def best_space(self, card: str) -> float:
        replaced = min([self.staff_card(each) if each else 0 for each in self.merchant.staff])
        return self.staff_card(card) - replaced

    def best_recruit(self) -> float:
        worths = [
            self.best_space(card)
            + self.ability(self.tables._townsfolk[card].ability)
            + self.hours_spent(cost.hours)
            + cost.corruption * self.forecast.new_card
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

    def staff_abilities(self) -> float:
        spaces = zip(self.abilities(), self.merchant.staff, strict=True)
        return sum([worth for worth, card in spaces if card])

    def chosen_abilities(self, several: bool, used: tuple[int, ...]) -> float:
        worths = [max(0.0, w) for space, w in enumerate(self.abilities()) if space not in used]
        return sum(worths) if several else max(worths)

    def festival_cost(self, _: str) -> float:
        costs = self.tables._festival.values()
        return max(self.ability(x.effect) - x.gold - HOUR * len(x.price) for x in costs)

    def choice_of_boat(self, figure: str) -> float:
        """To choose a guest's boat is worth about one more buyer for one's goods."""
        goods = [good for good in self.merchant.goods if BUYER_OF[good] == COLOUR_OF[figure]]
        return 0.5 * HEADS[figure] * sum(market.value_of(g, self.game._box.numbers) for g in goods)


# What a pending step is worth, from its arguments after the seat. Any other is worth nothing.
_WORTHS: dict[StepKind[...], Callable[..., float]] = {
    do_effect: lambda own, effect: own.steps(own.game._box.steps_of(own.seat, effect)),
    holdings.add_gold: lambda own, gold: gold,
    spend_hours: MerchantForecast.hours_spent,
    holdings.gain_good: MerchantForecast.new_good,
    choose_action: MerchantForecast.next_action,
    holdings.gain_shield: MerchantForecast.new_shield,
    holdings.draw_corruption: lambda own: own.forecast.new_card,
    holdings.choose_discard: MerchantForecast.best_discard,
    town.choose_space: MerchantForecast.best_space,
    town.recruit: MerchantForecast.best_recruit,
    town.activate_staff: MerchantForecast.staff_abilities,
    town.choose_staff_ability: MerchantForecast.chosen_abilities,
    modules.choose_festival_cost: MerchantForecast.festival_cost,
    harbour.choose_boat: MerchantForecast.choice_of_boat,
    effects.do_own_verb: lambda *_: HOUR,  # we cannot see into it, and take it for an hour's work
}
