"""`tl.evaluate`: prove what can be proved, and then search or sample the other moves."""

from __future__ import annotations

from collections.abc import Iterable
from math import ceil
from random import Random
from typing import TYPE_CHECKING

from triadlib.core.contract.checks import fingerprint, require_state
from triadlib.core.errors import GameError, TooLarge
from triadlib.core.state import CHANCE, Move, State
from triadlib.core.words import checked_seed
from triadlib.search.analysis import proof
from triadlib.search.analysis.deepening import Deepening
from triadlib.search.analysis.halving import Race
from triadlib.search.analysis.playouts import GreedyPlayouts, TreePlayouts
from triadlib.search.analysis.survey import Survey, survey
from triadlib.search.analysis.values import Evaluation, MoveValue
from triadlib.search.analysis.work import Steps, Work, finished
from triadlib.search.engine.guards import check_amount, check_start, determinize, explain

if TYPE_CHECKING:
    from pandas import DataFrame

MOST_EFFORT = 100  # proofs and trees must fit in memory
RACED = 48  # the most moves that are sampled at an effort of 1, where an estimate can pick them
DRAWS = 256  # of the secrets, from which one is picked to stand for them all


def evaluate(state: State, effort: float = 1, seed: int = 0) -> DataFrame:
    """The value of each legal move, with its error.

    A value is exact where the rest of the game is small, or a result is forced within a few
    moves. Elsewhere it is sampled. Under imperfect information it rests only on what the player to
    move knows.

    Parameters
    ----------
    state : State
        A position in which a player is to move.
    effort : float, default 1
        Scales the work, up to 100. It is a count of positions, and not a time. At 1, Macao takes
        a few tenths of a second, and four times the effort halves a sampled error.
    seed : int, default 0
        The same seed and effort give the same answer.

    Returns
    -------
    pandas.DataFrame
        A row per legal move, indexed by its text, best first. Of equal moves, the one that wins
        soonest or loses latest comes first. "value" is the payoff that the player to move can
        expect. "error" is half a 95% interval for what far more effort would find. "exact" says
        that the value is proved, and then the error is 0.

    Raises
    ------
    GameError
        If the game is over, or chance is to move.

    Examples
    --------
    >>> import triadlib as tl
    >>> from triadlib.games import classics
    >>> values = tl.evaluate(classics.tic_tac_toe().play(1, 2, 5, 9))
    >>> values["value"].to_dict()
    {'4': 1.0, '7': 1.0, '3': 0.0, '6': 0.0, '8': 0.0}
    >>> bool(values["exact"].all())
    True
    """
    return analyse(state, effort, seed).frame()


def analyse(
    state: State, effort: float = 1, seed: int = 0, focus: Iterable[Move] = ()
) -> Evaluation:
    """The moves in `focus` are sampled as often as the best, however poor they seem."""
    return finished(analysing(state, effort, seed, focus))


def check_effort(effort: float) -> None:
    check_amount("effort", effort)
    if effort > MOST_EFFORT:
        raise TooLarge(
            f"The effort may be at most {MOST_EFFORT}, since a search must fit in memory. "
            "For a finer answer, average over several seeds."
        )


def analysing(
    state: State, effort: float, seed: int, focus: Iterable[Move] = ()
) -> Steps[Evaluation]:
    check_effort(effort)
    require_state(state)
    moves = state.moves() if state._guide() else check_start(state)
    if not moves or state.to_move == CHANCE:
        why = "it is chance's move" if moves else "the game is over"
        raise GameError(f"There is no player's move to evaluate: {why}.")
    job = _Job(state, effort, checked_seed(seed), {str(move) for move in focus})
    try:
        return (yield from job.run())
    except Exception as error:
        explain(error, job.state, job.work.line)


class _Job:
    def __init__(self, state: State, effort: float, seed: int, focus: set[str]) -> None:
        self.state, self.effort, self.seed, self.focus = state, effort, seed, focus
        self.work = Work()

    def run(self) -> Steps[Evaluation]:
        if self.state.has_secrets and not self.state._guide():
            self.state = stand_in(self.state, self.state.to_move)
        game = survey(self.state, self.work)
        try:
            rows = yield from self.values(game)
        except proof.OtherPayoffs:
            game = game._replace(scale=game.scale._replace(win_or_lose=False), estimate=None)
            rows = yield from self.values(game)
        scale = game.scale
        if not all(scale.low <= row.value <= scale.high for row in rows):
            values = [scale.low, scale.high, *(row.value for row in rows)]
            scale = scale._replace(low=min(values), high=max(values), win_or_lose=False)
        return Evaluation.ranking(self.state.to_move, scale, rows)

    def values(self, game: Survey) -> Steps[list[MoveValue]]:
        """A row for each move, in the order of the moves."""
        state, work, budget = self.state, self.work, game.work * self.effort
        moves, proofs = state.moves(), dict[int, proof.Proof]()
        if game.may_be_small and not state.has_secrets:
            proofs = yield from proof.solved(state, game, work, work.done + max(budget, game.work))
        if len(proofs) < len(moves) and game.estimate:
            search = Deepening(game.estimate, game.scale, work)
            return (yield from search.run(state, work.done + budget))
        start = work.done
        if len(proofs) < len(moves) and not state.has_secrets:
            limit = work.done + max(budget, game.work / 4) * (1.5 if game.guide else 0.5)
            proofs = (yield from proof.forced(state, game, work, limit)) | proofs
        rows = [
            MoveValue(moves[place], payoffs, float(payoffs[state.to_move]), 0.0, True, length + 1)
            for place, (payoffs, length) in proofs.items()
        ]
        others = [move for place, move in enumerate(moves) if place not in proofs]
        if others:
            limit = max(start + budget, work.done + budget / 2)
            rows += yield from self.sampled(others, game, limit)
        by_text = {str(row.move): row for row in rows}
        return [by_text[str(move)] for move in moves]

    def sampled(self, moves: list[Move], game: Survey, limit: float) -> Steps[list[MoveValue]]:
        state, player, most = self.state, self.state.to_move, ceil(RACED * max(self.effort, 1))
        if not (game.guide or state.has_secrets):
            race = Race(TreePlayouts(state, self.work, self.seed), player, game.scale, self.work)
            return (yield from race.run(moves, self.focus, limit))
        playouts = GreedyPlayouts(state, game, self.work, self.seed)
        race = Race(playouts, player, game.scale, self.work)
        if len(moves) <= most or not game.guide:
            return (yield from race.run(moves, self.focus, limit))
        # Too many to sample. The rest are put below the worst that was, by their estimates.
        guess = determinize(state, player, Random(self.seed)) if state.has_secrets else state
        glances = {}
        for move in moves:
            glances[str(move)] = tuple(map(float, playouts.score(guess.after(move))))
            yield
        moves = sorted(moves, key=lambda m: (str(m) not in self.focus, -glances[str(m)][player]))
        rows = yield from race.run(moves[:most], self.focus, limit)
        worst = min(rows, key=lambda row: row.value).payoffs
        for move in moves[most:]:
            payoffs = min(worst, glances[str(move)], key=lambda each: each[player])
            rows.append(MoveValue(move, payoffs, float(payoffs[player]), game.scale.span))
        return rows


def stand_in(state: State, viewer: int) -> State:
    """A state that looks the same to the viewer, and does not depend on what they cannot see.

    One seeded draw would not do: a `resample` that shuffles the unseen cards would then move the
    true ones in the same way each time. So many are drawn, and one is picked by its text alone.
    """
    rng = Random(0)
    return min({determinize(state, viewer, rng) for _ in range(DRAWS)}, key=fingerprint)
