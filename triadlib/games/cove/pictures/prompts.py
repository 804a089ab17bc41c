"""The strip across the board: what is asked, and the moves that have no place on the board."""

from __future__ import annotations

from typing import TYPE_CHECKING

from triadlib.core.markup import Html, tag
from triadlib.core.state import mover_name
from triadlib.core.words import listed
from triadlib.games.cove.pictures import faces
from triadlib.games.cove.pictures.clicks import Clicks
from triadlib.games.cove.pictures.faces import clickable
from triadlib.games.cove.rules import challenges, market, scoring, shops
from triadlib.games.cove.rules.pieces import GOODS, ROUNDS, spoken

if TYPE_CHECKING:
    from triadlib.games.cove.state import Cove


def strip(state: Cove, click: Clicks) -> Html:
    visitors = [state._box.tables._townsfolk[name] for name in state._visitors]
    held = [*map(faces.figure, state.at("hand")), *map(faces.townsfolk, visitors)]
    choosing = click.menu and state._pending[-1][0] == "choose_action"
    spaces = shops.actions_of(state, state.to_move) if choosing else []
    actions = [_action(state, space, click) for space in spaces]
    buttons = [
        clickable("div.action.short", _label(state, m), **click(m)) for m in click.left_over()
    ]
    when = "Game over" if state.is_over else f"Round {state.round} of {ROUNDS} · {state.phase}"
    return tag(
        "div.strip",
        tag("div.prompt", tag("b", _prompt(state)), tag("span.aside", when)),
        tag("div.actions", held, actions, buttons),
        _challenge(state),
    )


def _prompt(state: Cove) -> str:
    if state._menu:
        return f"{mover_name(state)}: {state._menu.task} ({state._menu.rule})."
    if state._box.scenario:
        return f"The scenario is {'won' if state.payoffs()[0] else 'lost'}."
    winners = [n for n, won in zip(state._box.names, scoring.shares(state), strict=True) if won]
    return f"{listed(winners)} {'share the win' if winners[1:] else 'wins'}."


def _action(state: Cove, action: shops.Action, click: Clicks) -> Html:
    hours = tag("span.hours", f"{action.hours} h") if action.hours else None
    effect = faces.effect(action.effect, state._box.own_verbs)
    if action.effect == "recruit":
        effect = tag("span.aside", "see the square")
    price = [tag("span", "−", good) for good in map(faces.good, shops.price_of(action.price))]
    signs = tag("div", hours, price, effect)
    return clickable("div.action", tag("b", action.name), signs, **click(action.name))


def _label(state: Cove, move: str) -> object:
    """A button's words, with what the move costs or brings."""
    box, (asked, *about) = state._box, state._pending[-1]
    verb, last = move.split()[0], move.split()[-1]
    if asked == "gain":
        return [faces.good(last), spoken(last), faces.coin(market.value_of(last, box.numbers))]
    if asked == "choose_sale" and verb == "sell":
        goods = [last] if last in GOODS else state.merchants[state.to_move].goods
        gold = sum(market.offered(state, good, about[1]) for good in goods)
        return ["sell", faces.good(last) if last in GOODS else " all", faces.coin(gold)]
    if asked in ("choose_space", "borrow") and last.isdigit():
        return [move, faces.effect(box.staff[state.to_move][int(last) - 1], box.own_verbs)]
    if asked == "choose_lure":
        lure = box.tables._festival[last]
        return [move, faces.cost(lure.price, lure.gold), faces.effect(lure.effect)]
    if verb in ("discard", "pay") and last in box.tables._corruption:
        return [move, tag("span.vice", faces.vice(box.tables._corruption[last]))]
    return move


def _challenge(state: Cove) -> Html | None:
    now = challenges.progress(state)
    if not now.seen:
        return None
    count = f"{now.met} met, {now.set_aside} set aside, {len(now.deck)} left."
    card = state._box.tables._challenges.get(now.deck[0]) if now.deck else None
    if not card:
        return tag("p", tag("b", "★ Challenges: "), count)
    late = "set aside" if now.hours == challenges.SET_ASIDE else "too late"
    return tag(
        "p",
        tag("b", f"★ {spoken(card.id).capitalize()}: "),
        ["give up " if card.spends else "have ", faces.cost(card.goods)],
        f" · now, after {now.hours} h: ",
        faces.coin(card.gold[now.hours]) if now.hours <= challenges.LAST_PAID else late,
        f" · {count}",
        title=f"Gold after 0 to 6 hours: {', '.join(map(str, card.gold))}",
    )
