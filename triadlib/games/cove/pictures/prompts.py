"""The strip across the board: what is asked, and the moves that have no place on the board."""

from triadlib.core.markup import Html, tag
from triadlib.core.words import listed
from triadlib.games.cove.pictures import symbols
from triadlib.games.cove.pictures.clicks import Clicks
from triadlib.games.cove.pictures.symbols import clickable
from triadlib.games.cove.rules import challenges, holdings, market, modules, scoring, shops, town
from triadlib.games.cove.rules.board import Board
from triadlib.games.cove.rules.pieces import GOODS, ROUNDS, spoken
from triadlib.games.cove.rules.steps import Menu, kind_of


def strip(game: Board, menu: Menu | None, click: Clicks) -> Html:
    visitors = [game._box.tables._townsfolk[name] for name in game._unplaced_cards]
    held = [*map(symbols.figure, game.at("hand")), *map(symbols.townsfolk, visitors)]
    acting = click.menu and kind_of(game._pending[-1]) is shops.choose_action
    spaces = shops.actions_of(game, game._pending[-1][1]) if acting else []
    actions = [_action(game, space, click) for space in spaces]
    buttons = [
        clickable("div.action.short", _label(game, m), **click(m)) for m in click.left_over()
    ]
    when = f"Round {game.round} of {ROUNDS} · {game.phase}" if menu else "Game over"
    return tag(
        "div.strip",
        tag("div.prompt", tag("b", _prompt(game, menu)), tag("span.aside", when)),
        tag("div.actions", held, actions, buttons),
        _challenge(game),
    )


def _prompt(game: Board, menu: Menu | None) -> str:
    if menu:
        return f"{game._name(menu.seat)}: {menu.task} ({menu.rule})."
    if game._box.scenario:
        return f"The scenario is {'won' if scoring.payoffs(game)[0] else 'lost'}."
    winners = [n for n, won in zip(game._box.names, scoring.shares(game), strict=True) if won]
    return f"{listed(winners)} {'share the win' if winners[1:] else 'wins'}."


def _action(game: Board, action: shops.Action, click: Clicks) -> Html:
    hours = tag("span.hours", f"{action.hours} h") if action.hours else None
    effect = symbols.effect(action.effect, game._box.own_verbs)
    if action.effect == "recruit":
        effect = tag("span.aside", "see the square")
    price = [tag("span", "−", good) for good in map(symbols.good, shops.price_of(action.price))]
    signs = tag("div", hours, price, effect)
    return clickable("div.action", tag("b", action.name), signs, **click(action.name))


def _label(game: Board, move: str) -> object:
    """A button's words, with what the move costs or brings."""
    box, asked = game._box, kind_of(game._pending[-1])
    _, seat, *about = game._pending[-1]
    verb, last = move.split()[0], move.split()[-1]
    if asked is holdings.gain_good:
        return [symbols.good(last), spoken(last), symbols.coin(market.value_of(last, box.numbers))]
    if asked is market.choose_sale and verb == "sell":
        goods = [last] if last in GOODS else game.merchants[seat].goods
        gold = sum(market.offered(game, good, about[0]) for good in goods)
        return ["sell", symbols.good(last) if last in GOODS else " all", symbols.coin(gold)]
    if asked in (town.choose_space, town.choose_staff_ability) and last.isdigit():
        return [move, symbols.effect(box.staff[seat][int(last) - 1], box.own_verbs)]
    if asked is modules.choose_festival_cost:
        row = box.tables._festival[last]
        return [move, symbols.cost(row.price, row.gold), symbols.effect(row.effect)]
    if verb in ("discard", "pay") and last in box.tables._corruption:
        return [move, tag("span.vice", symbols.corruption_card(box.tables._corruption[last]))]
    return move


def _challenge(game: Board) -> Html | None:
    now = challenges.progress(game)
    if not now.seen:
        return None
    count = f"{now.met} met, {now.set_aside} set aside, {len(now.deck)} left."
    card = game._box.tables._challenges.get(now.deck[0]) if now.deck else None
    if not card:
        return tag("p", tag("b", "★ Challenges: "), count)
    late = "set aside" if now.hours == challenges.SET_ASIDE else "too late"
    return tag(
        "p",
        tag("b", f"★ {spoken(card.id).capitalize()}: "),
        ["give up " if card.spends else "have ", symbols.cost(card.goods)],
        f" · now, after {now.hours} h: ",
        symbols.coin(card.gold[now.hours]) if now.hours <= challenges.LAST_PAID else late,
        f" · {count}",
        title=f"Gold after 0 to 6 hours: {', '.join(map(str, card.gold))}",
    )
