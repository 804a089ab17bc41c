"""Our own drawings of figures, goods, cards and the clock. A letter always goes with a colour.

Only figures have a `title`. The rest lie close to the prompt, which the browser's tip would cover.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from math import cos, pi, sin
from pathlib import Path
from typing import Any

from triadlib.core.markup import Html, joined, stylesheet, tag
from triadlib.games.cove.pictures import wording
from triadlib.games.cove.rules import challenges, effects, pieces
from triadlib.games.cove.rules.board import Board
from triadlib.games.cove.rules.harbour import figure_name
from triadlib.games.cove.rules.pieces import COLOURS, CONTRABAND, CORRUPTION, DIAL, GREY, spoken
from triadlib.games.cove.rules.table_rows import CorruptionCard, Townsfolk

_LETTERS = {**{colour: colour[0].upper() for colour in COLOURS}, GREY: "✕"}
_STAFF = {"": "use staff", "one": "1 staff ability", "any": "any staff abilities"}
_PHRASES = {"hours": "{} h", "lose": "lose {} gold", "load": "draw & seat", "unseat": "unseat one"}


def styled(*content: object) -> Html:
    styles = [stylesheet(Path(__file__).with_name(name)) for name in ("board.css", "symbols.css")]
    return tag("div.tl-cove", styles, content)


def clickable(element: str, *content: object, look: str = "", **attributes: Any) -> Html:
    return tag(f"{element}.{look}", *content, **attributes)


@cache  # a picture is mostly the same few pieces again
def figure(name: str, **click: Any) -> Html:
    colour, leader = pieces.COLOUR_OF[name], pieces.HEADS[name] > 1
    body = tag(f"i.{colour}", _LETTERS[colour] if not leader else f"2{_LETTERS[colour]}")
    attributes = {"title": figure_name(name), **click}
    return clickable(f"span.figure.{'leader' * leader}", body, **attributes)


def crowd(figures: Iterable[str], clicks: Any = lambda name: {}, most: int = 6) -> list[object]:
    """Each figure, or where they are many, one of each kind with its number."""
    names = list(figures)
    if len(names) <= most:
        return [figure(name, **clicks(name)) for name in names]
    return [
        tag("span.several", figure(name, **clicks(name)), f"×{count}" if count > 1 else None)
        for name, count in Counter(names).items()
    ]


@cache
def good(kind: str, **click: Any) -> Html:
    """A crate, with a small letter on a small one. A kind may leave the size or colour open."""
    words = kind.split("-")
    colour = GREY if kind == CONTRABAND else next((c for c in COLOURS if c in words), "plain")
    size = next(
        (s for s in pieces.SIZES if s in words), "large" if kind == CONTRABAND else "either"
    )
    letter = _LETTERS.get(colour) or {"small": "s", "large": "L", "either": "?"}[size]
    letter = letter.lower() if size == "small" else letter
    return _named(f"span.good.{size}.{colour}", letter, f"{spoken(kind)} good", **click)


def _named(element: str, letter: object, name: str, **click: Any) -> Html:
    """A sign, with its name for a screen reader."""
    return clickable(element, letter, role="img", aria_label=name, **click)


@cache
def icon(name: str) -> Html:
    if name == CORRUPTION:
        return _named("span.icon.corruption", "!", "corruption icon")
    return _named(f"span.icon.{name}", _LETTERS[name], f"{name} faction icon")


@cache
def shield(colour: str) -> Html:
    return _named(f"span.shield.{colour}", _LETTERS[colour], f"shield of the {colour} hall")


@cache
def card_back() -> Html:
    return _named("span.back", "!", "corruption card")


def coin(gold: int) -> Html:
    return _named("span.coin", gold, f"{gold} gold")


def cost(goods: Iterable[str], gold: int = 0) -> list[object]:
    return [*map(good, goods), coin(gold) if gold else None]


@cache
def effect(text: str, own_verbs: tuple[str, ...] = ()) -> Html:
    """An effect in signs."""
    signs = (_sign(verb, words) for verb, words in effects.clauses(text, own_verbs))
    return tag("span.effect", (tag("span", sign) for sign in signs))


def _sign(verb: str, words: str) -> object:
    signs = {
        "gain": lambda: ["+", good(words)],
        "gold": lambda: ["+", coin(int(words))],
        "shield": lambda: ["+", shield(words) if words else tag("span.shield.plain", "?")],
        "corruption": lambda: [f"+{words}", card_back()],
        "discard": lambda: [f"−{words}", card_back()],
        "staff": lambda: _STAFF[words],
    }
    return signs[verb]() if verb in signs else _PHRASES.get(verb, verb + " {}").format(words)


@cache
def townsfolk(card: Townsfolk) -> Html:
    return tag(
        "div.card",
        tag("b", spoken(card.id).capitalize()),
        effect(card.ability),
        tag("div.icons", map(icon, card.icons)),
    )


def corruption_card(card: CorruptionCard) -> list[object]:
    """Its icons, and the cost of paying it off, if it has one."""
    price = ["pay ", cost(card.price, card.gold)] if card.set == "new" else None
    return [*map(icon, card.icons), price]


def key() -> Html:
    """What the signs mean."""
    signs = {
        "customer": figure("red"),
        "leader": figure("red-leader"),
        "rogue": figure(GREY),
        "small good": good("small-red"),
        "large good": good("large-red"),
        "contraband": good(CONTRABAND),
        "any good": good("any"),
        "shield": shield("red"),
        "faction icon": icon("red"),
        "corruption icon": icon(CORRUPTION),
        "corruption card": card_back(),
        "gold": coin(3),
        "hours on the clock": tag("b", "2 h:"),
        **{wording.effect(verb): tag("b", f"{_PHRASES[verb]}:") for verb in ("load", "unseat")},
    }
    return tag("p.key", [tag("span", sign, f" {meaning}") for meaning, sign in signs.items()])


def token(game: Board, seat: int) -> str:
    """The letter on a merchant's time marker."""
    initials = [name.strip()[0].upper() for name in game._box.players]
    if game.is_peddler(seat):
        return "P"
    clash = len(set(initials)) < len(initials) or (initials == ["P"])
    return str(seat + 1) if clash else initials[seat]


