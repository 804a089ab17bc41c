"""One player against fixed automata: a Markov decision problem, solved by policy iteration."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from triadlib.theory.linear.equations import CONSTANT, Spend, solution, whole


class Choice(NamedTuple):
    move: int | None  # `None` is to do as the strategy says
    payoff: Fraction  # expected, in this round
    successors: dict[int, Fraction]  # the probability of each next state


Problem = dict[int, list[Choice]]  # by state
Plan = dict[int, Choice]
Values = dict[int, Fraction]


def first_choices(problem: Problem) -> Plan:
    return {state: choices[0] for state, choices in problem.items()}


def worth(choice: Choice, values: Values, discount: Fraction) -> Fraction:
    """This round's payoff, and the discounted value of what follows."""
    return choice.payoff + discount * sum(p * values[s] for s, p in choice.successors.items())


def values_of(plan: Plan, discount: Fraction, spend: Spend) -> Values:
    """The discounted sums, from the equations: value = payoff + discount × next value."""
    equations = []
    for state, choice in plan.items():
        terms = {after: -discount * p for after, p in choice.successors.items()}
        equations.append(whole(terms | {state: 1 + terms.get(state, 0), CONSTANT: choice.payoff}))
    spend(len(plan) ** 2)
    return solution(equations, spend)


def greedy(problem: Problem, values: Values, discount: Fraction, spend: Spend) -> Plan:
    """The best choice for one round, in each state. The first wins a tie."""
    spend(30 * sum(len(c.successors) for choices in problem.values() for c in choices))
    return {
        state: max(choices, key=lambda choice: worth(choice, values, discount))
        for state, choices in problem.items()
    }


def best_plan(problem: Problem, discount: Fraction, spend: Spend) -> tuple[Plan, Values]:
    """Howard's policy iteration. No plan does better, however much of the past it looks at."""
    plan = first_choices(problem)
    while True:
        values = values_of(plan, discount, spend)
        if (better := greedy(problem, values, discount, spend)) == plan:
            return plan, values
        plan = better


def without_own_state(problem: Problem, alike: Sequence[int]) -> Problem:
    """A player who is free to play anything need only know the states of the others."""
    smaller: Problem = {state: [] for state in alike}
    for state, choices in smaller.items():
        for choice in problem[state][1:]:
            successors = defaultdict[int, Fraction](Fraction)
            for after, p in choice.successors.items():
                successors[alike[after]] += p
            choices.append(choice._replace(successors=dict(successors)))
    return smaller
