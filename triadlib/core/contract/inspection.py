"""The promises that are too slow for a tool to check as it goes. `check_game` checks them all."""

import pickle
from collections.abc import Hashable
from inspect import signature
from random import Random
from typing import NamedTuple

from triadlib.core.contract.blame import crash_in_words
from triadlib.core.contract.checks import (
    changed_by,
    check_numbers,
    checked_after,
    checked_moves,
    checked_picture,
    checked_view,
    checked_words,
    fingerprint,
)
from triadlib.core.errors import GameError, IllegalMove
from triadlib.core.markup import values_of
from triadlib.core.state import CHANCE, Move, State, legal_move
from triadlib.core.words import quoted

MOST_MOVES = 12  # that are tried in one state
ALL_PICTURES_UNTIL = 100  # states; then every tenth, and every end
MOST_PICKLED = 300_000  # bytes in all
NO_DICE = "Leave luck to a state whose to_move is tl.CHANCE, and do not use the module random."


class Seen(NamedTuple):
    state: State
    behaviour: object
    untried: list[Move]


class Inspector:
    """Checks one state at a time, and compares it with those that it has met before."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.seen: dict[State, Seen] = {}
        self._first_with: dict[tuple[int, Hashable], State] = {}  # by mover and view
        self._pickled = 0
        self.doubt = ""  # the first thing found that deserves a warning, and is no broken promise

    def inspect(self, state: State) -> list[Move]:
        """Give the list of this state's moves that no game has played yet."""
        before = fingerprint(state)
        moves = checked_moves(state)
        if state in self.seen:
            _check_same_rules(state, self.seen[state])
            return self.seen[state].untried
        behaviour, key = _behaviour(state), hash(state)
        if list(state.moves()) != moves:
            raise GameError(
                f"moves() gave {quoted(moves)}, and then {quoted(state.moves())}. It must give the "
                "same moves in the same order each time. Use text, numbers or tuples as moves."
            )
        if _behaviour(state) != behaviour:
            raise GameError(f"{'odds' if moves else 'payoffs'}() changes between calls. {NO_DICE}")
        some = moves if len(moves) <= MOST_MOVES else self.rng.sample(moves, MOST_MOVES)
        for move in some:
            _check_after(state, move, key)
        check_numbers(state, state.estimate(), "estimate()")
        if state.has_secrets and moves and state.to_move != CHANCE:
            self._check_secrets(state, moves)
        if len(self.seen) < ALL_PICTURES_UNTIL or len(self.seen) % 10 == 0 or not moves:
            _check_words(state, some)
            _check_pictures(state)
            if not self.doubt and (doubt := _doubt_about_labels(state, some)):
                self.doubt = f"{doubt} Until then, the move's text is shown."
        if self._pickled < MOST_PICKLED:
            self._pickled += _check_pickle(state)
        if fingerprint(state) != before or hash(state) != key:
            raise changed_by("A method other than after()")
        odds = state.odds() if moves and state.to_move == CHANCE else {}
        self.seen[state] = Seen(state, behaviour, [move for move in moves if odds.get(move, 1)])
        return []  # on a first visit, chance keeps to its odds

    def _check_secrets(self, state: State, moves: list[Move]) -> None:
        player = state.to_move
        view = checked_view(state, player)
        if view != state.view(player):
            raise GameError(f"view({player}) changes between calls. Make it of text and tuples.")
        first = self._first_with.setdefault((player, view), state)
        _check_same_choice(state, first)
        if type(state).resample is State.resample:
            # Only a doubt: the two may differ in something public that the view leaves out.
            if not self.doubt and first != state and first.picture(player) != state.picture(player):
                self.doubt = _shows_too_much(state, first)
            return
        seed = self.rng.randrange(10**9)
        twin = state.resample(player, Random(seed))
        if not isinstance(twin, State):
            raise GameError(f"resample() returned {quoted(twin)}. It must return a state.")
        if twin.view(player) != view or twin.to_move != player:
            raise GameError(
                f"resample() changed what {state.players[player]} knows: the view was "
                f"{quoted(view)}, and is {quoted(twin.view(player))} with to_move "
                f"{twin.to_move}. Draw again only what this player cannot see."
            )
        _check_same_choice(state, twin)
        if twin != state.resample(player, Random(seed)):
            raise GameError("resample() must draw only from its rng, not from the module random.")
        if first != state and _never_resampled(state) and _never_resampled(first):
            raise GameError(
                "resample() always returns the true state, so a bot would peek. "
                "Draw what the player cannot see afresh, with rng."
            )
        if twin != state and twin.picture(player) != state.picture(player):
            raise GameError(_shows_too_much(state, twin))


