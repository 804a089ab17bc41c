"""What a merchant gains and gives up: gold, goods, shields and corruption cards."""

from functools import lru_cache

from triadlib.core.tuples import minus, plus
from triadlib.games.cove.rules.board import Board
from triadlib.games.cove.rules.draft import Draft
from triadlib.games.cove.rules.pieces import COLOURS, CONTRABAND, KINDS, Names, spoken
from triadlib.games.cove.rules.steps import Charge, Menu, Step, step
from triadlib.payments import ANY, Bill, Source, Substitution
from triadlib.payments.bill import move_text


@step("earn")
def add_gold(game: Draft, seat: int, gold: int) -> None:
    if gold:
        game._change(seat, gold=game.merchants[seat].gold + gold)
        game._tell(seat, "{} {} gold", "gains" if gold > 0 else "pays", abs(gold))


def gainable(kind: str) -> list[str]:
    """S6: contraband is gained only where it is named."""
    return [good for good in KINDS[kind] if good != CONTRABAND or kind == CONTRABAND]


@step("gain")
def gain_good(game: Draft, seat: int, kind: str) -> Menu | None:
    goods = gainable(kind)
    if not any(game._supply(seat, good) for good in goods):
        game._tell(seat, "has no {} good left in the supply", spoken(kind))
    elif len(goods) == 1:
        game._then(add_good(seat, kind))
    else:
        menu = Menu(seat, f"choose {'a' if kind == ANY else 'a ' + kind} good", "C8")
        for good in goods:
            gone = not game._supply(seat, good) and "Your supply has no more of that good (C8)."
            menu.offer(f"gain {good}", add_good(seat, good), unless=gone)
        return menu
    return None


@step("shelve")
def add_good(game: Draft, seat: int, good: str) -> None:
    game._change(seat, goods=plus(game.merchants[seat].goods, good))
    game._tell(seat, "gains a {} good", spoken(good))


@step("shield")
def gain_shield(game: Draft, seat: int, colour: str) -> Menu | None:
    """C10. Without a colour, the merchant chooses one."""
    if colour:
        game._change(seat, shields=plus(game.merchants[seat].shields, colour))
        game._tell(seat, "sponsors the {} hall", colour)
        return None
    menu = Menu(seat, "choose a hall to sponsor", "C10")
    for each in COLOURS:
        menu.offer(f"shield {each} hall", gain_shield(seat, each))
    return menu


@step("corrupt")
def draw_corruption(game: Draft, seat: int) -> Menu:
    """C13. If every card is held, nothing is drawn."""
    task, deck = f"deal {game._box.names[seat]} a corruption card", game._corruption_deck()
    return Menu.draw(task, "C13", "deal", deck, lambda card: add_corruption(seat, card))


@step("hold")
def add_corruption(game: Draft, seat: int, card: str) -> None:
    game._change(seat, corruption=plus(game.merchants[seat].corruption, card))
    game._tell(seat, "draws a corruption card{}", game._secret(seat, card))


@step("discard")
def choose_discard(game: Draft, seat: int) -> Menu:
    # Asked even if all the cards are alike: not to ask would tell the others so.
    menu = Menu(seat, "discard a corruption card", "C12")
    for card in dict.fromkeys(game.merchants[seat].corruption):
        menu.offer(f"discard {card}", return_corruption(seat, card))
    return menu


@step("shed")
def return_corruption(game: Draft, seat: int, card: str) -> None:
    """Our ruling: the card is shuffled back into the deck, face down."""
    game._change(seat, corruption=minus(game.merchants[seat].corruption, card))
    game._tell(seat, "discards a corruption card{}", game._secret(seat, card))


@step("spend")
def spend_goods(game: Draft, seat: int, goods: Names) -> None:
    if goods:
        game._change(seat, goods=minus(game.merchants[seat].goods, *goods))
        game._tell(seat, "gives up {}", " and ".join(map(spoken, goods)))


def charge(
    game: Board, menu: Menu, action: str, cost: Charge, gold: int, first: Step, *steps: Step
) -> None:
    """Offer an action once for each way to pay for it. The payment follows its `first` step."""
    seat, merchant = menu.seat, game.merchants[menu.seat]
    if gold and merchant.gold < gold:
        reason = f"That costs {gold} gold, and you have {merchant.gold} ({cost.rule})."
        return menu.offer(action, unless=reason)
    if cost.price:
        menu.charges[action] = cost
    for way in ways(cost, merchant.goods):
        payment = spend_goods(seat, way), add_gold(seat, -gold)
        menu.offer(move_text(action, way), first, *payment, *steps)


def bill(cost: Charge, goods: Names) -> Bill:
    """Each good is a source, and stands in for the size or the colour that the price names."""
    fits = [
        Substitution(f"{good} is {kind}", good, kind)
        for kind in dict.fromkeys(cost.price)
        for good in KINDS[kind]
        if kind not in (ANY, good)
    ]
    return Bill(cost.price, [*(Source(good, [good], spent=cost.spent) for good in goods), *fits])


@lru_cache(maxsize=20_000)  # a search asks about the same goods again and again
def ways(cost: Charge, goods: Names) -> list[Names]:
    return [way.spent for way in bill(cost, goods).ways()] if cost.price else [()]
