"""The table as the players see it: the stacks, the businesses and each triad."""

from __future__ import annotations

import json
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from triadlib.core.markup import Html, stylesheet, tag
from triadlib.core.state import CHANCE
from triadlib.core.words import counted, listed
from triadlib.games.macao.pictures import faces
from triadlib.games.macao.rules.cards import UNSEEN, standin
from triadlib.games.macao.rules.narration import is_last_round
from triadlib.games.macao.rules.pieces import Cards
from triadlib.games.macao.rules.refusals import awaited
from triadlib.games.macao.rules.roles import blue_places

if TYPE_CHECKING:
    from triadlib.games.macao.state import Macao

# Given a card's group ("stack", "centre", "blue", …), the stack or seat, and its id ("" for an
# empty stack): the attributes that say what a click on it does.
Clicks: TypeAlias = Callable[[str, int, str], dict[str, Any]]

STANDIN = "Stand-in deck: these cards are our own, not those of the published game."


def draw(state: Macao, clicks: Clicks | None = None, prompt: str | None = None) -> Html:
    clicks = clicks or _playing(state)
    businesses = [faces.card(state.deck, c, "green", clicks("centre", 0, c)) for c in state.centre]
    return frame(
        tag("div.strip", prompt or _prompt(state)),
        tag(
            "div.market",
            tag("div.cards", (_stack(state, n, clicks) for n in range(len(state.stacks)))),
            tag("div.cards.centre", businesses or tag("span.aside", "No businesses are left.")),
        ),
        (_triad(state, seat, clicks) for seat in range(len(state.players))),
        tag(
            "div.legend",
            faces.legend(state.deck),
            tag("span.aside", STANDIN) if state.deck == standin() else None,
        ),
    )


def frame(*content: object) -> Html:
    styles = [stylesheet(Path(__file__).with_name(name)) for name in ("table.css", "art.css")]
    return tag("div.tl-macao", styles, tag("div.felt", content))


def _playing(state: Macao) -> Clicks:
    """A card plays its one move. With several or none, the table offers them or says why not."""
    moves = [move.split() for move in state.moves()]
    asked = moves[0][0] if moves and state._pending else None

    def clicks(group: str, place: int, card: str) -> dict[str, Any]:
        own = place == state.to_move
        action = {
            "stack": ["take", str(place + 1)],
            "centre": ["reserve" if asked == "reserve" else "open", card],
            "reserved": ["open", card],
            "blue": own and ["discard" if asked == "discard" else "recruit", card],
        }.get(group)
        if not action or not moves or state.to_move == CHANCE:
            return {}
        ways = [move for move in moves if move[:2] == action]
        if group == "reserved" and not own and ways:  # a twin of the mover's own
            return {}
        marks = {"data_piece": card} if group == "blue" else {}
        if len(ways) == 1:
            marks["data_marks"] = json.dumps(ways[0][3:])
            return {**marks, "data_move": " ".join(ways[0]), "look": "usable"}
        return {**marks, "data_try": " ".join(action), "look": "usable" if ways else "dimmed"}

    return clicks


def _prompt(state: Macao) -> str:
    if state.is_over:
        winners = [name for name, won in zip(state.players, state.payoffs(), strict=True) if won]
        return f"{listed(winners)} {'share the win' if winners[1:] else 'wins'}."
    when = f"Round {state.round}{', the last' if is_last_round(state) else ''}"
    if state.to_move == CHANCE:
        return f"{when}. Chance reveals a card."
    name = state.players[state.to_move]
    if state._pending:
        return f"{when}. {name} must {awaited(state)}."
    verbs = dict.fromkeys(move.split()[0] for move in state.moves())
    actions = {"take": "take a card", "open": "open a business", "pass": "only pass"}
    return f"{when}. {name} may {listed((actions.get(verb, verb) for verb in verbs), 'or')}."


def _stack(state: Macao, number: int, clicks: Clicks) -> Html:
    stack = state.stacks[number]
    top = stack[0] if stack else ""
    click = clicks("stack", number, top)
    if top in ("", UNSEEN):
        face = faces.blank("back" if top else "empty", top, f"Stack {number + 1}", click)
    else:
        face = faces.card(state.deck, top, "blue", click)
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
    runs: list[Any] = []
    for card in stack:
        if card == UNSEEN and runs and isinstance(runs[-1], int):
            runs[-1] += 1
        else:
            runs.append(1 if card == UNSEEN else card)
    return listed(f"{run} unseen" if isinstance(run, int) else run for run in runs)


def _triad(state: Macao, seat: int, clicks: Clicks) -> Html:
    deck, triad, coins = state.deck, state.triads[seat], state.scores()[seat]
    places = blue_places(state._box, triad.red)
    filled = len(triad.blue) + triad.dead_widows
    dead = "Dead widow. She fills a blue place for good, and produces nothing (M14, M15)."
    moving = seat == state.to_move and not state.is_over
    return tag(
        f"div.triad.{'moving' if moving else ''}",
        tag(
            "div.head",
            tag("b.name", "▶ " if moving else "", state.players[seat]),
            tag("span.score", faces.coin(coins), " coin" if coins == 1 else " coins"),
            tag("span.aside", f"blue {filled} of {places}"),
            tag("span.aside", f"red {len(triad.red)} of {state.rules.red_to_end}"),
        ),
        tag(
            "div.cards",
            (faces.card(deck, card, "blue", clicks("blue", seat, card)) for card in triad.blue),
            [faces.blank("dead", "Dead widow", dead, clicks("dead_widows", seat, ""))]
            * triad.dead_widows,
            [faces.blank("empty", "", "A free place for a blue card (M9).", {})]
            * (places - filled),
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
