"""`tl.sweep`: comparative statics, or how the equilibria move with one number of the game."""

from collections.abc import Callable
from fractions import Fraction
from inspect import signature
from math import ceil, floor
from typing import Any

from triadlib.core.errors import GameError, TooLarge
from triadlib.core.numbers import as_float, exact
from triadlib.core.progress import progress
from triadlib.core.words import clipped, counted, quoted, whole_number
from triadlib.theory.continuous.simple_numbers import float_text
from triadlib.theory.extensive.figures.verdict_tables import MOST_SHOWN, in_lines, listing
from triadlib.theory.matrix.figures.tables import small_print, standalone
from triadlib.theory.sweeps.changes import changes, named, whole_changes
from triadlib.theory.sweeps.snapshots import Snapshot, snapshot

MOST_STEPS = 500
MOST_GAMES = 2_000


def sweep(
    make: Callable[[Any], Any],
    low: float,
    high: float,
    *,
    steps: int = 20,
    whole: bool = False,
    name: str | None = None,
    leader: int | str | None = None,
) -> "Sweep":
    """Comparative statics: solve a game along a range of one parameter, and find where it changes.

    The equilibria change where one begins, ends or jumps, uses other strategies, or reaches an end
    of a player's interval. Each change between two of the values is located by bisection.

    Parameters
    ----------
    make : function
        It takes a float, and returns a `MatrixGame`, a `ContinuousGame`, or a state such as a
        `TreeGame`, whose subgame-perfect paths of play are followed.
    low, high : number
        The ends of the range.
    steps : int, default 20
        How many equal steps to take. Two changes within one step may hide each other.
    whole : bool, default False
        Give `make` each int in the range instead, and nothing between, as for a number of firms.
    name : str, optional
        What to call the parameter. By default, what `make` calls it.
    leader : int or str, optional
        In a `ContinuousGame`, the player who moves first.

    Returns
    -------
    Sweep
        It has the `changes`, `plot()` and `to_frame()`. `tl.explore` gives it a slider.

    Raises
    ------
    TooLarge
        Past 500 steps, 500 equilibria of one game, or 2,000 games in all.

    Examples
    --------
    >>> import triadlib as tl
    >>> def hunt(hare):
    ...     return tl.MatrixGame([[(4, 4), (0, hare)], [(hare, 0), (hare, hare)]],
    ...                          strategies=["Stag", "Hare"])
    >>> tl.sweep(hunt, 1, 6).changes
    {Fraction(4, 1): 'loses (Stag | Stag) and (mix of Stag and Hare | mix of Stag and Hare)'}
    """
    own_name = _parameter_of(make)
    values = _values(low, high, whole_number("steps", steps, 1), whole)
    return Sweep(make, values, whole, own_name if name is None else str(name), leader)


