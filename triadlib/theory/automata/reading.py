"""The states and arrows that a user types, checked, and then fitted to a seat of a game."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from triadlib.core.errors import GameError, TooLarge
from triadlib.core.lookup import index_of
from triadlib.core.rounding import unrounded
from triadlib.core.words import clipped, counted, did_you_mean, listed, quoted
from triadlib.theory.automata.machine import Machine
from triadlib.theory.matrix.payoff_table import PayoffTable

MOST_STATES = 1000
MOST_TRANSITIONS = 2_000_000  # states × cells of the stage game
EXAMPLE = '{"calm": ("Cooperate", {"Defect": "angry"}), "angry": "Defect"}'

# Another player's move, or a round with one's own move first. `None` is what was typed as `...`.
Trigger = str | tuple[str | None, ...] | None


class Node(NamedTuple):
    mix: dict[str, Fraction]
    arrows: dict[Trigger, str]


def read_states(states: Any, start: Any) -> dict[str, Node]:
    """The start comes first."""
    if not isinstance(states, Mapping) or not states:
        raise GameError(
            f"An automaton is a dict, {{state: (move, arrows)}}, such as {EXAMPLE}, "
            f"not {quoted(states)}."
        )
    if len(states) > MOST_STATES:
        raise TooLarge(f"An automaton may have {MOST_STATES:,} states, not {len(states):,}.")
    names = [_name(name, "a state") for name in states]
    if len(set(names)) < len(names):
        raise GameError("Two states have one name, as a number and as a text. Rename one.")
    nodes = {}
    for name, given in zip(names, states.values(), strict=True):
        try:
            nodes[name] = _node(given, names)
        except GameError as error:
            raise GameError(f"In the state {quoted(name)}: {error}") from None
    first = names[0] if start is None else _state(start, names)
    return {first: nodes[first]} | nodes


def _node(given: Any, names: list[str]) -> Node:
    if not isinstance(given, tuple | list):
        return Node(_mix(given), {})
    if len(given) != 2:
        raise GameError(f"{quoted(given)} should be a pair, (move, arrows), as in {EXAMPLE}.")
    move, arrows = given
    pairs = arrows.items() if isinstance(arrows, Mapping) else [(..., arrows)]
    return Node(_mix(move), {_trigger(seen): _state(target, names) for seen, target in pairs})


def _mix(given: Any) -> dict[str, Fraction]:
    if not isinstance(given, Mapping):
        return {_name(given, "a move"): Fraction(1)}
    try:
        shares = unrounded(given.values())
    except ValueError:
        shares = []
    if sum(shares) != 1 or min(shares) < 0:
        raise GameError(
            f"{quoted(given)} stands where the move goes, but it is not a mix: the probabilities "
            'must add up to 1, as in {"Cooperate": 1 / 3, "Defect": 2 / 3}. Arrows come second, '
            "in a pair: (move, arrows)."
        )
    return {_name(move, "a move"): p for move, p in zip(given, shares, strict=True) if p}


def _trigger(seen: Any) -> Trigger:
    if isinstance(seen, tuple):
        return tuple(None if move is ... else _name(move, "a move") for move in seen)
    return None if seen is ... else _name(seen, "a move")


def _state(given: Any, names: list[str]) -> str:
    if (name := _name(given, "a state")) not in names:
        raise GameError(
            f"{quoted(name)} is not one of the states: {clipped(listed(names), 200)}."
            f"{did_you_mean(name, names)}"
        )
    return name


def _name(given: Any, what: str) -> str:
    if not isinstance(given, str | Real):
        raise GameError(f"{quoted(given)} cannot be the name of {what}. Give a text or a number.")
    return str(given)


def fitted(nodes: dict[str, Node], game: PayoffTable, seat: int) -> Machine:
    if len(nodes) * game.payoffs[0].size > MOST_TRANSITIONS:
        raise TooLarge(
            f"The automaton's states × the game's cells may be {MOST_TRANSITIONS:,} at most. "
            "Use fewer states, or a game with fewer strategies."
        )
    numbers = {name: number for number, name in enumerate(nodes)}
    mixes, transitions = [], []
    for name, node in nodes.items():
        try:
            by_place = {_place(game, seat, move): p for move, p in node.mix.items()}
            table = _targets(node, numbers, game, seat)
        except GameError as error:
            raise GameError(f"In the automaton's state {quoted(name)}: {error}") from None
        mixes.append(tuple(by_place.get(n, Fraction(0)) for n in range(game.shape[seat])))
        transitions.append(np.where(table < 0, numbers[node.arrows.get(None, name)], table))
    return Machine(mixes, np.array(transitions))


def _targets(node: Node, numbers: dict[str, int], game: PayoffTable, seat: int) -> np.ndarray:
    """For each cell of the game, where the arrow that names it leads, or −1."""
    table = np.full(game.shape, -1)
    for trigger, target in node.arrows.items():
        for cells in _cells(trigger, game, seat):
            clash = cells & (table >= 0) & (table != numbers[target])
            if clash.any():
                played = ", ".join(game._names_at(tuple(np.argwhere(clash)[0])))
                raise GameError(
                    f"two arrows fit the round ({played}), and lead to different states. "
                    "Let only one fit. An arrow marked ... takes every round that is left."
                )
            table[cells] = numbers[target]
    return table


def _cells(trigger: Trigger, game: PayoffTable, seat: int) -> Iterator[np.ndarray]:
    others = [player for player in range(len(game.players)) if player != seat]
    rounds: list[dict[int, str | None]] = []
    if isinstance(trigger, str):
        able = [player for player in others if trigger in game.strategies[player]]
        rounds = [{player: trigger} for player in able or others]
    elif trigger is not None:
        if len(trigger) != len(game.players):
            raise GameError(
                f"an arrow names {counted(len(trigger), 'move')}, but a round of this game has "
                f"{len(game.players)}: one's own, and then the others' in seat order."
            )
        rounds = [dict(zip([seat, *others], trigger, strict=True))]
    for moves in rounds:
        index: list[int | slice] = [slice(None)] * len(game.players)
        for player, move in moves.items():
            if move is not None:
                index[player] = _place(game, player, move, isinstance(trigger, tuple))
        cells = np.zeros(game.shape, dtype=bool)
        cells[tuple(index)] = True
        yield cells


def _place(game: PayoffTable, player: int, move: str, in_round: bool = False) -> int:
    order = "a round has one's own move first, and " if in_round else ""
    complaint = f"{order}{quoted(move)} is not one of {game.players[player]}'s moves"
    return index_of(move, game.strategies[player], complaint)
