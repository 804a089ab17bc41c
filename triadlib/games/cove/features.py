"""A position as numbers, for the network in `guide.py`. Nothing here is a rule.

They start from the forecast behind `estimate`, and say what it is made of and what it leaves out.
After any change here, the weights must be fitted again.
"""

from collections.abc import Callable
from functools import lru_cache
from math import inf
from typing import Any

from triadlib.core.tuples import plus, replaced
from triadlib.games.cove.rules import harbour, holdings, market, scoring, town
from triadlib.games.cove.rules.board import MARKET, SCORING, Board
from triadlib.games.cove.rules.box import Box
from triadlib.games.cove.rules.clock import spend_hours
from triadlib.games.cove.rules.draft import do_effect
from triadlib.games.cove.rules.evaluation import MerchantForecast
from triadlib.games.cove.rules.forecast import HarbourForecast
from triadlib.games.cove.rules.hooks import Piece
from triadlib.games.cove.rules.pieces import (
    BLACK_MARKET,
    COLOURS,
    CONTRABAND,
    CORRUPTION,
    GOODS,
    GREY,
    KINDS,
    PIERS,
    ROUNDS,
    SIZE_OF,
    SIZES,
    Names,
)
from triadlib.games.cove.rules.steps import Step, StepKind, kind_of

# The network knows these by name. Of any other, such as a user's own, it knows only the forecast.
ACTIONS = ("make small", "make large", "make two", "sponsor", "recruit", "activate staff")
ROGUES = ("pirates", "kraken", "ghost-sailors", "charlatans", "doppelgangers", "warlocks")
PACKS = ("locals", "mercenaries", "sailors", "officials", "artisans", "underworld", "legends")
COMMON = ("red", "green")  # C2: the bag holds more of these
PRIZES = ("halls of plenty", "lair of infamy")
_SEATING = (harbour.load_adventurer, harbour.draw_from_bag, harbour.choose_boat)


class HarbourOutlook(HarbourForecast):
    def __init__(self, game: Board) -> None:
        super().__init__(game)
        self.sure = {good: max([market.offered(game, good, p) for p in PIERS]) for good in GOODS}
        self.fair = {
            good: max([self.prices[pier][good] for pier in PIERS if pier != BLACK_MARKET])
            for good in GOODS
        }
        self.dearest = {k: sorted(KINDS[k], key=lambda good: -self.best[good]) for k in SIZES}
        berths, draws = 0, 0  # until the day is cut short (C7)
        for side in ("left", "right"):
            free = len(harbour.free_berths(game, side))
            seats = sorted([game._free_seats(boat) for boat in game._at_sea() if boat.side == side])
            berths, draws = berths + free, draws + sum(seats[:free])
        self.features = [
            *[game.round == number + 1 for number in range(ROUNDS)],
            *(game.phase in (MARKET, SCORING), berths, draws, not berths),
            *(self.new_card, self.icons[CORRUPTION], self.stranded[GREY]),
            *(max(self.shields.values()), sum(self.shields.values())),
            *_box_features(game._box),
        ]


@lru_cache(maxsize=2000)  # many states differ only in what the merchants have
def harbour_outlook(round: int, phase: str, boats: Any, box: Box, figures: Any) -> HarbourOutlook:
    return HarbourOutlook(Board(round=round, phase=phase, boats=boats, _box=box, _figures=figures))


@lru_cache(maxsize=50)
def _box_features(box: Box) -> list[float]:
    return [
        *(len(box.players) == 1, len(box.names) - 2, box.numbers["sponsorship rate"]),
        *[box.rogue.name == name for name in ROGUES],
        *[name in box.contents.packs for name in PACKS],
    ]


@lru_cache(maxsize=2000)
def _steps_of(box: Box, seat: int, effect: str) -> list[Step]:
    return box.steps_of(seat, effect)


