"""`find_equilibrium` and `find_equilibria`: which method suits which game, and the last check."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from numbers import Integral
from typing import Any

import numpy as np

from triadlib.core.errors import GameError, TooLarge
from triadlib.core.lookup import player_index
from triadlib.core.words import clipped, counted, did_you_mean, listed, quoted
from triadlib.theory.matrix import equilibrium, zero_sum
from triadlib.theory.matrix.found import FoundEquilibria, FoundEquilibrium, gathered
from triadlib.theory.matrix.lemke_howson import LemkeHowson
from triadlib.theory.matrix.many_players import logit, supports
from triadlib.theory.matrix.many_players.earnings import Earnings
from triadlib.theory.matrix.many_players.quantal import common_scale, require_traceable
from triadlib.theory.matrix.payoff_table import Mix, PayoffTable
from triadlib.theory.matrix.responses import floats, normalised, strategy_index
from triadlib.theory.matrix.vertex_enumeration import Matrix, is_zero_sum, own_matrices
from triadlib.theory.matrix.words import size_in_words
from triadlib.theory.matrix.work_limit import BRIEF, LONG, work_limit

FEW_CELLS = 900  # a zero-sum game within it is solved before SciPy could be loaded


def one(table: PayoffTable, label: Any) -> FoundEquilibrium:
    if len(table.players) != 2:
        if label is not None:
            raise GameError(
                "A label starts a Lemke–Howson path, which needs two players. This game has "
                f"{len(table.players)}: leave the label out."
            )
        (found,) = _in_floats(table, [_logit_limit(table)], "the logit path")
        if found.max_gain and _is_lopsided(table) and (pure := _pure_profiles(table)):
            return _in_floats(table, pure[:1], "best responses")[0]
        return found
    labels = range(sum(table.shape)) if label is None else [label_index(table, label)]
    cells = table.payoffs[0].size
    refusal = (
        f"This {size_in_words(table.shape)} game is too large to solve: the limit is "
        f"{zero_sum.MOST_CELLS:,} cells, and less if the Lemke–Howson path is very long. Try "
        "another label or none, pure_equilibria(), or eliminate().game."
    )
    if cells > zero_sum.MOST_CELLS:
        raise TooLarge(refusal)
    a, b = own_matrices(*table.payoffs)
    is_large_zero_sum = label is None and cells > FEW_CELLS and is_zero_sum(a, b)
    if is_large_zero_sum and (mixes := zero_sum.optimal_mixes(a, b)):
        return _proved(table, a, b, mixes, "linear programming")
    with work_limit("Following the Lemke–Howson path", LONG, refusal) as watch:
        return _path_end(table, a, b, labels, watch)


def some(table: PayoffTable) -> FoundEquilibria:
    """For a game whose equilibria `equilibria()` cannot list."""
    if len(table.players) == 2:
        doubt = "the game is too large to list them all"
        return gathered(_path_ends(table), "pure equilibria and Lemke–Howson paths", doubt)
    if supports.count_supports(table.shape) > supports.MOST_SUPPORTS:
        pure, method = _pure_profiles(table), "pure equilibria and the logit path"
        doubt = f"the game has over {supports.MOST_SUPPORTS:,} supports, too many to try"
        return gathered(_in_floats(table, [*pure, _logit_limit(table)], method), method, doubt)
    profiles, complete = supports.all_equilibria(_unit_scale(table))
    method = "support enumeration"
    doubt = "" if complete else "ties in the payoffs may make whole lines of them"
    if _is_lopsided(table):
        doubt = "the payoffs differ too much in size for floats to be sure"
    return gathered(_in_floats(table, profiles or [_logit_limit(table)], method), method, doubt)


def every(table: PayoffTable, extreme: equilibrium.ExtremeEquilibria) -> FoundEquilibria:
    """The answer of `equilibria()`, in the form that any number of players share."""
    how = table.strategies, table.players, extreme.method, True, Fraction(0), table
    found = (FoundEquilibrium(each.strategies, each.payoffs, *how) for each in extreme)
    lines = "these are the corners of whole lines of them, as in equilibria().components"
    return gathered(found, extreme.method, lines * (len(extreme.components) < len(extreme)))


def label_index(table: PayoffTable, given: Any) -> int:
    names, rows = [*table.strategies[0], *table.strategies[1]], table.shape[0]
    if isinstance(given, tuple | list) and len(given) == 2:
        player = player_index(given[0], table.players)
        own = table.strategies[player]
        return player * rows + strategy_index(given[1], own, table.players[player])
    if isinstance(given, Integral) and given in range(len(names)):
        return int(given)
    if isinstance(given, str) and names.count(given) == 1:
        return names.index(given)
    if isinstance(given, str) and given in names:
        pairs = listed((repr((who, given)) for who in table.players), "or")
        raise GameError(f"Both players have a strategy {quoted(given)}. Write label={pairs}.")
    raise GameError(
        f"{quoted(given)} is not a label.{did_you_mean(str(given), names)} Give a strategy's name, "
        f"a pair (player, strategy), or a number from 0 to {len(names) - 1}: first the rows, then "
        "the columns."
    )


def label_text(table: PayoffTable, label: int) -> str:
    """'Top', or "Row's Heads" where both players have that name."""
    player = int(label >= table.shape[0])
    name = table.strategies[player][label - player * table.shape[0]]
    owner = f"{clipped(table.players[player])}'s " * (name in table.strategies[1 - player])
    return owner + clipped(name)


def _path_end(
    table: PayoffTable, a: Matrix, b: Matrix, labels: Sequence[int], watch: Any
) -> FoundEquilibrium:
    paths = LemkeHowson(a, b)
    label, length, last = paths.first_to_end(labels, watch)
    method = f"Lemke–Howson from {label_text(table, label)}, in {counted(length, 'pivot')}"
    return _proved(table, a, b, paths.mixes(last.corners), method, label)


def _path_ends(table: PayoffTable) -> Iterator[FoundEquilibrium]:
    """One for certain, and then as many more as some seconds allow."""
    yield one(table, None)
    a, b = own_matrices(*table.payoffs)
    with suppress(TooLarge), work_limit("Following more paths", 20 * BRIEF, "") as watch:
        for each in equilibrium.pure(table):
            yield _proved(table, a, b, each.strategies, "best responses")
        for label in range(sum(table.shape)):
            yield _path_end(table, a, b, [label], watch)


def _proved(
    table: PayoffTable,
    a: Matrix,
    b: Matrix,
    mixes: Sequence[Mix],
    method: str,
    label: int | None = None,
) -> FoundEquilibrium:
    x, y = mixes
    if not (zero_sum.is_best_response(a, x, y) and zero_sum.is_best_response(b, y, x)):
        raise AssertionError(f"What was found by {method} is no equilibrium.")
    row, column = x.index(max(x)), y.index(max(y))  # all strategies in use earn alike
    paid = table.payoffs[0][row] @ np.array(y), table.payoffs[1][:, column] @ np.array(x)
    names = table.strategies, table.players
    return FoundEquilibrium((x, y), paid, *names, method, True, Fraction(0), table, label)


def _pure_profiles(table: PayoffTable) -> list[np.ndarray]:
    return [floats(sum(each.strategies, ())) for each in equilibrium.pure(table)]


def _is_lopsided(table: PayoffTable) -> bool:
    """Whether an ordinary step between a player's payoffs is near the floats' tolerance."""
    steps = (np.diff(np.unique(normalised(payoffs))) for payoffs in table.payoffs)
    return any(len(own) and np.quantile(own, 0.5, method="lower") < 1e-8 for own in steps)


def _unit_scale(table: PayoffTable) -> Earnings:
    return Earnings([normalised(payoffs) for payoffs in table.payoffs])


def _logit_limit(table: PayoffTable) -> np.ndarray:
    require_traceable(table)
    judge, rng = _unit_scale(table), np.random.default_rng(0)
    found = logit.limit(common_scale(table)[0], judge)
    for nudge in (1e-6, 1e-8, 1e-10):  # where ties make a tangle of branches, a nudge parts them
        if found is None:
            nudged = [payoffs + nudge * rng.random(table.shape) for payoffs in judge.payoffs]
            found = logit.limit(Earnings(nudged), judge)
    if found is None:
        raise GameError(
            "Floats could not follow this game's logit path to its end. Payoffs of very different "
            "sizes can cause this: round the tiny ones, or try pure_equilibria()."
        )
    return found


def _in_floats(
    table: PayoffTable, profiles: Sequence[np.ndarray], method: str
) -> list[FoundEquilibrium]:
    """Each is measured afresh, in the game's own units."""
    game, found = Earnings([floats(payoffs) for payoffs in table.payoffs]), []
    names = table.strategies, table.players
    for mixes, paid, gain in map(game.measured, profiles):
        found.append(FoundEquilibrium(mixes, paid, *names, method, False, gain, table))
    return found
