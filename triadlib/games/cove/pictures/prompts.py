"""The strip across the board: what is asked, and the moves that have no place on the board."""

from triadlib.core.markup import Html, tag
from triadlib.core.words import listed
from triadlib.games.cove.pictures import guides, symbols, tips, wording
from triadlib.games.cove.pictures.clicks import Clicks
from triadlib.games.cove.pictures.symbols import clickable
from triadlib.games.cove.rules import (
    challenges,
    draft,
    holdings,
    market,
    modules,
    scoring,
    shops,
    town,
)
from triadlib.games.cove.rules.board import Board
from triadlib.games.cove.rules.pieces import GOODS, ROUNDS, spoken
from triadlib.games.cove.rules.steps import Menu, kind_of


def strip(game: Board, menu: Menu | None, click: Clicks) -> Html:
    visitors = [game._box.tables._townsfolk[name] for name in game._unplaced_cards]
    held = [symbols.figure(name, title=None) for name in game.at("hand")]
    spaces = [_action(game, action, click) for action in actions(game, click)]
    buttons = [
        clickable("div.action.short", label, **click(move, tip=tip))
        for move in click.left_over()
        for label, tip in [_button(game, move)]
    ]
    guide = guides.guide(game) if click.menu or not menu else ""
    when = f"Round {game.round} of {ROUNDS} · {game.phase}" if menu else "Game over"
    return tag(
        "div.strip",
        tag("div.prompt", tag("b", _prompt(game, menu)), tag("span.aside", when)),
        tag(
            "div.actions",
            [held, map(symbols.townsfolk, visitors), spaces, buttons],
            tag("div.guide", guide) if guide else None,
        ),
        _challenge(game, click),
    )


def tip_line(click: Clicks) -> Html:
    """Every tip, of which the page shows the one that is marked. Here none covers the prompt."""
    idle = tag("span.aside", "Point at anything on the board to read here what it does.")
    texts = [tag("div.tip", text, data_piece=piece) for text, piece in click.tips.items()]
    return tag("div.tips", idle, texts)


def actions(game: Board, click: Clicks) -> list[shops.Action]:
    """The spaces of the mover's shop, if one of them is to be chosen now."""
    acting = click.menu and kind_of(game._pending[-1]) is shops.choose_action
    return shops.actions_of(game, game._pending[-1][1]) if acting else []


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
        effect = tag("span.aside", "pick a card")
    price = [tag("span", "−", good) for good in map(symbols.good, shops.price_of(action.price))]
    signs = tag("div", hours, price, effect)
    tip = tips.action(game, game._pending[-1][1], action)
    return clickable("div.action", tag("b", action.name), signs, **click(action.name, tip=tip))


def _button(game: Board, move: str) -> tuple[object, str]:
    """A button's words, with what the move costs or brings, and its tip."""
    box, asked = game._box, kind_of(game._pending[-1])
    _, seat, *about = game._pending[-1]
    verb, last = move.split()[0], move.split()[-1]
    if asked is draft.ask_merchant:
        effect = dict(about[1])[move]
        tip = f"{wording.effect(effect, box.own_verbs).capitalize()}."
        return [move, symbols.effect(effect, box.own_verbs)], tip
    if asked is holdings.gain_good:
        value = symbols.coin(market.value_of(last, box.numbers))
        return [symbols.good(last), spoken(last), value], tips.good(game, last)
    if asked is market.choose_sale and verb == "sell":
        goods = [last] if last in GOODS else game.merchants[seat].goods
        gold = symbols.coin(sum(market.offered(game, good, about[0]) for good in goods))
        if last in GOODS:
            return ["sell", symbols.good(last), gold], tips.good(game, last)
        return ["sell all", gold], "Sell every good that earns something here."
    if asked in (town.choose_space, town.choose_staff_ability) and last.isdigit():
        ability = symbols.effect(box.staff[seat][int(last) - 1], box.own_verbs)
        return [move, ability], tips.space(game, seat, int(last) - 1)
    if asked is modules.choose_festival_cost:
        row = box.tables._festival[last]
        signs = symbols.cost(row.price, row.gold), symbols.effect(row.effect)
        return [move, signs], f"{wording.festival_cost(row).capitalize()}."
    if verb in ("discard", "pay") and last in box.tables._corruption:
        card = tag("span.vice", symbols.corruption_card(box.tables._corruption[last]))
        return [move.removesuffix(last), card], tips.corruption_card(game, last)
    return move, tips.challenge(game) if move == "meet challenge" else ""


def _challenge(game: Board, click: Clicks) -> Html | None:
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
        **click(tip=tips.challenge(game)),
    )