class Sweep:
    """What `tl.sweep` returns: a game's equilibria along a range of one parameter."""

    def __init__(
        self,
        make: Callable[[Any], Any],
        values: list[Fraction],
        whole: bool,
        name: str,
        leader: Any,
    ) -> None:
        self._name, self._whole = name, whole
        self._solved: dict[Fraction, Snapshot] = {}

        def solve(value: Fraction) -> Snapshot:
            if value not in self._solved:
                self._solved[value] = self._solve(make, value, leader)
                bar.update()
            return self._solved[value]

        with progress("Sweeping, games") as bar:
            self._changes = (whole_changes if whole else changes)(solve, values)
            simple = [each.value for each in self._changes if isinstance(each.value, Fraction)]
            self._values = sorted({*values, *simple})
            self._snapshots = list(map(solve, self._values))

    @property
    def changes(self) -> dict[Fraction | float, str]:
        """From each value at which the equilibria change to what happens as it rises past there.

        A value is a `Fraction` where a simple one is the threshold, and otherwise a float.
        """
        return {change.value: change.words for change in self._changes}

    def to_frame(self) -> Any:
        """A DataFrame with a row for each equilibrium, at each step and each simple threshold.

        Its columns are the parameter, the "equilibrium" in words, and in floats the strategies
        and payoffs.
        """
        import pandas as pd

        found = [
            (self._given(value), each)
            for value, here in zip(self._values, self._snapshots, strict=True)
            for each in here.outlines
        ]
        rows = [
            {
                self._name: value,
                "equilibrium": each.kind,
                **{name: float(x) for name, x in each.strategies.items()},
                **{f"{who}'s payoff": float(x) for who, x in each.payoffs.items()},
            }
            for value, each in found
        ]
        return pd.DataFrame(rows, columns=None if rows else [self._name, "equilibrium"])

    def plot(self, *, payoffs: bool = False) -> Any:
        """A plotly figure of the equilibria against the parameter, with the changes marked.

        Parameters
        ----------
        payoffs : bool, default False
            Plot what the players get, and not what they play. For a tree, that is always so.
        """
        from triadlib.theory.sweeps.plot import sweep_plot

        marks = {change: value_text(change.value) for change in self._changes}
        return sweep_plot(self._solved, marks, self._name, payoffs, self._whole)

    def _given(self, value: Fraction) -> float:
        return int(value) if self._whole else as_float(value)

    def _solve(self, make: Callable[[Any], Any], value: Fraction, leader: Any) -> Snapshot:
        if len(self._solved) >= MOST_GAMES:
            raise TooLarge(
                f"The equilibria change too often: {MOST_GAMES:,} games were solved. Sweep a "
                "narrower range."
            )
        try:
            return snapshot(make(self._given(value)), leader)
        except Exception as error:
            kind = TooLarge if isinstance(error, TooLarge) else GameError
            cause = error if isinstance(error, ValueError) else f"{type(error).__name__}: {error}."
            needs_int = not self._whole and any(
                w in str(cause) for w in ("whole number", "integer", "non-int")
            )
            advice = " To sweep whole numbers only, pass whole=True." * needs_int
            raise kind(
                f"At {clipped(self._name)} = {value_text(value)}: {cause}{advice}"
            ) from error

    def _heading(self) -> str:
        low, high = map(value_text, (self._values[0], self._values[-1]))
        count = counted(len(self._changes), "change") if self._changes else "No change"
        return f"{count} in the equilibria as {clipped(self._name)} goes from {low} to {high}"

    def _rows(self) -> list[list[str]]:
        start = self._snapshots[0].kinds
        opening = f"starts with {named(start) if start else 'no equilibrium'}"
        told = [(self._values[0], opening), *list(self.changes.items())[:MOST_SHOWN]]
        return [[value_text(value), clipped(words, 400)] for value, words in told]

    def _note(self) -> str:
        if all(each.answer.exact for each in self._snapshots):
            return ""
        return "The games were solved by a numerical search, which can miss equilibria."

    def __repr__(self) -> str:
        lines = [f"{value}: {words}" for value, words in self._rows()]
        return f"{in_lines(self._heading(), lines, len(self._changes) + 1)}\n{self._note()}".strip()

    def _repr_html_(self) -> str:
        head = [self._name, "The game"]
        table = listing(self._heading(), head, self._rows(), len(self._changes) + 1)
        return standalone(table, small_print(self._note()))


def value_text(value: Fraction | float) -> str:
    return (
        f"≈{float_text(float(f'{value:.7g}'))}"
        if isinstance(value, float)
        else float_text(float(value))
    )


def _parameter_of(make: Any) -> str:
    try:
        return next(iter(signature(make).bind(0).arguments))
    except (TypeError, ValueError):
        given = quoted(getattr(make, "__name__", make))
        raise GameError(
            "A sweep needs a function that takes one number and returns a game, such as "
            f"lambda cost: tl.matrices.hawk_dove(cost=cost), not {given}."
        ) from None


def _values(low: Any, high: Any, steps: int, whole: bool) -> list[Fraction]:
    try:
        first, last = exact(low), exact(high)
    except ValueError as error:
        raise GameError(f"A sweep goes from one number to another: {error}") from None
    if whole:
        first, last = Fraction(ceil(first)), Fraction(floor(last))
        steps = int(last - first)
    if first >= last:
        raise GameError(
            f"There is nothing to sweep from {quoted(low)} to {quoted(high)}. Give the lower end "
            "first, and leave room for at least two values."
        )
    if steps > MOST_STEPS:
        raise TooLarge(f"A sweep may take {MOST_STEPS} steps, and this would take {quoted(steps)}.")
    return [first + (last - first) * step / steps for step in range(steps + 1)]
