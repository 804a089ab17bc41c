"""What a study notes about each game when it ends."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from math import isinf, isnan, nan
from typing import Any

from triadlib.core.state import State
from triadlib.core.words import quoted
from triadlib.lab.record import GameRecord

BUILT_IN = ("first_player_edge", "length", "branching", "score_spread")


def win_shares(payoffs: Sequence[float]) -> list[float]:
    """The highest payoff wins, and those who tie for it share."""
    best = max(payoffs)
    return [(payoff == best) / payoffs.count(best) for payoff in payoffs]


def measured(
    record: GameRecord,
    end: State,
    first_mover: int | None,
    legal_moves: int,
    measures: Mapping[str, Callable[[Any], Any]],
    holdings: Callable[[Any, int], Iterable[object]] | None,
) -> GameRecord:
    """The record with its measures and holdings. `legal_moves` is summed over the turns."""
    seats, length = len(record.payoffs), len(record.choices)
    scores = getattr(end, "scores", record.payoffs)
    scores = scores() if callable(scores) else scores
    built_in = (
        nan if first_mover is None else win_shares(record.payoffs)[first_mover] - 1 / seats,
        length,
        legal_moves / length if length else nan,
        float(max(scores) - min(scores)),
    )
    values = dict(zip(BUILT_IN, built_in, strict=True))
    values |= {name: _measure(name, measure, end) for name, measure in measures.items()}
    held = None if holdings is None else [_held(holdings, end, seat) for seat in range(seats)]
    noted = {name: value for name, value in values.items() if not isnan(value)}
    return record._replace(measures=noted, holdings=held)


def _measure(name: str, measure: Callable[[Any], Any], end: State) -> float:
    try:
        value = measure(end)
    except Exception as error:
        raise ValueError(f"The measure {quoted(name)} raised {quoted(error)}.") from error
    try:
        if value is None:
            return nan
        if not isinf(value):
            return float(value)
    except TypeError:
        pass
    raise ValueError(
        f"The measure {quoted(name)} returned {quoted(value)}. It must return one finite number, "
        "True or False, or None to leave a game out."
    )


def _held(holdings: Callable[[Any, int], Iterable[object]], end: State, seat: int) -> list[str]:
    try:
        things = holdings(end, seat)
        return sorted({things} if isinstance(things, str) else set(map(str, things)))
    except Exception as error:
        raise ValueError(
            f"holdings(state, player) must list what that player holds. It gave {quoted(error)}."
        ) from error
