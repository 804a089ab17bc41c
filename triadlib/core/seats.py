"""Seating bots at a match and asking them to move, alike at the table and in `play_out`."""

from collections.abc import Callable, Mapping, Sequence
from inspect import isfunction
from random import Random
from typing import Any, TypeAlias

from triadlib.core.errors import GameError, IllegalMove, TooLarge
from triadlib.core.lookup import Place, player_index
from triadlib.core.state import Move, State, legal_move, mover_name
from triadlib.core.turns import Turn
from triadlib.core.words import counted, listed, quoted

Bot: TypeAlias = Callable[[Any, Random], Move]
Bots: TypeAlias = Bot | Sequence[Bot] | Mapping[Any, Bot]


def seat_of(state: State, who: Any, what: str) -> int:
    complaint = f"There is no seat {quoted(who)}. {what} must be one of the players"
    return player_index(who, state.players, complaint)


def seated(state: State, bots: Mapping[Any, Bot]) -> dict[int, Bot]:
    """The bots by seat, from a dict by seat or by name. Seats may stay empty."""
    if not isinstance(bots, Mapping) or not all(map(callable, bots.values())):
        raise ValueError(
            "bots must map seats to functions (state, rng) -> move, such as "
            f"{{1: tl.bots.greedy}}, not be {quoted(bots)}."
        )
    seats: dict[int, Bot] = {}
    for who, bot in bots.items():
        if isfunction(bot) and bot.__module__ == "triadlib.search.bots":  # it makes a bot
            raise ValueError(f"This bot needs its brackets: tl.bots.{bot.__name__}(...).")
        seat = seat_of(state, who, "A bot's seat")
        if seat in seats:
            raise ValueError(f"{state.players[seat]} has two bots, by seat and by name. Give one.")
        seats[seat] = bot
    if seats and not state.is_over:
        state.resample(state.to_move, Random(0))  # refuses a game at whose secrets bots would peek
    return seats


def all_seated(state: State, bots: Bots) -> dict[int, Bot]:
    """A bot in every seat, from such a dict, from a list in seat order, or from one for all."""
    count = len(state.players)
    if callable(bots):
        bots = [bots] * count
    if isinstance(bots, list | tuple):
        if len(bots) != count:
            raise ValueError(
                f"This game has {counted(count, 'player')}, and the list has "
                f"{counted(len(bots), 'bot')}. Give one for each, in seat order."
            )
        bots = {Place(seat): bot for seat, bot in enumerate(bots)}
    seats = seated(state, bots)  # type: ignore[arg-type]
    if empty := [seat for seat in range(count) if seat not in seats]:
        names = listed(f"{state.players[seat]} (seat {seat})" for seat in empty)
        raise ValueError(f"There is no bot for {names}. Give every player one.")
    return seats


def bots_move(bot: Bot, turn: Turn) -> Move:
    """The legal move that a bot chooses. It sees no secret, and its luck is the turn's."""
    state, rng = turn.state, Random(turn.dice)
    seen = state.resample(state.to_move, rng) if state.has_secrets else state
    whose = f"{mover_name(state)}'s bot"
    try:
        answer = bot(seen, rng)
    except Exception as error:
        kind = type(error) if type(error) in (GameError, TooLarge) else ValueError
        cause = (isinstance(error, ValueError) and str(error)) or f"{type(error).__name__}: {error}"
        raise kind(f"{whose} failed. {cause}") from error
    try:
        return legal_move(state, answer)
    except IllegalMove as error:
        raise IllegalMove(f"{whose} chose an illegal move. {error}") from None
