"""A large zero-sum game: floats find which strategies to mix, and fractions prove the mixes.

With positive payoffs A, the largest Σy for which Ay ≤ 1 is the column player's safest mix, scaled.
Dantzig, "A proof of the equivalence of the programming problem and the game problem" (1951).
"""

from triadlib.theory.linear.equations import CONSTANT, Spend, whole
from triadlib.theory.linear.programme import Programme
from triadlib.theory.matrix.payoff_table import Mix
from triadlib.theory.matrix.vertex_enumeration import Matrix
from triadlib.theory.matrix.work_limit import LONG, work_meter

MOST_CELLS = 90_000


def optimal_mixes(a: Matrix, b: Matrix) -> tuple[Mix, Mix] | None:
    """Each matrix has its owner's rows. `None` if the floats were misled."""
    refusal = "These payoffs have too many digits for so large a game. Round them."
    with work_meter("Proving the mixes", LONG, refusal) as spend:
        x, y = _holding_down(b, spend), _holding_down(a, spend)
    return (x, y) if x and y and is_best_response(a, x, y) and is_best_response(b, y, x) else None


def is_best_response(payoffs: Matrix, mine: Mix, theirs: Mix) -> bool:
    weights = whole(dict(enumerate(theirs)))
    earned = [sum(row[j] * weight for j, weight in weights.items()) for row in payoffs]
    best = max(earned)
    return all(amount == best for amount, chance in zip(earned, mine, strict=True) if chance)


def _holding_down(theirs: Matrix, spend: Spend) -> Mix | None:
    """The mix against which the opponent's best row earns least."""
    top = max(map(max, theirs))  # in place of 1, or y would be too small for the floats' tolerance
    rows = [{**dict(enumerate(row)), CONSTANT: top} for row in theirs]
    weights = Programme([1] * len(theirs[0]), rows, []).fractions(spend)
    if not weights or not (total := sum(weights)):
        return None
    return tuple(weight / total for weight in weights)