def _shows_too_much(state: State, twin: State) -> str:
    return (
        f"picture({state.to_move}) shows something that is not in view({state.to_move}): it tells "
        f"{quoted(state)} from {quoted(twin)}. Draw only what the viewer knows."
    )


def _behaviour(state: State) -> object:
    if state.is_over:
        return tuple(state.payoffs())
    return state.to_move, list(state.moves()), state.to_move == CHANCE and dict(state.odds())


def _check_same_rules(state: State, earlier: Seen) -> None:
    if _behaviour(state) != earlier.behaviour:
        raise GameError(
            f"This state equals an earlier one, {quoted(earlier.state)}, but has other moves, "
            "odds or payoffs. Make everything that the rules depend on a field of the dataclass, "
            "and do not change a variable outside it."
        )


def _check_after(state: State, move: Move, key: int) -> None:
    call = f"after({quoted(move)})"
    by_identity = type(state).__eq__ is object.__eq__  # then its hash would not show a change
    before = by_identity and fingerprint(getattr(state, "__dict__", None))
    following = checked_after(state, move)
    if hash(state) != key or (before and before != fingerprint(getattr(state, "__dict__", None))):
        raise changed_by(call)
    again = state.after(move)
    if by_identity and following != again:
        raise GameError(
            f"Two states made by the same {call} are not equal. States must compare by value: "
            "put @dataclass(frozen=True) above the class."
        )
    if fingerprint(following) != fingerprint(again):
        raise GameError(
            f"{call} gave {quoted(following)}, and then {quoted(again)}. "
            f"The same move must always give the same state. {NO_DICE}"
        )
    try:
        alike = hash(following) == hash(again) and following == again
    except TypeError:
        return  # an unhashable state is named when a game gets to it
    if not alike:
        raise GameError(
            f"Two states made by the same {call} are not equal, or hash differently. Every field "
            "must compare by value: use numbers, text, tuples and frozen dataclasses."
        )
    if list(getattr(following, "players", ())) != list(state.players):
        raise GameError(f"{call} changed the players. Pass them on to the new state as they are.")


def _check_same_choice(state: State, other: State) -> None:
    if set(state.moves()) != set(other.moves()):
        player = state.to_move
        raise GameError(
            f"view({player}) hides which moves are legal: two states have the view "
            f"{quoted(state.view(player))}, but one has the moves {quoted(state.moves())} and the "
            f"other {quoted(other.moves())}. Add to the view what the moves depend on."
        )


def _never_resampled(state: State) -> bool:
    return all(state.resample(state.to_move, Random(seed)) == state for seed in range(30))


def _check_pickle(state: State) -> int:
    """Give the number of bytes."""
    try:
        pickle.dumps(type(state))
    except (pickle.PicklingError, AttributeError):
        return 0  # the class was made inside a function, or its cell has been run again since
    mend = "Use numbers, text, tuples and frozen dataclasses as fields: no lambda, no open file."
    try:
        copy = pickle.loads(packed := pickle.dumps(state))
    except Exception as error:
        raise GameError(f"The state does not pickle ({error}). {mend}") from error
    if copy != state:
        raise GameError(f"A pickled copy of the state is not equal to it. {mend}")
    return len(packed)


def _check_words(state: State, moves: list[Move]) -> None:
    for move in moves:
        if (reason := state.why_not(str(move))) is not None:
            raise GameError(
                f"why_not({quoted(str(move))}) returned {quoted(reason)}, but that move is legal. "
                "Return None for a legal move."
            )
        for viewer in (None, *range(len(state.players))):
            checked_words(state, move, viewer)


def _doubt_about_labels(state: State, moves: list[Move]) -> str:
    """A game may have a `label` that is not about moves, so nothing here is an error."""
    try:
        label = state.label
        signature(label).bind("a move")
    except Exception:
        return ""
    for move in moves:
        try:
            words = label(move)
        except Exception as error:
            return f"For the move {quoted(move)}, {crash_in_words(error)}"
        if not isinstance(words, str) or not words:
            return f"label({quoted(move)}) returned {quoted(words)}. It should return a few words."
    return ""


def _check_pictures(state: State) -> None:
    # No player is shown a state at which chance has yet to move.
    viewers = () if state.to_move == CHANCE else range(len(state.players))
    drawn = []
    for viewer in (None, *viewers):
        picture = checked_picture(state, viewer)
        if picture in drawn:
            continue
        drawn.append(picture)
        if picture != state.picture(viewer):
            raise GameError("picture() changes between calls. Draw it from the state alone.")
        for text in values_of("data-move", picture):
            try:
                legal_move(state, text)
            except IllegalMove:
                raise GameError(
                    f"picture() has data-move={quoted(text)}, which is not a legal move here. "
                    "Give data-move only to the moves in moves()."
                ) from None
