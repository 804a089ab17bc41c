"""What a choice pays against others' choices, and which choices pay best."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import gcd, lcm
from typing import Any

import numpy as np

from triadlib.core.errors import GameError
from triadlib.core.labels import lined_up
from triadlib.core.lookup import index_of
from triadlib.core.rounding import unrounded
from triadlib.core.words import counted, listed, quoted
from triadlib.theory.matrix.payoff_table import Mix, Payoffs, PayoffTable
from triadlib.theory.matrix.words import number_text


def strategy_index(given: Any, names: Sequence[str], owner: str) -> int:
    return index_of(given, names, f"{quoted(given)} is not one of {owner}'s strategies")


def mix_of(table: PayoffTable, player: int, given: Any) -> Mix:
    """From one strategy, a list of probabilities, or a dict or a Series of them by name."""
    names, who = table.strategies[player], table.players[player]
    if isinstance(given, str) or not isinstance(given, Iterable):
        given = {given: 1}
    mix = tuple(unrounded(lined_up(given, names, f"{who}'s probabilities", f"{who}'s strategies")))
    if len(mix) != len(names):
        raise GameError(f"A mix for {who} needs {len(names)} probabilities, not {len(mix)}.")
    if min(mix) < 0:
        raise GameError(f"A probability cannot be negative, but {who} has {number_text(min(mix))}.")
    total = sum(mix, Fraction(0))
    if abs(total - 1) > 1e-12:
        raise GameError(f"{who}'s probabilities must add up to 1, not {number_text(total)}.")
    return tuple(chance / total for chance in mix)


def mixes_of(table: PayoffTable, players: Sequence[int], given: Sequence[Any]) -> list[Mix]:
    if len(given) != len(players):
        raise GameError(
            f"Give a strategy or a mix for {listed(table.players[p] for p in players)}: "
            f"{counted(len(players), 'choice')}, not {len(given)}."
        )
    return [mix_of(table, player, choice) for player, choice in zip(players, given, strict=True)]


def expectation(payoffs: np.ndarray, mixes: Sequence[Mix]) -> Any:
    """The payoffs with their last axes averaged away, one for each mix."""
    for mix in reversed(mixes):
        payoffs = payoffs @ np.array(mix, dtype=object)
    return payoffs


def earnings(payoffs: Payoffs, player: int, others: Sequence[Mix]) -> np.ndarray:
    """What each of a player's strategies earns against the other players' mixes."""
    return expectation(np.moveaxis(payoffs[player], player, 0), others)


def best_cells(payoffs: Payoffs, sizes: Sequence[int] | None = None) -> list[np.ndarray]:
    """For each player, whether each cell is a best response. `sizes` keeps only a corner."""
    corner = [slice(size) for size in sizes or payoffs[0].shape]
    marks = []
    for player, own in enumerate(payoffs):
        lines = own[(*corner[:player], slice(None), *corner[player + 1 :])]
        marks.append((lines == lines.max(axis=player, keepdims=True))[tuple(corner)])
    return marks


def own_rows(payoffs: np.ndarray, player: int) -> np.ndarray:
    """A row for each of this player's strategies, and a column for all that the others may do."""
    return np.moveaxis(payoffs, player, 0).reshape(payoffs.shape[player], -1)


def as_integers(matrix: np.ndarray) -> list[list[int]]:
    """The same preferences in the smallest whole numbers, the least being 1."""
    unit = lcm(*{payoff.denominator for payoff in matrix.flat})
    numbers = [[p.numerator * (unit // p.denominator) for p in row] for row in matrix.tolist()]
    least = min(map(min, numbers))
    step = gcd(*(number - least for row in numbers for number in row)) or 1
    return [[(number - least) // step + 1 for number in row] for row in numbers]


def integer_array(payoffs: np.ndarray) -> np.ndarray:
    """The same as an array of any shape. Integers compare far more quickly than fractions."""
    (numbers,) = as_integers(payoffs.reshape(1, -1))
    return np.array(numbers, dtype=int if max(numbers) < 2**62 else object).reshape(payoffs.shape)


def floats(numbers: Any) -> np.ndarray:
    """For pictures and SciPy, which cannot take fractions."""
    array = np.array(numbers, dtype=object)
    if array.size and abs(array).max() > 10**300:
        raise GameError("This needs floats, which cannot hold payoffs past 1e300. Scale them down.")
    return array.astype(float)


def normalised(payoffs: np.ndarray) -> np.ndarray:
    """The same preferences as floats, however huge or tiny the payoffs are."""
    gains = payoffs - payoffs.min()
    return floats(gains / (gains.max() or 1))
