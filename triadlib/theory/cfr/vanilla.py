"""Counterfactual regret minimisation as the textbooks give it: a recursion over the states.

Zinkevich, Johanson, Bowling and Piccione, "Regret minimization in games with incomplete
information" (2007); Neller and Lanctot, "An introduction to counterfactual regret minimization"
(2013). This one is for reading. `solver.py` finds the same policy far faster, and a test holds the
two together. Sets go by `view` alone, so in a game without secrets each state is one.
"""

from triadlib.core.state import CHANCE, Move, State

ByMove = dict[Move, float]


def regret_matching(regret: ByMove) -> ByMove:
    """Play each move in proportion to its positive regret, or all alike if none has any."""
    positive = {move: max(r, 0.0) for move, r in regret.items()}
    total = sum(positive.values())
    return {move: r / total if total else 1 / len(regret) for move, r in positive.items()}


class Learner:
    """What CFR keeps for one information set."""

    def __init__(self, state: State) -> None:
        self.regret = dict.fromkeys(state.moves(), 0.0)
        self.strategy_sum = dict.fromkeys(state.moves(), 0.0)
        self.strategy = regret_matching(self.regret)


def walk(state: State, me: int, learners: dict, my_reach: float, others_reach: float) -> float:
    """What this state is worth to me. Chance counts among the others."""
    if state.is_over:
        return float(state.payoffs()[me])
    if state.to_move == CHANCE:
        mix = {move: float(p) for move, p in state.odds().items()}
    else:
        information_set = state.to_move, state.view(state.to_move)
        learner = learners.setdefault(information_set, Learner(state))
        mix = learner.strategy

    value = {}
    for move, p in mix.items():
        if state.to_move == me:
            value[move] = walk(state.after(move), me, learners, my_reach * p, others_reach)
        else:
            value[move] = walk(state.after(move), me, learners, my_reach, others_reach * p)
    expected = sum(mix[move] * value[move] for move in mix)

    if state.to_move == me:
        for move in mix:
            # Counterfactual: weighted as if I had played to get here.
            learner.regret[move] += others_reach * (value[move] - expected)
            learner.strategy_sum[move] += my_reach * mix[move]
    return expected


def vanilla_cfr(start: State, iterations: int) -> dict[object, ByMove]:
    """The average strategy at each information set. The players learn in turn."""
    learners: dict[object, Learner] = {}
    for _ in range(iterations):
        for me in range(len(start.players)):
            walk(start, me, learners, my_reach=1.0, others_reach=1.0)
            for learner in learners.values():  # only now: one walk meets a set many times
                learner.strategy = regret_matching(learner.regret)
    # No sum is negative, so the same rule scales them to probabilities.
    return {key: regret_matching(learner.strategy_sum) for key, learner in learners.items()}
