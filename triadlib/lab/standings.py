"""The results of a tournament."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, partial
from itertools import permutations
from math import fsum, isclose, nan
from typing import TYPE_CHECKING, Any

from triadlib.core.files import FilePath
from triadlib.core.words import counted
from triadlib.lab.measures import win_shares
from triadlib.lab.plan import Plan
from triadlib.lab.record import GameRecord
from triadlib.lab.referee import random_game
from triadlib.lab.results import Results, check_choice, save_frame

if TYPE_CHECKING:
    import pandas as pd

SCORES = ("win_rate", "mean_payoff")
RANDOM_GAMES = 16  # which show how low a payoff can be, even if every game was forfeited


class Tournament(Results):
    """The results of `tl.tournament`. Begin with `standings()`.

    Attributes
    ----------
    games : pandas.DataFrame
        A row for each finished game, indexed by the number that `match` takes. Its columns are
        "deal"; "bot_n", "payoff_n" and "win_n" for each seat n; "moves"; "forfeit", the name of
        the bot at fault; and the "reason" for a forfeit or a cut-off.
    is_complete : bool
        False if the run was interrupted.
    """

    def __init__(
        self, plan: Plan, records: dict[int, GameRecord], entrants: list[str], rivals: list[str]
    ) -> None:
        self._entrants, self._rivals = entrants, rivals
        self._seats = range(plan.seats[""])
        by_seat = [f"{word}_{seat}" for word in ("bot", "payoff", "win") for seat in self._seats]
        super().__init__(plan, records, ["deal", *by_seat, "moves", "forfeit", "reason"])

    def standings(self, by: str = "win_rate") -> pd.DataFrame:
        """The league table: a row for each entrant, the best first.

        Parameters
        ----------
        by : {"win_rate", "mean_payoff"}, default "win_rate"
            What to rank by. A shared win counts as its share. Where the payoffs have no constant
            sum, rank by "mean_payoff".

        Returns
        -------
        pandas.DataFrame
            The "rank", which equal bots share; both scores, each with its 95% confidence interval
            in `_low` and `_high`; and the counts of "games" and "forfeits". Where bots leave
            nothing to chance, the intervals count identical games once.

        Examples
        --------
        >>> import triadlib as tl
        >>> game = tl.TreeGame({"win": 1, "lose": -1})
        >>> bots = {"wise": lambda state, rng: "win", "rash": lambda state, rng: "lose"}
        >>> tl.tournament(game, bots, games=2, workers=1).standings()["win_rate"].to_dict()
        {'wise': 1.0, 'rash': 0.0}
        """
        import pandas as pd

        from triadlib.lab.intervals import columns, mean_interval

        check_choice("by", by, SCORES)
        # A bot with several seats in one game counts once, as against any other opponent.
        games = self._seat_rows.groupby(["bot", "sample", "pairing", "game"], as_index=False).mean()
        own = dict(iter(games.groupby("bot")))
        # Where the payoff only says who won, as in Macao or tic-tac-toe, its bounds are known.
        paid, won = games["mean_payoff"], games["win_rate"]
        bounds = next(((low, 1) for low in (0, -1) if paid.equals(low + (1 - low) * won)), None)
        rows = {}
        for name in sorted(self._entrants):
            mine = own.get(name, games[:0])
            interval = partial(mean_interval, deals=mine["sample"], pairings=mine["pairing"])
            rows[name] = {
                **columns("win_rate", interval(mine["win_rate"], bounds=(0, 1))),
                **columns("mean_payoff", interval(mine["mean_payoff"], bounds=bounds)),
                "games": len(mine),
                "forfeits": int((mine["forfeit"] > 0).sum()),
            }
        table = pd.DataFrame.from_dict(rows, orient="index").rename_axis("bot")
        ranks = (
            table[list(SCORES)].round(12).rank(method="min", ascending=False, na_option="bottom")
        )
        table.insert(0, "rank", ranks[by].astype(int))
        return table.loc[ranks.sort_values([by, *(s for s in SCORES if s != by)]).index]

    def cross_table(self, by: str = "win_rate") -> pd.DataFrame:
        """The head-to-head results: how the row's bot did in its games with the column's.

        Parameters
        ----------
        by : {"win_rate", "mean_payoff"}, default "win_rate"
            The score to average.

        Returns
        -------
        pandas.DataFrame
            A row for each entrant and a column for each opponent, with NaN if they never met.

        Raises
        ------
        ValueError
            If the game has one seat.
        """
        import pandas as pd

        check_choice("by", by, SCORES)
        if len(self._seats) == 1:
            raise ValueError("This game has one seat, so no two bots have met. Use standings().")
        seats = [self._seat_rows[seat :: len(self._seats)] for seat in self._seats]
        meetings = pd.concat(
            mine.assign(opponent=theirs["bot"].to_numpy())
            for mine, theirs in permutations(seats, 2)
        )
        table = meetings.groupby(["bot", "opponent"])[by].mean().unstack()
        met_itself = any(set(bots).isdisjoint(self._rivals) for _, bots in self._plan.lineups)
        opponents = self._rivals + (self._entrants if met_itself else [])
        return table.reindex(index=self._entrants, columns=opponents).astype(float)

    def ratings(self) -> pd.DataFrame:
        """Bradley-Terry ratings on Elo's scale, with an average of 1500.

        They are fitted to all games at once, and each two seats of a game count as a duel. Every
        bot also gets one draw with an imagined bot, which keeps a perfect record finite. A
        game that only repeats an earlier one is left out.

        Returns
        -------
        pandas.DataFrame
            A row for every bot, those of `against` too, the best first: its "rating", and a 95%
            confidence interval from "rating_low" to "rating_high".

        References
        ----------
        R. A. Bradley and M. E. Terry, "Rank analysis of incomplete block designs: I. The method
        of paired comparisons", Biometrika 39, 1952.
        """
        import numpy as np
        import pandas as pd

        from triadlib.lab.ratings import ratings

        names = pd.Index(sorted(self._entrants + self._rivals), name="bot")
        rows, seats = self._seat_rows, len(self._seats)
        rows = rows[~rows["game"].isin(self._repeats)]
        bots = names.get_indexer(pd.Index(rows["bot"])).reshape(-1, seats)
        results = np.where(rows["forfeit"], -np.inf, rows["mean_payoff"]).reshape(-1, seats)
        one, other = np.triu_indices(seats, 1)  # each two seats
        duels = bots[:, one] != bots[:, other]
        scores = (results[:, one] > results[:, other]) + (results[:, one] == results[:, other]) / 2
        deals = rows["sample"].to_numpy().reshape(-1, seats)[:, one]
        rating, margin = ratings(
            len(names), bots[:, one][duels], bots[:, other][duels], scores[duels], deals[duels]
        )
        table = {"rating": rating, "rating_low": rating - margin, "rating_high": rating + margin}
        return pd.DataFrame(table, names).iloc[np.argsort(-rating.round(6), kind="stable")]

    def times(self) -> pd.DataFrame:
        """Each bot's thinking time. Only this differs from run to run.

        Returns
        -------
        pandas.DataFrame
            A row for every bot: its "moves", "seconds_per_move" and "longest_move", in seconds.
        """
        import pandas as pd

        totals = {name: [0.0, 0.0, 0.0] for name in self._entrants + self._rivals}
        for number, record in self._records.items():
            for seat, name in enumerate(self._plan.seating(number).bots if record.clocks else ()):
                moves, seconds, longest = record.clocks[3 * seat : 3 * seat + 3]
                total = totals[name]
                total[:] = total[0] + moves, total[1] + seconds, max(total[2], longest)
        rows = [(int(n), s / n, most) if n else (0, nan, nan) for n, s, most in totals.values()]
        columns = ["moves", "seconds_per_move", "longest_move"]
        return pd.DataFrame(rows, pd.Index(list(totals), name="bot"), columns)

    def plot(self, by: str = "win_rate") -> Any:
        """Plot each bot's score with its 95% confidence interval, the best first.

        Parameters
        ----------
        by : {"win_rate", "mean_payoff", "rating"}, default "win_rate"
            The score to show.

        Returns
        -------
        plotly.graph_objects.Figure
        """
        from triadlib.lab.figures import intervals

        check_choice("by", by, (*SCORES, "rating"))
        table = self.ratings() if by == "rating" else self.standings(by)
        return intervals(table, by, is_share=by == "win_rate")

    def plot_cross_table(self, by: str = "win_rate") -> Any:
        """Plot `cross_table` as a heat map, with the best bot first.

        Parameters
        ----------
        by : {"win_rate", "mean_payoff"}, default "win_rate"
            The score to show.

        Returns
        -------
        plotly.graph_objects.Figure
        """
        from triadlib.lab.figures import heat_map

        table, order = self.cross_table(by), list(self.standings(by).index)
        opponents = self._rivals + [name for name in order if name in table.columns]
        return heat_map(table.loc[order, opponents], by, is_share=by == "win_rate")

    def save_standings(self, path: FilePath, by: str = "win_rate") -> None:
        """Write `standings` to a spreadsheet, in which a name such as "=1+1" stays text.

        Parameters
        ----------
        path : str or path
            A .csv, .tsv or .xlsx file. One that exists is replaced.
        by : {"win_rate", "mean_payoff"}, default "win_rate"
            What to rank by.
        """
        save_frame(self.standings(by), path, "standings")

    def _row(self, record: GameRecord) -> tuple[Any, ...]:
        names = self._plan.seating(record.number).bots
        culprit = "" if record.forfeit is None else names[record.forfeit]
        payoffs, wins = self._outcome(record)
        deal, moves = self._plan.deal(record.number), len(record.choices)
        return deal, *names, *payoffs, *wins, moves, culprit, record.reason

    def _outcome(self, record: GameRecord) -> tuple[Sequence[float], Sequence[float]]:
        """Each seat's payoff, and its share of the win."""
        if record.forfeit is None:
            return record.payoffs, win_shares(record.payoffs)
        lowest, others = self._forfeit_payoffs
        at_fault = [seat == record.forfeit for seat in self._seats]
        wins = [0 if fault else 1 / (len(at_fault) - 1) for fault in at_fault]
        return [lowest if fault else others for fault in at_fault], wins

    @cached_property
    def _forfeit_payoffs(self) -> tuple[float, float]:
        """The culprit gets the lowest payoff seen, so that failing never pays. The others share
        the rest of a constant sum. In any other game they get the average, and so no windfall."""
        ends = [random_game(self._plan, "", deal).state for deal in range(RANDOM_GAMES)]
        samples = [[*map(float, end.payoffs())] for end in ends if end.is_over]
        played = [record.payoffs for record in self._records.values() if not record.reason]
        outcomes = [*samples, *played] or [[0.0]]
        lowest, sums, seats = min(map(min, outcomes)), list(map(fsum, outcomes)), len(self._seats)
        if seats > 1 and isclose(min(sums), max(sums), abs_tol=1e-9):
            return lowest, (round(sums[0], 9) - lowest) / (seats - 1)
        usual = played or outcomes
        return lowest, fsum(map(fsum, usual)) / (len(usual) * seats)

    @cached_property
    def _seat_rows(self) -> pd.DataFrame:
        """A row for each seat of each game, in order."""
        import pandas as pd

        plan = self._plan
        rows = [
            (number, self._sample(number), plan.pairing(number), *result, seat == record.forfeit)
            for number, record in self._records.items()
            for seat, result in enumerate(
                zip(plan.seating(number).bots, *self._outcome(record), strict=True)
            )
        ]
        kinds = {"game": int, "sample": int, "pairing": int, "bot": object}
        kinds |= {"mean_payoff": float, "win_rate": float, "forfeit": bool}
        return pd.DataFrame(rows, columns=list(kinds)).astype(kinds)

    def __repr__(self) -> str:
        against = f" against {len(self._rivals)}" if self._rivals else ""
        return f"<Tournament of {counted(len(self._entrants), 'bot')}{against}: {self._tally()}>"
