"""Backward induction on a game of perfect information, with equal subgames solved only once.

Three rounds of bargaining over 100 coins make three million nodes, but only some hundreds of
different subgames. The equilibria found here play equal subgames alike, so they are Markov perfect:
Maskin and Tirole, "Markov perfect equilibrium" (2001).
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import count, product
from typing import Any, NamedTuple

from triadlib.core.contract.checks import checked_moves
from triadlib.core.errors import GameError, TooLarge
from triadlib.core.progress import progress
from triadlib.core.rounding import unrounded
from triadlib.core.state import CHANCE, Move, State
from triadlib.core.tree_size import is_too_large
from triadlib.core.words import clipped, counted
from triadlib.theory.extensive.profiles import Value, weighted_sum
from triadlib.theory.extensive.tree import (
    ADVICE,
    ENDLESS,
    MOST_DEPTH,
    MOST_NODES,
    Key,
    exact_odds,
    place_of,
    watched_after,
)

MOST_STATES = 50_000  # different ones, in a tree that is plainly too large to walk
MOST_OUTCOMES = 2_000
MOST_IN_A_DICT = 20_000  # decisions


class Subgame(NamedTuple):
    """A leaf has only `payoffs`. Children are places in `MergedTree.subgames`."""

    mover: int = CHANCE
    moves: tuple[Move, ...] = ()
    children: tuple[int, ...] = ()
    odds: tuple[Fraction, ...] = ()
    payoffs: tuple[Any, ...] = ()


class MergedTree:
    """Each different subgame once, after those that it holds. The whole game is last."""

    def __init__(self, start: State) -> None:
        self.players = tuple(map(str, start.players))
        self.subgames = _different_subgames(start)
        self.tied: set[int] = set()  # the subgames in which an equilibrium so far has had a tie
        leaves = {n: each.payoffs for n, each in enumerate(self.subgames) if not each.moves}
        by_player = map(unrounded, zip(*leaves.values(), strict=True))
        for number, payoffs in zip(leaves, zip(*by_player, strict=True), strict=True):
            self.subgames[number] = Subgame(payoffs=payoffs)

    def equilibria(self) -> Iterator[MergedPolicy]:
        """One for each way to break ties. The next undoes only the latest tie that has more."""
        values: list[Value] = []
        ties: list[list[int]] = []  # at each subgame, the best moves to try, with today's first
        while True:
            for subgame in self.subgames[len(values) :]:
                value, best = _solved(subgame, [values[child] for child in subgame.children])
                self.tied.update([len(values)] * (len(best) > 1))
                values.append(value)
                ties.append(best)
            yield MergedPolicy(self, [best[0] for best in ties], values[-1])
            while ties and len(ties[-1]) == 1:
                del ties[-1], values[-1]
            if not ties:
                return
            del ties[-1][0]
            values[-1] = values[self.subgames[len(ties) - 1].children[ties[-1][0]]]

    def histories(self) -> dict[int, tuple[str, ...]]:
        """For each subgame, a shortest way to get there."""
        ways: dict[int, tuple[str, ...]] = {len(self.subgames) - 1: ()}
        for number in (waiting := list(ways)):
            here = self.subgames[number]
            for move, child in zip(here.moves, here.children, strict=True):
                if child not in ways:
                    ways[child] = (*ways[number], str(move))
                    waiting.append(child)
        return ways

    def outcomes(self) -> list[Value] | None:
        """What all pure subgame-perfect equilibria pay, unmerged ones too. `None` if too many."""
        found: list[set[Value]] = []
        for subgame in self.subgames:
            options, player = [found[child] for child in subgame.children], subgame.mover
            if not options:
                values = {subgame.payoffs}
            elif player != CHANCE:  # a move will do if the others may be played so as to pay less
                sure = max(min(value[player] for value in each) for each in options)
                values = {value for each in options for value in each if value[player] >= sure}
            else:
                values = {(Fraction(0),) * len(self.players)}
                for p, each in zip(subgame.odds, options, strict=True):
                    if len(values) * len(each) > 10 * MOST_OUTCOMES:
                        return None
                    values = {weighted_sum([(1, a), (p, b)]) for a, b in product(values, each)}
            if len(values) > MOST_OUTCOMES:
                return None
            found.append(values)
        return sorted(found[-1], reverse=True)


class MergedPolicy(Mapping[Key, dict[Move, int]]):
    """It reads as any policy does, but works out an entry only when asked: there are too many."""

    def __init__(self, tree: MergedTree, branches: list[int], value: Value) -> None:
        self._tree, self._branches, self._value = tree, branches, value

    def __getitem__(self, key: Key) -> dict[Move, int]:
        subgames, number = self._tree.subgames, -1
        try:
            player, history = key
            for text in history:  # type: ignore[attr-defined]
                here = subgames[number]
                number = here.children[list(map(str, here.moves)).index(text)]
        except (TypeError, ValueError):
            raise KeyError(key) from None
        if player == CHANCE or subgames[number].mover != player:
            raise KeyError(key)
        return {subgames[number].moves[self._branches[number]]: 1}

    def __iter__(self) -> Iterator[Key]:
        waiting: list[tuple[int, tuple[str, ...]]] = [(-1, ())]
        while waiting:
            number, history = waiting.pop()
            here = self._tree.subgames[number]
            if here.mover != CHANCE:
                yield here.mover, history
            onward = zip(here.children[::-1], here.moves[::-1], strict=True)
            waiting += [(child, (*history, str(move))) for child, move in onward]

    def __len__(self) -> int:
        return self._size()

    def _size(self) -> int:
        """`len` refuses a number past 2⁶³."""
        sizes: list[int] = []
        for here in self._tree.subgames:
            sizes.append((here.mover != CHANCE) + sum(sizes[child] for child in here.children))
        return sizes[-1]

    def _plain(self) -> Mapping[Key, dict[Move, int]]:
        return dict(self) if self._size() <= MOST_IN_A_DICT else self

    def _line(self) -> list[tuple[str, str, Move]]:
        """Who plays what where, on the path of play. Chance is taken to make its likeliest move."""
        line, texts, number = [], list[str](), -1
        while (here := self._tree.subgames[number]).moves:
            branch = here.odds.index(max(here.odds)) if here.odds else self._branches[number]
            who = "Chance, for one," if here.odds else self._tree.players[here.mover]
            place = f"after {clipped(texts[-1])}" if texts else "at the start"
            line.append((who, place, here.moves[branch]))
            texts.append(str(here.moves[branch]))
            number = here.children[branch]
        return line

    def __repr__(self) -> str:
        size = counted(self._size(), "information set") if self._size() < 10**15 else "many sets"
        return f"<A policy for {size}: look one up as policy[player, the move texts so far]>"


def _solved(subgame: Subgame, worth: Sequence[Value]) -> tuple[Value, list[int]]:
    if subgame.mover == CHANCE:
        return subgame.payoffs or weighted_sum(zip(subgame.odds, worth, strict=True)), [0]
    most = max(value[subgame.mover] for value in worth)
    best = [branch for branch, value in enumerate(worth) if value[subgame.mover] == most]
    return worth[best[0]], best


def _different_subgames(start: State) -> list[Subgame]:
    """Equal states are walked once. Unequal ones are merged if the games from them are equal."""
    numbers: dict[Subgame, int] = {}
    known: dict[State, int] = {}
    path: list[tuple[State, Sequence[Move], list[int]]] = [(start, checked_moves(start), [])]
    most = MOST_STATES if is_too_large(start, MOST_NODES // 5) else MOST_NODES
    for step in progress("Merging equal subgames", count()):
        state, moves, children = path[-1]
        if len(children) < len(moves):
            try:
                child = watched_after(state, moves[len(children)], step)
                with suppress(KeyError, TypeError):  # checked_moves explains an unhashable state
                    children.append(known[child])
                    continue
                path.append((child, checked_moves(child), []))
            except GameError as error:
                history = [str(moves[len(done)]) for _, moves, done in path]
                raise GameError(f"{error} This was {place_of(history)}.") from None
        else:
            known[state] = numbers.setdefault(_subgame(*path.pop()), len(numbers))
            if not path:
                break
            path[-1][2].append(known[state])
        if len(path) > MOST_DEPTH:
            raise TooLarge(ENDLESS)
        if len(known) > most:
            raise TooLarge(f"This game's tree has over {most:,} different states. {ADVICE}")
    return list(numbers)


def _subgame(state: State, moves: Sequence[Move], children: list[int]) -> Subgame:
    if not moves:
        return Subgame(payoffs=tuple(state.payoffs()))
    odds = exact_odds(state, moves) if state.to_move == CHANCE else ()
    return Subgame(int(state.to_move), tuple(moves), tuple(children), odds)
