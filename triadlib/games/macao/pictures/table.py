"""The table as the players see it: the stacks, the businesses and each triad."""

import json
from collections.abc import Callable
from itertools import groupby
from pathlib import Path
from typing import Any, TypeAlias

from triadlib.core.markup import Html, stylesheet, tag
from triadlib.core.state import CHANCE
from triadlib.core.words import counted, listed
from triadlib.games.macao.pictures import faces
from triadlib.games.macao.rules.box import blue_places
from triadlib.games.macao.rules.cards import UNSEEN, Cards
from triadlib.games.macao.rules.choices import legal_moves
from triadlib.games.macao.rules.notation import parsed
from triadlib.games.macao.rules.position import Position
from triadlib.games.macao.rules.refusals import AWAITED
from triadlib.games.macao.rules.scoring import is_last_round, score, winners
from triadlib.payments.bill import ways_to

# Given a card's group ("stack", "centre", "blue", …), the stack or seat, and its id ("" for an
# empty stack): the attributes that say what a click on it does.
Clicks: TypeAlias = Callable[[str, int, str], dict[str, Any]]

STANDIN = "Stand-in deck: these cards are our own, not those of the published game."


def draw(position: Position, clicks: Clicks | None = None, prompt: str | None = None) -> Html:
    deck, clicks = position.box.deck, clicks or _playing(position)
    businesses = [faces.card(deck, c, "green", clicks("centre", 0, c)) for c in position.centre]
    return frame(
        tag(f"div.strip.{'must' * bool(position.pending)}", prompt or _prompt(position)),
        tag(
            "div.legend",
            faces.legend(deck),
            tag("span.aside", STANDIN) if deck._is_standin else None,
        ),
        tag(
            "div.market",
            tag("div.cards", (_stack(position, n, clicks) for n in range(len(position.stacks)))),
            tag("div.cards.centre", businesses or tag("span.aside", "No businesses are left.")),
        ),
        (_triad(position, seat, clicks) for seat in range(len(position.triads))),
    )


def frame(*content: object) -> Html:
    styles = [stylesheet(Path(__file__).with_name(name)) for name in ("table.css", "art.css")]
    return tag("div.tl-macao", styles, tag("div.felt", content))


def _playing(position: Position) -> Clicks:
    """A card plays its one move. With several or none, or if a widow dies, the table asks."""
    moves = {text: parsed(text) for text in legal_moves(position)}
    verbs = {move.verb for move in moves.values()}

    def clicks(group: str, place: int, card: str) -> dict[str, Any]:
        own = place == position.to_move
        action = {
            "stack": f"take {place + 1}",
            "centre": f"{'reserve' if 'reserve' in verbs else 'open'} {card}",
            "reserved": f"open {card}",
            "blue": own and f"{'discard' if 'discard' in verbs else 'recruit'} {card}",
        }.get(group)
        if not action or not moves or position.to_move == CHANCE:
            return {}
        ways = ways_to(str(action), moves)
        if group == "reserved" and not own and ways:  # a twin of the mover's own
            return {}
        marks = {"data_piece": card} if group == "blue" else {}
        if not ways:
            return {**marks, "data_try": action, "look": "dimmed"}
        first = moves[ways[0]]
        marks |= {"look": "usable", "data_verb": first.verb}
        if ways[1:] or any(map(position.box.is_widow, first.spent)):
            return {**marks, "data_try": action}
        return {**marks, "data_move": ways[0], "data_marks": json.dumps(first.spent)}

    return clicks


def _prompt(position: Position) -> str:
    if position.is_over:
        names = winners(position)
        return f"{listed(names)} {'share the win' if len(names) > 1 else 'wins'}."
    when, name = f"Round {position.round}{', the last' * is_last_round(position)}", position.mover
    if position.to_move == CHANCE:
        return f"{when}. Chance reveals a card."
    if position.pending:
        _, asked = AWAITED[position.pending[0].kind]
        return f"{when}. {name} must {asked}."
    verbs = dict.fromkeys(parsed(text).verb for text in legal_moves(position))
    actions = {"take": "take a card", "open": "open a business", "pass": "only pass"}
    return f"{when}. {name} may {listed((actions.get(verb, verb) for verb in verbs), 'or')}."


def _stack(position: Position, number: int, clicks: Clicks) -> Html:
    stack = position.stacks[number]
    top = stack[0] if stack else ""
    click = clicks("stack", number, top)
    if top in ("", UNSEEN):
        face = faces.blank("back" if top else "empty", top, f"Stack {number + 1}", click)
    else:
        face = faces.card(position.box.deck, top, "blue", click)
    return tag(
        f"div.stack.{'deep' if stack[1:] else ''}",
        face,
        tag(
            "div.slot.count",
            tag("b", f"Stack {number + 1}"),
            tag("div", counted(len(stack), "card")),
            title=f"Stack {number + 1}, from the top: {_contents(stack)}.",
        ),
    )


def _contents(stack: Cards) -> str:
    words: list[str] = []
    for card, run in groupby(stack):
        count = len(list(run))
        words += [f"{count} unseen"] if card == UNSEEN else [card] * count
    return listed(words)


def _triad(position: Position, seat: int, clicks: Clicks) -> Html:
    box, deck, triad = position.box, position.box.deck, position.triads[seat]
    coins, places, free = score(box, triad), blue_places(box, triad.red), box.free_places(triad)
    dead = "Dead widow. She fills a blue place for good, and produces nothing (M14, M15)."
    moving = seat == position.to_move and not position.is_over
    return tag(
        f"div.triad.{'moving' if moving else ''}",
        tag(
            "div.head",
            tag("b.name", "▶ " if moving else "", box.players[seat]),
            tag("span.score", faces.coin(coins), " coin" if coins == 1 else " coins"),
            tag("span.aside", f"blue {places - free} of {places}"),
            tag("span.aside", f"red {len(triad.red)} of {box.rules.red_to_end}"),
        ),
        tag(
            "div.cards",
            (faces.card(deck, card, "blue", clicks("blue", seat, card)) for card in triad.blue),
            [faces.blank("dead", "Dead widow", dead, clicks("dead_widows", seat, ""))]
            * triad.dead_widows,
            [faces.blank("empty", "", "A free place for a blue card (M9).", {})] * free,
            (
                faces.card(deck, c, "green", clicks("reserved", seat, c), True)
                for c in triad.reserved
            ),
        ),
        tag(
            "div.tiles",
            (faces.tile(deck, card, "red", clicks("red", seat, card)) for card in triad.red),
            (faces.tile(deck, c, "yellow", clicks("opened", seat, c)) for c in triad.opened),
        ),
    )
