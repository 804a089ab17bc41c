"""What an equilibrium asks of the discount δ, as polynomials that must not be negative."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import count

from triadlib.theory.automata.decisions import Plan, Problem, best_plan, first_choices
from triadlib.theory.automata.polynomials import Polynomial, Primitive, added, primitive, times
from triadlib.theory.automata.roots import ONE, ZERO, Point, between, roots
from triadlib.theory.linear.equations import Row, Spend, whole, without

# A numerator for each state, and their denominator, which is positive for 0 ≤ δ < 1.
ValueFunctions = tuple[dict[int, Polynomial], Polynomial]


def for_perfection(problem: Problem, spend: Spend) -> list[Primitive]:
    """No one-shot deviation pays, in any state."""
    return _losses(problem, _value_functions(first_choices(problem), spend), spend)


def for_nash(problem: Problem, replies: Problem, spend: Spend) -> Iterator[Primitive]:
    """From the start, the strategy pays as much as each plan that is best at some discount.

    A plan that is best at one discount stays so until a one-shot deviation from it begins to pay.
    So each plan covers an interval, and the next is looked for in a gap, until no gap is left.
    """
    own, own_denominator = _value_functions(first_choices(problem), spend)
    gaps: list[tuple[Point, Point]] = [(ZERO, ONE)]
    while gaps:
        low, high = gaps.pop()
        discount = between(low, high)
        plan, _ = best_plan(replies, discount, spend)
        best, denominator = functions = _value_functions(plan, spend)
        rival = times([-1], times(own_denominator, best[0]))
        yield primitive(added([times(denominator, own[0]), rival]))
        ends = [root for loss in _losses(replies, functions, spend) for root in roots(loss, spend)]
        below = max([low, *(end for end in ends if end <= discount)])
        above = min([high, *(end for end in ends if end >= discount)])
        gaps += [(a, b) for a, b in [(low, below), (above, high)] if a < b]


def _losses(problem: Problem, functions: ValueFunctions, spend: Spend) -> list[Primitive]:
    """For each choice, value − (payoff + δ × next value), times the denominator."""
    values, denominator = functions
    losses = set()
    for state, choices in problem.items():
        for _, payoff, successors in choices:
            spend(20 * len(denominator) * (1 + len(successors)))
            later = (times([0, -p], values[after]) for after, p in successors.items())
            losses.add(primitive(added([values[state], times([-payoff], denominator), *later])))
    return sorted(losses, key=lambda loss: (len(loss), loss))


def _value_functions(plan: Plan, spend: Spend) -> ValueFunctions:
    """The discounted sums, as fractions of polynomials in δ.

    Round by round, list the expected payoffs from each state. As soon as one list is a combination
    of those before it, all later ones follow that recurrence, which is the series' denominator.
    """
    rounds = [{state: choice.payoff for state, choice in plan.items()}]
    pivots: list[tuple[int, Row]] = []
    for last in count():
        row = whole({**rounds[last], ~last: 1})  # the places below 0 record the combination
        for state, pivot in pivots:
            row = without(state, row, pivot, spend) if state in row else row
        if max(row) < 0:
            break
        pivots.append((max(row), row))
        spend(20 * sum(len(choice.successors) for choice in plan.values()))
        rounds.append(
            {
                state: sum((p * rounds[last][s] for s, p in choice.successors.items()), ZERO)
                for state, choice in plan.items()
            }
        )
    denominator = [Fraction(row.get(~n, 0), row[~last]) for n in range(last, -1, -1)]
    spend(10 * len(plan) * last * len(row))
    series = {state: [payoffs[state] for payoffs in rounds] for state in plan}
    return {state: times(denominator, series[state])[:last] for state in plan}, denominator
