"""Our own drawings of the cards. The emblems are in `art.css`."""

from functools import lru_cache
from typing import Any

from triadlib.core.markup import Html, joined, tag
from triadlib.core.numbers import shown
from triadlib.drawing.palette import colour
from triadlib.games.macao.rules.cards import BUSINESS, Card
from triadlib.games.macao.rules.conditions import CONDITIONS
from triadlib.games.macao.rules.deck import Deck
from triadlib.games.macao.rules.roles import ROLES
from triadlib.payments import ANY
from triadlib.payments.parts import amounts

_DRAWN = ("alcohol", "cash", "dice", "jade", "weapons", ANY)  # other resources get letters


def card(deck: Deck, name: str, side: str, click: dict[str, Any], reserved: bool = False) -> Html:
    """A blue character or a green business, with its price."""
    face = deck[name]
    if face.role == BUSINESS:
        top: object = tag("span.note", "reserved") if reserved else tag("span")
    else:
        top = token(deck, face.produces)
    price = [token(deck, unit) for unit in face.price] or CONDITIONS[face.effect[0]].short
    parts = [
        tag("div.top", top, coin(face.coins)),
        tag("div.art", tag(f"i.emblem.{face.role.lower()}"), _effect(deck, face)),
        tag("div.title", _title(face)),
        tag(f"div.price.{'long' if len(face.price) > 4 else ''}", price),
    ]
    return _slot(f"card.{side}", parts, explained(face, side), **click)


def tile(deck: Deck, name: str, side: str, click: dict[str, Any]) -> Html:
    """A red character or a yellow business. It is paid for, so it needs less room."""
    face = deck[name]
    gives = token(deck, face.produces) if face.produces else tag("i.emblem.business")
    parts = [
        tag("div.top", gives, _effect(deck, face), coin(face.coins)),
        tag("div.title", _title(face)),
    ]
    return _slot(f"tile.{side}", parts, explained(face, side), **click)


def blank(kind: str, text: str, explanation: str, click: dict[str, Any]) -> Html:
    """A card's "back", an "empty" place or a "dead" widow."""
    emblem = tag("i.emblem.grave") if kind == "dead" else None
    return _slot(f"card.blank.{kind}", [emblem, text], explanation, **click)


def coin(number: object) -> Html:
    return tag("span.coin", shown(number))


def token(deck: Deck, resource: str) -> Html:
    return _token(deck._resources, resource)


def legend(deck: Deck) -> Html:
    return joined(tag("span", token(deck, name), " ", name) for name in (*deck._resources, ANY))


def explained(face: Card, side: str) -> str:
    worth = f"Coins: {shown(face.coins)}."
    if face.role != BUSINESS:
        role = ROLES[face.role]
        effect = f" ({' and '.join(face.effect)})" if face.effect else ""
        return (
            f"{face.id}, a {side} {face.role}. {role.text[:-1]}{effect}. "
            f"Produces {face.produces}. Costs {amounts(face.price)}. {worth}"
        )
    if side == "yellow":
        return f"{face.id}, an opened business. {worth}"
    if face.price:
        return f"{face.id}, a business. Costs {amounts(face.price)}. {worth}"
    return f"{face.id}, a business. Needs {CONDITIONS[face.effect[0]].text}. {worth}"


def _slot(kind: str, parts: object, title: str, look: str = "", **click: Any) -> Html:
    face = tag(f"div.{kind}", parts)
    return tag(f"div.slot.{look}", face, title=title, aria_label=title, **click)


def _title(face: Card) -> str:
    return face.id.replace("-", " ").capitalize() if face.role == BUSINESS else face.role


def _effect(deck: Deck, face: Card) -> Html | None:
    if face.role == BUSINESS or not face.effect:
        return None
    *first, last = (token(deck, resource) for resource in face.effect)
    return tag("span.effect", first, "⇄" if first else "+", last)


@lru_cache(maxsize=1000)
def _token(resources: tuple[str, ...], resource: str) -> Html:
    if resource in _DRAWN:
        return tag(f"i.token.{resource}")
    number = resources.index(resource)
    # One letter if that tells it from the rest, else two, else a letter and a number.
    for length in (1, 2):
        letters = resource[:length]
        if sum(other.startswith(letters) for other in resources) == 1:
            break
    else:
        letters = f"{resource[0]}{number}"
    return tag("i.token.lettered", letters.capitalize(), style=f"border-color:{colour(number)}")