def clock(game: Board, **tip: Any) -> Html:
    hours = ", ".join(
        f"{n} at {m.hour}" for n, m in zip(game._box.names, game.merchants, strict=True)
    )
    x, y = _point(game.market, 72)
    return tag(
        "svg.clock",
        tag("circle.rim", r=97),
        tag("circle.dial", r=76),
        [_hour(hour, hour in game._box.marks, hour == game.market) for hour in range(1, DIAL + 1)],
        tag("path.hand", d=f"M0 0L{x} {y}"),
        tag("circle.hub", r=21),
        tag("text.tiny", "market", y=-2),
        tag("text.when", game.market, y=11),
        _markers(game),
        viewBox="-100 -100 200 200",
        role="img",
        aria_label=f"The clock: {hours}. The market marker is at {game.market}.",
        **tip,
    )


def _point(hour: float, radius: float) -> tuple[float, float]:
    angle = 2 * pi * hour / DIAL
    return round(radius * sin(angle), 1), round(-radius * cos(angle), 1)


@cache
def _hour(hour: int, marked: bool, is_market: bool) -> Html:
    x, y = _point(hour, 86.5)
    number = tag(f"text.hour.{'now' * is_market}", hour, x=x, y=round(y + 4.5, 1))
    if not marked:
        return number
    x, y = _point(hour - 0.5, 86.5)
    mark = tag(
        "path.mark",
        d=f"M{x} {y}m0-7a3 3 0 0 1 2 5.2l2.5 8h-9l2.5-8a3 3 0 0 1 2-5.2z",
    )
    return joined(number, mark)


def _markers(game: Board) -> Iterator[Html]:
    """In a stack, the top marker is the one nearest the middle."""
    markers = [
        (game.merchants[s].hour, f"seat{s}", token(game, s)) for s in game._marker_order[::-1]
    ]
    if challenges.progress(game).deck:
        markers.insert(0, (challenges.marker(game), "task", "★"))
    height: Counter[int] = Counter()
    for hour, look, letter in markers:
        x, y = _point(hour, 64 - 13 * height[hour % DIAL])
        height[hour % DIAL] += 1
        disc = tag("circle", cx=x, cy=y, r=10), tag("text", letter, x=x, y=round(y + 4.5, 1))
        yield tag(f"g.marker.{look}", disc)
