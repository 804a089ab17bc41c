"""`tl.study`: what a change of the rules does to a game."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from math import nan
from typing import TYPE_CHECKING, Any

from triadlib.core.files import FilePath
from triadlib.core.words import counted, quoted, whole_number
from triadlib.lab.measures import BUILT_IN, win_shares
from triadlib.lab.plan import Bot, Game, Plan, Seating, check_bot, check_names
from triadlib.lab.record import GameRecord
from triadlib.lab.results import Results, check_choice, save_frame
from triadlib.lab.running import Runner
from triadlib.search import bots

if TYPE_CHECKING:
    import pandas as pd

_RESERVED_NAMES = (*BUILT_IN, "variant", "game", "games", "deal", "reason")


def study(
    variants: Mapping[str, Game],
    bot: Bot = bots.random,
    games: int = 200,
    *,
    seed: int = 0,
    measures: Mapping[str, Callable[[Any], Any]] | None = None,
    holdings: Callable[[Any, int], Iterable[object]] | None = None,
    time_limit: float | None = None,
    max_moves: int | None = None,
    openings: int = 0,
    workers: int | None = None,
    executor: Any = None,
    checkpoint: FilePath | None = None,
) -> Study:
    """Compare variants of a game by self-play, with a copy of one bot in every seat.

    It always measures "first_player_edge", "length", "branching" and "score_spread". All variants
    get the same seeds (common random numbers), so they can be compared deal by deal.

    Parameters
    ----------
    variants : dict of str to State or callable
        Each variant's start, or a function that takes `seed=` and returns one.
    bot : callable, default `tl.bots.random`
        A function `(state, rng) -> move`.
    games : int, default 200
        The games of each variant.
    seed : int, default 0
        Fixes the deals, chance's moves and the bot's `rng`.
    measures : dict of str to callable, optional
        More to measure. Each takes a game's last state, and returns a number, True or False, or
        None to leave that game out.
    holdings : callable, optional
        A function `(last state, player)` that lists what the player holds, for `Study.holdings`.
    time_limit : float, optional
        Seconds for one move, by the clock. A bot that takes longer forfeits that game. After
        three such games, if they are a tenth of a variant's so far, the rest of those go unplayed.
    max_moves : int, optional
        The players' moves after which a game is cut off, and paid by the state's `estimate()`. By
        default 10,000, but a repeated game is played to its end.
    openings : int, default 0
        How many of the players' first moves are made at random, the same in all games of a deal.
        Without them, a bot that leaves nothing to chance plays one game again and again.
    workers : int, optional
        The number of processes; by default, one for each core. With 1 and no `time_limit`, the
        games are played in this process. The results do not depend on it.
    executor : distributed.Client or concurrent.futures.Executor, optional
        A cluster on which to play the games.
    checkpoint : str or path, optional
        A file that keeps each finished game. The same call then plays only those that it lacks.

    Returns
    -------
    Study
        The results: after an interrupt, those of the finished games.

    Raises
    ------
    GameError
        If the game's own code fails, or it needs a `resample` and has none.
    FileError
        If the checkpoint belongs to another run, or it or a temporary file cannot be written.
    TooLarge
        If that makes more than 2,000,000 games.

    Examples
    --------
    >>> import triadlib as tl
    >>> from triadlib.games import classics
    >>> variants = {"even": classics.nim(2, 2), "uneven": classics.nim(2, 3)}
    >>> results = tl.study(variants, tl.bots.alphabeta(5), games=2, workers=1)
    >>> results.summary()["first_player_edge"].to_dict()
    {'even': -0.5, 'uneven': 0.5}
    """
    measures = {} if measures is None else measures
    check_names(variants, "variants", '{"as printed": macao.new_game}')
    check_names(measures, "measures", '{"rounds": lambda end: end.round}')
    check_bot(bot, "The bot")
    if not variants:
        raise ValueError("variants is empty. Give it at least one game.")
    for name, measure in measures.items():
        if name in _RESERVED_NAMES or name.endswith(("_low", "_high")):
            raise ValueError(f"{quoted(name)} would clash with another column. Rename the measure.")
        if not callable(measure):
            raise ValueError(f"The measure {quoted(name)} must be a function of the last state.")
    if holdings is not None and not callable(holdings):
        raise ValueError(f"holdings must be a function (state, player), not {quoted(holdings)}.")
    games = whole_number("games", games, least=1)

    runner, players = Runner(workers, executor, time_limit), {"bot": bot}
    functions = {"measures": dict(measures), "holdings": holdings}
    plan = Plan(
        variants, players, functions, seed, time_limit, max_moves, openings, runner.uses_workers
    )
    lineups = [Seating(name, ("bot",) * plan.seats[name]) for name in sorted(variants)]
    plan.schedule(lineups, deals=games, rotations=1)
    records = runner.run(plan, "study", players, checkpoint)
    return Study(plan, records, [*BUILT_IN, *measures], has_holdings=holdings is not None)


class Study(Results):
    """The results of `tl.study`. Begin with `summary()`.

    Attributes
    ----------
    games : pandas.DataFrame
        A row for each finished game, indexed by the number that `match` takes. Its columns are
        "variant", "deal", each measure, and the "reason" for a forfeit or a cut-off.
    is_complete : bool
        False if the run was interrupted.
    """

    def __init__(
        self, plan: Plan, records: dict[int, GameRecord], measures: list[str], has_holdings: bool
    ) -> None:
        super().__init__(plan, records, ["variant", "deal", *measures, "reason"])
        self._measures, self._has_holdings = measures, has_holdings
        self._variants = list(plan.seats)

    def summary(self, *measures: str, baseline: str | None = None) -> pd.DataFrame:
        """The mean of each measure in each variant, with 95% confidence intervals.

        Parameters
        ----------
        *measures : str
            The measures to show; by default, all.
        baseline : str, optional
            A variant. If it is given, each other variant's difference from it is taken, deal by
            deal.

        Returns
        -------
        pandas.DataFrame
            A row for each variant but the baseline: its "games", forfeits aside, and each mean
            with its `_low` and `_high`.

        Examples
        --------
        >>> import triadlib as tl
        >>> from triadlib.games import classics
        >>> variants = {"short": classics.nim(1, 1), "long": classics.nim(1, 1, 1)}
        >>> results = tl.study(variants, games=4, workers=1)
        >>> results.summary("length", baseline="short")["length"].to_dict()
        {'long': 1.0}
        """
        import pandas as pd

        from triadlib.lab.intervals import columns, mean_interval

        for measure in measures:
            check_choice("A measure", measure, self._measures)
        if baseline is not None:
            check_choice("baseline", baseline, self._variants)
        rows = {}
        for variant in self._variants:
            values, (least, most) = self._values(variant), self._bounds(variant)
            if baseline is not None:
                values = (values - self._values(baseline)).dropna(how="all")
                lowest, highest = self._bounds(baseline)
                least, most = least - highest, most - lowest
            row: dict[str, float] = {"games": len(values)}
            samples = self._samples(values.index, variant, baseline or variant)
            for name in measures or self._measures:
                bounds = (least, most) if name == "first_player_edge" else None
                row |= columns(name, mean_interval(values[name], samples, bounds))
            rows[variant] = row
        table = pd.DataFrame.from_dict(rows, orient="index").rename_axis("variant")
        return table if baseline is None else table.drop(baseline)

    def holdings(self, variant: str | None = None) -> pd.DataFrame:
        """How often winners, and how often the others, held each thing at the end.

        Games in which all tied are left out.

        Parameters
        ----------
        variant : str, optional
            Whose games to count; by default, the first variant's.

        Returns
        -------
        pandas.DataFrame
            A row for each thing: the shares of "winners" and of "others" who held it, and the
            "gap" between them, from "gap_low" to "gap_high" at 95%. The largest gap is first.

        Raises
        ------
        ValueError
            If `tl.study` was given no `holdings`.
        """
        import numpy as np
        import pandas as pd

        from triadlib.lab.intervals import mean_interval

        if not self._has_holdings:
            raise ValueError(
                "Give tl.study a function holdings=(state, player) -> a list of cards."
            )
        variant = self._variants[0] if variant is None else variant
        check_choice("variant", variant, self._variants)
        games = [r for r in self._games_of(variant) if r.holdings and len(set(r.payoffs)) > 1]
        won = np.array([win_shares(record.payoffs) for record in games]) > 0
        samples = [self._sample(record.number) for record in games]
        hands = [record.holdings or () for record in games]
        rows = {}
        for thing in sorted({thing for seats in hands for hand in seats for thing in hand}):
            held = np.array([[thing in hand for hand in seats] for seats in hands])
            winners, others = held.mean(axis=1, where=won), held.mean(axis=1, where=~won)
            gap = mean_interval(winners - others, samples, bounds=(-1, 1))
            rows[thing] = [winners.mean(), others.mean(), *gap]
        names = ["winners", "others", "gap", "gap_low", "gap_high"]
        table = pd.DataFrame(list(rows.values()), pd.Index(list(rows), name="held"), names)
        return table.sort_values("gap", ascending=False, kind="stable")

    def plot(self, measure: str = "first_player_edge", *, baseline: str | None = None) -> Any:
        """Plot one measure of `summary`, with its 95% confidence intervals.

        Parameters
        ----------
        measure : str, default "first_player_edge"
            The measure to show.
        baseline : str, optional
            A variant. If it is given, each other variant's difference from it is taken, deal by
            deal.

        Returns
        -------
        plotly.graph_objects.Figure
        """
        from triadlib.lab.figures import intervals

        table, is_edge = self.summary(measure, baseline=baseline), measure == "first_player_edge"
        change = "" if baseline is None else f": change from {baseline}"
        title = measure.replace("_", " ") + change
        return intervals(table, measure, title, is_share=is_edge, mark_zero=is_edge or bool(change))

    def plot_holdings(self, variant: str | None = None) -> Any:
        """Plot the gaps of `holdings`, with their 95% confidence intervals.

        Parameters
        ----------
        variant : str, optional
            Whose games to count; by default, the first variant's.

        Returns
        -------
        plotly.graph_objects.Figure
        """
        from triadlib.lab.figures import intervals

        title = "how much more often winners hold it than others"
        return intervals(self.holdings(variant), "gap", title, is_share=True, mark_zero=True)

    def save_summary(self, path: FilePath, *, baseline: str | None = None) -> None:
        """Write `summary` to a spreadsheet, in which a name such as "=1+1" stays text.

        Parameters
        ----------
        path : str or path
            A .csv, .tsv or .xlsx file. One that exists is replaced.
        baseline : str, optional
            A variant. If it is given, each other variant's difference from it is taken, deal by
            deal.
        """
        save_frame(self.summary(baseline=baseline), path, "summary")

    def _games_of(self, variant: str) -> list[GameRecord]:
        """The variant's games, forfeits aside."""
        records = (record for record in self._records.values() if record.forfeit is None)
        return [r for r in records if self._plan.seating(r.number).variant == variant]

    def _values(self, variant: str) -> pd.DataFrame:
        import pandas as pd

        by_deal = {self._plan.deal(r.number): self._measured(r) for r in self._games_of(variant)}
        return pd.DataFrame(list(by_deal.values()), list(by_deal), self._measures, dtype=float)

    def _samples(self, deals: Iterable[int], *variants: str) -> list[int]:
        """A label for each deal. Two share one if they gave the same games in all the variants."""
        games = [{self._plan.deal(r.number): r.number for r in self._games_of(v)} for v in variants]
        labels: dict[tuple[int, ...], int] = {}
        keys = (tuple(self._sample(numbers[deal]) for numbers in games) for deal in deals)
        return [labels.setdefault(key, len(labels)) for key in keys]

    def _measured(self, record: GameRecord) -> list[float]:
        return [(record.measures or {}).get(name, nan) for name in self._measures]

    def _bounds(self, variant: str) -> tuple[float, float]:
        """The first player's edge if they always lose, and if they always win."""
        fair = 1 / self._plan.seats[variant]
        return -fair, 1 - fair

    def _row(self, record: GameRecord) -> tuple[Any, ...]:
        variant, deal = self._plan.seating(record.number).variant, self._plan.deal(record.number)
        return variant, deal, *self._measured(record), record.reason

    def __repr__(self) -> str:
        return f"<Study of {counted(len(self._variants), 'variant')}: {self._tally()}>"
