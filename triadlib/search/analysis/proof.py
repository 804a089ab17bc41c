"""Values that owe nothing to a guess: backward induction, as far as the work allows."""

from collections.abc import Collection
from math import inf
from typing import NamedTuple

from triadlib.core.contract.checks import checked_moves
from triadlib.core.state import CHANCE, Move, State
from triadlib.search.analysis.survey import Survey, is_win_or_loss
from triadlib.search.analysis.values import is_ahead
from triadlib.search.analysis.work import Steps, Work
from triadlib.search.engine.guards import CHECKED_STATES, check_state, checked_value
from triadlib.search.engine.trace import Value

LONGEST_LINE = 200  # moves, chance's included: Python allows 1,000 calls inside one another
FEW_MOVES = 4  # if no line of so many more meets an end, a deeper search is not tried


class Proof(NamedTuple):
    payoffs: Value
    length: int  # players' moves until the result is fixed, at the most


class OtherPayoffs(Exception):
    """The game was taken for one of wins and losses, and is not."""


class _Pause(Exception):
    """All that was finished is remembered, so the search can start again at little cost."""


class Prover:
    """With `wins_end`, nothing beats a win, so a player who has found one looks no further.

    Only the `seekers` go on looking for a win past a move whose result is open. With one seeker,
    a search gives up at the first good defence, as alpha-beta does, and gets twice as deep.
    """

    def __init__(self, survey: Survey, work: Work, *, wins_end: bool) -> None:
        self.survey, self.work, self.wins_end = survey, work, wins_end
        self.decided = survey.guide.decided if survey.guide else None
        self.proofs: dict[State, Proof] = {}
        self.seekers: Collection[int] = ()
        self.failures: dict[State, float] = {}  # the greatest depth that was not enough for them
        self.ends = 0
        self.pause_at: float = 0

    def prove(self, state: State, move: Move, depth: float, limit: float) -> Steps[Proof | None]:
        """The result of a move, within `depth` more, unless the work passes `limit`."""
        while self.work.done < limit:
            self.pause_at = min(limit, self.work.done + self.survey.work // 8)
            self.work.line = []
            try:
                return self.below(state, move, depth, 0)
            except _Pause:
                yield
        return None

    def search(self, state: State, depth: float, height: int) -> Proof | None:
        if state.is_over:
            return self.end(checked_value(state, state.payoffs(), "payoffs()"))
        if self.decided and (payoffs := self.decided(state)):
            return self.end(tuple(payoffs))
        if (depth <= 0 and state.to_move != CHANCE) or height > LONGEST_LINE:
            return None
        if proof := self.proofs.get(state):
            return proof
        if self.failures.get(state, -1) >= depth:
            return None
        if not self.survey.guide and len(self.proofs) < CHECKED_STATES:
            check_state(state)
        back_up = self.average if state.to_move == CHANCE else self.choose
        proof, tried = back_up(state, depth, height + 1)
        if proof:
            self.proofs[state] = proof
        else:
            self.failures[state] = depth
        self.work.done += tried
        if self.work.done >= self.pause_at:
            raise _Pause
        return proof

    def end(self, payoffs: Value) -> Proof:
        self.ends += 1
        if self.wins_end and not is_win_or_loss(payoffs, self.survey.scale.low):
            raise OtherPayoffs
        return Proof(payoffs, 0)

    def below(self, state: State, move: Move, depth: float, height: int) -> Proof | None:
        try:
            return self.search(state.after(move), depth, height)
        except Exception:
            self.work.line.insert(0, move)
            raise

    def choose(self, state: State, depth: float, height: int) -> tuple[Proof | None, int]:
        """The proof, and how many moves were tried."""
        player, moves = state.to_move, state.moves()
        best, is_open = None, False
        for tried, move in enumerate(moves, 1):
            proof = self.below(state, move, depth - 1, height)
            if proof is None:
                if player not in self.seekers:
                    return None, tried
                is_open = True
            elif self.wins_end and proof.payoffs[player] == 1:
                return Proof(proof.payoffs, proof.length + 1), tried
            elif best is None or _is_better(proof, best, player):
                best = proof
        return None if is_open or not best else Proof(best.payoffs, best.length + 1), len(moves)

    def average(self, state: State, depth: float, height: int) -> tuple[Proof | None, int]:
        guide, proofs = self.survey.guide, dict[Move, Proof]()
        if not guide:  # odds that do not add up would give a wrong value in silence
            checked_moves(state)
        elif guide.luck_is_over(state):
            return self.below(state, state.moves()[0], depth, height), 1
        odds = state.odds()
        for move in (move for move, probability in odds.items() if probability):
            if not (proof := self.below(state, move, depth, height)):
                return None, len(proofs) + 1
            proofs[move] = proof
        results = {proof.payoffs for proof in proofs.values()}
        if len(results) > 1:  # or else odds in floats could leave a sure win a hair short of 1
            terms = ([odds[move] * n for n in proof.payoffs] for move, proof in proofs.items())
            results = {tuple(map(sum, zip(*terms, strict=True)))}
        return Proof(results.pop(), max(proof.length for proof in proofs.values())), len(proofs)


def _is_better(proof: Proof, best: Proof, player: int) -> bool:
    """As in `minimax`, the first of equals stays, unless all that differs is how long it takes."""
    if proof.payoffs != best.payoffs:
        return proof.payoffs[player] > best.payoffs[player]
    return (proof.length < best.length) == is_ahead(best.payoffs, player)


def solved(state: State, survey: Survey, work: Work, limit: float) -> Steps[dict[int, Proof]]:
    """By the move's place: proofs that look at the whole rest of the game."""
    prover, proofs = Prover(survey, work, wins_end=False), {}
    for place, move in enumerate(state.moves()):
        if proof := (yield from prover.prove(state, move, inf, limit)):
            proofs[place] = proof
    return proofs


def forced(state: State, survey: Survey, work: Work, limit: float) -> Steps[dict[int, Proof]]:
    """By the move's place: results that are forced soon, found by iterative deepening."""
    prover = Prover(survey, work, wins_end=survey.scale.win_or_lose)
    moves, proofs = state.moves(), dict[int, Proof]()
    players = [state.to_move, *(n for n in range(len(state.players)) if n != state.to_move)]
    stages = [[[player] for player in players], [players]] if prover.wins_end else [[[]]]
    for number, stage in enumerate(stages):
        until = work.done + (limit - work.done) / (len(stages) - number)
        failures: list[dict[State, float]] = [{} for _ in stage]
        for depth in range(LONGEST_LINE):
            for prover.seekers, prover.failures in zip(stage, failures, strict=True):
                for place in (place for place in range(len(moves)) if place not in proofs):
                    if proof := (yield from prover.prove(state, moves[place], depth, until)):
                        proofs[place] = proof
            if len(proofs) == len(moves) or (depth >= FEW_MOVES and not prover.ends):
                return proofs
            if work.done >= until:
                break
    return proofs
