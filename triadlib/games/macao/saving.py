"""How the start of a match goes to and from JSON, with its deck and its rules."""

import re
from dataclasses import asdict
from fractions import Fraction
from typing import Any

from triadlib.core.registry import Codec
from triadlib.core.saving import entry
from triadlib.core.words import quoted
from triadlib.games.macao.positions import arranged, cards_in, layout, names_in, triads_in
from triadlib.games.macao.rules.box import Box, box_for
from triadlib.games.macao.rules.cards import Card
from triadlib.games.macao.rules.dealing import STACKS
from triadlib.games.macao.rules.deck import Deck
from triadlib.games.macao.rules.options import Rules
from triadlib.games.macao.rules.pieces import END, Step
from triadlib.games.macao.rules.turn import IS_DUE
from triadlib.games.macao.state import Macao


def write(state: Macao) -> dict[str, Any]:
    data, pending = layout(state), state._position.pending
    for player, name in zip(data["players"], state.players, strict=True):
        player["name"] = name
    return data | {
        "pending": list(map(_step_entries, pending[:-1])) if pending else None,
        "rules": asdict(state.rules),
        "deck": [{**asdict(card), "coins": str(card.coins)} for card in state.deck],
    }


def read(data: dict[str, Any]) -> Macao:
    options = entry(data, "rules", dict)
    for name in options.keys() - asdict(Rules()).keys():
        raise ValueError(f"there is no rule option {quoted(name)}.")
    players = entry(data, "players", list)
    box = box_for(names_in(players), Deck(map(_card, entry(data, "deck", list))), Rules(**options))
    pending: tuple[Step, ...] = ()
    if data.get("pending") is not None:
        pending = (*(_step(box, step) for step in entry(data, "pending", list)), END)
    stacks, centre = entry(data, "stacks", list), entry(data, "centre", list)
    turn, round = entry(data, "to_move", int), entry(data, "round", int)
    return arranged(box, triads_in(box, players), stacks, centre, turn, round, pending)


def _card(row: Any) -> Card:
    price, effect = entry(row, "price", list), entry(row, "effect", list)
    if not all(isinstance(word, str) for word in price + effect):
        raise ValueError(f"a card's price and effect should be lists of text: {quoted(row)}.")
    if not re.fullmatch(r"-?\d{1,30}(/[1-9]\d{0,30})?", entry(row, "coins", str)):
        raise ValueError(f"a card's coins should be a number, not {quoted(row['coins'])}.")
    coins = Fraction(row["coins"])
    name, role, copies = entry(row, "id", str), entry(row, "role", str), entry(row, "copies", int)
    worth = int(coins) if coins.denominator == 1 else coins
    return Card(name, role, copies, entry(row, "produces", str), tuple(price), worth, tuple(effect))


def _step_entries(step: Step) -> dict[str, Any]:
    return {"kind": step.kind, "player": step.player, "cards": step.cards, "stack": step.stack}


def _step(box: Box, data: Any) -> Step:
    cards = cards_in(box, entry(data, "cards", list), "a pending step", businesses=False)
    stack = None if data.get("stack") is None else entry(data, "stack", int)
    step = Step(entry(data, "kind", str), entry(data, "player", int), cards, stack)
    if (
        step.kind not in IS_DUE
        or step.player not in range(len(box.players))
        or step.stack not in (None, *range(STACKS))
        or bool(cards) != (step.kind == "bury")
    ):
        raise ValueError(f"no turn has the step {quoted(data)}.")
    return step


CODECS = {"macao": Codec(Macao, write, read)}
