"""The methods of `MatrixGame` that are about evolution and learning."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from triadlib.theory.evolution.moran import MoranProcess, moran_process
from triadlib.theory.evolution.stability import (
    Stability,
    StableStrategies,
    stability,
    stable_strategies,
)
from triadlib.theory.matrix.payoff_table import PayoffTable

if TYPE_CHECKING:
    import pandas as pd


class EvolutionMethods(PayoffTable):
    """A part of `MatrixGame`, which lies beside its subject."""

    def stable_strategies(self) -> StableStrategies:
        """Every evolutionarily stable strategy (ESS) of a symmetric game, in exact fractions.

        Returns
        -------
        StableStrategies
            A list with a tuple of probabilities for each ESS. There may be none. Its `candidates`
            have the invader of each symmetric equilibrium that fails.

        Raises
        ------
        GameError
            If the game is not symmetric, or does not have two players.
        TooLarge
            Past 100 strategies, and sooner where many could coexist: about 12 if all could.

        References
        ----------
        Maynard Smith and Price, "The logic of animal conflict" (1973).

        Examples
        --------
        >>> import triadlib as tl
        >>> list(tl.matrices.hawk_dove(value=2, cost=6).stable_strategies())
        [(Fraction(1, 3), Fraction(2, 3))]
        """
        return stable_strategies(self)

    def stability(self, strategy: Any) -> Stability:
        """Whether one strategy of a symmetric game is evolutionarily stable, and what invades it.

        Parameters
        ----------
        strategy : str, int, list, dict or Series
            What the residents play, pure or mixed, as for `expected_payoffs`.

        Returns
        -------
        Stability
            It counts as true or false, and has the `invader` and the `reason`.

        Examples
        --------
        >>> import triadlib as tl
        >>> tl.matrices.hawk_dove().stability("Dove")
        <Dove is not stable.
         Hawk invades. Against the residents it earns more than they do (2 > 1).>
        """
        return stability(self, strategy)

    def replicator_dynamics(self, *start: Any, time: float = 10, steps: int = 200) -> pd.DataFrame:
        """The path of the replicator equation, dxᵢ/dt = xᵢ((Ax)ᵢ − x·Ax), in floats.

        Parameters
        ----------
        *start : list, dict or Series
            The shares at time 0: one mix, for a population that plays a symmetric game against
            itself, or a mix for each of two players, for populations that play each other.
        time : number, default 10
            Where the path ends. It is the equation's t, for the payoffs as they stand. The `time`
            of `plot("replicator")` is for payoffs that are scaled to span 1.
        steps : int, default 200
            Into how many equal parts the rows divide that time. It does not affect the accuracy.

        Returns
        -------
        pandas.DataFrame
            A row for each time, from 0, and a column with each strategy's share. For two
            populations, the columns are (player, strategy).

        Raises
        ------
        TooLarge
            If `time` times the range of the payoffs is past 10,000.

        References
        ----------
        Taylor and Jonker, "Evolutionarily stable strategies and game dynamics" (1978).

        Examples
        --------
        >>> import triadlib as tl
        >>> path = tl.matrices.hawk_dove().replicator_dynamics([0.9, 0.1], time=20)
        >>> path.loc[20].round(3).to_dict()
        {'Hawk': 0.333, 'Dove': 0.667}
        """
        from triadlib.theory.evolution.paths import replicator_frame

        self._require_two("Replicator dynamics are", "Try quantal_response().")
        return replicator_frame(self, start, time, steps)

    def fictitious_play(self, rounds: int = 300, *, start: Any = None) -> pd.DataFrame:
        """Two players who each best respond to all that the other has played so far.

        They answer at once, and take the first of equally good replies.

        Parameters
        ----------
        rounds : int, default 300
            How many are played, up to 100,000.
        start : pair of str or int, optional
            Each player's strategy in the first round. By default, their first.

        Returns
        -------
        pandas.DataFrame
            A row for each round, from 1. A column (player, strategy) has that strategy's share of
            the rounds so far, as a float, and ("played", player) names what was played.

        References
        ----------
        Brown, "Iterative solution of games by fictitious play" (1951).

        Examples
        --------
        >>> import triadlib as tl
        >>> path = tl.matrices.matching_pennies().fictitious_play(4)
        >>> list(path["played", "Row"]), list(path["Row", "Heads"])
        (['Heads', 'Heads', 'Heads', 'Tails'], [1.0, 1.0, 1.0, 0.75])
        """
        from triadlib.theory.evolution.paths import fictitious_play_frame

        self._require_two("Fictitious play is", "Try quantal_response().")
        return fictitious_play_frame(self, rounds, start)

    def moran_process(self, population: int, intensity: Any = 1) -> MoranProcess:
        """The Moran process of a symmetric game, with its exact fixation probabilities.

        Parameters
        ----------
        population : int
            N, the number of members, from 2 to 1,000. Each meets all the others, but not itself.
        intensity : number, default 1
            w, the intensity of selection, from 0 to 1. Fitness is 1 − w + w × the mean payoff.

        Returns
        -------
        MoranProcess
            It has `fixation()`, `simulate()`, `to_frame()` and `plot()`.

        Raises
        ------
        GameError
            If the game is not symmetric, or a fitness could be negative.
        TooLarge
            Past 1,000 members or 20 strategies.

        References
        ----------
        Nowak, "Evolutionary Dynamics" (2006), chapters 6 and 7.

        Examples
        --------
        >>> import triadlib as tl
        >>> tl.matrices.prisoners_dilemma().moran_process(100, intensity=0.1)
        Moran process of 100, at intensity 1/10
          One Cooperate among Defect takes over with chance ≈2.15e−7: opposed
          One Defect among Cooperate takes over with chance ≈0.143: favoured
        """
        return moran_process(self, population, intensity)
