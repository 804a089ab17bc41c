"""Selling and sponsorship (C8 to C10, S6)."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from triadlib.core.tuples import minus
from triadlib.games.cove.rules import pieces
from triadlib.games.cove.rules.board import Board
from triadlib.games.cove.rules.draft import Draft, log_deed
from triadlib.games.cove.rules.holdings import draw_corruption
from triadlib.games.cove.rules.hooks import Piece
from triadlib.games.cove.rules.pieces import BUYER_OF, GREY, SIZE_OF, Names, heads, spoken
from triadlib.games.cove.rules.steps import Menu, step

CONTRABAND_VALUE = 12  # S6
REFUSED = {pieces.BAZAAR: "small", pieces.PLAZA: "large"}  # C8


def value_of(good: str, numbers: Mapping[str, Any]) -> int:
    return CONTRABAND_VALUE if good == pieces.CONTRABAND else numbers[spoken(good)]


def earnings(good: str, value: int, pier: Names, hooks: Iterable[Callable[..., int]]) -> int:
    """The value times the buyers. Both the game and `cove.sale_value` count with this."""
    buyers = heads(pier, BUYER_OF[good])
    for hook in hooks:
        buyers = hook(BUYER_OF[good], pier, buyers)
    return value * buyers


def offered(game: Board, good: str, pier: str) -> int:
    """What a good would earn on a pier now."""
    if REFUSED.get(pier) == SIZE_OF[good]:
        return 0
    box = game._box
    return earnings(good, value_of(good, box.numbers), game.at(pier), box.hooks[Piece.selling])


@step("choose_sale")
def choose_sale(game: Draft, seat: int, pier: str, has_sold: bool) -> Menu | None:
    goods = game.merchants[seat].goods
    wanted = tuple([good for good in goods if offered(game, good, pier)])
    if not wanted:
        return None
    if game.is_peddler(seat):  # C17: he sells all that he can
        game._then(sell(seat, pier, wanted, has_sold))
        return None
    menu = Menu(seat, f"choose what to sell at the {pier}", "C8")
    for good in dict.fromkeys(goods):
        steps = sell(seat, pier, (good,), has_sold), choose_sale(seat, pier, True)
        menu.offer(f"sell {good}", *steps, unless=good not in wanted and _unwanted(good, pier))
    if len(wanted) > 1:
        menu.offer("sell all", sell(seat, pier, wanted, has_sold))
    menu.offer("done", log_deed(seat, f"sells no more at the {pier}"))
    game._call(Piece._add_moves, menu, "sale", choose_sale(seat, pier, has_sold))
    return menu


def _unwanted(good: str, pier: str) -> str:
    if REFUSED.get(pier) == SIZE_OF[good]:
        return f"The {pier} buys no {SIZE_OF[good]} goods (C8)."
    if BUYER_OF[good] == GREY:
        return f"Only rogues buy contraband, and none at the {pier} does (S6)."
    return f"Nobody at the {pier} buys {BUYER_OF[good]} goods (C8)."


@step("sell")
def sell(game: Draft, seat: int, pier: str, goods: Names, has_sold: bool) -> None:
    merchant, gold = game.merchants[seat], sum(offered(game, good, pier) for good in goods)
    game._change(seat, gold=merchant.gold + gold, goods=minus(merchant.goods, *goods))
    game._tell(seat, "sells {} at the {} for {} gold", ", ".join(map(spoken, goods)), pier, gold)
    if pier == pieces.BLACK_MARKET and not has_sold:
        game._then(draw_corruption(seat))


@step("pay_sponsors")
def pay_sponsors(game: Draft) -> None:
    """C10."""
    for seat, merchant in enumerate(game.merchants):
        members = sum(heads(game.at(pieces.HALLS[colour])) for colour in merchant.shields)
        if gold := members * game._box.numbers["sponsorship rate"]:
            game._change(seat, gold=merchant.gold + gold)
            game._tell(seat, "earns {} gold from sponsorship", gold)