class MerchantOutlook(MerchantForecast):
    """A merchant as they will be once the plain choices of this turn are made.

    An action then looks the same before those choices and after, whatever the network makes of it.
    """

    forecast: HarbourOutlook

    def __init__(self, game: Board, seat: int, forecast: HarbourOutlook) -> None:
        super().__init__(game, seat, forecast)
        self.seatings = 0
        steps, self.pending = self.pending[::-1], []
        self.foresee(steps)

    def foresee(self, steps: list[Step]) -> None:
        for step in steps:
            self.seatings += kind_of(step) in _SEATING
            if follow := _FORESEEN.get(kind_of(step)):
                follow(self, *step[2:])
            else:
                self.pending.insert(0, step)

    def do(self, effect: str) -> None:
        self.foresee(_steps_of(self.game._box, self.seat, effect))

    def activate(self) -> None:
        for effect, card in zip(self.game._box.staff[self.seat], self.merchant.staff, strict=True):
            if card:
                self.do(effect)

    def spend(self, hours: int) -> None:
        was = self.merchant.hour
        self.seatings += sum([was < mark <= was + hours for mark in self.game._box.marks])
        self.merchant, self.hours = (
            self.merchant._replace(hour=was + hours),
            max(0, self.hours - hours),
        )

    def supply(self, good: str) -> int:
        foreseen = self.merchant.goods.count(good) - self.game.merchants[self.seat].goods.count(
            good
        )
        return self.game._supply(self.seat, good) - foreseen

    def gain(self, kind: str) -> None:
        held, best = self.merchant.goods, self.forecast.best
        if goods := [good for good in holdings.gainable(kind) if self.supply(good)]:
            if self.progress.deck:
                best = {good: best[good] + self.readiness(plus(held, good)) for good in goods}
            self.merchant = self.merchant._replace(
                goods=plus(held, max(goods, key=best.__getitem__))
            )

    def sponsor(self, colour: str) -> None:
        colour = colour or max(COLOURS, key=self.forecast.shields.__getitem__)
        self.merchant = self.merchant._replace(shields=(*self.merchant.shields, colour))

    def assign(self, card: str) -> None:
        staff = self.merchant.staff
        space = staff.index(min(staff, key=lambda each: self.staff_card(each) if each else -inf))
        self.merchant = self.merchant._replace(staff=replaced(staff, space, card))

    def discard(self) -> None:
        cards = sorted(self.merchant.corruption, key=self.corruption_card)
        self.merchant = self.merchant._replace(corruption=tuple(cards[1:]))

    def corruption_card(self, card: str) -> float:
        return self.icons(self.tables._corruption[card].icons)

    def next_goods(self, size: str) -> list[float]:
        """What the first and the third good of this size that are yet to be made may fetch."""
        worths: list[float] = []
        most, held = self.game._box.numbers[f"{size} supply"], self.merchant.goods
        for good in self.forecast.dearest[size]:
            worths += [self.forecast.best[good]] * min(3, most - held.count(good))
            if len(worths) >= 3:
                break
        return [*worths, 0.0, 0.0, 0.0][0:3:2]

    def features(self) -> list[float]:
        merchant, hours, marks = self.merchant, self.hours, self.game._box.marks
        kinds = [kind_of(step) for step in self.pending]
        ahead = [mark - merchant.hour for mark in marks if mark > merchant.hour]
        return [
            *(hours, hours > 0, hours > 1, hours > 2, merchant.hour, min(ahead, default=0)),
            *(self.seatings, harbour.choose_boat in kinds, town.recruit in kinds),
            *(town.choose_staff_ability in kinds, kinds.count(holdings.draw_corruption)),
            *[merchant.last_action == name for name in ACTIONS],
            *self.next_goods("small"),
            *self.next_goods("large"),
            *self.of_goods(merchant.goods),
            *self.of_colours(merchant.shields, self.forecast.shields),
            *self.of_cards(),
            *(self.game.is_peddler(self.seat), len(self.progress.deck), self.progress.hours),
        ]

    def of_goods(self, goods: Names) -> list[float]:
        forecast, sizes = self.forecast, [SIZE_OF[good] for good in goods]
        worths = [forecast.best[good] for good in goods]
        return [
            *(self.goods(), min(worths, default=0), bool(goods), len(set(goods))),
            *[sum([each[good] for good in goods]) for each in (forecast.sure, forecast.fair)],
            sum([forecast.prices[BLACK_MARKET][good] for good in goods]),
            sum([forecast.kept[good] for good in goods]),
            sum([forecast.kept[g] for g in goods if forecast.kept[g] == forecast.best[g]]),
            *map(sizes.count, (*SIZES, CONTRABAND)),
        ]

    def of_colours(self, colours: Names, worths: dict[str, float]) -> list[float]:
        """Of shields, or of faction icons."""
        return [
            *(len(colours), sum(map(colours.count, COMMON)), max(map(colours.count, COLOURS))),
            sum([worths[colour] for colour in colours]),
            sum([self.forecast.stranded[colour] for colour in colours]),
        ]

    def of_cards(self) -> list[float]:
        staff, held = self.merchant.staff, self.merchant.corruption
        icons = [icon for card in staff if card for icon in self.tables._townsfolk[card].icons]
        icons += [icon for card in held for icon in self.tables._corruption[card].icons]
        factions = tuple([icon for icon in icons if icon != CORRUPTION])
        return [
            *map(bool, staff),
            *self.of_colours(factions, self.forecast.icons),
            *(len(held), bool(held), len(icons) - len(factions)),
        ]


# What a pending step will do, from its arguments after the seat. The forecast values any other.
_FORESEEN: dict[StepKind[...], Callable[..., None]] = {
    do_effect: MerchantOutlook.do,
    town.activate_staff: MerchantOutlook.activate,
    spend_hours: MerchantOutlook.spend,
    holdings.gain_good: MerchantOutlook.gain,
    holdings.gain_shield: MerchantOutlook.sponsor,
    town.choose_space: MerchantOutlook.assign,
    holdings.choose_discard: MerchantOutlook.discard,
}


def outlooks(game: Board) -> list[MerchantOutlook]:
    forecast = harbour_outlook(game.round, game.phase, game.boats, game._box, game._figures)
    return [MerchantOutlook(game, seat, forecast) for seat in range(len(game.merchants))]


def prizes(game: Board) -> list[int]:
    """What the modules that reward the most icons would give each merchant now (S10, S11)."""
    if not game._box.hooks[Piece._score]:
        return [0] * len(game.merchants)
    return [sum(line.get(name, 0) for name in PRIZES) for line in scoring.pad_of(game).lines]


def rows(game: Board, merchants: list[MerchantOutlook], prize: list[int]) -> list[list[float]]:
    """For each merchant: their own features, and then those of the table."""
    forecast, townsfolk = merchants[0].forecast, game._box.tables._townsfolk
    on_offer = [merchants[0].icons(townsfolk[card].icons) for card in game.square if card]
    table = [game.market, max(on_offer, default=0), *forecast.features]
    # C4: of those who are furthest back, the last to arrive goes first.
    moved = [own.seat for own in merchants if own.merchant.hour > game.merchants[own.seat].hour]
    first = min([*moved, *game._marker_order], key=lambda seat: merchants[seat].merchant.hour)
    return [[own.seat == first, prize[own.seat], *own.features(), *table] for own in merchants]
